/* The phases of the compiler after the preprocessor, as they call each other. */
#ifndef TASSEL_COMPILER_PHASES_H
#define TASSEL_COMPILER_PHASES_H

#include "compiler/tokens.h"
#include "compiler/tree.h"

/* Parses and checks. The program is fit for a back end only if there was no error. */
const tsli_program *tsli_parse(tsli_compiler *c, const tsli_token *tokens);

/* Computes data, each component as tsli_convert_number leaves it; or returns null, and reports nothing, if it is not
 * known. With `use_defaults` a uniform stands for its default. Works while the program is still being parsed, in a time
 * that follows the expression and not the program. */
const double *tsli_evaluate(tsli_compiler *c, const tsli_expr *expr, bool use_defaults);

/* The same for an expression of which tsli_is_settled holds, with the arithmetic of `shader`, which may be null. */
const double *tsli_evaluate_in(tsli_compiler *c, const tsli_expr *expr, const tsli_shader *shader);

/* Runs a shader with its calls inlined and its loops unrolled, to fill in its sightings. Reports a site whose value is
 * not known, an index with a fault that is reached, and a count of levels that matters. */
void tsli_survey(tsli_compiler *c, tsli_shader *shader);

/* The most iterations of a loop, wherever a shader runs it. */
typedef struct tsli_loop_bound {
    tsli_place loop;
    uint32_t iterations; /* UINT32_MAX if that is not known */
} tsli_loop_bound;

typedef TSLI_LIST(tsli_loop_bound) tsli_loop_bounds;

/* Runs a shader in the same way, and lists each loop that it meets. Returns null if that passes a limit. */
const tsli_loop_bounds *tsli_bound_loops(tsli_compiler *c, const tsli_shader *shader);

/* One component of data that depends on uniforms, as a formula. Reports what a formula cannot do. */
tsli_tfx_formula tsli_make_formula(tsli_compiler *c, const tsli_expr *expr, uint32_t component);

/* A .tfx file for `targets`. */
tsli_text tsli_write_tfx(tsli_compiler *c, const tsli_program *program, uint32_t targets);

/* Reports the first shader that asks for Shader Model 2 or less and does not fit it. */
void tsli_check_model_2_limits(tsli_compiler *c, const tsli_program *program);

/* An fx_2_0 file, or the bytecode of the program's only shader if the desc has a profile. */
tsli_text tsli_write_fx2(tsli_compiler *c, const tsli_program *program);

#endif
