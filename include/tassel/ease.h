/* Easing curves, CSS easing strings, springs and smoothing. Manual: docs/ease.md.
 *
 * A curve takes progress t and gives how far along the value is. t is clamped to [0, 1], and NaN counts as 0. Only
 * tsl_curve_create and tsl_curve_parse allocate.
 *
 * Threads: a curve never changes, so every function but tsl_curve_destroy may run at once on any threads.
 */
#ifndef TASSEL_EASE_H
#define TASSEL_EASE_H

#include <tassel/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Named curves: exactly 0 at 0 and 1 at 1, and continuous but for the step ---- */

/* IN starts slowly and OUT ends slowly. IN_OUT and OUT_IN give each of them half of the time and half of the way. */
typedef int32_t tsl_ease;
enum {
    TSL_EASE_LINEAR = 0,
    TSL_EASE_STEP = 1, /* 0 below one half, then 1 */
    TSL_EASE_SINE_IN = 2,
    TSL_EASE_SINE_OUT = 3,
    TSL_EASE_SINE_IN_OUT = 4,
    TSL_EASE_SINE_OUT_IN = 5,
    TSL_EASE_QUAD_IN = 6,
    TSL_EASE_QUAD_OUT = 7,
    TSL_EASE_QUAD_IN_OUT = 8,
    TSL_EASE_QUAD_OUT_IN = 9,
    TSL_EASE_CUBIC_IN = 10,
    TSL_EASE_CUBIC_OUT = 11,
    TSL_EASE_CUBIC_IN_OUT = 12,
    TSL_EASE_CUBIC_OUT_IN = 13,
    TSL_EASE_QUART_IN = 14,
    TSL_EASE_QUART_OUT = 15,
    TSL_EASE_QUART_IN_OUT = 16,
    TSL_EASE_QUART_OUT_IN = 17,
    TSL_EASE_QUINT_IN = 18,
    TSL_EASE_QUINT_OUT = 19,
    TSL_EASE_QUINT_IN_OUT = 20,
    TSL_EASE_QUINT_OUT_IN = 21,
    TSL_EASE_EXPO_IN = 22,
    TSL_EASE_EXPO_OUT = 23,
    TSL_EASE_EXPO_IN_OUT = 24,
    TSL_EASE_EXPO_OUT_IN = 25,
    TSL_EASE_CIRC_IN = 26,
    TSL_EASE_CIRC_OUT = 27,
    TSL_EASE_CIRC_IN_OUT = 28,
    TSL_EASE_CIRC_OUT_IN = 29,
    TSL_EASE_BACK_IN = 30,
    TSL_EASE_BACK_OUT = 31,
    TSL_EASE_BACK_IN_OUT = 32,
    TSL_EASE_BACK_OUT_IN = 33,
    TSL_EASE_ELASTIC_IN = 34,
    TSL_EASE_ELASTIC_OUT = 35,
    TSL_EASE_ELASTIC_IN_OUT = 36,
    TSL_EASE_ELASTIC_OUT_IN = 37,
    TSL_EASE_BOUNCE_IN = 38,
    TSL_EASE_BOUNCE_OUT = 39,
    TSL_EASE_BOUNCE_IN_OUT = 40,
    TSL_EASE_BOUNCE_OUT_IN = 41
};

/* An unknown `ease` counts as linear, here and in the batch. */
TSL_API float tsl_ease_at(tsl_ease ease, float t);

/* The same bits as tsl_ease_at, on the vector path. `values` is `t` itself or does not overlap it. */
TSL_API void tsl_ease_batch(tsl_ease ease, const float *t, float *values, size_t count);

/* Static text such as "quad-in-out". Null for an unknown `ease`, so a loop from 0 lists them all. */
TSL_API const char *tsl_ease_name(tsl_ease ease);

/* Reads `length` bytes as a name, as people write them: quad-in-out, easeInOutQuad, InOutQuad, QUAD_IN_OUT.
 * TSL_ERROR_FORMAT suggests the nearest one. */
TSL_API TSL_NODISCARD tsl_status tsl_ease_parse(const char *text, size_t length, tsl_ease *ease, tsl_error *error);

/* ---- Curves of your own ---- */

typedef int32_t tsl_curve_form;
enum {
    TSL_CURVE_WHOLE = 0,  /* `ease` from end to end */
    TSL_CURVE_HALVES = 1, /* `ease` up to (0.5, 0.5), and `second_half` from there */
    TSL_CURVE_BLEND = 2   /* between linear and the IN or OUT curve of the family of `ease`, by `strength` */
};

/* All zero is linear. A field that the curve would not use must be zero. */
typedef struct tsl_curve_desc {
    const tsl_allocator *allocator;
    tsl_curve_form form;
    tsl_ease ease;
    tsl_ease second_half;
    float strength;  /* -1 is the IN curve, 0 linear, and 1 the OUT curve */
    float overshoot; /* back: up to 100. 0 means 1.70158, which overshoots by a tenth */
    float amplitude; /* elastic: 1 to 100. 0 means 1 */
    float period; /* elastic: the share of the curve that one swing takes, 0.01 to 100. 0 means 0.3; 0.45 for IN_OUT */
    uint32_t reserved[9];
} tsl_curve_desc;

typedef struct tsl_curve tsl_curve;

/* A null desc is an all-zero one. An error names the field at fault. */
TSL_API TSL_NODISCARD tsl_status tsl_curve_create(const tsl_curve_desc *desc, tsl_curve **curve, tsl_error *error);

/* Reads `length` bytes, which need no terminator, as a CSS easing (a keyword, cubic-bezier(), steps() or linear()) or a
 * name that tsl_ease_parse takes. An error has the line and column. calc() and its kin are TSL_ERROR_UNSUPPORTED. More
 * than a mebibyte of text or 10,000 stops is TSL_ERROR_LIMIT. `allocator` may be null. */
TSL_API TSL_NODISCARD tsl_status tsl_curve_parse(const char *text, size_t length, const tsl_allocator *allocator,
                                                 tsl_curve **curve, tsl_error *error);

/* Null is ignored. */
TSL_API void tsl_curve_destroy(tsl_curve *curve);

/* A null curve is linear, here and in the next two. */
TSL_API float tsl_curve_at(const tsl_curve *curve, float t);

/* The same bits as tsl_curve_at. `values` is `t` itself or does not overlap it. */
TSL_API void tsl_curve_batch(const tsl_curve *curve, const float *t, float *values, size_t count);

/* tsl_curve_at in the form of a tsl_stick_curve_fn: {.curve = tsl_curve_response, .curve_user = curve}. */
TSL_API float tsl_curve_response(const void *curve, float t);

/* ---- Springs and smoothing, which move alike at any frame rate ---- */

/* Set duration and bounce, or stiffness and damping. All zero takes about half a second and does not overshoot. */
typedef struct tsl_spring_desc {
    float duration;  /* seconds that one undamped swing would take; roughly the time to arrive. 0 means 0.5 */
    float bounce;    /* above -1 and up to 1: 0 is critically damped, more overshoots, less creeps, 1 never settles */
    float stiffness; /* for a mass of 1: acceleration = stiffness * (target - value) - damping * velocity */
    float damping;   /* at least 0; needs a stiffness */
    uint32_t reserved[4];
} tsl_spring_desc;

/* One axis. Change any field at any time: a new target bends the path, and a new velocity is a kick. */
typedef struct tsl_spring {
    float value, velocity, target;
} tsl_spring;

/* Moves `count` springs on by `seconds`, in closed form, so a step of any length is exact. A null desc is an all-zero
 * one. Negative seconds, and anything not finite, are TSL_ERROR_ARGUMENT. */
TSL_API TSL_NODISCARD tsl_status tsl_spring_update(const tsl_spring_desc *desc, tsl_spring *springs, size_t count,
                                                   float seconds, tsl_error *error);

/* Returns `value` moved toward `target`, by half of the gap in every `half_life` seconds. Unless `seconds` is above 0
 * it stays; otherwise, unless `half_life` is above 0, it arrives. */
TSL_API float tsl_ease_toward(float value, float target, float half_life, float seconds);

#ifdef __cplusplus
}
#endif

#endif
