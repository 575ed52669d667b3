/* Which slots are in use, as a hierarchical bitmap: a bit a slot, then a bit for each word of those that is not zero,
 * and so on up to one word. A walk therefore skips any run of free slots in logarithmic time. */
#ifndef TASSEL_MAP_OCCUPANCY_H
#define TASSEL_MAP_OCCUPANCY_H

#include "core/base.h"

#define OCCUPANCY_NONE UINT32_MAX

typedef struct map_occupancy {
    uint32_t *words; /* the levels in turn, lowest first */
    size_t width;    /* the words of the lowest level */
} map_occupancy;

/* Makes room for this many slots. On failure nothing changes. */
bool tsli_occupancy_reserve(const tsl_allocator *allocator, map_occupancy *set, size_t slots);
void tsli_occupancy_release(const tsl_allocator *allocator, map_occupancy *set);

/* Tells the upper levels that a word of the lowest has become zero, or has ceased to be. */
void tsli_occupancy_propagate(map_occupancy *set, size_t word);

/* The first slot in use from `slot` on, or OCCUPANCY_NONE. */
uint32_t tsli_occupancy_next(const map_occupancy *set, uint32_t slot);

TSLI_INLINE void occupancy_add(map_occupancy *set, uint32_t slot) {
    uint32_t before = set->words[slot / 32];
    set->words[slot / 32] = before | 1u << slot % 32;
    if (TSLI_UNLIKELY(before == 0)) {
        tsli_occupancy_propagate(set, slot / 32);
    }
}

TSLI_INLINE void occupancy_remove(map_occupancy *set, uint32_t slot) {
    if (TSLI_UNLIKELY((set->words[slot / 32] ^= 1u << slot % 32) == 0)) {
        tsli_occupancy_propagate(set, slot / 32);
    }
}

#endif
