#include "text.h"

#include "core/text.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int fold(char c) {
    return c == '_' ? '-' : tsli_small_letter(c);
}

bool cli_same_name(const char *a, const char *b) {
    while (*a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return *a == '\0' && *b == '\0';
}

bool cli_has_extension(const char *path, const char *extension) {
    return strlen(path) >= strlen(extension) && cli_same_name(path + strlen(path) - strlen(extension), extension);
}

bool cli_is_identifier(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length > 0 && text[length] == '\0' && !isdigit((unsigned char)text[0]);
}

bool cli_starts_as_text(const void *start, size_t size) {
    const unsigned char *bytes = start;
    bool is_marked = size >= 2 && bytes[0] + bytes[1] == 0xFE + 0xFF;
    bool is_bare_utf16 = size >= 4 && ((bytes[0] | bytes[2]) == 0) != ((bytes[1] | bytes[3]) == 0);
    return is_marked || is_bare_utf16 || !memchr(bytes, 0, TSLI_MIN(size, CLI_SIGNATURE_SIZE));
}

uint64_t cli_hash(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3u;
    }
    return hash;
}

char *cli_string(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = cli_allocate(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

const char *cli_nearest(const char *typed, const char *const *names) {
    const char *nearest = NULL;
    size_t best = strlen(typed) <= TSLI_LONGEST_SPELLING ? 2 + strlen(typed) / 4 : 0;
    for (; *names; names++) {
        size_t distance = (size_t)tsli_spelling_distance(typed, *names);
        if (distance < best) {
            best = distance;
            nearest = *names;
        }
    }
    return nearest;
}

size_t cli_format_double(char text[CLI_NUMBER_SIZE], double value) {
    for (int digits = DBL_DIG;; digits++) {
        int length = snprintf(text, CLI_NUMBER_SIZE, "%.*g", digits, value);
        if (digits == DBL_DECIMAL_DIG || strtod(text, NULL) == value) {
            return (size_t)length;
        }
    }
}

/* Writes whole / 10^decimals, without trailing zeros. */
static size_t write_fixed(char *text, uint64_t whole, int decimals) {
    for (; decimals > 0 && whole % 10 == 0; decimals--) {
        whole /= 10;
    }
    char reversed[CLI_NUMBER_SIZE];
    size_t length = 0;
    for (int place = 0; whole > 0 || place <= decimals; place++, whole /= 10) {
        if (place == decimals && place > 0) {
            reversed[length++] = '.';
        }
        reversed[length++] = (char)('0' + whole % 10);
    }
    for (size_t i = 0; i < length; i++) {
        text[i] = reversed[length - 1 - i];
    }
    text[length] = '\0';
    return length;
}

size_t cli_format_float(char text[CLI_NUMBER_SIZE], float value, int least_digits) {
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    double magnitude = fabs((double)value);
    /* Fewer digits need no trying: trailing zeros are dropped. */
    int digits = least_digits > FLT_DIG ? least_digits : FLT_DIG;
    /* printf would take most of the time of writing millions of points, so ordinary sizes are done in double. */
    if (magnitude >= 1e-4 && magnitude < 1e6) {
        int whole_digits = -3;
        while (magnitude * 1e3 >= powers[whole_digits + 3]) {
            whole_digits++;
        }
        for (; digits <= FLT_DECIMAL_DIG; digits++) {
            int decimals = digits - whole_digits;
            uint64_t whole = (uint64_t)(magnitude * powers[decimals] + 0.5); /* NOLINT(bugprone-incorrect-roundings) */
            if ((float)((double)whole / powers[decimals]) == (float)magnitude) {
                size_t sign = value < 0;
                text[0] = '-';
                return sign + write_fixed(text + sign, whole, decimals);
            }
        }
    }
    for (;; digits++) {
        int length = snprintf(text, CLI_NUMBER_SIZE, "%.*g", digits, (double)value);
        if (digits >= FLT_DECIMAL_DIG || strtof(text, NULL) == value) {
            return (size_t)length;
        }
    }
}
