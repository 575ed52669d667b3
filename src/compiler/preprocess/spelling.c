/* Tokens as text. */
#include "compiler/preprocess/lexer.h"

void tsli_put_token(tsli_compiler *c, tsli_text *text, const tsli_token *token) {
    static const char *const operators[] = {"++", "--", "&&", "||", "==", "!=", "<=", ">=", "<<",  ">>",  "::",
                                            "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "##"};
    _Static_assert(TSLI_COUNT(operators) == TSLI_TOKEN_PASTE - TSLI_TOKEN_INCREMENT + 1, "one for each kind");
    if (token->name) {
        tsli_put_bytes(c, text, token->name->text, token->name->length);
    } else if (token->kind >= TSLI_TOKEN_INCREMENT) {
        tsli_put(c, text, operators[token->kind - TSLI_TOKEN_INCREMENT]);
    } else {
        tsli_put_bytes(c, text, &(char){(char)token->kind}, 1);
    }
}

const char *tsli_token_spelling(tsli_compiler *c, const tsli_token *token) {
    if (token->kind == TSLI_TOKEN_END) {
        return "the end of the file";
    }
    tsli_text text = {0};
    tsli_put_token(c, &text, token);
    return text.items;
}

/* Reads up to `most` digits. */
static char spelling_code(const char **at, const char *end, unsigned base, int most) {
    unsigned code = 0;
    for (; most > 0 && *at < end; most--, ++*at) {
        unsigned digit = tsli_digit_value(**at);
        if (digit >= base) {
            break;
        }
        code = code * base + digit;
    }
    return (char)(code & 0xFF);
}

/* `at` is after the backslash. An escape that C lacks stands for its letter. */
static char spelling_escape(const char **at, const char *end) {
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    if (tsli_digit_value(**at) < 8) {
        return spelling_code(at, end, 8, 3);
    }
    char letter = *(*at)++;
    if (letter == 'x' && *at < end && tsli_digit_value(**at) < 16) {
        return spelling_code(at, end, 16, 2);
    }
    const char *known = strchr(letters, letter);
    return *(known ? &meanings[known - letters] : &letter);
}

tsli_name *tsli_unquote(tsli_compiler *c, const tsli_token *token) {
    const char *at = token->name->text + 1, *end = at + token->name->length - 2;
    if (!strchr(at, '\\')) {
        return tsli_intern(c, at, (size_t)(end - at));
    }
    char *bytes = TSLI_NEW(c, char, token->name->length);
    size_t size = 0;
    while (at < end) {
        bytes[size] = *at++;
        if (bytes[size] == '\\' && at < end) {
            bytes[size] = spelling_escape(&at, end);
        }
        size++;
    }
    if (token->kind == TSLI_TOKEN_CHARACTER) {
        return tsli_intern(c, bytes, size);
    }
    tsli_text text = {0};
    tsli_put_as_utf8(c, &text, bytes, size);
    return tsli_intern(c, text.items, text.count);
}
