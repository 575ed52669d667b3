/* Keeping the order of operands, where one changes a variable that another may read. */
#include "compiler/glsl/glsl.h"

/* Whether it matters when an operand is read. What is written, and an object, is not read. */
static bool order_may_vary(const tsli_expr *expr, uint32_t index) {
    const tsli_expr *operand = expr->operands[index];
    if (!operand || operand->is_constant || !tsli_is_data(operand->type) || tsli_is_site(operand) ||
        (expr->kind == TSLI_EXPR_CALL && expr->function->parameters.items[index]->is_out)) {
        return false;
    }
    return operand->kind != TSLI_EXPR_VARIABLE || operand->variable->is_written;
}

/* Drivers read a variable as late as they like, so that x + ++x would see the new x twice. */
static tsli_expr *order_operands(tsli_checker *k, tsli_expr *expr) {
    uint32_t varying = 0;
    bool changes = false;
    for (uint32_t i = 0; i < expr->count; i++) {
        if (order_may_vary(expr, i)) {
            varying++;
            changes |= expr->operands[i]->changes_variables;
        }
    }
    if (!changes || varying < 2) {
        return expr;
    }
    tsli_exprs steps = {0};
    tsli_expr *copy = tsli_copy_expr(k, expr);
    for (uint32_t i = 0; i < expr->count; i++) {
        copy->operands[i] = order_may_vary(expr, i) ? tsli_save(k, &steps, expr->operands[i]) : expr->operands[i];
    }
    return tsli_after(k, &steps, copy);
}

/* GLSL works out a target's index before the value, where HLSL does so after. */
static tsli_expr *order_assign(tsli_checker *k, tsli_expr *expr) {
    bool is_indexed = false;
    for (const tsli_expr *part = expr->operands[0]; part->count > 0; part = part->operands[0]) {
        is_indexed |= part->kind == TSLI_EXPR_INDEX && order_may_vary(part, 1);
    }
    if (!is_indexed || !expr->operands[1]->changes_variables) {
        return expr;
    }
    tsli_exprs steps = {0};
    tsli_expr *value = tsli_save(k, &steps, expr->operands[1]);
    return tsli_after(k, &steps, tsli_store(k, TSLI_EXPR_ASSIGN, 0, expr->operands[0], value));
}

tsli_expr *tsli_glsl_in_order(tsli_checker *k, tsli_expr *expr) {
    if (!expr->changes_variables || expr->kind < TSLI_EXPR_CONSTRUCT || expr->kind > TSLI_EXPR_ASSIGN) {
        return expr;
    }
    return expr->kind == TSLI_EXPR_ASSIGN ? order_assign(k, expr) : order_operands(k, expr);
}
