/* WebGL refuses a comma if an operand is void, an array, or a struct with an array in it. */
#include "compiler/glsl/glsl.h"

bool tsli_glsl_has_array(const tsli_type *type) {
    bool has_array = tsli_glsl_is_array(type);
    for (uint32_t i = 0; !has_array && type->kind == TSLI_STRUCT && i < type->count; i++) {
        has_array = tsli_glsl_has_array(type->fields[i].type);
    }
    return has_array && tsli_is_data(type);
}

/* The steps may overtake earlier operands, since tsli_glsl_in_order has saved any that could tell. */
tsli_expr *tsli_glsl_lift_steps(tsli_glsl *g, tsli_expr *expr) {
    tsli_expr *lifted = expr;
    tsli_exprs steps = {0};
    for (uint32_t i = 0; expr->kind != TSLI_EXPR_COMMA && i < expr->count; i++) {
        tsli_expr *operand = expr->operands[i];
        if (operand && !tsli_is_simple(operand) && tsli_glsl_has_array(operand->type)) {
            operand = tsli_glsl_take_steps(g, &steps, operand);
        }
        if (operand != expr->operands[i]) {
            lifted = lifted == expr ? tsli_copy_expr(&g->k, expr) : lifted;
            lifted->operands[i] = operand;
        }
    }
    return tsli_after(&g->k, &steps, lifted);
}

tsli_expr *tsli_glsl_take_steps(tsli_glsl *g, tsli_exprs *steps, tsli_expr *expr) {
    while ((expr = tsli_glsl_restate(g, expr))->kind == TSLI_EXPR_COMMA) {
        for (uint32_t i = 0; i + 1 < expr->count; i++) {
            TSLI_PUSH(g->c, steps, expr->operands[i]);
        }
        expr = expr->operands[expr->count - 1];
    }
    return expr;
}

tsli_expr *tsli_glsl_as_step(tsli_glsl *g, tsli_expr *expr) {
    if (expr->type->kind == TSLI_VOID) {
        expr = tsli_copy_expr(&g->k, expr);
        expr->type = tsli_vector_type(g->c, TSLI_INT, 1);
    }
    while (tsli_glsl_has_array(expr->type)) {
        expr = tsli_part(&g->k, expr, 0);
    }
    return expr;
}
