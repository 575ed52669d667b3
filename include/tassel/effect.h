/* Compiled effects: reading a .tfx, and drawing with it on OpenGL. Manual: docs/effect.md.
 *
 *     tsl_effect_require(bloom, "Threshold", &threshold, &error);
 *     tsl_effect_set_float(bloom, threshold, 0.8f);
 *     tsl_pass extract = {.effect = bloom, .technique = "Extract"};
 *     if (tsl_effect_begin(&extract, &error) == TSL_OK) {
 *         glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
 *         tsl_effect_end(&extract);
 *     }
 *
 * Threads: an effect is for one thread at a time, except that calls which take it as const may run at once. A
 * tsl_effect_gl, its stack and its effects count as one object, and need the context to be current.
 */
#ifndef TASSEL_EFFECT_H
#define TASSEL_EFFECT_H

#include <tassel/core.h>
#include <tassel/state.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TSL_EFFECT_MAGIC "\x89TFX" /* the first four bytes of a .tfx */
#define TSL_EFFECT_NONE UINT32_MAX /* in place of an index */

/* What an effect is compiled for. A .tfx holds any of the first four. */
enum {
    TSL_TARGET_GL330 = 1 << 0,
    TSL_TARGET_ES300 = 1 << 1,
    TSL_TARGET_SPIRV = 1 << 2,  /* for Vulkan 1.0 */
    TSL_TARGET_VULKAN = 1 << 3, /* the GLSL that the SPIR-V is made from */
    TSL_TARGET_FX2 = 1 << 4     /* Direct3D 9's fx_2_0 */
};

typedef int32_t tsl_shader_stage;
enum { TSL_STAGE_VERTEX = 0, TSL_STAGE_PIXEL = 1 };

/* Where a vertex shader finds each semantic. Any other takes a free location, which its tsl_effect_port gives. */
enum {
    TSL_ATTRIBUTE_POSITION = 0,
    TSL_ATTRIBUTE_COLOR = 1,
    TSL_ATTRIBUTE_TEXCOORD = 2,
    TSL_ATTRIBUTE_NORMAL = 3,
    TSL_ATTRIBUTE_TANGENT = 4,
    TSL_ATTRIBUTE_BINORMAL = 5,
    TSL_ATTRIBUTE_BLENDINDICES = 6,
    TSL_ATTRIBUTE_BLENDWEIGHT = 7,
    TSL_ATTRIBUTE_COLOR1 = 8,
    TSL_ATTRIBUTE_TEXCOORD1 = 9 /* and on, to TEXCOORD7 */
};

typedef struct tsl_effect tsl_effect;

/* ---- OpenGL: 3.3 or later, ES 3.0 or later, and WebGL 2 ---- */

/* What the effects of one context share: its functions, its stack, and the linked programs. */
typedef struct tsl_effect_gl tsl_effect_gl;

typedef struct tsl_effect_gl_desc {
    const tsl_allocator *allocator;
    tsl_state *stack;                            /* the context's; it must outlive this */
    void *(*get_proc_address)(const char *name); /* one of these two, as for tsl_state_gl_create */
    tsl_state_gl_function (*get_proc_function)(const char *name);
    void *reserved[4];
} tsl_effect_gl_desc;

TSL_API TSL_NODISCARD tsl_status tsl_effect_gl_create(const tsl_effect_gl_desc *desc, tsl_effect_gl **gl,
                                                      tsl_error *error);

/* Deletes its programs. Effects that are left can no longer draw. Null is ignored. */
TSL_API void tsl_effect_gl_destroy(tsl_effect_gl *gl);

/* The built-in sprite effect, which `gl` owns: it cannot be reloaded or destroyed. Its vertex shader multiplies
 * POSITION0, as a row, by the float4x4 "MatrixTransform" (at first the identity), and passes on COLOR0 and TEXCOORD0.
 * Its pixel shader multiplies the colour by the sampler "Texture", which is unit 0. It sets no state. The matrix
 * also moves every pass that borrows this vertex shader, so set it back for one that fills the screen. OpenGL reads
 * black from a missing texture or COLOR0, so for plain shapes give it a white pixel. */
TSL_API tsl_effect *tsl_effect_gl_sprite(tsl_effect_gl *gl);

/* Call it beside tsl_state_context_lost. Forgets every program, and the textures of every effect, with no call to the
 * device. Programs are linked again as they are needed. */
TSL_API void tsl_effect_gl_context_lost(tsl_effect_gl *gl);

/* ---- Loading ---- */

typedef struct tsl_effect_desc {
    const void *bytes; /* a .tfx; copied */
    size_t size;
    tsl_effect_gl *gl; /* with null, the effect does everything but draw */
    const tsl_allocator *allocator;
    void *reserved[4];
} tsl_effect_desc;

/* TSL_ERROR_FORMAT for a cut or corrupt file, TSL_ERROR_VERSION for a later format, and TSL_ERROR_UNSUPPORTED if it has
 * no code for the context. Its shaders go to the driver as they are, so load only files that you would run. */
TSL_API TSL_NODISCARD tsl_status tsl_effect_create(const tsl_effect_desc *desc, tsl_effect **effect, tsl_error *error);

/* Flush or discard its queued draws first, here and before a reload. Null is ignored. */
TSL_API void tsl_effect_destroy(tsl_effect *effect);

/* Takes another .tfx. What the game has set stays, wherever its path still exists; the rest has the new defaults. If
 * the effect has been drawn with, every pass is linked first, so that the driver's errors also change nothing. */
TSL_API TSL_NODISCARD tsl_status tsl_effect_reload(tsl_effect *effect, const void *bytes, size_t size,
                                                   tsl_error *error);

/* ---- Parameters ---- */

/* A parameter, or a part of one. It stands for its path, so it lasts through reloads, and works on any effect that has
 * that path. It will never grow. */
typedef struct tsl_parameter {
    uint64_t id;            /* 0 for null */
    uint16_t subscripts[4]; /* private */
} tsl_parameter;

/* By a path such as "World" or "lights[1].color", with at most four subscripts, each below 65535. An array of arrays is
 * one flat array. TSL_ERROR_NOT_FOUND names the path, and the likeliest spelling. Never allocates. */
TSL_API TSL_NODISCARD tsl_status tsl_effect_require(const tsl_effect *effect, const char *path,
                                                    tsl_parameter *parameter, tsl_error *error);

/* The same for a parameter that the effect need not have: null if there is no such thing. */
TSL_API tsl_parameter tsl_effect_find(const tsl_effect *effect, const char *path);

/* The first parameter with the semantic, in any letter case, or null. */
TSL_API tsl_parameter tsl_effect_find_semantic(const tsl_effect *effect, const char *semantic);

/* A value is a run of numbers with no padding: elements, then members, then a matrix's rows, as HLSL indexes them.
 * These calls work on the first `count`, and convert them as HLSL would. They give TSL_ERROR_STALE for a parameter that
 * is null or gone, and TSL_ERROR_ARGUMENT if it has fewer numbers, or is of another kind. If the effect's stack has a
 * debug callback, that hears why any setter, or tsl_effect_end, is refused. */
TSL_API TSL_NODISCARD tsl_status tsl_effect_set_floats(tsl_effect *effect, tsl_parameter parameter, const float *values,
                                                       size_t count);
TSL_API TSL_NODISCARD tsl_status tsl_effect_set_ints(tsl_effect *effect, tsl_parameter parameter, const int32_t *values,
                                                     size_t count);
TSL_API TSL_NODISCARD tsl_status tsl_effect_get_floats(const tsl_effect *effect, tsl_parameter parameter, float *values,
                                                       size_t count);
TSL_API TSL_NODISCARD tsl_status tsl_effect_get_ints(const tsl_effect *effect, tsl_parameter parameter, int32_t *values,
                                                     size_t count);
TSL_API TSL_NODISCARD tsl_status tsl_effect_set_float(tsl_effect *effect, tsl_parameter parameter, float value);
TSL_API TSL_NODISCARD tsl_status tsl_effect_set_int(tsl_effect *effect, tsl_parameter parameter, int32_t value);
TSL_API TSL_NODISCARD tsl_status tsl_effect_set_bool(tsl_effect *effect, tsl_parameter parameter, bool value);

/* `count` matrices of 4 by 4, row by row. A smaller matrix, such as a float4x3, takes the top left of each. One with
 * its translation in floats 12 to 14, as XNA, cglm and GLM store it, suits mul(position, matrix). A projection must
 * give depths from 0 to 1, as in Direct3D. */
TSL_API TSL_NODISCARD tsl_status tsl_effect_set_matrices(tsl_effect *effect, tsl_parameter parameter,
                                                         const float *values, size_t count);

/* Gives an OpenGL texture to a texture, or to a sampler in place of the one that it names. With 0, which each starts
 * with, a pass uses whatever the stack has on that unit. */
TSL_API TSL_NODISCARD tsl_status tsl_effect_set_texture(tsl_effect *effect, tsl_parameter parameter, uint32_t texture);

/* ---- Drawing ---- */

/* Names a pass. It holds nothing else, so it lasts through reloads. */
typedef struct tsl_pass {
    tsl_effect *effect;
    const char *technique; /* null means the one at `technique_index` */
    const char *name;      /* null means the technique's pass at `index` */
    /* Lends a shader that this pass lacks, with that shader's parameters and samplers, but no render state. It may be
     * of another effect. Without one, or if it and its own partners lack the shader too, the sprite effect lends it. */
    const struct tsl_pass *partner;
    uint32_t technique_index, index;
    uint32_t reserved[6];
} tsl_pass;

/* The same type under its module's name. A tsl_effect_pass is what reflection says of the pass. */
typedef tsl_pass tsl_effect_pass_name;

/* Pushes a level, sets the pass's states, samplers and program in it, commits, and uploads the values that the program
 * does not have yet. Links a program the first time that it is needed, and allocates only then.
 *   TSL_ERROR_NOT_FOUND     there is no such technique or pass
 *   TSL_ERROR_ARGUMENT      parameters give a state a value that it cannot have, or pick a shader past the array's end
 *   TSL_ERROR_UNSUPPORTED   the device lacks a state
 *   TSL_ERROR_SYSTEM        the driver refuses the program */
TSL_API TSL_NODISCARD tsl_status tsl_effect_begin(const tsl_pass *pass, tsl_error *error);

/* Does all that again but the push. Between draws of one pass, call it after changing a parameter, the alpha test or
 * the target; for other changes, tsl_state_commit is enough. This and the next give TSL_ERROR_STATE unless the top
 * level is one that tsl_effect_begin pushed. */
TSL_API TSL_NODISCARD tsl_status tsl_effect_commit(const tsl_pass *pass, tsl_error *error);

/* Pops. */
TSL_API TSL_NODISCARD tsl_status tsl_effect_end(const tsl_pass *pass);

/* Submits a draw with the pass's states over the stack's, and with the parameters' values as they are now. Its callback
 * has only to draw. */
TSL_API TSL_NODISCARD tsl_status tsl_effect_submit(const tsl_pass *pass, tsl_queue *queue, const tsl_draw *draw,
                                                   tsl_error *error);

/* Links the program that tsl_effect_begin would use now, so that a loading screen takes the wait. */
TSL_API TSL_NODISCARD tsl_status tsl_effect_prepare(const tsl_pass *pass, tsl_error *error);

/* ---- Reflection ----
 *
 * All of it lasts until the effect is reloaded or destroyed. Text is terminated, and empty where there is none. */

typedef int32_t tsl_effect_kind;
enum {
    TSL_KIND_BOOL = 0,
    TSL_KIND_INT = 1,
    TSL_KIND_UINT = 2,
    TSL_KIND_FLOAT = 3,
    TSL_KIND_STRUCT = 4,
    TSL_KIND_STRING = 5,
    TSL_KIND_TEXTURE = 6,
    TSL_KIND_SAMPLER = 7
};

/* The same under their module's name. */
enum {
    TSL_EFFECT_KIND_BOOL = TSL_KIND_BOOL,
    TSL_EFFECT_KIND_INT = TSL_KIND_INT,
    TSL_EFFECT_KIND_UINT = TSL_KIND_UINT,
    TSL_EFFECT_KIND_FLOAT = TSL_KIND_FLOAT,
    TSL_EFFECT_KIND_STRUCT = TSL_KIND_STRUCT,
    TSL_EFFECT_KIND_STRING = TSL_KIND_STRING,
    TSL_EFFECT_KIND_TEXTURE = TSL_KIND_TEXTURE,
    TSL_EFFECT_KIND_SAMPLER = TSL_KIND_SAMPLER
};

typedef int32_t tsl_effect_dimension;
enum {
    TSL_DIMENSION_ANY = 0,
    TSL_DIMENSION_1D = 1,
    TSL_DIMENSION_2D = 2,
    TSL_DIMENSION_3D = 3,
    TSL_DIMENSION_CUBE = 4,
    TSL_DIMENSION_ARRAY = 5
};

/* An element of a texture or a sampler. It will never grow. */
typedef struct tsl_effect_reference {
    uint32_t parameter; /* an index, or TSL_EFFECT_NONE */
    uint32_t element;
} tsl_effect_reference;

typedef struct tsl_effect_state {
    const char *name;          /* Direct3D's, such as "SrcBlend" */
    const char *text;          /* a constant as people write it, such as "SrcAlpha" */
    tsl_state_setting setting; /* its id is 0 if OpenGL has no such state */
    uint32_t is_computed;      /* 1 if parameters decide the value */
    uint32_t reserved[4];
} tsl_effect_state;

typedef struct tsl_effect_sampler {
    const tsl_effect_state *states;
    void *reserved[3];
    tsl_effect_reference texture;
    uint32_t state_count;
    uint32_t reserved_word;
} tsl_effect_sampler;

/* A parameter, an annotation or a member of a struct. A member has no value, strings, samplers or annotations. */
typedef struct tsl_effect_variable {
    const char *name;
    const char *semantic;
    const char *type_name; /* without an array's size: "float4x3", "Light", "sampler2D" */
    const struct tsl_effect_variable *members;
    const struct tsl_effect_variable *annotations;
    const tsl_state_value *values;      /* the default: `value_count` numbers, each of its own kind */
    const char *const *strings;         /* of a string: one an element */
    const tsl_effect_sampler *samplers; /* of a sampler: one an element */
    void *reserved[4];
    tsl_effect_kind kind;
    tsl_effect_dimension dimension; /* of a texture or a sampler */
    uint32_t rows, columns;         /* of a number; a vector is one row */
    uint32_t elements;              /* 0 if it is not an array */
    uint32_t value_count, member_count, annotation_count;
    uint32_t is_shared; /* 1 if it is declared so. Each effect has its own value all the same */
    uint32_t reserved_word;
} tsl_effect_variable;

/* A run of a parameter's numbers that a shader reads: `count` elements of `rows` by `columns`. */
typedef struct tsl_effect_uniform {
    const char *name; /* in the GLSL, such as "lights[1].color" */
    void *reserved[3];
    uint32_t parameter, first_value;
    tsl_effect_kind kind;
    uint32_t rows, columns, count;
    uint32_t block_offset; /* Vulkan: bytes into the shader's block, where each row of each element has 16 */
    uint32_t reserved_word;
} tsl_effect_uniform;

/* A sampler that a shader reads. Its Vulkan binding is its index in the shader's list. */
typedef struct tsl_effect_binding {
    const char *name; /* in the GLSL */
    void *reserved[3];
    tsl_effect_reference sampler;
    tsl_effect_reference texture; /* with none, whatever the sampler names */
    tsl_effect_dimension dimension;
    uint32_t unit; /* in OpenGL; a vertex shader's start at 16 */
} tsl_effect_binding;

/* An attribute, a varying or a colour output. Each is a vec4. */
typedef struct tsl_effect_port {
    const char *semantic; /* in capitals, with its index: "TEXCOORD0" */
    void *reserved[3];
    uint32_t location; /* of a varying, only in Vulkan */
    uint32_t reserved_word;
} tsl_effect_port;

typedef struct tsl_effect_shader {
    const char *entry;
    const char *profile;
    const tsl_effect_uniform *uniforms;
    const tsl_effect_binding *bindings;
    const tsl_effect_port *inputs;
    const tsl_effect_port *outputs;
    void *reserved[4];
    tsl_shader_stage stage;
    uint32_t uniform_count, binding_count, input_count, output_count;
    uint32_t block_size; /* Vulkan: samplers are in set 0 and the block in set 1; for a pixel shader, sets 2 and 3 */
} tsl_effect_shader;

/* `Texture[unit] = <t>` or `Sampler[unit] = <s>` in a pass. It will never grow. */
typedef struct tsl_effect_unit {
    uint32_t unit;
    tsl_effect_reference value;
} tsl_effect_unit;

typedef struct tsl_effect_pass {
    const char *name;
    const tsl_effect_variable *annotations;
    const tsl_effect_state *states; /* a later one wins */
    const tsl_effect_unit *units;
    /* By stage: no shader, one, or an array that parameters pick from. Each is an index, or TSL_EFFECT_NONE.
     * These hold the first two stages only; tsl_effect_pass_shader takes any. */
    const uint32_t *shaders[2];
    void *reserved[4];
    uint32_t shader_counts[2];
    uint32_t annotation_count, state_count, unit_count;
    uint32_t reserved_word;
} tsl_effect_pass;

typedef struct tsl_effect_technique {
    const char *name;
    const tsl_effect_variable *annotations;
    const tsl_effect_pass *passes;
    void *reserved[3];
    uint32_t annotation_count, pass_count;
} tsl_effect_technique;

typedef struct tsl_effect_info {
    const tsl_effect_variable *parameters;
    const tsl_effect_technique *techniques;
    const tsl_effect_shader *shaders;
    void *reserved[5];
    uint32_t parameter_count, technique_count, shader_count;
    uint32_t targets; /* TSL_TARGET_* bits. With none, the file only describes an effect */
} tsl_effect_info;

/* Never null: a null effect has nothing in it. */
TSL_API const tsl_effect_info *tsl_effect_reflect(const tsl_effect *effect);

/* What a parameter or a member is declared as; for an element, its array. Null if it is null or gone. */
TSL_API const tsl_effect_variable *tsl_effect_describe(const tsl_effect *effect, tsl_parameter parameter);

/* A null name means the first. Null if there is none. */
TSL_API const tsl_effect_technique *tsl_effect_find_technique(const tsl_effect *effect, const char *name);

/* The index of a pass's shader, or TSL_EFFECT_NONE. `choice` is 0 unless parameters pick from an array. */
TSL_API uint32_t tsl_effect_pass_shader(const tsl_effect_pass *pass, tsl_shader_stage stage, uint32_t choice);

/* The code of the shader with that index, for one TSL_TARGET_*, or null. It is aligned to 4 bytes, and a zero follows
 * it, so GLSL is a string. `size` may be null. */
TSL_API const void *tsl_effect_code(const tsl_effect *effect, uint32_t shader, uint32_t target, size_t *size);

#ifdef __cplusplus
}
#endif

#endif
