#include "base.h"

#include "core/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stddef.h>

typedef union block {
    union block *next;
    max_align_t alignment;
} block;

static block *blocks;

void *pack_allocate(size_t size) {
    block *fresh = cli_allocate(1, sizeof *fresh + size);
    fresh->next = blocks;
    blocks = fresh;
    return fresh + 1;
}

_Noreturn void pack_out_of_memory(void) {
    cli_error("out of memory");
    exit(CLI_FAILURE);
}

void pack_release(void) {
    while (blocks) {
        block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
}

void *pack_grow(void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity) {
        return items;
    }
    *capacity = 2 * count + 4;
    void *larger = pack_allocate(*capacity * size);
    return items ? memcpy(larger, items, count * size) : larger;
}

char *pack_text(const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses the va_start above */
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = pack_allocate(size);
    vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return text;
}

char *pack_copy(const char *text, size_t length) {
    return memcpy(pack_allocate(length + 1), text, length);
}

char *pack_lower(const char *text) {
    char *lower = pack_copy(text, strlen(text));
    for (char *c = lower; *c; c++) {
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    }
    return lower;
}

void pack_put_bytes(pack_buffer *buffer, const void *bytes, size_t size) {
    if (!buffer->bytes || buffer->size + size >= buffer->capacity) {
        buffer->capacity = 2 * buffer->size + size + 32;
        char *larger = pack_allocate(buffer->capacity);
        buffer->bytes = buffer->bytes ? memcpy(larger, buffer->bytes, buffer->size) : larger;
    }
    if (bytes) {
        memcpy(buffer->bytes + buffer->size, bytes, size);
    } else {
        memset(buffer->bytes + buffer->size, 0, size);
    }
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
}

void pack_put(pack_buffer *buffer, const char *text) {
    pack_put_bytes(buffer, text, strlen(text));
}

void pack_set_number(void *bytes, uint64_t number, unsigned size) {
    for (unsigned i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)(number >> 8 * i);
    }
}

void pack_put_number(pack_buffer *buffer, uint64_t number, unsigned size) {
    pack_put_bytes(buffer, NULL, size);
    pack_set_number(buffer->bytes + buffer->size - size, number, size);
}

char *pack_escape(const char *text, const char *characters, const char *const *replacements) {
    pack_buffer escaped = {0};
    for (;; text++) {
        size_t plain = strcspn(text, characters);
        pack_put_bytes(&escaped, text, plain);
        text += plain;
        if (!*text) {
            return escaped.bytes;
        }
        pack_put(&escaped, replacements[strchr(characters, *text) - characters]);
    }
}

const char *pack_replace(const char *text, const char *part, const char *replacement) {
    const char *found = strstr(text, part);
    return found ? pack_text("%.*s%s%s", (int)(found - text), text, replacement,
                             pack_replace(found + strlen(part), part, replacement))
                 : text;
}

const char *pack_shell_word(const char *text) {
    return pack_text("'%s'", pack_escape(text, "'", (pack_string[]){"'\\''"}));
}

char *pack_swap(const char *text, char from, char to) {
    return pack_escape(text, (char[]){from, 0}, (pack_string[]){(char[]){to, 0}});
}

bool pack_has(const pack_strings *list, const char *text) {
    PACK_EACH(pack_string, item, *list) {
        if (strcmp(*item, text) == 0) {
            return true;
        }
    }
    return false;
}

void pack_add_once(pack_strings *list, const char *text) {
    if (!pack_has(list, text)) {
        *PACK_ADD(*list) = text;
    }
}

const char *pack_join(const pack_strings *list, const char *between) {
    pack_buffer joined = {0};
    for (size_t i = 0; i < list->count; i++) {
        pack_put(&joined, i > 0 ? between : "");
        pack_put(&joined, list->items[i]);
    }
    return joined.bytes ? joined.bytes : "";
}

int pack_compare_strings(const void *a, const void *b) {
    return strcmp(*(const pack_string *)a, *(const pack_string *)b);
}

pack_strings pack_words(const char *text, const char *separators) {
    pack_strings words = {0};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        *PACK_ADD(words) = pack_copy(text, length);
        text += length;
    }
    return words;
}

uint32_t pack_next_character(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    size_t length = tsli_utf8_length(bytes, SIZE_MAX);
    uint32_t code = length > 1 ? bytes[0] & (0x7Fu >> length) : bytes[0];
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | (bytes[i] & 0x3Fu);
    }
    *text += length > 0 ? length : 1;
    return code;
}

static unsigned long next_number(const char **text) {
    char *end;
    unsigned long number = strtoul(*text, &end, 10);
    *text = *end == '.' ? end + 1 : "";
    return number;
}

int pack_compare_versions(const char *a, const char *b) {
    if (!a || !b) {
        return (a != NULL) - (b != NULL);
    }
    while (*a || *b) {
        unsigned long left = next_number(&a), right = next_number(&b);
        if (left != right) {
            return left < right ? -1 : 1;
        }
    }
    return 0;
}

size_t pack_plain_length(const char *text) {
    for (size_t at = 0, length;; at += length) {
        length = tsli_utf8_length(text + at, SIZE_MAX);
        if (length == 0 || ((unsigned char)text[at] < ' ' && text[at] != '\t') || text[at] == 0x7F) {
            return at;
        }
    }
}

const char *pack_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *pack_folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? pack_copy(path, slash == path ? 1 : (size_t)(slash - path)) : "";
}

const char *pack_stem(const char *path) {
    const char *dot = strrchr(pack_base_name(path), '.');
    return dot ? pack_copy(path, (size_t)(dot - path)) : path;
}

bool pack_is_absolute(const char *path) {
#ifdef _WIN32
    if (path[0] && path[1] == ':') {
        return true;
    }
#endif
    return path[0] == '/';
}

const char *pack_path(const char *folder, const char *name) {
    return !*folder || pack_is_absolute(name) ? name : *name ? pack_text("%s/%s", folder, name) : folder;
}

const char *pack_relative(const char *folder, const char *path) {
    const char *up = "";
    for (; *folder && !pack_is_within(path, folder); folder = pack_folder_of(folder)) {
        up = pack_path(up, "..");
    }
    path += strlen(folder);
    const char *way = pack_path(up, path + (*path == '/'));
    return *way ? way : ".";
}

bool pack_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool pack_failed(const char *path, const char *action) {
    cli_error_at((cli_place){.file = path}, "cannot %s: %s", action, strerror(errno));
    return false;
}
