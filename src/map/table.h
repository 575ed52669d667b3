/* What a map is made of: entries that never move, in numbered slots, and an index of those slots by hash.
 *
 * An entry remembers the hash that it was filed under and its place in the index, so it can leave without its key being
 * read. Under TSL_MAP_SHARE the index holds one entry for each hash, and the others hang from it in a ring. A ring goes
 * by the hash and not the key, so no key changed in place can hide or split one.
 */
#ifndef TASSEL_MAP_TABLE_H
#define TASSEL_MAP_TABLE_H

#include "core/memory.h"
#include "map/index.h"
#include "map/occupancy.h"

#include <tassel/map.h>

enum { MAP_CHUNK_SLOTS = 512 }; /* fewer would crowd a large map's list of chunks out of the cache */

#define MAP_NO_SLOT UINT32_MAX

/* An entry's `place` is one in the index, or one of these two. */
#define MAP_UNFILED 0x3FFFFFFFu
#define MAP_IN_RING 0x3FFFFFFEu
#define MAP_PLACE_BITS 0x3FFFFFFFu
/* Set on a filed entry that met another with its hash. Only such a pair can become equal while both hashes hold. */
#define MAP_TWIN 0x80000000u
/* Set while a batch looks for handles given twice. */
#define MAP_SEEN 0x40000000u

/* Followed by the key or a pointer to the object, a spare key if keys are copied text, a map_ring if keys are shared,
 * and the value. */
typedef struct map_entry {
    uint32_t generation; /* odd while in use */
    uint32_t hash;       /* in a free entry, the next free slot */
    uint32_t place;
} map_entry;

typedef struct map_ring {
    uint32_t previous, next;
    uint32_t arrival[2]; /* the map's clock at filing, in halves so that it needs no padding */
} map_ring;

struct tsl_map {
    map_index index;
    TSLI_ARRAY(unsigned char *) chunks;
    size_t stride, key_at, spare_at, ring_at, value_at, alignment; /* of an entry, in bytes */
    uint32_t width;                                                /* see MAP_FOR_WIDTH */
    uint32_t count, first_free;
    uint32_t slots_used;      /* since the last clear; those from here on are free, and are not in the list */
    uint32_t slots_ever_used; /* those from here on have no generation yet */
    uint32_t slots_retired, retired_end; /* how many have run out of generations, and one past the last of them */
    uint32_t first_generation;           /* of every slot */
    map_occupancy occupancy;
    bool owns_text, is_in_callback;
    uint64_t clock;
    tsl_map_desc desc; /* with its defaults filled in; the two below stand in for its borrowed pointers */
    tsl_allocator allocator;
    tsl_map_field *fields;
};

/* A slot and the entry in it, which is null for none. */
typedef struct map_slot {
    map_entry *entry;
    uint32_t number;
} map_slot;

#define MAP_NOTHING ((map_slot){NULL, MAP_NO_SLOT})

TSLI_INLINE map_slot map_slot_at(const tsl_map *map, uint32_t number) {
    void *entry = map->chunks.items[number / MAP_CHUNK_SLOTS] + number % MAP_CHUNK_SLOTS * map->stride;
    return (map_slot){entry, number};
}

TSLI_INLINE tsl_map_handle map_handle_of(map_slot slot) {
    return (tsl_map_handle){slot.entry ? (uint64_t)slot.entry->generation << 32 | slot.number : 0};
}

TSLI_INLINE bool map_is_used(const map_entry *entry) {
    return entry->generation & 1;
}

TSLI_INLINE map_slot map_slot_of(const tsl_map *map, tsl_map_handle handle) {
    if (TSLI_UNLIKELY((uint32_t)handle.id >= map->slots_used)) {
        return MAP_NOTHING;
    }
    map_slot slot = map_slot_at(map, (uint32_t)handle.id);
    return slot.entry->generation == handle.id >> 32 && map_is_used(slot.entry) ? slot : MAP_NOTHING;
}

/* The first slot in use from `number` on. */
TSLI_INLINE map_slot map_next_used(const tsl_map *map, uint32_t number) {
    if (number < map->slots_used && map_is_used(map_slot_at(map, number).entry)) {
        return map_slot_at(map, number);
    }
    number = tsli_occupancy_next(&map->occupancy, number);
    return number == OCCUPANCY_NONE ? MAP_NOTHING : map_slot_at(map, number);
}

TSLI_INLINE void *map_part(map_entry *entry, size_t offset) {
    return (unsigned char *)entry + offset;
}

TSLI_INLINE map_ring *map_ring_of(const tsl_map *map, map_entry *entry) {
    return map_part(entry, map->ring_at);
}

TSLI_INLINE uint64_t map_arrival(const tsl_map *map, map_entry *entry) {
    return (uint64_t)map_ring_of(map, entry)->arrival[1] << 32 | map_ring_of(map, entry)->arrival[0];
}

TSLI_INLINE uint32_t map_place(const map_entry *entry) {
    return entry->place & MAP_PLACE_BITS;
}

TSLI_INLINE bool map_is_shared(const tsl_map *map) {
    return map->desc.policy == TSL_MAP_SHARE;
}

/* Whether a call may change the map. */
TSLI_INLINE tsl_status map_check_open(const tsl_map *map) {
    return !map ? TSL_ERROR_ARGUMENT : map->is_in_callback ? TSL_ERROR_STATE : TSL_OK;
}

/* Makes room for `count` entries, in the slots and in the index. */
tsl_status tsli_map_grow(tsl_map *map, size_t count);

/* Erases an entry, filed or not. */
void tsli_map_drop(tsl_map *map, map_slot slot);

#endif
