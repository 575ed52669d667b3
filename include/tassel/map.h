/* A hash map whose keys may change. Manual: docs/map.md.
 *
 * An entry is a key and a value, named by a handle. Entries never move, so handles and pointers to keys and values hold
 * until the entry is erased. The macros at the end declare typed maps; the functions before them take keys and values
 * by address. A call that changes the map returns TSL_ERROR_ARGUMENT for a null map or key, TSL_ERROR_STALE for a
 * handle whose entry is gone or is of another map, and TSL_ERROR_STATE inside on_clash. To the other calls, a null map
 * is empty.
 *
 * Threads: functions that take a const map may run at once on any threads. The others need the map to themselves.
 */
#ifndef TASSEL_MAP_H
#define TASSEL_MAP_H

#include <tassel/core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TSL_MAP_MAX_ENTRIES 268435456
#define TSL_MAP_MAX_SIZE 65536 /* of a key, and of a value */
#define TSL_MAP_MAX_ALIGNMENT 256
#define TSL_MAP_MAX_FIELDS 64

typedef struct tsl_map tsl_map;

/* Zero is null. A map never gives the same handle twice, and takes those of other maps for stale. */
typedef struct tsl_map_handle {
    uint64_t id;
} tsl_map_handle;

/* ---- Keys ---- */

typedef int32_t tsl_map_key_kind;
enum {
    TSL_MAP_KEY_INTEGERS = 0, /* an integer, a pointer, or a struct of them; the typed maps say more on padding */
    TSL_MAP_KEY_STRING = 1,   /* a `const char *`; the map keeps a copy of the text. Null counts as "" */
    TSL_MAP_KEY_BYTES = 2,    /* a tsl_map_bytes; the map keeps a copy of the data. Null data counts as none */
    TSL_MAP_KEY_FIELDS = 3,   /* a struct of which only the desc's `fields` count: for padding, floats and text */
    TSL_MAP_KEY_CUSTOM = 4    /* anything, with the desc's `hash` and `equal` */
};

typedef struct tsl_map_bytes {
    const void *data;
    size_t size;
} tsl_map_bytes;

/* A field is one of these, or an array of them. -0 equals 0, and every NaN equals every other. */
typedef int32_t tsl_map_field_kind;
enum {
    TSL_MAP_FIELD_INTEGER = 0,
    TSL_MAP_FIELD_FLOAT = 1,
    TSL_MAP_FIELD_DOUBLE = 2,
    TSL_MAP_FIELD_TEXT = 3 /* an array of char, up to its terminator if it has one */
};

typedef struct tsl_map_field {
    uint32_t offset, size; /* bytes */
    tsl_map_field_kind kind;
    uint32_t reserved[1];
} tsl_map_field;

/* An initialiser, as in TSL_MAP_FIELD(spot, height, TSL_MAP_FIELD_FLOAT). */
/* clang-format off */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): Key is a type */
#define TSL_MAP_FIELD(Key, member, kind) {offsetof(Key, member), sizeof(TSL_MAP_CAST_(Key *, NULL)->member), kind, {0}}
/* clang-format on */

/* ---- Creating ---- */

/* What happens when an entry arrives at a key that another has, by insertion or by any change of key. */
typedef int32_t tsl_map_policy;
enum {
    TSL_MAP_REFUSE = 0,  /* the call returns TSL_ERROR_CONFLICT */
    TSL_MAP_REPLACE = 1, /* the newcomer is kept; the other goes to on_clash and is erased */
    TSL_MAP_MERGE = 2,   /* the one already there is kept; the newcomer goes to on_clash and is erased */
    TSL_MAP_SHARE = 3    /* both are kept: many entries a key, in the order of their arrival */
};

/* Both handles are good during the call, and `lost` is erased after it. It may read the map and write values. */
typedef void tsl_map_clash_fn(void *user, tsl_map *map, tsl_map_handle kept, tsl_map_handle lost);

/* All zero is a set of 64-bit integers. */
typedef struct tsl_map_desc {
    const tsl_allocator *allocator;
    const tsl_map_field *fields; /* for TSL_MAP_KEY_FIELDS; copied */
    /* For TSL_MAP_KEY_CUSTOM. Equal keys must hash alike. The map mixes the hash, so it need only tell keys apart. */
    uint64_t (*hash)(void *user, const void *key);
    bool (*equal)(void *user, const void *a, const void *b);
    tsl_map_clash_fn *on_clash; /* TSL_MAP_REPLACE and TSL_MAP_MERGE need it, so that no entry goes unnoticed */
    void *user;                 /* passed to all three */
    tsl_map_policy policy;
    tsl_map_key_kind key_kind;
    uint32_t field_count;
    uint32_t key_size;                       /* 0 means 8 for integers, and the right size for strings and bytes */
    uint32_t value_size;                     /* 0 makes a set */
    uint32_t key_alignment, value_alignment; /* 0 suits any type of that size that malloc suits */
    /* If not 0, an entry's value is an object of the caller's, with the key `key_offset` bytes into it. The map copies
     * nothing, not even a string's text, and value_size must be 0. An object must stay where it is while in the map. */
    uint32_t in_objects, key_offset;
    uint32_t reserved[15];
} tsl_map_desc;

/* A null desc is an all-zero one. An error names the field at fault. */
TSL_API TSL_NODISCARD tsl_status tsl_map_create(const tsl_map_desc *desc, tsl_map **map, tsl_error *error);

/* Null is ignored. Not from inside on_clash. */
TSL_API void tsl_map_destroy(tsl_map *map);

/* Makes room for `count` entries in all. Up to there, inserting allocates only to copy strings and bytes. */
TSL_API TSL_NODISCARD tsl_status tsl_map_reserve(tsl_map *map, size_t count);

/* ---- Inserting and erasing ---- */

/* Copies the key and the value; a null value is zeros. `handle`, if not null, gets the entry that has the key now,
 * which under TSL_MAP_MERGE may be an older one. */
TSL_API TSL_NODISCARD tsl_status tsl_map_insert(tsl_map *map, const void *key, const void *value,
                                                tsl_map_handle *handle);

/* The same for a map with `in_objects`. Each of the two refuses the other's maps. */
TSL_API TSL_NODISCARD tsl_status tsl_map_insert_object(tsl_map *map, void *object, tsl_map_handle *handle);

/* Works whatever has become of the entry's key, and does not read an object. */
TSL_API TSL_NODISCARD tsl_status tsl_map_erase(tsl_map *map, tsl_map_handle handle);

/* Erases every entry with the key. TSL_ERROR_NOT_FOUND if there is none. */
TSL_API TSL_NODISCARD tsl_status tsl_map_erase_key(tsl_map *map, const void *key);

/* Erases every entry and keeps the room. */
TSL_API TSL_NODISCARD tsl_status tsl_map_clear(tsl_map *map);

/* ---- Reading ---- */

/* Unfiled entries included. */
TSL_API size_t tsl_map_count(const tsl_map *map);

/* The first entry with the key, or its value; null if there is none. In a set the value is no bytes, but not null. */
TSL_API tsl_map_handle tsl_map_find(const tsl_map *map, const void *key);
TSL_API void *tsl_map_get(const tsl_map *map, const void *key);

/* The same two with the key in registers, which is quicker; the typed maps use them where they can. For a map whose
 * keys are not integers of up to 16 bytes, they return null. */
typedef struct tsl_map_small_key {
    uint64_t words[2]; /* starts with the bytes of the key; the rest is ignored */
} tsl_map_small_key;

TSL_API tsl_map_handle tsl_map_find_small(const tsl_map *map, tsl_map_small_key key);
TSL_API void *tsl_map_get_small(const tsl_map *map, tsl_map_small_key key);

/* Null for a stale handle. */
TSL_API const void *tsl_map_key(const tsl_map *map, tsl_map_handle handle);
TSL_API void *tsl_map_value(const tsl_map *map, tsl_map_handle handle);

/* A place in one walk. All zero is the start. */
typedef struct tsl_map_cursor {
    tsl_map_handle handle; /* the entry reached */
    uint64_t internal[5];
} tsl_map_cursor;

/* Steps to the next entry, or returns false. A walk sees each surviving entry once, whatever is inserted, re-keyed or
 * erased meanwhile; one inserted meanwhile may be seen or not. The order follows from the calls made, not the hash. */
TSL_API bool tsl_map_next(const tsl_map *map, tsl_map_cursor *cursor);

/* The same among the entries with one key, which must be the same at every step, in the order of their arrival. It sees
 * those that were there at the first step and have not left since. */
TSL_API bool tsl_map_next_at(const tsl_map *map, const void *key, tsl_map_cursor *cursor);

/* ---- Changing keys. These never rebuild the table, and allocate only to copy a string or bytes. ---- */

/* Gives an entry a new key, in its object if it has one. Given the key it has, an entry keeps its turn among others. */
TSL_API TSL_NODISCARD tsl_status tsl_map_rekey(tsl_map *map, tsl_map_handle handle, const void *key);

/* Gives handles[i] the key keys[i], all at once or not at all, so swaps and cycles are no clash. No handle may be given
 * twice, and `keys` must not overlap the keys being replaced. If one item is to blame for a failure, `culprit`, if not
 * null, gets its index. */
TSL_API TSL_NODISCARD tsl_status tsl_map_rekey_batch(tsl_map *map, const tsl_map_handle *handles, const void *keys,
                                                     size_t count, size_t *culprit);

/* The key, to change in place; a key in an object needs no such call. Until the change is announced, no key finds the
 * entry. Null for a stale handle, and for the map's own copy of a string or bytes, which only re-keying changes. */
TSL_API void *tsl_map_edit_key(tsl_map *map, tsl_map_handle handle);

/* Files an entry under the key that it has now. If that is refused with TSL_ERROR_CONFLICT, the entry is unfiled. */
TSL_API TSL_NODISCARD tsl_status tsl_map_announce(tsl_map *map, tsl_map_handle handle);

/* Announces every changed or unfiled entry, as one change, so swaps are no clash. TSL_ERROR_CONFLICT means that some
 * are left unfiled; the rest have been filed. */
TSL_API TSL_NODISCARD tsl_status tsl_map_refile(tsl_map *map);

typedef int32_t tsl_map_state;
enum {
    TSL_MAP_GONE = 0,    /* the handle is stale */
    TSL_MAP_FILED = 1,   /* its key finds it */
    TSL_MAP_CHANGED = 2, /* its key has changed unannounced */
    TSL_MAP_UNFILED = 3  /* its change was refused: no key finds it, but handles, walks and audits do */
};

TSL_API tsl_map_state tsl_map_state_of(const tsl_map *map, tsl_map_handle handle);

/* Counts the changed and the unfiled entries, and writes the first `capacity` of them to `handles`. */
TSL_API size_t tsl_map_audit(const tsl_map *map, tsl_map_handle *handles, size_t capacity);

#ifdef __cplusplus
}
#endif

/* ---- Typed maps (C11 or C++11) ----
 *
 * Each macro declares the type `name`, a struct around one `tsl_map *map` that is passed by value, and name_create,
 * name_insert and so on for every function above. They take keys and values by value. name_create takes a desc or null,
 * and fills in the kind, sizes and alignments. Keys and values are copied as bytes, and an array must be in a struct.
 *
 * Padding in a key of integers is ignored where the compiler can say which bits it is (gcc 11 and later, in C), and is
 * a compile error where it can only say that there is some (C++; clang in C, for a key with no pointer, union or
 * bit-field).
 *
 *     TSL_MAP_DECLARE(scores, const char *, int, TSL_MAP_KEY_STRING);
 *     TSL_MAP_DECLARE_SET(visited, cell, TSL_MAP_KEY_INTEGERS);
 *     TSL_MAP_DECLARE_OBJECTS(herd, cell, creature, home, TSL_MAP_KEY_INTEGERS);    the key is creature.home
 */

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names */
#define TSL_MAP_DECLARE(name, Key, Value, kind)                                                                       \
    TSL_MAP_KEYS_(name, Key, kind, sizeof(Value), TSL_MAP_ALIGNOF_(Value), 0, 0)                                      \
    TSL_MAP_VALUES_(name, Value)                                                                                      \
    TSL_MAP_INLINE_ tsl_status name##_insert(name m_, name##_key_type k_, name##_value_type v_, tsl_map_handle *h_) { \
        TSL_MAP_ASSERT_(TSL_MAP_IS_A_(name##_value_type, v_), "a value cannot be an array: put it in a struct");      \
        return tsl_map_insert(m_.map, &k_, &v_, h_);                                                                  \
    }                                                                                                                 \
    TSL_MAP_ASSERT_(TSL_MAP_IS_COPYABLE_(name##_value_type), "a value must be safe to copy as bytes")

#define TSL_MAP_DECLARE_SET(name, Key, kind)                                                    \
    TSL_MAP_KEYS_(name, Key, kind, 0, 0, 0, 0)                                                  \
    TSL_MAP_INLINE_ tsl_status name##_insert(name m_, name##_key_type k_, tsl_map_handle *h_) { \
        return tsl_map_insert(m_.map, &k_, NULL, h_);                                           \
    }                                                                                           \
    struct name

#define TSL_MAP_DECLARE_OBJECTS(name, Key, Object, member, kind)                                   \
    TSL_MAP_KEYS_(name, Key, kind, 0, 0, 1, offsetof(Object, member))                              \
    TSL_MAP_VALUES_(name, Object)                                                                  \
    TSL_MAP_INLINE_ tsl_status name##_insert(name m_, name##_value_type *o_, tsl_map_handle *h_) { \
        return tsl_map_insert_object(m_.map, o_, h_);                                              \
    }                                                                                              \
    TSL_MAP_ASSERT_(TSL_MAP_IS_A_(name##_key_type, TSL_MAP_CAST_(Object *, NULL)->member),         \
                    "the member must have the type of the key")

/* Names that end in an underscore are the workings of the macros above, and may change. */

#ifdef __cplusplus
template <class Key> char (&tsl_map_is_a_(Key *))[2];
template <class Key> char (&tsl_map_is_a_(...))[1];
#define TSL_MAP_CAST_(Type, pointer) static_cast<Type>(pointer)
#define TSL_MAP_ALIGNOF_ alignof
#define TSL_MAP_ASSERT_ static_assert
#define TSL_MAP_ZERO_ tsl_map_desc()
#define TSL_MAP_IS_A_(Type, object) (sizeof(tsl_map_is_a_<Type>(&(object))) == 2)
#define TSL_MAP_IS_COPYABLE_(Type) __is_trivially_copyable(Type)
#define TSL_MAP_IS_INTEGERS_(Type) __has_unique_object_representations(Type)
#else
#define TSL_MAP_CAST_(Type, pointer) ((Type)(pointer))
#define TSL_MAP_ALIGNOF_ _Alignof
#define TSL_MAP_ASSERT_ _Static_assert
#define TSL_MAP_ZERO_ ((tsl_map_desc){0})
#define TSL_MAP_IS_A_(Type, object) _Generic(&(object), Type * : 1, default : 0)
#define TSL_MAP_IS_COPYABLE_(Type) 1
#define TSL_MAP_IS_INTEGERS_(Type) _Generic((Type *)0, float * : 0, double * : 0, tsl_vec2 * : 0, default : 1)
#endif

#if defined(__GNUC__) || defined(__clang__)
#define TSL_MAP_INLINE_ static inline __attribute__((unused))
#else
#define TSL_MAP_INLINE_ static inline
#endif

/* Up to 8 bytes of a key, without <string.h>, which a freestanding compiler lacks. */
TSL_MAP_INLINE_ uint64_t tsl_map_word_(const void *k_, size_t size_, size_t from_) {
    const unsigned char *bytes_ = TSL_MAP_CAST_(const unsigned char *, k_);
    size_t n_ = size_ <= from_ ? 0 : size_ - from_ < 8 ? size_ - from_ : 8;
    uint64_t word_ = 0;
#if defined(__GNUC__) || defined(__clang__)
    __builtin_memcpy(&word_, n_ ? bytes_ + from_ : bytes_, n_);
#else
    for (size_t i_ = 0; i_ < n_; i_++) {
        ((unsigned char *)&word_)[i_] = bytes_[from_ + i_];
    }
#endif
    return word_;
}

/* A word at a time, or gcc takes the key through the stack. */
TSL_MAP_INLINE_ tsl_map_small_key tsl_map_pack_(const void *k_, size_t size_) {
    tsl_map_small_key small_ = {{tsl_map_word_(k_, size_, 0), tsl_map_word_(k_, size_, 8)}};
    return small_;
}

#if !defined(__cplusplus) && defined(__has_builtin)
#define TSL_MAP_C_HAS_(builtin) __has_builtin(builtin)
#else
#define TSL_MAP_C_HAS_(builtin) 0
#endif

/* TSL_MAP_PADDING_ declares name_is_padded_, and name_skip_padding_, which makes a desc ignore the padding. */
#if TSL_MAP_C_HAS_(__builtin_clear_padding)
#define TSL_MAP_PADDING_(name, kind)                                                                                 \
    typedef union {                                                                                                  \
        struct {                                                                                                     \
            name##_key_type key;                                                                                     \
        } typed;                                                                                                     \
        unsigned char bytes[sizeof(name##_key_type)];                                                                \
    } name##_bytes_;                                                                                                 \
    TSL_MAP_INLINE_ name##_bytes_ name##_clean_(const void *k_) {                                                    \
        name##_bytes_ copy_;                                                                                         \
        __builtin_memcpy(copy_.bytes, k_, sizeof copy_.bytes);                                                       \
        __builtin_clear_padding(&copy_.typed);                                                                       \
        return copy_;                                                                                                \
    }                                                                                                                \
    TSL_MAP_INLINE_ bool name##_is_padded_(void) {                                                                   \
        name##_bytes_ ones_;                                                                                         \
        uint64_t padding_ = 0;                                                                                       \
        __builtin_memset(&ones_, 0xFF, sizeof ones_);                                                                \
        name##_bytes_ clean_ = ones_;                                                                                \
        __builtin_clear_padding(&clean_.typed);                                                                      \
        for (size_t at_ = 0; at_ < sizeof ones_.bytes; at_ += 8) {                                                   \
            padding_ |= tsl_map_word_(ones_.bytes, sizeof ones_.bytes, at_) ^                                        \
                        tsl_map_word_(clean_.bytes, sizeof ones_.bytes, at_);                                        \
        }                                                                                                            \
        return padding_ != 0;                                                                                        \
    }                                                                                                                \
    TSL_MAP_INLINE_ uint64_t name##_hash_(void *user_, const void *k_) {                                             \
        name##_bytes_ clean_ = name##_clean_(k_);                                                                    \
        uint64_t hash_ = 0;                                                                                          \
        for (size_t at_ = 0; at_ < sizeof clean_.bytes; at_ += 8) {                                                  \
            hash_ =                                                                                                  \
                (hash_ ^ hash_ >> 29) * 0x9E3779B97F4A7C15u + tsl_map_word_(clean_.bytes, sizeof clean_.bytes, at_); \
        }                                                                                                            \
        return (void)user_, hash_;                                                                                   \
    }                                                                                                                \
    TSL_MAP_INLINE_ bool name##_equal_(void *user_, const void *a_, const void *b_) {                                \
        name##_bytes_ x_ = name##_clean_(a_), y_ = name##_clean_(b_);                                                \
        return (void)user_, __builtin_memcmp(x_.bytes, y_.bytes, sizeof x_.bytes) == 0;                              \
    }                                                                                                                \
    TSL_MAP_INLINE_ void name##_skip_padding_(tsl_map_desc *d_) {                                                    \
        if ((kind) == TSL_MAP_KEY_INTEGERS && name##_is_padded_() && !d_->hash && !d_->equal) {                      \
            d_->key_kind = TSL_MAP_KEY_CUSTOM;                                                                       \
            d_->hash = name##_hash_;                                                                                 \
            d_->equal = name##_equal_;                                                                               \
        }                                                                                                            \
    }
#else
#define TSL_MAP_PADDING_(name, kind)                              \
    TSL_MAP_REFUSE_PADDING_(name, kind)                           \
    TSL_MAP_INLINE_ bool name##_is_padded_(void) {                \
        return false;                                             \
    }                                                             \
    TSL_MAP_INLINE_ void name##_skip_padding_(tsl_map_desc *d_) { \
        (void)d_;                                                 \
    }
#endif

/* The bytes of a key with padding are not a constant. Nor are those of a key that clang cannot convert at all, but then
 * the conversion from bytes fails too. */
#if defined(__clang__) && TSL_MAP_C_HAS_(__builtin_bit_cast)
#define TSL_MAP_REFUSE_PADDING_(name, kind)                                                                    \
    typedef struct {                                                                                           \
        name##_key_type keys[2];                                                                               \
    } name##_pair_;                                                                                            \
    typedef struct {                                                                                           \
        signed char bytes[sizeof(name##_pair_)];                                                               \
    } name##_bytes_;                                                                                           \
    typedef struct {                                                                                           \
        name##_key_type key;                                                                                   \
        signed char bytes[sizeof(name##_key_type)];                                                            \
    } name##_half_;                                                                                            \
    TSL_MAP_ASSERT_((kind) != TSL_MAP_KEY_INTEGERS ||                                                          \
                        __builtin_constant_p(__builtin_bit_cast(name##_bytes_, (name##_pair_){0}).bytes[0]) || \
                        !__builtin_constant_p(__builtin_bit_cast(name##_half_, (name##_bytes_){0}).bytes[0]),  \
                    "a key with padding needs TSL_MAP_KEY_FIELDS");
#else
#define TSL_MAP_REFUSE_PADDING_(name, kind)
#endif

#define TSL_MAP_VALUES_(name, Value)                                                                             \
    typedef Value name##_value_type;                                                                             \
    TSL_MAP_INLINE_ name##_value_type *name##_get(name m_, name##_key_type k_) {                                 \
        return TSL_MAP_CAST_(name##_value_type *, name##_is_small_()                                             \
                                                      ? tsl_map_get_small(m_.map, tsl_map_pack_(&k_, sizeof k_)) \
                                                      : tsl_map_get(m_.map, &k_));                               \
    }                                                                                                            \
    TSL_MAP_INLINE_ name##_value_type *name##_value(name m_, tsl_map_handle h_) {                                \
        return TSL_MAP_CAST_(name##_value_type *, tsl_map_value(m_.map, h_));                                    \
    }

#define TSL_MAP_KEYS_(name, Key, kind, size, alignment, objects, offset)                                        \
    typedef Key name##_key_type;                                                                                \
    typedef struct name {                                                                                       \
        tsl_map *map;                                                                                           \
    } name;                                                                                                     \
    TSL_MAP_ASSERT_(TSL_MAP_IS_COPYABLE_(name##_key_type), "a key must be safe to copy as bytes");              \
    TSL_MAP_ASSERT_((kind) != TSL_MAP_KEY_INTEGERS || TSL_MAP_IS_INTEGERS_(name##_key_type),                    \
                    "a key with floats or padding needs TSL_MAP_KEY_FIELDS");                                   \
    TSL_MAP_ASSERT_((kind) != TSL_MAP_KEY_STRING ||                                                             \
                        TSL_MAP_IS_A_(const char *, *TSL_MAP_CAST_(name##_key_type *, NULL)) ||                 \
                        ((objects) && TSL_MAP_IS_A_(char *, *TSL_MAP_CAST_(name##_key_type *, NULL))),          \
                    "a string key is a const char *");                                                          \
    TSL_MAP_ASSERT_((kind) != TSL_MAP_KEY_BYTES ||                                                              \
                        TSL_MAP_IS_A_(tsl_map_bytes, *TSL_MAP_CAST_(name##_key_type *, NULL)),                  \
                    "a bytes key is a tsl_map_bytes");                                                          \
    TSL_MAP_PADDING_(name, kind)                                                                                \
    TSL_MAP_INLINE_ bool name##_is_small_(void) {                                                               \
        return (kind) == TSL_MAP_KEY_INTEGERS && sizeof(name##_key_type) <= sizeof(tsl_map_small_key) &&        \
               !name##_is_padded_();                                                                            \
    }                                                                                                           \
    TSL_MAP_INLINE_ tsl_status name##_create(const tsl_map_desc *given_, name *m_, tsl_error *e_) {             \
        tsl_map_desc d_ = given_ ? *given_ : TSL_MAP_ZERO_;                                                     \
        d_.key_kind = kind;                                                                                     \
        d_.key_size = sizeof(name##_key_type);                                                                  \
        d_.key_alignment = TSL_MAP_ALIGNOF_(name##_key_type);                                                   \
        d_.value_size = size;                                                                                   \
        d_.value_alignment = alignment;                                                                         \
        d_.in_objects = objects;                                                                                \
        d_.key_offset = offset;                                                                                 \
        name##_skip_padding_(&d_);                                                                              \
        return tsl_map_create(&d_, m_ ? &m_->map : NULL, e_);                                                   \
    }                                                                                                           \
    TSL_MAP_INLINE_ void name##_destroy(name m_) {                                                              \
        tsl_map_destroy(m_.map);                                                                                \
    }                                                                                                           \
    TSL_MAP_INLINE_ tsl_status name##_reserve(name m_, size_t n_) {                                             \
        return tsl_map_reserve(m_.map, n_);                                                                     \
    }                                                                                                           \
    TSL_MAP_INLINE_ tsl_status name##_erase(name m_, tsl_map_handle h_) {                                       \
        return tsl_map_erase(m_.map, h_);                                                                       \
    }                                                                                                           \
    TSL_MAP_INLINE_ tsl_status name##_erase_key(name m_, name##_key_type k_) {                                  \
        return tsl_map_erase_key(m_.map, &k_);                                                                  \
    }                                                                                                           \
    TSL_MAP_INLINE_ tsl_status name##_clear(name m_) {                                                          \
        return tsl_map_clear(m_.map);                                                                           \
    }                                                                                                           \
    TSL_MAP_INLINE_ size_t name##_count(name m_) {                                                              \
        return tsl_map_count(m_.map);                                                                           \
    }                                                                                                           \
    TSL_MAP_INLINE_ tsl_map_handle name##_find(name m_, name##_key_type k_) {                                   \
        TSL_MAP_ASSERT_(TSL_MAP_IS_A_(name##_key_type, k_), "a key cannot be an array: put it in a struct");    \
        return name##_is_small_() ? tsl_map_find_small(m_.map, tsl_map_pack_(&k_, sizeof k_))                   \
                                  : tsl_map_find(m_.map, &k_);                                                  \
    }                                                                                                           \
    TSL_MAP_INLINE_ const name##_key_type *name##_key(name m_, tsl_map_handle h_) {                             \
        return TSL_MAP_CAST_(const name##_key_type *, tsl_map_key(m_.map, h_));                                 \
    }                                                                                                           \
    TSL_MAP_INLINE_ bool name##_next(name m_, tsl_map_cursor *c_) {                                             \
        return tsl_map_next(m_.map, c_);                                                                        \
    }                                                                                                           \
    TSL_MAP_INLINE_ bool name##_next_at(name m_, name##_key_type k_, tsl_map_cursor *c_) {                      \
        return tsl_map_next_at(m_.map, &k_, c_);                                                                \
    }                                                                                                           \
    TSL_MAP_INLINE_ tsl_status name##_rekey(name m_, tsl_map_handle h_, name##_key_type k_) {                   \
        return tsl_map_rekey(m_.map, h_, &k_);                                                                  \
    }                                                                                                           \
    TSL_MAP_INLINE_ tsl_status name##_rekey_batch(name m_, const tsl_map_handle *h_, const name##_key_type *k_, \
                                                  size_t n_, size_t *culprit_) {                                \
        return tsl_map_rekey_batch(m_.map, h_, k_, n_, culprit_);                                               \
    }                                                                                                           \
    TSL_MAP_INLINE_ name##_key_type *name##_edit_key(name m_, tsl_map_handle h_) {                              \
        return TSL_MAP_CAST_(name##_key_type *, tsl_map_edit_key(m_.map, h_));                                  \
    }                                                                                                           \
    TSL_MAP_INLINE_ tsl_status name##_announce(name m_, tsl_map_handle h_) {                                    \
        return tsl_map_announce(m_.map, h_);                                                                    \
    }                                                                                                           \
    TSL_MAP_INLINE_ tsl_status name##_refile(name m_) {                                                         \
        return tsl_map_refile(m_.map);                                                                          \
    }                                                                                                           \
    TSL_MAP_INLINE_ tsl_map_state name##_state_of(name m_, tsl_map_handle h_) {                                 \
        return tsl_map_state_of(m_.map, h_);                                                                    \
    }                                                                                                           \
    TSL_MAP_INLINE_ size_t name##_audit(name m_, tsl_map_handle *h_, size_t n_) {                               \
        return tsl_map_audit(m_.map, h_, n_);                                                                   \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
