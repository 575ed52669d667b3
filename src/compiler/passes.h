/* The passes of a program, and the objects that their states name. */
#ifndef TASSEL_COMPILER_PASSES_H
#define TASSEL_COMPILER_PASSES_H

#include "compiler/tree.h"

/* What a state or an initializer names in the end: a string, a sampler_state or a shader; or null. An element whose
 * index is not a constant is returned as it is. */
const tsli_expr *tsli_resolve_object(const tsli_expr *value);

typedef TSLI_LIST(tsli_pass *) tsli_passes;
typedef TSLI_LIST(tsli_shader *) tsli_shaders;

/* The passes of all techniques. */
tsli_passes tsli_all_passes(tsli_compiler *c, const tsli_program *program);

/* Fills the list with every shader that a pass may set for a stage. */
void tsli_list_shaders(tsli_compiler *c, const tsli_pass *pass, tsl_shader_stage stage, tsli_shaders *shaders);

typedef void tsli_pair_fn(void *user, tsli_shader *vertex, const tsli_shader *pixel);

/* Visits each vertex and pixel shader that a pass draws with together. A pass in which both stages pick from arrays is
 * left out: the game pairs those up, and most pairs never meet. */
void tsli_visit_pairs(tsli_compiler *c, tsli_passes passes, tsli_pair_fn *visit, void *user);

#endif
