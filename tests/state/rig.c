#include "state/rig.h"

static void rig_stop(rig *r) {
    tsl_state_destroy(r->stack);
    tsl_state_gl_destroy(r->gl);
}

void rig_restart(rig *r, bool debug) {
    rig_stop(r);
    assert_ok(tsl_state_gl_create(&(tsl_state_gl_desc){.get_proc_address = spy_proc_address}, &r->gl, NULL));
    tsl_state_backend backend = *tsl_state_gl_backend(r->gl);
    backend.mipmaps = r->skips_mipmaps ? NULL : backend.mipmaps;
    tsl_state_desc desc = {.backend = &backend, .debug = debug ? collect_complaint : NULL, .debug_user = &r->heard};
    assert_ok(tsl_state_create(&desc, &r->stack, NULL));
}

void rig_furnish(rig *r) {
    r->target = headless_target(GL_DEPTH24_STENCIL8);
    r->program = headless_program("texel * tint");
    r->white = headless_texture(WHITE, WHITE);
    glGenVertexArrays(1, &r->vertex_array);
    assert_ok(tsl_state_set_target(r->stack, r->target, HEADLESS_SIZE, HEADLESS_SIZE, false));
    assert_ok(tsl_state_set(r->stack, TSL_STATE_PROGRAM, r->program));
    assert_ok(tsl_state_set(r->stack, TSL_STATE_VERTEX_ARRAY, r->vertex_array));
    assert_ok(tsl_state_set_unit(r->stack, 0, TSL_STATE_TEXTURE_2D, r->white));
    assert_ok(tsl_state_clear(r->stack, TSL_CLEAR_ALL, BLACK, 1, 0));
}

void rig_run(void (*test)(rig *r), bool es) {
    rig r = {.es = es};
    headless_open(es);
    spy = (spy_settings){.es = es};
    rig_restart(&r, false);
    rig_furnish(&r);
    test(&r);
    rig_stop(&r);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    headless_close();
}

GLint rig_get(GLenum name) {
    GLint values[4];
    glGetIntegerv(name, values);
    return values[0];
}

void rig_draw_box(const float box[4], uint32_t tint, float depth, bool flipped) {
    GLuint program = (GLuint)rig_get(GL_CURRENT_PROGRAM);
    tsl_state_color color = tsl_state_unpack_color(tint);
    glUniform4fv(glGetUniformLocation(program, "box"), 1, box);
    glUniform4f(glGetUniformLocation(program, "tint"), color.r, color.g, color.b, color.a);
    glUniform1f(glGetUniformLocation(program, "depth"), depth);
    glUniform1f(glGetUniformLocation(program, "flip"), flipped ? -1 : 1);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void rig_fill(rig *r, uint32_t tint, float depth) {
    assert_ok(tsl_state_commit(r->stack));
    rig_draw_box((const float[]){-1, -1, 1, 1}, tint, depth, peek(r->stack, TSL_STATE_Y_FLIPPED, 0).u);
}
