/* What a stack knows of which textures lack their mipmaps. OpenGL reads black from such a texture through a filter that
 * needs them, where Direct3D reads the one level that there is. */
#ifndef TASSEL_STATE_MIPMAPS_H
#define TASSEL_STATE_MIPMAPS_H

#include "state/level.h"

#define STATE_MIPMAP_SLOTS 4096

typedef struct state_mipmap_answer {
    uint32_t texture; /* 0 if the slot is empty */
    uint16_t frame;   /* in which the device was asked */
    uint8_t lifetime; /* in frames, unless the mipmaps are whole */
    uint8_t mipmaps;  /* a tsl_state_mipmaps */
} state_mipmap_answer;

/* All zero is empty. */
typedef struct state_mipmaps {
    state_mipmap_answer slots[STATE_MIPMAP_SLOTS]; /* by a texture's name, modulo their number */
    uint16_t frame;

    /* About the latest commit. */
    bool has_dropped_filter;
    bool has_empty_texture;
} state_mipmaps;

/* Whether a unit must be given a sampler without a mip filter, in place of its own or of none. */
bool tsli_state_lacks_mipmaps(state_mipmaps *known, const tsl_state_mipmap_finder *finder, const state_unit *unit);

static inline void state_forget_mipmaps(state_mipmaps *known, uint32_t texture) {
    state_mipmap_answer *answer = &known->slots[texture % STATE_MIPMAP_SLOTS];
    answer->texture = answer->texture == texture ? 0 : answer->texture;
}

#endif
