/* The expansion of macros, by the rules of C11 6.10.3. A use is replaced by its body with the arguments put in, and
 * that is then read in its turn; the macro is switched off until reading has left it. */
#include "compiler/preprocess/preprocessor.h"

typedef struct expand_argument {
    uint32_t first, count;                   /* in the call's `given` */
    uint32_t expanded_first, expanded_count; /* in its `expanded`, once that is needed */
    bool is_expanded;
} expand_argument;

/* One use of a macro. The lists are kept for the next use at the same depth. */
typedef struct tsli_macro_call {
    tsli_token use;
    const tsli_macro *macro;
    TSLI_LIST(expand_argument) arguments;
    tsli_tokens given, expanded, result;
} expand_call;

void tsli_spend_expansion(tsli_preprocessor *pp, uint32_t amount, tsli_place place) {
    if (amount > TSLI_MAX_EXPANSION - pp->spent) {
        tsli_fatal(pp->c, TSL_ERROR_LIMIT, place, "macros expand to more than %d tokens", TSLI_MAX_EXPANSION);
    }
    pp->spent += amount;
}

/* ---- Reading ---- */

static tsli_expansion *expand_push(tsli_preprocessor *pp, tsli_place place) {
    if (pp->depth == TSLI_MAX_MACRO_DEPTH) {
        tsli_fatal(pp->c, TSL_ERROR_LIMIT, place, "macros nest more than %d deep", TSLI_MAX_MACRO_DEPTH);
    }
    if (pp->depth == pp->expansions.count) {
        TSLI_PUSH(pp->c, &pp->expansions, (tsli_expansion){0});
    }
    return &pp->expansions.items[pp->depth++];
}

static void expand_aim(tsli_expansion *expansion, const tsli_token *tokens, uint32_t count, tsli_macro *macro) {
    expansion->at = tokens;
    expansion->end = count ? tokens + count : tokens;
    expansion->macro = macro;
}

void tsli_begin_tokens(tsli_preprocessor *pp, const tsli_token *tokens, uint32_t count, tsli_place place) {
    expand_aim(expand_push(pp, place), tokens, count, NULL);
}

void tsli_end_tokens(tsli_preprocessor *pp) {
    for (tsli_macro *macro; (macro = pp->expansions.items[--pp->depth].macro) != NULL;) {
        macro->is_being_read = false;
    }
}

/* Leaves the macros that have been read to their ends. Null means that the next token is the file's. */
static inline tsli_expansion *expand_innermost(tsli_preprocessor *pp) {
    for (; pp->depth > 0; pp->depth--) {
        tsli_expansion *expansion = &pp->expansions.items[pp->depth - 1];
        if (expansion->at != expansion->end || !expansion->macro) {
            return expansion;
        }
        expansion->macro->is_being_read = false;
    }
    return NULL;
}

TSLI_INLINE tsli_token expand_next(tsli_preprocessor *pp) {
    tsli_expansion *expansion = expand_innermost(pp);
    if (!expansion) {
        return tsli_next_in_file(pp);
    }
    if (expansion->at == expansion->end) {
        return (tsli_token){0};
    }
    tsli_token token = *expansion->at++;
    if (token.name && token.name->macro && token.name->macro->is_being_read) {
        token.flags |= TSLI_TOKEN_SPENT;
    }
    return token;
}

tsli_token tsli_next_unexpanded(tsli_preprocessor *pp) {
    return expand_next(pp);
}

static bool expand_sees_bracket(tsli_preprocessor *pp) {
    const tsli_expansion *expansion = expand_innermost(pp);
    if (expansion) {
        return expansion->at != expansion->end && expansion->at->kind == '(';
    }
    tsli_lexer ahead = pp->in->lexer;
    while (tsli_lex_peek(pp->c, &ahead) == '\n') {
        ahead.at++;
    }
    return *ahead.at == '(';
}

/* ---- Arguments ---- */

static bool expand_check_count(tsli_compiler *c, expand_call *call) {
    const tsli_macro *macro = call->macro;
    uint32_t given = call->arguments.count, least = macro->parameter_count - macro->is_variadic;
    if (macro->is_variadic && given == least) {
        TSLI_PUSH(c, &call->arguments, (expand_argument){0});
    } else if (given != macro->parameter_count && (macro->parameter_count > 0 || given > 1 || call->given.count > 0)) {
        tsli_error(c, call->use.place, "the macro '%s' takes %s%u argument%s, not %u", call->use.name->text,
                   macro->is_variadic ? "at least " : "", least, least == 1 ? "" : "s", given);
        return false;
    }
    return true;
}

static bool expand_read_arguments(tsli_preprocessor *pp, expand_call *call) {
    tsli_compiler *c = pp->c;
    expand_next(pp); /* the bracket */
    TSLI_PUSH(c, &call->arguments, (expand_argument){0});
    for (uint32_t brackets = 0;;) {
        tsli_token token = expand_next(pp);
        tsli_spend_expansion(pp, 1, call->use.place);
        bool is_rest = call->macro->is_variadic && call->arguments.count == call->macro->parameter_count;
        if (token.kind == TSLI_TOKEN_END) {
            tsli_error(c, call->use.place, "the arguments of the macro '%s' have no ')'", call->use.name->text);
            return false;
        }
        if (token.kind == ')' && brackets == 0) {
            return expand_check_count(c, call);
        }
        if (token.kind == ',' && brackets == 0 && !is_rest) {
            TSLI_PUSH(c, &call->arguments, (expand_argument){.first = call->given.count});
        } else {
            brackets += token.kind == '(';
            brackets -= token.kind == ')';
            TSLI_PUSH(c, &call->given, token);
            call->arguments.items[call->arguments.count - 1].count++;
        }
    }
}

static void expand_argument_once(tsli_preprocessor *pp, expand_call *call, expand_argument *argument) {
    if (argument->is_expanded || argument->count == 0) {
        return;
    }
    argument->is_expanded = true;
    argument->expanded_first = call->expanded.count;
    tsli_begin_tokens(pp, call->given.items + argument->first, argument->count, call->use.place);
    for (tsli_token token; (token = tsli_next_expanded(pp)).kind != TSLI_TOKEN_END;) {
        TSLI_PUSH(pp->c, &call->expanded, token);
    }
    tsli_end_tokens(pp);
    argument->expanded_count = call->expanded.count - argument->expanded_first;
}

/* ---- New tokens ---- */

static void expand_put_escaped(tsli_compiler *c, tsli_text *text, const char *string) {
    for (; *string; string++) {
        tsli_put(c, text, *string == '"' || *string == '\\' ? "\\" : "");
        tsli_put_bytes(c, text, string, 1);
    }
}

static void expand_add(tsli_preprocessor *pp, expand_call *call, uint16_t kind, const tsli_text *text) {
    tsli_token token = {.kind = kind, .place = call->use.place, .name = tsli_intern(pp->c, text->items, text->count)};
    TSLI_PUSH(pp->c, &call->result, token);
}

static void expand_quote(tsli_preprocessor *pp, expand_call *call, const expand_argument *argument) {
    tsli_compiler *c = pp->c;
    tsli_text text = {0};
    tsli_put(c, &text, "\"");
    for (uint32_t i = 0; i < argument->count; i++) {
        const tsli_token *token = &call->given.items[argument->first + i];
        tsli_spend_expansion(pp, token->name ? token->name->length : 1, call->use.place);
        tsli_put(c, &text, i > 0 && (token->flags & TSLI_TOKEN_SPACED) ? " " : "");
        if (token->name && (token->kind == TSLI_TOKEN_STRING || token->kind == TSLI_TOKEN_CHARACTER)) {
            expand_put_escaped(c, &text, token->name->text);
        } else {
            tsli_put_token(c, &text, token);
        }
    }
    tsli_put(c, &text, "\"");
    expand_add(pp, call, TSLI_TOKEN_STRING, &text);
}

/* Joins the result's token at `right` to the one before it. Microsoft's preprocessors work on text, and effects rely on
 * that with the likes of `a ## .x`, so two that make no single token stay as they are. */
static void expand_paste(tsli_preprocessor *pp, expand_call *call, uint32_t right) {
    tsli_token *tokens = call->result.items, joined = tokens[right - 1];
    tsli_text text = {0};
    tsli_put_token(pp->c, &text, &tokens[right - 1]);
    tsli_put_token(pp->c, &text, &tokens[right]);
    tsli_spend_expansion(pp, text.count, call->use.place);
    tokens[right].flags &= TSLI_TOKEN_SPENT;
    if (*tsli_scan_token(pp->c, text.items, &joined) == '\0') {
        joined.flags &= TSLI_TOKEN_SPACED;
        tokens[right - 1] = joined;
        memmove(&tokens[right], &tokens[right + 1], (--call->result.count - right) * sizeof *tokens);
    }
}

static void expand_location(tsli_preprocessor *pp, expand_call *call) {
    tsli_location location = tsli_locate(pp->c, call->use.place);
    tsli_text text = {0};
    if (call->macro->kind == TSLI_MACRO_LINE) {
        tsli_print(pp->c, &text, "%u", location.line);
    } else {
        tsli_put(pp->c, &text, "\"");
        expand_put_escaped(pp->c, &text, location.path);
        tsli_put(pp->c, &text, "\"");
    }
    tsli_spend_expansion(pp, text.count, call->use.place);
    expand_add(pp, call, call->macro->kind == TSLI_MACRO_LINE ? TSLI_TOKEN_NUMBER : TSLI_TOKEN_STRING, &text);
}

/* ---- Substitution ---- */

/* Appends what one token of the body stands for. `place` is that token's in this expansion. */
static void expand_piece(tsli_preprocessor *pp, expand_call *call, tsli_token piece, tsli_place place, bool is_pasted) {
    if (piece.kind < TSLI_TOKEN_PARAMETER) {
        piece.place = place;
        TSLI_PUSH(pp->c, &call->result, piece);
        return;
    }
    expand_argument *argument = &call->arguments.items[piece.place];
    if (piece.kind == TSLI_TOKEN_QUOTED_PARAMETER) {
        expand_quote(pp, call, argument);
        return;
    }
    if (!is_pasted) {
        expand_argument_once(pp, call, argument);
    }
    const tsli_tokens *from = is_pasted ? &call->given : &call->expanded;
    uint32_t first = is_pasted ? argument->first : argument->expanded_first;
    uint32_t count = is_pasted ? argument->count : argument->expanded_count;
    tsli_spend_expansion(pp, count, call->use.place);
    for (uint32_t i = 0; i < count; i++) {
        TSLI_PUSH(pp->c, &call->result, from->items[first + i]);
    }
}

static void expand_space_like(tsli_token *token, const tsli_token *model) {
    token->flags = (uint16_t)((token->flags & ~TSLI_TOKEN_SPACED) | (model->flags & TSLI_TOKEN_SPACED));
}

static void expand_body(tsli_preprocessor *pp, expand_call *call) {
    const tsli_macro *macro = call->macro;
    tsli_tokens *result = &call->result;
    uint32_t run = 0; /* where the pieces that are joined by ## start in the result */
    tsli_spend_expansion(pp, macro->body_count + 1, call->use.place);
    tsli_macro_use use = {.place = call->use.place, .name = call->use.name, .body = macro->body_places};
    tsli_place first = macro->body_count > 0 ? tsli_add_macro_use(pp->c, use, macro->body_count) : 0;
    for (uint32_t i = 0; i < macro->body_count; i++) {
        const tsli_token *piece = &macro->body[i];
        if (piece->kind == TSLI_TOKEN_PASTE) {
            continue;
        }
        bool follows = i > 0 && piece[-1].kind == TSLI_TOKEN_PASTE;
        bool leads = i + 1 < macro->body_count && piece[1].kind == TSLI_TOKEN_PASTE;
        uint32_t start = result->count;
        run = follows ? run : start;
        expand_piece(pp, call, *piece, first + i, follows || leads);
        if (result->count > start && start > run) {
            expand_paste(pp, call, start);
        } else if (result->count > start) {
            expand_space_like(&result->items[start], piece);
        } else if (start > run && result->items[start - 1].kind == ',' && macro->is_variadic &&
                   piece->place == macro->parameter_count - 1) {
            result->count--; /* `, ## __VA_ARGS__` with none given */
        }
    }
}

/* Reads the use's arguments, and makes its replacement the next thing to be read. */
static void expand_use(tsli_preprocessor *pp, tsli_token use) {
    if (pp->call_depth == pp->calls.count) {
        expand_call *fresh = TSLI_NEW(pp->c, expand_call, 1);
        TSLI_PUSH(pp->c, &pp->calls, fresh);
    }
    tsli_macro *macro = use.name->macro;
    expand_call *call = pp->calls.items[pp->call_depth++];
    call->use = use;
    call->macro = macro;
    call->arguments.count = call->given.count = call->expanded.count = call->result.count = 0;
    if (macro->kind == TSLI_MACRO_LINE || macro->kind == TSLI_MACRO_FILE) {
        expand_location(pp, call);
    } else if (macro->kind == TSLI_MACRO_OBJECT || expand_read_arguments(pp, call)) {
        expand_body(pp, call);
    }
    pp->call_depth--;
    if (call->result.count > 0) {
        tsli_expansion *expansion = expand_push(pp, use.place);
        tsli_tokens result = call->result;
        call->result = expansion->buffer;
        expansion->buffer = result;
        expand_space_like(result.items, &use);
        expand_aim(expansion, result.items, result.count, macro);
        macro->is_being_read = true;
    }
}

tsli_token tsli_next_expanded(tsli_preprocessor *pp) {
    for (;;) {
        tsli_token token = expand_next(pp);
        if (!token.name || !token.name->macro || (token.flags & TSLI_TOKEN_SPENT) ||
            (token.name->macro->kind == TSLI_MACRO_FUNCTION && !expand_sees_bracket(pp))) {
            return token;
        }
        expand_use(pp, token);
    }
}
