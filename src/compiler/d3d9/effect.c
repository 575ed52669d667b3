/* The fx_2_0 container. It has four parts: a pool of names, types and values; the parameters and techniques, which
 * point into the pool; the content of objects, such as strings and the shaders of arrays; and the content of states
 * that are more than a number. */
#include "compiler/d3d9/effect.h"
#include "compiler/phases.h"

#include <tassel/state.h>

#define EFFECT_NONE UINT32_MAX
#define EFFECT_SHARED 1               /* a parameter's flag */
#define EFFECT_IN_SAMPLER_STATE 0x100 /* the index that fxc gives a state there */

/* What the content of a state is. */
enum { EFFECT_CODE, EFFECT_PATH, EFFECT_ARRAY_AND_INDEX };

typedef TSLI_LIST(uint32_t) effect_words;

typedef struct effect_writer {
    tsli_compiler *c;
    const tsli_code *const *codes;
    tsli_text pool, body, objects, states;
    uint32_t next_object, object_count, state_count;
    uint32_t block_count; /* of passes, samplers and shaders, which D3DX sets room aside for */

    tsli_variable null;   /* a texture that stays unset, which the file has only if it needs it */
    uint32_t null_object; /* of that texture, or 0 until it is needed */
} effect_writer;

/* Whose state it is: a technique, its pass and EFFECT_NONE; or EFFECT_NONE, a parameter and its element. */
typedef struct effect_owner {
    uint32_t technique, index, element, state;
} effect_owner;

static void effect_put_sized(tsli_compiler *c, tsli_text *out, tsli_text content) {
    tsli_put_word(c, out, content.count);
    tsli_put_padded(c, out, content.items, content.count);
}

static tsli_text effect_terminated(tsli_compiler *c, const char *string) {
    tsli_text text = {0};
    tsli_put_bytes(c, &text, string, strlen(string) + 1);
    return text;
}

/* The pool starts with an empty name. */
static uint32_t effect_name(effect_writer *w, const tsli_name *name) {
    uint32_t at = name ? tsli_put_word(w->c, &w->pool, name->length + 1) : 0;
    if (name) {
        tsli_put_padded(w->c, &w->pool, name->text, name->length + 1);
    }
    return at;
}

/* MojoShader cannot clone a technique or a pass whose name is missing, so fxc gives them a name without letters. */
static uint32_t effect_block_name(effect_writer *w, const tsli_name *name) {
    return effect_name(w, name ? name : tsli_intern(w->c, "", 0));
}

static uint32_t effect_pool(effect_writer *w, effect_words words) {
    uint32_t at = w->pool.count;
    tsli_put_words(w->c, &w->pool, words.items, words.count);
    return at;
}

static void effect_add(effect_writer *w, effect_words *words, uint32_t word) {
    TSLI_PUSH(w->c, words, word);
}

/* An array of arrays is one flat array. */
static void effect_describe(effect_writer *w, effect_words *words, const tsli_type *whole, const tsli_name *name,
                            const tsli_name *semantic) {
    const tsli_type *type = tsli_innermost(whole);
    effect_add(w, words, tsli_d3d_type(type));
    effect_add(w, words, tsli_d3d_class(type));
    effect_add(w, words, effect_name(w, name));
    effect_add(w, words, effect_name(w, semantic));
    effect_add(w, words, whole == type ? 0 : whole->components / TSLI_MAX(type->components, 1));
    if (tsli_is_numeric(type)) {
        effect_add(w, words, type->kind == TSLI_MATRIX ? type->rows : type->columns);
        effect_add(w, words, type->kind == TSLI_MATRIX ? type->columns : type->rows);
    } else if (type->kind == TSLI_STRUCT) {
        effect_add(w, words, type->count);
        for (uint32_t i = 0; i < type->count; i++) {
            effect_describe(w, words, type->fields[i].type, type->fields[i].name, type->fields[i].semantic);
        }
    }
}

/* Pools a type and its value, and adds their offsets to `record`. MojoShader looks for the value of a struct right
 * after its type. */
static void effect_value(effect_writer *w, effect_words *record, const tsli_variable *variable, effect_words value) {
    effect_words type = {0};
    effect_describe(w, &type, variable->type, variable->name, variable->semantic);
    effect_add(w, record, effect_pool(w, type));
    effect_add(w, record, effect_pool(w, value));
}

static effect_words effect_numbers(effect_writer *w, const tsli_type *type, const double *values) {
    effect_words words = {TSLI_NEW(w->c, uint32_t, type->components), type->components, type->components};
    for (uint32_t i = 0; values && i < words.count; i++) {
        words.items[i] = tsli_number_bits(values[i], tsli_component_base(type, i));
    }
    return words;
}

static void effect_object(effect_writer *w, uint32_t object, tsli_text content) {
    tsli_put_word(w->c, &w->objects, object);
    effect_put_sized(w->c, &w->objects, content);
    w->object_count++;
}

/* MojoShader cannot clone a null shader, nor a sampler's null texture. It can clone a texture that is not set, and
 * takes an object for whatever names it last. So they all share the object of one such parameter, which follows them.
 */
static uint32_t effect_null_object(effect_writer *w) {
    if (!w->null_object) {
        w->null_object = w->next_object++;
        effect_object(w, w->null_object, (tsli_text){0});
    }
    return w->null_object;
}

/* ---- States ---- */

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
    return tsli_element_name(c, array, element);
}

static tsli_text effect_selector(tsli_compiler *c, const tsli_variable *array, tsli_text preshader) {
    tsli_text content = {0};
    effect_put_sized(c, &content, effect_terminated(c, array->name->text));
    tsli_set_word(&content, 0, content.count - 4);
    tsli_put_bytes(c, &content, preshader.items, preshader.count);
    return content;
}

static void effect_state_content(effect_writer *w, effect_owner owner, uint32_t kind, tsli_text content) {
    tsli_put_words(w->c, &w->states, (uint32_t[]){owner.technique, owner.index, owner.element, owner.state, kind}, 5);
    effect_put_sized(w->c, &w->states, content);
    w->state_count++;
}

/* Returns false for a null shader. One that a variable names is stored again, since MojoShader would take a path for
 * code. */
static bool effect_shader_content(effect_writer *w, const tsli_expr *value, effect_owner owner) {
    value = tsli_resolve_object(value);
    if (value && value->kind == TSLI_EXPR_INDEX) {
        const tsli_variable *array = value->operands[0]->variable;
        double index = 0;
        tsli_text preshader = tsli_write_selector(w->c, value->operands[1], &index);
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
static uint32_t effect_state_object(effect_writer *w, const tsli_setting *setting, effect_owner owner) {
    if (setting->state->type >= TSLI_VALUE_VERTEX_SHADER) {
        bool is_set = effect_shader_content(w, setting->value, owner);
        w->block_count += is_set;
        return is_set ? w->next_object++ : 0;
    }
    if (!setting->value) {
        return 0;
    }
    effect_state_content(w, owner, EFFECT_PATH, effect_terminated(w->c, effect_path(w->c, setting->value)));
    /* A sampler is no object: its value would be a list of states, and MojoShader would read past an empty one. */
    return setting->state->type == TSLI_VALUE_SAMPLER ? 0 : w->next_object++;
}

/* D3DX takes BlendFactor as 0xAARRGGBB, and FNA as 0xRRGGBBAA. Each gets its own if the value is a struct that holds an
 * array, because MojoShader reads those from the words after the type, and D3DX from where the record points. */
static void effect_blend_factor(effect_writer *w, effect_words *record, uint32_t argb) {
    tsli_field field = {.name = tsli_intern(w->c, "Color", strlen("Color")),
                        .type = tsli_array_type(w->c, tsli_vector_type(w->c, TSLI_INT, 1), 1, 0)};
    effect_words type = {0};
    effect_describe(w, &type, &(tsli_type){.kind = TSLI_STRUCT, .components = 1, .count = 1, .fields = &field}, NULL,
                    NULL);
    effect_add(w, &type, argb << 8 | argb >> 24);
    effect_add(w, record, effect_pool(w, type));
    effect_add(w, record, tsli_put_word(w->c, &w->pool, argb));
}

static void effect_word(effect_writer *w, effect_words *record, const tsli_type *type, uint32_t word) {
    effect_value(w, record, &(tsli_variable){.type = type}, (effect_words){&word, 1, 1});
}

static void effect_object_state(effect_writer *w, effect_words *record, tsli_setting setting, effect_owner owner) {
    tsli_expr unset = {.kind = TSLI_EXPR_VARIABLE, .type = w->null.type, .variable = &w->null};
    if (!setting.value && owner.technique == EFFECT_NONE) {
        effect_null_object(w);
        setting.value = &unset;
    }
    uint32_t object = effect_state_object(w, &setting, owner);
    effect_word(w, record, object ? setting.value->type : tsli_vector_type(w->c, TSLI_INT, 1), object);
}

/* Direct3D takes a colour as one word, however the source spells it. */
static void effect_color_state(effect_writer *w, effect_words *record, const tsli_setting *setting,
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

static void effect_state(effect_writer *w, effect_words *record, const tsli_setting *setting, effect_owner owner) {
    const tsli_expr *expr = setting->value;
    effect_add(w, record, setting->state->number);
    effect_add(w, record, owner.technique == EFFECT_NONE ? EFFECT_IN_SAMPLER_STATE : setting->index);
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
        effect_state_content(w, owner, EFFECT_PATH, effect_terminated(w->c, effect_path(w->c, expr)));
    } else if (!known) {
        effect_state_content(w, owner, EFFECT_CODE, tsli_compile_expression(w->c, expr, effect_formula, NULL));
    }
    effect_value(w, record, &(tsli_variable){.type = expr->type}, effect_numbers(w, expr->type, known));
}

/* ---- Parameters ---- */

static void effect_sampler(effect_writer *w, effect_words *value, const tsli_variable *sampler, uint32_t element) {
    const tsli_settings *states = tsli_sampler_states(sampler, element);
    uint32_t count = tsli_is_split_sampler(sampler, element) ? 0 : states->count;
    effect_add(w, value, count);
    for (uint32_t i = 0; i < count; i++) {
        effect_state(w, value, &states->items[i], (effect_owner){EFFECT_NONE, sampler->parameter, element, i});
    }
}

static void effect_element(effect_writer *w, effect_words *value, const tsli_variable *variable, uint32_t element) {
    tsli_kind kind = tsli_innermost(variable->type)->kind;
    w->block_count += kind >= TSLI_SAMPLER;
    if (kind == TSLI_SAMPLER) {
        effect_sampler(w, value, variable, element);
        return;
    }
    const tsli_expr *given = tsli_resolve_object(tsli_object_element(variable, element));
    tsli_text content = {0};
    if (kind == TSLI_STRING) {
        content = effect_terminated(w->c, given && given->kind == TSLI_EXPR_STRING ? given->string : "");
    } else if (given && given->kind == TSLI_EXPR_SHADER && given->shader) {
        content = w->codes[given->shader->id]->bytes;
    } else if (kind != TSLI_TEXTURE || variable == &w->null) {
        effect_add(w, value, effect_null_object(w));
        return;
    }
    effect_object(w, w->next_object, content);
    effect_add(w, value, w->next_object++);
}

static void effect_variable(effect_writer *w, const tsli_variable *variable) {
    effect_words value = {0}, record = {0};
    if (tsli_is_data(variable->type)) {
        value = effect_numbers(w, variable->type, variable->values);
    }
    for (uint32_t i = 0; !tsli_is_data(variable->type) && i < variable->type->components; i++) {
        effect_element(w, &value, variable, i);
    }
    effect_value(w, &record, variable, value);
    tsli_put_words(w->c, &w->body, record.items, record.count);
}

static void effect_annotations(effect_writer *w, tsli_variables annotations) {
    for (uint32_t i = 0; i < annotations.count; i++) {
        effect_variable(w, annotations.items[i]);
    }
}

static void effect_parameter(effect_writer *w, const tsli_variable *parameter) {
    effect_variable(w, parameter);
    tsli_put_words(w->c, &w->body, (uint32_t[]){parameter->is_shared ? EFFECT_SHARED : 0, parameter->annotations.count},
                   2);
    effect_annotations(w, parameter->annotations);
}

/* ---- Techniques ---- */

static void effect_technique(effect_writer *w, const tsli_technique *technique, uint32_t index) {
    uint32_t name = effect_block_name(w, technique->name);
    tsli_put_words(w->c, &w->body, (uint32_t[]){name, technique->annotations.count, technique->passes.count}, 3);
    effect_annotations(w, technique->annotations);
    for (uint32_t i = 0; i < technique->passes.count; i++) {
        const tsli_pass *pass = &technique->passes.items[i];
        name = effect_block_name(w, pass->name);
        tsli_put_words(w->c, &w->body, (uint32_t[]){name, pass->annotations.count, pass->states.count}, 3);
        effect_annotations(w, pass->annotations);
        effect_words record = {0};
        for (uint32_t k = 0; k < pass->states.count; k++) {
            effect_state(w, &record, &pass->states.items[k], (effect_owner){index, i, EFFECT_NONE, k});
        }
        tsli_put_words(w->c, &w->body, record.items, record.count);
        w->block_count++;
    }
}

tsli_text tsli_write_fx2(tsli_compiler *c, const tsli_program *program) {
    static const tsli_type texture = {.kind = TSLI_TEXTURE, .components = 1};
    if (c->desc->profile) {
        return tsli_compile_shaders(c, program)[0]->bytes;
    }
    tsli_fit_parameters_to_fna(c, program);
    effect_writer w = {.c = c, .codes = tsli_compile_shaders(c, program), .next_object = 1};
    w.null = (tsli_variable){.name = tsli_intern(c, "$null", strlen("$null")), .type = &texture};
    tsli_variables parameters = tsli_with_added_samplers(c, program, w.codes);
    tsli_fit_states_to_fna(c, program, parameters, w.codes);

    tsli_put_word(c, &w.pool, 0);
    for (uint32_t i = 0; i < parameters.count; i++) {
        effect_parameter(&w, parameters.items[i]);
    }
    if (w.null_object) {
        effect_parameter(&w, &w.null);
    }
    uint32_t parameter_count = parameters.count + (w.null_object != 0);
    for (uint32_t i = 0; i < program->techniques.count; i++) {
        effect_technique(&w, &program->techniques.items[i], i);
    }

    tsli_text file = {0};
    tsli_put_word(c, &file, TSLI_D3D_EFFECT_VERSION);
    effect_put_sized(c, &file, w.pool);
    tsli_put_words(c, &file, (uint32_t[]){parameter_count, program->techniques.count, w.block_count, w.next_object}, 4);
    tsli_put_bytes(c, &file, w.body.items, w.body.count);
    tsli_put_words(c, &file, (uint32_t[]){w.object_count, w.state_count}, 2);
    tsli_put_bytes(c, &file, w.objects.items, w.objects.count);
    tsli_put_bytes(c, &file, w.states.items, w.states.count);
    return file;
}
