/* The preshader of `PixelShader = (Shaders[index])`, laid out so that both hosts run it right.
 *
 * D3DX converts each parameter to floats, and loads register n at word 4n. Here, unlike in a shader's preshader,
 * MojoShader converts nothing, and loads register n at word n. Only where an operand has an index does it allow for
 * that: it divides the offset by four, and takes the word for an integer. Hence:
 *
 *   - An integer is read with an index of 0, which comes from a spare register that neither host loads.
 *   - A float in register n is listed again in register 4n, so that MojoShader too has it at word 4n. */
#include "compiler/d3d9/effect.h"

#include "compiler/ir/layout.h"

typedef TSLI_LIST(const tsli_variable *) selector_parameters;

typedef struct selector_job {
    tsli_compiler *c;
    tsli_place place;
    uint32_t choices; /* the length of the array */
    double known;
    tsli_preshader_inputs inputs;
    uint32_t next_register;
} selector_job;

static tsli_binding *selector_list(selector_job *job, const tsli_variable *parameter, uint32_t first) {
    tsli_binding input = {.set = TSLI_D3D_SET_FLOAT,
                          .first = first,
                          .count = tsli_register_count(parameter->type),
                          .variable = parameter};
    tsli_binding *listed = tsli_copy(job->c, &input, 1, sizeof input);
    TSLI_PUSH(job->c, &job->inputs.bindings, listed);
    return listed;
}

/* Gives a parameter the next registers. MojoShader's words run on past them by the width of the last one. */
static tsli_binding *selector_place(selector_job *job, const tsli_variable *parameter) {
    const tsli_type *type = tsli_innermost(parameter->type);
    tsli_binding *input = selector_list(job, parameter, job->next_register);
    job->next_register += input->count + (type->kind == TSLI_SCALAR ? 0 : 3);
    if (job->next_register > TSLI_MAX_PRESHADER_INPUTS) {
        tsli_fatal(job->c, TSL_ERROR_LIMIT, job->place, "this is too long for a preshader");
    }
    return input;
}

static bool selector_is_float(const tsli_variable *parameter) {
    return tsli_component_base(parameter->type, 0) == TSLI_FLOAT;
}

/* In MojoShader a register overwrites all but the first word of the one before, and an index reaches only that word. */
static bool selector_can_read(const tsli_node *leaf) {
    const tsli_type *type = leaf->variable->type;
    if (tsli_innermost(type)->kind == TSLI_STRUCT) {
        return false;
    }
    uint32_t slot = tsli_slot_of(type, leaf->index);
    if (!selector_is_float(leaf->variable)) {
        return slot % 4 == 0;
    }
    return slot == 0 || tsli_register_count(type) == 1;
}

/* Lists the parameters that the index depends on, and warns of those that FNA would misread. */
static void selector_survey(const selector_job *job, const tsli_graph *g, selector_parameters *floats,
                            selector_parameters *integers) {
    for (uint32_t i = 0; i < g->nodes.count; i++) {
        const tsli_node *node = g->nodes.items[i];
        if (node->op != TSLI_IR_UNIFORM || node->uses == 0) {
            continue;
        }
        if (!selector_can_read(node)) {
            tsli_warn(job->c, job->place, "FNA cannot pick a shader by this part of '%s': use a scalar parameter",
                      node->variable->name->text);
        }
        selector_parameters *list = selector_is_float(node->variable) ? floats : integers;
        uint32_t k = 0;
        while (k < list->count && list->items[k] != node->variable) {
            k++;
        }
        if (k == list->count) {
            TSLI_PUSH(job->c, list, node->variable);
        }
    }
}

static tsli_text selector_write(tsli_graph *g, tsli_products products, void *user) {
    selector_job *job = user;
    selector_parameters floats = {0}, integers = {0};
    selector_survey(job, g, &floats, &integers);
    /* MojoShader would crash on a selector without parameters. */
    if (tsli_is_known(products.items[0].node)) {
        job->known = products.items[0].node->value;
        return (tsli_text){0};
    }
    /* It would also read past the array. */
    tsli_node *index = tsli_with_number(g, TSLI_IR_MAX, products.items[0].node, 0);
    products.items[0].node = tsli_with_number(g, TSLI_IR_MIN, index, job->choices - 1);
    /* The hosts agree on register 0. */
    if (floats.count > 0) {
        selector_place(job, floats.items[0]);
    }
    /* MojoShader wants the spare register to be part of some parameter, and D3DX wants a parameter after it. */
    if (integers.count > 0) {
        tsli_binding *padded = selector_place(job, integers.items[0]);
        job->inputs.zero = job->next_register++;
        padded->count = job->next_register - padded->first;
    }
    for (uint32_t i = 0; i < integers.count; i++) {
        selector_place(job, integers.items[i]);
    }
    /* The other floats start so late that their second listings lie past all the first. */
    for (uint32_t i = 1; i < floats.count; i++) {
        job->next_register += tsli_register_count(floats.items[i]->type) + 3;
    }
    for (uint32_t i = 1; i < floats.count; i++) {
        selector_list(job, floats.items[i], 4 * selector_place(job, floats.items[i])->first);
    }
    return tsli_write_placed_preshader(g, products, job->inputs);
}

/* The parameter that an expression names, if that is an int or an array of ints. */
static const tsli_variable *selector_int_parameter(const tsli_expr *expr) {
    bool is_one = expr->kind == TSLI_EXPR_VARIABLE && expr->variable->storage == TSLI_UNIFORM;
    const tsli_type *type = expr->type->kind == TSLI_ARRAY ? expr->type->element : expr->type;
    return is_one && type->kind == TSLI_SCALAR && type->base == TSLI_INT ? expr->variable : NULL;
}

tsli_text tsli_write_selector(tsli_compiler *c, const tsli_expr *element, double *known) {
    const tsli_expr *index = element->operands[1];
    selector_job job = {.c = c, .place = index->place, .choices = element->operands[0]->type->count};
    /* XNA's stock effects pick by Table[Index], which is one move with an index of its own. */
    if (index->kind == TSLI_EXPR_INDEX && selector_int_parameter(index->operands[0]) &&
        selector_int_parameter(index->operands[1])) {
        selector_place(&job, index->operands[0]->variable);
        selector_place(&job, index->operands[1]->variable);
        return tsli_write_table_preshader(c, job.inputs.bindings);
    }
    tsli_text preshader = tsli_compile_expression(c, index, selector_write, &job);
    *known = job.known;
    return preshader;
}
