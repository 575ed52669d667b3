#include "compiler/preprocess/lexer.h"

static inline bool lexer_is_digit(char ch) {
    return (unsigned char)(ch - '0') < 10;
}

/* A letter, a digit or an underscore. */
static inline bool lexer_is_word(char ch) {
    static const uint64_t bits[4] = {UINT64_C(0x03FF000000000000), UINT64_C(0x07FFFFFE87FFFFFE)};
    return bits[(unsigned char)ch >> 6] >> (ch & 63) & 1;
}

tsli_lexer tsli_lexer_start(tsli_compiler *c, const tsli_file *file) {
    TSLI_LIST(uint32_t) splices = {0};
    char *joined = NULL;
    uint32_t size = 0;
    const char *from = file->text;
    for (const char *at = from; (at = strchr(at, '\\')) != NULL; at++) {
        if (at[1] == '\n') {
            joined = joined ? joined : TSLI_NEW(c, char, file->size);
            memcpy(joined + size, from, (size_t)(at - from));
            size += (uint32_t)(at - from);
            TSLI_PUSH(c, &splices, size);
            from = at + 2;
        }
    }
    if (joined) {
        memcpy(joined + size, from, strlen(from) + 1);
    }
    TSLI_PUSH(c, &splices, UINT32_MAX);
    const char *text = joined ? joined : file->text;
    return (tsli_lexer){.text = text, .at = text, .splice = splices.items, .origin = file->first};
}

/* ---- Blanks ---- */

/* The length of a blank that code picks up from web pages and word processors, or 0: a no-break, ideographic or
 * zero-width space, or the byte-order mark of a file that was joined to another. */
static size_t lexer_wide_blank(const char *at) {
    static const char *const blanks[] = {"\xC2\xA0", "\xE3\x80\x80", "\xE2\x80\x8B", "\xE2\x80\xAF", "\xEF\xBB\xBF"};
    for (size_t i = 0; i < TSLI_COUNT(blanks); i++) {
        if (strncmp(at, blanks[i], strlen(blanks[i])) == 0) {
            return strlen(blanks[i]);
        }
    }
    return 0;
}

/* Warns if a backslash has joined code to the line comment from `start` to `end`. In Shift-JIS, Big5 and GBK the second
 * byte of many characters is a backslash, so the author may never have seen one. */
TSLI_NOINLINE static void lexer_check_comment(tsli_compiler *c, tsli_lexer lexer, const char *start, const char *end) {
    lexer.at = start;
    tsli_lexer_place(&lexer);
    while (*lexer.splice < (uint32_t)(end - lexer.text)) {
        lexer.at = lexer.text + *lexer.splice;
        const char *joined = lexer.at + strspn(lexer.at, " \t");
        tsli_place after_splice = tsli_lexer_place(&lexer);
        if (joined != end && strncmp(joined, "//", 2) != 0) {
            tsli_warn(c, after_splice - 2, "this comment ends in a backslash, so the next line is part of it");
            return;
        }
    }
}

static const char *lexer_skip_comment(tsli_compiler *c, tsli_lexer *lexer, const char *at) {
    if (at[1] == '/') {
        const char *end = at + strcspn(at, "\n");
        if (*lexer->splice < (uint32_t)(end - lexer->text)) {
            lexer_check_comment(c, *lexer, at, end);
        }
        return end;
    }
    for (const char *star = at + 2; (star = strchr(star, '*')) != NULL; star++) {
        if (star[1] == '/') {
            return star + 2;
        }
    }
    lexer->at = at;
    tsli_fatal(c, TSL_ERROR_FORMAT, tsli_lexer_place(lexer), "this comment has no end");
}

TSLI_INLINE const char *lexer_skip_blanks(tsli_compiler *c, tsli_lexer *lexer) {
    for (const char *at = lexer->at;;) {
        while (*at == ' ' || *at == '\t') {
            at++;
        }
        if (*at == '/' && (at[1] == '/' || at[1] == '*')) {
            at = lexer_skip_comment(c, lexer, at);
        } else if (TSLI_UNLIKELY(*at == '\v' || *at == '\f')) {
            at++;
        } else if (TSLI_UNLIKELY(*at & 0x80) && lexer_wide_blank(at)) {
            at += lexer_wide_blank(at);
        } else {
            return at;
        }
    }
}

/* ---- Tokens ---- */

static inline const char *lexer_word_end(const char *at) {
    while (lexer_is_word(*at)) {
        at++;
    }
    return at;
}

static const char *lexer_digits_end(const char *at) {
    while (lexer_is_digit(*at)) {
        at++;
    }
    return at;
}

/* Its digits may be missing, as in 1e-##n. */
static const char *lexer_exponent_end(const char *at) {
    if (*at != 'e' && *at != 'E') {
        return at;
    }
    return lexer_digits_end(at + 1 + (at[1] == '+' || at[1] == '-'));
}

/* Any letters that follow are part of it, so that 2D is one token to paste, and 1x is one mistake. */
static const char *lexer_number_end(const char *at) {
    at = lexer_digits_end(at);
    if (*at == '.') {
        if (at[1] && strchr("xyzwrgba_", at[1])) {
            return at;
        }
        at = strncmp(at + 1, "#INF", 4) == 0 ? at + 2 : lexer_digits_end(at + 1);
    }
    return lexer_word_end(lexer_exponent_end(at));
}

/* Just past the closing quote, or else at the end of the line. */
static const char *lexer_quote_end(const char *at, bool *closed) {
    char quote = *at++;
    while (*at != quote && *at != '\n' && *at != '\0') {
        at += at[0] == '\\' && at[1] != '\n' && at[1] != '\0' ? 2 : 1;
    }
    *closed = *at == quote;
    return at + *closed;
}

/* The kinds that an operator's character gives when it is doubled, followed by =, and both. */
static const struct {
    uint8_t doubled, assigning, both;
} lexer_operators[128] = {
    ['+'] = {TSLI_TOKEN_INCREMENT, TSLI_TOKEN_ADD_ASSIGN, 0},
    ['-'] = {TSLI_TOKEN_DECREMENT, TSLI_TOKEN_SUBTRACT_ASSIGN, 0},
    ['*'] = {0, TSLI_TOKEN_MULTIPLY_ASSIGN, 0},
    ['/'] = {0, TSLI_TOKEN_DIVIDE_ASSIGN, 0},
    ['%'] = {0, TSLI_TOKEN_MODULO_ASSIGN, 0},
    ['&'] = {TSLI_TOKEN_AND, TSLI_TOKEN_AND_ASSIGN, 0},
    ['|'] = {TSLI_TOKEN_OR, TSLI_TOKEN_OR_ASSIGN, 0},
    ['^'] = {0, TSLI_TOKEN_XOR_ASSIGN, 0},
    ['='] = {0, TSLI_TOKEN_EQUAL, 0},
    ['!'] = {0, TSLI_TOKEN_NOT_EQUAL, 0},
    ['<'] = {TSLI_TOKEN_SHIFT_LEFT, TSLI_TOKEN_LESS_EQUAL, TSLI_TOKEN_SHIFT_LEFT_ASSIGN},
    ['>'] = {TSLI_TOKEN_SHIFT_RIGHT, TSLI_TOKEN_GREATER_EQUAL, TSLI_TOKEN_SHIFT_RIGHT_ASSIGN},
    [':'] = {TSLI_TOKEN_SCOPE, 0, 0},
    ['#'] = {TSLI_TOKEN_PASTE, 0, 0},
};

TSLI_INLINE const char *lexer_operator(const char *at, tsli_token *token) {
    unsigned char first = (unsigned char)*at;
    if (at[1] == at[0] && lexer_operators[first].doubled) {
        bool both = at[2] == '=' && lexer_operators[first].both;
        token->kind = both ? lexer_operators[first].both : lexer_operators[first].doubled;
        return at + 2 + both;
    }
    bool assigning = at[1] == '=' && lexer_operators[first].assigning;
    token->kind = assigning ? lexer_operators[first].assigning : first;
    return at + 1 + assigning;
}

TSLI_INLINE const char *lexer_scan(tsli_compiler *c, const char *at, tsli_token *token) {
    const char *end = at + 1;
    if (lexer_is_digit(*at) || (*at == '.' && lexer_is_digit(at[1]))) {
        token->kind = TSLI_TOKEN_NUMBER;
        end = lexer_number_end(at);
    } else if (lexer_is_word(*at)) {
        token->kind = TSLI_TOKEN_NAME;
        end = lexer_word_end(end);
    } else if (*at == '"' || *at == '\'') {
        bool closed;
        end = lexer_quote_end(at, &closed);
        token->kind = !closed ? TSLI_TOKEN_STRAY : *at == '"' ? TSLI_TOKEN_STRING : TSLI_TOKEN_CHARACTER;
    } else if (*at > ' ' && *at <= '~' && *at != '$' && *at != '@' && *at != '\\' && *at != '`') {
        token->name = NULL;
        return lexer_operator(at, token);
    } else {
        token->kind = TSLI_TOKEN_STRAY;
        while (*end & 0x80) {
            end++;
        }
    }
    token->name = tsli_intern(c, at, (size_t)(end - at));
    return end;
}

const char *tsli_scan_token(tsli_compiler *c, const char *at, tsli_token *token) {
    return lexer_scan(c, at, token);
}

tsli_token tsli_lex(tsli_compiler *c, tsli_lexer *lexer) {
    const char *at = lexer_skip_blanks(c, lexer);
    tsli_token token = {.flags = at != lexer->at ? TSLI_TOKEN_SPACED : 0};
    lexer->at = at;
    token.place = tsli_lexer_place(lexer);
    if (*at != '\n' && *at != '\0') {
        lexer->at = lexer_scan(c, at, &token);
    }
    return token;
}

char tsli_lex_peek(tsli_compiler *c, tsli_lexer *lexer) {
    lexer->at = lexer_skip_blanks(c, lexer);
    return *lexer->at;
}

void tsli_lex_skip_line(tsli_compiler *c, tsli_lexer *lexer) {
    const char *at = lexer->at, *stops = "\n/\"'";
    while (*(at += strcspn(at, stops)) != '\n' && *at != '\0') {
        if (*at == '/') {
            at = at[1] == '/' || at[1] == '*' ? lexer_skip_comment(c, lexer, at) : at + 1;
            continue;
        }
        bool closed;
        const char *end = lexer_quote_end(at, &closed);
        /* After a lone apostrophe the line is prose, in which a comment may still start. */
        stops = closed ? stops : "\n/";
        at = closed ? end : at + 1;
    }
    lexer->at = at;
}
