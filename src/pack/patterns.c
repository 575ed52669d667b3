/* Shell patterns. Windows has no fnmatch, and a manifest must mean the same on every system. */
#include "system.h"

static uint32_t next_folded(const char **text) {
    return pack_upper_case(pack_next_character(text));
}

/* The bracket that closes the set which `pattern` opens, or null. A set's first member may itself be a bracket. */
static const char *end_of_set(const char *pattern, const char *end) {
    const char *second = pattern + 2 + (pattern[1] == '!' || pattern[1] == '^');
    for (const char *c = second; c < end; c++) {
        if (*c == ']') {
            return c;
        }
    }
    return NULL;
}

static bool is_in_set(uint32_t character, const char *set, const char *close) {
    bool is_inverted = *set == '!' || *set == '^', is_member = false;
    for (set += is_inverted; set < close;) {
        uint32_t first = next_folded(&set), last = first;
        if (*set == '-' && set + 1 < close) {
            set++;
            last = next_folded(&set);
        }
        is_member |= character >= first && character <= last;
    }
    return is_member != is_inverted;
}

/* Moves past one character of each, and tells whether they match. */
static bool take_character(const char **name, const char **pattern, const char *end) {
    uint32_t character = next_folded(name);
    const char *open = *pattern, *close = *open == '[' ? end_of_set(open, end) : NULL;
    if (close) {
        *pattern = close + 1;
        return is_in_set(character, open + 1, close);
    }
    uint32_t wanted = next_folded(pattern);
    return wanted == '?' || wanted == character;
}

/* Only the last star ever needs to take more, so the time is at most the product of the two lengths. */
static bool matches_range(const char *name, const char *pattern, const char *end) {
    const char *after_star = NULL, *name_at_star = NULL;
    while (*name) {
        if (pattern < end && *pattern == '*') {
            after_star = ++pattern;
            name_at_star = name;
        } else if (pattern == end || !take_character(&name, &pattern, end)) {
            if (!after_star) {
                return false;
            }
            pack_next_character(&name_at_star);
            name = name_at_star;
            pattern = after_star;
        }
    }
    return pattern + strspn(pattern, "*") >= end;
}

bool pack_matches_one(const char *name, const char *pattern) {
    return matches_range(name, pattern, pattern + strlen(pattern));
}

bool pack_matches(const char *name, const char *patterns) {
    while (*patterns) {
        const char *end = patterns + strcspn(patterns, " ");
        if (matches_range(name, patterns, end)) {
            return true;
        }
        patterns = end + (*end == ' ');
    }
    return false;
}

bool pack_matches_any(const char *name, const pack_strings *patterns) {
    PACK_EACH(pack_string, pattern, *patterns) {
        if (pack_matches_one(name, *pattern)) {
            return true;
        }
    }
    return false;
}
