/* Collects the preprocessor's tokens for the parser. */
#include "compiler/preprocess/preprocessor.h"

static void preprocess_refuse(tsli_compiler *c, tsli_token token) {
    const char *text = token.name ? token.name->text : "#";
    if (*text == '"' || *text == '\'') {
        tsli_error(c, token.place, "this %s is not closed on its line", *text == '"' ? "string" : "quote");
    } else if (*text == '\\') {
        tsli_error(c, token.place, "a backslash continues a line only as its very last character");
    } else if (*text == '#') {
        tsli_error(c, token.place, "'#' starts a directive only at the start of a line");
    } else if ((unsigned char)*text < ' ' || *text == 0x7F) {
        tsli_error(c, token.place, "the control character 0x%02X cannot be used here", (unsigned)*text);
    } else {
        tsli_error(c, token.place, "'%s' can be used only in a comment or a string", text);
    }
}

/* Just after the last thing that the source says, so that a message about its end shows a line worth seeing. */
static tsli_place preprocess_end(const tsli_file *file) {
    uint32_t size = file->size;
    while (size > 0 && (unsigned char)file->text[size - 1] <= ' ') {
        size--;
    }
    return file->first + size;
}

tsli_preprocessor *tsli_start_preprocessor(tsli_compiler *c) {
    tsli_preprocessor *pp = TSLI_NEW(c, tsli_preprocessor, 1);
    pp->c = c;
    pp->pragma_operator = tsli_intern(c, "_Pragma", strlen("_Pragma"));
    tsli_open_source(pp);
    tsli_predefine(pp);
    return pp;
}

tsli_token tsli_next_preprocessed(tsli_preprocessor *pp) {
    for (;;) {
        tsli_token token = tsli_next_expanded(pp);
        if (token.kind == TSLI_TOKEN_END) {
            tsli_close_groups(pp);
            if (pp->in == pp->open) {
                return token;
            }
            pp->in--;
        } else if (TSLI_UNLIKELY(token.kind == '#' || token.kind >= TSLI_TOKEN_PRIVATE)) {
            preprocess_refuse(pp->c, token);
        } else if (TSLI_UNLIKELY(token.name == pp->pragma_operator)) {
            tsli_obey_pragma_operator(pp, token.place);
        } else {
            return token;
        }
    }
}

const tsli_token *tsli_preprocess(tsli_compiler *c) {
    tsli_preprocessor *pp = tsli_start_preprocessor(c);
    tsli_tokens tokens = {.capacity = pp->in->file->size / 4 + 64}; /* enough for most sources */
    tokens.items = TSLI_NEW(c, tsli_token, tokens.capacity);
    for (tsli_token token; (token = tsli_next_preprocessed(pp)).kind != TSLI_TOKEN_END;) {
        token.flags = pp->packing;
        if (token.kind == TSLI_TOKEN_STRING || token.kind == TSLI_TOKEN_CHARACTER) {
            tsli_spend_expansion(pp, token.name->length / 16, token.place);
            token.name = tsli_unquote(c, &token);
        }
        TSLI_PUSH(c, &tokens, token);
    }
    TSLI_PUSH(c, &tokens, (tsli_token){.place = preprocess_end(pp->in->file)});
    return tokens.items;
}
