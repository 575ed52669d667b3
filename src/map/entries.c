/* Inserting and erasing. */
#include "map/filing.h"

/* ---- Slots ---- */

TSLI_INLINE bool map_is_full(const tsl_map *map) {
    return map->count >= index_capacity((size_t)map->index.mask + 1) ||
           map->count + map->slots_retired >= map->chunks.count * MAP_CHUNK_SLOTS;
}

/* The slot that the next entry will have. There must be room. */
TSLI_INLINE map_slot map_next_slot(const tsl_map *map) {
    return map_slot_at(map, map->first_free == MAP_NO_SLOT ? map->slots_used : map->first_free);
}

TSLI_INLINE void map_take_slot(tsl_map *map, map_slot slot) {
    if (slot.number != map->slots_used) {
        map->first_free = slot.entry->hash;
    } else if (map->slots_used++ == map->slots_ever_used) {
        map->slots_ever_used++;
        slot.entry->generation = map->first_generation - 1;
    }
    slot.entry->generation++;
    occupancy_add(&map->occupancy, slot.number);
    slot.entry->place = MAP_UNFILED;
    map->count++;
}

static void map_list_as_free(tsl_map *map, map_slot slot) {
    slot.entry->hash = map->first_free;
    map->first_free = slot.number;
}

/* For a free slot. One that has run out of generations is not used again, or old handles would come back to life. */
static bool map_is_retired(const tsl_map *map, map_slot slot) {
    return slot.entry->generation + 1 == map->first_generation;
}

void tsli_map_drop(tsl_map *map, map_slot slot) {
    map_unfile(map, slot);
    if (map->owns_text) {
        tsli_map_release_text(map, map_key_address(map, slot.entry, 0));
    }
    map->count--;
    slot.entry->generation++;
    if (TSLI_UNLIKELY(map_is_retired(map, slot))) {
        map->slots_retired++;
        map->retired_end = TSLI_MAX(map->retired_end, slot.number + 1);
    } else {
        map_list_as_free(map, slot);
    }
    occupancy_remove(&map->occupancy, slot.number);
}

/* ---- Inserting ---- */

TSLI_INLINE void map_write_value(const tsl_map *map, map_entry *entry, const void *value) {
    void *stored = map_part(entry, map->value_at);
    if (!value) {
        memset(stored, 0, map->desc.value_size);
    } else if (map->desc.value_size == sizeof(uint64_t)) {
        memcpy(stored, value, sizeof(uint64_t)); /* the usual size, without a call */
    } else {
        memcpy(stored, value, map->desc.value_size);
    }
}

/* Takes a value or an object, as the map has it. */
TSLI_INLINE tsl_status map_insert(tsl_map *map, const void *bytes, const void *value, void *object,
                                  tsl_map_handle *handle, uint32_t width) {
    map_key key = map_given_key(bytes, width);
    map_site site = map_survey(map, key, map_hash(map, key, width), MAP_NO_SLOT, width);
    if (map_refuses(map, site)) {
        return TSL_ERROR_CONFLICT;
    }
    if (TSLI_UNLIKELY(map_is_full(map))) {
        TSLI_TRY(tsli_map_grow(map, (size_t)map->count + 1));
    }
    map_slot slot = map_next_slot(map);
    if (width == 0 && map->owns_text && !tsli_map_copy_text(map, slot.entry, bytes)) {
        return TSL_ERROR_MEMORY;
    }
    map_take_slot(map, slot);
    if (object) {
        *map_object_of(map, slot.entry) = object;
    } else {
        map_write_key(map, slot.entry, key, width);
        map_write_value(map, slot.entry, value);
    }
    slot = map_file(map, slot, site);
    if (handle) {
        *handle = map_handle_of(slot);
    }
    return TSL_OK;
}

tsl_status tsl_map_insert(tsl_map *map, const void *key, const void *value, tsl_map_handle *handle) {
    TSLI_TRY(map_check_open(map));
    if (!key || map->desc.in_objects) {
        return TSL_ERROR_ARGUMENT;
    }
    return MAP_FOR_WIDTH(map, map_insert, key, value, NULL, handle);
}

tsl_status tsl_map_insert_object(tsl_map *map, void *object, tsl_map_handle *handle) {
    TSLI_TRY(map_check_open(map));
    if (!object || !map->desc.in_objects) {
        return TSL_ERROR_ARGUMENT;
    }
    return map_insert(map, (unsigned char *)object + map->desc.key_offset, NULL, object, handle, 0);
}

/* ---- Erasing ---- */

tsl_status tsl_map_erase(tsl_map *map, tsl_map_handle handle) {
    TSLI_TRY(map_check_open(map));
    map_slot slot = map_slot_of(map, handle);
    if (!slot.entry) {
        return TSL_ERROR_STALE;
    }
    tsli_map_drop(map, slot);
    return TSL_OK;
}

/* The search already knows the entry's place. Reading it from the entry would make the store to the index, and so the
 * calls that follow, wait for one more cache miss. */
TSLI_INLINE tsl_status map_erase_only(tsl_map *map, const void *bytes, uint32_t width) {
    map_key key = map_given_key(bytes, width);
    map_site site = map_survey(map, key, map_hash(map, key, width), MAP_NO_SLOT, width);
    if (!site.holder.entry) {
        return TSL_ERROR_NOT_FOUND;
    }
    index_remove(&map->index, site.hash, site.place);
    site.holder.entry->place = MAP_UNFILED;
    tsli_map_drop(map, site.holder);
    return TSL_OK;
}

static tsl_status map_erase_sharers(tsl_map *map, const void *key) {
    map_slot first = MAP_FOR_WIDTH(map, map_search, key);
    if (!first.entry) {
        return TSL_ERROR_NOT_FOUND;
    }
    /* `key` may point at the text of an entry that is about to go, so the first goes last and stands in for it. */
    map_slot slot = map_ring_next(map, first);
    while ((slot = map_ring_find(map, slot, map_key_of(map, first.entry, 0), 0)).entry) {
        map_slot next = map_ring_next(map, slot);
        tsli_map_drop(map, slot);
        slot = next;
    }
    tsli_map_drop(map, first);
    return TSL_OK;
}

tsl_status tsl_map_erase_key(tsl_map *map, const void *key) {
    TSLI_TRY(map_check_open(map));
    if (!key) {
        return TSL_ERROR_ARGUMENT;
    }
    return map_is_shared(map) ? map_erase_sharers(map, key) : MAP_FOR_WIDTH(map, map_erase_only, key);
}

tsl_status tsl_map_clear(tsl_map *map) {
    TSLI_TRY(map_check_open(map));
    /* Wiping the index is quicker than emptying it entry by entry, unless it was made for many more than are here. */
    size_t groups = (size_t)map->index.mask + 1;
    bool is_wiped = map->count >= groups / 8;
    if (is_wiped) {
        memset(map->index.groups, 0, groups * sizeof(index_group));
    }
    for (map_slot slot = map_next_used(map, 0); slot.entry; slot = map_next_used(map, slot.number + 1)) {
        slot.entry->place = is_wiped ? MAP_UNFILED : slot.entry->place;
        tsli_map_drop(map, slot);
    }
    /* The map fills from the front again, as a new one does. Only the list can lead around a retired slot. */
    map->first_free = MAP_NO_SLOT;
    map->slots_used = map->retired_end;
    for (uint32_t number = map->slots_used; number-- > 0;) {
        if (!map_is_retired(map, map_slot_at(map, number))) {
            map_list_as_free(map, map_slot_at(map, number));
        }
    }
    return TSL_OK;
}
