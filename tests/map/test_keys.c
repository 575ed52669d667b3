/* The kinds of key, the typed maps, and the desc. */
#include "map/maps.h"

#include <math.h>
#include <stdio.h>

typedef struct spot {
    char layer;
    float xy[2];
    double height;
    char name[6];
} spot;

typedef struct creature {
    int health;
    cell home;
    const char *name;
} creature;

typedef struct wide {
    _Alignas(16) char byte;
} wide;

TSL_MAP_DECLARE_SET(spots, spot, TSL_MAP_KEY_FIELDS);
TSL_MAP_DECLARE_SET(octets, uint8_t, TSL_MAP_KEY_INTEGERS);
TSL_MAP_DECLARE(scores, const char *, int, TSL_MAP_KEY_STRING);
TSL_MAP_DECLARE(blobs, tsl_map_bytes, wide, TSL_MAP_KEY_BYTES);
TSL_MAP_DECLARE_OBJECTS(herd, cell, creature, home, TSL_MAP_KEY_INTEGERS);

static const tsl_map_field spot_fields[] = {
    TSL_MAP_FIELD(spot, layer, TSL_MAP_FIELD_INTEGER), TSL_MAP_FIELD(spot, xy, TSL_MAP_FIELD_FLOAT),
    TSL_MAP_FIELD(spot, height, TSL_MAP_FIELD_DOUBLE), TSL_MAP_FIELD(spot, name, TSL_MAP_FIELD_TEXT)};

static bool has_spot(spots set, int junk, char layer, float y, double height, const char *name) {
    spot key;
    memset(&key, junk, sizeof key);
    key.layer = layer;
    key.xy[0] = 1;
    key.xy[1] = y;
    key.height = height;
    memcpy(key.name, name, strlen(name) + (strlen(name) < sizeof key.name));
    return tsl_map_insert(set.map, &key, NULL, NULL) == TSL_ERROR_CONFLICT;
}

TEST(padding_and_the_sign_of_zero_are_no_part_of_a_key) {
    spots set = {0};
    assert_ok(spots_create(&(tsl_map_desc){.fields = spot_fields, .field_count = 4}, &set, NULL));
    require(!has_spot(set, 0x00, 1, 0.0f, 0.0, "ab") && has_spot(set, 0xFF, 1, -0.0f, -0.0, "ab"));
    require(!has_spot(set, 0x00, 1, NAN, (double)NAN, "ab") && has_spot(set, 0xFF, 1, -NAN, -nan("5"), "ab"));
    require(!has_spot(set, 0, 2, 0, 0, "ab") && !has_spot(set, 0, 1, 1e-45f, 0, "ab"));
    require(!has_spot(set, 0, 1, 0, HUGE_VAL, "ab") && !has_spot(set, 0, 1, 0, -HUGE_VAL, "ab"));
    require(!has_spot(set, 0, 1, 0, 0, "abcdef") && has_spot(set, 1, 1, 0, 0, "abcdef"));
    spots_destroy(set);
}

TEST(strings_are_copied) {
    scores map = {0};
    tsl_map_handle h[2];
    char name[] = "ann";
    assert_ok(scores_create(&(tsl_map_desc){.policy = TSL_MAP_SHARE}, &map, NULL));
    assert_ok(scores_insert(map, name, 1, &h[0]));
    name[0] = 'i';
    assert_ok(scores_insert(map, NULL, 2, &h[1]));
    require(*scores_get(map, "ann") == 1 && !scores_get(map, name) && *scores_get(map, "") == 2);
    assert_null(scores_edit_key(map, h[0]));

    /* The map's own copies may be handed back to it. */
    assert_ok(scores_rekey_batch(map, h, (const char *[]){*scores_key(map, h[1]), *scores_key(map, h[0])}, 2, NULL));
    assert_ok(scores_rekey(map, h[1], *scores_key(map, h[1]) + 1));
    require(*scores_get(map, "") == 1 && *scores_get(map, "nn") == 2);
    assert_ok(scores_rekey(map, h[0], "nn"));
    assert_ok(scores_erase_key(map, *scores_key(map, h[1])));
    assert_int_equal(scores_count(map), 0);
    scores_destroy(map);
}

TEST(bytes_may_hold_zeros_and_values_are_aligned) {
    blobs map = {0};
    assert_ok(blobs_create(NULL, &map, NULL));
    for (size_t size = 0; size < 4; size++) {
        assert_ok(blobs_insert(map, (tsl_map_bytes){"\0\0\0", size}, (wide){(char)size}, NULL));
    }
    const wide *value = blobs_get(map, (tsl_map_bytes){"\0\0x", 2});
    require(value && value->byte == 2 && (uintptr_t)value % 16 == 0);
    assert_int_equal(blobs_get(map, (tsl_map_bytes){NULL, 3})->byte, 0);
    blobs_destroy(map);

    tsl_map *roomy = NULL;
    assert_ok(tsl_map_create(
        &(tsl_map_desc){.key_size = 16, .key_alignment = 32, .value_size = 1, .value_alignment = 256}, &roomy, NULL));
    for (uint64_t i = 0; i < 3; i++) {
        tsl_map_handle handle;
        assert_ok(tsl_map_insert(roomy, (uint64_t[]){i, 0}, NULL, &handle));
        require((uintptr_t)tsl_map_key(roomy, handle) % 32 == 0 && (uintptr_t)tsl_map_value(roomy, handle) % 256 == 0);
        assert_int_equal(*(char *)tsl_map_value(roomy, handle), 0);
    }
    tsl_map_destroy(roomy);
}

TEST(a_set_of_tiny_keys_and_the_default_map_work) {
    octets set = {0};
    assert_ok(octets_create(NULL, &set, NULL));
    assert_ok(octets_insert(set, 200, NULL));
    require(octets_find(set, 200).id && !octets_find(set, 201).id);
    octets_destroy(set);

    tsl_map *map = NULL;
    assert_ok(tsl_map_create(NULL, &map, NULL));
    assert_ok(tsl_map_insert(map, &(uint64_t){UINT64_C(1) << 63}, NULL, NULL));
    require(tsl_map_get(map, &(uint64_t){UINT64_C(1) << 63}) && !tsl_map_get(map, &(uint64_t){0}));
    tsl_map_destroy(map);
}

TEST(a_key_may_live_in_an_object) {
    herd map = {0};
    tsl_map_handle handle;
    creature *cow = calloc(1, sizeof *cow);
    require(cow != NULL);
    assert_ok(herd_create(NULL, &map, NULL));
    assert_ok(herd_insert(map, cow, &handle));
    assert_ok(herd_rekey(map, handle, at(4)));
    require(cow->home.x == 4 && herd_get(map, at(4)) == cow && herd_key(map, handle) == &cow->home);
    cow->home = at(5);
    assert_ok(herd_refile(map));
    require(herd_get(map, at(5)) == cow && herd_value(map, handle) == cow);
    assert_status(tsl_map_insert(map.map, &cow->home, NULL, NULL), TSL_ERROR_ARGUMENT);
    free(cow);
    assert_ok(herd_erase(map, handle));
    herd_destroy(map);
}

static void assert_refused(tsl_map_desc desc, const char *part) {
    tsl_map *map = NULL;
    tsl_error error;
    assert_status(tsl_map_create(&desc, &map, &error), TSL_ERROR_ARGUMENT);
    assert_contains(error.message, part);
    assert_null(map);
}

static void assert_field_refused(tsl_map_field field, const char *part) {
    assert_refused((tsl_map_desc){.key_kind = TSL_MAP_KEY_FIELDS, .key_size = 8, .fields = &field, .field_count = 1},
                   part);
}

TEST(a_bad_desc_is_refused_by_name) {
    assert_refused((tsl_map_desc){.reserved = {[14] = 1}}, "reserved");
    assert_refused((tsl_map_desc){.key_kind = 5}, "key_kind");
    assert_refused((tsl_map_desc){.policy = -1}, "policy");
    assert_refused((tsl_map_desc){.policy = TSL_MAP_REPLACE}, "on_clash");
    assert_refused((tsl_map_desc){.key_size = TSL_MAP_MAX_SIZE + 1}, "key_size");
    assert_refused((tsl_map_desc){.value_size = TSL_MAP_MAX_SIZE + 1}, "value_size");
    assert_refused((tsl_map_desc){.key_kind = TSL_MAP_KEY_STRING, .key_size = 32}, "key_size");
    assert_refused((tsl_map_desc){.key_kind = TSL_MAP_KEY_CUSTOM, .key_size = 4}, "hash and equal");
    assert_refused((tsl_map_desc){.key_kind = TSL_MAP_KEY_FIELDS, .key_size = 4}, "from 1 to 64 fields");
    assert_refused((tsl_map_desc){.fields = spot_fields}, "fields are for");
    assert_refused((tsl_map_desc){.key_alignment = 3}, "key_alignment");
    assert_refused((tsl_map_desc){.value_alignment = 512}, "value_alignment");
    assert_refused((tsl_map_desc){.in_objects = 1, .value_size = 4}, "value_size");
    assert_refused((tsl_map_desc){.key_offset = 4}, "key_offset");
    assert_refused((tsl_map_desc){.allocator = &(tsl_allocator){0}}, "allocator");
    assert_field_refused((tsl_map_field){.size = 4, .kind = 4}, "fields[0].kind");
    assert_field_refused((tsl_map_field){.size = 4, .kind = TSL_MAP_FIELD_DOUBLE}, "fields[0].size");
    assert_field_refused((tsl_map_field){.offset = UINT32_MAX, .size = 4}, "past key_size");
}

TEST(null_arguments_are_refused) {
    tsl_map_handle handle;
    cells map = cells_of((tsl_map_desc){0}, 1, &handle);
    assert_status(cells_create(NULL, NULL, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_map_insert(map.map, NULL, NULL, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_map_insert_object(map.map, &handle, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_map_rekey(map.map, handle, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_map_erase_key(map.map, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_map_erase(NULL, handle), TSL_ERROR_ARGUMENT);
    assert_status(cells_reserve(map, (size_t)TSL_MAP_MAX_ENTRIES + 1), TSL_ERROR_LIMIT);
    cells_destroy(map);
    tsl_map_destroy(NULL);
}

static tsl_status use_strings(scores map) {
    tsl_map_handle h[520];
    for (int i = 0; i < 520; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        tsl_status status = scores_insert(map, name, i, &h[i]);
        if (status != TSL_OK) {
            require(scores_count(map) == (size_t)i && !scores_get(map, name) && (i == 0 || scores_get(map, "0")));
            return status;
        }
    }
    tsl_status status = scores_rekey_batch(map, h, (const char *[]){"1", "2", "0"}, 3, NULL);
    assert_int_equal(*scores_get(map, "1"), status == TSL_OK ? 0 : 1);
    status = status == TSL_OK ? scores_rekey(map, h[5], "five") : status;
    assert_int_equal(*scores_get(map, status == TSL_OK ? "five" : "5"), 5);
    return status == TSL_OK ? scores_reserve(map, 1000) : status;
}

static tsl_status allocate_everywhere(test_heap *heap, void *user) {
    (void)user;
    spots set = {0};
    scores map = {0};
    tsl_status status = spots_create(
        &(tsl_map_desc){.allocator = &heap->allocator, .fields = spot_fields, .field_count = 4}, &set, NULL);
    status = status == TSL_OK ? scores_create(&(tsl_map_desc){.allocator = &heap->allocator}, &map, NULL) : status;
    status = status == TSL_OK ? use_strings(map) : status;
    scores_destroy(map);
    spots_destroy(set);
    return status;
}

TEST(any_allocation_may_fail) {
    test_sweep_allocations(allocate_everywhere, NULL);
}

TEST(a_handle_of_another_map_is_stale) {
    tsl_map_handle own[3], other[3];
    cells first = cells_of((tsl_map_desc){0}, 3, own), second = cells_of((tsl_map_desc){0}, 3, other);
    assert_status(cells_erase(first, other[1]), TSL_ERROR_STALE);
    assert_status(cells_rekey(first, other[1], at(9)), TSL_ERROR_STALE);
    require(!cells_value(first, other[1]) && cells_count(first) == 3);
    /* The new map is likely to have the old one's address. */
    cells_destroy(first);
    first = cells_of((tsl_map_desc){0}, 3, other);
    require(!cells_value(first, own[0]));
    cells_destroy(first);
    cells_destroy(second);
}

TEST_MAIN(RUN(padding_and_the_sign_of_zero_are_no_part_of_a_key), RUN(strings_are_copied),
          RUN(bytes_may_hold_zeros_and_values_are_aligned), RUN(a_set_of_tiny_keys_and_the_default_map_work),
          RUN(a_key_may_live_in_an_object), RUN(a_bad_desc_is_refused_by_name), RUN(null_arguments_are_refused),
          RUN(any_allocation_may_fail), RUN(a_handle_of_another_map_is_stale))
