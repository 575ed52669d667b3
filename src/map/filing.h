/* Putting entries into the index and taking them out, under the map's policy. */
#ifndef TASSEL_MAP_FILING_H
#define TASSEL_MAP_FILING_H

#include "map/keys.h"

/* What an entry would meet under a key. */
typedef struct map_site {
    map_slot holder; /* the other entry with that key; if keys are shared, the first of the ring for that hash */
    uint32_t place;  /* the holder's, in the index */
    uint32_t hash;
    uint32_t twin; /* MAP_TWIN or 0 */
} map_site;

/* Looks at where `key` belongs, as if the slot `self` were not filed. */
TSLI_INLINE map_site map_survey(const tsl_map *map, map_key key, uint32_t hash, uint32_t self, uint32_t width) {
    map_site site = {.holder = MAP_NOTHING, .hash = hash};
    for (index_search search = index_search_for(&map->index, hash); index_search_next(&map->index, &search);) {
        map_slot other = map_slot_at(map, search.item);
        if (other.entry->hash != hash || other.number == self) {
            continue;
        }
        if (map_is_shared(map) || map_has_key(map, other.entry, key, width)) {
            site.holder = other;
            site.place = search.place;
            break;
        }
        site.twin = MAP_TWIN;
    }
    return site;
}

TSLI_INLINE bool map_refuses(const tsl_map *map, map_site site) {
    return site.holder.entry && map->desc.policy == TSL_MAP_REFUSE;
}

/* The next in a ring, or nothing after the last. */
TSLI_INLINE map_slot map_ring_next(const tsl_map *map, map_slot slot) {
    map_slot next = map_slot_at(map, map_ring_of(map, slot.entry)->next);
    return map_place(next.entry) == MAP_IN_RING ? next : MAP_NOTHING;
}

/* The first entry with `key` in a ring, from `slot` on. */
TSLI_INLINE map_slot map_ring_find(const tsl_map *map, map_slot slot, map_key key, uint32_t width) {
    while (slot.entry && !map_has_key(map, slot.entry, key, width)) {
        slot = map_ring_next(map, slot);
    }
    return slot;
}

/* The first entry with the key. */
TSLI_INLINE map_slot map_search(const tsl_map *map, const void *bytes, uint32_t width) {
    map_key key = map_given_key(bytes, width);
    map_slot holder = map_survey(map, key, map_hash(map, key, width), MAP_NO_SLOT, width).holder;
    return map_is_shared(map) ? map_ring_find(map, holder, key, width) : holder;
}

void tsli_map_ring_join(tsl_map *map, map_slot slot, map_slot first);
void tsli_map_ring_leave(tsl_map *map, map_slot slot);

/* Replaces or merges, and returns the entry that is kept. */
map_slot tsli_map_settle_clash(tsl_map *map, map_slot newcomer, map_slot holder);

/* Files an unfiled entry at a site that does not refuse it. Returns the entry that has the key afterwards. */
TSLI_INLINE map_slot map_file(tsl_map *map, map_slot slot, map_site site) {
    slot.entry->hash = site.hash;
    if (map_is_shared(map)) {
        tsli_map_ring_join(map, slot, site.holder);
    } else if (TSLI_UNLIKELY(site.holder.entry)) {
        return tsli_map_settle_clash(map, slot, site.holder);
    } else {
        slot.entry->place = index_add(&map->index, site.hash, slot.number) | site.twin;
    }
    return slot;
}

TSLI_INLINE void map_unfile(tsl_map *map, map_slot slot) {
    if (TSLI_UNLIKELY(slot.entry->place == MAP_UNFILED)) {
        return;
    }
    if (map_is_shared(map)) {
        tsli_map_ring_leave(map, slot);
    } else {
        index_remove(&map->index, slot.entry->hash, map_place(slot.entry));
    }
    slot.entry->place = MAP_UNFILED;
}

/* Files an unfiled entry under the key that it has, unless that is refused. */
tsl_status tsli_map_file_as_is(tsl_map *map, map_slot slot);

/* Gives an entry of a map with shared keys a new key, which cannot fail once its text is copied. */
TSLI_INLINE void map_move_shared(tsl_map *map, map_slot slot, map_key key, uint32_t width) {
    uint32_t hash = map_hash(map, key, width);
    bool stays = hash == slot.entry->hash && map_has_key(map, slot.entry, key, width);
    map_replace_key(map, slot.entry, key, width);
    if (!stays) {
        map_unfile(map, slot);
        map_file(map, slot, map_survey(map, key, hash, MAP_NO_SLOT, width));
    }
}

#endif
