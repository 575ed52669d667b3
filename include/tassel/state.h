/* A stack of render and sampler states over OpenGL, and a queue that sorts draws. Manual: docs/state.md.
 *
 * Each part of a game pushes, sets what it needs, commits, draws and pops. Only a commit talks to the device, and it
 * sends only what differs from what the device has.
 *
 * Rectangles are in pixels from the top left of the picture, and windings are as seen in the picture, on any target.
 * Colours in 32 bits are 0xAARRGGBB. Every number in this header's lists is fixed, and may be stored in files.
 *
 * Threads: an object is for one thread at a time, except that calls which take it as const may run at once. Calls that
 * reach a GL back end need its context to be current.
 */
#ifndef TASSEL_STATE_H
#define TASSEL_STATE_H

#include <tassel/core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TSL_STATE_MAX_UNITS 32   /* texture units; a device may have fewer */
#define TSL_STATE_MAX_PUSHES 256 /* pushes without a pop */

/* ---- States ---- */

/* Each comment gives the values and then the default, which is OpenGL's. A switch is 0 or 1. */
typedef int32_t tsl_state_id;
enum {
    TSL_STATE_BLEND = 1,             /* switch; off. The TSL_BLEND_* presets go to tsl_state_set_blend */
    TSL_STATE_BLEND_SOURCE = 2,      /* TSL_FACTOR_*; ONE */
    TSL_STATE_BLEND_DESTINATION = 3, /* TSL_FACTOR_*; ZERO */
    TSL_STATE_BLEND_OP = 4,          /* TSL_BLEND_OP_*; ADD */
    TSL_STATE_SEPARATE_ALPHA = 5,    /* switch; off. Alpha blends by the next three, which are like the last three */
    TSL_STATE_ALPHA_SOURCE = 6,
    TSL_STATE_ALPHA_DESTINATION = 7,
    TSL_STATE_ALPHA_OP = 8,
    TSL_STATE_BLEND_COLOR = 9,    /* colour; 0 */
    TSL_STATE_COLOR_WRITE = 10,   /* TSL_WRITE_* bits; ALL */
    TSL_STATE_COLOR_WRITE_1 = 11, /* for three more targets: the same, or TSL_WRITE_AS_FIRST; AS_FIRST */
    TSL_STATE_COLOR_WRITE_2 = 12,
    TSL_STATE_COLOR_WRITE_3 = 13,
    TSL_STATE_DITHER = 14,     /* switch; on */
    TSL_STATE_SRGB_WRITE = 15, /* switch; off */

    TSL_STATE_DEPTH_TEST = 16,  /* switch; off, which also stops depth writes */
    TSL_STATE_DEPTH_FUNC = 17,  /* TSL_COMPARE_*; LESS */
    TSL_STATE_DEPTH_WRITE = 18, /* switch; on */
    TSL_STATE_DEPTH_BIAS = 19,  /* float, -1 to 1, added to the depth; 0 */
    TSL_STATE_SLOPE_BIAS = 20,  /* float, times the depth's slope; 0 */

    TSL_STATE_STENCIL_TEST = 21,       /* switch; off */
    TSL_STATE_STENCIL_REFERENCE = 22,  /* any number, clamped to 255; 0 */
    TSL_STATE_STENCIL_READ_MASK = 23,  /* any bits, of which the low 8 are kept; 255 */
    TSL_STATE_STENCIL_WRITE_MASK = 24, /* the same */
    TSL_STATE_STENCIL_FUNC = 25,       /* TSL_COMPARE_*; ALWAYS */
    TSL_STATE_STENCIL_FAIL = 26,       /* these three: TSL_STENCIL_*; KEEP */
    TSL_STATE_STENCIL_DEPTH_FAIL = 27,
    TSL_STATE_STENCIL_PASS = 28,
    TSL_STATE_STENCIL_TWO_SIDED = 29, /* switch; off. Counterclockwise faces use the next four, not the last four */
    TSL_STATE_STENCIL_CCW_FUNC = 30,
    TSL_STATE_STENCIL_CCW_FAIL = 31,
    TSL_STATE_STENCIL_CCW_DEPTH_FAIL = 32,
    TSL_STATE_STENCIL_CCW_PASS = 33,

    TSL_STATE_CULL = 34,            /* TSL_CULL_*; NONE. Not a switch: see tsl_state_cull_none */
    TSL_STATE_FRONT_CLOCKWISE = 35, /* switch; off. Affects only what a shader sees as gl_FrontFacing */
    TSL_STATE_FILL = 36,            /* TSL_FILL_*; SOLID */
    TSL_STATE_MULTISAMPLE = 37,     /* switch; on */
    TSL_STATE_SAMPLE_MASK = 38,     /* a bit a sample; all */
    TSL_STATE_SMOOTH_LINES = 39,    /* switch; off */
    TSL_STATE_POINT_SIZE = 40,      /* float, above 0; 1 */
    TSL_STATE_CLIP_PLANES = 41,     /* a bit for each of six clip distances; 0 */

    /* No device sees these three. They are carried for the code that draws, to peek at and pass to its shader. */
    TSL_STATE_ALPHA_TEST = 42,      /* switch; off */
    TSL_STATE_ALPHA_FUNC = 43,      /* TSL_COMPARE_*; ALWAYS */
    TSL_STATE_ALPHA_REFERENCE = 44, /* 0 to 255; 0 */

    TSL_STATE_VIEWPORT_X = 45, /* corners are signed, and nothing passes 65536; 0 */
    TSL_STATE_VIEWPORT_Y = 46,
    TSL_STATE_VIEWPORT_WIDTH = 47,
    TSL_STATE_VIEWPORT_HEIGHT = 48,
    TSL_STATE_MIN_DEPTH = 49,    /* float, 0 to 1; 0 */
    TSL_STATE_MAX_DEPTH = 50,    /* float, 0 to 1; 1 */
    TSL_STATE_SCISSOR_TEST = 51, /* switch; off */
    TSL_STATE_SCISSOR_X = 52,    /* as the viewport */
    TSL_STATE_SCISSOR_Y = 53,
    TSL_STATE_SCISSOR_WIDTH = 54,
    TSL_STATE_SCISSOR_HEIGHT = 55,

    TSL_STATE_FRAMEBUFFER = 56,        /* an object's name; 0 */
    TSL_STATE_TARGET_HEIGHT = 57,      /* pixels; 0, which means that the viewport reaches the target's bottom edge */
    TSL_STATE_TARGET_DEPTH_BITS = 58,  /* 16 to 32, to scale the depth bias; 24, which also suits a float format */
    TSL_STATE_Y_FLIPPED = 59,          /* switch; off. On: shaders negate y, so that the picture's top is GL's row 0 */
    TSL_STATE_PROGRAM = 60,            /* an object's name; 0 */
    TSL_STATE_VERTEX_ARRAY = 61,       /* an object's name; 0. The element buffer is part of it, not of the stack */
    TSL_STATE_PROGRAM_POINT_SIZE = 62, /* switch; off. On: gl_PointSize is the size of points, as it always is in ES */

    /* Each texture unit has the rest. */
    TSL_STATE_TEXTURE_2D = 128, /* these four: an object's name; 0 */
    TSL_STATE_TEXTURE_3D = 129,
    TSL_STATE_TEXTURE_CUBE = 130,
    TSL_STATE_TEXTURE_ARRAY = 131,
    TSL_STATE_SAMPLER = 132,   /* switch; off, so that textures keep their own filtering. Setting any state below turns
                                  it on, and turning it off returns them all to their defaults */
    TSL_STATE_ADDRESS_U = 133, /* these three: TSL_ADDRESS_*; WRAP */
    TSL_STATE_ADDRESS_V = 134,
    TSL_STATE_ADDRESS_W = 135,
    TSL_STATE_MIN_FILTER = 136,     /* TSL_FILTER_*, but not NONE; LINEAR */
    TSL_STATE_MAG_FILTER = 137,     /* the same */
    TSL_STATE_MIP_FILTER = 138,     /* TSL_FILTER_*, but not ANISOTROPIC; NONE. The others need mipmaps */
    TSL_STATE_MAX_ANISOTROPY = 139, /* 1 to 16, for an anisotropic filter, and up to the device's limit; 4 */
    TSL_STATE_MAX_MIP_LEVEL = 140,  /* the most detailed level to use, 0 to 31; 0 */
    TSL_STATE_LOD_BIAS = 141,       /* float; 0 */
    TSL_STATE_BORDER_COLOR = 142    /* colour; 0 */
};

/* The values of states. They have Direct3D 9's numbers. */
enum {
    TSL_FACTOR_ZERO = 1,
    TSL_FACTOR_ONE = 2,
    TSL_FACTOR_SOURCE_COLOR = 3,
    TSL_FACTOR_INVERSE_SOURCE_COLOR = 4,
    TSL_FACTOR_SOURCE_ALPHA = 5,
    TSL_FACTOR_INVERSE_SOURCE_ALPHA = 6,
    TSL_FACTOR_DESTINATION_ALPHA = 7,
    TSL_FACTOR_INVERSE_DESTINATION_ALPHA = 8,
    TSL_FACTOR_DESTINATION_COLOR = 9,
    TSL_FACTOR_INVERSE_DESTINATION_COLOR = 10,
    TSL_FACTOR_SOURCE_ALPHA_SATURATE = 11,
    TSL_FACTOR_BLEND_COLOR = 14,
    TSL_FACTOR_INVERSE_BLEND_COLOR = 15
};
enum {
    TSL_BLEND_OP_ADD = 1,
    TSL_BLEND_OP_SUBTRACT = 2,         /* source - destination */
    TSL_BLEND_OP_REVERSE_SUBTRACT = 3, /* destination - source */
    TSL_BLEND_OP_MIN = 4,
    TSL_BLEND_OP_MAX = 5
};
enum {
    TSL_WRITE_NONE = 0,
    TSL_WRITE_RED = 1,
    TSL_WRITE_GREEN = 2,
    TSL_WRITE_BLUE = 4,
    TSL_WRITE_ALPHA = 8,
    TSL_WRITE_ALL = 15,
    TSL_WRITE_AS_FIRST = 16 /* alone: whatever TSL_STATE_COLOR_WRITE is. Direct3D has no such value */
};
enum {
    TSL_COMPARE_NEVER = 1,
    TSL_COMPARE_LESS = 2,
    TSL_COMPARE_EQUAL = 3,
    TSL_COMPARE_LESS_EQUAL = 4,
    TSL_COMPARE_GREATER = 5,
    TSL_COMPARE_NOT_EQUAL = 6,
    TSL_COMPARE_GREATER_EQUAL = 7,
    TSL_COMPARE_ALWAYS = 8
};
enum {
    TSL_STENCIL_KEEP = 1,
    TSL_STENCIL_ZERO = 2,
    TSL_STENCIL_REPLACE = 3,
    TSL_STENCIL_INCREMENT_SATURATE = 4,
    TSL_STENCIL_DECREMENT_SATURATE = 5,
    TSL_STENCIL_INVERT = 6,
    TSL_STENCIL_INCREMENT_WRAP = 7,
    TSL_STENCIL_DECREMENT_WRAP = 8
};
enum { TSL_CULL_NONE = 1, TSL_CULL_CLOCKWISE = 2, TSL_CULL_COUNTERCLOCKWISE = 3 };
enum { TSL_FILL_POINT = 1, TSL_FILL_WIREFRAME = 2, TSL_FILL_SOLID = 3 };
enum {
    TSL_ADDRESS_WRAP = 1,
    TSL_ADDRESS_MIRROR = 2,
    TSL_ADDRESS_CLAMP = 3,
    TSL_ADDRESS_BORDER = 4,
    TSL_ADDRESS_MIRROR_ONCE = 5
};
enum { TSL_FILTER_NONE = 0, TSL_FILTER_POINT = 1, TSL_FILTER_LINEAR = 2, TSL_FILTER_ANISOTROPIC = 3 };

/* What a device may lack. Without a feature, only the default of its state can be set. */
enum {
    TSL_FEATURE_TARGET_MASKS = 1 << 0, /* COLOR_WRITE_1 to 3 */
    TSL_FEATURE_SRGB_WRITE = 1 << 1,
    TSL_FEATURE_FILL = 1 << 2,
    TSL_FEATURE_MULTISAMPLE = 1 << 3, /* MULTISAMPLE and SAMPLE_MASK */
    TSL_FEATURE_SMOOTH_LINES = 1 << 4,
    TSL_FEATURE_POINT_SIZE = 1 << 5, /* POINT_SIZE and PROGRAM_POINT_SIZE */
    TSL_FEATURE_CLIP_PLANES = 1 << 6,
    TSL_FEATURE_LOD_BIAS = 1 << 7,
    TSL_FEATURE_BORDER = 1 << 8,      /* BORDER_COLOR and TSL_ADDRESS_BORDER */
    TSL_FEATURE_MIRROR_ONCE = 1 << 9, /* TSL_ADDRESS_MIRROR_ONCE */
    TSL_FEATURE_ANISOTROPY = 1 << 10  /* TSL_FILTER_ANISOTROPIC */
};

/* `f` for a float state, `i` for the corner of a rectangle, and `u` for all others. */
typedef union tsl_state_value {
    uint32_t u;
    int32_t i;
    float f;
} tsl_state_value;

/* One state and its value. A list of them describes a material or a pass. It will never grow. */
typedef struct tsl_state_setting {
    tsl_state_id id;
    uint32_t unit; /* 0 unless the state is a unit's */
    tsl_state_value value;
} tsl_state_setting;

typedef struct tsl_state_color {
    float r, g, b, a;
} tsl_state_color;

/* The five functions below need no stack, and may be called from any thread. */

/* To and from 0xAARRGGBB. Packing clamps to [0, 1], with NaN as 0, and rounds. */
TSL_API uint32_t tsl_state_pack_color(tsl_state_color color);
TSL_API tsl_state_color tsl_state_unpack_color(uint32_t packed);

/* Static text such as "depth_func", or null for an unknown id. */
TSL_API const char *tsl_state_name(tsl_state_id id);

/* Whether a device with every feature would take the setting. */
TSL_API TSL_NODISCARD tsl_status tsl_state_check(const tsl_state_setting *setting, tsl_error *error);

/* Writes terminated text such as "address_u[2] = clamp". TSL_ERROR_LIMIT if it does not fit; 64 bytes are enough. */
TSL_API TSL_NODISCARD tsl_status tsl_state_format(const tsl_state_setting *setting, char *text, size_t capacity);

/* ---- The stack ---- */

typedef struct tsl_state tsl_state;
typedef struct tsl_state_backend tsl_state_backend;

/* Must not call the stack. */
typedef void tsl_state_debug_fn(void *user, const tsl_error *problem);

typedef struct tsl_state_desc {
    const tsl_allocator *allocator;
    const tsl_state_backend *backend; /* copied; its owner must outlive the stack. With null, commits do nothing: such a
                                         stack is for filling a queue on another thread */
    tsl_state_debug_fn *debug;        /* turns on the slow debug mode: it hears why any call is refused, and each commit
                                         first tells it what tsl_state_verify finds */
    void *debug_user;
    void *reserved[6];
} tsl_state_desc;

/* The stack starts as after tsl_state_reset. A null desc is an all-zero one. Use one stack for a context. */
TSL_API TSL_NODISCARD tsl_status tsl_state_create(const tsl_state_desc *desc, tsl_state **stack, tsl_error *error);

/* Deletes its sampler objects. Null is ignored. */
TSL_API void tsl_state_destroy(tsl_state *stack);

/* Starts a level as a copy of the last. `label` may be null, and is borrowed until the pop. Allocates only at a depth
 * that it has not reached before. TSL_ERROR_LIMIT past TSL_STATE_MAX_PUSHES. */
TSL_API TSL_NODISCARD tsl_status tsl_state_push(tsl_state *stack, const char *label);

/* The device is not told until the next commit. TSL_ERROR_STATE with nothing pushed. */
TSL_API TSL_NODISCARD tsl_status tsl_state_pop(tsl_state *stack);

/* Pushes that are not yet popped. */
TSL_API uint32_t tsl_state_depth(const tsl_state *stack);

/* A state of the top level, committed or not. `unit` is 0 unless the state is a unit's. */
TSL_API TSL_NODISCARD tsl_status tsl_state_peek(const tsl_state *stack, uint32_t unit, tsl_state_id id,
                                                tsl_state_value *value);

/* Every setter changes the top level. It gives TSL_ERROR_ARGUMENT for a wrong id, unit or value, and
 * TSL_ERROR_UNSUPPORTED for one that the device lacks. Float states are set by the float setters, and only they. */
TSL_API TSL_NODISCARD tsl_status tsl_state_set(tsl_state *stack, tsl_state_id id, uint32_t value);
TSL_API TSL_NODISCARD tsl_status tsl_state_set_float(tsl_state *stack, tsl_state_id id, float value);
TSL_API TSL_NODISCARD tsl_status tsl_state_set_unit(tsl_state *stack, uint32_t unit, tsl_state_id id, uint32_t value);
TSL_API TSL_NODISCARD tsl_status tsl_state_set_unit_float(tsl_state *stack, uint32_t unit, tsl_state_id id,
                                                          float value);

/* Sets a list in order: all of it or none. */
TSL_API TSL_NODISCARD tsl_status tsl_state_apply(tsl_state *stack, const tsl_state_setting *settings, size_t count,
                                                 tsl_error *error);

/* Makes the top level equal to that of another stack. */
TSL_API TSL_NODISCARD tsl_status tsl_state_copy(tsl_state *stack, const tsl_state *from, tsl_error *error);

/* Sets the framebuffer, the target's height, the y-flip, and a viewport that covers the target. */
TSL_API TSL_NODISCARD tsl_status tsl_state_set_target(tsl_state *stack, uint32_t framebuffer, int32_t width,
                                                      int32_t height, bool y_flipped);
TSL_API TSL_NODISCARD tsl_status tsl_state_set_viewport(tsl_state *stack, int32_t x, int32_t y, int32_t width,
                                                        int32_t height);

/* Also turns the scissor test on. */
TSL_API TSL_NODISCARD tsl_status tsl_state_set_scissor(tsl_state *stack, int32_t x, int32_t y, int32_t width,
                                                       int32_t height);

/* With s the source, d the destination and a the source's alpha. */
typedef int32_t tsl_state_blend;
enum {
    TSL_BLEND_OPAQUE = 0,        /* s, with blending off */
    TSL_BLEND_ALPHA = 1,         /* s a + d (1 - a); alpha becomes a + d (1 - a) */
    TSL_BLEND_PREMULTIPLIED = 2, /* s + d (1 - a) */
    TSL_BLEND_ADDITIVE = 3,      /* s a + d; alpha stays */
    TSL_BLEND_MULTIPLY = 4,      /* s d; alpha stays */
    TSL_BLEND_SCREEN = 5         /* s + d (1 - s) */
};

/* Sets the states from TSL_STATE_BLEND to TSL_STATE_ALPHA_OP. */
TSL_API TSL_NODISCARD tsl_status tsl_state_set_blend(tsl_state *stack, tsl_state_blend preset);

typedef int32_t tsl_state_sampling;
enum {
    TSL_SAMPLING_POINT = 0,
    TSL_SAMPLING_BILINEAR = 1,
    TSL_SAMPLING_TRILINEAR = 2,  /* needs mipmaps */
    TSL_SAMPLING_ANISOTROPIC = 3 /* needs mipmaps */
};

/* Each sets a unit's three filters, and all three of its address modes to one TSL_ADDRESS_*. The last two need mipmaps.
 */
TSL_API TSL_NODISCARD tsl_status tsl_state_sample_point(tsl_state *stack, uint32_t unit, uint32_t address);
TSL_API TSL_NODISCARD tsl_status tsl_state_sample_bilinear(tsl_state *stack, uint32_t unit, uint32_t address);
TSL_API TSL_NODISCARD tsl_status tsl_state_sample_trilinear(tsl_state *stack, uint32_t unit, uint32_t address);
TSL_API TSL_NODISCARD tsl_status tsl_state_sample_anisotropic(tsl_state *stack, uint32_t unit, uint32_t address);

/* The same, for a preset that is held in a variable. It is a TSL_SAMPLING_*: a TSL_FILTER_* would pick another. */
TSL_API TSL_NODISCARD tsl_status tsl_state_set_sampling(tsl_state *stack, uint32_t unit, tsl_state_sampling preset,
                                                        uint32_t address);

/* Each sets TSL_STATE_CULL, to drop the faces with that winding. */
TSL_API TSL_NODISCARD tsl_status tsl_state_cull_none(tsl_state *stack);
TSL_API TSL_NODISCARD tsl_status tsl_state_cull_clockwise(tsl_state *stack);
TSL_API TSL_NODISCARD tsl_status tsl_state_cull_counterclockwise(tsl_state *stack);

/* ---- The stack and its device ---- */

/* Makes the device match the top level; call it before each draw. Never allocates. GL is left with unit 0 active, so a
 * texture set there can be edited. TSL_ERROR_SYSTEM if the device gives no sampler object. */
TSL_API TSL_NODISCARD tsl_status tsl_state_commit(tsl_state *stack);

enum {
    TSL_CLEAR_COLOR = 1,
    TSL_CLEAR_DEPTH = 2,
    TSL_CLEAR_STENCIL = 4,
    TSL_CLEAR_ALL = 7,
    TSL_CLEAR_SCISSORED = 8 /* obey the scissor test */
};

/* Clears the top level's whole target now, whatever its write masks and scissor. `depth` is 0 to 1, and `stencil` up to
 * 255. Commit again before drawing. */
TSL_API TSL_NODISCARD tsl_status tsl_state_clear(tsl_state *stack, uint32_t what, tsl_state_color color, float depth,
                                                 uint32_t stencil);

/* Reads the device's real state, and makes it the top level. What the device does not have, or has a value for that the
 * stack cannot name, stays as it was. Slow. */
TSL_API void tsl_state_reset(tsl_state *stack);

/* Assumes nothing about the device: the next commit sends every render state, and every unit in use. */
TSL_API void tsl_state_invalidate(tsl_state *stack);

/* A bracket for code that calls GL itself. The first commits, but with no sampler object of ours bound; the second
 * invalidates. Between them, whatever would commit gives TSL_ERROR_STATE. Brackets do not nest. */
TSL_API TSL_NODISCARD tsl_status tsl_state_begin_foreign(tsl_state *stack);
TSL_API TSL_NODISCARD tsl_status tsl_state_end_foreign(tsl_state *stack);

typedef int32_t tsl_state_object;
enum { TSL_OBJECT_TEXTURE = 0, TSL_OBJECT_PROGRAM = 1, TSL_OBJECT_VERTEX_ARRAY = 2, TSL_OBJECT_FRAMEBUFFER = 3 };

/* Call it on deleting an object, since GL reuses names. Every level that had the object has 0 instead. Queued draws are
 * not changed: flush them first. */
TSL_API TSL_NODISCARD tsl_status tsl_state_object_deleted(tsl_state *stack, tsl_state_object kind, uint32_t name);

/* The same for every object, its own samplers included, and invalidates. Makes no call to the device. */
TSL_API void tsl_state_context_lost(tsl_state *stack);

/* Compares the device with what the stack believes of it. TSL_ERROR_STATE names the first state that somebody else
 * changed. The next commit puts all of them right. Slow. */
TSL_API TSL_NODISCARD tsl_status tsl_state_verify(tsl_state *stack, tsl_error *error);

typedef struct tsl_state_counters {
    uint64_t commits;
    uint64_t calls; /* made to the driver to set state */
    uint64_t saved; /* how many more it takes to set every render state, and every unit in use, at each commit */
    uint64_t reserved[5];
} tsl_state_counters;

/* Gives the counts since the last frame's end, if `counters` is not null, and starts again from zero. TSL_ERROR_STATE
 * names the labels of pushes that were not popped, or an open bracket. */
TSL_API TSL_NODISCARD tsl_status tsl_state_end_frame(tsl_state *stack, tsl_state_counters *counters, tsl_error *error);

/* ---- The draw queue ---- */

typedef struct tsl_queue tsl_queue;

/* Draws. The draw's state is committed, and is the top level of `stack`; changes to it end with the call. `data` is the
 * copy, aligned to 16 bytes, or null if there was none. */
typedef void tsl_draw_fn(tsl_state *stack, void *user, const void *data, size_t size);

/* Within a layer, the last three kinds are drawn in this order. */
typedef int32_t tsl_draw_order;
enum {
    TSL_ORDER_AUTO = 0,          /* back to front if TSL_STATE_BLEND is on, else by state */
    TSL_ORDER_BY_STATE = 1,      /* equal states together, and like ones near each other */
    TSL_ORDER_BACK_TO_FRONT = 2, /* the greatest depth first */
    TSL_ORDER_SUBMITTED = 3
};

/* Draws that sort alike go by `sequence`, and then in the order of submission. */
typedef struct tsl_draw {
    tsl_draw_fn *callback;
    void *user;       /* kept until the flush */
    const void *data; /* copied */
    size_t size;
    uint64_t sequence; /* needed only to merge queues; an item's index will do */
    int32_t layer;     /* -32768 to 32767; lower layers are drawn first */
    float depth;       /* distance from the eye, in any unit; not NaN */
    tsl_draw_order order;
    uint32_t reserved[3];
} tsl_draw;

typedef struct tsl_queue_desc {
    const tsl_allocator *allocator;
    void *reserved[7];
} tsl_queue_desc;

/* The same types under their module's name. */
typedef tsl_queue tsl_state_queue;
typedef tsl_queue_desc tsl_state_queue_desc;
typedef tsl_draw tsl_state_draw;

/* A null desc is an all-zero one. A queue keeps its memory, so a frame no larger than an earlier one takes none. */
TSL_API TSL_NODISCARD tsl_status tsl_queue_create(const tsl_queue_desc *desc, tsl_queue **queue, tsl_error *error);

/* Null is ignored. */
TSL_API void tsl_queue_destroy(tsl_queue *queue);

/* Adds a draw with a snapshot of the stack's top level. Makes no call to the device. TSL_ERROR_LIMIT past 4 GiB of
 * data. These and the next three give TSL_ERROR_STATE while the queue is being flushed. */
TSL_API TSL_NODISCARD tsl_status tsl_queue_submit_ex(tsl_queue *queue, const tsl_state *stack, const tsl_draw *draw,
                                                     tsl_error *error);
TSL_API TSL_NODISCARD tsl_status tsl_queue_submit(tsl_queue *queue, const tsl_state *stack, const tsl_draw *draw);

/* Moves the draws of `other` in. If no sequence number is in both, the order does not depend on which had which. */
TSL_API TSL_NODISCARD tsl_status tsl_queue_merge(tsl_queue *queue, tsl_queue *other);

/* Sorts, commits and calls each draw, and empties the queue. The stack's levels end as they began. If the device lacks
 * a state that any draw has, nothing is drawn. After a failure the queue is still full. */
TSL_API TSL_NODISCARD tsl_status tsl_queue_flush(tsl_queue *queue, tsl_state *stack, tsl_error *error);

/* Empties the queue without drawing. */
TSL_API TSL_NODISCARD tsl_status tsl_queue_discard(tsl_queue *queue);

TSL_API size_t tsl_queue_count(const tsl_queue *queue);

/* ---- The OpenGL back end: 3.3 or later, ES 3.0 or later, and WebGL 2 ---- */

typedef struct tsl_state_gl tsl_state_gl;

/* What some loaders return in place of a `void *`. */
typedef void (*tsl_state_gl_function)(void);

/* Give one of the two loaders, whichever has the type of yours. It must also find GL 1.1's functions. */
typedef struct tsl_state_gl_desc {
    const tsl_allocator *allocator;
    void *(*get_proc_address)(const char *name);                  /* SDL2's and Emscripten's */
    tsl_state_gl_function (*get_proc_function)(const char *name); /* SDL3's, GLFW's and EGL's */
    void *reserved[5];
} tsl_state_gl_desc;

/* For the current context. TSL_ERROR_UNSUPPORTED names a version that is too old, or a missing function. */
TSL_API TSL_NODISCARD tsl_status tsl_state_gl_create(const tsl_state_gl_desc *desc, tsl_state_gl **gl,
                                                     tsl_error *error);

/* Null is ignored. */
TSL_API void tsl_state_gl_destroy(tsl_state_gl *gl);

/* Valid for as long as `gl` is. */
TSL_API const tsl_state_backend *tsl_state_gl_backend(const tsl_state_gl *gl);

/* ---- The recording back end, for tests and tracing ---- */

typedef struct tsl_state_recorder tsl_state_recorder;

typedef struct tsl_state_recorder_desc {
    const tsl_allocator *allocator;
    const tsl_state_backend *next; /* copied, and passed every call. Null: acts as a device with every feature */
    uint32_t capacity;             /* bytes of text, at least 16. 0 means 65536 */
    uint32_t lacks;                /* TSL_FEATURE_* bits to do without */
    void *reserved[6];
} tsl_state_recorder_desc;

/* A null desc is an all-zero one. */
TSL_API TSL_NODISCARD tsl_status tsl_state_recorder_create(const tsl_state_recorder_desc *desc,
                                                           tsl_state_recorder **recorder, tsl_error *error);

/* Null is ignored. */
TSL_API void tsl_state_recorder_destroy(tsl_state_recorder *recorder);

/* Valid for as long as `recorder` is. */
TSL_API const tsl_state_backend *tsl_state_recorder_backend(const tsl_state_recorder *recorder);

/* What the device was told since the last take, a line for each change; the last is "..." if there was no more room.
 * Valid until the device is told more. */
TSL_API const char *tsl_state_recorder_take(tsl_state_recorder *recorder);

/* ---- Writing a back end ---- */

/* A device is sent states in a resolved form, which docs/state.md lists. These exist only in that form. */
enum {
    TSL_DEVICE_ACTIVE_UNIT = 96,      /* always 0 */
    TSL_DEVICE_CULL = 97,             /* switch */
    TSL_DEVICE_CULL_FRONT = 98,       /* switch: front faces, not back ones */
    TSL_DEVICE_USE_BIAS = 99,         /* switch: either bias is not 0 */
    TSL_DEVICE_USE_SAMPLE_MASK = 100, /* switch: a bit of the sample mask is 0 */
    TSL_DEVICE_FRONT_FUNC = 101,      /* the stencil's, for front and back faces */
    TSL_DEVICE_FRONT_FAIL = 102,
    TSL_DEVICE_FRONT_DEPTH_FAIL = 103,
    TSL_DEVICE_FRONT_PASS = 104,
    TSL_DEVICE_BACK_FUNC = 105,
    TSL_DEVICE_BACK_FAIL = 106,
    TSL_DEVICE_BACK_DEPTH_FAIL = 107,
    TSL_DEVICE_BACK_PASS = 108,
    TSL_DEVICE_CLIP_PLANE_0 = 109 /* six switches, from this id on */
};

typedef int32_t tsl_state_mipmaps;
enum {
    TSL_STATE_MIPMAPS_WHOLE = 0,   /* a mip filter can read the texture */
    TSL_STATE_MIPMAPS_MISSING = 1, /* it cannot */
    TSL_STATE_MIPMAPS_NEEDED = 2,  /* nor can the texture's own filter, which a unit without a sampler uses */
    TSL_STATE_MIPMAPS_EMPTY = 3    /* the texture has no picture yet, so the stack asks again at the next commit */
};

/* For a device that cannot read a texture through a mip filter unless it has every level. */
typedef struct tsl_state_mipmap_finder {
    void *user;
    /* `id` is the TSL_STATE_TEXTURE_* that the texture is about to be bound to. Must leave the device as it is. */
    tsl_state_mipmaps (*find)(void *user, tsl_state_id id, uint32_t texture);
} tsl_state_mipmap_finder;

/* Every function is required. A state that a later version adds comes with a feature, so no back end meets it unasked.
 */
struct tsl_state_backend {
    void *user;
    /* Makes `count` changes, and returns how many driver calls that took. `values` has every render state by its id,
     * for calls that set several. Render states come first, then units from the highest down. */
    uint32_t (*write)(void *user, const tsl_state_setting *changes, size_t count, const tsl_state_value *values);
    /* Fills in the value, with UINT32_MAX for one that has no name here. False if the device cannot tell. */
    bool (*read)(void *user, tsl_state_setting *setting);
    /* `what` has the TSL_CLEAR_* bits of buffers. The masks and the scissor are already set. */
    void (*clear)(void *user, uint32_t what, const tsl_state_color *color, float depth, uint32_t stencil);
    /* `values[id - TSL_STATE_ADDRESS_U]` is each sampler state. Returns a name for TSL_STATE_SAMPLER, or 0 to fail. */
    uint32_t (*create_sampler)(void *user, const tsl_state_value *values);
    void (*destroy_sampler)(void *user, uint32_t sampler);

    uint32_t features;                      /* TSL_FEATURE_* bits */
    uint32_t unit_count;                    /* 1 to TSL_STATE_MAX_UNITS */
    uint32_t render_calls;                  /* for the counters: driver calls to set every render state, */
    uint32_t unit_calls;                    /* and to give a unit a texture and a sampler */
    const tsl_state_mipmap_finder *mipmaps; /* borrowed, or null. A back end that wraps another can pass it on */
    void *reserved[5];
};

#ifdef __cplusplus
}
#endif

#endif
