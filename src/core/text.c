#include "core/text.h"

#include <string.h>

bool tsli_same_word(const char *a, const char *b) {
    while (*a && tsli_small_letter(*a) == tsli_small_letter(*b)) {
        a++;
        b++;
    }
    return *a == '\0' && *b == '\0';
}

/* Whether the `i`th letter of one word is the `j`th of the other, counting from 1. */
static bool text_letters_match(const char *a, int i, const char *b, int j) {
    return tsli_small_letter(a[i - 1]) == tsli_small_letter(b[j - 1]);
}

int tsli_spelling_distance(const char *a, const char *b) {
    size_t a_length = strlen(a), b_length = strlen(b);
    int rows = (int)TSLI_MIN(a_length, TSLI_LONGEST_SPELLING), columns = (int)TSLI_MIN(b_length, TSLI_LONGEST_SPELLING);
    /* A swap looks two rows back, so three are kept. */
    int costs[3][TSLI_LONGEST_SPELLING + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        int *row = costs[i % 3];
        const int *above = costs[(i + 2) % 3], *two_above = costs[(i + 1) % 3];
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = TSLI_MIN(above[j], row[j - 1]) + 1;
                best = TSLI_MIN(best, above[j - 1] + !text_letters_match(a, i, b, j));
            }
            if (i > 1 && j > 1 && text_letters_match(a, i, b, j - 1) && text_letters_match(a, i - 1, b, j)) {
                best = TSLI_MIN(best, two_above[j - 2] + 1);
            }
            row[j] = best;
        }
    }
    return costs[rows % 3][columns];
}

size_t tsli_utf8_length(const void *bytes, size_t size) {
    const unsigned char *byte = bytes;
    unsigned lead = byte[0];
    size_t length = lead < 0x80 ? 1 : lead < 0xC2 || lead > 0xF4 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    /* The second byte is what rules out overlong forms, surrogates and codes past the last. */
    unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (size_t i = 1; i < length; i++, low = 0x80, high = 0xBF) {
        if (i >= size || byte[i] < low || byte[i] > high) {
            return 0;
        }
    }
    return length;
}

size_t tsli_utf8_write(char text[4], uint32_t code) {
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t more = (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
    for (size_t i = more; i > 0; i--, code >>= 6) {
        text[i] = (char)(0x80 | (code & 0x3F));
    }
    text[0] = (char)(leads[more] | code);
    return more + 1;
}

size_t tsli_utf16_read(const void *bytes, size_t size, bool is_big_endian, uint32_t *code) {
    const unsigned char *high = (const unsigned char *)bytes + !is_big_endian;
    const unsigned char *low = (const unsigned char *)bytes + is_big_endian;
    uint32_t first = (uint32_t)high[0] << 8 | low[0], second = size >= 4 ? (uint32_t)high[2] << 8 | low[2] : 0;
    if ((first & 0xFC00) == 0xD800 && (second & 0xFC00) == 0xDC00) {
        *code = 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
        return 4;
    }
    *code = (first & 0xF800) == 0xD800 ? TSLI_REPLACEMENT : first;
    return 2;
}
