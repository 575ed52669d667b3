/* HLSL's types. */
#ifndef TASSEL_COMPILER_TYPES_H
#define TASSEL_COMPILER_TYPES_H

#include "compiler/context.h"
#include "effect/format.h"

#define TSLI_MAX_COMPONENTS 65536 /* scalars in one type */
#define TSLI_MAX_TYPE_DEPTH 16    /* structs and arrays inside each other */

typedef enum tsli_kind {
    TSLI_SCALAR,
    TSLI_VECTOR,
    TSLI_MATRIX,
    TSLI_ARRAY,
    TSLI_STRUCT, /* of numbers and handles, at any depth */
    TSLI_VOID,
    TSLI_STRING,
    TSLI_TEXTURE,
    TSLI_SAMPLER,
    TSLI_VERTEX_SHADER,
    TSLI_PIXEL_SHADER,
    TSLI_WRONG /* of an expression with an error, which causes no more; no back end meets it */
} tsli_kind;

/* In the order of promotion. half and double are float. */
typedef enum tsli_base { TSLI_BOOL, TSLI_INT, TSLI_UINT, TSLI_FLOAT } tsli_base;

/* Only overloads are told apart by it. */
typedef enum tsli_precision { TSLI_SINGLE, TSLI_HALF, TSLI_DOUBLE } tsli_precision;

typedef struct tsli_field {
    tsli_name *name, *semantic; /* the semantic is as written, or null */
    const struct tsli_type *type;
    const struct tsli_type *inherited_from; /* the base of the struct, or null if the member is its own */
    uint32_t offset;                        /* in components */
    tsli_interpolation interpolation;
    tsli_place place;
} tsli_field;

/* A value is a flat run of components: elements in order, fields in order, and a matrix row by row. */
typedef struct tsli_type {
    tsli_kind kind;
    uint32_t components; /* a string, texture, sampler or shader counts as one */
    uint32_t depth;

    /* A scalar is 1 by 1, and a vector is one row. A texture's are those of the texels that its methods return. */
    tsli_base base;
    uint32_t rows, columns;
    tsli_precision precision;
    bool row_major;    /* a matrix that fills registers by rows; no other meaning */
    bool has_majority; /* a keyword or a pragma has settled `row_major`, so no later pragma changes it */

    /* A handle is an int that stands for a sampler or a texture of the type `object`. Structs, and variables that are
     * assigned to, hold handles in place of objects, so that all which works on data works on them. */
    bool has_handles; /* true of a handle, and of the arrays and structs that hold one */
    const struct tsli_type *object;

    const char *unsupported;  /* the name of a texture or sampler type that may be declared, but not read */
    tsli_dimension dimension; /* of a texture or a sampler */

    uint32_t count;                  /* of elements, or of fields */
    const struct tsli_type *element; /* of an array */
    const tsli_field *fields;
    tsli_name *name; /* of a struct, or null */
    uint32_t id;     /* of a struct: counts from 0 */
} tsli_type;

extern const tsli_type tsli_void_type, tsli_wrong_type, tsli_string_type;

/* `kind` is TSLI_SCALAR, TSLI_VECTOR or TSLI_MATRIX. */
const tsli_type *tsli_numeric_type(tsli_compiler *c, tsli_kind kind, tsli_base base, uint32_t rows, uint32_t columns);

/* A scalar if `count` is 1. */
const tsli_type *tsli_vector_type(tsli_compiler *c, tsli_base base, uint32_t count);

/* The same shape in another base. */
const tsli_type *tsli_with_base(tsli_compiler *c, const tsli_type *type, tsli_base base);

/* The wrong type, after an error at `place`, if it passes a limit. */
const tsli_type *tsli_array_type(tsli_compiler *c, const tsli_type *element, uint32_t count, tsli_place place);

/* The type that holds a sampler, a texture or an array of them as data. */
const tsli_type *tsli_handle_type(tsli_compiler *c, const tsli_type *type);

static inline bool tsli_is_numeric(const tsli_type *type) {
    return type->kind <= TSLI_MATRIX;
}

/* What an array, or an array of arrays, is made of; any other type itself. */
static inline const tsli_type *tsli_innermost(const tsli_type *type) {
    while (type->kind == TSLI_ARRAY) {
        type = type->element;
    }
    return type;
}

/* Numbers, or arrays and structs of them. */
static inline bool tsli_is_data(const tsli_type *type) {
    return tsli_innermost(type)->kind <= TSLI_STRUCT;
}

/* A sampler, a texture, or an array of them. */
static inline bool tsli_is_resource(const tsli_type *type) {
    return tsli_innermost(type)->kind == TSLI_SAMPLER || tsli_innermost(type)->kind == TSLI_TEXTURE;
}

/* Whatever their precision and packing. */
bool tsli_same_type(const tsli_type *a, const tsli_type *b);

/* The scalar, vector or matrix that holds one component of data. */
const tsli_type *tsli_component_holder(const tsli_type *type, uint32_t component);

static inline tsli_base tsli_component_base(const tsli_type *type, uint32_t component) {
    return tsli_component_holder(type, component)->base;
}

/* A number as it is in `base`: 0 or 1, cut toward zero and wrapped to 32 bits, or rounded to a float. */
double tsli_convert_number(double value, tsli_base base);

/* The same for a number of the base `from`. A negative float becomes the uint 0, where a negative int wraps. */
double tsli_cast_number(double value, tsli_base from, tsli_base to);

/* A number in `base`, as a parameter stores it. */
uint32_t tsli_number_bits(double value, tsli_base base);

/* As HLSL spells it. */
const char *tsli_type_text(tsli_compiler *c, const tsli_type *type);

#endif
