/* Expressions, each as the nodes of its components. The caller owns the list that it gets. */
#include "compiler/ir/lower.h"

const char tsli_level_count_text[] = "the count of levels from GetDimensions";

void tsli_lower_doubt(tsli_lowering *l, const char *message) {
    if (!l->doubt.message) {
        l->doubt = (tsli_doubt){message, l->g->place};
    }
}

void tsli_lower_discard(tsli_lowering *l, tsli_node *test) {
    if (!l->shader) {
        tsli_refuse(l->g->refusal, l->g->place, "only a pixel shader can discard");
    }
    tsli_set_cell(l, l->discarded, tsli_binary(l->g, TSLI_IR_OR, l->values.items[l->discarded], test));
}

static tsli_node *expressions_convert(tsli_lowering *l, tsli_node *const *values, const tsli_type *from,
                                      uint32_t source, const tsli_type *to, uint32_t target) {
    if (!tsli_is_data(to) || !tsli_is_data(from)) {
        return values[source];
    }
    return tsli_convert(l, values[source], tsli_component_base(from, source), tsli_component_base(to, target));
}

static void expressions_cast(tsli_lowering *l, const tsli_expr *expr, tsli_node **result) {
    const tsli_type *from = expr->operands[0]->type, *to = expr->type;
    tsli_node **values = tsli_lower(l, expr->operands[0]);
    bool is_corner =
        from->kind == TSLI_MATRIX && to->kind == TSLI_MATRIX && to->rows <= from->rows && to->columns <= from->columns;
    l->g->place = expr->place;
    for (uint32_t i = 0; i < to->components; i++) {
        uint32_t source = from->components == 1 ? 0 : is_corner ? i / to->columns * from->columns + i % to->columns : i;
        result[i] = expressions_convert(l, values, from, source, to, i);
    }
    /* Like an index, a site is a reason to unroll the loops around it. */
    l->tally.indexes += expr->site != 0;
    if (expr->site != 0 && l->options.observed) {
        TSLI_PUSH(l->g->c, &l->options.observed->sites, ((tsli_observation){expr, values}));
    }
}

static void expressions_construct(tsli_lowering *l, const tsli_expr *expr, tsli_node **result) {
    for (uint32_t i = 0, filled = 0; i < expr->count; i++) {
        const tsli_type *from = expr->operands[i]->type;
        tsli_node **values = tsli_lower(l, expr->operands[i]);
        for (uint32_t k = 0; k < from->components; k++, filled++) {
            result[filled] = expressions_convert(l, values, from, k, expr->type, filled);
        }
    }
}

/* any(a != b) and all(a == b) ask only whether the sizes of the differences add up to 0, which takes one dot product.
 */
static tsli_node *expressions_reduce(tsli_graph *g, bool is_any, tsli_node *const *x, uint32_t size) {
    tsli_node *result = x[0], *differences[8];
    uint32_t count = 0;
    for (uint32_t i = 0; i < size; i++) {
        const tsli_node *test = !is_any ? x[i] : x[i]->op == TSLI_IR_NOT ? x[i]->args[0] : NULL;
        result = tsli_binary(g, is_any ? TSLI_IR_OR : TSLI_IR_AND, result, x[i]);
        if (test && test->op == TSLI_IR_EQUAL && test->args[0] != test->args[1] && size <= 4) {
            differences[i] = tsli_unary(g, TSLI_IR_ABS, tsli_subtract(g, test->args[0], test->args[1]));
            differences[size + i] = tsli_constant(g, 1);
            count++;
        }
    }
    if (count < size || size < 3) {
        return result;
    }
    tsli_node *sum = tsli_make(g, TSLI_IR_DOT, 0, differences, 2 * size);
    result = tsli_binary(g, TSLI_IR_LESS, tsli_constant(g, 0), sum);
    return is_any ? result : tsli_unary(g, TSLI_IR_NOT, result);
}

TSLI_NOINLINE static void expressions_operate(tsli_lowering *l, const tsli_expr *expr, tsli_node **const *x,
                                              tsli_node **result) {
    tsli_graph *g = l->g;
    uint32_t size = expr->operands[0]->type->components;
    g->place = expr->place;
    if (expr->op >= TSLI_OP_DOT) {
        tsli_lower_geometry(g, expr, x, result);
    } else if (expr->op == TSLI_OP_CLIP) {
        for (uint32_t i = 0; i < size; i++) {
            tsli_lower_discard(l, tsli_with_number(g, TSLI_IR_LESS, x[0][i], 0));
        }
    } else if (expr->op == TSLI_OP_ANY || expr->op == TSLI_OP_ALL) {
        result[0] = expressions_reduce(g, expr->op == TSLI_OP_ANY, x[0], size);
    } else {
        for (uint32_t i = 0; i < expr->type->components; i++) {
            tsli_node *scalars[3];
            for (uint32_t k = 0; k < 3; k++) {
                uint32_t operand = TSLI_MIN(k, expr->count - 1);
                scalars[k] = x[operand][expr->operands[operand]->type->components == 1 ? 0 : i];
            }
            result[i] = tsli_lower_scalar(l, expr, scalars);
        }
    }
}

static void expressions_operation(tsli_lowering *l, const tsli_expr *expr, tsli_node **result) {
    tsli_node **x[3];
    x[0] = tsli_lower(l, expr->operands[0]);
    x[1] = expr->count > 1 ? tsli_lower(l, expr->operands[1]) : x[0];
    x[2] = expr->count > 2 ? tsli_lower(l, expr->operands[2]) : x[1];
    expressions_operate(l, expr, x, result);
}

static const char *expressions_lookup_lacks(const tsli_expr *expr, bool has_offset) {
    if (expr->lookup == TSLI_LOOKUP_LEVEL_COUNT) {
        return tsli_level_count_text;
    }
    if (expr->lookup >= TSLI_LOOKUP_LOAD) {
        return expr->lookup == TSLI_LOOKUP_LOAD ? "Load" : "GetDimensions";
    }
    return expr->dimension == TSLI_2D_ARRAY ? "a texture array" : has_offset ? "a lookup with an offset" : NULL;
}

TSLI_NOINLINE static void expressions_sample(tsli_lowering *l, const tsli_expr *expr, tsli_node **result) {
    tsli_node *args[2 + 3 * 3];
    uint32_t count = 0;
    bool has_offset = false;
    for (uint32_t i = 0; i < expr->count; i++) {
        const tsli_expr *operand = expr->operands[i];
        tsli_node **values = operand ? tsli_lower(l, operand) : NULL;
        if (!operand && i == TSLI_SAMPLE_TEXTURE && count == 1) {
            args[count++] = args[0];
        }
        for (uint32_t k = 0; operand && k < operand->type->components; k++) {
            if (i == TSLI_SAMPLE_OFFSET) {
                has_offset = has_offset || !tsli_is_number(values[k], 0);
            } else {
                args[count++] = values[k];
            }
        }
    }
    l->g->place = expr->place;
    const char *lack = expressions_lookup_lacks(expr, has_offset);
    /* A survey is for every target, so there a lookup depends on its operands whatever it would need. */
    bool is_lacking = lack && (!l->options.observed || lack == tsli_level_count_text);
    tsli_node *lookup = is_lacking ? tsli_unsupported(l->g, lack)
                                   : tsli_make(l->g, TSLI_IR_LOOKUP, expr->lookup + 8 * expr->dimension, args, count);
    l->tally.gradients += tsli_needs_neighbours(lookup);
    for (uint32_t i = 0; i < expr->type->components; i++) {
        result[i] = tsli_make(l->g, TSLI_IR_PART, i, &lookup, 1);
    }
}

static tsli_node **expressions_assign(tsli_lowering *l, const tsli_expr *expr) {
    tsli_node **values = tsli_lower(l, expr->operands[1]), **old = NULL;
    if (expr->kind != TSLI_EXPR_ASSIGN) {
        old = tsli_lower(l, expr->operands[0]);
        tsli_node **x[3] = {old, values, values};
        values = tsli_new_nodes(l, expr->type->components);
        expressions_operate(l, expr, x, values);
    }
    tsli_lower_store(l, expr->operands[0], values);
    return expr->kind == TSLI_EXPR_POSTFIX ? old : values;
}

static tsli_node **expressions_compute(tsli_lowering *l, const tsli_expr *expr) {
    uint32_t size = expr->type->components;
    tsli_node **result = tsli_new_nodes(l, size);
    if (expr->kind == TSLI_EXPR_CONSTANT) {
        for (uint32_t i = 0; i < size; i++) {
            result[i] = tsli_constant(l->g, expr->values[i]);
        }
    } else if (expr->kind == TSLI_EXPR_SWIZZLE) {
        tsli_node **values = tsli_lower(l, expr->operands[0]);
        for (uint32_t i = 0; i < size; i++) {
            result[i] = values[expr->swizzle[i]];
        }
    } else if (expr->kind == TSLI_EXPR_CAST) {
        expressions_cast(l, expr, result);
    } else if (expr->kind == TSLI_EXPR_CONSTRUCT) {
        expressions_construct(l, expr, result);
    } else if (expr->kind == TSLI_EXPR_OPERATION) {
        expressions_operation(l, expr, result);
    } else if (expr->kind == TSLI_EXPR_SAMPLE) {
        expressions_sample(l, expr, result);
    } else {
        tsli_refuse(l->g->refusal, expr->place, "this can only be the value of a parameter or a state");
    }
    return result;
}

tsli_node **tsli_lower(tsli_lowering *l, const tsli_expr *expr) {
    tsli_node **result = NULL;
    tsli_descend(l, expr->place);
    if (expr->type->kind == TSLI_WRONG) {
        tsli_refuse(l->g->refusal, expr->place, "this expression has an error");
    }
    switch (expr->kind) {
    case TSLI_EXPR_VARIABLE:
    case TSLI_EXPR_FIELD:
    case TSLI_EXPR_INDEX:
        result = tsli_lower_read(l, expr);
        break;
    case TSLI_EXPR_CALL:
        result = tsli_lower_call(l, expr);
        break;
    case TSLI_EXPR_ASSIGN:
    case TSLI_EXPR_COMPOUND:
    case TSLI_EXPR_POSTFIX:
        result = expressions_assign(l, expr);
        break;
    case TSLI_EXPR_COMMA:
        for (uint32_t i = 0; i + 1 < expr->count; i++) {
            tsli_lower(l, expr->operands[i]);
        }
        result = tsli_lower(l, expr->operands[expr->count - 1]);
        break;
    default:
        result = expressions_compute(l, expr);
    }
    l->depth--;
    return result;
}
