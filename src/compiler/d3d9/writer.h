/* An fx_2_0 file on its way out, between effect.c, effect_states.c and pool.c. */
#ifndef TASSEL_COMPILER_D3D9_WRITER_H
#define TASSEL_COMPILER_D3D9_WRITER_H

#include "compiler/d3d9/effect.h"

#define TSLI_FX2_NONE UINT32_MAX

typedef TSLI_LIST(uint32_t) tsli_words;

typedef struct tsli_fx2_writer {
    tsli_compiler *c;
    const tsli_code *const *codes;
    tsli_text pool, body, objects, states;
    uint32_t next_object, object_count, state_count;
    uint32_t block_count; /* of passes, samplers and shaders, which D3DX sets room aside for */
    tsli_variable null;   /* a texture that stays unset, which is the last parameter if the file needs it */
    uint32_t null_object; /* of that texture, or 0 until it is needed */
} tsli_fx2_writer;

/* ---- pool.c ---- */

void tsli_fx2_put_sized(tsli_compiler *c, tsli_text *out, tsli_text content);
tsli_text tsli_fx2_terminated(tsli_compiler *c, const char *string);
void tsli_fx2_add(tsli_fx2_writer *w, tsli_words *words, uint32_t word);

/* These put something into the pool, and return its offset. A null name is the missing one that the pool starts with.
 */
uint32_t tsli_fx2_name(tsli_fx2_writer *w, const tsli_name *name);
uint32_t tsli_fx2_pool(tsli_fx2_writer *w, tsli_words words);

/* Adds the words of a type. An array of arrays is one flat array. */
void tsli_fx2_describe(tsli_fx2_writer *w, tsli_words *words, const tsli_type *whole, const tsli_name *name,
                       const tsli_name *semantic);

/* Pools a variable's type and a value, and adds their offsets to `record`. */
void tsli_fx2_value(tsli_fx2_writer *w, tsli_words *record, const tsli_variable *variable, tsli_words value);

/* The words of data, which are all zero if `values` is null. */
tsli_words tsli_fx2_numbers(tsli_fx2_writer *w, const tsli_type *type, const double *values);

/* Stores the content of an object. */
void tsli_fx2_object(tsli_fx2_writer *w, uint32_t object, tsli_text content);

/* The object of the texture `null`, which null shaders share. Asking for it brings that parameter into the file. */
uint32_t tsli_fx2_null_object(tsli_fx2_writer *w);

/* ---- effect_states.c ---- */

/* Whose state it is: a technique, its pass and TSLI_FX2_NONE; or TSLI_FX2_NONE, a parameter and its element. */
typedef struct tsli_state_owner {
    uint32_t technique, index, element, state;
} tsli_state_owner;

/* Adds the four words of a state to `record`, and stores its content if it is more than a number. */
void tsli_fx2_state(tsli_fx2_writer *w, tsli_words *record, const tsli_setting *setting, tsli_state_owner owner);

#endif
