/* HLSL's rules. The parser calls these as it goes, with the checker's place set to the token concerned. Each reports
 * what is not allowed and then gives a wrong expression, and takes a wrong one in silence. */
#ifndef TASSEL_COMPILER_CHECK_CHECK_H
#define TASSEL_COMPILER_CHECK_CHECK_H

#include "compiler/check/guess.h"

#define TSLI_REJECT(k, ...) (tsli_error((k)->c, (k)->place, __VA_ARGS__), tsli_wrong(k))
#define TSLI_TYPE_OF(k, expr) tsli_type_text((k)->c, (expr)->type)

/* ---- convert.c ---- */

/* How far an implicit conversion is from none, for choosing among overloads. */
enum {
    TSLI_COST_SHAPE = 1, /* only the kind differs, as between float and float1. fxc does not tell these apart */
    TSLI_COST_SPREAD = 1 << 5,
    TSLI_COST_PRECISION = 1 << 9,
    TSLI_COST_BASE = 1 << 13,
    TSLI_COST_NARROWING = 1 << 19,
    TSLI_COST_TRUNCATION = 1 << 24,
    TSLI_COST_IMPOSSIBLE = -1
};
int32_t tsli_conversion_cost(const tsli_type *from, const tsli_type *to);

tsli_expr *tsli_coerce(tsli_checker *k, tsli_expr *expr, const tsli_type *type);
tsli_expr *tsli_coerce_to(tsli_checker *k, tsli_expr *expr, tsli_base base, uint32_t count);
tsli_expr *tsli_check_cast(tsli_checker *k, tsli_expr *expr, const tsli_type *type);

/* A cast, a constructor or arithmetic on halves settles which overload is meant, so its result keeps a precision that
 * no node would. */
tsli_expr *tsli_with_precision(tsli_checker *k, tsli_expr *expr, tsli_precision precision);

/* TSLI_HALF if every operand is of halves, and otherwise TSLI_SINGLE. */
tsli_precision tsli_shared_precision(tsli_expr *const *operands, uint32_t count);

/* A constructor, or a list in braces with its inner braces dropped. */
tsli_expr *tsli_check_construct(tsli_checker *k, const tsli_type *type, tsli_expr *const *operands, uint32_t count);

/* Converts numbers in place to the shape that they share, and their highest base, kept between `least` and `most`.
 * `what` names the operator or function in a message. */
bool tsli_unify(tsli_checker *k, const char *what, tsli_expr **operands, uint32_t count, tsli_base least,
                tsli_base most);

/* The value of what must be a known whole number, such as an array's size. */
bool tsli_check_whole(tsli_checker *k, tsli_expr *expr, const char *what, int32_t *value);

/* ---- handles.c ---- */

/* The sampler or texture that a handle stands for, which is how the source sees one. Anything else stays as it is. */
tsli_expr *tsli_from_handle(tsli_checker *k, tsli_expr *expr);

/* The opposite: a sampler, a texture or an array of them as data. Anything else stays as it is. */
tsli_expr *tsli_to_handle(tsli_checker *k, tsli_expr *expr);

/* Whether each of the first `count` components of `from` can become the component of `to` that lies `first` further on.
 * A number can become any number, and a handle only a handle to the same kind of object. */
bool tsli_handles_line_up(const tsli_type *from, const tsli_type *to, uint32_t first, uint32_t count);

/* ---- fxc.c: each of these reports what has a meaning here, but what fxc refuses ---- */

void tsli_judge_conversion(tsli_checker *k, const tsli_type *from, const tsli_type *to);
void tsli_judge_cast(tsli_checker *k, const tsli_type *from, const tsli_type *to);
void tsli_judge_select(tsli_checker *k, const tsli_type *condition, const tsli_type *shape);
void tsli_judge_switch(tsli_checker *k, const tsli_stmt *stmt);

/* For an intrinsic that works on each component, and for one that takes only scalars and vectors. */
void tsli_judge_componentwise(tsli_checker *k, const char *name, const tsli_exprs *arguments);
void tsli_judge_vectors(tsli_checker *k, const char *name, const tsli_exprs *arguments);

/* ---- operators.c ---- */

/* `text` is the operator as written. Unary plus is TSLI_OP_ADD, and `b` is null for a unary operator. */
tsli_expr *tsli_check_operator(tsli_checker *k, tsli_op op, const char *text, tsli_expr *a, tsli_expr *b);
tsli_expr *tsli_check_select(tsli_checker *k, tsli_expr *condition, tsli_expr *a, tsli_expr *b);

/* ---- stores.c ---- */

/* Checks that `target` can be written, and gives it with any side effects of its indexes moved into `steps`. */
tsli_expr *tsli_check_target(tsli_checker *k, tsli_exprs *steps, tsli_expr *target);

/* A swizzle across the rows of a matrix. */
bool tsli_is_scattered(const tsli_expr *target);

/* Whether a target is written a component at a time: it is scattered, or is reached through a cast. */
bool tsli_is_written_in_pieces(const tsli_expr *target);

/* Assigns to what tsli_check_target gave. */
tsli_expr *tsli_assign(tsli_checker *k, tsli_expr *target, tsli_expr *value);

/* As tsli_store. */
tsli_expr *tsli_check_store(tsli_checker *k, tsli_expr_kind kind, tsli_op op, const char *text, tsli_expr *target,
                            tsli_expr *value);

/* ---- access.c ---- */

tsli_expr *tsli_check_member(tsli_checker *k, tsli_expr *expr, const tsli_name *name);
tsli_expr *tsli_check_index(tsli_checker *k, tsli_expr *expr, tsli_expr *index);

/* ---- calls.c, intrinsics.c and lookups.c ---- */

/* `overloads` is the first of the functions called `name`, or null. Null, with no message, if nothing has that name. */
tsli_expr *tsli_check_call(tsli_checker *k, const tsli_name *name, tsli_function *overloads, tsli_exprs *arguments);

/* A call with an argument for each parameter. */
tsli_expr *tsli_call(tsli_checker *k, tsli_function *function, tsli_expr **arguments);

/* Null if HLSL has no such function. */
tsli_expr *tsli_check_intrinsic(tsli_checker *k, const tsli_name *name, tsli_exprs *arguments);
tsli_expr *tsli_check_lookup(tsli_checker *k, const tsli_name *name, tsli_exprs *arguments);

void tsli_offer_intrinsics(tsli_guess *guess);

/* Whether one of that name, other than a lookup, takes `count` arguments. */
bool tsli_is_intrinsic(const tsli_name *name, uint32_t count);

tsli_expr *tsli_check_method(tsli_checker *k, tsli_expr *texture, const tsli_name *name, tsli_exprs *arguments);

/* ---- profiles.c, entry.c and reach.c ---- */

/* Sets the stage and the model from the profile. */
bool tsli_check_profile(tsli_checker *k, tsli_shader *shader, const char *profile);

/* Whether a parameter of an entry function takes an argument of `compile`. */
bool tsli_is_uniform_parameter(const tsli_variable *parameter);

/* Writes the shader's main function. */
void tsli_check_entry(tsli_checker *k, tsli_shader *shader, const tsli_exprs *arguments);

/* Notes something in the body at hand that not every shader may do. It is reported if such a shader reaches it. */
void tsli_restrict(tsli_function *function, tsli_restriction kind, const char *text, tsli_place place);

/* Notes what a function's body names and does, and checks that it returns a value. */
void tsli_check_body(tsli_checker *k, tsli_function *function);

/* Lists what each shader reaches, and checks that its stage can do it all. */
void tsli_check_reach(tsli_checker *k);

#endif
