/* What a pass's render and sampler states do to the stack. */
#include "effect/rig.h"

typedef struct state_case {
    const char *source;
    tsl_state_id id;
    tsl_state_value value;
} state_case;

/* Each differs from the stack's default. */
static const state_case render_states[] = {
    {"AlphaBlendEnable = true", TSL_STATE_BLEND, {1}},
    {"SrcBlend = SrcAlphaSat", TSL_STATE_BLEND_SOURCE, {TSL_FACTOR_SOURCE_ALPHA_SATURATE}},
    {"destblend = INVSRCALPHA", TSL_STATE_BLEND_DESTINATION, {TSL_FACTOR_INVERSE_SOURCE_ALPHA}},
    {"BlendOp = RevSubtract", TSL_STATE_BLEND_OP, {TSL_BLEND_OP_REVERSE_SUBTRACT}},
    {"SeparateAlphaBlendEnable = 1", TSL_STATE_SEPARATE_ALPHA, {1}},
    {"SrcBlendAlpha = BlendFactor", TSL_STATE_ALPHA_SOURCE, {TSL_FACTOR_BLEND_COLOR}},
    {"DestBlendAlpha = DestColor", TSL_STATE_ALPHA_DESTINATION, {TSL_FACTOR_DESTINATION_COLOR}},
    {"BlendOpAlpha = Max", TSL_STATE_ALPHA_OP, {TSL_BLEND_OP_MAX}},
    {"BlendFactor = 0x80FF4001", TSL_STATE_BLEND_COLOR, {0x80FF4001}},
    {"ColorWriteEnable = Red | Alpha", TSL_STATE_COLOR_WRITE, {TSL_WRITE_RED | TSL_WRITE_ALPHA}},
    {"ColorWriteEnable1 = Green", TSL_STATE_COLOR_WRITE_1, {TSL_WRITE_GREEN}},
    {"ColorWriteEnable2 = Blue", TSL_STATE_COLOR_WRITE_2, {TSL_WRITE_BLUE}},
    {"ColorWriteEnable3 = 0", TSL_STATE_COLOR_WRITE_3, {0}},
    {"DitherEnable = false", TSL_STATE_DITHER, {0}},
    {"SRGBWriteEnable = true", TSL_STATE_SRGB_WRITE, {1}},
    {"ZEnable = true", TSL_STATE_DEPTH_TEST, {1}},
    {"ZFunc = GreaterEqual", TSL_STATE_DEPTH_FUNC, {TSL_COMPARE_GREATER_EQUAL}},
    {"ZWriteEnable = false", TSL_STATE_DEPTH_WRITE, {0}},
    {"DepthBias = -0.25", TSL_STATE_DEPTH_BIAS, {.f = -0.25f}},
    {"SlopeScaleDepthBias = 2", TSL_STATE_SLOPE_BIAS, {.f = 2}},
    {"StencilEnable = true", TSL_STATE_STENCIL_TEST, {1}},
    {"StencilRef = 7", TSL_STATE_STENCIL_REFERENCE, {7}},
    {"StencilMask = 0xFFFFFF0F", TSL_STATE_STENCIL_READ_MASK, {15}},
    {"StencilWriteMask = 3", TSL_STATE_STENCIL_WRITE_MASK, {3}},
    {"StencilFunc = NotEqual", TSL_STATE_STENCIL_FUNC, {TSL_COMPARE_NOT_EQUAL}},
    {"StencilFail = Zero", TSL_STATE_STENCIL_FAIL, {TSL_STENCIL_ZERO}},
    {"StencilZFail = Incr", TSL_STATE_STENCIL_DEPTH_FAIL, {TSL_STENCIL_INCREMENT_WRAP}},
    {"StencilPass = Replace", TSL_STATE_STENCIL_PASS, {TSL_STENCIL_REPLACE}},
    {"TwoSidedStencilMode = true", TSL_STATE_STENCIL_TWO_SIDED, {1}},
    {"CCW_StencilFunc = Never", TSL_STATE_STENCIL_CCW_FUNC, {TSL_COMPARE_NEVER}},
    {"CCW_StencilFail = Invert", TSL_STATE_STENCIL_CCW_FAIL, {TSL_STENCIL_INVERT}},
    {"CCW_StencilZFail = DecrSat", TSL_STATE_STENCIL_CCW_DEPTH_FAIL, {TSL_STENCIL_DECREMENT_SATURATE}},
    {"CCW_StencilPass = IncrSat", TSL_STATE_STENCIL_CCW_PASS, {TSL_STENCIL_INCREMENT_SATURATE}},
    {"CullMode = CCW", TSL_STATE_CULL, {TSL_CULL_COUNTERCLOCKWISE}},
    {"FillMode = Wireframe", TSL_STATE_FILL, {TSL_FILL_WIREFRAME}},
    {"MultiSampleAntialias = false", TSL_STATE_MULTISAMPLE, {0}},
    {"MultiSampleMask = 5", TSL_STATE_SAMPLE_MASK, {5}},
    {"AntialiasedLineEnable = true", TSL_STATE_SMOOTH_LINES, {1}},
    {"PointSize = 3.5", TSL_STATE_POINT_SIZE, {.f = 3.5f}},
    {"AlphaTestEnable = true", TSL_STATE_ALPHA_TEST, {1}},
    {"AlphaFunc = Greater", TSL_STATE_ALPHA_FUNC, {TSL_COMPARE_GREATER}},
    {"AlphaRef = 128", TSL_STATE_ALPHA_REFERENCE, {128}},
    {"ScissorTestEnable = true", TSL_STATE_SCISSOR_TEST, {1}},
    {"FogEnable = true; CullMode = CCW; CullMode = CW", TSL_STATE_CULL, {TSL_CULL_CLOCKWISE}},
};

static const state_case sampler_states[] = {
    {"AddressU = Clamp", TSL_STATE_ADDRESS_U, {TSL_ADDRESS_CLAMP}},
    {"AddressV = Mirror", TSL_STATE_ADDRESS_V, {TSL_ADDRESS_MIRROR}},
    {"AddressW = Border", TSL_STATE_ADDRESS_W, {TSL_ADDRESS_BORDER}},
    {"AddressU = MirrorOnce", TSL_STATE_ADDRESS_U, {TSL_ADDRESS_MIRROR_ONCE}},
    {"MinFilter = Anisotropic", TSL_STATE_MIN_FILTER, {TSL_FILTER_ANISOTROPIC}},
    {"MagFilter = Point", TSL_STATE_MAG_FILTER, {TSL_FILTER_POINT}},
    {"MagFilter = None", TSL_STATE_MAG_FILTER, {TSL_FILTER_POINT}},
    {"MipFilter = Linear", TSL_STATE_MIP_FILTER, {TSL_FILTER_LINEAR}},
    {"MipFilter = Anisotropic", TSL_STATE_MIP_FILTER, {TSL_FILTER_LINEAR}},
    {"MaxAnisotropy = 8", TSL_STATE_MAX_ANISOTROPY, {8}},
    {"MaxMipLevel = 2", TSL_STATE_MAX_MIP_LEVEL, {2}},
    {"MipMapLodBias = -0.5", TSL_STATE_LOD_BIAS, {.f = -0.5f}},
    {"BorderColor = 0xFF102030", TSL_STATE_BORDER_COLOR, {0xFF102030}},
};

/* With X = 2.5, N = 3, Bits = 0x80FF4001, On = true, Color = (1, 0.5, 0, 0.25) and Steps = {10, 20, 30, 40}. */
static const state_case computed_states[] = {
    {"AlphaBlendEnable = <On>", TSL_STATE_BLEND, {1}},
    {"AlphaBlendEnable = (X > 2 && N == 3)", TSL_STATE_BLEND, {1}},
    {"ZWriteEnable = (!On)", TSL_STATE_DEPTH_WRITE, {0}},
    {"CullMode = <N>", TSL_STATE_CULL, {TSL_CULL_COUNTERCLOCKWISE}},
    {"CullMode = (On ? 2 : 3)", TSL_STATE_CULL, {TSL_CULL_CLOCKWISE}},
    {"StencilRef = (N * 2 + X)", TSL_STATE_STENCIL_REFERENCE, {8}},
    {"StencilRef = (Steps[N - 1])", TSL_STATE_STENCIL_REFERENCE, {30}},
    {"StencilRef = (Steps[N + 1] + 1)", TSL_STATE_STENCIL_REFERENCE, {1}},
    {"StencilMask = (-N)", TSL_STATE_STENCIL_READ_MASK, {253}},
    {"BlendFactor = <Bits>", TSL_STATE_BLEND_COLOR, {0x80FF4001}},
    {"BlendFactor = <Color>", TSL_STATE_BLEND_COLOR, {0x40FF8000}},
    {"ColorWriteEnable = <Bits>", TSL_STATE_COLOR_WRITE, {TSL_WRITE_RED}},
    {"AlphaRef = (X * 1000)", TSL_STATE_ALPHA_REFERENCE, {255}},
    {"DepthBias = (-X)", TSL_STATE_DEPTH_BIAS, {.f = -1}},
    {"SlopeScaleDepthBias = (min(X, N) / max(X, 4) - floor(X))", TSL_STATE_SLOPE_BIAS, {.f = -1.375f}},
    {"SlopeScaleDepthBias = (sqrt(N + 1) * exp2(N) * log2(N + 5))", TSL_STATE_SLOPE_BIAS, {.f = 48}},
    {"SlopeScaleDepthBias = (sin(N - 3) + 2 * cos(N - 3))", TSL_STATE_SLOPE_BIAS, {.f = 2}},
};

static const state_case computed_sampler_states[] = {
    {"AddressU = <N>", TSL_STATE_ADDRESS_U, {TSL_ADDRESS_CLAMP}},
    {"MinFilter = (N - 3)", TSL_STATE_MIN_FILTER, {TSL_FILTER_POINT}},
    {"MipFilter = (N + 4)", TSL_STATE_MIP_FILTER, {TSL_FILTER_LINEAR}},
    {"MipFilter = <N>", TSL_STATE_MIP_FILTER, {TSL_FILTER_LINEAR}},
    {"MaxAnisotropy = (N - 3)", TSL_STATE_MAX_ANISOTROPY, {1}},
    {"BorderColor = <Color>", TSL_STATE_BORDER_COLOR, {0x40FF8000}},
};

#define UNIT 2

static tsl_effect *effect_with(rig *r, const char *sampler_state, const char *pass_state) {
    char source[1024];
    snprintf(source, sizeof source,
             "float X = 2.5; int N = 3; int Bits = 0x80FF4001; bool On = true; float4 Color = {1, 0.5, 0, 0.25};\n"
             "float Steps[4] = {10, 20, 30, 40}; texture Map;\n"
             "sampler S : register(s2) = sampler_state { Texture = <Map>; %s%s };\n"
             "float4 P() : COLOR { return tex2D(S, 0.5); }\n" PASS("%s%s"),
             sampler_state, *sampler_state ? ";" : "", pass_state, *pass_state ? ";" : "");
    return rig_effect(r, source);
}

static void check_cases(rig *r, const state_case *cases, size_t count, bool in_sampler) {
    for (const state_case *it = cases; it < cases + count; it++) {
        tsl_pass pass = {.effect = in_sampler ? effect_with(r, it->source, "") : effect_with(r, "", it->source)};
        uint32_t unit = it->id > TSL_STATE_SAMPLER ? UNIT : 0, before = peek(r->stack, it->id, unit).u;
        tsl_error error;
        assert_that(tsl_effect_begin(&pass, &error) == TSL_OK, "%s: %s", it->source, error.message);
        uint32_t during = peek(r->stack, it->id, unit).u;
        assert_that(during == it->value.u && during != before, "%s gives 0x%X", it->source, during);
        assert_ok(tsl_effect_end(&pass));
        assert_int_equal(peek(r->stack, it->id, unit).u, before);
    }
}

static void check_constants(rig *r) {
    check_cases(r, render_states, TEST_COUNT(render_states), false);
    check_cases(r, sampler_states, TEST_COUNT(sampler_states), true);
    check_cases(r, &(state_case){"MinFilter[2] = Point", TSL_STATE_MIN_FILTER, {TSL_FILTER_POINT}}, 1, false);
}

/* Only desktop OpenGL has them all. */
TEST(beginning_sets_each_state_and_ending_puts_it_back) {
    rig_run(check_constants, false);
}

static void check_formulas(rig *r) {
    check_cases(r, computed_states, TEST_COUNT(computed_states), false);
    check_cases(r, computed_sampler_states, TEST_COUNT(computed_sampler_states), true);
}

TEST(states_may_come_from_parameters) {
    rig_run(check_formulas, false);
}

GL_TEST(only_what_the_pass_names_is_sent) {
    tsl_pass pass = {.effect = effect_with(r, "", "ZEnable = true")};
    assert_ok(tsl_state_set_blend(r->stack, TSL_BLEND_ADDITIVE));
    assert_ok(tsl_state_commit(r->stack));
    tsl_state_recorder_take(r->recorder);
    assert_ok(tsl_effect_begin(&pass, NULL));
    char expected[64];
    snprintf(expected, sizeof expected, "depth_test = on\nprogram = %u\n", peek(r->stack, TSL_STATE_PROGRAM, 0).u);
    assert_string_equal(tsl_state_recorder_take(r->recorder), expected);
    assert_ok(tsl_effect_end(&pass));
}

GL_TEST(a_commit_follows_parameters_and_a_failed_one_changes_nothing) {
    tsl_pass pass = {.effect = effect_with(r, "", "StencilRef = <X>; CullMode = <N>")};
    assert_ok(tsl_effect_begin(&pass, NULL));
    SET(pass.effect, "X", 9);
    assert_ok(tsl_effect_commit(&pass, NULL));
    assert_int_equal(peek(r->stack, TSL_STATE_STENCIL_REFERENCE, 0).u, 9);

    tsl_error error;
    SET(pass.effect, "X", 1);
    SET(pass.effect, "N", 4);
    assert_status(tsl_effect_commit(&pass, &error), TSL_ERROR_ARGUMENT);
    assert_contains(error.message, "cannot set CullMode: 4 is not");
    assert_int_equal(peek(r->stack, TSL_STATE_STENCIL_REFERENCE, 0).u, 9);
    assert_ok(tsl_effect_end(&pass));
    assert_status(tsl_effect_begin(&pass, NULL), TSL_ERROR_ARGUMENT);
}

GL_TEST(a_device_goes_without_refinements_and_refuses_the_rest) {
    rig_restart(r, 2 * TSL_FEATURE_ANISOTROPY - 1);
    tsl_pass pass = {
        .effect = effect_with(r, "MagFilter = Point; MagFilter = Anisotropic; MipMapLodBias = 1; BorderColor = 1",
                              "MultiSampleAntialias = false; SRGBWriteEnable = true; AntialiasedLineEnable = true")};
    assert_ok(tsl_effect_begin(&pass, NULL));
    assert_int_equal(peek(r->stack, TSL_STATE_MAG_FILTER, UNIT).u, TSL_FILTER_LINEAR);
    assert_ok(tsl_effect_end(&pass));
    assert_string_equal(r->heard.text, "");

    tsl_error error;
    assert_status(tsl_effect_begin(&(tsl_pass){.effect = effect_with(r, "AddressU = Border", "")}, &error),
                  TSL_ERROR_UNSUPPORTED);
    assert_contains(error.message, "AddressU: the device lacks");
    assert_status(tsl_effect_begin(&(tsl_pass){.effect = effect_with(r, "", "FillMode = Point")}, NULL),
                  TSL_ERROR_UNSUPPORTED);
}

GL_TEST(a_pass_may_fill_a_unit_itself) {
    tsl_pass pass = {.effect =
                         rig_effect(r, "texture Sky, Spare; samplerCUBE Plain : register(s1);\n"
                                       "sampler Sharp = sampler_state { Texture = <Spare>; MagFilter = Point; };\n"
                                       "float4 P() : COLOR { return texCUBE(Plain, 1); }\n" PASS(
                                           "Texture[1] = <Sky>; Sampler[5] = <Sharp>; Texture[6] = null;"))};
    GLuint sky, spare = headless_texture(RED, RED);
    glGenTextures(1, &sky);
    SET_TEXTURE(pass.effect, "Sky", sky);
    SET_TEXTURE(pass.effect, "Spare", spare);
    assert_ok(tsl_effect_begin(&pass, NULL));
    assert_int_equal(peek(r->stack, TSL_STATE_TEXTURE_CUBE, 1).u, sky);
    assert_int_equal(peek(r->stack, TSL_STATE_TEXTURE_2D, 5).u, spare);
    assert_int_equal(peek(r->stack, TSL_STATE_MAG_FILTER, 5).u, TSL_FILTER_POINT);
    assert_ok(tsl_effect_end(&pass));
}

TEST_MAIN(RUN(beginning_sets_each_state_and_ending_puts_it_back), RUN(states_may_come_from_parameters),
          RUN(only_what_the_pass_names_is_sent), RUN(a_commit_follows_parameters_and_a_failed_one_changes_nothing),
          RUN(a_device_goes_without_refinements_and_refuses_the_rest), RUN(a_pass_may_fill_a_unit_itself))
