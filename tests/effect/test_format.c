/* The .tfx file: what is written is read, and whatever is wrong with one is refused. */
#include "support/test.h"

#include "effect/read.h"

#include <stdio.h>
#include <string.h>

enum { LIGHTS, MAP, SAMPLER, TITLE };

/* A little of everything, for a test to spoil. It must stay where it is. */
typedef struct model {
    tsli_tfx effect;
    tsli_tfx_variable parameters[4], members[2], annotation;
    tsli_tfx_sampler_state sampler;
    tsli_tfx_state sampler_state, state;
    tsli_tfx_step steps[4];
    tsli_tfx_shader shader;
    tsli_tfx_uniform uniform;
    tsli_tfx_binding binding;
    tsli_tfx_port port;
    tsli_tfx_technique technique;
    tsli_tfx_pass pass;
    tsli_tfx_unit unit;
    uint32_t shaders[2];
    unsigned char file[16384];
    size_t size;
} model;

static void make_model(model *m) {
    static const uint32_t words[] = {1, 2, 3, 4, 5, 6, 7, 8};
    static const char *const strings[] = {"caf\xC3\xA9", ""};
    *m = (model){.effect = {15, m->parameters, &m->technique, &m->shader, 4, 1, 1},
                 .parameters = {{"lights", "LIGHTS", "Light", TSLI_TFX_STRUCT, .elements = 2, .word_count = 8,
                                 .shared = true, .members = m->members, .member_count = 2, .words = words,
                                 .annotations = &m->annotation, .annotation_count = 1},
                                {"map", "", "textureCUBE", TSLI_TFX_TEXTURE, TSLI_CUBE, .elements = 2},
                                {"s", "", "sampler", TSLI_TFX_SAMPLER, .samplers = &m->sampler},
                                {"title", "", "string", TSLI_TFX_STRING, .elements = 2, .strings = strings}},
                 .members = {{"color", "", "float3", TSLI_TFX_FLOAT, .rows = 1, .columns = 3, .word_count = 3},
                             {"kind", "", "int", TSLI_TFX_INT, .rows = 1, .columns = 1, .word_count = 1}},
                 .annotation = {"Most", "", "uint", TSLI_TFX_UINT, .rows = 1, .columns = 1, .word_count = 1},
                 .sampler = {{MAP, 1}, &m->sampler_state, 1},
                 .sampler_state = {"AddressU", "Clamp", TSL_STATE_ADDRESS_U, .value = {TSL_ADDRESS_CLAMP}},
                 .state = {"StencilRef", "", TSL_STATE_STENCIL_REFERENCE, .formulas = {{m->steps, 4}}},
                 .steps = {{TSLI_TFX_PARAMETER, LIGHTS, 7, 0},
                           {TSLI_TFX_INDEXED, LIGHTS, 0, 0},
                           {TSLI_TFX_ADD, 0, 1, 0},
                           {TSLI_TFX_SELECT, 0, 1, 2}},
                 .shader = {TSL_STAGE_PIXEL,
                            "Shade",
                            "ps_3_0",
                            {{"gl", 2}, {"four", 4}, {"\0\1\0\2", 4}, {"", 0}},
                            &m->uniform,
                            &m->binding,
                            &m->port,
                            &m->port,
                            1,
                            1,
                            1,
                            1,
                            32},
                 .uniform = {"lights[1].color", LIGHTS, 4, TSLI_TFX_FLOAT, 1, 3, 1, 16},
                 .binding = {"s", {SAMPLER, 0}, {TSLI_TFX_NONE, 0}, TSLI_CUBE, 3},
                 .port = {"TEXCOORD2", 5, TSLI_FLAT},
                 .technique = {"Lit", &m->annotation, &m->pass, 1, 1},
                 .pass = {"P0", &m->annotation, &m->state, &m->unit, 1, 1, 1, {{0}, {m->shaders, 2, {m->steps, 1}}}},
                 .unit = {2, {MAP, 0}},
                 .shaders = {0, TSLI_TFX_NONE}};
}

static void write_model(model *m) {
    m->size = tsli_tfx_write(&m->effect, NULL);
    require(m->size + 64 < sizeof m->file && tsli_tfx_write(&m->effect, m->file) == m->size);
}

/* From a block of just the right size, so that a sanitizer sees any read past it. */
static tsl_status load(const void *bytes, size_t size, tsl_effect **effect, tsl_error *error) {
    void *copy = memcpy(malloc(size + !size), bytes, size);
    tsl_status status = tsl_effect_create(&(tsl_effect_desc){.bytes = copy, .size = size}, effect, error);
    free(copy);
    return status;
}

static void assert_refused(const model *m, tsl_status status, const char *cause) {
    tsl_effect *effect = NULL;
    tsl_error error;
    assert_status(load(m->file, m->size, &effect, &error), status);
    assert_contains(error.message, cause);
    assert_null(effect);
}

TEST(reading_and_writing_again_gives_the_same_bytes) {
    model m;
    make_model(&m);
    write_model(&m);
    test_heap heap;
    test_heap_init(&heap);
    tsli_arena arena = {.allocator = &heap.allocator};
    tsli_tfx read;
    unsigned char again[sizeof m.file];
    assert_ok(tsli_tfx_read(&arena, m.file, m.size, &read, NULL));
    assert_int_equal(tsli_tfx_write(&read, again), m.size);
    assert_memory_equal(again, m.file, m.size);
    tsli_arena_release(&arena);
}

/* If this fails, files that users have no longer open. */
TEST(version_1_keeps_its_bytes) {
    model m;
    make_model(&m);
    write_model(&m);
    char *stored = test_read_file("data/version1.tfx");
    assert_int_equal(tfx_word_at((unsigned char *)stored + TFX_SIZE_AT), m.size);
    assert_memory_equal(stored, m.file, m.size);
    free(stored);
}

static void check_parameters(const tsl_effect_variable *all) {
    const tsl_effect_variable *lights = &all[LIGHTS];
    require(lights->kind == TSL_KIND_STRUCT && lights->elements == 2 && lights->value_count == 8 && lights->is_shared);
    require(lights->values[7].u == 8 && lights->member_count == 2 && !lights->members[0].values);
    require(lights->members[0].columns == 3 && lights->members[1].kind == TSL_KIND_INT);
    require(lights->annotation_count == 1 && lights->annotations[0].values[0].u == 0);
    assert_string_equal(lights->semantic, "LIGHTS");
    assert_string_equal(lights->members[0].type_name, "float3");
    assert_string_equal(all[TITLE].strings[0], "caf\xC3\xA9");
    require(all[MAP].dimension == TSL_DIMENSION_CUBE && !all[MAP].values && !all[MAP].samplers);
    const tsl_effect_sampler *sampler = all[SAMPLER].samplers;
    require(sampler->texture.parameter == MAP && sampler->texture.element == 1 && sampler->state_count == 1);
    require(sampler->states[0].setting.value.u == TSL_ADDRESS_CLAMP && !sampler->states[0].is_computed);
    assert_string_equal(sampler->states[0].text, "Clamp");
}

TEST(reflection_needs_no_context) {
    char *stored = test_read_file("data/version1.tfx");
    tsl_effect *effect;
    assert_ok(load(stored, tfx_word_at((unsigned char *)stored + TFX_SIZE_AT), &effect, NULL));
    free(stored);
    const tsl_effect_info *info = tsl_effect_reflect(effect);
    require(info->targets == 15 && info->parameter_count == 4 && info->technique_count == 1 && info->shader_count == 1);
    check_parameters(info->parameters);

    const tsl_effect_technique *technique = tsl_effect_find_technique(effect, "Lit");
    require(technique && technique == tsl_effect_find_technique(effect, NULL) && technique->annotation_count == 1);
    assert_null(tsl_effect_find_technique(effect, "lit"));
    const tsl_effect_pass *pass = technique->passes;
    require(pass->states[0].is_computed && pass->units[0].unit == 2 && pass->units[0].value.parameter == MAP);
    require(pass->shader_counts[0] == 0 && pass->shader_counts[1] == 2 && pass->shaders[1][1] == TSL_EFFECT_NONE);
    assert_string_equal(pass->annotations[0].name, "Most");

    const tsl_effect_shader *shader = info->shaders;
    require(shader->stage == TSL_STAGE_PIXEL && shader->block_size == 32 && shader->inputs[0].location == 5);
    require(shader->uniforms[0].first_value == 4 && shader->uniforms[0].block_offset == 16);
    require(shader->bindings[0].unit == 3 && shader->bindings[0].sampler.parameter == SAMPLER);
    size_t size;
    assert_string_equal(tsl_effect_code(effect, 0, TSL_TARGET_ES300, NULL), "four");
    const void *spirv = tsl_effect_code(effect, 0, TSL_TARGET_SPIRV, &size);
    require(size == 4 && (uintptr_t)spirv % 4 == 0 && memcmp(spirv, "\0\1\0\2", 5) == 0);
    require(!tsl_effect_code(effect, 1, TSL_TARGET_ES300, &size) && size == 0);
    require(!tsl_effect_code(effect, 0, TSL_TARGET_GL330 | TSL_TARGET_ES300, NULL));

    tsl_error error;
    assert_status(tsl_effect_begin(&(tsl_pass){.effect = effect}, &error), TSL_ERROR_STATE);
    assert_contains(error.message, "no tsl_effect_gl");
    tsl_effect_destroy(effect);
}

TEST(a_file_with_no_code_or_nothing_at_all_loads) {
    model m;
    make_model(&m);
    for (int is_empty = 0; is_empty < 2; is_empty++) {
        m.effect = is_empty ? (tsli_tfx){0} : m.effect;
        m.effect.targets = 0;
        write_model(&m);
        tsl_effect *effect;
        assert_ok(load(m.file, m.size, &effect, NULL));
        assert_null(tsl_effect_code(effect, 0, TSL_TARGET_GL330, NULL));
        assert_int_equal(tsl_effect_find(effect, "map").id == 0, is_empty);
        assert_int_equal(tsl_effect_find_technique(effect, NULL) == NULL, is_empty);
        tsl_effect_destroy(effect);
    }
}

TEST(every_cut_and_every_changed_byte_is_refused) {
    model m;
    make_model(&m);
    write_model(&m);
    size_t whole = m.size;
    for (m.size = 0; m.size < whole; m.size++) {
        assert_refused(&m, TSL_ERROR_FORMAT, m.size > 0 ? "cut short" : "its size is 0");
    }
    for (size_t i = 0; i < whole; i++) {
        m.file[i] ^= 0x10;
        assert_refused(&m, i / 4 == 1 ? TSL_ERROR_VERSION : TSL_ERROR_FORMAT, i >= TFX_TARGETS_AT ? "checksum" : "");
        m.file[i] ^= 0x10;
    }
    m.size++;
    assert_refused(&m, TSL_ERROR_FORMAT, "goes on past");
    m.file[TFX_VERSION_AT] = 2;
    assert_refused(&m, TSL_ERROR_VERSION, "format 2");
}

/* What a fuzzer would do first: each word in turn, with a good checksum. */
TEST(a_wrong_word_never_takes_much_memory) {
    static const unsigned char wrong[][4] = {{255, 255, 255, 255}, {0}, {3}, {0, 1}, {0, 0, 0, 64}};
    model m;
    make_model(&m);
    write_model(&m);
    size_t refusals = 0;
    for (size_t i = 0; i < (m.size - TFX_HEADER_SIZE) / 4 * TEST_COUNT(wrong); i++) {
        write_model(&m);
        memcpy(m.file + TFX_HEADER_SIZE + i / TEST_COUNT(wrong) * 4, wrong[i % TEST_COUNT(wrong)], 4);
        tsli_tfx_seal(m.file, m.size);
        test_heap heap;
        test_heap_init(&heap);
        tsl_effect *effect = NULL;
        tsl_effect_desc desc = {.bytes = m.file, .size = m.size, .allocator = &heap.allocator};
        refusals += tsl_effect_create(&desc, &effect, NULL) != TSL_OK;
        tsl_effect_destroy(effect);
        require(heap.peak_bytes < 65536 && heap.blocks == 0);
    }
    require(refusals > m.size / 2);
}

static void append(model *m, const char *bytes, size_t size) {
    memcpy(m->file + m->size, bytes, size);
    m->size += size;
    tsli_tfx_seal(m->file, m->size);
}

TEST(sections_and_targets_of_later_versions_are_skipped) {
    model m;
    make_model(&m);
    write_model(&m);
    m.file[TFX_TARGETS_AT] |= 0x40;
    append(&m, "WGSL\4\0\0\0code", 12);
    tsl_effect *effect;
    assert_ok(load(m.file, m.size, &effect, NULL));
    assert_int_equal(tsl_effect_reflect(effect)->targets, 15);
    tsl_effect_destroy(effect);

    append(&m, "TECH\4\0\0\0\0\0\0\0", 12);
    assert_refused(&m, TSL_ERROR_FORMAT, "comes twice");
    write_model(&m);
    append(&m, "WGSL\10\0\0\0code", 12);
    assert_refused(&m, TSL_ERROR_FORMAT, "wrong size");
    write_model(&m);
    m.file[TFX_HEADER_SIZE] = 'X';
    append(&m, "", 0);
    assert_refused(&m, TSL_ERROR_FORMAT, "missing");
}

#define REFUSES(change, cause) (make_model(&m), (change), write_model(&m), assert_refused(&m, TSL_ERROR_FORMAT, cause))

TEST(parts_that_do_not_fit_together_are_refused) {
    model m;
    REFUSES(m.members[0].kind = (tsli_tfx_kind)8, "kind is unknown");
    REFUSES(m.members[0].rows = 0, "no rows");
    REFUSES(m.members[0].columns = 5, "more than 4 columns");
    REFUSES(m.members[0].columns = 2, "default has the wrong size");
    REFUSES(m.parameters[LIGHTS].kind = TSLI_TFX_TEXTURE, "only a struct has members");
    REFUSES((m.annotation.annotations = m.members, m.annotation.annotation_count = 1), "annotation has annotations");
    REFUSES(m.sampler.texture.element = 2, "'s' names no texture");
    REFUSES(m.sampler.texture.parameter = SAMPLER, "'s' names no texture");
    REFUSES(m.sampler.texture.parameter = 4, "'s' names no texture");
    REFUSES(m.sampler_state.value.u = 6, "'AddressU' has a value");
    REFUSES(m.sampler_state.id = TSL_STATE_BLEND_OP, "no state that can be set");
    REFUSES(m.state.id = TSL_STATE_PROGRAM, "no state that can be set");
    REFUSES(m.state.id = 200, "no state that can be set");
    REFUSES(m.state.unit = 1, "no state that can be set");
    REFUSES(m.state.formulas[1] = m.state.formulas[0], "lacks a formula");
    REFUSES(m.steps[0].b = 8, "'StencilRef' has a formula");
    REFUSES(m.steps[0].a = MAP, "has a formula");
    REFUSES(m.steps[1].a = 4, "has a formula");
    REFUSES(m.steps[1].c = 1, "has a formula");
    REFUSES(m.steps[2].b = 2, "has a formula");
    REFUSES(m.steps[3].c = 3, "has a formula");
    REFUSES(m.steps[3].op = 18, "unknown step");
    REFUSES(m.pass.stages[1].formula.steps = m.steps + 1, "'P0' has a formula");
    REFUSES(m.uniform.first_word = 6, "reads numbers");
    REFUSES(m.uniform.count = 0x55555556, "reads numbers");
    REFUSES(m.uniform.parameter = 4, "reads numbers");
    REFUSES(m.uniform = ((tsli_tfx_uniform){"m", LIGHTS, 0, TSLI_TFX_INT, 2, 2, 1, 0}), "not of floats");
    REFUSES(m.uniform.block_offset = 24, "outside its block");
    REFUSES(m.binding.unit = 32, "wrong sampler, texture or unit");
    REFUSES(m.binding.sampler.parameter = MAP, "wrong sampler, texture or unit");
    REFUSES(m.binding.texture.parameter = LIGHTS, "wrong sampler, texture or unit");
    REFUSES(m.unit.unit = 32, "'P0' sets a wrong");
    REFUSES(m.unit.value.parameter = TITLE, "'P0' sets a wrong");
    REFUSES(m.shaders[1] = 1, "no shader of the right stage");
    REFUSES(m.shader.stage = TSL_STAGE_VERTEX, "no shader of the right stage");
    REFUSES(m.shader.stage = 2, "stage is unknown");
    REFUSES(m.port.interpolation = (tsli_interpolation)3, "interpolation is unknown");
}

TEST(limits_are_stated) {
    model m;
    make_model(&m);
    m.parameters[MAP].elements = TFX_MAX_WORDS;
    write_model(&m);
    assert_refused(&m, TSL_ERROR_LIMIT, "more than 4194304 numbers");

    /* Sizes that multiply to 2^64 would wrap to nothing. */
    make_model(&m);
    m.members[0].elements = m.parameters[LIGHTS].elements = 1u << 31;
    write_model(&m);
    assert_refused(&m, TSL_ERROR_LIMIT, "more than 4194304 numbers");

    make_model(&m);
    m.effect.targets = 0;
    m.parameters[LIGHTS].elements = TFX_MAX_WORDS / 5;
    m.parameters[LIGHTS].words = NULL;
    m.uniform.count = TFX_MAX_WORDS / 4;
    m.shader.uniforms = (tsli_tfx_uniform[]){m.uniform, m.uniform};
    m.shader.uniform_count = 2;
    write_model(&m);
    assert_refused(&m, TSL_ERROR_FORMAT, "the same numbers many times");

    tsli_tfx_variable chain[TFX_MAX_NESTING + 2];
    for (size_t i = 0; i < TEST_COUNT(chain); i++) {
        chain[i] = (tsli_tfx_variable){
            "s", "", "S", TSLI_TFX_STRUCT, .members = chain + i + 1, .member_count = i + 1 < TEST_COUNT(chain)};
    }
    m.effect = (tsli_tfx){.parameters = chain, .parameter_count = 1};
    write_model(&m);
    assert_refused(&m, TSL_ERROR_LIMIT, "more than 64 structs");
    m.effect.parameters++;
    write_model(&m);
    tsl_effect *effect;
    assert_ok(load(m.file, m.size, &effect, NULL));
    tsl_effect_destroy(effect);
}

static tsl_status load_a_crowd(test_heap *heap, void *user) {
    const model *m = user;
    tsl_effect *effect = NULL;
    tsl_status status = tsl_effect_create(
        &(tsl_effect_desc){.bytes = m->file, .size = m->size, .allocator = &heap->allocator}, &effect, NULL);
    if (status == TSL_OK) {
        require(tsl_effect_describe(effect, tsl_effect_find(effect, "lights")) ==
                tsl_effect_reflect(effect)->parameters);
    }
    tsl_effect_destroy(effect);
    return status;
}

/* Each size runs out of an arena's block at another place. Of parameters with one name, the first is found. */
TEST(loading_may_run_out_of_memory_anywhere) {
    model m;
    make_model(&m);
    tsli_tfx_variable crowd[48];
    for (uint32_t i = 0; i < TEST_COUNT(crowd); i++) {
        crowd[i] = m.parameters[i < TEST_COUNT(m.parameters) ? i : LIGHTS];
        m.effect.parameters = crowd;
        m.effect.parameter_count = i + 1;
        if (i >= TITLE) {
            write_model(&m);
            test_sweep_allocations(load_a_crowd, &m);
        }
    }
}

TEST(attributes_have_the_locations_that_the_header_gives) {
    assert_int_equal(tsli_tfx_attribute_location("POSITION0"), TSL_ATTRIBUTE_POSITION);
    assert_int_equal(tsli_tfx_attribute_location("COLOR0"), TSL_ATTRIBUTE_COLOR);
    assert_int_equal(tsli_tfx_attribute_location("TEXCOORD0"), TSL_ATTRIBUTE_TEXCOORD);
    assert_int_equal(tsli_tfx_attribute_location("NORMAL0"), TSL_ATTRIBUTE_NORMAL);
    assert_int_equal(tsli_tfx_attribute_location("TANGENT0"), TSL_ATTRIBUTE_TANGENT);
    assert_int_equal(tsli_tfx_attribute_location("BINORMAL0"), TSL_ATTRIBUTE_BINORMAL);
    assert_int_equal(tsli_tfx_attribute_location("BLENDINDICES0"), TSL_ATTRIBUTE_BLENDINDICES);
    assert_int_equal(tsli_tfx_attribute_location("BLENDWEIGHT0"), TSL_ATTRIBUTE_BLENDWEIGHT);
    assert_int_equal(tsli_tfx_attribute_location("COLOR1"), TSL_ATTRIBUTE_COLOR1);
    assert_int_equal(tsli_tfx_attribute_location("TEXCOORD7"), TSL_ATTRIBUTE_TEXCOORD1 + 6);
    assert_int_equal(tsli_tfx_attribute_location("TEXCOORD8"), TSLI_TFX_NONE);
}

TEST_MAIN(RUN(reading_and_writing_again_gives_the_same_bytes), RUN(version_1_keeps_its_bytes),
          RUN(reflection_needs_no_context), RUN(a_file_with_no_code_or_nothing_at_all_loads),
          RUN(every_cut_and_every_changed_byte_is_refused), RUN(a_wrong_word_never_takes_much_memory),
          RUN(sections_and_targets_of_later_versions_are_skipped), RUN(parts_that_do_not_fit_together_are_refused),
          RUN(limits_are_stated), RUN(loading_may_run_out_of_memory_anywhere),
          RUN(attributes_have_the_locations_that_the_header_gives))
