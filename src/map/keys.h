/* Finding, hashing, comparing and storing the key of an entry. */
#ifndef TASSEL_MAP_KEYS_H
#define TASSEL_MAP_KEYS_H

#include "core/hash.h"
#include "map/table.h"

#include <string.h>

/* The hot calls are compiled for each `width`: the size of an integer key of 4, 8, 12 or 16 bytes that is kept in the
 * entry, or 0 for any key at all. This calls `function` with its arguments and then the map's width, as a constant. */
#define MAP_FOR_WIDTH(map, function, ...)                                \
    (!TSLI_UNLIKELY((map)->width != 12) ? function(map, __VA_ARGS__, 12) \
     : (map)->width == 8                ? function(map, __VA_ARGS__, 8)  \
     : (map)->width == 4                ? function(map, __VA_ARGS__, 4)  \
     : (map)->width == 16               ? function(map, __VA_ARGS__, 16) \
                                        : function(map, __VA_ARGS__, 0))

uint32_t tsli_map_hash_any(const tsl_map *map, const void *key);
bool tsli_map_equal_any(const tsl_map *map, const void *a, const void *b);

/* For a map that owns text. The first copies a key's text for the entry, as its spare; false if out of memory. The
 * second releases that spare again. The third releases the text of a stored key. */
bool tsli_map_copy_text(tsl_map *map, map_entry *entry, const void *key);
void tsli_map_release_spare(tsl_map *map, map_entry *entry);
void tsli_map_release_text(tsl_map *map, const void *key);

/* A key on its way through a call: in `bytes` for a width of 0, and otherwise in two numbers, which stay in registers.
 */
typedef struct map_key {
    const void *bytes;
    uint64_t low, high;
} map_key;

/* One of a key's 32-bit words, or 0 past its end. Compilers join neighbours into one load, unless `apart`. */
TSLI_INLINE uint64_t map_word(const void *bytes, size_t index, uint32_t width, bool apart) {
    uint32_t word = 0;
    if (4 * index < width) {
        memcpy(&word, (const unsigned char *)bytes + 4 * index, sizeof word);
#if TSLI_GNU_EXTENSIONS
        if (apart) {
            __asm__("" : "+r"(word));
        }
#endif
    }
    return word;
}

TSLI_INLINE map_key map_read_key(const void *bytes, uint32_t width, bool apart) {
    return (map_key){bytes, map_word(bytes, 0, width, apart) | map_word(bytes, 1, width, apart) << 32,
                     map_word(bytes, 2, width, apart) | map_word(bytes, 3, width, apart) << 32};
}

/* A caller has often just written its key a word at a time, and a wider load would wait for those stores to finish. */
TSLI_INLINE map_key map_given_key(const void *bytes, uint32_t width) {
    return map_read_key(bytes, width, true);
}

/* From the words of a tsl_map_small_key. */
TSLI_INLINE map_key map_small_key(uint64_t first, uint64_t second, uint32_t width) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    first = first << 32 | first >> 32;
    second = second << 32 | second >> 32;
#endif
    return (map_key){NULL, width == 4 ? (uint32_t)first : first,
                     width == 16   ? second
                     : width == 12 ? (uint32_t)second
                                   : 0};
}

/* Both halves of the product, so that every bit of `x` reaches the low ones. No result depends on which form is used.
 */
TSLI_INLINE uint64_t map_scramble(uint64_t x) {
#ifdef __SIZEOF_INT128__
    __uint128_t product = (__uint128_t)x * TSLI_GOLDEN_64;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    return tsli_mix64(x);
#endif
}

/* The halves are added, never multiplied together, so that no value of one can wipe out the other. */
TSLI_INLINE uint32_t map_hash(const tsl_map *map, map_key key, uint32_t width) {
    if (width == 0) {
        return tsli_map_hash_any(map, key.bytes);
    }
    uint64_t high = width > 12 ? map_scramble(key.high) : key.high;
    return (uint32_t)map_scramble(key.low + high * UINT64_C(0xC2B2AE3D27D4EB4F));
}

/* After the header, aligned for any integer key of the width. */
TSLI_INLINE size_t map_small_key_at(uint32_t width) {
    return sizeof(map_entry) + (width % 8 == 0 ? 4 : 0);
}

TSLI_INLINE void **map_object_of(const tsl_map *map, map_entry *entry) {
    return map_part(entry, map->key_at);
}

TSLI_INLINE void *map_value_of(const tsl_map *map, map_entry *entry, uint32_t width) {
    return width == 0 && map->desc.in_objects ? *map_object_of(map, entry) : map_part(entry, map->value_at);
}

TSLI_INLINE void *map_key_address(const tsl_map *map, map_entry *entry, uint32_t width) {
    if (width == 0 && map->desc.in_objects) {
        return (unsigned char *)*map_object_of(map, entry) + map->desc.key_offset;
    }
    return map_part(entry, width ? map_small_key_at(width) : map->key_at);
}

TSLI_INLINE map_key map_key_of(const tsl_map *map, map_entry *entry, uint32_t width) {
    return map_read_key(map_key_address(map, entry, width), width, false);
}

TSLI_INLINE bool map_has_key(const tsl_map *map, map_entry *entry, map_key key, uint32_t width) {
    map_key own = map_key_of(map, entry, width);
    if (width == 0) {
        return tsli_map_equal_any(map, key.bytes, own.bytes);
    }
    return own.low == key.low && (width == 16 ? own.high == key.high : (uint32_t)own.high == (uint32_t)key.high);
}

/* Overwrites an entry's key. In a map that owns text, the new key is the entry's spare. */
TSLI_INLINE void map_write_key(const tsl_map *map, map_entry *entry, map_key key, uint32_t width) {
    unsigned char *stored = map_key_address(map, entry, width);
    for (size_t i = 0; i < width / 4; i++) {
        uint32_t word = (uint32_t)((i < 2 ? key.low : key.high) >> (i % 2 * 32));
        memcpy(stored + 4 * i, &word, sizeof word);
    }
    if (width == 0) {
        memmove(stored, map->owns_text ? map_part(entry, map->spare_at) : key.bytes, map->desc.key_size);
    }
}

/* The same for an entry that has a key already. */
TSLI_INLINE void map_replace_key(tsl_map *map, map_entry *entry, map_key key, uint32_t width) {
    if (width == 0 && map->owns_text) {
        tsli_map_release_text(map, map_key_address(map, entry, 0));
    }
    map_write_key(map, entry, key, width);
}

#endif
