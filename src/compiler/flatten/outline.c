/* What each statement of a function writes, where its jumps go, and when it takes derivatives and discards. */
#include "compiler/flatten/flatten.h"

typedef struct outline_job {
    tsli_flattener *f;
    uint32_t time;
    bool has_discarded;
} outline_job;

static tsli_outline **outline_list(outline_job *w, tsli_outline *parent, tsli_outline **end, const tsli_stmt *stmt);

tsli_flow_variable *tsli_flow_of(tsli_flattener *f, const tsli_variable *variable) {
    while (f->variables.count <= variable->id) {
        TSLI_PUSH(f->k->c, &f->variables, (tsli_flow_variable){0});
    }
    return &f->variables.items[variable->id];
}

static void outline_write(outline_job *w, tsli_outline *node, tsli_variable *variable) {
    if (variable->storage != TSLI_TEMPORARY) {
        TSLI_PUSH(w->f->k->c, &node->writes, variable);
    }
}

static void outline_discard(outline_job *w, tsli_outline *node) {
    node->discards = w->has_discarded = true;
    outline_write(w, node, w->f->discarded);
}

static void outline_derivative(outline_job *w, tsli_outline *node) {
    node->last_derivative = ++w->time;
    w->f->discards_early |= w->has_discarded;
}

static void outline_call(outline_job *w, tsli_outline *node, const tsli_expr *call) {
    const tsli_outline *callee = w->f->outlines[call->function->id];
    if (callee->last_derivative) {
        outline_derivative(w, node);
    }
    if (callee->discards) {
        outline_discard(w, node);
    }
    for (uint32_t i = 0; i < callee->writes.count; i++) {
        if (tsli_is_global(callee->writes.items[i])) {
            outline_write(w, node, callee->writes.items[i]);
        }
    }
    for (uint32_t i = 0; i < call->count; i++) {
        if (call->function->parameters.items[i]->is_out) {
            outline_write(w, node, tsli_root(call->operands[i]));
        }
    }
}

static void outline_expr(outline_job *w, tsli_outline *node, const tsli_expr *expr) {
    if (!expr || (!expr->has_effects && !expr->needs_derivatives)) {
        return;
    }
    for (uint32_t i = 0; i < expr->count; i++) {
        outline_expr(w, node, expr->operands[i]);
    }
    if (expr->kind == TSLI_EXPR_CALL) {
        outline_call(w, node, expr);
    } else if (tsli_is_store(expr)) {
        outline_write(w, node, tsli_root(expr->operands[0]));
    } else if (expr->kind == TSLI_EXPR_OPERATION && expr->op == TSLI_OP_CLIP) {
        outline_discard(w, node);
    } else if (tsli_is_derivative(expr)) {
        outline_derivative(w, node);
    }
}

/* Gives a node what its children do, and lists each variable once. */
static void outline_gather(outline_job *w, tsli_outline *node) {
    tsli_outline *children[] = {node->body, node->other};
    uint32_t mark = ++w->f->mark;
    for (size_t i = 0; i < TSLI_COUNT(children); i++) {
        for (const tsli_outline *child = children[i]; child; child = child->next) {
            node->last_derivative = TSLI_MAX(node->last_derivative, child->last_derivative);
            node->discards |= child->discards;
            for (uint32_t j = 0; j < child->writes.count; j++) {
                outline_write(w, node, child->writes.items[j]);
            }
            if (child->stmt->kind == TSLI_STMT_DECLARE) {
                tsli_flow_of(w->f, child->stmt->variable)->mark = mark;
            }
        }
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->writes.count; i++) {
        tsli_flow_variable *about = tsli_flow_of(w->f, node->writes.items[i]);
        node->writes.items[count] = node->writes.items[i];
        count += about->mark != mark;
        about->mark = mark;
    }
    node->writes.count = count;
}

static tsli_outline *outline_new(outline_job *w, tsli_outline *parent, const tsli_stmt *stmt) {
    tsli_outline *node = TSLI_NEW(w->f->k->c, tsli_outline, 1);
    *node = (tsli_outline){.stmt = stmt, .parent = parent, .time = ++w->time, .parts_at = TSLI_NEVER};
    return node;
}

static tsli_outline *outline_block(outline_job *w, tsli_outline *parent, const tsli_stmt *list) {
    static const tsli_stmt block = {.kind = TSLI_STMT_BLOCK};
    tsli_outline *node = outline_new(w, parent, &block);
    outline_list(w, node, &node->body, list);
    outline_gather(w, node);
    return node;
}

static void outline_test(outline_job *w, tsli_outline *node, tsli_expr *test) {
    if (tsli_is_loop(node) && test->kind == TSLI_EXPR_OPERATION && test->op == TSLI_OP_AND && !test->has_effects) {
        outline_test(w, node, test->operands[0]);
        outline_test(w, node, test->operands[1]);
    } else {
        outline_expr(w, node, test);
        TSLI_PUSH(w->f->k->c, &node->tests, ((tsli_conjunct){.expr = test}));
    }
}

static void outline_jump(outline_job *w, tsli_outline *node) {
    tsli_stmt_kind kind = node->stmt->kind;
    outline_expr(w, node, node->stmt->expr);
    node->time = ++w->time;
    tsli_outline *frame = node->parent;
    for (; frame->parent; frame = frame->parent) {
        bool is_breakable = tsli_is_loop(frame) || frame->stmt->kind == TSLI_STMT_SWITCH;
        if (kind == TSLI_STMT_BREAK ? is_breakable : kind == TSLI_STMT_CONTINUE && tsli_is_loop(frame->parent)) {
            break;
        }
    }
    node->target = frame;
    TSLI_PUSH(w->f->k->c, &w->f->jumps, node);
}

/* ---- Switches ---- */

static bool outline_derives(const tsli_stmt *stmt) {
    for (; stmt; stmt = stmt->next) {
        const tsli_expr *first = stmt->variable ? stmt->variable->initializer : stmt->expr;
        if ((first && first->needs_derivatives) || (stmt->step && stmt->step->needs_derivatives) ||
            outline_derives(stmt->body) || outline_derives(stmt->other)) {
            return true;
        }
    }
    return false;
}

static tsli_expr *outline_matches(tsli_checker *k, tsli_expr *value, const tsli_stmt *label, const tsli_stmt *labels) {
    if (label->expr) {
        return tsli_operation(k, TSLI_OP_EQUAL, value, label->expr, NULL);
    }
    tsli_expr *none = tsli_scalar(k, TSLI_BOOL, 1);
    for (; labels; labels = labels->next) {
        if (labels->kind == TSLI_STMT_CASE && labels->expr) {
            tsli_expr *differs = tsli_operation(k, TSLI_OP_NOT_EQUAL, value, labels->expr, NULL);
            none = none->is_constant ? differs : tsli_operation(k, TSLI_OP_AND, none, differs, NULL);
        }
    }
    return none;
}

/* Only an `if` can be speculated, so each run of statements becomes one. The switch stays, for its breaks. */
static const tsli_stmt *outline_switch_as_ifs(tsli_checker *k, const tsli_stmt *stmt) {
    k->place = stmt->place;
    tsli_stmt *chain = tsli_statement(k, TSLI_STMT_SWITCH, tsli_scalar(k, TSLI_INT, 0)), **end = &chain->body;
    tsli_add_statement(&end, tsli_statement(k, TSLI_STMT_CASE, NULL));
    tsli_expr *value = tsli_add_local(k, &end, "selector", stmt->expr->type, stmt->expr);
    tsli_expr *entered = tsli_add_local(k, &end, "entered", tsli_vector_type(k->c, TSLI_BOOL, 1), NULL);
    for (const tsli_stmt *at = stmt->body; at;) {
        for (; at && at->kind == TSLI_STMT_CASE; at = at->next) {
            tsli_expr *matches = outline_matches(k, value, at, stmt->body);
            tsli_add_assignment(k, &end, entered, tsli_operation(k, TSLI_OP_OR, entered, matches, NULL));
        }
        tsli_stmt **run = &tsli_add_statement(&end, tsli_statement(k, TSLI_STMT_IF, entered))->body;
        for (; at && at->kind != TSLI_STMT_CASE; at = at->next) {
            tsli_add_statement(&run, tsli_copy_statement(k, at));
        }
    }
    return chain;
}

/* ---- Statements ---- */

static void outline_branch(outline_job *w, tsli_outline *node) {
    const tsli_stmt *stmt = node->stmt;
    if (stmt->expr && stmt->kind != TSLI_STMT_DO) {
        outline_test(w, node, stmt->expr);
    }
    if (stmt->kind == TSLI_STMT_SWITCH) {
        outline_list(w, node, &node->body, stmt->body);
    } else {
        node->body = outline_block(w, node, stmt->body);
        node->other = stmt->kind == TSLI_STMT_IF && stmt->other ? outline_block(w, node, stmt->other) : NULL;
    }
    outline_expr(w, node, stmt->step);
    if (stmt->kind == TSLI_STMT_DO) {
        outline_test(w, node, stmt->expr);
    }
    TSLI_PUSH(w->f->k->c, &w->f->branches, node);
}

static tsli_outline *outline_statement(outline_job *w, tsli_outline *parent, const tsli_stmt *stmt) {
    bool is_chained = stmt->kind == TSLI_STMT_SWITCH && outline_derives(stmt->body);
    tsli_outline *node = outline_new(w, parent, is_chained ? outline_switch_as_ifs(w->f->k, stmt) : stmt);
    switch (stmt->kind) {
    case TSLI_STMT_BLOCK:
        outline_list(w, node, &node->body, stmt->body);
        break;
    case TSLI_STMT_IF:
    case TSLI_STMT_FOR:
    case TSLI_STMT_DO:
    case TSLI_STMT_SWITCH:
        outline_branch(w, node);
        break;
    case TSLI_STMT_BREAK:
    case TSLI_STMT_CONTINUE:
    case TSLI_STMT_RETURN:
        outline_jump(w, node);
        break;
    case TSLI_STMT_DISCARD:
        outline_discard(w, node);
        break;
    default:
        outline_expr(w, node, stmt->variable ? stmt->variable->initializer : stmt->expr);
    }
    outline_gather(w, node);
    w->f->discards_early |= tsli_is_loop(node) && node->discards && node->last_derivative;
    return node;
}

static tsli_outline **outline_list(outline_job *w, tsli_outline *parent, tsli_outline **end, const tsli_stmt *stmt) {
    for (; stmt; stmt = stmt->next) {
        if (stmt->kind == TSLI_STMT_FOR) {
            end = outline_list(w, parent, end, stmt->other);
        }
        *end = outline_statement(w, parent, stmt);
        end = &(*end)->next;
    }
    return end;
}

tsli_outline *tsli_outline_function(tsli_flattener *f, const tsli_function *function) {
    outline_job w = {.f = f};
    return outline_block(&w, NULL, function->body);
}
