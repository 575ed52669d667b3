#include "flags.h"

#include "input.h"
#include "paths.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

#define MAX_RESPONSE_FILES 64

typedef enum action {
    /* These take a value. */
    KEEP_NAME,
    KEEP_PATH,
    DEFINE,
    INCLUDE,
    REFUSE_WITH_VALUE,
    /* These do not. */
    SET,
    CLEAR,
    HELP,
    DUMP,
    LIST_INCLUDES,
    IGNORE_QUIETLY,
    IGNORE_LOUDLY,
    REFUSE
} action;

typedef struct flag {
    const char *names; /* with a space after each */
    action action;
    uint32_t operand;  /* an fxc_value, or TSL_COMPILE_* bits */
    const char *cause; /* of a refusal */
} flag;

static const flag known[] = {
    {"T ", KEEP_NAME, FXC_PROFILE, NULL},
    {"E ", KEEP_NAME, FXC_ENTRY, NULL},
    {"Vn ", KEEP_NAME, FXC_VARIABLE, NULL},
    {"Fo ", KEEP_PATH, FXC_OBJECT, NULL},
    {"Fh ", KEEP_PATH, FXC_HEADER, NULL},
    {"Fc ", KEEP_PATH, FXC_LISTING, NULL},
    {"Fe ", KEEP_PATH, FXC_LOG, NULL},
    {"P ", KEEP_PATH, FXC_PREPROCESSED, NULL},
    {"D ", DEFINE, 0, NULL},
    {"I ", INCLUDE, 0, NULL},
    {"Zpr ", SET, TSL_COMPILE_ROW_MAJOR, NULL},
    {"Zpc ", CLEAR, TSL_COMPILE_ROW_MAJOR, NULL},
    {"Zi ", SET, TSL_COMPILE_DEBUG_LINES, NULL},
    {"Op ", SET, TSL_COMPILE_NO_PRESHADERS, NULL},
    {"WX ", SET, TSL_COMPILE_WARNINGS_AS_ERRORS, NULL},
    {"strict -strict ", SET, TSL_COMPILE_STRICT, NULL},
    {"? h help -help ", HELP, 0, NULL},
    {"dumpbin ", DUMP, 0, NULL},
    {"Vi ", LIST_INCLUDES, 0, NULL},
    /* None of these changes what a shader computes. */
    {"nologo O0 O1 O2 O3 Od Gec Ges Gfa Gfp Gpp Gdp Vd LD Cc Ni No Lx Qstrip_debug Qstrip_priv Qstrip_reflect ",
     IGNORE_QUIETLY, 0, NULL},
    {"Gis ", IGNORE_LOUDLY, 0, NULL},
    {"Fx ", REFUSE_WITH_VALUE, 0, "/Fc writes the listing, without hexadecimal"},
    {"X ", REFUSE_WITH_VALUE, 0, "it is for the Xbox 360, whose bytecode cannot be written"},
    {"Fd Fl setprivate getprivate shtemplate setrootsignature extractrootsignature verifyrootsignature ",
     REFUSE_WITH_VALUE, 0, "it is for Direct3D 10 and later"},
    {"Gch compress decompress matchUAVs mergeUAVs res_may_alias all_resources_bound Qstrip_rootsignature "
     "enable_unbounded_descriptor_tables force_rootsig_ver Zss Zsb ",
     REFUSE, 0, "it is for Direct3D 10 and later"},
};

typedef struct words {
    char **items;
    size_t count;
} words;

/* A path from a script for Windows or Wine as this system's, to free(). */
static char *native_path(const char *path) {
    char *native = cli_string("%s", path);
#ifndef _WIN32
    if (cli_exists(path)) {
        return native;
    }
    for (char *at = native; (at = strchr(at, '\\')) != NULL;) {
        *at = '/';
    }
    if (strncmp(native, "z:/", 3) == 0 || strncmp(native, "Z:/", 3) == 0) {
        memmove(native, native + 2, strlen(native + 2) + 1);
    }
#endif
    return native;
}

static bool names_file(const char *word) {
    char *path = native_path(word);
    bool is_file = cli_exists(path) && !cli_is_folder(path);
    free(path);
    return is_file;
}

static bool add_word(fxc_flags *flags, words *list, const char *word);

/* Blanks and line breaks part the words, but not between double quotes. */
static bool add_response_file(fxc_flags *flags, words *list, const char *name) {
    char *path = native_path(name);
    cli_input input = {0};
    flags->response_count++;
    if (flags->response_count > MAX_RESPONSE_FILES) {
        cli_error("more than %d response files; does %s name itself?", MAX_RESPONSE_FILES, name);
    }
    bool is_ok = flags->response_count <= MAX_RESPONSE_FILES && cli_read_text(path, &input);
    char *word = cli_allocate(input.size + 1, 1);
    for (const char *at = input.bytes; is_ok && *(at += strspn(at, " \t\r\n"));) {
        size_t length = 0;
        for (bool is_quoted = false; !strchr(is_quoted ? "\r\n" : " \t\r\n", *at); at++) {
            is_quoted ^= *at == '"';
            word[length] = *at;
            length += *at != '"';
        }
        word[length] = '\0';
        is_ok = add_word(flags, list, word);
    }
    free(word);
    free(input.bytes);
    free(path);
    return is_ok;
}

static bool add_word(fxc_flags *flags, words *list, const char *word) {
    if (word[0] == '@' && !names_file(word)) {
        return add_response_file(flags, list, word + 1);
    }
    list->items = cli_grow(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = cli_string("%s", word);
    return true;
}

typedef struct match {
    const flag *flag;
    size_t length;
    bool has_its_case;
} match;

/* The longest name that `text` is, or that it starts with if a value may follow. */
static match find_flag(const char *text) {
    match best = {0};
    for (const flag *candidate = known; candidate < known + CLI_COUNT(known); candidate++) {
        for (const char *name = candidate->names; *name; name += strcspn(name, " ") + 1) {
            int length = (int)strcspn(name, " ");
            char *wanted = cli_string("%.*s", length, name), *start = cli_string("%.*s", length, text);
            if ((size_t)length > best.length && cli_same_name(wanted, start) &&
                (candidate->action < SET || text[length] == '\0')) {
                best = (match){candidate, (size_t)length, strcmp(wanted, start) == 0};
            }
            free(wanted);
            free(start);
        }
    }
    return best;
}

/* So that a missing /tmp/a.fx is reported as that, and not as the profile "mp/a.fx". */
static bool is_absolute_path(const char *word, match found) {
    if (word[0] != '/' || !strchr(word + 1, '/')) {
        return false;
    }
    return !found.has_its_case || found.flag->action == KEEP_NAME ||
           (found.flag->action == DEFINE && !strchr(word, '='));
}

static void keep(fxc_flags *flags, uint32_t which, char *value) {
    free(flags->values[which]);
    flags->values[which] = value;
}

static bool take_value(fxc_flags *flags, const flag *given, const char *value) {
    if (given->action == DEFINE && !cli_recipe_define(&flags->recipe, value)) {
        cli_error("/D needs NAME or NAME=VALUE, not '%s'", value);
        return false;
    }
    if (given->action == INCLUDE) {
        char *folder = native_path(value);
        cli_recipe_include(&flags->recipe, folder);
        free(folder);
    } else if (given->action != DEFINE) {
        keep(flags, given->operand, given->action == KEEP_PATH ? native_path(value) : cli_string("%s", value));
    }
    return true;
}

static void take_switch(fxc_flags *flags, const flag *given, const char *word) {
    flags->recipe.flags |= given->action == SET ? given->operand : 0;
    flags->recipe.flags &= given->action == CLEAR ? ~given->operand : UINT32_MAX;
    flags->wants_help |= given->action == HELP;
    flags->is_binary |= given->action == DUMP;
    flags->lists_includes |= given->action == LIST_INCLUDES;
    if (given->action == IGNORE_LOUDLY) {
        cli_warning("%s has no effect", word);
    }
}

static bool take_source(fxc_flags *flags, const char *word) {
    if (flags->values[FXC_SOURCE]) {
        cli_error("fxc takes one file, and was given both %s and %s", flags->values[FXC_SOURCE], word);
        return false;
    }
    keep(flags, FXC_SOURCE, native_path(word));
    return true;
}

/* Takes the word at `*next`, and the one after it if that is its value. */
static bool take(fxc_flags *flags, const words *list, size_t *next) {
    const char *word = list->items[(*next)++];
    if ((word[0] != '/' && word[0] != '-') || names_file(word)) {
        return take_source(flags, word);
    }
    match found = find_flag(word + 1);
    if (is_absolute_path(word, found)) {
        return take_source(flags, word);
    }
    if (!found.flag) {
        cli_error("'%s' is neither a flag of fxc nor a file", word);
        return false;
    }
    if (found.flag->cause) {
        cli_error("%s is not supported: %s", word, found.flag->cause);
        return false;
    }
    if (found.flag->action >= SET) {
        take_switch(flags, found.flag, word);
        return true;
    }
    const char *value = word + 1 + found.length;
    value += *value == ':';
    if (!*value && *next < list->count) {
        value = list->items[(*next)++];
    }
    if (!*value) {
        cli_error("%s needs a value", word);
    }
    return *value && take_value(flags, found.flag, value);
}

bool fxc_flags_read(int argc, char **argv, fxc_flags *flags) {
    *flags = (fxc_flags){0};
    words list = {0};
    bool is_ok = true;
    for (int i = 1; is_ok && i < argc; i++) {
        is_ok = add_word(flags, &list, argv[i]);
    }
    for (size_t next = 0; is_ok && next < list.count;) {
        is_ok = take(flags, &list, &next);
    }
    for (size_t i = 0; i < list.count; i++) {
        free(list.items[i]);
    }
    free(list.items);
    return is_ok;
}

void fxc_flags_free(fxc_flags *flags) {
    for (size_t i = 0; i < FXC_VALUES; i++) {
        free(flags->values[i]);
    }
    cli_recipe_free(&flags->recipe);
}
