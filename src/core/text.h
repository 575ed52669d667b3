/* Letters, words and encodings, without the locale. The tool uses these too. */
#ifndef TASSEL_CORE_TEXT_H
#define TASSEL_CORE_TEXT_H

#include "core/base.h"

/* ---- Words. Only ASCII letters have a case. ---- */

#define TSLI_LONGEST_SPELLING 63

static inline char tsli_small_letter(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Equal but for case. */
bool tsli_same_word(const char *a, const char *b);

/* The fewest letters to add, drop, change or swap with a neighbour. Case does not count, and nor do letters past the
 * longest spelling. */
int tsli_spelling_distance(const char *a, const char *b);

/* ---- Encodings ---- */

/* Stands for a character that cannot be read. */
#define TSLI_REPLACEMENT 0xFFFDu

/* The length of the UTF-8 character that starts here, or 0 if it is malformed. Terminated text may give any `size`. */
size_t tsli_utf8_length(const void *bytes, size_t size);

/* Returns the length. */
size_t tsli_utf8_write(char text[4], uint32_t code);

/* Reads a character from at least two bytes, and returns how many it took. */
size_t tsli_utf16_read(const void *bytes, size_t size, bool is_big_endian, uint32_t *code);

#endif
