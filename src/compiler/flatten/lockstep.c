/* How a loop ends, once pixels run on in it after they have left it. */
#include "compiler/flatten/flatten.h"

#define LOCKSTEP_IDLE_ITERATIONS 255 /* the most that fxc unrolls, or that one loop of Direct3D 9 runs */

tsli_expr *tsli_is_really_at(tsli_checker *k, const tsli_outline *node, const tsli_outline *frame) {
    tsli_expr *all = NULL;
    for (; node && (!frame || node != frame->parent); node = node->parent) {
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

static bool lockstep_watches(tsli_flattener *f, const tsli_outline *branch, uint32_t mark) {
    for (uint32_t i = 0; i < branch->tests.count; i++) {
        if (!branch->tests.items[i].varies && lockstep_reads_written(f, branch->tests.items[i].expr, mark)) {
            return true;
        }
    }
    return false;
}

/* Whether all pixels agree on a test that ends the loop, and that looks at something which the loop changes. */
static bool lockstep_makes_progress(tsli_flattener *f, const tsli_outline *loop) {
    uint32_t mark = ++f->mark;
    for (uint32_t i = 0; i < loop->writes.count; i++) {
        tsli_flow_of(f, loop->writes.items[i])->mark = mark;
    }
    bool progresses = lockstep_watches(f, loop, mark);
    for (uint32_t i = 0; !progresses && i < f->jumps.count; i++) {
        const tsli_outline *jump = f->jumps.items[i];
        progresses = jump->target == loop && !jump->varies && lockstep_watches(f, jump->parent->parent, mark);
    }
    return progresses;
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

bool tsli_is_counted(const tsli_outline *loop) {
    const tsli_expr *step = loop->stmt->step, *test = loop->tests.count > 0 ? loop->tests.items[0].expr : NULL;
    if (loop->stmt->unroll_count > 0) {
        return true;
    }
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

static void lockstep_report_unbounded(const tsli_flattener *f, const tsli_stmt *loop) {
    static const char remedy[] = "every pixel runs it 255 times or more: give it [unroll(n)], or use tex2Dlod";
    if (loop->hint == TSLI_HINT_LOOP && !tsli_is_before_model_4(f->shader)) {
        tsli_warn(f->k->c, loop->place, "this loop has a derivative and no bound that pixels share, so %s", remedy);
    } else {
        tsli_fxc_refuses(f->k->c, loop->place, "a derivative in a loop with no bound that pixels share; here %s",
                         remedy);
    }
}

/* Adds the counter, and returns the loop that uses it. */
static tsli_stmt *lockstep_limit(tsli_checker *k, tsli_stmt ***end, const tsli_stmt *loop, uint32_t iterations,
                                 tsli_expr *only_if) {
    return tsli_add_statement(end, tsli_limited_loop(k, loop, iterations, only_if))->next;
}

/* Sees to it that the loop ends, now that pixels do not leave it where the source has them do so. */
static tsli_stmt *lockstep_ensure_end(tsli_flattener *f, tsli_stmt ***end, const tsli_outline *node, tsli_stmt *loop) {
    tsli_checker *k = f->k;
    if (tsli_is_counted(node)) {
        return loop->unroll_count > 0 ? lockstep_limit(k, end, loop, loop->unroll_count, NULL) : loop;
    }
    tsli_expr *is_idle = tsli_use(k, f->idle);
    is_idle = f->discards ? tsli_operation(k, TSLI_OP_OR, is_idle, tsli_use(k, f->discarded), NULL) : is_idle;
    if (!node->holds || lockstep_makes_progress(f, node)) {
        loop->is_idle = is_idle;
        loop->idle_limit = node->last_derivative ? TSLI_MAX_ITERATIONS : LOCKSTEP_IDLE_ITERATIONS;
        return loop;
    }
    if (!node->last_derivative) {
        return lockstep_limit(k, end, loop, 0, is_idle);
    }
    uint32_t bound = lockstep_bound(f, node->stmt);
    if (bound != UINT32_MAX) {
        return lockstep_limit(k, end, loop, bound, NULL);
    }
    lockstep_report_unbounded(f, loop);
    return lockstep_limit(k, end, loop, LOCKSTEP_IDLE_ITERATIONS, is_idle);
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
    loop = lockstep_ensure_end(f, end, node, loop);
    if (own) {
        lockstep_test_first(k, end, loop, own, leave);
    }
    tsli_add_statement(end, loop);
}
