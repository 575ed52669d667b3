#include "compiler/tree.h"

const tsli_register *tsli_register_for(const tsli_variable *variable, const tsli_shader *shader, char bank) {
    const tsli_register *best = NULL;
    for (uint32_t i = 0; i < variable->registers.count; i++) {
        const tsli_register *asked = &variable->registers.items[i];
        size_t length = strlen(asked->profile);
        if (asked->bank == bank && strncmp(asked->profile, shader->profile, length) == 0 &&
            (!best || length > strlen(best->profile))) {
            best = asked;
        }
    }
    return best;
}

tsli_variable *tsli_find_port(const tsli_variables *ports, const tsli_name *semantic) {
    for (uint32_t i = 0; i < ports->count; i++) {
        if (ports->items[i]->name == semantic) {
            return ports->items[i];
        }
    }
    return NULL;
}

bool tsli_is_texel_offset(const double *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (values[i] < -8 || values[i] > 7) {
            return false;
        }
    }
    return true;
}

bool tsli_is_derivative(const tsli_expr *expr) {
    if (expr->kind == TSLI_EXPR_SAMPLE) {
        return expr->lookup <= TSLI_LOOKUP_BIAS;
    }
    return expr->kind == TSLI_EXPR_OPERATION &&
           (expr->op == TSLI_OP_DDX || expr->op == TSLI_OP_DDY || expr->op == TSLI_OP_FWIDTH);
}

bool tsli_is_settled(const tsli_expr *expr) {
    if (expr->is_constant || expr->kind == TSLI_EXPR_VARIABLE) {
        return expr->is_constant || expr->variable->is_settled;
    }
    bool is_settled = !expr->has_effects && !expr->needs_derivatives && tsli_is_data(expr->type) &&
                      expr->kind != TSLI_EXPR_SAMPLE && (expr->kind != TSLI_EXPR_CALL || expr->function->is_pure);
    for (uint32_t i = 0; is_settled && i < expr->count; i++) {
        is_settled = tsli_is_settled(expr->operands[i]);
    }
    return is_settled;
}

const tsli_expr *tsli_object_element(const tsli_variable *variable, uint32_t index) {
    const tsli_expr *value = variable->initializer;
    return value && value->kind == TSLI_EXPR_CONSTRUCT ? value->operands[index] : value;
}
