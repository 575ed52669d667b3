/* The pool of an fx_2_0 file, which holds names, types and values; and the objects that values name. */
#include "compiler/d3d9/writer.h"

void tsli_fx2_put_sized(tsli_compiler *c, tsli_text *out, tsli_text content) {
    tsli_put_word(c, out, content.count);
    tsli_put_padded(c, out, content.items, content.count);
}

tsli_text tsli_fx2_terminated(tsli_compiler *c, const char *string) {
    tsli_text text = {0};
    tsli_put_bytes(c, &text, string, strlen(string) + 1);
    return text;
}

uint32_t tsli_fx2_name(tsli_fx2_writer *w, const tsli_name *name) {
    uint32_t at = name ? tsli_put_word(w->c, &w->pool, name->length + 1) : 0;
    if (name) {
        tsli_put_padded(w->c, &w->pool, name->text, name->length + 1);
    }
    return at;
}

uint32_t tsli_fx2_pool(tsli_fx2_writer *w, tsli_words words) {
    uint32_t at = w->pool.count;
    tsli_put_words(w->c, &w->pool, words.items, words.count);
    return at;
}

void tsli_fx2_add(tsli_fx2_writer *w, tsli_words *words, uint32_t word) {
    TSLI_PUSH(w->c, words, word);
}

void tsli_fx2_describe(tsli_fx2_writer *w, tsli_words *words, const tsli_type *whole, const tsli_name *name,
                       const tsli_name *semantic) {
    const tsli_type *type = tsli_innermost(whole);
    tsli_fx2_add(w, words, tsli_d3d_type(type));
    tsli_fx2_add(w, words, tsli_d3d_class(type));
    tsli_fx2_add(w, words, tsli_fx2_name(w, name));
    tsli_fx2_add(w, words, tsli_fx2_name(w, semantic));
    tsli_fx2_add(w, words, whole == type ? 0 : whole->components / TSLI_MAX(type->components, 1));
    if (tsli_is_numeric(type)) {
        tsli_fx2_add(w, words, type->kind == TSLI_MATRIX ? type->rows : type->columns);
        tsli_fx2_add(w, words, type->kind == TSLI_MATRIX ? type->columns : type->rows);
    } else if (type->kind == TSLI_STRUCT) {
        tsli_fx2_add(w, words, type->count);
        for (uint32_t i = 0; i < type->count; i++) {
            tsli_fx2_describe(w, words, type->fields[i].type, type->fields[i].name, type->fields[i].semantic);
        }
    }
}

/* MojoShader looks for the value of a struct right after its type. */
void tsli_fx2_value(tsli_fx2_writer *w, tsli_words *record, const tsli_variable *variable, tsli_words value) {
    tsli_words type = {0};
    tsli_fx2_describe(w, &type, variable->type, variable->name, variable->semantic);
    tsli_fx2_add(w, record, tsli_fx2_pool(w, type));
    tsli_fx2_add(w, record, tsli_fx2_pool(w, value));
}

tsli_words tsli_fx2_numbers(tsli_fx2_writer *w, const tsli_type *type, const double *values) {
    tsli_words words = {TSLI_NEW(w->c, uint32_t, type->components), type->components, type->components};
    for (uint32_t i = 0; values && i < words.count; i++) {
        words.items[i] = tsli_number_bits(values[i], tsli_component_base(type, i));
    }
    return words;
}

void tsli_fx2_object(tsli_fx2_writer *w, uint32_t object, tsli_text content) {
    tsli_put_word(w->c, &w->objects, object);
    tsli_fx2_put_sized(w->c, &w->objects, content);
    w->object_count++;
}

/* MojoShader cannot clone a null shader, nor a sampler's null texture. But it can clone a texture that is not set, and
 * gives an object the type of the last value that names it. */
uint32_t tsli_fx2_null_object(tsli_fx2_writer *w) {
    if (!w->null_object) {
        w->null_object = w->next_object++;
        tsli_fx2_object(w, w->null_object, (tsli_text){0});
    }
    return w->null_object;
}
