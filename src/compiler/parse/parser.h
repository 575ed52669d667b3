/* The parser: recursive descent over the tokens, with the checker building the tree as it goes.
 *
 * After a syntax error the parser sees only the end of the file, so that every rule returns at once. The nearest list
 * of statements, declarations or states then skips the broken one, and goes on. */
#ifndef TASSEL_COMPILER_PARSE_PARSER_H
#define TASSEL_COMPILER_PARSE_PARSER_H

#include "compiler/check/check.h"
#include "compiler/tokens.h"

/* HLSL reserves few words in practice: real effects have a variable `sample`, and a function `PixelShader`. So each of
 * these means what it says only where nothing else would make sense. */
typedef enum tsli_keyword {
    TSLI_WORD_NONE = 1,
    TSLI_WORD_BREAK,
    TSLI_WORD_CASE,
    TSLI_WORD_CONTINUE,
    TSLI_WORD_DEFAULT,
    TSLI_WORD_DISCARD,
    TSLI_WORD_DO,
    TSLI_WORD_ELSE,
    TSLI_WORD_FALSE,
    TSLI_WORD_FOR,
    TSLI_WORD_IF,
    TSLI_WORD_RETURN,
    TSLI_WORD_STRUCT,
    TSLI_WORD_SWITCH,
    TSLI_WORD_TRUE,
    TSLI_WORD_TYPEDEF,
    TSLI_WORD_WHILE, /* the last that can never be a name */
    TSLI_WORD_ASM,
    TSLI_WORD_CBUFFER,
    TSLI_WORD_COMPILE,
    TSLI_WORD_FXGROUP,
    TSLI_WORD_PASS,
    TSLI_WORD_PATCH,
    TSLI_WORD_SAMPLER_STATE,
    TSLI_WORD_STATE_OBJECT, /* a type of Direct3D 10's effects, whose variables are read and dropped */
    TSLI_WORD_TECHNIQUE,
    TSLI_WORD_UNSUPPORTED,

    /* Modifiers, each with a bit in tsli_specifiers. */
    TSLI_WORD_CENTROID,
    TSLI_WORD_COLUMN_MAJOR,
    TSLI_WORD_CONST,
    TSLI_WORD_IGNORED,
    TSLI_WORD_IN,
    TSLI_WORD_INOUT,
    TSLI_WORD_NOINTERPOLATION,
    TSLI_WORD_NOPERSPECTIVE,
    TSLI_WORD_OUT,
    TSLI_WORD_ROW_MAJOR,
    TSLI_WORD_SHARED,
    TSLI_WORD_STATIC,
    TSLI_WORD_UNIFORM,
    TSLI_WORD_UNSIGNED,

    /* Built-in types: from here on, an index into the parser's list. */
    TSLI_WORD_TYPE
} tsli_keyword;

#define TSLI_MODIFIER(word) (1u << (TSLI_WORD_##word - TSLI_WORD_CENTROID))

/* Variables, functions and types with one name do not hide each other, since their uses look different. */
typedef enum tsli_symbol_kind {
    TSLI_SYMBOL_VALUE,
    TSLI_SYMBOL_FUNCTION,
    TSLI_SYMBOL_TYPE,
    TSLI_SYMBOL_TECHNIQUE
} tsli_symbol_kind;

typedef struct tsli_symbol {
    tsli_symbol_kind kind;
    tsli_name *name;
    struct tsli_symbol *hidden;  /* the name's symbol before this one */
    uint32_t scope;              /* its depth, from 0 for the file */
    bool is_counter, loop_ended; /* declared in a for's first clause */
    bool is_empty_static;        /* a static sampler or texture with no value, which is taken for a parameter */
    tsli_variable *variable;
    tsli_expr *alias; /* instead of a variable: the global that a local sampler or texture stands for */
    tsli_function *function;
    const tsli_type *type;
} tsli_symbol;

#define TSLI_BODY_SCOPE 2 /* of a function's outermost locals. Its parameters have the scope before */

/* A technique, or a sampler's states. These are read last, since they may name what is declared after them. */
typedef struct tsli_deferred {
    const tsli_token *start;
    tsli_settings *settings; /* null for a technique */
} tsli_deferred;

typedef struct tsli_parser {
    tsli_checker k;
    tsli_compiler *c;
    const tsli_token *at;
    const tsli_token *failed_at; /* where a syntax error was, until it has been skipped */
    tsli_token end;

    TSLI_LIST(const tsli_type *) types; /* the built-in ones met so far */
    TSLI_LIST(tsli_symbol *) symbols;   /* those in scope, in order */
    uint32_t scope, nesting;
    uint32_t loops, switches; /* around the statement being read */
    uint32_t loops_at_switch; /* those of the loops that are outside the innermost switch */
    const tsli_token *first;
    bool has_marked_assignments; /* `is_assigned` of every name is filled in */
    bool is_in_ignored_state;    /* where any name is an int */

    const tsli_fx_state *state; /* whose value is being read */
    bool state_words_first;     /* they come before variables, unless the value is in brackets */
    TSLI_LIST(tsli_deferred) deferred;
    TSLI_LIST(tsli_exprs) shader_arguments; /* by the shader's id */
} tsli_parser;

/* ---- parser.c: tokens, errors and scopes ---- */

static inline const tsli_token *tsli_take(tsli_parser *p) {
    return p->at->kind == TSLI_TOKEN_END ? p->at : p->at++;
}

static inline const tsli_token *tsli_peek_after(const tsli_parser *p) {
    return p->at->kind == TSLI_TOKEN_END ? p->at : p->at + 1;
}

static inline bool tsli_accept(tsli_parser *p, int kind) {
    return p->at->kind == kind && tsli_take(p);
}

/* The checker, for something at this token. */
static inline tsli_checker *tsli_at(tsli_parser *p, const tsli_token *token) {
    p->k.place = token->place;
    return &p->k;
}

void tsli_syntax_error(tsli_parser *p, const char *format, ...) TSLI_PRINTF(2);
void tsli_expected(tsli_parser *p, const char *what);
void tsli_expect(tsli_parser *p, char punctuator);

/* After an error, an empty name. */
tsli_name *tsli_expect_name(tsli_parser *p, const char *what);

/* Whether a list in braces has another item. Takes the closing brace if not. */
bool tsli_list_continues(tsli_parser *p);

/* After a syntax error, goes on past the item that began at `start`. */
void tsli_recover(tsli_parser *p, const tsli_token *start);

/* Whether the source has anything like `name = ...` but in a declaration. */
bool tsli_is_assigned(tsli_parser *p, const tsli_name *name);

/* Skips to just past the next group in braces. */
void tsli_skip_braces(tsli_parser *p);

/* Count nesting against its limit. */
void tsli_enter(tsli_parser *p);
static inline void tsli_leave(tsli_parser *p) {
    p->nesting--;
}

tsli_symbol *tsli_find_symbol(const tsli_name *name, tsli_symbol_kind kind);
tsli_symbol *tsli_declare(tsli_parser *p, tsli_name *name, tsli_symbol_kind kind, tsli_place place);
void tsli_close_scope(tsli_parser *p);

/* ---- unknown.c ---- */

/* Each reports a name that means nothing here, with the nearest that does. The first gives a wrong expression. */
tsli_expr *tsli_unknown_name(tsli_parser *p, const tsli_token *token, tsli_symbol_kind kind);
void tsli_unknown_state(tsli_parser *p, bool in_pass);

/* ---- words.c ---- */

/* 0 for a token that is not a name. */
uint32_t tsli_classify(tsli_parser *p, tsli_name *name);
static inline uint32_t tsli_word(tsli_parser *p, const tsli_token *token) {
    return token->kind != TSLI_TOKEN_NAME ? 0
           : token->name->keyword         ? token->name->keyword
                                          : tsli_classify(p, token->name);
}

static inline bool tsli_accept_word(tsli_parser *p, tsli_keyword word) {
    return tsli_word(p, p->at) == (uint32_t)word && tsli_take(p);
}

/* Takes a name that is `text`, in any case. */
bool tsli_accept_text(tsli_parser *p, const char *text);

/* Whether it names something that is not supported, and which tsli_refuse_word would explain. */
bool tsli_is_refused_word(const tsli_name *name);

/* Reports such a word, or the TSLI_WORD_ASM at hand, as a syntax error. */
void tsli_refuse_word(tsli_parser *p);

/* ---- specifiers.c ---- */

typedef struct tsli_specifiers {
    const tsli_type *type;
    uint32_t modifiers;
    tsli_interpolation interpolation;
    const tsli_token *token; /* the first */
} tsli_specifiers;

typedef struct tsli_declarator {
    const tsli_token *token; /* the name's */
    tsli_name *name, *semantic;
    const tsli_type *type; /* if `is_unsized`, that of an element */
    bool is_unsized;
    tsli_registers registers;
    tsli_variables annotations;
} tsli_declarator;

bool tsli_starts_type(tsli_parser *p, const tsli_token *token);
const tsli_type *tsli_parse_type(tsli_parser *p);
tsli_specifiers tsli_parse_specifiers(tsli_parser *p);

/* Any [size] after a name or a type. If `is_unsized` is not null, the first may be empty, and is then left off. */
const tsli_type *tsli_parse_dimensions(tsli_parser *p, const tsli_type *type, bool *is_unsized);

/* Semantics, registers and annotations. */
void tsli_parse_suffixes(tsli_parser *p, tsli_declarator *declarator);
tsli_declarator tsli_parse_declarator(tsli_parser *p, const tsli_type *type);

/* ---- fxc.c: each of these reports a declaration that has a meaning here, but that fxc refuses ---- */

void tsli_judge_name(tsli_parser *p, const tsli_name *name, tsli_symbol_kind kind, tsli_place place);

/* The type is still as it was named, before the modifiers change it. */
void tsli_judge_modifiers(tsli_parser *p, const tsli_specifiers *specifiers);
void tsli_judge_variable(tsli_parser *p, const tsli_specifiers *specifiers, const tsli_variable *variable);
void tsli_judge_function(tsli_parser *p, const tsli_specifiers *specifiers, const tsli_function *function);

/* `earlier` are those of the same list. */
void tsli_judge_annotation(tsli_parser *p, const tsli_specifiers *specifiers, const tsli_variable *annotation,
                           const tsli_variables *earlier);

/* ---- declarations.c and functions.c ---- */

/* Adds a statement at `end` for each local, and returns the new end. */
tsli_stmt **tsli_parse_declaration(tsli_parser *p, tsli_stmt **end);
void tsli_parse_annotations(tsli_parser *p, tsli_variables *annotations);

/* What follows `=`. Settles the size of an unsized array. */
tsli_expr *tsli_parse_initializer(tsli_parser *p, tsli_declarator *declarator);
void tsli_parse_brace_list(tsli_parser *p, tsli_exprs *items);
tsli_variable *tsli_declared_variable(tsli_parser *p, const tsli_declarator *declarator, tsli_storage storage);

/* Gives a uniform its default, and lists it as a parameter of the effect. */
void tsli_add_uniform(tsli_parser *p, tsli_variable *variable);
void tsli_parse_function(tsli_parser *p, const tsli_specifiers *specifiers);

/* ---- statements.c, expressions.c and literals.c ---- */

/* The statements after an opening brace, in the scope at hand. */
tsli_stmt *tsli_parse_block(tsli_parser *p);

/* Reads any [attributes], and keeps those that concern `stmt`. */
void tsli_parse_attributes(tsli_parser *p, tsli_stmt *stmt);

tsli_expr *tsli_parse_expression(tsli_parser *p);
tsli_expr *tsli_parse_assignment(tsli_parser *p);

/* An expression inside < and >. */
tsli_expr *tsli_parse_angled(tsli_parser *p);

/* After an opening parenthesis, and through the closing one. */
tsli_exprs tsli_parse_arguments(tsli_parser *p);
tsli_expr *tsli_parse_literal(tsli_parser *p);

/* ---- effects.c and settings.c ---- */

/* From `compile` or `CompileShader`. */
tsli_expr *tsli_parse_compile(tsli_parser *p);

/* From the opening brace of a sampler's states, or of a list of such blocks for an array; or from `technique`. */
tsli_expr *tsli_defer_sampler(tsli_parser *p);
tsli_expr *tsli_defer_samplers(tsli_parser *p, const tsli_type *type);
void tsli_defer_technique(tsli_parser *p);

/* Reads what was deferred, adds the shader that the desc names, and checks all shaders. */
void tsli_finish_effect(tsli_parser *p);

/* From the opening brace of the states of a variable that has no use for them, or of a list of such blocks. Returns how
 * many blocks a list has, or 0 for a lone block. */
uint32_t tsli_parse_ignored_states(tsli_parser *p);

/* From the opening brace of a pass or a sampler. */
void tsli_parse_settings(tsli_parser *p, tsli_settings *settings, bool in_pass);

#endif
