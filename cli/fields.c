#include "fields.h"

#include "text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_NUMBER 400

static bool starts_with(const char *at, const char *end, const char *prefix) {
    return (size_t)(end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

/* The length of the space at `at`, or 0. No-break spaces count, and so does a byte-order mark left by joining files. */
static size_t space_at(const char *at, const char *end) {
    static const char *const wide[] = {"\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x89", "\xEF\xBB\xBF"};
    if (at < end && (unsigned char)*at < 0x80) {
        return *at == ' ' || *at == '\t';
    }
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
        if (starts_with(at, end, wide[i])) {
            return strlen(wide[i]);
        }
    }
    return 0;
}

static const char *skip_spaces(const char *at, const char *end, char separator) {
    while (space_at(at, end) > 0 && (*at != separator || separator == ' ')) {
        at += space_at(at, end);
    }
    return at;
}

static cli_field trimmed(const char *at, const char *end) {
    cli_field field = {skip_spaces(at, end, ' '), 0};
    for (at = field.text; at < end; at = skip_spaces(at, end, ' ')) {
        field.length = (size_t)(++at - field.text);
    }
    return field;
}

static bool ends_field(const char *at, const char *end, char separator) {
    return at == end || *at == separator || (separator == ' ' && *at == '\t');
}

/* Returns where a quoted field ends, or null if the quotes at `at` do not enclose one. */
static const char *read_quoted(const char *at, const char *end, char separator, cli_field *field) {
    const char *close = at + 1;
    while (close < end && (*close != '"' || starts_with(close, end, "\"\""))) {
        close += *close == '"' ? 2 : 1;
    }
    if (close >= end) {
        return NULL;
    }
    *field = trimmed(at + 1, close);
    const char *after = separator == ' ' ? close + 1 : skip_spaces(close + 1, end, separator);
    return ends_field(after, end, separator) ? after : NULL;
}

/* Not #N/A, #DIV/0! or their kin, which stand where a number should. */
static bool starts_comment(const char *at, const char *end) {
    return *at == '#' && !(end - at > 2 && isupper((unsigned char)at[1]) && !islower((unsigned char)at[2]));
}

cli_field cli_comment_text(cli_field line) {
    const char *end = line.text + line.length, *at = skip_spaces(line.text, end, ' ');
    if (at == end || !starts_comment(at, end)) {
        return (cli_field){0};
    }
    while (at < end && *at == '#') {
        at++;
    }
    return (cli_field){at, (size_t)(end - at)};
}

/* The inside of a line such as "(1, 2)" or "[1, 2],". In "(1),(2)" the brackets may be an accountant's minus signs. */
static cli_field without_brackets(cli_field line) {
    static const char opening[] = "([{", closing[] = ")]}";
    const char *end = line.text + line.length, *at = skip_spaces(line.text, end, ' ');
    const char *kind = at < end ? strchr(opening, *at) : NULL;
    const char *close = kind ? memchr(at, closing[kind - opening], (size_t)(end - at)) : NULL;
    if (!close) {
        return line;
    }
    const char *after = skip_spaces(close + 1 + (close + 1 < end && (close[1] == ',' || close[1] == ';')), end, ' ');
    return after == end || *after == '#' ? (cli_field){at + 1, (size_t)(close - at - 1)} : line;
}

void cli_split(cli_field line, char separator, size_t labels, cli_row *row) {
    line = without_brackets(line);
    const char *rest = line.text, *end = rest + line.length;
    row->count = 0;
    row->has_more = false;
    for (size_t index = 0;; index++) {
        const char *at = skip_spaces(rest, end, separator);
        if (at == end || (starts_comment(at, end) && (index >= labels || space_at(at + 1, end) > 0))) {
            return;
        }
        cli_field field;
        rest = *at == '"' ? read_quoted(at, end, separator, &field) : NULL;
        if (!rest) {
            for (rest = at; !ends_field(rest, end, separator); rest++) {
                end = starts_with(rest, end, " # ") ? rest + 1 : end;
            }
            field = trimmed(at, rest);
        }
        if (index < CLI_MAX_FIELDS) {
            row->fields[index] = field;
            row->count = field.length > 0 ? index + 1 : row->count;
        } else {
            row->has_more |= field.length > 0;
        }
        rest += rest < end;
    }
}

static size_t digits_at(const char *at, const char *end) {
    size_t count = 0;
    while (at + count < end && isdigit((unsigned char)at[count])) {
        count++;
    }
    return count;
}

static bool read_special(const char *text, double *value) {
    bool is_nan = cli_same_name(text, "nan");
    *value = is_nan ? (double)NAN : HUGE_VAL;
    return is_nan || cli_same_name(text, "inf") || cli_same_name(text, "infinity");
}

/* Copies the digits before the decimal mark, leaving out marks that stand between groups of three. */
static const char *copy_whole_part(const char *at, const char *end, char mark, char **out) {
    size_t digits = digits_at(at, end);
    bool may_group = digits >= 1 && digits <= 3 && *at != '0';
    for (;;) {
        memcpy(*out, at, digits);
        *out += digits;
        at += digits;
        bool is_group_mark = at < end && (*at == '\'' || *at == (mark == '.' ? ',' : '.'));
        size_t gap = is_group_mark ? 1 : (at < end && *at != '\t' ? space_at(at, end) : 0);
        if (!may_group || gap == 0 || digits_at(at + gap, end) != 3) {
            return at;
        }
        at += gap;
        digits = 3;
    }
}

/* The length of the minus sign at `at`, or 0. Word processors put dashes in its place, and the last is the en dash as
 * Windows-1252 has it. */
static size_t minus_at(const char *at, const char *end) {
    static const char *const signs[] = {"-",
                                        "\xE2\x88\x92",
                                        "\xE2\x80\x90",
                                        "\xE2\x80\x91",
                                        "\xE2\x80\x92",
                                        "\xE2\x80\x93",
                                        "\xE2\x80\x94",
                                        "\xEF\xB9\xA3",
                                        "\xEF\xBC\x8D",
                                        "\x96"};
    for (size_t i = 0; at < end && !isdigit((unsigned char)*at) && i < CLI_COUNT(signs); i++) {
        if (starts_with(at, end, signs[i])) {
            return strlen(signs[i]);
        }
    }
    return 0;
}

bool cli_field_number(cli_field field, char mark, double *value) {
    const char *at = field.text;
    const char *end = at + field.length;
    /* A comma at the end separates, as in "1, 2". */
    if (field.length == 0 || field.length > LONGEST_NUMBER || end[-1] == ',') {
        return false;
    }
    bool is_negative = minus_at(at, end) > 0;
    at += *at == '+' ? 1 : minus_at(at, end);

    char plain[LONGEST_NUMBER + 1];
    char *out = plain;
    for (at = copy_whole_part(at, end, mark, &out); at < end; at++) {
        if (*at == '.' && mark != '.') {
            return false;
        }
        size_t minus = (unsigned char)*at < 0x80 ? 0 : minus_at(at, end);
        *out++ = (char)(minus > 0 ? '-' : (*at == mark ? '.' : *at));
        at += minus > 0 ? minus - 1 : 0;
    }
    *out = '\0';
    /* strtod also takes hexadecimal, spaces and a second sign. */
    if ((isdigit((unsigned char)plain[0]) || plain[0] == '.') && !strpbrk(plain, "xX")) {
        char *stop;
        *value = strtod(plain, &stop);
        if (*stop != '\0') {
            return false;
        }
    } else if (!read_special(plain, value)) {
        return false;
    }
    *value = is_negative ? -*value : *value;
    return true;
}

bool cli_field_is_number(cli_field field) {
    double value;
    return cli_field_number(field, '.', &value) || cli_field_number(field, ',', &value);
}

bool cli_field_opens_with_digit(cli_field field) {
    const char *at = field.text, *end = at + field.length;
    at += minus_at(at, end);
    while (at < end && (*at == '+' || *at == '-' || *at == '.')) {
        at++;
    }
    return digits_at(at, end) > 0;
}

/* Outside ASCII, these first bytes lead to punctuation and symbols, and the others mostly to letters. */
static bool starts_with_letter(cli_field field) {
    unsigned char first = field.length > 0 ? (unsigned char)*field.text : 0;
    return isalpha(first) || first == '_' || (first > 0xC2 && first != 0xE2 && first != 0xEF);
}

bool cli_field_may_be_value(cli_field field) {
    static const char *const missing[] = {"n/a", "na", "null", "none", "-", "--", "?"};
    char word[8] = "";
    memcpy(word, field.text, field.length < sizeof word ? field.length : 0);
    bool is_value = field.length > 1 && *field.text == '#';
    for (size_t i = 0; i < CLI_COUNT(missing); i++) {
        is_value |= cli_same_name(word, missing[i]);
    }
    bool is_assigned = !starts_with_letter(field);
    for (size_t i = 0; i < field.length; i++) {
        is_value |= isdigit((unsigned char)field.text[i]) &&
                    (is_assigned || (i > 1 && field.text[i - 1] == '.' && isdigit((unsigned char)field.text[i - 2])));
        is_assigned |= field.text[i] == '=' || field.text[i] == ':' ||
                       (field.text[i] == '(' && !memchr(field.text, ')', field.length));
    }
    return is_value;
}
