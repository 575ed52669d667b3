#include "json.h"

#define BLANKS " \t\r\n"

static const char *end_of_string(const char *text) {
    for (text++; *text && *text != '"'; text++) {
        text += text[0] == '\\' && text[1];
    }
    return text + (*text == '"');
}

/* Copies the value that `*text` is at, and moves past it. */
static const char *take_value(const char **text) {
    const char *start = *text + strspn(*text, BLANKS), *end = start;
    for (size_t depth = 0; *end && (depth > 0 || !strchr(",]}" BLANKS, *end));) {
        depth += *end == '[' || *end == '{';
        depth -= *end == ']' || *end == '}';
        end = *end == '"' ? end_of_string(end) : end + 1;
    }
    *text = end + strspn(end, BLANKS);
    size_t length = (size_t)(end - start);
    return *start == '"' && length >= 2 ? pack_copy(start + 1, length - 2) : pack_copy(start, length);
}

const char *pack_json_member(const char *text, const char *key) {
    size_t length = strlen(key);
    for (const char *name; (name = strchr(text, '"'));) {
        text = end_of_string(name);
        bool is_key = (size_t)(text - name) == length + 2 && strncmp(name + 1, key, length) == 0;
        text += strspn(text, BLANKS);
        if (is_key && *text == ':') {
            text++;
            return take_value(&text);
        }
    }
    return "";
}

pack_strings pack_json_items(const char *text) {
    pack_strings items = {0};
    if (*text && *text != '[') {
        *PACK_ADD(items) = text;
        return items;
    }
    while (*text == '[' || *text == ',') {
        text++;
        const char *item = take_value(&text);
        if (*item) {
            *PACK_ADD(items) = item;
        }
    }
    return items;
}
