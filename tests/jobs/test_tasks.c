#include "jobs/pools.h"

TEST(a_task_runs_before_anyone_waits_for_it) {
    for (uint32_t threads = 1; threads <= 3; threads++) {
        tsl_jobs *jobs = pool_of(threads);
        tsli_atomic total = {0};
        tsl_jobs_loop loop = counting(&total, 1000);
        tsl_jobs_task task;
        await_sleep(jobs);
        assert_ok(tsl_jobs_begin(jobs, &loop, &task));
        loop = (tsl_jobs_loop){0};
        require(threads > 1 ? reaches(&total, 1000) : total.value == 1000);
        assert_ok(tsl_jobs_wait(jobs, task));
        assert_int_equal(total.value, 1000);
        tsl_jobs_destroy(jobs);
    }
}

TEST(the_waiter_takes_part) {
    tsl_jobs *jobs = pool_of(3);
    meeting party = {.size = 3};
    tsl_jobs_loop loop = loop_of(&party);
    tsl_jobs_task task;
    assert_ok(tsl_jobs_begin(jobs, &loop, &task));
    assert_ok(tsl_jobs_wait(jobs, task));
    assert_int_equal(party.met.value, 3);
    tsl_jobs_destroy(jobs);
}

static void release_later(void *user) {
    nap(20000);
    tsli_atomic_store(&((hold *)user)->released, 1);
}

typedef struct stranger {
    pthread_t waiter;
    tsli_atomic on_waiter, ran;
} stranger;

static void note_thread(stranger *other, size_t begin, size_t end, uint32_t slot) {
    (void)slot;
    tsli_atomic_add(&other->on_waiter, pthread_equal(pthread_self(), other->waiter) != 0);
    tsli_atomic_add(&other->ran, end - begin);
}
TSL_JOBS_BODY(note_thread, stranger);

TEST(a_waiter_leaves_unrelated_work_alone) {
    tsl_jobs *jobs = pool_of(2);
    hold held = {0};
    stranger other = {.waiter = pthread_self()};
    tsl_jobs_loop loop = TSL_JOBS_LOOP(note_thread, &other, 10);
    tsl_jobs_task unrelated;
    tsli_thread releaser;
    begin_hold(jobs, &held);
    require(reaches(&held.entered, 1));
    assert_ok(tsl_jobs_begin(jobs, &loop, &unrelated));
    require(tsli_thread_start(&releaser, release_later, &held));
    assert_ok(tsl_jobs_wait(jobs, held.task));
    tsli_thread_join(&releaser);
    require(reaches(&other.ran, 10) && tsli_atomic_load(&other.on_waiter) == 0);
    assert_ok(tsl_jobs_wait(jobs, unrelated));
    tsl_jobs_destroy(jobs);
}

TEST(a_second_wait_and_a_foreign_task_are_stale) {
    for (uint32_t threads = 1; threads <= 2; threads++) {
        tsl_jobs *jobs = pool_of(threads), *other = pool_of(threads);
        tsli_atomic total = {0};
        tsl_jobs_loop loop = counting(&total, 3), empty = counting(&total, 0);
        tsl_jobs_task first, second, foreign;
        assert_status(tsl_jobs_wait(jobs, (tsl_jobs_task){0}), TSL_ERROR_STALE);
        assert_ok(tsl_jobs_begin(jobs, &loop, &first));
        assert_ok(tsl_jobs_begin(other, &loop, &foreign));
        assert_status(tsl_jobs_wait(jobs, foreign), TSL_ERROR_STALE);
        assert_ok(tsl_jobs_wait(jobs, first));
        assert_status(tsl_jobs_wait(jobs, first), TSL_ERROR_STALE);
        assert_ok(tsl_jobs_begin(jobs, &empty, &second));
        assert_status(tsl_jobs_wait(jobs, first), TSL_ERROR_STALE);
        assert_ok(tsl_jobs_wait(jobs, second));
        assert_status(tsl_jobs_wait(NULL, foreign), TSL_ERROR_ARGUMENT);
        assert_status(tsl_jobs_begin(jobs, &loop, NULL), TSL_ERROR_ARGUMENT);
        assert_status(tsl_jobs_begin(jobs, NULL, &first), TSL_ERROR_ARGUMENT);
        tsl_jobs_destroy(jobs);
        tsl_jobs_destroy(other);
    }
}

typedef struct self_wait {
    tsl_jobs *jobs;
    tsl_jobs_task task;
    tsli_atomic is_known, refusals;
} self_wait;

static void wait_for_self(void *user, size_t item) {
    self_wait *self = user;
    (void)item;
    tsli_atomic_add(&self->refusals, tsl_jobs_wait(self->jobs, self->task) == TSL_ERROR_STATE);
}

static void wait_from_inside(void *user, size_t item) {
    self_wait *self = user;
    reaches(&self->is_known, 1);
    wait_for_self(self, item);
    meets(self->jobs, (meeting){.size = 2, .then = wait_for_self, .user = self});
}

TEST(a_task_cannot_wait_for_itself) {
    self_wait self = {.jobs = pool_of(3)};
    meeting party = {.size = 1, .then = wait_from_inside, .user = &self};
    tsl_jobs_loop loop = loop_of(&party);
    assert_ok(tsl_jobs_begin(self.jobs, &loop, &self.task));
    tsli_atomic_store(&self.is_known, 1);
    require(reaches(&self.refusals, 3));
    assert_ok(tsl_jobs_wait(self.jobs, self.task));
    tsl_jobs_destroy(self.jobs);
}

TEST(tasks_have_a_limit_that_loops_do_not_share) {
    tsl_jobs *jobs = pool_of(2);
    tsli_atomic total = {0};
    tsl_jobs_loop loop = counting(&total, 10);
    tsl_jobs_task tasks[33] = {{0}};
    for (size_t i = 0; i < 32; i++) {
        assert_ok(tsl_jobs_begin(jobs, &loop, &tasks[i]));
    }
    tsl_error error;
    assert_status(tsl_jobs_begin_ex(jobs, &loop, &tasks[32], &error), TSL_ERROR_LIMIT);
    assert_contains(error.message, "32 tasks");
    assert_status(tsl_jobs_for_ex(jobs, &(tsl_jobs_loop){.count = 1}, &error), TSL_ERROR_ARGUMENT);
    assert_contains(error.message, "loop.body");
    require(tasks[32].id == 0 && meets(jobs, (meeting){.size = 2}));
    assert_ok(tsl_jobs_wait(jobs, tasks[7]));
    assert_ok(tsl_jobs_begin(jobs, &loop, &tasks[32]));
    tsl_jobs_destroy(jobs);
    assert_int_equal(total.value, 330);
}

typedef struct chain {
    tsl_jobs *jobs;
    int left;
} chain;

static void begin_next(void *context, size_t begin, size_t end, uint32_t slot) {
    chain *links = context;
    tsl_jobs_task task;
    (void)slot;
    if (--links->left > 0) {
        tsl_jobs_begin(links->jobs, &(tsl_jobs_loop){.body = begin_next, .context = links, .count = end - begin},
                       &task);
    }
}

TEST(destroying_finishes_tasks_and_those_that_they_begin) {
    chain links = {pool_of(2), 20};
    begin_next(&links, 0, 1, 0);
    tsl_jobs_destroy(links.jobs);
    assert_int_equal(links.left, 0);
}

TEST_MAIN(RUN(a_task_runs_before_anyone_waits_for_it), RUN(the_waiter_takes_part),
          RUN(a_waiter_leaves_unrelated_work_alone), RUN(a_second_wait_and_a_foreign_task_are_stale),
          RUN(a_task_cannot_wait_for_itself), RUN(tasks_have_a_limit_that_loops_do_not_share),
          RUN(destroying_finishes_tasks_and_those_that_they_begin))
