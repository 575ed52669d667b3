#include "compiler/check/nodes.h"

#include "compiler/phases.h"

tsli_expr *tsli_new_expr(tsli_checker *k, tsli_expr_kind kind, const tsli_type *type, tsli_expr *const *operands,
                         uint32_t count) {
    tsli_expr *expr = TSLI_NEW(k->c, tsli_expr, 1);
    *expr = (tsli_expr){.kind = kind, .type = type, .place = k->place, .count = count, .is_constant = true};
    expr->operands = tsli_copy(k->c, operands, count, sizeof(tsli_expr *));
    for (uint32_t i = 0; i < count; i++) {
        if (operands[i]) {
            expr->depth = TSLI_MAX(expr->depth, (uint16_t)(operands[i]->depth + 1));
            expr->has_effects |= operands[i]->has_effects;
            expr->changes_variables |= operands[i]->changes_variables;
            expr->is_constant &= operands[i]->is_constant;
            expr->needs_derivatives |= operands[i]->needs_derivatives;
        }
    }
    if (expr->depth >= TSLI_MAX_DEPTH) {
        tsli_fatal(k->c, TSL_ERROR_LIMIT, k->place, "this expression is more than %d operators deep", TSLI_MAX_DEPTH);
    }
    return expr;
}

tsli_expr *tsli_copy_expr(tsli_checker *k, const tsli_expr *expr) {
    tsli_expr *copy = tsli_copy(k->c, expr, 1, sizeof *expr);
    copy->operands = tsli_copy(k->c, expr->operands, expr->count, sizeof(tsli_expr *));
    return copy;
}

tsli_stmt *tsli_statement(tsli_checker *k, tsli_stmt_kind kind, tsli_expr *expr) {
    tsli_stmt *stmt = TSLI_NEW(k->c, tsli_stmt, 1);
    *stmt = (tsli_stmt){.kind = kind, .place = k->place, .expr = expr};
    return stmt;
}

tsli_variable *tsli_new_variable(tsli_checker *k, tsli_name *name, const tsli_type *type, tsli_storage storage) {
    tsli_variable *variable = TSLI_NEW(k->c, tsli_variable, 1);
    variable->name = name;
    variable->type = type;
    variable->storage = storage;
    variable->place = k->place;
    variable->id = k->program->variable_count++;
    return variable;
}

tsli_expr *tsli_wrong(tsli_checker *k) {
    tsli_expr *expr = tsli_new_expr(k, TSLI_EXPR_CONSTANT, &tsli_wrong_type, NULL, 0);
    expr->is_constant = false;
    return expr;
}

bool tsli_any_wrong(tsli_expr *const *exprs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (tsli_is_wrong(exprs[i])) {
            return true;
        }
    }
    return false;
}

tsli_expr *tsli_literal(tsli_checker *k, const tsli_type *type, const double *values) {
    tsli_expr *expr = tsli_new_expr(k, TSLI_EXPR_CONSTANT, type, NULL, 0);
    expr->values = values;
    return expr;
}

tsli_expr *tsli_filled(tsli_checker *k, const tsli_type *type, double value) {
    if (!tsli_is_numeric(type)) {
        return tsli_cast(k, tsli_scalar(k, TSLI_FLOAT, value), type);
    }
    double *values = TSLI_NEW(k->c, double, type->components);
    for (uint32_t i = 0; i < type->components; i++) {
        values[i] = tsli_convert_number(value, type->base);
    }
    return tsli_literal(k, type, values);
}

tsli_expr *tsli_scalar(tsli_checker *k, tsli_base base, double value) {
    return tsli_filled(k, tsli_vector_type(k->c, base, 1), value);
}

tsli_expr *tsli_folded(tsli_checker *k, tsli_expr *expr) {
    bool may_fold = expr->is_constant && expr->kind != TSLI_EXPR_CONSTANT && tsli_is_numeric(expr->type);
    const double *values = may_fold ? tsli_evaluate(k->c, expr, false) : NULL;
    return values ? tsli_literal(k, expr->type, values) : expr;
}

tsli_expr *tsli_use(tsli_checker *k, tsli_variable *variable) {
    tsli_expr *expr = tsli_new_expr(k, TSLI_EXPR_VARIABLE, variable->type, NULL, 0);
    expr->variable = variable;
    expr->is_constant = variable->values && variable->storage != TSLI_UNIFORM;
    return expr;
}

/* Whether it is a constant with one value in `base`, whatever the shader. Before Shader Model 4 a uint that is too
 * large for an int keeps its value as one, and from then on it wraps. */
static bool nodes_converts_alike(const tsli_expr *expr, tsli_base base) {
    bool is_alike = expr->kind == TSLI_EXPR_CONSTANT;
    for (uint32_t i = 0; is_alike && expr->type->base == TSLI_UINT && base == TSLI_INT && i < expr->type->components;
         i++) {
        is_alike = expr->values[i] <= INT32_MAX;
    }
    return is_alike;
}

static tsli_expr *nodes_cast_constant(tsli_checker *k, const tsli_expr *expr, const tsli_type *type) {
    const tsli_type *from = expr->type;
    bool is_corner = from->kind == TSLI_MATRIX && type->kind == TSLI_MATRIX;
    double *values = TSLI_NEW(k->c, double, type->components);
    for (uint32_t i = 0; i < type->components; i++) {
        uint32_t source = is_corner ? i / type->columns * from->columns + i % type->columns : i;
        values[i] = tsli_cast_number(expr->values[from->components == 1 ? 0 : source], from->base, type->base);
    }
    return tsli_literal(k, type, values);
}

tsli_expr *tsli_cast(tsli_checker *k, tsli_expr *expr, const tsli_type *type) {
    const tsli_type *from = expr->type;
    if (tsli_same_type(from, type)) {
        return expr;
    }
    if (from->kind == TSLI_MATRIX && type->kind == TSLI_MATRIX && from->components > 1 &&
        (from->rows < type->rows || from->columns < type->columns)) {
        /* A row becomes a column, or the other way round. */
        return tsli_cast(k, tsli_slice(k, expr, 0, type->components), type);
    }
    if (tsli_is_numeric(type) && nodes_converts_alike(expr, type->base)) {
        return nodes_cast_constant(k, expr, type);
    }
    if (from->kind == TSLI_VECTOR && type->kind <= TSLI_VECTOR && type->components < from->components) {
        return tsli_cast(k, tsli_slice(k, expr, 0, type->components), type);
    }
    return tsli_new_expr(k, TSLI_EXPR_CAST, type, &expr, 1);
}

tsli_expr *tsli_construct(tsli_checker *k, const tsli_type *type, tsli_expr *const *operands, uint32_t count) {
    if (count == 1 && tsli_is_data(type) && (type->kind != TSLI_MATRIX || operands[0]->type->kind != TSLI_MATRIX)) {
        return tsli_cast(k, operands[0], type);
    }
    bool is_literal = tsli_is_numeric(type);
    for (uint32_t i = 0; i < count; i++) {
        is_literal &= nodes_converts_alike(operands[i], type->base);
    }
    if (!is_literal) {
        tsli_expr *expr = tsli_new_expr(k, TSLI_EXPR_CONSTRUCT, type, operands, count);
        for (uint32_t i = 0; tsli_is_numeric(type) && i < count; i++) {
            if (operands[i]->kind == TSLI_EXPR_CONSTANT) {
                expr->operands[i] = tsli_cast(k, operands[i], tsli_with_base(k->c, operands[i]->type, type->base));
            }
        }
        return expr;
    }
    double *values = TSLI_NEW(k->c, double, type->components);
    for (uint32_t i = 0, at = 0; i < count; i++) {
        for (uint32_t j = 0; j < operands[i]->type->components; j++) {
            values[at++] = tsli_cast_number(operands[i]->values[j], operands[i]->type->base, type->base);
        }
    }
    return tsli_literal(k, type, values);
}

/* The operands of a constructor that make up a run of its components, as `uv` does in float4(uv, 0, 0).xy; or null. */
static tsli_expr *nodes_operands_of(tsli_checker *k, const tsli_expr *expr, uint32_t first, const tsli_type *type) {
    uint32_t begin = 0, at = 0;
    for (; at < first; begin++) {
        at += expr->operands[begin]->type->components;
    }
    bool starts_whole = at == first;
    uint32_t end = begin;
    for (; at < first + type->components; end++) {
        at += expr->operands[end]->type->components;
    }
    bool is_whole = starts_whole && at == first + type->components;
    return is_whole ? tsli_construct(k, type, expr->operands + begin, end - begin) : NULL;
}

tsli_expr *tsli_swizzle(tsli_checker *k, tsli_expr *expr, const uint8_t *components, uint32_t count) {
    uint8_t picked[4] = {0};
    bool is_run = true, is_one_row = true;
    for (uint32_t i = 0; i < count; i++) {
        picked[i] = expr->kind == TSLI_EXPR_SWIZZLE ? expr->swizzle[components[i]] : components[i];
    }
    expr = expr->kind == TSLI_EXPR_SWIZZLE ? expr->operands[0] : expr;
    const tsli_type *from = expr->type, *type = tsli_vector_type(k->c, from->base, count);
    for (uint32_t i = 0; i < count; i++) {
        is_run &= picked[i] == picked[0] + i;
        is_one_row &= picked[i] / from->columns == picked[0] / from->columns;
    }
    if (is_run && count == from->components && from->kind == type->kind) {
        return expr;
    }
    if (expr->kind == TSLI_EXPR_CONSTANT) {
        double *values = TSLI_NEW(k->c, double, count);
        for (uint32_t i = 0; i < count; i++) {
            values[i] = expr->values[picked[i]];
        }
        return tsli_literal(k, type, values);
    }
    if (expr->kind == TSLI_EXPR_CONSTRUCT && is_run && !expr->has_effects) {
        tsli_expr *run = nodes_operands_of(k, expr, picked[0], type);
        if (run) {
            return run;
        }
    }
    if (tsli_is_grid(from) && is_one_row) {
        expr = tsli_part(k, expr, picked[0] / from->columns);
        for (uint32_t i = 0; i < count; i++) {
            picked[i] = (uint8_t)(picked[i] % from->columns);
        }
        return tsli_swizzle(k, expr, picked, count);
    }
    tsli_expr *swizzle = tsli_new_expr(k, TSLI_EXPR_SWIZZLE, type, &expr, 1);
    memcpy(swizzle->swizzle, picked, sizeof picked);
    return swizzle;
}

tsli_expr *tsli_slice(tsli_checker *k, tsli_expr *expr, uint32_t first, uint32_t count) {
    const uint8_t run[4] = {(uint8_t)first, (uint8_t)(first + 1), (uint8_t)(first + 2), (uint8_t)(first + 3)};
    return tsli_swizzle(k, expr, run, count);
}

uint32_t tsli_part_count(const tsli_type *type) {
    return type->kind == TSLI_MATRIX ? type->rows : tsli_is_numeric(type) ? type->columns : type->count;
}

const tsli_type *tsli_part_type(tsli_compiler *c, const tsli_type *type, uint32_t index) {
    if (tsli_is_numeric(type)) {
        return tsli_vector_type(c, type->base, type->kind == TSLI_MATRIX ? type->columns : 1);
    }
    return type->kind == TSLI_STRUCT ? type->fields[index].type : type->element;
}

tsli_expr *tsli_part(tsli_checker *k, tsli_expr *expr, uint32_t index) {
    const tsli_type *type = tsli_part_type(k->c, expr->type, index);
    if (expr->type->kind == TSLI_STRUCT) {
        tsli_expr *field = tsli_new_expr(k, TSLI_EXPR_FIELD, type, &expr, 1);
        field->index = index;
        return field;
    }
    if (tsli_is_numeric(expr->type) && !tsli_is_grid(expr->type)) {
        return tsli_slice(k, expr, index * type->components, type->components);
    }
    if (expr->kind == TSLI_EXPR_CONSTANT) {
        return tsli_literal(k, type, expr->values + (size_t)index * type->components);
    }
    return tsli_new_expr(k, TSLI_EXPR_INDEX, type, (tsli_expr *[]){expr, tsli_scalar(k, TSLI_INT, index)}, 2);
}

tsli_expr *tsli_component(tsli_checker *k, tsli_expr *expr, uint32_t component) {
    while (!tsli_is_numeric(expr->type) && tsli_part_count(expr->type) > 0) {
        const tsli_type *type = expr->type;
        uint32_t index = type->kind == TSLI_ARRAY ? component / type->element->components : type->count - 1;
        while (type->kind == TSLI_STRUCT && type->fields[index].offset > component) {
            index--;
        }
        component -= type->kind == TSLI_ARRAY ? index * type->element->components : type->fields[index].offset;
        expr = tsli_part(k, expr, index);
    }
    return expr->type->components == 1 ? expr : tsli_slice(k, expr, component, 1);
}

tsli_expr *tsli_site(tsli_checker *k, tsli_expr *expr, const tsli_type *type) {
    tsli_expr *site = tsli_new_expr(k, TSLI_EXPR_CAST, type, &expr, 1);
    site->site = ++k->program->site_count;
    site->is_constant = false;
    return site;
}

static const tsli_type *nodes_result_type(tsli_compiler *c, tsli_op op, const tsli_type *a, const tsli_type *last) {
    if ((op >= TSLI_OP_LESS && op <= TSLI_OP_NOT_EQUAL) || op == TSLI_OP_ISINF || op == TSLI_OP_ISNAN) {
        return tsli_with_base(c, a, TSLI_BOOL);
    }
    switch (op) {
    case TSLI_OP_ANY:
    case TSLI_OP_ALL:
    case TSLI_OP_DOT:
    case TSLI_OP_LENGTH:
    case TSLI_OP_DISTANCE:
    case TSLI_OP_DETERMINANT:
        return tsli_vector_type(c, a->base, 1);
    case TSLI_OP_SELECT:
        return last;
    case TSLI_OP_CLIP:
        return &tsli_void_type;
    case TSLI_OP_LIT:
        return tsli_vector_type(c, TSLI_FLOAT, 4);
    case TSLI_OP_TRANSPOSE:
        return tsli_numeric_type(c, TSLI_MATRIX, a->base, a->columns, a->rows);
    case TSLI_OP_PRODUCT:
        if (a->kind == TSLI_MATRIX && last->kind == TSLI_MATRIX) {
            return tsli_numeric_type(c, TSLI_MATRIX, TSLI_FLOAT, a->rows, last->columns);
        }
        return tsli_vector_type(c, TSLI_FLOAT, a->kind == TSLI_MATRIX ? a->rows : last->columns);
    default:
        return tsli_with_base(c, a, a->base);
    }
}

tsli_expr *tsli_operation(tsli_checker *k, tsli_op op, tsli_expr *a, tsli_expr *b, tsli_expr *c) {
    if (op == TSLI_OP_NEGATE && a->kind == TSLI_EXPR_CONSTANT && a->type->components == 1) {
        return tsli_filled(k, a->type, -a->values[0]);
    }
    tsli_expr *operands[] = {a, b, c};
    uint32_t count = c ? 3 : b ? 2 : 1;
    const tsli_type *type = nodes_result_type(k->c, op, a->type, operands[count - 1]->type);
    tsli_expr *expr = tsli_new_expr(k, TSLI_EXPR_OPERATION, type, operands, count);
    expr->op = op;
    expr->has_effects |= op == TSLI_OP_CLIP;
    expr->needs_derivatives |= tsli_is_derivative(expr);
    expr->is_constant &= op != TSLI_OP_CLIP && !expr->needs_derivatives;
    return expr;
}

tsli_expr *tsli_store(tsli_checker *k, tsli_expr_kind kind, tsli_op op, tsli_expr *target, tsli_expr *value) {
    tsli_expr *expr = tsli_new_expr(k, kind, target->type, (tsli_expr *[]){target, value}, 2);
    expr->op = op;
    expr->has_effects = true;
    const tsli_variable *root = tsli_root(target);
    expr->changes_variables |= root && root->storage != TSLI_TEMPORARY;
    expr->is_constant = false;
    return expr;
}

tsli_expr *tsli_not(tsli_checker *k, tsli_expr *test) {
    bool is_negated = test->kind == TSLI_EXPR_OPERATION && test->op == TSLI_OP_NOT;
    return is_negated ? test->operands[0] : tsli_operation(k, TSLI_OP_NOT, test, NULL, NULL);
}

tsli_expr *tsli_and(tsli_checker *k, tsli_expr *first, tsli_expr *second) {
    return first ? tsli_operation(k, TSLI_OP_AND, first, second, NULL) : second;
}

bool tsli_is_simple(const tsli_expr *expr) {
    while (expr->kind > TSLI_EXPR_VARIABLE && expr->kind <= TSLI_EXPR_SWIZZLE) {
        if (expr->kind == TSLI_EXPR_INDEX && !tsli_is_simple(expr->operands[1])) {
            return false;
        }
        expr = expr->operands[0];
    }
    return expr->kind <= TSLI_EXPR_VARIABLE;
}

tsli_expr *tsli_save(tsli_checker *k, tsli_exprs *steps, tsli_expr *expr) {
    tsli_expr *temporary = tsli_use(k, tsli_new_variable(k, NULL, expr->type, TSLI_TEMPORARY));
    tsli_expr *step = tsli_store(k, TSLI_EXPR_ASSIGN, 0, temporary, expr);
    TSLI_PUSH(k->c, steps, step);
    return temporary;
}

tsli_expr *tsli_hold(tsli_checker *k, tsli_exprs *steps, tsli_expr *expr) {
    if (tsli_is_simple(expr)) {
        return expr;
    }
    expr = tsli_folded(k, expr);
    return expr->kind == TSLI_EXPR_CONSTANT ? expr : tsli_save(k, steps, expr);
}

bool tsli_any_changes(tsli_expr *const *exprs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (exprs[i]->changes_variables) {
            return true;
        }
    }
    return false;
}

void tsli_hold_all(tsli_checker *k, tsli_exprs *steps, tsli_expr **exprs, uint32_t count) {
    bool may_change = tsli_any_changes(exprs, count);
    for (uint32_t i = 0; i < count; i++) {
        exprs[i] = may_change && !exprs[i]->is_constant ? tsli_save(k, steps, exprs[i]) : tsli_hold(k, steps, exprs[i]);
    }
}

tsli_expr *tsli_after(tsli_checker *k, tsli_exprs *steps, tsli_expr *result) {
    if (steps->count == 0 || tsli_is_wrong(result)) {
        return result;
    }
    TSLI_PUSH(k->c, steps, result);
    return tsli_new_expr(k, TSLI_EXPR_COMMA, result->type, steps->items, steps->count);
}

tsli_variable *tsli_root(const tsli_expr *expr) {
    while (expr->kind > TSLI_EXPR_VARIABLE && expr->kind <= TSLI_EXPR_SWIZZLE) {
        expr = expr->operands[0];
    }
    return expr->kind == TSLI_EXPR_VARIABLE ? expr->variable : NULL;
}
