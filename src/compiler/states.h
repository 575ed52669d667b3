/* The states that a pass or a sampler_state may set, as Direct3D 9's effects know them. */
#ifndef TASSEL_COMPILER_STATES_H
#define TASSEL_COMPILER_STATES_H

#include "compiler/context.h"

typedef enum tsli_value_type {
    TSLI_VALUE_BOOL,
    TSLI_VALUE_INT,
    TSLI_VALUE_FLOAT,
    TSLI_VALUE_COLOR, /* 0xAARRGGBB, or a float4 */
    TSLI_VALUE_FLOAT3,
    TSLI_VALUE_FLOAT4,
    TSLI_VALUE_MATRIX,
    TSLI_VALUE_CONSTANTS, /* any numbers, for VertexShaderConstant and its kin */
    TSLI_VALUE_TEXTURE,
    TSLI_VALUE_SAMPLER,
    TSLI_VALUE_VERTEX_SHADER,
    TSLI_VALUE_PIXEL_SHADER
} tsli_value_type;

typedef struct tsli_value_word {
    const char *name;
    uint32_t value;
} tsli_value_word;

typedef struct tsli_fx_state {
    const char *name;
    uint32_t number; /* in an fx_2_0 file */
    tsli_value_type type;
    const tsli_value_word *words; /* the names of its values, ending with a null name; or null */
    uint32_t index_count;         /* in a pass it may be written Name[index], below this; 0 if not */
    tsl_state_id id;              /* the state stack's, whose values have the same numbers; 0 if it has none */
    bool is_sampler_state;        /* Texture is one too */
    bool is_bits;                 /* its words combine with | */
    bool fna_throws;              /* FNA's Effect class throws on it */
} tsli_fx_state;

/* In any letter case. Null if there is none. */
const tsli_fx_state *tsli_fx_state_by_name(const char *name);
const tsli_fx_state *tsli_fx_state_by_number(uint32_t number);

/* Every state, for suggestions. */
const tsli_fx_state *tsli_fx_states(size_t *count);

/* Whether `word`, in any case, names a value of the state. The other spellings that fxc or MonoGame take count too. */
bool tsli_fx_state_word(const tsli_fx_state *state, const char *word, uint32_t *value);

/* What FNA does wrong with this value of a state that it otherwise takes, as a verb: it "throws on" Border addressing.
 * Null if it takes the value. */
const char *tsli_fna_fault_in_value(const tsli_fx_state *state, uint32_t value);

/* A value's bits as people write them: "SrcAlpha", "Red | Green", "true", "0xFF00FF00", "0.5". */
const char *tsli_fx_state_text(tsli_compiler *c, const tsli_fx_state *state, uint32_t bits);

#endif
