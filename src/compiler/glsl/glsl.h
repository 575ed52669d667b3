/* The GLSL back end. A shader is written once, in what GLSL 330, GLSL ES 300 and Vulkan's GLSL have in common; only its
 * declarations and its last lines differ by target.
 *
 * A floatRxC is a matRxC, whose GLSL columns are HLSL's rows. So m[i] and constructors read the same, and mul(a, b) is
 * b * a. A matrix with one row or column is a vector, and one of ints or bools an array of vectors. */
#ifndef TASSEL_COMPILER_GLSL_GLSL_H
#define TASSEL_COMPILER_GLSL_GLSL_H

#include "compiler/check/nodes.h"

/* One sampler or texture, or the start of an array of them. */
typedef struct tsli_glsl_object {
    const tsli_variable *global; /* or null */
    uint32_t element;
} tsli_glsl_object;

typedef struct tsli_glsl_variable {
    const char *name;
    uint32_t stamp;          /* of a local or a temporary: the function that has declared it */
    tsli_glsl_object object; /* what a parameter stands for in this copy of its function */
    tsli_variable *vectors;  /* of a packed uniform: the array that GLSL declares, once it has been needed */
} tsli_glsl_variable;

/* A struct, or a box: GLSL has no array of arrays, so the inner one is the member `at` of a struct. */
typedef struct tsli_glsl_struct {
    const tsli_type *type;
    const char *name, **fields;
    uint32_t stamp; /* the shader that has declared it */
} tsli_glsl_struct;

/* What a copy of a function knows of one argument. */
typedef struct tsli_glsl_argument {
    tsli_glsl_object object;
    const double *value; /* of a switch; else null */
} tsli_glsl_argument;

/* A function for certain samplers, textures and switches. GLSL can neither pair the first two nor leave a sampler's
 * dimension open, so they are not passed. A switch is a constant from `compile`, or a constant bool; a copy leaves out
 * the branches that it rules out, whose samplers must not take units, and may not even be of the right kind. */
typedef struct tsli_glsl_copy {
    const tsli_function *function;
    const tsli_glsl_argument *arguments;
    bool gives_zero; /* in place of void, so that it can be called in a comma */
    const char *name;
    tsli_text text;
    struct tsli_glsl_copy *next; /* of the same function */
} tsli_glsl_copy;

typedef struct tsli_glsl_binding {
    tsli_glsl_object sampler, texture;
    tsli_dimension dimension;
    const char *name;
    tsli_place place;
    uint32_t unit;
} tsli_glsl_binding;

typedef struct tsli_glsl_reservation {
    const char *profile;
    uint32_t units; /* a bit each */
} tsli_glsl_reservation;

/* The functions that we write where GLSL has none, or one that means something else. */
typedef enum tsli_glsl_helper {
    TSLI_HELPER_ACOS,
    TSLI_HELPER_ATAN2,
    TSLI_HELPER_CLIP,
    TSLI_HELPER_CLIP_STEP, /* for a comma */
    TSLI_HELPER_DIVIDE,
    TSLI_HELPER_FMOD,
    TSLI_HELPER_IDIV,
    TSLI_HELPER_IMOD, /* after the one that it calls */
    TSLI_HELPER_NORMALIZE,
    TSLI_HELPER_POW,
    TSLI_HELPER_LIT,
    TSLI_HELPER_SMOOTHSTEP,
    TSLI_HELPER_POWER_2, /* and the next three, to 5 */
    TSLI_HELPER_COUNT = TSLI_HELPER_POWER_2 + 4
} tsli_glsl_helper;

typedef TSLI_LIST(tsli_name *) tsli_names;

typedef struct tsli_glsl {
    tsli_compiler *c;
    tsli_checker k; /* over `program`, a copy that counts our own temporaries too */
    tsli_program program;
    const uint32_t *parameters; /* each uniform's index in the .tfx */

    /* For the whole effect, so that any two of its shaders link. */
    const char **uniform_names;
    TSLI_LIST(tsli_glsl_reservation) reservations;
    tsli_glsl_struct *structs;
    TSLI_LIST(tsli_glsl_struct *) boxes;
    tsli_names varyings;             /* by their location in Vulkan */
    const tsli_variables *unwritten; /* by vertex shader: what its pixel shaders read and it does not write */
    TSLI_LIST(tsli_glsl_variable) variables;
    tsli_glsl_copy **copies; /* by function */
    uint32_t renamed;        /* gives a fresh number at once to a name that many want */

    /* For the shader at hand. */
    const tsli_shader *shader;
    tsli_names shader_names;
    tsli_text declared_structs;
    TSLI_LIST(tsli_glsl_copy *) wanted;
    TSLI_LIST(tsli_glsl_binding) bindings;
    uint8_t helpers[TSLI_HELPER_COUNT]; /* a bit a width */
    bool uses_window;

    /* For the function at hand. */
    tsli_text out, temporaries;
    tsli_names local_names;
    uint32_t function_stamp, temporary_count, indent;
    bool gives_zero;
} tsli_glsl;

static inline void tsli_glsl_put(tsli_glsl *g, const char *text) {
    tsli_put(g->c, &g->out, text);
}

/* ---- names.c ---- */

/* `wanted`, or the nearest name that GLSL allows and nothing else has. It is listed in `scope`, if there is one. */
const char *tsli_glsl_claim(tsli_glsl *g, const char *wanted, tsli_names *scope);

/* Frees the names after the first `kept`. */
void tsli_glsl_release(tsli_names *scope, uint32_t kept);

/* The nearest name that GLSL allows. */
tsli_name *tsli_glsl_allowed(tsli_glsl *g, const char *wanted);

/* Valid until the next call. */
tsli_glsl_variable *tsli_glsl_about(tsli_glsl *g, const tsli_variable *variable);

/* ---- types.c ---- */

/* Whether GLSL has it as an array, and whether it is an array of such. */
bool tsli_glsl_is_array(const tsli_type *type);
bool tsli_glsl_is_boxed(const tsli_type *type);

/* These declare whatever struct they name. */
const char *tsli_glsl_type(tsli_glsl *g, const tsli_type *type);
const char *tsli_glsl_element_type(tsli_glsl *g, const tsli_type *array);
const tsli_glsl_struct *tsli_glsl_struct_of(tsli_glsl *g, const tsli_type *type);
void tsli_glsl_declare(tsli_glsl *g, tsli_text *text, const tsli_type *type, const char *name);

/* A constant expression. Null values are zeros. */
void tsli_glsl_values(tsli_glsl *g, const tsli_type *type, const double *values);

/* ---- restate.c, regroup.c, order.c, choices.c and integers.c ---- */

/* An expression that means the same, and whose top node GLSL can say. */
tsli_expr *tsli_glsl_restate(tsli_glsl *g, tsli_expr *expr);

/* Steps of that. Each gives `expr` itself if there is nothing to do. */
tsli_expr *tsli_glsl_cast(tsli_checker *k, tsli_expr *expr);
tsli_expr *tsli_glsl_construct(tsli_checker *k, tsli_expr *expr);
tsli_expr *tsli_glsl_in_order(tsli_checker *k, tsli_expr *expr);
tsli_expr *tsli_glsl_choose(tsli_glsl *g, tsli_expr *expr);
tsli_expr *tsli_glsl_integers(tsli_glsl *g, tsli_expr *expr);

/* WebGL has no ?: for arrays and structs, and glslang makes invalid SPIR-V of it for arrays. */
static inline bool tsli_glsl_can_select(const tsli_type *type) {
    return tsli_is_numeric(type) && !tsli_glsl_is_array(type);
}

/* The int that the handle of an object is in this shader. */
tsli_expr *tsli_glsl_handle_of(tsli_glsl *g, tsli_glsl_object object);

/* The one number that fills a vector or matrix, or null. */
tsli_expr *tsli_glsl_spread_scalar(tsli_glsl *g, tsli_expr *expr);

/* ---- sequences.c ---- */

/* Whether it is data that GLSL has as an array, or that holds one. No comma may have such an operand. */
bool tsli_glsl_has_array(const tsli_type *type);

/* Restates `expr`, and gives its value without the commas around it, whose other operands go to `steps`. */
tsli_expr *tsli_glsl_take_steps(tsli_glsl *g, tsli_exprs *steps, tsli_expr *expr);

/* The last step of restating: f((a, array)) becomes (a, f(array)). */
tsli_expr *tsli_glsl_lift_steps(tsli_glsl *g, tsli_expr *expr);

/* An operand for a comma that has the effects of `expr`, which is restated. A void call or clip gives an int. */
tsli_expr *tsli_glsl_as_step(tsli_glsl *g, tsli_expr *expr);

/* ---- expressions.c, helpers.c and statements.c ---- */

/* As an argument or a value, where a comma needs parentheses. */
void tsli_glsl_expr(tsli_glsl *g, tsli_expr *expr);

/* The helper that does a division or a remainder of these operands, or TSLI_HELPER_COUNT if GLSL's operator will do. */
tsli_glsl_helper tsli_glsl_division_helper(const tsli_glsl *g, tsli_op op, const tsli_expr *a, const tsli_expr *b);

/* The name of a helper for vectors of `width`, which the shader will then define. */
const char *tsli_glsl_use_helper(tsli_glsl *g, tsli_glsl_helper helper, uint32_t width);
void tsli_glsl_define_helpers(tsli_glsl *g, tsli_text *text);

/* Stops at a return that is sure to be reached, and says whether it did. */
bool tsli_glsl_statements(tsli_glsl *g, const tsli_stmt *stmt);

/* A statement that gives a declared variable its initializer, or zero. */
void tsli_glsl_initialize(tsli_glsl *g, tsli_variable *variable);

/* ---- functions.c ---- */

/* The value of an expression in this copy of its function, or null. */
const double *tsli_glsl_known(tsli_glsl *g, const tsli_expr *expr);

/* The name of the copy that a call goes to, which is then among those wanted. */
const char *tsli_glsl_copy_name(tsli_glsl *g, const tsli_expr *call);
void tsli_glsl_write_copy(tsli_glsl *g, tsli_glsl_copy *copy);

/* The second puts the function's temporaries and its body in `text`. */
void tsli_glsl_begin_function(tsli_glsl *g);
void tsli_glsl_end_function(tsli_glsl *g, tsli_text *text);

/* ---- samplers.c, uniforms.c and shader.c ---- */

static inline bool tsli_glsl_same_object(tsli_glsl_object a, tsli_glsl_object b) {
    return a.global == b.global && a.element == b.element;
}

/* What a sampler or a texture, whose indexes are constants, stands for. `expr` may be null. */
tsli_glsl_object tsli_glsl_resolve(tsli_glsl *g, const tsli_expr *expr);

/* The name of the sampler uniform that a lookup reads. */
const char *tsli_glsl_binding_name(tsli_glsl *g, const tsli_expr *lookup);

/* Reads a uniform array of matrices that are not square, or an element of one, from the vectors that hold it. Gives any
 * other `expr` as it is. */
tsli_expr *tsli_glsl_unpack(tsli_glsl *g, tsli_expr *expr);

/* Both fill in their part of `shader`, and add their declarations for OpenGL and for Vulkan. */
void tsli_glsl_bindings(tsli_glsl *g, tsli_tfx_shader *shader, tsli_text *opengl, tsli_text *vulkan);
void tsli_glsl_uniforms(tsli_glsl *g, tsli_tfx_shader *shader, tsli_text *opengl, tsli_text *vulkan);

/* Every shader of the program, with its GLSL for each of `targets`. */
tsli_tfx_shader *tsli_write_glsl(tsli_compiler *c, const tsli_program *program, const uint32_t *parameters,
                                 uint32_t targets);

/* The lists for `unwritten`. */
tsli_variables *tsli_glsl_find_unwritten(tsli_compiler *c, const tsli_program *program);

#endif
