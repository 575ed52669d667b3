/* HLSL's own functions, but for texture lookups. Those that are a short formula in the others become that formula. */
#include "compiler/check/check.h"

#include "core/maths.h"

#include <stdlib.h>

typedef struct intrinsic intrinsic;
typedef tsli_expr *intrinsic_fn(tsli_checker *k, const intrinsic *self, tsli_expr **x);

struct intrinsic {
    const char *name;
    intrinsic_fn *check;
    uint32_t count; /* of arguments */
    tsli_op op;
    double factor;
};

static tsli_expr *intrinsic_apply(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    return tsli_operation(k, self->op, x[0], self->count > 1 ? x[1] : NULL, self->count > 2 ? x[2] : NULL);
}

static bool intrinsic_floats(tsli_checker *k, const intrinsic *self, tsli_expr **x, uint32_t count) {
    return tsli_unify(k, self->name, x, count, TSLI_FLOAT, TSLI_FLOAT);
}

static tsli_expr *intrinsic_with(tsli_checker *k, tsli_op op, tsli_expr *x, double number) {
    return tsli_operation(k, op, x, tsli_filled(k, x->type, number), NULL);
}

static tsli_expr *intrinsic_unary(tsli_checker *k, tsli_op op, tsli_expr *x) {
    return tsli_operation(k, op, x, NULL, NULL);
}

static tsli_expr *intrinsic_rebased(tsli_checker *k, tsli_expr *x, tsli_base base) {
    return tsli_is_wrong(x) ? x : tsli_cast(k, x, tsli_with_base(k->c, x->type, base));
}

static tsli_expr *intrinsic_of_floats(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    return intrinsic_floats(k, self, x, self->count) ? intrinsic_apply(k, self, x) : tsli_wrong(k);
}

static tsli_expr *intrinsic_of_numbers(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    return tsli_unify(k, self->name, x, self->count, TSLI_INT, TSLI_FLOAT) ? intrinsic_apply(k, self, x)
                                                                           : tsli_wrong(k);
}

static tsli_expr *intrinsic_of_bools(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    return tsli_unify(k, self->name, x, 1, TSLI_BOOL, TSLI_BOOL) ? intrinsic_apply(k, self, x) : tsli_wrong(k);
}

static tsli_expr *intrinsic_of_vectors(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    uint32_t count = self->op == TSLI_OP_REFRACT ? 2 : self->count;
    if (!intrinsic_floats(k, self, x, count)) {
        return tsli_wrong(k);
    }
    if (tsli_is_grid(x[0]->type)) {
        return TSLI_REJECT(k, "'%s' needs vectors, not a '%s'", self->name, TSLI_TYPE_OF(k, x[0]));
    }
    uint32_t width = self->op == TSLI_OP_CROSS ? 3 : x[0]->type->components;
    for (uint32_t i = 0; i < self->count; i++) {
        x[i] = tsli_coerce_to(k, x[i], TSLI_FLOAT, i < count ? width : 1);
    }
    return tsli_any_wrong(x, self->count) ? tsli_wrong(k) : intrinsic_apply(k, self, x);
}

/* Products of whole numbers are whole. They are worked out in floats, as Shader Model 3 works out everything. */
static tsli_base intrinsic_product_base(tsli_expr *const *x) {
    return TSLI_MAX(TSLI_MAX(x[0]->type->base, x[1]->type->base), TSLI_INT);
}

static tsli_expr *intrinsic_dot(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    tsli_base base = intrinsic_product_base(x);
    return intrinsic_rebased(k, intrinsic_of_vectors(k, self, x), base);
}

/* A product in which `a` has its rows and `b` its columns, either of which may be a single one. */
static tsli_expr *intrinsic_product(tsli_checker *k, tsli_expr *a, tsli_expr *b, uint32_t rows, uint32_t inner,
                                    uint32_t columns) {
    tsli_compiler *c = k->c;
    const tsli_type *left = tsli_numeric_type(c, TSLI_MATRIX, TSLI_FLOAT, rows, inner);
    const tsli_type *right = tsli_numeric_type(c, TSLI_MATRIX, TSLI_FLOAT, inner, columns);
    a = tsli_coerce(k, a, a->type->kind == TSLI_MATRIX ? left : tsli_vector_type(c, TSLI_FLOAT, inner));
    b = tsli_coerce(k, b, b->type->kind == TSLI_MATRIX ? right : tsli_vector_type(c, TSLI_FLOAT, inner));
    a = tsli_is_grid(left) ? a : tsli_cast(k, a, tsli_vector_type(c, TSLI_FLOAT, left->components));
    b = tsli_is_grid(right) ? b : tsli_cast(k, b, tsli_vector_type(c, TSLI_FLOAT, right->components));
    if (inner > 1) {
        return tsli_operation(k, rows * columns == 1 ? TSLI_OP_DOT : TSLI_OP_PRODUCT, a, b, NULL);
    }
    tsli_exprs steps = {0};
    tsli_expr *products[4], *x[] = {a, b};
    tsli_hold_all(k, &steps, x, 2);
    for (uint32_t i = 0; i < rows; i++) {
        products[i] = tsli_operation(k, TSLI_OP_MULTIPLY, tsli_cast(k, tsli_part(k, x[0], i), b->type), x[1], NULL);
    }
    const tsli_type *type = tsli_numeric_type(c, TSLI_MATRIX, TSLI_FLOAT, rows, columns);
    return tsli_after(k, &steps, tsli_construct(k, type, products, rows));
}

static tsli_expr *intrinsic_mul(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    const tsli_type *a = x[0]->type, *b = x[1]->type;
    if (!tsli_is_numeric(a) || !tsli_is_numeric(b) || a->kind == TSLI_SCALAR || b->kind == TSLI_SCALAR) {
        return tsli_check_operator(k, TSLI_OP_MULTIPLY, self->name, x[0], x[1]);
    }
    /* A vector is a row on the left and a column on the right, and the longer inner side is cut. */
    uint32_t columns = b->kind == TSLI_MATRIX ? b->columns : 1;
    uint32_t inner = TSLI_MIN(a->columns, b->components / columns);
    tsli_base base = intrinsic_product_base(x);
    tsli_expr *product = intrinsic_product(k, x[0], x[1], a->rows, inner, columns);
    bool is_matrix = a->kind == TSLI_MATRIX && b->kind == TSLI_MATRIX;
    return tsli_cast(k, product,
                     is_matrix ? tsli_numeric_type(k->c, TSLI_MATRIX, base, a->rows, columns)
                               : tsli_vector_type(k->c, base, a->rows * columns));
}

static tsli_expr *intrinsic_transpose(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    const tsli_type *type = x[0]->type;
    if (type->kind != TSLI_MATRIX) {
        return type->kind == TSLI_SCALAR
                   ? x[0]
                   : TSLI_REJECT(k, "'transpose' needs a matrix, not a '%s'", TSLI_TYPE_OF(k, x[0]));
    }
    return tsli_is_grid(type)
               ? intrinsic_apply(k, self, x)
               : tsli_cast(k, x[0], tsli_numeric_type(k->c, TSLI_MATRIX, type->base, type->columns, type->rows));
}

static tsli_expr *intrinsic_determinant(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    const tsli_type *type = x[0]->type;
    if (type->kind != TSLI_MATRIX && type->kind != TSLI_SCALAR) {
        return TSLI_REJECT(k, "'determinant' needs a matrix, not a '%s'", TSLI_TYPE_OF(k, x[0]));
    }
    uint32_t side = TSLI_MIN(type->rows, type->columns);
    x[0] = tsli_coerce(k, x[0], tsli_numeric_type(k->c, side > 1 ? TSLI_MATRIX : TSLI_SCALAR, TSLI_FLOAT, side, side));
    return side > 1 ? intrinsic_apply(k, self, x) : x[0];
}

static tsli_expr *intrinsic_pow(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    if (!intrinsic_floats(k, self, x, 2)) {
        return tsli_wrong(k);
    }
    const tsli_expr *exponent = tsli_folded(k, x[1]);
    double power = exponent->kind == TSLI_EXPR_CONSTANT ? exponent->values[0] : -1;
    for (uint32_t i = 1; power >= 0 && i < exponent->type->components; i++) {
        power = exponent->values[i] == power ? power : -1;
    }
    if (!(power >= 0 && power <= 5 && power == floor(power)) || (power == 0 && x[0]->has_effects)) {
        return intrinsic_apply(k, self, x);
    }
    if (power < 2) {
        return power == 1 ? x[0] : tsli_filled(k, x[0]->type, 1);
    }
    tsli_expr *result = intrinsic_unary(k, TSLI_OP_WHOLE_POWER, x[0]);
    result->index = (uint32_t)power;
    return result;
}

static tsli_expr *intrinsic_sign(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    return intrinsic_rebased(k, intrinsic_of_numbers(k, self, x), TSLI_INT);
}

/* The operation, or the argument itself for a multiplication, times the factor. */
static tsli_expr *intrinsic_scaled(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    if (!intrinsic_floats(k, self, x, 1)) {
        return tsli_wrong(k);
    }
    tsli_expr *value = self->op == TSLI_OP_MULTIPLY ? x[0] : intrinsic_apply(k, self, x);
    return intrinsic_with(k, TSLI_OP_MULTIPLY, value, self->factor);
}

static tsli_expr *intrinsic_rcp(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    return tsli_check_operator(k, TSLI_OP_DIVIDE, self->name, tsli_scalar(k, TSLI_FLOAT, 1), x[0]);
}

static tsli_expr *intrinsic_mad(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    tsli_expr *product = tsli_check_operator(k, TSLI_OP_MULTIPLY, self->name, x[0], x[1]);
    return tsli_check_operator(k, TSLI_OP_ADD, self->name, product, x[2]);
}

static tsli_expr *intrinsic_ldexp(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    return intrinsic_floats(k, self, x, 2)
               ? tsli_operation(k, TSLI_OP_MULTIPLY, x[0], intrinsic_unary(k, TSLI_OP_EXP2, x[1]), NULL)
               : tsli_wrong(k);
}

static tsli_expr *intrinsic_isfinite(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    return intrinsic_floats(k, self, x, 1)
               ? intrinsic_with(k, TSLI_OP_LESS_EQUAL, intrinsic_unary(k, TSLI_OP_ABS, x[0]), (double)FLT_MAX)
               : tsli_wrong(k);
}

static tsli_expr *intrinsic_lit(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    for (uint32_t i = 0; i < 3; i++) {
        if (tsli_is_numeric(x[i]->type) && x[i]->type->components > 1) {
            tsli_fxc_refuses(k->c, k->place, "a '%s' in 'lit', which takes scalars", TSLI_TYPE_OF(k, x[i]));
        }
        x[i] = tsli_coerce_to(k, x[i], TSLI_FLOAT, 1);
    }
    return intrinsic_of_floats(k, self, x);
}

static tsli_expr *intrinsic_dst(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    tsli_exprs steps = {0};
    for (uint32_t i = 0; i < self->count; i++) {
        x[i] = tsli_coerce_to(k, x[i], TSLI_FLOAT, 4);
        if (tsli_is_wrong(x[i])) {
            return x[i];
        }
    }
    tsli_hold_all(k, &steps, x, self->count);
    tsli_expr *y = tsli_part(k, x[0], 1), *parts[4] = {tsli_scalar(k, TSLI_FLOAT, 1)};
    parts[1] = tsli_operation(k, TSLI_OP_MULTIPLY, y, tsli_part(k, x[1], 1), NULL);
    parts[2] = tsli_part(k, x[0], 2);
    parts[3] = tsli_part(k, x[1], 3);
    return tsli_after(k, &steps, tsli_construct(k, x[0]->type, parts, 4));
}

static tsli_expr *intrinsic_color_bytes(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    tsli_expr *color = tsli_coerce_to(k, x[0], TSLI_FLOAT, 4);
    if (tsli_is_wrong(color)) {
        return color;
    }
    color = tsli_swizzle(k, color, (const uint8_t[]){2, 1, 0, 3}, 4);
    return intrinsic_rebased(k, intrinsic_with(k, TSLI_OP_MULTIPLY, color, self->factor), TSLI_INT);
}

/* asfloat, asint and asuint, whose base is the factor. */
static tsli_expr *intrinsic_reinterpret(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    tsli_base base = (tsli_base)self->factor;
    if (!tsli_unify(k, self->name, x, 1, TSLI_INT, TSLI_FLOAT)) {
        return tsli_wrong(k);
    }
    if ((base == TSLI_FLOAT) == (x[0]->type->base == TSLI_FLOAT)) {
        return intrinsic_rebased(k, x[0], base);
    }
    tsli_expr *result = intrinsic_apply(k, self, x);
    result->type = tsli_with_base(k->c, result->type, base);
    return result;
}

/* For a function whose other arguments are results: makes the first a float that they leave alone. */
static bool intrinsic_before_results(tsli_checker *k, const intrinsic *self, tsli_expr **x, tsli_exprs *steps) {
    if (!intrinsic_floats(k, self, x, 1)) {
        return false;
    }
    x[0] = tsli_root(x[0]) == tsli_root(x[1]) ? tsli_save(k, steps, x[0]) : tsli_hold(k, steps, x[0]);
    for (uint32_t i = 1; i < self->count; i++) {
        x[i] = tsli_check_target(k, steps, x[i]);
    }
    return !tsli_any_wrong(x, self->count);
}

static void intrinsic_give(tsli_checker *k, tsli_exprs *steps, tsli_expr *target, tsli_expr *value) {
    tsli_expr *step = tsli_assign(k, target, value);
    TSLI_PUSH(k->c, steps, step);
}

static tsli_expr *intrinsic_sincos(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    tsli_exprs steps = {0};
    if (!intrinsic_before_results(k, self, x, &steps)) {
        return tsli_wrong(k);
    }
    intrinsic_give(k, &steps, x[1], intrinsic_unary(k, TSLI_OP_SIN, x[0]));
    intrinsic_give(k, &steps, x[2], intrinsic_unary(k, TSLI_OP_COS, x[0]));
    return tsli_new_expr(k, TSLI_EXPR_COMMA, &tsli_void_type, steps.items, steps.count);
}

static tsli_expr *intrinsic_modf(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    tsli_exprs steps = {0};
    if (!intrinsic_before_results(k, self, x, &steps)) {
        return tsli_wrong(k);
    }
    tsli_expr *whole = intrinsic_unary(k, TSLI_OP_TRUNC, x[0]);
    intrinsic_give(k, &steps, x[1], whole);
    return tsli_after(k, &steps, tsli_operation(k, TSLI_OP_SUBTRACT, x[0], whole, NULL));
}

/* The mantissa is from 0.5 up to 1 in size, and both parts of 0 are 0. */
static tsli_expr *intrinsic_frexp(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    tsli_exprs steps = {0};
    if (!intrinsic_before_results(k, self, x, &steps)) {
        return tsli_wrong(k);
    }
    tsli_expr *below = intrinsic_unary(k, TSLI_OP_FLOOR, intrinsic_unary(k, TSLI_OP_LOG2, x[0]));
    tsli_expr *above = intrinsic_with(k, TSLI_OP_ADD, below, 1), *zero = tsli_filled(k, x[0]->type, 0);
    tsli_expr *is_zero = tsli_operation(k, TSLI_OP_EQUAL, x[0], zero, NULL);
    tsli_expr *exponent = tsli_save(k, &steps, tsli_operation(k, TSLI_OP_SELECT, is_zero, zero, above));
    intrinsic_give(k, &steps, x[1], exponent);
    tsli_expr *scale = intrinsic_unary(k, TSLI_OP_EXP2, intrinsic_unary(k, TSLI_OP_NEGATE, exponent));
    return tsli_after(k, &steps, tsli_operation(k, TSLI_OP_MULTIPLY, x[0], scale, NULL));
}

static tsli_expr *intrinsic_noise(tsli_checker *k, const intrinsic *self, tsli_expr **x) {
    (void)x;
    const char *fault = tsli_format(k->c, "'%s' exists only in texture shaders, which are not supported", self->name);
    if (!k->function) {
        return TSLI_REJECT(k, "%s", fault);
    }
    tsli_restrict(k->function, TSLI_UNSUPPORTED, fault, k->place);
    return tsli_scalar(k, TSLI_FLOAT, 0);
}

/* In strcmp's order. */
static const intrinsic intrinsic_table[] = {
    {"D3DCOLORtoUBYTE4", intrinsic_color_bytes, 1, TSLI_OP_MULTIPLY, 255.001953},
    {"abs", intrinsic_of_numbers, 1, TSLI_OP_ABS, 0},
    {"acos", intrinsic_of_floats, 1, TSLI_OP_ACOS, 0},
    {"all", intrinsic_of_bools, 1, TSLI_OP_ALL, 0},
    {"any", intrinsic_of_bools, 1, TSLI_OP_ANY, 0},
    {"asfloat", intrinsic_reinterpret, 1, TSLI_OP_REINTERPRET, TSLI_FLOAT},
    {"asin", intrinsic_of_floats, 1, TSLI_OP_ASIN, 0},
    {"asint", intrinsic_reinterpret, 1, TSLI_OP_REINTERPRET, TSLI_INT},
    {"asuint", intrinsic_reinterpret, 1, TSLI_OP_REINTERPRET, TSLI_UINT},
    {"atan", intrinsic_of_floats, 1, TSLI_OP_ATAN, 0},
    {"atan2", intrinsic_of_floats, 2, TSLI_OP_ATAN2, 0},
    {"ceil", intrinsic_of_floats, 1, TSLI_OP_CEIL, 0},
    {"clamp", intrinsic_of_numbers, 3, TSLI_OP_CLAMP, 0},
    {"clip", intrinsic_of_floats, 1, TSLI_OP_CLIP, 0},
    {"cos", intrinsic_of_floats, 1, TSLI_OP_COS, 0},
    {"cosh", intrinsic_of_floats, 1, TSLI_OP_COSH, 0},
    {"cross", intrinsic_of_vectors, 2, TSLI_OP_CROSS, 0},
    {"ddx", intrinsic_of_floats, 1, TSLI_OP_DDX, 0},
    {"ddx_coarse", intrinsic_of_floats, 1, TSLI_OP_DDX, 0},
    {"ddx_fine", intrinsic_of_floats, 1, TSLI_OP_DDX, 0},
    {"ddy", intrinsic_of_floats, 1, TSLI_OP_DDY, 0},
    {"ddy_coarse", intrinsic_of_floats, 1, TSLI_OP_DDY, 0},
    {"ddy_fine", intrinsic_of_floats, 1, TSLI_OP_DDY, 0},
    {"degrees", intrinsic_scaled, 1, TSLI_OP_MULTIPLY, 180 / TSLI_PI},
    {"determinant", intrinsic_determinant, 1, TSLI_OP_DETERMINANT, 0},
    {"distance", intrinsic_of_vectors, 2, TSLI_OP_DISTANCE, 0},
    {"dot", intrinsic_dot, 2, TSLI_OP_DOT, 0},
    {"dst", intrinsic_dst, 2, 0, 0},
    {"exp", intrinsic_of_floats, 1, TSLI_OP_EXP, 0},
    {"exp2", intrinsic_of_floats, 1, TSLI_OP_EXP2, 0},
    {"faceforward", intrinsic_of_vectors, 3, TSLI_OP_FACEFORWARD, 0},
    {"floor", intrinsic_of_floats, 1, TSLI_OP_FLOOR, 0},
    {"fmod", intrinsic_of_floats, 2, TSLI_OP_MODULO, 0},
    {"frac", intrinsic_of_floats, 1, TSLI_OP_FRAC, 0},
    {"frexp", intrinsic_frexp, 2, 0, 0},
    {"fwidth", intrinsic_of_floats, 1, TSLI_OP_FWIDTH, 0},
    {"isfinite", intrinsic_isfinite, 1, 0, 0},
    {"isinf", intrinsic_of_floats, 1, TSLI_OP_ISINF, 0},
    {"isnan", intrinsic_of_floats, 1, TSLI_OP_ISNAN, 0},
    {"ldexp", intrinsic_ldexp, 2, 0, 0},
    {"length", intrinsic_of_vectors, 1, TSLI_OP_LENGTH, 0},
    {"lerp", intrinsic_of_floats, 3, TSLI_OP_LERP, 0},
    {"lit", intrinsic_lit, 3, TSLI_OP_LIT, 0},
    {"log", intrinsic_of_floats, 1, TSLI_OP_LOG, 0},
    {"log10", intrinsic_scaled, 1, TSLI_OP_LOG2, 0.30102999566398120},
    {"log2", intrinsic_of_floats, 1, TSLI_OP_LOG2, 0},
    {"mad", intrinsic_mad, 3, 0, 0},
    {"max", intrinsic_of_numbers, 2, TSLI_OP_MAX, 0},
    {"min", intrinsic_of_numbers, 2, TSLI_OP_MIN, 0},
    {"modf", intrinsic_modf, 2, 0, 0},
    {"mul", intrinsic_mul, 2, 0, 0},
    {"noise", intrinsic_noise, 1, 0, 0},
    {"normalize", intrinsic_of_vectors, 1, TSLI_OP_NORMALIZE, 0},
    {"pow", intrinsic_pow, 2, TSLI_OP_POW, 0},
    {"radians", intrinsic_scaled, 1, TSLI_OP_MULTIPLY, TSLI_PI / 180},
    {"rcp", intrinsic_rcp, 1, 0, 0},
    {"reflect", intrinsic_of_vectors, 2, TSLI_OP_REFLECT, 0},
    {"refract", intrinsic_of_vectors, 3, TSLI_OP_REFRACT, 0},
    {"round", intrinsic_of_floats, 1, TSLI_OP_ROUND, 0},
    {"rsqrt", intrinsic_of_floats, 1, TSLI_OP_RSQRT, 0},
    {"saturate", intrinsic_of_floats, 1, TSLI_OP_SATURATE, 0},
    {"sign", intrinsic_sign, 1, TSLI_OP_SIGN, 0},
    {"sin", intrinsic_of_floats, 1, TSLI_OP_SIN, 0},
    {"sincos", intrinsic_sincos, 3, 0, 0},
    {"sinh", intrinsic_of_floats, 1, TSLI_OP_SINH, 0},
    {"smoothstep", intrinsic_of_floats, 3, TSLI_OP_SMOOTHSTEP, 0},
    {"sqrt", intrinsic_of_floats, 1, TSLI_OP_SQRT, 0},
    {"step", intrinsic_of_floats, 2, TSLI_OP_STEP, 0},
    {"tan", intrinsic_of_floats, 1, TSLI_OP_TAN, 0},
    {"tanh", intrinsic_of_floats, 1, TSLI_OP_TANH, 0},
    {"transpose", intrinsic_transpose, 1, TSLI_OP_TRANSPOSE, 0},
    {"trunc", intrinsic_of_floats, 1, TSLI_OP_TRUNC, 0},
};

static int intrinsic_compare(const void *name, const void *entry) {
    return strcmp(name, ((const intrinsic *)entry)->name);
}

static const intrinsic *intrinsic_find(const tsli_name *name) {
    return bsearch(name->text, intrinsic_table, TSLI_COUNT(intrinsic_table), sizeof(intrinsic), intrinsic_compare);
}

void tsli_offer_intrinsics(tsli_guess *guess) {
    static const char *const lookups[] = {"tex2D", "tex2Dlod", "tex2Dproj", "tex2Dbias", "tex2Dgrad",
                                          "tex1D", "tex3D",    "texCUBE",   "texCUBElod"};
    for (size_t i = 0; i < TSLI_COUNT(intrinsic_table); i++) {
        tsli_guess_offer(guess, intrinsic_table[i].name);
    }
    for (size_t i = 0; i < TSLI_COUNT(lookups); i++) {
        tsli_guess_offer(guess, lookups[i]);
    }
}

bool tsli_is_intrinsic(const tsli_name *name, uint32_t count) {
    const intrinsic *found = intrinsic_find(name);
    return found && found->count == count && found->check != intrinsic_noise;
}

tsli_expr *tsli_check_intrinsic(tsli_checker *k, const tsli_name *name, tsli_exprs *arguments) {
    const intrinsic *found = intrinsic_find(name);
    if (!found) {
        return tsli_check_lookup(k, name, arguments);
    }
    if (arguments->count != found->count) {
        return TSLI_REJECT(k, "'%s' takes %u argument%s, not %u", name->text, found->count,
                           found->count == 1 ? "" : "s", arguments->count);
    }
    tsli_exprs given = {tsli_copy(k->c, arguments->items, arguments->count, sizeof(tsli_expr *)), found->count,
                        found->count};
    tsli_expr *result = found->check(k, found, arguments->items);
    if (tsli_is_wrong(result)) {
        return result;
    }
    if (found->check == intrinsic_of_vectors || found->check == intrinsic_dot || found->check == intrinsic_dst) {
        tsli_judge_vectors(k, found->name, &given);
    } else if (found->check != intrinsic_mul && found->check != intrinsic_lit) {
        tsli_judge_componentwise(k, found->name, &given);
    }
    return tsli_with_precision(k, result, tsli_shared_precision(given.items, given.count));
}
