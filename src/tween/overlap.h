/* Refusing a sequence in which two steps would move one value at once. */
#ifndef TASSEL_TWEEN_OVERLAP_H
#define TASSEL_TWEEN_OVERLAP_H

#include "tween/pool.h"

/* For a desc that is otherwise valid, once the pool has room for its steps. The pool ends as it began. */
tsl_status tsli_sequence_check_overlap(tsl_tweens *pool, const tsl_sequence_desc *desc, tsl_error *error);

#endif
