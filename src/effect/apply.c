#include "effect/apply.h"

#include "core/error.h"
#include "core/number.h"
#include "state/stack.h"

#include <inttypes.h>

/* These only refine a picture, so a device that lacks them goes without. Any other missing state is an error. */
#define APPLY_REFINEMENTS \
    (TSL_FEATURE_SRGB_WRITE | TSL_FEATURE_MULTISAMPLE | TSL_FEATURE_SMOOTH_LINES | TSL_FEATURE_LOD_BIAS)

/* ---- Shaders ---- */

static tsl_status apply_find_pass(const tsl_pass *pass, const tsli_tfx_pass **found, tsl_error *error) {
    TSLI_TRY(TSLI_CHECK_RESERVED(pass, "pass", error));
    const effect_image *image = pass->effect->image;
    uint32_t index = pass->technique ? tsli_image_technique(image, pass->technique) : pass->technique_index;
    if (index >= image->file.technique_count) {
        return pass->technique
                   ? TSLI_FAIL(error, TSL_ERROR_NOT_FOUND, "the effect has no technique '%s'", pass->technique)
                   : TSLI_FAIL(error, TSL_ERROR_NOT_FOUND, "the effect has no technique %" PRIu32, index);
    }
    const tsli_tfx_technique *technique = &image->file.techniques[index];
    index = pass->name ? 0 : pass->index;
    while (pass->name && index < technique->pass_count && strcmp(technique->passes[index].name, pass->name) != 0) {
        index++;
    }
    if (index >= technique->pass_count) {
        return TSLI_FAIL(error, TSL_ERROR_NOT_FOUND, "technique '%s' has no pass '%s'", technique->name,
                         pass->name ? pass->name : tsli_number(index).text);
    }
    *found = &technique->passes[index];
    return TSL_OK;
}

/* Fills in each stage that is still empty, and that the pass has a shader for. */
static tsl_status apply_take_shaders(effect_image *image, const tsli_tfx_pass *pass, effect_recipe *recipe,
                                     tsl_error *error) {
    for (size_t stage = 0; stage < TSLI_COUNT(recipe->stages); stage++) {
        const tsli_tfx_choice *choice = &pass->stages[stage];
        if (recipe->stages[stage].shader || choice->count == 0) {
            continue;
        }
        double index = (double)tsli_formula_value(image, choice->formula);
        if (!(index > -1 && index < choice->count)) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "pass '%s' picks %s shader %s from an array of %" PRIu32,
                             pass->name, stage == TSL_STAGE_VERTEX ? "vertex" : "pixel", tsli_number(index).text,
                             choice->count);
        }
        uint32_t shader = choice->shaders[(uint32_t)index];
        if (shader != TSLI_TFX_NONE) {
            recipe->stages[stage] = (effect_stage){image, &image->file.shaders[shader]};
        }
    }
    return TSL_OK;
}

static tsl_status apply_borrow_shaders(const tsl_pass *pass, effect_recipe *recipe, tsl_error *error) {
    const tsl_effect_gl *gl = pass->effect->gl;
    const tsl_pass sprite = {.effect = gl->sprite};
    for (int i = 0; !recipe->stages[TSL_STAGE_VERTEX].shader || !recipe->stages[TSL_STAGE_PIXEL].shader; i++) {
        if (pass->partner && i == EFFECT_MAX_PARTNERS) {
            return TSLI_FAIL(error, TSL_ERROR_LIMIT, "a pass has more than %d partners", EFFECT_MAX_PARTNERS);
        }
        pass = pass->partner ? pass->partner : &sprite;
        if (!pass->effect || pass->effect->gl != gl) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "a partner needs an effect with the same tsl_effect_gl");
        }
        const tsli_tfx_pass *lender;
        TSLI_TRY(apply_find_pass(pass, &lender, error));
        TSLI_TRY(apply_take_shaders(pass->effect->image, lender, recipe, error));
    }
    return TSL_OK;
}

/* ---- States ---- */

static tsl_status apply_state(tsl_state *stack, const effect_image *image, const tsli_tfx_state *state, uint32_t unit,
                              tsl_error *error) {
    uint32_t lacks = ~stack->backend.features;
    /* A border's colour matters only with the address mode, which is refused. */
    uint32_t optional = state->id == TSL_STATE_BORDER_COLOR ? TSL_FEATURE_BORDER : APPLY_REFINEMENTS;
    if (state->id == 0 || state->id == TSL_STATE_CLIP_PLANES ||
        tsli_state_info(state->id)->feature & lacks & optional) {
        return TSL_OK;
    }
    tsl_state_setting setting = {state->id, unit, state->value};
    if (state->formulas[0].count > 0) {
        setting.value = tsli_formula_state(image, state);
    }
    bool is_filter = state->id == TSL_STATE_MIN_FILTER || state->id == TSL_STATE_MAG_FILTER;
    if (is_filter && setting.value.u == TSL_FILTER_ANISOTROPIC && lacks & TSL_FEATURE_ANISOTROPY) {
        setting.value.u = TSL_FILTER_LINEAR;
    }
    tsl_error problem;
    tsl_status status = tsl_state_apply(stack, &setting, 1, &problem);
    return status == TSL_OK ? TSL_OK : TSLI_FAIL(error, status, "cannot set %s: %s", state->name, problem.message);
}

static uint32_t apply_texture_of(const effect_image *image, tsli_tfx_reference reference) {
    return reference.parameter != TSLI_TFX_NONE ? image->words[image->starts[reference.parameter] + reference.element]
                                                : 0;
}

static tsl_state_id apply_texture_state(tsli_dimension dimension) {
    return dimension <= TSLI_2D ? TSL_STATE_TEXTURE_2D : TSL_STATE_TEXTURE_2D + (tsl_state_id)(dimension - TSLI_2D);
}

/* As in Direct3D it is its unit's only texture, so that the mipmaps of no other decide how it is filtered. */
static tsl_status apply_texture(tsl_state *stack, const tsli_tfx_binding *binding, uint32_t texture, tsl_error *error) {
    tsl_state_setting setting = {apply_texture_state(binding->dimension), binding->unit, {.u = texture}};
    TSLI_TRY(tsl_state_apply(stack, &setting, 1, error));
    tsl_state_value *values = state_edit(stack)->units[binding->unit].values;
    for (tsl_state_id id = TSL_STATE_TEXTURE_2D; id <= TSL_STATE_TEXTURE_ARRAY; id++) {
        values[STATE_SLOT(id)].u = id == setting.id ? texture : 0;
    }
    return TSL_OK;
}

static tsl_status apply_binding(tsl_state *stack, const effect_image *image, const tsli_tfx_binding *binding,
                                tsl_error *error) {
    uint32_t texture = apply_texture_of(image, binding->texture);
    if (binding->sampler.parameter != TSLI_TFX_NONE) {
        const tsli_tfx_sampler_state *sampler =
            &image->file.parameters[binding->sampler.parameter].samplers[binding->sampler.element];
        for (uint32_t i = 0; i < sampler->state_count; i++) {
            TSLI_TRY(apply_state(stack, image, &sampler->states[i], binding->unit, error));
        }
        if (binding->texture.parameter == TSLI_TFX_NONE) {
            texture = apply_texture_of(image, binding->sampler);
            texture = texture != 0 ? texture : apply_texture_of(image, sampler->texture);
        }
    }
    return texture != 0 ? apply_texture(stack, binding, texture, error) : TSL_OK;
}

/* A plain `texture` has no dimension of its own, so a shader that reads the unit decides. */
static tsl_status apply_unit(tsl_state *stack, const effect_image *image, const effect_recipe *recipe,
                             tsli_tfx_unit unit, tsl_error *error) {
    if (unit.value.parameter == TSLI_TFX_NONE) {
        return TSL_OK;
    }
    const tsli_tfx_variable *parameter = &image->file.parameters[unit.value.parameter];
    tsli_tfx_binding binding = {"", {TSLI_TFX_NONE, 0}, {TSLI_TFX_NONE, 0}, parameter->dimension, unit.unit};
    *(parameter->kind == TSLI_TFX_SAMPLER ? &binding.sampler : &binding.texture) = unit.value;
    const tsli_tfx_shader *reader =
        recipe->stages[unit.unit < TSLI_TFX_VERTEX_UNIT ? TSL_STAGE_PIXEL : TSL_STAGE_VERTEX].shader;
    for (uint32_t i = 0; i < reader->binding_count; i++) {
        binding.dimension = reader->bindings[i].unit == unit.unit ? reader->bindings[i].dimension : binding.dimension;
    }
    return apply_binding(stack, image, &binding, error);
}

/* The pass's own come last, and so win over those of its shaders' samplers. */
static tsl_status apply_states(tsl_state *stack, const effect_image *image, const tsli_tfx_pass *pass,
                               const effect_recipe *recipe, tsl_error *error) {
    for (size_t stage = 0; stage < TSLI_COUNT(recipe->stages); stage++) {
        const tsli_tfx_shader *shader = recipe->stages[stage].shader;
        for (uint32_t i = 0; i < shader->binding_count; i++) {
            TSLI_TRY(apply_binding(stack, recipe->stages[stage].image, &shader->bindings[i], error));
        }
    }
    for (uint32_t i = 0; i < pass->unit_count; i++) {
        TSLI_TRY(apply_unit(stack, image, recipe, pass->units[i], error));
    }
    for (uint32_t i = 0; i < pass->state_count; i++) {
        TSLI_TRY(apply_state(stack, image, &pass->states[i], pass->states[i].unit, error));
    }
    return TSL_OK;
}

/* ---- The whole pass ---- */

static effect_frame apply_frame_of(const tsl_state_value *values) {
    bool is_flipped = values[TSL_STATE_Y_FLIPPED].u;
    /* Direct3D's comparisons, less one, have a bit each for less, equal and greater. */
    uint32_t passes = values[TSL_STATE_ALPHA_TEST].u ? values[TSL_STATE_ALPHA_FUNC].u - 1 : 7;
    return (effect_frame){.flip = is_flipped ? -1.0f : 1.0f,
                          .window = {is_flipped ? 1.0f : -1.0f,
                                     is_flipped ? 0.0f : (float)(int32_t)state_target_height(values),
                                     values[TSL_STATE_FRONT_CLOCKWISE].u ? 1.0f : -1.0f},
                          .alpha_test = {(float)values[TSL_STATE_ALPHA_REFERENCE].u, (float)(passes & 1),
                                         (float)(passes >> 1 & 1), (float)(passes >> 2)}};
}

tsl_status tsli_pass_apply(const tsl_pass *pass, effect_program **program, tsl_error *error) {
    tsl_effect_gl *gl = pass->effect->gl;
    effect_image *image = pass->effect->image;
    const tsli_tfx_pass *found;
    effect_recipe recipe = {0};
    TSLI_TRY(apply_find_pass(pass, &found, error));
    TSLI_TRY(apply_take_shaders(image, found, &recipe, error));
    TSLI_TRY(apply_borrow_shaders(pass, &recipe, error));
    TSLI_TRY(apply_states(gl->stack, image, found, &recipe, error));

    tsl_state_value *values = state_edit(gl->stack)->render.values;
    gl->frame = apply_frame_of(values);
    recipe.tests_alpha = values[TSL_STATE_ALPHA_TEST].u && values[TSL_STATE_ALPHA_FUNC].u != TSL_COMPARE_ALWAYS;
    TSLI_TRY(tsli_program_get(gl, &recipe, program, error));
    values[TSL_STATE_PROGRAM].u = (*program)->name;
    /* No shader of an effect writes a distance, so a driver would clip by chance. */
    values[TSL_STATE_CLIP_PLANES].u = 0;
    values[TSL_STATE_PROGRAM_POINT_SIZE].u =
        (*program)->sizes_points && gl->stack->backend.features & TSL_FEATURE_POINT_SIZE;
    return TSL_OK;
}
