/* An effect as a .tfx that only describes it. */
#include "compiler/bytecode/binary.h"

#include "effect/format.h"

typedef struct mirror {
    tsli_compiler *c;
    const tsli_bc_effect *effect;
    uint32_t *parameters; /* the index of each in the .tfx, which has no parameters that are shaders */
    uint32_t *shaders;    /* likewise for each object */
} mirror;

/* Nothing draws with this .tfx, so a formula has only to say that a value is computed. */
static const tsli_tfx_step mirror_unknown = {TSLI_TFX_CONSTANT, 0, 0, 0};

static tsli_tfx_kind mirror_kind(const tsli_bc_type *type) {
    static const tsli_tfx_kind kinds[] = {TSLI_TFX_STRUCT, TSLI_TFX_BOOL, TSLI_TFX_INT, TSLI_TFX_FLOAT,
                                          TSLI_TFX_STRING};
    return type->base < TSLI_COUNT(kinds) ? kinds[type->base]
           : tsli_bc_is_sampler(type)     ? TSLI_TFX_SAMPLER
                                          : TSLI_TFX_TEXTURE;
}

/* The texture or the sampler that a state names, if it is of the kind that the state takes. */
static tsli_tfx_reference mirror_reference(const mirror *m, const tsli_bc_state *state) {
    tsli_tfx_kind kind = state->what->type == TSLI_VALUE_TEXTURE ? TSLI_TFX_TEXTURE : TSLI_TFX_SAMPLER;
    if (!state->path || state->preshader || mirror_kind(&state->parameter->type) != kind) {
        return (tsli_tfx_reference){TSLI_TFX_NONE, 0};
    }
    return (tsli_tfx_reference){m->parameters[state->parameter - m->effect->parameters.items], state->element};
}

static uint32_t mirror_unit(uint32_t index) {
    return index >= TSLI_D3D_VERTEX_SAMPLER ? index - TSLI_D3D_VERTEX_SAMPLER + TSLI_TFX_VERTEX_UNIT : index;
}

static tsli_tfx_state mirror_state(const mirror *m, const tsli_bc_state *state, bool in_pass) {
    const tsli_fx_state *what = state->what;
    const char *text = tsli_bc_state_text(m->c, state);
    tsli_tfx_state result = {.name = what->name, .text = text ? text : ""};
    if (in_pass && what->is_sampler_state) {
        result.unit = mirror_unit(state->index);
    } else if (in_pass && what->index_count > 0) {
        result.name = tsli_format(m->c, "%s[%u]", what->name, state->index);
    }
    if (state->path || state->preshader) {
        result.formulas[0] = (tsli_tfx_formula){&mirror_unknown, 1};
    } else if (text) {
        result.value.u = state->value.numbers.items[0];
        tsl_state_setting setting = {what->id, result.unit, result.value};
        result.id = (in_pass || what->is_sampler_state) && tsl_state_check(&setting, NULL) == TSL_OK ? what->id : 0;
    } else {
        result.text = tsli_bc_value_text(m->c, &state->value);
    }
    return result;
}

static tsli_tfx_sampler_state mirror_sampler(const mirror *m, tsli_bc_states states) {
    tsli_tfx_state *list = TSLI_NEW(m->c, tsli_tfx_state, states.count);
    tsli_tfx_sampler_state sampler = {.texture = {TSLI_TFX_NONE, 0}, .states = list};
    for (uint32_t i = 0; i < states.count; i++) {
        if (states.items[i].what->type == TSLI_VALUE_TEXTURE) {
            sampler.texture = mirror_reference(m, &states.items[i]);
        } else if (states.items[i].what->type < TSLI_VALUE_TEXTURE) {
            list[sampler.state_count++] = mirror_state(m, &states.items[i], false);
        }
    }
    return sampler;
}

/* ---- Variables ---- */

static tsli_tfx_variable mirror_declaration(const mirror *m, const tsli_bc_type *type) {
    tsli_tfx_variable *members = TSLI_NEW(m->c, tsli_tfx_variable, type->member_count);
    tsli_tfx_variable variable = {.name = type->name,
                                  .semantic = type->semantic,
                                  .type_name = tsli_bc_type_name(m->c, type),
                                  .kind = mirror_kind(type),
                                  .rows = type->rows,
                                  .columns = type->columns,
                                  .elements = type->elements,
                                  .members = members};
    if (type->base >= TSLI_D3D_TYPE_TEXTURE) {
        uint32_t first = tsli_bc_is_sampler(type) ? TSLI_D3D_TYPE_SAMPLER : TSLI_D3D_TYPE_TEXTURE;
        variable.dimension = (tsli_dimension)(type->base - first);
    }
    for (uint32_t i = 0; i < type->member_count; i++) {
        if (!tsli_bc_is_shader(&type->members[i])) {
            members[variable.member_count++] = mirror_declaration(m, &type->members[i]);
        }
    }
    return variable;
}

/* Direct3D takes any bits but zero for true. Returns where the type's numbers end. */
static uint32_t *mirror_mend_bools(const tsli_bc_type *type, uint32_t *word) {
    for (uint32_t element = 0; element < tsli_bc_element_count(type); element++) {
        for (uint32_t i = 0; i < type->member_count; i++) {
            word = mirror_mend_bools(&type->members[i], word);
        }
        for (uint32_t i = 0; i < type->rows * type->columns; i++, word++) {
            *word = type->base == TSLI_D3D_TYPE_BOOL ? *word != 0 : *word;
        }
    }
    return word;
}

static void mirror_content(const mirror *m, const tsli_bc_value *value, tsli_tfx_variable *variable) {
    variable->word_count = value->numbers.count;
    if (value->numbers.count > 0) {
        uint32_t *words = tsli_copy(m->c, value->numbers.items, value->numbers.count, sizeof *words);
        mirror_mend_bools(&value->type, words);
        variable->words = words;
    }
    if (variable->kind == TSLI_TFX_STRING) {
        const char **strings = TSLI_NEW(m->c, const char *, value->objects.count);
        for (uint32_t i = 0; i < value->objects.count; i++) {
            strings[i] = value->objects.items[i]->text ? value->objects.items[i]->text : "";
        }
        variable->strings = strings;
    } else if (variable->kind == TSLI_TFX_SAMPLER) {
        tsli_tfx_sampler_state *samplers = TSLI_NEW(m->c, tsli_tfx_sampler_state, value->samplers.count);
        for (uint32_t i = 0; i < value->samplers.count; i++) {
            samplers[i] = mirror_sampler(m, value->samplers.items[i]);
        }
        variable->samplers = samplers;
    }
}

static const tsli_tfx_variable *mirror_variables(const mirror *m, tsli_bc_values values, uint32_t *count) {
    tsli_tfx_variable *variables = TSLI_NEW(m->c, tsli_tfx_variable, values.count);
    for (uint32_t i = 0; i < values.count; i++) {
        const tsli_bc_value *value = &values.items[i];
        if (!tsli_bc_is_shader(&value->type)) {
            tsli_tfx_variable *variable = &variables[(*count)++];
            *variable = mirror_declaration(m, &value->type);
            variable->shared = value->is_shared;
            variable->annotations = mirror_variables(m, value->annotations, &variable->annotation_count);
            mirror_content(m, value, variable);
        }
    }
    return variables;
}

/* ---- Techniques ---- */

static tsli_tfx_choice mirror_choice(const mirror *m, tsli_bc_choice choice) {
    uint32_t *shaders = TSLI_NEW(m->c, uint32_t, choice.count);
    for (uint32_t i = 0; i < choice.count; i++) {
        shaders[i] = m->shaders[choice.objects[i] - m->effect->objects];
    }
    return (tsli_tfx_choice){shaders, choice.count, {&mirror_unknown, choice.is_computed}};
}

static tsli_tfx_pass mirror_pass(const mirror *m, const tsli_bc_pass *from) {
    tsli_tfx_state *states = TSLI_NEW(m->c, tsli_tfx_state, from->states.count);
    tsli_tfx_unit *units = TSLI_NEW(m->c, tsli_tfx_unit, from->states.count);
    tsli_tfx_pass pass = {.name = from->name, .states = states, .units = units};
    pass.annotations = mirror_variables(m, from->annotations, &pass.annotation_count);
    for (uint32_t i = 0; i < from->states.count; i++) {
        const tsli_bc_state *state = &from->states.items[i];
        if (state->what->type < TSLI_VALUE_TEXTURE) {
            states[pass.state_count++] = mirror_state(m, state, true);
        } else if (state->what->type <= TSLI_VALUE_SAMPLER && mirror_unit(state->index) < TSL_STATE_MAX_UNITS) {
            units[pass.unit_count++] = (tsli_tfx_unit){mirror_unit(state->index), mirror_reference(m, state)};
        }
    }
    for (tsl_shader_stage stage = TSL_STAGE_VERTEX; stage <= TSL_STAGE_PIXEL; stage++) {
        pass.stages[stage] = mirror_choice(m, tsli_bc_choice_of(from, stage));
    }
    return pass;
}

static const tsli_tfx_technique *mirror_techniques(const mirror *m) {
    tsli_tfx_technique *techniques = TSLI_NEW(m->c, tsli_tfx_technique, m->effect->technique_count);
    for (uint32_t i = 0; i < m->effect->technique_count; i++) {
        const tsli_bc_technique *from = &m->effect->techniques[i];
        tsli_tfx_pass *passes = TSLI_NEW(m->c, tsli_tfx_pass, from->pass_count);
        techniques[i] = (tsli_tfx_technique){.name = from->name, .passes = passes, .pass_count = from->pass_count};
        techniques[i].annotations = mirror_variables(m, from->annotations, &techniques[i].annotation_count);
        for (uint32_t k = 0; k < from->pass_count; k++) {
            passes[k] = mirror_pass(m, &from->passes[k]);
        }
    }
    return techniques;
}

tsli_text tsli_bc_reflect(tsli_compiler *c, const tsli_bc_effect *effect) {
    mirror m = {.c = c, .effect = effect};
    m.parameters = TSLI_NEW(c, uint32_t, effect->parameters.count);
    for (uint32_t i = 0, count = 0; i < effect->parameters.count; i++) {
        m.parameters[i] = tsli_bc_is_shader(&effect->parameters.items[i].type) ? TSLI_TFX_NONE : count++;
    }
    tsli_tfx_shader *shaders = TSLI_NEW(c, tsli_tfx_shader, effect->object_count);
    tsli_tfx tfx = {.shaders = shaders, .technique_count = effect->technique_count};
    m.shaders = TSLI_NEW(c, uint32_t, effect->object_count);
    for (uint32_t i = 0; i < effect->object_count; i++) {
        const tsli_bc_shader *shader = effect->objects[i].shader;
        m.shaders[i] = shader ? tfx.shader_count : TSLI_TFX_NONE;
        if (shader) {
            shaders[tfx.shader_count++] =
                (tsli_tfx_shader){.stage = shader->cost.stage, .entry = "", .profile = shader->cost.profile};
        }
    }
    tfx.parameters = mirror_variables(&m, effect->parameters, &tfx.parameter_count);
    tfx.techniques = mirror_techniques(&m);

    size_t size = tsli_tfx_write(&tfx, NULL);
    unsigned char *bytes = TSLI_NEW(c, unsigned char, size);
    tsli_tfx_write(&tfx, bytes);
    return (tsli_text){(char *)bytes, (uint32_t)size, (uint32_t)size};
}
