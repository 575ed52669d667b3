/* What Windows allows in a name, after Microsoft's "Naming Files, Paths, and Namespaces". */
#include "files.h"

#include "core/text.h"

#define FORBIDDEN "<>:\"/\\|?*\t"

/* Of the 259 characters in a path, this leaves some for the folder that the game is installed in. */
enum { LONGEST_PATH = 200, LONGEST_TITLE = 80 };

static const char *fault_in(const char *name) {
    if (strpbrk(name, FORBIDDEN)) {
        return pack_text("it has the character '%c'", *strpbrk(name, FORBIDDEN));
    }
    if (!*name || strchr(". ", name[strlen(name) - 1])) {
        return "it ends in a dot or a space";
    }
    return pack_matches(pack_copy(name, strcspn(name, ".")), "con prn aux nul com[1-9] lpt[1-9]")
               ? "it is a device's name"
               : NULL;
}

typedef struct folded {
    const char *upper, *path;
    size_t length; /* in characters */
} folded;

static folded fold(const char *path) {
    char *upper = pack_allocate(2 * strlen(path) + 1);
    folded name = {upper, path, 0};
    for (; *path; name.length++) {
        upper += tsli_utf8_write(upper, pack_upper_case(pack_next_character(&path)));
    }
    return name;
}

static int by_folded_name(const void *a, const void *b) {
    const folded *left = a, *right = b;
    int order = strcmp(left->upper, right->upper);
    return order != 0 ? order : strcmp(left->path, right->path);
}

size_t pack_check_windows_names(const pack_files *files, bool as_errors) {
    pack_strings faults = {0};
    folded *names = pack_allocate(files->count * sizeof *names);
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i].path, *fault = fault_in(pack_base_name(path));
        names[i] = fold(path);
        if (fault) {
            *PACK_ADD(faults) = pack_text("the name '%s' is illegal on Windows: %s", path, fault);
        } else if (names[i].length > LONGEST_PATH) {
            *PACK_ADD(faults) =
                pack_text("the path '%s' is too long for Windows: the limit is %d characters", path, LONGEST_PATH);
        }
    }
    qsort(names, files->count, sizeof *names, by_folded_name);
    for (size_t i = 1; i < files->count; i++) {
        if (strcmp(names[i - 1].upper, names[i].upper) == 0) {
            *PACK_ADD(faults) =
                pack_text("'%s' and '%s' clash on Windows, which ignores case", names[i - 1].path, names[i].path);
        }
    }
    PACK_EACH(pack_string, fault, faults) {
        (as_errors ? cli_error : cli_warning)("%s", *fault);
    }
    return faults.count;
}

const char *pack_windows_name(const char *title, const char *fallback) {
    static const char *const instead[] = {"", "", "", "'", "-", "-", "-", "", "", " "};
    char *name = pack_escape(title, FORBIDDEN, instead);
    name += strspn(name, " ");
    name = pack_copy(name, strnlen(name, LONGEST_TITLE));
    size_t length = pack_plain_length(name);
    while (length > 0 && strchr(". ", name[length - 1])) {
        length--;
    }
    name[length] = '\0';
    return fault_in(name) ? fallback : name;
}
