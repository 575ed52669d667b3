/* What the parts of the preprocessor share. Tokens are pulled: from the innermost macro that is being read, or else
 * from the innermost file, whose directives are obeyed as they are passed. */
#ifndef TASSEL_COMPILER_PREPROCESS_PREPROCESSOR_H
#define TASSEL_COMPILER_PREPROCESS_PREPROCESSOR_H

#include "compiler/preprocess/lexer.h"

#define TSLI_MAX_INCLUDE_DEPTH 64
#define TSLI_MAX_INCLUDES 4096
#define TSLI_MAX_SOURCE_MIB 64 /* of all files, each time that they are included */
#define TSLI_MAX_MACRO_PARAMETERS 256
#define TSLI_MAX_MACRO_DEPTH 200
#define TSLI_MAX_EXPANSION 4000000 /* tokens that macros take and give, and characters that # and ## make */
#define TSLI_MAX_CONDITION_DEPTH 200

typedef struct tsli_macro {
    enum { TSLI_MACRO_OBJECT, TSLI_MACRO_FUNCTION, TSLI_MACRO_LINE, TSLI_MACRO_FILE } kind;
    const tsli_token *body;
    const tsli_place *body_places; /* apart from the body, where a parameter has its index in place of its place */
    uint32_t body_count, parameter_count;
    tsli_place place;
    bool is_variadic;   /* its last parameter takes the rest */
    bool is_being_read; /* so it does not expand again */
} tsli_macro;

/* Tokens that are read before anything further out. */
typedef struct tsli_expansion {
    const tsli_token *at, *end;
    tsli_macro *macro;  /* null for an argument or a directive's line, at whose end reading stops */
    tsli_tokens buffer; /* kept for the next expansion at this depth */
} tsli_expansion;

/* A path that has been read. */
typedef struct tsli_known_file {
    const tsli_name *path;
    bool is_once;
} tsli_known_file;

typedef struct tsli_open_file {
    tsli_lexer lexer;
    tsli_file *file;
    uint32_t known;        /* its index among the known files */
    uint32_t outer_groups; /* the groups that were open when it started */
    bool at_line_start;
} tsli_open_file;

/* From an #if to its #endif. */
typedef struct tsli_group {
    tsli_place place;
    bool was_taken, had_else;
} tsli_group;

typedef struct tsli_preprocessor {
    tsli_compiler *c;
    tsli_open_file *in; /* the innermost of `open` */
    tsli_open_file open[TSLI_MAX_INCLUDE_DEPTH + 1];
    TSLI_LIST(tsli_known_file) known;
    uint32_t include_count;
    size_t source_size;

    TSLI_LIST(tsli_group) groups;
    tsli_tokens line; /* the rest of the directive that is being obeyed */
    const tsli_name *pragma_operator;
    uint16_t packing; /* TSLI_TOKEN_ROW_MAJOR, its opposite, or 0 */

    TSLI_LIST(tsli_expansion) expansions;      /* the first `depth` are being read */
    TSLI_LIST(struct tsli_macro_call *) calls; /* the first `call_depth` are being worked out */
    uint32_t depth, call_depth, spent;
} tsli_preprocessor;

/* ---- preprocess.c ---- */

/* Opens the desc's source, and defines its macros. */
tsli_preprocessor *tsli_start_preprocessor(tsli_compiler *c);

/* The next token of the result, through all includes. A string or a character is still as it was written. */
tsli_token tsli_next_preprocessed(tsli_preprocessor *pp);

/* ---- includes.c ---- */

void tsli_open_source(tsli_preprocessor *pp);
void tsli_open_include(tsli_preprocessor *pp, const char *name, tsli_place place);

/* ---- directives.c ---- */

/* The next token of the innermost file, or TSLI_TOKEN_END at its end. */
tsli_token tsli_next_in_file(tsli_preprocessor *pp);

/* Reads what follows the word _Pragma, and obeys it. */
void tsli_obey_pragma_operator(tsli_preprocessor *pp, tsli_place place);

/* Reports the groups that the innermost file left open, and forgets them. */
void tsli_close_groups(tsli_preprocessor *pp);

/* ---- macros.c ---- */

/* The built-in macros, and the desc's. */
void tsli_predefine(tsli_preprocessor *pp);

/* Reads the name of a macro in a directive; or reports that there is none, and returns null. */
tsli_name *tsli_macro_name(tsli_preprocessor *pp, tsli_token token);

/* Reads what follows #define. */
void tsli_define(tsli_preprocessor *pp, tsli_lexer *lexer);

/* ---- expand.c ---- */

tsli_token tsli_next_unexpanded(tsli_preprocessor *pp);
tsli_token tsli_next_expanded(tsli_preprocessor *pp);

/* Between these two, reading gives just these tokens, and then TSLI_TOKEN_END. */
void tsli_begin_tokens(tsli_preprocessor *pp, const tsli_token *tokens, uint32_t count, tsli_place place);
void tsli_end_tokens(tsli_preprocessor *pp);

/* Counts work against TSLI_MAX_EXPANSION. */
void tsli_spend_expansion(tsli_preprocessor *pp, uint32_t amount, tsli_place place);

/* ---- condition.c ---- */

/* Reads and computes the expression of an #if. One that is wrong is reported, and false. */
bool tsli_read_condition(tsli_preprocessor *pp, tsli_place place);

#endif
