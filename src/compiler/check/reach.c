/* What functions name and do, and what each shader can reach. */
#include "compiler/check/check.h"

#include "compiler/phases.h"

#include <stdlib.h>

void tsli_restrict(tsli_function *function, tsli_restriction kind, const char *text, tsli_place place) {
    if (!function->restrictions[kind].text) {
        function->restrictions[kind] = (tsli_remark){text, place};
    }
}

static void reach_note_operation(tsli_compiler *c, tsli_function *function, const tsli_expr *expr) {
    bool is_derivative = tsli_is_derivative(expr);
    if (is_derivative || expr->op == TSLI_OP_CLIP) {
        tsli_restrict(function, TSLI_PIXEL_ONLY, is_derivative ? "take a derivative" : "clip", expr->place);
        function->has_effects |= !is_derivative;
        function->is_pure = false;
    }
    bool divides_integers =
        (expr->op == TSLI_OP_DIVIDE || expr->op == TSLI_OP_MODULO) && expr->type->base != TSLI_FLOAT;
    const tsli_expr *divisor = divides_integers && tsli_is_settled(expr->operands[1]) ? expr->operands[1] : NULL;
    const double *values = divisor ? tsli_evaluate_in(c, divisor, NULL) : NULL;
    for (uint32_t i = 0; values && i < divisor->type->components; i++) {
        if (values[i] == 0) {
            tsli_fxc_refuses(c, expr->place, "an integer division by zero");
        }
    }
}

static void reach_note_local(tsli_compiler *c, tsli_function *function, const tsli_expr *use) {
    const tsli_variable *local = use->variable;
    if (local->storage == TSLI_LOCAL && !local->initializer && !local->is_written && !local->is_const &&
        !local->type->has_handles) {
        tsli_restrict(function, TSLI_MODEL_4_ONLY,
                      tsli_format(c, "reading '%s', which is never given a value,", local->name->text), use->place);
    }
}

static void reach_note_expr(tsli_compiler *c, tsli_function *function, const tsli_expr *expr) {
    for (uint32_t i = 0; i < expr->count; i++) {
        if (expr->operands[i]) {
            reach_note_expr(c, function, expr->operands[i]);
        }
    }
    function->needs_derivatives |= expr->needs_derivatives;
    function->needs_survey |= tsli_is_site(expr) || (expr->kind == TSLI_EXPR_INDEX && expr->fault);
    if (expr->kind == TSLI_EXPR_VARIABLE && tsli_is_global(expr->variable)) {
        TSLI_PUSH(c, &function->globals, expr->variable);
        function->is_pure &= expr->is_constant;
    } else if (expr->kind == TSLI_EXPR_VARIABLE) {
        reach_note_local(c, function, expr);
    } else if (expr->kind == TSLI_EXPR_CALL) {
        TSLI_PUSH(c, &function->callees, expr->function);
        function->has_effects |= expr->function->has_effects || !expr->function->is_defined;
        function->is_pure &= expr->function->is_pure && expr->function->is_defined;
    } else if (expr->kind == TSLI_EXPR_SAMPLE) {
        function->is_pure = false;
        function->needs_survey |= expr->lookup == TSLI_LOOKUP_LEVEL_COUNT;
    } else if (expr->kind == TSLI_EXPR_OPERATION) {
        reach_note_operation(c, function, expr);
    }
}

static void reach_note_statements(tsli_compiler *c, tsli_function *function, const tsli_stmt *stmt) {
    for (; stmt; stmt = stmt->next) {
        const tsli_expr *exprs[] = {stmt->expr, stmt->step, stmt->variable ? stmt->variable->initializer : NULL};
        for (size_t i = 0; i < TSLI_COUNT(exprs); i++) {
            if (exprs[i]) {
                reach_note_expr(c, function, exprs[i]);
            }
        }
        if (stmt->variable && stmt->variable->initializer && !stmt->variable->is_written) {
            stmt->variable->is_settled = tsli_is_settled(stmt->variable->initializer);
        }
        if (stmt->kind == TSLI_STMT_DISCARD) {
            tsli_restrict(function, TSLI_PIXEL_ONLY, "discard", stmt->place);
            function->has_effects = true;
            function->is_pure = false;
        }
        reach_note_statements(c, function, stmt->body);
        reach_note_statements(c, function, stmt->other);
    }
}

typedef enum reach_exit { REACH_NEVER, REACH_SOMETIMES, REACH_ALWAYS } reach_exit;

/* Whether a list leaves its function. A loop that may is taken to, as a search that always finds does. */
static reach_exit reach_leaves(const tsli_stmt *stmt) {
    reach_exit most = REACH_NEVER;
    for (; stmt && most != REACH_ALWAYS; stmt = stmt->next) {
        bool is_exit = stmt->kind == TSLI_STMT_RETURN || stmt->kind == TSLI_STMT_DISCARD;
        reach_exit own = is_exit ? REACH_ALWAYS : reach_leaves(stmt->body);
        if (stmt->kind == TSLI_STMT_IF) {
            own = reach_leaves(stmt->other) == own ? own : REACH_SOMETIMES;
        } else if (stmt->kind != TSLI_STMT_BLOCK && own != REACH_NEVER) {
            own = REACH_ALWAYS;
        }
        most = TSLI_MAX(most, own);
    }
    return most;
}

void tsli_check_body(tsli_checker *k, tsli_function *function) {
    function->is_pure = true;
    reach_note_statements(k->c, function, function->body);
    function->is_defined = true;
    if (!tsli_is_data(function->result)) {
        return;
    }
    reach_exit leaves = reach_leaves(function->body);
    if (leaves == REACH_NEVER) {
        tsli_error(k->c, function->place, "'%s' must return a value", function->name->text);
        return;
    }
    /* fxc judges after it has put in the uniform arguments, which may rule that path out. */
    if (leaves == REACH_SOMETIMES) {
        tsli_warn(k->c, function->place, "'%s' can reach its end without a return, and then gives 0",
                  function->name->text);
    }
    tsli_stmt *last = function->body;
    while (last->next) {
        last = last->next;
    }
    /* So that no path is left without a value, whatever its loops do. */
    if (last->kind != TSLI_STMT_RETURN) {
        last->next = tsli_statement(k, TSLI_STMT_RETURN, tsli_filled(k, function->result, 0));
    }
}

typedef struct reach_search {
    tsli_compiler *c;
    tsli_shader *shader;
    uint32_t stamp; /* of this shader, in the two tables by id */
    bool needs_survey;
    uint32_t *variable_stamps, *function_stamps;
    uint32_t *heights; /* by function: the longest chain of calls from it, or 0 while it is being visited */
} reach_search;

static uint32_t reach_visit(reach_search *s, tsli_function *function, uint32_t depth);

static void reach_report_restrictions(const reach_search *s, const tsli_function *function) {
    const tsli_remark *pixel_only = &function->restrictions[TSLI_PIXEL_ONLY];
    const tsli_remark *model_4_only = &function->restrictions[TSLI_MODEL_4_ONLY];
    const tsli_remark *unsupported = &function->restrictions[TSLI_UNSUPPORTED];
    if (pixel_only->text && s->shader->stage != TSL_STAGE_PIXEL) {
        tsli_error(s->c, pixel_only->place, "the vertex shader '%s' cannot %s", s->shader->entry->name->text,
                   pixel_only->text);
    }
    if (model_4_only->text && s->shader->major < 4) {
        tsli_fxc_refuses(s->c, model_4_only->place, "%s before Shader Model 4", model_4_only->text);
    }
    if (unsupported->text) {
        tsli_error(s->c, unsupported->place, "%s", unsupported->text);
    }
}

/* Returns the height of what names these things. */
static uint32_t reach_visit_uses(reach_search *s, const tsli_function *user, uint32_t depth) {
    reach_report_restrictions(s, user);
    s->needs_survey |= user->needs_survey;
    for (uint32_t i = 0; i < user->globals.count; i++) {
        tsli_variable *global = user->globals.items[i];
        if (s->variable_stamps[global->id] != s->stamp) {
            s->variable_stamps[global->id] = s->stamp;
            TSLI_PUSH(s->c, &s->shader->globals, global);
        }
    }
    uint32_t height = 0;
    for (uint32_t i = 0; i < user->callees.count; i++) {
        uint32_t below = reach_visit(s, user->callees.items[i], depth + 1);
        height = TSLI_MAX(height, below);
    }
    return height + 1;
}

static uint32_t reach_visit(reach_search *s, tsli_function *function, uint32_t depth) {
    uint32_t *height = &s->heights[function->id];
    bool is_new = s->function_stamps[function->id] != s->stamp;
    if (depth + (is_new ? 0 : *height) > TSLI_MAX_NESTING) {
        tsli_fatal(s->c, TSL_ERROR_LIMIT, function->place, "calls nest more than %d deep", TSLI_MAX_NESTING);
    }
    if (is_new) {
        if (!function->is_defined) {
            tsli_error(s->c, function->place, "'%s' is called, but has no body", function->name->text);
        }
        s->function_stamps[function->id] = s->stamp;
        *height = 0;
        *height = reach_visit_uses(s, function, depth);
        TSLI_PUSH(s->c, &s->shader->functions, function);
    } else if (*height == 0) {
        tsli_error(s->c, function->place, "'%s' calls itself, which a shader cannot do", function->name->text);
    }
    return *height;
}

static int reach_by_id(const void *a, const void *b) {
    uint32_t first = (*(tsli_variable *const *)a)->id, second = (*(tsli_variable *const *)b)->id;
    return (first > second) - (first < second);
}

void tsli_check_reach(tsli_checker *k) {
    const tsli_program *program = k->program;
    reach_search s = {.c = k->c};
    s.variable_stamps = TSLI_NEW(k->c, uint32_t, program->variable_count);
    s.function_stamps = TSLI_NEW(k->c, uint32_t, program->function_count);
    s.heights = TSLI_NEW(k->c, uint32_t, program->function_count);
    for (uint32_t i = 0; i < program->shaders.count; i++) {
        s.shader = program->shaders.items[i];
        s.stamp = i + 1;
        s.needs_survey = false;
        reach_visit_uses(&s, s.shader->main, 0);
        tsli_variables *globals = &s.shader->globals;
        for (uint32_t j = 0; j < globals->count; j++) {
            const tsli_variable *global = globals->items[j];
            if (global->storage == TSLI_STATIC && global->initializer && !global->values) {
                tsli_function uses = {0};
                reach_note_expr(k->c, &uses, global->initializer);
                reach_visit_uses(&s, &uses, 0);
            }
        }
        if (globals->count > 1) {
            qsort(globals->items, globals->count, sizeof(tsli_variable *), reach_by_id);
        }
        if (s.needs_survey && k->c->error_count == 0) {
            tsli_survey(k->c, s.shader);
        }
    }
}
