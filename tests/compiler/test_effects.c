/* The effect language, as it comes out in a .tfx. */
#include "compiler/compiled.h"

#include <string.h>

static const compiled *everything(void) {
    char *source = test_read_file("data/everything.fx");
    const compiled *result = compile_well(source);
    free(source);
    assert_string_equal(result->messages, "");
    return result;
}

static const tsl_effect_variable *parameter(const compiled *result, const char *name) {
    const tsl_effect_variable *variable = tsl_effect_describe(result->effect, tsl_effect_find(result->effect, name));
    assert_that(variable, "there is no parameter %s", name);
    return variable;
}

static void assert_state(const tsl_effect_state *state, tsl_state_id id, uint32_t value) {
    assert_that(state->setting.id == id && state->setting.value.u == value, "%s is state %d with %u", state->name,
                state->setting.id, state->setting.value.u);
}

TEST(parameters_keep_their_defaults_and_annotations) {
    const compiled *result = everything();
    assert_int_equal(tsl_effect_reflect(result->effect)->parameter_count, 16);
    assert_string_equal(parameter(result, "Title")->strings[0], "Everything\tat once");
    assert_string_equal(parameter(result, "Title")->annotations[0].strings[0], "A. Person");
    assert_string_equal(parameter(result, "Notes")->strings[1], "second");
    require(parameter(result, "World")->is_shared && parameter(result, "World")->annotations[0].values[0].u == 1);

    const tsl_effect_variable *tint = parameter(result, "Tint");
    assert_string_equal(tint->semantic, "Diffuse");
    assert_near(tint->values[2].f, 0.25, 0);
    assert_near(tint->annotations[1].values[1].f, 2, 0);
    assert_int_equal(tint->annotations[2].values[0].i, 16);
    assert_near(parameter(result, "Unused")->values[0].f, 2.5, 0);

    const tsl_effect_variable *lights = parameter(result, "Lights");
    assert_string_equal(lights->type_name, "Light");
    require(lights->elements == 2 && lights->value_count == 20 && lights->members[1].kind == TSL_KIND_BOOL);
    require(lights->members[2].rows == 2 && lights->members[2].columns == 3);
}

TEST(samplers_keep_their_states) {
    const compiled *result = everything();
    const tsl_effect_sampler *base = parameter(result, "Base")->samplers;
    assert_string_equal(tsl_effect_reflect(result->effect)->parameters[base->texture.parameter].name, "Picture");
    assert_state(&base->states[0], TSL_STATE_MIN_FILTER, TSL_FILTER_ANISOTROPIC);
    assert_state(&base->states[1], TSL_STATE_MAG_FILTER, TSL_FILTER_POINT);
    assert_state(&base->states[2], TSL_STATE_MAX_ANISOTROPY, 16);
    require(base->states[3].is_computed);
    assert_state(&base->states[4], TSL_STATE_BORDER_COLOR, 0xFFFF0080);
    assert_near(base->states[5].setting.value.f, -1, 0);

    const tsl_effect_sampler *shared = parameter(result, "Shared")->samplers;
    assert_state(&shared->states[1], TSL_STATE_MAG_FILTER, TSL_FILTER_LINEAR);
    assert_state(&shared->states[2], TSL_STATE_MIP_FILTER, TSL_FILTER_POINT);
}

TEST(passes_keep_their_states_and_shaders) {
    const tsl_effect_info *info = tsl_effect_reflect(everything()->effect);
    const tsl_effect_pass *first = info->techniques[0].passes, *second = first + 1,
                          *modern = info->techniques[1].passes;
    assert_string_equal(info->techniques[0].annotations[0].strings[0], "Pass=First;");
    assert_int_equal(first->annotations[0].values[0].i, 7);
    assert_state(&first->states[0], TSL_STATE_BLEND, 1);
    assert_state(&first->states[1], TSL_STATE_BLEND_SOURCE, TSL_FACTOR_SOURCE_ALPHA);
    assert_state(&first->states[2], TSL_STATE_BLEND_DESTINATION, TSL_FACTOR_INVERSE_SOURCE_ALPHA);
    assert_state(&first->states[3], TSL_STATE_COLOR_WRITE, TSL_WRITE_RED | TSL_WRITE_BLUE);
    require(first->states[4].is_computed);
    assert_state(&first->states[5], TSL_STATE_BLEND_COLOR, 0xFF00FF00);
    assert_near(first->states[6].setting.value.f, 0.001, 1e-9);
    assert_state(&first->states[7], 0, 0);
    require(first->states[8].setting.unit == 1 && first->unit_count == 1 && first->units[0].unit == 2);

    require(first->shader_counts[TSL_STAGE_PIXEL] == 2 && second->shader_counts[TSL_STAGE_VERTEX] == 0);
    assert_int_equal(second->shaders[TSL_STAGE_PIXEL][0], first->shaders[TSL_STAGE_PIXEL][0]);
    assert_int_equal(modern->shaders[TSL_STAGE_VERTEX][0], first->shaders[TSL_STAGE_VERTEX][0]);
    assert_string_equal(second->name, "");
}

TEST(attributes_and_units_follow_the_rules) {
    const tsl_effect_shader *vertex = tsl_effect_reflect(everything()->effect)->shaders, *pixel = vertex + 1;
    const uint32_t locations[] = {TSL_ATTRIBUTE_POSITION, TSL_ATTRIBUTE_NORMAL, 14, 15}, units[] = {3, 0, 5};
    for (size_t i = 0; i < TEST_COUNT(locations); i++) {
        assert_int_equal(vertex->inputs[i].location, locations[i]);
    }
    assert_int_equal(vertex->bindings[0].unit, 16);
    for (size_t i = 0; i < TEST_COUNT(units); i++) {
        assert_int_equal(pixel->bindings[i].unit, units[i]);
    }
    assert_int_equal(pixel->bindings[2].dimension, TSL_DIMENSION_CUBE);
}

TEST(an_unread_sampler_keeps_its_register) {
    const struct {
        const char *source;
        uint32_t unit;
    } cases[] = {
#define READS_MASK "sampler Mask; float4 PS() : COLOR { return tex2D(Mask, 0); }" WITH_PS
        {"sampler Sprite : register(s0), Pair[2] : register(s1), Height : register(vs, s3);" READS_MASK, 3},
        {"sampler All[16] : register(s0);" READS_MASK, 0},
    };
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        const tsl_effect_info *info = tsl_effect_reflect(compile_well(cases[i].source)->effect);
        assert_int_equal(info->shaders[0].bindings[0].unit, cases[i].unit);
    }
}

/* The offsets are worked out by hand from the rules of std140. */
TEST(the_vulkan_block_is_reflected) {
    const tsl_effect_shader *pixel = &tsl_effect_reflect(everything()->effect)->shaders[1];
    const struct {
        const char *name;
        uint32_t offset, first_value;
    } expected[] = {{"Tint", 0, 0},
                    {"Ambient", 12, 0},
                    {"Lights[0].direction", 16, 0},
                    {"Lights[0].on", 28, 3},
                    {"Lights[0].spread", 32, 4},
                    {"Lights[1].direction", 64, 10},
                    {"Lights[1].on", 76, 13},
                    {"Lights[1].spread", 80, 14},
                    {"Offset", 112, 0},
                    {"Weights", 128, 0},
                    {"Sky", 176, 0}};
    assert_int_equal(pixel->uniform_count, TEST_COUNT(expected));
    for (size_t i = 0; i < TEST_COUNT(expected); i++) {
        assert_string_equal(pixel->uniforms[i].name, expected[i].name);
        assert_int_equal(pixel->uniforms[i].block_offset, expected[i].offset);
        assert_int_equal(pixel->uniforms[i].first_value, expected[i].first_value);
    }
    assert_int_equal(pixel->block_size, 192);
}

TEST(shader_model_4_does_not_interpolate_whole_numbers) {
    const compiled *result =
        compile_well("float4 PS(uint tile : TILE, float fade : FADE) : SV_Target { return tile * fade; }"
                     "technique { pass { PixelShader = compile ps_4_0 PS(); } }");
    assert_contains(compiled_glsl(result, 0), "\nflat in ivec4 v_TILE0;\nin vec4 v_FADE0;\n");
}

TEST(the_glsl_reads_like_the_source) {
    const char *glsl = compiled_glsl(everything(), 1);
    assert_contains(glsl, "uniform Light Lights[2];\n");
    assert_contains(glsl, "vec4 Shade(vec2 uv, int count) {\n");
    assert_contains(glsl, "    for (int i = 0; i < count; i++) {\n"
                          "        light += Lights[i].on ? Lights[i].direction + Lights[i].spread[1] : vec3(0.0);\n");
    assert_contains(glsl,
                    "return texture(Base, uv + Offset) * vec4(Tint * light, 1.0) + texture(Heights_Shared, uv).x;");
    require(!strstr(glsl, "World") && !strstr(glsl, "Place"));
}

TEST(a_switch_rules_out_branches_and_their_samplers) {
    const compiled *result = compile_well(
        "sampler First, Second;"
        "float4 Read(int kind, bool twice) { if (kind == 1) { float4 c = tex2D(First, 0); return twice ? c + "
        "tex2D(Second, 0) : c; }"
        "  else if (kind == 2) return texCUBE(First, 0); return tex3D(Second, 0); }"
        "float4 PS(uniform int kind) : COLOR { return Read(kind + 1, false); }"
        "technique { pass { PixelShader = compile ps_2_0 PS(0); } pass { PixelShader = compile ps_2_0 PS(2); } }");
    assert_contains(compiled_glsl(result, 0), "    vec4 c = texture(First, vec2(0.0));\n    return c;\n}");
    const tsl_effect_shader *last = &tsl_effect_reflect(result->effect)->shaders[1];
    require(last->binding_count == 1 && last->bindings[0].unit == 0 && last->bindings[0].dimension == TSL_DIMENSION_3D);
}

/* WebGL refuses both, where Mesa and glslang do not. */
TEST(no_comma_has_a_void_or_an_array) {
    const char *glsl =
        compiled_glsl(compile_well("float K; struct Pair { float at[2]; };"
                                   "void Grow(inout float x) { if (x > 9) return; x *= 2; }"
                                   "Pair Make(float x) { return (Pair)(x + 1); }"
                                   "float Last(Pair pair) { return pair.at[1]; }"
                                   "float4 PS() : COLOR { Pair p = (Pair)(K * 2); float x = Last((Pair)(K * 3));"
                                   "  for (; x < 8; Grow(x), p = Make(x), clip(x)) {} return p.at[0]; }" WITH_PS),
                      0);
    assert_contains(glsl, "int Grow(inout float x) {\n    if (x > 9.0) {\n        return 0;\n");
    assert_contains(glsl, "    x *= 2.0;\n    return 0;\n}");
    assert_contains(glsl, "    _1 = x + 1.0;\n    return Pair(float[2](_1, _1));\n");
    assert_contains(glsl, "    _1 = K * 2.0;\n    Pair p = Pair(float[2](_1, _1));\n");
    assert_contains(glsl, "float x = (_2 = K * 3.0, Last(Pair(float[2](_2, _2))));");
    assert_contains(glsl, "Grow(x), (p = Make(x)).at[0]");
    assert_contains(glsl, "hlsl_clip_step(x))) {");
}

TEST(old_and_odd_spellings_compile) {
    compile_well("texture Map = NULL; PixelShader None = null; technique { pass { PixelShader = (None); } }");
    compile_well(
        "texture Texture; sampler Sampler = sampler_state { Texture = <Texture>; }; Texture other;"
        "float4 VertexShader(float4 p : POSITION) : POSITION { return p; }"
        "float4 PixelShader(float2 line : TEXCOORD) : COLOR { float linear = 1, pass = 2, point = 3, compile = 4;"
        "  return tex2D(Sampler, line) * linear * pass * point * compile; }"
        "technique { pass { VertexShader = compile vs_1_1 VertexShader(); PixelShader = compile ps_1_4 PixelShader(); "
        "} }");
    compile_well(
        "inline const float F(void) { return 1; };; struct { float a; } Nameless; unsigned int N; float const X = 1;"
        "struct S { float a; }; static sampler Free; sampler Copy = sampler_state { Texture = NULL; }, Second = Copy;"
        "float4 PS(in float4 c : COLOR) : COLOR { struct S s = (struct S)0; ; {} return F() + Nameless.a + s.a + N; "
        "}" WITH_PS);
}

TEST(on_vulkan_the_vertex_shader_writes_what_nobody_does) {
    const compiled *result = compile_with((tsl_compiler_desc){
        .source.bytes = "void VS(inout float4 p : POSITION) {}"
                        "float4 PS(float4 c : COLOR0, float4 t : TEXCOORD0) : COLOR { return c * t; } technique {"
                        "pass { VertexShader = compile vs_3_0 VS(); PixelShader = compile ps_3_0 PS(); } }",
        .targets = TSL_TARGET_VULKAN});
    const char *text = tsl_effect_code(result->effect, 0, TSL_TARGET_VULKAN, NULL);
    assert_contains(text, "layout(location = 1) out vec4 v_TEXCOORD0;");
    assert_contains(text, "v_COLOR0 = vec4(1, 1, 1, 1);\n    v_TEXCOORD0 = vec4(0, 0, 0, 1);");
}

TEST_MAIN(RUN(on_vulkan_the_vertex_shader_writes_what_nobody_does), RUN(parameters_keep_their_defaults_and_annotations),
          RUN(samplers_keep_their_states), RUN(passes_keep_their_states_and_shaders),
          RUN(attributes_and_units_follow_the_rules), RUN(an_unread_sampler_keeps_its_register),
          RUN(the_vulkan_block_is_reflected), RUN(shader_model_4_does_not_interpolate_whole_numbers),
          RUN(the_glsl_reads_like_the_source), RUN(a_switch_rules_out_branches_and_their_samplers),
          RUN(no_comma_has_a_void_or_an_array), RUN(old_and_odd_spellings_compile))
