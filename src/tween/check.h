/* Checking descs, all of which is done before the pool is touched. */
#ifndef TASSEL_TWEEN_CHECK_H
#define TASSEL_TWEEN_CHECK_H

#include "tween/pool.h"

/* Small enough that the distance between two values is finite. */
#define TWEEN_MAX_VALUE 1e37f

#define TWEEN_COLOR_FLAGS (TSL_TWEEN_LINEAR_LIGHT | TSL_TWEEN_OKLAB)
#define TWEEN_WAVE_FLAGS (TSL_TWEEN_SHAKE | TSL_TWEEN_PUNCH)

/* Whether a desc may ask for something other than a straight line. */
static inline bool tween_asks_for_route(const tsl_tween_desc *desc) {
    return desc->kind == TSL_TWEEN_QUATERNION || desc->path || desc->flags & (TWEEN_COLOR_FLAGS | TWEEN_WAVE_FLAGS);
}

tsl_status tsli_tween_check(const tsl_tween_desc *desc, tsl_error *error);

/* Puts a step's index before the message of its failure, and returns `status`. */
tsl_status tsli_tween_blame_step(size_t index, tsl_status status, tsl_error *error);

/* Also counts the steps, at every depth. An error starts with the path to the step at fault. */
tsl_status tsli_sequence_check(const tsl_sequence_desc *desc, size_t *step_count, tsl_error *error);

#endif
