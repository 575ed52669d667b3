/* Calls to the effect's own functions. */
#include "compiler/check/check.h"

static bool calls_takes(const tsli_function *function, uint32_t count) {
    for (uint32_t i = count; i < function->parameters.count; i++) {
        if (!function->parameters.items[i]->initializer) {
            return false;
        }
    }
    return count <= function->parameters.count;
}

static int64_t calls_cost(const tsli_function *function, const tsli_exprs *arguments) {
    if (!calls_takes(function, arguments->count)) {
        return TSLI_COST_IMPOSSIBLE;
    }
    int64_t total = 0;
    for (uint32_t i = 0; i < arguments->count; i++) {
        const tsli_variable *parameter = function->parameters.items[i];
        const tsli_type *given = arguments->items[i]->type;
        int32_t in = parameter->is_in ? tsli_conversion_cost(given, parameter->type) : 0;
        int32_t out = parameter->is_out ? tsli_conversion_cost(parameter->type, given) : 0;
        if (in == TSLI_COST_IMPOSSIBLE || out == TSLI_COST_IMPOSSIBLE) {
            return TSLI_COST_IMPOSSIBLE;
        }
        total += TSLI_MAX(in, out);
    }
    return total;
}

static const char *calls_types_text(tsli_checker *k, const tsli_exprs *arguments) {
    tsli_text text = {0};
    tsli_put(k->c, &text, "");
    for (uint32_t i = 0; i < arguments->count; i++) {
        const char *type = TSLI_TYPE_OF(k, arguments->items[i]);
        tsli_print(k->c, &text, "%s%s", i ? ", " : "", type);
    }
    return text.items;
}

/* An `out` argument of another type goes through a temporary, and `returns` gets the step that writes it back. */
static tsli_expr *calls_out_argument(tsli_checker *k, const tsli_variable *parameter, tsli_expr *argument,
                                     tsli_exprs *steps, tsli_exprs *returns) {
    tsli_expr *target = tsli_check_target(k, steps, argument);
    if (tsli_is_wrong(target) ||
        (tsli_same_type(target->type, parameter->type) && !tsli_is_written_in_pieces(target))) {
        return target;
    }
    if (target->type->components != parameter->type->components &&
        tsli_conversion_cost(parameter->type, target->type) != TSLI_COST_IMPOSSIBLE) {
        tsli_fxc_refuses(k->c, k->place, "a '%s' as the argument for an 'out %s'", TSLI_TYPE_OF(k, target),
                         tsli_type_text(k->c, parameter->type));
    }
    tsli_expr *first = parameter->is_in ? tsli_coerce(k, target, parameter->type) : tsli_filled(k, parameter->type, 0);
    tsli_expr *temporary = tsli_save(k, steps, first), *step = tsli_assign(k, target, temporary);
    TSLI_PUSH(k->c, returns, step);
    return tsli_is_wrong(step) ? step : temporary;
}

tsli_expr *tsli_call(tsli_checker *k, tsli_function *function, tsli_expr **arguments) {
    tsli_place place = k->place;
    tsli_exprs steps = {0}, returns = {0};
    uint32_t count = function->parameters.count;
    bool has_out = false, is_wrong = function->result->kind == TSLI_WRONG;
    for (uint32_t i = 0; i < count; i++) {
        has_out |= function->parameters.items[i]->is_out;
    }
    /* An `out` argument may add steps, which must not overtake the arguments before it. */
    bool keeps_order = has_out && tsli_any_changes(arguments, count);
    for (uint32_t i = 0; i < count; i++) {
        const tsli_variable *parameter = function->parameters.items[i];
        k->place = arguments[i]->place;
        is_wrong |= parameter->type->kind == TSLI_WRONG;
        arguments[i] = parameter->is_out && !is_wrong ? calls_out_argument(k, parameter, arguments[i], &steps, &returns)
                                                      : tsli_coerce(k, arguments[i], parameter->type);
        if (keeps_order && !parameter->is_out && tsli_is_data(arguments[i]->type)) {
            arguments[i] = tsli_save(k, &steps, arguments[i]);
        }
    }
    k->place = place;
    if (is_wrong || tsli_any_wrong(arguments, count)) {
        return tsli_wrong(k);
    }
    tsli_expr *call = tsli_new_expr(k, TSLI_EXPR_CALL, function->result, arguments, count);
    call->function = function;
    call->changes_variables |= has_out || function->has_effects || !function->is_defined;
    call->has_effects |= call->changes_variables;
    call->needs_derivatives |= function->needs_derivatives || !function->is_defined;
    call->is_constant &= function->is_pure && !has_out;
    if (returns.count == 0) {
        return tsli_after(k, &steps, call);
    }
    if (function->result->kind != TSLI_VOID) {
        call = tsli_save(k, &steps, call);
    } else {
        TSLI_PUSH(k->c, &steps, call);
    }
    for (uint32_t i = 0; i < returns.count; i++) {
        TSLI_PUSH(k->c, &steps, returns.items[i]);
    }
    return function->result->kind != TSLI_VOID
               ? tsli_after(k, &steps, call)
               : tsli_new_expr(k, TSLI_EXPR_COMMA, &tsli_void_type, steps.items, steps.count);
}

/* A function hides the intrinsic of its name, unless it would have to cut an argument, or to call itself. */
static bool calls_prefers_intrinsic(const tsli_checker *k, const tsli_function *function, const tsli_exprs *arguments) {
    bool is_unfit = function == k->function;
    for (uint32_t i = 0; i < arguments->count; i++) {
        is_unfit |= function->parameters.items[i]->type->components < arguments->items[i]->type->components;
    }
    return is_unfit && tsli_is_intrinsic(function->name, arguments->count);
}

tsli_expr *tsli_check_call(tsli_checker *k, const tsli_name *name, tsli_function *overloads, tsli_exprs *arguments) {
    if (tsli_any_wrong(arguments->items, arguments->count)) {
        return tsli_wrong(k);
    }
    for (const tsli_function *function = overloads; function; function = function->next_overload) {
        if (function->result->kind == TSLI_WRONG) {
            return tsli_wrong(k);
        }
    }
    tsli_function *best = NULL;
    int64_t best_cost = INT64_MAX, second_cost = INT64_MAX;
    for (tsli_function *function = overloads; function; function = function->next_overload) {
        int64_t cost = calls_cost(function, arguments);
        if (cost != TSLI_COST_IMPOSSIBLE) {
            second_cost = TSLI_MIN(second_cost, TSLI_MAX(cost, best_cost));
            best = cost <= best_cost ? function : best;
            best_cost = TSLI_MIN(cost, best_cost);
        }
    }
    if (!best || calls_prefers_intrinsic(k, best, arguments)) {
        tsli_expr *result = tsli_check_intrinsic(k, name, arguments);
        if (result) {
            return result;
        }
    }
    if (!overloads) {
        return NULL;
    }
    if (!best && !overloads->next_overload) {
        best = overloads;
        if (!calls_takes(best, arguments->count)) {
            return TSLI_REJECT(k, "'%s' takes %u argument%s, not %u", name->text, best->parameters.count,
                               best->parameters.count == 1 ? "" : "s", arguments->count);
        }
    }
    bool has_second = second_cost != INT64_MAX;
    if (!best || (has_second && second_cost == best_cost)) {
        return TSLI_REJECT(k, "%s '%s' takes (%s)", best ? "more than one" : "no", name->text,
                           calls_types_text(k, arguments));
    }
    if (has_second && second_cost - best_cost < TSLI_COST_SPREAD / 2) {
        tsli_fxc_refuses(k->c, k->place, "this call, which more than one '%s' fits as well", name->text);
    }
    for (uint32_t i = arguments->count; i < best->parameters.count; i++) {
        TSLI_PUSH(k->c, arguments, best->parameters.items[i]->initializer);
    }
    return tsli_call(k, best, arguments->items);
}
