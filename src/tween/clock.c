/* An update takes the clock from event to event, so that one long step does what many short ones would, and then
 * writes every moving value once. */
#include "tween/clock.h"

#include "tween/motion.h"
#include "tween/queue.h"
#include "tween/report.h"
#include "tween/timeline.h"

/* Callbacks that keep starting what ends at once would never let an update finish. Past this many, they wait a frame.
 */
#define TWEEN_MAX_INSTANT_EVENTS 1000

double tsli_tween_elapsed(const tsl_tweens *pool, uint32_t node) {
    double start = TWEEN_ROW(pool, node, start);
    if (tween_is(pool, node, TWEEN_IS_COMPLETE)) {
        return tween_length(pool, node);
    }
    return tween_is(pool, node, TWEEN_IS_HELD) ? start : (pool->now - start) * (double)tween_time_scale(pool, node);
}

void tsli_tween_refresh(tsl_tweens *pool, uint32_t node) {
    if (pool->now == pool->drawn || !tween_is(pool, node, TWEEN_HAS_BEGUN) ||
        tween_is(pool, node, TWEEN_IS_HELD | TWEEN_HAS_ENDED)) {
        return;
    }
    double then = (pool->drawn - TWEEN_ROW(pool, node, start)) * (double)tween_time_scale(pool, node);
    float written[4];
    tsli_tween_value(pool, node, TSLI_MAX(then, 0), written);
    if (memcmp(written, TWEEN_ROW(pool, node, target), tween_width(pool->slots[node].kind) * sizeof(float)) == 0) {
        tsli_tween_write(pool, node, tsli_tween_elapsed(pool, node));
    }
}

/* The end of a delay is an event as well, since a node then reads its start and joins a group that is drawn. */
static bool tween_is_waiting(const tsl_tweens *pool, uint32_t node) {
    return !tween_is(pool, node, TWEEN_HAS_BEGUN) && tsli_tween_next_event(pool, node).time > 0;
}

static uint32_t tween_group_of(const tsl_tweens *pool, uint32_t node) {
    bool is_sequence = tween_is(pool, node, TWEEN_IS_SEQUENCE);
    if (!tween_is(pool, node, TWEEN_HAS_BEGUN) || tween_is(pool, node, TWEEN_HAS_ENDED) ||
        (!is_sequence && !tween_has_output(pool, node))) {
        return TWEEN_IDLE;
    }
    if (tween_has_extra(pool, node)) {
        const tween_extra *extra = tween_extra_of(pool, node);
        if (is_sequence || extra->curve || extra->has_detail || extra->time_scale != 1 || extra->bend.end != 0) {
            return TWEEN_SINGLES;
        }
    }
    return pool->slots[node].ease + (tween_width(pool->slots[node].kind) > 1 ? (uint32_t)TWEEN_VECTORS : 0);
}

/* The latest event that belongs to this update. It is past the end by what rounding durations and frames to floats can
 * lose, or a hundred frames of 0.01f would not end a one-second tween. */
static double tween_horizon(const tsl_tweens *pool) {
    return pool->total + TSLI_MIN((double)TWEEN_INSTANT + pool->total * 0x1p-22, 1e-4);
}

/* When the next event of a running node is, on the pool's clock. */
static double tween_due(const tsl_tweens *pool, uint32_t node) {
    double time = tween_is_waiting(pool, node) ? 0 : tsli_tween_next_event(pool, node).time;
    return TWEEN_ROW(pool, node, start) + time / (double)tween_time_scale(pool, node);
}

static void tween_requeue(tsl_tweens *pool, uint32_t node, bool is_callers_doing) {
    if (tween_is(pool, node, TWEEN_IS_HELD | TWEEN_IS_COMPLETE)) {
        tsli_tween_unqueue(pool, node);
        tsli_tween_regroup(pool, node, TWEEN_IDLE);
        return;
    }
    double due = tween_due(pool, node);
    uint32_t group = tween_group_of(pool, node);
    if (is_callers_doing && pool->callback_depth > 0 && due <= pool->now + (double)TWEEN_INSTANT &&
        ++pool->instant_events > TWEEN_MAX_INSTANT_EVENTS) {
        due = nextafter(tween_horizon(pool), HUGE_VAL);
        group = TWEEN_IDLE;
    }
    tsli_tween_enqueue(pool, node, due);
    tsli_tween_regroup(pool, node, group);
}

void tsli_tween_schedule(tsl_tweens *pool, uint32_t node, double elapsed) {
    double scale = (double)tween_time_scale(pool, node);
    bool is_held = scale == 0 || tween_is(pool, node, TWEEN_IS_PAUSED);
    tween_mark(pool, node, TWEEN_IS_HELD, is_held);
    TWEEN_ROW(pool, node, start) = is_held ? elapsed : pool->now - elapsed / scale;
    uint32_t place = pool->slots[node].queued_at;
    double due = place != TWEEN_NONE ? pool->queue.due[place] : 0;
    tween_requeue(pool, node, true);
    if (due <= TWEEN_OVERDUE) {
        tsli_tween_enqueue(pool, node, due);
    }
}

static bool tween_is_spent(const tsl_tweens *pool, uint32_t node) {
    return tween_is(pool, node, TWEEN_IS_COMPLETE) && !tween_is(pool, node, TWEEN_IS_KEPT);
}

static void tween_call(tsl_tweens *pool, tsl_tween_fn *callback, void *user, tsl_tween handle) {
    pool->callback_depth++;
    callback(user, pool, handle);
    pool->callback_depth--;
}

/* Takes the step whose callback a node owes, and leaves `step` in its place. */
static uint32_t tween_swap_owed(tsl_tweens *pool, uint32_t node, uint32_t step) {
    if (!tween_is(pool, node, TWEEN_HAS_CALLS)) {
        return TWEEN_NONE;
    }
    uint32_t owed = tween_extra_of(pool, node)->sequence.owed;
    tween_extra_of(pool, node)->sequence.owed = step;
    return owed;
}

/* Reports the values of an event's moment while the node is still there, and returns whether the event's callback is
 * still to be made. It is not if an on_update cancels the node, or finishes it and so makes the callback itself. */
static bool tween_report_event(tsl_tweens *pool, uint32_t node, uint32_t owed) {
    tsl_tween handle = tween_handle(pool, node);
    tween_mark(pool, node, TWEEN_HAS_BEGUN, true);
    tween_requeue(pool, node, false);
    tween_swap_owed(pool, node, owed);
    tsli_tween_deliver_reports(pool, node);
    if (tsli_tween_find(pool, handle, &node) != TSL_OK || tween_swap_owed(pool, node, TWEEN_NONE) != owed) {
        return false;
    }
    if (tween_is_spent(pool, node)) {
        tsli_tween_remove(pool, node);
    }
    return true;
}

void tsli_tween_fire(tsl_tweens *pool, uint32_t node) {
    tsl_tween handle = tween_handle(pool, node);
    uint32_t owed = tween_swap_owed(pool, node, TWEEN_NONE);
    if (owed != TWEEN_NONE) {
        tween_call(pool, tween_extra_of(pool, owed)->on_complete, tween_extra_of(pool, owed)->user, handle);
        return;
    }
    tween_event event = tsli_tween_next_event(pool, node);
    tsli_tween_pass_event(pool, node, event);
    bool has_callback = !event.is_loop && tween_has_extra(pool, event.node);
    tsl_tween_fn *callback = has_callback ? tween_extra_of(pool, event.node)->on_complete : NULL;
    void *user = has_callback ? tween_extra_of(pool, event.node)->user : NULL;
    /* The pool is whole again before any callback sees it. */
    if (tween_has_report(pool, node)) {
        if (!tween_report_event(pool, node, callback && event.node != node ? event.node : TWEEN_NONE)) {
            return;
        }
    } else if (tween_is_spent(pool, node)) {
        tsli_tween_remove(pool, node);
    } else {
        tween_mark(pool, node, TWEEN_HAS_BEGUN, true);
        tween_requeue(pool, node, false);
    }
    if (callback) {
        tween_call(pool, callback, user, handle);
    }
    /* The callback may have cancelled it, or sought it back to run again. */
    if (tsli_tween_find(pool, handle, &node) == TSL_OK && tween_is(pool, node, TWEEN_IS_TIMER) &&
        tween_is(pool, node, TWEEN_IS_COMPLETE)) {
        tsli_tween_remove(pool, node);
    }
}

static void tween_run_events(tsl_tweens *pool) {
    while (pool->queue.count > 0 && pool->queue.due[0] <= tween_horizon(pool)) {
        uint32_t node = pool->queue.slot[0];
        pool->now = TSLI_MAX(pool->now, pool->queue.due[0]);
        if (tween_is_waiting(pool, node)) {
            tsli_tween_advance(pool, node, 0);
            tween_requeue(pool, node, false);
        } else {
            tsli_tween_fire(pool, node);
        }
    }
}

tsl_status tsl_tweens_update(tsl_tweens *pool, double seconds) {
    if (!pool || !(seconds >= 0 && seconds <= TWEEN_MAX_SECONDS)) {
        return TSL_ERROR_ARGUMENT;
    }
    if (pool->callback_depth > 0) {
        return TSL_ERROR_STATE;
    }
    pool->total += seconds;
    pool->instant_events = 0;
    tween_run_events(pool);
    pool->drawn = pool->now = TSLI_MAX(pool->now, pool->total);
    for (uint32_t group = 0; group < TWEEN_SINGLES; group++) {
        if (pool->first_row[group] < pool->first_row[group + 1]) {
            tsli_tween_write_group(pool, group);
        }
    }
    for (uint32_t row = pool->first_row[TWEEN_SINGLES]; row < pool->first_row[TWEEN_IDLE]; row++) {
        tsli_tween_advance(pool, pool->rows.slot[row], tsli_tween_elapsed(pool, pool->rows.slot[row]));
    }
    tsli_tween_deliver_all_reports(pool);
    return TSL_OK;
}
