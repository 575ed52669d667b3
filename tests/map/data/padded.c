/* Where the compiler can say which bits of a key are padding, they do not count. */
#include <tassel/map.h>

#include <string.h>

typedef struct key {
    char layer;
    void *owner;
    unsigned side : 3;
} key;

TSL_MAP_DECLARE(things, key, int, TSL_MAP_KEY_INTEGERS);

static void fill(key *it, int junk, unsigned side) {
    memset(it, junk, sizeof *it);
    it->layer = 1;
    it->owner = NULL;
    it->side = side & 7;
}

int main(void) {
    things map;
    tsl_map_handle handle;
    key first, same, other;
    fill(&first, 0x11, 5);
    fill(&same, 0xEE, 5);
    fill(&other, 0x11, 4);
    if (things_create(NULL, &map, NULL) != TSL_OK || things_insert(map, first, 7, &handle) != TSL_OK) {
        return 1;
    }
    bool is_right = things_get(map, same) && *things_get(map, same) == 7 && !things_get(map, other) &&
                    things_insert(map, same, 8, NULL) == TSL_ERROR_CONFLICT;
    fill(things_edit_key(map, handle), 0x55, 5);
    is_right &= things_audit(map, NULL, 0) == 0;
    things_destroy(map);
    return !is_right;
}
