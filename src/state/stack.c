/* The stack itself: its life, its levels and its frames. Nothing here talks to a device. */
#include "state/stack.h"

#include "core/error.h"
#include "core/memory.h"

#include <inttypes.h>
#include <stdio.h>

#define STATE_FIRST_CAPACITY 8

tsl_status tsli_state_report(const tsl_state *stack, const tsl_error *problem, tsl_error *error) {
    if (stack->debug) {
        stack->debug(stack->debug_user, problem);
    }
    if (error) {
        *error = *problem;
    }
    return problem->status;
}

tsl_status tsli_state_refuse(const tsl_state *stack, tsl_status status, const char *cause) {
    tsl_error problem;
    tsli_describe(&problem, status, 0, 0, "%s", cause);
    tsli_state_report(stack, &problem, NULL);
    return status;
}

tsl_status tsli_state_check_backend(const tsl_state_backend *backend, tsl_error *error) {
    if (!backend->write || !backend->read || !backend->clear || !backend->create_sampler || !backend->destroy_sampler) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "backend lacks one of its five functions");
    }
    if (backend->mipmaps && !backend->mipmaps->find) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "backend.mipmaps lacks its function");
    }
    TSLI_TRY(tsli_check_range(backend->unit_count, 1, TSL_STATE_MAX_UNITS, "backend.unit_count", error));
    return TSLI_CHECK_RESERVED(backend, "backend", error);
}

static state_level *state_allocate_levels(const tsl_allocator *allocator, uint32_t count) {
    return tsli_allocate_aligned(allocator, count, sizeof(state_level), _Alignof(state_level));
}

static void state_start_from_catalog(tsl_state *stack) {
    memset(stack->top, 0, sizeof *stack->top);
    for (tsl_state_id id = 0; id < STATE_UNIT_END; id++) {
        const state_info *info = tsli_state_info(id);
        if (!info) {
            continue;
        }
        if (state_is_of_unit(id)) {
            stack->default_unit.values[STATE_SLOT(id)] = info->initial;
            continue;
        }
        if (info->reach != STATE_DERIVED) {
            stack->top->render.values[id] = info->initial;
        }
        if (info->reach != STATE_KEPT && !(info->feature & ~stack->backend.features)) {
            stack->sent_ids[stack->sent_count++] = (uint8_t)id;
        }
    }
}

tsl_status tsl_state_create(const tsl_state_desc *desc, tsl_state **stack, tsl_error *error) {
    static const tsl_state_desc defaults;
    static const tsl_state_backend no_device = {.features = STATE_ALL_FEATURES, .unit_count = TSL_STATE_MAX_UNITS};
    desc = desc ? desc : &defaults;
    if (!stack) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "stack is null");
    }
    TSLI_TRY(TSLI_CHECK_RESERVED(desc, "desc", error));
    TSLI_TRY(desc->backend ? tsli_state_check_backend(desc->backend, error) : TSL_OK);
    tsl_allocator allocator;
    TSLI_TRY(tsli_allocator_init(&allocator, desc->allocator, error));

    tsl_state *made = tsli_allocate_aligned(&allocator, 1, sizeof *made, _Alignof(tsl_state));
    state_level *levels = made ? state_allocate_levels(&allocator, STATE_FIRST_CAPACITY) : NULL;
    if (!levels) {
        tsli_release(&allocator, made, 1, sizeof *made);
        return TSLI_OUT_OF_MEMORY(error);
    }
    memset(made, 0, sizeof *made);
    made->levels = made->top = levels;
    made->capacity = STATE_FIRST_CAPACITY;
    made->backend = desc->backend ? *desc->backend : no_device;
    made->debug = desc->debug;
    made->debug_user = desc->debug_user;
    made->allocator = allocator;
    state_script_start(&made->script, 0);
    state_start_from_catalog(made);
    tsli_state_make_rules(made);
    tsl_state_reset(made);
    *stack = made;
    return TSL_OK;
}

void tsl_state_destroy(tsl_state *stack) {
    if (!stack) {
        return;
    }
    tsli_state_samplers_destroy(&stack->samplers, &stack->backend);
    tsl_allocator allocator = stack->allocator;
    tsli_release(&allocator, stack->levels, stack->capacity, sizeof *stack->levels);
    tsli_release(&allocator, stack, 1, sizeof *stack);
}

static TSLI_NOINLINE tsl_status state_grow(tsl_state *stack) {
    if (stack->depth == TSL_STATE_MAX_PUSHES) {
        return tsli_state_refuse(stack, TSL_ERROR_LIMIT, "the stack is full: a pop is probably missing");
    }
    uint32_t capacity = TSLI_MIN(2 * stack->capacity, TSL_STATE_MAX_PUSHES + 1);
    state_level *levels = state_allocate_levels(&stack->allocator, capacity);
    if (!levels) {
        return tsli_state_refuse(stack, TSL_ERROR_MEMORY, "out of memory");
    }
    memcpy(levels, stack->levels, stack->capacity * sizeof *levels);
    tsli_release(&stack->allocator, stack->levels, stack->capacity, sizeof *levels);
    stack->levels = levels;
    stack->top = &levels[stack->depth];
    stack->capacity = capacity;
    return TSL_OK;
}

static TSLI_NOINLINE tsl_status state_push_copy(tsl_state *stack, const char *label) {
    state_settle(stack);
    if (TSLI_UNLIKELY(stack->depth + 1 == stack->capacity)) {
        TSLI_TRY(state_grow(stack));
    }
    state_level *level = ++stack->top;
    stack->depth++;
    level->label = label;
    state_level_copy(level, level - 1);
    state_script_start(&stack->script, stack->depth);
    stack->unchanged = NULL;
    return TSL_OK;
}

tsl_status tsl_state_push(tsl_state *stack, const char *label) {
    if (TSLI_UNLIKELY(!stack)) {
        return TSL_ERROR_ARGUMENT;
    }
    if (TSLI_UNLIKELY(stack->depth + 1 != stack->script.depth)) {
        return state_push_copy(stack, label);
    }
    (++stack->top)->label = label;
    stack->depth++;
    stack->script.next = stack->script.calls;
    return TSL_OK;
}

tsl_status tsl_state_pop(tsl_state *stack) {
    if (TSLI_UNLIKELY(!stack)) {
        return TSL_ERROR_ARGUMENT;
    }
    if (TSLI_UNLIKELY(stack->depth == stack->floor)) {
        return tsli_state_refuse(stack, TSL_ERROR_STATE, "a pop has no push");
    }
    stack->top--;
    stack->depth--;
    stack->script.next = stack->script.end;
    return TSL_OK;
}

uint32_t tsl_state_depth(const tsl_state *stack) {
    return stack ? stack->depth : 0;
}

tsl_status tsl_state_peek(const tsl_state *stack, uint32_t unit, tsl_state_id id, tsl_state_value *value) {
    if (!stack) {
        return TSL_ERROR_ARGUMENT;
    }
    tsl_error problem;
    if (tsli_state_check_place(id, unit, &problem) != TSL_OK) {
        return tsli_state_report(stack, &problem, NULL);
    }
    if (!value) {
        return tsli_state_refuse(stack, TSL_ERROR_ARGUMENT, "a peek has nowhere to put its value");
    }
    state_level spare;
    const state_level *top = state_view(stack, &spare);
    *value = state_is_of_unit(id) ? state_unit_of(stack, top, unit)->values[STATE_SLOT(id)] : top->render.values[id];
    return TSL_OK;
}

/* A pop ends the newest push, whichever it was meant for, so any level that is left may be the one at fault. */
static void state_describe_open_pushes(const tsl_state *stack, tsl_error *problem) {
    tsli_describe(problem, TSL_ERROR_STATE, 0, 0, "the frame ends with %" PRIu32 " %s not popped:", stack->depth,
                  stack->depth == 1 ? "push" : "pushes");
    for (uint32_t depth = 1; depth <= stack->depth; depth++) {
        const char *label = stack->levels[depth].label;
        tsli_describe(problem, TSL_ERROR_STATE, 0, 0, "%s%s '%s'", problem->message, depth > 1 ? "," : "",
                      label ? label : "(no label)");
    }
}

tsl_status tsl_state_end_frame(tsl_state *stack, tsl_state_counters *counters, tsl_error *error) {
    if (!stack) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "stack is null");
    }
    tsl_error problem;
    if (stack->depth > 0) {
        state_describe_open_pushes(stack, &problem);
        return tsli_state_report(stack, &problem, error);
    }
    if (stack->in_bracket) {
        tsli_describe(&problem, TSL_ERROR_STATE, 0, 0, "the frame ends inside a bracket for foreign code");
        return tsli_state_report(stack, &problem, error);
    }
    if (counters) {
        uint64_t naive = stack->commits * stack->backend.render_calls + stack->unit_commits * stack->backend.unit_calls;
        *counters = (tsl_state_counters){
            .commits = stack->commits, .calls = stack->calls, .saved = naive - TSLI_MIN(naive, stack->calls)};
    }
    stack->commits = stack->unit_commits = stack->calls = 0;
    state_age_mipmaps(stack);
    return TSL_OK;
}
