#include "compiler/states.h"
#include "support/test.h"

static const tsli_fx_state *named(const char *name) {
    const tsli_fx_state *found = tsli_fx_state_by_name(name);
    assert_that(found, "there is no state %s", name);
    return found;
}

TEST(numbers_are_those_of_the_effect_runtime) {
    static const tsli_value_word expected[] = {
        {"ZEnable", 0},        {"FogColor", 0x10},     {"Wrap1", 0x20},
        {"Lighting", 0x30},    {"PointSize_Max", 62},  {"BlendOp", 75},
        {"BlendFactor", 0x60}, {"BumpEnvMat00", 0x70}, {"LightPhi", 0x90},
        {"VertexShader", 146}, {"PixelShader", 147},   {"MaterialAmbient", 0x80},
        {"Texture", 164},      {"ElementIndex", 0xB0}, {"PixelShaderConstant1", 0xA0},
        {"Sampler", 178},
    };
    for (size_t i = 0; i < TEST_COUNT(expected); i++) {
        assert_int_equal(named(expected[i].name)->number, expected[i].value);
    }
    size_t count;
    const tsli_fx_state *all = tsli_fx_states(&count);
    for (uint32_t i = 0; i < count; i++) {
        require(all[i].number == i && tsli_fx_state_by_number(i) == &all[i] && named(all[i].name) == &all[i]);
        require(all[i].is_sampler_state == (i >= 164 && i < 178));
    }
    require(count == 179 && !tsli_fx_state_by_number(179) && !tsli_fx_state_by_name("ZEnabl") &&
            !tsli_fx_state_by_name(""));
}

TEST(other_spellings) {
    require(named("zWRITEenable") == named("ZWriteEnable"));
    require(named("MipLODBias") == named("MipMapLodBias") && named("MaxLod") == named("MaxMipLevel"));
    uint32_t value = 0;
    require(tsli_fx_state_word(named("ColorWriteEnable"), "TRUE", &value) && value == 15);
    require(tsli_fx_state_word(named("ColorWriteEnable"), "none", &value) && value == 0);
    require(tsli_fx_state_word(named("ZEnable"), "true", &value) && value == 1);
    require(tsli_fx_state_word(named("FogEnable"), "False", &value) && value == 0);
    require(!tsli_fx_state_word(named("CullMode"), "Solid", &value) &&
            !tsli_fx_state_word(named("AlphaRef"), "One", &value));
}

/* The stack has its own names for the same numbers. */
TEST(words_mean_the_same_to_the_stack) {
    static const char *const cases[][3] = {
        {"SrcBlend", "InvDestAlpha", "blend_source = inverse_destination_alpha"},
        {"DestBlendAlpha", "InvBlendFactor", "alpha_destination = inverse_blend_color"},
        {"BlendOp", "RevSubtract", "blend_op = reverse_subtract"},
        {"CullMode", "CCW", "cull = counterclockwise"},
        {"ZFunc", "GreaterEqual", "depth_func = greater_equal"},
        {"StencilZFail", "DecrSat", "stencil_depth_fail = decrement_saturate"},
        {"CCW_StencilPass", "Incr", "stencil_ccw_pass = increment_wrap"},
        {"FillMode", "Wireframe", "fill = wireframe"},
        {"AddressW", "MirrorOnce", "address_w[0] = mirror_once"},
        {"MagFilter", "Anisotropic", "mag_filter[0] = anisotropic"},
    };
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        tsl_state_setting setting = {.id = named(cases[i][0])->id};
        char text[64];
        require(tsli_fx_state_word(named(cases[i][0]), cases[i][1], &setting.value.u));
        assert_ok(tsl_state_format(&setting, text, sizeof text));
        assert_string_equal(text, cases[i][2]);
    }
}

TEST(what_fna_throws_on) {
    require(named("AlphaTestEnable")->fna_throws && named("FogEnable")->fna_throws && named("BorderColor")->fna_throws);
    require(!named("DepthBias")->fna_throws && !named("Sampler")->fna_throws && !named("AddressU")->fna_throws);
    require(tsli_fna_fault_in_value(named("AddressU"), TSL_ADDRESS_BORDER));
    require(!tsli_fna_fault_in_value(named("AddressU"), TSL_ADDRESS_CLAMP));
    require(tsli_fna_fault_in_value(named("MinFilter"), TSL_FILTER_NONE));
    require(!tsli_fna_fault_in_value(named("MipFilter"), TSL_FILTER_NONE));
    require(tsli_fna_fault_in_value(named("SrcBlend"), 16) && !tsli_fna_fault_in_value(named("StencilRef"), 16));
    assert_string_equal(tsli_fna_fault_in_value(named("FillMode"), TSL_FILL_POINT), "does not have");
}

static tsli_text list_values(tsli_compiler *c, const void *unused) {
    (void)unused;
    static const tsli_value_word values[] = {
        {"SrcBlend", 5},
        {"SrcBlend", 99},
        {"ColorWriteEnable", 3},
        {"ColorWriteEnable", 0},
        {"Wrap0", 0x15},
        {"ZEnable", 1},
        {"ZEnable", 2},
        {"FogEnable", 0},
        {"FogColor", 255},
        {"DepthBias", 0x3F000000},
        {"StencilMask", UINT32_MAX},
        {"ColorArg1", 0x13},
    };
    tsli_text text = {0};
    for (size_t i = 0; i < TEST_COUNT(values); i++) {
        tsli_print(c, &text, "%s; ", tsli_fx_state_text(c, named(values[i].name), values[i].value));
    }
    return text;
}

TEST(values_as_people_write_them) {
    tsl_blob text;
    test_use_comma_locale(true);
    assert_ok(tsli_compiler_guard(&(tsl_compiler_desc){0}, list_values, NULL, &text, NULL));
    test_use_comma_locale(false);
    assert_string_equal(text.bytes, "SrcAlpha; 99; Red | Green; 0; U | W | 16; true; UseW; false; 0x000000FF; 0.5; "
                                    "0xFFFFFFFF; TFactor | Complement; ");
    tsl_blob_free(&text);
}

TEST_MAIN(RUN(numbers_are_those_of_the_effect_runtime), RUN(other_spellings), RUN(words_mean_the_same_to_the_stack),
          RUN(what_fna_throws_on), RUN(values_as_people_write_them))
