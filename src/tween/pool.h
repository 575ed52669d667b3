/* How a pool is stored. Each tween, sequence and step of a sequence is a node, with
 *   - a slot, which never moves, and so is what handles and links name;
 *   - a row, with what every frame reads. Rows are sorted into groups that are drawn together;
 *   - an extra, only if it is more than one float of its own on a named curve;
 *   - a detail, at the index of its extra, only if it has an on_update or does not move in a straight line.
 * Growing moves them all, so no pointer into the pool is held over a callback.
 */
#ifndef TASSEL_TWEEN_POOL_H
#define TASSEL_TWEEN_POOL_H

#include "core/memory.h"
#include "ease/named.h"

#include <tassel/tween.h>

#define TWEEN_NONE UINT32_MAX
#define TWEEN_MAX_SECONDS 1e9
/* The shortest loop; anything shorter counts as no time. */
#define TWEEN_INSTANT 1e-6f

/* Below TWEEN_VECTORS, a group is the single floats on that tsl_ease. */
enum {
    TWEEN_VECTORS = EASE_COUNT,     /* plus a tsl_ease */
    TWEEN_SINGLES = 2 * EASE_COUNT, /* drawn one at a time: sequences, own curves, details, scaled, retargeted */
    TWEEN_IDLE,                     /* not drawn: waiting, held, complete, without a target, or a step */
    TWEEN_FREE,
    TWEEN_GROUPS
};

enum {
    TWEEN_IS_SEQUENCE = 1 << 0,
    TWEEN_IS_STEP = 1 << 1,
    TWEEN_IS_KEPT = 1 << 2,
    TWEEN_IS_RELATIVE = 1 << 3,
    TWEEN_READS_START = 1 << 4, /* `from` comes from the target */
    TWEEN_IS_RESOLVED = 1 << 5, /* `from` and `to` are final */
    TWEEN_HAS_BEGUN = 1 << 6,   /* in this play of its parent, like the next two */
    TWEEN_HAS_ENDED = 1 << 7,   /* its last values are written */
    TWEEN_IS_COMPLETE = 1 << 8, /* its callback is made */
    TWEEN_HAS_CALLS = 1 << 9,   /* a sequence with a callback on some step inside it */
    TWEEN_IS_PAUSED = 1 << 10,
    TWEEN_IS_HELD = 1 << 11,      /* paused or scaled to 0 */
    TWEEN_IS_FINISHING = 1 << 12, /* inside tsl_tween_finish */
    TWEEN_HAS_EXTRA = 1 << 13,
    TWEEN_IS_SHARED = 1 << 14, /* an outermost tween with TSL_TWEEN_SHARE */
    TWEEN_IS_TIMER = 1 << 15   /* it has no target and gave no handle, so it is kept only for its own callback */
};

/* A node's neighbours in a doubly linked list. */
typedef struct tween_links {
    uint32_t previous, next;
} tween_links;

/* A circular list of nodes. */
typedef struct tween_ring {
    uint32_t first, count;
} tween_ring;

/* How a tween gets from its start to its end. */
typedef enum tween_route {
    TWEEN_STRAIGHT,
    TWEEN_BY_SLERP,
    TWEEN_BY_LIGHT,
    TWEEN_BY_OKLAB,
    TWEEN_BY_PATH,
    TWEEN_BY_SHAKE,
    TWEEN_BY_PUNCH
} tween_route;

static inline bool tween_is_color(tween_route route) {
    return route == TWEEN_BY_LIGHT || route == TWEEN_BY_OKLAB;
}

static inline bool tween_is_wave(tween_route route) {
    return route == TWEEN_BY_SHAKE || route == TWEEN_BY_PUNCH;
}

typedef struct tween_slot {
    uint32_t serial; /* the handle's other half, and the order of starting; 0 for a free slot or a step */
    uint32_t row;
    union {
        uint32_t extra;
        uint32_t plays; /* of a node with no extra; see tween_plays */
    };
    uint32_t queued_at; /* its place in the queue */
    uint32_t neighbour; /* the next in its bucket of addresses */
    uint32_t tag;
    tween_links tagged; /* in its bucket of tags */
    uint16_t flags;
    uint8_t ease, kind;
} tween_slot;

/* What is to come in a subtree of steps. Times are from the start of their sequence's play, or infinite. */
typedef struct tween_summary {
    double event;     /* the soonest */
    double milestone; /* the soonest time that a step begins, ends or loops */
    uint32_t event_step;
    uint32_t moving; /* steps that have begun and not ended, at any depth */
} tween_summary;

typedef struct tween_sequence {
    double length;      /* of one play */
    double play;        /* the one that its steps are in, from 0 */
    double last_event;  /* when the last event that it passed was due, or -1 */
    uint32_t steps;     /* the top of their tree */
    uint32_t effects;   /* the targets and callbacks in it, at any depth; kept up only in the outermost */
    uint32_t rewrites;  /* see TWEEN_MAX_REWRITES */
    tween_ring reports; /* the steps in it that have one pending; only in the outermost */
    uint32_t owed;      /* a step that has completed, whose callback waits for those reports; or TWEEN_NONE */
} tween_sequence;

/* What hides a retarget's jump: all of `gap` at `begin`, and none from `end` on. A quaternion's gap is a rotation. */
typedef struct tween_bend {
    float gap[4];
    double begin, end;
} tween_bend;

typedef struct tween_extra {
    union {
        struct {
            float from[4], to[4];
            const tsl_curve *curve;
            tween_links twins; /* in the ring of those with its target */
        };
        tween_sequence sequence;
    };
    tsl_tween_fn *on_complete;
    void *user;
    float time_scale;
    uint32_t plays;
    union {
        tween_bend bend; /* of an outermost node */
        struct {         /* of a step */
            tween_summary summary;
            uint32_t earlier, later; /* its subtrees */
        };
        uint32_t next_free;
    };
    uint32_t parent; /* of a step: the one above it in the tree, or for the top one, the sequence */
    uint8_t route;
    bool has_detail;
    bool has_report; /* pending, its own or a step's */
} tween_extra;

/* Kept apart from the extra, so that other tweens do not draw it through the cache. */
typedef struct tween_detail {
    const tsl_tween_path *path;
    tsl_tween_update_fn *on_update;
    float value[4];  /* as last written */
    float brightest; /* what a colour is clipped to while it closes a gap */
    float frequency;
    uint32_t seed;
    tween_links reports; /* an outermost sequence uses these too */
} tween_detail;

typedef struct tween_rows {
    /* When its first play starts: on the pool's clock, or in its parent's play. While held, its elapsed time. */
    double *start;
    float **target;
    float *period;    /* of one play; negated for a yoyo */
    float *from, *to; /* the first of its floats; an extra has them all */
    uint32_t *slot;
} tween_rows;

/* A binary heap of each outermost node's next event. */
typedef struct tween_queue {
    double *due;
    uint32_t *slot;
    uint32_t count;
} tween_queue;

struct tsl_tweens {
    tsl_allocator allocator;
    uint32_t capacity;
    bool is_fixed;
    tween_slot *slots;
    tween_rows rows;
    uint32_t first_row[TWEEN_GROUPS + 1];
    tween_queue queue;
    uint32_t *buckets; /* `capacity` chains of nodes, by their target's address */
    uint32_t *tag_buckets;
    TSLI_ARRAY(tween_extra) extras;
    TSLI_ARRAY(tween_detail) details;
    uint32_t free_extra, extras_in_use;
    tween_ring reports; /* the outermost nodes that have one pending */

    uint32_t last_serial;
    double total; /* of all updates */
    double now;   /* behind that inside an update; a little ahead after an event that was taken early */
    double drawn; /* when the last update wrote the values */
    uint32_t callback_depth;
    uint32_t instant_events; /* that callbacks have scheduled in this update */
};

static inline bool tween_is(const tsl_tweens *pool, uint32_t node, unsigned flags) {
    return (pool->slots[node].flags & flags) != 0;
}

static inline void tween_mark(tsl_tweens *pool, uint32_t node, unsigned flags, bool is_set) {
    uint16_t *all = &pool->slots[node].flags;
    *all = (uint16_t)(is_set ? *all | flags : *all & ~flags);
}

static inline bool tween_has_extra(const tsl_tweens *pool, uint32_t node) {
    return tween_is(pool, node, TWEEN_HAS_EXTRA);
}

/* For a node that has one. */
static inline tween_extra *tween_extra_of(const tsl_tweens *pool, uint32_t node) {
    return &pool->extras.items[pool->slots[node].extra];
}

static inline bool tween_has_detail(const tsl_tweens *pool, uint32_t node) {
    return tween_has_extra(pool, node) && tween_extra_of(pool, node)->has_detail;
}

static inline tween_detail *tween_detail_of(const tsl_tweens *pool, uint32_t node) {
    return &pool->details.items[pool->slots[node].extra];
}

static inline tween_route tween_route_of(const tsl_tweens *pool, uint32_t node) {
    return tween_has_extra(pool, node) ? (tween_route)tween_extra_of(pool, node)->route : TWEEN_STRAIGHT;
}

/* A field of a node's row, to read or assign. */
#define TWEEN_ROW(pool, node, field) ((pool)->rows.field[(pool)->slots[node].row])

/* How many times a node plays, to read or assign; 0 is forever. */
static inline uint32_t *tween_plays(const tsl_tweens *pool, uint32_t node) {
    return tween_has_extra(pool, node) ? &tween_extra_of(pool, node)->plays : &pool->slots[node].plays;
}

/* The outermost sequence around a step; any other node is its own root. */
static inline uint32_t tween_root_of(const tsl_tweens *pool, uint32_t node) {
    while (tween_is(pool, node, TWEEN_IS_STEP)) {
        node = tween_extra_of(pool, node)->parent;
    }
    return node;
}

static inline size_t tween_width(tsl_tween_kind kind) {
    if (kind <= TSL_TWEEN_VEC4) {
        return (size_t)kind + 1;
    }
    return kind == TSL_TWEEN_QUATERNION ? 4 : 1;
}

static inline tsl_tween tween_handle(const tsl_tweens *pool, uint32_t node) {
    return (tsl_tween){(uint64_t)pool->slots[node].serial << 32 | node};
}

/* The node that a handle names. */
tsl_status tsli_tween_find(const tsl_tweens *pool, tsl_tween tween, uint32_t *node);

/* Makes room for this many more, so that the next two cannot fail. */
tsl_status tsli_tween_reserve(tsl_tweens *pool, size_t nodes, size_t extras, tsl_error *error);

/* Makes room for a detail beside every extra that there is room for. */
tsl_status tsli_tween_reserve_details(tsl_tweens *pool, tsl_error *error);

/* An idle node that plays once, takes no time and has no target. */
uint32_t tsli_tween_add(tsl_tweens *pool);

/* Gives a node an extra, unless it has one. */
tween_extra *tsli_tween_extend(tsl_tweens *pool, uint32_t node);

/* Frees a node and the steps in it. */
void tsli_tween_remove(tsl_tweens *pool, uint32_t node);

void tsli_tween_regroup(tsl_tweens *pool, uint32_t node, uint32_t group);

#endif
