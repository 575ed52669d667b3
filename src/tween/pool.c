/* The pool's memory: growing it, and adding, sorting and removing nodes. */
#include "tween/pool.h"

#include "core/error.h"
#include "core/identity.h"
#include "tween/addresses.h"
#include "tween/queue.h"
#include "tween/report.h"
#include "tween/tags.h"

#include <string.h>

#define TWEEN_MAX_NODES (UINT32_C(1) << 30)

/* What tween_grow lays out for each node. */
#define TWEEN_NODE_BYTES \
    (2 * sizeof(double) + sizeof(float *) + sizeof(tween_slot) + 3 * sizeof(float) + 3 * sizeof(uint32_t))

/* How many nodes' worth of bytes hold all the arrays, the buckets of tags included. */
static size_t tween_block_size(uint32_t capacity) {
    return (size_t)capacity + tween_tag_bucket_count(capacity) * sizeof(uint32_t) / TWEEN_NODE_BYTES + 1;
}

/* Takes the next array from a new block, and copies the old one into it. */
static void *tween_carve(char **block, size_t capacity, const void *old, size_t old_capacity, size_t size) {
    void *array = *block;
    *block += capacity * size;
    return old ? memcpy(array, old, old_capacity * size) : array;
}

static bool tween_grow(tsl_tweens *pool, uint32_t capacity) {
    char *block = tsli_allocate(&pool->allocator, tween_block_size(capacity), TWEEN_NODE_BYTES);
    if (!block) {
        return false;
    }
    void *old_block = pool->rows.start;
    uint32_t old_capacity = pool->capacity;
    /* The widest first, so that all are aligned. */
#define TWEEN_CARVE(array) ((array) = tween_carve(&block, capacity, array, old_capacity, sizeof *(array)))
    TWEEN_CARVE(pool->rows.start);
    TWEEN_CARVE(pool->queue.due);
    TWEEN_CARVE(pool->rows.target);
    TWEEN_CARVE(pool->slots);
    TWEEN_CARVE(pool->rows.period);
    TWEEN_CARVE(pool->rows.from);
    TWEEN_CARVE(pool->rows.to);
    TWEEN_CARVE(pool->rows.slot);
    TWEEN_CARVE(pool->queue.slot);
    TWEEN_CARVE(pool->buckets);
#undef TWEEN_CARVE
    pool->tag_buckets = (void *)block;
    tsli_release(&pool->allocator, old_block, tween_block_size(old_capacity), TWEEN_NODE_BYTES);
    for (uint32_t i = old_capacity; i < capacity; i++) {
        pool->slots[i] = (tween_slot){.row = i};
        pool->rows.slot[i] = i;
    }
    pool->capacity = pool->first_row[TWEEN_GROUPS] = capacity;
    tsli_tween_index_addresses(pool);
    tsli_tween_index_tags(pool);
    return true;
}

tsl_status tsli_tween_reserve(tsl_tweens *pool, size_t nodes, size_t extras, tsl_error *error) {
    size_t needed = tsl_tweens_count(pool) + nodes;
    uint32_t most = pool->is_fixed ? pool->capacity : TWEEN_MAX_NODES;
    if (needed > most) {
        return TSLI_FAIL(error, TSL_ERROR_LIMIT, "the pool is full: this needs room for %zu, and it holds %lu", needed,
                         (unsigned long)most);
    }
    /* By a ninth, which keeps a plain tween under 96 bytes with the spare room counted. */
    size_t roomy = needed + needed / 9 + 16;
    if (!TSLI_ARRAY_RESERVE(&pool->allocator, &pool->extras, pool->extras_in_use + extras) ||
        (needed > pool->capacity && !tween_grow(pool, (uint32_t)TSLI_MIN(roomy, most)))) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    return TSL_OK;
}

tsl_status tsli_tween_reserve_details(tsl_tweens *pool, tsl_error *error) {
    if (!TSLI_ARRAY_RESERVE(&pool->allocator, &pool->details, pool->extras.capacity)) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    pool->details.count = pool->details.capacity;
    return TSL_OK;
}

tsl_status tsl_tweens_create(const tsl_tweens_desc *desc, tsl_tweens **pool, tsl_error *error) {
    if (!pool) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "pool must not be null");
    }
    tsl_tweens_desc full = desc ? *desc : (tsl_tweens_desc){0};
    tsl_allocator allocator;
    TSLI_TRY(tsli_allocator_init(&allocator, full.allocator, error));
    TSLI_TRY(tsli_check_range(full.fixed_capacity, 0, TWEEN_MAX_NODES, "fixed_capacity", error));
    TSLI_TRY(TSLI_CHECK_RESERVED(&full, "desc", error));
    tsl_tweens *created = tsli_allocate(&allocator, 1, sizeof *created);
    if (!created) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    *created = (tsl_tweens){.allocator = allocator,
                            .is_fixed = full.fixed_capacity > 0,
                            .free_extra = TWEEN_NONE,
                            .last_serial = tsli_first_generation()};
    if (created->is_fixed && !(tween_grow(created, full.fixed_capacity) &&
                               TSLI_ARRAY_RESERVE(&allocator, &created->extras, full.fixed_capacity) &&
                               tsli_tween_reserve_details(created, NULL) == TSL_OK)) {
        tsl_tweens_destroy(created);
        return TSLI_OUT_OF_MEMORY(error);
    }
    *pool = created;
    return TSL_OK;
}

void tsl_tweens_destroy(tsl_tweens *pool) {
    if (pool) {
        tsl_allocator allocator = pool->allocator;
        tsli_release(&allocator, pool->rows.start, tween_block_size(pool->capacity), TWEEN_NODE_BYTES);
        TSLI_ARRAY_RELEASE(&allocator, &pool->extras);
        TSLI_ARRAY_RELEASE(&allocator, &pool->details);
        tsli_release(&allocator, pool, 1, sizeof *pool);
    }
}

size_t tsl_tweens_count(const tsl_tweens *pool) {
    return pool ? pool->first_row[TWEEN_FREE] : 0;
}

tsl_status tsli_tween_find(const tsl_tweens *pool, tsl_tween tween, uint32_t *node) {
    if (!pool) {
        return TSL_ERROR_ARGUMENT;
    }
    uint32_t serial = (uint32_t)(tween.id >> 32);
    *node = (uint32_t)tween.id;
    return serial != 0 && *node < pool->capacity && pool->slots[*node].serial == serial ? TSL_OK : TSL_ERROR_STALE;
}

static void tween_swap_rows(tsl_tweens *pool, uint32_t a, uint32_t b) {
    tween_rows *rows = &pool->rows;
#define TWEEN_SWAP(type, column)           \
    do {                                   \
        type held = rows->column[a];       \
        rows->column[a] = rows->column[b]; \
        rows->column[b] = held;            \
    } while (0)
    TWEEN_SWAP(double, start);
    TWEEN_SWAP(float *, target);
    TWEEN_SWAP(float, period);
    TWEEN_SWAP(float, from);
    TWEEN_SWAP(float, to);
    TWEEN_SWAP(uint32_t, slot);
#undef TWEEN_SWAP
    pool->slots[rows->slot[a]].row = a;
    pool->slots[rows->slot[b]].row = b;
}

/* The row hops from border to border, so that each group on the way moves one row and not all of them. */
void tsli_tween_regroup(tsl_tweens *pool, uint32_t node, uint32_t group) {
    uint32_t *first = pool->first_row;
    uint32_t row = pool->slots[node].row, at = group;
    while (row < first[at]) {
        at--;
    }
    while (row >= first[at + 1]) {
        at++;
    }
    while (at != group) {
        uint32_t border = at > group ? first[at--]++ : --first[++at];
        if (border != row) {
            tween_swap_rows(pool, row, border);
            row = border;
        }
    }
}

uint32_t tsli_tween_add(tsl_tweens *pool) {
    uint32_t row = pool->first_row[TWEEN_FREE]++;
    uint32_t node = pool->rows.slot[row];
    pool->slots[node] = (tween_slot){.row = row, .queued_at = TWEEN_NONE, .plays = 1};
    pool->rows.start[row] = 0;
    pool->rows.target[row] = NULL;
    pool->rows.period[row] = pool->rows.from[row] = pool->rows.to[row] = 0;
    return node;
}

tween_extra *tsli_tween_extend(tsl_tweens *pool, uint32_t node) {
    if (!tween_has_extra(pool, node)) {
        uint32_t plays = pool->slots[node].plays;
        tween_mark(pool, node, TWEEN_HAS_EXTRA, true);
        if (pool->free_extra == TWEEN_NONE) {
            pool->slots[node].extra = (uint32_t)pool->extras.count++;
        } else {
            pool->slots[node].extra = pool->free_extra;
            pool->free_extra = tween_extra_of(pool, node)->next_free;
        }
        pool->extras_in_use++;
        *tween_extra_of(pool, node) = (tween_extra){
            .from = {TWEEN_ROW(pool, node, from)}, .to = {TWEEN_ROW(pool, node, to)}, .time_scale = 1, .plays = plays};
    }
    return tween_extra_of(pool, node);
}

static void tween_remove_steps(tsl_tweens *pool, uint32_t tree) {
    if (tree != TWEEN_NONE) {
        tween_remove_steps(pool, tween_extra_of(pool, tree)->earlier);
        tween_remove_steps(pool, tween_extra_of(pool, tree)->later);
        tsli_tween_remove(pool, tree);
    }
}

void tsli_tween_remove(tsl_tweens *pool, uint32_t node) {
    if (tween_is(pool, node, TWEEN_IS_SEQUENCE)) {
        tween_remove_steps(pool, tween_extra_of(pool, node)->sequence.steps);
    }
    if (pool->slots[node].serial != 0) {
        tsli_tween_remove_tag(pool, node);
        if (tween_has_report(pool, node)) {
            tsli_tween_drop_report(pool, node);
        }
    }
    tsli_tween_detach(pool, node);
    tsli_tween_unqueue(pool, node);
    if (tween_has_extra(pool, node)) {
        tween_extra_of(pool, node)->next_free = pool->free_extra;
        pool->free_extra = pool->slots[node].extra;
        pool->extras_in_use--;
    }
    pool->slots[node].serial = 0;
    tsli_tween_regroup(pool, node, TWEEN_FREE);
}
