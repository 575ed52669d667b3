/* From the lowered graph to one whose every node is an instruction or a modifier of the profile, or of a preshader. */
#include "compiler/d3d9/legalise.h"

#include "core/maths.h"

#define LEGALISE_PART 0x1p-9     /* the least power of two that has nine decimals */
#define LEGALISE_FAR_BASE 0x1p30 /* so large that no negative base of a power is likely to cancel it */

/* Brings constants together, unless they are so large that rounding may be what they are for. */
static tsli_node *legalise_add(const tsli_legaliser *job, tsli_node *a, tsli_node *b) {
    tsli_graph *g = job->g;
    bool is_negated = a->op == TSLI_IR_NEGATE;
    const tsli_node *sum = is_negated ? a->args[0] : a;
    if (tsli_is_small(b) && sum->op == TSLI_IR_ADD && tsli_is_small(sum->args[1])) {
        b = tsli_with_number(g, TSLI_IR_ADD, b, is_negated ? -sum->args[1]->value : sum->args[1]->value);
        a = is_negated ? tsli_legal_negate(job, sum->args[0]) : sum->args[0];
    }
    return tsli_binary(g, TSLI_IR_ADD, a, b);
}

static tsli_node *legalise_multiply(const tsli_legaliser *job, tsli_node *x, tsli_node *y) {
    tsli_graph *g = job->g;
    tsli_node *a = x->rate < y->rate ? y : x, *b = x->rate < y->rate ? x : y;
    if (a->op == TSLI_IR_MULTIPLY && a->rate > TSLI_MAX(b->rate, a->args[1]->rate) && tsli_is_steady(job, b) &&
        tsli_is_steady(job, a->args[1])) {
        tsli_node *factor = tsli_binary(g, TSLI_IR_MULTIPLY, a->args[1], b);
        if (!tsli_is_known(factor) || (fabs(factor->value) > 1e-4 && fabs(factor->value) < 1e9)) {
            return tsli_binary(g, TSLI_IR_MULTIPLY, a->args[0], factor);
        }
    }
    /* (x - 0.5) * 2 is one mad as x * 2 - 1, and with a power of two it rounds the same. */
    int exponent;
    if (tsli_is_small(b) && a->op == TSLI_IR_ADD && tsli_is_small(a->args[1]) && a->args[0]->op != TSLI_IR_MULTIPLY &&
        fabs(frexp(b->value, &exponent)) == 0.5) {
        return tsli_scale_add(g, a->args[0], b->value, a->args[1]->value * b->value);
    }
    return tsli_binary(g, TSLI_IR_MULTIPLY, a, b);
}

/* MojoShader cuts a literal after nine decimals. */
static bool legalise_prints_short(double size) {
    return size >= TSLI_LEAST_LITERAL && size < LEGALISE_PART &&
           tsli_convert_number(floor(size * 1e9) / 1e9, TSLI_FLOAT) != tsli_convert_number(size, TSLI_FLOAT);
}

/* For a value that is about to be rounded down, where 1024 / 1024 must not fall short of 1: applies a small factor in
 * parts that are printed well. */
static tsli_node *legalise_before_rounding(const tsli_legaliser *job, tsli_node *x) {
    if (x->op != TSLI_IR_MULTIPLY || !tsli_is_known(x->args[1]) || tsli_is_steady(job, x) ||
        job->code->strategy.omits_guards) {
        return x;
    }
    tsli_node *rest = x->args[0];
    double factor = x->args[1]->value;
    while (legalise_prints_short(fabs(factor))) {
        rest = tsli_with_number(job->g, TSLI_IR_MULTIPLY, rest, LEGALISE_PART);
        factor /= LEGALISE_PART;
    }
    return tsli_with_number(job->g, TSLI_IR_MULTIPLY, rest, factor);
}

static tsli_node *legalise_wave(const tsli_legaliser *job, const tsli_node *node, tsli_node *x) {
    /* cos(2 pi t) by powers of t squared, through five Chebyshev nodes: within 5e-5 for |t| up to a half. */
    static const double terms[] = {45.5955485, -82.3780329, 64.6694411, -19.730842, 0.999958232};
    tsli_graph *g = job->g;
    if (tsli_is_steady(job, x)) {
        return tsli_unary(g, node->op, x);
    }
    bool is_series = job->code->strategy.series_sines, is_sine = node->op == TSLI_IR_SIN;
    if (is_series || node->args[0]->low < -TSLI_PI || node->args[0]->high > TSLI_PI) {
        /* Joined with a parameter, the factor would need a second constant register in the mad. */
        tsli_node *factor = tsli_constant(g, 0.5 / TSLI_PI);
        bool joins = x->op == TSLI_IR_MULTIPLY && tsli_is_known(x->args[1]);
        tsli_node *turns = joins ? legalise_multiply(job, x, factor) : tsli_binary(g, TSLI_IR_MULTIPLY, x, factor);
        turns = tsli_with_number(g, TSLI_IR_ADD, turns, is_series && is_sine ? 0.25 : 0.5);
        x = tsli_unary(g, TSLI_IR_FRAC, turns);
        x = is_series ? tsli_with_number(g, TSLI_IR_ADD, x, -0.5) : tsli_scale_add(g, x, 2 * TSLI_PI, -TSLI_PI);
    }
    if (is_series) {
        return tsli_polynomial(g, tsli_binary(g, TSLI_IR_MULTIPLY, x, x), terms, TSLI_COUNT(terms));
    }
    tsli_node *both = tsli_unary(g, TSLI_IR_SINCOS, x);
    return tsli_make(g, TSLI_IR_PART, is_sine, &both, 1);
}

/* Direct3D's log ignores the sign, but MojoShader's does not. */
static tsli_node *legalise_logarithm(const tsli_legaliser *job, const tsli_node *of, tsli_node *x) {
    return tsli_unary(job->g, TSLI_IR_LOG2, of->low >= 0 ? x : tsli_unary(job->g, TSLI_IR_ABS, x));
}

static bool legalise_may_be_zero(const tsli_node *node) {
    return node->low <= 0 && node->high >= 0;
}

static tsli_node *legalise_power(const tsli_legaliser *job, const tsli_node *node, tsli_node *base,
                                 tsli_node *exponent) {
    tsli_graph *g = job->g;
    /* Direct3D makes 1 of pow(0, 0), which GLSL and SPIR-V leave undefined. So a zero exponent moves the base off 0. */
    if (!job->code->strategy.omits_guards && legalise_may_be_zero(node->args[0]) &&
        legalise_may_be_zero(node->args[1])) {
        tsli_node *is_zero = tsli_legal_negate(job, tsli_unary(g, TSLI_IR_ABS, exponent));
        tsli_node *offset = tsli_constant(g, LEGALISE_FAR_BASE);
        base = tsli_binary(g, TSLI_IR_ADD, base, tsli_legal_choose(job, is_zero, offset, tsli_constant(g, 0)));
    }
    /* For a vector, the multiplications in the middle are one instruction. */
    if (job->forms[node->args[1]->id].powers < 2 || (node->args[0]->low < 0 && !job->code->profile->is_model_3)) {
        return tsli_binary(g, TSLI_IR_POW, base, exponent);
    }
    tsli_node *logarithm = legalise_logarithm(job, node->args[0], base);
    return tsli_unary(g, TSLI_IR_EXP2, tsli_binary(g, TSLI_IR_MULTIPLY, logarithm, exponent));
}

/* The number of moves that would bring these together. */
static uint32_t legalise_scatter(tsli_node *const *nodes, uint32_t count) {
    uint32_t registers = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_new = nodes[i]->op <= TSLI_IR_INDEXED || nodes[i]->op == TSLI_IR_PART;
        for (uint32_t k = 0; k < i; k++) {
            is_new = is_new && nodes[k]->home != nodes[i]->home;
        }
        registers += is_new;
    }
    return registers;
}

static tsli_node *legalise_dot(const tsli_legaliser *job, const tsli_node *node, tsli_node **x) {
    uint32_t size = node->count / 2;
    bool is_scattered = legalise_scatter(x, size) > 2 || legalise_scatter(x + size, size) > 2;
    if (size == 2) {
        /* dp2add takes as many slots as the two instructions that it replaces, so it must not need a move. */
        is_scattered = !job->code->profile->is_pixel || legalise_scatter(x, 2) > 1 || legalise_scatter(x + 2, 2) > 1 ||
                       x[0]->home != x[1]->home || x[2]->home != x[3]->home || x[0]->rate == TSLI_RATE_UNIFORM ||
                       x[2]->rate == TSLI_RATE_UNIFORM;
    }
    /* Our preshaders have no dot product, and legalising may have left only parameters in one that varied. */
    bool varies = false;
    for (uint32_t i = 0; i < size; i++) {
        varies = varies || (!tsli_is_number(x[i], 0) && !tsli_is_number(x[size + i], 0) &&
                            !(tsli_is_steady(job, x[i]) && tsli_is_steady(job, x[size + i])));
    }
    if (!is_scattered && varies) {
        uint32_t first_new = job->g->nodes.count;
        tsli_node *dot = tsli_make(job->g, TSLI_IR_DOT, 0, x, node->count);
        if (dot->id >= first_new && dot->op == TSLI_IR_DOT) {
            dot->home = node->home;
            dot->lane = node->lane;
        }
        return dot;
    }
    tsli_node *sum = tsli_constant(job->g, 0);
    for (uint32_t i = 0; i < size; i++) {
        sum = tsli_multiply_add(job->g, x[i], x[size + i], sum);
    }
    return sum;
}

/* The component of normalize(v) that `a` times `factor` is, or null. */
static tsli_node *legalise_normal(const tsli_legaliser *job, const tsli_node *a, const tsli_node *factor) {
    const tsli_node *dot = factor->op == TSLI_IR_RSQRT && factor->uses == 3 ? factor->args[0] : NULL;
    if (!dot || dot->op != TSLI_IR_DOT || dot->count != 6 || dot->uses != 1 || a->op != TSLI_IR_INPUT) {
        return NULL;
    }
    tsli_node *v[3];
    uint32_t part = 3;
    for (uint32_t i = 0; i < 3; i++) {
        if (dot->args[i] != dot->args[3 + i] || dot->args[i]->home != a->home) {
            return NULL;
        }
        v[i] = job->forms[dot->args[i]->id].number;
        part = dot->args[i] == a ? i : part;
    }
    tsli_node *normal = tsli_make(job->g, TSLI_IR_NORMALIZE, 0, v, 3);
    return part < 3 ? tsli_make(job->g, TSLI_IR_PART, part, &normal, 1) : NULL;
}

static tsli_node *legalise_product(const tsli_legaliser *job, const tsli_node *node, tsli_node *const *x) {
    for (uint32_t i = 0; i < 2 && job->code->profile->is_pixel; i++) {
        tsli_form form = job->forms[node->args[i]->id];
        if (form.test && x[1 - i]->rate != TSLI_RATE_UNIFORM && form.test->rate == TSLI_RATE_VARYING) {
            return tsli_legal_if(job, form, x[1 - i], tsli_constant(job->g, 0));
        }
    }
    /* MojoShader's nrm makes a NaN of a zero vector, which Direct3D leaves at zero. Its rsq is right. */
    tsli_node *normal = tsli_is_in_effect(job->code) ? NULL : legalise_normal(job, node->args[0], node->args[1]);
    return normal ? normal : legalise_multiply(job, x[0], x[1]);
}

static tsli_node *legalise_arithmetic(const tsli_legaliser *job, const tsli_node *node, tsli_node **x) {
    tsli_graph *g = job->g;
    switch (node->op) {
    case TSLI_IR_WHOLE:
        return x[0];
    case TSLI_IR_ADD:
        return legalise_add(job, x[0], x[1]);
    case TSLI_IR_MULTIPLY:
        return legalise_product(job, node, x);
    case TSLI_IR_DIVIDE:
        return legalise_multiply(job, x[0], tsli_unary(g, TSLI_IR_RECIPROCAL, x[1]));
    case TSLI_IR_FRAC:
        return tsli_unary(g, TSLI_IR_FRAC, legalise_before_rounding(job, x[0]));
    case TSLI_IR_FLOOR:
        x[0] = legalise_before_rounding(job, x[0]);
        return tsli_subtract(g, x[0], tsli_unary(g, TSLI_IR_FRAC, x[0]));
    case TSLI_IR_SQRT:
        return tsli_unary(g, TSLI_IR_RECIPROCAL, tsli_unary(g, TSLI_IR_RSQRT, x[0]));
    case TSLI_IR_SIN:
    case TSLI_IR_COS:
        return legalise_wave(job, node, x[0]);
    case TSLI_IR_LOG2:
        return legalise_logarithm(job, node->args[0], x[0]);
    case TSLI_IR_POW:
        return legalise_power(job, node, x[0], x[1]);
    case TSLI_IR_DOT:
        return legalise_dot(job, node, x);
    case TSLI_IR_SELECT:
        return tsli_legal_select(job, node);
    default:
        return tsli_make(g, node->op, node->index, x, node->count);
    }
}

static tsli_region *legalise_region(const tsli_legaliser *job, const tsli_region *source) {
    tsli_region **made = source ? &job->regions[source->id] : NULL;
    if (made && !*made) {
        tsli_region *outer = legalise_region(job, source->outer);
        *made = tsli_copy(job->g->c, source, 1, sizeof *source);
        (*made)->outer = outer;
        (*made)->merges.items = tsli_copy(job->g->c, source->merges.items, source->merges.count, sizeof(tsli_merge));
    }
    return made ? *made : NULL;
}

/* Until now, the copy still names the source's nodes. */
static void legalise_finish_region(const tsli_legaliser *job, tsli_region *region) {
    for (uint32_t i = 0; i < 2; i++) {
        if (region->tests[i]) {
            tsli_form form = tsli_test_of(job, region->tests[i]);
            region->tests[i] = form.test;
            region->below[i] = form.below;
        }
    }
    for (uint32_t i = 0; i < region->merges.count; i++) {
        tsli_merge *merge = &region->merges.items[i];
        merge->first = merge->is_used ? job->forms[merge->first->id].number : NULL;
        merge->second = merge->is_used ? job->forms[merge->second->id].number : NULL;
        merge->is_used = false;
    }
}

/* MojoShader copies a struct into float registers as it stands, where D3DX converts each member. So an integer n
 * arrives either as itself, or as the subnormal n / 2^149, which a preshader can tell apart and scale up. */
static tsli_node *legalise_integer_member(const tsli_legaliser *job, tsli_node *member) {
    tsli_graph *g = job->g;
    const char *name = member->variable->name->text;
    if (!tsli_is_preshaded(job->code, member)) {
        tsli_add_doubt(
            job->code, member->variable->place,
            tsli_format(g->c, "FNA hands this shader the bits of an int or a bool in '%s': use a float", name));
        return member;
    }
    if (member->low < 0) {
        tsli_add_doubt(job->code, member->variable->place,
                       tsli_format(g->c, "FNA misreads an int in '%s' if it is negative: use a float or a uint", name));
    }
    tsli_node *scaled = tsli_with_number(g, TSLI_IR_MULTIPLY, member, 0x1p75);
    scaled = tsli_with_number(g, TSLI_IR_MULTIPLY, scaled, 0x1p74);
    tsli_node *is_converted = tsli_with_number(g, TSLI_IR_ADD, tsli_unary(g, TSLI_IR_ABS, member), -0.5);
    return tsli_legal_choose(job, is_converted, member, scaled);
}

static tsli_node *legalise_leaf(const tsli_legaliser *job, const tsli_node *node, tsli_node *operand) {
    tsli_graph *g = job->g;
    if (node->op == TSLI_IR_CONSTANT) {
        return tsli_constant(g, node->value);
    }
    if (node->op == TSLI_IR_UNSUPPORTED) {
        tsli_refuse(g->refusal, node->place, tsli_format(g->c, "%s needs Shader Model 4", node->text));
    }
    if (node->op >= TSLI_IR_REGION) {
        tsli_region *region = legalise_region(job, node->region);
        if (node->op == TSLI_IR_REGION) {
            legalise_finish_region(job, region);
        }
        return tsli_region_node(g, node->op, region, operand, node->index, TSLI_FLOAT);
    }
    tsli_usage usage = node->op == TSLI_IR_INPUT ? node->variable->usage : TSLI_USAGE_TEXCOORD;
    if (usage == TSLI_USAGE_VPOS && node->index >= 2) {
        tsli_refuse(g->refusal, node->variable->place, "the z and w of a pixel's position need Shader Model 4");
    }
    tsli_node *leaf = tsli_leaf(g, node->op, node->variable, usage == TSLI_USAGE_VFACE ? 0 : node->index, operand);
    if (usage == TSLI_USAGE_VFACE) {
        /* Only its sign has a meaning. */
        tsli_node *front = tsli_constant(g, 1);
        return tsli_legal_choose(job, leaf, front, tsli_constant(g, -1));
    }
    bool is_integer_member = leaf->is_whole && tsli_innermost(node->variable->type)->kind == TSLI_STRUCT;
    return is_integer_member && tsli_is_in_effect(job->code) ? legalise_integer_member(job, leaf) : leaf;
}

static void legalise_node(const tsli_legaliser *job, const tsli_node *node) {
    tsli_node *x[11];
    for (uint32_t i = 0; i < TSLI_COUNT(x); i++) {

        x[i] = job->forms[(i < node->count ? node->args[i] : node)->id].number; /* null past the last */
    }
    tsli_form form = {0};
    job->g->place = node->place;
    if (node->op <= TSLI_IR_CARRY) {
        form.number = legalise_leaf(job, node, x[0]);
    } else if (node->op == TSLI_IR_LESS || node->op == TSLI_IR_EQUAL || node->op == TSLI_IR_NOT) {
        form = tsli_legal_comparison(job, node);
    } else if (node->op == TSLI_IR_AND || node->op == TSLI_IR_OR) {
        form = tsli_legal_logic(job, node);
    } else {
        form.number = legalise_arithmetic(job, node, x);
    }
    form.powers = job->forms[node->id].powers;
    job->forms[node->id] = form;
}

/* Each reason to discard becomes a root, so that texkill can take three at a time. */
static void legalise_discards(const tsli_legaliser *job, tsli_node *discarded) {
    tsli_nodes waiting = {0};
    TSLI_PUSH(job->g->c, &waiting, discarded);
    while (waiting.count > 0) {
        tsli_node *node = waiting.items[--waiting.count];
        if (node->op == TSLI_IR_OR && node->uses == 1) {
            TSLI_PUSH(job->g->c, &waiting, node->args[1]);
            TSLI_PUSH(job->g->c, &waiting, node->args[0]);
        } else if (!tsli_is_number(node, 0)) {
            tsli_form form = tsli_test_of(job, node);
            job->g->place = node->place;
            tsli_node *root = form.below ? form.test : tsli_legal_negate(job, form.number);
            TSLI_PUSH(job->g->c, &job->code->roots, root);
        }
    }
}

void tsli_legalise(tsli_code *code, tsli_graph *source, tsli_node *const *roots, uint32_t count) {
    tsli_count_uses(source, roots, count + 1);
    code->graph = (tsli_graph){.c = code->c, .refusal = &code->refusal, .region_count = source->region_count};
    tsli_legaliser job = {.code = code, .g = &code->graph};
    job.forms = TSLI_NEW(code->c, tsli_form, source->nodes.count);
    job.regions = TSLI_NEW(code->c, tsli_region *, source->region_count);
    for (uint32_t i = 0; i < source->nodes.count; i++) {
        const tsli_node *node = source->nodes.items[i];
        if (node->op == TSLI_IR_POW && node->uses > 0) {
            job.forms[node->args[1]->id].powers++;
        }
        if (node->op == TSLI_IR_CARRY && node->uses > 0) {
            job.carries_infinity |= !node->region->merges.items[node->index].second->is_finite;
        }
    }
    for (uint32_t i = 0; i < source->nodes.count; i++) {
        if (source->nodes.items[i]->uses > 0) {
            legalise_node(&job, source->nodes.items[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        TSLI_PUSH(code->c, &code->roots, roots[i] ? job.forms[roots[i]->id].number : NULL);
    }
    legalise_discards(&job, roots[count]);
    tsli_count_uses(job.g, code->roots.items, code->roots.count);
}
