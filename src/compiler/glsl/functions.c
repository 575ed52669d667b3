/* The copies of functions that a shader calls. */
#include "compiler/glsl/glsl.h"

#include "compiler/phases.h"

#define GLFUNCTIONS_MAX_COPIES 256

/* Whether it follows from constants and switches alone. */
static bool glfunctions_is_settled(const tsli_expr *expr) {
    if (expr->is_constant || expr->kind == TSLI_EXPR_VARIABLE) {
        return expr->is_constant || (expr->variable->storage == TSLI_PARAMETER && expr->variable->values);
    }
    bool is_settled = expr->kind != TSLI_EXPR_SAMPLE && (expr->kind != TSLI_EXPR_CALL || expr->function->is_pure);
    for (uint32_t i = 0; is_settled && i < expr->count; i++) {
        is_settled = glfunctions_is_settled(expr->operands[i]);
    }
    return is_settled;
}

const double *tsli_glsl_known(tsli_glsl *g, const tsli_expr *expr) {
    return !expr->has_effects && glfunctions_is_settled(expr) ? tsli_evaluate(g->c, expr, false) : NULL;
}

static tsli_glsl_argument glfunctions_argument(tsli_glsl *g, const tsli_variable *parameter, const tsli_expr *given) {
    const tsli_type *type = parameter->type;
    if (!tsli_is_data(type)) {
        return (tsli_glsl_argument){.object = tsli_glsl_resolve(g, given)};
    }
    bool may_be_switch =
        type->kind == TSLI_SCALAR && !parameter->is_out && !parameter->is_written &&
        (type->base == TSLI_BOOL || parameter->is_uniform || (type->base != TSLI_FLOAT && !given->is_constant));
    return (tsli_glsl_argument){.value = may_be_switch ? tsli_glsl_known(g, given) : NULL};
}

static bool glfunctions_same_arguments(const tsli_glsl_argument *a, const tsli_glsl_argument *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!tsli_glsl_same_object(a[i].object, b[i].object) ||
            (a[i].value && b[i].value ? *a[i].value != *b[i].value : a[i].value != b[i].value)) {
            return false;
        }
    }
    return true;
}

const char *tsli_glsl_copy_name(tsli_glsl *g, const tsli_expr *call) {
    const tsli_function *function = call->function;
    uint32_t count = 0;
    tsli_glsl_copy **link = &g->copies[function->id];
    for (; *link; link = &(*link)->next) {
        count++;
    }
    tsli_glsl_argument *arguments = TSLI_NEW(g->c, tsli_glsl_argument, call->count);
    for (uint32_t i = 0; i < call->count; i++) {
        arguments[i] = glfunctions_argument(g, function->parameters.items[i], call->operands[i]);
        /* Switches only save work, so they give way long before the limit. */
        arguments[i].value = count < GLFUNCTIONS_MAX_COPIES / 16 ? arguments[i].value : NULL;
    }
    bool gives_zero = function->result->kind == TSLI_VOID && call->type->kind != TSLI_VOID;
    for (const tsli_glsl_copy *copy = g->copies[function->id]; copy; copy = copy->next) {
        if (copy->gives_zero == gives_zero && glfunctions_same_arguments(arguments, copy->arguments, call->count)) {
            return copy->name;
        }
    }
    if (count == GLFUNCTIONS_MAX_COPIES) {
        tsli_fatal(g->c, TSL_ERROR_LIMIT, call->place, "'%s' is called with more than %d choices of samplers",
                   function->name->text, GLFUNCTIONS_MAX_COPIES);
    }
    tsli_glsl_copy copy = {.function = function,
                           .arguments = arguments,
                           .gives_zero = gives_zero,
                           .name = tsli_glsl_claim(g, function->name->text, &g->shader_names)};
    *link = tsli_copy(g->c, &copy, 1, sizeof copy);
    TSLI_PUSH(g->c, &g->wanted, *link);
    return copy.name;
}

void tsli_glsl_begin_function(tsli_glsl *g) {
    g->out.count = g->temporaries.count = g->temporary_count = 0;
    g->function_stamp++;
    g->indent = 1;
    g->gives_zero = false;
}

void tsli_glsl_end_function(tsli_glsl *g, tsli_text *text) {
    tsli_put_bytes(g->c, text, g->temporaries.items, g->temporaries.count);
    tsli_put_bytes(g->c, text, g->out.items, g->out.count);
    tsli_glsl_release(&g->local_names, 0);
}

void tsli_glsl_write_copy(tsli_glsl *g, tsli_glsl_copy *copy) {
    const tsli_function *function = copy->function;
    tsli_text *text = &copy->text;
    tsli_glsl_begin_function(g);
    g->gives_zero = copy->gives_zero;
    tsli_print(g->c, text, "%s %s(", copy->gives_zero ? "int" : tsli_glsl_type(g, function->result), copy->name);
    for (uint32_t i = 0, written = 0; i < function->parameters.count; i++) {
        tsli_variable *parameter = function->parameters.items[i];
        tsli_glsl_about(g, parameter)->object = copy->arguments[i].object;
        parameter->values = copy->arguments[i].value;
        if (tsli_is_data(parameter->type)) {
            const char *name = tsli_glsl_claim(g, parameter->name->text, &g->local_names);
            tsli_glsl_about(g, parameter)->name = name;
            tsli_put(g->c, text, written++ ? ", " : "");
            tsli_put(g->c, text, !parameter->is_out ? "" : parameter->is_in ? "inout " : "out ");
            tsli_glsl_declare(g, text, parameter->type, name);
        }
    }
    tsli_put(g->c, text, ") {\n");
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        if (!function->parameters.items[i]->is_in) {
            tsli_glsl_initialize(g, function->parameters.items[i]);
        }
    }
    if (!tsli_glsl_statements(g, tsli_body_of(function, g->shader->flattened)) && copy->gives_zero) {
        tsli_glsl_put(g, "    return 0;\n");
    }
    tsli_glsl_end_function(g, text);
    tsli_put(g->c, text, "}\n\n");
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        function->parameters.items[i]->values = NULL;
    }
}
