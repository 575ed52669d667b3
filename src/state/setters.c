/* Changing the top level: lists, floats, rectangles and whole levels. The usual setters are in script.c. */
#include "state/stack.h"

#include "core/error.h"

static tsl_status state_check_here(const tsl_state *stack, const tsl_state_setting *setting, tsl_error *error) {
    return tsli_state_check_for(setting, stack->backend.features, stack->backend.unit_count, error);
}

/* The greatest value that is kept just as it is given, for a state whose values have no gaps. */
static uint32_t state_most_of(const state_info *info) {
    if (info->type == STATE_NUMBER) {
        return (uint32_t)info->high;
    }
    return info->type == STATE_BYTE || info->type == STATE_BYTE_MASK ? UINT8_MAX : UINT32_MAX;
}

void tsli_state_make_rules(tsl_state *stack) {
    for (tsl_state_id id = 0; id < STATE_UNIT_END; id++) {
        const state_info *info = tsli_state_info(id);
        if (!info || info->type == STATE_FLOAT) {
            continue;
        }
        state_rule *rule = &stack->rules[id];
        for (uint32_t value = 0; value < 32; value++) {
            bool accepted = state_check_here(stack, &(tsl_state_setting){.id = id, .value.u = value}, NULL) == TSL_OK;
            rule->accepted |= (uint32_t)accepted << value;
        }
        rule->most = rule->accepted == UINT32_MAX ? state_most_of(info) : 31;
    }
}

tsl_status tsl_state_apply(tsl_state *stack, const tsl_state_setting *settings, size_t count, tsl_error *error) {
    if (!stack) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "stack is null");
    }
    tsl_error problem;
    if (!settings && count > 0) {
        tsli_describe(&problem, TSL_ERROR_ARGUMENT, 0, 0, "settings is null");
        return tsli_state_report(stack, &problem, error);
    }
    for (size_t i = 0; i < count; i++) {
        const tsl_state_setting *each = &settings[i];
        uint32_t units = state_is_of_unit(each->id) ? stack->backend.unit_count : 1;
        bool is_usual = (uint32_t)each->id < STATE_UNIT_END && each->unit < units &&
                        state_rule_accepts(stack, each->id, each->value.u);
        if (!is_usual && state_check_here(stack, each, &problem) != TSL_OK) {
            return tsli_state_report(stack, &problem, error);
        }
    }
    state_level *top = state_edit(stack);
    for (size_t i = 0; i < count; i++) {
        tsl_state_id id = settings[i].id;
        tsl_state_value value = settings[i].value;
        if (!state_rule_accepts(stack, id, value.u)) {
            value = tsli_state_normalise(id, value);
        }
        if (state_is_of_unit(id)) {
            state_store_in_unit(stack, top, settings[i].unit, id, value);
        } else {
            top->render.values[id] = value;
        }
    }
    return TSL_OK;
}

tsl_status tsli_state_set_checked(tsl_state *stack, uint32_t unit, tsl_state_id id, tsl_state_value value, bool of_unit,
                                  bool is_float) {
    if (!stack) {
        return TSL_ERROR_ARGUMENT;
    }
    const state_info *info = tsli_state_info(id);
    if (info && (state_is_of_unit(id) != of_unit || (info->type == STATE_FLOAT) != is_float)) {
        tsl_error problem;
        tsli_describe(&problem, TSL_ERROR_ARGUMENT, 0, 0, "%s is set with tsl_state_set%s%s", info->name,
                      state_is_of_unit(id) ? "_unit" : "", info->type == STATE_FLOAT ? "_float" : "");
        return tsli_state_report(stack, &problem, NULL);
    }
    return tsl_state_apply(stack, &(tsl_state_setting){id, unit, value}, 1, NULL);
}

tsl_status tsl_state_set_float(tsl_state *stack, tsl_state_id id, float value) {
    return tsli_state_set_checked(stack, 0, id, (tsl_state_value){.f = value}, false, true);
}

tsl_status tsl_state_set_unit_float(tsl_state *stack, uint32_t unit, tsl_state_id id, float value) {
    return tsli_state_set_checked(stack, unit, id, (tsl_state_value){.f = value}, true, true);
}

/* ---- Whole levels ---- */

tsl_status tsli_state_check_level(const tsl_state *stack, const state_level *level, tsl_error *error) {
    tsl_error problem;
    tsl_status status = TSL_OK;
    for (tsl_state_id id = 1; id < STATE_RENDER_END && status == TSL_OK; id++) {
        status = state_check_here(stack, &(tsl_state_setting){id, 0, level->render.values[id]}, &problem);
    }
    for (uint32_t rest = state_used_units(&level->render); rest; rest &= rest - 1) {
        uint32_t unit = state_first_unit(rest);
        for (tsl_state_id id = TSL_STATE_TEXTURE_2D; id < STATE_UNIT_END && status == TSL_OK; id++) {
            tsl_state_setting setting = {id, unit, level->units[unit].values[STATE_SLOT(id)]};
            status = state_check_here(stack, &setting, &problem);
        }
    }
    return status == TSL_OK ? TSL_OK : tsli_state_report(stack, &problem, error);
}

tsl_status tsl_state_copy(tsl_state *stack, const tsl_state *from, tsl_error *error) {
    if (!stack || !from) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "stack and from must not be null");
    }
    state_level spare;
    const state_level *theirs = state_view(from, &spare);
    if (from->backend.features & ~stack->backend.features || from->backend.unit_count > stack->backend.unit_count) {
        TSLI_TRY(tsli_state_check_level(stack, theirs, error));
    }
    state_level_copy(state_edit(stack), theirs);
    return TSL_OK;
}

/* ---- Several states at once ---- */

tsl_status tsl_state_set_target(tsl_state *stack, uint32_t framebuffer, int32_t width, int32_t height, bool y_flipped) {
    TSLI_TRY(tsl_state_set_viewport(stack, 0, 0, width, height));
    tsl_state_value *values = state_edit(stack)->render.values;
    values[TSL_STATE_FRAMEBUFFER].u = framebuffer;
    values[TSL_STATE_TARGET_HEIGHT].i = height;
    values[TSL_STATE_Y_FLIPPED].u = y_flipped;
    return TSL_OK;
}

static tsl_status state_set_rectangle(tsl_state *stack, tsl_state_id first, int32_t x, int32_t y, int32_t width,
                                      int32_t height) {
    const tsl_state_setting settings[] = {
        {first, 0, {.i = x}}, {first + 1, 0, {.i = y}}, {first + 2, 0, {.i = width}}, {first + 3, 0, {.i = height}}};
    return tsl_state_apply(stack, settings, TSLI_COUNT(settings), NULL);
}

tsl_status tsl_state_set_viewport(tsl_state *stack, int32_t x, int32_t y, int32_t width, int32_t height) {
    return state_set_rectangle(stack, TSL_STATE_VIEWPORT_X, x, y, width, height);
}

tsl_status tsl_state_set_scissor(tsl_state *stack, int32_t x, int32_t y, int32_t width, int32_t height) {
    TSLI_TRY(state_set_rectangle(stack, TSL_STATE_SCISSOR_X, x, y, width, height));
    return tsl_state_set(stack, TSL_STATE_SCISSOR_TEST, 1);
}

/* ---- Choices that a constant of the wrong family could pass for ---- */

tsl_status tsl_state_cull_none(tsl_state *stack) {
    return tsl_state_set(stack, TSL_STATE_CULL, TSL_CULL_NONE);
}

tsl_status tsl_state_cull_clockwise(tsl_state *stack) {
    return tsl_state_set(stack, TSL_STATE_CULL, TSL_CULL_CLOCKWISE);
}

tsl_status tsl_state_cull_counterclockwise(tsl_state *stack) {
    return tsl_state_set(stack, TSL_STATE_CULL, TSL_CULL_COUNTERCLOCKWISE);
}

tsl_status tsl_state_sample_point(tsl_state *stack, uint32_t unit, uint32_t address) {
    return tsl_state_set_sampling(stack, unit, TSL_SAMPLING_POINT, address);
}

tsl_status tsl_state_sample_bilinear(tsl_state *stack, uint32_t unit, uint32_t address) {
    return tsl_state_set_sampling(stack, unit, TSL_SAMPLING_BILINEAR, address);
}

tsl_status tsl_state_sample_trilinear(tsl_state *stack, uint32_t unit, uint32_t address) {
    return tsl_state_set_sampling(stack, unit, TSL_SAMPLING_TRILINEAR, address);
}

tsl_status tsl_state_sample_anisotropic(tsl_state *stack, uint32_t unit, uint32_t address) {
    return tsl_state_set_sampling(stack, unit, TSL_SAMPLING_ANISOTROPIC, address);
}
