/* Keywords, and the names of built-in types. A name is looked up once. */
#include "compiler/parse/parser.h"

typedef struct words_keyword {
    const char *text;
    tsli_keyword word;
} words_keyword;

static const words_keyword words_exact[] = {
    {"break", TSLI_WORD_BREAK},
    {"case", TSLI_WORD_CASE},
    {"continue", TSLI_WORD_CONTINUE},
    {"default", TSLI_WORD_DEFAULT},
    {"discard", TSLI_WORD_DISCARD},
    {"do", TSLI_WORD_DO},
    {"else", TSLI_WORD_ELSE},
    {"false", TSLI_WORD_FALSE},
    {"for", TSLI_WORD_FOR},
    {"if", TSLI_WORD_IF},
    {"return", TSLI_WORD_RETURN},
    {"struct", TSLI_WORD_STRUCT},
    {"switch", TSLI_WORD_SWITCH},
    {"true", TSLI_WORD_TRUE},
    {"typedef", TSLI_WORD_TYPEDEF},
    {"while", TSLI_WORD_WHILE},
    {"cbuffer", TSLI_WORD_CBUFFER},
    {"tbuffer", TSLI_WORD_CBUFFER},
    {"fxgroup", TSLI_WORD_FXGROUP},
    {"InputPatch", TSLI_WORD_PATCH},
    {"OutputPatch", TSLI_WORD_PATCH},
    {"BlendState", TSLI_WORD_STATE_OBJECT},
    {"DepthStencilState", TSLI_WORD_STATE_OBJECT},
    {"RasterizerState", TSLI_WORD_STATE_OBJECT},
    {"GeometryShader", TSLI_WORD_STATE_OBJECT},
    {"centroid", TSLI_WORD_CENTROID},
    {"column_major", TSLI_WORD_COLUMN_MAJOR},
    {"const", TSLI_WORD_CONST},
    {"export", TSLI_WORD_IGNORED},
    {"extern", TSLI_WORD_IGNORED},
    {"inline", TSLI_WORD_IGNORED},
    {"linear", TSLI_WORD_IGNORED},
    {"precise", TSLI_WORD_IGNORED},
    {"snorm", TSLI_WORD_IGNORED},
    {"unorm", TSLI_WORD_IGNORED},
    {"volatile", TSLI_WORD_IGNORED},
    {"in", TSLI_WORD_IN},
    {"inout", TSLI_WORD_INOUT},
    {"nointerpolation", TSLI_WORD_NOINTERPOLATION},
    {"noperspective", TSLI_WORD_NOPERSPECTIVE},
    {"out", TSLI_WORD_OUT},
    {"row_major", TSLI_WORD_ROW_MAJOR},
    {"shared", TSLI_WORD_SHARED},
    {"static", TSLI_WORD_STATIC},
    {"uniform", TSLI_WORD_UNIFORM},
    {"unsigned", TSLI_WORD_UNSIGNED},
};

static const words_keyword words_any_case[] = {
    {"asm", TSLI_WORD_ASM},
    {"compile", TSLI_WORD_COMPILE},
    {"CompileShader", TSLI_WORD_COMPILE},
    {"pass", TSLI_WORD_PASS},
    {"sampler_state", TSLI_WORD_SAMPLER_STATE},
    {"technique", TSLI_WORD_TECHNIQUE},
    {"technique10", TSLI_WORD_TECHNIQUE},
    {"technique11", TSLI_WORD_TECHNIQUE},
};

#define WORDS_COMPUTE "belongs to compute shaders, which are not supported"
#define WORDS_GEOMETRY "belongs to geometry shaders, which are not supported"
#define WORDS_TESSELLATION "belongs to tessellation shaders, which are not supported"
#define WORDS_HARDWARE "needs Shader Model 4 hardware, and is not supported"
#define WORDS_STATE "is a state object of Direct3D 10, which is not supported: set the states in the pass"
#define WORDS_LANGUAGE "is not supported"

static const struct {
    const char *text, *why;
} words_refused[] = {
    {"ComputeShader", WORDS_COMPUTE},
    {"SetComputeShader", WORDS_COMPUTE},
    {"groupshared", WORDS_COMPUTE},
    {"RWBuffer", WORDS_COMPUTE},
    {"RWByteAddressBuffer", WORDS_COMPUTE},
    {"RWStructuredBuffer", WORDS_COMPUTE},
    {"RWTexture1D", WORDS_COMPUTE},
    {"RWTexture2D", WORDS_COMPUTE},
    {"RWTexture2DArray", WORDS_COMPUTE},
    {"RWTexture3D", WORDS_COMPUTE},
    {"AppendStructuredBuffer", WORDS_COMPUTE},
    {"ConsumeStructuredBuffer", WORDS_COMPUTE},
    {"GeometryShader", WORDS_GEOMETRY},
    {"SetGeometryShader", WORDS_GEOMETRY},
    {"PointStream", WORDS_GEOMETRY},
    {"LineStream", WORDS_GEOMETRY},
    {"TriangleStream", WORDS_GEOMETRY},
    {"point", WORDS_GEOMETRY},
    {"line", WORDS_GEOMETRY},
    {"lineadj", WORDS_GEOMETRY},
    {"triangle", WORDS_GEOMETRY},
    {"triangleadj", WORDS_GEOMETRY},
    {"HullShader", WORDS_TESSELLATION},
    {"SetHullShader", WORDS_TESSELLATION},
    {"DomainShader", WORDS_TESSELLATION},
    {"SetDomainShader", WORDS_TESSELLATION},
    {"Buffer", WORDS_HARDWARE},
    {"ByteAddressBuffer", WORDS_HARDWARE},
    {"StructuredBuffer", WORDS_HARDWARE},
    {"BlendState", WORDS_STATE},
    {"SetBlendState", WORDS_STATE},
    {"DepthStencilState", WORDS_STATE},
    {"SetDepthStencilState", WORDS_STATE},
    {"RasterizerState", WORDS_STATE},
    {"SetRasterizerState", WORDS_STATE},
    {"class", WORDS_LANGUAGE},
    {"interface", WORDS_LANGUAGE},
    {"namespace", WORDS_LANGUAGE},
    {"stateblock", WORDS_LANGUAGE},
    {"fxgroup", "groups the techniques of Direct3D 11, and is not supported"},
};

/* In any case. */
static const struct {
    const char *text;
    tsli_kind kind;
    tsli_dimension dimension;
} words_objects[] = {
    {"texture", TSLI_TEXTURE, TSLI_ANY_DIMENSION},
    {"texture1D", TSLI_TEXTURE, TSLI_1D},
    {"texture2D", TSLI_TEXTURE, TSLI_2D},
    {"texture3D", TSLI_TEXTURE, TSLI_3D},
    {"textureCUBE", TSLI_TEXTURE, TSLI_CUBE},
    {"Texture2DArray", TSLI_TEXTURE, TSLI_2D_ARRAY},
    {"sampler", TSLI_SAMPLER, TSLI_ANY_DIMENSION},
    {"SamplerState", TSLI_SAMPLER, TSLI_ANY_DIMENSION},
    {"sampler1D", TSLI_SAMPLER, TSLI_1D},
    {"sampler2D", TSLI_SAMPLER, TSLI_2D},
    {"sampler3D", TSLI_SAMPLER, TSLI_3D},
    {"samplerCUBE", TSLI_SAMPLER, TSLI_CUBE},
    {"string", TSLI_STRING, TSLI_ANY_DIMENSION},
    {"VertexShader", TSLI_VERTEX_SHADER, TSLI_ANY_DIMENSION},
    {"PixelShader", TSLI_PIXEL_SHADER, TSLI_ANY_DIMENSION},
};

/* A shader that reads one of these is refused, but an effect may declare them for another target. */
static const char *const words_unreadable[] = {"SamplerComparisonState", "Texture1DArray", "Texture2DMS",
                                               "Texture2DMSArray", "TextureCubeArray"};

static const struct {
    const char *text;
    tsli_base base;
    tsli_precision precision;
} words_scalars[] = {
    {"float", TSLI_FLOAT, TSLI_SINGLE},    {"half", TSLI_FLOAT, TSLI_HALF},       {"double", TSLI_FLOAT, TSLI_DOUBLE},
    {"int", TSLI_INT, TSLI_SINGLE},        {"uint", TSLI_UINT, TSLI_SINGLE},      {"bool", TSLI_BOOL, TSLI_SINGLE},
    {"dword", TSLI_UINT, TSLI_SINGLE},     {"DWORD", TSLI_UINT, TSLI_SINGLE},     {"FLOAT", TSLI_FLOAT, TSLI_SINGLE},
    {"min16float", TSLI_FLOAT, TSLI_HALF}, {"min10float", TSLI_FLOAT, TSLI_HALF}, {"min16int", TSLI_INT, TSLI_SINGLE},
    {"min12int", TSLI_INT, TSLI_SINGLE},   {"min16uint", TSLI_UINT, TSLI_SINGLE},
};

static bool words_match(const char *text, const char *word, bool any_case) {
    return (text[0] | 0x20) == (word[0] | 0x20) && (any_case ? tsli_same_word(text, word) : strcmp(text, word) == 0);
}

static uint32_t words_size(char digit) {
    return digit >= '1' && digit <= '4' ? (uint32_t)(digit - '0') : 0;
}

/* A scalar's name, perhaps with N or RxC after it. */
static bool words_read_numeric(const char *text, tsli_type *type) {
    for (size_t i = 0; i < TSLI_COUNT(words_scalars); i++) {
        const char *word = words_scalars[i].text;
        if (text[0] != word[0] || strncmp(text, word, strlen(word)) != 0) {
            continue;
        }
        const char *rest = text + strlen(word);
        *type = (tsli_type){
            .base = words_scalars[i].base, .precision = words_scalars[i].precision, .rows = 1, .columns = 1};
        if (words_size(rest[0]) && rest[1] == 'x' && words_size(rest[2]) && !rest[3]) {
            type->kind = TSLI_MATRIX;
            type->rows = words_size(rest[0]);
            type->columns = words_size(rest[2]);
        } else if (words_size(rest[0]) && !rest[1]) {
            type->kind = TSLI_VECTOR;
            type->columns = words_size(rest[0]);
        }
        type->components = type->rows * type->columns;
        return type->kind != TSLI_SCALAR || !rest[0];
    }
    return false;
}

static const tsli_type *words_object_type(tsli_compiler *c, tsli_kind kind, tsli_dimension dimension,
                                          const char *unsupported) {
    tsli_type type = {.kind = kind, .components = 1, .dimension = dimension, .unsupported = unsupported};
    if (kind == TSLI_TEXTURE) {
        type.base = TSLI_FLOAT;
        type.rows = 1;
        type.columns = 4;
    }
    return tsli_copy(c, &type, 1, sizeof type);
}

static const tsli_type *words_type(tsli_compiler *c, const char *text) {
    tsli_type type;
    if (words_read_numeric(text, &type)) {
        return type.precision ? tsli_copy(c, &type, 1, sizeof type)
                              : tsli_numeric_type(c, type.kind, type.base, type.rows, type.columns);
    }
    if (words_match(text, "vector", true)) {
        return tsli_vector_type(c, TSLI_FLOAT, 4);
    }
    if (words_match(text, "matrix", true)) {
        return tsli_numeric_type(c, TSLI_MATRIX, TSLI_FLOAT, 4, 4);
    }
    for (size_t i = 0; i < TSLI_COUNT(words_objects); i++) {
        if (words_match(text, words_objects[i].text, true)) {
            return words_object_type(c, words_objects[i].kind, words_objects[i].dimension, NULL);
        }
    }
    for (size_t i = 0; i < TSLI_COUNT(words_unreadable); i++) {
        if (words_match(text, words_unreadable[i], false)) {
            return words_object_type(c, text[0] == 'S' ? TSLI_SAMPLER : TSLI_TEXTURE, TSLI_ANY_DIMENSION, text);
        }
    }
    return words_match(text, "void", false) ? &tsli_void_type : NULL;
}

static const char *words_refusal(const char *text) {
    for (size_t i = 0; i < TSLI_COUNT(words_refused); i++) {
        if (words_match(text, words_refused[i].text, false)) {
            return words_refused[i].why;
        }
    }
    return NULL;
}

static uint32_t words_find(const char *text, const words_keyword *keywords, size_t count, bool any_case) {
    for (size_t i = 0; i < count; i++) {
        if (words_match(text, keywords[i].text, any_case)) {
            return keywords[i].word;
        }
    }
    return 0;
}

uint32_t tsli_classify(tsli_parser *p, tsli_name *name) {
    uint32_t word = words_find(name->text, words_exact, TSLI_COUNT(words_exact), false);
    word = word ? word : words_find(name->text, words_any_case, TSLI_COUNT(words_any_case), true);
    const tsli_type *type = word ? NULL : words_type(p->c, name->text);
    if (type) {
        word = TSLI_WORD_TYPE + p->types.count;
        TSLI_PUSH(p->c, &p->types, type);
    }
    name->keyword = word ? word : words_refusal(name->text) ? TSLI_WORD_UNSUPPORTED : TSLI_WORD_NONE;
    return name->keyword;
}

bool tsli_accept_text(tsli_parser *p, const char *text) {
    return p->at->kind == TSLI_TOKEN_NAME && tsli_same_word(p->at->name->text, text) && tsli_take(p);
}

bool tsli_is_refused_word(const tsli_name *name) {
    return words_refusal(name->text) != NULL;
}

void tsli_refuse_word(tsli_parser *p) {
    const char *text = p->at->name->text, *why = words_refusal(text);
    tsli_syntax_error(p, "'%s' %s", text,
                      why ? why : "begins a shader in assembly, which is not supported: write it in HLSL");
}
