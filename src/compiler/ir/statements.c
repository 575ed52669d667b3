/* Statements, calls, and whole shaders. */
#include "compiler/ir/lower.h"

void tsli_descend(tsli_lowering *l, tsli_place place) {
    l->g->place = place ? place : l->g->place;
    tsli_spend(l->g, 1);
    if (++l->depth > TSLI_MAX_LOWER_DEPTH) {
        tsli_refuse_limit(
            l->g->refusal, place,
            tsli_format(l->g->c, "with calls inlined, this nests more than %d deep", TSLI_MAX_LOWER_DEPTH));
    }
}

static tsli_node *statements_matches(tsli_lowering *l, tsli_node *value, const tsli_stmt *label) {
    return tsli_with_number(l->g, TSLI_IR_EQUAL, value, label->expr->values[0]);
}

/* Each run of statements is an if on its own labels, and on those that can fall into it. */
static void statements_switch(tsli_lowering *l, const tsli_stmt *stmt) {
    tsli_graph *g = l->g;
    tsli_node *value = tsli_lower(l, stmt->expr)[0], *never = tsli_constant(g, 0), *any = never, *enters = never;
    const tsli_stmt *at = stmt->body;
    at = at && at->kind == TSLI_STMT_BLOCK && !at->next ? at->body : at;
    for (const tsli_stmt *label = at; label; label = label->next) {
        if (label->kind == TSLI_STMT_CASE && label->expr) {
            any = tsli_binary(g, TSLI_IR_OR, any, statements_matches(l, value, label));
        }
    }
    tsli_frame frame;
    tsli_open_frame(l, &frame, TSLI_FRAME_BREAK);
    while (at && !l->has_jumped) {
        for (; at && at->kind == TSLI_STMT_CASE; at = at->next) {
            tsli_node *test = at->expr ? statements_matches(l, value, at) : tsli_unary(g, TSLI_IR_NOT, any);
            enters = tsli_binary(g, TSLI_IR_OR, enters, test);
        }
        const tsli_stmt *first = at;
        bool falls = true;
        for (; at && at->kind != TSLI_STMT_CASE; at = at->next) {
            falls = falls && at->kind != TSLI_STMT_BREAK && at->kind != TSLI_STMT_RETURN;
        }
        tsli_lower_if(l, enters, stmt->hint, first, at, NULL);
        enters = falls ? enters : never;
    }
    tsli_close_frame(l);
}

static void statements_return(tsli_lowering *l, const tsli_expr *expr) {
    if (expr) {
        tsli_node **values = tsli_lower(l, expr);
        const tsli_frame *call = l->frame;
        while (call->kind != TSLI_FRAME_RETURN) {
            call = call->outer;
        }
        for (uint32_t i = 0; i < expr->type->components; i++) {
            tsli_set_cell(l, call->cell + i, values[i]);
        }
    }
    tsli_jump_if(l, tsli_constant(l->g, 1), TSLI_FRAME_RETURN);
}

static void statements_declare(tsli_lowering *l, const tsli_variable *variable) {
    if (variable->storage != TSLI_STATIC && (!variable->values || variable->is_written)) {
        tsli_node **values = variable->initializer ? tsli_lower(l, variable->initializer) : NULL;
        tsli_start_cells(l, tsli_cells_of(l, variable, false), values, variable->type->components);
    }
}

static void statements_one(tsli_lowering *l, const tsli_stmt *stmt) {
    switch (stmt->kind) {
    case TSLI_STMT_EXPR:
        tsli_lower(l, stmt->expr);
        break;
    case TSLI_STMT_DECLARE:
        statements_declare(l, stmt->variable);
        break;
    case TSLI_STMT_BLOCK:
        tsli_lower_statements(l, stmt->body, NULL);
        break;
    case TSLI_STMT_IF:
        tsli_lower_if(l, tsli_lower(l, stmt->expr)[0], stmt->hint, stmt->body, NULL, stmt->other);
        break;
    case TSLI_STMT_FOR:
    case TSLI_STMT_DO:
        tsli_lower_loop(l, stmt);
        break;
    case TSLI_STMT_SWITCH:
        statements_switch(l, stmt);
        break;
    case TSLI_STMT_BREAK:
    case TSLI_STMT_CONTINUE:
        tsli_jump_if(l, tsli_constant(l->g, 1), stmt->kind == TSLI_STMT_BREAK ? TSLI_FRAME_BREAK : TSLI_FRAME_CONTINUE);
        break;
    case TSLI_STMT_DISCARD:
        tsli_lower_discard(l, tsli_constant(l->g, 1));
        break;
    case TSLI_STMT_RETURN:
        statements_return(l, stmt->expr);
        break;
    case TSLI_STMT_CASE:
        break;
    }
}

void tsli_lower_statements(tsli_lowering *l, const tsli_stmt *first, const tsli_stmt *end) {
    for (const tsli_stmt *stmt = first; stmt != end && !l->has_jumped; stmt = stmt->next) {
        /* A statement takes about twice the stack of an expression. */
        l->depth++;
        tsli_descend(l, stmt->place);
        statements_one(l, stmt);
        l->depth -= 2;
    }
}

/* Nothing recurses, so a function's variables and its result need only one set of cells. */
static tsli_node **statements_run(tsli_lowering *l, const tsli_function *function) {
    uint32_t result = tsli_result_cells(l, function), size = function->result->components;
    tsli_start_cells(l, result, NULL, size);
    tsli_frame frame;
    tsli_open_frame(l, &frame, TSLI_FRAME_RETURN);
    frame.cell = result;
    l->calls++;
    tsli_lower_statements(l, tsli_body_of(function, l->options.flattened), NULL);
    l->calls--;
    tsli_close_frame(l);
    return tsli_copy_nodes(l, size ? l->values.items + result : NULL, size);
}

tsli_node **tsli_lower_call(tsli_lowering *l, const tsli_expr *call) {
    tsli_variable *const *parameters = call->function->parameters.items;
    if (!call->function->is_defined) {
        tsli_refuse(l->g->refusal, call->place, "this function has no body");
    }
    tsli_node ***arguments = TSLI_NEW(l->g->c, tsli_node **, call->count);
    for (uint32_t i = 0; i < call->count; i++) {
        arguments[i] = parameters[i]->is_in || !parameters[i]->is_out ? tsli_lower(l, call->operands[i]) : NULL;
    }
    for (uint32_t i = 0; i < call->count; i++) {
        tsli_start_cells(l, tsli_cells_of(l, parameters[i], false), arguments[i], parameters[i]->type->components);
    }
    tsli_node **result = statements_run(l, call->function);
    /* All are read before any is stored, since an index may call the function again. */
    for (uint32_t i = 0; i < call->count; i++) {
        if (parameters[i]->is_out) {
            uint32_t first = tsli_cells_of(l, parameters[i], false);
            arguments[i] = tsli_copy_nodes(l, l->values.items + first, parameters[i]->type->components);
        }
    }
    for (uint32_t i = 0; i < call->count; i++) {
        if (parameters[i]->is_out) {
            tsli_lower_store(l, call->operands[i], arguments[i]);
        }
    }
    return result;
}

tsli_lowered tsli_lower_shader(tsli_graph *g, const tsli_shader *shader, const tsli_lower_options *options) {
    tsli_lowering l = {.g = g, .options = *options, .shader = shader};
    l.options.integers_are_floats = tsli_is_before_model_4(shader);
    g->place = shader->place;
    l.discarded = tsli_new_cells(&l, tsli_vector_type(g->c, TSLI_BOOL, 1));
    for (uint32_t i = 0; i < shader->globals.count; i++) {
        const tsli_variable *global = shader->globals.items[i];
        if (global->storage == TSLI_STATIC && (!global->values || global->is_written)) {
            tsli_cells_of(&l, global, false);
        }
    }
    statements_run(&l, shader->main);
    uint32_t count = 4 * shader->outputs.count;
    tsli_node **outputs = tsli_new_nodes(&l, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = tsli_cells_of(&l, shader->outputs.items[i / 4], false);
        outputs[i] = l.values.items[first + i % 4];
    }
    outputs[count] = l.values.items[l.discarded];
    return (tsli_lowered){outputs, l.doubt, l.may_diverge};
}

tsli_node **tsli_lower_alone(tsli_graph *g, const tsli_expr *expr, const tsli_lower_options *options) {
    tsli_lowering l = {.g = g, .options = *options};
    tsli_node **values = tsli_lower(&l, expr);
    if (l.doubt.message && options->uniforms == TSLI_UNIFORMS_VARY) {
        tsli_warn(g->c, l.doubt.place, "%s", l.doubt.message);
    } else if (l.doubt.message) {
        tsli_refuse(g->refusal, l.doubt.place, l.doubt.message);
    }
    return values;
}
