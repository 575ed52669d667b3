/* Whole shaders: how their inputs, outputs, samplers and uniform arguments are wired. */
#include "compare/rig.h"
#include "compiler/compiled.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define WITH_BOTH(vs, ps) "\ntechnique { pass { VertexShader = compile " vs "; PixelShader = compile " ps "; } }\n"

static rig_picture picture;

static void draw(rig_side side, const char *source) {
    const compiled *result = compile_well(source);
    tsl_error error;
    rig_effect *effect = rig_load(side, result->blob.bytes, result->blob.size, &error);
    assert_that(effect && rig_render(effect, (rig_draw){0}, &picture, &error) == TSL_OK, "%s\n%s", error.message,
                compiled_glsl(result, 0));
    rig_free(effect);
}

/* The pixel in column 7 and row 5, where TEXCOORD0 is (7.5, 5.5) / 32. */
static void assert_draws(const char *source, float red, float green, float blue, float alpha) {
    for (rig_side side = RIG_GL330; side <= RIG_ES300; side++) {
        draw(side, source);
        const float *pixel = picture.pixels[0][5][7], expected[] = {red, green, blue, alpha};
        for (int i = 0; i < 4; i++) {
            assert_that(fabsf(pixel[i] - expected[i]) < 1e-3f, "%s\ngives %g in channel %d", source, (double)pixel[i],
                        i);
        }
    }
}

/* Two pixel shaders over the same globals draw the same picture, which is not flat. */
static void assert_same(const char *globals, const char *first, const char *second) {
    static rig_picture earlier;
    for (rig_side side = RIG_GL330; side <= RIG_ES300; side++) {
        for (int i = 0; i < 2; i++) {
            char source[2048];
            snprintf(source, sizeof source, "%s\nfloat4 PS(float2 uv : TEXCOORD0) : COLOR { %s }" WITH_PS, globals,
                     i ? second : first);
            earlier = picture;
            draw(side, source);
        }
        const float *a = &picture.pixels[0][0][0][0], *b = &earlier.pixels[0][0][0][0];
        bool varies = false;
        for (int i = 0; i < RIG_SIZE * RIG_SIZE * 4; i++) {
            assert_that(fabsf(a[i] - b[i]) < 1e-2f, "%s\ndiffers from\n%s", first, second);
            varies |= a[i] != a[i % 4];
        }
        require(varies);
    }
}

TEST(the_picture_has_direct3d_coordinates) {
    assert_draws(
        "float4 PS(float2 p : VPOS, float2 uv : TEXCOORD) : COLOR { return float4(p, ddx(uv.x), ddy(uv.y)); }" WITH_PS,
        7.5f, 5.5f, 1.0f / 32, 1.0f / 32);
    assert_draws(
        "struct V { float4 p : SV_Position; };"
        "V VS(float4 p : POSITION) { V v = { float4(p.xy, 0.25, 1) * 2 }; return v; }"
        "float4 PS(V v) : SV_Target { return v.p; }" WITH_BOTH("vs_4_0_level_9_1 VS()", "ps_4_0_level_9_3 PS()"),
        7.5f, 5.5f, 0.25f, 2);
    /* Direct3D clips below a depth of 0, where OpenGL would go on to -1. */
    assert_draws("float4 VS(float4 p : POSITION) : POSITION { return float4(p.xy, -0.25, 1); }"
                 "float4 PS() : COLOR { return 1; }" WITH_BOTH("vs_3_0 VS()", "ps_3_0 PS()"),
                 RIG_BLANK, RIG_BLANK, RIG_BLANK, RIG_BLANK);
}

TEST(a_mirrored_triangle_shows_its_other_face) {
    float faces[2];
    for (int i = 0; i < 2; i++) {
        char source[512];
        snprintf(source, sizeof source,
                 "float4 VS(float4 p : POSITION) : POSITION { p.x *= %d; return p; }"
                 "float4 PS(float f : VFACE, bool b : SV_IsFrontFace) : COLOR { return float4(f, b, 0, 0); }%s",
                 1 - 2 * i, WITH_BOTH("vs_3_0 VS()", "ps_3_0 PS()"));
        draw(RIG_GL330, source);
        faces[i] = picture.pixels[0][5][7][0];
        assert_near(picture.pixels[0][5][7][1], faces[i] > 0, 0);
    }
    assert_near(faces[0] * faces[1], -1, 0);
}

TEST(stages_meet_by_semantic) {
    assert_draws("struct Inner { float2 b : texcoord3; float c : Fog; }; struct O { float4 p : POSITION; Inner i; };"
                 "void VS(inout float4 p : POSITION, out Inner i, out float3 w : WorldPos) { i.b = float2(1, 2); i.c = "
                 "3; w = 4; }"
                 "float4 PS(float w : WORLDPOS0, float c : FOG0, float4 b : TEXCOORD3) : COLOR { return float4(b.yw, "
                 "c, w); }" WITH_BOTH("vs_3_0 VS()", "ps_3_0 PS()"),
                 2, 1, 3, 4);
    assert_draws(
        "struct P { float a; float b[2]; };"
        "float4 VS(float4 p : POSITION, out P s : TEXCOORD1) : POSITION { s = (P)float3(5, 6, 7); return p; }"
        "float4 PS(float b[2] : TEXCOORD2, nointerpolation int a : TEXCOORD1, float none : COLOR1_centroid) : COLOR"
        "{ return float4(a, b[0], b[1], none); }" WITH_BOTH("vs_3_0 VS()", "ps_3_0 PS()"),
        5, 6, 7, 0);
}

TEST(a_matrix_takes_a_register_for_each_column) {
    assert_draws(
        "float4 VS(float4 p : POSITION, out float2x3 m : TEXCOORD0, out row_major float2x2 r : TEXCOORD4) : POSITION"
        "{ m = float2x3(1, 2, 3, 4, 5, 6); r = float2x2(7, 8, 9, 10); return p; }"
        "float4 PS(float2 last : TEXCOORD2, float2x2 r : TEXCOORD4) : COLOR { return float4(last, r[0]); }" WITH_BOTH(
            "vs_3_0 VS()", "ps_3_0 PS()"),
        3, 6, 7, 9);
}

TEST(colours_are_clamped_before_shader_model_3) {
#define BRIGHT                                                                                                 \
    "float4 VS(float4 p : POSITION, out float4 c : COLOR) : POSITION { c = float4(2, -1, 0.5, 1); return p; }" \
    "float4 PS(float4 c : COLOR) : COLOR { return c; }"
    assert_draws(BRIGHT WITH_BOTH("vs_1_1 VS()", "ps_2_0 PS()"), 1, 0, 0.5f, 1);
    assert_draws(BRIGHT WITH_BOTH("vs_3_0 VS()", "ps_3_0 PS()"), 2, -1, 0.5f, 1);
}

TEST(a_pixel_shader_has_several_targets) {
    draw(RIG_ES300,
         "struct O { float4 c[2] : COLOR0; float d : DEPTH; };"
         "O PS(out float2 third : SV_Target2) { O o = { (float4)1, (float4)2, 0.5 }; third = 3; return o; }" WITH_PS);
    assert_int_equal(picture.target_count, 3);
    assert_near(picture.pixels[1][5][7][0], 2, 0);
    assert_near(picture.pixels[2][5][7][1], 3, 0);
}

TEST(uniform_arguments_come_from_compile) {
    assert_draws("float Scale = 3; struct S { float a, b; }; static const S Pair = { 5, 6 };"
                 "float4 PS(uniform bool on, float4 c : COLOR, uniform float x, uniform S s, uniform int n = 4) : COLOR"
                 "{ return float4(on ? c.x : 9, x, s.b, n); }"
                 "technique { pass { PixelShader = compile ps_2_0 PS(true, Scale * 2, Pair); } }",
                 1, 6, 6, 4);
}

TEST(two_shaders_share_a_static_that_starts_from_a_const_local) {
    assert_draws(
        "float X = 3; float Twice() { const float two = 2; static float kept = two * X; return kept; }"
        "float4 VS(float4 p : POSITION, out float t : TEXCOORD) : POSITION { t = Twice(); return p; }"
        "float4 PS(float t : TEXCOORD) : COLOR { return t + Twice(); }" WITH_BOTH("vs_3_0 VS()", "ps_3_0 PS()"),
        12, 12, 12, 12);
}

TEST(vertex_and_instance_numbers_are_inputs) {
    assert_draws("float4 VS(float4 p : POSITION, uint v : SV_VertexID, uint i : SV_InstanceID, out float2 t : TEXCOORD,"
                 "          out float size : PSIZE) : POSITION { t = float2(v < 100, i + 3); size = 1; return p; }"
                 "float4 PS(float2 t : TEXCOORD) : COLOR { return t.xyxy; }" WITH_BOTH("vs_4_0 VS()", "ps_4_0 PS()"),
                 1, 3, 1, 3);
}

#define TEXTURES "Texture2D A, B; sampler a = sampler_state { Texture = <A>; }, b = sampler_state { Texture = <B>; };"

TEST(lookups_agree_with_each_other) {
    const char *plain = "return tex2D(a, uv);";
    assert_same(TEXTURES, plain, "return tex2Dproj(a, float4(uv * 4, 9, 4));");
    assert_same(TEXTURES, plain, "float4 v = float4(uv, 0, 0); return tex2Dlod(a, v * 1);");
    assert_same(TEXTURES, plain, "return (tex2Dbias(a, float4(uv, 0, 0)) + tex2D(a, uv, ddx(uv), ddy(uv))) / 2;");
    assert_same(TEXTURES, plain,
                "return (A.Sample(b, uv) + A.SampleLevel(b, uv, 0) + A.SampleBias(b, uv, 0) +"
                "        A.SampleGrad(b, uv, ddx(uv), ddy(uv))) / 4;");
    assert_same(TEXTURES, "return tex2D(a, uv.xx);", "return (tex1D(a, uv.x) + tex1Dgrad(a, uv.x, 0, 0)) / 2;");
    assert_same(TEXTURES "samplerCUBE c; sampler v;", "return texCUBE(c, float3(uv, 0.4)) + tex3D(v, uv.xyx);",
                "return texCUBElod(c, float4(uv, 0.4, 0)) + tex3Dproj(v, float4(uv.xyx * 2, 2));");
}

TEST(texels_are_read_by_number) {
    const char *globals = "Texture2D A; SamplerState s { Filter = MIN_MAG_MIP_POINT; AddressU = Wrap; };"
                          "int2 Texel(float2 uv) { uint w, h; A.GetDimensions(w, h); return uv * float2(w, h); }";
    assert_same(globals, "return A.Sample(s, uv);", "return A.Load(int3(Texel(uv), 0));");
    assert_same(globals, "return A.Sample(s, uv / 2, int2(1, 0));", "return A[Texel(uv / 2) + int2(1, 0)];");
}

TEST(samplers_are_passed_to_functions) {
    assert_same(TEXTURES "float4 Inner(sampler s, float2 uv) { sampler2D own = s; return tex2D(own, uv); }"
                         "float4 Outer(float2 uv, sampler2D s) { return Inner(s, uv); }"
                         "float4 Pair(Texture2D t, SamplerState s, float2 uv) { return t.Sample(s, uv); }",
                "return tex2D(a, uv) - 2 * tex2D(b, uv) + A.Sample(b, uv);",
                "return Outer(uv, a) - 2 * Outer(uv, b) + Pair(A, b, uv);");
}

TEST(arrays_of_samplers_take_a_varying_index) {
    assert_same("texture A, B; sampler s[2] = { sampler_state { Texture = <A>; }, sampler_state { Texture = <B>; } };"
                "void Twice(sampler t[2], float2 uv, inout float4 sum) { sum += tex2D(t[1], uv); }"
                "float4 Read(sampler t, float2 uv, inout float weight) { weight += 1; return weight * tex2D(t, uv); }",
                "return 2 * tex2D(s[0], uv) + 4 * tex2D(s[1], uv);",
                "float4 sum = 0; float weight = 0; Twice(s, uv, sum);"
                "for (int i = 0; i < 2; i++) sum += tex2D(s[i], uv) + Read(s[i], uv, weight); return sum;");
    assert_same(
        "texture A, B; sampler s[2] = { sampler_state { Texture = <A>; }, sampler_state { Texture = <B>; } };"
        "struct Hit { float4 color; }; void Add(sampler t, float2 uv, inout float4 sum) { sum += tex2D(t, uv); }"
        "Hit Read(sampler t, float2 uv, inout float weight) { Hit h = { ++weight * tex2D(t, uv) }; return h; }",
        "return 2 * tex2D(s[0], uv) + 3 * tex2D(s[1], uv);",
        "float4 sum = 0; float weight = 0;"
        "for (int i = 0; i < 2; i++) { Add(s[i], uv, sum); sum += Read(s[i], uv, weight).color; } return sum;");
}

TEST(samplers_are_kept_in_structs_and_assigned) {
    const char *globals = "sampler A, B; struct Layer { float scale; sampler map; };"
                          "float4 Read(Layer it, float2 uv) { return tex2D(it.map, uv * it.scale); }";
    const char *plain = "return tex2D(A, uv) - tex2D(B, uv * 2);";
    assert_same(globals, plain, "Layer a = {1, A}, b = a; b.map = B; b.scale = 2; return Read(a, uv) - Read(b, uv);");
    assert_same(globals, plain, "sampler s; s = A; float4 c = tex2D(s, uv); s = B; return c - tex2D(s, uv * 2);");
    assert_same(globals, plain,
                "float4 c = 0; for (int i = 0; i < 2; i++) c += (1 - 2 * i) * tex2D(i ? B : A, uv * (i + 1));"
                "return c;");
}

/* Past 2^24, where a float would lose the low bits. */
TEST(integers_pass_between_the_stages_whole) {
    assert_draws("int High = 1073741824;"
                 "void VS(inout float4 p : SV_Position, out int2 id : ID) { id = int2(High + 5, -High - 3); }"
                 "float4 PS(int2 id : ID) : SV_Target { return float4(id.x - High, id.y + High, 0, 1); }" WITH_BOTH(
                     "vs_4_0 VS()", "ps_4_0 PS()"),
                 5, -3, 0, 1);
}

/* Mesa works such divisions out as it compiles, and the processor traps on them. */
TEST(no_constant_crashes_the_driver) {
    assert_draws("float4 PS() : SV_Target { int least = -2147483647 - 1, by = -1;"
                 "return float4(least / by == least, least % by, 1 << (by + 34), 1); }"
                 "technique { pass { PixelShader = compile ps_4_0 PS(); } }",
                 1, 0, 2, 1);
}

TEST(zero_divided_or_normalized_is_zero_before_shader_model_4) {
    assert_draws("float Zero; float4 PS() : COLOR { return float4(normalize(Zero.xxx), Zero / Zero) + 1; }" WITH_PS, 1,
                 1, 1, 1);
}

TEST(a_large_uint_keeps_its_value_as_an_int_before_shader_model_4) {
    assert_draws("float4 PS() : COLOR { uint u = 0xFFFFFFFE; return (float)(int)u / 4294967296.0; }" WITH_PS, 1, 1, 1,
                 1);
}

TEST(an_array_of_bones_takes_three_vectors_each) {
    const char *source =
        "float4x3 Bones[2] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};"
        "int Which = 1; float4 PS() : COLOR {"
        "return float4(mul(float4(1, 0, 0, 1), Bones[Which]), Bones[Which]._32); }" WITH_PS;
    assert_contains(compiled_glsl(compile_well(source), 0), "uniform vec4 Bones[6];");
    assert_draws(source, 11, 13, 15, 8);
}

TEST_MAIN(RUN(a_large_uint_keeps_its_value_as_an_int_before_shader_model_4),
          RUN(zero_divided_or_normalized_is_zero_before_shader_model_4), RUN(samplers_are_kept_in_structs_and_assigned),
          RUN(integers_pass_between_the_stages_whole), RUN(no_constant_crashes_the_driver),
          RUN(an_array_of_bones_takes_three_vectors_each), RUN(the_picture_has_direct3d_coordinates),
          RUN(a_mirrored_triangle_shows_its_other_face), RUN(stages_meet_by_semantic),
          RUN(a_matrix_takes_a_register_for_each_column), RUN(colours_are_clamped_before_shader_model_3),
          RUN(a_pixel_shader_has_several_targets), RUN(uniform_arguments_come_from_compile),
          RUN(two_shaders_share_a_static_that_starts_from_a_const_local), RUN(vertex_and_instance_numbers_are_inputs),
          RUN(lookups_agree_with_each_other), RUN(texels_are_read_by_number), RUN(samplers_are_passed_to_functions),
          RUN(arrays_of_samplers_take_a_varying_index))
