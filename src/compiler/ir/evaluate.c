/* Expressions outside shaders: their values, and formulas for those that depend on parameters. */
#include "compiler/ir/lower.h"
#include "compiler/phases.h"

#include "core/maths.h"

typedef struct evaluate_job {
    tsli_graph graph;
    tsli_refusal refusal;
    const tsli_expr *expr;
    tsli_lower_options options;
    tsli_node **values;
} evaluate_job;

static void evaluate_work(void *user) {
    evaluate_job *job = user;
    job->values = tsli_lower_alone(&job->graph, job->expr, &job->options);
}

static bool evaluate_lower(tsli_compiler *c, evaluate_job *job, const tsli_expr *expr, tsli_lower_options options) {
    job->graph = (tsli_graph){.c = c, .refusal = &job->refusal};
    job->expr = expr;
    job->options = options;
    return tsli_attempt(&job->refusal, evaluate_work, job);
}

static const double *evaluate_numbers(tsli_compiler *c, const tsli_expr *expr, tsli_lower_options options) {
    if (expr->kind == TSLI_EXPR_CONSTANT) {
        return expr->values;
    }
    evaluate_job job;
    if (!tsli_is_data(expr->type) || !evaluate_lower(c, &job, expr, options)) {
        return NULL;
    }
    double *values = TSLI_NEW(c, double, expr->type->components);
    for (uint32_t i = 0; i < expr->type->components; i++) {
        if (!tsli_is_known(job.values[i])) {
            return NULL;
        }
        values[i] = tsli_convert_number(job.values[i]->value, tsli_component_base(expr->type, i));
    }
    return values;
}

const double *tsli_evaluate(tsli_compiler *c, const tsli_expr *expr, bool use_defaults) {
    return evaluate_numbers(
        c, expr, (tsli_lower_options){.uniforms = use_defaults ? TSLI_UNIFORMS_DEFAULT : TSLI_UNIFORMS_UNKNOWN});
}

const double *tsli_evaluate_in(tsli_compiler *c, const tsli_expr *expr, const tsli_shader *shader) {
    return evaluate_numbers(c, expr,
                            (tsli_lower_options){.uniforms = TSLI_UNIFORMS_UNKNOWN,
                                                 .integers_are_floats = shader && tsli_is_before_model_4(shader),
                                                 .follows_settled = true});
}

typedef struct evaluate_formula {
    tsli_compiler *c;
    TSLI_LIST(tsli_tfx_step) steps;
    uint32_t *step_of; /* by node */
} evaluate_formula;

static uint32_t evaluate_step(evaluate_formula *f, tsli_tfx_op op, uint32_t a, uint32_t b, uint32_t c) {
    TSLI_PUSH(f->c, &f->steps, ((tsli_tfx_step){op, a, b, c}));
    return f->steps.count - 1;
}

static uint32_t evaluate_number(evaluate_formula *f, double value) {
    return evaluate_step(f, TSLI_TFX_CONSTANT, tsli_float_bits((float)tsli_convert_number(value, TSLI_FLOAT)), 0, 0);
}

static uint32_t evaluate_unary(evaluate_formula *f, tsli_tfx_op op, uint32_t a) {
    return evaluate_step(f, op, a, 0, 0);
}

static uint32_t evaluate_binary(evaluate_formula *f, tsli_tfx_op op, uint32_t a, uint32_t b) {
    return evaluate_step(f, op, a, b, 0);
}

static uint32_t evaluate_abs(evaluate_formula *f, uint32_t a) {
    return evaluate_binary(f, TSLI_TFX_MAX, a, evaluate_unary(f, TSLI_TFX_NEGATE, a));
}

/* The nodes that take several steps. `a` and `b` are the steps of the first operands. */
static uint32_t evaluate_compose(evaluate_formula *f, const tsli_node *node, uint32_t a, uint32_t b) {
    uint32_t size = node->count / 2, step;
    switch (node->op) {
    case TSLI_IR_ABS:
        return evaluate_abs(f, a);
    case TSLI_IR_SATURATE:
        step = evaluate_binary(f, TSLI_TFX_MAX, a, evaluate_number(f, 0));
        return evaluate_binary(f, TSLI_TFX_MIN, step, evaluate_number(f, 1));
    case TSLI_IR_FRAC:
        step = evaluate_unary(f, TSLI_TFX_NEGATE, evaluate_unary(f, TSLI_TFX_FLOOR, a));
        return evaluate_binary(f, TSLI_TFX_ADD, a, step);
    case TSLI_IR_SQRT:
    case TSLI_IR_RSQRT:
        step = evaluate_unary(f, TSLI_TFX_SQRT, evaluate_abs(f, a));
        return node->op == TSLI_IR_SQRT ? step : evaluate_binary(f, TSLI_TFX_DIVIDE, evaluate_number(f, 1), step);
    case TSLI_IR_LOG2:
    case TSLI_IR_POW:
        step = evaluate_unary(f, TSLI_TFX_LOG2, evaluate_abs(f, a));
        return node->count == 1 ? step
                                : evaluate_unary(f, TSLI_TFX_EXP2, evaluate_binary(f, TSLI_TFX_MULTIPLY, step, b));
    case TSLI_IR_NOT:
        return evaluate_binary(f, TSLI_TFX_EQUAL, a, evaluate_number(f, 0));
    default:
        step = evaluate_number(f, 0);
        for (uint32_t i = 0; i < size; i++) {
            uint32_t left = f->step_of[node->args[i]->id], right = f->step_of[node->args[size + i]->id];
            step = evaluate_binary(f, TSLI_TFX_ADD, step, evaluate_binary(f, TSLI_TFX_MULTIPLY, left, right));
        }
        return step;
    }
}

static uint32_t evaluate_node(evaluate_formula *f, const tsli_node *node) {
    static const tsli_tfx_op direct[TSLI_IR_SELECT + 1] = {
        [TSLI_IR_NEGATE] = TSLI_TFX_NEGATE, [TSLI_IR_EXP2] = TSLI_TFX_EXP2,   [TSLI_IR_SIN] = TSLI_TFX_SIN,
        [TSLI_IR_COS] = TSLI_TFX_COS,       [TSLI_IR_ADD] = TSLI_TFX_ADD,     [TSLI_IR_MULTIPLY] = TSLI_TFX_MULTIPLY,
        [TSLI_IR_MIN] = TSLI_TFX_MIN,       [TSLI_IR_MAX] = TSLI_TFX_MAX,     [TSLI_IR_LESS] = TSLI_TFX_LESS,
        [TSLI_IR_FLOOR] = TSLI_TFX_FLOOR,   [TSLI_IR_WHOLE] = TSLI_TFX_FLOOR, [TSLI_IR_DIVIDE] = TSLI_TFX_DIVIDE,
        [TSLI_IR_EQUAL] = TSLI_TFX_EQUAL,   [TSLI_IR_AND] = TSLI_TFX_MIN,     [TSLI_IR_OR] = TSLI_TFX_MAX,
        [TSLI_IR_SELECT] = TSLI_TFX_SELECT};
    uint32_t x[3] = {0};
    for (uint32_t i = 0; i < node->count && i < 3; i++) {
        x[i] = f->step_of[node->args[i]->id];
    }
    if (node->op == TSLI_IR_CONSTANT) {
        return evaluate_number(f, node->value);
    }
    if (node->op == TSLI_IR_UNIFORM || node->op == TSLI_IR_INDEXED) {
        return evaluate_step(f, node->count ? TSLI_TFX_INDEXED : TSLI_TFX_PARAMETER, node->variable->parameter,
                             node->index, x[0]);
    }
    if (node->op < TSLI_IR_NEGATE) {
        tsli_error(f->c, node->place, "a state cannot depend on %s",
                   node->op == TSLI_IR_UNSUPPORTED ? node->text : "a texture or on neighbouring pixels");
        return 0;
    }
    return direct[node->op] ? evaluate_step(f, direct[node->op], x[0], x[1], x[2])
                            : evaluate_compose(f, node, x[0], x[1]);
}

tsli_tfx_formula tsli_make_formula(tsli_compiler *c, const tsli_expr *expr, uint32_t component) {
    evaluate_job job;
    if (!evaluate_lower(c, &job, expr, (tsli_lower_options){.addressing = TSLI_BY_COMPONENTS})) {
        tsli_report_refusal(c, &job.refusal);
        return (tsli_tfx_formula){0};
    }
    tsli_count_uses(&job.graph, &job.values[component], 1);
    evaluate_formula f = {.c = c, .step_of = TSLI_NEW(c, uint32_t, job.graph.nodes.count)};
    for (uint32_t i = 0; i < job.graph.nodes.count; i++) {
        if (job.graph.nodes.items[i]->uses > 0) {
            f.step_of[i] = evaluate_node(&f, job.graph.nodes.items[i]);
        }
    }
    return (tsli_tfx_formula){f.steps.items, f.steps.count};
}
