#include "compiler/check/check.h"

#include "compiler/phases.h"

static bool convert_shape_fits(const tsli_type *from, const tsli_type *to) {
    if (from->components == 1 || to->components == 1) {
        return true;
    }
    if (from->kind == TSLI_MATRIX && to->kind == TSLI_MATRIX && (tsli_is_grid(from) || tsli_is_grid(to))) {
        return from->rows >= to->rows && from->columns >= to->columns;
    }
    return tsli_is_grid(from) || tsli_is_grid(to) ? from->components == to->components
                                                  : from->components >= to->components;
}

static int32_t convert_object_cost(const tsli_type *from, const tsli_type *to) {
    if (from->kind != to->kind || from->kind == TSLI_VOID) {
        return TSLI_COST_IMPOSSIBLE;
    }
    if (from->kind == TSLI_ARRAY) {
        return from->count == to->count ? tsli_conversion_cost(from->element, to->element) : TSLI_COST_IMPOSSIBLE;
    }
    if (from->dimension == to->dimension) {
        return 0;
    }
    return from->dimension && to->dimension ? TSLI_COST_IMPOSSIBLE : TSLI_COST_BASE;
}

int32_t tsli_conversion_cost(const tsli_type *from, const tsli_type *to) {
    if (!tsli_is_data(from) || !tsli_is_data(to)) {
        return convert_object_cost(from, to);
    }
    if (!tsli_is_numeric(from) || !tsli_is_numeric(to) || from->has_handles || to->has_handles) {
        if (from->components != to->components || !tsli_handles_line_up(from, to, 0, to->components)) {
            return TSLI_COST_IMPOSSIBLE;
        }
        return tsli_same_type(from, to) ? 0 : TSLI_COST_NARROWING;
    }
    if (!convert_shape_fits(from, to)) {
        return TSLI_COST_IMPOSSIBLE;
    }
    int32_t cost = from->kind != to->kind ? TSLI_COST_SHAPE : 0;
    if (from->precision != to->precision) {
        /* A float would rather be a double than a half, and anything else would rather be a float than either. */
        static const int32_t steps[] = {[TSLI_SINGLE] = 1, [TSLI_DOUBLE] = 2, [TSLI_HALF] = 3};
        cost += steps[to->precision] * TSLI_COST_PRECISION;
    }
    cost += from->components < to->components ? TSLI_COST_SPREAD : 0;
    cost += from->components > to->components ? TSLI_COST_TRUNCATION : 0;
    if (from->base != to->base) {
        /* The nearer base wins: a bool would rather be an int than a float. */
        int32_t steps = (int32_t)to->base - (int32_t)from->base;
        cost += steps > 0 ? steps * TSLI_COST_BASE : TSLI_COST_NARROWING + (to->base == TSLI_BOOL) * TSLI_COST_BASE;
    }
    return cost;
}

tsli_expr *tsli_coerce(tsli_checker *k, tsli_expr *expr, const tsli_type *type) {
    if (expr->type == type && type->kind != TSLI_VOID) {
        return expr;
    }
    if (tsli_is_wrong(expr) || type->kind == TSLI_WRONG) {
        return tsli_wrong(k);
    }
    expr = type->has_handles ? tsli_to_handle(k, expr) : expr;
    if (tsli_is_wrong(expr)) {
        return expr;
    }
    int32_t cost = tsli_conversion_cost(expr->type, type);
    if (cost == TSLI_COST_IMPOSSIBLE) {
        return TSLI_REJECT(k, "cannot convert from '%s' to '%s'", TSLI_TYPE_OF(k, expr), tsli_type_text(k->c, type));
    }
    if (cost >= TSLI_COST_TRUNCATION) {
        const tsli_type *kept = tsli_with_base(k->c, type, expr->type->base);
        tsli_warn(k->c, k->place, "implicit truncation from '%s' to '%s'", TSLI_TYPE_OF(k, expr),
                  tsli_type_text(k->c, kept));
    }
    if (!tsli_is_data(type)) {
        return expr;
    }
    tsli_judge_conversion(k, expr->type, type);
    if (k->function && expr->kind == TSLI_EXPR_CONSTANT && type->base == TSLI_UINT && expr->type->base == TSLI_INT &&
        expr->values[0] < 0) {
        tsli_restrict(k->function, TSLI_MODEL_4_ONLY, "a negative uint", k->place);
    }
    return tsli_cast(k, expr, type);
}

tsli_expr *tsli_coerce_to(tsli_checker *k, tsli_expr *expr, tsli_base base, uint32_t count) {
    return tsli_coerce(k, expr, tsli_vector_type(k->c, base, count));
}

tsli_expr *tsli_with_precision(tsli_checker *k, tsli_expr *expr, tsli_precision precision) {
    if (!tsli_is_numeric(expr->type) || expr->type->base != TSLI_FLOAT || expr->type->precision == precision) {
        return expr;
    }
    tsli_type *type = tsli_copy(k->c, expr->type, 1, sizeof *type);
    type->precision = precision;
    expr = tsli_copy(k->c, expr, 1, sizeof *expr);
    expr->type = type;
    return expr;
}

tsli_precision tsli_shared_precision(tsli_expr *const *operands, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (operands[i]->type->precision != TSLI_HALF) {
            return TSLI_SINGLE;
        }
    }
    return TSLI_HALF;
}

tsli_expr *tsli_check_cast(tsli_checker *k, tsli_expr *expr, const tsli_type *type) {
    const tsli_type *from = expr->type;
    if (!tsli_is_data(from) || !tsli_is_data(type)) {
        return tsli_coerce(k, expr, type);
    }
    /* One number may fill a struct's handles too, as in (Light)0, and they then stand for nothing. */
    bool fits = (from->components == 1 && !from->has_handles) ||
                (from->components >= type->components && tsli_handles_line_up(from, type, 0, type->components));
    if (!(from->kind == TSLI_MATRIX && type->kind == TSLI_MATRIX ? convert_shape_fits(from, type) : fits)) {
        return TSLI_REJECT(k, "cannot cast from '%s' to '%s'", TSLI_TYPE_OF(k, expr), tsli_type_text(k->c, type));
    }
    tsli_judge_cast(k, from, type);
    return tsli_with_precision(k, tsli_cast(k, expr, type), type->precision);
}

tsli_expr *tsli_check_construct(tsli_checker *k, const tsli_type *type, tsli_expr *const *operands, uint32_t count) {
    if (type->kind == TSLI_WRONG || tsli_any_wrong(operands, count)) {
        return tsli_wrong(k);
    }
    uint64_t given = 0;
    tsli_expr **parts = tsli_copy(k->c, operands, count, sizeof(tsli_expr *));
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = type->has_handles ? tsli_to_handle(k, operands[i]) : operands[i];
        const tsli_type *part = parts[i]->type;
        bool is_beyond = given + part->components > type->components;
        bool fits = !tsli_is_data(type)
                        ? part->kind == tsli_innermost(type)->kind
                        : tsli_is_data(part) &&
                              (is_beyond || tsli_handles_line_up(part, type, (uint32_t)given, part->components));
        if (tsli_is_wrong(parts[i])) {
            return parts[i];
        }
        if (!fits) {
            k->place = operands[i]->place;
            return TSLI_REJECT(k, "a '%s' cannot be %spart of a '%s'", tsli_type_text(k->c, part),
                               type->has_handles ? "this " : "", tsli_type_text(k->c, type));
        }
        given += part->components;
    }
    if (given != type->components) {
        return TSLI_REJECT(k, "'%s' takes %u value%s, not %u", tsli_type_text(k->c, type), type->components,
                           type->components == 1 ? "" : "s", (uint32_t)TSLI_MIN(given, UINT32_MAX));
    }
    if (!tsli_is_data(type) && type->kind != TSLI_ARRAY) {
        return operands[0];
    }
    return tsli_with_precision(k, tsli_construct(k, type, parts, count), type->precision);
}

/* One number spreads, matrices keep the corner that they share, and otherwise the larger operand is cut to the smaller.
 * Null if neither contains the other. */
static const tsli_type *convert_shared_shape(tsli_compiler *c, const tsli_type *a, const tsli_type *b) {
    if (a->components == 1 || b->components == 1) {
        return a->components == 1 && (b->components > 1 || a->kind == TSLI_SCALAR) ? b : a;
    }
    if (a->kind == TSLI_MATRIX && b->kind == TSLI_MATRIX && (tsli_is_grid(a) || tsli_is_grid(b))) {
        return tsli_numeric_type(c, TSLI_MATRIX, a->base, TSLI_MIN(a->rows, b->rows), TSLI_MIN(a->columns, b->columns));
    }
    return convert_shape_fits(b, a) ? a : convert_shape_fits(a, b) ? b : NULL;
}

bool tsli_unify(tsli_checker *k, const char *what, tsli_expr **operands, uint32_t count, tsli_base least,
                tsli_base most) {
    if (tsli_any_wrong(operands, count)) {
        return false;
    }
    const tsli_type *shape = operands[0]->type;
    tsli_base base = least;
    for (uint32_t i = 0; i < count; i++) {
        const tsli_type *type = operands[i]->type;
        if (!tsli_is_numeric(type)) {
            tsli_error(k->c, k->place, "'%s' needs numbers, not a '%s'", what, tsli_type_text(k->c, type));
            return false;
        }
        const tsli_type *shared = convert_shared_shape(k->c, shape, type);
        if (shared && shared->components < TSLI_MIN(shape->components, type->components)) {
            tsli_fxc_refuses(k->c, k->place, "a '%s' and a '%s' together in '%s'", tsli_type_text(k->c, shape),
                             tsli_type_text(k->c, type), what);
        }
        if (!shared) {
            tsli_error(k->c, k->place, "'%s' cannot combine a '%s' with a '%s'", what, tsli_type_text(k->c, shape),
                       tsli_type_text(k->c, type));
            return false;
        }
        shape = shared;
        base = TSLI_MAX(base, type->base);
    }
    const tsli_type *type = tsli_with_base(k->c, shape, TSLI_MIN(base, most));
    for (uint32_t i = 0; i < count; i++) {
        operands[i] = tsli_coerce(k, operands[i], type);
    }
    return !tsli_any_wrong(operands, count);
}

bool tsli_check_whole(tsli_checker *k, tsli_expr *expr, const char *what, int32_t *value) {
    expr = tsli_coerce_to(k, expr, TSLI_INT, 1);
    if (tsli_is_wrong(expr)) {
        return false;
    }
    const double *values = tsli_evaluate(k->c, expr, false);
    if (!values) {
        tsli_error(k->c, k->place, "%s must be a constant; a global is one only if it is 'static const'", what);
        return false;
    }
    if (expr->has_effects) {
        tsli_fxc_refuses(k->c, k->place, "an assignment in %s", what);
    }
    *value = (int32_t)values[0];
    return true;
}
