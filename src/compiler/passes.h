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

#endif
