/* Divergence analysis: which values may differ between neighbouring pixels, and so which branches and jumps.
 *
 * Each function is walked in order, with a flag for every variable. What one walk learns about loops, frames,
 * parameters and globals only ever grows, and the walks are repeated until it stops. */
#include "compiler/flatten/flatten.h"

typedef struct divergence_walk {
    tsli_flattener *f;
    uint32_t shader; /* its number, from 1 */
    uint32_t clock;
    bool has_learnt, has_varying_globals;
} divergence_walk;

static void divergence_list(divergence_walk *w, tsli_outline *node);

static void divergence_learn(divergence_walk *w, bool *fact, bool is_true) {
    w->has_learnt |= is_true && !*fact;
    *fact |= is_true;
}

/* The same for a fact that is kept as the number of the shader in which it holds. */
static void divergence_stamp(divergence_walk *w, uint32_t *shader, bool is_true) {
    w->has_learnt |= is_true && *shader != w->shader;
    *shader = is_true ? w->shader : *shader;
}

static bool divergence_get(divergence_walk *w, const tsli_variable *variable) {
    const tsli_flow_variable *about = tsli_flow_of(w->f, variable);
    return tsli_is_global(variable) ? about->given_in == w->shader : variable->storage == TSLI_INPUT || about->varies;
}

/* A global that ever varies always does, since any function may read it. */
static void divergence_set(divergence_walk *w, const tsli_variable *variable, bool varies) {
    tsli_flow_variable *about = tsli_flow_of(w->f, variable);
    if (!tsli_is_global(variable)) {
        about->varies = varies;
        about->last_varied = varies ? ++w->clock : about->last_varied;
    } else if (variable != w->f->discarded) {
        divergence_stamp(w, &about->given_in, varies);
        w->has_varying_globals |= varies;
    }
}

/* ---- Expressions ---- */

static bool divergence_expr(divergence_walk *w, const tsli_expr *expr);

/* A part keeps what the rest of its variable has, and varies with its indexes. */
static void divergence_store(divergence_walk *w, const tsli_expr *target, bool varies) {
    divergence_set(w, tsli_root(target), varies || (target->kind != TSLI_EXPR_VARIABLE && divergence_expr(w, target)));
}

/* Lookups and derivatives too give all pixels one value, if they are given one. */
static bool divergence_call(divergence_walk *w, const tsli_expr *call) {
    tsli_variable *const *parameters = call->function->parameters.items;
    bool varies = w->has_varying_globals && !call->function->is_pure;
    for (uint32_t i = 0; i < call->count; i++) {
        bool is_given = parameters[i]->is_in && divergence_expr(w, call->operands[i]);
        divergence_stamp(w, &tsli_flow_of(w->f, parameters[i])->given_in, is_given);
        varies |= is_given;
    }
    for (uint32_t i = 0; i < call->count; i++) {
        if (parameters[i]->is_out) {
            bool is_returned = tsli_flow_of(w->f, parameters[i])->returned_in == w->shader;
            divergence_store(w, call->operands[i], varies && is_returned);
        }
    }
    return varies;
}

static bool divergence_expr(divergence_walk *w, const tsli_expr *expr) {
    if (!expr || expr->is_constant) {
        return false;
    }
    if (expr->kind == TSLI_EXPR_VARIABLE || expr->kind == TSLI_EXPR_CALL) {
        return expr->kind == TSLI_EXPR_CALL ? divergence_call(w, expr) : divergence_get(w, expr->variable);
    }
    bool varies = false;
    for (uint32_t i = expr->kind == TSLI_EXPR_ASSIGN; i < expr->count; i++) {
        bool own = divergence_expr(w, expr->operands[i]);
        varies = own || (varies && expr->kind != TSLI_EXPR_COMMA);
    }
    if (tsli_is_store(expr)) {
        divergence_store(w, expr->operands[0], varies);
    }
    return varies;
}

/* ---- Statements ---- */

/* The flags of what a node writes. */
static bool *divergence_save(divergence_walk *w, const tsli_outline *node) {
    bool *flags = TSLI_NEW(w->f->k->c, bool, node->writes.count);
    for (uint32_t i = 0; i < node->writes.count; i++) {
        flags[i] = tsli_flow_of(w->f, node->writes.items[i])->varies;
    }
    return flags;
}

/* Control may also have come by a way on which the flags were `flags`. If neighbours came by different ways, all that
 * the node writes varies. */
static void divergence_join(divergence_walk *w, const tsli_outline *node, const bool *flags, bool is_divergent) {
    for (uint32_t i = 0; i < node->writes.count; i++) {
        if (flags[i] || is_divergent) {
            divergence_set(w, node->writes.items[i], true);
        }
    }
}

/* Adds to `flags` what has varied at any point after `start`, since a jump may have left from there. */
static void divergence_since(divergence_walk *w, const tsli_outline *node, bool *flags, uint32_t start) {
    for (uint32_t i = 0; i < node->writes.count; i++) {
        flags[i] |= tsli_flow_of(w->f, node->writes.items[i])->last_varied > start;
    }
}

static void divergence_test(divergence_walk *w, tsli_outline *node) {
    for (uint32_t i = 0; i < node->tests.count; i++) {
        tsli_conjunct *test = &node->tests.items[i];
        test->varies |= divergence_expr(w, test->expr);
        divergence_learn(w, &node->varies, test->varies);
    }
}

static void divergence_if(divergence_walk *w, tsli_outline *node) {
    divergence_test(w, node);
    const bool *before = divergence_save(w, node);
    divergence_list(w, node->body);
    const bool *taken = divergence_save(w, node);
    for (uint32_t i = 0; i < node->writes.count; i++) {
        tsli_flow_of(w->f, node->writes.items[i])->varies = before[i];
    }
    divergence_list(w, node->other);
    divergence_join(w, node, taken, node->varies);
}

static void divergence_switch(divergence_walk *w, tsli_outline *node) {
    divergence_test(w, node);
    bool *flags = divergence_save(w, node);
    uint32_t start = w->clock;
    node->carried = flags;
    divergence_list(w, node->body);
    divergence_since(w, node, flags, start);
    divergence_join(w, node, flags, node->varies || node->parts_at != TSLI_NEVER);
}

static void divergence_loop(divergence_walk *w, tsli_outline *node) {
    tsli_outline *iteration = node->body;
    node->carried = node->carried ? node->carried : TSLI_NEW(w->f->k->c, bool, node->writes.count);
    divergence_join(w, node, node->carried, false);
    bool *flags = divergence_save(w, node);
    uint32_t start = w->clock;
    if (node->stmt->kind == TSLI_STMT_FOR) {
        divergence_test(w, node);
    }
    bool *continued = divergence_save(w, iteration);
    divergence_list(w, iteration);
    divergence_since(w, iteration, continued, start);
    divergence_join(w, iteration, continued, iteration->parts_at != TSLI_NEVER);
    divergence_expr(w, node->stmt->step);
    if (node->stmt->kind == TSLI_STMT_DO) {
        divergence_test(w, node);
    }
    divergence_since(w, node, flags, start);
    for (uint32_t i = 0; i < node->writes.count; i++) {
        divergence_learn(w, &node->carried[i], flags[i]);
    }
    node->parts_at = node->varies ? node->time : node->parts_at;
    divergence_join(w, node, flags, node->parts_at != TSLI_NEVER);
}

static void divergence_jump(divergence_walk *w, tsli_outline *jump) {
    divergence_expr(w, jump->stmt->expr);
    tsli_outline *frame = jump->target;
    for (const tsli_outline *node = jump->parent; node != frame; node = node->parent) {
        divergence_learn(w, &jump->varies, node->varies || node->parts_at < jump->time);
    }
    if (jump->varies) {
        frame->parts_at = TSLI_MIN(frame->parts_at, tsli_is_loop(frame) ? frame->time : jump->time);
    }
}

static void divergence_list(divergence_walk *w, tsli_outline *node) {
    for (; node; node = node->next) {
        const tsli_stmt *stmt = node->stmt;
        if (node->target) {
            divergence_jump(w, node);
        } else if (tsli_is_loop(node)) {
            divergence_loop(w, node);
        } else if (stmt->kind == TSLI_STMT_IF) {
            divergence_if(w, node);
        } else if (stmt->kind == TSLI_STMT_SWITCH) {
            divergence_switch(w, node);
        } else if (stmt->kind == TSLI_STMT_CASE) {
            divergence_join(w, node->parent, node->parent->carried, false);
        } else if (stmt->kind == TSLI_STMT_DECLARE) {
            divergence_set(w, stmt->variable, divergence_expr(w, stmt->variable->initializer));
        } else {
            divergence_expr(w, stmt->expr);
            divergence_list(w, node->body);
        }
    }
}

static void divergence_function(divergence_walk *w, const tsli_function *function) {
    tsli_outline *frame = w->f->outlines[function->id];
    const tsli_variables *parameters = &function->parameters;
    uint32_t start = w->clock;
    for (uint32_t i = 0; i < parameters->count; i++) {
        divergence_set(w, parameters->items[i], tsli_flow_of(w->f, parameters->items[i])->given_in == w->shader);
    }
    divergence_list(w, frame);
    divergence_join(w, frame, divergence_save(w, frame), frame->parts_at != TSLI_NEVER);
    for (uint32_t i = 0; i < parameters->count; i++) {
        tsli_flow_variable *about = tsli_flow_of(w->f, parameters->items[i]);
        divergence_stamp(w, &about->returned_in, about->last_varied > start);
    }
}

void tsli_find_divergence(tsli_flattener *f) {
    divergence_walk w = {.f = f, .shader = f->shader->id + 1, .clock = f->clock};
    do {
        w.has_learnt = false;
        for (uint32_t i = f->functions.count; i-- > 0;) {
            divergence_function(&w, f->functions.items[i]);
        }
    } while (w.has_learnt);
    f->clock = w.clock;
}
