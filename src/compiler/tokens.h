/* The preprocessor's result: the tokens of a source with its includes read and its macros expanded. */
#ifndef TASSEL_COMPILER_TOKENS_H
#define TASSEL_COMPILER_TOKENS_H

#include "compiler/context.h"

/* A punctuator of one character has that character as its kind. */
enum {
    TSLI_TOKEN_END = 0,
    TSLI_TOKEN_NAME = 128,
    TSLI_TOKEN_NUMBER,    /* as written: "0x1F", "1.5e-3f", "1.#INF". The swizzle of "1.5.xxx" or "1.xx" is not part */
    TSLI_TOKEN_STRING,    /* its content, with escapes resolved */
    TSLI_TOKEN_CHARACTER, /* the same for 'a' */
    TSLI_TOKEN_INCREMENT,
    TSLI_TOKEN_DECREMENT,
    TSLI_TOKEN_AND,
    TSLI_TOKEN_OR,
    TSLI_TOKEN_EQUAL,
    TSLI_TOKEN_NOT_EQUAL,
    TSLI_TOKEN_LESS_EQUAL,
    TSLI_TOKEN_GREATER_EQUAL,
    TSLI_TOKEN_SHIFT_LEFT,
    TSLI_TOKEN_SHIFT_RIGHT,
    TSLI_TOKEN_SCOPE, /* :: */
    TSLI_TOKEN_ADD_ASSIGN,
    TSLI_TOKEN_SUBTRACT_ASSIGN,
    TSLI_TOKEN_MULTIPLY_ASSIGN,
    TSLI_TOKEN_DIVIDE_ASSIGN,
    TSLI_TOKEN_MODULO_ASSIGN,
    TSLI_TOKEN_AND_ASSIGN,
    TSLI_TOKEN_OR_ASSIGN,
    TSLI_TOKEN_XOR_ASSIGN,
    TSLI_TOKEN_SHIFT_LEFT_ASSIGN,
    TSLI_TOKEN_SHIFT_RIGHT_ASSIGN,
    TSLI_TOKEN_PRIVATE /* from here on, kinds that never leave the preprocessor */
};

enum {
    TSLI_TOKEN_ROW_MAJOR = 1,   /* #pragma pack_matrix(row_major) is in force */
    TSLI_TOKEN_COLUMN_MAJOR = 2 /* or its opposite; the higher bits are the preprocessor's own */
};

typedef struct tsli_token {
    uint16_t kind, flags;
    tsli_place place;
    tsli_name *name; /* of a name, number, string or character; else null */
} tsli_token;

/* Reads the desc's source and defines. The last token is TSLI_TOKEN_END. */
const tsli_token *tsli_preprocess(tsli_compiler *c);

/* The same as text, which compiles as the source does and keeps its lines in messages. */
tsli_text tsli_preprocess_to_text(tsli_compiler *c);

/* Such as "+=" or "the end of the file", for messages. */
const char *tsli_token_spelling(tsli_compiler *c, const tsli_token *token);

#endif
