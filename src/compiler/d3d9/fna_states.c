/* States that FNA would apply otherwise than D3DX does, or not at all. */
#include "compiler/d3d9/effect.h"

static void fna_check_state(tsli_compiler *c, const tsli_setting *setting, bool in_pass) {
    const tsli_fx_state *state = setting->state;
    const tsli_expr *value = setting->value;
    if (state->fna_throws || (in_pass && state->is_sampler_state)) {
        tsli_warn(c, setting->place, "FNA throws on the state %s%s", state->name,
                  state->fna_throws ? "" : " in a pass");
    } else if (state->type >= TSLI_VALUE_TEXTURE) {
        if (state->type == TSLI_VALUE_TEXTURE && value && value->kind == TSLI_EXPR_INDEX) {
            tsli_warn(c, setting->place, "FNA binds no texture from an array, such as '%s'",
                      value->operands[0]->variable->name->text);
        }
    } else if (value->kind != TSLI_EXPR_CONSTANT) {
        tsli_warn(c, setting->place, "FNA takes %s to be 0, since it does not compute states from parameters",
                  state->name);
    } else {
        uint32_t bits = tsli_number_bits(value->values[0], value->type->base);
        const char *fault = tsli_fna_fault_in_value(state, bits);
        if (fault) {
            tsli_warn(c, setting->place, "FNA %s %s = %s", fault, state->name, tsli_fx_state_text(c, state, bits));
        }
    }
}

/* FNA skips the state, and applies just the samplers that the shader names. */
static void fna_check_sampler(tsli_compiler *c, const tsli_pass *pass, const tsli_setting *setting, tsli_codes codes) {
    tsli_shaders shaders = {0};
    tsli_list_shaders(c, pass, setting->index < TSLI_D3D_VERTEX_SAMPLER ? TSL_STAGE_PIXEL : TSL_STAGE_VERTEX, &shaders);
    bool matters = shaders.count == 0;
    for (uint32_t i = 0; i < shaders.count; i++) {
        matters |= tsli_replaces_sampler(codes.items[shaders.items[i]->id], setting);
    }
    if (matters) {
        tsli_warn(c, setting->place, "FNA ignores Sampler[%u]: have the shader read that sampler itself",
                  setting->index);
    }
}

/* Moves the settings of one state ahead of all others, or behind them. */
static void fna_move(tsli_compiler *c, tsli_settings *settings, tsl_state_id id, bool to_front) {
    tsli_settings moved = {0};
    for (int is_front = 1; is_front >= 0; is_front--) {
        for (uint32_t i = 0; i < settings->count; i++) {
            if (((settings->items[i].state->id == id) == to_front) == is_front) {
                TSLI_PUSH(c, &moved, settings->items[i]);
            }
        }
    }
    *settings = moved;
}

/* Order means nothing to Direct3D. FNA has no switch for blending, so it turns it off by overwriting the factors; and
 * it copies a colour's factor to the alpha's unless it has already seen that they are separate. */
static void fna_order_blending(tsli_compiler *c, tsli_settings *settings) {
    bool is_off = false, has_factor = false, is_off_early = false, is_separate_late = false;
    for (uint32_t i = 0; i < settings->count; i++) {
        const tsli_expr *value = settings->items[i].value;
        tsl_state_id id = settings->items[i].state->id;
        if (id == TSL_STATE_BLEND) {
            is_off = value && value->kind == TSLI_EXPR_CONSTANT && value->values[0] == 0;
        } else if (id == TSL_STATE_SEPARATE_ALPHA) {
            is_separate_late |= has_factor;
        } else if (id == TSL_STATE_BLEND_SOURCE || id == TSL_STATE_BLEND_DESTINATION || id == TSL_STATE_ALPHA_SOURCE ||
                   id == TSL_STATE_ALPHA_DESTINATION) {
            has_factor = true;
            is_off_early |= is_off;
        }
    }
    if (is_off_early && is_off) {
        fna_move(c, settings, TSL_STATE_BLEND, false);
    }
    if (is_separate_late) {
        fna_move(c, settings, TSL_STATE_SEPARATE_ALPHA, true);
    }
}

static void fna_fit_pass(tsli_compiler *c, tsli_effect_parts *parts, tsli_pass *pass) {
    tsli_move_pass_samplers(c, parts, pass, TSL_STAGE_VERTEX);
    tsli_move_pass_samplers(c, parts, pass, TSL_STAGE_PIXEL);
    for (uint32_t i = 0; i < pass->states.count; i++) {
        const tsli_setting *setting = &pass->states.items[i];
        fna_check_state(c, setting, true);
        if (setting->state->type == TSLI_VALUE_SAMPLER && setting->value) {
            fna_check_sampler(c, pass, setting, parts->codes);
        }
    }
    fna_order_blending(c, &pass->states);
}

void tsli_fit_states_to_fna(tsli_compiler *c, const tsli_program *program, tsli_effect_parts *parts) {
    tsli_passes passes = tsli_all_passes(c, program);
    for (uint32_t i = 0; i < passes.count; i++) {
        fna_fit_pass(c, parts, passes.items[i]);
    }
    for (uint32_t i = 0; i < parts->parameters.count; i++) {
        const tsli_variable *parameter = parts->parameters.items[i];
        if (tsli_innermost(parameter->type)->kind == TSLI_SAMPLER) {
            /* The later elements of an array are among the added samplers. */
            const tsli_settings *states = tsli_sampler_states(parameter, 0);
            for (uint32_t k = 0; k < states->count; k++) {
                fna_check_state(c, &states->items[k], false);
            }
        }
    }
}
