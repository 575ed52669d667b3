/* The checked tree, which every back end starts from.
 *
 * The checker leaves little to know about HLSL. Every conversion is a node; the operands of an operator have one type;
 * an argument has its parameter's type; and what can be said more simply has been, with temporaries where needed.
 * Operands are evaluated once each, from first to last, and none is skipped: &&, || and ?: do not short-circuit. A node
 * without side effects may be shared. Nothing recurses, and no tree is deeper than TSLI_MAX_DEPTH. */
#ifndef TASSEL_COMPILER_TREE_H
#define TASSEL_COMPILER_TREE_H

#include "compiler/states.h"
#include "compiler/types.h"

#define TSLI_MAX_NESTING 256 /* brackets and statements inside each other, and calls through functions */
#define TSLI_MAX_DEPTH 1024  /* operators in one chain */

#define TSLI_MAX_ITERATIONS 65025 /* in Direct3D 9: two loops of 255, one in the other */

#define TSLI_MAX_SIGHTINGS 900 /* in a shader. Those of one site become a chain of operators */

#define TSLI_LAST_EXACT_INTEGER 16777216.0 /* up to here a float holds every integer */

typedef struct tsli_expr tsli_expr;
typedef struct tsli_stmt tsli_stmt;
typedef struct tsli_variable tsli_variable;
typedef struct tsli_function tsli_function;
typedef struct tsli_shader tsli_shader;

typedef TSLI_LIST(tsli_expr *) tsli_exprs;
typedef TSLI_LIST(tsli_variable *) tsli_variables;
typedef TSLI_LIST(tsli_function *) tsli_functions;

/* ---- Expressions ---- */

/* Unless a comment says otherwise, an operation works on each component of scalars, vectors or matrices, and its
 * operands have the type of its result. */
typedef enum tsli_op {
    /* Any base but bool. Whole numbers divide toward zero, and a remainder has the sign of the dividend. */
    TSLI_OP_NEGATE,
    TSLI_OP_ADD,
    TSLI_OP_SUBTRACT,
    TSLI_OP_MULTIPLY,
    TSLI_OP_DIVIDE,
    TSLI_OP_MODULO,
    TSLI_OP_ABS,
    TSLI_OP_SIGN,
    TSLI_OP_MIN,
    TSLI_OP_MAX,
    TSLI_OP_CLAMP,

    /* The result is bool. Only the last two take bools. */
    TSLI_OP_LESS,
    TSLI_OP_LESS_EQUAL,
    TSLI_OP_GREATER,
    TSLI_OP_GREATER_EQUAL,
    TSLI_OP_EQUAL,
    TSLI_OP_NOT_EQUAL,

    /* Bools. ANY and ALL give a scalar. */
    TSLI_OP_NOT,
    TSLI_OP_AND,
    TSLI_OP_OR,
    TSLI_OP_ANY,
    TSLI_OP_ALL,

    /* The first operand is bools in the shape of the rest, or one bool; then the rest may be of any type of data. */
    TSLI_OP_SELECT,

    /* Whole numbers. Shader Model 3 has these only on constants. REINTERPRET keeps the bits and changes the base. */
    TSLI_OP_BIT_NOT,
    TSLI_OP_BIT_AND,
    TSLI_OP_BIT_OR,
    TSLI_OP_BIT_XOR,
    TSLI_OP_SHIFT_LEFT,
    TSLI_OP_SHIFT_RIGHT,
    TSLI_OP_REINTERPRET,

    /* Floats. As on Direct3D 9, SQRT, RSQRT, the logarithms and POW take the absolute value of their first operand, and
     * ROUND is floor(x + 0.5). A power with a constant exponent of 0 to 5 is WHOLE_POWER, which multiplies. */
    TSLI_OP_ACOS,
    TSLI_OP_ASIN,
    TSLI_OP_ATAN,
    TSLI_OP_ATAN2,
    TSLI_OP_CEIL,
    TSLI_OP_COS,
    TSLI_OP_COSH,
    TSLI_OP_DDX,
    TSLI_OP_DDY,
    TSLI_OP_EXP,
    TSLI_OP_EXP2,
    TSLI_OP_FLOOR,
    TSLI_OP_FRAC,
    TSLI_OP_FWIDTH,
    TSLI_OP_LERP,
    TSLI_OP_LOG,
    TSLI_OP_LOG2,
    TSLI_OP_POW,
    TSLI_OP_WHOLE_POWER, /* one operand; the exponent is `index`, from 2 to 5 */
    TSLI_OP_ROUND,
    TSLI_OP_RSQRT,
    TSLI_OP_SATURATE,
    TSLI_OP_SIN,
    TSLI_OP_SINH,
    TSLI_OP_SMOOTHSTEP,
    TSLI_OP_SQRT,
    TSLI_OP_STEP,
    TSLI_OP_TAN,
    TSLI_OP_TANH,
    TSLI_OP_TRUNC,
    TSLI_OP_ISINF, /* these two give bools */
    TSLI_OP_ISNAN,
    TSLI_OP_CLIP, /* void: discards the pixel if any component is below 0 */

    /* Float scalars or vectors, as wholes. */
    TSLI_OP_DOT, /* these three give a scalar */
    TSLI_OP_LENGTH,
    TSLI_OP_DISTANCE,
    TSLI_OP_NORMALIZE,
    TSLI_OP_CROSS,
    TSLI_OP_REFLECT,
    TSLI_OP_REFRACT, /* the third operand is a scalar */
    TSLI_OP_FACEFORWARD,
    TSLI_OP_LIT, /* three scalars give a float4 */

    /* Float matrices of at least 2 by 2; TRANSPOSE takes any base. PRODUCT is mul() of a vector and a matrix, a matrix
     * and a vector, or two matrices, whose inner sizes agree. */
    TSLI_OP_PRODUCT,
    TSLI_OP_TRANSPOSE,
    TSLI_OP_DETERMINANT
} tsli_op;

/* The operands of TSLI_EXPR_SAMPLE, by position. Those that a lookup lacks are null. */
enum {
    TSLI_SAMPLE_SAMPLER,    /* lacking for LOAD, SIZE and LEVEL_COUNT */
    TSLI_SAMPLE_TEXTURE,    /* only for a method, such as t.Sample(s, uv) */
    TSLI_SAMPLE_COORDINATE, /* float2 for 2D, else float3; ints for LOAD; lacking for the last two */
    TSLI_SAMPLE_EXTRA,      /* a scalar: the divisor, bias or level. For GRADIENT, the change along x */
    TSLI_SAMPLE_DDY,
    TSLI_SAMPLE_OFFSET, /* ints, in texels: a constant, or a cast with a `site` */
    TSLI_SAMPLE_OPERANDS
};

/* Each gives a float4, but SIZE the int2 or int3 size of a level, and LEVEL_COUNT an int. An offset and the last three
 * need Shader Model 4. No target has LEVEL_COUNT, so the checker has made sure that no output depends on it. */
typedef enum tsli_lookup {
    TSLI_LOOKUP_PLAIN,
    TSLI_LOOKUP_PROJECT,
    TSLI_LOOKUP_BIAS,
    TSLI_LOOKUP_LEVEL,
    TSLI_LOOKUP_GRADIENT,
    TSLI_LOOKUP_LOAD,
    TSLI_LOOKUP_SIZE,
    TSLI_LOOKUP_LEVEL_COUNT
} tsli_lookup;

/* Whether each number is in the range that Direct3D allows a texel offset. */
bool tsli_is_texel_offset(const double *values, uint32_t count);

typedef enum tsli_expr_kind {
    TSLI_EXPR_CONSTANT, /* `values`: a scalar, vector or matrix */
    TSLI_EXPR_VARIABLE, /* this and the next three can be assigned to */
    TSLI_EXPR_FIELD,    /* field `index` of a struct */
    TSLI_EXPR_INDEX,    /* an element, a row or a component, by an int */
    TSLI_EXPR_SWIZZLE,  /* the components `swizzle` of a scalar, vector or matrix */

    /* Converts each component. One component fills the result; a matrix gives a smaller one its top left corner; any
     * other data gives its first components. It also turns an object into a handle, and with a `site` back again. */
    TSLI_EXPR_CAST,
    /* The components of all operands in order, each converted. Arrays of strings, samplers and shaders too. */
    TSLI_EXPR_CONSTRUCT,

    TSLI_EXPR_OPERATION,
    TSLI_EXPR_SAMPLE, /* `lookup` in a texture of `dimension`, which is not 1D */
    TSLI_EXPR_CALL,   /* defaults are filled in; `out` arguments are written from first to last, on return */

    /* Each gives the target's new value, but POSTFIX its old one. The value is evaluated first, then the target's
     * indexes, which have no side effects. COMPOUND and POSTFIX store `target op value`. */
    TSLI_EXPR_ASSIGN,
    TSLI_EXPR_COMPOUND,
    TSLI_EXPR_POSTFIX,
    TSLI_EXPR_COMMA, /* the value of the last */

    /* These stand only in the values of globals, annotations and states. */
    TSLI_EXPR_STRING,
    TSLI_EXPR_SAMPLER_STATE,
    TSLI_EXPR_SHADER /* `shader`, which may be null */
} tsli_expr_kind;

typedef struct tsli_setting {
    const tsli_fx_state *state;
    uint32_t index;
    /* Has the state's type: a bool, int or float scalar; for a colour an int or a float4. What is known is a
     * TSLI_EXPR_CONSTANT, and anything else depends on parameters. A texture, sampler or shader is a global, an element
     * of one, a TSLI_EXPR_SHADER, or null for NULL; only the index of a shader need not be a constant. */
    tsli_expr *value;
    tsli_place place;
} tsli_setting;

typedef TSLI_LIST(tsli_setting) tsli_settings;

struct tsli_expr {
    tsli_expr_kind kind;
    tsli_op op;
    const tsli_type *type;
    tsli_place place;
    uint16_t depth;
    bool has_effects;       /* it assigns, discards, or calls a function that does so outside itself */
    bool changes_variables; /* one of those effects may change a variable other than a temporary */
    bool is_constant;       /* it needs no uniform, input or lookup, so that tsli_evaluate can do it */
    bool needs_derivatives; /* it compares neighbouring pixels, or calls a function that may */
    uint32_t count;
    tsli_expr **operands;
    union {
        const double *values; /* each as tsli_convert_number leaves it */
        tsli_variable *variable;
        tsli_function *function;
        tsli_shader *shader;
        const tsli_settings *states;
        const char *string;
        uint32_t index;
        /* Of a cast whose operand must be known once calls are inlined and loops unrolled: its number, from 1. The
         * shader's `sightings` list the values. */
        uint32_t site;
        const char *fault; /* of an index: the error if it is ever reached, since its constant is out of range */
        uint8_t swizzle[4];
        struct {
            tsli_lookup lookup;
            tsli_dimension dimension;
        };
    };
};

/* ---- Statements ---- */

typedef enum tsli_stmt_kind {
    TSLI_STMT_EXPR,
    TSLI_STMT_DECLARE, /* `variable` becomes its initializer, or zero */
    TSLI_STMT_BLOCK,
    TSLI_STMT_IF,     /* `expr` is one bool; `other` may be null */
    TSLI_STMT_FOR,    /* for (other; expr; step) body, where any but the body may be null. A while loop too */
    TSLI_STMT_DO,     /* do body while (expr) */
    TSLI_STMT_SWITCH, /* on an int. The cases stand directly in its body, and may fall through */
    TSLI_STMT_CASE,   /* `expr` is a TSLI_EXPR_CONSTANT, or null for default */
    TSLI_STMT_BREAK,
    TSLI_STMT_CONTINUE,
    TSLI_STMT_DISCARD,
    TSLI_STMT_RETURN /* `expr` is null in a void function */
} tsli_stmt_kind;

typedef enum tsli_hint {
    TSLI_HINT_NONE,
    TSLI_HINT_UNROLL,
    TSLI_HINT_LOOP,
    TSLI_HINT_BRANCH,
    TSLI_HINT_FLATTEN
} tsli_hint;

/* `body` and `other` are the first of a list. */
struct tsli_stmt {
    tsli_stmt_kind kind;
    tsli_place place;
    tsli_hint hint;
    uint32_t unroll_count; /* of [unroll(n)], after which many iterations the loop ends in any case; or 0 */
    tsli_expr *expr, *step;
    /* Of a flattened loop that might never end in a pixel which runs it only to keep in step: whether this is such a
     * pixel, which then leaves after `idle_limit` iterations. Direct3D 9's loops end by themselves. */
    tsli_expr *is_idle;
    uint32_t idle_limit;
    tsli_variable *variable;
    tsli_stmt *body, *other, *next;
};

/* ---- Variables and functions ---- */

typedef enum tsli_storage {
    TSLI_UNIFORM,   /* a parameter of the effect. If it is written, each run of a shader has its own copy */
    TSLI_STATIC,    /* a global of each run of a shader, even if it is declared in a function */
    TSLI_LOCAL,     /* only data: a local sampler or texture is replaced by what it stands for */
    TSLI_TEMPORARY, /* the checker's own, with no declaration; it is written before it is read */
    TSLI_PARAMETER,
    /* These two are float4. But TSLI_USAGE_VERTEX_ID and TSLI_USAGE_INSTANCE_ID are an int, and from Shader Model 4 on
     * the integers that pass between the stages are an int4. */
    TSLI_INPUT,
    TSLI_OUTPUT,
    TSLI_ANNOTATION
} tsli_storage;

/* Direct3D 9's D3DDECLUSAGE, and then what it lacks. */
typedef enum tsli_usage {
    TSLI_USAGE_POSITION,
    TSLI_USAGE_BLENDWEIGHT,
    TSLI_USAGE_BLENDINDICES,
    TSLI_USAGE_NORMAL,
    TSLI_USAGE_PSIZE,
    TSLI_USAGE_TEXCOORD,
    TSLI_USAGE_TANGENT,
    TSLI_USAGE_BINORMAL,
    TSLI_USAGE_TESSFACTOR,
    TSLI_USAGE_POSITIONT,
    TSLI_USAGE_COLOR,
    TSLI_USAGE_FOG,
    TSLI_USAGE_DEPTH,
    TSLI_USAGE_SAMPLE,
    TSLI_USAGE_VPOS,  /* a pixel shader's VPOS, SV_Position or POSITION0 */
    TSLI_USAGE_VFACE, /* positive for a clockwise face, and negative for the other */
    TSLI_USAGE_VERTEX_ID,
    TSLI_USAGE_INSTANCE_ID,
    TSLI_USAGE_CUSTOM /* any other word; the variable's name has it */
} tsli_usage;

/* register(c4), register(vs, c4) or register(ps_3_0, s1). */
typedef struct tsli_register {
    const char *profile; /* in lower case: "", "vs", "ps" or a whole profile */
    char bank;           /* in lower case */
    uint32_t number;
    tsli_place place;
} tsli_register;

typedef TSLI_LIST(tsli_register) tsli_registers;

struct tsli_variable {
    tsli_name *name, *semantic; /* the semantic is as written, or null */
    const tsli_type *type;
    tsli_storage storage;
    tsli_place place;
    uint32_t id; /* counts all variables from 0, for a back end's tables */
    bool is_const, is_shared;
    bool is_in, is_out, is_uniform; /* of a function's parameter */
    bool is_written;                /* anywhere, other than by its initializer */
    bool is_settled;                /* a local that is never written, and starts from constants and other such locals */
    bool outlives_for;              /* declared in a for's first clause, and used after the loop */

    tsli_expr *initializer; /* of its own type, or null. A parameter's is its default */
    /* Data that is known, or null: the value of a const local or static, or the default of a uniform or annotation. */
    const double *values;

    uint32_t parameter; /* of a uniform: its index in the program's list */
    tsli_variables annotations;
    tsli_registers registers;

    /* An input or output is named by its semantic in capitals with its index, such as "COLOR0" for SV_Target. */
    tsli_usage usage;
    uint32_t usage_index;
    uint32_t width; /* how many components the source declared; the rest of an output are written as (0, 0, 0, 1) */
    tsli_interpolation interpolation;
};

static inline bool tsli_is_global(const tsli_variable *variable) {
    return variable->storage == TSLI_UNIFORM || variable->storage == TSLI_STATIC;
}

/* The input or output in the list that has this semantic, or null. */
tsli_variable *tsli_find_port(const tsli_variables *ports, const tsli_name *semantic);

/* What some shaders cannot do, or may do only with a warning. */
typedef enum tsli_restriction {
    TSLI_PIXEL_ONLY,   /* the text says what a vertex shader cannot do */
    TSLI_MODEL_4_ONLY, /* it says what fxc refuses before Shader Model 4 */
    TSLI_UNSUPPORTED,  /* it is an error in any shader */
    TSLI_RESTRICTIONS
} tsli_restriction;

typedef struct tsli_remark {
    const char *text;
    tsli_place place;
} tsli_remark;

struct tsli_function {
    tsli_name *name, *semantic;
    const tsli_type *result; /* void or data */
    tsli_variables parameters;
    tsli_stmt *body;
    tsli_place place;
    uint32_t id;
    bool is_defined;
    bool has_effects; /* it discards, or writes a global */
    bool is_pure;     /* its result follows from its arguments and constants */
    bool needs_derivatives;
    bool needs_survey; /* it has a cast with a `site`, an index with a `fault`, or a TSLI_LOOKUP_LEVEL_COUNT */

    /* What its body names, perhaps more than once. */
    tsli_functions callees;
    tsli_variables globals;
    tsli_remark restrictions[TSLI_RESTRICTIONS]; /* the first of each kind in its body; the text may be null */
    tsli_function *next_overload;
    tsli_shader *shader; /* the latest made from it without arguments, which an equal `compile` shares */
};

/* ---- The effect ---- */

/* A value that the cast with this `site` has, somewhere in a shader: an object, or else a texel offset. */
typedef struct tsli_sighting {
    uint32_t site;
    const tsli_variable *object;
    uint32_t element;
    double offset[3];
} tsli_sighting;

typedef TSLI_LIST(tsli_sighting) tsli_sightings;

/* One `compile` expression. To run it, give each static in `globals` its initializer or zero, in order, and run `main`,
 * which reads the inputs, calls the entry function with its uniform arguments, and writes every output once. */
struct tsli_shader {
    tsl_shader_stage stage;
    const char *profile;   /* as written, in lower case */
    uint32_t major, minor; /* 2 and 0 for ps_2_0; a minor of 1 for 2_a, 2_b and 2_x; 4 and 0 for ps_4_0_level_9_3 */
    uint32_t level;        /* 1 to 3 for a level_9 profile, else 0 */
    tsli_place place;
    uint32_t id; /* its index in the program's list */
    tsli_function *entry, *main;
    tsli_variables inputs, outputs;

    /* All that `main` can reach: globals in the order of their declaration, and functions after those that they call.
     */
    tsli_variables globals;
    tsli_functions functions;
    tsli_sightings sightings; /* each once */

    /* By function, a body in which neighbouring pixels reach every derivative together; or null if they do already. */
    tsli_stmt *const *flattened;
};

static inline const tsli_stmt *tsli_body_of(const tsli_function *function, tsli_stmt *const *flattened) {
    return flattened ? flattened[function->id] : function->body;
}

/* Whether the shader has the arithmetic of Direct3D 9, where integers are floats and 0 / 0 is 0. */
static inline bool tsli_is_before_model_4(const tsli_shader *shader) {
    return shader->major < 4 || shader->level > 0;
}

typedef struct tsli_pass {
    tsli_name *name; /* or null */
    tsli_variables annotations;
    tsli_settings states; /* in the source's order, the shaders among them */
    tsli_place place;
} tsli_pass;

typedef struct tsli_technique {
    tsli_name *name; /* or null */
    tsli_variables annotations;
    TSLI_LIST(tsli_pass) passes;
    tsli_place place;
} tsli_technique;

typedef struct tsli_program {
    tsli_variables parameters; /* every uniform in order, strings, textures, samplers and shaders too */
    TSLI_LIST(tsli_technique) techniques;
    TSLI_LIST(tsli_shader *) shaders; /* with the desc's `profile`, just that one; its uniform arguments are globals */
    uint32_t variable_count, function_count, struct_count, site_count;
    bool has_large_integers; /* some literal is past TSLI_LAST_EXACT_INTEGER */
} tsli_program;

/* The register of `bank` that a variable asks for in a shader, or null. The most exact profile wins. */
const tsli_register *tsli_register_for(const tsli_variable *variable, const tsli_shader *shader, char bank);

/* Whether the node itself, rather than an operand or a function, compares neighbouring pixels. */
bool tsli_is_derivative(const tsli_expr *expr);

/* Whether it follows from constants and settled locals alone, so that tsli_evaluate_in can work it out. */
bool tsli_is_settled(const tsli_expr *expr);

/* Element `index` of the initializer of a string, sampler or shader, or of a flattened array of them. Null if there is
 * no initializer. */
const tsli_expr *tsli_object_element(const tsli_variable *variable, uint32_t index);

#endif
