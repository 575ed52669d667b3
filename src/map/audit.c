/* Keys that were changed in place: noticing them, and filing them anew. */
#include "map/filing.h"

TSLI_INLINE tsl_map_state map_examine(const tsl_map *map, map_slot slot, uint32_t width) {
    if (!slot.entry) {
        return TSL_MAP_GONE;
    }
    if (slot.entry->place == MAP_UNFILED) {
        return TSL_MAP_UNFILED;
    }
    map_key key = map_key_of(map, slot.entry, width);
    uint32_t hash = map_hash(map, key, width);
    if (hash != slot.entry->hash) {
        return TSL_MAP_CHANGED;
    }
    bool is_double = slot.entry->place & MAP_TWIN && map_survey(map, key, hash, slot.number, width).holder.entry;
    return is_double ? TSL_MAP_CHANGED : TSL_MAP_FILED;
}

/* The first changed or unfiled entry from slot `from` on. */
TSLI_INLINE map_slot map_scan(const tsl_map *map, uint32_t from, uint32_t width) {
    for (map_slot slot = map_next_used(map, from); slot.entry; slot = map_next_used(map, slot.number + 1)) {
        if (map_examine(map, slot, width) >= TSL_MAP_CHANGED) {
            return slot;
        }
    }
    return MAP_NOTHING;
}

static map_slot map_next_astray(const tsl_map *map, uint32_t from) {
    return map ? MAP_FOR_WIDTH(map, map_scan, from) : MAP_NOTHING;
}

tsl_map_state tsl_map_state_of(const tsl_map *map, tsl_map_handle handle) {
    return map ? map_examine(map, map_slot_of(map, handle), 0) : TSL_MAP_GONE;
}

size_t tsl_map_audit(const tsl_map *map, tsl_map_handle *handles, size_t capacity) {
    size_t count = 0;
    for (map_slot slot = map_next_astray(map, 0); slot.entry; slot = map_next_astray(map, slot.number + 1)) {
        if (handles && count < capacity) {
            handles[count] = map_handle_of(slot);
        }
        count++;
    }
    return count;
}

void *tsl_map_edit_key(tsl_map *map, tsl_map_handle handle) {
    map_entry *entry = map ? map_slot_of(map, handle).entry : NULL;
    return entry && !map->owns_text ? map_key_address(map, entry, 0) : NULL;
}

tsl_status tsl_map_announce(tsl_map *map, tsl_map_handle handle) {
    TSLI_TRY(map_check_open(map));
    map_slot slot = map_slot_of(map, handle);
    if (!slot.entry) {
        return TSL_ERROR_STALE;
    }
    /* Among shared keys, an entry that has not moved keeps its turn. A unique one may have a twin to meet. */
    if (map_is_shared(map) && map_examine(map, slot, 0) == TSL_MAP_FILED) {
        return TSL_OK;
    }
    map_unfile(map, slot);
    return tsli_map_file_as_is(map, slot);
}

tsl_status tsl_map_refile(tsl_map *map) {
    TSLI_TRY(map_check_open(map));
    /* All leave before any arrives, so that swaps do not clash. Meanwhile they wait in a list through their hashes. */
    uint32_t first = MAP_NO_SLOT, *link = &first;
    for (map_slot slot = map_next_astray(map, 0); slot.entry; slot = map_next_astray(map, slot.number + 1)) {
        map_unfile(map, slot);
        *link = slot.number;
        link = &slot.entry->hash;
    }
    *link = MAP_NO_SLOT;

    tsl_status status = TSL_OK;
    while (first != MAP_NO_SLOT) {
        map_slot slot = map_slot_at(map, first);
        first = slot.entry->hash;
        if (tsli_map_file_as_is(map, slot) != TSL_OK) {
            status = TSL_ERROR_CONFLICT;
        }
    }
    return status;
}
