/* The value of one tween at a time of its own, which is 0 when its delay is over. */
#ifndef TASSEL_TWEEN_MOTION_H
#define TASSEL_TWEEN_MOTION_H

#include "core/maths.h"
#include "tween/pool.h"

/* How far `elapsed` is from the nearest start of a play, in plays. Nothing is ever added up, so nothing drifts. */
TSLI_INLINE float tween_phase(double elapsed, float period) {
    const double rounder = 0x1.8p52;
    double plays = elapsed / (double)fabsf(period);
    return (float)(plays - ((plays + rounder) - rounder));
}

/* The seconds of one play of any node, and of all of them. */
static inline double tween_play_length(const tsl_tweens *pool, uint32_t node) {
    return tween_is(pool, node, TWEEN_IS_SEQUENCE) ? tween_extra_of(pool, node)->sequence.length
                                                   : fabs((double)TWEEN_ROW(pool, node, period));
}

static inline double tween_length(const tsl_tweens *pool, uint32_t node) {
    uint32_t plays = *tween_plays(pool, node);
    return plays == 0 ? HUGE_VAL : plays * tween_play_length(pool, node);
}

/* Whether its value goes anywhere: to a target, or to an on_update. */
static inline bool tween_has_output(const tsl_tweens *pool, uint32_t node) {
    return TWEEN_ROW(pool, node, target) || (tween_has_detail(pool, node) && tween_detail_of(pool, node)->on_update);
}

/* Leaves the floats that the tween does not have. */
void tsli_tween_value(const tsl_tweens *pool, uint32_t node, double time, float *value);

/* Writes the target and posts a report, if it has them. The first time, it settles where the tween starts and ends. */
void tsli_tween_write(tsl_tweens *pool, uint32_t node, double time);

/* Puts a shake or a punch in flight back at its start, unless the game has put a value of its own there. */
void tsli_tween_calm(tsl_tweens *pool, uint32_t node);

/* Gives a tween that has an extra a new end, keeping its value at `time`. */
void tsli_tween_bend(tsl_tweens *pool, uint32_t node, double time, const float *to);

/* Writes the targets of a group below TWEEN_SINGLES, at the pool's time. */
void tsli_tween_write_group(const tsl_tweens *pool, uint32_t group);

#endif
