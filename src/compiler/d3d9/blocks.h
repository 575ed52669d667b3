/* The parts of bytecode that are not instructions: constant tables and preshaders. */
#ifndef TASSEL_COMPILER_D3D9_BLOCKS_H
#define TASSEL_COMPILER_D3D9_BLOCKS_H

#include "compiler/d3d9/code.h"

/* ---- words.c ---- */

/* Returns where it was put. */
uint32_t tsli_put_word(tsli_compiler *c, tsli_text *out, uint32_t word);
void tsli_put_words(tsli_compiler *c, tsli_text *out, const uint32_t *words, size_t count);
void tsli_set_word(tsli_text *out, uint32_t at, uint32_t word);

/* With zeros up to a whole word. */
uint32_t tsli_put_padded(tsli_compiler *c, tsli_text *out, const void *bytes, size_t size);

/* Returns false, and puts nothing, if the body is too long for a comment block. */
bool tsli_put_block(tsli_compiler *c, tsli_text *out, uint32_t tag, tsli_text body);

/* TSLI_D3D_CLASS_* and TSLI_D3D_TYPE_* of a type, or of its elements. */
uint32_t tsli_d3d_class(const tsli_type *type);
uint32_t tsli_d3d_type(const tsli_type *type);

/* ---- table.c ---- */

#define TSLI_TABLE_TOO_LONG "the names, types and defaults of this shader's parameters pass 128 KiB"

/* The parameter that a binding stands for. A pair has one of its own, and so has a split element; see samplers.c. */
const char *tsli_binding_name(tsli_compiler *c, const tsli_binding *binding);

/* A CTAB block for the bindings that have a variable. Returns false if it is too long. */
bool tsli_put_table(tsli_compiler *c, tsli_text *out, tsli_bindings bindings, uint32_t version, const char *target);

/* The bytes of a finished shader, with a table of these bindings in place of its own. */
tsli_text tsli_with_table(const tsli_code *code, tsli_bindings bindings);

/* ---- preshader.c ---- */

#define TSLI_MAX_PRESHADER_INPUTS 4096 /* registers */

/* A preshader that computes nodes of a legal graph. For a shader, `outputs` holds the registers that it fills; for a
 * state it is null. Refuses what is too long. */
tsli_text tsli_write_preshader(tsli_graph *g, tsli_products products, const tsli_binding *outputs);

/* Where a preshader finds its parameters. */
typedef struct tsli_preshader_inputs {
    tsli_bindings bindings; /* a parameter is read from the first that has it */
    uint32_t zero;          /* if not 0, a register that holds 0, with which as their index integers are read */
} tsli_preshader_inputs;

/* One for a state, whose parameters have their registers already. */
tsli_text tsli_write_placed_preshader(tsli_graph *g, tsli_products products, tsli_preshader_inputs inputs);

/* One that gives the element of a table that another parameter picks. The inputs are those two, in this order. */
tsli_text tsli_write_table_preshader(tsli_compiler *c, tsli_bindings inputs);

#endif
