/* Reading a .tfx. The first fault sticks: after it every word is 0, so every list is empty and the reading runs out. */
#include "effect/read.h"

#include "core/error.h"

#include <inttypes.h>
#include <string.h>

/* The fewest words that each record takes. */
enum {
    TFX_LEAST_TEXT = 2,
    TFX_LEAST_STEP = 4,
    TFX_LEAST_STATE = 8,
    TFX_LEAST_DECLARATION = 12,
    TFX_LEAST_SAMPLER = 3,
    TFX_LEAST_UNIFORM = 9,
    TFX_LEAST_BINDING = 8,
    TFX_LEAST_PORT = 4,
    TFX_LEAST_SHADER = 10,
    TFX_LEAST_UNIT = 3,
    TFX_LEAST_PASS = 9,
    TFX_LEAST_TECHNIQUE = 4
};

typedef struct tfx_span {
    size_t at, end;
} tfx_span;

typedef struct tfx_reader {
    const unsigned char *file;
    tfx_span rest;  /* of the section */
    size_t credit;  /* words of the file that no list has claimed, which keeps memory linear in its size */
    uint64_t words; /* of all values so far */
    tsli_arena *arena;
    tsl_status status;
    tsl_error *error;
} tfx_reader;

static bool tfx_expect(tfx_reader *r, bool condition, const char *fault) {
    if (!condition && r->status == TSL_OK) {
        r->status = TSLI_FAIL(r->error, TSL_ERROR_FORMAT, "the effect is corrupt at byte %" PRIu32 ": %s",
                              (uint32_t)r->rest.at, fault);
    }
    return r->status == TSL_OK;
}

static void tfx_limit(tfx_reader *r, uint64_t amount, uint32_t most, const char *what) {
    if (amount > most && r->status == TSL_OK) {
        r->status = TSLI_FAIL(r->error, TSL_ERROR_LIMIT, "the effect has more than %" PRIu32 " %s", most, what);
    }
}

static uint32_t tfx_get(tfx_reader *r) {
    if (!tfx_expect(r, r->rest.end - r->rest.at >= 4, "a section ends too soon")) {
        return 0;
    }
    r->rest.at += 4;
    return tfx_word_at(r->file + r->rest.at - 4);
}

static uint32_t tfx_get_up_to(tfx_reader *r, uint32_t most, const char *fault) {
    uint32_t word = tfx_get(r);
    return tfx_expect(r, word <= most, fault) ? word : 0;
}

static tsli_tfx_code tfx_get_bytes(tfx_reader *r) {
    uint32_t size = tfx_get(r);
    const unsigned char *bytes = r->file + r->rest.at;
    if (!tfx_expect(r, size < r->rest.end - r->rest.at && bytes[size] == 0, "text or code has no end")) {
        return (tsli_tfx_code){"", 0};
    }
    r->rest.at += size + (4 - size % 4);
    return (tsli_tfx_code){bytes, size};
}

static const char *tfx_get_text(tfx_reader *r) {
    tsli_tfx_code text = tfx_get_bytes(r);
    tfx_expect(r, strlen(text.bytes) == text.size, "text has a zero in it");
    return text.bytes;
}

/* Zeroed room for `*count` records. On a fault the count becomes 0. */
static void *tfx_make_room(tfx_reader *r, uint32_t *count, size_t size, size_t least_words) {
    if (*count == 0 || !tfx_expect(r, *count <= r->credit / least_words, "a list is longer than the file")) {
        *count = 0;
        return NULL;
    }
    r->credit -= *count * least_words;
    void *items = tsli_arena_allocate(r->arena, *count, size);
    if (!items) {
        r->status = TSLI_OUT_OF_MEMORY(r->error);
        *count = 0;
        return NULL;
    }
    return memset(items, 0, *count * size);
}

static void *tfx_get_list(tfx_reader *r, uint32_t *count, size_t size, size_t least_words) {
    *count = tfx_get(r);
    return tfx_make_room(r, count, size, least_words);
}

static const uint32_t *tfx_get_words(tfx_reader *r, uint32_t *count) {
    uint32_t *words = tfx_get_list(r, count, sizeof *words, 1);
    for (uint32_t i = 0; i < *count; i++) {
        words[i] = tfx_get(r);
    }
    return words;
}

static tsli_tfx_reference tfx_get_reference(tfx_reader *r) {
    uint32_t parameter = tfx_get(r);
    return (tsli_tfx_reference){parameter, tfx_get(r)};
}

static tsli_tfx_kind tfx_get_kind(tfx_reader *r, tsli_tfx_kind last) {
    return (tsli_tfx_kind)tfx_get_up_to(r, last, "a kind is unknown");
}

static tsli_dimension tfx_get_dimension(tfx_reader *r) {
    return (tsli_dimension)tfx_get_up_to(r, TSLI_2D_ARRAY, "a dimension is unknown");
}

static void tfx_get_shape(tfx_reader *r, tsli_tfx_kind kind, uint32_t *rows, uint32_t *columns) {
    *rows = tfx_get_up_to(r, 4, "a number has more than 4 rows");
    *columns = tfx_get_up_to(r, 4, "a number has more than 4 columns");
    tfx_expect(r, !tfx_is_number(kind) || *rows * *columns > 0, "a number has no rows or no columns");
}

/* ---- States ---- */

static void tfx_get_formula(tfx_reader *r, tsli_tfx_formula *formula) {
    tsli_tfx_step *steps = tfx_get_list(r, &formula->count, sizeof *steps, TFX_LEAST_STEP);
    for (uint32_t i = 0; i < formula->count; i++) {
        steps[i].op = tfx_get_up_to(r, TSLI_TFX_COS, "a formula has an unknown step");
        steps[i].a = tfx_get(r);
        steps[i].b = tfx_get(r);
        steps[i].c = tfx_get(r);
    }
    formula->steps = steps;
}

static const tsli_tfx_state *tfx_get_states(tfx_reader *r, uint32_t *count) {
    tsli_tfx_state *states = tfx_get_list(r, count, sizeof *states, TFX_LEAST_STATE);
    for (uint32_t i = 0; i < *count; i++) {
        tsli_tfx_state *state = &states[i];
        state->name = tfx_get_text(r);
        state->text = tfx_get_text(r);
        state->id = (tsl_state_id)tfx_get_up_to(r, INT32_MAX, "a state is unknown");
        state->unit = tfx_get(r);
        state->value.u = tfx_get(r);
        uint32_t formulas = tfx_get_up_to(r, 4, "a state has more than four formulas");
        for (uint32_t k = 0; k < formulas; k++) {
            tfx_get_formula(r, &state->formulas[k]);
            tfx_expect(r, formulas % 3 == 1 && state->formulas[k].count > 0, "a state lacks a formula");
        }
    }
    return states;
}

/* ---- Variables ---- */

static void tfx_get_declaration(tfx_reader *r, tsli_tfx_variable *variable, uint32_t depth) {
    tfx_limit(r, depth, TFX_MAX_NESTING, "structs inside each other");
    variable->name = tfx_get_text(r);
    variable->semantic = tfx_get_text(r);
    variable->type_name = tfx_get_text(r);
    variable->kind = tfx_get_kind(r, TSLI_TFX_SAMPLER);
    variable->dimension = tfx_get_dimension(r);
    tfx_get_shape(r, variable->kind, &variable->rows, &variable->columns);
    variable->elements = tfx_get(r);
    tsli_tfx_variable *members = tfx_get_list(r, &variable->member_count, sizeof *members, TFX_LEAST_DECLARATION);
    variable->members = members;
    tfx_expect(r, !members || variable->kind == TSLI_TFX_STRUCT, "only a struct has members");

    uint64_t words = tfx_is_number(variable->kind) ? variable->rows * variable->columns : 0;
    for (uint32_t i = 0; members && i < variable->member_count; i++) {
        tfx_get_declaration(r, &members[i], depth + 1);
        words += members[i].word_count;
    }
    words = TSLI_MIN(words, TFX_MAX_WORDS + 1) * tfx_element_count(variable);
    tfx_limit(r, words, TFX_MAX_WORDS, "numbers");
    variable->word_count = (uint32_t)words;
}

static void tfx_get_objects(tfx_reader *r, tsli_tfx_variable *variable) {
    uint32_t count = tfx_element_count(variable);
    if (variable->kind == TSLI_TFX_STRING) {
        const char **strings = tfx_make_room(r, &count, sizeof *strings, TFX_LEAST_TEXT);
        for (uint32_t i = 0; i < count; i++) {
            strings[i] = tfx_get_text(r);
        }
        variable->strings = strings;
    } else if (variable->kind == TSLI_TFX_SAMPLER) {
        tsli_tfx_sampler_state *samplers = tfx_make_room(r, &count, sizeof *samplers, TFX_LEAST_SAMPLER);
        for (uint32_t i = 0; i < count; i++) {
            samplers[i].texture = tfx_get_reference(r);
            samplers[i].states = tfx_get_states(r, &samplers[i].state_count);
        }
        variable->samplers = samplers;
    }
}

static const tsli_tfx_variable *tfx_get_variables(tfx_reader *r, uint32_t *count, bool are_parameters) {
    tsli_tfx_variable *variables = tfx_get_list(r, count, sizeof *variables, TFX_LEAST_DECLARATION);
    for (uint32_t i = 0; i < *count; i++) {
        tsli_tfx_variable *variable = &variables[i];
        tfx_get_declaration(r, variable, 0);
        r->words += tfx_slot_count(variable);
        tfx_limit(r, r->words, TFX_MAX_WORDS, "numbers");
        variable->shared = tfx_get_up_to(r, 1, "a switch is not 0 or 1");
        uint32_t words;
        variable->words = tfx_get_words(r, &words);
        tfx_expect(r, words == 0 || words == variable->word_count, "a default has the wrong size");
        tfx_get_objects(r, variable);
        if (are_parameters) {
            variable->annotations = tfx_get_variables(r, &variable->annotation_count, false);
        } else {
            tfx_get_up_to(r, 0, "an annotation has annotations");
        }
    }
    return variables;
}

/* ---- Shaders and techniques ---- */

static const tsli_tfx_port *tfx_get_ports(tfx_reader *r, uint32_t *count) {
    tsli_tfx_port *ports = tfx_get_list(r, count, sizeof *ports, TFX_LEAST_PORT);
    for (uint32_t i = 0; i < *count; i++) {
        ports[i].semantic = tfx_get_text(r);
        ports[i].location = tfx_get(r);
        ports[i].interpolation = (tsli_interpolation)tfx_get_up_to(r, TSLI_CENTROID, "an interpolation is unknown");
    }
    return ports;
}

static void tfx_get_shader(tfx_reader *r, tsli_tfx_shader *shader) {
    shader->entry = tfx_get_text(r);
    shader->profile = tfx_get_text(r);
    shader->stage = (tsl_shader_stage)tfx_get_up_to(r, TSL_STAGE_PIXEL, "a stage is unknown");
    shader->block_size = tfx_get(r);
    tsli_tfx_uniform *uniforms = tfx_get_list(r, &shader->uniform_count, sizeof *uniforms, TFX_LEAST_UNIFORM);
    for (uint32_t i = 0; i < shader->uniform_count; i++) {
        uniforms[i].name = tfx_get_text(r);
        uniforms[i].parameter = tfx_get(r);
        uniforms[i].first_word = tfx_get(r);
        uniforms[i].kind = tfx_get_kind(r, TSLI_TFX_FLOAT);
        tfx_get_shape(r, uniforms[i].kind, &uniforms[i].rows, &uniforms[i].columns);
        uniforms[i].count = tfx_get(r);
        uniforms[i].block_offset = tfx_get(r);
    }
    shader->uniforms = uniforms;
    tsli_tfx_binding *bindings = tfx_get_list(r, &shader->binding_count, sizeof *bindings, TFX_LEAST_BINDING);
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        bindings[i].name = tfx_get_text(r);
        bindings[i].sampler = tfx_get_reference(r);
        bindings[i].texture = tfx_get_reference(r);
        bindings[i].dimension = tfx_get_dimension(r);
        bindings[i].unit = tfx_get(r);
    }
    shader->bindings = bindings;
    shader->inputs = tfx_get_ports(r, &shader->input_count);
    shader->outputs = tfx_get_ports(r, &shader->output_count);
}

static void tfx_get_pass(tfx_reader *r, tsli_tfx_pass *pass) {
    pass->name = tfx_get_text(r);
    pass->annotations = tfx_get_variables(r, &pass->annotation_count, false);
    pass->states = tfx_get_states(r, &pass->state_count);
    tsli_tfx_unit *units = tfx_get_list(r, &pass->unit_count, sizeof *units, TFX_LEAST_UNIT);
    for (uint32_t i = 0; i < pass->unit_count; i++) {
        units[i].unit = tfx_get(r);
        units[i].value = tfx_get_reference(r);
    }
    pass->units = units;
    for (size_t stage = 0; stage < TSLI_COUNT(pass->stages); stage++) {
        pass->stages[stage].shaders = tfx_get_words(r, &pass->stages[stage].count);
        tfx_get_formula(r, &pass->stages[stage].formula);
    }
}

static void tfx_get_technique(tfx_reader *r, tsli_tfx_technique *technique) {
    technique->name = tfx_get_text(r);
    technique->annotations = tfx_get_variables(r, &technique->annotation_count, false);
    tsli_tfx_pass *passes = tfx_get_list(r, &technique->pass_count, sizeof *passes, TFX_LEAST_PASS);
    for (uint32_t i = 0; i < technique->pass_count; i++) {
        tfx_get_pass(r, &passes[i]);
    }
    technique->passes = passes;
}

/* ---- The file ---- */

static void tfx_find_sections(tfx_reader *r, tfx_span sections[TFX_SECTIONS]) {
    while (r->status == TSL_OK && r->rest.at < r->rest.end) {
        const unsigned char *tag = r->file + r->rest.at;
        tfx_get(r);
        uint32_t size = tfx_get(r);
        if (!tfx_expect(r, size <= r->rest.end - r->rest.at && size % 4 == 0, "a section has a wrong size")) {
            return;
        }
        for (uint32_t i = 0; i < TFX_SECTIONS; i++) {
            if (memcmp(tag, tfx_tag(i), 4) == 0) {
                tfx_expect(r, sections[i].at == 0, "a section comes twice");
                sections[i] = (tfx_span){r->rest.at, r->rest.at + size};
            }
        }
        r->rest.at += size;
    }
}

static void tfx_enter(tfx_reader *r, tfx_span section) {
    if (tfx_expect(r, section.at != 0, "a section is missing")) {
        r->rest = section;
    }
}

static void tfx_get_file(tfx_reader *r, tsli_tfx *effect) {
    tfx_span sections[TFX_SECTIONS] = {{0}};
    tfx_find_sections(r, sections);

    tfx_enter(r, sections[TFX_PARAMETERS]);
    effect->parameters = tfx_get_variables(r, &effect->parameter_count, true);

    tfx_enter(r, sections[TFX_SHADERS]);
    tsli_tfx_shader *shaders = tfx_get_list(r, &effect->shader_count, sizeof *shaders, TFX_LEAST_SHADER);
    for (uint32_t i = 0; i < effect->shader_count; i++) {
        tfx_get_shader(r, &shaders[i]);
    }
    effect->shaders = shaders;

    tfx_enter(r, sections[TFX_TECHNIQUES]);
    tsli_tfx_technique *techniques = tfx_get_list(r, &effect->technique_count, sizeof *techniques, TFX_LEAST_TECHNIQUE);
    for (uint32_t i = 0; i < effect->technique_count; i++) {
        tfx_get_technique(r, &techniques[i]);
    }
    effect->techniques = techniques;

    /* A later version's targets go unseen, as their sections do. */
    effect->targets = tfx_word_at(r->file + TFX_TARGETS_AT) & ((1u << TSLI_TFX_TARGETS) - 1);
    for (uint32_t target = 0; target < TSLI_TFX_TARGETS; target++) {
        if (effect->targets >> target & 1) {
            tfx_enter(r, sections[TFX_CODE + target]);
            for (uint32_t i = 0; i < effect->shader_count; i++) {
                shaders[i].code[target] = tfx_get_bytes(r);
            }
        }
    }
}

static tsl_status tfx_check_header(const unsigned char *file, size_t size, tsl_error *error) {
    if (size == 0) {
        return TSLI_FAIL(error, TSL_ERROR_FORMAT, "the effect is empty: its size is 0");
    }
    if (memcmp(file, TSL_EFFECT_MAGIC, TSLI_MIN(size, 4)) != 0) {
        return TSLI_FAIL(error, TSL_ERROR_FORMAT, "this is not a .tfx file; `tassel fx compile` makes one");
    }
    if (size < TFX_HEADER_SIZE) {
        return TSLI_FAIL(error, TSL_ERROR_FORMAT, "the effect is cut short, inside its header");
    }
    uint32_t version = tfx_word_at(file + TFX_VERSION_AT), expected = tfx_word_at(file + TFX_SIZE_AT);
    if (version != TFX_VERSION) {
        return TSLI_FAIL(error, TSL_ERROR_VERSION, "the effect is in format %" PRIu32 ", and this Tassel reads %d",
                         version, TFX_VERSION);
    }
    if (size < expected) {
        return TSLI_FAIL(error, TSL_ERROR_FORMAT, "the effect is cut short: it has %" PRIu32 " of %" PRIu32 " bytes",
                         (uint32_t)size, expected);
    }
    if (size > expected) {
        return TSLI_FAIL(error, TSL_ERROR_FORMAT, "the effect is corrupt: it goes on past its %" PRIu32 " bytes",
                         expected);
    }
    uint64_t checksum = tfx_word_at(file + TFX_CHECKSUM_AT) | (uint64_t)tfx_word_at(file + TFX_CHECKSUM_AT + 4) << 32;
    if (checksum != tfx_checksum(file, size)) {
        return TSLI_FAIL(error, TSL_ERROR_FORMAT, "the effect is corrupt: its checksum is wrong");
    }
    return TSL_OK;
}

tsl_status tsli_tfx_read(tsli_arena *arena, const void *bytes, size_t size, tsli_tfx *effect, tsl_error *error) {
    TSLI_TRY(tfx_check_header(bytes, size, error));
    unsigned char *file = tsli_arena_allocate(arena, size, 1);
    if (!file) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    memcpy(file, bytes, size);
    tfx_reader reader = {
        .file = file, .rest = {TFX_HEADER_SIZE, size}, .credit = size / 4, .arena = arena, .error = error};
    *effect = (tsli_tfx){0};
    tfx_get_file(&reader, effect);
    return reader.status;
}
