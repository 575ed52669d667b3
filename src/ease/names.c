/* A name is squeezed to its lower-case letters, which must be a family and a mode in either order. */
#include "ease/names.h"

#include "core/error.h"
#include "core/text.h"

#include <string.h>

/* Longer than any name. */
#define NAMES_SIZE 40
#define NAMES_OF(family) family "-in", family "-out", family "-in-out", family "-out-in"

static const char *const names_of_eases[EASE_COUNT] = {
    "linear",          "step",           NAMES_OF("sine"), NAMES_OF("quad"), NAMES_OF("cubic"),   NAMES_OF("quart"),
    NAMES_OF("quint"), NAMES_OF("expo"), NAMES_OF("circ"), NAMES_OF("back"), NAMES_OF("elastic"), NAMES_OF("bounce"),
};

/* Each family's name, and the other one that libraries give it. */
static const char *const names_of_families[][2] = {
    {"sine", "sinusoidal"},  {"quad", "quadratic"}, {"cubic", "cube"}, {"quart", "quartic"}, {"quint", "quintic"},
    {"expo", "exponential"}, {"circ", "circular"},  {"back", "back"},  {"elastic", "elast"}, {"bounce", "bounce"},
};

static const char *const names_of_modes[EASE_MODES] = {"in", "out", "inout", "outin"};

typedef struct names_key {
    char text[NAMES_SIZE];
} names_key;

const char *tsl_ease_name(tsl_ease ease) {
    return ease >= 0 && ease < EASE_COUNT ? names_of_eases[ease] : NULL;
}

/* Drops case and separators. What is too long is cut, and then matches nothing. */
static names_key names_squeeze(const char *text, size_t length) {
    names_key key = {{0}};
    for (size_t i = 0, kept = 0; i < length && kept < NAMES_SIZE - 1; i++) {
        if (text[i] == '\0') {
            key.text[kept++] = '?';
        } else if (!strchr("-_. \t\r\n", text[i])) {
            key.text[kept++] = tsli_small_letter(text[i]);
        }
    }
    return key;
}

/* Also drops what says nothing about the curve, as in TSL_EASE_QUAD_IN and Quad.easeIn. */
static names_key names_essence(names_key key) {
    static const char *const fillers[] = {"tsl", "ease"};
    for (size_t i = 0; i < TSLI_COUNT(fillers); i++) {
        char *at = strstr(key.text, fillers[i]);
        if (at) {
            const char *rest = at + strlen(fillers[i]);
            memmove(at, rest, strlen(rest) + 1);
        }
    }
    return key;
}

/* There are this many ways to spell a curve: two names for the family, in two orders. */
#define NAMES_SPELLINGS 4

static names_key names_spell(tsl_ease ease, int spelling) {
    const char *family = ease < TSL_EASE_SINE_IN
                             ? names_of_eases[ease]
                             : names_of_families[(ease - TSL_EASE_SINE_IN) / EASE_MODES][spelling / 2];
    const char *mode = ease < TSL_EASE_SINE_IN ? "" : names_of_modes[ease_mode(ease)];
    names_key key = {{0}};
    size_t family_length = strlen(family), mode_length = strlen(mode);
    memcpy(key.text + (spelling % 2 ? mode_length : 0), family, family_length);
    memcpy(key.text + (spelling % 2 ? 0 : family_length), mode, mode_length);
    return key;
}

bool tsli_ease_find(const char *text, size_t length, tsl_ease *ease) {
    names_key key = names_essence(names_squeeze(text, length));
    for (tsl_ease each = 0; each < EASE_COUNT; each++) {
        for (int spelling = 0; spelling < NAMES_SPELLINGS; spelling++) {
            if (strcmp(key.text, names_spell(each, spelling).text) == 0) {
                *ease = each;
                return true;
            }
        }
    }
    return false;
}

static const char *names_nearest(names_key typed, const char *const *others) {
    const char *nearest = NULL;
    int least = 2 * NAMES_SIZE;
    for (; others && *others; others++) {
        int distance = tsli_spelling_distance(typed.text, names_squeeze(*others, strcspn(*others, "(")).text);
        if (distance < least) {
            least = distance;
            nearest = *others;
        }
    }
    names_key essence = names_essence(typed);
    for (tsl_ease ease = 0; ease < EASE_COUNT; ease++) {
        for (int spelling = 0; spelling < NAMES_SPELLINGS; spelling++) {
            int distance = tsli_spelling_distance(essence.text, names_spell(ease, spelling).text);
            if (distance < least) {
                least = distance;
                nearest = names_of_eases[ease];
            }
        }
    }
    return nearest;
}

tsl_status tsli_ease_refuse_name(const char *text, size_t length, const char *const *others, uint32_t line,
                                 uint32_t column, tsl_error *error) {
    /* A message is one line of UTF-8, whatever the text is. */
    char shown[NAMES_SIZE] = {0};
    for (size_t i = 0; i < length && i < sizeof shown - 1; i++) {
        shown[i] = (char)(text[i] >= ' ' && text[i] <= '~' ? text[i] : '?');
    }
    return TSLI_FAIL_AT(error, TSL_ERROR_FORMAT, line, column, "unknown curve '%s%s'; did you mean %s?", shown,
                        length < sizeof shown ? "" : "...", names_nearest(names_squeeze(text, length), others));
}

tsl_status tsl_ease_parse(const char *text, size_t length, tsl_ease *ease, tsl_error *error) {
    if (!ease || (!text && length > 0)) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "text and ease must not be null");
    }
    return tsli_ease_find(text, length, ease) ? TSL_OK : tsli_ease_refuse_name(text, length, NULL, 1, 1, error);
}
