/* Small programs give HLSL's answer through MojoShader: in each profile, from a preshader, and from constants. */
#include "binaries.h"
#include "compiler/cases.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum way { IN_SHADER, IN_PRESHADER, FOLDED } way;

static const char *effect_for(const hlsl_case *one, const char *profile, way how) {
    char *source = cases_effect(one, how == FOLDED, profile);
    const char *text = text_of("%s", source);
    if (profile[0] == 'v') {
        *strstr(source, "technique T {") = '\0';
        text = text_of(
            "%svoid ProbeVS(inout float4 p : POSITION, out float4 v : TEXCOORD0) { v = Probe(); }\n"
            "float4 ProbePS(float4 v : TEXCOORD0) : COLOR0 { return v; }\n"
            "technique T { pass { VertexShader = compile %s ProbeVS(); PixelShader = compile p%s ProbePS(); } }",
            source, profile, profile + 1);
    }
    free(source);
    return text;
}

/* Converts the numbers of a variable from `at` on, and returns where they end. */
static uint32_t as_floats(const tsl_effect_variable *type, const tsl_state_value *values, uint32_t at, float *floats) {
    for (uint32_t element = 0; element == 0 || element < type->elements; element++) {
        for (uint32_t i = 0; i < type->member_count; i++) {
            at = as_floats(&type->members[i], values, at, floats);
        }
        for (uint32_t i = 0; i < type->rows * type->columns; i++, at++) {
            floats[at] = type->kind == TSL_KIND_FLOAT ? values[at].f : (float)values[at].i;
        }
    }
    return at;
}

/* MojoShader cannot read the default of a matrix or a struct, so those are set to what the file holds, as D3DX does. */
static void set_defaults(rig_effect *effect, const compiled *result) {
    tsl_blob tfx;
    tsl_effect *described;
    assert_ok(
        tsl_bytecode_reflect(&(tsl_bytecode_desc){.bytes = result->blob.bytes, .size = result->blob.size}, &tfx, NULL));
    assert_ok(tsl_effect_create(&(tsl_effect_desc){.bytes = tfx.bytes, .size = tfx.size}, &described, NULL));
    const tsl_effect_info *info = tsl_effect_reflect(described);
    for (uint32_t i = 0; i < info->parameter_count; i++) {
        const tsl_effect_variable *parameter = &info->parameters[i];
        float floats[256];
        if (parameter->rows > 1 || parameter->member_count > 0) {
            require(parameter->value_count <= TEST_COUNT(floats));
            require(rig_set(effect, parameter->name, floats, as_floats(parameter, parameter->values, 0, floats)));
        }
    }
    tsl_effect_destroy(described);
    tsl_blob_free(&tfx);
}

static bool gives_answer(const hlsl_case *one, const char *profile, way how) {
    static rig_picture picture;
    if (one->needs_model_4) {
        profile = profile[0] == 'v' ? "vs_4_0" : "ps_4_0";
    }
    const compiled *result = try_fx2(effect_for(one, profile, how), how == IN_SHADER ? TSL_COMPILE_NO_PRESHADERS : 0);
    if (result->status != TSL_OK) {
        bool is_expected = (one->needs_model_4 && how != FOLDED && strstr(result->messages, "needs Shader Model 4")) ||
                           (profile[0] == 'v' && strstr(result->messages, "the vertex shader 'ProbeVS' cannot"));
        printf("%s", is_expected ? "" : text_of("'%s' in %s: %s", one->name, profile, result->messages));
        return is_expected;
    }

    rig_effect *effect = load_fx2(result);
    set_defaults(effect, result);
    assert_ok(rig_render(effect, (rig_draw){0}, &picture, NULL));
    rig_free(effect);
    double red = (double)picture.pixels[0][5][7][0];
    if (fabs(red - one->expect) <= CASES_TOLERANCE) {
        return true;
    }
    printf("'%s' in %s, way %d: %g, not %g\n", one->name, profile, how, red, one->expect);
    return false;
}

static const char *const profiles[] = {"ps_2_0", "ps_3_0", "vs_2_0", "vs_3_0"};

TEST(reference_programs_are_right) {
    hlsl_cases cases = cases_read("../compiler/data/hlsl_semantics.json");
    assert_int_equal(cases.count, 56);
    int wrong = 0;
    for (size_t i = 0; i < cases.count; i++) {
        for (size_t k = 0; k < TEST_COUNT(profiles); k++) {
            wrong += !gives_answer(&cases.items[i], profiles[k], IN_SHADER);
        }
        /* These leave the shader little to do, so the profiles take turns. */
        wrong += !gives_answer(&cases.items[i], profiles[i % 4], IN_PRESHADER);
        wrong += !gives_answer(&cases.items[i], profiles[(i + 1) % 4], FOLDED);
    }
    cases_free(&cases);
    assert_int_equal(wrong, 0);
}

/* One that needs Shader Model 4 may be refused, but is never wrong. */
TEST(corners_are_right) {
    hlsl_cases cases = cases_read("../compiler/data/hlsl_corners.json");
    int wrong = 0;
    for (size_t i = 0; i < cases.count; i++) {
        wrong += !gives_answer(&cases.items[i], profiles[i % 4], IN_SHADER);
        wrong += !gives_answer(&cases.items[i], profiles[(i + 2) % 4], i % 3 ? IN_SHADER : IN_PRESHADER);
    }
    cases_free(&cases);
    assert_int_equal(wrong, 0);
}

TEST_MAIN(RUN(reference_programs_are_right), RUN(corners_are_right))
