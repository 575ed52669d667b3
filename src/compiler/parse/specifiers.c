/* The parts of a declaration: modifiers and a type, and then each name with what follows it. */
#include "compiler/parse/parser.h"

#include <stdlib.h>

#define SPECIFIERS_MAX_FIELDS 1024

typedef TSLI_LIST(tsli_field) specifiers_fields;

/* The bit of the modifier that the token is, or 0. */
static uint32_t specifiers_modifier(tsli_parser *p, const tsli_token *token) {
    uint32_t word = tsli_word(p, token);
    bool is_modifier = word >= TSLI_WORD_CENTROID && word < TSLI_WORD_TYPE && token[1].kind == TSLI_TOKEN_NAME &&
                       !tsli_find_symbol(token->name, TSLI_SYMBOL_TYPE);
    return is_modifier ? 1u << (word - TSLI_WORD_CENTROID) : 0;
}

static const tsli_type *specifiers_named_type(tsli_parser *p, const tsli_token *token) {
    uint32_t word = tsli_word(p, token);
    const tsli_symbol *symbol = word ? tsli_find_symbol(token->name, TSLI_SYMBOL_TYPE) : NULL;
    return symbol ? symbol->type : word >= TSLI_WORD_TYPE ? p->types.items[word - TSLI_WORD_TYPE] : NULL;
}

bool tsli_starts_type(tsli_parser *p, const tsli_token *token) {
    if (!specifiers_named_type(p, token)) {
        uint32_t word = tsli_word(p, token);
        return word == TSLI_WORD_STRUCT || (word == TSLI_WORD_PATCH && token[1].kind == '<') ||
               specifiers_modifier(p, token);
    }
    /* In `texture Texture`, the name has become a variable's as well. */
    const tsli_symbol *symbol = token->name->symbol;
    return !symbol || symbol->kind == TSLI_SYMBOL_TYPE || token[1].kind == TSLI_TOKEN_NAME;
}

static void specifiers_add_field(tsli_parser *p, tsli_type *type, specifiers_fields *fields, tsli_field field) {
    for (uint32_t i = 0; i < fields->count; i++) {
        tsli_field *earlier = &fields->items[i];
        if (earlier->name == field.name && earlier->inherited_from && !field.inherited_from) {
            /* The base's member is hidden, and keeps its place under a name that no source can spell. */
            const char *text =
                tsli_format(p->c, "%s::%s", tsli_type_text(p->c, earlier->inherited_from), field.name->text);
            earlier->name = tsli_intern(p->c, text, strlen(text));
        } else if (earlier->name == field.name) {
            tsli_error(p->c, field.place, "'%s' is already a member", field.name->text);
        }
    }
    if (tsli_is_resource(field.type)) {
        field.type = tsli_handle_type(p->c, field.type);
    } else if (field.type->kind != TSLI_WRONG && !tsli_is_data(field.type)) {
        tsli_error(p->c, field.place, "a struct that holds a '%s' is not supported", tsli_type_text(p->c, field.type));
        field.type = &tsli_wrong_type;
    }
    type->has_handles |= field.type->has_handles;
    field.offset = type->components;
    type->components += field.type->components;
    type->depth = TSLI_MAX(type->depth, field.type->depth + 1);
    if (type->components > TSLI_MAX_COMPONENTS || type->count == SPECIFIERS_MAX_FIELDS ||
        type->depth > TSLI_MAX_TYPE_DEPTH) {
        tsli_fatal(p->c, TSL_ERROR_LIMIT, field.place,
                   "a struct may have %d members and %d components, and nest %d deep", SPECIFIERS_MAX_FIELDS,
                   TSLI_MAX_COMPONENTS, TSLI_MAX_TYPE_DEPTH);
    }
    TSLI_PUSH(p->c, fields, field);
    type->fields = fields->items;
    type->count = fields->count;
}

/* members: specifiers declarator (',' declarator)* ';' */
static void specifiers_members(tsli_parser *p, tsli_type *type, specifiers_fields *fields) {
    tsli_specifiers specifiers = tsli_parse_specifiers(p);
    if (specifiers.modifiers & TSLI_MODIFIER(STATIC)) {
        tsli_syntax_error(p, "a static member of a struct is not supported");
    }
    do {
        tsli_declarator member = tsli_parse_declarator(p, specifiers.type);
        if (p->at->kind == '(') {
            tsli_syntax_error(p, "a function inside a struct is not supported");
        } else if (member.is_unsized) {
            tsli_error(p->c, member.token->place, "the array '%s' needs a size", member.name->text);
        }
        specifiers_add_field(p, type, fields,
                             (tsli_field){.name = member.name,
                                          .semantic = member.semantic,
                                          .type = member.type,
                                          .interpolation = specifiers.interpolation,
                                          .place = member.token->place});
    } while (tsli_accept(p, ','));
    tsli_expect(p, ';');
}

/* A struct starts with the members of its base. */
static void specifiers_base(tsli_parser *p, tsli_type *type, specifiers_fields *fields) {
    const tsli_token *token = p->at;
    const tsli_type *base = tsli_parse_type(p);
    if (base->kind != TSLI_STRUCT && base->kind != TSLI_WRONG) {
        tsli_error(p->c, token->place, "the base of a struct must be a struct, not a '%s'", tsli_type_text(p->c, base));
    }
    for (uint32_t i = 0; base->kind == TSLI_STRUCT && i < base->count; i++) {
        tsli_field field = base->fields[i];
        field.inherited_from = base;
        specifiers_add_field(p, type, fields, field);
    }
}

/* struct: 'struct' (NAME (':' type)?)? '{' members* '}' | 'struct' NAME */
static const tsli_type *specifiers_struct(tsli_parser *p) {
    const tsli_token *token = p->at;
    if (token->kind != '{' && tsli_peek_after(p)->kind != '{' && tsli_peek_after(p)->kind != ':') {
        const tsli_type *named = tsli_parse_type(p);
        if (named->kind != TSLI_WRONG && (named->kind != TSLI_STRUCT || named->name != token->name)) {
            tsli_fxc_refuses(p->c, token->place, "'struct' before '%s', which is not the name of one",
                             tsli_token_spelling(p->c, token));
        }
        return named;
    }
    tsli_type *type = TSLI_NEW(p->c, tsli_type, 1);
    *type = (tsli_type){.kind = TSLI_STRUCT, .id = p->k.program->struct_count++};
    type->name = token->kind == '{' ? NULL : tsli_expect_name(p, "the name of a struct");
    specifiers_fields fields = {0};
    uint32_t errors = p->c->error_count;
    if (tsli_accept(p, ':')) {
        specifiers_base(p, type, &fields);
    }
    tsli_expect(p, '{');
    while (tsli_list_continues(p)) {
        const tsli_token *start = p->at;
        if (!tsli_accept(p, ';')) {
            specifiers_members(p, type, &fields);
        }
        tsli_recover(p, start);
    }
    if (fields.count == 0) {
        /* No target has an empty struct. */
        tsli_field filler = {.name = tsli_intern(p->c, "empty", 5),
                             .type = tsli_vector_type(p->c, TSLI_FLOAT, 1),
                             .place = token->place};
        specifiers_add_field(p, type, &fields, filler);
    }
    bool is_wrong = p->c->error_count > errors;
    for (uint32_t i = 0; i < fields.count; i++) {
        is_wrong |= fields.items[i].type->kind == TSLI_WRONG;
    }
    const tsli_type *result = is_wrong ? &tsli_wrong_type : type;
    if (type->name) {
        tsli_declare(p, type->name, TSLI_SYMBOL_TYPE, token->place)->type = result;
    }
    return result;
}

static uint32_t specifiers_side(tsli_parser *p) {
    tsli_expect(p, ',');
    const tsli_token *token = p->at;
    int32_t side = 1;
    tsli_expr *expr = tsli_parse_angled(p);
    if (tsli_check_whole(tsli_at(p, token), expr, "a size", &side) && (side < 1 || side > 4)) {
        tsli_error(p->c, token->place, "the side of a vector or a matrix is from 1 to 4, not %d", side);
        return 1;
    }
    return (uint32_t)side;
}

/* What follows `vector<` or `matrix<`. */
static const tsli_type *specifiers_numbers(tsli_parser *p, const tsli_type *general) {
    const tsli_token *token = p->at, *word = token - 2;
    if (strcmp(word->name->text, "vector") != 0 && strcmp(word->name->text, "matrix") != 0) {
        tsli_fxc_refuses(p->c, word->place, "'%s<' in anything but small letters", word->name->text);
    }
    const tsli_type *inner = tsli_parse_specifiers(p).type;
    tsli_type type = *general;
    type.base = inner->base;
    type.precision = inner->precision;
    type.rows = general->kind == TSLI_MATRIX ? specifiers_side(p) : 1;
    type.columns = specifiers_side(p);
    type.components = type.rows * type.columns;
    tsli_expect(p, '>');
    if (inner->kind != TSLI_SCALAR) {
        tsli_error(p->c, token->place, "a %s of '%s' is not supported", word->name->text, tsli_type_text(p->c, inner));
        return &tsli_wrong_type;
    }
    return tsli_copy(p->c, &type, 1, sizeof type);
}

/* What follows `Texture2D<`: the type of a texel, and for a multisampled texture the count of samples. */
static const tsli_type *specifiers_texture(tsli_parser *p, const tsli_type *general) {
    const tsli_token *token = p->at;
    const tsli_type *inner = tsli_parse_specifiers(p).type;
    if (general->unsupported && tsli_accept(p, ',')) {
        tsli_parse_angled(p);
    }
    tsli_expect(p, '>');
    const char *name = token[-2].name->text;
    if (inner->kind != TSLI_SCALAR && inner->kind != TSLI_VECTOR) {
        tsli_error(p->c, token->place, "a %s of '%s' is not supported", name, tsli_type_text(p->c, inner));
        return &tsli_wrong_type;
    }
    tsli_type type = *general;
    type.columns = inner->columns;
    if (inner->base != TSLI_FLOAT) {
        type.unsupported = tsli_format(p->c, "%s<%s>", name, tsli_type_text(p->c, inner));
    }
    return tsli_copy(p->c, &type, 1, sizeof type);
}

/* patch: '<' type ',' size '>'. Outside the tessellation stages a patch is an array. */
static const tsli_type *specifiers_patch(tsli_parser *p) {
    tsli_expect(p, '<');
    const tsli_type *element = tsli_parse_specifiers(p).type;
    tsli_expect(p, ',');
    const tsli_token *token = p->at;
    tsli_expr *size = tsli_parse_angled(p);
    tsli_expect(p, '>');
    int32_t count = 0;
    if (!tsli_check_whole(tsli_at(p, token), size, "the size of a patch", &count) || element->kind == TSLI_WRONG) {
        return &tsli_wrong_type;
    }
    if (count < 1 || !tsli_is_data(element) || element->has_handles) {
        tsli_error(p->c, token->place, "a patch needs at least one element, made of numbers");
        return &tsli_wrong_type;
    }
    return tsli_array_type(p->c, element, (uint32_t)count, token->place);
}

/* type: struct | NAME ('<' type (',' size)* '>')? */
const tsli_type *tsli_parse_type(tsli_parser *p) {
    const tsli_token *token = p->at;
    const tsli_type *type = specifiers_named_type(p, token);
    uint32_t word = tsli_word(p, token);
    tsli_enter(p);
    if (tsli_accept_word(p, TSLI_WORD_STRUCT)) {
        type = specifiers_struct(p);
    } else if (type) {
        tsli_take(p);
        const char *text = token->name->text;
        bool is_general =
            type->kind == TSLI_TEXTURE || tsli_same_word(text, "vector") || tsli_same_word(text, "matrix");
        if (word >= TSLI_WORD_TYPE && is_general && tsli_accept(p, '<')) {
            type = type->kind == TSLI_TEXTURE ? specifiers_texture(p, type) : specifiers_numbers(p, type);
        }
    } else if (tsli_accept_word(p, TSLI_WORD_PATCH)) {
        type = specifiers_patch(p);
    } else if (word != 0 && tsli_is_refused_word(token->name)) {
        tsli_refuse_word(p);
    } else if (word == TSLI_WORD_NONE && token[1].kind == TSLI_TOKEN_NAME) {
        tsli_unknown_name(p, tsli_take(p), TSLI_SYMBOL_TYPE);
    } else {
        tsli_expected(p, "a type");
    }
    tsli_leave(p);
    return type ? type : &tsli_wrong_type;
}

static const tsli_type *specifiers_with_majority(tsli_compiler *c, const tsli_type *type, bool by_rows) {
    if (tsli_innermost(type)->kind != TSLI_MATRIX) {
        return type;
    }
    tsli_type *packed = tsli_copy(c, type, 1, sizeof *type);
    packed->has_majority = true;
    packed->row_major = type->kind == TSLI_MATRIX && by_rows;
    packed->element = type->element ? specifiers_with_majority(c, type->element, by_rows) : NULL;
    return packed;
}

/* A keyword settles the majority of a matrix. Without one, and unless a typedef has settled it, the pragma in force
 * does, or else the desc's flag. */
static const tsli_type *specifiers_settle_majority(tsli_parser *p, const tsli_specifiers *specifiers) {
    const tsli_type *type = specifiers->type;
    if (specifiers->modifiers & (TSLI_MODIFIER(ROW_MAJOR) | TSLI_MODIFIER(COLUMN_MAJOR))) {
        return specifiers_with_majority(p->c, type, !(specifiers->modifiers & TSLI_MODIFIER(COLUMN_MAJOR)));
    }
    uint16_t pragma = specifiers->token->flags;
    pragma = !pragma && (p->c->desc->flags & TSL_COMPILE_ROW_MAJOR) ? TSLI_TOKEN_ROW_MAJOR : pragma;
    bool is_open = type->kind == TSLI_MATRIX && !type->has_majority;
    return pragma && is_open ? specifiers_with_majority(p->c, type, pragma == TSLI_TOKEN_ROW_MAJOR) : type;
}

/* specifiers: modifier* type modifier* */
tsli_specifiers tsli_parse_specifiers(tsli_parser *p) {
    tsli_specifiers result = {.token = p->at};
    for (uint32_t modifier; (modifier = specifiers_modifier(p, p->at)) != 0 || !result.type;) {
        if (modifier == TSLI_MODIFIER(NOPERSPECTIVE)) {
            tsli_error(p->c, p->at->place, "'noperspective' needs Shader Model 4 hardware, and is not supported");
        }
        if (modifier & result.modifiers & ~TSLI_MODIFIER(IGNORED)) {
            tsli_fxc_refuses(p->c, p->at->place, "a second '%s'", p->at->name->text);
        }
        if (modifier) {
            result.modifiers |= modifier;
            tsli_take(p);
        } else {
            result.type = tsli_parse_type(p);
        }
    }
    tsli_judge_modifiers(p, &result);
    if ((result.modifiers & TSLI_MODIFIER(UNSIGNED)) && tsli_is_numeric(result.type)) {
        result.type = tsli_with_base(p->c, result.type, TSLI_UINT);
    }
    result.type = specifiers_settle_majority(p, &result);
    result.interpolation = result.modifiers & TSLI_MODIFIER(NOINTERPOLATION) ? TSLI_FLAT
                           : result.modifiers & TSLI_MODIFIER(CENTROID)      ? TSLI_CENTROID
                                                                             : TSLI_SMOOTH;
    return result;
}

const tsli_type *tsli_parse_dimensions(tsli_parser *p, const tsli_type *type, bool *is_unsized) {
    if (!tsli_accept(p, '[')) {
        return type;
    }
    const tsli_token *token = p->at;
    bool is_empty = is_unsized && token->kind == ']', is_good = true;
    int32_t count = 0;
    if (is_empty) {
        *is_unsized = true;
    } else {
        tsli_expr *size = tsli_parse_expression(p);
        is_good = tsli_check_whole(tsli_at(p, token), size, "the size of an array", &count);
    }
    tsli_expect(p, ']');
    tsli_enter(p);
    type = tsli_parse_dimensions(p, type, NULL);
    tsli_leave(p);
    if (is_good && (type->kind == TSLI_VOID || (!is_empty && count < 1))) {
        tsli_error(p->c, token->place, "an array needs at least one element, of a type other than void");
        is_good = false;
    }
    return !is_good ? &tsli_wrong_type : is_empty ? type : tsli_array_type(p->c, type, (uint32_t)count, token->place);
}

/* register: '(' (PROFILE ',')? BANK NUMBER ('[' size ']')? (',' SPACE)? ')' */
static void specifiers_register(tsli_parser *p, tsli_registers *registers) {
    tsli_register asked = {.profile = "", .place = p->at->place};
    tsli_expect(p, '(');
    const char *text = tsli_expect_name(p, "a register, such as c0 or s1")->text;
    if (text[0] && (text[1] | 0x20) == 's' && tsli_accept(p, ',')) {
        asked.profile = tsli_change_case(p->c, text, false);
        text = tsli_expect_name(p, "a register, such as c0 or s1")->text;
    }
    int32_t offset = 0;
    if (tsli_accept(p, '[')) {
        tsli_expr *expr = tsli_parse_expression(p);
        tsli_check_whole(&p->k, expr, "a register's number", &offset);
        tsli_expect(p, ']');
    }
    /* As in fxc, letters may follow the number. */
    const char *digits = text[0] ? text + 1 : text;
    size_t length = strspn(digits, "0123456789");
    long number = length <= 5 && offset <= 99999 ? strtol(digits, NULL, 10) + offset : -1;
    if (number < 0 || (length == 0 && *digits)) {
        tsli_error(p->c, asked.place, "'%s' is not a register, such as c0 or s1", text);
    } else {
        asked.bank = (char)(text[0] | 0x20);
        asked.number = (uint32_t)number;
        TSLI_PUSH(p->c, registers, asked);
    }
    if (tsli_accept(p, ',')) {
        tsli_expect_name(p, "a register space");
    }
    tsli_expect(p, ')');
}

/* suffixes: (':' NAME | ':' 'register' register | ':' 'packoffset' '(' ... ')' | annotations)* */
void tsli_parse_suffixes(tsli_parser *p, tsli_declarator *declarator) {
    while (p->at->kind == ':' || p->at->kind == '<') {
        if (!tsli_accept(p, ':')) {
            tsli_parse_annotations(p, &declarator->annotations);
        } else if (tsli_accept_text(p, "register")) {
            specifiers_register(p, &declarator->registers);
        } else if (tsli_accept_text(p, "packoffset")) {
            tsli_expect(p, '(');
            do {
                tsli_expect_name(p, "an offset, such as c1.y");
            } while (tsli_accept(p, '.'));
            tsli_expect(p, ')');
        } else {
            declarator->semantic = tsli_expect_name(p, "a semantic");
        }
    }
}

/* declarator: NAME ('[' size? ']')* suffixes */
tsli_declarator tsli_parse_declarator(tsli_parser *p, const tsli_type *type) {
    tsli_declarator declarator = {.token = p->at};
    declarator.name = tsli_expect_name(p, "a name");
    if (type->kind == TSLI_VOID) {
        tsli_error(p->c, declarator.token->place, "'%s' cannot be void", declarator.name->text);
        type = &tsli_wrong_type;
    }
    declarator.type = tsli_parse_dimensions(p, type, &declarator.is_unsized);
    tsli_parse_suffixes(p, &declarator);
    return declarator;
}
