/* Integer arithmetic and conversions, where GLSL's would differ from Direct3D's or be undefined. */
#include "compiler/glsl/glsl.h"

#include "compiler/phases.h"

#include <math.h>

static bool integers_any_large(const double *values, const tsli_type *type) {
    for (uint32_t i = 0; values && tsli_is_numeric(type) && type->base != TSLI_FLOAT && i < type->components; i++) {
        if (fabs(values[i]) > TSLI_LAST_EXACT_INTEGER) {
            return true;
        }
    }
    return false;
}

/* The value of an operand if it is known, and holds an integer that a float cannot. Otherwise null. */
static const double *integers_large_value(tsli_glsl *g, const tsli_expr *operand) {
    bool may_be = tsli_is_numeric(operand->type) && operand->type->base != TSLI_FLOAT && tsli_is_settled(operand);
    const double *values = may_be ? tsli_evaluate_in(g->c, operand, g->shader) : NULL;
    return integers_any_large(values, operand->type) ? values : NULL;
}

/* Before Shader Model 4 an integer is a float. That shows only past 2^24, and there fxc has rules of its own for
 * constants, which the graph knows. So arithmetic on such constants is worked out here, and not left to the driver. */
static tsli_expr *integers_fold_large(tsli_glsl *g, tsli_expr *expr) {
    bool has_large = false;
    for (uint32_t i = 0; i < expr->count; i++) {
        /* A large uint keeps its value through a cast to int, which evaluating that cast alone would wrap. */
        const tsli_expr *operand = expr->operands[i];
        has_large = has_large || integers_large_value(g, operand) ||
                    (operand->kind == TSLI_EXPR_CAST && integers_large_value(g, operand->operands[0]));
    }
    const double *values = has_large && tsli_is_settled(expr) ? tsli_evaluate_in(g->c, expr, g->shader) : NULL;
    if (values) {
        return tsli_literal(&g->k, expr->type, values);
    }
    bool divides = expr->kind == TSLI_EXPR_OPERATION && (expr->op == TSLI_OP_DIVIDE || expr->op == TSLI_OP_MODULO);
    const double *dividend =
        divides && expr->type->base == TSLI_INT ? integers_large_value(g, expr->operands[0]) : NULL;
    double *rounded = dividend ? TSLI_NEW(g->c, double, expr->type->components) : NULL;
    bool differs = false;
    for (uint32_t i = 0; dividend && i < expr->type->components; i++) {
        rounded[i] = TSLI_MIN(tsli_convert_number(dividend[i], TSLI_FLOAT), INT32_MAX);
        differs = differs || rounded[i] != dividend[i] || expr->operands[0]->kind != TSLI_EXPR_CONSTANT;
    }
    return differs ? tsli_operation(&g->k, expr->op, tsli_literal(&g->k, expr->type, rounded), expr->operands[1], NULL)
                   : expr;
}

static bool integers_is_at_least_zero(const tsli_expr *expr) {
    if (expr->kind == TSLI_EXPR_OPERATION && expr->op == TSLI_OP_MAX) {
        return integers_is_at_least_zero(expr->operands[0]) || integers_is_at_least_zero(expr->operands[1]);
    }
    bool is_so = expr->kind == TSLI_EXPR_CONSTANT;
    for (uint32_t i = 0; is_so && i < expr->type->components; i++) {
        is_so = expr->values[i] >= 0;
    }
    return is_so;
}

/* Direct3D turns a negative float into the uint 0, where GLSL leaves that undefined. */
static tsli_expr *integers_to_unsigned(tsli_checker *k, tsli_expr *expr) {
    tsli_expr *result = expr;
    for (uint32_t i = 0; i < expr->count; i++) {
        tsli_expr *operand = expr->operands[i];
        if (tsli_is_numeric(operand->type) && operand->type->base == TSLI_FLOAT &&
            !integers_is_at_least_zero(operand)) {
            result = result == expr ? tsli_copy_expr(k, expr) : result;
            result->operands[i] = tsli_operation(k, TSLI_OP_MAX, operand, tsli_filled(k, operand->type, 0), NULL);
        }
    }
    return result;
}

/* Direct3D shifts by the low five bits of the count, where GLSL leaves a longer shift undefined. */
static tsli_expr *integers_mask_count(tsli_checker *k, tsli_expr *expr) {
    tsli_expr *count = expr->operands[1];
    const tsli_expr *bound =
        count->kind == TSLI_EXPR_OPERATION && count->op == TSLI_OP_BIT_AND ? count->operands[1] : count;
    bool is_short = bound->kind == TSLI_EXPR_CONSTANT;
    for (uint32_t i = 0; is_short && i < bound->type->components; i++) {
        is_short = bound->values[i] >= 0 && bound->values[i] <= 31;
    }
    if (is_short) {
        return expr;
    }
    expr = tsli_copy_expr(k, expr);
    expr->operands[1] = tsli_operation(k, TSLI_OP_BIT_AND, count, tsli_filled(k, count->type, 31), NULL);
    return expr;
}

tsli_expr *tsli_glsl_integers(tsli_glsl *g, tsli_expr *expr) {
    bool converts = expr->kind == TSLI_EXPR_CAST || expr->kind == TSLI_EXPR_CONSTRUCT;
    bool operates = expr->kind == TSLI_EXPR_OPERATION || expr->kind == TSLI_EXPR_COMPOUND;
    if (!tsli_is_numeric(expr->type) || (!converts && !operates)) {
        return expr;
    }
    bool may_be_large = g->program.has_large_integers && tsli_is_before_model_4(g->shader);
    tsli_expr *folded = may_be_large ? integers_fold_large(g, expr) : expr;
    if (folded != expr) {
        return folded;
    }
    if (converts) {
        return expr->type->base == TSLI_UINT ? integers_to_unsigned(&g->k, expr) : expr;
    }
    return expr->op == TSLI_OP_SHIFT_LEFT || expr->op == TSLI_OP_SHIFT_RIGHT ? integers_mask_count(&g->k, expr) : expr;
}
