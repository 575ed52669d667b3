/* Expressions and statements that have a plain meaning, but that fxc refuses. parse/fxc.c has such declarations. */
#include "compiler/check/check.h"

static bool judge_same_bases(const tsli_type *from, const tsli_type *to) {
    for (uint32_t i = 0; i < to->components; i++) {
        if (tsli_component_base(from, i) != tsli_component_base(to, i)) {
            return false;
        }
    }
    return true;
}

static bool judge_contains(const tsli_type *outer, const tsli_type *inner) {
    return outer->rows >= inner->rows && outer->columns >= inner->columns;
}

/* Only a matrix can be cut to a matrix of several rows, and one of several rows and columns only to a matrix. */
static bool judge_cuts_across(const tsli_type *from, const tsli_type *to) {
    bool is_corner = from->kind == TSLI_MATRIX && to->kind == TSLI_MATRIX && judge_contains(from, to);
    bool has_rows = tsli_is_grid(from) || (to->kind == TSLI_MATRIX && to->rows > 1);
    return has_rows && !is_corner && from->components > to->components && to->components > 1;
}

void tsli_judge_conversion(tsli_checker *k, const tsli_type *from, const tsli_type *to) {
    bool is_refused;
    if (!tsli_is_numeric(from) || !tsli_is_numeric(to)) {
        is_refused =
            !tsli_same_type(from, to) && (tsli_is_numeric(from) || tsli_is_numeric(to) || !judge_same_bases(from, to));
    } else if (from->kind == TSLI_MATRIX && to->kind == TSLI_MATRIX) {
        is_refused = from->components > 1 && !judge_contains(from, to);
    } else {
        is_refused = judge_cuts_across(from, to);
    }
    if (is_refused) {
        tsli_fxc_refuses(k->c, k->place, "an implicit conversion from '%s' to '%s'", tsli_type_text(k->c, from),
                         tsli_type_text(k->c, to));
    }
}

void tsli_judge_cast(tsli_checker *k, const tsli_type *from, const tsli_type *to) {
    if (judge_cuts_across(from, to)) {
        tsli_fxc_refuses(k->c, k->place, "a cast from '%s' to '%s'", tsli_type_text(k->c, from),
                         tsli_type_text(k->c, to));
    }
}

void tsli_judge_select(tsli_checker *k, const tsli_type *condition, const tsli_type *shape) {
    bool is_same_shape = condition->rows == shape->rows && condition->columns == shape->columns;
    if (shape->components > 1 && !is_same_shape) {
        tsli_fxc_refuses(k->c, k->place, "a '%s' as the condition that chooses a '%s'", tsli_type_text(k->c, condition),
                         tsli_type_text(k->c, shape));
    }
}

/* Whether no path runs past the end of this statement and those that follow it before the next case. */
static bool judge_ends_case(const tsli_stmt *stmt) {
    for (; stmt && stmt->kind != TSLI_STMT_CASE; stmt = stmt->next) {
        bool jumps =
            stmt->kind == TSLI_STMT_BREAK || stmt->kind == TSLI_STMT_CONTINUE || stmt->kind == TSLI_STMT_RETURN;
        if (jumps || (stmt->kind == TSLI_STMT_BLOCK && judge_ends_case(stmt->body)) ||
            (stmt->kind == TSLI_STMT_IF && judge_ends_case(stmt->body) && judge_ends_case(stmt->other))) {
            return true;
        }
    }
    return false;
}

void tsli_judge_switch(tsli_checker *k, const tsli_stmt *stmt) {
    for (const tsli_stmt *label = stmt->body; label; label = label->next) {
        bool starts_statements = label->kind == TSLI_STMT_CASE && (!label->next || label->next->kind != TSLI_STMT_CASE);
        if (starts_statements && !judge_ends_case(label->next)) {
            tsli_fxc_refuses(k->c, label->place, "a case that does not end in 'break' or 'return'");
        }
    }
    if (!stmt->body) {
        tsli_fxc_refuses(k->c, stmt->place, "a switch without cases");
    }
}

static const tsli_type *judge_find_kind(const tsli_exprs *arguments, tsli_kind kind) {
    for (uint32_t i = 0; i < arguments->count; i++) {
        if (arguments->items[i]->type->kind == kind) {
            return arguments->items[i]->type;
        }
    }
    return NULL;
}

void tsli_judge_componentwise(tsli_checker *k, const char *name, const tsli_exprs *arguments) {
    if (judge_find_kind(arguments, TSLI_MATRIX) && judge_find_kind(arguments, TSLI_VECTOR)) {
        tsli_fxc_refuses(k->c, k->place, "a matrix and a vector together in '%s'", name);
    }
}

void tsli_judge_vectors(tsli_checker *k, const char *name, const tsli_exprs *arguments) {
    const tsli_type *matrix = judge_find_kind(arguments, TSLI_MATRIX);
    if (matrix) {
        tsli_fxc_refuses(k->c, k->place, "a '%s' in '%s', which takes vectors", tsli_type_text(k->c, matrix), name);
    }
}
