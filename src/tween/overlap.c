/* Steps are written in the order of the list, so a step may move a value only once every earlier step that moves it
 * has ended. Otherwise the result would depend on the frame rate.
 *
 * The check goes through the list with a claim on each value: a temporary node, found by its address like any other,
 * whose `start` is the time until which the value is busy. Claims take the room that is reserved for the steps, so
 * nothing is allocated. Times are in the first play of every sequence around the step. */
#include "tween/overlap.h"

#include "core/error.h"
#include "tween/addresses.h"
#include "tween/check.h"

typedef struct tween_claims {
    tsl_tweens *pool;
    uint32_t first_row; /* claims have the rows from here on */
    tsl_error *error;
} tween_claims;

/* Marks a tween's value as busy until `end`, and returns when it was busy until before. */
static double tween_claim(const tween_claims *claims, const tsl_tween_desc *desc, double end) {
    tsl_tweens *pool = claims->pool;
    uint32_t own = TWEEN_NONE;
    double busy = 0;
    for (tween_search search = tsli_tween_search_for(desc); tsli_tween_search(pool, &search);) {
        if (pool->slots[search.node].row >= claims->first_row) {
            busy = TSLI_MAX(busy, TWEEN_ROW(pool, search.node, start));
            own = tween_has_target(pool, search.node, desc->target, desc->kind) ? search.node : own;
        }
    }
    if (own == TWEEN_NONE) {
        own = tsli_tween_add(pool);
        pool->slots[own].kind = (uint8_t)desc->kind;
        tsli_tween_attach(pool, own, desc->target);
    }
    TWEEN_ROW(pool, own, start) = end;
    return busy;
}

/* To the steps outside it, a sequence that repeats keeps all its values busy until its last play ends. */
static void tween_extend_claims(const tween_claims *claims, const tsl_sequence_desc *desc, double end) {
    for (const tsl_sequence_step *step = desc->steps; step < desc->steps + desc->step_count; step++) {
        if (step->sequence) {
            tween_extend_claims(claims, step->sequence, end);
        } else if (step->tween && step->tween->target) {
            tween_claim(claims, step->tween, end);
        }
    }
}

static tsl_status tween_claim_steps(const tween_claims *claims, const tsl_sequence_desc *desc, double *time);

/* This and the next take `time` from the start to the end. */
static tsl_status tween_claim_step(const tween_claims *claims, const tsl_sequence_step *step, double *time) {
    *time += (double)step->wait;
    if (step->sequence) {
        *time += (double)step->sequence->delay;
        return tween_claim_steps(claims, step->sequence, time);
    }
    const tsl_tween_desc *desc = step->tween;
    if (desc) {
        double start = *time + (double)desc->delay;
        *time = start + (double)desc->duration * (desc->flags & TSL_TWEEN_YOYO ? 2 : 1) * (desc->repeat + 1.0);
        /* A delay of 0.3f follows durations of 0.1f and 0.2f, whichever way they are rounded. */
        if (desc->target && tween_claim(claims, desc, *time) > start * (1 + 0x1p-20)) {
            return TSLI_FAIL(claims->error, TSL_ERROR_ARGUMENT,
                             "an earlier step that runs with this one moves the same value");
        }
    }
    return TSL_OK;
}

static tsl_status tween_claim_steps(const tween_claims *claims, const tsl_sequence_desc *desc, double *time) {
    double start = *time, turn = start;
    for (size_t i = 0; i < desc->step_count; i++) {
        turn = desc->steps[i].with_previous ? turn : *time;
        double end = turn;
        tsl_status status = tween_claim_step(claims, &desc->steps[i], &end);
        if (status != TSL_OK) {
            return tsli_tween_blame_step(i, status, claims->error);
        }
        *time = TSLI_MAX(*time, end);
    }
    if (desc->repeat != 0) {
        *time += (*time - start) * desc->repeat;
        tween_extend_claims(claims, desc, *time);
    }
    return TSL_OK;
}

static bool tween_has_parallel_steps(const tsl_sequence_desc *desc) {
    for (size_t i = 0; i < desc->step_count; i++) {
        const tsl_sequence_step *step = &desc->steps[i];
        if (step->with_previous || (step->sequence && tween_has_parallel_steps(step->sequence))) {
            return true;
        }
    }
    return false;
}

tsl_status tsli_sequence_check_overlap(tsl_tweens *pool, const tsl_sequence_desc *desc, tsl_error *error) {
    if (!tween_has_parallel_steps(desc)) {
        return TSL_OK;
    }
    tween_claims claims = {pool, pool->first_row[TWEEN_FREE], error};
    double time = 0;
    tsl_status status = tween_claim_steps(&claims, desc, &time);
    while (pool->first_row[TWEEN_FREE] > claims.first_row) {
        tsli_tween_remove(pool, pool->rows.slot[pool->first_row[TWEEN_FREE] - 1]);
    }
    return status;
}
