/* Flags on each node record what has happened in this play, so rounding can neither repeat an event nor lose one.
 *
 * The steps of a sequence form a balanced binary tree in the order of their list, and each holds a summary of its
 * subtree, as in a segment tree. A frame or an event therefore visits only the steps that it concerns. */
#include "tween/timeline.h"

#include "tween/motion.h"

/* Before each event, a sequence writes its moving steps for that moment. With thousands of steps that end one by one,
 * that would be quadratic. So one with more than this many in motion does it for only this many events of a frame. */
#define TWEEN_MAX_REWRITES 64

typedef enum tween_move {
    TWEEN_UP_TO,      /* to an event: what starts just then waits, since a callback may still set its value */
    TWEEN_MILESTONES, /* the same, but only the steps that begin or end are written */
    TWEEN_THROUGH,    /* to the end of a frame */
    TWEEN_JUMP        /* past events too */
} tween_move;

/* When the present play of a sequence starts, in its own time. */
static double tween_play_start(const tsl_tweens *pool, uint32_t sequence) {
    const tween_extra *extra = tween_extra_of(pool, sequence);
    return extra->sequence.play * extra->sequence.length;
}

static bool tween_has_more_plays(const tsl_tweens *pool, uint32_t sequence) {
    return tween_extra_of(pool, sequence)->sequence.play + 1 != *tween_plays(pool, sequence);
}

/* ---- Summaries ---- */

static tween_summary tween_summary_of(const tsl_tweens *pool, uint32_t tree) {
    return tree == TWEEN_NONE ? (tween_summary){HUGE_VAL, HUGE_VAL, TWEEN_NONE, 0}
                              : tween_extra_of(pool, tree)->summary;
}

/* A step that takes no time is an event too, so that it keeps its place among the calls of the same moment. */
static double tween_own_event(const tsl_tweens *pool, uint32_t step) {
    bool has_callback = tween_extra_of(pool, step)->on_complete || tween_is(pool, step, TWEEN_HAS_CALLS);
    if (tween_is(pool, step, TWEEN_IS_COMPLETE) || !(has_callback || tween_length(pool, step) == 0)) {
        return HUGE_VAL;
    }
    return tsli_tween_next_event(pool, step).time + TWEEN_ROW(pool, step, start);
}

static tween_summary tween_own_summary(const tsl_tweens *pool, uint32_t step) {
    tween_summary own = {tween_own_event(pool, step), TWEEN_ROW(pool, step, start), step, 0};
    if (!tween_is(pool, step, TWEEN_HAS_BEGUN)) {
        return own;
    }
    if (!tween_is(pool, step, TWEEN_IS_SEQUENCE)) {
        own.moving = !tween_is(pool, step, TWEEN_HAS_ENDED);
        own.milestone += own.moving ? tween_length(pool, step) : HUGE_VAL;
        return own;
    }
    tween_summary inner = tween_summary_of(pool, tween_extra_of(pool, step)->sequence.steps);
    double next =
        tween_has_more_plays(pool, step) ? TSLI_MIN(inner.milestone, tween_play_length(pool, step)) : inner.milestone;
    own.moving = next < HUGE_VAL ? 1 + inner.moving : 0;
    own.milestone += tween_play_start(pool, step) + next;
    return own;
}

/* Of two events at one moment, that of the earlier step comes first. */
static tween_summary tween_join(tween_summary earlier, tween_summary later) {
    return (tween_summary){TSLI_MIN(earlier.event, later.event), TSLI_MIN(earlier.milestone, later.milestone),
                           later.event < earlier.event ? later.event_step : earlier.event_step,
                           earlier.moving + later.moving};
}

void tsli_tween_summarise(tsl_tweens *pool, uint32_t step) {
    tween_extra *extra = tween_extra_of(pool, step);
    tween_summary so_far = tween_join(tween_summary_of(pool, extra->earlier), tween_own_summary(pool, step));
    extra->summary = tween_join(so_far, tween_summary_of(pool, extra->later));
}

/* ---- Rewinding ---- */

static void tween_rewind(tsl_tweens *pool, uint32_t node);

/* Last first, so that a value which several steps move ends as the first found it. */
static void tween_rewind_steps(tsl_tweens *pool, uint32_t tree) {
    if (tree != TWEEN_NONE) {
        tween_rewind_steps(pool, tween_extra_of(pool, tree)->later);
        tween_rewind(pool, tree);
        tween_rewind_steps(pool, tween_extra_of(pool, tree)->earlier);
        tsli_tween_summarise(pool, tree);
    }
}

static void tween_start_play(tsl_tweens *pool, uint32_t sequence, double play) {
    tween_sequence *own = &tween_extra_of(pool, sequence)->sequence;
    tween_rewind_steps(pool, own->steps);
    own->play = play;
    own->last_event = -1;
}

static void tween_rewind(tsl_tweens *pool, uint32_t node) {
    if (tween_is(pool, node, TWEEN_IS_SEQUENCE)) {
        tween_start_play(pool, node, 0);
    } else if (tween_is(pool, node, TWEEN_HAS_BEGUN)) {
        tsli_tween_write(pool, node, -1);
    }
    tween_mark(pool, node, TWEEN_HAS_BEGUN | TWEEN_HAS_ENDED | TWEEN_IS_COMPLETE, false);
}

/* ---- Moving on. Each of these returns whether more than values has changed, so that summaries are out of date. ----
 */

static bool tween_move_to(tsl_tweens *pool, uint32_t node, double time, tween_move move);

/* Whether a move has anything to do in a subtree. `time` is the sequence's own, and `play_start` is when its present
 * play starts. */
TSLI_INLINE bool tween_concerns(const tsl_tweens *pool, uint32_t tree, double time, double play_start,
                                tween_move move) {
    if (tree == TWEEN_NONE) {
        return false;
    }
    const tween_summary *summary = &tween_extra_of(pool, tree)->summary;
    return time >= play_start + summary->milestone || move == TWEEN_JUMP ||
           (summary->moving > 0 && move != TWEEN_MILESTONES);
}

static bool tween_move_tree(tsl_tweens *pool, uint32_t tree, double time, double play_start, tween_move move);

TSLI_INLINE bool tween_move_steps(tsl_tweens *pool, uint32_t tree, double time, double play_start, tween_move move) {
    return tween_concerns(pool, tree, time, play_start, move) && tween_move_tree(pool, tree, time, play_start, move);
}

static bool tween_move_tree(tsl_tweens *pool, uint32_t tree, double time, double play_start, tween_move move) {
    const tween_extra *extra = tween_extra_of(pool, tree);
    double own_time = time - (play_start + TWEEN_ROW(pool, tree, start));
    bool has_changed = tween_move_steps(pool, extra->earlier, time, play_start, move);
    has_changed |= own_time >= 0 && tween_move_to(pool, tree, own_time, move);
    has_changed |= tween_move_steps(pool, extra->later, time, play_start, move);
    if (has_changed) {
        tsli_tween_summarise(pool, tree);
    }
    return has_changed;
}

/* Every play ends alike, so those in between are skipped. */
static void tween_loop(tsl_tweens *pool, uint32_t sequence, double play) {
    tween_move_steps(pool, tween_extra_of(pool, sequence)->sequence.steps, HUGE_VAL, 0, TWEEN_JUMP);
    tween_start_play(pool, sequence, play);
}

static bool tween_stops_short(tween_move move) {
    return move == TWEEN_UP_TO || move == TWEEN_MILESTONES;
}

static double tween_play_at(const tsl_tweens *pool, uint32_t sequence, double time, tween_move move) {
    uint32_t plays = *tween_plays(pool, sequence);
    if (plays == 1) {
        return 0;
    }
    double passed = time / tween_play_length(pool, sequence);
    double play = tween_stops_short(move) ? ceil(passed) - 1 : floor(passed);
    return plays == 0 ? play : TSLI_MIN(play, plays - 1);
}

static bool tween_move_sequence(tsl_tweens *pool, uint32_t sequence, double time, tween_move move) {
    const tween_sequence *own = &tween_extra_of(pool, sequence)->sequence;
    /* With callbacks inside, each loop is an event. */
    bool may_loop = move == TWEEN_JUMP || !tween_is(pool, sequence, TWEEN_HAS_CALLS);
    double play = may_loop ? tween_play_at(pool, sequence, time, move) : 0;
    bool loops = play > own->play;
    if (loops) {
        tween_loop(pool, sequence, play);
    }
    return tween_move_steps(pool, own->steps, time, tween_play_start(pool, sequence), move) || loops;
}

static bool tween_move_to(tsl_tweens *pool, uint32_t node, double time, tween_move move) {
    if (time < 0 || (time == 0 && tween_stops_short(move))) {
        return false;
    }
    uint16_t flags = pool->slots[node].flags;
    double length = tween_length(pool, node);
    bool has_changed = false;
    if (move == TWEEN_JUMP && time > length) {
        tween_mark(pool, node, TWEEN_IS_COMPLETE, true);
    }
    if (tween_is(pool, node, TWEEN_IS_SEQUENCE)) {
        tween_mark(pool, node, TWEEN_HAS_BEGUN, true);
        has_changed = tween_move_sequence(pool, node, time, move);
    } else if (!tween_is(pool, node, TWEEN_HAS_ENDED)) {
        tsli_tween_write(pool, node, time);
        tween_mark(pool, node, time >= length ? TWEEN_HAS_BEGUN | TWEEN_HAS_ENDED : TWEEN_HAS_BEGUN, true);
    }
    return has_changed || flags != pool->slots[node].flags;
}

void tsli_tween_advance(tsl_tweens *pool, uint32_t node, double time) {
    if (tween_is(pool, node, TWEEN_IS_SEQUENCE)) {
        tween_extra_of(pool, node)->sequence.rewrites = 0;
    }
    tween_move_to(pool, node, time, TWEEN_THROUGH);
}

void tsli_tween_catch_up(tsl_tweens *pool, uint32_t node, double time) {
    double limit = tsli_tween_next_event(pool, node).time;
    tween_move_to(pool, node, TSLI_MIN(time, limit), TWEEN_UP_TO);
}

void tsli_tween_jump(tsl_tweens *pool, uint32_t node, double time) {
    tween_rewind(pool, node);
    tween_move_to(pool, node, time, TWEEN_JUMP);
}

/* ---- Events ---- */

tween_event tsli_tween_next_event(const tsl_tweens *pool, uint32_t node) {
    if (tween_is(pool, node, TWEEN_HAS_CALLS)) {
        const tween_sequence *own = &tween_extra_of(pool, node)->sequence;
        tween_summary steps = tween_summary_of(pool, own->steps);
        if (steps.event < HUGE_VAL) {
            tween_event event = tsli_tween_next_event(pool, steps.event_step);
            event.time += tween_play_start(pool, node) + TWEEN_ROW(pool, steps.event_step, start);
            return event;
        }
        if (tween_has_more_plays(pool, node)) {
            return (tween_event){(own->play + 1) * own->length, node, true};
        }
    }
    return (tween_event){tween_length(pool, node), node, false};
}

/* Writes the values for the moment of an event, unless the event before was of the same moment. */
static void tween_reach_event(tsl_tweens *pool, uint32_t root, double time) {
    if (!tween_is(pool, root, TWEEN_IS_SEQUENCE)) {
        tween_move_to(pool, root, time, TWEEN_UP_TO);
        return;
    }
    tween_sequence *own = &tween_extra_of(pool, root)->sequence;
    if (time != own->last_event) {
        bool is_costly =
            tween_summary_of(pool, own->steps).moving > TWEEN_MAX_REWRITES && ++own->rewrites > TWEEN_MAX_REWRITES;
        tween_move_to(pool, root, time, is_costly ? TWEEN_MILESTONES : TWEEN_UP_TO);
        own->last_event = time;
    }
}

void tsli_tween_pass_event(tsl_tweens *pool, uint32_t root, tween_event event) {
    tween_reach_event(pool, root, event.time);
    if (event.is_loop) {
        tween_loop(pool, event.node, tween_extra_of(pool, event.node)->sequence.play + 1);
    } else {
        tween_move_to(pool, event.node, HUGE_VAL, TWEEN_JUMP);
    }
    for (uint32_t step = event.node; step != root; step = tween_extra_of(pool, step)->parent) {
        tsli_tween_summarise(pool, step);
    }
}
