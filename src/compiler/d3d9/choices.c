/* Bools and choices, for hardware that has neither: a pixel shader picks by sign, and a vertex shader multiplies by 0
 * or 1. */
#include "compiler/d3d9/legalise.h"

#define CHOICES_HUGE 0x1p126 /* stands in for an infinity that must vanish when it is multiplied by 0 */

/* 1 if the test holds, and otherwise 0. Only vertex shaders and preshaders have this. */
static tsli_node *choices_flag(const tsli_legaliser *job, tsli_node *test, bool below) {
    bool is_sum = test->op == TSLI_IR_ADD;
    tsli_node *other = is_sum ? tsli_legal_negate(job, test->args[1]) : tsli_constant(job->g, 0);
    return tsli_binary(job->g, below ? TSLI_IR_LESS : TSLI_IR_AT_LEAST, is_sum ? test->args[0] : test, other);
}

tsli_node *tsli_legal_choose(const tsli_legaliser *job, tsli_node *test, tsli_node *a, tsli_node *b) {
    tsli_graph *g = job->g;
    bool is_steady = tsli_is_steady(job, test) && tsli_is_steady(job, a) && tsli_is_steady(job, b);
    if (job->code->profile->is_pixel || tsli_is_known(test) || is_steady || a == b) {
        return tsli_make(g, TSLI_IR_COMPARE, 0, (tsli_node *[]){test, a, b}, 3);
    }
    if (tsli_is_number(a, 0)) {
        return tsli_binary(g, TSLI_IR_MULTIPLY, choices_flag(job, test, true), b);
    }
    tsli_node *holds = choices_flag(job, test, false);
    if (tsli_is_small(a) && tsli_is_small(b) && a->is_whole && b->is_whole) {
        return tsli_scale_add(g, holds, a->value - b->value, b->value);
    }
    if (b->op == TSLI_IR_NEGATE && b->args[0] == a) {
        return tsli_binary(g, TSLI_IR_MULTIPLY, tsli_scale_add(g, holds, 2, -1), a);
    }
    /* b + (a - b) * holds would be shorter, but would not give a exactly. */
    tsli_node *rest = tsli_binary(g, TSLI_IR_MULTIPLY, choices_flag(job, test, true), b);
    return tsli_multiply_add(g, holds, a, rest);
}

tsli_form tsli_test_of(const tsli_legaliser *job, const tsli_node *node) {
    tsli_form form = job->forms[node->id];
    return form.test ? form : (tsli_form){form.number, tsli_legal_negate(job, form.number), true, 0};
}

tsli_node *tsli_legal_if(const tsli_legaliser *job, tsli_form test, tsli_node *a, tsli_node *b) {
    return tsli_legal_choose(job, test.test, test.below ? b : a, test.below ? a : b);
}

static tsli_form choices_bool(const tsli_legaliser *job, tsli_node *test, bool below) {
    tsli_form form = {.test = test, .below = below};
    tsli_node *yes = tsli_constant(job->g, 1);
    form.number = tsli_legal_if(job, form, yes, tsli_constant(job->g, 0));
    return form;
}

/* An OR is an AND with every sense reversed. */
tsli_form tsli_legal_logic(const tsli_legaliser *job, const tsli_node *node) {
    tsli_graph *g = job->g;
    tsli_form a = tsli_test_of(job, node->args[0]), b = tsli_test_of(job, node->args[1]);
    bool is_or = node->op == TSLI_IR_OR;
    if (!job->code->profile->is_pixel) {
        return (tsli_form){.number = tsli_binary(g, is_or ? TSLI_IR_MAX : TSLI_IR_MULTIPLY, a.number, b.number)};
    }
    bool a_below = a.below != is_or, b_below = b.below != is_or;
    if (a_below == b_below && a.test->is_finite && b.test->is_finite) {
        return choices_bool(job, tsli_binary(g, a_below ? TSLI_IR_MAX : TSLI_IR_MIN, a.test, b.test), a.below);
    }
    if (a_below == b_below) {
        /* In k > 0 && x / k > 1, min or max could let a NaN overrule its guard. */
        tsli_node *test = tsli_legal_choose(job, a.test, a_below ? a.test : b.test, a_below ? b.test : a.test);
        return choices_bool(job, test, a.below);
    }
    tsli_node *test = tsli_legal_choose(job, a_below ? b.test : a.test, a_below ? a.test : b.test, tsli_constant(g, 0));
    return choices_bool(job, test, !is_or);
}

tsli_form tsli_legal_comparison(const tsli_legaliser *job, const tsli_node *node) {
    if (node->op == TSLI_IR_NOT) {
        tsli_form form = tsli_test_of(job, node->args[0]);
        return choices_bool(job, form.test, !form.below);
    }
    tsli_node *a = job->forms[node->args[0]->id].number, *b = job->forms[node->args[1]->id].number;
    if (node->op == TSLI_IR_EQUAL && a == b) {
        return choices_bool(job, tsli_unary(job->g, TSLI_IR_ABS, a), false);
    }
    tsli_node *difference = tsli_subtract(job->g, a, b);
    if (node->op == TSLI_IR_LESS) {
        return choices_bool(job, difference, true);
    }
    return choices_bool(job, tsli_legal_negate(job, tsli_unary(job->g, TSLI_IR_ABS, difference)), false);
}

/* A vertex shader multiplies the arm that it does not want by 0, which must not leave a NaN. */
static tsli_node *choices_arm(const tsli_legaliser *job, const tsli_node *select, uint32_t index) {
    const tsli_node *arm = select->args[index], *other = select->args[3 - index];
    tsli_node *number = job->forms[arm->id].number;
    bool is_mirror =
        (arm->op == TSLI_IR_NEGATE && arm->args[0] == other) || (other->op == TSLI_IR_NEGATE && other->args[0] == arm);
    bool is_finite = arm->is_finite && !(job->carries_infinity && arm->rate == TSLI_RATE_VARYING);
    if (job->code->profile->is_pixel || is_finite || is_mirror || tsli_is_preshaded(job->code, select)) {
        return number;
    }
    number = tsli_with_number(job->g, TSLI_IR_MIN, number, CHOICES_HUGE);
    if (arm->low >= 0) {
        return number;
    }
    return tsli_legal_negate(job, tsli_with_number(job->g, TSLI_IR_MIN, tsli_legal_negate(job, number), CHOICES_HUGE));
}

tsli_node *tsli_legal_select(const tsli_legaliser *job, const tsli_node *node) {
    tsli_node *a = choices_arm(job, node, 1), *b = choices_arm(job, node, 2);
    return tsli_legal_if(job, tsli_test_of(job, node->args[0]), a, b);
}
