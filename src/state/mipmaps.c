#include "state/mipmaps.h"

#define STATE_LONGEST_TRUST 64 /* frames */

/* Asking may stall the driver, so a texture that goes on lacking its mipmaps is asked about ever more rarely. */
static tsl_state_mipmaps state_ask_mipmaps(state_mipmaps *known, const tsl_state_mipmap_finder *finder, tsl_state_id id,
                                           uint32_t texture, bool is_filtered) {
    state_mipmap_answer *answer = &known->slots[texture % STATE_MIPMAP_SLOTS];
    bool is_known = answer->texture == texture;
    bool matters =
        answer->mipmaps == TSL_STATE_MIPMAPS_NEEDED || (answer->mipmaps == TSL_STATE_MIPMAPS_MISSING && is_filtered);
    if (is_known && (!matters || (uint16_t)(known->frame - answer->frame) < answer->lifetime)) {
        return answer->mipmaps;
    }
    tsl_state_mipmaps mipmaps = finder->find(finder->user, id, texture);
    if (mipmaps == TSL_STATE_MIPMAPS_EMPTY) {
        known->has_empty_texture = true;
    } else {
        uint8_t lifetime = is_known ? (uint8_t)TSLI_MIN(2 * answer->lifetime, STATE_LONGEST_TRUST) : 1;
        *answer = (state_mipmap_answer){texture, known->frame, lifetime, (uint8_t)mipmaps};
    }
    return mipmaps;
}

bool tsli_state_lacks_mipmaps(state_mipmaps *known, const tsl_state_mipmap_finder *finder, const state_unit *unit) {
    bool has_sampler = unit->values[STATE_SLOT(TSL_STATE_SAMPLER)].u;
    if (has_sampler && unit->values[STATE_SLOT(TSL_STATE_MIP_FILTER)].u == TSL_FILTER_NONE) {
        return false;
    }
    for (tsl_state_id id = TSL_STATE_TEXTURE_2D; id <= TSL_STATE_TEXTURE_ARRAY; id++) {
        uint32_t texture = unit->values[STATE_SLOT(id)].u;
        tsl_state_mipmaps mipmaps =
            texture != 0 ? state_ask_mipmaps(known, finder, id, texture, has_sampler) : TSL_STATE_MIPMAPS_WHOLE;
        if (mipmaps == TSL_STATE_MIPMAPS_NEEDED || (mipmaps == TSL_STATE_MIPMAPS_MISSING && has_sampler)) {
            known->has_dropped_filter = true;
            return true;
        }
    }
    return false;
}
