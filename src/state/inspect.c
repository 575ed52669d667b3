/* Reading the device: to adopt its state, or to catch somebody changing it. */
#include "state/resolve.h"
#include "state/stack.h"

#include "core/error.h"

static uint64_t state_read(const tsl_state *stack, tsl_state_id id, uint32_t unit) {
    tsl_state_setting setting = {.id = id, .unit = unit};
    return stack->backend.read(stack->backend.user, &setting) ? setting.value.u : STATE_UNKNOWN;
}

static void state_adopt_render(tsl_state *stack) {
    state_resolved resolved;
    tsli_state_resolve(&stack->top->render, false, &resolved);
    for (uint32_t i = 0; i < stack->sent_count; i++) {
        tsl_state_id id = stack->sent_ids[i];
        stack->shadow.render[id] = state_read(stack, id, 0);
        if (stack->shadow.render[id] != STATE_UNKNOWN) {
            resolved.values[id].u = (uint32_t)stack->shadow.render[id];
        }
    }
    state_render found = stack->top->render;
    tsli_state_unresolve(&resolved, &found);
    for (tsl_state_id id = 1; id < STATE_RENDER_END; id++) {
        tsl_state_setting setting = {id, 0, found.values[id]};
        /* A back end says "no name" with all bits set, which these would take for 255. */
        bool is_stencil_byte = id >= TSL_STATE_STENCIL_REFERENCE && id <= TSL_STATE_STENCIL_WRITE_MASK;
        if (tsli_state_check_for(&setting, stack->backend.features, 1, NULL) == TSL_OK &&
            !(is_stencil_byte && setting.value.u > UINT8_MAX)) {
            stack->top->render.values[id] = tsli_state_normalise(id, setting.value);
        }
    }
}

/* Somebody else's sampler object cannot be described, so the unit gets none, and the next commit unbinds it. */
static void state_adopt_sampler(tsl_state *stack, tsl_state_value *values, uint32_t name) {
    const state_sampler *ours = tsli_state_sampler_named(&stack->samplers, name);
    values[STATE_SLOT(TSL_STATE_SAMPLER)].u = ours != NULL;
    memcpy(&values[STATE_BINDING_COUNT], ours ? ours->values : &stack->default_unit.values[STATE_BINDING_COUNT],
           sizeof ours->values);
}

static void state_adopt_unit(tsl_state *stack, uint32_t unit) {
    tsl_state_value *values = state_open_unit(stack, stack->top, unit);
    for (tsl_state_id id = TSL_STATE_TEXTURE_2D; id <= TSL_STATE_SAMPLER; id++) {
        uint64_t found = stack->shadow.units[unit][STATE_SLOT(id)] = state_read(stack, id, unit);
        if (found == STATE_UNKNOWN) {
            continue;
        }
        stack->shadow.held_units |= (uint32_t)(found != 0) << unit;
        if (id == TSL_STATE_SAMPLER) {
            state_adopt_sampler(stack, values, (uint32_t)found);
        } else {
            values[STATE_SLOT(id)].u = (uint32_t)found;
        }
    }
    state_level_trim(stack->top, unit);
}

void tsl_state_reset(tsl_state *stack) {
    tsl_state_invalidate(stack);
    if (!stack || !state_has_device(stack)) {
        return;
    }
    state_edit(stack);
    state_adopt_render(stack);
    for (uint32_t unit = 0; unit < stack->backend.unit_count; unit++) {
        state_adopt_unit(stack, unit);
    }
}

/* Returns whether the device has changed. If so, reports it, and corrects the shadow. */
static bool state_catch_change(tsl_state *stack, uint64_t *shadow, tsl_state_id id, uint32_t unit, tsl_error *error) {
    uint64_t found = *shadow == STATE_UNKNOWN ? STATE_UNKNOWN : state_read(stack, id, unit);
    if (found == STATE_UNKNOWN || found == *shadow) {
        return false;
    }
    tsl_error problem;
    tsli_describe(&problem, TSL_ERROR_STATE, 0, 0, "somebody set %s behind the stack's back; it was %s",
                  tsli_state_setting_text(&(tsl_state_setting){id, unit, {(uint32_t)found}}).text,
                  tsli_state_value_text(id, (tsl_state_value){(uint32_t)*shadow}).text);
    tsli_state_report(stack, &problem, error);
    *shadow = found;
    stack->in_step = false;
    return true;
}

tsl_status tsl_state_verify(tsl_state *stack, tsl_error *error) {
    if (!stack) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "stack is null");
    }
    bool changed = false;
    for (uint32_t i = 0; i < stack->sent_count; i++) {
        tsl_state_id id = stack->sent_ids[i];
        changed |= state_catch_change(stack, &stack->shadow.render[id], id, 0, changed ? NULL : error);
    }
    for (uint32_t unit = 0; unit < stack->backend.unit_count; unit++) {
        for (tsl_state_id id = TSL_STATE_TEXTURE_2D; id <= TSL_STATE_SAMPLER; id++) {
            uint64_t *shadow = &stack->shadow.units[unit][STATE_SLOT(id)];
            if (state_catch_change(stack, shadow, id, unit, changed ? NULL : error)) {
                stack->shadow.held_units |= 1u << unit;
                changed = true;
            }
        }
    }
    return changed ? TSL_ERROR_STATE : TSL_OK;
}
