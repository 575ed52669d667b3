/* Finding nodes by the memory that they write. */
#ifndef TASSEL_TWEEN_ADDRESSES_H
#define TASSEL_TWEEN_ADDRESSES_H

#include "tween/pool.h"

/* Whether a node writes just the floats that a tween of this kind would write at `target`. */
static inline bool tween_has_target(const tsl_tweens *pool, uint32_t node, const float *target, tsl_tween_kind kind) {
    return TWEEN_ROW(pool, node, target) == target && tween_width(pool->slots[node].kind) == tween_width(kind);
}

/* Sets the target of a node that has none. Null is ignored. A step, or a tween that shares, needs its extra first. */
void tsli_tween_attach(tsl_tweens *pool, uint32_t node, float *target);

/* Takes away a node's target, if it has one. */
void tsli_tween_detach(tsl_tweens *pool, uint32_t node);

/* Fills the buckets anew, after their number has changed. */
void tsli_tween_index_addresses(tsl_tweens *pool);

typedef struct tween_search {
    uintptr_t low, high; /* the first and last byte */
    uintptr_t cell;
    uint32_t node; /* the one found. After attaching or detaching anything, set it to TWEEN_NONE to go on */
} tween_search;

/* Goes through the nodes that write any of a desc's floats, but gives only one of each ring of twins. */
tween_search tsli_tween_search_for(const tsl_tween_desc *desc);
bool tsli_tween_search(const tsl_tweens *pool, tween_search *search);

/* Stops whatever writes the floats that `desc` will, unless it shares them. */
void tsli_tween_replace(tsl_tweens *pool, const tsl_tween_desc *desc);

/* Whether that would free a node. */
bool tsli_tween_would_replace(const tsl_tweens *pool, const tsl_tween_desc *desc);

#endif
