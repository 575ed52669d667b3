/* Making nodes of the tree. These trust their arguments, and tidy as they go: a cast of a constant is a constant. */
#ifndef TASSEL_COMPILER_CHECK_NODES_H
#define TASSEL_COMPILER_CHECK_NODES_H

#include "compiler/tree.h"

typedef struct tsli_checker {
    tsli_compiler *c;
    tsli_program *program;
    tsli_function *function; /* whose body this is, or null */
    tsli_place place;        /* of new nodes, and of messages about them */
    uint32_t guess_count;
} tsli_checker;

tsli_expr *tsli_new_expr(tsli_checker *k, tsli_expr_kind kind, const tsli_type *type, tsli_expr *const *operands,
                         uint32_t count);
tsli_stmt *tsli_statement(tsli_checker *k, tsli_stmt_kind kind, tsli_expr *expr);
tsli_variable *tsli_new_variable(tsli_checker *k, tsli_name *name, const tsli_type *type, tsli_storage storage);

/* One node, whose operands may then be replaced. */
tsli_expr *tsli_copy_expr(tsli_checker *k, const tsli_expr *expr);

/* Stands for an expression that had an error. */
tsli_expr *tsli_wrong(tsli_checker *k);

static inline bool tsli_is_wrong(const tsli_expr *expr) {
    return expr->type->kind == TSLI_WRONG;
}

bool tsli_any_wrong(tsli_expr *const *exprs, uint32_t count);

/* `values` are kept, and are already in the type's base. */
tsli_expr *tsli_literal(tsli_checker *k, const tsli_type *type, const double *values);

/* Any type of data with `value` in every component. */
tsli_expr *tsli_filled(tsli_checker *k, const tsli_type *type, double value);
tsli_expr *tsli_scalar(tsli_checker *k, tsli_base base, double value);

/* The constant that a number comes to, if it is known; else `expr`. */
tsli_expr *tsli_folded(tsli_checker *k, tsli_expr *expr);

tsli_expr *tsli_use(tsli_checker *k, tsli_variable *variable);
tsli_expr *tsli_cast(tsli_checker *k, tsli_expr *expr, const tsli_type *type);
tsli_expr *tsli_construct(tsli_checker *k, const tsli_type *type, tsli_expr *const *operands, uint32_t count);
tsli_expr *tsli_swizzle(tsli_checker *k, tsli_expr *expr, const uint8_t *components, uint32_t count);

/* `count` neighbouring components of a number. */
tsli_expr *tsli_slice(tsli_checker *k, tsli_expr *expr, uint32_t first, uint32_t count);

/* The parts of a type are its fields, elements, rows or components. */
uint32_t tsli_part_count(const tsli_type *type);
const tsli_type *tsli_part_type(tsli_compiler *c, const tsli_type *type, uint32_t index);
tsli_expr *tsli_part(tsli_checker *k, tsli_expr *expr, uint32_t index);

/* One number, handle or object, by its position in the flat run of a value's components. */
tsli_expr *tsli_component(tsli_checker *k, tsli_expr *expr, uint32_t component);

/* A cast to `type` with a new site: the operand must be known once calls are inlined and loops unrolled. */
tsli_expr *tsli_site(tsli_checker *k, tsli_expr *expr, const tsli_type *type);

static inline bool tsli_is_site(const tsli_expr *expr) {
    return expr->kind == TSLI_EXPR_CAST && expr->site != 0;
}

/* Works out the result's type, but for TSLI_OP_REINTERPRET. Operands that it does not take are null. */
tsli_expr *tsli_operation(tsli_checker *k, tsli_op op, tsli_expr *a, tsli_expr *b, tsli_expr *c);

/* `kind` is TSLI_EXPR_ASSIGN, whose `op` is not used, or one of the two after it. */
tsli_expr *tsli_store(tsli_checker *k, tsli_expr_kind kind, tsli_op op, tsli_expr *target, tsli_expr *value);

/* Of single bools. `first` may be null, for true. */
tsli_expr *tsli_not(tsli_checker *k, tsli_expr *test);
tsli_expr *tsli_and(tsli_checker *k, tsli_expr *first, tsli_expr *second);

/* ---- Lists of statements. `*end` is where the next one goes ---- */

/* One statement, without those after it. */
tsli_stmt *tsli_copy_statement(tsli_checker *k, const tsli_stmt *stmt);

/* Returns the statement. */
tsli_stmt *tsli_add_statement(tsli_stmt ***end, tsli_stmt *stmt);
void tsli_add_assignment(tsli_checker *k, tsli_stmt ***end, tsli_expr *target, tsli_expr *value);

/* Declares a local that may be written, and returns a use of it. Without an initializer it starts as zero. */
tsli_expr *tsli_add_local(tsli_checker *k, tsli_stmt ***end, const char *name, const tsli_type *type,
                          tsli_expr *initializer);

/* A counter's declaration, and then a copy of the loop that runs for at most `iterations`; or with `only_if`, that
 * leaves after those as soon as that holds. */
tsli_stmt *tsli_limited_loop(tsli_checker *k, const tsli_stmt *loop, uint32_t iterations, tsli_expr *only_if);

/* Takes the declarations out of a list and returns them. An assignment takes the place of each initializer. */
tsli_stmt *tsli_hoist_declarations(tsli_checker *k, tsli_stmt **list);

/* ---- Saying something in steps ---- */

/* Whether it is a constant or names part of a variable, so that saying it twice costs nothing. */
bool tsli_is_simple(const tsli_expr *expr);

/* Adds a step that puts `expr` in a new temporary, and returns that. tsli_hold does so only if it is not simple. */
tsli_expr *tsli_save(tsli_checker *k, tsli_exprs *steps, tsli_expr *expr);
tsli_expr *tsli_hold(tsli_checker *k, tsli_exprs *steps, tsli_expr *expr);

/* Holds each in turn, in place. A simple one is saved too, if another might change it. */
void tsli_hold_all(tsli_checker *k, tsli_exprs *steps, tsli_expr **exprs, uint32_t count);
bool tsli_any_changes(tsli_expr *const *exprs, uint32_t count);

/* Does the steps, if there are any, and then gives `result`. */
tsli_expr *tsli_after(tsli_checker *k, tsli_exprs *steps, tsli_expr *result);

/* The variable that `expr` names a part of, or null. */
tsli_variable *tsli_root(const tsli_expr *expr);

/* A matrix with more than one row and more than one column. The others behave as vectors. */
static inline bool tsli_is_grid(const tsli_type *type) {
    return type->kind == TSLI_MATRIX && type->rows > 1 && type->columns > 1;
}

#endif
