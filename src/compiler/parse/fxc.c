/* Declarations that have a plain meaning, but that fxc refuses. check/fxc.c has such expressions and statements. */
#include "compiler/parse/parser.h"

#define DECLARED_DIRECTIONS (TSLI_MODIFIER(IN) | TSLI_MODIFIER(OUT) | TSLI_MODIFIER(INOUT))
#define DECLARED_MAJORITIES (TSLI_MODIFIER(ROW_MAJOR) | TSLI_MODIFIER(COLUMN_MAJOR))

static bool declared_is_among(const char *text, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(text, words[i]) == 0) {
            return true;
        }
    }
    return false;
}

void tsli_judge_name(tsli_parser *p, const tsli_name *name, tsli_symbol_kind kind, tsli_place place) {
    static const char *const keywords[] = {
        "PixelShader", "String",      "VertexShader", "compile",     "const",   "fxgroup", "in",
        "inout",       "matrix",      "out",          "pixelshader", "sampler", "shared",  "static",
        "string",      "technique10", "technique11",  "texture",     "uniform", "vector",  "vertexshader"};
    static const char *const predefined_types[] = {"bool", "double", "dword", "float", "half", "int", "uint"};
    if (name->keyword <= TSLI_WORD_NONE || kind == TSLI_SYMBOL_TECHNIQUE) {
        return;
    }
    if (declared_is_among(name->text, keywords, TSLI_COUNT(keywords)) || tsli_same_word(name->text, "technique") ||
        (p->scope == 0 && declared_is_among(name->text, predefined_types, TSLI_COUNT(predefined_types)))) {
        tsli_fxc_refuses(p->c, place, "the reserved word '%s' as a name", name->text);
    }
}

void tsli_judge_modifiers(tsli_parser *p, const tsli_specifiers *specifiers) {
    const tsli_type *type = specifiers->type;
    uint32_t majorities = specifiers->modifiers & DECLARED_MAJORITIES;
    tsli_place place = specifiers->token->place;
    if (type->kind == TSLI_WRONG) {
        return;
    }
    if (majorities && type->kind != TSLI_MATRIX) {
        tsli_fxc_refuses(p->c, place, "'row_major' or 'column_major' on a '%s'", tsli_type_text(p->c, type));
    } else if (majorities == DECLARED_MAJORITIES ||
               (majorities && type->has_majority && type->row_major != (majorities == TSLI_MODIFIER(ROW_MAJOR)))) {
        tsli_fxc_refuses(p->c, place, "a matrix that is both 'row_major' and 'column_major'");
    }
    if (specifiers->modifiers & TSLI_MODIFIER(UNSIGNED) && (!tsli_is_numeric(type) || type->base != TSLI_INT)) {
        tsli_fxc_refuses(p->c, place, "'unsigned' on a '%s'", tsli_type_text(p->c, type));
    }
}

void tsli_judge_variable(tsli_parser *p, const tsli_specifiers *specifiers, const tsli_variable *variable) {
    const char *name = variable->name->text;
    bool is_local = variable->storage == TSLI_LOCAL;
    if (specifiers->modifiers & DECLARED_DIRECTIONS) {
        tsli_fxc_refuses(p->c, variable->place, "'in' or 'out' on '%s', which is not a function's parameter", name);
    }
    if (specifiers->modifiers & TSLI_MODIFIER(UNIFORM) && (is_local || specifiers->modifiers & TSLI_MODIFIER(STATIC))) {
        tsli_fxc_refuses(p->c, variable->place, "'uniform' on the %s '%s'", is_local ? "local" : "static", name);
    }
    if (is_local && variable->is_const && !variable->initializer) {
        tsli_fxc_refuses(p->c, variable->place, "the const '%s' without a value", name);
    }
    if (p->scope > 0 && variable->annotations.count > 0) {
        tsli_fxc_refuses(p->c, variable->place, "annotations on the local '%s'", name);
    }
    const tsli_symbol *hidden = variable->name->symbol->hidden;
    if (p->scope == TSLI_BODY_SCOPE && hidden && hidden->kind == TSLI_SYMBOL_VALUE && hidden->scope == p->scope - 1) {
        tsli_fxc_refuses(p->c, variable->place, "the local '%s', which has the name of a parameter", name);
    }
    /* Only an effect has the preshader that would work such a default out. */
    const tsli_expr *value = variable->initializer;
    if (p->c->desc->profile && variable->storage == TSLI_UNIFORM && variable->values && value && !value->is_constant) {
        tsli_fxc_refuses(p->c, value->place, "a default that depends on another parameter, outside an effect");
    }
}

void tsli_judge_function(tsli_parser *p, const tsli_specifiers *specifiers, const tsli_function *function) {
    if (specifiers->modifiers & (TSLI_MODIFIER(UNIFORM) | DECLARED_DIRECTIONS)) {
        tsli_fxc_refuses(p->c, function->place, "'uniform', 'in' or 'out' on the function '%s'", function->name->text);
    }
    bool follows_default = false;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const tsli_variable *parameter = function->parameters.items[i];
        if (follows_default && !parameter->initializer) {
            tsli_fxc_refuses(p->c, parameter->place, "'%s', which has no default but follows a parameter with one",
                             parameter->name->text);
        }
        if (parameter->is_out && parameter->is_const) {
            tsli_fxc_refuses(p->c, parameter->place, "'const' on the 'out' parameter '%s'", parameter->name->text);
        }
        follows_default = parameter->initializer != NULL;
    }
}

void tsli_judge_annotation(tsli_parser *p, const tsli_specifiers *specifiers, const tsli_variable *annotation,
                           const tsli_variables *earlier) {
    const char *name = annotation->name->text;
    if (!annotation->initializer && tsli_is_data(annotation->type)) {
        tsli_fxc_refuses(p->c, annotation->place, "the annotation '%s' without a value", name);
    }
    if (specifiers->modifiers & TSLI_MODIFIER(STATIC) || tsli_innermost(annotation->type)->kind == TSLI_STRUCT) {
        tsli_fxc_refuses(p->c, annotation->place, "the annotation '%s', which is static or a struct", name);
    }
    for (uint32_t i = 0; i < earlier->count && i < TSLI_MAX_DEPTH; i++) {
        if (earlier->items[i]->name == annotation->name) {
            tsli_fxc_refuses(p->c, annotation->place, "a second annotation called '%s'", name);
        }
    }
}
