/* Building lists of statements. */
#include "compiler/check/nodes.h"

tsli_stmt *tsli_copy_statement(tsli_checker *k, const tsli_stmt *stmt) {
    tsli_stmt *copy = tsli_copy(k->c, stmt, 1, sizeof *stmt);
    copy->next = NULL;
    return copy;
}

tsli_stmt *tsli_add_statement(tsli_stmt ***end, tsli_stmt *stmt) {
    **end = stmt;
    *end = &stmt->next;
    return stmt;
}

void tsli_add_assignment(tsli_checker *k, tsli_stmt ***end, tsli_expr *target, tsli_expr *value) {
    tsli_add_statement(end, tsli_statement(k, TSLI_STMT_EXPR, tsli_store(k, TSLI_EXPR_ASSIGN, 0, target, value)));
}

tsli_expr *tsli_add_local(tsli_checker *k, tsli_stmt ***end, const char *name, const tsli_type *type,
                          tsli_expr *initializer) {
    tsli_variable *local = tsli_new_variable(k, tsli_intern(k->c, name, strlen(name)), type, TSLI_LOCAL);
    local->initializer = initializer;
    local->is_written = true;
    tsli_add_statement(end, tsli_statement(k, TSLI_STMT_DECLARE, NULL))->variable = local;
    return tsli_use(k, local);
}

tsli_stmt *tsli_limited_loop(tsli_checker *k, const tsli_stmt *loop, uint32_t iterations, tsli_expr *only_if) {
    k->place = loop->place;
    tsli_stmt *list = NULL, **end = &list, *check = tsli_statement(k, TSLI_STMT_IF, NULL);
    tsli_expr *counter = tsli_add_local(k, &end, "iterations", tsli_vector_type(k->c, TSLI_INT, 1), NULL);
    tsli_expr *count = tsli_store(k, TSLI_EXPR_POSTFIX, TSLI_OP_ADD, counter, tsli_scalar(k, TSLI_INT, 1));
    check->expr = tsli_operation(k, TSLI_OP_GREATER_EQUAL, count, tsli_scalar(k, TSLI_INT, iterations), NULL);
    check->expr = only_if ? tsli_and(k, check->expr, only_if) : check->expr;
    check->body = tsli_statement(k, TSLI_STMT_BREAK, NULL);
    check->next = loop->body;
    tsli_stmt *limited = tsli_add_statement(&end, tsli_copy_statement(k, loop));
    limited->body = check;
    limited->unroll_count = 0;
    limited->is_idle = NULL;
    return list;
}

tsli_stmt *tsli_hoist_declarations(tsli_checker *k, tsli_stmt **list) {
    tsli_stmt *hoisted = NULL, **end = &hoisted;
    while (*list) {
        tsli_stmt *stmt = *list;
        tsli_variable *variable = stmt->variable;
        if (!variable) {
            list = &stmt->next;
            continue;
        }
        tsli_add_statement(&end, tsli_copy_statement(k, stmt));
        if (variable->initializer && !variable->values) {
            k->place = stmt->place;
            tsli_add_assignment(k, &list, tsli_use(k, variable), variable->initializer);
            variable->initializer = NULL;
            variable->is_written = true;
        }
        *list = stmt->next;
    }
    return hoisted;
}
