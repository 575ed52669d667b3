/* The fx_2_0 file as MojoShader sees it: parameters, annotations, states and choices of shader. */
#include "binaries.h"

static const char whole[] =
    "shared float3 Tint : DIFFUSE < string UIName = \"Colour\"; int Steps = 7; > = {0.25, 0.5, 2};\n"
    "int Counts[2][2] = {1, -2, 3, 4}; bool On = true; string Title = \"A title\"; float4x3 Bones[2];\n"
    "struct Light { float3 at; float2 cone[2]; }; Light Lights[2];\n"
    "texture Picture < string File = \"a.png\"; >;\n"
    "sampler2D Clamped = sampler_state { Texture = <Picture>; AddressU = Clamp; MipMapLodBias = -0.5; };\n" PS
    "{ return tex2D(Clamped, uv.xy) * Tint.x + Lights[1].cone[1].y; }\n"
    "PixelShader Named = compile ps_2_0 PS();\n"
    "technique First < float Cost = 1.5; > {\n"
    "    pass Blend < bool Sorted = true; > { AlphaBlendEnable = true; SrcBlend = SrcAlpha; DepthBias = 0.5; "
    "PixelShader = Named; }\n"
    "    pass { VertexShader = NULL; }\n"
    "}\n"
    "technique { pass Empty {} }\n";

static const MOJOSHADER_effectObject *object(const MOJOSHADER_effect *effect, const MOJOSHADER_effectValue *value) {
    return &effect->objects[value->valuesI[0]];
}

TEST(parameters_keep_their_types_defaults_and_annotations) {
    const compiled *result = compile_fx2(whole, 0);
    assert_string_equal(result->messages, "");
    assert_contains(listing_of(result), "shared float3 Tint");
    rig_effect *loaded = load_fx2(result);
    const MOJOSHADER_effect *effect = rig_mojo(loaded);
    assert_int_equal(effect->param_count, 9);
    const MOJOSHADER_effectParam *tint = parameter_of(effect, "Tint");
    assert_string_equal(tint->value.semantic, "DIFFUSE");
    require(tint->value.type.columns == 3 && tint->value.valuesF[2] == 2 && tint->annotation_count == 2);
    assert_string_equal(object(effect, &tint->annotations[0])->string.string, "Colour");
    assert_int_equal(tint->annotations[1].valuesI[0], 7);
    const MOJOSHADER_effectValue *counts = &parameter_of(effect, "Counts")->value,
                                 *bones = &parameter_of(effect, "Bones")->value;
    require(counts->type.elements == 4 && counts->valuesI[4] == -2 &&
            parameter_of(effect, "On")->value.valuesI[0] == 1);
    require(bones->type.parameter_class == MOJOSHADER_SYMCLASS_MATRIX_ROWS && bones->value_count == 2 * 3 * 4);
    assert_string_equal(object(effect, &parameter_of(effect, "Title")->value)->string.string, "A title");
    const MOJOSHADER_symbolTypeInfo *light = &parameter_of(effect, "Lights")->value.type;
    require(light->elements == 2 && light->member_count == 2 && light->members[1].info.elements == 2);
    const MOJOSHADER_effectValue *sampler = &parameter_of(effect, "Clamped")->value;
    require(sampler->value_count == 3 && sampler->type.parameter_type == MOJOSHADER_SYMTYPE_SAMPLER2D);
    assert_string_equal(object(effect, &sampler->valuesSS[0].value)->mapping.name, "Picture");
    require(sampler->valuesSS[1].type == MOJOSHADER_SAMP_ADDRESSU &&
            sampler->valuesSS[1].value.valuesI[0] == MOJOSHADER_TADDRESS_CLAMP);
    require(sampler->valuesSS[2].value.valuesF[0] == -0.5f);
    static rig_picture before, after;
    assert_ok(rig_render(loaded, (rig_draw){0}, &before, NULL));
    require(rig_set(loaded, "Lights", (float[]){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}, 14));
    assert_ok(rig_render(loaded, (rig_draw){0}, &after, NULL));
    assert_near(after.pixels[0][3][3][0] - before.pixels[0][3][3][0], 14, 1e-5);
    rig_free(loaded);
}

TEST(passes_have_just_the_states_that_were_set) {
    rig_effect *loaded = load_fx2(compile_fx2(whole, 0));
    const MOJOSHADER_effect *effect = rig_mojo(loaded);
    const MOJOSHADER_effectTechnique *first = &effect->techniques[0];
    require(effect->technique_count == 2 && first->pass_count == 2 && first->annotations[0].valuesF[0] == 1.5f);
    const MOJOSHADER_effectPass *pass = &first->passes[0];
    assert_string_equal(pass->name, "Blend");
    require(pass->state_count == 4 && pass->annotations[0].valuesI[0] == 1);
    require(pass->states[0].type == MOJOSHADER_RS_ALPHABLENDENABLE && pass->states[0].value.valuesI[0] == 1);
    require(pass->states[1].type == MOJOSHADER_RS_SRCBLEND &&
            pass->states[1].value.valuesI[0] == MOJOSHADER_BLEND_SRCALPHA);
    require(pass->states[2].type == MOJOSHADER_RS_DEPTHBIAS && pass->states[2].value.valuesF[0] == 0.5f);
    require(rig_shader_of(object(effect, &pass->states[3].value)));
    require(!*first->passes[1].name && first->passes[1].state_count == 1 &&
            first->passes[1].states[0].value.valuesI[0] == 0);
    assert_int_equal(effect->techniques[1].passes[0].state_count, 0);
    rig_free(loaded);
}

TEST(a_paired_texture_is_found_through_a_sampler_of_its_own) {
    const char *source = "SamplerState s { AddressU = Mirror; Filter = Linear; }; Texture2D a, b;" PS
                         "{ return a.Sample(s, uv.xy * 2) - b.Sample(s, uv.yx); }" AS_PS("4_0_level_9_1");
    rig_effect *loaded = load_fx2(compile_fx2(source, 0));
    const MOJOSHADER_effect *effect = rig_mojo(loaded);
    const MOJOSHADER_effectParam *pair = parameter_of(effect, "s+b");
    /* FNA looks for the texture among the parameters before the sampler. */
    require(pair > parameter_of(effect, "b") && pair->value.value_count == 5 &&
            parameter_of(effect, "s")->value.value_count == 4);
    assert_string_equal(object(effect, &pair->value.valuesSS[0].value)->mapping.name, "b");
    rig_free(loaded);
    assert_draws_as_glsl(source, 0);
    assert_contains(listing_of(compile_fx2(
                        "SamplerState s; Texture2D t[2];" PS "{ return t[1].Sample(s, uv.xy); }" AS_PS("4_0"), 0)),
                    "s+t$1");
}

TEST(states_may_follow_parameters) {
    const compiled *result =
        compile_fx2("bool on; float bias; texture t; sampler s;\n"
                    "technique T { pass { AlphaBlendEnable = <on>; DepthBias = (bias * 2); Sampler[1] = <s>; } }",
                    0);
    assert_contains(result->messages, "warning: FNA takes DepthBias to be 0");
    const char *listing = listing_of(result);
    assert_contains(listing, "AlphaBlendEnable = <on>");
    assert_contains(listing, "Sampler[1] = <s>");

    assert_contains(listing, "mul c0.x, (2), c0.x");
    rig_free(load_fx2(result));
    /* MojoShader would leak this one's name. */
    assert_contains(listing_of(compile_fx2("texture t; technique T { pass { Texture[2] = <t>; } }", 0)),
                    "Texture[2] = <t>");
    assert_contains(try_fx2("float b; technique T { pass { DepthBias = (exp(b)); } }", 0)->messages,
                    "cannot depend on pow, exp, log");
}

static tsl_status compile_whole(test_heap *heap, void *unused) {
    (void)unused;
    tsl_compiler_desc desc = {
        .source = {.bytes = whole, .size = sizeof whole - 1}, .targets = TSL_TARGET_FX2, .allocator = &heap->allocator};
    tsl_blob blob = {0};
    tsl_status status = tsl_compiler_run(&desc, &blob, NULL);
    if (status == TSL_OK) {
        /* This heap fills its blocks with junk, and lies elsewhere. */
        const compiled *usual = compile_fx2(whole, 0);
        assert_int_equal(blob.size, usual->blob.size);
        assert_memory_equal(blob.bytes, usual->blob.bytes, blob.size);
    }
    tsl_blob_free(&blob);
    return status;
}

TEST(any_allocation_may_fail_and_none_changes_the_bytes) {
    test_sweep_allocations(compile_whole, NULL);
}

TEST_MAIN(RUN(parameters_keep_their_types_defaults_and_annotations), RUN(passes_have_just_the_states_that_were_set),

          RUN(a_paired_texture_is_found_through_a_sampler_of_its_own), RUN(states_may_follow_parameters),
          RUN(any_allocation_may_fail_and_none_changes_the_bytes))
