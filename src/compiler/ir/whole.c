/* Whole numbers. Constants have all 32 bits and wrap around; anything else is a float, which is exact up to 2^24. */
#include "compiler/ir/lower.h"

#include "core/maths.h"

tsli_node *tsli_with_sign_of(tsli_graph *g, tsli_node *size, tsli_node *sign) {
    tsli_node *is_negative = tsli_with_number(g, TSLI_IR_LESS, sign, 0);
    return tsli_select(g, is_negative, tsli_unary(g, TSLI_IR_NEGATE, size), size);
}

/* The indices of bones are whole already, and a vertex shader that skins has no slots to spare for making sure. */
static bool whole_is_trusted_attribute(const tsli_lowering *l, const tsli_node *x) {
    return x->op == TSLI_IR_INPUT && l->calls == 1 && l->shader->stage == TSL_STAGE_VERTEX &&
           x->variable->usage == TSLI_USAGE_BLENDINDICES;
}

tsli_node *tsli_convert(tsli_lowering *l, tsli_node *x, tsli_base from, tsli_base to) {
    tsli_graph *g = l->g;
    if (from == to) {
        return x;
    }
    if (tsli_is_known(x)) {
        bool is_kept = l->options.integers_are_floats && from == TSLI_UINT && to == TSLI_INT;
        return is_kept ? x : tsli_constant(g, tsli_cast_number(x->value, from, to));
    }
    if (to == TSLI_BOOL) {
        return tsli_unary(g, TSLI_IR_NOT, tsli_with_number(g, TSLI_IR_EQUAL, x, 0));
    }
    if (from == TSLI_FLOAT && to == TSLI_UINT && !whole_is_trusted_attribute(l, x) && x->low < 0) {
        return tsli_unary(g, TSLI_IR_FLOOR, tsli_with_number(g, TSLI_IR_MAX, x, 0));
    }
    if (from != TSLI_FLOAT || x->is_whole) {
        return x;
    }
    if (whole_is_trusted_attribute(l, x)) {
        return tsli_unary(g, TSLI_IR_WHOLE, x);
    }
    return tsli_with_sign_of(g, tsli_unary(g, TSLI_IR_FLOOR, tsli_unary(g, TSLI_IR_ABS, x)), x);
}

static int64_t whole_fold(tsli_op op, int64_t a, int64_t b, int64_t c) {
    uint32_t x = (uint32_t)a, y = (uint32_t)b;
    switch (op) {
    case TSLI_OP_NEGATE:
        return -a;
    case TSLI_OP_ADD:
        return a + b;
    case TSLI_OP_SUBTRACT:
        return a - b;
    case TSLI_OP_MULTIPLY:
        return (uint32_t)(x * y);
    case TSLI_OP_DIVIDE:
        return b ? a / b : 0;
    case TSLI_OP_MODULO:
        return b ? a % b : 0;
    case TSLI_OP_ABS:
        return a < 0 ? -a : a;
    case TSLI_OP_SIGN:
        return (a > 0) - (a < 0);
    case TSLI_OP_MIN:
        return TSLI_MIN(a, b);
    case TSLI_OP_MAX:
        return TSLI_MAX(a, b);
    case TSLI_OP_CLAMP:
        return TSLI_MIN(TSLI_MAX(a, b), c);
    case TSLI_OP_BIT_NOT:
        return ~x;
    case TSLI_OP_BIT_AND:
        return x & y;
    case TSLI_OP_BIT_OR:
        return x | y;
    case TSLI_OP_BIT_XOR:
        return x ^ y;
    case TSLI_OP_SHIFT_LEFT:
        return (uint32_t)(x << (y & 31));
    default:
        return a < 0 ? ~(~x >> (y & 31)) : x >> (y & 31);
    }
}

static bool whole_is_power_of_two(const tsli_node *x) {
    int exponent;
    return tsli_is_known(x) && frexp(x->value, &exponent) == 0.5;
}

/* |a| / |b|, rounded down. The half keeps a reciprocal that is a little small from losing a whole step. */
static tsli_node *whole_quotient(tsli_graph *g, tsli_node *a, tsli_node *b) {
    tsli_node *size = tsli_unary(g, TSLI_IR_ABS, a), *divisor = tsli_unary(g, TSLI_IR_ABS, b);
    size = whole_is_power_of_two(divisor) ? size : tsli_with_number(g, TSLI_IR_ADD, size, 0.5);
    return tsli_unary(g, TSLI_IR_FLOOR, tsli_binary(g, TSLI_IR_DIVIDE, size, divisor));
}

tsli_node *tsli_whole_remainder(tsli_graph *g, tsli_node *a, tsli_node *b) {
    tsli_node *size = tsli_unary(g, TSLI_IR_ABS, a), *divisor = tsli_unary(g, TSLI_IR_ABS, b), *rest;
    if (whole_is_power_of_two(divisor)) {
        rest = tsli_unary(g, TSLI_IR_FRAC, tsli_binary(g, TSLI_IR_DIVIDE, size, divisor));
        rest = tsli_unary(g, TSLI_IR_WHOLE, tsli_binary(g, TSLI_IR_MULTIPLY, rest, divisor));
    } else {
        rest = tsli_subtract(g, size, tsli_binary(g, TSLI_IR_MULTIPLY, whole_quotient(g, a, b), divisor));
    }
    return tsli_with_sign_of(g, rest, a);
}

/* A mask of neighbouring bits is a remainder by one power of two, less the remainder by another. */
static tsli_node *whole_mask(tsli_graph *g, tsli_node *a, double mask) {
    uint32_t bits = (uint32_t)(int64_t)mask, low = bits & (0 - bits), high = bits + low;
    if (bits == 0) {
        return tsli_constant(g, 0);
    }
    if (high == 0 || (high & (high - 1)) != 0) {
        return tsli_unsupported(g, "& with a mask that has gaps or a sign");
    }
    tsli_node *shifted = tsli_unary(g, TSLI_IR_FLOOR, tsli_with_number(g, TSLI_IR_MULTIPLY, a, 1.0 / low));
    tsli_node *part = tsli_unary(g, TSLI_IR_FRAC, tsli_with_number(g, TSLI_IR_MULTIPLY, shifted, (double)low / high));
    return tsli_unary(g, TSLI_IR_WHOLE, tsli_with_number(g, TSLI_IR_MULTIPLY, part, high));
}

static tsli_node *whole_bits(tsli_graph *g, tsli_op op, tsli_base base, tsli_node *a, tsli_node *b) {
    if (op == TSLI_OP_BIT_NOT && base == TSLI_INT) {
        return tsli_scale_add(g, a, -1, -1);
    }
    if (op == TSLI_OP_BIT_AND && (tsli_is_known(a) || tsli_is_known(b))) {
        return tsli_is_known(a) ? whole_mask(g, b, a->value) : whole_mask(g, a, b->value);
    }
    if (op >= TSLI_OP_SHIFT_LEFT && tsli_is_known(b)) {
        int places = (int)((uint32_t)(int64_t)b->value & 31);
        double factor = ldexp(1, op == TSLI_OP_SHIFT_LEFT ? places : -places);
        return tsli_unary(g, TSLI_IR_FLOOR, tsli_with_number(g, TSLI_IR_MULTIPLY, a, factor));
    }
    if (op >= TSLI_OP_BIT_AND && op <= TSLI_OP_BIT_XOR && tsli_is_bool(a) && tsli_is_bool(b)) {
        return op == TSLI_OP_BIT_XOR ? tsli_unary(g, TSLI_IR_ABS, tsli_subtract(g, a, b))
                                     : tsli_binary(g, op == TSLI_OP_BIT_OR ? TSLI_IR_OR : TSLI_IR_AND, a, b);
    }
    return tsli_unsupported(g, "this operation on bits");
}

/* Names an operation for which a float may give another answer than 32 bits do, or returns null. */
static const char *whole_inexact(tsli_op op, tsli_base base, tsli_node *const *x) {
    for (int i = 0; i < 2 && op <= TSLI_OP_MODULO; i++) {
        if (tsli_is_known(x[i]) && fabs(x[i]->value) > TSLI_LAST_EXACT_INTEGER) {
            return "integer arithmetic past 16777216";
        }
    }
    bool may_wrap = op == TSLI_OP_NEGATE || (op == TSLI_OP_SUBTRACT && x[0]->low < x[1]->high);
    return base == TSLI_UINT && may_wrap ? "a uint that may wrap around below 0" : NULL;
}

tsli_node *tsli_lower_whole(tsli_lowering *l, tsli_op op, tsli_base base, tsli_node *const *x) {
    tsli_graph *g = l->g;
    if (tsli_is_known(x[0]) && tsli_is_known(x[1]) && tsli_is_known(x[2])) {
        int64_t whole[3];
        for (int i = 0; i < 3; i++) {
            whole[i] = (int64_t)tsli_convert_number(x[i]->value, base == TSLI_INT ? TSLI_INT : TSLI_UINT);
        }
        double result = (double)whole_fold(op, whole[0], whole[1], whole[2]);
        /* Before Shader Model 4, fxc negates an int as a float, and so neither that nor a division by -1 wraps. */
        bool negates = base == TSLI_INT && (op == TSLI_OP_NEGATE || (op == TSLI_OP_DIVIDE && whole[1] == -1));
        return tsli_constant(
            g, tsli_convert_number(result, negates && l->options.integers_are_floats ? TSLI_FLOAT : base));
    }
    if (op >= TSLI_OP_BIT_NOT) {
        return whole_bits(g, op, base, x[0], x[1]);
    }
    /* Before Shader Model 4 an integer is a float to fxc too, so only a later profile promises all 32 bits. */
    const char *inexact = whole_inexact(op, base, x);
    if (inexact && l->shader && l->shader->major >= 4 && l->shader->level == 0) {
        return tsli_unsupported(g, inexact);
    }
    if (inexact) {
        tsli_lower_doubt(l, tsli_format(g->c, "%s is computed as a float here", inexact));
    }
    if (op == TSLI_OP_DIVIDE) {
        tsli_node *quotient = whole_quotient(g, x[0], x[1]);
        return tsli_with_sign_of(g, quotient, x[1]->low >= 0 ? x[0] : tsli_binary(g, TSLI_IR_MULTIPLY, x[0], x[1]));
    }
    return op == TSLI_OP_MODULO ? tsli_whole_remainder(g, x[0], x[1]) : NULL;
}
