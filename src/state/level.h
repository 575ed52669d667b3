/* One level of the stack: a value for every state. Copying and comparing skip the units that are not in use. */
#ifndef TASSEL_STATE_LEVEL_H
#define TASSEL_STATE_LEVEL_H

#include "core/bits.h"
#include "state/catalog.h"

#include <string.h>

/* Both are padded with zeros to whole cache lines. */
typedef struct state_render {
    tsl_state_value values[64]; /* by id. No state has id 0, which holds a bit for each unit in use */
} state_render;

typedef struct state_unit {
    tsl_state_value values[16]; /* by STATE_SLOT */
} state_unit;

#define STATE_SLOT(id) ((id)-TSL_STATE_TEXTURE_2D)

enum {
    STATE_BINDING_COUNT = STATE_SLOT(TSL_STATE_SAMPLER) + 1, /* the slots that a device has: textures and a sampler */
    STATE_SAMPLER_VALUES = STATE_UNIT_END - TSL_STATE_ADDRESS_U
};

/* A unit is in use exactly when it differs from the defaults, so equal levels have equal bits. The others hold junk. */
typedef struct state_level {
    _Alignas(64) state_render render;
    state_unit units[TSL_STATE_MAX_UNITS];
    const char *label;
} state_level;

static inline uint32_t state_used_units(const state_render *render) {
    return render->values[0].u;
}

static inline uint32_t state_target_height(const tsl_state_value *values) {
    uint32_t height = values[TSL_STATE_TARGET_HEIGHT].u;
    return height != 0 ? height : values[TSL_STATE_VIEWPORT_Y].u + values[TSL_STATE_VIEWPORT_HEIGHT].u;
}

/* `units` must not be 0. */
static inline uint32_t state_first_unit(uint32_t units) {
    return tsli_lowest_bit(units);
}

TSLI_INLINE void state_level_copy(state_level *to, const state_level *from) {
    to->render = from->render;
    for (uint32_t rest = state_used_units(&from->render); rest; rest &= rest - 1) {
        to->units[state_first_unit(rest)] = from->units[state_first_unit(rest)];
    }
}

TSLI_INLINE bool state_values_equal(const tsl_state_value *a, const tsl_state_value *b, size_t count) {
    return memcmp(a, b, count * sizeof *a) == 0;
}

TSLI_INLINE bool state_render_equal(const state_render *a, const state_render *b) {
    return state_values_equal(a->values, b->values, TSLI_COUNT(a->values));
}

TSLI_INLINE bool state_unit_equal(const state_unit *a, const state_unit *b) {
    return state_values_equal(a->values, b->values, TSLI_COUNT(a->values));
}

TSLI_INLINE bool state_level_equal(const state_level *a, const state_level *b) {
    if (!state_render_equal(&a->render, &b->render)) {
        return false;
    }
    for (uint32_t rest = state_used_units(&a->render); rest; rest &= rest - 1) {
        if (!state_unit_equal(&a->units[state_first_unit(rest)], &b->units[state_first_unit(rest)])) {
            return false;
        }
    }
    return true;
}

/* Takes a unit out of use if it has neither a texture nor a sampler. */
static inline void state_level_trim(state_level *level, uint32_t unit) {
    static const tsl_state_value nothing[STATE_BINDING_COUNT];
    if (state_values_equal(level->units[unit].values, nothing, STATE_BINDING_COUNT)) {
        level->render.values[0].u &= ~(1u << unit);
    }
}

#endif
