#include "compiler/d3d9/blocks.h"

void tsli_set_word(tsli_text *out, uint32_t at, uint32_t word) {
    for (uint32_t i = 0; i < 4; i++) {
        ((unsigned char *)out->items)[at + i] = (unsigned char)(word >> 8 * i);
    }
}

uint32_t tsli_put_word(tsli_compiler *c, tsli_text *out, uint32_t word) {
    tsli_put_bytes(c, out, &word, 4);
    tsli_set_word(out, out->count - 4, word);
    return out->count - 4;
}

void tsli_put_words(tsli_compiler *c, tsli_text *out, const uint32_t *words, size_t count) {
    uint32_t at = out->count;
    tsli_put_bytes(c, out, words, 4 * count);
    for (uint32_t i = 0; i < count; i++) {
        tsli_set_word(out, at + 4 * i, words[i]);
    }
}

uint32_t tsli_put_padded(tsli_compiler *c, tsli_text *out, const void *bytes, size_t size) {
    uint32_t at = out->count;
    tsli_put_bytes(c, out, bytes, size);
    tsli_put_bytes(c, out, "\0\0\0", (0 - out->count) % 4);
    return at;
}

bool tsli_put_block(tsli_compiler *c, tsli_text *out, uint32_t tag, tsli_text body) {
    uint32_t words = 1 + (body.count + 3) / 4;
    if (words > TSLI_D3D_MAX_COMMENT) {
        return false;
    }
    tsli_put_words(c, out, (uint32_t[]){words << 16 | TSLI_D3D_COMMENT, tag}, 2);
    tsli_put_padded(c, out, body.items, body.count);
    return true;
}

uint32_t tsli_d3d_class(const tsli_type *type) {
    switch (tsli_innermost(type)->kind) {
    case TSLI_SCALAR:
        return TSLI_D3D_CLASS_SCALAR;
    case TSLI_VECTOR:
        return TSLI_D3D_CLASS_VECTOR;
    case TSLI_MATRIX:
        return TSLI_D3D_CLASS_ROWS;
    case TSLI_STRUCT:
        return TSLI_D3D_CLASS_STRUCT;
    default:
        return TSLI_D3D_CLASS_OBJECT;
    }
}

uint32_t tsli_d3d_type(const tsli_type *type) {
    type = tsli_innermost(type);
    uint32_t dimension = type->dimension == TSLI_2D_ARRAY ? TSLI_2D : type->dimension;
    switch (type->kind) {
    case TSLI_STRUCT:
        return TSLI_D3D_TYPE_VOID;
    case TSLI_STRING:
        return TSLI_D3D_TYPE_STRING;
    case TSLI_TEXTURE:
        return TSLI_D3D_TYPE_TEXTURE + dimension;
    case TSLI_SAMPLER:
        return TSLI_D3D_TYPE_SAMPLER + dimension;
    case TSLI_VERTEX_SHADER:
        return TSLI_D3D_TYPE_VERTEX_SHADER;
    case TSLI_PIXEL_SHADER:
        return TSLI_D3D_TYPE_PIXEL_SHADER;
    default:
        return type->base == TSLI_FLOAT  ? TSLI_D3D_TYPE_FLOAT
               : type->base == TSLI_BOOL ? TSLI_D3D_TYPE_BOOL
                                         : TSLI_D3D_TYPE_INT;
    }
}
