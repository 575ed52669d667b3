/* Names as people type them, and numbers as short as they can be. */
#ifndef TASSEL_CLI_TEXT_H
#define TASSEL_CLI_TEXT_H

#include "report.h"

/* Equal but for ASCII case and '_' against '-'. */
bool cli_same_name(const char *a, const char *b);

/* Whether `path` ends in `extension`, in any case. */
bool cli_has_extension(const char *path, const char *extension);

/* The one of `names`, which end with a null, that `typed` is most likely a slip for; or null. */
const char *cli_nearest(const char *typed, const char *const *names);

/* Letters, digits and underscores, with no digit first. */
bool cli_is_identifier(const char *text);

#define CLI_SIGNATURE_SIZE 16

/* Whether a file is text, in UTF-16 or in any encoding of bytes. Other formats have a zero in their signature, and
 * nothing after that is looked at. */
bool cli_starts_as_text(const void *start, size_t size);

/* Adds bytes to a hash, by FNV-1a. */
uint64_t cli_hash(uint64_t hash, const void *bytes, size_t size);

/* Like sprintf, into memory to free(). */
char *cli_string(const char *format, ...) CLI_PRINTF(1);

#define CLI_NUMBER_SIZE 32

/* Write a terminated number that reads back exactly, and return its length. A float has the fewest digits that do so
 * from `least_digits` up; 9 keeps it within a tenth of a float step, even for a reader that uses doubles. */
size_t cli_format_float(char text[CLI_NUMBER_SIZE], float value, int least_digits);
size_t cli_format_double(char text[CLI_NUMBER_SIZE], double value);

#endif
