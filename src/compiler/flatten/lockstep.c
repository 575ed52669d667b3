/* How a loop ends, once pixels run on in it after they have left it. */
#include "compiler/flatten/flatten.h"

tsli_expr *tsli_is_really_at(tsli_checker *k, const tsli_outline *node, const tsli_outline *frame) {
    tsli_expr *all = NULL;
    for (; node && node != frame->parent; node = node->parent) {
        all = node->guard ? tsli_and(k, all, node->guard) : all;
    }
    return all;
}

static bool lockstep_reads_written(tsli_flattener *f, const tsli_expr *expr, uint32_t mark) {
    bool reads = expr->kind == TSLI_EXPR_VARIABLE && tsli_flow_of(f, expr->variable)->mark == mark;
    for (uint32_t i = 0; !reads && i < expr->count; i++) {
        reads = expr->operands[i] && lockstep_reads_written(f, expr->operands[i], mark);
    }
    return reads;
}

/* Whether a part of the condition that all pixels agree on looks at something that the loop changes. */
static bool lockstep_makes_progress(tsli_flattener *f, const tsli_outline *loop) {
    uint32_t mark = ++f->mark;
    for (uint32_t i = 0; i < loop->writes.count; i++) {
        tsli_flow_of(f, loop->writes.items[i])->mark = mark;
    }
    for (uint32_t i = 0; i < loop->tests.count; i++) {
        if (!loop->tests.items[i].varies && lockstep_reads_written(f, loop->tests.items[i].expr, mark)) {
            return true;
        }
    }
    return false;
}

/* The most iterations that any pixel can need, or UINT32_MAX. */
static uint32_t lockstep_bound(tsli_flattener *f, const tsli_stmt *loop) {
    f->bounds = f->bounds ? f->bounds : tsli_bound_loops(f->k->c, f->shader);
    uint32_t most = f->bounds ? 0 : UINT32_MAX;
    for (uint32_t i = 0; f->bounds && i < f->bounds->count; i++) {
        most = f->bounds->items[i].loop == loop->place ? TSLI_MAX(most, f->bounds->items[i].iterations) : most;
    }
    return most;
}

/* Whether it steps a counter by a constant towards a constant. */
static bool lockstep_is_counted(const tsli_outline *loop) {
    const tsli_expr *step = loop->stmt->step, *test = loop->tests.count > 0 ? loop->tests.items[0].expr : NULL;
    return step && (step->kind == TSLI_EXPR_COMPOUND || step->kind == TSLI_EXPR_POSTFIX) &&
           step->operands[1]->is_constant && test && !loop->tests.items[0].varies &&
           test->kind == TSLI_EXPR_OPERATION && test->op >= TSLI_OP_LESS && test->op <= TSLI_OP_GREATER_EQUAL &&
           test->operands[1]->is_constant;
}

/* Puts `leave` at the start of each iteration, for the pixels that fail `test`. */
static void lockstep_test_first(tsli_checker *k, tsli_stmt ***end, tsli_stmt *loop, tsli_expr *test, tsli_stmt *leave) {
    tsli_stmt *check = tsli_statement(k, TSLI_STMT_IF, tsli_not(k, test)), *rest = loop->body, **body = &loop->body;
    check->body = leave;
    if (loop->kind == TSLI_STMT_DO) {
        tsli_expr *has_begun = tsli_add_local(k, end, "has_begun", test->type, NULL);
        tsli_add_statement(&body, tsli_statement(k, TSLI_STMT_IF, has_begun))->body = check;
        tsli_add_assignment(k, &body, has_begun, tsli_scalar(k, TSLI_BOOL, 1));
    } else {
        tsli_add_statement(&body, check);
    }
    *body = rest;
}

/* Without a derivative, a pixel that has left may really stop. */
static void lockstep_stop_idlers(tsli_checker *k, const tsli_outline *node, tsli_stmt *loop) {
    const tsli_outline *function = node;
    while (function->parent) {
        function = function->parent;
    }
    tsli_stmt *check = tsli_statement(k, TSLI_STMT_IF, tsli_not(k, tsli_is_really_at(k, node, function)));
    check->body = tsli_statement(k, TSLI_STMT_BREAK, NULL);
    check->next = loop->body;
    loop->body = check;
}

void tsli_add_loop_in_lockstep(tsli_flattener *f, tsli_stmt ***end, const tsli_outline *node, tsli_stmt *loop,
                               tsli_stmt *leave) {
    tsli_checker *k = f->k;
    k->place = loop->place;
    tsli_expr *shared = NULL, *own = NULL;
    for (uint32_t i = 0; i < node->tests.count; i++) {
        tsli_expr **side = node->tests.items[i].varies && leave ? &own : &shared;
        *side = tsli_and(k, *side, node->tests.items[i].expr);
    }
    loop->expr = shared || loop->kind == TSLI_STMT_FOR ? shared : tsli_scalar(k, TSLI_BOOL, 1);
    uint32_t limit = loop->unroll_count > 0 ? loop->unroll_count : UINT32_MAX;
    bool is_endless = node->holds && limit == UINT32_MAX && !lockstep_makes_progress(f, node);
    if (is_endless && !node->last_derivative) {
        lockstep_stop_idlers(k, node, loop);
    } else if (is_endless) {
        limit = lockstep_bound(f, node->stmt);
        if (limit == UINT32_MAX) {
            tsli_error(k->c, loop->place,
                       "pixels leave this loop at different times, so a lookup or derivative in it needs a limit on "
                       "the iterations: give it [unroll(n)], or use tex2Dlod or tex2Dgrad");
        }
    }
    loop->may_not_end = limit == UINT32_MAX && !lockstep_is_counted(node);
    if (limit != UINT32_MAX) {
        tsli_stmt *counter = tsli_limited_loop(k, loop, limit);
        loop = counter->next;
        tsli_add_statement(end, counter);
    }
    if (own) {
        lockstep_test_first(k, end, loop, own, leave);
    }
    tsli_add_statement(end, loop);
}
