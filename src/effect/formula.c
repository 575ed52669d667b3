/* Working out the states and the choices of shader that depend on parameters. */
#include "effect/image.h"

#include "core/maths.h"
#include "state/catalog.h"

#define FORMULA_LN2 0.693147180559945309417

static float formula_word(const effect_image *image, uint32_t parameter, uint32_t word) {
    uint32_t at = image->starts[parameter] + word;
    return tsli_bits_float(tsli_convert_word(image->words[at], image->kinds[at], TSLI_TFX_FLOAT));
}

static float formula_unary(uint32_t op, float a) {
    switch (op) {
    case TSLI_TFX_NEGATE:
        return -a;
    case TSLI_TFX_FLOOR:
        return floorf(a);
    case TSLI_TFX_SQRT:
        return sqrtf(a);
    case TSLI_TFX_EXP2:
        return (float)tsli_exp((double)a * FORMULA_LN2);
    case TSLI_TFX_LOG2:
        return (float)(tsli_log((double)a) / FORMULA_LN2);
    case TSLI_TFX_SIN:
        return (float)tsli_sin((double)a);
    default:
        return (float)tsli_cos((double)a);
    }
}

static float formula_step(const effect_image *image, const tsli_tfx_step *step) {
    const float *done = image->steps;
    switch (step->op) {
    case TSLI_TFX_CONSTANT:
        return tsli_bits_float(step->a);
    case TSLI_TFX_PARAMETER:
        return formula_word(image, step->a, step->b);
    case TSLI_TFX_INDEXED: {
        double word = step->b + (double)done[step->c];
        bool exists = word >= 0 && word < image->file.parameters[step->a].word_count;
        return exists ? formula_word(image, step->a, (uint32_t)word) : 0;
    }
    case TSLI_TFX_ADD:
        return done[step->a] + done[step->b];
    case TSLI_TFX_MULTIPLY:
        return done[step->a] * done[step->b];
    case TSLI_TFX_DIVIDE:
        return done[step->a] / done[step->b];
    case TSLI_TFX_MIN:
        return TSLI_MIN(done[step->a], done[step->b]);
    case TSLI_TFX_MAX:
        return TSLI_MAX(done[step->a], done[step->b]);
    case TSLI_TFX_LESS:
        return (float)(done[step->a] < done[step->b]);
    case TSLI_TFX_EQUAL:
        return (float)(done[step->a] == done[step->b]);
    case TSLI_TFX_SELECT:
        return done[step->a] != 0 ? done[step->b] : done[step->c];
    default:
        return formula_unary(step->op, done[step->a]);
    }
}

float tsli_formula_value(const effect_image *image, tsli_tfx_formula formula) {
    float value = 0;
    for (uint32_t i = 0; i < formula.count; i++) {
        value = image->steps[i] = formula_step(image, &formula.steps[i]);
    }
    return value;
}

/* A float could not hold all the bits of a colour or a mask, so an integer parameter gives its own. */
static uint32_t formula_whole_part(const effect_image *image, tsli_tfx_formula formula) {
    if (formula.count == 1 && formula.steps->op == TSLI_TFX_PARAMETER) {
        uint32_t at = image->starts[formula.steps->a] + formula.steps->b;
        if (image->kinds[at] != TSLI_TFX_FLOAT) {
            return image->words[at];
        }
    }
    float value = tsli_formula_value(image, formula);
    return tsli_convert_word(tsli_float_bits(value), TSLI_TFX_FLOAT, value < 0 ? TSLI_TFX_INT : TSLI_TFX_UINT);
}

tsl_state_value tsli_formula_state(const effect_image *image, const tsli_tfx_state *state) {
    const tsli_tfx_formula *formulas = state->formulas;
    if (formulas[1].count > 0) {
        float rgba[4];
        for (int i = 0; i < 4; i++) {
            rgba[i] = tsli_formula_value(image, formulas[i]);
        }
        return (tsl_state_value){.u = tsl_state_pack_color((tsl_state_color){rgba[0], rgba[1], rgba[2], rgba[3]})};
    }
    const state_info *info = tsli_state_info(state->id);
    double low = (double)info->low, high = (double)info->high;
    if (info->type == STATE_FLOAT) {
        float value = tsli_formula_value(image, formulas[0]);
        return (tsl_state_value){.f = (float)tsli_clamp(isnan(value) ? 0 : (double)value, low, high)};
    }
    bool is_switch = info->type == STATE_CHOICE && info->names[0] && !info->names[2];
    if (is_switch) {
        return (tsl_state_value){.u = tsli_formula_value(image, formulas[0]) != 0};
    }
    tsl_state_value whole = {.u = formula_whole_part(image, formulas[0])};
    bool is_mask = state->id >= TSL_STATE_COLOR_WRITE && state->id <= TSL_STATE_COLOR_WRITE_3;
    if (info->type == STATE_NUMBER && !is_mask) {
        return (tsl_state_value){.i = (int32_t)tsli_clamp(whole.i, low, high)};
    }
    return (tsl_state_value){.u = tsli_tfx_state_value(state->id, whole.u)};
}
