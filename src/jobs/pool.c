/* Making and ending a pool. */
#include "jobs/pool.h"

#include "core/error.h"
#include "core/identity.h"
#include "core/memory.h"

#include <string.h>

#define JOBS_MAX_THREADS 1024

static size_t jobs_size(uint32_t thread_count) {
    return sizeof(tsl_jobs) + (thread_count - 1) * sizeof(tsli_thread);
}

/* Every posting's, and then the workers'. */
static tsli_semaphore *jobs_semaphore(tsl_jobs *jobs, uint32_t index) {
    return index < JOBS_POSTINGS ? &jobs->postings[index].waiter : &jobs->alarm;
}

static void jobs_schedule(void *user, size_t count, size_t grain, tsl_range_fn *body, void *context) {
    tsl_jobs_for(user, &(tsl_jobs_loop){.body = body, .context = context, .count = count, .grain = grain});
}

static tsl_status jobs_start_workers(tsl_jobs *jobs, tsl_error *error) {
    for (; jobs->thread_count > 1 && jobs->semaphores_made <= JOBS_POSTINGS; jobs->semaphores_made++) {
        if (!tsli_semaphore_init(jobs_semaphore(jobs, jobs->semaphores_made))) {
            return TSLI_FAIL(error, TSL_ERROR_SYSTEM, "the system refused to make a semaphore");
        }
    }
    for (; jobs->workers_started + 1 < jobs->thread_count; jobs->workers_started++) {
        if (!tsli_thread_start(&jobs->workers[jobs->workers_started], tsli_jobs_work, jobs)) {
            return TSLI_FAIL(error, TSL_ERROR_SYSTEM, "the system refused to start thread %u of %u",
                             (unsigned)jobs->workers_started + 2, (unsigned)jobs->thread_count);
        }
    }
    return TSL_OK;
}

static uint32_t jobs_choose_thread_count(uint32_t wanted) {
    uint32_t count = wanted ? wanted : tsli_jobs_cpu_count("");
    return TSLI_THREADS ? TSLI_MIN(count, JOBS_MAX_THREADS) : 1;
}

tsl_status tsl_jobs_create(const tsl_jobs_desc *desc, tsl_jobs **jobs, tsl_error *error) {
    const tsl_jobs_desc given = desc ? *desc : (tsl_jobs_desc){0};
    tsl_allocator allocator;
    if (!jobs) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "jobs must not be null");
    }
    TSLI_TRY(TSLI_CHECK_RESERVED(&given, "desc", error));
    TSLI_TRY(tsli_check_range(given.thread_count, 0, JOBS_MAX_THREADS, "thread_count", error));
    TSLI_TRY(tsli_allocator_init(&allocator, given.allocator, error));

    uint32_t thread_count = jobs_choose_thread_count(given.thread_count);
    tsl_jobs *pool = tsli_allocate_aligned(&allocator, 1, jobs_size(thread_count), TSLI_CACHE_LINE);
    if (!pool) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    memset(pool, 0, jobs_size(thread_count));
    pool->allocator = allocator;
    pool->scheduler = (tsl_scheduler){.run = jobs_schedule, .user = pool, .slot_count = thread_count};
    pool->on_begin = given.on_begin;
    pool->on_end = given.on_end;
    pool->user = given.user;
    pool->process = tsli_process_id();
    pool->thread_count = thread_count;
    uint64_t first_generation = (uint64_t)tsli_first_generation() << 24;
    for (size_t i = 0; i < JOBS_POSTINGS; i++) {
        pool->postings[i].generation = first_generation;
    }
    tsl_status status = jobs_start_workers(pool, error);
    if (status != TSL_OK) {
        tsl_jobs_destroy(pool);
        return status;
    }
    *jobs = pool;
    return TSL_OK;
}

/* A task may begin another as it runs, so this goes round until it finds none. */
static void jobs_finish_tasks(tsl_jobs *jobs) {
    for (bool found = true; found;) {
        found = false;
        for (size_t i = 0; i < JOBS_POSTINGS; i++) {
            found |= tsl_jobs_wait(jobs, (tsl_jobs_task){tsli_atomic_load(&jobs->postings[i].task)}) == TSL_OK;
        }
    }
}

void tsl_jobs_destroy(tsl_jobs *jobs) {
    if (!jobs) {
        return;
    }
    /* A forked child has none of the threads. */
    bool is_maker = jobs->process == tsli_process_id();
    if (is_maker) {
        /* Workers first: they finish what they are in, so that no body is left to compete for a task's one wait. */
        tsli_jobs_stop(jobs);
        for (uint32_t i = 0; i < jobs->workers_started; i++) {
            tsli_thread_join(&jobs->workers[i]);
        }
    }
    jobs_finish_tasks(jobs);
    for (uint32_t i = 0; is_maker && i < jobs->semaphores_made; i++) {
        tsli_semaphore_destroy(jobs_semaphore(jobs, i));
    }
    tsl_allocator allocator = jobs->allocator;
    tsli_release(&allocator, jobs, 1, jobs_size(jobs->thread_count));
}

uint32_t tsl_jobs_thread_count(const tsl_jobs *jobs) {
    return jobs ? jobs->thread_count : 0;
}

const tsl_scheduler *tsl_jobs_scheduler(tsl_jobs *jobs) {
    return jobs ? &jobs->scheduler : NULL;
}
