/* What a .tfx file holds, as the compiler hands it to the writer and as the reader hands it on. The bytes are described
 * in docs/formats.md. Strings are terminated UTF-8, and never null. Every number in these lists is stored in files. */
#ifndef TASSEL_EFFECT_FORMAT_H
#define TASSEL_EFFECT_FORMAT_H

#include "core/base.h"

#include <tassel/effect.h>

#define TSLI_TFX_NONE UINT32_MAX
#define TSLI_TFX_TARGETS 4      /* code is kept by the number of its TSL_TARGET_* bit */
#define TSLI_TFX_VERTEX_UNIT 16 /* the texture unit of a vertex shader's s0 */

typedef enum tsli_tfx_kind {
    TSLI_TFX_BOOL,
    TSLI_TFX_INT,
    TSLI_TFX_UINT,
    TSLI_TFX_FLOAT,
    TSLI_TFX_STRUCT,
    TSLI_TFX_STRING,
    TSLI_TFX_TEXTURE,
    TSLI_TFX_SAMPLER
} tsli_tfx_kind;

typedef enum tsli_dimension { TSLI_ANY_DIMENSION, TSLI_1D, TSLI_2D, TSLI_3D, TSLI_CUBE, TSLI_2D_ARRAY } tsli_dimension;

/* ---- Formulas: states and choices of shader that depend on parameters ---- */

/* Steps work on floats. A comparison gives 0 or 1. */
typedef enum tsli_tfx_op {
    TSLI_TFX_CONSTANT,  /* the float whose bits are a */
    TSLI_TFX_PARAMETER, /* word b of parameter a, converted from its own kind */
    TSLI_TFX_INDEXED,   /* the same for word b + (step c); 0 if there is no such word */
    TSLI_TFX_ADD,       /* from here on, a, b and c are earlier steps */
    TSLI_TFX_MULTIPLY,
    TSLI_TFX_DIVIDE,
    TSLI_TFX_MIN,
    TSLI_TFX_MAX,
    TSLI_TFX_LESS,
    TSLI_TFX_EQUAL,
    TSLI_TFX_SELECT, /* a != 0 ? b : c */
    TSLI_TFX_NEGATE,
    TSLI_TFX_FLOOR,
    TSLI_TFX_SQRT,
    TSLI_TFX_EXP2,
    TSLI_TFX_LOG2,
    TSLI_TFX_SIN,
    TSLI_TFX_COS
} tsli_tfx_op;

typedef struct tsli_tfx_step {
    uint32_t op, a, b, c;
} tsli_tfx_step;

/* Its value is that of its last step. With no steps there is no formula. */
typedef struct tsli_tfx_formula {
    const tsli_tfx_step *steps;
    uint32_t count;
} tsli_tfx_formula;

typedef struct tsli_tfx_state {
    const char *name; /* Direct3D's, such as "AlphaBlendEnable" */
    const char *text; /* a constant value as people write it, such as "SrcAlpha"; else empty */
    tsl_state_id id;  /* 0 if OpenGL has no such state, and it is only listed */
    uint32_t unit;    /* for a sampler state that a pass sets; else 0 */
    tsl_state_value value;
    /* With a formula, `value` is not used. A float state takes the result, a switch whether it is not 0, and any other
     * its whole part; but a lone TSLI_TFX_PARAMETER of an integer gives all 32 bits. A colour that is not an integer
     * has four formulas, for red, green, blue and alpha from 0 to 1. */
    tsli_tfx_formula formulas[4];
} tsli_tfx_state;

/* ---- Parameters ---- */

/* An element of a parameter. `parameter` may be TSLI_TFX_NONE. */
typedef struct tsli_tfx_reference {
    uint32_t parameter, element;
} tsli_tfx_reference;

typedef struct tsli_tfx_sampler_state {
    tsli_tfx_reference texture;
    const tsli_tfx_state *states;
    uint32_t state_count;
} tsli_tfx_sampler_state;

/* A parameter, an annotation or a member of a struct. */
typedef struct tsli_tfx_variable {
    const char *name, *semantic;
    const char *type_name; /* as HLSL spells it, without an array's size: "float4x3", "Light", "sampler2D" */
    tsli_tfx_kind kind;
    tsli_dimension dimension; /* of a texture or a sampler */
    uint32_t rows, columns;   /* of a number: a scalar is 1 by 1, and a vector is one row. Else 0 */
    uint32_t elements;        /* 0 if it is not an array. An array of arrays counts as one flat array */
    uint32_t word_count;      /* of the whole value: elements, then members, then rows, with no padding */
    bool shared;

    uint32_t member_count;
    const struct tsli_tfx_variable *members;

    /* A member has none of the rest. */
    const uint32_t *words;                  /* the default, or null for zeros. A bool is 0 or 1 */
    const char *const *strings;             /* of a string: one an element */
    const tsli_tfx_sampler_state *samplers; /* of a sampler: one an element */
    const struct tsli_tfx_variable *annotations;
    uint32_t annotation_count;
} tsli_tfx_variable;

/* ---- Shaders ---- */

/* A run of a parameter's words that one glUniform call sets. With rows and columns above 1 it is a float matrix whose
 * GLSL columns are HLSL's rows, so that the words go up as they are. */
typedef struct tsli_tfx_uniform {
    const char *name; /* for glGetUniformLocation, such as "lights[1].color" */
    uint32_t parameter, first_word;
    tsli_tfx_kind kind;
    uint32_t rows, columns, count;
    uint32_t block_offset; /* Vulkan: bytes into the shader's std140 block, where each row of each element has 16 */
} tsli_tfx_uniform;

/* A sampler uniform. Its texture is `texture`, or if there is none, whatever its sampler names. */
typedef struct tsli_tfx_binding {
    const char *name;
    tsli_tfx_reference sampler, texture;
    tsli_dimension dimension; /* 2D, 3D, CUBE or 2D_ARRAY */
    uint32_t unit;            /* Vulkan's binding is the index in the shader's list */
} tsli_tfx_binding;

typedef enum tsli_interpolation { TSLI_SMOOTH, TSLI_FLAT, TSLI_CENTROID } tsli_interpolation;

/* An attribute, a varying or a colour output. GLSL declares each on a line of its own, as a vec4. The line of a
 * varying is "[flat |centroid ]in vec4 v_SEMANTIC;", or for integers "flat in ivec4 v_SEMANTIC;", or either with "out".
 */
typedef struct tsli_tfx_port {
    const char *semantic; /* in capitals, with its index: "TEXCOORD0" */
    uint32_t location;    /* of a varying, only in Vulkan */
    tsli_interpolation interpolation;
} tsli_tfx_port;

typedef struct tsli_tfx_code {
    const void *bytes; /* null for a target that was not asked for. A zero follows the last */
    size_t size;
} tsli_tfx_code;

/* Besides its parameters, GLSL for OpenGL may declare these:
 *   uniform float tsl_flip        vertex: multiplies y; -1 with TSL_STATE_Y_FLIPPED, else 1
 *   uniform vec3 tsl_window       pixel: the picture's y is gl_FragCoord.y * x + y; z is 1 if a gl_FrontFacing face is
 *                                 clockwise in the picture, else -1
 *   uniform vec4 tsl_alpha_test   pixel, if TSL_ALPHA_TEST is defined after the #version line: the reference from 0 to
 *                                 255, and 1 or 0 for whether less, equal and greater pass
 * No other name of ours starts with tsl_. */
typedef struct tsli_tfx_shader {
    tsl_shader_stage stage;
    const char *entry, *profile;
    tsli_tfx_code code[TSLI_TFX_TARGETS];
    const tsli_tfx_uniform *uniforms;
    const tsli_tfx_binding *bindings;
    const tsli_tfx_port *inputs, *outputs;
    uint32_t uniform_count, binding_count, input_count, output_count;
    uint32_t block_size; /* Vulkan: samplers are in set 0 and the block in set 1; for a pixel shader, sets 2 and 3 */
} tsli_tfx_shader;

/* ---- Techniques ---- */

/* The shader of one stage of a pass: none, the only one, or the one that the formula picks. */
typedef struct tsli_tfx_choice {
    const uint32_t *shaders; /* indexes, or TSLI_TFX_NONE for a null shader */
    uint32_t count;
    tsli_tfx_formula formula;
} tsli_tfx_choice;

/* `Texture[unit] = <t>` or `Sampler[unit] = <s>` in a pass. */
typedef struct tsli_tfx_unit {
    uint32_t unit;
    tsli_tfx_reference value;
} tsli_tfx_unit;

typedef struct tsli_tfx_pass {
    const char *name;
    const tsli_tfx_variable *annotations;
    const tsli_tfx_state *states; /* in the source's order, so a later one wins */
    const tsli_tfx_unit *units;
    uint32_t annotation_count, state_count, unit_count;
    tsli_tfx_choice stages[2];
} tsli_tfx_pass;

typedef struct tsli_tfx_technique {
    const char *name;
    const tsli_tfx_variable *annotations;
    const tsli_tfx_pass *passes;
    uint32_t annotation_count, pass_count;
} tsli_tfx_technique;

typedef struct tsli_tfx {
    uint32_t targets; /* TSL_TARGET_* bits. With none, the file only describes an effect */
    const tsli_tfx_variable *parameters;
    const tsli_tfx_technique *techniques;
    const tsli_tfx_shader *shaders;
    uint32_t parameter_count, technique_count, shader_count;
} tsli_tfx;

/* Returns the size of the file, and writes it if `bytes` is not null. */
size_t tsli_tfx_write(const tsli_tfx *effect, unsigned char *bytes);

/* The fixed location of an attribute such as "TEXCOORD1", or TSLI_TFX_NONE. The others take what is free, from 15 down:
 *   0 POSITION0   1 COLOR0   2 TEXCOORD0   3 NORMAL0   4 TANGENT0   5 BINORMAL0   6 BLENDINDICES0   7 BLENDWEIGHT0
 *   8 COLOR1      9 to 15 TEXCOORD1 to TEXCOORD7 */
uint32_t tsli_tfx_attribute_location(const char *semantic);

/* The state stack's nearest to a value that Direct3D 9 takes and it does not. Any other value stays. */
uint32_t tsli_tfx_state_value(tsl_state_id id, uint32_t value);

#endif
