/* The instructions and registers that shaders come to, and that they draw what the GLSL draws. */
#include "binaries.h"

#include <string.h>

#define SAMPLER                                                                                                        \
    "texture t; sampler s = sampler_state { Texture = <t>; MinFilter = Linear; MagFilter = Linear; MipFilter = None; " \
    "};\n"

typedef struct example {
    const char *source;
    uint32_t slots;       /* the most that it may take, or 0 */
    const char *parts[3]; /* of its listing; one that starts with ! is absent */
} example;

static void run_examples(const example *examples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const example *one = &examples[i];
        const compiled *result = compile_fx2(one->source, TSL_COMPILE_STRICT | TSL_COMPILE_WARNINGS_AS_ERRORS);
        const char *listing = listing_of(result);
        tsl_shader_cost cost = cost_of(result, strstr(one->source, "VS()") ? TSL_STAGE_VERTEX : TSL_STAGE_PIXEL);
        uint32_t slots = cost.arithmetic_slots + cost.texture_slots;
        assert_that(!one->slots || slots <= one->slots, "%s\ntakes %u slots", one->source, slots);
        for (size_t k = 0; k < 3 && one->parts[k]; k++) {
            bool is_absent = one->parts[k][0] == '!';
            assert_that(!strstr(listing, one->parts[k] + is_absent) == is_absent, "%s\nagainst '%s'", one->source,
                        one->parts[k]);
        }
        assert_draws_as_glsl(one->source, 0);
    }
}

#define RUN_EXAMPLES(...)                            \
    static const example examples[] = {__VA_ARGS__}; \
    run_examples(examples, TEST_COUNT(examples))

TEST(instructions_do_all_they_can) {
    RUN_EXAMPLES(
        {PS "{ return saturate(-abs(uv) * uv.y + 0.5); }" AS_PS("3_0"), 1, {"mad_sat oC0", "_abs"}},
        {PS "{ float4 c = uv; c.r += 0.1; c.g += 0.2; c.b += 0.3; c.a += 0.4; return c; }" AS_PS("3_0"),
         1,
         {"add oC0"}},
        {PS "{ float unused = sin(uv.x); return (uv + 1) * (uv + 1) * (2 * 3 - 5); }" AS_PS("3_0"), 2, {"!sincos"}},
        {SAMPLER PS "{ float4 c = tex2D(s, uv.xy); return lerp(c, c.wzyx, uv.x); }" AS_PS("2_0"), 3, {"lrp"}},
        {PS "{ return dot(uv.xy, uv.xy) + 1; }" AS_PS("3_0"), 2, {"dp2add"}},
        {PS "{ return float4(normalize(uv.xyw), 1); }" AS_PS("3_0"), 5, {"rsq"}},
        {PS "{ return float4(sin(uv.x), cos(uv.x), 0, 0); }" AS_PS("2_0"), 15, {"sincos r"}},
        {PS "{ return uv.x < 0.4 ? uv : 0.5; }" AS_PS("3_0"), 2, {"cmp oC0"}},
        {PS "{ return any(uv.xyz * 2) ? uv : 1; }" AS_PS("3_0"), 3, {"dp3"}},
        {PS "{ clip(uv.xy - 0.3); return uv; }" AS_PS("2_0"), 4, {"texkill"}},
        {PS "{ return uv.yxxw; }" AS_PS("2_0"), 4, {"!.yxxw"}},
        {"float4x4 m = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};" VS
         "{ p = mul(float4(p.xyz, 1), m); uv = mul(m, uv); }" AS_VS("2_0"),
         9,
         {"dp4 oPos.w", "mad oT0"}});
}

TEST(lookups_of_every_kind) {
    RUN_EXAMPLES(
        {SAMPLER PS "{ return tex2Dproj(s, uv) + tex2Dbias(s, float4(uv.yx, 0, 1)); }" AS_PS("2_0"),
         8,
         {"texldp r0, t0", "texldb"}},
        {SAMPLER PS "{ return tex2Dgrad(s, uv.xy, ddx(uv.xy), ddy(uv.yx)) + fwidth(uv); }" AS_PS("3_0"),
         0,
         {"texldd", "dsx"}},
        {SAMPLER PS "{ return texCUBE(s, float3(uv.xy - 0.5, 1)); }" AS_PS("2_0"), 0, {"dcl_cube s0"}},
        {SAMPLER PS "{ return tex3D(s, uv.xyx); }" AS_PS("2_0"), 0, {"dcl_volume s0"}},
        {SAMPLER VS "{ uv = tex2Dlod(s, float4(uv.xy, 0, 0)); }" AS_VS("3_0"), 0, {"texldl"}},
        {SAMPLER "float4 tap(sampler x, float2 at) { return tex2D(x, at); }" PS
                 "{ return tap(s, uv.xy); }" AS_PS("3_0"),
         1,
         {"texld oC0"}},
        {"float4 PS(float2 at : VPOS, float face : VFACE) : COLOR0 { return at.xyxy * (face > 0 ? 1 : 2); }" AS_PS(
             "3_0"),
         0,
         {"dcl vPos.xy", "dcl vFace"}},
        {"void PS(float4 uv : TEXCOORD0, out float4 a : COLOR0, out float4 b : COLOR1, out float z : DEPTH) { a = uv; "
         "b = -uv; z = uv.x; }" AS_PS("2_0"),
         0,
         {"mov oC1", "mov oDepth"}});
}

/* None of these fits ps_2_0 in the way that is tried first. */
TEST(other_ways_are_tried_before_a_shader_is_raised) {
    RUN_EXAMPLES(
        {SAMPLER PS
         "{ float4 c = 0; for (int i = 0; i < 25; i++) c += tex2D(s, uv.xy + i * 0.01); return c; }" AS_PS("2_0"),
         0,
         {"ps_2_0"}},
        {SAMPLER PS "{ float4 c[16], sum = 0; for (int i = 0; i < 16; i++) c[i] = tex2D(s, uv.xy + float2(i % 4 + 1, i "
                    "/ 4 + 1) * 0.1);"
                    "for (i = 0; i < 16; i++) sum += abs(c[i]); return sum; }" AS_PS("2_0"),
         65,
         {"ps_2_0"}},
        {PS "{ return sin(uv * 9 + uv.yzxw) + cos(uv * 7 + uv.wzyx); }" AS_PS("2_0"), 24, {"!sincos"}});
    const char *many =
        text_of("float4 a[20];" PS "{ %s return uv; }" AS_PS("2_0"), repeated("uv = uv * a[#] + a[#] * a[#];", 20));
    assert_int_equal(cost_of(compile_fx2(many, TSL_COMPILE_STRICT), TSL_STAGE_PIXEL).preshader_instructions, 0);
}

TEST(branches_and_loops_are_real_where_they_should_be) {
    RUN_EXAMPLES(
        {PS "{ [branch] if (uv.x < 0.5) uv = sqrt(uv); return uv; }" AS_PS("3_0"), 0, {"if_lt"}},
        {PS "{ [branch] if (uv.x < 0.5) uv = sqrt(uv); return uv; }" AS_PS("2_0"), 0, {"!if_"}},
        {SAMPLER PS "{ [branch] if (uv.x < 0.5) uv = sqrt(tex2D(s, uv.yx * 2)); return uv; }" AS_PS("3_0"),
         0,
         {"if_lt"}},
        {"bool on : register(b3) = true;" VS "{ if (on) uv *= 2; }" AS_VS("2_0"), 0, {"if b3"}},
        {"int n : register(i2) = 5;" VS "{ for (int i = 0; i < n; i++) uv *= 1.1; }" AS_VS("2_0"), 0, {"rep i2"}},
        {SAMPLER "int n = 5;" PS
                 "{ float4 c = 0; for (int i = 0; i < n; i++) c += tex2D(s, uv.xy * i); return c; }" AS_PS("3_0"),
         0,
         {"rep i0", "!break"}},
        {PS "{ for (int i = 0; i < 4; i++) uv *= uv.y + 1; return uv; }" AS_PS("3_0"), 8, {"!rep"}},
        {PS "{ [loop] for (int i = 0; i < 4; i++) uv *= 1.5; return uv; }" AS_PS("3_0"), 8, {"defi i0, 4"}},
        {PS "{ float a = uv.x, b = 1; [loop] for (int i = 0; i < 5; i++) { float t = a; a = b; b = t; } return "
            "float4(a, b, 0, 0); }" AS_PS("3_0"),
         0,
         {"rep"}},
        {PS "{ float n = 0; while (n < 300.3 + uv.x * 320) n++; return n; }" AS_PS("3_0"), 0, {"break_"}},
        {PS "{ for (int i = 0; i < 64; i++) { if (uv.x > 2.03) break; uv += 0.125; } return uv; }" AS_PS("3_0"),
         40,
         {"rep"}},
        {PS "{ float c = 0; for (int i = 0; i < 4 && i < uv.x * 8; i++) c += 1; return c; }" AS_PS("2_0"), 0, {"!rep"}},
        {PS "{ float c = 0; [unroll(4)] for (int i = 0; i < uv.x * 4; i++) c += 1; return c; }" AS_PS("2_0"),
         0,
         {"!rep"}},
        {PS "{ [unroll(2)] for (int i = 0; i < 5; i++) uv *= 2; return uv; }" AS_PS("2_0"), 0, {"!rep"}});
}

TEST(arrays_are_addressed_where_the_profile_can) {
#define TABLE "float4 table[4] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};"
    RUN_EXAMPLES({TABLE VS "{ uv = table[uv.x * 3 + 0.5]; }" AS_VS("2_0"), 0, {"mova", "[a0.x]"}},
                 {TABLE "float4 pick(float4 t[4], int i) { return t[i]; }" VS
                        "{ uv = pick(table, uv.y * 3 + 0.5); }" AS_VS("3_0"),
                  0,
                  {"[a0.x]"}},
                 {TABLE "int turns = 3;" VS "{ for (int i = 0; i < turns; i++) uv += table[i]; }" AS_VS("2_0"),
                  0,
                  {"rep i0", "c1[a0.x]"}},
                 {"float4 table[2] : register(c0) = {1, 2, 3, 4, 5, 6, 7, 8}; int turns = 2;" VS
                  "{ for (int i = 0; i < turns; i++) uv += table[i]; }" AS_VS("2_0"),
                  0,
                  {"rep i2"}},
                 {TABLE "int k = 1;" VS "{ uv += table[k + 1] * table[k]; }" AS_VS("2_0"), 0, {"mova"}},
                 {TABLE PS "{ return table[uv.x * 4]; }" AS_PS("2_0"), 0, {"cmp", "!a0"}});
}

TEST(numbers_at_the_edges) {
    RUN_EXAMPLES({VS "{ uv = uv.x > 0.1 ? 1 / uv.x : uv.x > 0.2 ? log(uv.x) : 5; }" AS_VS("2_0"), 0, {"min"}},
                 {PS "{ return min(uv, 1e30) + (uv.x * 1e-12 > 0.4e-12); }" AS_PS("3_0"), 0, {"exp"}},
                 {PS "{ int i = uv.x * 32; return float4(i & 12, i >> 2, i << 1, ~i); }" AS_PS("3_0"), 0, {"frc"}},
                 {PS "{ return (int)(uv.x * 32 + 25) % 41; }" AS_PS("3_0"), 0, {"frc"}});
}

TEST(a_vertex_shader_can_leave_out_an_infinity_from_a_branch_or_a_loop) {
#define UNLESS_ZERO(how) VS "{ float d = floor(uv.x * 2), r = 1; " how " r += 2 / d; uv = d > 0 ? r : uv; }"
    RUN_EXAMPLES({UNLESS_ZERO("[branch] if (uv.y > 0.3)") AS_VS("3_0"), 0, {"if_lt"}},
                 {UNLESS_ZERO("[loop] for (int i = 0; i < 3; i++)") AS_VS("3_0"), 0, {"rep"}});
}

TEST(a_guard_decides_whatever_it_guards) {
#define WHEN(test) "float j, k;" PS "{ return " test " ? uv * 2 : uv; }" AS_PS("2_0")
    RUN_EXAMPLES({WHEN("k > 0 && j / k > 0.5"), 0, {"preshader"}}, {WHEN("j / k > 0.5 && k > 0"), 0, {"preshader"}},
                 {WHEN("k <= 0 || j / k <= 0.5"), 0, {"preshader"}}, {WHEN("k >= 1 && j / k >= 0"), 0, {"preshader"}},
                 {WHEN("j / k < 0.5 || k < 1"), 0, {"preshader"}});
}

TEST(a_multiple_of_a_large_divisor_divides_evenly) {
#define MULTIPLE(of) PS "{ int i = (int)(uv.x * 16) * " #of "; return "
    RUN_EXAMPLES({MULTIPLE(1024) "float4(i / 1024, i % 1024, i >> 10, i & 1024); }" AS_PS("2_0"), 0, {"frc"}},
                 {MULTIPLE(1048576) "i >> 20; }" AS_PS("3_0"), 0, {"frc"}},
                 {MULTIPLE(100000) "i / 100000; }" AS_PS("3_0"), 0, {"frc"}},
                 {PS "{ return frac(uv * 0.001) * 1000; }" AS_PS("3_0"), 3, {"0.001"}});
}

TEST(preshaders_take_what_only_parameters_decide) {
    const char *source =
        "float4 a = {1, 2, 3, 4}; float k = 0.3;" PS "{ return uv * sqrt(a * k) + sin(k); }" AS_PS("3_0");
    tsl_shader_cost with = cost_of(compile_fx2(source, 0), TSL_STAGE_PIXEL);
    tsl_shader_cost without = cost_of(compile_fx2(source, TSL_COMPILE_NO_PRESHADERS), TSL_STAGE_PIXEL);
    require(with.arithmetic_slots <= 2 && with.preshader_instructions > 0);
    require(without.arithmetic_slots > 10 && without.preshader_instructions == 0);
    assert_draws_as_glsl(source, 0);
    /* MojoShader's exp is of e, and D3DX's of 2. */
    source = "float k = 0.3;" PS "{ return uv * exp2(k); }" AS_PS("3_0");
    assert_int_equal(cost_of(compile_fx2(source, 0), TSL_STAGE_PIXEL).preshader_instructions, 0);
}

static uint32_t register_of(const char *source, const char *name) {
    rig_effect *effect = load_fx2(compile_fx2(source, 0));
    const MOJOSHADER_effect *mojo = rig_mojo(effect);
    uint32_t number = UINT32_MAX;
    for (int i = 0; i < mojo->object_count; i++) {
        const MOJOSHADER_parseData *shader = rig_shader_of(&mojo->objects[i]);
        for (int k = 0; shader && k < shader->symbol_count; k++) {
            number = strcmp(shader->symbols[k].name, name) == 0 ? shader->symbols[k].register_index : number;
        }
    }
    rig_free(effect);
    return number;
}

TEST(registers_are_given_out_as_asked) {
    const char *samplers = "sampler unused, a, kept : register(s1), b, c : register(ps, s5);" PS
                           "{ return tex2D(c, uv.xy) + tex2D(b, uv.xy) + tex2D(a, uv.xy); }" AS_PS("2_0");
    assert_int_equal(register_of(samplers, "a"), 0);
    assert_int_equal(register_of(samplers, "b"), 2);
    assert_int_equal(register_of(samplers, "c"), 5);
    assert_int_equal(register_of(samplers, "unused"), UINT32_MAX);
    const char *constants = "float4 a, b : register(vs, c3) : register(ps, c9); float4x4 m;" PS
                            "{ return mul(uv + a, m) + b; }" AS_PS("2_0");
    assert_int_equal(register_of(constants, "m"), 0);
    assert_int_equal(register_of(constants, "a"), 4);
    assert_int_equal(register_of(constants, "b"), 9);
    const char *pairs = "Texture2D a, b : register(t4); SamplerState s : register(s2);" PS
                        "{ return a.Sample(s, uv.xy) + b.Sample(s, uv.xy); }" AS_PS("4_0");
    assert_int_equal(register_of(pairs, "s+a"), 2);
    assert_int_equal(register_of(pairs, "s+b"), 4);
}

TEST(samplers_come_in_fxcs_order) {
    const char *arrays = "sampler scene, few[4], more[3];" PS
                         "{ return tex2D(scene, uv.xy) + tex2D(few[1], uv.xy) + tex2D(more[2], uv.xy); }" AS_PS("2_0");
    assert_int_equal(register_of(arrays, "more"), 0);
    assert_int_equal(register_of(arrays, "few"), 3);
    assert_int_equal(register_of(arrays, "scene"), 5);
    const char *pairs = "sampler plain, a, b; Texture2D t, u, many[2];" PS
                        "{ return tex2D(plain, uv.xy) + t.Sample(b, uv.xy) + u.Sample(a, uv.xy) + "
                        "many[1].Sample(b, uv.xy); }" AS_PS("2_0");
    assert_int_equal(register_of(pairs, "b+many$1"), 1);
    assert_int_equal(register_of(pairs, "a+u"), 2);
    assert_int_equal(register_of(pairs, "b+t"), 3);
    assert_int_equal(register_of(pairs, "plain"), 4);
}

TEST(flags_change_the_code) {
    const char *source = "float4x4 m;\n" PS "{\n    return mul(uv, m); // the product\n}" AS_PS("3_0");
    assert_int_equal(count_of(listing_of(compile_fx2(source, 0)), "dp4"), 4);
    assert_int_equal(count_of(listing_of(compile_fx2(source, 0)), "the product"), 0);
    assert_int_equal(count_of(listing_of(compile_fx2(source, TSL_COMPILE_ROW_MAJOR)), "mad"), 3);
    const compiled *result = compile_fx2(source, TSL_COMPILE_DEBUG_LINES);
    assert_int_equal(count_of(listing_of(result), "return mul(uv, m); // the product"), 1);
    rig_free(load_fx2(result));
}

TEST(the_judge_of_rules_finds_a_broken_one) {
    /* ps_2_0, mov r0, c0.yxzw, mov oC0, r0 */
    uint32_t words[] = {0xFFFF0200, 0x02000001, 0x800F0000, 0xA0E10000, 0x02000001, 0x800F0800, 0x80E40000, 0xFFFF};
    assert_contains(broken_rule(words, sizeof words), "lacks this swizzle");
    words[3] = 0xA0E40000;
    assert_null(broken_rule(words, sizeof words));
    words[2] = 0x80070000;
    assert_contains(broken_rule(words, sizeof words), "not written");
}

TEST(an_attribute_that_is_declared_whole_is_cut) {
    assert_draws_as_glsl("void VS(inout float4 p : POSITION, int2 at : TEXCOORD0, out float4 uv : TEXCOORD0) {"
                         "uv = at.xyxy; } " AS_VS("2_0"),
                         0);
    const char *listing =
        listing_of(compile_bare("float4 main(int4 at : TEXCOORD0) : POSITION { return at; }", "vs_2_0"));
    assert_contains(listing, "frc");
}

TEST(an_array_of_shaders_may_have_null_in_it) {
    const char *source = "int Which = 1;" PS "{ return uv; } PixelShader All[] = {NULL, compile ps_2_0 PS()};"
                         "technique T { pass { PixelShader = (All[Which]); } }";
    assert_draws_as_glsl(source, 0);
    assert_contains(listing_of(compile_fx2(source, 0)), "/* 0 */ null");
}

TEST_MAIN(RUN(an_attribute_that_is_declared_whole_is_cut), RUN(an_array_of_shaders_may_have_null_in_it),
          RUN(instructions_do_all_they_can), RUN(lookups_of_every_kind),
          RUN(other_ways_are_tried_before_a_shader_is_raised), RUN(branches_and_loops_are_real_where_they_should_be),
          RUN(arrays_are_addressed_where_the_profile_can), RUN(numbers_at_the_edges),
          RUN(a_guard_decides_whatever_it_guards),
          RUN(a_vertex_shader_can_leave_out_an_infinity_from_a_branch_or_a_loop),
          RUN(a_multiple_of_a_large_divisor_divides_evenly), RUN(preshaders_take_what_only_parameters_decide),
          RUN(registers_are_given_out_as_asked), RUN(samplers_come_in_fxcs_order), RUN(flags_change_the_code),
          RUN(the_judge_of_rules_finds_a_broken_one))
