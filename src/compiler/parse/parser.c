#include "compiler/parse/parser.h"

#include "compiler/phases.h"

#include <stdarg.h>
#include <stdio.h>

static void parser_fail(tsli_parser *p, tsli_place place, const char *message) {
    if (!p->failed_at) {
        tsli_error(p->c, place, "%s", message);
        p->failed_at = p->at;
        p->end.place = p->at->place;
        p->at = &p->end;
        p->c->is_muted = true;
    }
}

void tsli_syntax_error(tsli_parser *p, const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    parser_fail(p, p->at->place, message);
}

static const char *parser_found(tsli_parser *p) {
    const char *spelling = tsli_token_spelling(p->c, p->at);
    return p->at->kind == TSLI_TOKEN_END ? spelling : tsli_format(p->c, "'%s'", spelling);
}

void tsli_expected(tsli_parser *p, const char *what) {
    tsli_syntax_error(p, "expected %s, not %s", what, parser_found(p));
}

void tsli_expect(tsli_parser *p, char punctuator) {
    if (tsli_accept(p, punctuator) || p->failed_at) {
        return;
    }
    /* A semicolon that is missing from the end of a line belongs there, and the next line is still good. */
    tsli_location before = tsli_locate(p->c, p->at[-1].place), here = tsli_locate(p->c, p->at->place);
    if (punctuator == ';' && (before.line != here.line || p->at->kind == '}')) {
        tsli_error(p->c, p->at[-1].place, "expected ';' after '%s'", tsli_token_spelling(p->c, p->at - 1));
    } else {
        tsli_syntax_error(p, "expected '%c', not %s", punctuator, parser_found(p));
    }
}

tsli_name *tsli_expect_name(tsli_parser *p, const char *what) {
    uint32_t word = tsli_word(p, p->at);
    if (word == TSLI_WORD_NONE || word > TSLI_WORD_WHILE) {
        return tsli_take(p)->name;
    }
    tsli_expected(p, what);
    return tsli_intern(p->c, "", 0);
}

bool tsli_list_continues(tsli_parser *p) {
    if (p->at->kind != '}' && p->at->kind != TSLI_TOKEN_END) {
        return true;
    }
    tsli_expect(p, '}');
    return false;
}

void tsli_recover(tsli_parser *p, const tsli_token *start) {
    if (!p->failed_at || p->failed_at->kind == TSLI_TOKEN_END) {
        return;
    }
    /* The clauses of a for have semicolons that end nothing. */
    bool is_for = tsli_word(p, start) == TSLI_WORD_FOR;
    int braces = 0, parentheses = 0;
    for (p->at = start; p->at->kind != TSLI_TOKEN_END; p->at++) {
        int kind = p->at->kind;
        if (kind == '}' && braces == 0 && p->at > start) {
            break;
        }
        braces += (kind == '{') - (kind == '}');
        parentheses += (kind == '(') - (kind == ')');
        bool ends = kind == '}' ? p->at[1].kind != ';' : kind == ';' && !(is_for && parentheses > 0);
        if (ends && braces <= 0 && p->at >= p->failed_at && tsli_word(p, p->at + 1) != TSLI_WORD_ELSE) {
            p->at++;
            break;
        }
    }
    if (p->at->kind != TSLI_TOKEN_END) {
        p->failed_at = NULL;
        p->c->is_muted = false;
    }
}

bool tsli_is_assigned(tsli_parser *p, const tsli_name *name) {
    for (const tsli_token *at = p->first; !p->has_marked_assignments && at->kind != TSLI_TOKEN_END; at++) {
        if (at->kind == TSLI_TOKEN_NAME && at[1].kind == '=' && at != p->first) {
            /* A declaration has a type before the name. */
            bool follows_keyword = tsli_word(p, at - 1) == TSLI_WORD_ELSE || tsli_word(p, at - 1) == TSLI_WORD_DO;
            at->name->is_assigned |= follows_keyword || (at[-1].kind != TSLI_TOKEN_NAME && at[-1].kind != '>');
        }
    }
    p->has_marked_assignments = true;
    return name->is_assigned;
}

void tsli_skip_braces(tsli_parser *p) {
    const tsli_token *start = p->at;
    for (int braces = 0; p->at->kind != TSLI_TOKEN_END;) {
        int kind = tsli_take(p)->kind;
        braces += (kind == '{') - (kind == '}');
        if (kind == '}' && braces <= 0) {
            return;
        }
    }
    parser_fail(p, start->place, "the file ends before this has its closing '}'");
}

void tsli_enter(tsli_parser *p) {
    if (++p->nesting > TSLI_MAX_NESTING) {
        tsli_fatal(p->c, TSL_ERROR_LIMIT, p->at->place, "brackets and statements nest more than %d deep",
                   TSLI_MAX_NESTING);
    }
}

tsli_symbol *tsli_find_symbol(const tsli_name *name, tsli_symbol_kind kind) {
    tsli_symbol *symbol = name->symbol;
    while (symbol && symbol->kind != kind) {
        symbol = symbol->hidden;
    }
    return symbol;
}

tsli_symbol *tsli_declare(tsli_parser *p, tsli_name *name, tsli_symbol_kind kind, tsli_place place) {
    tsli_judge_name(p, name, kind, place);
    tsli_symbol *symbol = tsli_find_symbol(name, kind);
    if (symbol && symbol->scope == p->scope) {
        /* The counter of a for belongs to the scope around it, where the next loop may declare it again. */
        if (!symbol->is_counter) {
            tsli_error(p->c, place, "'%s' is already declared", name->text);
        }
        *symbol = (tsli_symbol){.kind = kind, .name = name, .hidden = symbol->hidden, .scope = p->scope};
        return symbol;
    }
    symbol = TSLI_NEW(p->c, tsli_symbol, 1);
    *symbol = (tsli_symbol){.kind = kind, .name = name, .hidden = name->symbol, .scope = p->scope};
    name->symbol = symbol;
    TSLI_PUSH(p->c, &p->symbols, symbol);
    return symbol;
}

void tsli_close_scope(tsli_parser *p) {
    while (p->symbols.count > 0 && p->symbols.items[p->symbols.count - 1]->scope == p->scope) {
        const tsli_symbol *symbol = p->symbols.items[--p->symbols.count];
        symbol->name->symbol = symbol->hidden;
    }
    p->scope--;
}

static void parser_global(tsli_parser *p);

/* cbuffer: 'cbuffer' NAME suffixes '{' global* '}'
 * Its members are parameters like any other. */
static void parser_buffer(tsli_parser *p) {
    tsli_enter(p);
    tsli_accept(p, TSLI_TOKEN_NAME);
    tsli_parse_suffixes(p, &(tsli_declarator){0});
    tsli_expect(p, '{');
    while (tsli_list_continues(p)) {
        parser_global(p);
    }
    tsli_leave(p);
}

/* state_object: TYPE declarator (states | '=' ...)? (',' ...)* ';'
 * Only a pass of Direct3D 10 could use one, and that is refused there. */
static void parser_state_object(tsli_parser *p) {
    do {
        tsli_parse_declarator(p, tsli_vector_type(p->c, TSLI_INT, 1));
        if (p->at->kind == '{') {
            tsli_parse_ignored_states(p);
        }
        for (bool has_value = tsli_accept(p, '='); has_value && p->at->kind != ';' && p->at->kind != TSLI_TOKEN_END;) {
            tsli_take(p);
        }
    } while (tsli_accept(p, ','));
    tsli_expect(p, ';');
}

static void parser_attributed_declaration(tsli_parser *p) {
    const tsli_token *start = p->at;
    uint32_t functions = p->k.program->function_count;
    tsli_parse_attributes(p, &(tsli_stmt){0});
    tsli_parse_declaration(p, NULL);
    if (start->kind == '[' && p->k.program->function_count == functions) {
        tsli_fxc_refuses(p->c, start->place, "an attribute on a declaration that is not a function's");
    }
}

/* global: ';' | technique | group | ('shared' | 'single')? cbuffer | state_object | attribute* declaration */
static void parser_global(tsli_parser *p) {
    const tsli_token *start = p->at;
    if (tsli_word(p, tsli_peek_after(p)) == TSLI_WORD_CBUFFER && !tsli_accept_word(p, TSLI_WORD_SHARED)) {
        tsli_accept_text(p, "single");
    }
    uint32_t word = tsli_word(p, p->at);
    bool is_named_type = word != 0 && tsli_find_symbol(p->at->name, TSLI_SYMBOL_TYPE);
    if ((word == TSLI_WORD_TECHNIQUE || word == TSLI_WORD_FXGROUP) && !is_named_type) {
        tsli_defer_technique(p);
    } else if (tsli_accept_word(p, TSLI_WORD_CBUFFER)) {
        parser_buffer(p);
    } else if (!is_named_type && tsli_accept_word(p, TSLI_WORD_STATE_OBJECT)) {
        parser_state_object(p);
    } else if (!tsli_accept(p, ';')) {
        parser_attributed_declaration(p);
    }
    tsli_recover(p, start);
}

const tsli_program *tsli_parse(tsli_compiler *c, const tsli_token *tokens) {
    tsli_program *program = TSLI_NEW(c, tsli_program, 1);
    tsli_parser p = {.k = {.c = c, .program = program}, .c = c, .at = tokens, .first = tokens};
    while (p.at->kind != TSLI_TOKEN_END) {
        parser_global(&p);
    }
    if (!p.failed_at) {
        tsli_finish_effect(&p);
    }
    return program;
}
