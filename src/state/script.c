/* The setters that a script holds. Each is a check for the usual case, and then a long way that is not inlined. */
#include "state/stack.h"

#define BLEND_PRESET(on, source, destination, separate, alpha_source, alpha_destination)                          \
    {                                                                                                             \
        on, TSL_FACTOR_##source, TSL_FACTOR_##destination, TSL_BLEND_OP_ADD, separate, TSL_FACTOR_##alpha_source, \
            TSL_FACTOR_##alpha_destination, TSL_BLEND_OP_ADD                                                      \
    }

static const uint32_t state_blend_presets[][TSL_STATE_ALPHA_OP - TSL_STATE_BLEND + 1] = {
    [TSL_BLEND_OPAQUE] = BLEND_PRESET(0, ONE, ZERO, 0, ONE, ZERO),
    [TSL_BLEND_ALPHA] = BLEND_PRESET(1, SOURCE_ALPHA, INVERSE_SOURCE_ALPHA, 1, ONE, INVERSE_SOURCE_ALPHA),
    [TSL_BLEND_PREMULTIPLIED] = BLEND_PRESET(1, ONE, INVERSE_SOURCE_ALPHA, 0, ONE, ZERO),
    [TSL_BLEND_ADDITIVE] = BLEND_PRESET(1, SOURCE_ALPHA, ONE, 1, ZERO, ONE),
    [TSL_BLEND_MULTIPLY] = BLEND_PRESET(1, DESTINATION_COLOR, ZERO, 1, ZERO, ONE),
    [TSL_BLEND_SCREEN] = BLEND_PRESET(1, ONE, INVERSE_SOURCE_COLOR, 0, ONE, ZERO),
};

static const struct {
    uint32_t filter, mip_filter;
} state_sampling_presets[] = {
    [TSL_SAMPLING_POINT] = {TSL_FILTER_POINT, TSL_FILTER_NONE},
    [TSL_SAMPLING_BILINEAR] = {TSL_FILTER_LINEAR, TSL_FILTER_NONE},
    [TSL_SAMPLING_TRILINEAR] = {TSL_FILTER_LINEAR, TSL_FILTER_LINEAR},
    [TSL_SAMPLING_ANISOTROPIC] = {TSL_FILTER_ANISOTROPIC, TSL_FILTER_LINEAR},
};

TSLI_INLINE void state_store_sampling(tsl_state_value *values, tsl_state_sampling preset, uint32_t address) {
    values[STATE_SLOT(TSL_STATE_SAMPLER)].u = 1;
    values[STATE_SLOT(TSL_STATE_ADDRESS_U)].u = address;
    values[STATE_SLOT(TSL_STATE_ADDRESS_V)].u = address;
    values[STATE_SLOT(TSL_STATE_ADDRESS_W)].u = address;
    values[STATE_SLOT(TSL_STATE_MIN_FILTER)].u = state_sampling_presets[preset].filter;
    values[STATE_SLOT(TSL_STATE_MAG_FILTER)].u = state_sampling_presets[preset].filter;
    values[STATE_SLOT(TSL_STATE_MIP_FILTER)].u = state_sampling_presets[preset].mip_filter;
}

TSLI_INLINE void state_perform(const tsl_state *stack, state_level *level, state_call call) {
    if (call.verb == VERB_SET) {
        level->render.values[call.what].u = call.value;
    } else if (call.verb == VERB_SET_UNIT) {
        state_store_in_unit(stack, level, call.unit, call.what, (tsl_state_value){.u = call.value});
    } else if (call.verb == VERB_SET_BLEND) {
        memcpy(&level->render.values[TSL_STATE_BLEND], state_blend_presets[call.what], sizeof *state_blend_presets);
    } else {
        state_store_sampling(state_open_unit(stack, level, call.unit), call.what, call.value);
    }
}

void tsli_state_replay(const tsl_state *stack, state_level *level) {
    state_level_copy(level, stack->top - 1);
    for (const state_call *call = stack->script.calls; call != stack->script.next; call++) {
        state_perform(stack, level, *call);
    }
}

/* For a call that has been checked, and that is not the script's next. */
TSLI_INLINE tsl_status state_depart(tsl_state *stack, state_call call) {
    state_settle(stack);
    state_perform(stack, stack->top, call);
    state_script_add(&stack->script, stack->depth, call);
    stack->unchanged = NULL;
    return TSL_OK;
}

static TSLI_NOINLINE tsl_status state_set_anew(tsl_state *stack, tsl_state_id id, uint32_t value) {
    if (TSLI_UNLIKELY((uint32_t)id >= STATE_RENDER_END || !state_rule_accepts(stack, id, value))) {
        return tsli_state_set_checked(stack, 0, id, (tsl_state_value){.u = value}, false, false);
    }
    return state_depart(stack, (state_call){VERB_SET, id, 0, value});
}

tsl_status tsl_state_set(tsl_state *stack, tsl_state_id id, uint32_t value) {
    if (TSLI_UNLIKELY(!stack)) {
        return TSL_ERROR_ARGUMENT;
    }
    bool follows = state_script_follow(&stack->script, (state_call){VERB_SET, id, 0, value});
    return follows ? TSL_OK : state_set_anew(stack, id, value);
}

static TSLI_NOINLINE tsl_status state_set_unit_anew(tsl_state *stack, uint32_t unit, tsl_state_id id, uint32_t value) {
    if (TSLI_UNLIKELY(!state_is_of_unit(id) || id >= STATE_UNIT_END || unit >= stack->backend.unit_count ||
                      !state_rule_accepts(stack, id, value))) {
        return tsli_state_set_checked(stack, unit, id, (tsl_state_value){.u = value}, true, false);
    }
    return state_depart(stack, (state_call){VERB_SET_UNIT, id, unit, value});
}

tsl_status tsl_state_set_unit(tsl_state *stack, uint32_t unit, tsl_state_id id, uint32_t value) {
    if (TSLI_UNLIKELY(!stack)) {
        return TSL_ERROR_ARGUMENT;
    }
    bool follows = state_script_follow(&stack->script, (state_call){VERB_SET_UNIT, id, unit, value});
    return follows ? TSL_OK : state_set_unit_anew(stack, unit, id, value);
}

static TSLI_NOINLINE tsl_status state_set_blend_anew(tsl_state *stack, tsl_state_blend preset) {
    if (TSLI_UNLIKELY((uint32_t)preset >= TSLI_COUNT(state_blend_presets))) {
        return tsli_state_refuse(stack, TSL_ERROR_ARGUMENT, "there is no such blend preset");
    }
    return state_depart(stack, (state_call){VERB_SET_BLEND, preset, 0, 0});
}

tsl_status tsl_state_set_blend(tsl_state *stack, tsl_state_blend preset) {
    if (TSLI_UNLIKELY(!stack)) {
        return TSL_ERROR_ARGUMENT;
    }
    bool follows = state_script_follow(&stack->script, (state_call){VERB_SET_BLEND, preset, 0, 0});
    return follows ? TSL_OK : state_set_blend_anew(stack, preset);
}

static TSLI_NOINLINE tsl_status state_set_sampling_anew(tsl_state *stack, uint32_t unit, tsl_state_sampling preset,
                                                        uint32_t address) {
    if (TSLI_UNLIKELY((uint32_t)preset >= TSLI_COUNT(state_sampling_presets))) {
        return tsli_state_refuse(stack, TSL_ERROR_ARGUMENT, "there is no such sampling preset");
    }
    uint32_t filter = state_sampling_presets[preset].filter;
    /* For a choice the rule is exact, so what it turns down is wrong, and the list only finds the cause. */
    if (TSLI_UNLIKELY(unit >= stack->backend.unit_count || !state_rule_accepts(stack, TSL_STATE_ADDRESS_U, address) ||
                      !state_rule_accepts(stack, TSL_STATE_MIN_FILTER, filter))) {
        const tsl_state_setting settings[] = {{TSL_STATE_ADDRESS_U, unit, {address}},
                                              {TSL_STATE_MIN_FILTER, unit, {filter}}};
        return tsl_state_apply(stack, settings, TSLI_COUNT(settings), NULL);
    }
    return state_depart(stack, (state_call){VERB_SET_SAMPLING, preset, unit, address});
}

tsl_status tsl_state_set_sampling(tsl_state *stack, uint32_t unit, tsl_state_sampling preset, uint32_t address) {
    if (TSLI_UNLIKELY(!stack)) {
        return TSL_ERROR_ARGUMENT;
    }
    bool follows = state_script_follow(&stack->script, (state_call){VERB_SET_SAMPLING, preset, unit, address});
    return follows ? TSL_OK : state_set_sampling_anew(stack, unit, preset, address);
}
