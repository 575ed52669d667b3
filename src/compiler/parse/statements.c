#include "compiler/parse/parser.h"

static tsli_stmt **parse_any(tsli_parser *p, tsli_stmt **end);

static void parse_hint(tsli_parser *p, tsli_stmt *stmt, const tsli_token *token, tsli_exprs arguments) {
    static const char *const hints[] = {"", "unroll", "loop", "branch", "flatten"};
    const char *name = token->name->text;
    for (tsli_hint hint = TSLI_HINT_UNROLL; hint <= TSLI_HINT_FLATTEN; hint++) {
        /* [fastopt] keeps a loop from being unrolled, as [loop] does. */
        if (!tsli_same_word(name, hints[hint]) && !(hint == TSLI_HINT_LOOP && tsli_same_word(name, "fastopt"))) {
            continue;
        }
        if (stmt->hint != TSLI_HINT_NONE && stmt->hint != hint) {
            tsli_fxc_refuses(p->c, token->place, "[%s] together with [%s]", name, hints[stmt->hint]);
        }
        stmt->hint = stmt->unroll_count > 0 ? TSLI_HINT_UNROLL : hint;
    }
    int32_t count;
    if (tsli_same_word(name, "unroll") && arguments.count > 0 &&
        tsli_check_whole(tsli_at(p, token), arguments.items[0], "the count of [unroll]", &count)) {
        stmt->unroll_count = (uint32_t)TSLI_MAX(count, 0);
    }
}

/* attribute: '[' NAME ('(' arguments ')')? ']'. As in fxc, one that means nothing here is ignored. */
void tsli_parse_attributes(tsli_parser *p, tsli_stmt *stmt) {
    TSLI_LIST(const tsli_name *) earlier = {0};
    while (tsli_accept(p, '[')) {
        const tsli_token *token = p->at;
        const tsli_name *name = tsli_expect_name(p, "an attribute");
        bool has_arguments = tsli_accept(p, '(');
        tsli_exprs arguments = has_arguments ? tsli_parse_arguments(p) : (tsli_exprs){0};
        tsli_expect(p, ']');
        if (p->failed_at) {
            return;
        }
        if (has_arguments && arguments.count == 0) {
            tsli_fxc_refuses(p->c, token->place, "the empty parentheses of [%s]", name->text);
        }
        for (uint32_t i = 0; i < earlier.count && i < TSLI_MAX_NESTING; i++) {
            if (earlier.items[i] == name) {
                tsli_fxc_refuses(p->c, token->place, "a second [%s]", name->text);
            }
        }
        TSLI_PUSH(p->c, &earlier, name);
        parse_hint(p, stmt, token, arguments);
    }
}

tsli_stmt *tsli_parse_block(tsli_parser *p) {
    tsli_stmt *first = NULL, **end = &first;
    while (tsli_list_continues(p)) {
        const tsli_token *start = p->at;
        bool may_start_technique = tsli_word(p, start) == TSLI_WORD_TECHNIQUE;
        if (may_start_technique && (start[1].kind == '{' || start[1].kind == TSLI_TOKEN_NAME)) {
            tsli_syntax_error(p, "a technique cannot be inside a function; is a '}' missing above?");
        } else {
            end = parse_any(p, end);
        }
        tsli_recover(p, start);
    }
    return first;
}

/* The body of an if or a loop, in a scope of its own, as a list. */
static tsli_stmt *parse_body(tsli_parser *p) {
    tsli_stmt *first = NULL;
    p->scope++;
    parse_any(p, &first);
    tsli_close_scope(p);
    return first && first->kind == TSLI_STMT_BLOCK && !first->next ? first->body : first;
}

static tsli_stmt *parse_loop_body(tsli_parser *p) {
    p->loops++;
    tsli_stmt *body = parse_body(p);
    p->loops--;
    return body;
}

static tsli_expr *parse_scalar(tsli_parser *p, tsli_base base) {
    const tsli_token *token = p->at;
    tsli_expr *expr = tsli_parse_expression(p);
    tsli_checker *k = tsli_at(p, token);
    if (tsli_is_numeric(expr->type) && expr->type->components > 1) {
        tsli_fxc_refuses(p->c, token->place, "a '%s' as a condition; here its first component decides",
                         TSLI_TYPE_OF(k, expr));
        return tsli_cast(k, expr, tsli_vector_type(p->c, base, 1));
    }
    if (base == TSLI_INT && tsli_is_numeric(expr->type) && expr->type->base == TSLI_FLOAT) {
        tsli_restrict(p->k.function, TSLI_MODEL_4_ONLY, "a switch on a float", token->place);
    }
    return tsli_coerce_to(k, expr, base, 1);
}

static tsli_expr *parse_in_parentheses(tsli_parser *p, tsli_base base) {
    tsli_expect(p, '(');
    tsli_expr *expr = parse_scalar(p, base);
    tsli_expect(p, ')');
    return expr;
}

static bool parse_starts_declaration(tsli_parser *p) {
    uint32_t word = tsli_word(p, p->at);
    if (word == TSLI_WORD_TYPEDEF || word == TSLI_WORD_STRUCT) {
        return true;
    }
    /* Two names in a row can be nothing else, even if the first is not a type. */
    bool is_name = word == TSLI_WORD_NONE || word > TSLI_WORD_WHILE;
    return is_name && (p->at[1].kind == TSLI_TOKEN_NAME || (p->at[1].kind == '<' && tsli_starts_type(p, p->at)));
}

/* simple: declaration | expression? ';' */
static tsli_stmt **parse_simple(tsli_parser *p, tsli_stmt **end) {
    if (parse_starts_declaration(p)) {
        return tsli_parse_declaration(p, end);
    }
    const tsli_token *token = p->at;
    if (token->kind != ';') {
        tsli_expr *expr = tsli_parse_expression(p);
        *end = tsli_statement(tsli_at(p, token), TSLI_STMT_EXPR, expr);
        end = &(*end)->next;
    }
    tsli_expect(p, ';');
    return end;
}

static void parse_mark_counters(const tsli_stmt *first, bool loop_ended) {
    for (; first; first = first->next) {
        tsli_symbol *symbol = first->variable ? tsli_find_symbol(first->variable->name, TSLI_SYMBOL_VALUE) : NULL;
        if (symbol) {
            symbol->is_counter = true;
            symbol->loop_ended = loop_ended;
        }
    }
}

/* for: 'for' '(' simple expression? ';' expression? ')' statement */
static void parse_for(tsli_parser *p, tsli_stmt *stmt) {
    tsli_expect(p, '(');
    /* A counter may also take the name of an ordinary variable of the same scope. */
    const tsli_token *name = tsli_peek_after(p);
    bool declares = name->kind == TSLI_TOKEN_NAME && parse_starts_declaration(p);
    tsli_symbol *earlier = declares ? tsli_find_symbol(name->name, TSLI_SYMBOL_VALUE) : NULL;
    if (earlier && earlier->scope == p->scope) {
        earlier->is_counter = true;
    }
    parse_simple(p, &stmt->other);
    parse_mark_counters(stmt->other, false);
    stmt->expr = p->at->kind == ';' ? NULL : parse_scalar(p, TSLI_BOOL);
    tsli_expect(p, ';');
    stmt->step = p->at->kind == ')' ? NULL : tsli_parse_expression(p);
    tsli_expect(p, ')');
    stmt->body = parse_loop_body(p);
    parse_mark_counters(stmt->other, true);
}

/* case: ('case' expression | 'default') ':' */
static tsli_stmt *parse_case(tsli_parser *p, const tsli_stmt *earlier) {
    const tsli_token *token = tsli_take(p);
    tsli_expr *label = NULL;
    if (tsli_word(p, token) == TSLI_WORD_CASE) {
        int32_t value = 0;
        label = tsli_parse_expression(p);
        bool is_known = tsli_check_whole(tsli_at(p, token), label, "a case", &value);
        label = tsli_scalar(&p->k, TSLI_INT, value);
        earlier = is_known ? earlier : NULL;
    }
    tsli_expect(p, ':');
    for (; earlier; earlier = earlier->next) {
        bool are_numbers = label && earlier->kind == TSLI_STMT_CASE && earlier->expr;
        if (are_numbers ? earlier->expr->values[0] == label->values[0]
                        : earlier->kind == TSLI_STMT_CASE && earlier->expr == label) {
            tsli_error(p->c, token->place, "this switch already has that case");
        }
    }
    return tsli_statement(tsli_at(p, token), TSLI_STMT_CASE, label);
}

/* switch: 'switch' '(' expression ')' '{' (case statement*)* '}' */
static void parse_switch(tsli_parser *p, tsli_stmt *stmt) {
    stmt->expr = parse_in_parentheses(p, TSLI_INT);
    tsli_expect(p, '{');
    p->scope++;
    p->switches++;
    uint32_t cases = 0, errors = p->c->error_count, outer_loops = p->loops_at_switch;
    p->loops_at_switch = p->loops;
    for (tsli_stmt **end = &stmt->body; tsli_list_continues(p);) {
        const tsli_token *start = p->at;
        if (tsli_word(p, start) == TSLI_WORD_CASE || tsli_word(p, start) == TSLI_WORD_DEFAULT) {
            if (++cases > TSLI_MAX_DEPTH) {
                tsli_fatal(p->c, TSL_ERROR_LIMIT, start->place, "a switch has more than %d cases", TSLI_MAX_DEPTH);
            }
            *end = parse_case(p, stmt->body);
            end = &(*end)->next;
        } else if (cases > 0) {
            end = parse_any(p, end);
        } else {
            tsli_expected(p, "'case' or 'default'");
        }
        tsli_recover(p, start);
    }
    if (p->c->error_count == errors) {
        tsli_judge_switch(&p->k, stmt);
    }
    p->loops_at_switch = outer_loops;
    p->switches--;
    tsli_close_scope(p);
}

/* Returns the statement to do first, if any. */
static tsli_stmt *parse_return(tsli_parser *p, tsli_stmt *stmt) {
    const tsli_function *function = p->k.function;
    const tsli_token *token = p->at;
    tsli_expr *value = token->kind == ';' ? NULL : tsli_parse_expression(p);
    tsli_expect(p, ';');
    tsli_checker *k = tsli_at(p, token);
    tsli_kind kind = function->result->kind;
    if (value && kind == TSLI_VOID && value->type->kind == TSLI_VOID) {
        tsli_fxc_refuses(p->c, token->place, "a call after 'return' in the void function '%s'", function->name->text);
        return tsli_statement(k, TSLI_STMT_EXPR, value);
    }
    if (value && kind != TSLI_VOID) {
        stmt->expr = tsli_coerce(k, value, function->result);
    } else if (value ? !tsli_is_wrong(value) : kind != TSLI_VOID && kind != TSLI_WRONG) {
        tsli_error(p->c, stmt->place, "'%s' must return %s value", function->name->text, value ? "no" : "a");
    }
    return NULL;
}

static void parse_jump(tsli_parser *p, const tsli_stmt *stmt) {
    if (stmt->kind != TSLI_STMT_DISCARD && p->loops == 0 && (stmt->kind == TSLI_STMT_CONTINUE || p->switches == 0)) {
        tsli_error(p->c, stmt->place, "'%s' is outside any loop", stmt->kind == TSLI_STMT_BREAK ? "break" : "continue");
    } else if (stmt->kind == TSLI_STMT_CONTINUE && p->switches > 0 && p->loops == p->loops_at_switch) {
        tsli_fxc_refuses(p->c, stmt->place, "'continue' in a switch");
    }
    tsli_expect(p, ';');
}

/* Reads the rest of a statement that began with a keyword. Returns the statements to do before it, if any. */
static tsli_stmt *parse_keyword(tsli_parser *p, uint32_t word, tsli_stmt *stmt) {
    switch (stmt->kind) {
    case TSLI_STMT_IF:
        stmt->expr = parse_in_parentheses(p, TSLI_BOOL);
        stmt->body = parse_body(p);
        stmt->other = tsli_accept_word(p, TSLI_WORD_ELSE) ? parse_body(p) : NULL;
        return NULL;
    case TSLI_STMT_FOR:
        if (word == TSLI_WORD_FOR) {
            parse_for(p, stmt);
        } else {
            stmt->expr = parse_in_parentheses(p, TSLI_BOOL);
            stmt->body = parse_loop_body(p);
        }
        return NULL;
    case TSLI_STMT_DO:
        stmt->body = parse_loop_body(p);
        if (!tsli_accept_word(p, TSLI_WORD_WHILE)) {
            tsli_expected(p, "'while'");
        }
        stmt->expr = parse_in_parentheses(p, TSLI_BOOL);
        tsli_expect(p, ';');
        return NULL;
    case TSLI_STMT_SWITCH:
        parse_switch(p, stmt);
        /* A case may use what an earlier one declared, though it jumps past that. */
        return tsli_hoist_declarations(&p->k, &stmt->body);
    case TSLI_STMT_RETURN:
        return parse_return(p, stmt);
    default:
        parse_jump(p, stmt);
        return NULL;
    }
}

/* statement: attribute* (block | if | for | while | do | switch | jump | simple) */
static tsli_stmt **parse_any(tsli_parser *p, tsli_stmt **end) {
    static const tsli_stmt_kind kinds[TSLI_WORD_WHILE + 1] = {
        [TSLI_WORD_BREAK] = TSLI_STMT_BREAK,     [TSLI_WORD_CONTINUE] = TSLI_STMT_CONTINUE,
        [TSLI_WORD_DISCARD] = TSLI_STMT_DISCARD, [TSLI_WORD_DO] = TSLI_STMT_DO,
        [TSLI_WORD_FOR] = TSLI_STMT_FOR,         [TSLI_WORD_IF] = TSLI_STMT_IF,
        [TSLI_WORD_RETURN] = TSLI_STMT_RETURN,   [TSLI_WORD_SWITCH] = TSLI_STMT_SWITCH,
        [TSLI_WORD_WHILE] = TSLI_STMT_FOR};
    tsli_stmt stmt = {0};
    tsli_parse_attributes(p, &stmt);
    uint32_t word = tsli_word(p, p->at);
    stmt.place = p->at->place;
    stmt.kind = p->at->kind == '{' ? TSLI_STMT_BLOCK : word <= TSLI_WORD_WHILE ? kinds[word] : TSLI_STMT_EXPR;
    if (stmt.kind == TSLI_STMT_EXPR) {
        return parse_simple(p, end);
    }
    tsli_take(p);
    tsli_enter(p);
    if (stmt.kind == TSLI_STMT_BLOCK) {
        p->scope++;
        stmt.body = tsli_parse_block(p);
        tsli_close_scope(p);
    } else {
        *end = parse_keyword(p, word, &stmt);
    }
    while (*end) {
        end = &(*end)->next;
    }
    tsli_leave(p);
    *end = tsli_copy(p->c, &stmt, 1, sizeof stmt);
    return &(*end)->next;
}
