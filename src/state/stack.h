/* The inside of a stack, for the files that make it up. */
#ifndef TASSEL_STATE_STACK_H
#define TASSEL_STATE_STACK_H

#include "state/level.h"
#include "state/mipmaps.h"
#include "state/samplers.h"
#include "state/script.h"

/* Lets a setter accept the usual values in a few instructions. What it turns down gets the full check. */
typedef struct state_rule {
    uint32_t most;
    uint32_t accepted; /* a bit for each value, modulo 32 */
} state_rule;

/* A shadow is the 32 bits that the device has, or this, which equals no value. */
#define STATE_UNKNOWN UINT64_MAX

/* What the stack believes of the device. */
typedef struct state_shadow {
    uint64_t render[STATE_DEVICE_END];
    uint64_t units[TSL_STATE_MAX_UNITS][STATE_BINDING_COUNT];
    uint32_t held_units; /* may have something of ours bound. Any other is left alone until it is used */
} state_shadow;

struct tsl_state {
    state_level committed;        /* a shortcut: while `in_step`, the shadow is exactly what this level resolves to */
    const state_level *unchanged; /* a level that is as it was at the last commit, or null */
    bool in_step;
    bool in_bracket;
    uint32_t floor; /* no pop goes below this depth, which protects a flush from its callbacks */

    state_level *levels;
    state_level *top; /* may be ahead of the game: reach it by state_view, state_settle or state_edit */
    uint32_t depth, capacity;

    state_script script;

    state_rule rules[STATE_UNIT_END];
    state_unit default_unit;

    tsl_state_backend backend;          /* without functions if there is no device */
    uint8_t sent_ids[STATE_DEVICE_END]; /* the render states that this device has */
    uint32_t sent_count;
    state_mipmaps mipmaps;
    state_shadow shadow;
    state_samplers samplers;

    uint64_t commits, unit_commits, calls;
    tsl_state_debug_fn *debug;
    void *debug_user;
    tsl_allocator allocator;
};

static inline bool state_has_device(const tsl_state *stack) {
    return stack->backend.write != NULL;
}

/* A unit to read, in use or not. */
static inline const state_unit *state_unit_of(const tsl_state *stack, const state_level *level, uint32_t unit) {
    return state_used_units(&level->render) >> unit & 1 ? &level->units[unit] : &stack->default_unit;
}

/* A unit to change. If that may leave it empty, trim it afterwards. */
TSLI_INLINE tsl_state_value *state_open_unit(const tsl_state *stack, state_level *level, uint32_t unit) {
    if (!(state_used_units(&level->render) >> unit & 1)) {
        level->render.values[0].u |= 1u << unit;
        level->units[unit] = stack->default_unit;
    }
    return level->units[unit].values;
}

TSLI_INLINE void state_store_in_unit(const tsl_state *stack, state_level *level, uint32_t unit, tsl_state_id id,
                                     tsl_state_value value) {
    tsl_state_value *values = state_open_unit(stack, level, unit);
    values[STATE_SLOT(id)] = value;
    if (id > TSL_STATE_SAMPLER) {
        values[STATE_SLOT(TSL_STATE_SAMPLER)].u = 1;
    } else if (value.u == 0) {
        if (id == TSL_STATE_SAMPLER) {
            memcpy(&values[STATE_BINDING_COUNT], &stack->default_unit.values[STATE_BINDING_COUNT],
                   STATE_SAMPLER_VALUES * sizeof *values);
        }
        state_level_trim(level, unit);
    }
}

/* Makes the top level in `level`, from the one below and the calls that are ticked off. */
void tsli_state_replay(const tsl_state *stack, state_level *level);

/* The top level to read, from a stack that must not change. It may be put in `spare`. */
TSLI_INLINE const state_level *state_view(const tsl_state *stack, state_level *spare) {
    if (TSLI_UNLIKELY(state_script_is_ahead(&stack->script))) {
        tsli_state_replay(stack, spare);
        return spare;
    }
    return stack->top;
}

/* The top level to read, with the rest of its script dropped. */
TSLI_INLINE const state_level *state_settle(tsl_state *stack) {
    if (TSLI_UNLIKELY(state_script_is_ahead(&stack->script))) {
        tsli_state_replay(stack, stack->top);
        stack->script.end = stack->script.next;
        stack->script.end->verb = VERB_END;
        stack->unchanged = NULL;
    }
    return stack->top;
}

/* The top level, to change it or those below in a way that no script holds. */
TSLI_INLINE state_level *state_edit(tsl_state *stack) {
    state_settle(stack);
    stack->script.depth = 0;
    stack->unchanged = NULL;
    return stack->top;
}

tsl_status tsli_state_check_backend(const tsl_state_backend *backend, tsl_error *error);

/* Passes a problem to the debug callback and to `error`, and returns its status. */
tsl_status tsli_state_report(const tsl_state *stack, const tsl_error *problem, tsl_error *error);

/* The same, for a call that has no tsl_error. */
tsl_status tsli_state_refuse(const tsl_state *stack, tsl_status status, const char *cause);

/* Why a queue would refuse the draw, or null. */
const char *tsli_draw_fault(const tsl_draw *draw);

/* Why a commit has just failed. */
static inline const char *state_commit_fault(const tsl_state *stack) {
    return stack->in_bracket ? "a bracket for foreign code is open" : "the device gave no sampler object";
}

/* Lets time pass for the textures that lacked their mipmaps, which may have been given them since. */
static inline void state_age_mipmaps(tsl_state *stack) {
    stack->mipmaps.frame++;
    stack->in_step &= !stack->mipmaps.has_dropped_filter;
}

/* Drops the levels above `depth`. */
static inline void state_unwind(tsl_state *stack, uint32_t depth) {
    stack->depth = depth;
    stack->top = &stack->levels[depth];
    stack->script.next = stack->script.end;
}

/* Fills in `rules`, from the back end's features. */
void tsli_state_make_rules(tsl_state *stack);

TSLI_INLINE bool state_rule_accepts(const tsl_state *stack, tsl_state_id id, uint32_t value) {
    return value <= stack->rules[id].most && stack->rules[id].accepted >> (value & 31) & 1;
}

/* The long way to set a single state, which must also have come to the right setter. */
tsl_status tsli_state_set_checked(tsl_state *stack, uint32_t unit, tsl_state_id id, tsl_state_value value, bool of_unit,
                                  bool is_float);

/* Refuses a level, made on another stack, that needs more than this one's device has. */
tsl_status tsli_state_check_level(const tsl_state *stack, const state_level *level, tsl_error *error);

#endif
