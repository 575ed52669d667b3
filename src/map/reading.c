/* Looking up by key or handle, and walking. */
#include "map/filing.h"

/* ---- By key ---- */

TSLI_NOINLINE static tsl_map_handle map_find_slowly(const tsl_map *map, const void *key) {
    return map_handle_of(MAP_FOR_WIDTH(map, map_search, key));
}

TSLI_NOINLINE static void *map_get_slowly(const tsl_map *map, const void *key) {
    map_entry *entry = MAP_FOR_WIDTH(map, map_search, key).entry;
    return entry ? map_value_of(map, entry, 0) : NULL;
}

static bool map_has_small_keys(const tsl_map *map) {
    return map->desc.key_kind == TSL_MAP_KEY_INTEGERS && map->desc.key_size <= sizeof(tsl_map_small_key);
}

/* These two keep the key's address from escaping the quick path, which would put it on the stack. */
TSLI_NOINLINE static tsl_map_handle map_find_small_slowly(const tsl_map *map, uint64_t first, uint64_t second) {
    return map_has_small_keys(map) ? map_find_slowly(map, &(tsl_map_small_key){{first, second}}) : (tsl_map_handle){0};
}

TSLI_NOINLINE static void *map_get_small_slowly(const tsl_map *map, uint64_t first, uint64_t second) {
    return map_has_small_keys(map) ? map_get_slowly(map, &(tsl_map_small_key){{first, second}}) : NULL;
}

/* Most look-ups end at the first tag of the first group, or find no tag there. Settling those with no loop and no call
 * leaves no registers to save. Returns false if it cannot tell. */
TSLI_INLINE bool map_glance(const tsl_map *map, map_key key, map_slot *found, uint32_t width) {
    if (width == 0) {
        return false;
    }
    uint32_t hash = map_hash(map, key, width);
    index_group *group = &map->index.groups[hash & map->index.mask];
    uint32_t lanes = index_match(group, index_tag(hash));
    if (TSLI_UNLIKELY(!lanes)) {
        *found = MAP_NOTHING;
        return *index_passed(group, hash) == 0;
    }
    *found = map_slot_at(map, group->items[tsli_lowest_bit(lanes)]);
    return found->entry->hash == hash && map_has_key(map, found->entry, key, width);
}

TSLI_INLINE tsl_map_handle map_find(const tsl_map *map, const void *key, uint32_t width) {
    map_slot slot;
    return map_glance(map, map_given_key(key, width), &slot, width) ? map_handle_of(slot) : map_find_slowly(map, key);
}

TSLI_INLINE void *map_get(const tsl_map *map, const void *key, uint32_t width) {
    map_slot slot;
    if (TSLI_UNLIKELY(!map_glance(map, map_given_key(key, width), &slot, width))) {
        return map_get_slowly(map, key);
    }
    return slot.entry ? map_value_of(map, slot.entry, width) : NULL;
}

TSLI_INLINE tsl_map_handle map_find_small(const tsl_map *map, uint64_t first, uint64_t second, uint32_t width) {
    map_slot slot;
    if (TSLI_UNLIKELY(!map_glance(map, map_small_key(first, second, width), &slot, width))) {
        return map_find_small_slowly(map, first, second);
    }
    return map_handle_of(slot);
}

TSLI_INLINE void *map_get_small(const tsl_map *map, uint64_t first, uint64_t second, uint32_t width) {
    map_slot slot;
    if (TSLI_UNLIKELY(!map_glance(map, map_small_key(first, second, width), &slot, width))) {
        return map_get_small_slowly(map, first, second);
    }
    return slot.entry ? map_value_of(map, slot.entry, width) : NULL;
}

tsl_map_handle tsl_map_find(const tsl_map *map, const void *key) {
    return TSLI_UNLIKELY(!map || !key) ? (tsl_map_handle){0} : MAP_FOR_WIDTH(map, map_find, key);
}

void *tsl_map_get(const tsl_map *map, const void *key) {
    return TSLI_UNLIKELY(!map || !key) ? NULL : MAP_FOR_WIDTH(map, map_get, key);
}

tsl_map_handle tsl_map_find_small(const tsl_map *map, tsl_map_small_key key) {
    return TSLI_UNLIKELY(!map) ? (tsl_map_handle){0} : MAP_FOR_WIDTH(map, map_find_small, key.words[0], key.words[1]);
}

void *tsl_map_get_small(const tsl_map *map, tsl_map_small_key key) {
    return TSLI_UNLIKELY(!map) ? NULL : MAP_FOR_WIDTH(map, map_get_small, key.words[0], key.words[1]);
}

/* ---- By handle ---- */

size_t tsl_map_count(const tsl_map *map) {
    return map ? map->count : 0;
}

const void *tsl_map_key(const tsl_map *map, tsl_map_handle handle) {
    map_entry *entry = map ? map_slot_of(map, handle).entry : NULL;
    return entry ? map_key_address(map, entry, 0) : NULL;
}

void *tsl_map_value(const tsl_map *map, tsl_map_handle handle) {
    map_entry *entry = map ? map_slot_of(map, handle).entry : NULL;
    return entry ? map_value_of(map, entry, 0) : NULL;
}

/* ---- Walking ---- */

/* What a cursor's internal words hold. A walk over the whole map counts slots; one over a key counts arrivals. It stops
 * at what was the end when it began, so that it ends however much is added. */
enum { WALK_HAS_BEGUN, WALK_FROM, WALK_END, WALK_NEXT_HANDLE, WALK_PASSED_SLOT };

bool tsl_map_next(const tsl_map *map, tsl_map_cursor *cursor) {
    if (!map || !cursor) {
        return false;
    }
    uint64_t *walk = cursor->internal;
    if (!walk[WALK_HAS_BEGUN]) {
        walk[WALK_HAS_BEGUN] = 1;
        walk[WALK_END] = map->slots_used;
    }
    map_slot slot = map_next_used(map, (uint32_t)walk[WALK_FROM]);
    if (!slot.entry || slot.number >= walk[WALK_END]) {
        walk[WALK_END] = cursor->handle.id = 0;
        return false;
    }
    walk[WALK_FROM] = slot.number + 1;
    cursor->handle = map_handle_of(slot);
    return true;
}

/* Of `slot` and the slot with this number, the one that is further along the ring without having reached `arrival`. */
static map_slot map_further(const tsl_map *map, map_slot slot, uint32_t number, uint64_t arrival) {
    map_slot other = number < map->slots_used ? map_slot_at(map, number) : slot;
    bool is_further = map_is_used(other.entry) && other.entry->hash == slot.entry->hash &&
                      map_arrival(map, other.entry) > map_arrival(map, slot.entry) &&
                      map_arrival(map, other.entry) < arrival;
    return is_further ? other : slot;
}

/* Finds a walk's place again when the entry that was next has left. A ring is in order of arrival, so the search may
 * start from any entry that the walk has passed, and starts from the one that it last stopped at. If that has left too,
 * trying a slot at random with each step bounds the search by the square root of the map's size, on average. */
TSLI_NOINLINE static map_slot map_find_place(const tsl_map *map, const void *key, uint64_t *walk) {
    uint64_t arrival = walk[WALK_FROM], random = arrival;
    uint32_t hint = (uint32_t)walk[WALK_PASSED_SLOT];
    map_slot slot = map_slot_of(map, map_find_slowly(map, key));
    while (slot.entry && map_arrival(map, slot.entry) < arrival) {
        slot = map_further(map, slot, hint, arrival);
        walk[WALK_PASSED_SLOT] = slot.number;
        slot = map_ring_next(map, slot);
        hint = (uint32_t)((tsli_random(&random) >> 32) * map->slots_used >> 32);
    }
    return slot;
}

/* Where a walk over a key goes on: at the entry that was next, unless that has left. */
TSLI_INLINE map_slot map_resume(const tsl_map *map, const void *key, uint64_t *walk, uint32_t width) {
    map_slot slot = map_slot_of(map, (tsl_map_handle){walk[WALK_NEXT_HANDLE]});
    if (TSLI_UNLIKELY(!slot.entry || map_arrival(map, slot.entry) != walk[WALK_FROM])) {
        slot = map_find_place(map, key, walk);
    }
    return map_ring_find(map, slot, map_given_key(key, width), width);
}

bool tsl_map_next_at(const tsl_map *map, const void *key, tsl_map_cursor *cursor) {
    if (!map || !key || !cursor) {
        return false;
    }
    uint64_t *walk = cursor->internal;
    if (!walk[WALK_HAS_BEGUN]) {
        walk[WALK_HAS_BEGUN] = 1;
        walk[WALK_END] = map->clock + 1;
        cursor->handle = tsl_map_find(map, key);
    } else if (walk[WALK_NEXT_HANDLE]) {
        map_slot slot = MAP_FOR_WIDTH(map, map_resume, key, walk);
        cursor->handle =
            map_handle_of(slot.entry && map_arrival(map, slot.entry) < walk[WALK_END] ? slot : MAP_NOTHING);
    } else {
        cursor->handle.id = 0;
    }
    bool may_go_on = cursor->handle.id && map_is_shared(map);
    map_slot next = may_go_on ? map_ring_next(map, map_slot_at(map, (uint32_t)cursor->handle.id)) : MAP_NOTHING;
    walk[WALK_NEXT_HANDLE] = map_handle_of(next).id;
    walk[WALK_FROM] = next.entry ? map_arrival(map, next.entry) : 0;
    return cursor->handle.id != 0;
}
