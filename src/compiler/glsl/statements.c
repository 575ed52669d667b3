/* Writing statements and functions. */
#include "compiler/glsl/glsl.h"

#define GLSTMT_LONGEST_ZERO 16 /* elements; a longer array is cleared by a loop */

static void glstmt_line(tsli_glsl *g, const char *start) {
    for (uint32_t i = 0; i < g->indent; i++) {
        tsli_glsl_put(g, "    ");
    }
    tsli_glsl_put(g, start);
}

/* An output is a float4 in the tree, whatever it is to GLSL. */
static tsli_expr *glstmt_output(tsli_glsl *g, tsli_expr *store) {
    tsli_checker *k = &g->k;
    const tsli_variable *output = store->operands[0]->variable;
    tsli_expr *value = store->operands[1];
    bool is_vertex = g->shader->stage == TSL_STAGE_VERTEX;
    if (output->usage_index == 0 && output->usage == (is_vertex ? TSLI_USAGE_PSIZE : TSLI_USAGE_DEPTH)) {
        value = tsli_part(k, value, 0);
    } else if (is_vertex && output->usage == TSLI_USAGE_COLOR && g->shader->major < 3) {
        /* Before Shader Model 3, colours were clamped on their way to the pixel shader. */
        value = tsli_operation(k, TSLI_OP_SATURATE, value, NULL, NULL);
    }
    return tsli_store(k, TSLI_EXPR_ASSIGN, 0, store->operands[0], value);
}

static void glstmt_expression(tsli_glsl *g, tsli_expr *expr) {
    if (!expr->has_effects) {
        return;
    }
    expr = tsli_glsl_restate(g, expr);
    if (expr->kind == TSLI_EXPR_COMMA) {
        for (uint32_t i = 0; i < expr->count; i++) {
            glstmt_expression(g, expr->operands[i]);
        }
        return;
    }
    bool is_output = expr->kind == TSLI_EXPR_ASSIGN && tsli_root(expr->operands[0])->storage == TSLI_OUTPUT;
    glstmt_line(g, "");
    tsli_glsl_expr(g, is_output ? glstmt_output(g, expr) : expr);
    tsli_glsl_put(g, ";\n");
}

static bool glstmt_clears_by_loop(const tsli_variable *variable) {
    return !variable->initializer && variable->type->kind == TSLI_ARRAY && variable->type->count > GLSTMT_LONGEST_ZERO;
}

/* Writes the steps that lead to a value with an array in it, and gives what is left of it. `value` may be null. */
static tsli_expr *glstmt_prepare(tsli_glsl *g, tsli_expr *value) {
    tsli_exprs steps = {0};
    if (value && !tsli_is_simple(value) && tsli_glsl_has_array(value->type)) {
        value = tsli_glsl_take_steps(g, &steps, value);
    }
    for (uint32_t i = 0; i < steps.count; i++) {
        glstmt_expression(g, steps.items[i]);
    }
    return value;
}

/* Null if its first value is a constant. */
static tsli_expr *glstmt_initializer(const tsli_variable *variable) {
    return variable->values ? NULL : variable->initializer;
}

static void glstmt_first_value(tsli_glsl *g, const tsli_variable *variable, tsli_expr *value) {
    tsli_glsl_put(g, " = ");
    if (value) {
        tsli_glsl_expr(g, value);
    } else {
        tsli_glsl_values(g, variable->type, variable->values);
    }
}

void tsli_glsl_initialize(tsli_glsl *g, tsli_variable *variable) {
    const char *name = tsli_glsl_about(g, variable)->name;
    const tsli_type *type = variable->type;
    tsli_expr *value = glstmt_prepare(g, glstmt_initializer(variable));
    glstmt_line(g, "");
    if (glstmt_clears_by_loop(variable)) {
        tsli_print(g->c, &g->out, "for (int _0 = 0; _0 < %u; _0++) %s[_0]%s = ", type->count, name,
                   tsli_glsl_is_boxed(type) ? ".at" : "");
        tsli_glsl_values(g, type->element, NULL);
    } else {
        tsli_glsl_put(g, name);
        glstmt_first_value(g, variable, value);
    }
    tsli_glsl_put(g, ";\n");
}

/* Without its semicolon. */
static void glstmt_declaration(tsli_glsl *g, tsli_variable *variable, tsli_expr *value) {
    const char *name = tsli_glsl_claim(g, variable->name->text, &g->local_names);
    *tsli_glsl_about(g, variable) = (tsli_glsl_variable){.name = name, .stamp = g->function_stamp};
    tsli_glsl_put(g, variable->values ? "const " : "");
    tsli_glsl_declare(g, &g->out, variable->type, name);
    if (!glstmt_clears_by_loop(variable)) {
        glstmt_first_value(g, variable, value);
    }
}

/* From the opening brace to the closing one. */
static void glstmt_block(tsli_glsl *g, const tsli_stmt *body) {
    uint32_t kept = g->local_names.count;
    tsli_glsl_put(g, "{\n");
    g->indent++;
    tsli_glsl_statements(g, body);
    g->indent--;
    glstmt_line(g, "}");
    tsli_glsl_release(&g->local_names, kept);
}

static void glstmt_heading(tsli_glsl *g, const char *keyword, tsli_expr *expr) {
    tsli_glsl_put(g, keyword);
    tsli_glsl_put(g, " (");
    tsli_glsl_expr(g, expr);
    tsli_glsl_put(g, ")");
}

static void glstmt_if(tsli_glsl *g, const tsli_stmt *stmt) {
    glstmt_heading(g, "if", stmt->expr);
    tsli_glsl_put(g, " ");
    glstmt_block(g, stmt->body);
    if (stmt->other) {
        tsli_glsl_put(g, " else ");
        const tsli_stmt *other = stmt->other;
        (other->kind == TSLI_STMT_IF && !other->next && !tsli_glsl_known(g, other->expr) ? glstmt_if
                                                                                         : glstmt_block)(g, other);
    }
}

static void glstmt_for(tsli_glsl *g, const tsli_stmt *stmt) {
    const tsli_stmt *first = stmt->other;
    /* What is not one counter that ends with the loop, as GLSL's do, stands before it. */
    if (first && (first->next ||
                  (first->variable && (first->variable->outlives_for || tsli_glsl_has_array(first->variable->type))))) {
        tsli_glsl_statements(g, first);
        first = NULL;
    }
    uint32_t kept = g->local_names.count;
    glstmt_line(g, "");
    if (!first && stmt->expr && !stmt->step) {
        glstmt_heading(g, "while", stmt->expr);
    } else {
        tsli_glsl_put(g, "for (");
        if (first && first->variable) {
            glstmt_declaration(g, first->variable, glstmt_initializer(first->variable));
        }
        tsli_expr *clauses[] = {first ? first->expr : NULL, stmt->expr, stmt->step};
        for (size_t i = 0; i < TSLI_COUNT(clauses); i++) {
            if (clauses[i]) {
                tsli_glsl_expr(g, clauses[i]);
            }
            tsli_glsl_put(g, i < 2 ? "; " : ")");
        }
    }
    tsli_glsl_put(g, " ");
    glstmt_block(g, stmt->body);
    tsli_glsl_release(&g->local_names, kept);
}

/* GLSL wants a case in every switch, and a statement after every case. */
static void glstmt_switch(tsli_glsl *g, const tsli_stmt *stmt) {
    const tsli_stmt *last = stmt->body;
    while (last && last->next) {
        last = last->next;
    }
    uint32_t kept = g->local_names.count;
    glstmt_heading(g, "switch", stmt->expr);
    tsli_glsl_put(g, " {\n");
    g->indent++;
    tsli_glsl_statements(g, stmt->body);
    if (!last || (last->kind != TSLI_STMT_BREAK && last->kind != TSLI_STMT_RETURN)) {
        glstmt_line(g, last ? "break;\n" : "default: break;\n");
    }
    g->indent--;
    glstmt_line(g, "}");
    tsli_glsl_release(&g->local_names, kept);
}

/* A statement that starts on a line which has been begun. `value` is what a declaration, a case or a return has. */
static void glstmt_rest(tsli_glsl *g, const tsli_stmt *stmt, tsli_expr *value) {
    static const char *const words[] = {[TSLI_STMT_BREAK] = "break",
                                        [TSLI_STMT_CONTINUE] = "continue",
                                        [TSLI_STMT_DISCARD] = "discard",
                                        [TSLI_STMT_RETURN] = "return"};
    switch (stmt->kind) {
    case TSLI_STMT_DECLARE:
        glstmt_declaration(g, stmt->variable, value);
        tsli_glsl_put(g, ";");
        break;
    case TSLI_STMT_BLOCK:
        glstmt_block(g, stmt->body);
        break;
    case TSLI_STMT_IF:
        glstmt_if(g, stmt);
        break;
    case TSLI_STMT_DO:
        tsli_glsl_put(g, "do ");
        glstmt_block(g, stmt->body);
        glstmt_heading(g, " while", stmt->expr);
        tsli_glsl_put(g, ";");
        break;
    case TSLI_STMT_SWITCH:
        glstmt_switch(g, stmt);
        break;
    default:
        tsli_glsl_put(g, stmt->kind != TSLI_STMT_CASE ? words[stmt->kind] : stmt->expr ? "case" : "default");
        if (value) {
            tsli_glsl_put(g, " ");
            tsli_glsl_expr(g, value);
        } else if (stmt->kind == TSLI_STMT_RETURN && g->gives_zero) {
            tsli_glsl_put(g, " 0");
        }
        tsli_glsl_put(g, stmt->kind == TSLI_STMT_CASE ? ":" : ";");
    }
}

bool tsli_glsl_statements(tsli_glsl *g, const tsli_stmt *stmt) {
    bool has_cases = stmt && stmt->kind == TSLI_STMT_CASE, has_returned = false;
    for (; stmt && !has_returned; stmt = stmt->next) {
        has_returned = !has_cases && stmt->kind == TSLI_STMT_RETURN;
        if (stmt->kind == TSLI_STMT_EXPR) {
            glstmt_expression(g, stmt->expr);
            continue;
        }
        const double *condition = stmt->kind == TSLI_STMT_IF ? tsli_glsl_known(g, stmt->expr) : NULL;
        if (condition) {
            /* Its locals live on in the scope around it, where no other has their names. */
            has_returned = tsli_glsl_statements(g, *condition != 0 ? stmt->body : stmt->other) && !has_cases;
            continue;
        }
        uint32_t limit = stmt->is_idle ? stmt->idle_limit : stmt->unroll_count;
        if (limit > 0 && (stmt->kind == TSLI_STMT_FOR || stmt->kind == TSLI_STMT_DO)) {
            tsli_glsl_statements(g, tsli_limited_loop(&g->k, stmt, limit, stmt->is_idle));
            continue;
        }
        if (stmt->kind == TSLI_STMT_FOR) {
            glstmt_for(g, stmt);
        } else {
            tsli_expr *value =
                glstmt_prepare(g, stmt->kind == TSLI_STMT_DECLARE ? glstmt_initializer(stmt->variable) : stmt->expr);
            g->indent -= stmt->kind == TSLI_STMT_CASE;
            glstmt_line(g, "");
            g->indent += stmt->kind == TSLI_STMT_CASE;
            glstmt_rest(g, stmt, value);
        }
        tsli_glsl_put(g, "\n");
        if (stmt->variable && glstmt_clears_by_loop(stmt->variable)) {
            tsli_glsl_initialize(g, stmt->variable);
        }
    }
    return has_returned;
}
