/* The draw queue. */
#include "state/snapshots.h"
#include "state/stack.h"

#include "core/error.h"

#include <math.h>

#define QUEUE_MAX_BYTES (UINT32_MAX - TSLI_ALIGNMENT + 1)
#define QUEUE_LOOK_AHEAD 32
#define QUEUE_MAX_DRAWS (UINT32_MAX / 4)

/* From the top, a key is the layer, the order, and 32 bits for what that order goes by. */
#define QUEUE_ORDERS 4
#define QUEUE_GROUP_SIZE (UINT64_C(1) << 32)

typedef struct queue_draw {
    tsl_draw_fn *callback;
    void *user;
    uint64_t sequence;
    uint64_t key; /* without its state's rank, which is known only at the flush */
    uint32_t snapshot;
    uint32_t offset, size; /* in `bytes` */
} queue_draw;

struct tsl_queue {
    tsl_allocator allocator;
    TSLI_ARRAY(queue_draw) draws;
    TSLI_ARRAY(unsigned char) bytes;
    TSLI_ARRAY(queue_entry) sorting; /* room for two entries a draw, with nothing kept between flushes */
    queue_snapshots snapshots;
    uint32_t features, unit_count; /* the most that any submitting stack allowed */
    bool out_of_sequence;          /* saves a pass over the draws while it is false */
    bool is_flushing;
};

tsl_status tsl_queue_create(const tsl_queue_desc *desc, tsl_queue **queue, tsl_error *error) {
    static const tsl_queue_desc defaults;
    desc = desc ? desc : &defaults;
    if (!queue) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "queue is null");
    }
    TSLI_TRY(TSLI_CHECK_RESERVED(desc, "desc", error));
    tsl_allocator allocator;
    TSLI_TRY(tsli_allocator_init(&allocator, desc->allocator, error));
    tsl_queue *made = tsli_allocate(&allocator, 1, sizeof *made);
    if (!made) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    *made = (tsl_queue){.allocator = allocator};
    *queue = made;
    return TSL_OK;
}

void tsl_queue_destroy(tsl_queue *queue) {
    if (!queue) {
        return;
    }
    tsl_allocator allocator = queue->allocator;
    TSLI_ARRAY_RELEASE(&allocator, &queue->draws);
    TSLI_ARRAY_RELEASE(&allocator, &queue->bytes);
    TSLI_ARRAY_RELEASE(&allocator, &queue->sorting);
    tsli_snapshots_release(&queue->snapshots, &allocator);
    tsli_release(&allocator, queue, 1, sizeof *queue);
}

size_t tsl_queue_count(const tsl_queue *queue) {
    return queue ? queue->draws.count : 0;
}

tsl_status tsl_queue_discard(tsl_queue *queue) {
    if (!queue) {
        return TSL_ERROR_ARGUMENT;
    }
    if (queue->is_flushing) {
        return TSL_ERROR_STATE;
    }
    queue->draws.count = queue->bytes.count = 0;
    queue->features = queue->unit_count = 0;
    queue->out_of_sequence = false;
    tsli_snapshots_clear(&queue->snapshots);
    return TSL_OK;
}

/* ---- Filling ---- */

static size_t queue_padded(size_t size) {
    return (size + TSLI_ALIGNMENT - 1) & ~(size_t)(TSLI_ALIGNMENT - 1);
}

TSLI_INLINE tsl_status queue_reserve(tsl_queue *queue, size_t more_draws, size_t more_bytes) {
    if (more_draws > QUEUE_MAX_DRAWS - queue->draws.count || more_bytes > QUEUE_MAX_BYTES - queue->bytes.count) {
        return TSL_ERROR_LIMIT;
    }
    bool reserved = TSLI_ARRAY_RESERVE(&queue->allocator, &queue->draws, queue->draws.count + more_draws) &&
                    TSLI_ARRAY_RESERVE(&queue->allocator, &queue->bytes, queue->bytes.count + queue_padded(more_bytes));
    return reserved ? TSL_OK : TSL_ERROR_MEMORY;
}

const char *tsli_draw_fault(const tsl_draw *draw) {
    if (!draw || !draw->callback) {
        return "a draw needs a callback";
    }
    if (!draw->data && draw->size > 0) {
        return "a draw has a size but no data";
    }
    if (draw->layer < INT16_MIN || draw->layer > INT16_MAX) {
        return "a draw's layer must be from -32768 to 32767";
    }
    if (isnan(draw->depth)) {
        return "a draw's depth is NaN";
    }
    if (draw->order < TSL_ORDER_AUTO || draw->order > TSL_ORDER_SUBMITTED) {
        return "a draw's order is not a TSL_ORDER_*";
    }
    return draw->reserved[0] | draw->reserved[1] | draw->reserved[2] ? "draw.reserved must be zero" : NULL;
}

/* Falls as the depth rises. A float's bits rise with its size, whatever its sign; adding 0 makes -0 equal to 0. */
static uint32_t queue_far_first(float depth) {
    uint32_t bits = (tsl_state_value){.f = depth + 0.0f}.u;
    return bits >> 31 ? bits : bits ^ INT32_MAX;
}

static uint64_t queue_key_of(const tsl_draw *draw, const state_level *level) {
    uint32_t automatic = TSL_ORDER_BY_STATE + level->render.values[TSL_STATE_BLEND].u;
    _Static_assert(TSL_ORDER_BY_STATE + 1 == TSL_ORDER_BACK_TO_FRONT, "blending moves a draw to the next order");
    uint32_t order = draw->order == TSL_ORDER_AUTO ? automatic : (uint32_t)draw->order;
    uint32_t by_depth = order == TSL_ORDER_BACK_TO_FRONT;
    uint32_t group = (uint32_t)(draw->layer - INT16_MIN) * QUEUE_ORDERS + order;
    return group * QUEUE_GROUP_SIZE + (uint64_t)by_depth * queue_far_first(draw->depth);
}

static TSLI_NOINLINE tsl_status queue_refuse(const tsl_state *stack, tsl_status status, const char *cause,
                                             tsl_error *error) {
    tsl_error problem;
    tsli_describe(&problem, status, 0, 0, "%s", cause);
    return tsli_state_report(stack, &problem, error);
}

tsl_status tsl_queue_submit_ex(tsl_queue *queue, const tsl_state *stack, const tsl_draw *draw, tsl_error *error) {
    if (TSLI_UNLIKELY(!queue || !stack)) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "queue and stack must not be null");
    }
    if (queue->is_flushing) {
        return queue_refuse(stack, TSL_ERROR_STATE, "a queue takes no draws while it is being flushed", error);
    }
    const char *fault = tsli_draw_fault(draw);
    if (fault) {
        return queue_refuse(stack, TSL_ERROR_ARGUMENT, fault, error);
    }
    state_level spare;
    const state_level *top = state_view(stack, &spare);
    uint32_t snapshot = 0;
    tsl_status status = queue_reserve(queue, 1, draw->size);
    if (status == TSL_OK && !tsli_snapshots_add(&queue->snapshots, &queue->allocator, top, &snapshot)) {
        status = TSL_ERROR_MEMORY;
    }
    if (status != TSL_OK) {
        return queue_refuse(stack, status, "the queue has no room for a draw", error);
    }
    size_t count = queue->draws.count;
    queue->out_of_sequence |= count > 0 && draw->sequence < queue->draws.items[count - 1].sequence;
    queue->draws.items[queue->draws.count++] = (queue_draw){.callback = draw->callback,
                                                            .user = draw->user,
                                                            .sequence = draw->sequence,
                                                            .key = queue_key_of(draw, top),
                                                            .snapshot = snapshot,
                                                            .offset = (uint32_t)queue->bytes.count,
                                                            .size = (uint32_t)draw->size};
    if (draw->size > 0) {
        memcpy(queue->bytes.items + queue->bytes.count, draw->data, draw->size);
        queue->bytes.count += queue_padded(draw->size);
    }
    queue->features |= stack->backend.features;
    queue->unit_count = TSLI_MAX(queue->unit_count, stack->backend.unit_count);
    return TSL_OK;
}

tsl_status tsl_queue_submit(tsl_queue *queue, const tsl_state *stack, const tsl_draw *draw) {
    return tsl_queue_submit_ex(queue, stack, draw, NULL);
}

tsl_status tsl_queue_merge(tsl_queue *queue, tsl_queue *other) {
    if (!queue || !other || other == queue) {
        return TSL_ERROR_ARGUMENT;
    }
    if (queue->is_flushing || other->is_flushing) {
        return TSL_ERROR_STATE;
    }
    queue_snapshots *theirs = &other->snapshots;
    TSLI_TRY(queue_reserve(queue, other->draws.count, other->bytes.count));
    if (!tsli_snapshots_reserve(&queue->snapshots, &queue->allocator, theirs->all.count, theirs->units.count)) {
        return TSL_ERROR_MEMORY;
    }
    /* `other` will not be ranked, so each rank can hold where its snapshot went. */
    for (size_t i = 0; i < theirs->all.count; i++) {
        state_level level;
        queue_load_snapshot(theirs, i, &level);
        (void)tsli_snapshots_add(&queue->snapshots, &queue->allocator, &level, &theirs->all.items[i].rank);
    }
    for (size_t i = 0; i < other->draws.count; i++) {
        queue_draw draw = other->draws.items[i];
        draw.snapshot = theirs->all.items[draw.snapshot].rank;
        draw.offset += (uint32_t)queue->bytes.count;
        queue->draws.items[queue->draws.count++] = draw;
    }
    if (other->bytes.count > 0) {
        memcpy(queue->bytes.items + queue->bytes.count, other->bytes.items, other->bytes.count);
        queue->bytes.count += other->bytes.count;
    }
    queue->out_of_sequence = true;
    queue->features |= other->features;
    queue->unit_count = TSLI_MAX(queue->unit_count, other->unit_count);
    return tsl_queue_discard(other);
}

/* ---- Flushing ---- */

static tsl_status queue_check_snapshots(const tsl_queue *queue, const tsl_state *stack, tsl_error *error) {
    bool may_lack = queue->features & ~stack->backend.features || queue->unit_count > stack->backend.unit_count;
    for (size_t i = 0; may_lack && i < queue->snapshots.all.count; i++) {
        state_level level;
        queue_load_snapshot(&queue->snapshots, i, &level);
        TSLI_TRY(tsli_state_check_level(stack, &level, error));
    }
    return TSL_OK;
}

/* Returns the draws' indices in the order to draw them. */
static const queue_entry *queue_sort_draws(tsl_queue *queue) {
    const queue_draw *draws = queue->draws.items;
    uint32_t count = (uint32_t)queue->draws.count;
    queue_sorter sorter = {.entries = queue->sorting.items, .spare = queue->sorting.items + count};
    tsli_snapshots_rank(&queue->snapshots, &sorter);

    if (queue->out_of_sequence) {
        for (uint32_t i = 0; i < count; i++) {
            sorter.entries[i] = (queue_entry){draws[i].sequence, i};
        }
        tsli_queue_sort(&sorter, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = queue->out_of_sequence ? sorter.entries[i].index : i;
        const queue_draw *draw = &draws[index];
        uint64_t by_state = draw->key / QUEUE_GROUP_SIZE % QUEUE_ORDERS == TSL_ORDER_BY_STATE;
        /* A product, because opaque and blended draws come in no order that a branch could predict. */
        sorter.entries[i] =
            (queue_entry){draw->key | by_state * queue->snapshots.all.items[draw->snapshot].rank, index};
    }
    tsli_queue_sort(&sorter, count);
    return sorter.entries;
}

/* Sorted draws lie anywhere in memory. Asks early for a draw, and later, once that has come, for its data. */
TSLI_INLINE void queue_look_ahead(const tsl_queue *queue, const queue_entry *order, size_t i) {
    if (i + QUEUE_LOOK_AHEAD < queue->draws.count) {
        const queue_draw *later = &queue->draws.items[order[i + QUEUE_LOOK_AHEAD].index];
        const queue_draw *sooner = &queue->draws.items[order[i + QUEUE_LOOK_AHEAD / 2].index];
        TSLI_PREFETCH(later);
        TSLI_PREFETCH(&later->size);
        if (sooner->size > 0) {
            TSLI_PREFETCH(queue->bytes.items + sooner->offset);
        }
    }
}

/* Uses the top level for each draw's state. */
static tsl_status queue_run(const tsl_queue *queue, tsl_state *stack, const queue_entry *order) {
    uint32_t depth = stack->depth, loaded = UINT32_MAX;
    uint64_t commits = 0;
    for (size_t i = 0; i < queue->draws.count; i++) {
        queue_look_ahead(queue, order, i);
        const queue_draw *draw = &queue->draws.items[order[i].index];
        bool was_left_alone = stack->unchanged == stack->top && stack->commits == commits;
        if (draw->snapshot != loaded || !was_left_alone) {
            loaded = draw->snapshot;
            queue_load_snapshot(&queue->snapshots, loaded, state_edit(stack));
        }
        TSLI_TRY(tsl_state_commit(stack));
        commits = stack->commits;
        draw->callback(stack, draw->user, draw->size > 0 ? queue->bytes.items + draw->offset : NULL, draw->size);
        if (TSLI_UNLIKELY(stack->depth != depth)) {
            tsli_state_refuse(stack, TSL_ERROR_STATE, "a draw's callback did not pop what it pushed");
            state_unwind(stack, depth);
        }
    }
    return TSL_OK;
}

tsl_status tsl_queue_flush(tsl_queue *queue, tsl_state *stack, tsl_error *error) {
    if (!queue || !stack) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "queue and stack must not be null");
    }
    if (queue->is_flushing) {
        return TSLI_FAIL(error, TSL_ERROR_STATE, "the queue is already being flushed");
    }
    if (queue->draws.count == 0) {
        return TSL_OK;
    }
    TSLI_TRY(queue_check_snapshots(queue, stack, error));
    if (!TSLI_ARRAY_RESERVE(&queue->allocator, &queue->sorting, 2 * queue->draws.count)) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    uint32_t depth = stack->depth, floor = stack->floor;
    tsl_status status = tsl_state_push(stack, "tsl_queue_flush");
    if (status != TSL_OK) {
        return TSLI_FAIL(error, status, "the flush cannot push a level: %s", tsl_status_text(status));
    }
    stack->floor = stack->depth;
    queue->is_flushing = true;
    status = queue_run(queue, stack, queue_sort_draws(queue));
    queue->is_flushing = false;
    stack->floor = floor;
    state_unwind(stack, depth);
    if (status != TSL_OK) {
        return TSLI_FAIL(error, status, "the flush cannot commit: %s", state_commit_fault(stack));
    }
    return tsl_queue_discard(queue);
}
