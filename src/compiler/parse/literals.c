/* Numbers, characters and strings. */
#include "compiler/parse/parser.h"

#include "core/number.h"

#include <math.h>

static uint32_t literals_digit(char letter) {
    char lower = (char)(letter | 0x20);
    return letter >= '0' && letter <= '9' ? (uint32_t)(letter - '0')
           : lower >= 'a' && lower <= 'f' ? (uint32_t)(lower - 'a') + 10
                                          : 16;
}

static tsli_expr *literals_whole(tsli_checker *k, const char *text, uint32_t radix) {
    double value = 0;
    const char *start = text;
    for (; literals_digit(*text) < radix; text++) {
        value = value * radix + literals_digit(*text);
    }
    if (text == start || strspn(text, "uUlL") != strlen(text) || strlen(text) > 3) {
        return NULL;
    }
    /* Too large for 32 bits, it can only have been meant for arithmetic on floats. */
    if (value > UINT32_MAX) {
        return tsli_scalar(k, TSLI_FLOAT, value);
    }
    k->program->has_large_integers |= value > TSLI_LAST_EXACT_INTEGER;
    bool is_unsigned = strpbrk(text, "uU") || (radix != 10 && value > INT32_MAX);
    /* 2147483648 is spared, since a minus makes it the least int. */
    if (!is_unsigned && value > -(double)INT32_MIN) {
        tsli_warn(k->c, k->place, "%s is too large for an int, and wraps to a negative one; add 'u' or '.0'", start);
    }
    return tsli_scalar(k, is_unsigned ? TSLI_UINT : TSLI_INT, value);
}

static tsli_expr *literals_real(tsli_checker *k, const tsli_name *name) {
    double value = 0;
    const char *rest = name->text + tsli_number_read(name->text, name->length, &value);
    if (strncmp(rest, "#INF", 4) == 0) {
        value = HUGE_VAL;
        rest += 4;
    }
    if (rest[0] && (rest[1] || !strchr("fFhHlL", rest[0]))) {
        return NULL;
    }
    return tsli_scalar(k, TSLI_FLOAT, value);
}

static tsli_expr *literals_number(tsli_checker *k, const tsli_name *name) {
    const char *text = name->text;
    tsli_expr *number;
    if (text[0] == '0' && (text[1] | 0x20) == 'x') {
        number = literals_whole(k, text + 2, 16);
    } else if (strpbrk(text, ".eEfFhH")) {
        number = literals_real(k, name);
    } else {
        number = literals_whole(k, text, text[0] == '0' ? 8 : 10);
    }
    return number ? number : TSLI_REJECT(k, "'%s' is not a number", text);
}

tsli_expr *tsli_parse_literal(tsli_parser *p) {
    const tsli_token *token = tsli_take(p);
    tsli_checker *k = tsli_at(p, token);
    if (token->kind == TSLI_TOKEN_NUMBER) {
        return literals_number(k, token->name);
    }
    if (token->kind == TSLI_TOKEN_CHARACTER) {
        return token->name->length == 1 ? tsli_scalar(k, TSLI_INT, (unsigned char)token->name->text[0])
                                        : TSLI_REJECT(k, "a character literal holds one ASCII character");
    }
    tsli_text text = {0};
    tsli_put(p->c, &text, token->name->text);
    while (p->at->kind == TSLI_TOKEN_STRING) {
        tsli_put(p->c, &text, tsli_take(p)->name->text);
    }
    tsli_expr *string = tsli_new_expr(k, TSLI_EXPR_STRING, &tsli_string_type, NULL, 0);
    string->string = text.items;
    string->is_constant = false;
    return string;
}
