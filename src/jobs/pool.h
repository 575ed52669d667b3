/* What the files of the pool share.
 *
 * A loop that wants help is written into one of the pool's postings, and that posting's bit is set in `open`. A thread
 * that sees the bit enters the posting, claims ranges until none is left, and leaves. The loop is over when its items
 * are all claimed and no visitor is inside, so a worker that is slow to wake delays nobody. Nothing takes a lock, which
 * is why a forked child can carry on alone.
 *
 * tests/jobs/parking.pml models share.c. Change them together.
 */
#ifndef TASSEL_JOBS_POOL_H
#define TASSEL_JOBS_POOL_H

#include "core/thread.h"

#include <tassel/jobs.h>

/* A set of postings is a word, with a bit each. Tasks have a half to themselves, so that a burst of nested loops
 * cannot make tsl_jobs_begin fail. */
#define JOBS_POSTINGS 64
#define JOBS_FOR_LOOPS UINT64_C(0x00000000FFFFFFFF)
#define JOBS_FOR_TASKS UINT64_C(0xFFFFFFFF00000000)

#define JOBS_MEMORIES 256

/* The only way that a valid loop can fail. */
#define JOBS_FORKED "the process forked while other threads were running the loop"

/* The fields of a posting's gate. */
#define JOBS_GATE_OPEN UINT64_C(1)   /* visitors may enter */
#define JOBS_GATE_PARKED UINT64_C(2) /* the waiter sleeps; whoever clears this owes it a post */
#define JOBS_GATE_VISITOR UINT64_C(4)

#ifdef _MSC_VER
#pragma warning(disable : 4324) /* padded for alignment, which is the point */
#endif

/* NOLINTBEGIN(clang-analyzer-optin.performance.Padding): fields are grouped by the threads that write them */
typedef struct jobs_posting {
    _Alignas(TSLI_CACHE_LINE) tsli_atomic gate;
    tsli_atomic next;    /* the first item not yet claimed */
    tsli_atomic slots;   /* how many are given out */
    tsli_atomic lineage; /* this posting and those that it is nested in */
    tsli_atomic task;    /* the id of a task that awaits its wait, or 0 */
    uint64_t float_mode; /* this and the loop change only while the gate is shut and empty */
    uint64_t generation;
    tsl_jobs_loop loop;
    tsli_semaphore waiter;
} jobs_posting;

struct tsl_jobs {
    tsl_allocator allocator;
    tsl_scheduler scheduler;
    tsl_jobs_hook_fn *on_begin, *on_end;
    void *user;
    uint64_t process;
    uint32_t thread_count, workers_started, semaphores_made;

    _Alignas(TSLI_CACHE_LINE) tsli_atomic open; /* postings that may have items left */
    tsli_atomic sleepers;                       /* workers that nobody has yet undertaken to wake */
    tsli_atomic is_stopping;
    tsli_semaphore alarm;

    _Alignas(TSLI_CACHE_LINE) tsli_atomic taken; /* postings that have an owner */
    tsli_atomic memories[JOBS_MEMORIES];         /* see loop.c */
    jobs_posting postings[JOBS_POSTINGS];
    tsli_thread workers[];
};
/* NOLINTEND(clang-analyzer-optin.performance.Padding) */

static inline uint64_t jobs_bit_of(const tsl_jobs *jobs, const jobs_posting *posting) {
    return UINT64_C(1) << (posting - jobs->postings);
}

static inline void jobs_call_hook(const tsl_jobs *jobs, tsl_jobs_hook_fn *hook, const tsl_jobs_loop *loop) {
    if (TSLI_UNLIKELY(hook)) {
        hook(jobs->user, loop->name ? loop->name : "loop");
    }
}

/* ---- share.c: how threads find work, sleep and wake ---- */

/* One of `among` that is free, or null. */
jobs_posting *tsli_jobs_take(tsl_jobs *jobs, uint64_t among);
void tsli_jobs_give_back(tsl_jobs *jobs, jobs_posting *posting);

/* Offers a loop's items from `first` on, of which there must be some. `ancestors` must outlast it. */
void tsli_jobs_post(tsl_jobs *jobs, jobs_posting *posting, const tsl_jobs_loop *loop, size_t first, uint64_t ancestors);

/* Runs items of a posting that the caller owns or has entered, until none is left. Returns how many it ran. */
size_t tsli_jobs_drain(tsl_jobs *jobs, jobs_posting *posting);

/* After the owner has drained a posting: waits for its visitors and gives it back. Fails in a forked child, where they
 * will never leave. */
tsl_status tsli_jobs_finish(tsl_jobs *jobs, jobs_posting *posting);

/* The lineage of the body that this thread is running, if it is one of this pool's. */
uint64_t tsli_jobs_ancestors(const tsl_jobs *jobs);

/* Whether the posting cannot finish before this thread's present call returns. */
bool tsli_jobs_is_inside(const tsl_jobs *jobs, const jobs_posting *posting);

/* A worker's whole life, and what ends it. */
void tsli_jobs_work(void *pool);
void tsli_jobs_stop(tsl_jobs *jobs);

/* ---- loop.c ---- */

/* tsl_jobs_for without the checks. A loop with no grain is remembered under `key`. */
tsl_status tsli_jobs_run(tsl_jobs *jobs, const tsl_jobs_loop *loop, uintptr_t key);

/* ---- cpus.c ---- */

/* The CPUs that the process may use. Linux's files are looked for under `root`, which is "" outside tests. */
uint32_t tsli_jobs_cpu_count(const char *root);

/* The tightest cgroup quota in CPUs, rounded up; UINT32_MAX if there is none. */
uint32_t tsli_jobs_cpu_quota(const char *root);

#endif
