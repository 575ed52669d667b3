/* What a game does to a tween or a sequence in flight. */
#include "tween/check.h"
#include "tween/clock.h"
#include "tween/motion.h"
#include "tween/rotation.h"
#include "tween/timeline.h"

#define TWEEN_MAX_TIME_SCALE 1e6f

tsl_status tsl_tween_read(const tsl_tweens *pool, tsl_tween tween, tsl_tween_state *state) {
    uint32_t node;
    TSLI_TRY(tsli_tween_find(pool, tween, &node));
    if (!state) {
        return TSL_ERROR_ARGUMENT;
    }
    double elapsed = tsli_tween_elapsed(pool, node), length = tween_length(pool, node);
    *state = (tsl_tween_state){.elapsed = TSLI_MIN(elapsed, length),
                               .length = length,
                               .time_scale = tween_time_scale(pool, node),
                               .is_paused = tween_is(pool, node, TWEEN_IS_PAUSED),
                               .is_complete = tween_is(pool, node, TWEEN_IS_COMPLETE)};
    if (!tween_is(pool, node, TWEEN_IS_SEQUENCE)) {
        tsli_tween_value(pool, node, elapsed, state->value);
    }
    return TSL_OK;
}

bool tsl_tween_is_active(const tsl_tweens *pool, tsl_tween tween) {
    uint32_t node;
    return tsli_tween_find(pool, tween, &node) == TSL_OK && !tween_is(pool, node, TWEEN_IS_COMPLETE);
}

/* Reschedules a node whose pace has changed. If a callback stops it, the update will not draw it, so this does. */
static void tween_change_pace(tsl_tweens *pool, uint32_t node, double elapsed) {
    if (pool->callback_depth > 0 && !tween_is(pool, node, TWEEN_IS_HELD | TWEEN_IS_COMPLETE)) {
        tsli_tween_catch_up(pool, node, elapsed);
    }
    tsli_tween_schedule(pool, node, elapsed);
}

tsl_status tsl_tween_set_paused(tsl_tweens *pool, tsl_tween tween, bool is_paused) {
    uint32_t node;
    TSLI_TRY(tsli_tween_find(pool, tween, &node));
    if (is_paused != tween_is(pool, node, TWEEN_IS_PAUSED)) {
        tween_mark(pool, node, TWEEN_IS_PAUSED, is_paused);
        tween_change_pace(pool, node, tsli_tween_elapsed(pool, node));
    }
    return TSL_OK;
}

tsl_status tsl_tween_set_time_scale(tsl_tweens *pool, tsl_tween tween, float scale) {
    uint32_t node;
    TSLI_TRY(tsli_tween_find(pool, tween, &node));
    if (!(scale >= 0 && scale <= TWEEN_MAX_TIME_SCALE)) {
        return TSL_ERROR_ARGUMENT;
    }
    if (scale != tween_time_scale(pool, node)) {
        TSLI_TRY(tsli_tween_reserve(pool, 0, !tween_has_extra(pool, node), NULL));
        double elapsed = tsli_tween_elapsed(pool, node);
        tsli_tween_extend(pool, node)->time_scale = scale;
        tween_change_pace(pool, node, elapsed);
    }
    return TSL_OK;
}

tsl_status tsl_tween_seek(tsl_tweens *pool, tsl_tween tween, double seconds) {
    uint32_t node;
    TSLI_TRY(tsli_tween_find(pool, tween, &node));
    if (!(seconds >= 0 && seconds <= TWEEN_MAX_SECONDS)) {
        return TSL_ERROR_ARGUMENT;
    }
    if (tween_is(pool, node, TWEEN_IS_FINISHING) && !tween_is(pool, node, TWEEN_IS_COMPLETE)) {
        return TSL_ERROR_STATE;
    }
    if (tween_has_extra(pool, node) && !tween_is(pool, node, TWEEN_IS_SEQUENCE)) {
        tween_extra_of(pool, node)->bend.end = 0;
    }
    double elapsed = tsli_clamp(seconds, 0, tween_length(pool, node));
    tween_mark(pool, node, TWEEN_IS_FINISHING, false);
    tsli_tween_jump(pool, node, elapsed);
    tsli_tween_schedule(pool, node, elapsed);
    return TSL_OK;
}

/* Makes the play that an endless node is in its last. */
static void tween_end_loop(tsl_tweens *pool, uint32_t node) {
    bool is_sequence = tween_is(pool, node, TWEEN_IS_SEQUENCE);
    double passed = is_sequence ? tween_extra_of(pool, node)->sequence.play
                                : floor(tsli_tween_elapsed(pool, node) / tween_play_length(pool, node));
    passed = tsli_clamp(passed, 0, UINT32_MAX - 1);
    if (is_sequence) {
        tween_extra_of(pool, node)->sequence.play = passed;
    }
    *tween_plays(pool, node) = (uint32_t)passed + 1;
}

tsl_status tsl_tween_finish(tsl_tweens *pool, tsl_tween tween) {
    uint32_t node;
    TSLI_TRY(tsli_tween_find(pool, tween, &node));
    if (*tween_plays(pool, node) == 0) {
        tween_end_loop(pool, node);
    }
    /* Its own completion may seek a kept one back to the start, which clears the flag and so ends this loop. */
    tween_mark(pool, node, TWEEN_IS_FINISHING, true);
    while (tsl_tween_is_active(pool, tween) && tween_is(pool, node, TWEEN_IS_FINISHING)) {
        tsli_tween_fire(pool, node);
    }
    return TSL_OK;
}

static bool tween_can_end_at(const tsl_tweens *pool, uint32_t node, const float *to) {
    tween_route route = tween_route_of(pool, node);
    if (tween_is(pool, node, TWEEN_IS_SEQUENCE) || route == TWEEN_BY_PATH || tween_is_wave(route)) {
        return false;
    }
    for (size_t i = 0; i < tween_width(pool->slots[node].kind); i++) {
        if (!(fabsf(to[i]) <= TWEEN_MAX_VALUE) || (tween_is_color(route) && i < 3 && to[i] < 0)) {
            return false;
        }
    }
    return route != TWEEN_BY_SLERP || tsli_rotation_is_valid(to);
}

tsl_status tsl_tween_retarget(tsl_tweens *pool, tsl_tween tween, const float *to) {
    uint32_t node;
    TSLI_TRY(tsli_tween_find(pool, tween, &node));
    if (!to || !tween_can_end_at(pool, node, to)) {
        return TSL_ERROR_ARGUMENT;
    }
    if (tween_is(pool, node, TWEEN_IS_COMPLETE)) {
        return TSL_ERROR_STATE;
    }
    TSLI_TRY(tsli_tween_reserve(pool, 0, !tween_has_extra(pool, node), NULL));
    double elapsed = tsli_tween_elapsed(pool, node);
    tsli_tween_extend(pool, node);
    tsli_tween_bend(pool, node, elapsed, to);
    tween_mark(pool, node, TWEEN_HAS_ENDED, false);
    tsli_tween_schedule(pool, node, elapsed);
    return TSL_OK;
}

tsl_status tsl_tween_cancel(tsl_tweens *pool, tsl_tween tween) {
    uint32_t node;
    TSLI_TRY(tsli_tween_find(pool, tween, &node));
    tsli_tween_remove(pool, node);
    return TSL_OK;
}
