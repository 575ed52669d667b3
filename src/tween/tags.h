/* Finding outermost nodes by their tag. */
#ifndef TASSEL_TWEEN_TAGS_H
#define TASSEL_TWEEN_TAGS_H

#include "tween/pool.h"

/* The first is for tag 0 alone, since most tweens have that one. */
static inline uint32_t tween_tag_bucket_count(uint32_t capacity) {
    return capacity / 4 + 2;
}

/* Enters a node under the tag in its slot, and takes it out again. */
void tsli_tween_add_tag(tsl_tweens *pool, uint32_t node);
void tsli_tween_remove_tag(tsl_tweens *pool, uint32_t node);

/* Fills the buckets anew, after their number has changed. */
void tsli_tween_index_tags(tsl_tweens *pool);

#endif
