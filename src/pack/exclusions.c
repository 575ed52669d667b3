/* The patterns of `exclude` and `include`. One that misses would ship a file in silence, and one that is guessed at
 * could drop a file of the game's. So a pattern means just what it says, and a near miss is refused with the spelling
 * that works. */
#include "ini.h"
#include "walk.h"

/* A folder's pattern may end in a slash. */
static bool matches_entry(const char *pattern, const char *entry) {
    size_t length = strlen(pattern);
    bool has_slash = length > 0 && (pattern[length - 1] == '/' || strstr(pattern, "/*"));
    char slashed[PACK_MAX_NAME + 2] = "";
    if (has_slash) {
        snprintf(slashed, sizeof slashed, "%s/", entry);
    }
    return pack_matches_one(entry, pattern) || strcmp(pattern, entry) == 0 ||
           (has_slash && pack_matches_one(slashed, pattern));
}

/* As in .gitignore, a pattern may start at the top with a slash, or at any depth with two stars and a slash. */
static bool names(const char *pattern, const char *path) {
    bool is_anchored = *pattern == '/';
    const char *rest = pattern + (is_anchored ? 1 : strncmp(pattern, "**/", 3) == 0 ? 3 : 0);
    return matches_entry(rest, path) ||
           (!is_anchored && (matches_entry(pattern, path) || matches_entry(rest, pack_base_name(path))));
}

/* The patterns that one stands for: itself, each choice in its braces, and no folder at all for two stars between
 * slashes. */
static void expand(const char *pattern, pack_strings *patterns) {
    enum { MOST = 256 };
    const char *close = strchr(pattern, '}'), *open = close;
    if (patterns->count >= MOST) {
        return;
    }
    *PACK_ADD(*patterns) = pattern;
    while (open && *open != '{') {
        open = open > pattern ? open - 1 : NULL;
    }
    if (open && memchr(open, ',', (size_t)(close - open))) {
        pack_strings choices = pack_words(pack_copy(open + 1, (size_t)(close - open) - 1), ",");
        PACK_EACH(pack_string, choice, choices) {
            expand(pack_text("%.*s%s%s", (int)(open - pattern), pattern, *choice + strspn(*choice, " "), close + 1),
                   patterns);
        }
    } else if (strstr(pattern, "/**/")) {
        *PACK_ADD(*patterns) = pack_replace(pattern, "/**/", "/");
    }
}

void pack_expand_patterns(const pack_strings *typed, pack_strings *patterns) {
    PACK_EACH(pack_string, pattern, *typed) {
        pack_strings expanded = {0};
        expand(*pattern, &expanded);
        PACK_EACH(pack_string, one, expanded) {
            *PACK_ADD(*patterns) = *one;
        }
    }
}

bool pack_is_named(const pack_strings *patterns, const char *path) {
    PACK_EACH(pack_string, pattern, *patterns) {
        if (names(*pattern, path)) {
            return true;
        }
    }
    return false;
}

/* ---- Near misses ---- */

/* The first of `paths` that the pattern names, or null. */
static const char *first_named(const char *pattern, const pack_strings *paths) {
    pack_strings patterns = {0};
    expand(pattern, &patterns);
    PACK_EACH(pack_string, path, *paths) {
        if (pack_is_named(&patterns, *path)) {
            return *path;
        }
    }
    return NULL;
}

/* "game/saves", "../game/saves" and "C:/work/game/saves" all mean "/saves" in the folder "game". */
static void guess_from_outside(const char *pattern, const char *folder, pack_strings *guesses) {
    const char *name = pack_lower(pack_text("/%s/", pack_base_name(folder))), *whole = pack_text("/%s", pattern);
    const char *lower = pack_lower(whole);
    for (const char *found = lower; (found = strstr(found, name)); found++) {
        *PACK_ADD(*guesses) = whole + (found - lower) + strlen(name) - 1;
    }
}

/* Another spelling of a single pattern that names one of `paths`, or null. */
static const char *respell(const pack_walk *walk, const char *pattern, const pack_strings *paths) {
    pack_strings guesses = {0};
    guess_from_outside(pattern, pack_real_path(walk->folder), &guesses);
    guess_from_outside(pattern, walk->folder, &guesses);
    if (strstr(pattern, "/.")) {
        /* It is a regular expression, whose backslash was read as a slash. */
        const char *plain = pack_replace(pack_replace(pattern, ".*", "*"), "/.", ".");
        *PACK_ADD(guesses) = pack_text("%s%s", *plain == '.' ? "*" : "",
                                       pack_escape(plain, "^$()|", (pack_string[]){"", "", "{", "}", ","}));
    }
    if (pack_matches(pattern, "obj bin lib res out")) {
        return NULL; /* These are folders of a build far more often than extensions. */
    }
    if (!strpbrk(pattern, "/*")) {
        *PACK_ADD(guesses) = pack_text(*pattern == '.' ? "*%s" : "*.%s", pattern);
    } else if (*pattern != '/') {
        *PACK_ADD(guesses) = pack_text("**/%s", pattern);
    }
    *PACK_ADD(guesses) = pack_replace(pattern, "//", "/");
    PACK_EACH(pack_string, guess, guesses) {
        if (first_named(*guess, paths)) {
            return *guess;
        }
    }
    return NULL;
}

/* The same for a list that lacks its commas, is in quotes as a whole, has a comment, or is written as in JSON. */
static const char *respell_list(const pack_walk *walk, const char *pattern, const pack_strings *paths) {
    const char *comment = strstr(pattern, " #");
    pack_strings parts = {0};
    pack_split(comment ? pack_copy(pattern, (size_t)(comment - pattern)) : pattern, &parts);
    const char *list = pack_join(&parts, ";");
    const char *const separators[] = {";|", "; |", ";|\"'[]", "; |\"'[]():"};
    for (size_t i = 0; i < CLI_COUNT(separators); i++) {
        pack_strings items = pack_words(list, separators[i]);
        bool names_any = false;
        PACK_EACH(pack_string, item, items) {
            pack_strings words = pack_words(*item, " ");
            *item = pack_join(&words, " ");
            const char *better = first_named(*item, paths) ? *item : respell(walk, *item, paths);
            names_any |= better != NULL;
            *item = better ? better : *item;
        }
        if (names_any) {
            return pack_join(&items, ", ");
        }
    }
    return NULL;
}

static bool check_exclusion(const pack_walk *walk, const char *pattern, const pack_strings *packed) {
    const char *better = respell(walk, pattern, packed);
    better = better ? better : respell_list(walk, pattern, packed);
    if (*pattern == '!') {
        cli_error("'exclude' has no exceptions such as '%s'; write 'include = %s'", pattern, pattern + 1);
    } else if (better) {
        cli_error("'exclude = %s' names nothing in %s; write 'exclude = %s', or take it out", pattern, walk->folder,
                  better);
    } else {
        cli_warning("'exclude = %s' names nothing in %s", pattern, walk->folder);
    }
    return *pattern != '!' && !better;
}

size_t pack_check_exclusions(const pack_walk *walk, const pack_files *files, const pack_omissions *omitted) {
    pack_strings packed = {0}, left_out = {0};
    size_t errors = 0;
    PACK_EACH(pack_file, file, *files) {
        *PACK_ADD(packed) = file->path;
    }
    PACK_EACH(pack_omission, omission, *omitted) {
        *PACK_ADD(left_out) = omission->path;
    }
    PACK_EACH(pack_string, pattern, walk->exclude) {
        bool is_used = first_named(*pattern, &left_out) || first_named(*pattern, &packed);
        /* People name these to be safe, whether or not there are any. */
        bool is_precaution = !strpbrk(*pattern, " ;|") && pack_why_private(*pattern, NULL);
        errors += !is_used && !is_precaution && !check_exclusion(walk, *pattern, &packed);
    }
    PACK_EACH(pack_string, pattern, walk->include) {
        if (!first_named(*pattern, &packed)) {
            cli_warning("'include = %s' names nothing that is packed; if its folder is left out, name that", *pattern);
        }
    }
    return errors;
}
