/* The curve object: checks a desc, and evaluates every form. */
#include "ease/curve.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/vector_f32.h"

#define CURVE_BLOCK 256

#define VEC_KERNEL "ease/curve_kernel.h"
#include "core/vector_each.h"

static size_t curve_size(size_t stop_count) {
    return sizeof(tsl_curve) + stop_count * sizeof(curve_stop);
}

tsl_status tsli_curve_allocate(const tsl_allocator *allocator, tsl_curve_form form, size_t stop_count,
                               tsl_curve **curve, tsl_error *error) {
    tsl_allocator own;
    TSLI_TRY(tsli_allocator_init(&own, allocator, error));
    tsl_curve *created = tsli_allocate_zeroed(&own, 1, curve_size(stop_count));
    if (!created) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    created->allocator = own;
    created->form = form;
    created->stop_count = stop_count;
    *curve = created;
    return TSL_OK;
}

void tsl_curve_destroy(tsl_curve *curve) {
    if (curve) {
        tsl_allocator allocator = curve->allocator;
        tsli_release(&allocator, curve, 1, curve_size(curve->stop_count));
    }
}

static bool curve_uses(const tsl_curve_desc *desc, tsl_ease family) {
    return ease_family(desc->ease) == family || ease_family(desc->second_half) == family;
}

static tsl_status curve_check(const tsl_curve_desc *desc, tsl_error *error) {
    TSLI_TRY(tsli_check_range(desc->form, 0, TSL_CURVE_BLEND, "form", error));
    TSLI_TRY(tsli_check_range(desc->ease, 0, EASE_COUNT - 1, "ease", error));
    bool is_elastic = curve_uses(desc, TSL_EASE_ELASTIC_IN);
    const struct {
        const char *field;
        double value, low, high;
        bool is_used;
        const char *owner;
    } options[] = {
        {"second_half", desc->second_half, 0, EASE_COUNT - 1, desc->form == TSL_CURVE_HALVES, "TSL_CURVE_HALVES"},
        {"strength", (double)desc->strength, -1, 1, desc->form == TSL_CURVE_BLEND, "TSL_CURVE_BLEND"},
        {"overshoot", (double)desc->overshoot, 0, 100, curve_uses(desc, TSL_EASE_BACK_IN), "a back curve"},
        {"amplitude", (double)desc->amplitude, 1, 100, is_elastic, "an elastic curve"},
        {"period", (double)desc->period, (double)0.01f, 100, is_elastic, "an elastic curve"},
    };
    for (size_t i = 0; i < TSLI_COUNT(options); i++) {
        if (options[i].value == 0) {
            continue;
        }
        if (!options[i].is_used) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "%s is set, but only %s has one", options[i].field,
                             options[i].owner);
        }
        TSLI_TRY(tsli_check_range(options[i].value, options[i].low, options[i].high, options[i].field, error));
    }
    return TSLI_CHECK_RESERVED(desc, "desc", error);
}

tsl_status tsl_curve_create(const tsl_curve_desc *desc, tsl_curve **curve, tsl_error *error) {
    if (!curve) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "curve must not be null");
    }
    tsl_curve_desc full = desc ? *desc : (tsl_curve_desc){0};
    TSLI_TRY(curve_check(&full, error));
    TSLI_TRY(tsli_curve_allocate(full.allocator, full.form, 0, curve, error));
    if (full.form == TSL_CURVE_BLEND && full.ease >= TSL_EASE_SINE_IN) {
        full.ease = ease_family(full.ease) + (full.strength < 0 ? EASE_IN : EASE_OUT);
    }
    (*curve)->shapes[0] = tsli_ease_shape(full.ease, &full);
    (*curve)->shapes[1] = tsli_ease_shape(full.second_half, &full);
    (*curve)->weight = fabsf(full.strength);
    return TSL_OK;
}

/* As in browsers, the later of two stops at one t wins, and the first and last stretches carry on outward. */
static float curve_between_stops(const tsl_curve *curve, float unclamped) {
    double t = tsli_clamp((double)unclamped, 0, 1);
    const curve_stop *stop = curve->stops;
    for (size_t left = curve->stop_count - 1; left > 1; left -= left / 2) {
        stop += stop[left / 2].t <= t ? left / 2 : 0;
    }
    if (stop[0].t == stop[1].t || t == stop[1].t) {
        return (float)stop[1].value;
    }
    double value = stop[0].value + (stop[1].value - stop[0].value) * (t - stop[0].t) / (stop[1].t - stop[0].t);
    return (float)tsli_clamp(value, -(double)FLT_MAX, (double)FLT_MAX);
}

void tsl_curve_batch(const tsl_curve *curve, const float *t, float *values, size_t count) {
    if (!t || !values) {
        return;
    }
    if (!curve) {
        tsl_ease_batch(TSL_EASE_LINEAR, t, values, count);
    } else if (curve->form == TSL_CURVE_WHOLE) {
        tsli_ease_shape_batch(curve->shapes, t, values, count);
    } else if (curve->form == CURVE_BEZIER) {
        tsli_bezier_batch(&curve->bezier, t, values, count);
    } else if (curve->form == CURVE_STOPS) {
        for (size_t i = 0; i < count; i++) {
            values[i] = curve_between_stops(curve, t[i]);
        }
    } else {
        size_t whole = count - count % VEC_MAX_LANES;
        for (size_t i = 0; i < whole; i += CURVE_BLOCK) {
            VEC_BEST(curve_run)(curve, t + i, values + i, TSLI_MIN(whole - i, CURVE_BLOCK));
        }
        if (whole < count) {
            curve_run_plain(curve, t + whole, values + whole, count - whole);
        }
    }
}

float tsl_curve_at(const tsl_curve *curve, float t) {
    tsl_curve_batch(curve, &t, &t, 1);
    return t;
}

float tsl_curve_response(const void *curve, float t) {
    return tsl_curve_at(curve, t);
}
