/* The nodes that have an event to come, soonest first. Of two due together, the one started first comes first. */
#ifndef TASSEL_TWEEN_QUEUE_H
#define TASSEL_TWEEN_QUEUE_H

#include "tween/pool.h"

/* Due this early or earlier, a node is waiting its turn in tsl_tweens_finish_tag. */
#define TWEEN_OVERDUE (-1e100)

/* Adds a node, or moves it if it is there. */
void tsli_tween_enqueue(tsl_tweens *pool, uint32_t node, double due);

/* A node that is not there is ignored. */
void tsli_tween_unqueue(tsl_tweens *pool, uint32_t node);

#endif
