/* Operators that give a value. */
#include "compiler/check/check.h"

/* fxc adds int literals in more than 32 bits, and a sum that is then too large for an int becomes the least one. */
static bool operators_literals_overflow(tsli_op op, const tsli_expr *a, const tsli_expr *b) {
    if ((op != TSLI_OP_ADD && op != TSLI_OP_SUBTRACT) || !b || a->kind != TSLI_EXPR_CONSTANT ||
        b->kind != TSLI_EXPR_CONSTANT || a->type->kind != TSLI_SCALAR || a->type->base != TSLI_INT) {
        return false;
    }
    double sum = op == TSLI_OP_ADD ? a->values[0] + b->values[0] : a->values[0] - b->values[0];
    return sum < INT32_MIN || sum > INT32_MAX;
}

tsli_expr *tsli_check_operator(tsli_checker *k, tsli_op op, const char *text, tsli_expr *a, tsli_expr *b) {
    tsli_expr *operands[] = {a, b};
    tsli_precision precision = tsli_shared_precision(operands, b ? 2 : 1);
    bool is_logic = op >= TSLI_OP_NOT && op <= TSLI_OP_OR;
    bool takes_bools = is_logic || op == TSLI_OP_EQUAL || op == TSLI_OP_NOT_EQUAL;
    if (!tsli_unify(k, text, operands, b ? 2 : 1, takes_bools ? TSLI_BOOL : TSLI_INT,
                    is_logic ? TSLI_BOOL : TSLI_FLOAT)) {
        return tsli_wrong(k);
    }
    const tsli_type *type = operands[0]->type;
    if (op >= TSLI_OP_BIT_NOT && op <= TSLI_OP_SHIFT_RIGHT && type->base == TSLI_FLOAT) {
        return TSLI_REJECT(k, "'%s' needs whole numbers, not a '%s'", text, tsli_type_text(k->c, type));
    }
    if ((op == TSLI_OP_SHIFT_LEFT || op == TSLI_OP_SHIFT_RIGHT) && a->type->base == TSLI_INT) {
        /* An unsigned count must not take away the sign. */
        type = tsli_with_base(k->c, type, TSLI_INT);
        operands[0] = tsli_cast(k, a, type);
        operands[1] = tsli_cast(k, operands[1], type);
    }
    if (operators_literals_overflow(op, operands[0], operands[1])) {
        tsli_warn(k->c, k->place, "this is too large for an int, and becomes the least one");
        return tsli_scalar(k, TSLI_INT, INT32_MIN);
    }
    tsli_expr *result = op == TSLI_OP_ADD && !b ? operands[0] : tsli_operation(k, op, operands[0], operands[1], NULL);
    return tsli_with_precision(k, result, precision);
}

static tsli_expr *operators_select_object(tsli_checker *k, tsli_expr *condition, tsli_expr *a, tsli_expr *b) {
    condition = tsli_folded(k, tsli_coerce_to(k, condition, TSLI_BOOL, 1));
    b = tsli_coerce(k, b, a->type);
    if (tsli_is_wrong(condition) || tsli_is_wrong(b)) {
        return tsli_wrong(k);
    }
    if (condition->kind == TSLI_EXPR_CONSTANT && !a->has_effects && !b->has_effects) {
        return condition->values[0] != 0 ? a : b;
    }
    tsli_expr *first = tsli_to_handle(k, a);
    return tsli_from_handle(k, tsli_check_select(k, condition, first, tsli_to_handle(k, b)));
}

tsli_expr *tsli_check_select(tsli_checker *k, tsli_expr *condition, tsli_expr *a, tsli_expr *b) {
    tsli_expr *all[] = {condition, a, b};
    if (tsli_any_wrong(all, 3)) {
        return tsli_wrong(k);
    }
    if (a->type->kind == TSLI_SAMPLER || a->type->kind == TSLI_TEXTURE) {
        return operators_select_object(k, condition, a, b);
    }
    if (!tsli_is_data(a->type) || !tsli_is_data(b->type)) {
        return TSLI_REJECT(k, "'?:' cannot choose a '%s'", TSLI_TYPE_OF(k, tsli_is_data(a->type) ? b : a));
    }
    bool are_numbers = tsli_is_numeric(a->type) && tsli_is_numeric(b->type) && !a->type->has_handles;
    if (!are_numbers) {
        all[2] = tsli_coerce(k, b, a->type);
    } else if (!tsli_unify(k, "?:", all + 1, 2, TSLI_BOOL, TSLI_FLOAT)) {
        return tsli_wrong(k);
    }
    if (!are_numbers || !tsli_is_numeric(condition->type) || condition->type->components == 1) {
        all[0] = tsli_coerce_to(k, condition, TSLI_BOOL, 1);
    } else {
        all[0] = tsli_cast(k, condition, tsli_with_base(k->c, condition->type, TSLI_BOOL));
        /* Where the two have as many components, the result keeps the shape of the choices. */
        tsli_expr *shapes[] = {all[1], all[0]};
        if (!tsli_unify(k, "?:", shapes, 2, TSLI_BOOL, TSLI_FLOAT)) {
            return tsli_wrong(k);
        }
        tsli_judge_select(k, condition->type, all[1]->type);
        all[0] = tsli_cast(k, all[0], tsli_with_base(k->c, shapes[0]->type, TSLI_BOOL));
        all[1] = shapes[0];
        all[2] = tsli_cast(k, all[2], shapes[0]->type);
    }
    return tsli_any_wrong(all, 3) ? tsli_wrong(k) : tsli_operation(k, TSLI_OP_SELECT, all[0], all[1], all[2]);
}
