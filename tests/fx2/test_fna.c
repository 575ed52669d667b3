/* What FNA would misread: that it now draws right through MojoShader, or is warned of. `./run check d3dx` shows that
 * the same constructs are right in D3DX. */
#include "binaries.h"

#include <string.h>

#define FLAT "float4 Flat(uniform float k) : COLOR0 { return k; }\n"

/* Fails the test if there is any message. */
static rig_effect *load_quietly(const char *source) {
    const compiled *result = compile_fx2(source, 0);
    assert_string_equal(result->messages, "");
    return load_fx2(result);
}

static const MOJOSHADER_effectValue *value_of(const rig_effect *effect, const char *name) {
    return &parameter_of(rig_mojo(effect), name)->value;
}

/* Draws the first pass, and frees the effect. */
static void assert_pixel(rig_effect *effect, double r, double g, double b, double a) {
    static rig_picture picture;
    assert_ok(rig_render(effect, (rig_draw){0}, &picture, NULL));
    rig_free(effect);
    const double wanted[] = {r, g, b, a};
    for (int i = 0; i < 4; i++) {
        assert_near(picture.pixels[0][9][9][i], wanted[i], 1e-5);
    }
}

/* ---- Cloning ---- */

TEST(whatever_lacks_a_name_or_a_value_can_be_cloned) {
    static const char *const sources[] = {
        "technique T { pass {} }",
        "technique { pass P {} }",
        "sampler s = sampler_state { Texture = NULL; }; technique T { pass P { VertexShader = NULL; } }",
        "VertexShader v = NULL; PixelShader p, many[2]; technique T { pass P { PixelShader = p; } }",
        "string empty = \"\", unset, many[2]; technique T < string s = \"\"; > { pass P {} }",
        "texture t; sampler s[2] = {sampler_state {}, sampler_state { Texture = <t>; }}; technique T { pass P {} }",
        "technique T { pass P { BlendFactor = 0x11223344; } }"};
    for (size_t i = 0; i < TEST_COUNT(sources); i++) {
        rig_effect *effect = load_quietly(sources[i]);
        MOJOSHADER_effect *clone = MOJOSHADER_cloneEffect(rig_mojo(effect));
        require(clone && clone->param_count == rig_mojo(effect)->param_count);
        MOJOSHADER_deleteEffect(clone);
        rig_free(effect);
        assert_contains(listing_of(compile_fx2(sources[i], 0)), "technique");
    }
}

/* ---- Choosing a shader ---- */

static const char *choosing_by(const char *index) {
    return text_of(FLAT "int table[3] = {2, 0, 1}, i = 1, minus = -3; uint u = 2; bool b = true; int2 pair = {2, 1};\n"
                        "float f = 0.7, g = 1.5, row[2] = {1, 2}; float3 v = {5, 1, 2};\n"
                        "PixelShader all[4] = {compile ps_2_0 Flat(10), compile ps_2_0 Flat(11),\n"
                        "                      compile ps_2_0 Flat(12), compile ps_2_0 Flat(13)};\n"
                        "technique T { pass { PixelShader = (all[%s]); } }",
                   index);
}

TEST(any_scalars_pick_from_an_array_of_shaders) {
    static const struct {
        const char *index;
        int picked;
    } cases[] = {{"i", 1},          {"u", 2},         {"b", 1},
                 {"1", 1},          {"f * 2", 1},     {"table[i]", 0},
                 {"table[u]", 1},   {"table[0]", 2},  {"table[i + 1] + 2", 3},
                 {"-minus", 3},     {"pair.x", 2},    {"(b ? 2 : 0) + i", 3},
                 {"f + g", 2},      {"v.z", 2},       {"f + g + v.y - i", 2},
                 {"row[0] + g", 2}, {"i * 0 + 3", 3}, {"(i + 100000) % 3", 2},
                 {"minus", 0},      {"i + 4", 3}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        rig_effect *effect = load_quietly(choosing_by(cases[i].index));
        assert_int_equal(rig_mojo(effect)->param_count, 11);
        double grey = 10 + cases[i].picked;
        assert_pixel(effect, grey, grey, grey, grey);
    }
    assert_contains(try_fx2(choosing_by("i * 0 + 4"), 0)->messages, "error: this index is always outside 'all'");
    assert_contains(compile_fx2(choosing_by("pair.y"), 0)->messages, "warning: FNA cannot pick a shader by this part");
    assert_contains(compile_fx2(choosing_by("row[i]"), 0)->messages, "warning: FNA cannot pick a shader by this part");
}

/* ---- Parameters ---- */

TEST(a_row_major_matrix_takes_the_columns_that_fna_sends) {
    static const char *const sources[] = {"row_major float4x4 m;" PS "{ return m[0]; }" AS_PS("2_0"),
                                          "#pragma pack_matrix(row_major)\nstruct S { float4x4 inner; }; S m;" PS
                                          "{ return m.inner[0] * 2 / 2; }" AS_PS("2_0"),
                                          "row_major float4x3 m[2];" VS
                                          "{ uv = float4(m[(int)(uv.x * 0.1)][0], m[1][0].x); }" AS_VS("2_0")};
    for (size_t i = 0; i < TEST_COUNT(sources); i++) {
        rig_effect *effect = load_quietly(sources[i]);
        for (size_t column = 0; column < 4; column++) {
            value_of(effect, "m")->valuesF[4 * column] = (float)column + 1;
        }
        assert_pixel(effect, 1, 2, 3, 4);
    }
    assert_string_equal(
        compile_bare("row_major float2x4 m; float4 main() : COLOR { return m[1]; }", "ps_2_0")->messages, "");
}

TEST(integers_in_a_struct_may_arrive_as_their_bits) {
    rig_effect *effect = load_quietly("struct S { float scale; uint count; bool on; bool off; }; S s[1];" PS
                                      "{ return float4(s[0].scale * s[0].count, s[0].on, s[0].off ? 5 : 6, "
                                      "s[0].count); }" AS_PS("2_0"));
    const MOJOSHADER_effectValue *value = value_of(effect, "s");
    value->valuesF[0] = 0.5f;
    value->valuesI[4] = 70000;
    value->valuesI[8] = 1;
    assert_pixel(effect, 35000, 1, 6, 70000);
}

/* ---- States ---- */

static const MOJOSHADER_effectState *states_of(const rig_effect *effect) {
    return rig_mojo(effect)->techniques[0].passes[0].states;
}

TEST(each_host_gets_the_blend_factor_in_its_own_order) {
    static const char *const spellings[] = {"0x80FF4000", "float4(1, 0.251, 0, 0.502)"};
    for (size_t i = 0; i < TEST_COUNT(spellings); i++) {
        const char *source = text_of("technique T { pass P { BlendFactor = %s; } }", spellings[i]);
        rig_effect *effect = load_quietly(source);
        assert_int_equal((uint32_t)states_of(effect)[0].value.valuesI[0], 0xFF400080);
        rig_free(effect);
        assert_contains(listing_of(compile_fx2(source, 0)), "BlendFactor = 0x80FF4000;");
    }
}

TEST(blend_states_come_in_the_order_that_fna_needs) {
    rig_effect *effect = load_quietly("technique T { pass P { AlphaBlendEnable = false; SrcBlend = One; "
                                      "SeparateAlphaBlendEnable = true; } }");
    const MOJOSHADER_effectState *states = states_of(effect);
    require(states[0].type == MOJOSHADER_RS_SEPARATEALPHABLENDENABLE && states[1].type == MOJOSHADER_RS_SRCBLEND &&
            states[2].type == MOJOSHADER_RS_ALPHABLENDENABLE);
    rig_free(effect);
}

TEST(each_sampler_of_an_array_has_its_own_states) {
    assert_draws_as_glsl("texture a, b; sampler s[2] = {sampler_state { Texture = <a>; MipFilter = None; },\n"
                         "sampler_state { AddressU = Mirror; MipFilter = None; Texture = <b>; }};" PS
                         "{ return tex2D(s[0], uv.xy * 2) - tex2D(s[1], uv.xy * 2); }" AS_PS("2_0"),
                         TSL_COMPILE_WARNINGS_AS_ERRORS);
}

TEST(the_sampler_states_of_a_pass_move_into_its_shader) {
    const char *source = "texture a; sampler s, t = sampler_state { Texture = <a>; AddressU = Clamp; };\n"
                         "sampler other = sampler_state { Texture = <a>; AddressV = Mirror; };" PS
                         "{ return tex2D(s, uv.xy * 2) - tex2D(t, uv.xy * 2); }\n"
                         "technique T { pass P { Sampler[0] = <other>; PixelShader = compile ps_2_0 PS(); "
                         "AddressV[1] = Clamp; MagFilter[0] = Point; }\n"
                         "              pass Plain { PixelShader = compile ps_2_0 PS(); } }";
    assert_draws_as_glsl(source, 0);
    rig_effect *effect = load_quietly(source);
    const MOJOSHADER_effectPass *passes = rig_mojo(effect)->techniques[0].passes;
    assert_int_equal(passes[0].state_count, 1);
    assert_int_equal(rig_mojo(effect)->objects[passes[1].states[0].value.valuesI[0]].shader.sampler_count, 2);
    rig_free(effect);
}

/* ---- Varyings ---- */

static const char *passing(const char *outputs, const char *inputs, const char *model) {
    return text_of("void VS(inout float4 p : POSITION %s) {} float4 PS(%s\n"
                   "technique T { pass { VertexShader = compile vs_%s VS(); PixelShader = compile ps_%s PS(); } }",
                   outputs, inputs, model, model);
}

TEST(varyings_of_the_fixed_pipeline_link) {
    static const char *const semantics[] = {"FOG", "FOG1", "PSIZE1", "DEPTH"};
    for (size_t i = 0; i < TEST_COUNT(semantics); i++) {
        assert_pixel(load_quietly(text_of("void VS(inout float4 p : POSITION, out float2 f : %s, out float t : "
                                          "TEXCOORD15) { f = float2(0.25, 0.75); t = 3; }\n"
                                          "float4 PS(float2 f : %s, float t : TEXCOORD15) : COLOR { return float4(f, "
                                          "t, 1); }\ntechnique T { pass { VertexShader = compile vs_3_0 VS(); "
                                          "PixelShader = compile ps_3_0 PS(); } }",
                                          semantics[i], semantics[i])),
                     0.25, 0.75, 3, 1);
    }
    const char *bare = "void main(inout float4 p : POSITION, out float2 f : FOG) { f = float2(0.25, 0.75); }";
    assert_contains(listing_of(compile_bare(bare, "vs_3_0")), "dcl_fog o1.xy");
}

TEST(a_vertex_shader_writes_all_that_its_pixel_shader_reads) {
    static const char *const models[] = {"2_0", "3_0"};
    for (size_t i = 0; i < TEST_COUNT(models); i++) {
        const char *both = "float4 c : COLOR0, float4 t : TEXCOORD5) : COLOR { return c * 2 + t; }";
        assert_pixel(load_fx2(compile_fx2(passing("", both, models[i]), 0)), 2, 2, 2, 3);
        const char *wider = "float4 t : TEXCOORD0) : COLOR { return t.zwzw + 1; }";
        assert_pixel(load_fx2(compile_fx2(passing(", inout float2 t : TEXCOORD0", wider, models[i]), 0)), 1, 2, 1, 2);
        const char *unread = "float4 c : COLOR0) : COLOR { return 1; }";
        assert_int_equal(cost_of(compile_fx2(passing("", unread, models[i]), 0), TSL_STAGE_VERTEX).arithmetic_slots, 1);
    }
}

/* ---- Arithmetic ---- */

TEST(corners_that_glsl_leaves_undefined_are_direct3ds) {
    assert_pixel(load_quietly("float4 PS(float4 n : TEXCOORD0) : COLOR { return float4(normalize(n.xyz), 1); }"
                              "void VS(inout float4 p : POSITION, out float4 n : TEXCOORD0) { n = 0; }"
                              "technique T { pass { VertexShader = compile vs_2_0 VS(); "
                              "PixelShader = compile ps_2_0 PS(); } }"),
                 0, 0, 0, 1);
    assert_pixel(load_quietly("float zero, two = 2;" PS "{ float x = floor(uv.x / 2); return float4(pow(x, zero), "
                              "pow(x, x), pow(x + 3, two), pow(x - 1, zero)); }" AS_PS("3_0")),
                 1, 1, 9, 1);
    assert_pixel(load_quietly("float tiny = 1e-25;" PS "{ return any(uv.xyx * tiny); }" AS_PS("3_0")), 1, 1, 1, 1);
    assert_pixel(load_quietly("float zero;" VS "{ float r = 1, sum = 0; [loop] for (int i = 0; i < 3; i++) { "
                              "sum += uv.x > 5 ? r : 1; r = 1 / (uv.x * zero); } uv = sum; }" AS_VS("3_0")),
                 3, 3, 3, 3);
}

/* ---- What is left ---- */

TEST(what_cannot_be_written_for_fna_is_a_warning_at_its_line) {
    static const char *const cases[][2] = {
        {"sampler s = sampler_state {\nAddressU = Border; };", "FNA throws on AddressU = Border"},
        {"sampler s[2] = {sampler_state {}, sampler_state {\nBorderColor = 0; }};", "FNA throws on the state BorderC"},
        {"texture t[2]; sampler s = sampler_state {\nTexture = <t[1]>; };", "FNA binds no texture from an array"},
        {"struct A { float4 x; }; struct B { A a; }; B\nb;", "FNA cannot load 'b'"},
        {"struct A { float3 x; float y; }; A\na;", "FNA puts the members after 'a.x' in the wrong place"},
        {"struct A { float4 x; }; A\na = {1, 2, 3, 4};", "FNA loses the default of 'a'"},
        {"float2x2\nm = {1, 2, 3, 4};", "FNA transposes the default of 'm'"},
        {"row_major float2x2\nm : register(c0);", "FNA fills the registers of 'm' by columns"},
        {"struct A { int n; }; A\na;" PS "{ return a.n; }" AS_PS("2_0"),
         "FNA misreads an int in 'a' if it is negative"},
        {"struct A { bool b; }; A\na[4];" VS "{ uv = a[(int)uv.x].b; }" AS_VS("2_0"), "FNA hands this shader the bits"},
        {"technique U { pass {\nAlphaTestEnable = true; } }", "FNA throws on the state AlphaTestEnable"},
        {"technique U { pass {\nMinFilter[0] = Point; } }", "FNA throws on the state MinFilter in a pass"},
        {"technique U { pass {\nFillMode = Point; } }", "FNA does not have FillMode = Point"},
        {"bool on; technique U { pass {\nZEnable = <on>; } }", "FNA takes ZEnable to be 0"},
        {"sampler a, b; float f;" PS "{ return tex2D(a, uv.xy); } PixelShader all[1] = {compile ps_2_0 PS()};"
         "technique U { pass { PixelShader = (all[f]); Sampler[0] = <a>; Sampler[1] = <b>;\nSampler[0] = <b>; } }",
         "FNA ignores Sampler[0]"}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        const compiled *result = compile_fx2(text_of("%s technique Last { pass {} }", cases[i][0]), 0);
        assert_contains(result->messages, text_of("2:1: warning: %s", cases[i][1]));
        require(result->counts[TSL_SEVERITY_WARNING] == 1 && result->counts[TSL_SEVERITY_NOTE] == 0);
    }
    assert_contains(compile_fx2("float4 PS(float f : FOG) : COLOR { return f; }" AS_PS("3_0"), 0)->messages,
                    "warning: FNA cannot link the varying FOG0");
    assert_contains(compile_fx2("float4x4 m; technique T { pass {} }", TSL_COMPILE_ROW_MAJOR)->messages,
                    "warning: FNA fills the registers of 'm' by columns");
}

TEST_MAIN(RUN(whatever_lacks_a_name_or_a_value_can_be_cloned), RUN(any_scalars_pick_from_an_array_of_shaders),
          RUN(a_row_major_matrix_takes_the_columns_that_fna_sends), RUN(integers_in_a_struct_may_arrive_as_their_bits),
          RUN(each_host_gets_the_blend_factor_in_its_own_order), RUN(blend_states_come_in_the_order_that_fna_needs),
          RUN(each_sampler_of_an_array_has_its_own_states), RUN(the_sampler_states_of_a_pass_move_into_its_shader),
          RUN(varyings_of_the_fixed_pipeline_link), RUN(a_vertex_shader_writes_all_that_its_pixel_shader_reads),
          RUN(corners_that_glsl_leaves_undefined_are_direct3ds),
          RUN(what_cannot_be_written_for_fna_is_a_warning_at_its_line))
