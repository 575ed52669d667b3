/* Operands that GLSL wants as constants, where fxc would have unrolled the loop that varies them: the index of a
 * sampler, the object behind a handle, and a texel offset. Each value that one can have gets a branch:
 *
 *     tex2D(Layers[i], uv)    ->    i == 0 ? texture(Layers_0, uv) : texture(Layers_1, uv)
 */
#include "compiler/glsl/glsl.h"

/* One value of such an operand: `operand` stands for it when the selector equals `key`. */
typedef struct choices_option {
    tsli_expr *key, *operand;
} choices_option;

typedef struct choices_list {
    tsli_expr *selector; /* null if the operand is a constant already */
    TSLI_LIST(choices_option) options;
} choices_list;

tsli_expr *tsli_glsl_handle_of(tsli_glsl *g, tsli_glsl_object object) {
    const tsli_sightings *sightings = &g->shader->sightings;
    uint32_t handle = 0;
    for (uint32_t i = 0; i < sightings->count && handle == 0; i++) {
        bool is_it = sightings->items[i].object == object.global && sightings->items[i].element == object.element;
        handle = is_it ? i + 1 : 0;
    }
    return tsli_scalar(&g->k, TSLI_INT, handle);
}

static choices_list choices_of_site(tsli_glsl *g, const tsli_expr *site) {
    choices_list list = {.selector = site->operands[0]};
    for (uint32_t i = 0; i < g->shader->sightings.count; i++) {
        const tsli_sighting *sighting = &g->shader->sightings.items[i];
        if (sighting->site != site->site) {
            continue;
        }
        choices_option option;
        if (sighting->object) {
            tsli_variable *global = g->program.parameters.items[sighting->object->parameter];
            option.key = tsli_glsl_handle_of(g, (tsli_glsl_object){global, sighting->element});
            option.operand = tsli_component(&g->k, tsli_use(&g->k, global), sighting->element);
        } else {
            option.key = option.operand = tsli_literal(&g->k, site->type, sighting->offset);
        }
        TSLI_PUSH(g->c, &list.options, option);
    }
    return list;
}

/* The last index that varies on the way from an array of objects to `object`, as its INDEX node; or null. */
static const tsli_expr *choices_varying_index(const tsli_expr *object) {
    while (object->kind == TSLI_EXPR_INDEX && object->operands[1]->kind == TSLI_EXPR_CONSTANT) {
        object = object->operands[0];
    }
    return object->kind == TSLI_EXPR_INDEX ? object : NULL;
}

/* A copy of `object` in which that index is `element`. */
static tsli_expr *choices_fix_index(tsli_checker *k, const tsli_expr *object, uint32_t element) {
    if (object->operands[1]->kind != TSLI_EXPR_CONSTANT) {
        return tsli_part(k, object->operands[0], element);
    }
    return tsli_part(k, choices_fix_index(k, object->operands[0], element), (uint32_t)object->operands[1]->values[0]);
}

static choices_list choices_of(tsli_glsl *g, const tsli_expr *operand) {
    if (operand && tsli_is_site(operand)) {
        return choices_of_site(g, operand);
    }
    const tsli_expr *varying = operand && !tsli_is_data(operand->type) ? choices_varying_index(operand) : NULL;
    choices_list list = {.selector = varying ? varying->operands[1] : NULL};
    for (uint32_t i = 0; varying && i < varying->operands[0]->type->count; i++) {
        choices_option option = {tsli_scalar(&g->k, TSLI_INT, i), choices_fix_index(&g->k, operand, i)};
        TSLI_PUSH(g->c, &list.options, option);
    }
    return list;
}

/* One branch of the chain, which puts its value in `result` if there is one. It claims to have no effects and no
 * derivatives, since only the branch that is taken must run, and that is what GLSL does with a choice between such. */
static tsli_expr *choices_branch(tsli_checker *k, tsli_expr *branch, tsli_expr *result) {
    if (!tsli_glsl_can_select(branch->type)) {
        tsli_expr *step = result ? tsli_store(k, TSLI_EXPR_ASSIGN, 0, result, branch) : branch;
        branch = tsli_after(k, &(tsli_exprs){&step, 1, 1}, tsli_scalar(k, TSLI_INT, 0));
    }
    branch->has_effects = branch->changes_variables = branch->needs_derivatives = false;
    return branch;
}

/* A copy of `expr` whose operands of data can be said in each branch, since any work on them is done in `steps`. */
static tsli_expr *choices_hold_operands(tsli_checker *k, tsli_exprs *steps, const tsli_expr *expr) {
    tsli_expr *held = tsli_copy_expr(k, expr);
    for (uint32_t i = 0; i < held->count; i++) {
        tsli_expr *operand = held->operands[i];
        bool is_out = expr->kind == TSLI_EXPR_CALL && expr->function->parameters.items[i]->is_out;
        if (operand && tsli_is_data(operand->type) && !tsli_is_site(operand) && !is_out) {
            held->operands[i] = tsli_hold(k, steps, operand);
        }
    }
    return held;
}

static tsli_expr *choices_chain(tsli_checker *k, const tsli_expr *expr, uint32_t which, const choices_list *list) {
    tsli_exprs steps = {0};
    tsli_expr *selector = tsli_hold(k, &steps, list->selector), *chain = NULL;
    const tsli_expr *held = list->options.count > 1 ? choices_hold_operands(k, &steps, expr) : expr;
    bool needs_result = tsli_is_data(expr->type) && !tsli_glsl_can_select(expr->type);
    tsli_expr *result = needs_result ? tsli_use(k, tsli_new_variable(k, NULL, expr->type, TSLI_TEMPORARY)) : NULL;
    for (uint32_t i = list->options.count; i-- > 0;) {
        const choices_option *option = &list->options.items[i];
        tsli_expr *branch = tsli_copy_expr(k, held);
        branch->operands[which] = option->operand;
        branch = choices_branch(k, branch, result);
        tsli_expr *equal = tsli_operation(k, TSLI_OP_EQUAL, selector, option->key, NULL);
        equal = tsli_operation(k, TSLI_OP_ALL, equal, NULL, NULL);
        chain = chain ? tsli_operation(k, TSLI_OP_SELECT, equal, branch, chain) : branch;
    }
    /* With no options the survey never came here, so no pixel does. */
    if (!chain) {
        return tsli_is_data(expr->type) ? tsli_filled(k, expr->type, 0) : tsli_scalar(k, TSLI_INT, 0);
    }
    chain->has_effects = expr->has_effects || result;
    if (result) {
        TSLI_PUSH(k->c, &steps, chain);
    }
    return tsli_after(k, &steps, result ? result : chain);
}

tsli_expr *tsli_glsl_choose(tsli_glsl *g, tsli_expr *expr) {
    for (uint32_t i = 0; i < expr->count; i++) {
        choices_list list = choices_of(g, expr->operands[i]);
        if (list.selector) {
            return choices_chain(&g->k, expr, i, &list);
        }
    }
    return expr;
}
