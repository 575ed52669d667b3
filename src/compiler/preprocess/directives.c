/* Lines that start with #. Each function here may stop anywhere in its line, and the rest is passed over. */
#include "compiler/preprocess/preprocessor.h"

static tsli_token directive_next(tsli_preprocessor *pp) {
    return tsli_lex(pp->c, &pp->in->lexer);
}

static bool directive_is(const tsli_token *token, const char *word) {
    return token->kind == TSLI_TOKEN_NAME && strcmp(token->name->text, word) == 0;
}

static void directive_expect_end(tsli_preprocessor *pp, const tsli_token *word) {
    tsli_token token = directive_next(pp);
    if (token.kind != TSLI_TOKEN_END) {
        tsli_warn(pp->c, token.place, "the rest of this #%s line is ignored", word->name->text);
    }
}

/* Makes the line from `first` on the next thing to be read, with macros expanded, until tsli_end_tokens. */
static void directive_begin_line(tsli_preprocessor *pp, tsli_token first) {
    pp->line.count = 0;
    for (tsli_token token = first; token.kind != TSLI_TOKEN_END; token = directive_next(pp)) {
        TSLI_PUSH(pp->c, &pp->line, token);
    }
    tsli_begin_tokens(pp, pp->line.items, pp->line.count, first.place);
}

/* The rest of the line as text, with macros expanded. */
static char *directive_expanded_text(tsli_preprocessor *pp, bool unquotes) {
    tsli_text text = {0};
    tsli_put(pp->c, &text, "");
    directive_begin_line(pp, directive_next(pp));
    for (tsli_token token; (token = tsli_next_expanded(pp)).kind != TSLI_TOKEN_END;) {
        tsli_spend_expansion(pp, token.name ? token.name->length : 1, token.place);
        if (!unquotes) {
            tsli_put(pp->c, &text, text.count > 0 && (token.flags & TSLI_TOKEN_SPACED) ? " " : "");
            tsli_put_token(pp->c, &text, &token);
        } else if (token.kind != '(' && token.kind != ')') {
            token.name = token.kind == TSLI_TOKEN_STRING ? tsli_unquote(pp->c, &token) : token.name;
            tsli_put(pp->c, &text, tsli_token_spelling(pp->c, &token));
        }
    }
    tsli_end_tokens(pp);
    return text.items;
}

/* ---- Conditions ---- */

static bool directive_opens_group(const tsli_token *word) {
    return directive_is(word, "if") || directive_is(word, "ifdef") || directive_is(word, "ifndef");
}

static bool directive_continues_group(const tsli_token *word) {
    return directive_is(word, "endif") || directive_is(word, "else") || directive_is(word, "elif");
}

/* Of #if, #elif, #ifdef or #ifndef. */
static bool directive_holds(tsli_preprocessor *pp, const tsli_token *word) {
    if (directive_is(word, "if") || directive_is(word, "elif")) {
        directive_begin_line(pp, directive_next(pp));
        bool holds = tsli_read_condition(pp, word->place);
        tsli_end_tokens(pp);
        return holds;
    }
    const tsli_name *name = tsli_macro_name(pp, directive_next(pp));
    if (name) {
        directive_expect_end(pp, word);
    }
    return name && (name->macro != NULL) == directive_is(word, "ifdef");
}

/* Obeys #elif, #else or #endif, and returns whether the lines after it count. */
static bool directive_continue_group(tsli_preprocessor *pp, const tsli_token *word) {
    if (pp->groups.count == pp->in->outer_groups) {
        tsli_error(pp->c, word->place, "this #%s has no #if", word->name->text);
        return true;
    }
    tsli_group *group = &pp->groups.items[pp->groups.count - 1];
    if (directive_is(word, "endif")) {
        pp->groups.count--;
        return true;
    }
    if (group->had_else) {
        tsli_error(pp->c, word->place, "this #%s comes after an #else", word->name->text);
    } else if (directive_is(word, "else")) {
        group->had_else = true;
        directive_expect_end(pp, word);
    }
    bool is_taken = !group->was_taken && (group->had_else || directive_holds(pp, word));
    group->was_taken |= is_taken;
    return is_taken;
}

/* Passes over lines, up to the directive after which they count again. */
static void directive_skip_group(tsli_preprocessor *pp) {
    tsli_lexer *lexer = &pp->in->lexer;
    for (uint32_t inner = 0;;) {
        tsli_lex_skip_line(pp->c, lexer);
        if (*lexer->at == '\0') {
            return;
        }
        lexer->at++;
        if (tsli_lex_peek(pp->c, lexer) == '#') {
            lexer->at++;
            tsli_token word = directive_next(pp);
            if (directive_opens_group(&word)) {
                inner++;
            } else if (inner > 0) {
                inner -= directive_is(&word, "endif");
            } else if (directive_continues_group(&word) && directive_continue_group(pp, &word)) {
                return;
            }
        }
    }
}

static void directive_open_group(tsli_preprocessor *pp, const tsli_token *word) {
    tsli_group group = {.place = word->place, .was_taken = directive_holds(pp, word)};
    TSLI_PUSH(pp->c, &pp->groups, group);
    if (!group.was_taken) {
        directive_skip_group(pp);
    }
}

void tsli_close_groups(tsli_preprocessor *pp) {
    for (uint32_t i = pp->in->outer_groups; i < pp->groups.count; i++) {
        tsli_error(pp->c, pp->groups.items[i].place, "this #if has no #endif");
    }
    pp->groups.count = pp->in->outer_groups;
}

/* ---- The others ---- */

/* The name is taken as it stands: a backslash in it is no escape, and // starts no comment. */
static void directive_include(tsli_preprocessor *pp, const tsli_token *word) {
    tsli_lexer *lexer = &pp->in->lexer;
    char opener = tsli_lex_peek(pp->c, lexer);
    tsli_place place = tsli_lexer_place(lexer);
    bool is_computed = opener != '"' && opener != '<';
    const char *text = is_computed ? directive_expanded_text(pp, false) : lexer->at;
    size_t length = *text == '"' ? strcspn(text + 1, "\"\n") : *text == '<' ? strcspn(text + 1, ">\n") : 0;
    if (length == 0 || text[length + 1] == '\n' || text[length + 1] == '\0') {
        tsli_error(pp->c, place, "expected \"file\" or <file> after #include");
        return;
    }
    if (!is_computed) {
        lexer->at += length + 2;
        directive_expect_end(pp, word);
    }
    tsli_open_include(pp, tsli_intern(pp->c, text + 1, length)->text, place);
}

/* Some tools double the backslashes of a path, and some do not. */
static const char *directive_path(tsli_compiler *c, const tsli_name *quoted) {
    char *path = TSLI_NEW(c, char, quoted->length), *to = path;
    for (const char *at = quoted->text + 1, *end = at + quoted->length - 2; at < end; at++) {
        at += at[0] == '\\' && at[1] == '\\';
        *to++ = *at;
    }
    return path;
}

static void directive_line(tsli_preprocessor *pp, tsli_token first) {
    directive_begin_line(pp, first);
    tsli_token number = tsli_next_expanded(pp);
    tsli_token path = tsli_next_expanded(pp);
    tsli_end_tokens(pp);
    const char *digit = number.kind == TSLI_TOKEN_NUMBER ? number.name->text : "?";
    uint32_t line = 0;
    for (int count = 0; count < 9 && tsli_digit_value(*digit) < 10; count++) {
        line = line * 10 + tsli_digit_value(*digit++);
    }
    if (*digit != '\0' || (path.kind != TSLI_TOKEN_END && path.kind != TSLI_TOKEN_STRING)) {
        tsli_error(pp->c, first.place, "expected a line number, and perhaps a \"file\", after #line");
    } else if (*pp->in->lexer.at == '\n') {
        tsli_file *file = pp->in->file;
        tsli_line_mark mark = {tsli_lexer_place(&pp->in->lexer) + 1, line, file->path};
        if (path.kind == TSLI_TOKEN_STRING) {
            mark.path = directive_path(pp->c, path.name);
        } else if (file->marks.count > 0) {
            mark.path = file->marks.items[file->marks.count - 1].path;
        }
        TSLI_PUSH(pp->c, &file->marks, mark);
    }
}

/* #error or #warning. */
static void directive_complain(tsli_preprocessor *pp, const tsli_token *word) {
    tsli_lex_peek(pp->c, &pp->in->lexer);
    const char *text = pp->in->lexer.at;
    size_t length = strcspn(text, "\n");
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t')) {
        length--;
    }
    (directive_is(word, "error") ? tsli_error : tsli_warn)(pp->c, word->place, "#%s%s%.*s", word->name->text,
                                                           length ? " " : "", (int)length, text);
}

/* As in fxc, macros are not expanded here. */
static void directive_pack_matrix(tsli_preprocessor *pp, const tsli_token *word) {
    tsli_token order = directive_next(pp);
    order = order.kind == '(' ? directive_next(pp) : order;
    const char *text = order.kind == TSLI_TOKEN_NAME ? order.name->text : "";
    if (tsli_same_word(text, "row_major")) {
        pp->packing = TSLI_TOKEN_ROW_MAJOR;
    } else if (tsli_same_word(text, "column_major")) {
        pp->packing = TSLI_TOKEN_COLUMN_MAJOR;
    } else {
        tsli_warn(pp->c, word->place, "pack_matrix takes row_major or column_major, so this line is ignored");
    }
}

static void directive_pragma(tsli_preprocessor *pp) {
    tsli_token word = directive_next(pp);
    if (directive_is(&word, "once")) {
        pp->known.items[pp->in->known].is_once = true;
    } else if (directive_is(&word, "message")) {
        tsli_note(pp->c, word.place, "%s", directive_expanded_text(pp, true));
    } else if (directive_is(&word, "pack_matrix")) {
        directive_pack_matrix(pp, &word);
    }
}

void tsli_obey_pragma_operator(tsli_preprocessor *pp, tsli_place place) {
    tsli_compiler *c = pp->c;
    tsli_token string = tsli_next_expanded(pp).kind == '(' ? tsli_next_expanded(pp) : (tsli_token){0};
    if (string.kind != TSLI_TOKEN_STRING || tsli_next_expanded(pp).kind != ')') {
        tsli_error(c, place, "expected a string in parentheses after _Pragma");
        return;
    }
    /* The string becomes a file of one line, which messages show as the line that the operator is on. */
    tsli_spend_expansion(pp, string.name->length, place);
    tsli_location location = tsli_locate(c, place);
    const char *text = tsli_unquote(c, &string)->text;
    tsli_file *file = tsli_add_file(c, location.path, text, strlen(text));
    TSLI_PUSH(c, &file->marks, ((tsli_line_mark){file->first, location.line, location.path}));
    tsli_lexer outer = pp->in->lexer;
    pp->in->lexer = tsli_lexer_start(c, file);
    directive_pragma(pp);
    pp->in->lexer = outer;
}

static void directive_undefine(tsli_preprocessor *pp, const tsli_token *word) {
    tsli_name *name = tsli_macro_name(pp, directive_next(pp));
    if (name) {
        name->macro = NULL;
        directive_expect_end(pp, word);
    }
}

TSLI_NOINLINE static void directive_obey(tsli_preprocessor *pp) {
    tsli_lexer *lexer = &pp->in->lexer;
    lexer->at++;
    tsli_token word = directive_next(pp);
    if (directive_is(&word, "define")) {
        tsli_define(pp, lexer);
    } else if (directive_opens_group(&word)) {
        directive_open_group(pp, &word);
    } else if (directive_continues_group(&word)) {
        if (!directive_continue_group(pp, &word)) {
            directive_skip_group(pp);
        }
    } else if (directive_is(&word, "include")) {
        directive_include(pp, &word);
    } else if (directive_is(&word, "undef")) {
        directive_undefine(pp, &word);
    } else if (directive_is(&word, "pragma")) {
        directive_pragma(pp);
    } else if (directive_is(&word, "line") || word.kind == TSLI_TOKEN_NUMBER) {
        directive_line(pp, word.kind == TSLI_TOKEN_NUMBER ? word : directive_next(pp));
    } else if (directive_is(&word, "error") || directive_is(&word, "warning")) {
        directive_complain(pp, &word);
    } else if (word.kind != TSLI_TOKEN_END) {
        tsli_error(pp->c, word.place, "there is no directive #%s", tsli_token_spelling(pp->c, &word));
    }
    tsli_lex_skip_line(pp->c, lexer);
}

tsli_token tsli_next_in_file(tsli_preprocessor *pp) {
    for (uint16_t spaced = 0;; spaced = TSLI_TOKEN_SPACED) {
        tsli_open_file *in = pp->in;
        if (in->at_line_start) {
            in->at_line_start = false;
            if (tsli_lex_peek(pp->c, &in->lexer) == '#') {
                directive_obey(pp);
                continue;
            }
        }
        tsli_token token = tsli_lex(pp->c, &in->lexer);
        if (token.kind != TSLI_TOKEN_END || *in->lexer.at == '\0') {
            token.flags |= spaced;
            return token;
        }
        in->lexer.at++;
        in->at_line_start = true;
    }
}
