/* An effect's reflection as JSON. docs/fx.md lists the keys, which stay. */
#include "info.h"

#include "json.h"

#include <stdlib.h>

static const char *const kinds[] = {"bool", "int", "uint", "float", "struct", "string", "texture", "sampler"};
static const char *const dimensions[] = {NULL, "1d", "2d", "3d", "cube", "array"};

typedef struct writer {
    cli_json json;
    const tsl_effect_info *info;
} writer;

static void write_reference(writer *w, const char *key, tsl_effect_reference reference) {
    char *name = info_reference_name(w->info, reference);
    cli_json_text(&w->json, key, name);
    free(name);
}

static void write_numbers(writer *w, const char *key, const tsl_effect_variable *variable,
                          const tsl_state_value *values) {
    for (uint32_t at = 0; at < variable->value_count;) {
        for (uint32_t i = 0; i < variable->member_count; at += variable->members[i++].value_count) {
            write_numbers(w, key, &variable->members[i], values + at);
        }
        if (variable->kind == TSL_KIND_FLOAT) {
            cli_json_float(&w->json, key, values[at++].f);
        } else if (variable->kind == TSL_KIND_BOOL) {
            cli_json_bool(&w->json, key, values[at++].u);
        } else if (variable->kind == TSL_KIND_INT) {
            cli_json_integer(&w->json, key, values[at++].i);
        } else if (variable->kind == TSL_KIND_UINT) {
            cli_json_integer(&w->json, key, values[at++].u);
        }
    }
}

/* A scalar or a string stands alone, and anything larger is one flat list. */
static void write_value(writer *w, const char *key, const tsl_effect_variable *variable) {
    bool is_list = variable->elements > 0 || variable->value_count > 1 || variable->kind == TSL_KIND_STRUCT;
    if (!variable->values && !variable->strings) {
        return;
    }
    if (is_list) {
        cli_json_open(&w->json, key, '[', true);
    }
    for (uint32_t i = 0; variable->strings && i < info_element_count(variable); i++) {
        cli_json_text(&w->json, is_list ? NULL : key, variable->strings[i]);
    }
    if (variable->values) {
        write_numbers(w, is_list ? NULL : key, variable, variable->values);
    }
    if (is_list) {
        cli_json_close(&w->json, ']');
    }
}

static void write_annotations(writer *w, const tsl_effect_variable *annotations, uint32_t count) {
    cli_json_open(&w->json, "annotations", '[', false);
    for (uint32_t i = 0; i < count; i++) {
        cli_json_open(&w->json, NULL, '{', true);
        cli_json_text(&w->json, "name", annotations[i].name);
        cli_json_text(&w->json, "type", annotations[i].type_name);
        write_value(w, "value", &annotations[i]);
        cli_json_close(&w->json, '}');
    }
    cli_json_close(&w->json, ']');
}

/* Leaves the list open. */
static void open_states(writer *w, const tsl_effect_state *states, uint32_t count) {
    cli_json_open(&w->json, "states", '[', false);
    for (uint32_t i = 0; i < count; i++) {
        cli_json_open(&w->json, NULL, '{', true);
        cli_json_text(&w->json, "name", states[i].name);
        cli_json_integer(&w->json, "index", states[i].setting.unit);
        cli_json_text(&w->json, "value", states[i].is_computed || !*states[i].text ? NULL : states[i].text);
        cli_json_text(&w->json, "stack_state", tsl_state_name(states[i].setting.id));
        cli_json_close(&w->json, '}');
    }
}

static void write_samplers(writer *w, const tsl_effect_variable *variable) {
    cli_json_open(&w->json, "samplers", '[', false);
    for (uint32_t i = 0; i < info_element_count(variable); i++) {
        cli_json_open(&w->json, NULL, '{', false);
        write_reference(w, "texture", variable->samplers[i].texture);
        open_states(w, variable->samplers[i].states, variable->samplers[i].state_count);
        cli_json_close(&w->json, ']');
        cli_json_close(&w->json, '}');
    }
    cli_json_close(&w->json, ']');
}

static void write_variables(writer *w, const tsl_effect_variable *variables, uint32_t count, bool are_members) {
    cli_json_open(&w->json, are_members ? "members" : "parameters", '[', false);
    for (uint32_t i = 0; i < count; i++) {
        const tsl_effect_variable *variable = &variables[i];
        cli_json_open(&w->json, NULL, '{', false);
        cli_json_text(&w->json, "name", variable->name);
        cli_json_text(&w->json, "type", variable->type_name);
        cli_json_text(&w->json, "kind", kinds[variable->kind]);
        cli_json_text(&w->json, "semantic", *variable->semantic ? variable->semantic : NULL);
        cli_json_integer(&w->json, "elements", variable->elements);
        if (variable->kind <= TSL_KIND_FLOAT) {
            cli_json_integer(&w->json, "rows", variable->rows);
            cli_json_integer(&w->json, "columns", variable->columns);
        } else if (variable->kind == TSL_KIND_STRUCT) {
            write_variables(w, variable->members, variable->member_count, true);
        } else if (variable->kind != TSL_KIND_STRING) {
            cli_json_text(&w->json, "dimension", dimensions[variable->dimension]);
        }
        if (variable->samplers) {
            write_samplers(w, variable);
        }
        if (!are_members) {
            cli_json_bool(&w->json, "shared", variable->is_shared);
            write_value(w, "default", variable);
            write_annotations(w, variable->annotations, variable->annotation_count);
        }
        cli_json_close(&w->json, '}');
    }
    cli_json_close(&w->json, ']');
}

static void write_pass(writer *w, const tsl_effect_pass *pass) {
    cli_json_open(&w->json, NULL, '{', false);
    cli_json_text(&w->json, "name", pass->name);
    write_annotations(w, pass->annotations, pass->annotation_count);
    open_states(w, pass->states, pass->state_count);
    for (uint32_t i = 0; i < pass->unit_count; i++) {
        cli_json_open(&w->json, NULL, '{', true);
        cli_json_text(&w->json, "name", info_unit_state(w->info, &pass->units[i]));
        cli_json_integer(&w->json, "index", pass->units[i].unit);
        write_reference(w, "value", pass->units[i].value);
        cli_json_close(&w->json, '}');
    }
    cli_json_close(&w->json, ']');
    for (tsl_shader_stage stage = TSL_STAGE_VERTEX; stage <= TSL_STAGE_PIXEL; stage++) {
        cli_json_open(&w->json, stage == TSL_STAGE_VERTEX ? "vertex_shaders" : "pixel_shaders", '[', true);
        for (uint32_t i = 0; i < pass->shader_counts[stage]; i++) {
            if (pass->shaders[stage][i] == TSL_EFFECT_NONE) {
                cli_json_text(&w->json, NULL, NULL);
            } else {
                cli_json_integer(&w->json, NULL, pass->shaders[stage][i]);
            }
        }
        cli_json_close(&w->json, ']');
    }
    cli_json_close(&w->json, '}');
}

static void write_technique(writer *w, const tsl_effect_technique *technique) {
    cli_json_open(&w->json, NULL, '{', false);
    cli_json_text(&w->json, "name", technique->name);
    write_annotations(w, technique->annotations, technique->annotation_count);
    cli_json_open(&w->json, "passes", '[', false);
    for (uint32_t i = 0; i < technique->pass_count; i++) {
        write_pass(w, &technique->passes[i]);
    }
    cli_json_close(&w->json, ']');
    cli_json_close(&w->json, '}');
}

static void write_ports(writer *w, const char *key, const tsl_effect_port *ports, uint32_t count) {
    cli_json_open(&w->json, key, '[', false);
    for (uint32_t i = 0; i < count; i++) {
        cli_json_open(&w->json, NULL, '{', true);
        cli_json_text(&w->json, "semantic", ports[i].semantic);
        cli_json_integer(&w->json, "location", ports[i].location);
        cli_json_close(&w->json, '}');
    }
    cli_json_close(&w->json, ']');
}

static void write_uniform(writer *w, const tsl_effect_uniform *uniform) {
    cli_json_open(&w->json, NULL, '{', true);
    cli_json_text(&w->json, "name", uniform->name);
    cli_json_text(&w->json, "parameter", w->info->parameters[uniform->parameter].name);
    cli_json_integer(&w->json, "first_value", uniform->first_value);
    cli_json_text(&w->json, "kind", kinds[uniform->kind]);
    cli_json_integer(&w->json, "rows", uniform->rows);
    cli_json_integer(&w->json, "columns", uniform->columns);
    cli_json_integer(&w->json, "count", uniform->count);
    cli_json_integer(&w->json, "block_offset", uniform->block_offset);
    cli_json_close(&w->json, '}');
}

static void write_shader(writer *w, const tsl_effect_shader *shader) {
    cli_json_open(&w->json, NULL, '{', false);
    cli_json_text(&w->json, "entry", shader->entry);
    cli_json_text(&w->json, "stage", shader->stage == TSL_STAGE_VERTEX ? "vertex" : "pixel");
    cli_json_text(&w->json, "profile", shader->profile);
    cli_json_integer(&w->json, "block_size", shader->block_size);
    cli_json_open(&w->json, "uniforms", '[', false);
    for (uint32_t i = 0; i < shader->uniform_count; i++) {
        write_uniform(w, &shader->uniforms[i]);
    }
    cli_json_close(&w->json, ']');
    cli_json_open(&w->json, "bindings", '[', false);
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        cli_json_open(&w->json, NULL, '{', true);
        cli_json_text(&w->json, "name", shader->bindings[i].name);
        write_reference(w, "sampler", shader->bindings[i].sampler);
        write_reference(w, "texture", shader->bindings[i].texture);
        cli_json_text(&w->json, "dimension", dimensions[shader->bindings[i].dimension]);
        cli_json_integer(&w->json, "unit", shader->bindings[i].unit);
        cli_json_close(&w->json, '}');
    }
    cli_json_close(&w->json, ']');
    write_ports(w, "inputs", shader->inputs, shader->input_count);
    write_ports(w, "outputs", shader->outputs, shader->output_count);
    cli_json_close(&w->json, '}');
}

void info_write_json(FILE *out, const tsl_effect_info *info) {
    writer w = {{.stream = out}, info};
    cli_json_open(&w.json, NULL, '{', false);
    cli_json_open(&w.json, "targets", '[', true);
    for (int i = 0; info_target_names[i]; i++) {
        if (info->targets >> i & 1) {
            cli_json_text(&w.json, NULL, info_target_names[i]);
        }
    }
    cli_json_close(&w.json, ']');
    write_variables(&w, info->parameters, info->parameter_count, false);
    cli_json_open(&w.json, "techniques", '[', false);
    for (uint32_t i = 0; i < info->technique_count; i++) {
        write_technique(&w, &info->techniques[i]);
    }
    cli_json_close(&w.json, ']');
    cli_json_open(&w.json, "shaders", '[', false);
    for (uint32_t i = 0; i < info->shader_count; i++) {
        write_shader(&w, &info->shaders[i]);
    }
    cli_json_close(&w.json, ']');
    cli_json_close(&w.json, '}');
}
