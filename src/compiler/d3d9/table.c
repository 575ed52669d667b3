/* The constant table, D3DXSHADER_CONSTANTTABLE: which parameter goes into which registers. Offsets count from its
 * header, which is followed by one entry a parameter, in the order of their names. */
#include "compiler/d3d9/blocks.h"

#include "compiler/ir/layout.h"

#define TABLE_HEADER_BYTES 28
#define TABLE_ENTRY_BYTES 20
#define TABLE_MAX_DEFAULT 256 /* registers; of a longer parameter, only those that are used */
#define TABLE_MAX_BYTES (4 * TSLI_D3D_MAX_COMMENT)

/* It has no brackets, since D3DX would take those for an index into another parameter. */
static const char *table_element_name(tsli_compiler *c, const tsli_variable *variable, uint32_t element) {
    return element ? tsli_format(c, "%s$%u", variable->name->text, element) : variable->name->text;
}

const char *tsli_binding_name(tsli_compiler *c, const tsli_binding *binding) {
    const char *name = table_element_name(c, binding->variable, binding->element);
    if (!binding->texture) {
        return name;
    }
    return tsli_format(c, "%s+%s", name, table_element_name(c, binding->texture, binding->texture_element));
}

static uint32_t table_string(tsli_compiler *c, tsli_text *table, const char *string) {
    return tsli_put_padded(c, table, string, strlen(string) + 1);
}

/* `dimension` is how a sampler is read, which its declaration need not say. */
static uint32_t table_type(tsli_compiler *c, tsli_text *table, const tsli_type *whole, tsli_dimension dimension) {
    const tsli_type *type = tsli_innermost(whole);
    uint32_t fields = type->kind == TSLI_STRUCT ? type->count : 0, members = 0;
    uint32_t *words = TSLI_NEW(c, uint32_t, 2 * (size_t)fields);
    for (size_t i = 0; i < fields && table->count < TABLE_MAX_BYTES; i++) {
        words[2 * i] = table_string(c, table, type->fields[i].name->text);
        words[2 * i + 1] = table_type(c, table, type->fields[i].type, dimension);
    }
    if (fields > 0) {
        members = table->count;
        tsli_put_words(c, table, words, 2 * (size_t)fields);
    }
    uint32_t class = type->kind == TSLI_MATRIX && !type->row_major ? TSLI_D3D_CLASS_COLUMNS : tsli_d3d_class(type);
    uint32_t kind = type->kind == TSLI_SAMPLER ? TSLI_D3D_TYPE_SAMPLER + dimension : tsli_d3d_type(type);
    uint32_t size = tsli_is_numeric(type) ? type->rows | type->columns << 16 : 1 | type->components << 16;
    uint32_t at = table->count, elements = whole->components / TSLI_MAX(type->components, 1);
    tsli_put_words(c, table, (uint32_t[]){class | kind << 16, size, (elements & 0xFFFF) | fields << 16, members}, 4);
    return at;
}

/* The default as the registers hold it, or 0 if there is none. */
static uint32_t table_default(tsli_compiler *c, tsli_text *table, const tsli_binding *binding) {
    const tsli_variable *variable = binding->variable;
    if (!variable->values || binding->set == TSLI_D3D_SET_SAMPLER) {
        return 0;
    }
    uint32_t registers = TSLI_MAX(tsli_register_count(variable->type), binding->count), at = table->count;
    uint32_t count = 4 * (registers > TABLE_MAX_DEFAULT ? binding->count : registers);
    uint32_t *words = TSLI_NEW(c, uint32_t, 4 * (size_t)registers);
    for (uint32_t i = 0; i < variable->type->components; i++) {
        words[tsli_slot_of(variable->type, i)] =
            tsli_number_bits(variable->values[i], binding->set == TSLI_D3D_SET_FLOAT ? TSLI_FLOAT : TSLI_INT);
    }
    words[2] = binding->set == TSLI_D3D_SET_INT ? 1 : words[2]; /* the step of a loop */
    tsli_put_words(c, table, words, count);
    return at;
}

static void table_entry(tsli_compiler *c, tsli_text *table, uint32_t at, const tsli_binding *binding,
                        const char *name) {
    bool is_element = binding->texture || binding->element;
    const tsli_type *type = is_element ? tsli_innermost(binding->variable->type) : binding->variable->type;
    tsli_dimension dimension =
        binding->set == TSLI_D3D_SET_SAMPLER ? binding->dimensions[binding->count - 1] : TSLI_ANY_DIMENSION;
    tsli_set_word(table, at, table_string(c, table, name));
    tsli_set_word(table, at + 4, binding->set | binding->first << 16);
    /* D3DX lets a game set only those constants by itself that fxc marks here as having asked for their register. */
    uint32_t asked = binding->is_as_asked ? 4 * binding->first + 2 : 0;
    tsli_set_word(table, at + 8, binding->count | asked << 16);
    tsli_set_word(table, at + 12, table_type(c, table, type, dimension));
    tsli_set_word(table, at + 16, table_default(c, table, binding));
}

typedef struct table_row {
    const tsli_binding *binding;
    const char *name;
} table_row;

bool tsli_put_table(tsli_compiler *c, tsli_text *out, tsli_bindings bindings, uint32_t version, const char *target) {
    table_row *rows = TSLI_NEW(c, table_row, bindings.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < bindings.count; i++) {
        if (bindings.items[i]->variable) {
            table_row row = {bindings.items[i], tsli_binding_name(c, bindings.items[i])};
            uint32_t k = count++;
            for (; k > 0 && strcmp(rows[k - 1].name, row.name) > 0; k--) {
                rows[k] = rows[k - 1];
            }
            rows[k] = row;
        }
    }
    tsli_text table = {0};
    tsli_put_words(c, &table, (uint32_t[]){TABLE_HEADER_BYTES, 0, version, count, count ? TABLE_HEADER_BYTES : 0, 0, 0},
                   7);
    tsli_put_bytes(c, &table, tsli_new(c, count, TABLE_ENTRY_BYTES), (size_t)count * TABLE_ENTRY_BYTES);
    for (uint32_t i = 0; i < count; i++) {
        table_entry(c, &table, TABLE_HEADER_BYTES + i * TABLE_ENTRY_BYTES, rows[i].binding, rows[i].name);
    }
    tsli_set_word(&table, 24, table_string(c, &table, target));
    tsli_set_word(&table, 4, table_string(c, &table, "Tassel effect compiler"));
    /* MojoShader wants as many bytes after a struct's type as its members take before it. */
    for (uint32_t i = 0; i < count; i++) {
        const tsli_type *type = tsli_innermost(rows[i].binding->variable->type);
        size_t size = type->kind == TSLI_STRUCT ? 8 * (size_t)type->count : 0;
        tsli_put_bytes(c, &table, tsli_new(c, size, 1), size);
    }
    return tsli_put_block(c, out, TSLI_D3D_CTAB, table);
}

tsli_text tsli_with_table(const tsli_code *code, tsli_bindings bindings) {
    tsli_text bytes = {0};
    tsli_put_word(code->c, &bytes, code->profile->version);
    if (!tsli_put_table(code->c, &bytes, bindings, code->profile->version, code->profile->name)) {
        tsli_error(code->c, code->shader->place, "%s", TSLI_TABLE_TOO_LONG);
    }
    tsli_put_bytes(code->c, &bytes, code->bytes.items + code->table_end, code->bytes.count - code->table_end);
    return bytes;
}
