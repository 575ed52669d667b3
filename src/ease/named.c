/* The named curves, one value or a batch at a time. named_kernel.h has the equations. */
#include "ease/named.h"

#include "core/vector_f32.h"

#define VEC_KERNEL "ease/named_kernel.h"
#include "core/vector_each.h"

/* Penner's constants. His in-outs take larger ones, so that each half overshoots about as far as a whole curve. */
static ease_shape ease_usual_shape(tsl_ease ease) {
    return (ease_shape){.ease = ease >= 0 && ease < EASE_COUNT ? ease : TSL_EASE_LINEAR,
                        .overshoot = ease == TSL_EASE_BACK_IN_OUT ? 1.70158f * 1.525f : 1.70158f,
                        .amplitude = 1,
                        .frequency = ease == TSL_EASE_ELASTIC_IN_OUT ? 1 / 0.45f : 1 / 0.3f};
}

ease_shape tsli_ease_shape(tsl_ease ease, const tsl_curve_desc *desc) {
    ease_shape shape = ease_usual_shape(ease);
    if (desc->overshoot != 0) {
        shape.overshoot = ease == TSL_EASE_BACK_IN_OUT ? desc->overshoot * 1.525f : desc->overshoot;
    }
    if (desc->period != 0) {
        shape.frequency = 1 / desc->period;
    }
    if (desc->amplitude != 0) {
        /* A swing of this size passes through 1 twice. At this one, an OUT curve sets off toward its end. */
        double amplitude = (double)desc->amplitude;
        shape.amplitude = desc->amplitude;
        shape.phase = (float)(tsli_atan2(sqrt(amplitude * amplitude - 1), 1) / (2 * TSLI_PI));
    }
    return shape;
}

float tsli_ease_shape_at(const ease_shape *shape, float t) {
    return ease_value_plain(ease_family(shape->ease), ease_mode(shape->ease), shape, t);
}

void tsli_ease_shape_batch(const ease_shape *shape, const float *t, float *values, size_t count) {
    size_t whole = count - count % VEC_MAX_LANES;
    VEC_BEST(ease_batch)(shape, t, values, whole);
    for (size_t i = whole; i < count; i++) {
        values[i] = tsli_ease_shape_at(shape, t[i]);
    }
}

float tsl_ease_at(tsl_ease ease, float t) {
    ease_shape shape = ease_usual_shape(ease);
    return tsli_ease_shape_at(&shape, t);
}

void tsl_ease_batch(tsl_ease ease, const float *t, float *values, size_t count) {
    if (!t || !values) {
        return;
    }
    ease_shape shape = ease_usual_shape(ease);
    tsli_ease_shape_batch(&shape, t, values, count);
}
