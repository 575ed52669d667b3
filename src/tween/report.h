/* Calling on_update. Values are written where no callback can be made, so a write only leaves a report pending, and
 * the clock delivers it once the pool is whole. */
#ifndef TASSEL_TWEEN_REPORT_H
#define TASSEL_TWEEN_REPORT_H

#include "tween/pool.h"

static inline bool tween_has_report(const tsl_tweens *pool, uint32_t node) {
    return tween_has_extra(pool, node) && tween_extra_of(pool, node)->has_report;
}

/* Notes that a tween with an on_update has a new value. */
void tsli_tween_post_report(tsl_tweens *pool, uint32_t node);

/* Forgets a node's pending report, if it has one. */
void tsli_tween_drop_report(tsl_tweens *pool, uint32_t node);

/* Makes the pending calls of one outermost node, or of them all. They may do anything to the pool. */
void tsli_tween_deliver_reports(tsl_tweens *pool, uint32_t root);
void tsli_tween_deliver_all_reports(tsl_tweens *pool);

#endif
