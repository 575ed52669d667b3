#include "ease/css_reader.h"

#include "core/number.h"
#include "core/text.h"

#include <math.h>
#include <string.h>

/* Far past any use, and small enough that every curve stays finite as a float. */
#define CSS_MAX_NUMBER 1e30

/* Zero past the end. */
static char css_peek(const css_reader *reader, size_t ahead) {
    return (char)(ahead < reader->length - reader->at ? reader->text[reader->at + ahead] : '\0');
}

static bool css_is_one_of(char c, const char *set) {
    return c != '\0' && strchr(set, c);
}

static bool css_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool css_is_letter(char c) {
    return (tsli_small_letter(c) >= 'a' && tsli_small_letter(c) <= 'z') || c == '_';
}

css_place tsli_css_place(const css_reader *reader, size_t at) {
    css_place place = {1, 1};
    for (size_t i = 0; i < at; i++) {
        place = reader->text[i] == '\n' ? (css_place){place.line + 1, 1} : (css_place){place.line, place.column + 1};
    }
    return place;
}

/* 0 unless a comment starts here and is closed. */
static size_t css_comment_length(const css_reader *reader) {
    if (css_peek(reader, 0) == '/' && css_peek(reader, 1) == '*') {
        for (size_t i = 3; i < reader->length - reader->at; i++) {
            if (css_peek(reader, i - 1) == '*' && css_peek(reader, i) == '/') {
                return i + 1;
            }
        }
    }
    return 0;
}

void tsli_css_skip(css_reader *reader, size_t bytes) {
    do {
        reader->at += bytes;
        bytes = css_is_one_of(css_peek(reader, 0), " \t\r\n\f") ? 1 : css_comment_length(reader);
    } while (bytes > 0);
}

size_t tsli_css_word_length(const css_reader *reader) {
    size_t length = 0;
    for (char c; (c = css_peek(reader, length)) != '\0'; length++) {
        if (!css_is_letter(c) && !(length > 0 && (css_is_digit(c) || c == '-' || c == '.'))) {
            break;
        }
    }
    return length;
}

bool tsli_css_take(css_reader *reader, char mark) {
    if (css_peek(reader, 0) != mark) {
        return false;
    }
    tsli_css_skip(reader, 1);
    return true;
}

bool tsli_css_take_word(css_reader *reader, const char *word) {
    size_t length = tsli_css_word_length(reader);
    length += css_peek(reader, length) == '(';
    if (length != strlen(word)) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if (tsli_small_letter(css_peek(reader, i)) != word[i]) {
            return false;
        }
    }
    tsli_css_skip(reader, length);
    return true;
}

tsl_status tsli_css_read_number(css_reader *reader, const char *wanted, css_number *number) {
    const char *text = reader->text + reader->at;
    size_t word = tsli_css_word_length(reader);
    if (word > 0 && css_peek(reader, word) == '(') {
        return CSS_FAIL(reader, TSL_ERROR_UNSUPPORTED, reader->at, "%.*s() is not supported: write the number itself",
                        (int)word, text);
    }
    *number = (css_number){.at = reader->at, .is_whole = true};
    size_t length = tsli_number_read(text, reader->length - reader->at, &number->value);
    if (length == 0) {
        return CSS_FAIL(reader, TSL_ERROR_FORMAT, reader->at, "expected %s", wanted);
    }
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '.' && !css_is_digit(css_peek(reader, i + 1))) {
            return CSS_FAIL(reader, TSL_ERROR_FORMAT, reader->at + i, "a decimal point needs a digit after it");
        }
        number->is_whole &= !css_is_one_of(text[i], ".eE");
    }
    if (css_is_letter(css_peek(reader, length))) {
        return CSS_FAIL(reader, TSL_ERROR_FORMAT, reader->at + length, "a number takes no unit or suffix here");
    }
    if (fabs(number->value) > CSS_MAX_NUMBER) {
        return CSS_FAIL(reader, TSL_ERROR_LIMIT, reader->at, "a number must be within 1e30 of zero");
    }
    number->is_percentage = css_peek(reader, length) == '%';
    tsli_css_skip(reader, length + number->is_percentage);
    return TSL_OK;
}
