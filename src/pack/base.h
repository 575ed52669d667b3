/* Text and lists for the packager. All of it lives until pack_release, since a run is short and builds one plan. As in
 * the rest of the tool, running out of memory ends the run, and a function that returns false has already said why. */
#ifndef TASSEL_PACK_BASE_H
#define TASSEL_PACK_BASE_H

#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Appends a zeroed item and gives its address, which holds until the next one is added. */
#define PACK_ADD(list)                                                                             \
    ((list).items = pack_grow((list).items, (list).count, &(list).capacity, sizeof *(list).items), \
     &(list).items[(list).count++])

/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot have them */
#define PACK_LIST(type)         \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

#define PACK_EACH(type, item, list) for (type *item = (list).items; item && item < (list).items + (list).count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef const char *pack_string;
typedef PACK_LIST(pack_string) pack_strings;

void *pack_allocate(size_t size);
void *pack_grow(void *items, size_t count, size_t *capacity, size_t size);
_Noreturn void pack_out_of_memory(void);
void pack_release(void);

char *pack_text(const char *format, ...) CLI_PRINTF(1);
char *pack_copy(const char *text, size_t length);
char *pack_lower(const char *text);

/* Bytes that are being put together. Once anything has been put, a zero follows them. */
typedef struct pack_buffer {
    char *bytes;
    size_t size, capacity;
} pack_buffer;

#define PACK_PRINT(buffer, ...) pack_put(buffer, pack_text(__VA_ARGS__))

/* Null `bytes` stand for zeros. Numbers are little-endian, and of up to eight bytes. */
void pack_put_bytes(pack_buffer *buffer, const void *bytes, size_t size);
void pack_put(pack_buffer *buffer, const char *text);
void pack_put_number(pack_buffer *buffer, uint64_t number, unsigned size);
void pack_set_number(void *bytes, uint64_t number, unsigned size);

/* Swaps each of `characters` for the replacement at its index. */
char *pack_escape(const char *text, const char *characters, const char *const *replacements);
char *pack_swap(const char *text, char from, char to);
const char *pack_replace(const char *text, const char *part, const char *replacement);

/* Quotes text for a POSIX shell. */
const char *pack_shell_word(const char *text);

bool pack_has(const pack_strings *list, const char *text);
void pack_add_once(pack_strings *list, const char *text);
const char *pack_join(const pack_strings *list, const char *between);

/* For qsort and bsearch. */
int pack_compare_strings(const void *a, const void *b);

/* Splits text at any of `separators`, and drops the empty parts. */
pack_strings pack_words(const char *text, const char *separators);

/* Reads one character of UTF-8, and moves past it. */
uint32_t pack_next_character(const char **text);

/* Shell patterns, in any case, whose '*' also matches '/'. `patterns` has spaces between them. */
bool pack_matches_one(const char *name, const char *pattern);
bool pack_matches(const char *name, const char *patterns);
bool pack_matches_any(const char *name, const pack_strings *patterns);

/* Compares numbers with dots between, as strcmp does. Null is the lowest. */
int pack_compare_versions(const char *a, const char *b);

/* The length of the longest start of `text` that is UTF-8 with no control character but tabs. */
size_t pack_plain_length(const char *text);

/* Paths, with '/'. The folder of a bare name is "", and joining it adds nothing. */
const char *pack_base_name(const char *path);
const char *pack_folder_of(const char *path);
const char *pack_path(const char *folder, const char *name);
bool pack_is_absolute(const char *path);

/* The path without its last extension. */
const char *pack_stem(const char *path);

/* The way from `folder` to `path`, both counted from the same place. */
const char *pack_relative(const char *folder, const char *path);

bool pack_is_within(const char *path, const char *folder);

/* Reports errno about `path`, and returns false. */
bool pack_failed(const char *path, const char *action);

#endif
