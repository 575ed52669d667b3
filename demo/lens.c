#include "lens.h"

/* The glow is as wide in any window. */
enum { GLOW_WIDTH = SCREEN_WIDTH / 4, GLOW_HEIGHT = SCREEN_HEIGHT / 4 };

lens lens_create(const device *gl) {
    static const float corners[4][4] = {
        {0, 0, 0, 0}, {SCREEN_WIDTH, 0, 1, 0}, {0, SCREEN_HEIGHT, 0, 1}, {SCREEN_WIDTH, SCREEN_HEIGHT, 1, 1}};
    lens made = {.quad = mesh_create(gl)};
    mesh_attribute(gl, TSL_ATTRIBUTE_POSITION, 2, sizeof *corners, 0);
    mesh_attribute(gl, TSL_ATTRIBUTE_TEXCOORD, 2, sizeof *corners, 2 * sizeof(float));
    mesh_fill(gl, made.quad, corners, sizeof corners);
    target_resize(gl, &made.distance, SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2, NULL);
    target_resize(gl, &made.glows[0], GLOW_WIDTH, GLOW_HEIGHT, NULL);
    target_resize(gl, &made.glows[1], GLOW_WIDTH, GLOW_HEIGHT, NULL);
    return made;
}

static void cover(const lens *self, device *gl, tsl_pass pass, int32_t layer, target to) {
    device_submit(gl, (draw_call){pass, layer, to, TSL_BLEND_OPAQUE, self->quad, GL_TRIANGLE_STRIP, 0, 4});
}

static void queue_bloom(const lens *self, device *gl, tsl_effect *bloom) {
    const float across = 1 / (float)GLOW_WIDTH, down = 1 / (float)GLOW_HEIGHT;
    const struct {
        const char *pass;
        target from, to;
        float step[2];
    } steps[] = {{"Extract", self->world, self->glows[0], {across, down}},
                 {"Blur", self->glows[0], self->glows[1], {across, 0}},
                 {"Blur", self->glows[1], self->glows[0], {0, down}},
                 {"Combine", self->world, self->window, {0, 0}}};
    set_texture(bloom, "Glow", self->glows[0]);
    /* With no bloom, the last step adds a black glow, and so only copies. */
    for (size_t i = self->has_bloom ? 0 : COUNT(steps) - 1; i < COUNT(steps); i++) {
        set_texture(bloom, "Source", steps[i].from);
        set_floats(bloom, "Step", 2, steps[i].step);
        cover(self, gl, (tsl_pass){.effect = bloom, .name = steps[i].pass}, LAYER_BLOOM, steps[i].to);
    }
}

void lens_begin_frame(lens *self, device *gl, const effects *with, target window) {
    self->window = window;
    target_resize(gl, &self->world, (window.width + self->is_coarse) >> self->is_coarse,
                  (window.height + self->is_coarse) >> self->is_coarse, NULL);
    target_clear(gl, self->distance, 0);
    target_clear(gl, self->glows[0], 0);
    target_clear(gl, window, 0xFF000000);
    if (self->has_focus) {
        set_texture(with->focus, "Distance", self->distance);
        cover(self, gl, (tsl_pass){.effect = with->focus}, LAYER_FOCUS, self->world);
    }
    queue_bloom(self, gl, with->bloom);
}

target lens_target(const lens *self, int32_t layer) {
    if (layer == LAYER_DISTANCE && self->has_focus) {
        return self->distance;
    }
    return layer < LAYER_BLOOM ? self->world : self->window;
}
