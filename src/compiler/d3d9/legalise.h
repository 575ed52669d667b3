/* Between legalise.c and choices.c. */
#ifndef TASSEL_COMPILER_D3D9_LEGALISE_H
#define TASSEL_COMPILER_D3D9_LEGALISE_H

#include "compiler/d3d9/code.h"

#include <math.h>

/* What a node has become. Hardware compares with zero, so a bool is also kept as a test: it is true if the test is at
 * least 0, or with `below` if it is not. Whichever form nothing uses is dropped. */
typedef struct tsli_form {
    tsli_node *number, *test;
    bool below;
    uint32_t powers; /* that have it as their exponent */
} tsli_form;

typedef struct tsli_legaliser {
    tsli_code *code;
    tsli_graph *g;
    tsli_form *forms;      /* by the id in the source */
    tsli_region **regions; /* likewise */
    bool carries_infinity; /* some loop may hand one to its next iteration, which `is_finite` does not know */
} tsli_legaliser;

static inline tsli_node *tsli_legal_negate(const tsli_legaliser *job, tsli_node *a) {
    return tsli_unary(job->g, TSLI_IR_NEGATE, a);
}

/* Whether it costs the shader nothing. */
static inline bool tsli_is_steady(const tsli_legaliser *job, const tsli_node *a) {
    return tsli_is_known(a) || tsli_is_preshaded(job->code, a);
}

static inline bool tsli_is_small(const tsli_node *a) {
    return tsli_is_known(a) && fabs(a->value) <= 1024;
}

/* test >= 0 ? a : b, of legal nodes. */
tsli_node *tsli_legal_choose(const tsli_legaliser *job, tsli_node *test, tsli_node *a, tsli_node *b);
tsli_node *tsli_legal_if(const tsli_legaliser *job, tsli_form test, tsli_node *a, tsli_node *b);

/* These take a node of the source, whose operands are done. The first gives any bool a test. */
tsli_form tsli_test_of(const tsli_legaliser *job, const tsli_node *node);
tsli_form tsli_legal_comparison(const tsli_legaliser *job, const tsli_node *node); /* LESS, EQUAL or NOT */
tsli_form tsli_legal_logic(const tsli_legaliser *job, const tsli_node *node);      /* AND or OR */
tsli_node *tsli_legal_select(const tsli_legaliser *job, const tsli_node *node);

#endif
