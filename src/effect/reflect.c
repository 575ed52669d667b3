/* The public view of a file. It is a copy, so that the format can change behind structs that never do. */
#include "effect/image.h"

_Static_assert((int)TSL_KIND_SAMPLER == (int)TSLI_TFX_SAMPLER && (int)TSL_DIMENSION_ARRAY == (int)TSLI_2D_ARRAY,
               "the public lists have the file's numbers");

typedef struct reflect_work {
    effect_image *image;
    uint32_t most_steps;
    bool has_failed;
} reflect_work;

/* If memory runs out, the count becomes 0. */
static void *reflect_list(reflect_work *work, uint32_t *count, size_t size) {
    void *items = *count > 0 ? tsli_image_allocate(work->image, *count, size) : NULL;
    if (!items) {
        work->has_failed |= *count > 0;
        *count = 0;
    }
    return items;
}

static tsl_effect_reference reflect_reference(tsli_tfx_reference reference) {
    return (tsl_effect_reference){reference.parameter, reference.element};
}

static const tsl_effect_state *reflect_states(reflect_work *work, const tsli_tfx_state *from, uint32_t count) {
    tsl_effect_state *states = reflect_list(work, &count, sizeof *states);
    for (uint32_t i = 0; i < count; i++) {
        states[i] = (tsl_effect_state){.name = from[i].name,
                                       .text = from[i].text,
                                       .setting = {from[i].id, from[i].unit, from[i].value},
                                       .is_computed = from[i].formulas[0].count > 0};
        for (size_t k = 0; k < TSLI_COUNT(from[i].formulas); k++) {
            work->most_steps = TSLI_MAX(work->most_steps, from[i].formulas[k].count);
        }
    }
    return states;
}

static const tsl_effect_sampler *reflect_samplers(reflect_work *work, const tsli_tfx_variable *variable) {
    const tsli_tfx_sampler_state *from = variable->samplers;
    if (!from) {
        return NULL;
    }
    uint32_t count = tfx_element_count(variable);
    tsl_effect_sampler *samplers = reflect_list(work, &count, sizeof *samplers);
    for (uint32_t i = 0; i < count; i++) {
        samplers[i] = (tsl_effect_sampler){.states = reflect_states(work, from[i].states, from[i].state_count),
                                           .state_count = from[i].state_count,
                                           .texture = reflect_reference(from[i].texture)};
    }
    return samplers;
}

static const tsl_state_value *reflect_values(reflect_work *work, const tsli_tfx_variable *variable) {
    uint32_t count = variable->word_count;
    tsl_state_value *values = reflect_list(work, &count, sizeof *values);
    for (uint32_t i = 0; variable->words && i < count; i++) {
        values[i].u = variable->words[i];
    }
    return values;
}

static const tsl_effect_variable *reflect_variables(reflect_work *work, const tsli_tfx_variable *from, uint32_t count,
                                                    bool are_members) {
    tsl_effect_variable *variables = reflect_list(work, &count, sizeof *variables);
    for (uint32_t i = 0; i < count; i++) {
        tsl_effect_variable *variable = &variables[i];
        *variable = (tsl_effect_variable){.name = from[i].name,
                                          .semantic = from[i].semantic,
                                          .type_name = from[i].type_name,
                                          .strings = from[i].strings,
                                          .kind = (tsl_effect_kind)from[i].kind,
                                          .dimension = (tsl_effect_dimension)from[i].dimension,
                                          .rows = from[i].rows,
                                          .columns = from[i].columns,
                                          .elements = from[i].elements,
                                          .value_count = from[i].word_count,
                                          .member_count = from[i].member_count,
                                          .annotation_count = from[i].annotation_count,
                                          .is_shared = from[i].shared};
        variable->members = reflect_variables(work, from[i].members, from[i].member_count, true);
        variable->annotations = reflect_variables(work, from[i].annotations, from[i].annotation_count, false);
        variable->values = are_members ? NULL : reflect_values(work, &from[i]);
        variable->samplers = reflect_samplers(work, &from[i]);
    }
    return variables;
}

static const tsl_effect_port *reflect_ports(reflect_work *work, const tsli_tfx_port *from, uint32_t count) {
    tsl_effect_port *ports = reflect_list(work, &count, sizeof *ports);
    for (uint32_t i = 0; i < count; i++) {
        ports[i] = (tsl_effect_port){.semantic = from[i].semantic, .location = from[i].location};
    }
    return ports;
}

static void reflect_shader(reflect_work *work, const tsli_tfx_shader *from, tsl_effect_shader *shader) {
    *shader = (tsl_effect_shader){.entry = from->entry,
                                  .profile = from->profile,
                                  .stage = from->stage,
                                  .uniform_count = from->uniform_count,
                                  .binding_count = from->binding_count,
                                  .input_count = from->input_count,
                                  .output_count = from->output_count,
                                  .block_size = from->block_size};
    tsl_effect_uniform *uniforms = reflect_list(work, &shader->uniform_count, sizeof *uniforms);
    for (uint32_t i = 0; i < shader->uniform_count; i++) {
        const tsli_tfx_uniform *uniform = &from->uniforms[i];
        uniforms[i] = (tsl_effect_uniform){.name = uniform->name,
                                           .parameter = uniform->parameter,
                                           .first_value = uniform->first_word,
                                           .kind = (tsl_effect_kind)uniform->kind,
                                           .rows = uniform->rows,
                                           .columns = uniform->columns,
                                           .count = uniform->count,
                                           .block_offset = uniform->block_offset};
    }
    tsl_effect_binding *bindings = reflect_list(work, &shader->binding_count, sizeof *bindings);
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        const tsli_tfx_binding *binding = &from->bindings[i];
        bindings[i] = (tsl_effect_binding){.name = binding->name,
                                           .sampler = reflect_reference(binding->sampler),
                                           .texture = reflect_reference(binding->texture),
                                           .dimension = (tsl_effect_dimension)binding->dimension,
                                           .unit = binding->unit};
    }
    shader->uniforms = uniforms;
    shader->bindings = bindings;
    shader->inputs = reflect_ports(work, from->inputs, from->input_count);
    shader->outputs = reflect_ports(work, from->outputs, from->output_count);
}

static void reflect_pass(reflect_work *work, const tsli_tfx_pass *from, tsl_effect_pass *pass) {
    *pass = (tsl_effect_pass){.name = from->name,
                              .annotation_count = from->annotation_count,
                              .state_count = from->state_count,
                              .unit_count = from->unit_count};
    pass->annotations = reflect_variables(work, from->annotations, from->annotation_count, false);
    pass->states = reflect_states(work, from->states, from->state_count);
    tsl_effect_unit *units = reflect_list(work, &pass->unit_count, sizeof *units);
    for (uint32_t i = 0; i < pass->unit_count; i++) {
        units[i] = (tsl_effect_unit){from->units[i].unit, reflect_reference(from->units[i].value)};
    }
    pass->units = units;
    for (size_t stage = 0; stage < TSLI_COUNT(from->stages); stage++) {
        pass->shaders[stage] = from->stages[stage].shaders;
        pass->shader_counts[stage] = from->stages[stage].count;
        work->most_steps = TSLI_MAX(work->most_steps, from->stages[stage].formula.count);
    }
}

static void reflect_technique(reflect_work *work, const tsli_tfx_technique *from, tsl_effect_technique *technique) {
    *technique = (tsl_effect_technique){
        .name = from->name, .annotation_count = from->annotation_count, .pass_count = from->pass_count};
    technique->annotations = reflect_variables(work, from->annotations, from->annotation_count, false);
    tsl_effect_pass *passes = reflect_list(work, &technique->pass_count, sizeof *passes);
    for (uint32_t i = 0; i < technique->pass_count; i++) {
        reflect_pass(work, &from->passes[i], &passes[i]);
    }
    technique->passes = passes;
}

bool tsli_image_reflect(effect_image *image) {
    const tsli_tfx *file = &image->file;
    tsl_effect_info *info = &image->info;
    reflect_work work = {.image = image};
    *info = (tsl_effect_info){.parameter_count = file->parameter_count,
                              .technique_count = file->technique_count,
                              .shader_count = file->shader_count,
                              .targets = file->targets};
    info->parameters = reflect_variables(&work, file->parameters, file->parameter_count, false);
    tsl_effect_technique *techniques = reflect_list(&work, &info->technique_count, sizeof *techniques);
    for (uint32_t i = 0; i < info->technique_count; i++) {
        reflect_technique(&work, &file->techniques[i], &techniques[i]);
    }
    tsl_effect_shader *shaders = reflect_list(&work, &info->shader_count, sizeof *shaders);
    for (uint32_t i = 0; i < info->shader_count; i++) {
        reflect_shader(&work, &file->shaders[i], &shaders[i]);
    }
    info->techniques = techniques;
    info->shaders = shaders;
    image->steps = reflect_list(&work, &work.most_steps, sizeof *image->steps);
    return !work.has_failed;
}

const tsl_effect_info *tsl_effect_reflect(const tsl_effect *effect) {
    static const tsl_effect_info nothing = {0};
    return effect ? &effect->image->info : &nothing;
}

const tsl_effect_technique *tsl_effect_find_technique(const tsl_effect *effect, const char *name) {
    const tsl_effect_info *info = tsl_effect_reflect(effect);
    uint32_t index = effect && name ? tsli_image_technique(effect->image, name) : 0;
    return index < info->technique_count ? &info->techniques[index] : NULL;
}

uint32_t tsl_effect_pass_shader(const tsl_effect_pass *pass, tsl_shader_stage stage, uint32_t choice) {
    bool exists = pass && (size_t)stage < TSLI_COUNT(pass->shaders) && choice < pass->shader_counts[stage];
    return exists ? pass->shaders[stage][choice] : TSL_EFFECT_NONE;
}

const void *tsl_effect_code(const tsl_effect *effect, uint32_t shader, uint32_t target, size_t *size) {
    tsli_tfx_code code = {0};
    for (uint32_t i = 0; i < TSLI_TFX_TARGETS && shader < tsl_effect_reflect(effect)->shader_count; i++) {
        code = target == 1u << i ? effect->image->file.shaders[shader].code[i] : code;
    }
    if (size) {
        *size = code.size;
    }
    return code.bytes;
}
