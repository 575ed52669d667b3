/* What a map costs, counted in probes, comparisons and bytes rather than timed. */
#include "map/keys.h"
#include "map/maps.h"

/* The groups that an entry had to pass, on average. */
static double crowding(const tsl_map *map) {
    size_t passed = 0;
    for (size_t group = 0; group <= map->index.mask; group++) {
        for (size_t i = 0; i < 4; i++) {
            passed += map->index.groups[group].passed[i];
        }
    }
    return (double)passed / (double)TSLI_MAX(map->count, 1);
}

/* Fills the index to its limit with a grid whose axes start at -1 and go in steps. Random keys give 0.003. */
static double grid_crowding(uint32_t words, uint32_t first_axis, uint32_t second_axis, uint32_t side, uint32_t step) {
    tsl_map *map = NULL;
    assert_ok(tsl_map_create(&(tsl_map_desc){.key_size = 4 * words}, &map, NULL));
    for (uint32_t i = 0; i < 3072; i++) {
        uint32_t key[4] = {UINT32_MAX};
        key[first_axis] += i % side * step;
        key[second_axis] += i / side * step;
        assert_ok(tsl_map_insert(map, key, NULL, NULL));
    }
    double result = crowding(map);
    tsl_map_destroy(map);
    return result;
}

TEST(rows_and_grids_of_keys_spread_out) {
    static const uint32_t steps[] = {1, 2, 3, 10, 16, 100, 256, 1000, 4096, 65536, 1 << 20, UINT32_MAX};
    double worst = 0;
    for (uint32_t words = 1; words <= 4; words++) {
        for (uint32_t axis = 0; axis < words; axis++) {
            for (size_t i = 0; i < TEST_COUNT(steps); i++) {
                for (uint32_t other = 0; other <= axis; other++) {
                    double found = grid_crowding(words, axis, other, other == axis ? 4096 : 64, steps[i]);
                    worst = TSLI_MAX(worst, found);
                }
            }
        }
    }
    assert_near(worst, 0, 0.05);
}

TEST(churn_leaves_no_tombstones_and_allocates_nothing) {
    enum { COUNT = 768 };
    static tsl_map_handle h[COUNT];
    test_heap heap;
    test_heap_init(&heap);
    cells map = cells_of((tsl_map_desc){.allocator = &heap.allocator}, COUNT, h);
    size_t attempts = heap.attempts;
    uint64_t random = 1;
    for (int32_t key = COUNT; key < 200000; key++) {
        tsl_map_handle *handle = &h[tsli_random(&random) % COUNT];
        if (key % 4) {
            assert_ok(cells_rekey(map, *handle, at(key)));
        } else {
            assert_ok(cells_erase(map, *handle));
            assert_ok(cells_insert(map, at(key), 0, handle));
        }
    }
    assert_near(crowding(map.map), 0, 0.1);
    for (int i = 0; i < COUNT; i++) {
        assert_ok(cells_erase(map, h[i]));
    }
    require(crowding(map.map) == 0 && heap.attempts == attempts);
    cells_destroy(map);
}

TEST(copying_in_walk_order_never_crowds_the_copy) {
    cells map = cells_of((tsl_map_desc){0}, 50000, NULL), copy = cells_of((tsl_map_desc){0}, 0, NULL);
    for (tsl_map_cursor cursor = {0}; cells_next(map, &cursor);) {
        assert_int_equal(*cells_value(map, cursor.handle), cells_count(copy));
        assert_ok(cells_insert(copy, *cells_key(map, cursor.handle), 0, NULL));
        require(cells_count(copy) % 1000 != 0 || crowding(copy.map) < 0.1);
    }
    cells_destroy(map);
    cells_destroy(copy);
}

TEST(entries_stay_put_and_cost_at_most_56_bytes_once_there_are_thousands) {
    test_heap heap;
    tsl_map_handle first;
    test_heap_init(&heap);
    cells map = cells_of((tsl_map_desc){.allocator = &heap.allocator}, 1, &first);
    const int64_t *value = cells_value(map, first);
    for (int32_t count = 2; count < 70000; count++) {
        assert_ok(cells_insert(map, at(count), count, NULL));
        assert_that(count < 8000 || heap.bytes <= 56 * (size_t)count, "%zu bytes for %d", heap.bytes, count);
    }
    assert_ptr_equal(cells_value(map, first), value);

    assert_ok(cells_clear(map));
    assert_ok(cells_reserve(map, 140000));
    size_t attempts = heap.attempts;
    for (int32_t i = 0; i < 140000; i++) {
        assert_ok(cells_insert(map, at(i), i, NULL));
    }
    assert_int_equal(heap.attempts, attempts);
    cells_destroy(map);
}

static uint64_t hash_tens(void *user, const void *key) {
    ++*(size_t *)user;
    return *(const uint32_t *)key / 10;
}

static uint64_t hash_nothing(void *user, const void *key) {
    (void)user;
    (void)key;
    return 0;
}

static bool count_comparison(void *user, const void *a, const void *b) {
    ++*(size_t *)user;
    return *(const uint32_t *)a == *(const uint32_t *)b;
}

static tsl_map *custom_map(uint64_t (*hash)(void *, const void *), tsl_map_policy policy, size_t *calls) {
    tsl_map *map = NULL;
    tsl_map_desc desc = {
        .key_kind = TSL_MAP_KEY_CUSTOM, .key_size = 4, .hash = hash, .equal = count_comparison, .policy = policy};
    desc.user = calls;
    assert_ok(tsl_map_create(&desc, &map, NULL));
    return map;
}

TEST(thousands_on_one_key_cost_no_more_than_one) {
    enum { COUNT = 20000 };
    static tsl_map_handle h[COUNT];
    size_t calls = 0;
    tsl_map *map = custom_map(hash_tens, TSL_MAP_SHARE, &calls);
    for (size_t i = 0; i < COUNT; i++) {
        assert_ok(tsl_map_insert(map, &(uint32_t){0}, NULL, &h[i]));
    }
    for (size_t i = 0; i < COUNT; i++) {
        assert_ok(tsl_map_rekey(map, h[i * 7919 % COUNT], &(uint32_t){10}));
    }
    require(calls == (size_t)2 * COUNT && crowding(map) == 0);
    size_t walked = 0;
    for (tsl_map_cursor cursor = {0}; tsl_map_next_at(map, &(uint32_t){10}, &cursor); walked++) {
        assert_int_equal(cursor.handle.id, h[walked * 7919 % COUNT].id);
        assert_ok(tsl_map_erase(map, cursor.handle));
    }
    require(walked == COUNT && calls < (size_t)4 * COUNT);
    tsl_map_destroy(map);
}

/* Enough of them to make the groups' counts stick. */
TEST(keys_that_all_hash_alike_still_work) {
    size_t calls = 0;
    tsl_map_handle h[400];
    tsl_map *map = custom_map(hash_nothing, TSL_MAP_REFUSE, &calls);
    for (uint32_t key = 0; key < 400; key++) {
        assert_ok(tsl_map_insert(map, &key, NULL, &h[key]));
    }
    *(uint32_t *)tsl_map_edit_key(map, h[0]) = 1;
    assert_int_equal(tsl_map_audit(map, NULL, 0), 1);
    assert_status(tsl_map_announce(map, h[0]), TSL_ERROR_CONFLICT);
    for (uint32_t key = 1; key < 400; key++) {
        assert_ok(tsl_map_erase_key(map, &key));
        assert_null(tsl_map_get(map, &key));
    }
    tsl_map_destroy(map);
}

/* Different keys seldom get past the hash, so the comparison is called directly. */
TEST(fields_are_compared_as_well_as_hashed) {
    tsl_map *map = NULL;
    tsl_map_field field = {.size = 8, .kind = TSL_MAP_FIELD_FLOAT};
    tsl_map_desc desc = {.key_kind = TSL_MAP_KEY_FIELDS, .key_size = 8, .fields = &field, .field_count = 1};
    assert_ok(tsl_map_create(&desc, &map, NULL));
    assert_true(tsli_map_equal_any(map, (float[]){1, 0}, (float[]){1, -0.0f}));
    assert_false(tsli_map_equal_any(map, (float[]){1, 2}, (float[]){1, -2}));
    tsl_map_destroy(map);
}

TEST(a_search_ends_when_every_group_has_been_passed) {
    cells map = cells_of((tsl_map_desc){0}, 12, NULL);
    for (size_t group = 0; group <= map.map->index.mask; group++) {
        memset(map.map->index.groups[group].passed, 1, 4);
    }
    require(value_at(map, 99) == -1 && value_at(map, 11) == 11);
    cells_destroy(map);
}

TEST(a_slot_retires_rather_than_repeat_a_handle) {
    tsl_map_handle h[MAP_CHUNK_SLOTS];
    cells map = cells_of((tsl_map_desc){0}, MAP_CHUNK_SLOTS, h);
    map_slot_at(map.map, 0).entry->generation = map.map->first_generation - 2;
    assert_ok(cells_erase_key(map, at(0)));
    assert_ok(cells_clear(map));
    for (int32_t i = 0; i < MAP_CHUNK_SLOTS; i++) {
        assert_ok(cells_insert(map, at(i), i, NULL));
    }
    require(!cells_value(map, h[0]) && !cells_value(map, (tsl_map_handle){0}));
    assert_int_equal(value_at(map, MAP_CHUNK_SLOTS - 1), MAP_CHUNK_SLOTS - 1);
    cells_destroy(map);
}

TEST_MAIN(RUN(rows_and_grids_of_keys_spread_out), RUN(churn_leaves_no_tombstones_and_allocates_nothing),
          RUN(copying_in_walk_order_never_crowds_the_copy),
          RUN(entries_stay_put_and_cost_at_most_56_bytes_once_there_are_thousands),
          RUN(thousands_on_one_key_cost_no_more_than_one), RUN(keys_that_all_hash_alike_still_work),
          RUN(fields_are_compared_as_well_as_hashed), RUN(a_search_ends_when_every_group_has_been_passed),
          RUN(a_slot_retires_rather_than_repeat_a_handle))
