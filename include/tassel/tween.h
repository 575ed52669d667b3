/* Tweens and sequences of them, in a pool that the game's own clock steps. Manual: docs/tween.md.
 *
 * Times are in seconds, from 0 to a billion. A call with a handle that is null, is of another pool, or whose tween is
 * gone, gives TSL_ERROR_STALE. A pool allocates only to start, retarget or scale, and only while it is growing.
 *
 * Threads: functions that take a const pool may run at once on any threads. The others need the pool, and the values
 * that it moves, to themselves.
 */
#ifndef TASSEL_TWEEN_H
#define TASSEL_TWEEN_H

#include <tassel/ease.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The pool ---- */

typedef struct tsl_tweens tsl_tweens;

/* Names a tween or a sequence in one pool. All zero is null. */
typedef struct tsl_tween {
    uint64_t id;
} tsl_tween;

typedef struct tsl_tweens_desc {
    const tsl_allocator *allocator;
    /* 0 grows as needed. Otherwise the pool never allocates again, and holds this many, up to 2^30. A sequence counts
     * as one, and so does each of its steps. */
    uint32_t fixed_capacity;
    uint32_t reserved[7];
} tsl_tweens_desc;

/* A null desc is an all-zero one. */
TSL_API TSL_NODISCARD tsl_status tsl_tweens_create(const tsl_tweens_desc *desc, tsl_tweens **pool, tsl_error *error);

/* Calls nothing back and writes no value. Null is ignored. Never call it from a callback. */
TSL_API void tsl_tweens_destroy(tsl_tweens *pool);

/* Moves time on, makes the callbacks that fall due in their order in time, and writes the values. From a callback it
 * is TSL_ERROR_STATE. */
TSL_API TSL_NODISCARD tsl_status tsl_tweens_update(tsl_tweens *pool, double seconds);

/* How many the pool holds, counted as for fixed_capacity. */
TSL_API size_t tsl_tweens_count(const tsl_tweens *pool);

/* Cancels everything with this tag, and returns how many. Tag 0 is everything that has none. */
TSL_API size_t tsl_tweens_cancel_tag(tsl_tweens *pool, uint32_t tag);

/* Finishes everything with this tag that has yet to complete, as by tsl_tween_finish and in the order of starting, and
 * returns how many. What their callbacks start is left to run. */
TSL_API size_t tsl_tweens_finish_tag(tsl_tweens *pool, uint32_t tag);

/* Cancels every tween, and every whole sequence, that writes to any of these bytes, and returns how many. Call it
 * before an object is freed or moved. It does not touch them. */
TSL_API size_t tsl_tweens_cancel_range(tsl_tweens *pool, const void *memory, size_t size);

/* ---- Tweens ---- */

/* A callback may use the pool in any way but to update or destroy it. The pool's clock stands at the moment that the
 * callback was due, so what it starts loses no time. `tween` is the tween or the outermost sequence; once that has
 * completed it is stale, unless kept. */
typedef void tsl_tween_fn(void *user, tsl_tweens *pool, tsl_tween tween);

/* The same, with a tween's new value: four floats, of which those that its kind does not have are zero. */
typedef void tsl_tween_update_fn(void *user, tsl_tweens *pool, tsl_tween tween, const float *value);

typedef struct tsl_tween_path tsl_tween_path;

typedef int32_t tsl_tween_kind;
enum {
    TSL_TWEEN_FLOAT = 0,
    TSL_TWEEN_VEC2 = 1,
    TSL_TWEEN_VEC3 = 2,
    TSL_TWEEN_VEC4 = 3,
    TSL_TWEEN_RADIANS = 4, /* the short way: whole turns are added to the start, so that it ends on `to` itself */
    TSL_TWEEN_DEGREES = 5,
    TSL_TWEEN_QUATERNION = 6 /* x, y, z, w; the short way, at an even rate and of unit length */
};

typedef uint32_t tsl_tween_flags;
enum {
    TSL_TWEEN_FROM = 1,     /* start at `from`, not at what the target holds when the delay is over */
    TSL_TWEEN_RELATIVE = 2, /* `to` is added to the start, once; an angle turns by all of it */
    TSL_TWEEN_YOYO = 4,     /* each play goes there and comes back, and so takes twice the duration */
    TSL_TWEEN_KEEP = 8,     /* stay after completing, to be read or sought, until cancelled or replaced */
    TSL_TWEEN_SHARE = 16,   /* do not replace tweens on the same value: for ones that take turns, by their delays */

    /* At most one of the rest, and none with a path, a quaternion or TSL_TWEEN_RELATIVE. */
    TSL_TWEEN_LINEAR_LIGHT = 32, /* a VEC3 or VEC4 is an sRGB color with white at 1, and mixes as light does */
    TSL_TWEEN_OKLAB = 64,        /* the same, but in steps that look even */
    TSL_TWEEN_SHAKE = 128,       /* tremble about the start by up to `to`, dying down along the curve */
    TSL_TWEEN_PUNCH = 256        /* the same, but swing toward `to` and back along one line */
};

/* For `repeat`. */
#define TSL_TWEEN_FOREVER UINT32_C(0xFFFFFFFF)

typedef struct tsl_tween_desc {
    /* The floats to write, which must stay there while the tween does. With null, the tween starts at `from`, is read
     * with tsl_tween_read, and is kept as by TSL_TWEEN_KEEP, so that its last value is never missed. If no
     * handle is taken, it is a timer, and goes when its callback returns. */
    float *target;
    const tsl_curve *curve;    /* instead of `ease`; it must outlive the tween */
    tsl_tween_fn *on_complete; /* called once, at the end; not for a tween that is cancelled or replaced */
    void *user;

    tsl_tween_kind kind;
    tsl_ease ease;
    float to[4], from[4]; /* within 1e37 of zero; those that the kind does not have must be zero */
    float duration;       /* 0 jumps to the end */
    float delay;          /* before the first play; nothing is read or written until it is over */
    uint32_t repeat;      /* plays after the first, or TSL_TWEEN_FOREVER, which needs a microsecond's duration */
    uint32_t tag;         /* yours, for tsl_tweens_cancel_tag and _finish_tag */
    tsl_tween_flags flags;

    uint32_t seed;              /* of a shake */
    const tsl_tween_path *path; /* instead of `to`; it must outlive the tween. A relative one is moved to the start */
    /* Called with `user` in each update in which the value is written, the last time just before on_complete. */
    tsl_tween_update_fn *on_update;
    float frequency; /* of a shake or punch: swings there and back a second, up to 1000. 0 means 10 */
    uint32_t reserved[7 - sizeof(void *) / 2];
} tsl_tween_desc;

/* Makes a desc start at `from`, as many floats as its kind has, or with null at zero. Returns `desc`, so that it can
 * wrap one where it is written. Prefer it to the field, where a zero without TSL_TWEEN_FROM means "not set". */
TSL_API tsl_tween_desc *tsl_tween_from(tsl_tween_desc *desc, const float *from);

/* Starts a tween, and makes no callback. It replaces whatever moves any of its floats: a tween is cancelled, and a
 * sequence goes on without writing those steps, if it has other targets or callbacks. `tween` may be null. A full pool
 * gives TSL_ERROR_LIMIT. */
TSL_API TSL_NODISCARD tsl_status tsl_tween_start(tsl_tweens *pool, const tsl_tween_desc *desc, tsl_tween *tween,
                                                 tsl_error *error);

/* Gives a tween a new end, as many floats as its kind has, and never relative. The value does not jump, and arrives
 * when it would have. TSL_ERROR_STATE once it has completed. A path, a shake and a punch have no end to change. */
TSL_API TSL_NODISCARD tsl_status tsl_tween_retarget(tsl_tweens *pool, tsl_tween tween, const float *to);

/* ---- Paths: smooth curves through points, followed at an even speed. One never changes, so threads may share it ----
 */

typedef struct tsl_tween_path_desc {
    const tsl_allocator *allocator;
    const float *points; /* copied; each has the floats of `kind`, within 1e37 of zero */
    size_t point_count;  /* 2 to a million. One that repeats the point before is skipped */
    tsl_tween_kind kind; /* TSL_TWEEN_VEC2 or TSL_TWEEN_VEC3 */
    uint32_t is_closed;  /* 1 goes on from the last point to the first */
    uint32_t reserved[8];
} tsl_tween_path_desc;

TSL_API TSL_NODISCARD tsl_status tsl_tween_path_create(const tsl_tween_path_desc *desc, tsl_tween_path **path,
                                                       tsl_error *error);

/* Null is ignored. */
TSL_API void tsl_tween_path_destroy(tsl_tween_path *path);

/* Divide it by a speed to get a duration. */
TSL_API double tsl_tween_path_length(const tsl_tween_path *path);

/* The point at a share of the length, and the unit vector along the path there; either may be null. Outside 0 to 1, a
 * closed path goes round again and an open one straight on. NaN counts as 0. A null path writes nothing. */
TSL_API void tsl_tween_path_at(const tsl_tween_path *path, float share, float *point, float *direction);

/* ---- Sequences ---- */

typedef struct tsl_sequence_desc tsl_sequence_desc;

/* A wait, and then at most one of a tween, a sequence and a call. A step's tween or sequence has no tag, is not kept,
 * and does not repeat forever. */
typedef struct tsl_sequence_step {
    const tsl_tween_desc *tween;
    const tsl_sequence_desc *sequence;
    tsl_tween_fn *call;
    void *user;
    float wait;
    /* 1 starts with the step before; 0 after all earlier ones. A step is refused if it would start to move a value
     * before an earlier step has finished with it. */
    uint32_t with_previous;
    uint32_t reserved[4];
} tsl_sequence_step;

struct tsl_sequence_desc {
    const tsl_sequence_step *steps; /* copied, with all that they point to but curves: up to 4096, 16 deep */
    size_t step_count;
    tsl_tween_fn *on_complete;
    void *user;
    float delay;
    uint32_t repeat; /* needs steps that take a microsecond. Each play starts from the values that the first did */
    uint32_t tag;
    tsl_tween_flags flags; /* TSL_TWEEN_KEEP alone */
    uint32_t reserved[8];
};

/* Like tsl_tween_start. All its steps replace other tweens now, and each reads its start when its turn first comes. */
TSL_API TSL_NODISCARD tsl_status tsl_sequence_start(tsl_tweens *pool, const tsl_sequence_desc *desc,
                                                    tsl_tween *sequence, tsl_error *error);

/* ---- Controls, for tweens and sequences alike ---- */

typedef struct tsl_tween_state {
    double elapsed; /* its own seconds since its delay, over all plays; negative during the delay */
    double length;  /* of all plays, or infinity */
    float value[4]; /* zero for a sequence, and beyond the kind's floats */
    float time_scale;
    uint8_t is_paused, is_complete;
    uint8_t reserved[26];
} tsl_tween_state;

TSL_API TSL_NODISCARD tsl_status tsl_tween_read(const tsl_tweens *pool, tsl_tween tween, tsl_tween_state *state);

/* Whether it is in the pool and has yet to complete. A paused one is. */
TSL_API bool tsl_tween_is_active(const tsl_tweens *pool, tsl_tween tween);

TSL_API TSL_NODISCARD tsl_status tsl_tween_set_paused(tsl_tweens *pool, tsl_tween tween, bool is_paused);

/* Its own seconds for each of the pool's, from 0 to a million. It starts at 1. */
TSL_API TSL_NODISCARD tsl_status tsl_tween_set_time_scale(tsl_tweens *pool, tsl_tween tween, float scale);

/* Jumps either way to a time after the delay, and writes the values. Callbacks before that time are skipped, and the
 * rest are made when updates reach them, again if need be. TSL_ERROR_STATE for a sequence that is being finished. */
TSL_API TSL_NODISCARD tsl_status tsl_tween_seek(tsl_tweens *pool, tsl_tween tween, double seconds);

/* Jumps to the end, making every callback that is left before it returns. What repeats forever ends with the play that
 * it is in. A kept one that has completed stays as it is. */
TSL_API TSL_NODISCARD tsl_status tsl_tween_finish(tsl_tweens *pool, tsl_tween tween);

/* Removes it, leaving its values as they were last written. */
TSL_API TSL_NODISCARD tsl_status tsl_tween_cancel(tsl_tweens *pool, tsl_tween tween);

#ifdef __cplusplus
}
#endif

#endif
