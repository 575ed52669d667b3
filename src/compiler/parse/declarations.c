/* Variables, typedefs and annotations. */
#include "compiler/parse/parser.h"

#include "compiler/phases.h"

/* list: '{' (item (',' item)* ','?)? '}', where an item is a list, an assignment, or among shaders NULL */
static void declarations_list(tsli_parser *p, const tsli_type *element, tsli_exprs *items) {
    bool has_shaders = element->kind == TSLI_VERTEX_SHADER || element->kind == TSLI_PIXEL_SHADER;
    tsli_enter(p);
    tsli_expect(p, '{');
    while (p->at->kind != '}') {
        if (p->at->kind == '{') {
            declarations_list(p, element, items);
        } else if (has_shaders && tsli_accept_text(p, "NULL")) {
            tsli_expr *none = tsli_new_expr(tsli_at(p, p->at - 1), TSLI_EXPR_SHADER, element, NULL, 0);
            none->is_constant = false;
            TSLI_PUSH(p->c, items, none);
        } else {
            tsli_expr *item = tsli_parse_assignment(p);
            TSLI_PUSH(p->c, items, item);
        }
        if (!tsli_accept(p, ',')) {
            break;
        }
    }
    tsli_expect(p, '}');
    tsli_leave(p);
}

void tsli_parse_brace_list(tsli_parser *p, tsli_exprs *items) {
    declarations_list(p, &tsli_void_type, items);
}

static void declarations_settle_size(tsli_parser *p, tsli_declarator *declarator, const tsli_exprs *items) {
    uint64_t given = 0, each = declarator->type->components;
    for (uint32_t i = 0; i < items->count; i++) {
        given += items->items[i]->type->components;
    }
    uint32_t count = (uint32_t)TSLI_MIN(TSLI_MAX((given + each - 1) / each, 1), UINT32_MAX);
    declarator->type = tsli_any_wrong(items->items, items->count)
                           ? &tsli_wrong_type
                           : tsli_array_type(p->c, declarator->type, count, declarator->token->place);
    declarator->is_unsized = false;
}

/* initializer: list | assignment */
tsli_expr *tsli_parse_initializer(tsli_parser *p, tsli_declarator *declarator) {
    const tsli_token *token = p->at;
    tsli_expr *value = token->kind == '{' ? NULL : tsli_parse_assignment(p);
    tsli_exprs items = value ? (tsli_exprs){&value, 1, 1} : (tsli_exprs){0};
    if (!value) {
        declarations_list(p, tsli_innermost(declarator->type), &items);
    }
    if (declarator->is_unsized) {
        declarations_settle_size(p, declarator, &items);
    }
    tsli_checker *k = tsli_at(p, token);
    if (!value) {
        return tsli_check_construct(k, declarator->type, items.items, items.count);
    }
    /* One sampler_state serves a whole array. */
    bool is_states = value->kind == TSLI_EXPR_SAMPLER_STATE;
    return tsli_coerce(k, value, is_states ? tsli_innermost(declarator->type) : declarator->type);
}

tsli_variable *tsli_declared_variable(tsli_parser *p, const tsli_declarator *declarator, tsli_storage storage) {
    tsli_checker *k = tsli_at(p, declarator->token);
    if (declarator->is_unsized) {
        tsli_error(p->c, k->place, "the array '%s' needs a size, or values to count", declarator->name->text);
    }
    tsli_variable *variable =
        tsli_new_variable(k, declarator->name, declarator->is_unsized ? &tsli_wrong_type : declarator->type, storage);
    variable->semantic = declarator->semantic;
    variable->registers = declarator->registers;
    variable->annotations = declarator->annotations;
    return variable;
}

/* The literal that gives a string, sampler or shader its value, which may be another variable's. Null after an error.
 */
static tsli_expr *declarations_object_literal(tsli_parser *p, tsli_expr *value) {
    const tsli_variable *other = value->kind == TSLI_EXPR_VARIABLE ? value->variable : NULL;
    value = other && other->initializer && other->type->kind != TSLI_ARRAY ? other->initializer : value;
    if (value->kind < TSLI_EXPR_STRING) {
        tsli_error(p->c, value->place, "a '%s' cannot start with this value", tsli_type_text(p->c, value->type));
        return NULL;
    }
    return value;
}

/* Works out the value that a uniform or an annotation has in the compiled file. */
static void declarations_settle_default(tsli_parser *p, tsli_variable *variable) {
    tsli_expr *value = variable->initializer;
    if (!value || tsli_is_wrong(value)) {
        variable->initializer = NULL;
    } else if (tsli_is_data(variable->type)) {
        variable->values = value->has_effects ? NULL : tsli_evaluate(p->c, value, true);
        if (!variable->values) {
            tsli_error(p->c, value->place, "the default of '%s' must be a constant", variable->name->text);
        }
    } else if (value->kind != TSLI_EXPR_CONSTRUCT) {
        variable->initializer = declarations_object_literal(p, value);
    } else {
        for (uint32_t i = 0; i < value->count; i++) {
            tsli_expr *literal = declarations_object_literal(p, value->operands[i]);
            value->operands[i] = literal ? literal : value->operands[i];
        }
    }
}

void tsli_add_uniform(tsli_parser *p, tsli_variable *variable) {
    declarations_settle_default(p, variable);
    variable->parameter = p->k.program->parameters.count;
    TSLI_PUSH(p->c, &p->k.program->parameters, variable);
}

/* annotations: '<' (specifiers declarator ('=' initializer)? ';')* '>' */
void tsli_parse_annotations(tsli_parser *p, tsli_variables *annotations) {
    tsli_enter(p);
    tsli_expect(p, '<');
    while (p->at->kind != '>' && p->at->kind != TSLI_TOKEN_END) {
        tsli_specifiers specifiers = tsli_parse_specifiers(p);
        const tsli_type *type = specifiers.type;
        do {
            tsli_declarator declarator = tsli_parse_declarator(p, type);
            tsli_expr *value = tsli_accept(p, '=') ? tsli_parse_initializer(p, &declarator) : NULL;
            tsli_variable *annotation = tsli_declared_variable(p, &declarator, TSLI_ANNOTATION);
            tsli_kind kind = tsli_innermost(type)->kind;
            if ((kind > TSLI_TEXTURE && kind != TSLI_WRONG) || type->has_handles) {
                tsli_error(p->c, annotation->place, "an annotation cannot be a '%s'", tsli_type_text(p->c, type));
            }
            annotation->initializer = value;
            annotation->annotations = (tsli_variables){0};
            tsli_judge_annotation(p, &specifiers, annotation, annotations);
            declarations_settle_default(p, annotation);
            TSLI_PUSH(p->c, annotations, annotation);
        } while (tsli_accept(p, ','));
        tsli_expect(p, ';');
    }
    tsli_expect(p, '>');
    tsli_leave(p);
}

/* Whether it names a local or a parameter, which a static's value is worked out without. */
static bool declarations_needs_frame(const tsli_expr *expr) {
    for (uint32_t i = 0; i < expr->count; i++) {
        if (expr->operands[i] && declarations_needs_frame(expr->operands[i])) {
            return true;
        }
    }
    return expr->kind == TSLI_EXPR_VARIABLE && !expr->is_constant &&
           (expr->variable->storage == TSLI_LOCAL || expr->variable->storage == TSLI_PARAMETER);
}

/* Whether it is a global or an argument, or an element of one at constant indexes. */
static bool declarations_is_fixed(const tsli_expr *object) {
    while (object->kind == TSLI_EXPR_INDEX && object->operands[1]->is_constant) {
        object = object->operands[0];
    }
    return object->kind == TSLI_EXPR_VARIABLE;
}

/* A struct that holds samplers or textures cannot be one parameter, so each member becomes its own, named by its path.
 * Returns the struct's value, made of those. */
static tsli_expr *declarations_split_uniform(tsli_parser *p, const char *path, const tsli_type *type,
                                             tsli_name *semantic) {
    tsli_checker *k = &p->k;
    const tsli_type *object = type->object;
    if (object || !type->has_handles) {
        tsli_variable *member =
            tsli_new_variable(k, tsli_intern(p->c, path, strlen(path)), object ? object : type, TSLI_UNIFORM);
        member->semantic = semantic;
        tsli_add_uniform(p, member);
        return tsli_to_handle(k, tsli_use(k, member));
    }
    tsli_exprs parts = {0};
    for (uint32_t i = 0; i < type->count; i++) {
        const tsli_field *field = type->kind == TSLI_STRUCT ? &type->fields[i] : NULL;
        const char *part_path =
            field ? tsli_format(p->c, "%s.%s", path, field->name->text) : tsli_format(p->c, "%s[%u]", path, i);
        tsli_expr *part =
            declarations_split_uniform(p, part_path, tsli_part_type(p->c, type, i), field ? field->semantic : NULL);
        TSLI_PUSH(p->c, &parts, part);
    }
    return tsli_new_expr(k, TSLI_EXPR_CONSTRUCT, type, parts.items, parts.count);
}

static void declarations_struct_of_objects(tsli_parser *p, tsli_variable *variable) {
    if (variable->initializer) {
        tsli_error(p->c, variable->place, "a parameter that holds samplers or textures cannot have a default");
    } else {
        tsli_fxc_refuses(p->c, variable->place, "samplers and textures in the parameter '%s', before Shader Model 5",
                         variable->name->text);
    }
    variable->storage = TSLI_STATIC;
    variable->initializer = declarations_split_uniform(p, variable->name->text, variable->type, NULL);
}

/* What follows a declarator: its initializer, or a block of states. Null if it has no value. */
static tsli_expr *declarations_value(tsli_parser *p, tsli_declarator *declarator) {
    const tsli_token *token = p->at;
    if (tsli_accept(p, '=')) {
        token = p->at;
        if (tsli_is_data(declarator->type) || declarator->type->kind == TSLI_WRONG || !tsli_accept_text(p, "NULL")) {
            return tsli_parse_initializer(p, declarator);
        }
        if (strcmp(token->name->text, "NULL") != 0) {
            tsli_fxc_refuses(p->c, token->place, "'%s' for NULL", token->name->text);
        }
    } else if (token->kind == '{' && tsli_innermost(declarator->type)->kind == TSLI_SAMPLER) {
        return token[1].kind == '{' ? tsli_defer_samplers(p, declarator->type) : tsli_defer_sampler(p);
    } else if (token->kind == '{') {
        uint32_t count = tsli_parse_ignored_states(p);
        if (count > 0 && count != declarator->type->components) {
            tsli_fxc_refuses(p->c, token->place, "%u blocks of states for a '%s'", count,
                             tsli_type_text(p->c, declarator->type));
        }
    }
    return NULL;
}

/* How a variable of a type other than data is kept. */
typedef enum declarations_form {
    DECLARATIONS_AS_IT_IS,
    DECLARATIONS_ALIAS, /* another name for the global or the argument that it starts as */
    DECLARATIONS_HANDLE
} declarations_form;

static declarations_form declarations_form_of(tsli_parser *p, const tsli_declarator *declarator, bool is_static,
                                              const tsli_expr *value) {
    if (tsli_is_data(declarator->type) || declarator->type->kind == TSLI_WRONG || (p->scope == 0 && !is_static)) {
        return DECLARATIONS_AS_IT_IS;
    }
    bool is_fixed = value && (declarations_is_fixed(value) || tsli_is_wrong(value));
    if (!tsli_is_resource(declarator->type)) {
        return p->scope > 0 || is_fixed ? DECLARATIONS_ALIAS : DECLARATIONS_AS_IT_IS;
    }
    if (value && value->kind == TSLI_EXPR_SAMPLER_STATE && p->scope == 0) {
        return DECLARATIONS_AS_IT_IS;
    }
    if (tsli_is_assigned(p, declarator->name)) {
        return DECLARATIONS_HANDLE;
    }
    return is_fixed ? DECLARATIONS_ALIAS : p->scope > 0 ? DECLARATIONS_HANDLE : DECLARATIONS_AS_IT_IS;
}

static void declarations_settle_value(tsli_parser *p, tsli_variable *variable) {
    const tsli_expr *value = variable->initializer;
    if (variable->storage == TSLI_UNIFORM && variable->type->has_handles) {
        declarations_struct_of_objects(p, variable);
    } else if (variable->storage == TSLI_UNIFORM) {
        tsli_add_uniform(p, variable);
    } else if (value && tsli_is_wrong(value)) {
        variable->type = variable->is_const ? &tsli_wrong_type : variable->type;
    } else if (value && variable->is_const && value->is_constant) {
        variable->values = tsli_evaluate(p->c, value, false);
    } else if (value && variable->storage == TSLI_STATIC && declarations_needs_frame(value)) {
        tsli_error(p->c, value->place, "the static '%s' cannot start from a local or an argument",
                   variable->name->text);
    }
}

/* Returns the variable if it is a local. */
static tsli_variable *declarations_variable(tsli_parser *p, const tsli_specifiers *specifiers) {
    tsli_declarator declarator = tsli_parse_declarator(p, specifiers->type);
    tsli_expr *value = declarations_value(p, &declarator);
    bool is_static = specifiers->modifiers & TSLI_MODIFIER(STATIC);
    tsli_symbol *symbol = tsli_declare(p, declarator.name, TSLI_SYMBOL_VALUE, declarator.token->place);
    tsli_checker *k = tsli_at(p, declarator.token);
    declarations_form form = declarations_form_of(p, &declarator, is_static, value);
    if (form == DECLARATIONS_ALIAS) {
        bool is_fixed = value && (declarations_is_fixed(value) || tsli_is_wrong(value));
        symbol->alias =
            is_fixed ? value
                     : TSLI_REJECT(k, "a local '%s' must start as a global one", tsli_type_text(p->c, declarator.type));
        return NULL;
    }
    if (form == DECLARATIONS_HANDLE) {
        declarator.type = tsli_handle_type(p->c, declarator.type);
        value = value ? tsli_coerce(k, value, declarator.type) : NULL;
    }
    bool is_object = !tsli_is_data(declarator.type) && declarator.type->kind != TSLI_WRONG;
    symbol->is_empty_static = is_static && !value && tsli_is_resource(declarator.type);
    tsli_storage storage = is_static && !is_object ? TSLI_STATIC : p->scope > 0 ? TSLI_LOCAL : TSLI_UNIFORM;
    tsli_variable *variable = symbol->variable = tsli_declared_variable(p, &declarator, storage);
    variable->initializer = value;
    variable->is_const = specifiers->modifiers & TSLI_MODIFIER(CONST);
    variable->is_shared = specifiers->modifiers & TSLI_MODIFIER(SHARED);
    declarations_settle_value(p, variable);
    tsli_judge_variable(p, specifiers, variable);
    return storage == TSLI_LOCAL ? variable : NULL;
}

static void declarations_typedef(tsli_parser *p) {
    const tsli_type *type = tsli_parse_specifiers(p).type;
    do {
        const tsli_token *token = p->at;
        tsli_name *name = tsli_expect_name(p, "the name of a type");
        const tsli_type *named = tsli_parse_dimensions(p, type, NULL);
        const tsli_symbol *old = tsli_find_symbol(name, TSLI_SYMBOL_TYPE);
        if (!old || !tsli_same_type(old->type, named)) {
            tsli_declare(p, name, TSLI_SYMBOL_TYPE, token->place)->type = named;
        }
    } while (tsli_accept(p, ','));
    tsli_expect(p, ';');
}

/* declaration: 'typedef' specifiers NAME dimensions ... ';' | function
 *            | specifiers (declarator ('=' initializer)? (',' ...)*)? ';' */
tsli_stmt **tsli_parse_declaration(tsli_parser *p, tsli_stmt **end) {
    if (tsli_accept_word(p, TSLI_WORD_TYPEDEF)) {
        declarations_typedef(p);
        return end;
    }
    tsli_specifiers specifiers = tsli_parse_specifiers(p);
    if (p->at->kind == TSLI_TOKEN_NAME && p->at[1].kind == '(') {
        tsli_parse_function(p, &specifiers);
        return end;
    }
    bool is_struct_alone =
        p->at != &p->end && p->at[-1].kind == '}' && (p->at->kind == ';' || tsli_starts_type(p, p->at));
    if (is_struct_alone && specifiers.type->kind == TSLI_STRUCT && !specifiers.type->name) {
        tsli_fxc_refuses(p->c, specifiers.token->place, "a struct with neither a name nor a variable");
    }
    for (bool more = !is_struct_alone; more; more = tsli_accept(p, ',')) {
        tsli_variable *local = declarations_variable(p, &specifiers);
        if (local && end) {
            *end = tsli_statement(&p->k, TSLI_STMT_DECLARE, NULL);
            (*end)->place = local->place;
            (*end)->variable = local;
            end = &(*end)->next;
        }
    }
    tsli_expect(p, ';');
    return end;
}
