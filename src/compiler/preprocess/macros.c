/* Definitions of macros. */
#include "compiler/preprocess/preprocessor.h"

typedef struct macros_parameters {
    const tsli_name *names[TSLI_MAX_MACRO_PARAMETERS];
    uint32_t count;
} macros_parameters;

/* The count, if it is not among them. */
static uint32_t macros_index(const macros_parameters *parameters, const tsli_name *name) {
    uint32_t index = 0;
    while (index < parameters->count && parameters->names[index] != name) {
        index++;
    }
    return index;
}

tsli_name *tsli_macro_name(tsli_preprocessor *pp, tsli_token token) {
    if (token.kind != TSLI_TOKEN_NAME || strcmp(token.name->text, "defined") == 0) {
        tsli_error(pp->c, token.place, "expected the name of a macro");
        return NULL;
    }
    return token.name;
}

static bool macros_take_ellipsis(tsli_compiler *c, tsli_lexer *lexer) {
    bool found = tsli_lex_peek(c, lexer) == '.' && strncmp(lexer->at, "...", 3) == 0;
    lexer->at += found ? 3 : 0;
    return found;
}

/* parameters = ")" | {name ","} (name | "..." | name "...") ")" */
static bool macros_read_parameters(tsli_compiler *c, tsli_lexer *lexer, tsli_macro *macro,
                                   macros_parameters *parameters) {
    tsli_token token = tsli_lex_peek(c, lexer) == ')' ? tsli_lex(c, lexer) : (tsli_token){.kind = ','};
    while (token.kind == ',' && !macro->is_variadic) {
        if (macros_take_ellipsis(c, lexer)) {
            token.name = tsli_intern(c, "__VA_ARGS__", strlen("__VA_ARGS__"));
            macro->is_variadic = true;
        } else if ((token = tsli_lex(c, lexer)).kind == TSLI_TOKEN_NAME) {
            macro->is_variadic = macros_take_ellipsis(c, lexer);
        } else {
            tsli_error(c, token.place, "expected the name of a parameter");
            return false;
        }
        if (macros_index(parameters, token.name) < parameters->count) {
            tsli_error(c, token.place, "the macro has two parameters named '%s'", token.name->text);
            return false;
        }
        if (parameters->count == TSLI_MAX_MACRO_PARAMETERS) {
            tsli_fatal(c, TSL_ERROR_LIMIT, token.place, "a macro has at most %d parameters", TSLI_MAX_MACRO_PARAMETERS);
        }
        parameters->names[parameters->count++] = token.name;
        token = tsli_lex(c, lexer);
    }
    if (token.kind != ')') {
        tsli_error(c, token.place, "expected ')' after the macro's parameters");
    }
    return token.kind == ')';
}

static bool macros_read_body(tsli_preprocessor *pp, tsli_lexer *lexer, tsli_macro *macro,
                             const macros_parameters *parameters) {
    tsli_compiler *c = pp->c;
    tsli_tokens *body = &pp->line;
    TSLI_LIST(tsli_place) places = {0};
    body->count = 0;
    for (tsli_token token; (token = tsli_lex(c, lexer)).kind != TSLI_TOKEN_END;) {
        bool is_quoted = token.kind == '#' && macro->kind == TSLI_MACRO_FUNCTION;
        tsli_token word = is_quoted ? tsli_lex(c, lexer) : token;
        uint32_t index = macros_index(parameters, word.name);
        TSLI_PUSH(c, &places, token.place);
        if (index < parameters->count) {
            token.kind = is_quoted ? TSLI_TOKEN_QUOTED_PARAMETER : TSLI_TOKEN_PARAMETER;
            token.name = word.name;
            token.place = index;
        } else if (is_quoted) {
            tsli_error(c, token.place, "'#' must be followed by one of the macro's parameters");
            return false;
        }
        TSLI_PUSH(c, body, token);
    }
    const tsli_token *last = body->count ? &body->items[body->count - 1] : NULL;
    if (last && last->kind == TSLI_TOKEN_STRAY && last->name->text[0] == '\\' && *lexer->at == '\n') {
        tsli_warn(c, last->place, "a blank or a comment follows this backslash, so the macro ends here");
    }
    macro->body = tsli_copy(c, body->items, body->count, sizeof *body->items);
    macro->body_places = places.items;
    macro->body_count = body->count;
    macro->parameter_count = parameters->count;
    return true;
}

static bool macros_are_alike(const tsli_macro *a, const tsli_macro *b) {
    bool alike = a->kind == b->kind && a->parameter_count == b->parameter_count && a->is_variadic == b->is_variadic &&
                 a->body_count == b->body_count;
    for (uint32_t i = 0; alike && i < a->body_count; i++) {
        const tsli_token *x = &a->body[i], *y = &b->body[i];
        alike = x->kind == y->kind && (x->kind >= TSLI_TOKEN_PARAMETER ? x->place == y->place : x->name == y->name);
    }
    return alike;
}

void tsli_define(tsli_preprocessor *pp, tsli_lexer *lexer) {
    tsli_compiler *c = pp->c;
    tsli_token token = tsli_lex(c, lexer);
    tsli_name *name = tsli_macro_name(pp, token);
    if (!name) {
        return;
    }
    tsli_macro *macro = TSLI_NEW(c, tsli_macro, 1);
    macros_parameters parameters;
    parameters.count = 0;
    macro->place = token.place;
    if (*lexer->at == '(') {
        lexer->at++;
        macro->kind = TSLI_MACRO_FUNCTION;
        if (!macros_read_parameters(c, lexer, macro, &parameters)) {
            return;
        }
    }
    if (!macros_read_body(pp, lexer, macro, &parameters)) {
        return;
    }
    if (name->macro && !macros_are_alike(name->macro, macro)) {
        tsli_warn(c, token.place, "the macro '%s' is defined again, differently", name->text);
        if (name->macro->place) {
            tsli_note(c, name->macro->place, "the earlier definition of '%s' is here", name->text);
        }
    }
    name->macro = macro;
}

static void macros_build_in(tsli_compiler *c, const char *name, tsli_macro macro) {
    tsli_macro *kept = tsli_copy(c, &macro, 1, sizeof macro);
    tsli_intern(c, name, strlen(name))->macro = kept;
}

/* It becomes a file of one line, so that a message can show it. */
static void macros_define_given(tsli_preprocessor *pp, const tsl_define *define) {
    tsli_compiler *c = pp->c;
    const char *line = tsli_format(c, "%s %s", define->name, define->value ? define->value : "1");
    tsli_text text = {0};
    tsli_put_as_utf8(c, &text, line, strlen(line));
    for (char *at = text.items; (at = strpbrk(at, "\r\n")) != NULL;) {
        *at = ' ';
    }
    tsli_lexer lexer = tsli_lexer_start(c, tsli_add_file(c, "<defines>", text.items, text.count));
    tsli_define(pp, &lexer);
}

void tsli_predefine(tsli_preprocessor *pp) {
    tsli_compiler *c = pp->c;
    tsli_token *one = TSLI_NEW(c, tsli_token, 1);
    tsli_scan_token(c, "1", one);
    macros_build_in(c, "__TASSEL__", (tsli_macro){.body = one, .body_places = &one->place, .body_count = 1});
    macros_build_in(c, "__LINE__", (tsli_macro){.kind = TSLI_MACRO_LINE});
    macros_build_in(c, "__FILE__", (tsli_macro){.kind = TSLI_MACRO_FILE});
    for (size_t i = 0; i < c->desc->define_count; i++) {
        macros_define_given(pp, &c->desc->defines[i]);
    }
}
