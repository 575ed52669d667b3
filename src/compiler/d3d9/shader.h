/* Whole shaders: what the container asks of the back end. */
#ifndef TASSEL_COMPILER_D3D9_SHADER_H
#define TASSEL_COMPILER_D3D9_SHADER_H

#include "compiler/d3d9/blocks.h"

static inline bool tsli_asks_for_model_3(const tsli_shader *shader) {
    return shader->major >= 3 && shader->level == 0;
}

/* Such a profile promises more than 2_0 has, so going past that is no surprise. */
static inline bool tsli_is_between_models(const tsli_shader *shader) {
    return (shader->major == 2 && shader->minor > 0) || shader->level == 3;
}

/* One shader in one profile. If it is refused, `refusal` has a message and `bytes` is empty. Nothing is reported. */
const tsli_code *tsli_compile_shader(tsli_compiler *c, const tsli_shader *shader, bool is_model_3,
                                     const tsli_linkage *linkage);

/* Lowers an expression on parameters to a legal graph, and has `write` make a preshader of it. After an error it gives
 * nothing. */
typedef tsli_text tsli_preshader_writer(tsli_graph *g, tsli_products products, void *user);
tsli_text tsli_compile_expression(tsli_compiler *c, const tsli_expr *expr, tsli_preshader_writer *write, void *user);

typedef TSLI_LIST(const tsli_code *) tsli_codes;

/* Every shader of the program, by id, each in the lowest profile that serves it and its passes. Reports the rest. */
tsli_codes tsli_compile_shaders(tsli_compiler *c, const tsli_program *program);

#endif
