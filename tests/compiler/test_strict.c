/* What fxc refuses, and we give a meaning: a warning, or when strict an error, whatever the target. */
#include "compiler/compiled.h"

#include <stdio.h>
#include <string.h>

typedef struct refusal {
    const char *source, *what;
} refusal;

static const uint32_t targets[] = {TSL_TARGET_GL330, TSL_TARGET_ES300, TSL_TARGET_VULKAN, TSL_TARGET_FX2};

static bool says(const char *source, uint32_t target, uint32_t flags, const char *what) {
    char expected[256];
    snprintf(expected, sizeof expected, "%s: fxc refuses %s", flags ? "error" : "warning", what);
    const compiled *result =
        compile_with((tsl_compiler_desc){.source.bytes = source, .targets = target, .flags = flags});
    bool is_right = strstr(result->messages, expected) && (result->status == TSL_OK) == !flags;
    if (!is_right) {
        printf("%s\nwants %s, and gives:\n%s\n", source, expected, result->messages);
    }
    return is_right;
}

static void check_all(const refusal *refusals, size_t count, const char *before, const char *after) {
    int wrong = 0;
    for (size_t i = 0; i < count; i++) {
        char source[1024];
        snprintf(source, sizeof source, "%s%s%s", before, refusals[i].source, after);
        bool is_right = true;
        for (size_t k = 0; is_right && k < 2 * TEST_COUNT(targets); k++) {
            is_right = says(source, targets[k / 2], k % 2 ? TSL_COMPILE_STRICT : 0, refusals[i].what);
        }
        wrong += !is_right;
    }
    assert_int_equal(wrong, 0);
}

TEST(in_declarations) {
    static const refusal refusals[] = {
        {"sampler S = sampler_state { Texture = (Implied); };", "'Implied', which is not declared"},
        {"struct S { sampler a; }; S s;", "samplers and textures in the parameter 's'"},
        {"struct { float a; };", "a struct with neither a name nor a variable"},
        {"row_major float4 v;", "'row_major' or 'column_major' on a 'float4'"},
        {"row_major column_major float4x4 m;", "a matrix that is both"},
        {"const const float c = 1;", "a second 'const'"},
        {"out float o;", "'in' or 'out' on 'o'"},
        {"void F(float a = 1, float b) {}", "'b', which has no default"},
        {"void F(const out float a) {}", "'const' on the 'out' parameter 'a'"},
        {"float x < int a = 1; int a = 2; >;", "a second annotation called 'a'"},
        {"void F(float a) { float a = 1; }", "the local 'a', which has the name of a parameter"},
        {"void F() {} void G() { return F(); }", "a call after 'return'"},
    };
    check_all(refusals, TEST_COUNT(refusals), "", " float4 PS() : COLOR { return 0; }" WITH_PS);
}

TEST(in_bodies) {
    static const refusal refusals[] = {
        {"float never; r = never;", "reading 'never', which is never given a value"},
        {"const float c;", "the const 'c' without a value"},
        {"if (V) r = 1;", "a 'float4' as a condition"},
        {"[loop] [unroll] for (int i = 0; i < 2; i++) r++;", "[unroll] together with [loop]"},
        {"switch ((int)V.x) { case 0: r = 1; default: r++; break; }", "a case that does not end in 'break'"},
        {"for (int i = 0; i < 2; i++) switch (i) { default: continue; }", "'continue' in a switch"},
        {"r = M._m00_11.y;", "a swizzle that counts both from 0 and from 1"},
        {"r = 1 / 0;", "an integer division by zero"},
    };
    check_all(refusals, TEST_COUNT(refusals), "float4 V; float4x4 M; float4 PS() : COLOR { float r = 0; ",
              " return r; }" WITH_PS);
}

TEST(a_shader_too_long_for_its_profile_is_refused_on_every_target) {
    const char *source = "float4 PS(float4 v : TEXCOORD0) : COLOR { for (int i = 0; i < 70; i++) v = v * v.yzwx + 1;"
                         " return v; } technique { pass { PixelShader = compile ps_2_0 PS(); } }";
    for (size_t i = 0; i < TEST_COUNT(targets); i++) {
        tsl_compiler_desc desc = {.source.bytes = source, .targets = targets[i]};
        assert_ok(compile_with(desc)->status);
        desc.flags = TSL_COMPILE_STRICT;
        assert_contains(compile_with(desc)->messages, "slots");
        assert_status(compile_with(desc)->status, TSL_ERROR_LIMIT);
    }
}

/* Effects for Direct3D 10 and 11 often carry these beside techniques that we can run. */
TEST(what_fxc_takes_and_nothing_uses_compiles_in_silence) {
    static const char *const sources[] = {
        "BlendState Add { BlendEnable[0] = true; };",
        "Texture2D<int> Counts; Texture2DMS<float4> Samples;",
        "[numthreads(8, 8, 1)] void CS() {}",
        "float Noisy(float x) { return noise(x); }",
        "float a[2]; float Pick(int i) { return a[i]; } float Dead() { return Pick(5); }",
        "_Pragma(\"pack_matrix(row_major)\") float4x4 m;",
    };
    for (size_t i = 0; i < TEST_COUNT(sources); i++) {
        char source[512];
        snprintf(source, sizeof source, "%s float4 PS() : COLOR { return 0; }" WITH_PS, sources[i]);
        const compiled *result = compile_with((tsl_compiler_desc){.source.bytes = source, .flags = TSL_COMPILE_STRICT});
        assert_that(result->status == TSL_OK && !result->messages[0], "%s\n%s", sources[i], result->messages);
    }
}

TEST_MAIN(RUN(in_declarations), RUN(in_bodies), RUN(a_shader_too_long_for_its_profile_is_refused_on_every_target),
          RUN(what_fxc_takes_and_nothing_uses_compiles_in_silence))
