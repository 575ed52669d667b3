/* What GLSL cannot say in one node, said again in nodes that it can. */
#include "compiler/glsl/glsl.h"

#include "compiler/check/check.h"
#include "compiler/phases.h"
#include "core/maths.h"

/* ---- Operations ---- */

/* The components of a matrix at `indexes`, one by one. */
static tsli_expr *restate_gather(tsli_checker *k, const tsli_expr *expr, const uint8_t *indexes) {
    tsli_exprs steps = {0};
    tsli_expr *matrix = tsli_hold(k, &steps, expr->operands[0]), *parts[16];
    for (uint32_t i = 0; i < expr->type->components; i++) {
        parts[i] = tsli_swizzle(k, matrix, &indexes[i], 1);
    }
    return tsli_after(k, &steps, tsli_construct(k, expr->type, parts, expr->type->components));
}

tsli_expr *tsli_glsl_spread_scalar(tsli_glsl *g, tsli_expr *expr) {
    const tsli_type *type = expr->type;
    if (expr->kind == TSLI_EXPR_CAST && expr->operands[0]->type->components == 1 && type->components > 1) {
        return tsli_cast(&g->k, expr->operands[0], tsli_vector_type(g->c, type->base, 1));
    }
    bool is_even = expr->kind == TSLI_EXPR_CONSTANT && type->components > 1;
    for (uint32_t i = 1; is_even && i < type->components; i++) {
        is_even = expr->values[i] == expr->values[0];
    }
    return is_even ? tsli_literal(&g->k, tsli_vector_type(g->c, type->base, 1), expr->values) : NULL;
}

/* Does an operation on each row of a matrix, or on each component of a vector. */
static tsli_expr *restate_by_parts(tsli_checker *k, const tsli_expr *expr) {
    tsli_exprs steps = {0};
    tsli_expr **operands = tsli_copy_expr(k, expr)->operands, *parts[4];
    tsli_hold_all(k, &steps, operands, expr->count);
    const tsli_type *shape = operands[0]->type;
    uint32_t count = tsli_is_grid(shape) ? shape->rows : shape->components;
    for (uint32_t i = 0; i < count; i++) {
        tsli_expr *x[3] = {0};
        for (uint32_t j = 0; j < expr->count; j++) {
            x[j] = tsli_is_grid(shape) ? tsli_part(k, operands[j], i) : tsli_slice(k, operands[j], i, 1);
        }
        parts[i] = tsli_operation(k, expr->op, x[0], x[1], x[2]);
        parts[i]->index = expr->op == TSLI_OP_WHOLE_POWER ? expr->index : parts[i]->index;
        if (expr->op == TSLI_OP_REINTERPRET) {
            parts[i]->type = tsli_part_type(k->c, expr->type, i);
        }
    }
    tsli_expr *result;
    if (expr->op == TSLI_OP_CLIP) {
        result = tsli_new_expr(k, TSLI_EXPR_COMMA, expr->type, parts, count);
    } else if (expr->op == TSLI_OP_ANY || expr->op == TSLI_OP_ALL) {
        result = tsli_construct(k, tsli_vector_type(k->c, TSLI_BOOL, count), parts, count);
        result = tsli_operation(k, expr->op, result, NULL, NULL);
    } else {
        result = tsli_construct(k, expr->type, parts, count);
    }
    return tsli_after(k, &steps, result);
}

/* Whether GLSL has the operation for these matrices as they are. */
static bool restate_takes_matrices(tsli_op op, const tsli_type *type) {
    return type->base == TSLI_FLOAT && (op <= TSLI_OP_DIVIDE || op >= TSLI_OP_PRODUCT);
}

static tsli_expr *restate_with_held_operands(tsli_checker *k, const tsli_expr *expr) {
    tsli_exprs steps = {0};
    tsli_expr *copy = tsli_copy_expr(k, expr);
    tsli_hold_all(k, &steps, copy->operands, copy->count);
    copy->has_effects = copy->changes_variables = copy->needs_derivatives = false;
    return tsli_after(k, &steps, copy);
}

static tsli_expr *restate_choice_by_parts(tsli_checker *k, const tsli_expr *expr) {
    tsli_exprs steps = {0}, parts = {0};
    tsli_expr **x = tsli_copy_expr(k, expr)->operands;
    tsli_hold_all(k, &steps, x, 3);
    for (uint32_t i = 0; i < tsli_part_count(expr->type); i++) {
        tsli_expr *first = tsli_part(k, x[1], i), *second = tsli_part(k, x[2], i);
        tsli_expr *part = tsli_operation(k, TSLI_OP_SELECT, x[0], first, second);
        TSLI_PUSH(k->c, &parts, part);
    }
    return tsli_after(k, &steps, tsli_new_expr(k, TSLI_EXPR_CONSTRUCT, expr->type, parts.items, parts.count));
}

/* Whether it is plain that all pixels of a draw agree on it. */
static bool restate_is_uniform(const tsli_expr *expr) {
    if (expr->is_constant || expr->kind == TSLI_EXPR_VARIABLE) {
        const tsli_variable *variable = expr->is_constant ? NULL : expr->variable;
        return !variable || ((variable->values || variable->storage == TSLI_UNIFORM) && !variable->is_written);
    }
    bool is_uniform = expr->kind != TSLI_EXPR_CALL && expr->kind != TSLI_EXPR_SAMPLE;
    for (uint32_t i = 0; is_uniform && i < expr->count; i++) {
        is_uniform = restate_is_uniform(expr->operands[i]);
    }
    return is_uniform;
}

static tsli_expr *restate_logic(tsli_checker *k, tsli_expr *expr) {
    tsli_expr **x = expr->operands;
    if (!tsli_glsl_can_select(expr->type)) {
        return restate_choice_by_parts(k, expr);
    }
    bool is_scalar = x[0]->type->components == 1;
    /* GLSL skips what it does not need, which would lose an effect, or a neighbouring pixel's part in a derivative. */
    const tsli_expr *last = x[expr->count - 1];
    bool diverges = (x[1]->needs_derivatives || last->needs_derivatives) && !restate_is_uniform(x[0]);
    if (is_scalar && (x[1]->has_effects || last->has_effects || diverges)) {
        return restate_with_held_operands(k, expr);
    }
    return is_scalar || (expr->op == TSLI_OP_SELECT && expr->type->base == TSLI_FLOAT) ? expr
                                                                                       : restate_by_parts(k, expr);
}

static tsli_expr *restate_operation(tsli_glsl *g, tsli_expr *expr) {
    tsli_checker *k = &g->k;
    tsli_expr **x = expr->operands;
    const tsli_type *type = x[0]->type;
    if (expr->op == TSLI_OP_TRANSPOSE && type->base != TSLI_FLOAT) {
        uint8_t indexes[16];
        for (uint32_t i = 0; i < type->components; i++) {
            indexes[i] = (uint8_t)(i % type->rows * type->columns + i / type->rows);
        }
        return restate_gather(k, expr, indexes);
    }
    if (tsli_is_grid(type)) {
        return restate_takes_matrices(expr->op, type) ? expr : restate_by_parts(k, expr);
    }
    const double *condition = expr->op == TSLI_OP_SELECT && type->components == 1 ? tsli_glsl_known(g, x[0]) : NULL;
    if (condition && !x[*condition != 0 ? 2 : 1]->has_effects) {
        return x[*condition != 0 ? 1 : 2];
    }
    /* The helper for these is an approximation, where fxc works a constant out exactly. */
    if ((expr->op == TSLI_OP_ACOS || expr->op == TSLI_OP_ASIN) && tsli_is_settled(expr)) {
        const double *values = tsli_evaluate_in(g->c, expr, g->shader);
        if (values) {
            return tsli_literal(k, expr->type, values);
        }
    }
    switch (expr->op) {
    case TSLI_OP_AND:
    case TSLI_OP_OR:
    case TSLI_OP_SELECT:
        return restate_logic(k, expr);
    case TSLI_OP_ANY:
    case TSLI_OP_ALL:
        return type->components == 1 ? x[0] : expr;
    case TSLI_OP_ABS:
        return type->base == TSLI_UINT ? x[0] : expr;
    case TSLI_OP_SIGN:
        return type->base == TSLI_UINT ? tsli_operation(k, TSLI_OP_MIN, x[0], tsli_filled(k, type, 1), NULL) : expr;
    case TSLI_OP_ASIN:
        return tsli_operation(k, TSLI_OP_SUBTRACT, tsli_filled(k, type, TSLI_PI / 2),
                              tsli_operation(k, TSLI_OP_ACOS, x[0], NULL, NULL), NULL);
    case TSLI_OP_ROUND:
        return tsli_operation(k, TSLI_OP_FLOOR, tsli_operation(k, TSLI_OP_ADD, x[0], tsli_filled(k, type, 0.5), NULL),
                              NULL, NULL);
    case TSLI_OP_SATURATE: {
        tsli_expr *zero = tsli_filled(k, type, 0);
        return tsli_operation(k, TSLI_OP_CLAMP, x[0], zero, tsli_filled(k, type, 1));
    }
    case TSLI_OP_WHOLE_POWER:
        return expr->index == 2 && tsli_is_simple(x[0]) ? tsli_operation(k, TSLI_OP_MULTIPLY, x[0], x[0], NULL) : expr;
    default:
        return expr;
    }
}

static tsli_expr *restate_store(tsli_glsl *g, tsli_expr *expr) {
    tsli_checker *k = &g->k;
    tsli_expr *target = expr->operands[0], *value = expr->operands[1];
    const tsli_type *type = target->type;
    bool is_plain = tsli_glsl_division_helper(g, expr->op, target, value) == TSLI_HELPER_COUNT;
    if (tsli_is_grid(type)) {
        /* To GLSL, *= on matrices is their product. */
        is_plain = restate_takes_matrices(expr->op, type) &&
                   (expr->op != TSLI_OP_MULTIPLY || tsli_glsl_spread_scalar(g, value));
    }
    if (is_plain) {
        return expr;
    }
    tsli_exprs steps = {0};
    tsli_expr *old = expr->kind == TSLI_EXPR_POSTFIX ? tsli_save(k, &steps, target) : NULL;
    tsli_expr *store = tsli_store(k, TSLI_EXPR_ASSIGN, 0, target, tsli_operation(k, expr->op, target, value, NULL));
    if (!old) {
        return store;
    }
    TSLI_PUSH(k->c, &steps, store);
    return tsli_after(k, &steps, old);
}

/* ---- Lookups and calls ---- */

static tsli_expr *restate_lookup(tsli_glsl *g, tsli_expr *expr) {
    tsli_checker *k = &g->k;
    if (expr->lookup == TSLI_LOOKUP_LEVEL_COUNT) {
        return tsli_scalar(k, TSLI_INT, 1); /* which no output depends on */
    }
    bool lacks_bias = expr->lookup == TSLI_LOOKUP_BIAS && g->shader->stage == TSL_STAGE_VERTEX;
    if (expr->lookup != TSLI_LOOKUP_PROJECT && !lacks_bias) {
        return tsli_glsl_choose(g, expr);
    }
    expr = tsli_copy_expr(k, expr);
    expr->lookup = lacks_bias ? TSLI_LOOKUP_LEVEL : TSLI_LOOKUP_PLAIN;
    if (!lacks_bias) {
        tsli_expr **x = expr->operands, *divisor = tsli_cast(k, x[TSLI_SAMPLE_EXTRA], x[TSLI_SAMPLE_COORDINATE]->type);
        x[TSLI_SAMPLE_COORDINATE] = tsli_operation(k, TSLI_OP_DIVIDE, x[TSLI_SAMPLE_COORDINATE], divisor, NULL);
        x[TSLI_SAMPLE_EXTRA] = NULL;
    }
    return expr;
}

static tsli_expr *restate_cast(tsli_glsl *g, tsli_expr *expr) {
    /* An object whose value nothing reads, as that of an assignment, can stay a handle. */
    if (tsli_is_site(expr)) {
        return expr->operands[0];
    }
    if (tsli_is_data(expr->operands[0]->type)) {
        return tsli_glsl_cast(&g->k, expr);
    }
    tsli_expr *chosen = tsli_glsl_choose(g, expr);
    return chosen != expr ? chosen : tsli_glsl_handle_of(g, tsli_glsl_resolve(g, expr->operands[0]));
}

static tsli_expr *restate_once(tsli_glsl *g, tsli_expr *expr) {
    tsli_checker *k = &g->k;
    k->place = expr->place;
    tsli_expr *simpler = tsli_glsl_in_order(k, expr);
    simpler = simpler == expr ? tsli_glsl_integers(g, expr) : simpler;
    if (simpler != expr) {
        return simpler;
    }
    switch (expr->kind) {
    case TSLI_EXPR_VARIABLE:
    case TSLI_EXPR_INDEX:
        return tsli_glsl_unpack(g, expr);
    case TSLI_EXPR_SWIZZLE:
        if (expr->operands[0]->type->components == 1) {
            return tsli_cast(k, expr->operands[0], expr->type);
        }
        return tsli_is_scattered(expr) ? restate_gather(k, expr, expr->swizzle) : expr;
    case TSLI_EXPR_CAST:
        return restate_cast(g, expr);
    case TSLI_EXPR_CONSTRUCT:
        return tsli_glsl_construct(k, expr);
    case TSLI_EXPR_OPERATION:
        return restate_operation(g, expr);
    case TSLI_EXPR_SAMPLE:
        return restate_lookup(g, expr);
    case TSLI_EXPR_CALL:
        return tsli_glsl_choose(g, expr);
    case TSLI_EXPR_COMPOUND:
    case TSLI_EXPR_POSTFIX:
        return restate_store(g, expr);
    default:
        return expr;
    }
}

tsli_expr *tsli_glsl_restate(tsli_glsl *g, tsli_expr *expr) {
    for (tsli_expr *simpler; (simpler = restate_once(g, expr)) != expr;) {
        expr = simpler;
    }
    return tsli_glsl_lift_steps(g, expr);
}
