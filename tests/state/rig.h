/* A stack on a fresh context, behind the spy, with a cleared target and a program that draws texel * tint. */
#ifndef TASSEL_TESTS_RIG_H
#define TASSEL_TESTS_RIG_H

#include "state/checks.h"
#include "state/spy.h"

typedef struct rig {
    bool es;
    bool skips_mipmaps; /* the next restart gives a stack that does not ask about them */
    tsl_state_gl *gl;
    tsl_state *stack;
    GLuint target, program, vertex_array, white;
    complaints heard;
} rig;

/* Runs a test with the rig ready. It must leave no GL error. */
void rig_run(void (*test)(rig *r), bool es);

/* Replaces the back end and the stack, as after a change to `spy`. */
void rig_restart(rig *r, bool debug);

/* Makes the target and the rest, sets them, and clears. */
void rig_furnish(rig *r);

/* Draws with whatever GL has now. */
void rig_draw_box(const float box[4], uint32_t tint, float depth, bool flipped);

/* Commits, and covers the viewport. */
void rig_fill(rig *r, uint32_t tint, float depth);

GLint rig_get(GLenum name);

#define assert_center(color) assert_int_equal(headless_pixel(HEADLESS_SIZE / 2, HEADLESS_SIZE / 2), color)

#endif
