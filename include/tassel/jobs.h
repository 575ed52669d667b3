/* Parallel loops made for a frame: a pool that wakes quickly and sleeps in between. Manual: docs/jobs.md.
 *
 * Only tsl_jobs_create allocates. A body runs in the floating-point mode (rounding, flush-to-zero) of the thread that
 * submitted its loop, and must return: no longjmp, C++ exception or switch of fiber may leave it. A call
 * whose name ends in _ex also says why it failed.
 *
 * Threads: every function but tsl_jobs_destroy may be called on any threads at once, and from inside a body.
 */
#ifndef TASSEL_JOBS_H
#define TASSEL_JOBS_H

#include <tassel/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The pool ---- */

typedef struct tsl_jobs tsl_jobs;

/* For a profiler. `name` is the loop's, or "loop" if it has none. */
typedef void tsl_jobs_hook_fn(void *user, const char *name);

typedef struct tsl_jobs_desc {
    const tsl_allocator *allocator;
    /* Each is optional, and is called on a thread before or after its stretch of work on a loop. They nest. */
    tsl_jobs_hook_fn *on_begin, *on_end;
    void *user; /* for the hooks */
    /* The caller included, up to 1024; so 1 starts no thread. 0 means the CPUs that the process may use. */
    uint32_t thread_count;
    uint32_t reserved[11];
} tsl_jobs_desc;

/* `desc` may be null. TSL_ERROR_SYSTEM if a thread cannot be started; none is then left running. */
TSL_API TSL_NODISCARD tsl_status tsl_jobs_create(const tsl_jobs_desc *desc, tsl_jobs **jobs, tsl_error *error);

/* Finishes the tasks that nobody waited for, and ends the threads. No other call on the pool may be under way, so a
 * body must not call this. Null is ignored. */
TSL_API void tsl_jobs_destroy(tsl_jobs *jobs);

/* Every slot passed to a body is below this. It is 1 in a build without threads, and 0 for null. */
TSL_API uint32_t tsl_jobs_thread_count(const tsl_jobs *jobs);

/* The pool as other modules take it, valid until it is destroyed. Null for null. */
TSL_API const tsl_scheduler *tsl_jobs_scheduler(tsl_jobs *jobs);

/* ---- Loops ---- */

typedef struct tsl_jobs_loop {
    tsl_range_fn *body; /* called on ranges that together cover [0, count) once, in no set order */
    void *context;
    size_t count;
    /* The fewest items worth handing to another thread: only the last range is shorter. With 0 the pool goes by how
     * long this body took last time, and keeps a loop of a few microseconds on the caller. */
    size_t grain;
    const char *name; /* for the hooks; may be null */
    void *reserved[3];
} tsl_jobs_loop;

/* Runs a loop, with the caller taking part, and returns when all of it has run. */
TSL_API TSL_NODISCARD tsl_status tsl_jobs_for_ex(tsl_jobs *jobs, const tsl_jobs_loop *loop, tsl_error *error);
TSL_API TSL_NODISCARD tsl_status tsl_jobs_for(tsl_jobs *jobs, const tsl_jobs_loop *loop);

/* A loop that has been begun and not yet waited for. Zero is null. */
typedef struct tsl_jobs_task {
    uint64_t id;
} tsl_jobs_task;

/* Hands a loop, however small, to the workers and returns; a pool of one thread runs it first. The loop is copied, but
 * its context and name must last until the wait. TSL_ERROR_LIMIT if 32 tasks await theirs already. */
TSL_API TSL_NODISCARD tsl_status tsl_jobs_begin_ex(tsl_jobs *jobs, const tsl_jobs_loop *loop, tsl_jobs_task *task,
                                                   tsl_error *error);
TSL_API TSL_NODISCARD tsl_status tsl_jobs_begin(tsl_jobs *jobs, const tsl_jobs_loop *loop, tsl_jobs_task *task);

/* Returns when the task has run. Meanwhile the caller works on it and on the loops nested in it, and on nothing else.
 * Any thread may wait, once: TSL_ERROR_STALE the second time. TSL_ERROR_STATE from inside the task itself, or in a
 * forked child if one of the parent's threads was at work on it. */
TSL_API TSL_NODISCARD tsl_status tsl_jobs_wait(tsl_jobs *jobs, tsl_jobs_task task);

/* ---- Reductions ---- */

/* The items are cut into blocks that depend on `count` and `grain` alone. Each block is folded into a value of its own,
 * and the caller's thread combines these from first to last. So the result has the same bits at any thread count. */
typedef struct tsl_jobs_reduction {
    /* Adds items [begin, end) to `value`, which starts as the identity. */
    void (*fold)(void *context, size_t begin, size_t end, void *value);
    /* Adds `next` to `value`, which stands for all the items before it. */
    void (*combine)(void *context, void *value, const void *next);
    void *context;
    const void *identity; /* the value of no items; null means zero bytes */
    size_t size;          /* of a value: from 1 to 64 bytes */
    size_t count;
    size_t grain;     /* the fewest items in any block but the last; 0 as for a loop */
    const char *name; /* for the hooks; may be null */
    void *reserved[4];
} tsl_jobs_reduction;

/* Writes `size` bytes to `result`. */
TSL_API TSL_NODISCARD tsl_status tsl_jobs_reduce_ex(tsl_jobs *jobs, const tsl_jobs_reduction *reduction, void *result,
                                                    tsl_error *error);
TSL_API TSL_NODISCARD tsl_status tsl_jobs_reduce(tsl_jobs *jobs, const tsl_jobs_reduction *reduction, void *result);

#ifdef __cplusplus
}
#endif

/* ---- Bodies without a cast ----
 *
 *     static void move(swarm *bees, size_t begin, size_t end, uint32_t slot) { ... }
 *     TSL_JOBS_BODY(move, swarm);
 *     ...
 *     tsl_jobs_loop loop = TSL_JOBS_LOOP(move, &bees, bees.count);
 *
 * TSL_JOBS_BODY goes at file scope, and `type` may be const. TSL_JOBS_LOOP gives a loop named after the function, and
 * does not compile with a context of another type (in C99 that is the compiler's usual warning).
 */
#define TSL_JOBS_BODY(function, type)                                                                                  \
    typedef type tsl_jobs_context_##function;                                                                          \
    static inline void tsl_jobs_call_##function(void *tsl_context, size_t tsl_begin, size_t tsl_end,                   \
                                                uint32_t tsl_slot) {                                                   \
        void (*const tsl_typed)(tsl_jobs_context_##function *, size_t, size_t, uint32_t) =                             \
            TSL_JOBS_ONLY_(void (*)(tsl_jobs_context_##function *, size_t, size_t, uint32_t), &(function));            \
        tsl_typed((tsl_jobs_context_##function *)tsl_context, tsl_begin, tsl_end, tsl_slot);                           \
    }                                                                                                                  \
    /* NOLINTNEXTLINE(readability-non-const-parameter): the body writes through it */                                  \
    static inline tsl_jobs_loop tsl_jobs_loop_##function(tsl_jobs_context_##function *tsl_context, size_t tsl_count) { \
        union {                                                                                                        \
            const void *given;                                                                                         \
            void *plain;                                                                                               \
        } tsl_pointer = {tsl_context};                                                                                 \
        tsl_jobs_loop tsl_loop = {tsl_jobs_call_##function, tsl_pointer.plain, tsl_count, 0, #function, {NULL}};       \
        return tsl_loop;                                                                                               \
    }                                                                                                                  \
    struct tsl_jobs_semicolon_

#define TSL_JOBS_LOOP(function, context, count) \
    tsl_jobs_loop_##function(                   \
        TSL_JOBS_ONLY_(tsl_jobs_context_##function *, 1 ? (context) : (tsl_jobs_context_##function *)NULL), count)

/* Not for direct use. C merely warns of a wrong pointer, so this makes it an error. */
#if !defined(__cplusplus) && defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define TSL_JOBS_ONLY_(type, value) _Generic(value, type : (value)) /* NOLINT(bugprone-macro-parentheses): a type */
#else
#define TSL_JOBS_ONLY_(type, value) (value)
#endif

#endif
