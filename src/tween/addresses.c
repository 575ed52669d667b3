/* A chained hash table, keyed by the 16-byte cell that a target starts in. No target is longer than a cell, so one
 * that overlaps a range starts in a cell of that range or in the one before.
 *
 * Steps, and tweens that share, may have one target in their thousands. Such twins form a ring, of which only one is in
 * the chain, so that chains stay short. */
#include "tween/addresses.h"

#include "core/hash.h"
#include "tween/clock.h"
#include "tween/motion.h"
#include "tween/report.h"

#define TWEEN_CELL (4 * sizeof(float))
#define TWEEN_MAY_HAVE_TWINS (TWEEN_IS_STEP | TWEEN_IS_SHARED)

static uint32_t *tween_bucket(const tsl_tweens *pool, uintptr_t cell) {
    return &pool->buckets[(tsli_mix64(cell) >> 32) * pool->capacity >> 32];
}

static tween_links *tween_twins_of(const tsl_tweens *pool, uint32_t node) {
    return &tween_extra_of(pool, node)->twins;
}

/* ---- Attaching and detaching ---- */

static uint32_t tween_find_twin(const tsl_tweens *pool, uint32_t node, uint32_t first) {
    const tween_slot *own = &pool->slots[node];
    uint32_t other = first;
    while (other != TWEEN_NONE && (((pool->slots[other].flags ^ own->flags) & TWEEN_MAY_HAVE_TWINS) != 0 ||
                                   !tween_has_target(pool, other, TWEEN_ROW(pool, node, target), own->kind))) {
        other = pool->slots[other].neighbour;
    }
    return other;
}

void tsli_tween_attach(tsl_tweens *pool, uint32_t node, float *target) {
    if (!target) {
        return;
    }
    uint32_t *bucket = tween_bucket(pool, (uintptr_t)target / TWEEN_CELL);
    TWEEN_ROW(pool, node, target) = target;
    if (tween_is(pool, node, TWEEN_MAY_HAVE_TWINS)) {
        uint32_t twin = tween_find_twin(pool, node, *bucket);
        if (twin != TWEEN_NONE) {
            *tween_twins_of(pool, node) = (tween_links){tween_twins_of(pool, twin)->previous, twin};
            tween_twins_of(pool, tween_twins_of(pool, twin)->previous)->next = node;
            tween_twins_of(pool, twin)->previous = node;
            return;
        }
        *tween_twins_of(pool, node) = (tween_links){node, node};
    }
    pool->slots[node].neighbour = *bucket;
    *bucket = node;
}

void tsli_tween_detach(tsl_tweens *pool, uint32_t node) {
    const float *target = TWEEN_ROW(pool, node, target);
    if (!target) {
        return;
    }
    TWEEN_ROW(pool, node, target) = NULL;
    uint32_t heir = node;
    if (tween_is(pool, node, TWEEN_MAY_HAVE_TWINS)) {
        tween_links twins = *tween_twins_of(pool, node);
        tween_twins_of(pool, twins.previous)->next = heir = twins.next;
        tween_twins_of(pool, twins.next)->previous = twins.previous;
    }
    uint32_t *link = tween_bucket(pool, (uintptr_t)target / TWEEN_CELL);
    while (*link != node && *link != TWEEN_NONE) {
        link = &pool->slots[*link].neighbour;
    }
    if (*link == node) {
        pool->slots[heir].neighbour = pool->slots[node].neighbour;
        *link = heir != node ? heir : pool->slots[node].neighbour;
    }
}

void tsli_tween_index_addresses(tsl_tweens *pool) {
    for (uint32_t i = 0; i < pool->capacity; i++) {
        pool->buckets[i] = TWEEN_NONE;
    }
    for (uint32_t row = 0; row < pool->first_row[TWEEN_FREE]; row++) {
        tsli_tween_attach(pool, pool->rows.slot[row], pool->rows.target[row]);
    }
}

/* ---- Searching ---- */

static tween_search tween_search_range(const void *memory, size_t size) {
    uintptr_t low = (uintptr_t)memory;
    return (tween_search){low, low + TSLI_MIN(size - 1, UINTPTR_MAX - low), TSLI_MAX(low / TWEEN_CELL, 1) - 1,
                          TWEEN_NONE};
}

tween_search tsli_tween_search_for(const tsl_tween_desc *desc) {
    return tween_search_range(desc->target, tween_width(desc->kind) * sizeof(float));
}

static bool tween_writes(const tsl_tweens *pool, uint32_t node, const tween_search *search) {
    const float *target = TWEEN_ROW(pool, node, target);
    tween_search own = tween_search_range(target, tween_width(pool->slots[node].kind) * sizeof(float));
    return target && own.low <= search->high && search->low <= own.high;
}

bool tsli_tween_search(const tsl_tweens *pool, tween_search *search) {
    for (; pool->capacity > 0 && search->cell <= search->high / TWEEN_CELL; search->cell++) {
        uint32_t node =
            search->node == TWEEN_NONE ? *tween_bucket(pool, search->cell) : pool->slots[search->node].neighbour;
        while (node != TWEEN_NONE && !tween_writes(pool, node, search)) {
            node = pool->slots[node].neighbour;
        }
        search->node = node;
        if (node != TWEEN_NONE) {
            return true;
        }
    }
    return false;
}

/* ---- Replacing and cancelling ---- */

static bool tween_replaces(const tsl_tween_desc *desc) {
    return desc->target && !(desc->flags & TSL_TWEEN_SHARE);
}

bool tsli_tween_would_replace(const tsl_tweens *pool, const tsl_tween_desc *desc) {
    for (tween_search search = tsli_tween_search_for(desc); tween_replaces(desc) && tsli_tween_search(pool, &search);) {
        if (!tween_is(pool, search.node, TWEEN_IS_STEP)) {
            return true;
        }
    }
    return false;
}

void tsli_tween_replace(tsl_tweens *pool, const tsl_tween_desc *desc) {
    tween_search search = tsli_tween_search_for(desc);
    for (; tween_replaces(desc) && tsli_tween_search(pool, &search); search.node = TWEEN_NONE) {
        if (!tween_is(pool, search.node, TWEEN_IS_STEP)) {
            tsli_tween_refresh(pool, search.node);
            tsli_tween_calm(pool, search.node);
            tsli_tween_remove(pool, search.node);
            continue;
        }
        /* Or an endless sequence would leave a husk each time that it was started anew. */
        uint32_t root = tween_root_of(pool, search.node);
        if (tween_has_detail(pool, search.node)) {
            tsli_tween_calm(pool, search.node);
            tsli_tween_drop_report(pool, search.node);
            tween_detail_of(pool, search.node)->on_update = NULL;
        }
        tsli_tween_detach(pool, search.node);
        if (--tween_extra_of(pool, root)->sequence.effects == 0) {
            tsli_tween_remove(pool, root);
        }
    }
}

size_t tsl_tweens_cancel_range(tsl_tweens *pool, const void *memory, size_t size) {
    if (!pool || size == 0) {
        return 0;
    }
    tween_search search = tween_search_range(memory, size);
    size_t count = 0;
    if (size / TWEEN_CELL < tsl_tweens_count(pool)) {
        for (; tsli_tween_search(pool, &search); search.node = TWEEN_NONE, count++) {
            tsli_tween_remove(pool, tween_root_of(pool, search.node));
        }
        return count;
    }
    /* The range has more cells than the pool has nodes. Removing only ever moves a row down, so none is missed. */
    for (uint32_t row = pool->first_row[TWEEN_FREE]; row-- > 0;) {
        while (row < pool->first_row[TWEEN_FREE] && tween_writes(pool, pool->rows.slot[row], &search)) {
            tsli_tween_remove(pool, tween_root_of(pool, pool->rows.slot[row]));
            count++;
        }
    }
    return count;
}
