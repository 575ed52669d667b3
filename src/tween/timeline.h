/* Moving a node, and the steps in it, through its own time. Nothing here makes a callback or moves a row. */
#ifndef TASSEL_TWEEN_TIMELINE_H
#define TASSEL_TWEEN_TIMELINE_H

#include "tween/pool.h"

/* Something that must happen in its turn, and cannot be passed over as motion can. */
typedef struct tween_event {
    double time;   /* in the time of the node that was asked; infinite if there is nothing to come */
    uint32_t node; /* which may be a step */
    bool is_loop;  /* it starts another play; otherwise it completes */
} tween_event;

/* Works out a step's summary, from its own state and its subtrees' summaries. */
void tsli_tween_summarise(tsl_tweens *pool, uint32_t step);

/* For a node that is not complete. */
tween_event tsli_tween_next_event(const tsl_tweens *pool, uint32_t node);

/* Writes the values for that event's time, and takes it off the list. */
void tsli_tween_pass_event(tsl_tweens *pool, uint32_t root, tween_event event);

/* Writes the values for a later time, which is before the next event. */
void tsli_tween_advance(tsl_tweens *pool, uint32_t node, double time);

/* The same between two events of one moment: it stops at the next, and begins nothing that starts just then. */
void tsli_tween_catch_up(tsl_tweens *pool, uint32_t node, double time);

/* Writes the values for any time, and leaves just the events from then on to come. */
void tsli_tween_jump(tsl_tweens *pool, uint32_t node, double time);

#endif
