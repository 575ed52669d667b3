#include "compiler/passes.h"

const tsli_expr *tsli_resolve_object(const tsli_expr *value) {
    while (value && (value->kind == TSLI_EXPR_VARIABLE || value->kind == TSLI_EXPR_INDEX)) {
        if (value->kind == TSLI_EXPR_VARIABLE) {
            value = tsli_object_element(value->variable, 0);
        } else if (value->operands[0]->kind == TSLI_EXPR_VARIABLE && value->operands[1]->kind == TSLI_EXPR_CONSTANT) {
            value = tsli_object_element(value->operands[0]->variable, (uint32_t)value->operands[1]->values[0]);
        } else {
            break;
        }
    }
    return value;
}

tsli_passes tsli_all_passes(tsli_compiler *c, const tsli_program *program) {
    tsli_passes passes = {0};
    for (uint32_t i = 0; i < program->techniques.count; i++) {
        for (uint32_t k = 0; k < program->techniques.items[i].passes.count; k++) {
            TSLI_PUSH(c, &passes, &program->techniques.items[i].passes.items[k]);
        }
    }
    return passes;
}

static void passes_add_choices(tsli_compiler *c, const tsli_expr *value, tsli_shaders *shaders) {
    const tsli_variable *array = value && value->kind == TSLI_EXPR_INDEX ? value->operands[0]->variable : NULL;
    for (uint32_t i = 0; i < (array ? array->type->components : 1); i++) {
        const tsli_expr *one = array ? tsli_resolve_object(tsli_object_element(array, i)) : value;
        if (one && one->kind == TSLI_EXPR_SHADER && one->shader) {
            TSLI_PUSH(c, shaders, one->shader);
        }
    }
}

void tsli_list_shaders(tsli_compiler *c, const tsli_pass *pass, tsl_shader_stage stage, tsli_shaders *shaders) {
    tsli_value_type wanted = stage == TSL_STAGE_PIXEL ? TSLI_VALUE_PIXEL_SHADER : TSLI_VALUE_VERTEX_SHADER;
    shaders->count = 0;
    for (uint32_t i = 0; i < pass->states.count; i++) {
        if (pass->states.items[i].state->type == wanted) {
            passes_add_choices(c, tsli_resolve_object(pass->states.items[i].value), shaders);
        }
    }
}

void tsli_visit_pairs(tsli_compiler *c, tsli_passes passes, tsli_pair_fn *visit, void *user) {
    tsli_shaders vertex = {0}, pixel = {0};
    for (uint32_t i = 0; i < passes.count; i++) {
        tsli_list_shaders(c, passes.items[i], TSL_STAGE_VERTEX, &vertex);
        tsli_list_shaders(c, passes.items[i], TSL_STAGE_PIXEL, &pixel);
        for (uint32_t v = 0; v < vertex.count && (vertex.count == 1 || pixel.count == 1); v++) {
            for (uint32_t p = 0; p < pixel.count; p++) {
                visit(user, vertex.items[v], pixel.items[p]);
            }
        }
    }
}
