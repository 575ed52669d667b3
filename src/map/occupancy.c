#include "map/occupancy.h"

#include "core/bits.h"
#include "core/memory.h"

static size_t occupancy_words_for(size_t bits) {
    return (bits + 31) / 32;
}

static size_t occupancy_total_words(size_t width) {
    return width > 1 ? width + occupancy_total_words(occupancy_words_for(width)) : width;
}

void tsli_occupancy_release(const tsl_allocator *allocator, map_occupancy *set) {
    tsli_release(allocator, set->words, occupancy_total_words(set->width), sizeof *set->words);
}

bool tsli_occupancy_reserve(const tsl_allocator *allocator, map_occupancy *set, size_t slots) {
    if (occupancy_words_for(slots) <= set->width) {
        return true;
    }
    map_occupancy grown = {.width = TSLI_MAX(occupancy_words_for(slots), 2 * set->width)};
    grown.words = tsli_allocate_zeroed(allocator, occupancy_total_words(grown.width), sizeof *grown.words);
    if (!grown.words) {
        return false;
    }
    for (size_t word = 0; word < set->width; word++) {
        grown.words[word] = set->words[word];
        if (grown.words[word] != 0) {
            tsli_occupancy_propagate(&grown, word);
        }
    }
    tsli_occupancy_release(allocator, set);
    *set = grown;
    return true;
}

void tsli_occupancy_propagate(map_occupancy *set, size_t word) {
    uint32_t *level = set->words;
    for (size_t width = set->width; width > 1; width = occupancy_words_for(width), word /= 32) {
        level += width;
        uint32_t bit = 1u << word % 32;
        level[word / 32] ^= bit;
        if ((level[word / 32] & ~bit) != 0) {
            break;
        }
    }
}

static uint32_t occupancy_search(const uint32_t *level, size_t width, uint32_t from) {
    uint32_t word = from / 32;
    if (word >= width) {
        return OCCUPANCY_NONE;
    }
    uint32_t rest = level[word] >> from % 32;
    if (rest != 0) {
        return from + tsli_lowest_bit(rest);
    }
    word = width > 1 ? occupancy_search(level + width, occupancy_words_for(width), word + 1) : OCCUPANCY_NONE;
    return word == OCCUPANCY_NONE ? word : word * 32 + tsli_lowest_bit(level[word]);
}

uint32_t tsli_occupancy_next(const map_occupancy *set, uint32_t slot) {
    return occupancy_search(set->words, set->width, slot);
}
