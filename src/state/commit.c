/* Sending a level to the device, and forgetting what the device may no longer have. */
#include "state/resolve.h"
#include "state/stack.h"

/* One call to a back end's write. */
typedef struct state_changes {
    tsl_state_setting items[STATE_DEVICE_END + TSL_STATE_MAX_UNITS * STATE_BINDING_COUNT];
    size_t count;
} state_changes;

/* Stops believing that any unit has `name` in the slots from `first` to `last`. */
static void state_forget_binding(tsl_state *stack, tsl_state_id first, tsl_state_id last, uint32_t name) {
    for (uint32_t unit = 0; unit < TSL_STATE_MAX_UNITS; unit++) {
        for (tsl_state_id id = first; id <= last; id++) {
            uint64_t *shadow = &stack->shadow.units[unit][STATE_SLOT(id)];
            *shadow = *shadow == name ? STATE_UNKNOWN : *shadow;
        }
    }
    stack->in_step = false;
}

/* Finds the sampler object of each unit in use. All are asked for, so that none is stale enough to be deleted. */
static tsl_status state_find_samplers(tsl_state *stack, const state_level *level, uint32_t *names) {
    bool checks_mipmaps = stack->backend.mipmaps && level->render.values[TSL_STATE_PROGRAM].u != 0;
    stack->mipmaps.has_dropped_filter = stack->mipmaps.has_empty_texture = false;
    for (uint32_t rest = state_used_units(&level->render); rest; rest &= rest - 1) {
        uint32_t unit = state_first_unit(rest), deleted = 0;
        const tsl_state_value *values = level->units[unit].values;
        state_unit unfiltered;
        if (checks_mipmaps && tsli_state_lacks_mipmaps(&stack->mipmaps, stack->backend.mipmaps, &level->units[unit])) {
            unfiltered = level->units[unit];
            unfiltered.values[STATE_SLOT(TSL_STATE_MIP_FILTER)].u = TSL_FILTER_NONE;
            values = unfiltered.values;
        } else if (!values[STATE_SLOT(TSL_STATE_SAMPLER)].u) {
            continue;
        }
        names[unit] = tsli_state_sampler_for(&stack->samplers, &stack->backend, &values[STATE_BINDING_COUNT], &deleted);
        if (names[unit] == 0) {
            return tsli_state_refuse(stack, TSL_ERROR_SYSTEM, "the device gave no sampler object");
        }
        if (deleted != 0) {
            state_forget_binding(stack, TSL_STATE_SAMPLER, TSL_STATE_SAMPLER, deleted);
        }
    }
    return TSL_OK;
}

static void state_note_change(state_changes *changes, uint64_t *shadow, tsl_state_id id, uint32_t unit,
                              uint32_t value) {
    if (*shadow != value) {
        *shadow = value;
        changes->items[changes->count++] = (tsl_state_setting){id, unit, {value}};
    }
}

static void state_note_units(tsl_state *stack, const state_level *level, const uint32_t *samplers,
                             state_changes *changes) {
    uint32_t units[TSL_STATE_MAX_UNITS], count = 0;
    for (uint32_t rest = state_used_units(&level->render) | stack->shadow.held_units; rest; rest &= rest - 1) {
        units[count++] = state_first_unit(rest);
    }
    /* Downward, because GL must end on unit 0 anyway. */
    while (count > 0) {
        uint32_t unit = units[--count];
        const tsl_state_value *values = state_unit_of(stack, level, unit)->values;
        for (tsl_state_id id = TSL_STATE_TEXTURE_2D; id <= TSL_STATE_SAMPLER; id++) {
            uint32_t name = id == TSL_STATE_SAMPLER ? samplers[unit] : values[STATE_SLOT(id)].u;
            state_note_change(changes, &stack->shadow.units[unit][STATE_SLOT(id)], id, unit, name);
        }
    }
    stack->shadow.held_units = state_used_units(&level->render);
}

/* Nothing draws without a program, so a texture that is then on unit 0 is there to be edited. */
static void state_expect_edits(tsl_state *stack, const state_level *level) {
    if (level->render.values[TSL_STATE_PROGRAM].u == 0 && state_used_units(&level->render) & 1) {
        for (tsl_state_id id = TSL_STATE_TEXTURE_2D; id <= TSL_STATE_TEXTURE_ARRAY; id++) {
            state_forget_mipmaps(&stack->mipmaps, level->units[0].values[STATE_SLOT(id)].u);
        }
    }
}

static tsl_status state_send(tsl_state *stack, const state_level *level) {
    uint32_t samplers[TSL_STATE_MAX_UNITS] = {0};
    state_expect_edits(stack, level);
    TSLI_TRY(state_find_samplers(stack, level, samplers));

    state_resolved resolved;
    tsli_state_resolve(&level->render, stack->shadow.render[TSL_DEVICE_CULL_FRONT] == 1, &resolved);
    state_changes changes;
    changes.count = 0;
    if (!stack->in_step || !state_render_equal(&level->render, &stack->committed.render)) {
        for (uint32_t i = 0; i < stack->sent_count; i++) {
            tsl_state_id id = stack->sent_ids[i];
            state_note_change(&changes, &stack->shadow.render[id], id, 0, resolved.values[id].u);
        }
    }
    state_note_units(stack, level, samplers, &changes);
    if (changes.count > 0) {
        stack->calls += stack->backend.write(stack->backend.user, changes.items, changes.count, resolved.values);
    }
    state_level_copy(&stack->committed, level);
    stack->unchanged = NULL;
    stack->in_step = !stack->mipmaps.has_empty_texture;
    return TSL_OK;
}

static void state_count_commit(tsl_state *stack, const state_level *level) {
    stack->commits++;
    for (uint32_t rest = state_used_units(&level->render); rest; rest &= rest - 1) {
        stack->unit_commits++;
    }
}

/* What tsl_state_set(stack, TSL_STATE_BLEND, TSL_BLEND_ALPHA) gives, since that preset happens to be 1. */
static bool state_blends_opaquely(const state_level *level) {
    const tsl_state_value *values = level->render.values;
    return values[TSL_STATE_BLEND].u && !values[TSL_STATE_SEPARATE_ALPHA].u &&
           values[TSL_STATE_BLEND_OP].u == TSL_BLEND_OP_ADD && values[TSL_STATE_BLEND_SOURCE].u == TSL_FACTOR_ONE &&
           values[TSL_STATE_BLEND_DESTINATION].u == TSL_FACTOR_ZERO;
}

static TSLI_NOINLINE tsl_status state_commit_level(tsl_state *stack, const state_level *level) {
    if (stack->in_bracket) {
        return tsli_state_refuse(stack, TSL_ERROR_STATE, "the stack cannot commit inside a bracket for foreign code");
    }
    if (stack->debug) {
        /* What it finds has gone to the callback, and is about to be put right. */
        (void)tsl_state_verify(stack, NULL);
        if (state_blends_opaquely(level) && !state_blends_opaquely(&stack->committed)) {
            tsli_state_refuse(stack, TSL_ERROR_STATE,
                              "blending is on, but its factors are one and zero, so draws are opaque; a TSL_BLEND_* "
                              "preset goes to tsl_state_set_blend");
        }
    }
    if (state_has_device(stack)) {
        TSLI_TRY(state_send(stack, level));
    }
    state_count_commit(stack, level);
    return TSL_OK;
}

/* A stack inside a bracket is never in step. */
static bool state_may_skip(const tsl_state *stack) {
    return stack->in_step && !stack->debug;
}

static TSLI_NOINLINE tsl_status state_commit_top(tsl_state *stack) {
    const state_level *top = state_settle(stack);
    if (state_may_skip(stack) && state_level_equal(top, &stack->committed)) {
        state_count_commit(stack, top);
    } else {
        TSLI_TRY(state_commit_level(stack, top));
    }
    stack->unchanged = top;
    return TSL_OK;
}

/* Most commits change nothing, and end here. */
tsl_status tsl_state_commit(tsl_state *stack) {
    if (TSLI_UNLIKELY(!stack)) {
        return TSL_ERROR_ARGUMENT;
    }
    if (TSLI_UNLIKELY(stack->top != stack->unchanged || state_script_is_ahead(&stack->script) ||
                      !state_may_skip(stack))) {
        return state_commit_top(stack);
    }
    state_count_commit(stack, stack->top);
    return TSL_OK;
}

tsl_status tsl_state_clear(tsl_state *stack, uint32_t what, tsl_state_color color, float depth, uint32_t stencil) {
    if (!stack) {
        return TSL_ERROR_ARGUMENT;
    }
    if (what & ~(uint32_t)(TSL_CLEAR_ALL | TSL_CLEAR_SCISSORED) || !(depth >= 0 && depth <= 1) || stencil > UINT8_MAX) {
        return tsli_state_refuse(stack, TSL_ERROR_ARGUMENT,
                                 "a clear takes TSL_CLEAR_* bits, a depth from 0 to 1 and a stencil up to 255");
    }
    state_level unmasked;
    state_level_copy(&unmasked, state_settle(stack));
    tsl_state_value *values = unmasked.render.values;
    if (what & TSL_CLEAR_COLOR) {
        values[TSL_STATE_COLOR_WRITE].u = TSL_WRITE_ALL;
        for (tsl_state_id id = TSL_STATE_COLOR_WRITE_1; id <= TSL_STATE_COLOR_WRITE_3; id++) {
            values[id].u = TSL_WRITE_AS_FIRST;
        }
    }
    if (what & TSL_CLEAR_DEPTH) {
        values[TSL_STATE_DEPTH_WRITE].u = 1;
    }
    if (what & TSL_CLEAR_STENCIL) {
        values[TSL_STATE_STENCIL_WRITE_MASK].u = UINT8_MAX;
    }
    if (!(what & TSL_CLEAR_SCISSORED)) {
        values[TSL_STATE_SCISSOR_TEST].u = 0;
    }
    TSLI_TRY(state_commit_level(stack, &unmasked));
    state_age_mipmaps(stack);
    if (state_has_device(stack)) {
        stack->backend.clear(stack->backend.user, what & TSL_CLEAR_ALL, &color, depth, stencil);
    }
    return TSL_OK;
}

/* ---- Living with others ---- */

void tsl_state_invalidate(tsl_state *stack) {
    if (!stack) {
        return;
    }
    _Static_assert(STATE_UNKNOWN == UINT64_MAX, "every bit of an unknown shadow is set");
    memset(stack->shadow.render, 0xFF, sizeof stack->shadow.render);
    memset(stack->shadow.units, 0xFF, sizeof stack->shadow.units);
    stack->in_step = false;
}

tsl_status tsl_state_begin_foreign(tsl_state *stack) {
    if (!stack) {
        return TSL_ERROR_ARGUMENT;
    }
    state_level plain;
    state_level_copy(&plain, state_settle(stack));
    for (uint32_t rest = state_used_units(&plain.render); rest; rest &= rest - 1) {
        plain.units[state_first_unit(rest)].values[STATE_SLOT(TSL_STATE_SAMPLER)].u = 0;
    }
    TSLI_TRY(state_commit_level(stack, &plain));
    stack->in_bracket = true;
    /* Already, so that a verify inside the bracket blames nobody. */
    tsl_state_invalidate(stack);
    return TSL_OK;
}

tsl_status tsl_state_end_foreign(tsl_state *stack) {
    if (!stack) {
        return TSL_ERROR_ARGUMENT;
    }
    if (!stack->in_bracket) {
        return tsli_state_refuse(stack, TSL_ERROR_STATE, "the end of a bracket has no beginning");
    }
    stack->in_bracket = false;
    tsl_state_invalidate(stack);
    return TSL_OK;
}

/* Stands for every name, and for none that an object has. */
#define STATE_ANY_NAME 0

static void state_drop_name(tsl_state_value *value, uint32_t name) {
    if (name == STATE_ANY_NAME || value->u == name) {
        value->u = 0;
    }
}

static void state_drop_texture(tsl_state *stack, uint32_t name) {
    for (state_level *level = stack->levels; level <= stack->top; level++) {
        for (uint32_t rest = state_used_units(&level->render); rest; rest &= rest - 1) {
            uint32_t unit = state_first_unit(rest);
            for (tsl_state_id id = TSL_STATE_TEXTURE_2D; id <= TSL_STATE_TEXTURE_ARRAY; id++) {
                state_drop_name(&level->units[unit].values[STATE_SLOT(id)], name);
            }
            state_level_trim(level, unit);
        }
    }
    state_forget_binding(stack, TSL_STATE_TEXTURE_2D, TSL_STATE_TEXTURE_ARRAY, name);
    state_forget_mipmaps(&stack->mipmaps, name);
}

/* The shadow becomes unknown rather than 0: GL unbinds most objects as it deletes them, but not a program, and not in
 * the other contexts that share them. */
static void state_drop_object(tsl_state *stack, tsl_state_object kind, uint32_t name) {
    static const tsl_state_id ids[] = {[TSL_OBJECT_PROGRAM] = TSL_STATE_PROGRAM,
                                       [TSL_OBJECT_VERTEX_ARRAY] = TSL_STATE_VERTEX_ARRAY,
                                       [TSL_OBJECT_FRAMEBUFFER] = TSL_STATE_FRAMEBUFFER};
    state_edit(stack);
    if (kind == TSL_OBJECT_TEXTURE) {
        state_drop_texture(stack, name);
        return;
    }
    for (state_level *level = stack->levels; level <= stack->top; level++) {
        state_drop_name(&level->render.values[ids[kind]], name);
    }
    if (stack->shadow.render[ids[kind]] == name) {
        stack->shadow.render[ids[kind]] = STATE_UNKNOWN;
        stack->in_step = false;
    }
}

tsl_status tsl_state_object_deleted(tsl_state *stack, tsl_state_object kind, uint32_t name) {
    if (!stack) {
        return TSL_ERROR_ARGUMENT;
    }
    if (kind < TSL_OBJECT_TEXTURE || kind > TSL_OBJECT_FRAMEBUFFER) {
        return tsli_state_refuse(stack, TSL_ERROR_ARGUMENT, "there is no such kind of object");
    }
    if (name != 0) {
        state_drop_object(stack, kind, name);
    }
    return TSL_OK;
}

void tsl_state_context_lost(tsl_state *stack) {
    if (!stack) {
        return;
    }
    for (tsl_state_object kind = TSL_OBJECT_TEXTURE; kind <= TSL_OBJECT_FRAMEBUFFER; kind++) {
        state_drop_object(stack, kind, STATE_ANY_NAME);
    }
    stack->samplers.count = 0;
    memset(&stack->mipmaps, 0, sizeof stack->mipmaps);
    tsl_state_invalidate(stack);
}
