/* `fx compile --watch`. It polls, which works alike on every system, on network drives, and for editors that save by
 * renaming a new file over the old. */
#include "compile.h"

#include "guard.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#define TICK_NANOSECONDS 100000000
#define TICKS_A_RETRY 5
/* The coarsest clock of a file system, FAT's. A file this fresh may change again and keep its time. */
#define FRESH_SECONDS 2

typedef struct watched {
    uint64_t compiled_stamp, latest_stamp; /* of its files: when it was last compiled, and a tick ago */
    uint64_t outcome;                      /* a hash of the results */
    bool is_in_doubt;                      /* the same stamp may hide other results */
    bool is_due, is_written;               /* it has new results to deliver; and they were */
} watched;

static uint64_t mix(uint64_t hash, uint64_t value) {
    return cli_hash(hash, &value, sizeof value);
}

/* A hash of the times and sizes of the files that the unit read. */
static uint64_t stamp_of(const compile_unit *unit, time_t *newest) {
    const cli_compilation *result = &unit->results[0];
    uint64_t hash = 1;
    *newest = 0;
    for (size_t i = 0; i <= result->file_count; i++) {
        struct stat about;
        if (stat(i < result->file_count ? result->files[i] : unit->path, &about) == 0) {
            hash = mix(mix(hash, (uint64_t)about.st_mtime), (uint64_t)about.st_ctime);
            hash = mix(mix(hash, (uint64_t)about.st_size), (uint64_t)about.st_ino);
            *newest = about.st_mtime > *newest ? about.st_mtime : *newest;
            *newest = about.st_ctime > *newest ? about.st_ctime : *newest;
        }
    }
    return hash;
}

static uint64_t outcome_of(const compile_plan *plan, const compile_unit *unit) {
    uint64_t hash = 1;
    for (const cli_compilation *result = unit->results; result < unit->results + plan->run_count; result++) {
        hash = cli_hash(hash, result->output.bytes, result->output.size);
        for (size_t i = 0; i < result->message_count; i++) {
            const cli_message *said = &result->messages[i];
            hash = mix(cli_hash(hash, said->message, strlen(said->message)), said->line);
        }
    }
    return hash;
}

/* Compiles. If no file was seen to change, there is nothing to deliver unless the results did. */
static void refresh(const compile_plan *plan, compile_unit *unit, watched *state, bool has_changed) {
    time_t started = time(NULL), newest;
    bool is_read = compile_read(unit);
    compile_run(plan, unit);
    uint64_t outcome = outcome_of(plan, unit);
    state->compiled_stamp = state->latest_stamp = stamp_of(unit, &newest);
    /* After an error, the cure may be a file that does not exist yet, and so is not watched. */
    state->is_in_doubt = is_read && (!unit->is_compiled || llabs(started - newest) <= FRESH_SECONDS);
    state->is_due = has_changed || outcome != state->outcome;
    state->outcome = outcome;
}

static void deliver(compile_plan *plan, watched *states) {
    /* Saving a file may give it a new identity, so the guard learns all the inputs afresh. */
    cli_guard_reset();
    for (size_t i = 0; i < plan->unit_count; i++) {
        cli_guard_source(plan->units[i].path);
        cli_compilation_guard(&plan->units[i].results[0]);
        if (states[i].is_due) {
            compile_report(plan, &plan->units[i]);
        }
    }
    bool may_write = compile_may_write(plan), has_written = false;
    for (size_t i = 0; i < plan->unit_count; i++) {
        states[i].is_written = states[i].is_due && may_write && compile_write(plan, &plan->units[i]);
        has_written |= states[i].is_written;
    }
    bool is_listed = has_written && compile_write_depfile(plan);
    for (size_t i = 0; i < plan->unit_count; i++) {
        if (states[i].is_due) {
            cli_note_at((cli_place){.file = plan->units[i].path},
                        states[i].is_written && is_listed ? "compiled" : "failed; waiting for a change");
        }
        states[i].is_due = false;
    }
    fflush(stderr);
}

void compile_watch(compile_plan *plan) {
    watched *states = cli_allocate(plan->unit_count, sizeof *states);
    for (uint64_t tick = 0;; tick++) {
        bool is_any_due = false;
        for (size_t i = 0; i < plan->unit_count; i++) {
            watched *state = &states[i];
            time_t newest;
            uint64_t stamp = stamp_of(&plan->units[i], &newest);
            /* A file that is still being saved gets another tick. */
            bool is_settled = stamp == state->latest_stamp || tick == 0;
            bool has_changed = stamp != state->compiled_stamp;
            state->latest_stamp = stamp;
            if (is_settled && (has_changed || (state->is_in_doubt && tick % TICKS_A_RETRY == 0))) {
                refresh(plan, &plan->units[i], state, has_changed);
                is_any_due |= state->is_due;
            }
        }
        if (is_any_due) {
            deliver(plan, states);
        }
        nanosleep(&(struct timespec){.tv_nsec = TICK_NANOSECONDS}, NULL);
    }
}
