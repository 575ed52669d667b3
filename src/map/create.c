/* A map's life: checking its desc, laying out its entries, growing, and the end. */
#include "core/error.h"
#include "core/identity.h"
#include "map/keys.h"

/* ---- The desc ---- */

static tsl_status map_check_fields(const tsl_map_desc *desc, tsl_error *error) {
    if (!desc->fields || desc->field_count == 0 || desc->field_count > TSL_MAP_MAX_FIELDS) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "TSL_MAP_KEY_FIELDS needs from 1 to %d fields", TSL_MAP_MAX_FIELDS);
    }
    for (unsigned i = 0; i < desc->field_count; i++) {
        static const uint32_t units[] = {1, sizeof(float), sizeof(double), 1};
        const tsl_map_field *field = &desc->fields[i];
        TSLI_TRY(TSLI_CHECK_RESERVED(field, "field", error));
        if (field->kind < 0 || field->kind > TSL_MAP_FIELD_TEXT) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "fields[%u].kind is unknown", i);
        }
        if (field->size == 0 || field->size % units[field->kind] != 0) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "fields[%u].size does not suit its kind", i);
        }
        if ((uint64_t)field->offset + field->size > desc->key_size) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "fields[%u] ends past key_size", i);
        }
    }
    return TSL_OK;
}

static bool map_has_text_keys(const tsl_map_desc *desc) {
    return desc->key_kind == TSL_MAP_KEY_STRING || desc->key_kind == TSL_MAP_KEY_BYTES;
}

static tsl_status map_resolve_key(tsl_map_desc *desc, tsl_error *error) {
    static const uint32_t usual_sizes[] = {sizeof(uint64_t), sizeof(const char *), sizeof(tsl_map_bytes), 0, 0};
    TSLI_TRY(tsli_check_range(desc->key_kind, 0, TSL_MAP_KEY_CUSTOM, "key_kind", error));
    uint32_t usual = usual_sizes[desc->key_kind];
    desc->key_size = desc->key_size ? desc->key_size : usual;
    TSLI_TRY(tsli_check_range(desc->key_size, 1, TSL_MAP_MAX_SIZE, "key_size", error));
    if (map_has_text_keys(desc) && desc->key_size != usual) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "key_size must be 0 or %u for this key_kind", (unsigned)usual);
    }
    bool is_custom = desc->key_kind == TSL_MAP_KEY_CUSTOM;
    if (is_custom != (desc->hash != NULL) || is_custom != (desc->equal != NULL)) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT,
                         "TSL_MAP_KEY_CUSTOM needs hash and equal, and no other kind takes them");
    }
    if (desc->key_kind == TSL_MAP_KEY_FIELDS) {
        return map_check_fields(desc, error);
    }
    if (desc->fields || desc->field_count) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "fields are for TSL_MAP_KEY_FIELDS only");
    }
    return TSL_OK;
}

/* A type's alignment divides its size, so the size's lowest bit is enough. */
static tsl_status map_resolve_alignment(uint32_t *alignment, uint32_t size, const char *field, tsl_error *error) {
    if (*alignment == 0) {
        *alignment = size == 0 ? 1 : TSLI_MIN(size & (~size + 1), TSLI_ALIGNMENT);
    }
    if (*alignment > TSL_MAP_MAX_ALIGNMENT || (*alignment & (*alignment - 1)) != 0) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "%s must be a power of two up to %d", field, TSL_MAP_MAX_ALIGNMENT);
    }
    return TSL_OK;
}

/* Checks a desc and fills in its defaults. */
static tsl_status map_resolve_desc(tsl_map_desc *desc, tsl_error *error) {
    TSLI_TRY(TSLI_CHECK_RESERVED(desc, "desc", error));
    TSLI_TRY(map_resolve_key(desc, error));
    TSLI_TRY(tsli_check_range(desc->value_size, 0, TSL_MAP_MAX_SIZE, "value_size", error));
    TSLI_TRY(map_resolve_alignment(&desc->key_alignment, desc->key_size, "key_alignment", error));
    TSLI_TRY(map_resolve_alignment(&desc->value_alignment, desc->value_size, "value_alignment", error));
    TSLI_TRY(tsli_check_range(desc->policy, 0, TSL_MAP_SHARE, "policy", error));
    if ((desc->policy == TSL_MAP_REPLACE || desc->policy == TSL_MAP_MERGE) != (desc->on_clash != NULL)) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT,
                         "TSL_MAP_REPLACE and TSL_MAP_MERGE need on_clash, and no other policy takes it");
    }
    if (desc->in_objects && desc->value_size != 0) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "value_size must be 0 with in_objects: the object is the value");
    }
    if (!desc->in_objects && desc->key_offset != 0) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "key_offset needs in_objects");
    }
    return TSL_OK;
}

/* ---- Layout ---- */

/* Adds a part to the entry, and returns its offset. */
static size_t map_add_part(tsl_map *map, size_t size, size_t alignment) {
    size_t offset = (map->stride + alignment - 1) & ~(alignment - 1);
    map->stride = offset + size;
    map->alignment = TSLI_MAX(map->alignment, alignment);
    return offset;
}

static void map_lay_out(tsl_map *map) {
    const tsl_map_desc *desc = &map->desc;
    map->owns_text = map_has_text_keys(desc) && !desc->in_objects;
    bool is_small = desc->key_size % 4 == 0 && desc->key_size <= sizeof(tsl_map_small_key) &&
                    map_small_key_at(desc->key_size) % desc->key_alignment == 0;
    map->width = is_small && desc->key_kind == TSL_MAP_KEY_INTEGERS && !desc->in_objects ? desc->key_size : 0;

    map_add_part(map, map->width ? map_small_key_at(map->width) : sizeof(map_entry), _Alignof(map_entry));
    if (desc->in_objects) {
        map->key_at = map_add_part(map, sizeof(void *), _Alignof(void *));
    } else {
        map->key_at = map_add_part(map, desc->key_size, desc->key_alignment);
    }
    map->spare_at = map_add_part(map, map->owns_text ? desc->key_size : 0, 1);
    map->ring_at = map_is_shared(map) ? map_add_part(map, sizeof(map_ring), _Alignof(map_ring)) : 0;
    map->value_at = map_add_part(map, desc->value_size, desc->value_alignment);
    map_add_part(map, 0, map->alignment);
}

/* ---- Growth ---- */

static void map_release_index(tsl_map *map) {
    tsli_release(&map->allocator, map->index.groups, (size_t)map->index.mask + 1, sizeof(index_group));
}

/* The index has room for every entry to have a key of its own, so that no change of key can fill it. */
static bool map_grow_index(tsl_map *map, size_t count) {
    size_t groups = (size_t)map->index.mask + 1;
    if (map->index.groups && count <= index_capacity(groups)) {
        return true;
    }
    while (index_capacity(groups) < count) {
        groups *= 2;
    }
    map_index index = {tsli_allocate_aligned(&map->allocator, groups, sizeof(index_group), sizeof(index_group)),
                       (uint32_t)(groups - 1)};
    if (!index.groups) {
        return false;
    }
    memset(index.groups, 0, groups * sizeof(index_group));
    for (uint32_t number = 0; number < map->slots_used; number++) {
        map_entry *entry = map_slot_at(map, number).entry;
        if (map_place(entry) < MAP_IN_RING) {
            entry->place = index_add(&index, entry->hash, number) | (entry->place & MAP_TWIN);
        }
    }
    map_release_index(map);
    map->index = index;
    return true;
}

static bool map_grow_slots(tsl_map *map, size_t count) {
    size_t chunks = (count + MAP_CHUNK_SLOTS - 1) / MAP_CHUNK_SLOTS;
    if (!TSLI_ARRAY_RESERVE(&map->allocator, &map->chunks, chunks) ||
        !tsli_occupancy_reserve(&map->allocator, &map->occupancy, chunks * MAP_CHUNK_SLOTS)) {
        return false;
    }
    while (map->chunks.count < chunks) {
        /* On a cache line, so that entries of 32 or 64 bytes never straddle two. */
        void *chunk =
            tsli_allocate_aligned(&map->allocator, MAP_CHUNK_SLOTS, map->stride, TSLI_MAX(map->alignment, 64));
        if (!chunk) {
            return false;
        }
        map->chunks.items[map->chunks.count++] = chunk;
    }
    return true;
}

tsl_status tsli_map_grow(tsl_map *map, size_t count) {
    if (count > TSL_MAP_MAX_ENTRIES) {
        return TSL_ERROR_LIMIT;
    }
    return map_grow_index(map, count) && map_grow_slots(map, count + map->slots_retired) ? TSL_OK : TSL_ERROR_MEMORY;
}

tsl_status tsl_map_reserve(tsl_map *map, size_t count) {
    TSLI_TRY(map_check_open(map));
    return tsli_map_grow(map, count);
}

/* ---- Creating and destroying ---- */

static bool map_copy_fields(tsl_map *map) {
    if (map->desc.field_count == 0) {
        return true;
    }
    map->fields = tsli_allocate(&map->allocator, map->desc.field_count, sizeof *map->fields);
    return map->fields && memcpy(map->fields, map->desc.fields, map->desc.field_count * sizeof *map->fields);
}

tsl_status tsl_map_create(const tsl_map_desc *desc, tsl_map **map, tsl_error *error) {
    if (!map) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "map must not be null");
    }
    tsl_map draft = {.desc = desc ? *desc : (tsl_map_desc){0}, .first_free = MAP_NO_SLOT};
    TSLI_TRY(map_resolve_desc(&draft.desc, error));
    TSLI_TRY(tsli_allocator_init(&draft.allocator, draft.desc.allocator, error));
    map_lay_out(&draft);

    tsl_map *made = tsli_allocate(&draft.allocator, 1, sizeof *made);
    if (!made) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    *made = draft;
    made->first_generation = tsli_first_generation();
    if (!map_copy_fields(made) || !map_grow_index(made, 0)) {
        tsl_map_destroy(made);
        return TSLI_OUT_OF_MEMORY(error);
    }
    *map = made;
    return TSL_OK;
}

void tsl_map_destroy(tsl_map *map) {
    if (!map) {
        return;
    }
    if (map->owns_text && map->count > 0) {
        tsl_map_clear(map);
    }
    tsl_allocator allocator = map->allocator;
    for (size_t i = 0; i < map->chunks.count; i++) {
        tsli_release(&allocator, map->chunks.items[i], MAP_CHUNK_SLOTS, map->stride);
    }
    TSLI_ARRAY_RELEASE(&allocator, &map->chunks);
    tsli_occupancy_release(&allocator, &map->occupancy);
    map_release_index(map);
    tsli_release(&allocator, map->fields, map->desc.field_count, sizeof *map->fields);
    tsli_release(&allocator, map, 1, sizeof *map);
}
