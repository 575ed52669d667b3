/* The states of passes and samplers, as an fx_2_0 file stores them. */
#include "compiler/d3d9/writer.h"
#include "compiler/phases.h"

#include <tassel/state.h>

#define EFFECT_IN_SAMPLER_STATE 0x100 /* the index that fxc gives a state there */

/* What the content of a state is. */
enum { EFFECT_CODE, EFFECT_PATH, EFFECT_ARRAY_AND_INDEX };

/* A global, or an element of one. */
static const char *effect_path(tsli_compiler *c, const tsli_expr *value) {
    if (value->kind == TSLI_EXPR_VARIABLE) {
        return value->variable->name->text;
    }
    const tsli_variable *array = value->operands[0]->variable;
    uint32_t element = (uint32_t)value->operands[1]->values[0];
    if (value->type->kind == TSLI_SAMPLER && tsli_is_split_sampler(array, element)) {
        return tsli_binding_name(c, &(tsli_binding){.variable = array, .element = element});
    }
    return tsli_format(c, "%s[%u]", array->name->text, element);
}

static tsli_text effect_selector(tsli_compiler *c, const tsli_variable *array, tsli_text preshader) {
    tsli_text content = {0};
    tsli_fx2_put_sized(c, &content, tsli_fx2_terminated(c, array->name->text));
    tsli_set_word(&content, 0, content.count - 4);
    tsli_put_bytes(c, &content, preshader.items, preshader.count);
    return content;
}

static void effect_state_content(tsli_fx2_writer *w, tsli_state_owner owner, uint32_t kind, tsli_text content) {
    tsli_put_words(w->c, &w->states, (uint32_t[]){owner.technique, owner.index, owner.element, owner.state, kind}, 5);
    tsli_fx2_put_sized(w->c, &w->states, content);
    w->state_count++;
}

/* Returns false for a null shader. One that a variable names is stored again, since MojoShader would take a path for
 * code. */
static bool effect_shader_content(tsli_fx2_writer *w, const tsli_expr *value, tsli_state_owner owner) {
    value = tsli_resolve_object(value);
    if (value && value->kind == TSLI_EXPR_INDEX) {
        const tsli_variable *array = value->operands[0]->variable;
        double index = 0;
        tsli_text preshader = tsli_write_selector(w->c, value, &index);
        if (preshader.count > 0) {
            effect_state_content(w, owner, EFFECT_ARRAY_AND_INDEX, effect_selector(w->c, array, preshader));
            return true;
        }
        if (!(index >= 0 && index < array->type->components)) {
            tsli_error(w->c, value->place, "this index is always outside '%s'", array->name->text);
            return false;
        }
        value = tsli_resolve_object(tsli_object_element(array, (uint32_t)index));
    }
    if (!value || !value->shader) {
        return false;
    }
    effect_state_content(w, owner, EFFECT_CODE, w->codes[value->shader->id]->bytes);
    return true;
}

/* Returns the object's number, or 0 for NULL. */
static uint32_t effect_state_object(tsli_fx2_writer *w, const tsli_setting *setting, tsli_state_owner owner) {
    if (setting->state->type >= TSLI_VALUE_VERTEX_SHADER) {
        bool is_set = effect_shader_content(w, setting->value, owner);
        w->block_count += is_set;
        return is_set ? w->next_object++ : 0;
    }
    effect_state_content(w, owner, EFFECT_PATH, tsli_fx2_terminated(w->c, effect_path(w->c, setting->value)));
    /* A sampler is no object: its value would be a list of states, and MojoShader would read past an empty one. */
    return setting->state->type == TSLI_VALUE_SAMPLER ? 0 : w->next_object++;
}

/* D3DX takes BlendFactor as 0xAARRGGBB, and FNA as 0xRRGGBBAA. Each gets its own if the value is a struct that holds an
 * array, because MojoShader reads those from the words after the type, and D3DX from where the record points. */
static void effect_blend_factor(tsli_fx2_writer *w, tsli_words *record, uint32_t argb) {
    tsli_field field = {.name = tsli_intern(w->c, "Color", strlen("Color")),
                        .type = tsli_array_type(w->c, tsli_vector_type(w->c, TSLI_INT, 1), 1, 0)};
    tsli_words type = {0};
    tsli_fx2_describe(w, &type, &(tsli_type){.kind = TSLI_STRUCT, .components = 1, .count = 1, .fields = &field}, NULL,
                      NULL);
    tsli_fx2_add(w, &type, argb << 8 | argb >> 24);
    tsli_fx2_add(w, record, tsli_fx2_pool(w, type));
    tsli_fx2_add(w, record, tsli_put_word(w->c, &w->pool, argb));
}

static void effect_word(tsli_fx2_writer *w, tsli_words *record, const tsli_type *type, uint32_t word) {
    tsli_fx2_value(w, record, &(tsli_variable){.type = type}, (tsli_words){&word, 1, 1});
}

static void effect_object_state(tsli_fx2_writer *w, tsli_words *record, tsli_setting setting, tsli_state_owner owner) {
    tsli_expr unset = {.kind = TSLI_EXPR_VARIABLE, .type = w->null.type, .variable = &w->null};
    if (!setting.value && owner.technique == TSLI_FX2_NONE) {
        tsli_fx2_null_object(w);
        setting.value = &unset;
    }
    uint32_t object = setting.value ? effect_state_object(w, &setting, owner) : 0;
    effect_word(w, record, object ? setting.value->type : tsli_vector_type(w->c, TSLI_INT, 1), object);
}

/* Direct3D takes a colour as one word, however the source spells it. */
static void effect_color_state(tsli_fx2_writer *w, tsli_words *record, const tsli_setting *setting,
                               const double *known) {
    uint32_t argb = tsli_number_bits(known[0], TSLI_INT);
    if (setting->value->type->components == 4) {
        argb =
            tsl_state_pack_color((tsl_state_color){(float)known[0], (float)known[1], (float)known[2], (float)known[3]});
    }
    if (setting->state->id == TSL_STATE_BLEND_COLOR && argb != (argb << 8 | argb >> 24)) {
        effect_blend_factor(w, record, argb);
    } else {
        effect_word(w, record, tsli_vector_type(w->c, TSLI_INT, 1), argb);
    }
}

static tsli_text effect_formula(tsli_graph *g, tsli_products products, void *unused) {
    (void)unused;
    return tsli_write_preshader(g, products, NULL);
}

void tsli_fx2_state(tsli_fx2_writer *w, tsli_words *record, const tsli_setting *setting, tsli_state_owner owner) {
    const tsli_expr *expr = setting->value;
    tsli_fx2_add(w, record, setting->state->number);
    tsli_fx2_add(w, record, owner.technique == TSLI_FX2_NONE ? EFFECT_IN_SAMPLER_STATE : setting->index);
    if (setting->state->type >= TSLI_VALUE_TEXTURE || !expr) {
        effect_object_state(w, record, *setting, owner);
        return;
    }
    const double *known = tsli_evaluate(w->c, expr, false);
    if (known && setting->state->type == TSLI_VALUE_COLOR) {
        effect_color_state(w, record, setting, known);
        return;
    }
    if (expr->kind == TSLI_EXPR_VARIABLE && expr->variable->storage == TSLI_UNIFORM) {
        effect_state_content(w, owner, EFFECT_PATH, tsli_fx2_terminated(w->c, effect_path(w->c, expr)));
    } else if (!known) {
        effect_state_content(w, owner, EFFECT_CODE, tsli_compile_expression(w->c, expr, effect_formula, NULL));
    }
    tsli_fx2_value(w, record, &(tsli_variable){.type = expr->type}, tsli_fx2_numbers(w, expr->type, known));
}
