#include "compiler/types.h"

#include "core/maths.h"

#include <math.h>

/* Each numeric type is made once. */
struct tsli_types {
    const tsli_type *numeric[TSLI_MATRIX + 1][TSLI_FLOAT + 1][4][4];
};

const tsli_type tsli_void_type = {.kind = TSLI_VOID};
const tsli_type tsli_wrong_type = {.kind = TSLI_WRONG, .components = 1};
const tsli_type tsli_string_type = {.kind = TSLI_STRING, .components = 1};

const tsli_type *tsli_numeric_type(tsli_compiler *c, tsli_kind kind, tsli_base base, uint32_t rows, uint32_t columns) {
    if (!c->types) {
        c->types = TSLI_NEW(c, struct tsli_types, 1);
    }
    const tsli_type **made = &c->types->numeric[kind][base][rows - 1][columns - 1];
    if (!*made) {
        tsli_type type = {.kind = kind, .components = rows * columns, .base = base, .rows = rows, .columns = columns};
        *made = tsli_copy(c, &type, 1, sizeof type);
    }
    return *made;
}

const tsli_type *tsli_vector_type(tsli_compiler *c, tsli_base base, uint32_t count) {
    return tsli_numeric_type(c, count == 1 ? TSLI_SCALAR : TSLI_VECTOR, base, 1, count);
}

const tsli_type *tsli_with_base(tsli_compiler *c, const tsli_type *type, tsli_base base) {
    return tsli_numeric_type(c, type->kind, base, type->rows, type->columns);
}

const tsli_type *tsli_array_type(tsli_compiler *c, const tsli_type *element, uint32_t count, tsli_place place) {
    if (element->kind == TSLI_WRONG) {
        return element;
    }
    if ((uint64_t)element->components * count > TSLI_MAX_COMPONENTS) {
        tsli_error(c, place, "this array has more than %d components", TSLI_MAX_COMPONENTS);
        return &tsli_wrong_type;
    }
    if (element->depth >= TSLI_MAX_TYPE_DEPTH) {
        tsli_error(c, place, "arrays and structs nest more than %d deep", TSLI_MAX_TYPE_DEPTH);
        return &tsli_wrong_type;
    }
    tsli_type type = {.kind = TSLI_ARRAY,
                      .components = element->components * count,
                      .depth = element->depth + 1,
                      .has_handles = element->has_handles,
                      .element = element,
                      .count = count};
    return tsli_copy(c, &type, 1, sizeof type);
}

const tsli_type *tsli_handle_type(tsli_compiler *c, const tsli_type *type) {
    if (type->kind == TSLI_ARRAY) {
        return tsli_array_type(c, tsli_handle_type(c, type->element), type->count, 0);
    }
    tsli_type handle = *tsli_vector_type(c, TSLI_INT, 1);
    handle.object = type;
    handle.has_handles = true;
    return tsli_copy(c, &handle, 1, sizeof handle);
}

bool tsli_same_type(const tsli_type *a, const tsli_type *b) {
    if (a == b || a->kind != b->kind || a->has_handles != b->has_handles) {
        return a == b;
    }
    switch (a->kind) {
    case TSLI_ARRAY:
        return a->count == b->count && tsli_same_type(a->element, b->element);
    case TSLI_STRUCT:
        return a->id == b->id;
    default:
        return a->base == b->base && a->rows == b->rows && a->columns == b->columns && a->dimension == b->dimension;
    }
}

const tsli_type *tsli_component_holder(const tsli_type *type, uint32_t component) {
    for (type = tsli_innermost(type); type->kind == TSLI_STRUCT;) {
        component %= type->components;
        uint32_t low = 0, high = type->count;
        while (high - low > 1) {
            uint32_t middle = low + (high - low) / 2;
            *(type->fields[middle].offset <= component ? &low : &high) = middle;
        }
        component -= type->fields[low].offset;
        type = tsli_innermost(type->fields[low].type);
    }
    return type;
}

double tsli_convert_number(double value, tsli_base base) {
    const double two_32 = 4294967296.0;
    if (base == TSLI_BOOL) {
        return value != 0;
    }
    if (base == TSLI_FLOAT) {
        /* Half a step past the largest float is where rounding gives an infinity. */
        return fabs(value) >= 0x1.ffffffp127 ? copysign(HUGE_VAL, value) : tsli_round_to_float(value);
    }
    if (!(fabs(value) <= DBL_MAX)) {
        return 0;
    }
    double wrapped = fmod(trunc(value), two_32);
    wrapped += wrapped < 0 ? two_32 : 0;
    return base == TSLI_INT && wrapped >= two_32 / 2 ? wrapped - two_32 : wrapped;
}

double tsli_cast_number(double value, tsli_base from, tsli_base to) {
    return tsli_convert_number(from == TSLI_FLOAT && to == TSLI_UINT && value < 0 ? 0 : value, to);
}

uint32_t tsli_number_bits(double value, tsli_base base) {
    value = tsli_convert_number(value, base);
    return base == TSLI_FLOAT ? tsli_float_bits((float)value) : (uint32_t)(int64_t)value;
}

const char *tsli_type_text(tsli_compiler *c, const tsli_type *type) {
    static const char *const bases[] = {"bool", "int", "uint", "float"};
    static const char *const precisions[] = {"float", "half", "double"};
    static const char *const dimensions[] = {"", "1D", "2D", "3D", "CUBE", "2DArray"};
    const char *base = type->base == TSLI_FLOAT ? precisions[type->precision] : bases[type->base];
    if (type->unsupported) {
        return type->unsupported;
    }
    switch (type->kind) {
    case TSLI_SCALAR:
        return type->object ? tsli_type_text(c, type->object) : base;
    case TSLI_VECTOR:
        return tsli_format(c, "%s%u", base, type->columns);
    case TSLI_MATRIX:
        return tsli_format(c, "%s%ux%u", base, type->rows, type->columns);
    case TSLI_ARRAY: {
        tsli_text text = {0};
        tsli_put(c, &text, tsli_type_text(c, tsli_innermost(type)));
        for (; type->kind == TSLI_ARRAY; type = type->element) {
            tsli_print(c, &text, "[%u]", type->count);
        }
        return text.items;
    }
    case TSLI_STRUCT:
        return type->name ? type->name->text : "struct";
    case TSLI_STRING:
        return "string";
    case TSLI_TEXTURE:
        return tsli_format(c, "texture%s", dimensions[type->dimension]);
    case TSLI_SAMPLER:
        return tsli_format(c, "sampler%s", dimensions[type->dimension]);
    case TSLI_VERTEX_SHADER:
        return "VertexShader";
    case TSLI_PIXEL_SHADER:
        return "PixelShader";
    default:
        return "void";
    }
}
