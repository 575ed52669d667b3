/* Loops and tasks: whether a loop is worth sharing, and the handles of those that are begun. */
#include "core/error.h"
#include "core/hash.h"
#include "jobs/pool.h"

/* Less work than this is over before a sleeping thread could join in, and waking one costs the caller too. */
#define JOBS_SMALL_NANOSECONDS 10000

/* A loop that seems small, or finds no posting free, is run in this many pieces. It can be shared after any of them. */
#define JOBS_PIECES 4

/* A memory is one word: half of a key's hash, above the most items that made a small loop when that body last ran.
 * It is only a hint, so keys that collide simply take turns. */
typedef struct jobs_memory {
    tsli_atomic *cell;
    uint64_t tag;
} jobs_memory;

static jobs_memory jobs_memory_of(tsl_jobs *jobs, uintptr_t key) {
    uint64_t hash = tsli_mix64(key);
    return (jobs_memory){&jobs->memories[hash % JOBS_MEMORIES], hash << 16 & ~(uint64_t)UINT32_MAX};
}

/* A body never seen before counts as large: that mistake costs microseconds, and the other might cost a frame. */
static bool jobs_recall_is_small(jobs_memory memory, size_t count) {
    uint64_t most = tsli_atomic_load(memory.cell) ^ memory.tag;
    return most <= UINT32_MAX && count <= most;
}

static void jobs_remember(jobs_memory memory, size_t items, uint64_t nanoseconds) {
    uint64_t most = TSLI_MIN((uint64_t)items, UINT32_MAX) * JOBS_SMALL_NANOSECONDS / (nanoseconds + 1);
    tsli_atomic_store(memory.cell, memory.tag | TSLI_MIN(most, UINT32_MAX));
}

static void jobs_run_alone(const tsl_jobs *jobs, const tsl_jobs_loop *loop) {
    if (loop->count > 0) {
        jobs_call_hook(jobs, jobs->on_begin, loop);
        loop->body(loop->context, 0, loop->count, 0);
        jobs_call_hook(jobs, jobs->on_end, loop);
    }
}

/* Runs the next piece on the caller, and returns how many items are then done. */
static size_t jobs_run_piece(const tsl_jobs_loop *loop, size_t done) {
    size_t piece = TSLI_MAX((loop->count - 1) / JOBS_PIECES + 1, loop->grain);
    size_t end = done + TSLI_MIN(piece, loop->count - done);
    loop->body(loop->context, done, end, 0);
    return end;
}

/* Runs a loop that was small last time for as long as it stays so, and returns how many items that did. */
TSLI_INLINE size_t jobs_run_while_small(const tsl_jobs *jobs, const tsl_jobs_loop *loop, jobs_memory memory) {
    size_t done = 0;
    bool is_small = true;
    jobs_call_hook(jobs, jobs->on_begin, loop);
    for (uint64_t started = tsli_rough_nanoseconds(); is_small && done < loop->count;) {
        done = jobs_run_piece(loop, done);
        is_small = tsli_rough_nanoseconds() - started < JOBS_SMALL_NANOSECONDS;
    }
    jobs_call_hook(jobs, jobs->on_end, loop);
    if (TSLI_UNLIKELY(!is_small)) {
        tsli_atomic_store(memory.cell, 0);
    }
    return done;
}

/* Shares the items from `done` on. Unless `memory` is null, it learns what they cost. */
static tsl_status jobs_share(tsl_jobs *jobs, const tsl_jobs_loop *loop, size_t done, const jobs_memory *memory) {
    jobs_posting *posting;
    while ((posting = tsli_jobs_take(jobs, JOBS_FOR_LOOPS)) == NULL) {
        jobs_call_hook(jobs, jobs->on_begin, loop);
        done = jobs_run_piece(loop, done);
        jobs_call_hook(jobs, jobs->on_end, loop);
        memory = NULL;
        if (done == loop->count) {
            return TSL_OK;
        }
    }
    tsli_jobs_post(jobs, posting, loop, done, tsli_jobs_ancestors(jobs));
    uint64_t started = memory ? tsli_nanoseconds() : 0;
    size_t own_items = tsli_jobs_drain(jobs, posting);
    TSLI_TRY(tsli_jobs_finish(jobs, posting));
    if (memory) {
        /* With the wait included, so that a dear item on another thread counts. */
        jobs_remember(*memory, own_items, tsli_nanoseconds() - started);
    }
    return TSL_OK;
}

/* After a frame's sleep every line of code is a cache miss, so a small loop's way through is kept short and straight.
 */
TSLI_INLINE tsl_status jobs_run(tsl_jobs *jobs, const tsl_jobs_loop *loop, uintptr_t key) {
    jobs_memory memory = jobs_memory_of(jobs, key);
    bool was_small = jobs_recall_is_small(memory, loop->count);
    if (TSLI_UNLIKELY(jobs->thread_count == 1 || loop->count <= TSLI_MAX(loop->grain, 1))) {
        jobs_run_alone(jobs, loop);
        return TSL_OK;
    }
    if (TSLI_UNLIKELY(loop->grain > 0 || !was_small)) {
        return jobs_share(jobs, loop, 0, loop->grain > 0 ? NULL : &memory);
    }
    size_t done = jobs_run_while_small(jobs, loop, memory);
    /* What is left may be cheap, and says nothing about the whole. */
    return TSLI_UNLIKELY(done < loop->count) ? jobs_share(jobs, loop, done, NULL) : TSL_OK;
}

tsl_status tsli_jobs_run(tsl_jobs *jobs, const tsl_jobs_loop *loop, uintptr_t key) {
    return jobs_run(jobs, loop, key);
}

static bool jobs_loop_is_valid(const tsl_jobs_loop *loop) {
    return loop && loop->body &&
           !((uintptr_t)loop->reserved[0] | (uintptr_t)loop->reserved[1] | (uintptr_t)loop->reserved[2]);
}

tsl_status tsl_jobs_for(tsl_jobs *jobs, const tsl_jobs_loop *loop) {
    if (TSLI_UNLIKELY(!jobs || !jobs_loop_is_valid(loop))) {
        return TSL_ERROR_ARGUMENT;
    }
    return jobs_run(jobs, loop, (uintptr_t)loop->body);
}

static tsl_status jobs_check_loop(const tsl_jobs *jobs, const tsl_jobs_loop *loop, tsl_error *error) {
    if (!jobs || !loop || !loop->body) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "jobs, loop and loop.body must not be null");
    }
    return TSLI_CHECK_RESERVED(loop, "loop", error);
}

tsl_status tsl_jobs_for_ex(tsl_jobs *jobs, const tsl_jobs_loop *loop, tsl_error *error) {
    tsl_status status = tsl_jobs_for(jobs, loop);
    if (TSLI_UNLIKELY(status != TSL_OK)) {
        TSLI_TRY(jobs_check_loop(jobs, loop, error));
        return TSLI_FAIL(error, status, JOBS_FORKED);
    }
    return TSL_OK;
}

static bool jobs_task_is_posted(const tsl_jobs *jobs, const tsl_jobs_loop *loop) {
    return jobs->thread_count > 1 && loop->count > 0;
}

tsl_status tsl_jobs_begin_ex(tsl_jobs *jobs, const tsl_jobs_loop *loop, tsl_jobs_task *task, tsl_error *error) {
    TSLI_TRY(jobs_check_loop(jobs, loop, error));
    if (!task) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "task must not be null");
    }
    jobs_posting *posting = tsli_jobs_take(jobs, JOBS_FOR_TASKS);
    if (!posting) {
        return TSLI_FAIL(error, TSL_ERROR_LIMIT, "%d tasks are begun and not waited for, which is the limit",
                         JOBS_POSTINGS / 2);
    }
    if (jobs_task_is_posted(jobs, loop)) {
        /* It has no ancestors, because it may outlast the body that begins it. */
        tsli_jobs_post(jobs, posting, loop, 0, 0);
    } else {
        posting->loop = *loop;
        jobs_run_alone(jobs, loop);
    }
    /* Never zero, since the postings of tasks are the upper half. */
    uint64_t id = ++posting->generation * JOBS_POSTINGS + (uint64_t)(posting - jobs->postings);
    tsli_atomic_store(&posting->task, id);
    task->id = id;
    return TSL_OK;
}

tsl_status tsl_jobs_begin(tsl_jobs *jobs, const tsl_jobs_loop *loop, tsl_jobs_task *task) {
    return tsl_jobs_begin_ex(jobs, loop, task, NULL);
}

tsl_status tsl_jobs_wait(tsl_jobs *jobs, tsl_jobs_task task) {
    if (!jobs) {
        return TSL_ERROR_ARGUMENT;
    }
    jobs_posting *posting = &jobs->postings[task.id % JOBS_POSTINGS];
    if (task.id == 0 || tsli_atomic_load(&posting->task) != task.id) {
        return TSL_ERROR_STALE;
    }
    if (tsli_jobs_is_inside(jobs, posting)) {
        return TSL_ERROR_STATE;
    }
    /* Of several threads that got this far, one wins. */
    if (!tsli_atomic_replace(&posting->task, &task.id, 0)) {
        return TSL_ERROR_STALE;
    }
    if (!jobs_task_is_posted(jobs, &posting->loop)) {
        tsli_jobs_give_back(jobs, posting);
        return TSL_OK;
    }
    tsli_jobs_drain(jobs, posting);
    return tsli_jobs_finish(jobs, posting);
}
