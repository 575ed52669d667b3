/* Joining two stages by semantic, wherever each comes from. */
#include "effect/rig.h"

#include "effect/layout.h"

#define VERTEX_ONLY "technique T { pass { VertexShader = compile vs_3_0 V(); CullMode = CW; } }\n"

GL_TEST(the_sprite_effect_lends_either_stage) {
    tsl_effect *sprite = tsl_effect_gl_sprite(r->gl);
    assert_ok(tsl_state_set_unit(r->stack, 0, TSL_STATE_TEXTURE_2D, headless_texture(WHITE, 0xFF00FFFF)));
    glVertexAttrib4f(TSL_ATTRIBUTE_COLOR, 1, 1, 0, 1);
    assert_draws(r, sprite, GREEN);
    assert_draws(r, rig_effect(r, "technique T { pass { ColorWriteEnable = Red; } }"), CLEARED);
    assert_int_equal(rig_pixel(r, 0, 0), RED);
    assert_draws(r,
                 rig_effect(r, "void V(inout float4 p : POSITION, out float4 c : COLOR0) { c = float4(0, 0, 1, 1); }\n"
                               "technique T { pass { VertexShader = compile vs_2_0 V(); PixelShader = null; } }"),
                 BLUE);

    /* XNA's matrices have the translation in their last row. */
    SET(sprite, "MatrixTransform", 0.5f, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 1, 0, 0.5f, 0.5f, 0, 1);
    rig_draw(r, (tsl_pass){.effect = rig_effect(r, TINTED PASS(""))});
    require(rig_pixel(r, 16, 15) == RED && rig_pixel(r, 15, 15) == CLEARED && rig_pixel(r, 16, 16) == CLEARED);
}

GL_TEST(a_varying_that_nothing_writes_is_0_0_0_1) {
    tsl_effect *effect = rig_effect(r, "float4 P(float4 a : TEXCOORD3, nointerpolation float4 b : COLOR1,\n"
                                       "         float4 c : COLOR0) : COLOR {\n"
                                       "    return float4(a.w * c.r, a.x + a.y + a.z + b.x, b.w, 1);\n"
                                       "}\n" PASS(""));
    assert_draws(r, effect, RED | BLUE);
}

GL_TEST(a_colour_that_nothing_writes_is_white) {
    assert_draws(r,
                 rig_effect(r, "void V(inout float4 p : POSITION) {}\n"
                               "float4 P(float4 c : COLOR0) : COLOR { return c; }\n" BOTH_STAGES),
                 WHITE);
}

GL_TEST(integers_and_floats_meet_under_one_semantic) {
    const char *pixel = "float4 P(int2 a : A, float b : B, int4 c : C) : SV_Target { return float4(a, b, c.w); }\n"
                        "technique T { pass { PixelShader = compile ps_4_0 P(); } }";
    const char *vertex = "void V(inout float4 p : SV_Position, out float2 a : A, out int b : B) { a = float2(1, 0.5); "
                         "b = 1; }\ntechnique T { pass { VertexShader = compile vs_4_0 V(); } }";
    tsl_pass partner = {.effect = rig_effect(r, vertex)};
    assert_int_equal(rig_draw(r, (tsl_pass){.effect = rig_effect(r, pixel), .partner = &partner}), RED | BLUE);
}

GL_TEST(a_flat_input_comes_from_the_first_vertex_where_that_can_be_chosen) {
    tsl_effect *effect = rig_effect(r, "void V(inout float4 p : POSITION, uint id : SV_VertexID, out uint which : ID) {"
                                       "which = id; } float4 P(uint which : ID) : COLOR { return which < 2; }"
                                       "technique T { pass { VertexShader = compile vs_4_0 V();"
                                       "PixelShader = compile ps_4_0 P(); } }");
    assert_draws(r, effect, r->es ? 0 : WHITE);
    if (!r->es) {
        GLint convention;
        glGetIntegerv(GL_PROVOKING_VERTEX, &convention);
        assert_int_equal(convention, GL_LAST_VERTEX_CONVENTION);
    }
}

GL_TEST(no_clip_plane_is_on_in_a_pass) {
    tsl_pass pass = {.effect = rig_effect(r, TINTED PASS("ClipPlaneEnable = ClipPlane1;"))};
    assert_ok(tsl_state_set(r->stack, TSL_STATE_CLIP_PLANES, r->es ? 0 : 5));
    assert_ok(tsl_effect_begin(&pass, NULL));
    assert_int_equal(peek(r->stack, TSL_STATE_CLIP_PLANES, 0).u, 0);
    assert_ok(tsl_effect_end(&pass));
    assert_int_equal(peek(r->stack, TSL_STATE_CLIP_PLANES, 0).u, r->es ? 0 : 5);
}

GL_TEST(a_struct_with_a_sampler_is_set_by_its_paths) {
    tsl_effect *effect =
        rig_effect(r, "struct Layer { float4 tint; sampler2D map; }; Layer layers[2];\n"
                      "float4 P() : COLOR { return tex2D(layers[1].map, 0.2) * layers[1].tint; }\n" PASS(""));
    SET(effect, "layers[1].tint", 0, 1, 1, 1);
    SET_TEXTURE(effect, "layers[1].map", headless_texture(RED | GREEN, 0));
    assert_draws(r, effect, GREEN);
}

GL_TEST(the_pixel_shader_decides_the_interpolation) {
    tsl_effect *flat = rig_effect(r, "float4 P(nointerpolation float2 uv : TEXCOORD0, centroid float4 c : COLOR0)\n"
                                     "    : COLOR { return c * float4(frac(uv), 1, 1); }\n" PASS(""));
    assert_draws(r, flat, BLUE);
    tsl_pass vertex = {.effect = rig_effect(r, "void V(inout float4 p : POSITION, inout nointerpolation float2 uv : "
                                               "TEXCOORD0) {}\n" VERTEX_ONLY)};
    tsl_effect *smooth = rig_effect(r, "float4 P(float2 uv : TEXCOORD0) : COLOR { return uv.x; }\n" PASS(""));
    assert_in_range(rig_draw(r, (tsl_pass){.effect = smooth, .partner = &vertex}) & 255, 130, 133);
}

/* The two have every name in common, and no meaning. Some names are also members, swizzles, or words of a layout. */
GL_TEST(a_partner_of_another_effect_keeps_its_own_names) {
    tsl_pass vertex = {.effect = rig_effect(r, "struct Look { float4 color; float x; }; Look look; float4 color;\n"
                                               "float x, location, es = 1; sampler2D S; static float kept = 0.2;\n"
                                               "float4 mine(Look it) { return it.color * it.x * es; }\n"
                                               "void V(inout float4 p : POSITION, out float4 c : COLOR0) {\n"
                                               "    c = mine(look) + color.x * x * location * kept;\n"
                                               "    c.a = tex2Dlod(S, 0.2).a;\n"
                                               "}\n" VERTEX_ONLY)};
    tsl_pass pixel = {.effect =
                          rig_effect(r, "struct Look { int color; }; Look look; float2 color; int x;\n"
                                        "float location, es; sampler2D S; static int kept = 1;\n"
                                        "float mine(Look it) { return it.color * color.y * x * kept; }\n"
                                        "float4 P(float4 c : COLOR0) : COLOR {\n"
                                        "    return float4(c.r, mine(look) + location + es, tex2D(S, 0.2).b, c.a);\n"
                                        "}\n" PASS("")),
                      .partner = &vertex};
    SET(vertex.effect, "look", 0.1f, 0, 0, 0, 2);
    SET(vertex.effect, "color", 1);
    SET(vertex.effect, "x", 0.5f);
    SET(vertex.effect, "location", 2);
    SET_TEXTURE(vertex.effect, "S", headless_texture(0x77000011, 0));
    SET(pixel.effect, "look", 2);
    SET(pixel.effect, "color", 0, 0.1f);
    SET(pixel.effect, "x", 3);
    SET_TEXTURE(pixel.effect, "S", headless_texture(0x22000044, 0));
    /* The partner's CullMode would hide the quad. */
    assert_int_equal(rig_draw(r, pixel), 0x77669944);

    /* The other way round it does. */
    pixel.partner = NULL;
    vertex.partner = &pixel;
    assert_int_equal(rig_draw(r, vertex), CLEARED);
    assert_int_equal(watch.links, 1);
}

/* The compiler keeps such names apart, but the format does not ask it to. */
GL_TEST(samplers_of_one_name_keep_their_own_units) {
    tsl_blob file = compile("sampler2D S, Same;\n"
                            "void V(inout float4 p : POSITION, out float4 c : COLOR0) { c = tex2Dlod(S, 0.2); }\n"
                            "float4 P(float4 c : COLOR0) : COLOR { return c + tex2D(Same, 0.2); }\n" BOTH_STAGES,
                            0);
    int renamed = 0;
    for (char *at; (at = memmem(file.bytes, file.size, "S_vs", 4)) != NULL; renamed++) {
        memcpy(at, (const char[]){'S', 'a', 'm', 'e'}, 4);
    }
    require(renamed > 0);
    tsli_tfx_seal(file.bytes, file.size);
    tsl_effect *effect = rig_effect(r, TINTED PASS(""));
    assert_ok(tsl_effect_reload(effect, file.bytes, file.size, NULL));
    tsl_blob_free(&file);
    SET_TEXTURE(effect, "S", headless_texture(RED, 0));
    SET_TEXTURE(effect, "Same", headless_texture(BLUE, 0));
    assert_draws(r, effect, RED | BLUE);
}

GL_TEST(the_sprite_s_names_are_free_to_use) {
    tsl_effect *effect = rig_effect(r, "float4 MatrixTransform = {0, 1, 0, 1};\n"
                                       "float4 P() : COLOR { return MatrixTransform; }\n" PASS(""));
    assert_draws(r, effect, GREEN);
}

GL_TEST(partners_are_followed_and_checked) {
    tsl_effect *effect = rig_effect(r, TINTED PASS("") "technique Empty { pass A {} pass B {} }");
    tsl_pass tinted = {.effect = effect}, b = {.effect = effect, .technique = "Empty", .name = "B", .partner = &tinted};
    tsl_pass a = {.effect = effect, .technique_index = 1, .partner = &b};
    assert_int_equal(rig_draw(r, a), RED);
    tinted.partner = &a;
    assert_status(tsl_effect_begin(&a, NULL), TSL_ERROR_LIMIT);

    tsl_error error;
    b.name = "C";
    assert_status(tsl_effect_begin(&a, &error), TSL_ERROR_NOT_FOUND);
    assert_string_equal(error.message, "technique 'Empty' has no pass 'C'");
    b.effect = effect_of(NULL, TINTED PASS(""));
    assert_status(tsl_effect_begin(&a, &error), TSL_ERROR_ARGUMENT);
    assert_contains(error.message, "same tsl_effect_gl");
    tsl_effect_destroy(b.effect);
}

GL_TEST(a_driver_s_refusal_is_reported_and_remembered) {
    tsl_pass pass = {.effect = rig_effect(r, TINTED PASS(""))};
    tsl_error error;
    watch.spoils = "Tint";
    for (int again = 0; again < 2; again++) {
        assert_status(tsl_effect_begin(&pass, &error), TSL_ERROR_SYSTEM);
        assert_contains(error.message, "the driver cannot compile 'P'");
        assert_contains(error.message, "spoilt");
        watch.spoils = NULL;
    }
    watch.fails_links = true;
    assert_status(tsl_effect_prepare(&(tsl_pass){.effect = rig_effect(r, TINTED PASS(""))}, &error), TSL_ERROR_SYSTEM);
    assert_contains(error.message, "the driver cannot link 'P'");
}

GL_TEST(a_program_is_linked_once_and_only_when_needed) {
    tsl_pass pass = {.effect = rig_effect(r, TINTED PASS(""))};
    assert_int_equal(watch.links, 0);
    tsl_state_recorder_take(r->recorder);
    assert_ok(tsl_effect_prepare(&pass, NULL));
    assert_string_equal(tsl_state_recorder_take(r->recorder), "");
    assert_int_equal(watch.links, 1);
    assert_int_equal(rig_draw(r, pass), RED);
    assert_int_equal(watch.links, 1);
}

TEST_MAIN(RUN(a_colour_that_nothing_writes_is_white), RUN(integers_and_floats_meet_under_one_semantic),
          RUN(a_flat_input_comes_from_the_first_vertex_where_that_can_be_chosen), RUN(no_clip_plane_is_on_in_a_pass),
          RUN(a_struct_with_a_sampler_is_set_by_its_paths), RUN(the_sprite_effect_lends_either_stage),
          RUN(a_varying_that_nothing_writes_is_0_0_0_1), RUN(the_pixel_shader_decides_the_interpolation),
          RUN(a_partner_of_another_effect_keeps_its_own_names), RUN(samplers_of_one_name_keep_their_own_units),
          RUN(the_sprite_s_names_are_free_to_use), RUN(partners_are_followed_and_checked),
          RUN(a_driver_s_refusal_is_reported_and_remembered), RUN(a_program_is_linked_once_and_only_when_needed))
