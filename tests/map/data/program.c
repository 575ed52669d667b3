/* Uses typed maps with no casts, and leaves most of their functions unused. */
#include <tassel/map.h>

typedef struct cell {
    int32_t x, y;
} cell;

typedef struct padded {
    char layer;
    int32_t x;
} padded;

typedef struct creature {
    cell home;
    char *name;
} creature;

/* None of these has padding. */
typedef struct varied {
    const uint16_t fixed[3];
    bool flags[2];
    union {
        uint32_t whole;
        uint8_t parts[4];
    } either;
    unsigned low : 4, high : 28;
} varied;

TSL_MAP_DECLARE_SET(mixed, varied, TSL_MAP_KEY_INTEGERS);
TSL_MAP_DECLARE(grid, cell, creature *, TSL_MAP_KEY_INTEGERS);
TSL_MAP_DECLARE(scores, const char *, double, TSL_MAP_KEY_STRING);
TSL_MAP_DECLARE_SET(layers, padded, TSL_MAP_KEY_FIELDS);
TSL_MAP_DECLARE_SET(blobs, tsl_map_bytes, TSL_MAP_KEY_BYTES);
TSL_MAP_DECLARE_SET(seen, creature *, TSL_MAP_KEY_INTEGERS);
TSL_MAP_DECLARE_OBJECTS(herd, cell, creature, home, TSL_MAP_KEY_INTEGERS);
TSL_MAP_DECLARE_OBJECTS(roll, char *, creature, name, TSL_MAP_KEY_STRING);

#if MISTAKE == 1
TSL_MAP_DECLARE_SET(wrong, float, TSL_MAP_KEY_INTEGERS);
#elif MISTAKE == 2
TSL_MAP_DECLARE_SET(wrong, uint64_t, TSL_MAP_KEY_STRING);
#elif MISTAKE == 3
TSL_MAP_DECLARE_SET(wrong, const char *, TSL_MAP_KEY_BYTES);
#elif MISTAKE == 4
TSL_MAP_DECLARE_OBJECTS(wrong, cell, creature, name, TSL_MAP_KEY_INTEGERS);
#elif MISTAKE == 8
TSL_MAP_DECLARE_SET(wrong, padded, TSL_MAP_KEY_INTEGERS);
#elif MISTAKE == 9
typedef int32_t pair[2];
TSL_MAP_DECLARE_SET(wrong, pair, TSL_MAP_KEY_INTEGERS);
#elif MISTAKE == 10
typedef float colour[4];
TSL_MAP_DECLARE(wrong, cell, colour, TSL_MAP_KEY_INTEGERS);
#endif

int main(void) {
    static const tsl_map_field fields[] = {TSL_MAP_FIELD(padded, x, TSL_MAP_FIELD_INTEGER)};
    static creature cow;
    grid map;
    tsl_map_handle handle;
    if (grid_create(NULL, &map, NULL) != TSL_OK || grid_insert(map, cow.home, &cow, &handle) != TSL_OK) {
        return 1;
    }
#if MISTAKE == 5
    grid_find(map, 7);
#elif MISTAKE == 6
    herd_clear(map);
#elif MISTAKE == 7
    grid_erase(map, 7);
#endif
    return *grid_get(map, cow.home) != &cow || grid_find(map, cow.home).id != handle.id || fields[0].size != 4;
}
