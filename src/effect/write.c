/* Writing a .tfx. */
#include "effect/layout.h"

#include <string.h>

/* With no bytes, it only measures. */
typedef struct tfx_writer {
    unsigned char *bytes;
    size_t size;
} tfx_writer;

static void tfx_store(unsigned char *bytes, uint32_t word) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (unsigned char)(word >> 8 * i);
    }
}

static void tfx_put(tfx_writer *w, uint32_t word) {
    if (w->bytes) {
        tfx_store(w->bytes + w->size, word);
    }
    w->size += 4;
}

static void tfx_put_words(tfx_writer *w, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        tfx_put(w, words[i]);
    }
}

#define TFX_PUT(w, ...) tfx_put_words(w, (const uint32_t[]){__VA_ARGS__}, TSLI_COUNT(((const uint32_t[]){__VA_ARGS__})))

/* One to four zeros follow, so that a reader can use text where it lies. */
static void tfx_put_bytes(tfx_writer *w, const void *bytes, size_t size) {
    size_t zeros = 4 - size % 4;
    tfx_put(w, (uint32_t)size);
    if (w->bytes) {
        memcpy(w->bytes + w->size, bytes ? bytes : "", size);
        memset(w->bytes + w->size + size, 0, zeros);
    }
    w->size += size + zeros;
}

static void tfx_put_text(tfx_writer *w, const char *text) {
    tfx_put_bytes(w, text, strlen(text));
}

static void tfx_put_formula(tfx_writer *w, tsli_tfx_formula formula) {
    tfx_put(w, formula.count);
    for (uint32_t i = 0; i < formula.count; i++) {
        TFX_PUT(w, formula.steps[i].op, formula.steps[i].a, formula.steps[i].b, formula.steps[i].c);
    }
}

static void tfx_put_states(tfx_writer *w, const tsli_tfx_state *states, uint32_t count) {
    tfx_put(w, count);
    for (uint32_t i = 0; i < count; i++) {
        const tsli_tfx_state *state = &states[i];
        uint32_t formulas = state->formulas[1].count ? 4 : state->formulas[0].count != 0;
        tfx_put_text(w, state->name);
        tfx_put_text(w, state->text);
        TFX_PUT(w, (uint32_t)state->id, state->unit, state->value.u, formulas);
        for (uint32_t k = 0; k < formulas; k++) {
            tfx_put_formula(w, state->formulas[k]);
        }
    }
}

static void tfx_put_declaration(tfx_writer *w, const tsli_tfx_variable *variable) {
    tfx_put_text(w, variable->name);
    tfx_put_text(w, variable->semantic);
    tfx_put_text(w, variable->type_name);
    TFX_PUT(w, variable->kind, variable->dimension, variable->rows, variable->columns, variable->elements,
            variable->member_count);
    for (uint32_t i = 0; i < variable->member_count; i++) {
        tfx_put_declaration(w, &variable->members[i]);
    }
}

static void tfx_put_variables(tfx_writer *w, const tsli_tfx_variable *variables, uint32_t count) {
    tfx_put(w, count);
    for (uint32_t i = 0; i < count; i++) {
        const tsli_tfx_variable *variable = &variables[i];
        uint32_t words = variable->words ? variable->word_count : 0;
        tfx_put_declaration(w, variable);
        TFX_PUT(w, variable->shared, words);
        tfx_put_words(w, variable->words, words);
        for (uint32_t k = 0; variable->kind == TSLI_TFX_STRING && k < tfx_element_count(variable); k++) {
            tfx_put_text(w, variable->strings ? variable->strings[k] : "");
        }
        for (uint32_t k = 0; variable->kind == TSLI_TFX_SAMPLER && k < tfx_element_count(variable); k++) {
            static const tsli_tfx_sampler_state plain = {.texture = {TSLI_TFX_NONE, 0}};
            const tsli_tfx_sampler_state *sampler = variable->samplers ? &variable->samplers[k] : &plain;
            TFX_PUT(w, sampler->texture.parameter, sampler->texture.element);
            tfx_put_states(w, sampler->states, sampler->state_count);
        }
        tfx_put_variables(w, variable->annotations, variable->annotation_count);
    }
}

static void tfx_put_ports(tfx_writer *w, const tsli_tfx_port *ports, uint32_t count) {
    tfx_put(w, count);
    for (uint32_t i = 0; i < count; i++) {
        tfx_put_text(w, ports[i].semantic);
        TFX_PUT(w, ports[i].location, ports[i].interpolation);
    }
}

static void tfx_put_shader(tfx_writer *w, const tsli_tfx_shader *shader) {
    tfx_put_text(w, shader->entry);
    tfx_put_text(w, shader->profile);
    TFX_PUT(w, (uint32_t)shader->stage, shader->block_size, shader->uniform_count);
    for (uint32_t i = 0; i < shader->uniform_count; i++) {
        const tsli_tfx_uniform *u = &shader->uniforms[i];
        tfx_put_text(w, u->name);
        TFX_PUT(w, u->parameter, u->first_word, u->kind, u->rows, u->columns, u->count, u->block_offset);
    }
    tfx_put(w, shader->binding_count);
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        const tsli_tfx_binding *b = &shader->bindings[i];
        tfx_put_text(w, b->name);
        TFX_PUT(w, b->sampler.parameter, b->sampler.element, b->texture.parameter, b->texture.element, b->dimension,
                b->unit);
    }
    tfx_put_ports(w, shader->inputs, shader->input_count);
    tfx_put_ports(w, shader->outputs, shader->output_count);
}

static void tfx_put_pass(tfx_writer *w, const tsli_tfx_pass *pass) {
    tfx_put_text(w, pass->name);
    tfx_put_variables(w, pass->annotations, pass->annotation_count);
    tfx_put_states(w, pass->states, pass->state_count);
    tfx_put(w, pass->unit_count);
    for (uint32_t i = 0; i < pass->unit_count; i++) {
        TFX_PUT(w, pass->units[i].unit, pass->units[i].value.parameter, pass->units[i].value.element);
    }
    for (size_t stage = 0; stage < TSLI_COUNT(pass->stages); stage++) {
        tfx_put(w, pass->stages[stage].count);
        tfx_put_words(w, pass->stages[stage].shaders, pass->stages[stage].count);
        tfx_put_formula(w, pass->stages[stage].formula);
    }
}

static void tfx_put_technique(tfx_writer *w, const tsli_tfx_technique *technique) {
    tfx_put_text(w, technique->name);
    tfx_put_variables(w, technique->annotations, technique->annotation_count);
    tfx_put(w, technique->pass_count);
    for (uint32_t i = 0; i < technique->pass_count; i++) {
        tfx_put_pass(w, &technique->passes[i]);
    }
}

static void tfx_put_section(tfx_writer *w, const tsli_tfx *effect, uint32_t section) {
    TFX_PUT(w, tfx_word_at((const unsigned char *)tfx_tag(section)), 0);
    size_t start = w->size;
    if (section == TFX_PARAMETERS) {
        tfx_put_variables(w, effect->parameters, effect->parameter_count);
    } else if (section == TFX_TECHNIQUES) {
        tfx_put(w, effect->technique_count);
        for (uint32_t i = 0; i < effect->technique_count; i++) {
            tfx_put_technique(w, &effect->techniques[i]);
        }
    } else if (section == TFX_SHADERS) {
        tfx_put(w, effect->shader_count);
        for (uint32_t i = 0; i < effect->shader_count; i++) {
            tfx_put_shader(w, &effect->shaders[i]);
        }
    } else {
        for (uint32_t i = 0; i < effect->shader_count; i++) {
            const tsli_tfx_code *code = &effect->shaders[i].code[section - TFX_CODE];
            tfx_put_bytes(w, code->bytes, code->size);
        }
    }
    if (w->bytes) {
        tfx_store(w->bytes + start - 4, (uint32_t)(w->size - start));
    }
}

void tsli_tfx_seal(unsigned char *file, size_t size) {
    tfx_store(file + TFX_SIZE_AT, (uint32_t)size);
    uint64_t checksum = tfx_checksum(file, size);
    tfx_store(file + TFX_CHECKSUM_AT, (uint32_t)checksum);
    tfx_store(file + TFX_CHECKSUM_AT + 4, (uint32_t)(checksum >> 32));
}

size_t tsli_tfx_write(const tsli_tfx *effect, unsigned char *bytes) {
    tfx_writer w = {bytes, 0};
    TFX_PUT(&w, tfx_word_at((const unsigned char *)TSL_EFFECT_MAGIC), TFX_VERSION, 0, effect->targets, 0, 0);
    for (uint32_t section = 0; section < TFX_SECTIONS; section++) {
        if (section < TFX_CODE || effect->targets >> (section - TFX_CODE) & 1) {
            tfx_put_section(&w, effect, section);
        }
    }
    if (bytes) {
        tsli_tfx_seal(bytes, w.size);
    }
    return w.size;
}
