/* Between the files that make an effect of a program's shaders. One file must serve two hosts that read it differently:
 * D3DX, and FNA with MojoShader beneath it. */
#ifndef TASSEL_COMPILER_D3D9_EFFECT_H
#define TASSEL_COMPILER_D3D9_EFFECT_H

#include "compiler/d3d9/shader.h"
#include "compiler/passes.h"

/* What the file holds beside its techniques. Each list starts with the program's own, and goes on with added ones. */
typedef struct tsli_effect_parts {
    tsli_variables parameters;
    tsli_codes codes; /* by the id of a shader */
} tsli_effect_parts;

/* ---- samplers.c ---- */

/* Never null. */
const tsli_settings *tsli_sampler_states(const tsli_variable *sampler, uint32_t element);

/* Whether an element of an array has handed its states to a sampler of its own. */
bool tsli_is_split_sampler(const tsli_variable *sampler, uint32_t element);

/* Adds a sampler with these states to the parameters. */
const tsli_variable *tsli_add_sampler(tsli_compiler *c, tsli_variables *parameters, const char *name,
                                      const tsli_type *type, const tsli_settings *states);

/* The program's parameters, followed by the samplers of split elements and of pairs. */
tsli_variables tsli_with_added_samplers(tsli_compiler *c, const tsli_program *program, tsli_codes codes);

/* A shader's bindings, and one more for each split element that it reads. */
tsli_bindings tsli_with_split_samplers(tsli_compiler *c, tsli_bindings bindings);

/* ---- pass_samplers.c ---- */

/* Whether `Sampler[n] = <s>` puts another sampler into a register than the one that a shader reads there. */
bool tsli_replaces_sampler(const tsli_code *code, const tsli_setting *setting);

/* Moves a pass's states for the samplers of a stage into its shader, if it sets just one. */
void tsli_move_pass_samplers(tsli_compiler *c, tsli_effect_parts *parts, tsli_pass *pass, tsl_shader_stage stage);

/* ---- selector.c ---- */

/* The preshader that computes the index of `element`, a shader of an array. If the index turns out to depend on no
 * parameter, it gives nothing and sets `known`. */
tsli_text tsli_write_selector(tsli_compiler *c, const tsli_expr *element, double *known);

/* ---- unwritten.c ---- */

/* Adds and widens the outputs of a vertex shader, so that it writes all that a compiled pixel shader reads. */
void tsli_supply_inputs(tsli_compiler *c, tsli_shader *vertex, const tsli_code *pixel);

/* ---- varyings.c ---- */

/* Chooses the TEXCOORDs that stand in for varyings which MojoShader cannot link. */
tsli_aliases tsli_alias_varyings(tsli_compiler *c, const tsli_program *program);

/* ---- fna_parameters.c, fna_states.c ---- */

/* Each changes what FNA would misread into something that means the same to D3DX, and warns where there is no such
 * thing. The first runs before the shaders are compiled, and the second afterwards. */
void tsli_fit_parameters_to_fna(tsli_compiler *c, const tsli_program *program);
void tsli_fit_states_to_fna(tsli_compiler *c, const tsli_program *program, tsli_effect_parts *parts);

#endif
