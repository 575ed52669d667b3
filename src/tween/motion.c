#include "tween/motion.h"

#include "core/vector_f32.h"
#include "tween/color.h"
#include "tween/path.h"
#include "tween/report.h"
#include "tween/rotation.h"
#include "tween/shake.h"

#define VEC_KERNEL "tween/motion_kernel.h"
#include "core/vector_each.h"

#define TWEEN_BLOCK 64

typedef struct tween_ends {
    float from[4], to[4];
} tween_ends;

/* The whole turns to add to `angle` that bring it nearest to `goal`; 0 if the kind is no angle. */
static double tween_turns(tsl_tween_kind kind, float angle, float goal) {
    if (kind != TSL_TWEEN_RADIANS && kind != TSL_TWEEN_DEGREES) {
        return 0;
    }
    double turn = kind == TSL_TWEEN_DEGREES ? 360 : 2 * TSLI_PI;
    return turn * ceil(((double)goal - (double)angle) / turn - 0.5);
}

/* Turns the ends that a desc gave into those that the tween moves between. */
static void tween_settle(const tsl_tweens *pool, uint32_t node, tween_ends *ends) {
    tsl_tween_kind kind = pool->slots[node].kind;
    bool is_relative = tween_is(pool, node, TWEEN_IS_RELATIVE);
    if (kind == TSL_TWEEN_QUATERNION) {
        tsli_rotation_normalize(ends->from);
        tsli_rotation_normalize(ends->to);
        if (is_relative) {
            tsli_rotation_multiply(ends->from, ends->to, ends->to);
        }
        tsli_rotation_align(ends->from, ends->to);
    } else if (tween_route_of(pool, node) == TWEEN_STRAIGHT) {
        for (size_t i = 0; i < tween_width(kind); i++) {
            if (is_relative) {
                ends->to[i] += ends->from[i];
            } else {
                ends->from[i] = (float)((double)ends->from[i] + tween_turns(kind, ends->from[i], ends->to[i]));
            }
        }
    }
}

/* Where a tween starts and ends, or would if it began now. */
TSLI_INLINE tween_ends tween_ends_of(const tsl_tweens *pool, uint32_t node) {
    tween_ends ends = {{TWEEN_ROW(pool, node, from)}, {TWEEN_ROW(pool, node, to)}};
    if (tween_has_extra(pool, node)) {
        memcpy(ends.from, tween_extra_of(pool, node)->from, sizeof ends.from);
        memcpy(ends.to, tween_extra_of(pool, node)->to, sizeof ends.to);
    }
    if (!tween_is(pool, node, TWEEN_IS_RESOLVED)) {
        const float *target = TWEEN_ROW(pool, node, target);
        for (size_t i = 0; target && tween_is(pool, node, TWEEN_READS_START) && i < tween_width(pool->slots[node].kind);
             i++) {
            ends.from[i] = target[i];
        }
        tween_settle(pool, node, &ends);
    }
    return ends;
}

static void tween_set_ends(tsl_tweens *pool, uint32_t node, const tween_ends *ends) {
    TWEEN_ROW(pool, node, from) = ends->from[0];
    TWEEN_ROW(pool, node, to) = ends->to[0];
    if (tween_has_extra(pool, node)) {
        memcpy(tween_extra_of(pool, node)->from, ends->from, sizeof ends->from);
        memcpy(tween_extra_of(pool, node)->to, ends->to, sizeof ends->to);
    }
}

/* The seconds of one play, or of one way of a yoyo. */
static double tween_leg_length(const tsl_tweens *pool, uint32_t node) {
    double period = (double)TWEEN_ROW(pool, node, period);
    return period < 0 ? -period / 2 : period;
}

TSLI_INLINE float tween_progress_at(const tsl_tweens *pool, uint32_t node, double time) {
    float period = TWEEN_ROW(pool, node, period);
    if (time >= tween_length(pool, node)) {
        return signbit(period) ? 0.0f : 1.0f;
    }
    return time > 0 ? tween_progress_plain(tween_phase(time, period), period) : 0;
}

static void tween_wave(const tsl_tweens *pool, uint32_t node, const tween_ends *ends, float t, float eased,
                       float *value) {
    const tween_detail *detail = tween_detail_of(pool, node);
    double cycles = (double)t * tween_leg_length(pool, node) * (double)detail->frequency;
    bool is_shake = tween_route_of(pool, node) == TWEEN_BY_SHAKE;
    for (size_t i = 0; i < tween_width(pool->slots[node].kind); i++) {
        double wave = is_shake ? shake_wave(detail->seed, i, cycles) : punch_wave(cycles);
        value[i] = (float)((double)ends->from[i] + (double)ends->to[i] * wave * (1 - (double)eased));
    }
}

/* `value` comes in as the point on the straight line, which is right for an alpha, and is exact at the two ends. */
TSLI_NOINLINE static void tween_follow_route(const tsl_tweens *pool, uint32_t node, const tween_ends *ends, float t,
                                             float eased, float *value) {
    tween_route route = tween_route_of(pool, node);
    if (tween_is_wave(route)) {
        tween_wave(pool, node, ends, t, eased, value);
    } else if (route == TWEEN_BY_PATH && tween_is(pool, node, TWEEN_IS_RELATIVE)) {
        tsli_path_follow(tween_detail_of(pool, node)->path, ends->from, (double)eased, value);
    } else if (route == TWEEN_BY_PATH) {
        tsl_tween_path_at(tween_detail_of(pool, node)->path, eased, value, NULL);
    } else if (eased == 0 || eased == 1) {
        return;
    } else if (route == TWEEN_BY_SLERP) {
        tsli_rotation_slerp(ends->from, ends->to, (double)eased, value);
    } else {
        tsli_color_mix(ends->from, ends->to, (double)eased, route == TWEEN_BY_OKLAB, value);
    }
}

/* Adds what is left of a retarget's gap. */
TSLI_NOINLINE static void tween_add_gap(const tsl_tweens *pool, uint32_t node, double time, float *value) {
    const tween_extra *extra = tween_extra_of(pool, node);
    const tween_bend *bend = &extra->bend;
    double left = (bend->end - time) / (bend->end - bend->begin);
    if (extra->route == TWEEN_BY_SLERP) {
        float turn[4];
        tsli_rotation_slerp((const float[]){0, 0, 0, 1}, bend->gap, left, turn);
        tsli_rotation_multiply(value, turn, value);
        tsli_rotation_normalize(value);
        return;
    }
    for (size_t i = 0; i < tween_width(pool->slots[node].kind); i++) {
        value[i] += bend->gap[i] * (float)left;
    }
    if (tween_is_color((tween_route)extra->route)) {
        tsli_color_clip(value, tween_detail_of(pool, node)->brightest);
    }
}

void tsli_tween_value(const tsl_tweens *pool, uint32_t node, double time, float *value) {
    const tween_extra *extra = tween_has_extra(pool, node) ? tween_extra_of(pool, node) : NULL;
    tween_ends ends = tween_ends_of(pool, node);
    float t = tween_progress_at(pool, node, time);
    float eased = extra && extra->curve ? tsl_curve_at(extra->curve, t) : tsl_ease_at(pool->slots[node].ease, t);
    for (size_t i = 0, width = tween_width(pool->slots[node].kind); i < width; i++) {
        value[i] = time < 0 ? ends.from[i] : tween_mix_plain(ends.from[i], ends.to[i], eased);
    }
    if (!extra || time < 0) {
        return;
    }
    if (extra->route != TWEEN_STRAIGHT) {
        tween_follow_route(pool, node, &ends, t, eased, value);
    }
    if (!tween_is(pool, node, TWEEN_IS_STEP) && time < extra->bend.end) {
        tween_add_gap(pool, node, time, value);
    }
}

TSLI_NOINLINE static void tween_write_detail(tsl_tweens *pool, uint32_t node, double time) {
    tween_detail *detail = tween_detail_of(pool, node);
    tsli_tween_value(pool, node, time, detail->value);
    if (TWEEN_ROW(pool, node, target)) {
        memcpy(TWEEN_ROW(pool, node, target), detail->value, tween_width(pool->slots[node].kind) * sizeof(float));
    }
    if (detail->on_update) {
        tsli_tween_post_report(pool, node);
    }
}

void tsli_tween_write(tsl_tweens *pool, uint32_t node, double time) {
    if (!tween_is(pool, node, TWEEN_IS_RESOLVED)) {
        tween_ends ends = tween_ends_of(pool, node);
        tween_set_ends(pool, node, &ends);
        tween_mark(pool, node, TWEEN_IS_RESOLVED, true);
    }
    if (tween_has_detail(pool, node)) {
        tween_write_detail(pool, node, time);
    } else if (TWEEN_ROW(pool, node, target)) {
        tsli_tween_value(pool, node, time, TWEEN_ROW(pool, node, target));
    }
}

void tsli_tween_calm(tsl_tweens *pool, uint32_t node) {
    if (tween_is_wave(tween_route_of(pool, node)) && tween_is(pool, node, TWEEN_HAS_BEGUN) &&
        !tween_is(pool, node, TWEEN_HAS_ENDED)) {
        float *target = TWEEN_ROW(pool, node, target);
        for (size_t i = 0; i < tween_width(pool->slots[node].kind); i++) {
            target[i] =
                target[i] == tween_detail_of(pool, node)->value[i] ? tween_extra_of(pool, node)->from[i] : target[i];
        }
    }
}

/* Restarting from here would stall an IN curve that is retargeted every frame, and moving the start to fit has no
 * answer where a curve crosses 1. So the tween takes its new path at once, plus a gap that closes by the leg's end. */
void tsli_tween_bend(tsl_tweens *pool, uint32_t node, double time, const float *to) {
    tween_extra *extra = tween_extra_of(pool, node);
    tsl_tween_kind kind = pool->slots[node].kind;
    if (!tween_is(pool, node, TWEEN_IS_RESOLVED)) {
        memcpy(extra->to, to, tween_width(kind) * sizeof *to);
        tween_mark(pool, node, TWEEN_IS_RELATIVE, false);
        return;
    }
    float before[4] = {0}, after[4] = {0};
    tsli_tween_value(pool, node, time, before);
    tween_ends ends = tween_ends_of(pool, node);
    memcpy(ends.to, to, tween_width(kind) * sizeof *to);
    double turns = tween_turns(kind, before[0], to[0]);
    before[0] = (float)((double)before[0] + turns);
    ends.from[0] = (float)((double)ends.from[0] + turns);
    if (kind == TSL_TWEEN_QUATERNION) {
        tsli_rotation_normalize(ends.to);
        tsli_rotation_restart(ends.from, before, ends.to);
    }
    tween_set_ends(pool, node, &ends);

    extra->bend.end = 0;
    tsli_tween_value(pool, node, time, after);
    for (size_t i = 0; i < TSLI_COUNT(after); i++) {
        extra->bend.gap[i] = before[i] - after[i];
    }
    if (kind == TSL_TWEEN_QUATERNION) {
        tsli_rotation_between(after, before, extra->bend.gap);
    } else if (tween_is_color(tween_route_of(pool, node))) {
        float brightest = tsli_color_brightest(ends.from, ends.to);
        tween_detail_of(pool, node)->brightest = fmaxf(brightest, tsli_color_brightest(before, before));
    }
    double leg = tween_leg_length(pool, node);
    extra->bend.begin = time;
    extra->bend.end = time < tween_length(pool, node) ? (floor(time / leg) + 1) * leg : 0;
}

static void tween_store_vectors(const tsl_tweens *pool, size_t row, size_t count, const float *eased) {
    for (size_t i = 0; i < count; i++) {
        uint32_t node = pool->rows.slot[row + i];
        const tween_extra *extra = tween_extra_of(pool, node);
        float *target = pool->rows.target[row + i];
        for (size_t axis = 0, width = tween_width(pool->slots[node].kind); axis < width; axis++) {
            target[axis] = tween_mix_plain(extra->from[axis], extra->to[axis], eased[i]);
        }
    }
}

/* A block reads five columns in bursts, which a CPU's own prefetcher follows poorly once they leave the cache. */
TSLI_INLINE void tween_prefetch_block(const tween_rows *rows, size_t first) {
    for (size_t row = first; row < first + TWEEN_BLOCK; row += 16) {
        TSLI_PREFETCH(rows->start + row);
        TSLI_PREFETCH(rows->start + row + 8);
        TSLI_PREFETCH(rows->target + row);
        TSLI_PREFETCH(rows->target + row + 8);
        TSLI_PREFETCH(rows->period + row);
        TSLI_PREFETCH(rows->from + row);
        TSLI_PREFETCH(rows->to + row);
    }
}

void tsli_tween_write_group(const tsl_tweens *pool, uint32_t group) {
    float values[TWEEN_BLOCK];
    size_t end = pool->first_row[group + 1];
    for (size_t row = pool->first_row[group], count; row < end; row += count) {
        count = TSLI_MIN(end - row, TWEEN_BLOCK);
        size_t ahead = row + 4 * (size_t)TWEEN_BLOCK;
        if (ahead + TWEEN_BLOCK <= end) {
            tween_prefetch_block(&pool->rows, ahead);
        }
        if (count < VEC_MAX_LANES) {
            tween_run_plain(pool, group, row, count, values);
        } else {
            count -= count % VEC_MAX_LANES;
            VEC_BEST(tween_run)(pool, group, row, count, values);
        }
        if (group >= TWEEN_VECTORS) {
            tween_store_vectors(pool, row, count, values);
            continue;
        }
        float *const *targets = pool->rows.target + row;
        for (size_t i = 0; i < count; i++) {
            *targets[i] = values[i];
        }
    }
}
