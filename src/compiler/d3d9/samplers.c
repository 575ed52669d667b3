/* The samplers that an effect has beside those of its source.
 *
 * Direct3D 9 finds a texture only through a sampler's Texture state. So t.Sample(s, uv) reads a pair: a sampler of its
 * own, "s+t", which has the states of s and names t. MojoShader reads the states of only the first sampler of an array.
 * So each later element that has states hands them to a sampler of its own, "s$1", in the same register. */
#include "compiler/d3d9/effect.h"

const tsli_settings *tsli_sampler_states(const tsli_variable *sampler, uint32_t element) {
    static const tsli_settings none = {0};
    const tsli_expr *value = tsli_resolve_object(tsli_object_element(sampler, element));
    return value && value->kind == TSLI_EXPR_SAMPLER_STATE ? value->states : &none;
}

bool tsli_is_split_sampler(const tsli_variable *sampler, uint32_t element) {
    return element > 0 && tsli_sampler_states(sampler, element)->count > 0;
}

static tsli_expr *samplers_expr(tsli_compiler *c, tsli_expr expr) {
    return tsli_copy(c, &expr, 1, sizeof expr);
}

/* Builds only as much of an expression as a state needs. */
static tsli_expr *samplers_texture(tsli_compiler *c, const tsli_program *program, const tsli_binding *pair) {
    tsli_variable *texture = program->parameters.items[pair->texture->parameter];
    tsli_expr *whole =
        samplers_expr(c, (tsli_expr){.kind = TSLI_EXPR_VARIABLE, .type = texture->type, .variable = texture});
    if (texture->type->kind != TSLI_ARRAY) {
        return whole;
    }
    double number = pair->texture_element;
    tsli_expr index = {.kind = TSLI_EXPR_CONSTANT, .values = tsli_copy(c, &number, 1, sizeof number)};
    tsli_expr *operands[] = {whole, samplers_expr(c, index)};
    return samplers_expr(c, (tsli_expr){.kind = TSLI_EXPR_INDEX,
                                        .type = tsli_innermost(texture->type),
                                        .operands = tsli_copy(c, operands, 2, sizeof(tsli_expr *))});
}

static const tsli_settings *samplers_pair_states(tsli_compiler *c, const tsli_program *program,
                                                 const tsli_binding *pair) {
    const tsli_settings *own = tsli_sampler_states(pair->variable, pair->element);
    tsli_settings *states = TSLI_NEW(c, tsli_settings, 1);
    tsli_setting texture = {
        .state = tsli_fx_state_by_name("Texture"), .value = samplers_texture(c, program, pair), .place = pair->place};
    TSLI_PUSH(c, states, texture);
    for (uint32_t i = 0; i < own->count; i++) {
        if (own->items[i].state != texture.state) {
            TSLI_PUSH(c, states, own->items[i]);
        }
    }
    return states;
}

const tsli_variable *tsli_add_sampler(tsli_compiler *c, tsli_variables *parameters, const char *name,
                                      const tsli_type *type, const tsli_settings *states) {
    tsli_variable *sampler = TSLI_NEW(c, tsli_variable, 1);
    sampler->name = tsli_intern(c, name, strlen(name));
    sampler->type = type;
    sampler->initializer = samplers_expr(c, (tsli_expr){.kind = TSLI_EXPR_SAMPLER_STATE, .states = states});
    sampler->parameter = parameters->count;
    TSLI_PUSH(c, parameters, sampler);
    return sampler;
}

/* Adds the sampler that a binding names, unless it is there already. */
static void samplers_add(tsli_compiler *c, const tsli_program *program, tsli_variables *parameters,
                         const tsli_binding *binding) {
    const char *text = tsli_binding_name(c, binding);
    tsli_name *name = tsli_intern(c, text, strlen(text));
    /* No word of the source has a + or a $, so the mark is ours to set. */
    if (name->claim) {
        return;
    }
    name->claim = 1;
    const tsli_settings *states = binding->texture ? samplers_pair_states(c, program, binding)
                                                   : tsli_sampler_states(binding->variable, binding->element);
    tsli_add_sampler(c, parameters, text, tsli_innermost(binding->variable->type), states);
}

tsli_variables tsli_with_added_samplers(tsli_compiler *c, const tsli_program *program, tsli_codes codes) {
    tsli_variables parameters = {0};
    for (uint32_t i = 0; i < program->parameters.count; i++) {
        TSLI_PUSH(c, &parameters, program->parameters.items[i]);
    }
    for (uint32_t i = 0; i < program->parameters.count; i++) {
        const tsli_variable *array = program->parameters.items[i];
        for (uint32_t k = 0; tsli_innermost(array->type)->kind == TSLI_SAMPLER && k < array->type->components; k++) {
            if (tsli_is_split_sampler(array, k)) {
                samplers_add(c, program, &parameters, &(tsli_binding){.variable = array, .element = k});
            }
        }
    }
    for (uint32_t i = 0; i < program->shaders.count; i++) {
        for (uint32_t k = 0; k < codes.items[i]->bindings.count; k++) {
            if (codes.items[i]->bindings.items[k]->texture) {
                samplers_add(c, program, &parameters, codes.items[i]->bindings.items[k]);
            }
        }
    }
    return parameters;
}

tsli_bindings tsli_with_split_samplers(tsli_compiler *c, tsli_bindings bindings) {
    tsli_bindings all = {0};
    for (uint32_t i = 0; i < bindings.count; i++) {
        tsli_binding *array = bindings.items[i];
        TSLI_PUSH(c, &all, array);
        for (uint32_t k = 0; array->set == TSLI_D3D_SET_SAMPLER && k < array->count; k++) {
            if (array->dimensions[k] && tsli_is_split_sampler(array->variable, k)) {
                tsli_binding element = {.set = TSLI_D3D_SET_SAMPLER,
                                        .first = array->first + k,
                                        .count = 1,
                                        .variable = array->variable,
                                        .element = k,
                                        .dimensions = {array->dimensions[k]}};
                TSLI_PUSH(c, &all, tsli_copy(c, &element, 1, sizeof element));
            }
        }
    }
    return all;
}
