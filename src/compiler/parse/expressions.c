#include "compiler/parse/parser.h"

#define PARSE_SHIFTS 8 /* the precedence just above that of < and > */

typedef struct parse_operator {
    const char *text;
    tsli_op op;
    uint8_t precedence; /* of a binary operator; 0 for an assignment */
} parse_operator;

static const parse_operator parse_operators[TSLI_TOKEN_PRIVATE] = {
    [TSLI_TOKEN_OR] = {"||", TSLI_OP_OR, 1},
    [TSLI_TOKEN_AND] = {"&&", TSLI_OP_AND, 2},
    ['|'] = {"|", TSLI_OP_BIT_OR, 3},
    ['^'] = {"^", TSLI_OP_BIT_XOR, 4},
    ['&'] = {"&", TSLI_OP_BIT_AND, 5},
    [TSLI_TOKEN_EQUAL] = {"==", TSLI_OP_EQUAL, 6},
    [TSLI_TOKEN_NOT_EQUAL] = {"!=", TSLI_OP_NOT_EQUAL, 6},
    ['<'] = {"<", TSLI_OP_LESS, 7},
    ['>'] = {">", TSLI_OP_GREATER, 7},
    [TSLI_TOKEN_LESS_EQUAL] = {"<=", TSLI_OP_LESS_EQUAL, 7},
    [TSLI_TOKEN_GREATER_EQUAL] = {">=", TSLI_OP_GREATER_EQUAL, 7},
    [TSLI_TOKEN_SHIFT_LEFT] = {"<<", TSLI_OP_SHIFT_LEFT, PARSE_SHIFTS},
    [TSLI_TOKEN_SHIFT_RIGHT] = {">>", TSLI_OP_SHIFT_RIGHT, PARSE_SHIFTS},
    ['+'] = {"+", TSLI_OP_ADD, 9},
    ['-'] = {"-", TSLI_OP_SUBTRACT, 9},
    ['*'] = {"*", TSLI_OP_MULTIPLY, 10},
    ['/'] = {"/", TSLI_OP_DIVIDE, 10},
    ['%'] = {"%", TSLI_OP_MODULO, 10},
    ['='] = {"=", 0, 0},
    [TSLI_TOKEN_ADD_ASSIGN] = {"+=", TSLI_OP_ADD, 0},
    [TSLI_TOKEN_SUBTRACT_ASSIGN] = {"-=", TSLI_OP_SUBTRACT, 0},
    [TSLI_TOKEN_MULTIPLY_ASSIGN] = {"*=", TSLI_OP_MULTIPLY, 0},
    [TSLI_TOKEN_DIVIDE_ASSIGN] = {"/=", TSLI_OP_DIVIDE, 0},
    [TSLI_TOKEN_MODULO_ASSIGN] = {"%=", TSLI_OP_MODULO, 0},
    [TSLI_TOKEN_AND_ASSIGN] = {"&=", TSLI_OP_BIT_AND, 0},
    [TSLI_TOKEN_OR_ASSIGN] = {"|=", TSLI_OP_BIT_OR, 0},
    [TSLI_TOKEN_XOR_ASSIGN] = {"^=", TSLI_OP_BIT_XOR, 0},
    [TSLI_TOKEN_SHIFT_LEFT_ASSIGN] = {"<<=", TSLI_OP_SHIFT_LEFT, 0},
    [TSLI_TOKEN_SHIFT_RIGHT_ASSIGN] = {">>=", TSLI_OP_SHIFT_RIGHT, 0},
};

static tsli_expr *parse_unary(tsli_parser *p);

tsli_exprs tsli_parse_arguments(tsli_parser *p) {
    tsli_exprs arguments = {0};
    for (bool more = p->at->kind != ')'; more; more = tsli_accept(p, ',')) {
        tsli_expr *argument = tsli_parse_assignment(p);
        TSLI_PUSH(p->c, &arguments, argument);
    }
    tsli_expect(p, ')');
    return arguments;
}

static tsli_expr *parse_state_word(tsli_parser *p, const tsli_token *token) {
    uint32_t value;
    bool is_word = p->state && tsli_fx_state_word(p->state, token->name->text, &value);
    return is_word ? tsli_scalar(tsli_at(p, token), TSLI_INT, value) : NULL;
}

static tsli_expr *parse_name(tsli_parser *p, const tsli_token *token) {
    tsli_checker *k = tsli_at(p, token);
    const char *text = token->name->text;
    const tsli_symbol *symbol = tsli_find_symbol(token->name, TSLI_SYMBOL_VALUE);
    tsli_expr *word = !symbol || p->state_words_first ? parse_state_word(p, token) : NULL;
    if (word) {
        return word;
    }
    if (symbol && symbol->alias) {
        return symbol->alias;
    }
    if (symbol) {
        symbol->variable->outlives_for |= symbol->loop_ended;
        if (symbol->is_empty_static && p->k.function) {
            tsli_fxc_refuses(p->c, token->place, "reading the static '%s', which has no value", text);
        }
        return symbol->variable->type->kind == TSLI_WRONG ? tsli_wrong(k)
                                                          : tsli_from_handle(k, tsli_use(k, symbol->variable));
    }
    if (tsli_same_word(text, "true") || tsli_same_word(text, "false")) {
        return tsli_scalar(k, TSLI_BOOL, tsli_same_word(text, "true"));
    }
    if (p->is_in_ignored_state && tsli_word(p, token) < TSLI_WORD_TYPE) {
        return tsli_scalar(k, TSLI_INT, 0);
    }
    return tsli_unknown_name(p, token, TSLI_SYMBOL_VALUE);
}

static bool parse_starts_constructor(tsli_parser *p) {
    const tsli_token *token = p->at;
    if (token[1].kind == '(') {
        return !tsli_find_symbol(token->name, TSLI_SYMBOL_FUNCTION) &&
               (tsli_word(p, token) >= TSLI_WORD_TYPE || tsli_find_symbol(token->name, TSLI_SYMBOL_TYPE));
    }
    return token[1].kind == '<' && tsli_starts_type(p, token);
}

/* constructor: type '(' arguments ')' */
static tsli_expr *parse_constructor(tsli_parser *p) {
    const tsli_token *token = p->at;
    const tsli_type *type = tsli_parse_type(p);
    tsli_expect(p, '(');
    tsli_exprs arguments = tsli_parse_arguments(p);
    tsli_checker *k = tsli_at(p, token);
    if (!tsli_is_data(type) && type->kind != TSLI_WRONG) {
        return TSLI_REJECT(k, "a '%s' has no constructor", tsli_type_text(p->c, type));
    }
    return tsli_check_construct(k, type, arguments.items, arguments.count);
}

/* word: constructor | compile | 'sampler_state' states | NAME '(' arguments ')' | NAME */
static tsli_expr *parse_word(tsli_parser *p, uint32_t word) {
    const tsli_token *token = p->at;
    bool is_free = !token->name->symbol && p->scope == 0;
    if (word == TSLI_WORD_COMPILE && is_free) {
        return tsli_parse_compile(p);
    }
    if (word == TSLI_WORD_SAMPLER_STATE && token[1].kind == '{') {
        tsli_take(p);
        return tsli_defer_sampler(p);
    }
    if (word == TSLI_WORD_ASM && token[1].kind == '{') {
        tsli_refuse_word(p);
        return tsli_wrong(&p->k);
    }
    if (parse_starts_constructor(p)) {
        return parse_constructor(p);
    }
    tsli_take(p);
    if (!tsli_accept(p, '(')) {
        return parse_name(p, token);
    }
    tsli_exprs arguments = tsli_parse_arguments(p);
    const tsli_symbol *symbol = tsli_find_symbol(token->name, TSLI_SYMBOL_FUNCTION);
    tsli_expr *call = tsli_check_call(tsli_at(p, token), token->name, symbol ? symbol->function : NULL, &arguments);
    return call ? call : tsli_unknown_name(p, token, TSLI_SYMBOL_FUNCTION);
}

/* primary: literal | word | '(' expression ')' */
static tsli_expr *parse_primary(tsli_parser *p) {
    const tsli_token *token = p->at;
    uint32_t word = tsli_word(p, token);
    if (word == TSLI_WORD_NONE || word == TSLI_WORD_TRUE || word == TSLI_WORD_FALSE || word > TSLI_WORD_WHILE) {
        return parse_word(p, word);
    }
    if (token->kind >= TSLI_TOKEN_NUMBER && token->kind <= TSLI_TOKEN_CHARACTER) {
        tsli_expr *value = p->state && token->kind == TSLI_TOKEN_NUMBER ? parse_state_word(p, token) : NULL;
        return value && tsli_take(p) ? value : tsli_parse_literal(p);
    }
    if (!tsli_accept(p, '(')) {
        tsli_expected(p, "an expression");
        return tsli_wrong(&p->k);
    }
    tsli_expr *expr = tsli_parse_expression(p);
    tsli_expect(p, ')');
    return expr;
}

static tsli_expr *parse_step(tsli_parser *p, const tsli_token *token, tsli_expr_kind kind, tsli_expr *target) {
    tsli_checker *k = tsli_at(p, token);
    bool is_up = token->kind == TSLI_TOKEN_INCREMENT;
    return tsli_check_store(k, kind, is_up ? TSLI_OP_ADD : TSLI_OP_SUBTRACT, is_up ? "++" : "--", target,
                            tsli_scalar(k, TSLI_INT, 1));
}

/* postfix: primary ('.' NAME ('(' arguments ')')? | '[' expression ']' | '++' | '--')* */
static tsli_expr *parse_postfix(tsli_parser *p) {
    tsli_expr *expr = parse_primary(p);
    for (;;) {
        const tsli_token *token = p->at;
        if (tsli_accept(p, '.')) {
            token = p->at;
            const tsli_name *name = tsli_expect_name(p, "a member or a swizzle");
            if (tsli_accept(p, '(')) {
                tsli_exprs arguments = tsli_parse_arguments(p);
                expr = tsli_check_method(tsli_at(p, token), expr, name, &arguments);
            } else {
                expr = p->failed_at ? tsli_wrong(&p->k) : tsli_check_member(tsli_at(p, token), expr, name);
            }
        } else if (tsli_accept(p, '[')) {
            tsli_expr *index = tsli_parse_expression(p);
            tsli_expect(p, ']');
            /* Nothing ever works out an ignored state, so any index will do there. */
            index = p->is_in_ignored_state ? tsli_scalar(&p->k, TSLI_INT, 0) : index;
            expr = tsli_check_index(tsli_at(p, token), expr, index);
        } else if (tsli_accept(p, TSLI_TOKEN_INCREMENT) || tsli_accept(p, TSLI_TOKEN_DECREMENT)) {
            expr = parse_step(p, token, TSLI_EXPR_POSTFIX, expr);
        } else {
            return expr;
        }
    }
}

/* Whether the parenthesis at hand holds a type, and not an expression that starts with a constructor. */
static bool parse_starts_cast(tsli_parser *p) {
    const tsli_token *token = p->at + 1;
    if (!tsli_starts_type(p, token) || (p->state && token[1].kind == ')' && token[2].kind == ';')) {
        return false;
    }
    if (token[1].kind == '<') {
        for (int i = 0; i < 16 && token->kind != '>' && token[1].kind != TSLI_TOKEN_END; i++) {
            token++;
        }
    }
    return token[1].kind != '(';
}

/* cast: '(' specifiers dimensions ')' unary */
static tsli_expr *parse_cast(tsli_parser *p) {
    const tsli_token *token = tsli_take(p);
    const tsli_type *type = tsli_parse_dimensions(p, tsli_parse_specifiers(p).type, NULL);
    tsli_expect(p, ')');
    tsli_expr *operand = parse_unary(p);
    return tsli_check_cast(tsli_at(p, token), operand, type);
}

/* unary: ('+' | '-' | '!' | '~' | '++' | '--') unary | cast | postfix */
static tsli_expr *parse_unary(tsli_parser *p) {
    static const parse_operator prefixes[] = {
        {"+", TSLI_OP_ADD, 0}, {"-", TSLI_OP_NEGATE, 0}, {"!", TSLI_OP_NOT, 0}, {"~", TSLI_OP_BIT_NOT, 0}};
    const tsli_token *token = p->at;
    const parse_operator *prefix = NULL;
    for (size_t i = 0; token->kind < TSLI_TOKEN_NAME && i < TSLI_COUNT(prefixes); i++) {
        prefix = token->kind == prefixes[i].text[0] ? &prefixes[i] : prefix;
    }
    tsli_expr *expr;
    tsli_enter(p);
    if (prefix || token->kind == TSLI_TOKEN_INCREMENT || token->kind == TSLI_TOKEN_DECREMENT) {
        tsli_take(p);
        expr = parse_unary(p);
        expr = prefix ? tsli_check_operator(tsli_at(p, token), prefix->op, prefix->text, expr, NULL)
                      : parse_step(p, token, TSLI_EXPR_COMPOUND, expr);
    } else {
        expr = token->kind == '(' && parse_starts_cast(p) ? parse_cast(p) : parse_postfix(p);
    }
    tsli_leave(p);
    return expr;
}

/* binary: unary (OPERATOR unary)*, by C's precedence, taking no operator below `least` */
static tsli_expr *parse_binary(tsli_parser *p, int least) {
    tsli_expr *left = parse_unary(p);
    while (parse_operators[p->at->kind].precedence >= least) {
        const tsli_token *token = tsli_take(p);
        const parse_operator *binary = &parse_operators[token->kind];
        tsli_expr *right = parse_binary(p, binary->precedence + 1);
        left = tsli_check_operator(tsli_at(p, token), binary->op, binary->text, left, right);
    }
    return left;
}

tsli_expr *tsli_parse_angled(tsli_parser *p) {
    return parse_binary(p, PARSE_SHIFTS);
}

/* assignment: binary ('?' expression ':' assignment | ('=' | '+=' | ...) assignment)? */
tsli_expr *tsli_parse_assignment(tsli_parser *p) {
    tsli_expr *left = parse_binary(p, 1), *chosen = NULL;
    const tsli_token *token = p->at;
    const parse_operator *store = &parse_operators[token->kind];
    if (!store->text && token->kind != '?') {
        return left;
    }
    tsli_enter(p);
    tsli_take(p);
    if (token->kind == '?') {
        chosen = tsli_parse_expression(p);
        tsli_expect(p, ':');
    }
    tsli_expr *right = tsli_parse_assignment(p);
    tsli_leave(p);
    tsli_checker *k = tsli_at(p, token);
    tsli_expr_kind kind = token->kind == '=' ? TSLI_EXPR_ASSIGN : TSLI_EXPR_COMPOUND;
    return chosen ? tsli_check_select(k, left, chosen, right)
                  : tsli_check_store(k, kind, store->op, store->text, left, right);
}

/* expression: assignment (',' assignment)* */
tsli_expr *tsli_parse_expression(tsli_parser *p) {
    tsli_exprs steps = {0};
    tsli_expr *expr = tsli_parse_assignment(p);
    for (const tsli_token *token = p->at; tsli_accept(p, ','); token = p->at) {
        if (expr->has_effects) {
            TSLI_PUSH(p->c, &steps, expr);
        } else if (!tsli_is_wrong(expr) && expr->kind != TSLI_EXPR_CALL) {
            tsli_warn(p->c, token->place, "this comma drops the value before it; is a type missing before the '('?");
        }
        expr = tsli_parse_assignment(p);
    }
    if (steps.count > 0 && !tsli_is_data(expr->type) && expr->type->kind != TSLI_VOID && !tsli_is_wrong(expr)) {
        return TSLI_REJECT(&p->k, "a comma cannot give a '%s'", tsli_type_text(p->c, expr->type));
    }
    return tsli_after(&p->k, &steps, expr);
}
