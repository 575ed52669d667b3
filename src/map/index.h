/* From a 32-bit hash to the 32-bit items that may have it.
 *
 * A group is one cache line of 12 items, each with a byte of its hash as a tag, so one vector compare searches it. As
 * in Folly's F14, a group counts the items that found it full and went on; a search ends at a count of zero, and
 * removing an item takes its counts back. So there are no tombstones, and churn never calls for a rebuild.
 */
#ifndef TASSEL_MAP_INDEX_H
#define TASSEL_MAP_INDEX_H

#include "core/bits.h"
#include "core/vector.h"

enum { INDEX_LANES = 12 };

typedef struct index_group {
    uint8_t tags[INDEX_LANES]; /* 0 is an empty lane */
    uint8_t passed[4];         /* by two bits of the hash, so that fewer searches go on. One that reaches 255 stays */
    uint32_t items[INDEX_LANES];
} index_group;

typedef struct map_index {
    index_group *groups;
    uint32_t mask; /* groups, less one */
} map_index;

/* How many items an index may hold. One that fits in the cache is kept emptier, because a mispredicted overflow is its
 * main cost; for a larger one it is the memory touched. */
TSLI_INLINE size_t index_capacity(size_t groups) {
    return groups * (groups <= 4096 ? 6 : 8);
}

/* For the top byte of a hash, its tag four times over: a load is quicker than working that out. */
#if defined(__GNUC__) && defined(__ELF__)
__attribute__((visibility("hidden")))
#endif
extern const uint32_t tsli_map_tags[256];

/* Bit i is set if lane i has the tag. Every CPU of either family has 16-byte vectors, so nothing is picked at run time.
 */
TSLI_INLINE uint32_t index_match(const index_group *group, uint32_t tag) {
#if VEC_AVX2
    __m128i same = _mm_cmpeq_epi8(_mm_load_si128((const void *)group), _mm_set1_epi32((int32_t)tag));
    return (uint32_t)_mm_movemask_epi8(same) & ((1u << INDEX_LANES) - 1);
#elif VEC_NEON
    static const uint8_t weights[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8};
    uint8x16_t same = vceqq_u8(vld1q_u8((const uint8_t *)group), vdupq_n_u8((uint8_t)tag));
    uint8x16_t bits = vandq_u8(same, vld1q_u8(weights));
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
#else
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < INDEX_LANES; lane++) {
        lanes |= (uint32_t)(group->tags[lane] == (uint8_t)tag) << lane;
    }
    return lanes;
#endif
}

TSLI_INLINE uint32_t index_tag(uint32_t hash) {
    return tsli_map_tags[hash >> 24];
}

TSLI_INLINE uint8_t *index_passed(index_group *group, uint32_t hash) {
    return &group->passed[hash >> 30];
}

TSLI_INLINE void index_count_pass(index_group *group, uint32_t hash, int change) {
    uint8_t *passed = index_passed(group, hash);
    *passed = (uint8_t)(*passed == UINT8_MAX ? UINT8_MAX : *passed + change);
}

/* The stride is odd, so it reaches every group. */
TSLI_INLINE uint32_t index_next_group(const map_index *index, uint32_t group, uint32_t hash) {
    return (group + (hash >> 23 | 1)) & index->mask;
}

/* A place names a lane of a group. */
TSLI_INLINE uint32_t *index_item(const map_index *index, uint32_t place) {
    return &index->groups[place >> 4].items[place & 15];
}

/* Returns the item's place. The index must not be full. */
TSLI_INLINE uint32_t index_add(map_index *index, uint32_t hash, uint32_t item) {
    for (uint32_t at = hash & index->mask;; at = index_next_group(index, at, hash)) {
        index_group *group = &index->groups[at];
        uint32_t empty = index_match(group, 0);
        if (TSLI_UNLIKELY(!empty)) {
            index_count_pass(group, hash, 1);
            continue;
        }
        uint32_t lane = tsli_lowest_bit(empty);
        group->items[lane] = item;
        group->tags[lane] = (uint8_t)index_tag(hash);
        return at << 4 | lane;
    }
}

TSLI_INLINE void index_remove(map_index *index, uint32_t hash, uint32_t place) {
    for (uint32_t at = hash & index->mask; TSLI_UNLIKELY(at != place >> 4); at = index_next_group(index, at, hash)) {
        index_count_pass(&index->groups[at], hash, -1);
    }
    index->groups[place >> 4].tags[place & 15] = 0;
}

/* Goes through the items with a hash's tag: `for (s = index_search_for(...); index_search_next(..., &s);)`. */
typedef struct index_search {
    uint32_t item, place;
    uint32_t hash, group, lanes;
} index_search;

TSLI_INLINE index_search index_search_for(const map_index *index, uint32_t hash) {
    uint32_t group = hash & index->mask;
    return (index_search){.hash = hash, .group = group, .lanes = index_match(&index->groups[group], index_tag(hash))};
}

TSLI_INLINE bool index_search_next(const map_index *index, index_search *search) {
    while (!search->lanes) {
        if (*index_passed(&index->groups[search->group], search->hash) == 0) {
            return false;
        }
        search->group = index_next_group(index, search->group, search->hash);
        /* In a small index, every group may have been passed. */
        if (search->group == (search->hash & index->mask)) {
            return false;
        }
        search->lanes = index_match(&index->groups[search->group], index_tag(search->hash));
    }
    uint32_t lane = tsli_lowest_bit(search->lanes);
    search->lanes &= search->lanes - 1;
    search->item = index->groups[search->group].items[lane];
    search->place = search->group << 4 | lane;
    return true;
}

#endif
