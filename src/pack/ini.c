#include "ini.h"

#include "input.h"

/* Word processors and web pages leave no-break spaces. */
static const char no_break_space[] = "\xC2\xA0";

static const char *skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\t' || strncmp(text, no_break_space, 2) == 0) {
        text += *text == no_break_space[0] ? 2 : 1;
    }
    return text;
}

static const char *trim(const char *begin, const char *end) {
    begin = skip_blanks(begin);
    while (end > begin &&
           (end[-1] == ' ' || end[-1] == '\t' || (end - begin > 1 && !memcmp(end - 2, no_break_space, 2)))) {
        end -= end[-1] == no_break_space[1] ? 2 : 1;
    }
    return end > begin ? pack_copy(begin, (size_t)(end - begin)) : "";
}

/* The length of the quoted text that `text` starts with, or 0. `quote` gets the size of one of its marks. */
static size_t quoted_length(const char *text, size_t *quote) {
    static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"\xE2\x80\x9C", "\xE2\x80\x9D"}};
    for (size_t i = 0; i < CLI_COUNT(pairs); i++) {
        *quote = strlen(pairs[i][0]);
        const char *close = strncmp(text, pairs[i][0], *quote) == 0 ? strstr(text + *quote, pairs[i][1]) : NULL;
        if (close) {
            return (size_t)(close - text) + *quote;
        }
    }
    return 0;
}

const char *pack_unquote(const char *text) {
    size_t quote, length = quoted_length(text, &quote);
    return length > 0 && !text[length] ? pack_copy(text + quote, length - 2 * quote) : text;
}

/* A comma between braces belongs to a pattern, as in "*.{map,log}". */
static size_t item_length(const char *text) {
    size_t length = 0;
    for (; text[length] && text[length] != ','; length++) {
        const char *close = text[length] == '{' ? strchr(text + length, '}') : NULL;
        length = close ? (size_t)(close - text) : length;
    }
    return length;
}

void pack_split(const char *value, pack_strings *items) {
    for (value = skip_blanks(value); *value;) {
        size_t quote, length = quoted_length(value, &quote);
        length += item_length(value + length);
        const char *item = pack_unquote(trim(value, value + length));
        if (*item) {
            *PACK_ADD(*items) = item;
        }
        value = skip_blanks(value + length + (value[length] == ','));
    }
}

static cli_place place_of(cli_place line, const char *character) {
    line.column = (size_t)(character - line.text) + 1;
    return line;
}

static bool is_comment(const char *text) {
    return !*text || *text == ';' || *text == '#';
}

static bool read_line(cli_place line, pack_ini *ini) {
    const char *start = skip_blanks(line.text), *bad = line.text + pack_plain_length(line.text);
    if (is_comment(start)) {
        return true;
    }
    if (*bad) {
        cli_error_at(place_of(line, bad), "this is not a printable UTF-8 character; save the file as UTF-8");
        return false;
    }
    const char *mark = strchr(start, *start == '[' ? ']' : '=');
    if (!mark || mark == start || (*start == '[' && !is_comment(skip_blanks(mark + 1)))) {
        cli_error_at(place_of(line, start), "expected '[section]' or 'key = value'");
        return false;
    }
    const char *value = skip_blanks(mark + 1);
    if (*start != '[' && pack_unquote(value) == value && (strstr(value, " ; ") || strstr(value, " # "))) {
        cli_warning("%s:%zu: all of '%s' is the value; put a comment on a line of its own, or the value in quotes",
                    line.file, line.line, value);
    }
    *PACK_ADD(*ini) = (pack_ini_line){
        .name = pack_unquote(trim(start + (*start == '['), mark)),
        .value = *start == '[' ? NULL : trim(mark + 1, mark + strlen(mark)),
        .at_name = place_of(line, start),
        .at_value = place_of(line, value),
    };
    return true;
}

bool pack_ini_read(const char *path, pack_ini *ini) {
    cli_input input;
    if (!cli_read_text(path, &input)) {
        return false;
    }
    bool ok = input.size <= PACK_MAX_MANIFEST_BYTES;
    if (!ok) {
        cli_error_at((cli_place){.file = input.name}, "the file is larger than a manifest's limit of 1 MiB");
    }
    const char *text = input.bytes;
    for (size_t number = 1; ok && *text; number++) {
        size_t length = strcspn(text, "\r\n");
        ok = read_line((cli_place){input.name, number, 1, pack_copy(text, length)}, ini);
        text += length;
        text += text[0] == '\r' && text[1] == '\n' ? 2 : *text != '\0';
    }
    free(input.bytes);
    return ok;
}
