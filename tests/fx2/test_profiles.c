/* Which profile a shader comes out in, what is refused, and what is said about it. */
#include "binaries.h"

#include <string.h>

#define STEP "uv = frac(uv * uv.y + 0.#1);"

static void assert_profiles(const compiled *result, const char *vertex, const char *pixel) {
    assert_string_equal(cost_of(result, TSL_STAGE_VERTEX).profile, vertex);
    assert_string_equal(cost_of(result, TSL_STAGE_PIXEL).profile, pixel);
}

static const char *pair_of(const char *body, const char *vertex, const char *pixel) {
    return text_of(VS "{}\n" PS "{ %s return uv; }\n"
                      "technique T { pass { VertexShader = compile %s VS(); PixelShader = compile %s PS(); } }",
                   body, vertex, pixel);
}

TEST(a_long_shader_is_raised_with_its_partner) {
    const char *source = pair_of(repeated(STEP, 40), "vs_2_0", "ps_2_0");
    const compiled *result = compile_fx2(source, 0);
    assert_profiles(result, "vs_3_0", "ps_3_0");
    assert_contains(
        result->messages,
        "warning: this needs 81 arithmetic instruction slots, and ps_2_0 has 64, so 'PS' is raised to ps_3_0");
    assert_contains(result->messages, "note: 'VS' is raised to vs_3_0 with the other shader of its pass");
    assert_int_equal(try_fx2(source, TSL_COMPILE_STRICT)->status, TSL_ERROR_LIMIT);
    require(try_fx2(source, TSL_COMPILE_WARNINGS_AS_ERRORS)->status != TSL_OK);
    assert_profiles(compile_fx2(pair_of(repeated(STEP, 31), "vs_2_0", "ps_2_0"), TSL_COMPILE_STRICT), "vs_2_0",
                    "ps_2_0");
}

TEST(raising_reaches_through_arrays_and_keeps_colours_clamped) {
    const char *source =
        "void VS(inout float4 p : POSITION, float4 uv : TEXCOORD0, out float4 c : COLOR0) { c = uv * 3; }\n"
        "float4 A(float4 c : COLOR0) : COLOR0 { return c; } float4 B(float4 c : COLOR0) : COLOR0 { return ddx(c); }\n"
        "float4 C() : COLOR0 { return 1; } float pick;\n"
        "PixelShader all[2] = {compile ps_2_0 A(), compile ps_2_0 B()};\n"
        "technique T { pass { VertexShader = compile vs_2_0 VS(); PixelShader = (all[pick]); } pass { PixelShader = "
        "compile ps_2_0 C(); } }";
    const char *listing = listing_of(compile_fx2(source, 0));
    assert_int_equal(count_of(listing, "ps_3_0"), 2);
    assert_int_equal(count_of(listing, "ps_2_0"), 1);
    assert_contains(listing, "mul_sat o1");
    assert_draws_as_glsl(source, 0);
}

TEST(other_profiles_take_the_nearest) {
    static const char *const cases[][4] = {{"vs_1_1", "ps_1_4", "vs_2_0", "ps_2_0"},
                                           {"vs_4_0_level_9_1", "ps_4_0_level_9_3", "vs_2_0", "ps_2_0"},
                                           {"vs_2_a", "ps_2_b", "vs_2_0", "ps_2_0"},
                                           {"vs_4_0", "ps_5_0", "vs_3_0", "ps_3_0"},
                                           {"vs_2_0", "ps_4_0", "vs_3_0", "ps_3_0"}};
    const uint32_t harsh = TSL_COMPILE_STRICT | TSL_COMPILE_WARNINGS_AS_ERRORS;
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        const compiled *result = compile_fx2(pair_of("", cases[i][0], cases[i][1]), harsh);
        assert_profiles(result, cases[i][2], cases[i][3]);
        assert_contains(result->messages, text_of("note: %s is compiled as %s", cases[i][1], cases[i][3]));
    }
    assert_profiles(compile_fx2(pair_of(repeated(STEP, 40), "vs_2_0", "ps_2_b"), harsh), "vs_3_0", "ps_3_0");
    const compiled *mixed = compile_fx2(pair_of("", "vs_2_0", "ps_3_0"), harsh);
    assert_profiles(mixed, "vs_2_0", "ps_3_0");
    assert_string_equal(mixed->messages, "");
}

static void assert_says(const char *source, tsl_status status, const char *message) {
    const compiled *result = try_fx2(source, 0);
    assert_contains(result->messages, message);
    assert_int_equal(result->status, status);
}

TEST(each_limit_of_model_2_is_named) {
    static const char *const cases[][2] = {
        {"float4 PS(float2 at : VPOS) : COLOR0 { return at.x; }" AS_PS("2_0"), "ps_2_0 does not have the input VPOS"},
        {"sampler s;" PS "{ return tex2Dlod(s, uv); }" AS_PS("2_0"), "does not have lookups with a level"},
        {"sampler s;" VS "{ uv = tex2Dlod(s, uv); }" AS_VS("2_0"), "vs_2_0 does not have textures"},
        {"void VS(inout float4 p : POSITION, out float3 n : NORMAL) { n = p.xyz; }" AS_VS("2_0"), "the output NORMAL0"},
        {"float4 PS(out float4 c : COLOR2) : COLOR0 { return c = 1; }" AS_PS("2_0"), "COLOR2 without COLOR1"},
        {"float4 a : register(c40);" PS "{ return a; }" AS_PS("2_0"), "41 constant registers, and ps_2_0 has 32"},
        {PS "{ while (uv.x < 2) uv += 1; return uv; }" AS_PS("2_0"), "this loop does not unroll"},
        {VS "{ while (uv.x < 2) uv += 1; }" AS_VS("2_0"), "cannot leave a loop"},
        {"sampler s;" PS "{ for (int i = 0; i < 5; i++) uv = tex2D(s, uv.xy); return uv; }" AS_PS("2_0"),
         "dependent texture reads, and ps_2_0 has 3"},
        {"sampler s[3];" PS
         "{ float4 c = 0; for (int i = 0; i < 33; i++) c += tex2D(s[i % 3], uv.xy + i / 3); return c; }" AS_PS("2_0"),
         "33 texture slots, and ps_2_0 has 32"},
        {"sampler s;" PS
         "{ float4 c = 0; for (int i = 0; i < 40; i++) c += tex2D(s, uv.xy + i); return c; }" AS_PS("2_0"),
         "40 texture slots, and ps_2_0 has 32"}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        assert_says(cases[i][0], TSL_OK, cases[i][1]);
        assert_int_equal(try_fx2(cases[i][0], TSL_COMPILE_STRICT)->status, TSL_ERROR_LIMIT);
    }
}

TEST(passing_a_limit_of_model_3_is_an_error) {
    assert_says("float4 a[300];" VS "{ uv = a[uv.x]; }" AS_VS("3_0"), TSL_ERROR_LIMIT,
                "300 constant registers, and vs_3_0 has 256");
    assert_says(text_of("%s" PS "{ return 0 %s; }" AS_PS("2_0"), repeated("sampler s#;", 17),
                        repeated("+ tex2D(s#, uv.xy)", 17)),
                TSL_ERROR_LIMIT, "17 samplers, and ps_3_0 has 16");
    assert_says(text_of("float4 PS(%s float z : COLOR0) : COLOR0 { return z %s; }" AS_PS("3_0"),
                        repeated("float4 v# : TEXCOORD#,", 10), repeated("+ v#", 10)),
                TSL_ERROR_LIMIT, "more inputs, and ps_3_0 has 10");
    assert_says(
        text_of("void VS(%s inout float4 p : POSITION) {}" AS_VS("3_0"), repeated("inout float4 v# : TEXCOORD#,", 12)),
        TSL_ERROR_LIMIT, "13 outputs, and vs_3_0 has 12");
    assert_says(text_of(PS "{ %s uv *= 2; return uv; }" AS_PS("3_0"), repeated("while (uv.x < #)", 5)), TSL_ERROR_LIMIT,
                "levels of loops");
    assert_says(PS "{ while (uv.x < 9) while (uv.y < 8) while (uv.z < 7) uv += 1; return uv; }" AS_PS("3_0"),
                TSL_ERROR_LIMIT, "needs a constant bound of at most 255 iterations");
    assert_says(PS "{ [loop] for (int i = 0; i < 70000; i++) uv.x += uv.y; return uv; }" AS_PS("3_0"), TSL_ERROR_LIMIT,
                "more than 65025 iterations");
    assert_says(PS "{ [unroll] for (int i = 0; i < 20000; i++) uv.x = frac(uv.x * uv.y); return uv; }" AS_PS("3_0"),
                TSL_ERROR_LIMIT, "instruction slots, and ps_3_0 has 32768");
    assert_says(PS "{ [unroll] for (int i = 0; i >= 0; i *= 1) uv.x = 1; return uv; }" AS_PS("3_0"), TSL_ERROR_LIMIT,
                "more than 2000000 steps");
}

TEST(what_direct3d_9_lacks_is_refused_by_name) {
    static const char *const cases[][2] = {
        {"Texture2D t;" PS "{ return t.Load(uv.xyz); }", "Load needs Shader Model 4"},
        {"Texture2D t; SamplerState s;" PS "{ return t.Sample(s, uv.xy, int2(1, 0)); }",
         "an offset needs Shader Model 4"},
        {"Texture2DArray t; SamplerState s;" PS "{ return t.Sample(s, uv.xyz); }", "a texture array needs"},
        {PS "{ return (int)uv.x ^ 5; }", "operation on bits needs"},
        {PS "{ return (uint)uv.x - 1u; }", "wrap around below 0 needs Shader Model 4"},
        {PS "{ return (int)uv.x * 1664525000; }", "past 16777216 needs Shader Model 4"},
        {PS "{ return asint(uv.x); }", "bits of a float needs"},
        {"float4 PS(float4 at : SV_Position) : SV_Target { return at.z; }", "z and w of a pixel's position"},
        {"float4 PS(nointerpolation float4 v : TEXCOORD0) : COLOR0 { return v; }", "nointerpolation needs"},
        {"float4 PS(float4 v : WIND) : COLOR0 { return v; }", "no semantic WIND0"},
        {"float4 PS() : COLOR1 { return 1; }", "must write COLOR0"},
        {"sampler s;" PS "{ return tex2D(s, uv.xy) + texCUBE(s, uv.xyz); }", "'s'"},
        {"float4 a : register(c1), b : register(c1);" PS "{ return uv * a + b; }",
         "the registers of 'b' overlap those of 'a'"}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        assert_says(text_of("%s" AS_PS("4_0"), cases[i][0]), TSL_ERROR_FORMAT, cases[i][1]);
    }
    assert_says("sampler s;" VS "{ uv = tex2D(s, uv.xy); }" AS_VS("3_0"), TSL_ERROR_FORMAT, "vertex shader");
    compile_fx2(
        "Texture2D t; float4 PS(float4 at : SV_Position) : SV_Target { float4 unused = t.Load(0); return 1; }" AS_PS(
            "2_0"),
        TSL_COMPILE_STRICT);
}

TEST(what_may_be_computed_otherwise_is_warned_of) {
    static const char *const cases[][2] = {
        {PS "{ return (uint)uv.x - 1u; }", "wrap around below 0 is computed as a float"},
        {PS "{ return (int)uv.x * 1664525000; }", "past 16777216 is computed as a float"},
        {"float a[2];" PS "{ for (int i = 0; i < 3; i++) uv += a[i]; return uv; }",
         "this index reaches 2, but there are 2 elements"},
        {"sampler s; float r;" PS "{ for (float x = 0; x < r; x++) uv += tex2D(s, uv.xy); return uv; }",
         "use tex2Dlod"},
        {"float4 PS(centroid float4 v : TEXCOORD0) : COLOR0 { return v; }", "centroid"}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        assert_says(text_of("%s" AS_PS("3_0"), cases[i][0]), TSL_OK, cases[i][1]);
    }
}

TEST(a_bare_shader_has_a_table_and_no_preshader) {
    const compiled *result =
        compile_bare("float4 tint = 2; float4 main(float4 c : COLOR0) : COLOR0 { return c * sqrt(tint); }", "ps_2_0");
    assert_int_equal(result->status, TSL_OK);
    assert_memory_equal(result->blob.bytes, "\x00\x02\xFF\xFF", 4);
    assert_contains(listing_of(result), "float4 tint;");
    assert_int_equal(cost_of(result, TSL_STAGE_PIXEL).preshader_instructions, 0);
    result = compile_bare(
        "void main(inout float4 p : POSITION, out float f : FOG, out float s : PSIZE) { f = p.z; s = 2; }", "vs_1_1");
    assert_contains(listing_of(result), "mov oFog, v0.z");
    assert_contains(listing_of(result), "mov oPts");
}

TEST_MAIN(RUN(a_long_shader_is_raised_with_its_partner), RUN(raising_reaches_through_arrays_and_keeps_colours_clamped),
          RUN(other_profiles_take_the_nearest), RUN(each_limit_of_model_2_is_named),
          RUN(passing_a_limit_of_model_3_is_an_error), RUN(what_direct3d_9_lacks_is_refused_by_name),
          RUN(what_may_be_computed_otherwise_is_warned_of), RUN(a_bare_shader_has_a_table_and_no_preshader))
