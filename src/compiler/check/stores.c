/* Assignments, and what may be assigned to. */
#include "compiler/check/check.h"

bool tsli_is_scattered(const tsli_expr *target) {
    return target->kind == TSLI_EXPR_SWIZZLE && tsli_is_grid(target->operands[0]->type);
}

/* A field, an element, a swizzle or a cast: a node whose first operand is the whole that it is a view of. */
static bool stores_is_view(const tsli_expr *expr) {
    return expr->kind == TSLI_EXPR_FIELD || expr->kind == TSLI_EXPR_INDEX || expr->kind == TSLI_EXPR_SWIZZLE ||
           expr->kind == TSLI_EXPR_CAST;
}

static bool stores_has_cast(const tsli_expr *target) {
    while (stores_is_view(target) && target->kind != TSLI_EXPR_CAST) {
        target = target->operands[0];
    }
    return target->kind == TSLI_EXPR_CAST;
}

bool tsli_is_written_in_pieces(const tsli_expr *target) {
    return tsli_is_scattered(target) || stores_has_cast(target);
}

/* The scalar of a variable that lies behind one component of a target, through any casts. */
static tsli_expr *stores_piece(tsli_checker *k, tsli_expr *target, uint32_t component) {
    for (; stores_has_cast(target); target = target->operands[0]) {
        const tsli_type *part = target->type, *whole = target->operands[0]->type;
        if (target->kind == TSLI_EXPR_FIELD) {
            component += whole->fields[target->index].offset;
        } else if (target->kind == TSLI_EXPR_INDEX) {
            component += part->components * (uint32_t)tsli_folded(k, target->operands[1])->values[0];
        } else if (target->kind == TSLI_EXPR_SWIZZLE) {
            component = target->swizzle[component];
        } else if (whole->components == 1) {
            component = 0;
        } else if (whole->kind == TSLI_MATRIX && part->kind == TSLI_MATRIX) {
            component = component / part->columns * whole->columns + component % part->columns;
        }
    }
    return tsli_component(k, target, component);
}

static bool stores_repeats(const tsli_expr *swizzle) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < swizzle->type->components; i++) {
        if (seen >> swizzle->swizzle[i] & 1) {
            return true;
        }
        seen |= 1u << swizzle->swizzle[i];
    }
    return false;
}

static tsli_expr *stores_settle(tsli_checker *k, tsli_exprs *steps, tsli_expr *target) {
    if (!target->has_effects) {
        return target;
    }
    tsli_expr *settled = tsli_copy_expr(k, target);
    settled->operands[0] = stores_settle(k, steps, target->operands[0]);
    if (target->kind == TSLI_EXPR_INDEX && target->operands[1]->has_effects) {
        settled->operands[1] = tsli_save(k, steps, target->operands[1]);
    }
    settled->has_effects = settled->changes_variables = false;
    return settled;
}

/* Why one step on the way from a target to its variable cannot be written through, or null. */
static const char *stores_fault(tsli_checker *k, const tsli_expr *view) {
    if (view->kind == TSLI_EXPR_SWIZZLE && stores_repeats(view)) {
        return "a swizzle that repeats a component cannot be assigned to";
    }
    if (view->kind != TSLI_EXPR_INDEX) {
        return NULL;
    }
    if (tsli_is_scattered(view->operands[0])) {
        return "a swizzle of a matrix cannot be assigned to by a varying index";
    }
    bool is_known = !stores_has_cast(view) || tsli_folded(k, view->operands[1])->kind == TSLI_EXPR_CONSTANT;
    return is_known ? NULL : "a cast cannot be assigned to by a varying index";
}

tsli_expr *tsli_check_target(tsli_checker *k, tsli_exprs *steps, tsli_expr *target) {
    if (tsli_is_wrong(target)) {
        return target;
    }
    target = tsli_is_site(target) ? target->operands[0] : target;
    const tsli_expr *part = target;
    for (; stores_is_view(part); part = part->operands[0]) {
        const char *fault = stores_fault(k, part);
        if (fault) {
            return TSLI_REJECT(k, "%s", fault);
        }
    }
    if (part->kind != TSLI_EXPR_VARIABLE) {
        return TSLI_REJECT(k, "only a variable, or a part of one, can be assigned to");
    }
    tsli_variable *variable = part->variable;
    if (variable->is_const) {
        return TSLI_REJECT(k, "'%s' is const, so it cannot be assigned to", variable->name->text);
    }
    if (!tsli_is_data(variable->type)) {
        return TSLI_REJECT(k, "a '%s' that is a global or an argument cannot be assigned to", TSLI_TYPE_OF(k, target));
    }
    variable->is_written = true;
    if (k->function && tsli_is_global(variable)) {
        k->function->has_effects = true;
    }
    return stores_settle(k, steps, target);
}

tsli_expr *tsli_assign(tsli_checker *k, tsli_expr *target, tsli_expr *value) {
    value = tsli_coerce(k, value, target->type);
    if (tsli_is_wrong(value)) {
        return value;
    }
    if (!tsli_is_written_in_pieces(target)) {
        return tsli_store(k, TSLI_EXPR_ASSIGN, 0, target, value);
    }
    /* As in fxc, the value is converted to the outermost cast's type, and from there straight to the variable's. */
    tsli_exprs steps = {0};
    value = tsli_save(k, &steps, value);
    for (uint32_t i = 0; i < target->type->components; i++) {
        tsli_expr *piece = stores_piece(k, target, i);
        tsli_expr *step =
            tsli_store(k, TSLI_EXPR_ASSIGN, 0, piece, tsli_cast(k, tsli_component(k, value, i), piece->type));
        TSLI_PUSH(k->c, &steps, step);
    }
    return tsli_after(k, &steps, value);
}

/* float4(a, b) = value, as the DirectX samples have it. */
static tsli_expr *stores_unpack(tsli_checker *k, const tsli_expr *targets, tsli_expr *value) {
    tsli_exprs steps = {0};
    value = tsli_coerce(k, value, targets->type);
    if (tsli_is_wrong(value)) {
        return value;
    }
    value = tsli_save(k, &steps, value);
    for (uint32_t i = 0, first = 0; i < targets->count; first += targets->operands[i++]->type->components) {
        tsli_expr *target = tsli_check_target(k, &steps, targets->operands[i]);
        tsli_expr *step = tsli_assign(k, target, tsli_slice(k, value, first, target->type->components));
        TSLI_PUSH(k->c, &steps, step);
    }
    return tsli_after(k, &steps, value);
}

tsli_expr *tsli_check_store(tsli_checker *k, tsli_expr_kind kind, tsli_op op, const char *text, tsli_expr *target,
                            tsli_expr *value) {
    if (kind == TSLI_EXPR_ASSIGN && target->kind == TSLI_EXPR_CONSTRUCT && target->type->kind == TSLI_VECTOR) {
        return stores_unpack(k, target, value);
    }
    tsli_exprs steps = {0};
    if (kind != TSLI_EXPR_ASSIGN && tsli_is_resource(target->type)) {
        return tsli_check_operator(k, op, text, target, value);
    }
    target = tsli_check_target(k, &steps, target);
    if (kind == TSLI_EXPR_ASSIGN) {
        return tsli_from_handle(k, tsli_after(k, &steps, tsli_assign(k, target, value)));
    }
    if (value->has_effects && !tsli_is_wrong(value) && tsli_is_numeric(value->type)) {
        value = tsli_save(k, &steps, value);
    }
    tsli_expr *result = tsli_check_operator(k, op, text, target, value);
    if (tsli_is_wrong(result)) {
        return result;
    }
    if (tsli_same_type(result->type, target->type) && !tsli_is_written_in_pieces(target)) {
        return tsli_after(k, &steps, tsli_store(k, kind, op, target, result->operands[1]));
    }
    if (kind == TSLI_EXPR_COMPOUND) {
        return tsli_after(k, &steps, tsli_assign(k, target, result));
    }
    tsli_expr *old = tsli_save(k, &steps, target), *step = tsli_assign(k, target, result);
    TSLI_PUSH(k->c, &steps, step);
    return tsli_after(k, &steps, old);
}
