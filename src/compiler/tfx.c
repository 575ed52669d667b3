/* From the checked program to a .tfx: its parameters, states and techniques, around the GLSL. */
#include "compiler/glsl/glsl.h"
#include "compiler/phases.h"

#define TFX_FIRST_VERTEX_SAMPLER 257 /* D3DVERTEXTEXTURESAMPLER0 */

typedef struct tfx_builder {
    tsli_compiler *c;
    uint32_t *parameters; /* each uniform's index in the file, which does not list those that hold shaders */
} tfx_builder;

typedef TSLI_LIST(tsli_tfx_state) tfx_states;

static const char *tfx_text(const tsli_name *name) {
    return name ? name->text : "";
}

static tsli_tfx_formula tfx_formula(tfx_builder *b, const tsli_expr *expr, uint32_t component) {
    tsli_tfx_formula formula = tsli_make_formula(b->c, expr, component);
    tsli_tfx_step *steps = tsli_copy(b->c, formula.steps, formula.count, sizeof *steps);
    for (uint32_t i = 0; i < formula.count; i++) {
        if (steps[i].op == TSLI_TFX_PARAMETER || steps[i].op == TSLI_TFX_INDEXED) {
            steps[i].a = b->parameters[steps[i].a];
        }
    }
    return (tsli_tfx_formula){steps, formula.count};
}

static tsli_tfx_reference tfx_reference(const tfx_builder *b, const tsli_expr *value) {
    if (!value) {
        return (tsli_tfx_reference){TSLI_TFX_NONE, 0};
    }
    uint32_t element = value->kind == TSLI_EXPR_INDEX ? (uint32_t)value->operands[1]->values[0] : 0;
    return (tsli_tfx_reference){b->parameters[tsli_root(value)->parameter], element};
}

/* ---- States ---- */

static void tfx_constant_state(tfx_builder *b, const tsli_setting *setting, tsli_tfx_state *state) {
    const double *values = setting->value->values;
    uint32_t bits = tsli_number_bits(values[0], setting->value->type->base);
    if (setting->state->type == TSLI_VALUE_COLOR && setting->value->type->components == 4) {
        bits = tsl_state_pack_color(
            (tsl_state_color){(float)values[0], (float)values[1], (float)values[2], (float)values[3]});
    }
    state->text = tsli_fx_state_text(b->c, setting->state, bits);
    state->value.u = tsli_tfx_state_value(state->id, bits);
    if (state->id && tsl_state_check(&(tsl_state_setting){state->id, state->unit, state->value}, NULL) != TSL_OK) {
        tsli_warn(b->c, setting->place, "OpenGL has no %s of %s, so this is ignored", state->name, state->text);
        state->id = 0;
    }
}

/* The texture unit that an index stands for in a pass. */
static uint32_t tfx_unit(tfx_builder *b, const tsli_setting *setting) {
    if (setting->index >= TSLI_TFX_VERTEX_UNIT && setting->index < TFX_FIRST_VERTEX_SAMPLER) {
        tsli_error(b->c, setting->place, "there is no sampler %u: they are 0 to 15, and 257 to 260 for vertices",
                   setting->index);
    }
    return setting->index < TFX_FIRST_VERTEX_SAMPLER ? setting->index % TSLI_TFX_VERTEX_UNIT
                                                     : setting->index - TFX_FIRST_VERTEX_SAMPLER + TSLI_TFX_VERTEX_UNIT;
}

static void tfx_add_state(tfx_builder *b, const tsli_setting *setting, tfx_states *states) {
    const tsli_fx_state *known = setting->state;
    tsli_tfx_state state = {.name = known->name, .text = "", .id = known->id};
    state.unit = known->is_sampler_state ? tfx_unit(b, setting) : 0;
    bool is_constant = setting->value->kind == TSLI_EXPR_CONSTANT;
    if (is_constant && known->type <= TSLI_VALUE_COLOR) {
        tfx_constant_state(b, setting, &state);
    } else if (known->id) {
        for (uint32_t i = 0; i < setting->value->type->components; i++) {
            state.formulas[i] = tfx_formula(b, setting->value, i);
        }
    }
    /* Effects often switch the fixed-function pipeline off, which OpenGL has done for them. */
    bool is_off = is_constant && known->type <= TSLI_VALUE_COLOR && state.value.u == 0;
    if (!known->id && !is_off) {
        tsli_warn(b->c, setting->place, "OpenGL has no %s, so this is ignored", known->name);
    } else if (known->id == TSL_STATE_CLIP_PLANES && !is_off) {
        tsli_warn(b->c, setting->place, "OpenGL has no planes for %s to enable, so this is ignored: use clip()",
                  known->name);
    }
    TSLI_PUSH(b->c, states, state);
}

static tsli_tfx_sampler_state tfx_sampler(tfx_builder *b, const tsli_expr *literal) {
    tsli_tfx_reference texture = tfx_reference(b, NULL);
    tfx_states states = {0};
    for (uint32_t i = 0; literal && i < literal->states->count; i++) {
        const tsli_setting *setting = &literal->states->items[i];
        if (setting->state->type == TSLI_VALUE_TEXTURE) {
            texture = tfx_reference(b, setting->value);
        } else {
            tfx_add_state(b, setting, &states);
        }
    }
    return (tsli_tfx_sampler_state){texture, states.items, states.count};
}

/* ---- Variables ---- */

static tsli_tfx_variable tfx_shape(tfx_builder *b, const tsli_name *name, const tsli_name *semantic,
                                   const tsli_type *whole) {
    static const tsli_tfx_kind kinds[] = {[TSLI_STRUCT] = TSLI_TFX_STRUCT,
                                          [TSLI_STRING] = TSLI_TFX_STRING,
                                          [TSLI_TEXTURE] = TSLI_TFX_TEXTURE,
                                          [TSLI_SAMPLER] = TSLI_TFX_SAMPLER};
    const tsli_type *type = tsli_innermost(whole);
    bool is_number = tsli_is_numeric(type);
    tsli_tfx_variable variable = {.name = name->text,
                                  .semantic = tfx_text(semantic),
                                  .type_name = tsli_type_text(b->c, type),
                                  .kind = is_number ? (tsli_tfx_kind)type->base : kinds[type->kind],
                                  .dimension = type->dimension,
                                  .rows = is_number ? type->rows : 0,
                                  .columns = is_number ? type->columns : 0,
                                  .elements = whole == type ? 0 : whole->components / type->components,
                                  .word_count = tsli_is_data(type) ? whole->components : 0,
                                  .member_count = type->count};
    tsli_tfx_variable *members = TSLI_NEW(b->c, tsli_tfx_variable, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        members[i] = tfx_shape(b, type->fields[i].name, type->fields[i].semantic, type->fields[i].type);
    }
    variable.members = members;
    return variable;
}

static const tsli_tfx_variable *tfx_annotations(tfx_builder *b, const tsli_variables *annotations);

static tsli_tfx_variable tfx_variable(tfx_builder *b, const tsli_variable *source) {
    tsli_tfx_variable variable = tfx_shape(b, source->name, source->semantic, source->type);
    uint32_t count = source->type->components;
    variable.shared = source->is_shared;
    variable.annotations = tfx_annotations(b, &source->annotations);
    variable.annotation_count = source->annotations.count;
    if (source->values) {
        uint32_t *words = TSLI_NEW(b->c, uint32_t, count);
        for (uint32_t i = 0; i < count; i++) {
            words[i] = tsli_number_bits(source->values[i], tsli_component_base(source->type, i));
        }
        variable.words = words;
    } else if (variable.kind == TSLI_TFX_STRING) {
        const char **strings = TSLI_NEW(b->c, const char *, count);
        for (uint32_t i = 0; i < count; i++) {
            strings[i] = source->initializer ? tsli_object_element(source, i)->string : "";
        }
        variable.strings = strings;
    } else if (variable.kind == TSLI_TFX_SAMPLER) {
        tsli_tfx_sampler_state *samplers = TSLI_NEW(b->c, tsli_tfx_sampler_state, count);
        for (uint32_t i = 0; i < count; i++) {
            samplers[i] = tfx_sampler(b, tsli_object_element(source, i));
        }
        variable.samplers = samplers;
    }
    return variable;
}

static const tsli_tfx_variable *tfx_annotations(tfx_builder *b, const tsli_variables *annotations) {
    tsli_tfx_variable *variables = TSLI_NEW(b->c, tsli_tfx_variable, annotations->count);
    for (uint32_t i = 0; i < annotations->count; i++) {
        variables[i] = tfx_variable(b, annotations->items[i]);
    }
    return variables;
}

/* ---- Techniques ---- */

static tsli_tfx_choice tfx_choice(tfx_builder *b, const tsli_expr *value) {
    if (!value) {
        return (tsli_tfx_choice){0};
    }
    const tsli_variable *variable = tsli_root(value);
    bool varies = value->kind == TSLI_EXPR_INDEX && value->operands[1]->kind != TSLI_EXPR_CONSTANT;
    uint32_t count = varies ? variable->type->count : 1,
             first = variable && !varies ? tfx_reference(b, value).element : 0;
    uint32_t *shaders = TSLI_NEW(b->c, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const tsli_expr *literal = variable ? tsli_object_element(variable, first + i) : value;
        shaders[i] = literal && literal->shader ? literal->shader->id : TSLI_TFX_NONE;
    }
    return (tsli_tfx_choice){shaders, count, varies ? tfx_formula(b, value->operands[1], 0) : (tsli_tfx_formula){0}};
}

static tsli_tfx_pass tfx_pass(tfx_builder *b, const tsli_pass *source) {
    tsli_tfx_pass pass = {.name = tfx_text(source->name), .annotation_count = source->annotations.count};
    pass.annotations = tfx_annotations(b, &source->annotations);
    tfx_states states = {0};
    TSLI_LIST(tsli_tfx_unit) units = {0};
    for (uint32_t i = 0; i < source->states.count; i++) {
        const tsli_setting *setting = &source->states.items[i];
        tsli_value_type type = setting->state->type;
        if (type >= TSLI_VALUE_VERTEX_SHADER) {
            pass.stages[type - TSLI_VALUE_VERTEX_SHADER] = tfx_choice(b, setting->value);
        } else if (type < TSLI_VALUE_TEXTURE) {
            tfx_add_state(b, setting, &states);
        } else if (setting->value) {
            tsli_tfx_unit unit = {tfx_unit(b, setting), tfx_reference(b, setting->value)};
            TSLI_PUSH(b->c, &units, unit);
        }
    }
    pass.states = states.items;
    pass.state_count = states.count;
    pass.units = units.items;
    pass.unit_count = units.count;
    return pass;
}

static tsli_tfx_technique tfx_technique(tfx_builder *b, const tsli_technique *source) {
    tsli_tfx_pass *passes = TSLI_NEW(b->c, tsli_tfx_pass, source->passes.count);
    for (uint32_t i = 0; i < source->passes.count; i++) {
        passes[i] = tfx_pass(b, &source->passes.items[i]);
    }
    return (tsli_tfx_technique){tfx_text(source->name), tfx_annotations(b, &source->annotations), passes,
                                source->annotations.count, source->passes.count};
}

/* ---- The file ---- */

/* Has the caller turn the Vulkan GLSL into SPIR-V, and drops it unless it was asked for too. */
static void tfx_add_spirv(tsli_compiler *c, tsli_tfx_shader *shader, tsli_place place, uint32_t targets) {
    tsli_tfx_code *spirv = &shader->code[2], *glsl = &shader->code[3];
    const uint32_t *words = NULL;
    size_t count = 0;
    tsl_error error = {0};
    tsl_status status = c->desc->spirv(c->desc->user, shader->stage, glsl->bytes, &words, &count, &error);
    if (status != TSL_OK || !words) {
        tsli_fatal(c, status == TSL_OK ? TSL_ERROR_ARGUMENT : status, place, "cannot make SPIR-V of '%s': %.200s",
                   shader->entry, error.message[0] ? error.message : tsl_status_text(status));
    }
    unsigned char *bytes = tsli_new(c, count + 1, 4);
    for (size_t i = 0; i < 4 * count; i++) {
        bytes[i] = (unsigned char)(words[i / 4] >> (i % 4 * 8));
    }
    *spirv = (tsli_tfx_code){bytes, 4 * count};
    *glsl = targets & TSL_TARGET_VULKAN ? *glsl : (tsli_tfx_code){0};
}

tsli_text tsli_write_tfx(tsli_compiler *c, const tsli_program *program, uint32_t targets) {
    tfx_builder b = {c, TSLI_NEW(c, uint32_t, program->parameters.count)};
    tsli_tfx effect = {
        .targets = targets, .technique_count = program->techniques.count, .shader_count = program->shaders.count};
    for (uint32_t i = 0; i < program->parameters.count; i++) {
        bool is_listed = tsli_innermost(program->parameters.items[i]->type)->kind < TSLI_VERTEX_SHADER;
        b.parameters[i] = is_listed ? effect.parameter_count++ : TSLI_TFX_NONE;
    }
    tsli_tfx_variable *parameters = TSLI_NEW(c, tsli_tfx_variable, effect.parameter_count);
    for (uint32_t i = 0; i < program->parameters.count; i++) {
        if (b.parameters[i] != TSLI_TFX_NONE) {
            parameters[b.parameters[i]] = tfx_variable(&b, program->parameters.items[i]);
        }
    }
    tsli_tfx_technique *techniques = TSLI_NEW(c, tsli_tfx_technique, effect.technique_count);
    for (uint32_t i = 0; i < effect.technique_count; i++) {
        techniques[i] = tfx_technique(&b, &program->techniques.items[i]);
    }
    bool wants_spirv = targets & TSL_TARGET_SPIRV;
    tsli_tfx_shader *shaders =
        tsli_write_glsl(c, program, b.parameters, targets | (wants_spirv ? TSL_TARGET_VULKAN : 0));
    for (uint32_t i = 0; wants_spirv && c->error_count == 0 && i < effect.shader_count; i++) {
        tfx_add_spirv(c, &shaders[i], program->shaders.items[i]->place, targets);
    }
    effect.parameters = parameters;
    effect.techniques = techniques;
    effect.shaders = shaders;
    size_t size = tsli_tfx_write(&effect, NULL);
    char *bytes = tsli_new(c, size + 1, 1);
    tsli_tfx_write(&effect, (unsigned char *)bytes);
    return (tsli_text){bytes, (uint32_t)size, (uint32_t)size + 1};
}
