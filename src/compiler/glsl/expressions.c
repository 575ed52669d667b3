/* Writing expressions, with no more parentheses than they need. */
#include "compiler/glsl/glsl.h"

typedef enum glexpr_rank {
    GLEXPR_ASSIGN,
    GLEXPR_CHOICE,
    GLEXPR_OR,
    GLEXPR_AND,
    GLEXPR_BIT_OR,
    GLEXPR_BIT_XOR,
    GLEXPR_BIT_AND,
    GLEXPR_EQUALITY,
    GLEXPR_ORDER,
    GLEXPR_SHIFT,
    GLEXPR_SUM,
    GLEXPR_PRODUCT,
    GLEXPR_PREFIX,
    GLEXPR_ATOM
} glexpr_rank;

typedef struct glexpr_form {
    const char *symbol;   /* null for a function */
    const char *function; /* beside a symbol, it is for vectors */
    glexpr_rank rank;
    uint8_t scalars; /* a bit for each operand that may be one number, if all of them are */
    bool takes_size; /* the first operand goes through abs() */
} glexpr_form;

static const glexpr_form glexpr_forms[TSLI_OP_DETERMINANT + 1] = {
    [TSLI_OP_NEGATE] = {"-", NULL, GLEXPR_PREFIX, 0, false},
    [TSLI_OP_ADD] = {"+", NULL, GLEXPR_SUM, 0, false},
    [TSLI_OP_SUBTRACT] = {"-", NULL, GLEXPR_SUM, 0, false},
    [TSLI_OP_MULTIPLY] = {"*", NULL, GLEXPR_PRODUCT, 0, false},
    [TSLI_OP_DIVIDE] = {"/", NULL, GLEXPR_PRODUCT, 0, false},
    [TSLI_OP_MODULO] = {"%", NULL, GLEXPR_PRODUCT, 0, false},
    [TSLI_OP_ABS] = {.function = "abs"},
    [TSLI_OP_SIGN] = {.function = "sign"},
    [TSLI_OP_MIN] = {.function = "min", .scalars = 2},
    [TSLI_OP_MAX] = {.function = "max", .scalars = 2},
    [TSLI_OP_CLAMP] = {.function = "clamp", .scalars = 6},
    [TSLI_OP_LESS] = {"<", "lessThan", GLEXPR_ORDER, 0, false},
    [TSLI_OP_LESS_EQUAL] = {"<=", "lessThanEqual", GLEXPR_ORDER, 0, false},
    [TSLI_OP_GREATER] = {">", "greaterThan", GLEXPR_ORDER, 0, false},
    [TSLI_OP_GREATER_EQUAL] = {">=", "greaterThanEqual", GLEXPR_ORDER, 0, false},
    [TSLI_OP_EQUAL] = {"==", "equal", GLEXPR_EQUALITY, 0, false},
    [TSLI_OP_NOT_EQUAL] = {"!=", "notEqual", GLEXPR_EQUALITY, 0, false},
    [TSLI_OP_NOT] = {"!", "not", GLEXPR_PREFIX, 0, false},
    [TSLI_OP_AND] = {"&&", NULL, GLEXPR_AND, 0, false},
    [TSLI_OP_OR] = {"||", NULL, GLEXPR_OR, 0, false},
    [TSLI_OP_ANY] = {.function = "any"},
    [TSLI_OP_ALL] = {.function = "all"},
    [TSLI_OP_SELECT] = {"?", "mix", GLEXPR_CHOICE, 0, false},
    [TSLI_OP_BIT_NOT] = {"~", NULL, GLEXPR_PREFIX, 0, false},
    [TSLI_OP_BIT_AND] = {"&", NULL, GLEXPR_BIT_AND, 0, false},
    [TSLI_OP_BIT_OR] = {"|", NULL, GLEXPR_BIT_OR, 0, false},
    [TSLI_OP_BIT_XOR] = {"^", NULL, GLEXPR_BIT_XOR, 0, false},
    [TSLI_OP_SHIFT_LEFT] = {"<<", NULL, GLEXPR_SHIFT, 0, false},
    [TSLI_OP_SHIFT_RIGHT] = {">>", NULL, GLEXPR_SHIFT, 0, false},
    [TSLI_OP_ATAN] = {.function = "atan"},
    [TSLI_OP_CEIL] = {.function = "ceil"},
    [TSLI_OP_COS] = {.function = "cos"},
    [TSLI_OP_COSH] = {.function = "cosh"},
    [TSLI_OP_DDX] = {.function = "dFdx"},
    [TSLI_OP_DDY] = {.function = "dFdy"},
    [TSLI_OP_EXP] = {.function = "exp"},
    [TSLI_OP_EXP2] = {.function = "exp2"},
    [TSLI_OP_FLOOR] = {.function = "floor"},
    [TSLI_OP_FRAC] = {.function = "fract"},
    [TSLI_OP_FWIDTH] = {.function = "fwidth"},
    [TSLI_OP_LERP] = {.function = "mix", .scalars = 4},
    [TSLI_OP_LOG] = {.function = "log", .takes_size = true},
    [TSLI_OP_LOG2] = {.function = "log2", .takes_size = true},
    [TSLI_OP_POW] = {.function = "pow", .takes_size = true},
    [TSLI_OP_RSQRT] = {.function = "inversesqrt", .takes_size = true},
    [TSLI_OP_SIN] = {.function = "sin"},
    [TSLI_OP_SINH] = {.function = "sinh"},
    [TSLI_OP_SQRT] = {.function = "sqrt", .takes_size = true},
    [TSLI_OP_STEP] = {.function = "step", .scalars = 1},
    [TSLI_OP_TAN] = {.function = "tan"},
    [TSLI_OP_TANH] = {.function = "tanh"},
    [TSLI_OP_TRUNC] = {.function = "trunc"},
    [TSLI_OP_ISINF] = {.function = "isinf"},
    [TSLI_OP_ISNAN] = {.function = "isnan"},
    [TSLI_OP_DOT] = {.function = "dot"},
    [TSLI_OP_LENGTH] = {.function = "length"},
    [TSLI_OP_DISTANCE] = {.function = "distance"},
    [TSLI_OP_NORMALIZE] = {.function = "normalize"},
    [TSLI_OP_CROSS] = {.function = "cross"},
    [TSLI_OP_REFLECT] = {.function = "reflect"},
    [TSLI_OP_REFRACT] = {.function = "refract"},
    [TSLI_OP_FACEFORWARD] = {.function = "faceforward"},
    [TSLI_OP_PRODUCT] = {"*", NULL, GLEXPR_PRODUCT, 0, false},
    [TSLI_OP_TRANSPOSE] = {.function = "transpose"},
    [TSLI_OP_DETERMINANT] = {.function = "determinant"},
};

/* Writes an expression that binds at least as tightly as `least`. */
static void glexpr_write(tsli_glsl *g, tsli_expr *expr, glexpr_rank least);

static void glexpr_open(tsli_glsl *g, glexpr_rank rank, glexpr_rank least) {
    if (rank < least) {
        tsli_glsl_put(g, "(");
    }
}

static void glexpr_close(tsli_glsl *g, glexpr_rank rank, glexpr_rank least) {
    if (rank < least) {
        tsli_glsl_put(g, ")");
    }
}

/* Leaves out operands that are null, or samplers and textures. */
static void glexpr_list(tsli_glsl *g, tsli_expr *const *operands, uint32_t count, const char *separator) {
    for (uint32_t i = 0; i < count; i++) {
        if (operands[i] && tsli_is_data(operands[i]->type)) {
            tsli_glsl_put(g, separator);
            glexpr_write(g, operands[i], GLEXPR_ASSIGN);
            separator = ", ";
        }
    }
}

static void glexpr_call(tsli_glsl *g, const char *name, tsli_expr *const *operands, uint32_t count) {
    tsli_glsl_put(g, name);
    tsli_glsl_put(g, "(");
    glexpr_list(g, operands, count, "");
    tsli_glsl_put(g, ")");
}

static void glexpr_variable(tsli_glsl *g, const tsli_variable *variable) {
    tsli_glsl_variable *about = tsli_glsl_about(g, variable);
    if (variable->storage == TSLI_TEMPORARY && about->stamp != g->function_stamp) {
        about->stamp = g->function_stamp;
        about->name = tsli_format(g->c, "_%u", ++g->temporary_count);
        tsli_put(g->c, &g->temporaries, "    ");
        tsli_glsl_declare(g, &g->temporaries, variable->type, about->name);
        tsli_put(g->c, &g->temporaries, ";\n");
    }
    if (variable->storage != TSLI_LOCAL || about->stamp == g->function_stamp) {
        tsli_glsl_put(g, about->name);
    } else {
        /* A const local, in the value of a static. */
        tsli_glsl_put(g, "(");
        tsli_glsl_values(g, variable->type, variable->values);
        tsli_glsl_put(g, ")");
    }
}

static void glexpr_part(tsli_glsl *g, const tsli_expr *expr) {
    const tsli_type *whole = expr->operands[0]->type;
    glexpr_write(g, expr->operands[0], GLEXPR_ATOM);
    if (expr->kind == TSLI_EXPR_INDEX) {
        tsli_glsl_put(g, "[");
        glexpr_write(g, expr->operands[1], GLEXPR_ASSIGN);
        tsli_glsl_put(g, tsli_glsl_is_boxed(whole) ? "].at" : "]");
        return;
    }
    char letters[5] = {0};
    for (uint32_t i = 0; expr->kind == TSLI_EXPR_SWIZZLE && i < expr->type->components; i++) {
        letters[i] = "xyzw"[expr->swizzle[i]];
    }
    tsli_glsl_put(g, ".");
    tsli_glsl_put(g, expr->kind == TSLI_EXPR_FIELD ? tsli_glsl_struct_of(g, whole)->fields[expr->index] : letters);
}

static void glexpr_construct(tsli_glsl *g, const tsli_expr *expr) {
    if (!tsli_glsl_is_boxed(expr->type)) {
        glexpr_call(g, tsli_glsl_type(g, expr->type), expr->operands, expr->count);
        return;
    }
    tsli_glsl_put(g, tsli_glsl_type(g, expr->type));
    for (uint32_t i = 0; i < expr->count; i++) {
        tsli_glsl_put(g, i ? ", " : "(");
        glexpr_call(g, tsli_glsl_element_type(g, expr->type), &expr->operands[i], 1);
    }
    tsli_glsl_put(g, ")");
}

/* False only if it is plain that no component is `value`. */
static bool glexpr_may_be(const tsli_expr *expr, double value) {
    while (expr->kind == TSLI_EXPR_CAST && tsli_is_numeric(expr->operands[0]->type) &&
           (expr->type->base == TSLI_FLOAT || expr->type->base == expr->operands[0]->type->base)) {
        expr = expr->operands[0];
    }
    const double *values = expr->kind == TSLI_EXPR_CONSTANT ? expr->values : NULL;
    values = expr->kind == TSLI_EXPR_VARIABLE && expr->is_constant ? expr->variable->values : values;
    for (uint32_t i = 0; values && i < expr->type->components; i++) {
        if (values[i] == value) {
            return true;
        }
    }
    return !values;
}

tsli_glsl_helper tsli_glsl_division_helper(const tsli_glsl *g, tsli_op op, const tsli_expr *a, const tsli_expr *b) {
    tsli_base base = a->type->base;
    if ((op != TSLI_OP_DIVIDE && op != TSLI_OP_MODULO) || base == TSLI_UINT) {
        return TSLI_HELPER_COUNT;
    }
    if (op == TSLI_OP_MODULO) {
        return base == TSLI_INT ? TSLI_HELPER_IMOD : TSLI_HELPER_FMOD;
    }
    if (base == TSLI_INT) {
        return glexpr_may_be(b, -1) ? TSLI_HELPER_IDIV : TSLI_HELPER_COUNT;
    }
    bool may_be_nan = glexpr_may_be(a, 0) && glexpr_may_be(b, 0) && !tsli_is_grid(a->type);
    return may_be_nan && tsli_is_before_model_4(g->shader) ? TSLI_HELPER_DIVIDE : TSLI_HELPER_COUNT;
}

/* The function of our own that does an operation, or a built-in one whose name depends on its types; or null. */
static const char *glexpr_special_function(tsli_glsl *g, const tsli_expr *expr) {
    static const char *const to_float[] = {[TSLI_INT] = "intBitsToFloat", [TSLI_UINT] = "uintBitsToFloat"};
    static const char *const from_float[] = {[TSLI_INT] = "floatBitsToInt", [TSLI_UINT] = "floatBitsToUint"};
    const tsli_type *type = expr->operands[0]->type;
    switch (expr->op) {
    case TSLI_OP_DIVIDE:
    case TSLI_OP_MODULO: {
        tsli_glsl_helper helper = tsli_glsl_division_helper(g, expr->op, expr->operands[0], expr->operands[1]);
        return helper == TSLI_HELPER_COUNT ? NULL : tsli_glsl_use_helper(g, helper, type->components);
    }
    case TSLI_OP_ACOS:
        return tsli_glsl_use_helper(g, TSLI_HELPER_ACOS, type->components);
    case TSLI_OP_ATAN2:
        return tsli_glsl_use_helper(g, TSLI_HELPER_ATAN2, type->components);
    case TSLI_OP_NORMALIZE:
        return tsli_is_before_model_4(g->shader) ? tsli_glsl_use_helper(g, TSLI_HELPER_NORMALIZE, type->components)
                                                 : NULL;
    case TSLI_OP_POW:
        return glexpr_may_be(expr->operands[0], 0) && glexpr_may_be(expr->operands[1], 0)
                   ? tsli_glsl_use_helper(g, TSLI_HELPER_POW, type->components)
                   : NULL;
    case TSLI_OP_CLIP:
        return tsli_glsl_use_helper(g, expr->type->kind == TSLI_VOID ? TSLI_HELPER_CLIP : TSLI_HELPER_CLIP_STEP,
                                    type->components);
    case TSLI_OP_LIT:
        return tsli_glsl_use_helper(g, TSLI_HELPER_LIT, 1);
    case TSLI_OP_SMOOTHSTEP:
        return tsli_glsl_use_helper(g, TSLI_HELPER_SMOOTHSTEP, type->components);
    case TSLI_OP_WHOLE_POWER:
        return tsli_glsl_use_helper(g, TSLI_HELPER_POWER_2 + expr->index - 2, type->components);
    case TSLI_OP_REINTERPRET:
        return type->base == TSLI_FLOAT ? from_float[expr->type->base] : to_float[type->base];
    default:
        return NULL;
    }
}

static bool glexpr_is_never_negative(const tsli_expr *expr) {
    if (expr->kind == TSLI_EXPR_CONSTANT) {
        return expr->type->components == 1 && expr->values[0] >= 0;
    }
    tsli_op op = expr->kind == TSLI_EXPR_OPERATION ? expr->op : TSLI_OP_ADD;
    if (op == TSLI_OP_MAX) {
        return glexpr_is_never_negative(expr->operands[0]) || glexpr_is_never_negative(expr->operands[1]);
    }
    return op == TSLI_OP_ABS || op == TSLI_OP_SATURATE || op == TSLI_OP_LENGTH || op == TSLI_OP_DISTANCE ||
           op == TSLI_OP_FRAC;
}

static void glexpr_function(tsli_glsl *g, const tsli_expr *expr, const glexpr_form *form) {
    tsli_expr *x[3] = {0}, *scalars[3] = {0};
    bool has_scalars = form->scalars != 0;
    for (uint32_t i = 0; i < expr->count; i++) {
        x[i] = expr->operands[expr->op == TSLI_OP_SELECT ? 2 - i : i];
        scalars[i] = form->scalars >> i & 1 ? tsli_glsl_spread_scalar(g, x[i]) : x[i];
        has_scalars &= scalars[i] != NULL;
    }
    if (form->takes_size && !glexpr_is_never_negative(expr->operands[0])) {
        x[0] = tsli_operation(&g->k, TSLI_OP_ABS, expr->operands[0], NULL, NULL);
    }
    /* The picture's y may run against the window's. */
    tsli_glsl_put(g, expr->op == TSLI_OP_DDY ? "(tsl_window.x * " : "");
    glexpr_call(g, form->function, has_scalars ? scalars : x, expr->count);
    tsli_glsl_put(g, expr->op == TSLI_OP_DDY ? ")" : "");
    g->uses_window |= expr->op == TSLI_OP_DDY;
}

static void glexpr_binary(tsli_glsl *g, const tsli_expr *expr, const glexpr_form *form, glexpr_rank least) {
    bool is_product = expr->op == TSLI_OP_PRODUCT;
    tsli_expr *left = expr->operands[is_product], *right = expr->operands[!is_product];
    tsli_expr *right_scalar = is_product ? NULL : tsli_glsl_spread_scalar(g, right);
    tsli_expr *left_scalar = right_scalar || expr->op > TSLI_OP_DIVIDE ? NULL : tsli_glsl_spread_scalar(g, left);
    if (expr->op == TSLI_OP_MULTIPLY && tsli_is_grid(expr->type) && !left_scalar && !right_scalar) {
        glexpr_call(g, "matrixCompMult", expr->operands, 2);
        return;
    }
    glexpr_open(g, form->rank, least);
    glexpr_write(g, left_scalar ? left_scalar : left, form->rank);
    tsli_glsl_put(g, " ");
    tsli_glsl_put(g, form->symbol);
    tsli_glsl_put(g, " ");
    glexpr_write(g, right_scalar ? right_scalar : right, form->rank + 1);
    glexpr_close(g, form->rank, least);
}

static void glexpr_operation(tsli_glsl *g, const tsli_expr *expr, glexpr_rank least) {
    const glexpr_form *form = &glexpr_forms[expr->op];
    const char *special = glexpr_special_function(g, expr);
    tsli_expr **x = expr->operands;
    if (special) {
        glexpr_call(g, special, x, expr->count);
    } else if (!form->symbol || (form->function && x[0]->type->components > 1)) {
        glexpr_function(g, expr, form);
    } else if (expr->count == 2) {
        glexpr_binary(g, expr, form, least);
    } else if (expr->count == 1) {
        glexpr_open(g, form->rank, least);
        tsli_glsl_put(g, form->symbol);
        glexpr_write(g, x[0], GLEXPR_ATOM);
        glexpr_close(g, form->rank, least);
    } else {
        glexpr_open(g, form->rank, least);
        glexpr_write(g, x[0], GLEXPR_OR);
        tsli_glsl_put(g, " ? ");
        glexpr_write(g, x[1], GLEXPR_OR);
        tsli_glsl_put(g, " : ");
        glexpr_write(g, x[2], GLEXPR_CHOICE);
        glexpr_close(g, form->rank, least);
    }
}

static void glexpr_lookup(tsli_glsl *g, const tsli_expr *expr) {
    static const char *const names[] = {
        [TSLI_LOOKUP_PLAIN] = "texture",        [TSLI_LOOKUP_BIAS] = "texture",    [TSLI_LOOKUP_LEVEL] = "textureLod",
        [TSLI_LOOKUP_GRADIENT] = "textureGrad", [TSLI_LOOKUP_LOAD] = "texelFetch", [TSLI_LOOKUP_SIZE] = "textureSize"};
    tsli_expr *const *x = expr->operands, *extra = x[TSLI_SAMPLE_EXTRA], *offset = x[TSLI_SAMPLE_OFFSET];
    bool is_bias = expr->lookup == TSLI_LOOKUP_BIAS;
    tsli_expr *arguments[] = {x[TSLI_SAMPLE_COORDINATE], is_bias ? offset : extra, x[TSLI_SAMPLE_DDY],
                              is_bias ? extra : offset};
    tsli_glsl_put(g, names[expr->lookup]);
    tsli_glsl_put(g, offset ? "Offset(" : "(");
    tsli_glsl_put(g, tsli_glsl_binding_name(g, expr));
    glexpr_list(g, arguments, TSLI_COUNT(arguments), ", ");
    tsli_glsl_put(g, ")");
}

static void glexpr_store(tsli_glsl *g, const tsli_expr *expr, glexpr_rank least) {
    tsli_expr *value = expr->operands[1];
    if (expr->kind == TSLI_EXPR_POSTFIX) {
        glexpr_write(g, expr->operands[0], GLEXPR_ATOM);
        tsli_glsl_put(g, expr->op == TSLI_OP_ADD ? "++" : "--");
        return;
    }
    tsli_expr *scalar = expr->kind == TSLI_EXPR_COMPOUND ? tsli_glsl_spread_scalar(g, value) : NULL;
    glexpr_open(g, GLEXPR_ASSIGN, least);
    glexpr_write(g, expr->operands[0], GLEXPR_ATOM);
    tsli_glsl_put(g, " ");
    tsli_glsl_put(g, expr->kind == TSLI_EXPR_COMPOUND ? glexpr_forms[expr->op].symbol : "");
    tsli_glsl_put(g, "= ");
    glexpr_write(g, scalar ? scalar : value, GLEXPR_ASSIGN);
    glexpr_close(g, GLEXPR_ASSIGN, least);
}

static void glexpr_sequence(tsli_glsl *g, const tsli_expr *expr) {
    const char *separator = "";
    tsli_glsl_put(g, "(");
    for (uint32_t i = 0; i < expr->count; i++) {
        tsli_expr *operand = tsli_glsl_restate(g, expr->operands[i]);
        if (!tsli_is_data(operand->type) && operand->type->kind != TSLI_VOID) {
            continue;
        }
        tsli_glsl_put(g, separator);
        separator = ", ";
        glexpr_write(g, operand->kind == TSLI_EXPR_COMMA ? operand : tsli_glsl_as_step(g, operand), GLEXPR_ASSIGN);
    }
    tsli_glsl_put(g, ")");
}

static void glexpr_write(tsli_glsl *g, tsli_expr *expr, glexpr_rank least) {
    expr = tsli_glsl_restate(g, expr);
    switch (expr->kind) {
    case TSLI_EXPR_CONSTANT: {
        glexpr_rank rank = expr->type->components == 1 && expr->values[0] < 0 ? GLEXPR_PREFIX : GLEXPR_ATOM;
        glexpr_open(g, rank, least);
        tsli_glsl_values(g, expr->type, expr->values);
        glexpr_close(g, rank, least);
        break;
    }
    case TSLI_EXPR_VARIABLE:
        glexpr_variable(g, expr->variable);
        break;
    case TSLI_EXPR_FIELD:
    case TSLI_EXPR_INDEX:
    case TSLI_EXPR_SWIZZLE:
        glexpr_part(g, expr);
        break;
    case TSLI_EXPR_CAST:
    case TSLI_EXPR_CONSTRUCT:
        glexpr_construct(g, expr);
        break;
    case TSLI_EXPR_OPERATION:
        glexpr_operation(g, expr, least);
        break;
    case TSLI_EXPR_SAMPLE:
        glexpr_lookup(g, expr);
        break;
    case TSLI_EXPR_CALL:
        glexpr_call(g, tsli_glsl_copy_name(g, expr), expr->operands, expr->count);
        break;
    case TSLI_EXPR_COMMA:
        glexpr_sequence(g, expr);
        break;
    default:
        glexpr_store(g, expr, least);
    }
}

void tsli_glsl_expr(tsli_glsl *g, tsli_expr *expr) {
    glexpr_write(g, expr, GLEXPR_ASSIGN);
}
