#include "compiler/parse/parser.h"

#define FUNCTIONS_MAX_OVERLOADS 256

/* parameter: specifiers declarator ('=' initializer)? */
static tsli_variable *functions_parameter(tsli_parser *p) {
    tsli_specifiers specifiers = tsli_parse_specifiers(p);
    tsli_declarator declarator = {.token = p->at, .name = tsli_intern(p->c, "unnamed", 7), .type = specifiers.type};
    if (p->at->kind != ',' && p->at->kind != ')') {
        declarator = tsli_parse_declarator(p, specifiers.type);
    }
    tsli_expr *value = tsli_accept(p, '=') ? tsli_parse_initializer(p, &declarator) : NULL;
    tsli_variable *parameter = tsli_declared_variable(p, &declarator, TSLI_PARAMETER);
    uint32_t modifiers = specifiers.modifiers;
    /* A default is copied into every call, so it had better be small. */
    parameter->initializer = value ? tsli_folded(&p->k, value) : NULL;
    parameter->is_out = modifiers & (TSLI_MODIFIER(OUT) | TSLI_MODIFIER(INOUT));
    parameter->is_in = !parameter->is_out || (modifiers & (TSLI_MODIFIER(IN) | TSLI_MODIFIER(INOUT)));
    parameter->is_const = modifiers & TSLI_MODIFIER(CONST);
    parameter->is_uniform = modifiers & TSLI_MODIFIER(UNIFORM);
    parameter->interpolation = specifiers.interpolation;
    tsli_kind kind = tsli_innermost(parameter->type)->kind;
    if (kind != TSLI_WRONG && !tsli_is_data(parameter->type) &&
        (parameter->is_out || !tsli_is_resource(parameter->type))) {
        tsli_error(p->c, parameter->place, "a function cannot %s a '%s'", parameter->is_out ? "return" : "take",
                   tsli_type_text(p->c, parameter->type));
        parameter->type = &tsli_wrong_type;
    } else if (parameter->is_out && (value || parameter->is_uniform)) {
        tsli_error(p->c, parameter->place, "an 'out' parameter cannot be uniform, or have a default");
        parameter->type = &tsli_wrong_type;
    } else if (value && !value->is_constant && !tsli_is_wrong(value) && !tsli_is_simple(value)) {
        tsli_error(p->c, value->place, "the default of '%s' must be a constant or a global", parameter->name->text);
    }
    return parameter;
}

static bool functions_same_parameters(const tsli_variables *a, const tsli_variables *b) {
    for (uint32_t i = 0; a->count == b->count && i < a->count; i++) {
        const tsli_type *first = a->items[i]->type, *second = b->items[i]->type;
        if (!tsli_same_type(first, second) || tsli_innermost(first)->precision != tsli_innermost(second)->precision) {
            return false;
        }
    }
    return a->count == b->count;
}

/* A definition takes the place of its prototype, which calls already point to, and inherits what it leaves out. */
static void functions_merge(tsli_parser *p, tsli_function *old, const tsli_function *new, bool has_body) {
    bool agrees = tsli_same_type(old->result, new->result);
    for (uint32_t i = 0; i < new->parameters.count; i++) {
        const tsli_variable *before = old->parameters.items[i];
        tsli_variable *now = new->parameters.items[i];
        agrees &= before->is_in == now->is_in && before->is_out == now->is_out;
        now->initializer = now->initializer ? now->initializer : before->initializer;
        now->semantic = now->semantic ? now->semantic : before->semantic;
    }
    if (!agrees || (has_body && old->is_defined)) {
        tsli_error(p->c, new->place, agrees ? "'%s' already has a body" : "'%s' differs from its earlier declaration",
                   new->name->text);
    } else if (!old->is_defined) {
        old->parameters = new->parameters;
        old->semantic = new->semantic ? new->semantic : old->semantic;
        old->place = new->place;
    }
}

/* Returns the function that a body would belong to. */
static tsli_function *functions_declare(tsli_parser *p, tsli_function *function, bool has_body) {
    tsli_symbol *symbol = tsli_find_symbol(function->name, TSLI_SYMBOL_FUNCTION);
    symbol = symbol ? symbol : tsli_declare(p, function->name, TSLI_SYMBOL_FUNCTION, function->place);
    tsli_function **link = &symbol->function;
    for (uint32_t count = 1; *link; link = &(*link)->next_overload) {
        if (functions_same_parameters(&(*link)->parameters, &function->parameters)) {
            functions_merge(p, *link, function, has_body);
            return (*link)->parameters.items == function->parameters.items && !(*link)->is_defined ? *link : function;
        }
        if (++count > FUNCTIONS_MAX_OVERLOADS) {
            tsli_fatal(p->c, TSL_ERROR_LIMIT, function->place, "more than %d functions are called '%s'",
                       FUNCTIONS_MAX_OVERLOADS, function->name->text);
        }
    }
    return *link = function;
}

static void functions_body(tsli_parser *p, tsli_function *function) {
    uint32_t errors = p->c->error_count;
    p->k.function = function;
    p->scope++;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        tsli_variable *parameter = function->parameters.items[i];
        if (strcmp(parameter->name->text, "unnamed") != 0 || !tsli_find_symbol(parameter->name, TSLI_SYMBOL_VALUE)) {
            tsli_declare(p, parameter->name, TSLI_SYMBOL_VALUE, parameter->place)->variable = parameter;
        }
    }
    /* A local may hide a parameter. */
    p->scope++;
    function->body = tsli_parse_block(p);
    tsli_close_scope(p);
    tsli_close_scope(p);
    p->k.function = NULL;
    p->k.place = function->place;
    if (p->c->error_count == errors) {
        tsli_check_body(&p->k, function);
    }
    function->is_defined = true;
    /* A body may hold the wrong value of an earlier error, which nothing can run. */
    function->is_pure &= p->c->error_count == 0;
}

/* function: specifiers NAME '(' ('void' | parameter (',' parameter)*)? ')' suffixes (';' | block) */
void tsli_parse_function(tsli_parser *p, const tsli_specifiers *specifiers) {
    if (p->scope > 0) {
        tsli_syntax_error(p, "a function cannot be declared inside another; is a '}' missing above?");
        return;
    }
    tsli_function *function = TSLI_NEW(p->c, tsli_function, 1);
    *function =
        (tsli_function){.result = specifiers->type, .place = p->at->place, .id = p->k.program->function_count++};
    function->name = tsli_expect_name(p, "the name of a function");
    tsli_kind kind = function->result->kind;
    if (!tsli_is_data(function->result) && kind != TSLI_VOID && kind != TSLI_WRONG) {
        tsli_error(p->c, function->place, "a function cannot return a '%s'", tsli_type_text(p->c, function->result));
        function->result = &tsli_wrong_type;
    }
    tsli_expect(p, '(');
    if (tsli_peek_after(p)->kind == ')') {
        tsli_accept_text(p, "void");
    }
    for (bool more = p->at->kind != ')'; more; more = tsli_accept(p, ',')) {
        tsli_variable *parameter = functions_parameter(p);
        TSLI_PUSH(p->c, &function->parameters, parameter);
    }
    tsli_expect(p, ')');
    tsli_declarator suffixes = {0};
    tsli_parse_suffixes(p, &suffixes);
    function->semantic = suffixes.semantic;
    if (p->failed_at) {
        /* Its calls are no news. */
        function->result = &tsli_wrong_type;
        function->is_defined = true;
    }
    tsli_judge_function(p, specifiers, function);
    bool has_body = tsli_accept(p, '{');
    function = functions_declare(p, function, has_body);
    if (has_body) {
        functions_body(p, function);
    } else {
        tsli_expect(p, ';');
    }
}
