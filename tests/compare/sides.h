/* What the rig's files share. */
#ifndef TASSEL_TESTS_COMPARE_SIDES_H
#define TASSEL_TESTS_COMPARE_SIDES_H

#include "rig.h"

#include "core/error.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCENE_CELLS 3 /* along each side of the mesh */
#define SCENE_VERTICES (6 * SCENE_CELLS * SCENE_CELLS)
#define SCENE_VERTEX_UNIT 16 /* of a vertex shader's s0 */

/* MojoShader trusts its input, and reads a little past the end of some of it. */
#define MOJO_SLACK 1024

struct rig_effect {
    rig_side side;
    tsl_effect *tassel;
    MOJOSHADER_effect *mojo;
    struct rig_code {
        unsigned char *bytes;
        size_t size;
    } * codes;
    size_t code_count;
};

/* Each side has a context, and one framebuffer in it. */
GLuint rig_framebuffer(rig_side side);
void *rig_proc_address(const char *name);
void rig_need(bool condition, const char *what);

/* Fills a buffer with four floats a vertex for a semantic such as "TEXCOORD1", and leaves it bound. There is one for
 * each `slot` below 16. */
void scene_bind_attribute(rig_side side, uint32_t slot, const char *semantic, rig_draw draw);

/* The texture of that name, or with none of that unit. It may change what the active unit has bound. */
GLuint scene_texture(rig_side side, GLenum kind, const char *name, uint32_t unit);

bool mojo_load(rig_effect *effect, const void *bytes, size_t size, tsl_error *error);
bool mojo_set(rig_effect *effect, const char *name, const float *values, size_t count);
void mojo_mend_selectors(MOJOSHADER_effect *effect, bool is_fxcs);
void mojo_feed_selectors(MOJOSHADER_effect *effect);
tsl_status mojo_draw(rig_effect *effect, rig_draw draw, uint32_t *target_count, tsl_error *error);
void mojo_test_alpha(const rig_effect *effect, rig_draw draw, rig_picture *picture);

bool glsl_load(rig_effect *effect, const void *bytes, size_t size, tsl_error *error);
tsl_status glsl_draw(rig_effect *effect, rig_draw draw, uint32_t *target_count, tsl_error *error);
tsl_status glsl_link_all(rig_effect *effect, tsl_error *error);

#endif
