#include "column_names.h"

#include "core/text.h"
#include "report.h"

#include <ctype.h>
#include <string.h>

static const char *const axis_words[][2] = {
    {"lon|lng|long|longitude", "lat|latitude"},
    {"east|easting", "north|northing"},
    {"horizontal|horiz|across", "vertical|vert|down|up"},
    {"col|column", "row"},
};

static const char *const axis_letters[][2] = {{"x", "y"}, {"u", "v"}};

static bool is_same_word(cli_field word, const char *other, size_t length) {
    size_t same = 0;
    while (same < length && word.length == length && tsli_small_letter(word.text[same]) == other[same]) {
        same++;
    }
    return same == length;
}

static const char *next_name(const char *names) {
    names += strcspn(names, "|");
    return names + (*names == '|');
}

static bool is_among(cli_field word, const char *names) {
    while (*names && !is_same_word(word, names, strcspn(names, "|"))) {
        names = next_name(names);
    }
    return *names != '\0';
}

static cli_field without_unit(cli_field name) {
    size_t length = 0;
    while (length < name.length && name.text[length] != '(' && name.text[length] != '[') {
        length++;
    }
    return (cli_field){name.text, length - (length > 0 && name.text[length - 1] == ' ')};
}

bool cli_name_is(cli_field name, const char *names) {
    return is_among(without_unit(name), names);
}

/* Takes the next run of letters off the front of `text`. A capital after a small letter starts another. */
static bool take_word(cli_field *text, cli_field *word) {
    const unsigned char *at = (const unsigned char *)text->text, *end = at + text->length;
    while (at < end && !isalpha(*at)) {
        at++;
    }
    const unsigned char *start = at;
    while (at < end && isalpha(*at) && !(at > start && isupper(*at) && islower(at[-1]))) {
        at++;
    }
    *word = (cli_field){(const char *)start, (size_t)(at - start)};
    *text = (cli_field){(const char *)at, (size_t)(end - at)};
    return word->length > 0;
}

bool cli_name_has(cli_field name, const char *words) {
    for (cli_field word; take_word(&name, &word);) {
        if (is_among(word, words)) {
            return true;
        }
    }
    return false;
}

/* Whether two names are the same but for the one letter that says the axis. */
static bool differ_by_axis(cli_field first, cli_field second, const char *const letters[2]) {
    size_t differences = 0;
    for (size_t i = 0; first.length == second.length && i < first.length; i++) {
        char a = tsli_small_letter(first.text[i]), b = tsli_small_letter(second.text[i]);
        if (a != b) {
            differences += a == *letters[0] && b == *letters[1] ? 1 : 2;
        }
    }
    return differences == 1;
}

static bool are_axes(cli_field first, cli_field second) {
    first = without_unit(first);
    second = without_unit(second);
    bool are = false;
    for (size_t i = 0; i < CLI_COUNT(axis_letters); i++) {
        are |= differ_by_axis(first, second, axis_letters[i]);
    }
    for (size_t i = 0; i < CLI_COUNT(axis_words); i++) {
        are |= cli_name_has(first, axis_words[i][0]) && cli_name_has(second, axis_words[i][1]);
    }
    return are;
}

static bool find_named(const cli_row *header, const char *names, size_t *column) {
    for (; *names; names = next_name(names)) {
        for (*column = 0; *column < header->count; ++*column) {
            if (is_same_word(without_unit(header->fields[*column]), names, strcspn(names, "|"))) {
                return true;
            }
        }
    }
    return false;
}

bool cli_find_axes(const cli_row *header, const char *const names[2], size_t columns[2]) {
    if (find_named(header, names[0], &columns[0]) && find_named(header, names[1], &columns[1])) {
        return true;
    }
    size_t pairs = 0;
    for (size_t i = 0; i < header->count; i++) {
        for (size_t k = 0; k < header->count; k++) {
            if (i != k && are_axes(header->fields[i], header->fields[k])) {
                columns[0] = i;
                columns[1] = k;
                pairs++;
            }
        }
    }
    return pairs == 1;
}

static bool mentions_axis(cli_field name, size_t axis) {
    bool mentions = false;
    for (size_t i = 0; i < CLI_COUNT(axis_letters); i++) {
        mentions |= cli_name_has(name, axis_letters[i][axis]);
    }
    return mentions;
}

bool cli_name_suggests_axis(cli_field name, size_t axis) {
    return mentions_axis(without_unit(name), axis) && !mentions_axis(without_unit(name), 1 - axis);
}

/* The two must be close, as in "y, x" or "left y and x". Further apart, they are more likely prose. */
bool cli_text_swaps_axes(cli_field text) {
    cli_field earlier[2] = {{"", 0}, {"", 0}};
    for (cli_field word; take_word(&text, &word);) {
        for (size_t i = 0; i < CLI_COUNT(earlier); i++) {
            if (are_axes(earlier[i], word)) {
                return false;
            }
            if (are_axes(word, earlier[i])) {
                return true;
            }
        }
        earlier[1] = earlier[0];
        earlier[0] = word;
    }
    return false;
}
