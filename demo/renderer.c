#include "renderer.h"

#include "files.h"
#include "font.h"
#include "lens.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#define MOST_VERTICES 60000
#define CRISP 0.9f
#define FRAMES_BETWEEN_REFRESHES 15

typedef struct vertex {
    tsl_vec2 at, within, half;
    float corner, blur;
    uint32_t colour;
} vertex;

/* A frame's quads of one kind. */
typedef struct quads {
    mesh mesh;
    vertex vertices[MOST_VERTICES];
    GLint count;
} quads;

struct renderer {
    device gl;
    effects effects;
    lens lens;
    font font;
    quads shapes, letters;
    mesh particles;
    bool is_plain;
    tsl_state_counters counters;
    uint64_t frames;
    int width, height;
    draw_call batch; /* the shapes since renderer_begin */
};

static float zoom_of(target it) {
    return (float)it.width / SCREEN_WIDTH;
}

static mesh mesh_of_vertices(const device *gl) {
    mesh made = mesh_create(gl);
    mesh_attribute(gl, TSL_ATTRIBUTE_POSITION, 2, sizeof(vertex), offsetof(vertex, at));
    mesh_attribute(gl, TSL_ATTRIBUTE_TEXCOORD, 2, sizeof(vertex), offsetof(vertex, within));
    mesh_attribute(gl, TSL_ATTRIBUTE_TEXCOORD1, 4, sizeof(vertex), offsetof(vertex, half));
    mesh_attribute(gl, TSL_ATTRIBUTE_COLOR, GL_BGRA, sizeof(vertex), offsetof(vertex, colour));
    return made;
}

renderer *renderer_create(const char *effects_folder) {
    renderer *self = allocate(1, sizeof *self);
    self->gl = device_create();
    self->effects = effects_create(self->gl.effects, effects_folder);
    self->lens = lens_create(&self->gl);
    font_init(&self->font, &self->gl);
    self->shapes.mesh = mesh_of_vertices(&self->gl);
    self->letters.mesh = mesh_of_vertices(&self->gl);
    self->particles = mesh_create(&self->gl);
    mesh_attribute(&self->gl, TSL_ATTRIBUTE_POSITION, 3, sizeof(particle), offsetof(particle, at));

    /* The library's own effect draws the plain quads, and lends its vertex shader to the passes of the lens. */
    static const float to_clip[16] = {2.0f / SCREEN_WIDTH, [5] = -2.0f / SCREEN_HEIGHT, [10] = 1, 0, -1, 1, 0, 1};
    target white = {0};
    target_resize(&self->gl, &white, 1, 1, &(uint32_t){0xFFFFFFFF});
    set_texture(tsl_effect_gl_sprite(self->gl.effects), "Texture", white);
    set_floats(tsl_effect_gl_sprite(self->gl.effects), "MatrixTransform", 16, to_clip);
    MUST(tsl_state_end_frame(self->gl.state, NULL, NULL)); /* so that setting up does not count toward the first */
    return self;
}

void renderer_destroy(renderer *self) {
    effects_destroy(&self->effects);
    device_destroy(&self->gl);
    free(self);
}

void renderer_begin_frame(renderer *self, int width, int height, const bool is_off[MODULES]) {
    if (++self->frames % FRAMES_BETWEEN_REFRESHES == 0) {
        effects_refresh(&self->effects);
    }
    self->width = width;
    self->height = height;
    self->shapes.count = self->letters.count = 0;
    self->gl.forgets_state = is_off[MODULE_STATE];
    self->is_plain = is_off[MODULE_EFFECTS];
    self->lens.has_focus = !self->is_plain;
    self->lens.has_bloom = !self->is_plain && !is_off[MODULE_KAISER];
    float zoom = fmaxf(fminf((float)width / SCREEN_WIDTH, (float)height / SCREEN_HEIGHT), 0.01f);
    target window = {.width = (int)(SCREEN_WIDTH * zoom), .height = (int)(SCREEN_HEIGHT * zoom)};
    window.x = (width - window.width) / 2;
    window.y = (height - window.height) / 2;
    lens_begin_frame(&self->lens, &self->gl, &self->effects, window);
}

void renderer_end_frame(renderer *self) {
    tsl_pass letters = {.effect = self->effects.sprites, .technique = "Letters"};
    set_texture(letters.effect, "Font", self->font.atlas);
    device_submit(&self->gl, (draw_call){letters, LAYER_TEXT, self->lens.window, TSL_BLEND_ALPHA, self->letters.mesh,
                                         GL_TRIANGLES, 0, self->letters.count});
    mesh_fill(&self->gl, self->shapes.mesh, self->shapes.vertices, (size_t)self->shapes.count * sizeof(vertex));
    mesh_fill(&self->gl, self->letters.mesh, self->letters.vertices, (size_t)self->letters.count * sizeof(vertex));
    MUST(tsl_queue_flush(self->gl.queue, self->gl.state, NULL));
    MUST(tsl_state_end_frame(self->gl.state, &self->counters, NULL));
}

void renderer_coarsen(renderer *self) {
    self->lens.is_coarse = true;
}

tsl_state_counters renderer_counters(const renderer *self) {
    return self->counters;
}

void renderer_save(const renderer *self, const char *path) {
    uint8_t *pixels = allocate((size_t)self->width * (size_t)self->height, 3);
    MUST(tsl_state_commit(self->gl.state));
    self->gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
    self->gl.ReadPixels(0, 0, self->width, self->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    file_write_png(path, pixels, self->width, self->height);
    free(pixels);
}

void renderer_begin(renderer *self, int32_t layer, tsl_state_blend blend) {
    tsl_pass pass = {.effect = self->effects.sprites, .technique = "Shapes"};
    if (self->is_plain && layer < LAYER_HUD) {
        pass = (tsl_pass){.effect = tsl_effect_gl_sprite(self->gl.effects)};
    }
    self->batch = (draw_call){
        pass, layer, lens_target(&self->lens, layer), blend, self->shapes.mesh, GL_TRIANGLES, self->shapes.count, 0};
}

void renderer_end(renderer *self) {
    self->batch.count = self->shapes.count - self->batch.first;
    device_submit(&self->gl, self->batch);
}

void draw_particles(renderer *self, int32_t layer, const particles *all, tsl_vec2 camera) {
    tsl_pass pass = {.effect = self->effects.sprites, .technique = "Particles"};
    mesh_fill(&self->gl, self->particles, all->items, PARTICLES * sizeof(particle));
    set_floats(pass.effect, "Camera", 2, (float[]){camera.x, camera.y});
    set_floats(pass.effect, "PixelsPerMetre", 1, (float[]){PIXELS_PER_METRE});
    for (const particle_system *system = all->systems; system < all->systems + SYSTEMS; system++) {
        tsl_state_color tint = tsl_state_unpack_color(system->colour);
        set_floats(pass.effect, "Tint", 4, (float[]){tint.r, tint.g, tint.b, tint.a});
        set_floats(pass.effect, "Size", 1, (float[]){system->size * zoom_of(self->lens.world)});
        device_submit(&self->gl, (draw_call){pass, layer, lens_target(&self->lens, layer), .from = self->particles,
                                             GL_POINTS, (GLint)(system->items - all->items), (GLint)system->count});
    }
}

/* Corners in reading order. */
static void add_quad(quads *self, const vertex corners[4]) {
    static const int order[] = {0, 1, 2, 2, 1, 3};
    bool is_seen = corners[3].at.x > 0 && corners[0].at.x < SCREEN_WIDTH;
    for (size_t i = 0; i < COUNT(order) && is_seen && self->count < MOST_VERTICES; i++) {
        self->vertices[self->count++] = corners[order[i]];
    }
}

void draw_shape(renderer *self, shape it) {
    vertex corners[4];
    float blur = fmaxf(it.blur, CRISP / zoom_of(self->batch.to));
    for (int i = 0; i < 4; i++) {
        tsl_vec2 within = {(it.half.x + blur) * (i & 1 ? 1.0f : -1.0f), (it.half.y + blur) * (i & 2 ? 1.0f : -1.0f)};
        corners[i] = (vertex){{it.at.x + within.x, it.at.y + within.y},
                              within,
                              it.half,
                              fminf(it.corner, fminf(it.half.x, it.half.y)),
                              blur,
                              i & 2 && it.lower_colour ? it.lower_colour : it.colour};
    }
    add_quad(&self->shapes, corners);
}

void draw_disc(renderer *self, tsl_vec2 at, float radius, uint32_t colour) {
    draw_shape(self, (shape){at, {radius, radius}, radius, .colour = colour});
}

void draw_glow(renderer *self, tsl_vec2 at, float radius, uint32_t colour) {
    draw_shape(self, (shape){at, {radius / 2, radius / 2}, radius / 2, radius / 2, .colour = colour});
}

/* The top edge of a box so large that its other edges are never near. */
void draw_slope(renderer *self, tsl_vec2 left, tsl_vec2 right, float depth, uint32_t colour, uint32_t lower_colour) {
    const float far = 4096;
    vertex corners[4];
    for (int i = 0; i < 4; i++) {
        tsl_vec2 top = i & 1 ? right : left;
        float down = i & 2 ? depth : -2;
        corners[i] =
            (vertex){{top.x, top.y + down},        {0, down - far}, {far, far}, 0, CRISP / zoom_of(self->batch.to),
                     i & 2 ? lower_colour : colour};
    }
    add_quad(&self->shapes, corners);
}

void draw_text(renderer *self, tsl_vec2 at, float size, float anchor, uint32_t colour, const char *format, ...) {
    char text[128];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    float scale = size / FONT_SIZE;
    /* A pixel, in the units of the distance field. */
    float blur = CRISP / (zoom_of(self->lens.window) * scale * 2 * FONT_EDGE);
    for (const char *letter = text; *letter; letter++) {
        at.x -= anchor * scale * self->font.glyphs[*letter & 127].advance;
    }
    for (const char *letter = text; *letter; letter++) {
        const glyph *it = &self->font.glyphs[*letter & 127];
        vertex corners[4];
        for (int i = 0; i < 4; i++) {
            tsl_vec2 in = {i & 1 ? it->size.x : 0, i & 2 ? it->size.y : 0};
            corners[i] =
                (vertex){{at.x + scale * (it->offset.x + in.x), at.y + 0.3f * size + scale * (it->offset.y + in.y)},
                         {(it->corner.x + in.x) / FONT_ATLAS, (it->corner.y + in.y) / FONT_ATLAS},
                         .blur = blur,
                         .colour = colour};
        }
        add_quad(&self->letters, corners);
        at.x += scale * it->advance;
    }
}

uint32_t mixed(uint32_t from, uint32_t to, float share) {
    tsl_state_color a = tsl_state_unpack_color(from), b = tsl_state_unpack_color(to);
    return tsl_state_pack_color((tsl_state_color){a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share,
                                                  a.b + (b.b - a.b) * share, a.a + (b.a - a.a) * share});
}

uint32_t faded(uint32_t colour, float alpha) {
    return (colour & 0xFFFFFF) | (uint32_t)((float)(colour >> 24) * fminf(fmaxf(alpha, 0), 1)) << 24;
}
