/* Writes a function's body again, with its arms speculated and its jumps recorded as the plan says. */
#include "compiler/flatten/flatten.h"

typedef struct rewrite_job {
    tsli_flattener *f;
    tsli_checker *k;
    tsli_expr *result;   /* a local, if the function's frame is recorded and it has one */
    tsli_expr *was_idle; /* a local, if the function must keep `idle` up to date */
} rewrite_job;

static void rewrite_list(const rewrite_job *r, tsli_stmt ***end, tsli_outline *node);

static bool rewrite_has_clip(const tsli_expr *expr) {
    bool has_clip = expr && expr->kind == TSLI_EXPR_OPERATION && expr->op == TSLI_OP_CLIP;
    for (uint32_t i = 0; expr && expr->has_effects && !has_clip && i < expr->count; i++) {
        has_clip = rewrite_has_clip(expr->operands[i]);
    }
    return has_clip;
}

/* A clip sets the flag. Its test comes first, since that may set the flag too. */
static tsli_expr *rewrite_expr(const rewrite_job *r, tsli_expr *expr) {
    if (!rewrite_has_clip(expr)) {
        return expr;
    }
    tsli_checker *k = r->k;
    expr = tsli_copy_expr(k, expr);
    for (uint32_t i = 0; i < expr->count; i++) {
        expr->operands[i] = rewrite_expr(r, expr->operands[i]);
    }
    if (expr->kind == TSLI_EXPR_COMMA) {
        expr->type = expr->operands[expr->count - 1]->type;
    }
    if (expr->kind != TSLI_EXPR_OPERATION || expr->op != TSLI_OP_CLIP) {
        return expr;
    }
    tsli_expr *x = expr->operands[0], *flag = tsli_use(k, r->f->discarded);
    tsli_expr *below = tsli_operation(k, TSLI_OP_LESS, x, tsli_filled(k, x->type, 0), NULL);
    below = tsli_operation(k, TSLI_OP_ANY, below, NULL, NULL);
    return tsli_store(k, TSLI_EXPR_ASSIGN, 0, flag, tsli_operation(k, TSLI_OP_OR, below, flag, NULL));
}

/* ---- Saving and restoring ---- */

/* Declares a copy of each variable. */
static tsli_variables rewrite_save(const rewrite_job *r, tsli_stmt ***end, tsli_variables variables) {
    tsli_variables copies = {0};
    for (uint32_t i = 0; i < variables.count; i++) {
        tsli_variable *variable = variables.items[i];
        const char *name = tsli_format(r->k->c, "kept_%s", variable->name->text);
        tsli_expr *copy = tsli_add_local(r->k, end, name, variable->type, tsli_use(r->k, variable));
        TSLI_PUSH(r->k->c, &copies, copy->variable);
    }
    return copies;
}

static void rewrite_copy(const rewrite_job *r, tsli_stmt ***end, tsli_variables to, tsli_variables from) {
    for (uint32_t i = 0; i < to.count; i++) {
        tsli_add_assignment(r->k, end, tsli_use(r->k, to.items[i]), tsli_use(r->k, from.items[i]));
    }
}

/* Returns where the statements go that run only if the test holds. */
static tsli_stmt **rewrite_only_if(const rewrite_job *r, tsli_stmt ***end, tsli_expr *test) {
    return &tsli_add_statement(end, tsli_statement(r->k, TSLI_STMT_IF, test))->body;
}

static void rewrite_copy_if(const rewrite_job *r, tsli_stmt ***end, tsli_expr *test, tsli_variables to,
                            tsli_variables from) {
    if (to.count > 0) {
        tsli_stmt **body = rewrite_only_if(r, end, test);
        rewrite_copy(r, &body, to, from);
    }
}

/* ---- Frames and jumps ---- */

/* Sets `idle` to what it is at `node`, or with null to what the caller had. */
static void rewrite_track_idle(const rewrite_job *r, tsli_stmt ***end, const tsli_outline *node) {
    if (r->was_idle) {
        tsli_expr *really = tsli_is_really_at(r->k, node, NULL);
        tsli_expr *idle =
            really ? tsli_operation(r->k, TSLI_OP_OR, r->was_idle, tsli_not(r->k, really), NULL) : r->was_idle;
        tsli_add_assignment(r->k, end, tsli_use(r->k, r->f->idle), idle);
    }
}

static void rewrite_open_frame(const rewrite_job *r, tsli_stmt ***end, tsli_outline *frame) {
    if (frame->is_recorded) {
        tsli_expr *yes = tsli_scalar(r->k, TSLI_BOOL, 1);
        frame->guard = tsli_add_local(r->k, end, "running", yes->type, yes);
        frame->kept = rewrite_save(r, end, frame->writes);
    }
}

static void rewrite_close_frame(const rewrite_job *r, tsli_stmt ***end, const tsli_outline *frame) {
    if (frame->is_recorded) {
        rewrite_copy_if(r, end, tsli_not(r->k, frame->guard), frame->writes, frame->kept);
        rewrite_track_idle(r, end, frame->parent);
    }
}

/* Notes that a pixel at `node` leaves `frame`, unless it is there only to keep in step. */
static void rewrite_record(const rewrite_job *r, tsli_stmt ***end, const tsli_outline *node,
                           const tsli_outline *frame) {
    tsli_stmt **body = rewrite_only_if(r, end, tsli_is_really_at(r->k, node, frame));
    tsli_add_assignment(r->k, &body, frame->guard, tsli_scalar(r->k, TSLI_BOOL, 0));
    rewrite_copy(r, &body, frame->kept, frame->writes);
    rewrite_track_idle(r, &body, node);
}

static void rewrite_jump(const rewrite_job *r, tsli_stmt ***end, const tsli_outline *jump) {
    tsli_expr *value = rewrite_expr(r, jump->stmt->expr);
    if (value && r->result) {
        tsli_add_assignment(r->k, end, r->result, value);
        value = r->result;
    }
    if (jump->is_recorded) {
        rewrite_record(r, end, jump, jump->target);
        return;
    }
    if (jump->stmt->kind != TSLI_STMT_BREAK) {
        rewrite_close_frame(r, end, jump->target); /* which it would jump past */
    }
    tsli_add_statement(end, tsli_statement(r->k, jump->stmt->kind, value));
}

/* Whether all that enter it leave by a recorded jump. */
static bool rewrite_always_jumps(const tsli_outline *node) {
    if (!node->holds) {
        return node->target && node->is_recorded;
    }
    if (node->stmt->kind == TSLI_STMT_IF) {
        return node->other && rewrite_always_jumps(node->body) && rewrite_always_jumps(node->other);
    }
    bool jumps = false;
    for (const tsli_outline *child = node->body; child && !jumps; child = child->next) {
        jumps = node->stmt->kind == TSLI_STMT_BLOCK && rewrite_always_jumps(child);
    }
    return jumps;
}

/* ---- Branches ---- */

/* Only an arm that takes a derivative needs the pixels that did not choose it. Returns where more of it would go. */
static tsli_stmt **rewrite_enter_arm(const rewrite_job *r, tsli_stmt ***end, tsli_outline *arm, tsli_expr *test) {
    if (!arm->last_derivative || !arm->parent->varies) {
        return rewrite_only_if(r, end, test);
    }
    arm->guard = test;
    rewrite_track_idle(r, end, arm);
    return &tsli_add_statement(end, tsli_statement(r->k, TSLI_STMT_BLOCK, NULL))->body;
}

/* A pixel that has jumped out of one arm takes back what it did there, and goes with its neighbours into the other. */
static void rewrite_exit(const rewrite_job *r, tsli_stmt ***end, tsli_outline *exit, tsli_outline *rest,
                         tsli_expr *test) {
    tsli_stmt **body = rewrite_enter_arm(r, end, exit, test);
    tsli_variables before = rewrite_save(r, &body, exit->writes);
    rewrite_list(r, &body, exit->body);
    rewrite_copy(r, &body, exit->writes, before);
    if (rest) {
        rest->guard = tsli_not(r->k, test);
        rewrite_track_idle(r, end, rest);
        rewrite_list(r, end, rest);
    }
    rewrite_track_idle(r, end, exit->parent);
}

static void rewrite_speculate(const rewrite_job *r, tsli_stmt ***end, tsli_outline *node, tsli_expr *test) {
    tsli_variables before = rewrite_save(r, end, node->writes);
    tsli_stmt **body = rewrite_enter_arm(r, end, node->body, test);
    rewrite_list(r, &body, node->body->body);
    rewrite_track_idle(r, end, node);
    if (!node->other) {
        rewrite_copy_if(r, end, tsli_not(r->k, test), node->writes, before);
        return;
    }
    tsli_variables taken = rewrite_save(r, end, node->writes);
    rewrite_copy(r, end, node->writes, before);
    body = rewrite_enter_arm(r, end, node->other, tsli_not(r->k, test));
    rewrite_list(r, &body, node->other->body);
    rewrite_track_idle(r, end, node);
    rewrite_copy_if(r, end, test, node->writes, taken);
}

static void rewrite_if(const rewrite_job *r, tsli_stmt ***end, tsli_outline *node) {
    tsli_expr *test = rewrite_expr(r, node->stmt->expr);
    bool first_jumps = rewrite_always_jumps(node->body), other_jumps = node->other && rewrite_always_jumps(node->other);
    if (tsli_is_speculated(node) || (node->other && (first_jumps || other_jumps))) {
        test = tsli_add_local(r->k, end, "taken", test->type, test);
    }
    if (first_jumps) {
        rewrite_exit(r, end, node->body, node->other, test);
    } else if (other_jumps) {
        rewrite_exit(r, end, node->other, node->body, tsli_not(r->k, test));
    } else if (tsli_is_speculated(node)) {
        rewrite_speculate(r, end, node, test);
    } else {
        tsli_stmt *copy = tsli_add_statement(end, tsli_statement(r->k, TSLI_STMT_IF, test));
        tsli_stmt **body = &copy->body, **other = &copy->other;
        copy->hint = node->stmt->hint;
        rewrite_list(r, &body, node->body->body);
        rewrite_list(r, &other, node->other ? node->other->body : NULL);
    }
}

static void rewrite_loop(const rewrite_job *r, tsli_stmt ***end, tsli_outline *node) {
    rewrite_open_frame(r, end, node);
    tsli_stmt *loop = tsli_copy_statement(r->k, node->stmt), **body = &loop->body;
    loop->body = loop->other = NULL;
    loop->step = rewrite_expr(r, loop->step);
    rewrite_open_frame(r, &body, node->body);
    rewrite_list(r, &body, node->body->body);
    rewrite_close_frame(r, &body, node->body);
    for (uint32_t i = 0; i < node->tests.count; i++) {
        node->tests.items[i].expr = rewrite_expr(r, node->tests.items[i].expr);
    }
    tsli_stmt *leave = NULL, **leave_end = &leave;
    if (node->is_recorded) {
        rewrite_record(r, &leave_end, node, node);
    }
    tsli_add_loop_in_lockstep(r->f, end, node, loop, leave);
    rewrite_close_frame(r, end, node);
}

static void rewrite_plain(const rewrite_job *r, tsli_stmt ***end, tsli_outline *node) {
    if (node->stmt->variable && rewrite_has_clip(node->stmt->variable->initializer)) {
        tsli_error(r->k->c, node->stmt->place, "this shader's lookups need this clip to be a statement of its own");
    }
    rewrite_open_frame(r, end, node);
    tsli_stmt *copy = tsli_add_statement(end, tsli_copy_statement(r->k, node->stmt)), **body = &copy->body;
    copy->expr = rewrite_expr(r, copy->expr);
    copy->body = NULL;
    rewrite_list(r, &body, node->body);
    rewrite_close_frame(r, end, node);
}

static void rewrite_list(const rewrite_job *r, tsli_stmt ***end, tsli_outline *node) {
    for (; node; node = node->next) {
        r->k->place = node->stmt->place ? node->stmt->place : r->k->place;
        if (node->target) {
            rewrite_jump(r, end, node);
        } else if (tsli_is_loop(node)) {
            rewrite_loop(r, end, node);
        } else if (node->stmt->kind == TSLI_STMT_IF) {
            rewrite_if(r, end, node);
        } else if (node->stmt->kind == TSLI_STMT_DISCARD) {
            tsli_add_assignment(r->k, end, tsli_use(r->k, r->f->discarded), tsli_scalar(r->k, TSLI_BOOL, 1));
        } else {
            rewrite_plain(r, end, node);
        }
    }
}

tsli_stmt *tsli_rewrite_in_lockstep(tsli_flattener *f, const tsli_function *function) {
    rewrite_job r = {.f = f, .k = f->k};
    tsli_outline *frame = f->outlines[function->id];
    tsli_stmt *body = NULL, **end = &body;
    r.k->place = function->place;
    /* The caller sees only the result, `out` parameters and globals. */
    tsli_variables seen = {0};
    for (uint32_t i = 0; i < frame->writes.count; i++) {
        if (tsli_is_global(frame->writes.items[i]) || frame->writes.items[i]->is_out) {
            TSLI_PUSH(r.k->c, &seen, frame->writes.items[i]);
        }
    }
    if (frame->is_recorded && function->result->kind != TSLI_VOID) {
        r.result = tsli_add_local(r.k, &end, "result", function->result, NULL);
        TSLI_PUSH(r.k->c, &seen, r.result->variable);
    }
    if (f->tracks_idle && frame->last_derivative) {
        r.was_idle = tsli_add_local(r.k, &end, "was_idle", f->idle->type, tsli_use(r.k, f->idle));
    }
    frame->writes = seen;
    rewrite_open_frame(&r, &end, frame);
    rewrite_list(&r, &end, frame->body);
    rewrite_close_frame(&r, &end, frame);
    if (r.result) {
        tsli_add_statement(&end, tsli_statement(r.k, TSLI_STMT_RETURN, r.result));
    }
    return body;
}
