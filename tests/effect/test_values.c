/* Parameters with no context: finding, setting, annotations, and what a reload keeps. */
#include "effect/rig.h"

#include <math.h>

static const char source[] =
    "struct Spot { float2 cone; bool on; };\n"
    "struct Light { float3 color; int kind; Spot spots[2]; };\n"
    "Light lights[2];\n"
    "float4x4 World : World; float4x3 Bones[2]; float2x2 Turn = {1, 2, 3, 4};\n"
    "float3 Tint : DIFFUSE < string UIName = \"Tint \\\"A\\\"\"; float2 Range = {0, 2.5}; int Order = -3;\n"
    "                        bool Shown = true; > = {0.5, 0.25, 1};\n"
    "int Count = 3; uint Mask; bool Lit = true; float Weights[3] = {1, 2, 3};\n"
    "string Title = \"Sea\"; texture Map; sampler Maps[2];\n"
    "technique Day < string Script = \"Pass=Only;\"; > { pass Only < float Cost = 1.5; > {} }\n"
    "technique Night { pass {} pass Second {} }\n";

#define assert_holds(effect, path, ...)                                                                    \
    do {                                                                                                   \
        const float expected_[] = {__VA_ARGS__};                                                           \
        float read_[TEST_COUNT(expected_)];                                                                \
        assert_ok(tsl_effect_get_floats(effect, tsl_effect_find(effect, path), read_, TEST_COUNT(read_))); \
        for (size_t i_ = 0; i_ < TEST_COUNT(read_); i_++) {                                                \
            assert_near(read_[i_], expected_[i_], 0);                                                      \
        }                                                                                                  \
    } while (0)

static int32_t int_of(const tsl_effect *effect, const char *path) {
    int32_t value;
    assert_ok(tsl_effect_get_ints(effect, tsl_effect_find(effect, path), &value, 1));
    return value;
}

TEST(defaults_hold_and_unused_parameters_can_be_set) {
    tsl_effect *effect = effect_of(NULL, source);
    assert_holds(effect, "Tint", 0.5f, 0.25f, 1);
    assert_holds(effect, "Turn", 1, 2, 3, 4);
    assert_holds(effect, "Weights[2]", 3);
    assert_holds(effect, "World", 0, 0);
    require(int_of(effect, "Count") == 3 && int_of(effect, "Lit") == 1);
    SET(effect, "Tint", 7, 8);
    assert_holds(effect, "Tint", 7, 8, 1);
    assert_near(tsl_effect_describe(effect, tsl_effect_find(effect, "Tint"))->values[0].f, 0.5, 0);
    tsl_effect_destroy(effect);
}

TEST(annotations_and_strings_are_reflected) {
    tsl_effect *effect = effect_of(NULL, source);
    const tsl_effect_variable *tint = tsl_effect_describe(effect, tsl_effect_find_semantic(effect, "diffuse"));
    require(tint && tint->annotation_count == 4);
    assert_string_equal(tint->name, "Tint");
    assert_string_equal(tint->annotations[0].strings[0], "Tint \"A\"");
    require(tint->annotations[1].values[1].f == 2.5f && tint->annotations[2].values[0].i == -3);
    require(tint->annotations[3].kind == TSL_KIND_BOOL && tint->annotations[3].values[0].u == 1);
    assert_string_equal(tsl_effect_describe(effect, tsl_effect_find(effect, "Title"))->strings[0], "Sea");
    const tsl_effect_technique *day = tsl_effect_find_technique(effect, "Day");
    assert_string_equal(day->annotations[0].strings[0], "Pass=Only;");
    assert_near(day->passes[0].annotations[0].values[0].f, 1.5, 0);
    assert_string_equal(tsl_effect_find_technique(effect, "Night")->passes[1].name, "Second");
    tsl_effect_destroy(effect);
}

TEST(paths_reach_members_and_elements) {
    tsl_effect *effect = effect_of(NULL, source);
    SET(effect, "lights[1].color", 1, 2, 3);
    SET(effect, "lights[1].spots[1].cone", 4, 5);
    SET(effect, "lights[0].spots", 6, 7, 8, 9);
    SET(effect, "lights[0]", 0.5f, 0, 0, 2.9f);
    assert_holds(effect, "lights", 0.5f, 0, 0, 2, 6, 7, 1, 9, 0, 0, 1, 2, 3, 0, 0, 0, 0, 4, 5, 0);
    assert_string_equal(tsl_effect_describe(effect, tsl_effect_find(effect, "lights[1].spots[0]"))->type_name, "Spot");

    static const char *const wrong[] = {"",
                                        "tint",
                                        "Tint[0]",
                                        "Tint.x",
                                        "Tint.",
                                        ".Tint",
                                        "lights[2]",
                                        "lights[",
                                        "lights[]",
                                        "lights[1",
                                        "lights[-1]",
                                        "lights[1]color",
                                        "lights[0][0]",
                                        "lights.color",
                                        "lights[0].spots.on",
                                        "color",
                                        "Weights[4294967296]",
                                        NULL};
    for (size_t i = 0; i < TEST_COUNT(wrong); i++) {
        assert_that(tsl_effect_find(effect, wrong[i]).id == 0, "found '%s'", wrong[i]);
    }
    require(tsl_effect_find_semantic(effect, "WORLD").id == tsl_effect_find(effect, "World").id);
    require(!tsl_effect_find_semantic(effect, "WORL").id && !tsl_effect_find_semantic(effect, "WORLDS").id);
    require(!tsl_effect_find_semantic(effect, "").id && !tsl_effect_find_semantic(effect, NULL).id);
    tsl_effect_destroy(effect);
}

TEST(a_path_has_at_most_four_subscripts) {
    tsl_effect *effect = effect_of(NULL, "struct A { float x[2]; }; struct B { A a[2]; }; struct C { B b[2]; };\n"
                                         "struct D { C c[2]; }; D d[2]; technique T { pass {} }");
    SET(effect, "d[1].c[0].b[1].a[1].x", 5, 6);
    assert_holds(effect, "d[1].c[0].b[1]", 0, 0, 5, 6);
    require(tsl_effect_find(effect, "d[1].c[0].b[1].a[1].x[0]").id == 0);
    tsl_effect_destroy(effect);
}

TEST(numbers_are_converted) {
    tsl_effect *effect = effect_of(NULL, source);
    static const struct {
        float given;
        int32_t count, mask, lit;
    } cases[] = {{-2.7f, -2, 0, 1}, {0.5f, 0, 0, 1}, {-0.0f, 0, 0, 0}, {1e20f, INT32_MAX, -1, 1}, {NAN, 0, 0, 1}};
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        assert_ok(tsl_effect_set_float(effect, tsl_effect_find(effect, "Count"), cases[i].given));
        SET(effect, "Mask", cases[i].given);
        SET(effect, "Lit", cases[i].given);
        require(int_of(effect, "Count") == cases[i].count && int_of(effect, "Mask") == cases[i].mask);
        require(int_of(effect, "Lit") == cases[i].lit);
    }
    assert_ok(tsl_effect_set_ints(effect, tsl_effect_find(effect, "Weights"), (const int32_t[]){-4, 5}, 2));
    assert_holds(effect, "Weights", -4, 5, 3);
    assert_ok(tsl_effect_set_int(effect, tsl_effect_find(effect, "Mask"), -256));
    assert_holds(effect, "Mask", 4294967040.0f);
    assert_ok(tsl_effect_set_int(effect, tsl_effect_find(effect, "Lit"), 256));
    assert_int_equal(int_of(effect, "Lit"), 1);
    assert_ok(tsl_effect_set_bool(effect, tsl_effect_find(effect, "Tint"), true));
    assert_holds(effect, "Tint", 1, 0.25f);
    tsl_effect_destroy(effect);
}

TEST(a_smaller_matrix_takes_the_top_left) {
    tsl_effect *effect = effect_of(NULL, source);
    float two[32];
    for (int i = 0; i < 32; i++) {
        two[i] = (float)i;
    }
    assert_ok(tsl_effect_set_matrices(effect, tsl_effect_find(effect, "Bones"), two, 2));
    assert_holds(effect, "Bones", 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 16, 17, 18, 20);
    assert_ok(tsl_effect_set_matrices(effect, tsl_effect_find(effect, "Turn"), two, 1));
    assert_holds(effect, "Turn", 0, 1, 4, 5);
    assert_status(tsl_effect_set_matrices(effect, tsl_effect_find(effect, "Bones[1]"), two, 2), TSL_ERROR_ARGUMENT);
    assert_status(tsl_effect_set_matrices(effect, tsl_effect_find(effect, "lights"), two, 1), TSL_ERROR_ARGUMENT);
    tsl_effect_destroy(effect);
}

TEST(a_wrong_call_changes_nothing) {
    tsl_effect *effect = effect_of(NULL, source);
    float four[4] = {9, 9, 9, 9};
    tsl_parameter tint = tsl_effect_find(effect, "Tint"), none = {0};
    assert_status(tsl_effect_set_floats(effect, tint, four, 4), TSL_ERROR_ARGUMENT);
    assert_status(tsl_effect_get_floats(effect, tint, four, 4), TSL_ERROR_ARGUMENT);
    assert_status(tsl_effect_set_floats(effect, tint, NULL, 1), TSL_ERROR_ARGUMENT);
    assert_ok(tsl_effect_set_floats(effect, tint, NULL, 0));
    assert_status(tsl_effect_set_floats(effect, tsl_effect_find(effect, "Weights[1]"), four, 2), TSL_ERROR_ARGUMENT);
    assert_status(tsl_effect_set_texture(effect, tint, 1), TSL_ERROR_ARGUMENT);
    assert_status(tsl_effect_set_float(effect, tsl_effect_find(effect, "Map"), 1), TSL_ERROR_ARGUMENT);
    assert_status(tsl_effect_set_float(effect, tsl_effect_find(effect, "Title"), 1), TSL_ERROR_ARGUMENT);
    assert_status(tsl_effect_set_float(effect, none, 1), TSL_ERROR_STALE);
    assert_status(tsl_effect_set_texture(effect, none, 1), TSL_ERROR_STALE);
    assert_null(tsl_effect_describe(effect, none));
    assert_holds(effect, "Tint", 0.5f, 0.25f, 1);
    assert_near(four[0], 9, 0);
    SET_TEXTURE(effect, "Maps[1]", 5);
    tsl_effect_destroy(effect);
}

TEST(a_reload_keeps_what_was_set_and_takes_new_defaults) {
    tsl_effect *effect = effect_of(NULL, source);
    tsl_parameter color = tsl_effect_find(effect, "lights[1].color"), mask = tsl_effect_find(effect, "Mask");
    tsl_parameter last = tsl_effect_find(effect, "Weights[2]"), bone = tsl_effect_find(effect, "Bones[1]");
    assert_ok(tsl_effect_set_floats(effect, color, (const float[]){1, 2, 3}, 3));
    SET(effect, "lights[1].spots[1].cone", 4, 5);
    SET(effect, "Turn", 5, 6, 7, 8);
    SET(effect, "Count", 9);
    SET(effect, "Weights[1]", 20);
    SET(effect, "World", 1);
    static const char changed[] = "float Count = 1; float3 Tint = {4, 4, 4}; float Weights[2] = {10, 10};\n"
                                  "float3x3 Turn = {0, 0, 0, 0, 0, 0, 0, 0, 1}; float4x3 Bones; texture World;\n"
                                  "struct Spot { float fade; float2 cone; };\n"
                                  "struct Light { Spot spots[3]; float4 color; }; Light lights[3];\n"
                                  "technique T { pass {} }";
    for (int again = 0; again < 2; again++) {
        assert_ok(reload(effect, changed, NULL));
        float four[4];
        assert_ok(tsl_effect_get_floats(effect, color, four, 4));
        assert_memory_equal(four, ((const float[]){1, 2, 3, 0}), sizeof four);
        assert_holds(effect, "lights[1].spots", 0, 0, 0, 0, 4, 5, 0, 0, 0);
        assert_holds(effect, "Turn", 5, 6, 0, 7, 8, 0, 0, 0, 1);
        assert_holds(effect, "Count", 9);
        assert_holds(effect, "Tint", 4, 4, 4);
        assert_holds(effect, "Weights", 10, 20);
    }
    assert_status(tsl_effect_set_int(effect, mask, 1), TSL_ERROR_STALE);
    assert_status(tsl_effect_set_int(effect, last, 1), TSL_ERROR_STALE);
    assert_status(tsl_effect_set_int(effect, bone, 1), TSL_ERROR_STALE);

    assert_status(tsl_effect_reload(effect, "junk", 4, NULL), TSL_ERROR_FORMAT);
    assert_status(tsl_effect_reload(effect, NULL, 0, NULL), TSL_ERROR_ARGUMENT);
    assert_holds(effect, "Count", 9);
    assert_ok(reload(effect, source, NULL));
    assert_ok(tsl_effect_set_int(effect, mask, 1));
    tsl_effect_destroy(effect);
}

TEST(a_required_parameter_names_the_slip) {
    tsl_effect *effect = effect_of(NULL, source);
    tsl_parameter color;
    tsl_error error;
    assert_ok(tsl_effect_require(effect, "lights[1].color", &color, &error));
    assert_status(tsl_effect_require(effect, "tint", &color, &error), TSL_ERROR_NOT_FOUND);
    assert_string_equal(error.message, "the effect has no parameter 'tint'; did you mean 'Tint'?");
    assert_status(tsl_effect_require(effect, "lights[2].color", &color, &error), TSL_ERROR_NOT_FOUND);
    assert_string_equal(error.message, "the effect has no parameter 'lights[2].color'");
    assert_ok(tsl_effect_set_float(effect, color, 7));
    assert_holds(effect, "lights[1].color", 7);
    tsl_effect_destroy(effect);
}

TEST(a_pass_gives_its_shader_for_any_stage) {
    tsl_effect *effect =
        effect_of(NULL, "float4 A() : COLOR { return 1; } technique { pass { PixelShader = compile ps_2_0 A(); } }");
    const tsl_effect_pass *pass = tsl_effect_find_technique(effect, NULL)->passes;
    assert_int_equal(tsl_effect_pass_shader(pass, TSL_STAGE_PIXEL, 0), 0);
    assert_int_equal(tsl_effect_pass_shader(pass, TSL_STAGE_PIXEL, 1), TSL_EFFECT_NONE);
    assert_int_equal(tsl_effect_pass_shader(pass, TSL_STAGE_VERTEX, 0), TSL_EFFECT_NONE);
    assert_int_equal(tsl_effect_pass_shader(pass, TSL_STAGE_PIXEL + 1, 0), TSL_EFFECT_NONE);
    assert_int_equal(tsl_effect_pass_shader(pass, -1, 0), TSL_EFFECT_NONE);
    tsl_effect_destroy(effect);
}

TEST_MAIN(RUN(a_required_parameter_names_the_slip), RUN(a_pass_gives_its_shader_for_any_stage),
          RUN(defaults_hold_and_unused_parameters_can_be_set), RUN(annotations_and_strings_are_reflected),
          RUN(paths_reach_members_and_elements), RUN(a_path_has_at_most_four_subscripts), RUN(numbers_are_converted),
          RUN(a_smaller_matrix_takes_the_top_left), RUN(a_wrong_call_changes_nothing),
          RUN(a_reload_keeps_what_was_set_and_takes_new_defaults))
