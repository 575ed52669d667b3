#include "bits/bits.h"

#include <tassel/map.h>

enum { ENTITIES = 500 };

static void churn(tsl_map *map, uint64_t *hash) {
    tsl_map_handle handles[ENTITIES] = {{0}};
    uint64_t random = 1;
    tsl_map_handle first = {0};
    for (uint32_t step = 0; step < 20000; step++) {
        uint64_t bits = tsli_random(&random);
        uint32_t key[3] = {bits & 7, bits >> 3 & 7, bits >> 6 & 7}, choice = bits >> 9 & 15;
        tsl_map_handle *handle = &handles[(bits >> 32) % ENTITIES];
        uint32_t *stored = tsl_map_edit_key(map, *handle);
        tsl_status status = TSL_OK;
        if (!stored) {
            status = tsl_map_insert(map, key, &step, handle);
            first = step == 0 ? *handle : first;
        } else if (choice < 9) {
            status = tsl_map_rekey(map, *handle, key);
        } else if (choice < 12) {
            status = tsl_map_erase(map, *handle);
        } else if (choice < 15) {
            stored[0] = key[0];
        } else {
            status = tsl_map_refile(map);
        }
        BITS_ADD(hash, status);
        for (tsl_map_cursor cursor = {0}; step % 100 == 0 && tsl_map_next(map, &cursor);) {
            BITS_ADD(hash, *(uint32_t *)tsl_map_value(map, cursor.handle));
        }
        for (tsl_map_cursor cursor = {0}; tsl_map_next_at(map, key, &cursor);) {
            /* Each map counts its generations from a number of its own. */
            uint64_t id = cursor.handle.id - first.id + (UINT64_C(1) << 32);
            BITS_ADD(hash, id);
        }
    }
}

static uint64_t hash_map(void) {
    uint64_t hash = 0;
    for (int is_shared = 0; is_shared <= 1; is_shared++) {
        tsl_map_desc desc = {.key_size = 12, .value_size = 4, .policy = is_shared ? TSL_MAP_SHARE : TSL_MAP_REFUSE};
        tsl_map *map;
        if (tsl_map_create(&desc, &map, NULL) != TSL_OK) {
            return 0;
        }
        churn(map, &hash);
        tsl_map_destroy(map);
    }
    return hash;
}

const bits_part bits_map = {hash_map, UINT64_C(0x66E281A6CA292594)};
