#include "base.h"

#include "core/text.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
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
    va_list arguments;
    va_start(arguments, format);
    char *text;
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses the va_start above */
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        pack_out_of_memory();
    }
    char *kept = pack_copy(text, (size_t)length);
    free(text);
    return kept;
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

char *pack_escape(const char *text, const char *characters, const char *const *replacements) {
    size_t size = 1;
    for (const char *c = text; *c; c++) {
        const char *found = strchr(characters, *c);
        size += found ? strlen(replacements[found - characters]) : 1;
    }
    char *escaped = pack_allocate(size), *end = escaped;
    for (; *text; text++) {
        const char *found = strchr(characters, *text);
        if (found) {
            end = stpcpy(end, replacements[found - characters]);
        } else {
            *end++ = *text;
        }
    }
    return escaped;
}

char *pack_swap(const char *text, char from, char to) {
    return pack_escape(text, (char[]){from, 0}, (pack_string[]){(char[]){to, 0}});
}

void pack_add_once(pack_strings *list, const char *text) {
    PACK_EACH(pack_string, item, *list) {
        if (strcmp(*item, text) == 0) {
            return;
        }
    }
    *PACK_ADD(*list) = text;
}

const char *pack_join(const pack_strings *list, const char *between) {
    const char *joined = "";
    for (size_t i = 0; i < list->count; i++) {
        joined = pack_text("%s%s%s", joined, i > 0 ? between : "", list->items[i]);
    }
    return joined;
}

bool pack_matches(const char *name, const char *patterns) {
    while (*patterns) {
        char pattern[128];
        size_t length = strcspn(patterns, " ");
        snprintf(pattern, sizeof pattern, "%.*s", (int)length, patterns);
        if (fnmatch(pattern, name, FNM_CASEFOLD) == 0) {
            return true;
        }
        patterns += length + (patterns[length] == ' ');
    }
    return false;
}

bool pack_matches_any(const char *name, const pack_strings *patterns) {
    PACK_EACH(pack_string, pattern, *patterns) {
        if (fnmatch(*pattern, name, FNM_CASEFOLD) == 0) {
            return true;
        }
    }
    return false;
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

const char *pack_path(const char *folder, const char *name) {
    return !*folder || *name == '/' ? name : *name ? pack_text("%s/%s", folder, name) : folder;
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

const char *pack_real_path(const char *path) {
    char real[PATH_MAX];
    return realpath(*path ? path : ".", real) ? pack_copy(real, strlen(real)) : NULL;
}

bool pack_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool pack_failed(const char *path, const char *action) {
    cli_error_at((cli_place){.file = path}, "cannot %s: %s", action, strerror(errno));
    return false;
}
