/* A texture is read from the levels that it has, as in Direct3D. */
#include "effect/rig.h"

/* The last level of whatever is on the sampler, through a filter that needs mipmaps. */
#define LAST_LEVEL(lookup)                                                     \
    "sampler S = sampler_state { MinFilter = Linear; MipFilter = Linear; };\n" \
    "float4 P() : COLOR { return " lookup "(S, float4(0.9, 0.5, 0.5, 9)); }\n" PASS("")

static void fill_level(GLenum image, GLint level, GLsizei size, uint32_t color) {
    uint8_t texels[4 * 4 * 4][4];
    for (size_t i = 0; i < TEST_COUNT(texels); i++) {
        memcpy(texels[i], (uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255}, 4);
    }
    if (image == GL_TEXTURE_3D) {
        glTexImage3D(image, level, GL_RGBA8, size, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    } else {
        glTexImage2D(image, level, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    }
}

/* Binds it as the manual says to, for editing. */
static void edit(rig *r, tsl_state_id id, GLuint texture) {
    assert_ok(tsl_state_push(r->stack, "edit"));
    assert_ok(tsl_state_set_unit(r->stack, 0, id, texture));
    assert_ok(tsl_state_commit(r->stack));
    assert_ok(tsl_state_pop(r->stack));
}

static GLuint new_texture(rig *r, tsl_state_id id) {
    GLuint texture;
    glGenTextures(1, &texture);
    edit(r, id, texture);
    return texture;
}

static tsl_effect *showing(rig *r, const char *source, GLuint texture) {
    tsl_effect *effect = rig_effect(r, source);
    SET_TEXTURE(effect, "S", texture);
    return effect;
}

GL_TEST(a_texture_is_read_from_the_levels_that_it_has) {
    GLuint texture = new_texture(r, TSL_STATE_TEXTURE_2D);
    tsl_effect *effect = showing(r, LAST_LEVEL("tex2Dlod"), texture);
    fill_level(GL_TEXTURE_2D, 0, 4, RED);
    assert_draws(r, effect, RED);

    edit(r, TSL_STATE_TEXTURE_2D, texture);
    fill_level(GL_TEXTURE_2D, 1, 2, GREEN);
    assert_draws(r, effect, RED);

    edit(r, TSL_STATE_TEXTURE_2D, texture);
    fill_level(GL_TEXTURE_2D, 2, 1, BLUE);
    assert_draws(r, effect, BLUE);

    /* A picture of another size leaves the old levels behind. */
    edit(r, TSL_STATE_TEXTURE_2D, texture);
    fill_level(GL_TEXTURE_2D, 0, 8, GREEN);
    assert_draws(r, effect, GREEN);
}

GL_TEST(a_chain_that_ends_at_its_max_level_is_used) {
    tsl_effect *effect = showing(r, LAST_LEVEL("tex2Dlod"), new_texture(r, TSL_STATE_TEXTURE_2D));
    fill_level(GL_TEXTURE_2D, 0, 4, RED);
    fill_level(GL_TEXTURE_2D, 1, 2, GREEN);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1);
    assert_draws(r, effect, GREEN);
}

GL_TEST(mipmaps_that_come_unannounced_are_found_in_a_later_frame) {
    tsl_effect *effect = showing(r, LAST_LEVEL("tex2Dlod"), new_texture(r, TSL_STATE_TEXTURE_2D));
    fill_level(GL_TEXTURE_2D, 0, 2, RED);
    assert_draws(r, effect, RED);
    fill_level(GL_TEXTURE_2D, 1, 1, GREEN);
    assert_draws(r, effect, GREEN);
}

GL_TEST(cubes_and_volumes_need_none_either) {
    tsl_effect *cube = showing(r, LAST_LEVEL("texCUBElod"), new_texture(r, TSL_STATE_TEXTURE_CUBE));
    for (GLenum face = 0; face < 6; face++) {
        fill_level(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 2, GREEN);
    }
    tsl_effect *volume = showing(r, LAST_LEVEL("tex3Dlod"), new_texture(r, TSL_STATE_TEXTURE_3D));
    fill_level(GL_TEXTURE_3D, 0, 4, BLUE);
    assert_draws(r, cube, GREEN);
    assert_draws(r, volume, BLUE);
}

GL_TEST(another_texture_on_the_unit_does_not_cost_the_mipmaps) {
    GLuint volume = new_texture(r, TSL_STATE_TEXTURE_3D);
    fill_level(GL_TEXTURE_3D, 0, 4, BLUE);
    assert_ok(tsl_state_set_unit(r->stack, 0, TSL_STATE_TEXTURE_3D, volume));
    assert_draws(r, showing(r, LAST_LEVEL("tex2Dlod"), headless_texture(RED, GREEN)), GREEN);
}

/* OpenGL starts each texture with a filter that needs them. */
GL_TEST(a_sampler_without_states_reads_a_new_texture) {
    GLuint texture = new_texture(r, TSL_STATE_TEXTURE_2D);
    fill_level(GL_TEXTURE_2D, 0, 4, RED);
    assert_draws(r, showing(r, "sampler S; float4 P() : COLOR { return tex2D(S, 0.5); }" PASS(""), texture), RED);
}

TEST_MAIN(RUN(a_texture_is_read_from_the_levels_that_it_has), RUN(a_chain_that_ends_at_its_max_level_is_used),
          RUN(mipmaps_that_come_unannounced_are_found_in_a_later_frame), RUN(cubes_and_volumes_need_none_either),
          RUN(another_texture_on_the_unit_does_not_cost_the_mipmaps), RUN(a_sampler_without_states_reads_a_new_texture))
