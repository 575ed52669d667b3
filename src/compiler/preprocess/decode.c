/* Text as editors save it. */
#include "compiler/preprocess/lexer.h"

#define DECODE_CONTROL_Z 0x1A

static void decode_put(tsli_compiler *c, tsli_text *text, uint32_t code) {
    char bytes[4];
    tsli_put_bytes(c, text, bytes, tsli_utf8_write(bytes, code));
}

static uint32_t decode_windows_1252(unsigned char byte) {
    static const uint16_t codes[32] = {0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                       0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0x008D, 0x017D, 0x008F,
                                       0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                       0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? codes[byte - 0x80] : byte;
}

/* Each character is judged alone, since a file that two editors have saved can hold both encodings. */
void tsli_put_as_utf8(tsli_compiler *c, tsli_text *text, const char *bytes, size_t size) {
    const unsigned char *byte = (const unsigned char *)bytes;
    size_t start = 0;
    for (size_t i = 0; i < size;) {
        uint64_t word = UINT64_MAX;
        if (size - i >= sizeof word) {
            memcpy(&word, byte + i, sizeof word);
        }
        size_t length = word & UINT64_C(0x8080808080808080) ? tsli_utf8_length(byte + i, size - i) : sizeof word;
        if (length == 0) {
            tsli_put_bytes(c, text, byte + start, i - start);
            decode_put(c, text, decode_windows_1252(byte[i]));
            start = ++i;
        }
        i += length;
    }
    tsli_put_bytes(c, text, byte + start, size - start);
}

static void decode_utf16(tsli_compiler *c, tsli_text *text, const unsigned char *bytes, size_t size,
                         bool is_big_endian) {
    for (size_t at = 0; at + 1 < size;) {
        bool is_first = at == 0;
        uint32_t code;
        at += tsli_utf16_read(bytes + at, size - at, is_big_endian, &code);
        if (!is_first || code != 0xFEFF) {
            decode_put(c, text, code);
        }
    }
    if (size % 2 && bytes[size - 1] != 0 && bytes[size - 1] != DECODE_CONTROL_Z) {
        decode_put(c, text, TSLI_REPLACEMENT);
    }
}

static void decode_line_ends(tsli_text *text) {
    char *end = text->items + text->count, *to = memchr(text->items, '\r', text->count);
    if (!to) {
        return;
    }
    for (const char *from = to; from < end;) {
        *to++ = '\n';
        from += from[1] == '\n' ? 2 : 1;
        const char *next = memchr(from, '\r', (size_t)(end - from));
        size_t length = (size_t)((next ? next : end) - from);
        memmove(to, from, length);
        to += length;
        from += length;
    }
    text->count = (uint32_t)(to - text->items);
}

tsli_text tsli_decode_source(tsli_compiler *c, const void *bytes, size_t size) {
    const unsigned char *byte = bytes;
    tsli_text text = {0};
    /* Source starts with an ASCII character, so UTF-16 without a mark has one zero among its first two bytes. */
    if (size >= 2 && ((byte[0] == 0xFF && byte[1] == 0xFE) || (byte[0] != 0 && byte[1] == 0))) {
        decode_utf16(c, &text, byte, size, false);
    } else if (size >= 2 && ((byte[0] == 0xFE && byte[1] == 0xFF) || (byte[0] == 0 && byte[1] != 0))) {
        decode_utf16(c, &text, byte, size, true);
    } else if (size > 0) {
        size_t mark = size >= 3 && memcmp(byte, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        tsli_put_as_utf8(c, &text, (const char *)byte + mark, size - mark);
    }
    tsli_put(c, &text, "");
    decode_line_ends(&text);
    while (text.count > 0 && (text.items[text.count - 1] == 0 || text.items[text.count - 1] == DECODE_CONTROL_Z)) {
        text.count--;
    }
    text.items[text.count] = '\0';
    return text;
}
