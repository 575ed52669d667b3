/* A chained hash table. Its chains are doubly linked, because thousands of nodes may have one tag. */
#include "tween/tags.h"

#include "core/hash.h"
#include "tween/queue.h"

static uint32_t *tween_tag_bucket(const tsl_tweens *pool, uint32_t tag) {
    uint64_t others = tween_tag_bucket_count(pool->capacity) - 1;
    return &pool->tag_buckets[tag == 0 ? 0 : 1 + ((tsli_mix64(tag) >> 32) * others >> 32)];
}

void tsli_tween_add_tag(tsl_tweens *pool, uint32_t node) {
    uint32_t *bucket = tween_tag_bucket(pool, pool->slots[node].tag);
    pool->slots[node].tagged = (tween_links){TWEEN_NONE, *bucket};
    if (*bucket != TWEEN_NONE) {
        pool->slots[*bucket].tagged.previous = node;
    }
    *bucket = node;
}

void tsli_tween_remove_tag(tsl_tweens *pool, uint32_t node) {
    tween_links links = pool->slots[node].tagged;
    if (links.previous == TWEEN_NONE) {
        *tween_tag_bucket(pool, pool->slots[node].tag) = links.next;
    } else {
        pool->slots[links.previous].tagged.next = links.next;
    }
    if (links.next != TWEEN_NONE) {
        pool->slots[links.next].tagged.previous = links.previous;
    }
}

void tsli_tween_index_tags(tsl_tweens *pool) {
    for (uint32_t i = 0; i < tween_tag_bucket_count(pool->capacity); i++) {
        pool->tag_buckets[i] = TWEEN_NONE;
    }
    for (uint32_t node = 0; node < pool->capacity; node++) {
        if (pool->slots[node].serial != 0) {
            tsli_tween_add_tag(pool, node);
        }
    }
}

size_t tsl_tweens_cancel_tag(tsl_tweens *pool, uint32_t tag) {
    if (tsl_tweens_count(pool) == 0) {
        return 0;
    }
    size_t count = 0;
    for (uint32_t node = *tween_tag_bucket(pool, tag), next; node != TWEEN_NONE; node = next) {
        next = pool->slots[node].tagged.next;
        if (pool->slots[node].tag == tag) {
            tsli_tween_remove(pool, node);
            count++;
        }
    }
    return count;
}

/* Callbacks may change the chain in any way, so the nodes wait at the front of the queue instead, which also sorts them
 * by their start. Those of a call from one of the callbacks go further ahead. */
size_t tsl_tweens_finish_tag(tsl_tweens *pool, uint32_t tag) {
    if (tsl_tweens_count(pool) == 0) {
        return 0;
    }
    double due = TWEEN_OVERDUE * (pool->callback_depth + 1.0);
    for (uint32_t node = *tween_tag_bucket(pool, tag); node != TWEEN_NONE; node = pool->slots[node].tagged.next) {
        if (pool->slots[node].tag == tag && !tween_is(pool, node, TWEEN_IS_COMPLETE)) {
            tsli_tween_enqueue(pool, node, due);
        }
    }
    size_t count = 0;
    while (pool->queue.count > 0 && pool->queue.due[0] <= due) {
        count += tsl_tween_finish(pool, tween_handle(pool, pool->queue.slot[0])) == TSL_OK;
    }
    return count;
}
