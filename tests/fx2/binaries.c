#include "binaries.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *text_of(const char *format, ...) {
    static char *latest;
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    require(length >= 0);
    free(latest);
    return latest = text;
}

const char *repeated(const char *part, uint32_t count) {
    static char *latest[4];
    static size_t next;
    char **text = &latest[next++ % TEST_COUNT(latest)];
    size_t size;
    free(*text);
    FILE *out = open_memstream(text, &size);
    require(out);
    for (uint32_t i = 0; i < count; i++) {
        for (const char *at = part; *at; at++) {
            *at == '#' ? fprintf(out, "%u", i) : fputc(*at, out);
        }
    }
    fclose(out);
    return *text;
}

size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

static const compiled *checked(const char *source, const compiled *result) {
    const char *rule = result->status == TSL_OK ? broken_rule(result->blob.bytes, result->blob.size) : NULL;
    if (rule) {
        printf("%s\n", source);
    }
    assert_that(!rule, "%s", rule);
    return result;
}

const compiled *try_fx2(const char *source, uint32_t flags) {
    return checked(
        source, compile_with((tsl_compiler_desc){.source.bytes = source, .targets = TSL_TARGET_FX2, .flags = flags}));
}

const compiled *compile_fx2(const char *source, uint32_t flags) {
    const compiled *result = try_fx2(source, flags);
    if (result->status != TSL_OK) {
        printf("%s\n", source);
    }
    assert_that(result->status == TSL_OK, "%s", result->messages);
    return result;
}

const compiled *compile_bare(const char *source, const char *profile) {
    return checked(source, compile_with((tsl_compiler_desc){
                               .source.bytes = source, .targets = TSL_TARGET_FX2, .profile = profile}));
}

const char *listing_of(const compiled *result) {
    static tsl_blob latest;
    tsl_blob_free(&latest);
    assert_that(result->status == TSL_OK, "%s", result->messages);
    assert_ok(tsl_bytecode_disassemble(&(tsl_bytecode_desc){.bytes = result->blob.bytes, .size = result->blob.size},
                                       &latest, NULL));
    return latest.bytes;
}

static void keep_first(void *user, const tsl_shader_cost *cost) {
    static char profiles[2][16];
    tsl_shader_cost *kept = user;
    if (!kept->profile && cost->stage == kept->stage) {
        *kept = *cost;
        snprintf(profiles[cost->stage], sizeof profiles[0], "%s", cost->profile);
        kept->profile = profiles[cost->stage];
    }
}

tsl_shader_cost cost_of(const compiled *result, tsl_shader_stage stage) {
    tsl_shader_cost cost = {.stage = stage};
    assert_that(result->status == TSL_OK, "%s", result->messages);
    assert_ok(tsl_bytecode_measure(&(tsl_bytecode_desc){.bytes = result->blob.bytes, .size = result->blob.size},
                                   keep_first, &cost, NULL));
    require(cost.profile);
    return cost;
}

static rig_effect *load(rig_side side, const compiled *result) {
    /* Each shader draws once, so llvmpipe's optimiser would take most of the time. */
    setenv("GALLIVM_PERF", "nopt", 0);
    tsl_error error;
    rig_effect *effect = rig_load(side, result->blob.bytes, result->blob.size, &error);
    assert_that(effect, "%s", error.message);
    return effect;
}

rig_effect *load_fx2(const compiled *result) {
    static const char *const profiles[] = {"spirv", "hlsl", "metal"};
    rig_effect *effect = load(RIG_MOJO, result);
    const unsigned char *bytes;
    size_t size;
    for (size_t i = 0; (bytes = rig_bytecode(effect, i / 3, &size)) != NULL; i++) {
        const MOJOSHADER_parseData *data =
            MOJOSHADER_parse(profiles[i % 3], "entry", bytes, (unsigned)size, NULL, 0, NULL, 0, NULL, NULL, NULL);
        assert_that(data->error_count == 0, "%s: %s", profiles[i % 3], data->errors[0].error);
        MOJOSHADER_freeParseData(data);
    }
    return effect;
}

const MOJOSHADER_effectParam *parameter_of(const MOJOSHADER_effect *effect, const char *name) {
    int i = 0;
    while (strcmp(effect->params[i].value.name, name) != 0) {
        require(++i < effect->param_count);
    }
    return &effect->params[i];
}

static void draw(rig_effect *effect, rig_picture *picture) {
    tsl_error error;
    require(effect);
    assert_that(rig_render(effect, (rig_draw){0}, picture, &error) == TSL_OK, "%s", error.message);
    rig_free(effect);
}

const char *difference_from_glsl(const char *source, uint32_t flags, bool *is_flat) {
    static rig_picture glsl, ours;
    static char difference[200];
    const compiled *result = compile_well(source);
    draw(load(RIG_GL330, result), &glsl);
    draw(load_fx2(compile_fx2(source, flags)), &ours);
    *is_flat = true;
    for (uint32_t i = 0; i < ours.target_count * RIG_SIZE * RIG_SIZE * 4; i++) {
        uint32_t target = i / 4 / RIG_SIZE / RIG_SIZE, y = i / 4 / RIG_SIZE % RIG_SIZE, x = i / 4 % RIG_SIZE;
        double got = (double)ours.pixels[target][y][x][i % 4], wanted = (double)glsl.pixels[target][y][x][i % 4];
        *is_flat = *is_flat && got == (double)ours.pixels[target][0][0][i % 4];
        if (!(fabs(got - wanted) <= 4e-3 * fmax(1, fabs(wanted)))) {
            snprintf(difference, sizeof difference, "channel %u of pixel %u,%u is %g, and %g in GLSL", i % 4, x, y, got,
                     wanted);
            return difference;
        }
    }
    return NULL;
}

void assert_draws_as_glsl(const char *source, uint32_t flags) {
    bool is_flat;
    const char *difference = difference_from_glsl(source, flags, &is_flat);
    assert_that(!difference, "%s", difference);
    require(!is_flat);
}
