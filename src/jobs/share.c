/* How threads find work, sleep and wake.
 *
 * A thread that is about to sleep first says so and then looks for work once more. A thread that makes work first shows
 * it and then looks for sleepers. Whichever goes second sees the other, so no wake-up is lost. Whoever takes a
 * sleeper's mark away owes it one post, and a sleeper that finds its mark gone collects that post.
 */
#include "jobs/pool.h"

/* About what a sleep and a wake-up cost. A time, since the length of a pause varies tenfold between CPUs. */
#define JOBS_SPIN_NANOSECONDS 20000

/* A worker that woke too late has no reason to expect more, and stays only long enough to notice a run of loops. */
#define JOBS_GLANCE_NANOSECONDS 2000

/* Ranges aim to take this long: far above the cost of claiming one, and little to wait for at the end. */
#define JOBS_RANGE_NANOSECONDS 10000

/* No range is more than this part of a thread's fair share, in case its items are far dearer than the last. */
#define JOBS_RANGES_A_THREAD 16

/* Each thread that finds work wakes this many more, so that no one thread pays for all the system calls. */
#define JOBS_FAN_OUT 2

/* A posting whose body this thread is in. */
typedef struct jobs_frame {
    const tsl_jobs *jobs;
    uint64_t lineage;
    const struct jobs_frame *outer;
} jobs_frame;

static TSLI_THREAD_LOCAL const jobs_frame *jobs_innermost;

uint64_t tsli_jobs_ancestors(const tsl_jobs *jobs) {
    return jobs_innermost && jobs_innermost->jobs == jobs ? jobs_innermost->lineage : 0;
}

bool tsli_jobs_is_inside(const tsl_jobs *jobs, const jobs_posting *posting) {
    const jobs_frame *frame = jobs_innermost;
    while (frame && !(frame->jobs == jobs && (frame->lineage & jobs_bit_of(jobs, posting)))) {
        frame = frame->outer;
    }
    return frame != NULL;
}

/* The first of a set that is not empty. */
static jobs_posting *jobs_first_of(tsl_jobs *jobs, uint64_t set) {
#if TSLI_GNU_EXTENSIONS
    return &jobs->postings[__builtin_ctzll(set)];
#else
    jobs_posting *posting = jobs->postings;
    for (; !(set & 1); set >>= 1) {
        posting++;
    }
    return posting;
#endif
}

jobs_posting *tsli_jobs_take(tsl_jobs *jobs, uint64_t among) {
    uint64_t taken = tsli_atomic_load(&jobs->taken);
    while (among & ~taken) {
        jobs_posting *posting = jobs_first_of(jobs, among & ~taken);
        if (tsli_atomic_replace(&jobs->taken, &taken, taken | jobs_bit_of(jobs, posting))) {
            return posting;
        }
    }
    return NULL;
}

void tsli_jobs_give_back(tsl_jobs *jobs, jobs_posting *posting) {
    tsli_atomic_and(&jobs->taken, ~jobs_bit_of(jobs, posting));
}

/* ---- Waking ---- */

static bool jobs_unmark_sleeper(tsl_jobs *jobs) {
    uint64_t sleepers = tsli_atomic_load(&jobs->sleepers);
    while (sleepers > 0 && !tsli_atomic_replace(&jobs->sleepers, &sleepers, sleepers - 1)) {
    }
    return sleepers > 0;
}

static void jobs_wake_workers(tsl_jobs *jobs, uint32_t count) {
    for (; count > 0 && jobs_unmark_sleeper(jobs); count--) {
        tsli_semaphore_post(&jobs->alarm);
    }
}

static bool jobs_unmark_waiter(jobs_posting *posting) {
    return (tsli_atomic_load(&posting->gate) & JOBS_GATE_PARKED) &&
           (tsli_atomic_and(&posting->gate, ~JOBS_GATE_PARKED) & JOBS_GATE_PARKED);
}

static void jobs_wake_waiter(jobs_posting *posting) {
    if (jobs_unmark_waiter(posting)) {
        tsli_semaphore_post(&posting->waiter);
    }
}

void tsli_jobs_post(tsl_jobs *jobs, jobs_posting *posting, const tsl_jobs_loop *loop, size_t first,
                    uint64_t ancestors) {
    uint64_t bit = jobs_bit_of(jobs, posting);
    posting->loop = *loop;
    posting->loop.grain = TSLI_MAX(loop->grain, 1);
    posting->float_mode = tsli_float_mode();
    /* No other thread touches these two until the gate opens. */
    posting->next.value = first;
    posting->slots.value = 0;
    tsli_atomic_store(&posting->lineage, ancestors | bit);
    tsli_atomic_store(&posting->gate, JOBS_GATE_OPEN);
    tsli_atomic_or(&jobs->open, bit);
    for (; ancestors; ancestors &= ancestors - 1) {
        jobs_wake_waiter(jobs_first_of(jobs, ancestors));
    }
    jobs_wake_workers(jobs, 1);
}

/* ---- Running ---- */

typedef struct jobs_range {
    size_t begin, end;
} jobs_range;

static void jobs_withdraw(tsl_jobs *jobs, const jobs_posting *posting) {
    uint64_t bit = jobs_bit_of(jobs, posting);
    if (tsli_atomic_load(&jobs->open) & bit) {
        tsli_atomic_and(&jobs->open, ~bit);
    }
}

/* Claims about `size` items, and fewer near the end so that the threads finish together. */
static bool jobs_claim(tsl_jobs *jobs, jobs_posting *posting, size_t size, jobs_range *range) {
    const tsl_jobs_loop *loop = &posting->loop;
    uint64_t next = tsli_atomic_load(&posting->next);
    do {
        size_t left = loop->count - (size_t)next;
        size_t fair = TSLI_MIN(size, left / 2 / jobs->thread_count);
        *range = (jobs_range){(size_t)next, (size_t)next + TSLI_MIN(TSLI_MAX(fair, loop->grain), left)};
    } while (range->begin < range->end && !tsli_atomic_replace(&posting->next, &next, range->end));
    if (range->end == loop->count) {
        jobs_withdraw(jobs, posting);
    }
    return range->begin < range->end;
}

static size_t jobs_longest_range(const tsl_jobs *jobs, const tsl_jobs_loop *loop) {
    return loop->count / JOBS_RANGES_A_THREAD / jobs->thread_count;
}

/* Runs the range, and more as long as there are any. Each is sized by the time that the one before took. */
static size_t jobs_run_ranges(tsl_jobs *jobs, jobs_posting *posting, jobs_range range) {
    const tsl_jobs_loop *loop = &posting->loop;
    /* A thread stays until the items run out, and only the pool's threads and one waiter come: so few enough slots. */
    uint32_t slot = (uint32_t)tsli_atomic_add(&posting->slots, 1);
    size_t longest = jobs_longest_range(jobs, loop), done = 0, size;
    bool has_choice = longest > loop->grain;
    uint64_t started = has_choice ? tsli_nanoseconds() : 0;
    do {
        loop->body(loop->context, range.begin, range.end, slot);
        size = range.end - range.begin;
        done += size;
        if (has_choice) {
            uint64_t now = tsli_nanoseconds(), overrun = (now - started) / JOBS_RANGE_NANOSECONDS;
            size = overrun == 0 ? TSLI_MIN(2 * size, longest) : (size_t)(size / overrun);
            started = now;
        }
    } while (jobs_claim(jobs, posting, size, &range));
    return done;
}

static size_t jobs_drain(tsl_jobs *jobs, jobs_posting *posting, uint32_t wake_count) {
    jobs_range range;
    if (!jobs_claim(jobs, posting, jobs_longest_range(jobs, &posting->loop) / 4, &range)) {
        return 0;
    }
    if (wake_count > 0 && tsli_atomic_load(&jobs->open) != 0) {
        jobs_wake_workers(jobs, wake_count);
    }
    jobs_frame frame = {jobs, tsli_atomic_load(&posting->lineage), jobs_innermost};
    uint64_t own_mode = tsli_float_mode();
    jobs_innermost = &frame;
    if (own_mode != posting->float_mode) {
        tsli_set_float_mode(posting->float_mode);
    }
    jobs_call_hook(jobs, jobs->on_begin, &posting->loop);
    size_t done = jobs_run_ranges(jobs, posting, range);
    jobs_call_hook(jobs, jobs->on_end, &posting->loop);
    if (own_mode != posting->float_mode) {
        tsli_set_float_mode(own_mode);
    }
    jobs_innermost = frame.outer;
    return done;
}

size_t tsli_jobs_drain(tsl_jobs *jobs, jobs_posting *posting) {
    return jobs_drain(jobs, posting, 0);
}

/* Helps with a posting, if it is still open and descends from one of `kin`. */
static void jobs_visit(tsl_jobs *jobs, jobs_posting *posting, uint64_t kin) {
    uint64_t gate = JOBS_GATE_OPEN;
    while (!tsli_atomic_replace(&posting->gate, &gate, gate + JOBS_GATE_VISITOR)) {
        if (!(gate & JOBS_GATE_OPEN)) {
            return;
        }
    }
    /* It may hold another loop than when it was picked. */
    if (tsli_atomic_load(&posting->lineage) & kin) {
        jobs_drain(jobs, posting, JOBS_FAN_OUT);
    }
    if (tsli_atomic_add(&posting->gate, 0 - JOBS_GATE_VISITOR) == (JOBS_GATE_VISITOR | JOBS_GATE_PARKED)) {
        jobs_wake_waiter(posting);
    }
}

/* ---- Waiting ---- */

/* One turn of a spin, which `deadline` of 0 starts. Returns false, and is ready to start again, when the time is up. */
static bool jobs_spin(uint64_t *deadline, uint64_t patience) {
    uint64_t now = tsli_nanoseconds();
    if (*deadline == 0) {
        *deadline = now + patience;
    } else if (now >= *deadline) {
        *deadline = 0;
    }
    tsli_cpu_relax();
    return *deadline != 0;
}

/* The open postings from the first that descends from `kin` on, or 0. */
static uint64_t jobs_find_nested(tsl_jobs *jobs, uint64_t kin) {
    uint64_t open = tsli_atomic_load(&jobs->open);
    while (open && !(tsli_atomic_load(&jobs_first_of(jobs, open)->lineage) & kin)) {
        open &= open - 1;
    }
    return open;
}

static void jobs_park_waiter(tsl_jobs *jobs, jobs_posting *posting) {
    bool is_empty = tsli_atomic_or(&posting->gate, JOBS_GATE_PARKED) < JOBS_GATE_VISITOR;
    bool has_cause = is_empty || jobs_find_nested(jobs, jobs_bit_of(jobs, posting));
    if (!has_cause || !jobs_unmark_waiter(posting)) {
        tsli_semaphore_wait(&posting->waiter);
    }
}

tsl_status tsli_jobs_finish(tsl_jobs *jobs, jobs_posting *posting) {
    uint64_t own = jobs_bit_of(jobs, posting), deadline = 0;
    tsli_atomic_and(&posting->gate, ~JOBS_GATE_OPEN);
    while (tsli_atomic_load(&posting->gate) >= JOBS_GATE_VISITOR) {
        /* Only work that this loop needs anyway: any other might outlast it by far. */
        uint64_t nested = jobs_find_nested(jobs, own);
        if (nested) {
            jobs_visit(jobs, jobs_first_of(jobs, nested), own);
            deadline = 0;
        } else if (!jobs_spin(&deadline, JOBS_SPIN_NANOSECONDS)) {
            if (jobs->process != tsli_process_id()) {
                return TSL_ERROR_STATE;
            }
            jobs_park_waiter(jobs, posting);
        }
    }
    tsli_jobs_give_back(jobs, posting);
    return TSL_OK;
}

static void jobs_park_worker(tsl_jobs *jobs) {
    tsli_atomic_add(&jobs->sleepers, 1);
    bool has_cause = tsli_atomic_load(&jobs->open) != 0 || tsli_atomic_load(&jobs->is_stopping);
    if (!has_cause || !jobs_unmark_sleeper(jobs)) {
        tsli_semaphore_wait(&jobs->alarm);
    }
}

void tsli_jobs_work(void *pool) {
    tsl_jobs *jobs = pool;
    uint64_t deadline = 0, patience = JOBS_GLANCE_NANOSECONDS;
    while (!tsli_atomic_load(&jobs->is_stopping)) {
        uint64_t open = tsli_atomic_load(&jobs->open);
        if (open) {
            jobs_visit(jobs, jobs_first_of(jobs, open), UINT64_MAX);
            deadline = 0;
            patience = JOBS_SPIN_NANOSECONDS;
        } else if (!jobs_spin(&deadline, patience)) {
            jobs_park_worker(jobs);
            patience = JOBS_GLANCE_NANOSECONDS;
        }
    }
}

void tsli_jobs_stop(tsl_jobs *jobs) {
    tsli_atomic_store(&jobs->is_stopping, 1);
    jobs_wake_workers(jobs, jobs->workers_started);
}
