/* Reading and writing variables, and their fields and elements. */
#include "compiler/ir/lower.h"

static tsli_node **access_view(tsli_lowering *l, const tsli_expr *expr, uint32_t offset, uint32_t count);

static tsli_node **access_variable(tsli_lowering *l, const tsli_variable *variable, uint32_t offset, uint32_t count) {
    bool is_fixed = variable->storage != TSLI_UNIFORM || l->options.uniforms == TSLI_UNIFORMS_DEFAULT;
    if (!variable->values || !is_fixed || variable->is_written) {
        uint32_t first = tsli_cells_of(l, variable, true);
        return l->values.items + first + offset;
    }
    tsli_node **values = tsli_new_nodes(l, count);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = tsli_constant(l->g, variable->values[offset + i]);
    }
    return values;
}

static uint32_t access_length(const tsli_expr *element) {
    return element->operands[0]->type->components / TSLI_MAX(element->type->components, 1);
}

static tsli_node *access_index(tsli_lowering *l, const tsli_expr *element) {
    tsli_node *index = tsli_lower(l, element->operands[1])[0];
    l->tally.indexes += !element->operands[1]->is_constant;
    l->g->place = element->place;
    if (element->fault) {
        tsli_refuse(l->g->refusal, element->place, element->fault);
    }
    return index;
}

static uint32_t access_known_index(tsli_lowering *l, const tsli_expr *element, double index) {
    uint32_t length = access_length(element);
    if (index >= 0 && index < length) {
        return (uint32_t)index;
    }
    if (!l->doubt.message) {
        tsli_lower_doubt(l, tsli_format(l->g->c, "this index reaches %ld, but there are %u elements",
                                        (long)tsli_convert_number(index, TSLI_INT), length));
    }
    return index < 0 ? 0 : length - 1;
}

/* An index that was cut toward zero. Below 1 it can only mean 0, so its sign need not be put back. */
static tsli_node *access_unsigned(tsli_node *index) {
    bool has_sign = index->op == TSLI_IR_SELECT && index->args[1]->op == TSLI_IR_NEGATE &&
                    index->args[1]->args[0] == index->args[2];
    return has_sign && index->args[2]->low >= 0 ? index->args[2] : index;
}

/* If the choices are evenly spaced in one uniform, the address reaches them. Otherwise returns null. */
static tsli_node *access_addressed(tsli_lowering *l, tsli_node *index, tsli_node *const *choices, uint32_t length,
                                   size_t stride) {
    const tsli_node *first = choices[0];
    if (l->options.addressing == TSLI_BY_COMPARING || length < 2 ||
        (first->op != TSLI_IR_UNIFORM && first->op != TSLI_IR_INDEXED)) {
        return NULL;
    }
    tsli_node *address = first->count ? first->args[0] : NULL;
    uint32_t distance = choices[stride]->index - first->index;
    for (uint32_t i = 1; i < length; i++) {
        const tsli_node *choice = choices[i * stride];
        if (choice->op != first->op || choice->variable != first->variable || choice->index <= first->index ||
            choice->index != first->index + i * distance || (address && choice->args[0] != address)) {
            return NULL;
        }
    }
    if (l->options.addressing == TSLI_BY_REGISTERS) {
        const tsli_type *type = first->variable->type;
        uint32_t start = tsli_find_slot(l->g, type, first->index);
        uint32_t step = tsli_find_slot(l->g, type, first->index + distance) - start;
        for (uint32_t i = 1; i < length; i++) {
            if (step % 4 != 0 || tsli_find_slot(l->g, type, first->index + i * distance) != start + i * step) {
                return NULL;
            }
        }
        distance = step / 4;
    }
    tsli_node *further = tsli_with_number(l->g, TSLI_IR_MULTIPLY, index, distance);
    return tsli_leaf(l->g, TSLI_IR_INDEXED, first->variable, first->index,
                     address ? tsli_binary(l->g, TSLI_IR_ADD, address, further) : further);
}

static tsli_node *access_pick(tsli_lowering *l, tsli_node *index, tsli_node *const *choices, uint32_t length,
                              size_t stride) {
    tsli_spend(l->g, length);
    tsli_node *picked = access_addressed(l, index, choices, length, stride);
    if (!picked) {
        picked = choices[0];
        for (uint32_t i = 1; i < length; i++) {
            picked = tsli_select(l->g, tsli_with_number(l->g, TSLI_IR_LESS, index, i), picked, choices[i * stride]);
        }
    }
    return picked;
}

static tsli_node **access_element(tsli_lowering *l, const tsli_expr *expr, uint32_t offset, uint32_t count) {
    const tsli_expr *whole = expr->operands[0];
    uint32_t size = expr->type->components;
    /* As in fxc, a variable is read after its index is worked out; and then only one element may be needed. */
    tsli_node **all = whole->has_effects ? tsli_lower(l, whole) : NULL;
    tsli_node *index = access_index(l, expr);
    if (tsli_is_known(index)) {
        offset += size * access_known_index(l, expr, index->value);
        return all ? all + offset : access_view(l, whole, offset, count);
    }
    all = all ? all : access_view(l, whole, 0, whole->type->components);
    tsli_node **values = tsli_new_nodes(l, count);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = access_pick(l, access_unsigned(index), all + offset + i, access_length(expr), size);
    }
    return values;
}

/* Some components of a value. They may be the variable's own, and hold only until the next store. */
static tsli_node **access_view(tsli_lowering *l, const tsli_expr *expr, uint32_t offset, uint32_t count) {
    tsli_node **values;
    tsli_descend(l, 0);
    if (expr->kind == TSLI_EXPR_VARIABLE) {
        values = access_variable(l, expr->variable, offset, count);
    } else if (expr->kind == TSLI_EXPR_FIELD) {
        values = access_view(l, expr->operands[0], offset + expr->operands[0]->type->fields[expr->index].offset, count);
    } else if (expr->kind == TSLI_EXPR_INDEX) {
        values = access_element(l, expr, offset, count);
    } else {
        values = tsli_lower(l, expr) + offset;
    }
    l->depth--;
    return values;
}

tsli_node **tsli_lower_read(tsli_lowering *l, const tsli_expr *expr) {
    return tsli_copy_nodes(l, access_view(l, expr, 0, expr->type->components), expr->type->components);
}

static void access_store(tsli_lowering *l, const tsli_expr *target, uint32_t offset, tsli_node *const *values,
                         uint32_t count) {
    while (target->kind != TSLI_EXPR_VARIABLE) {
        const tsli_expr *whole = target->operands[0];
        tsli_node *index = target->kind == TSLI_EXPR_INDEX ? access_index(l, target) : NULL;
        if (target->kind == TSLI_EXPR_FIELD) {
            offset += whole->type->fields[target->index].offset;
        } else if (index && tsli_is_known(index)) {
            offset += target->type->components * access_known_index(l, target, index->value);
        } else {
            /* The components lie apart, or anywhere: so all around them are stored too. */
            tsli_node **all = tsli_lower(l, whole);
            for (uint32_t k = 0; index && k < access_length(target); k++) {
                tsli_node *hit = tsli_with_number(l->g, TSLI_IR_EQUAL, index, k);
                tsli_node **element = all + (size_t)k * target->type->components + offset;
                for (uint32_t i = 0; i < count; i++) {
                    element[i] = tsli_select(l->g, hit, values[i], element[i]);
                }
            }
            for (uint32_t i = 0; !index && i < count; i++) {
                all[target->swizzle[offset + i]] = values[i];
            }
            values = all;
            offset = 0;
            count = whole->type->components;
        }
        target = whole;
    }
    uint32_t first = tsli_cells_of(l, target->variable, false) + offset;
    for (uint32_t i = 0; i < count; i++) {
        tsli_set_cell(l, first + i, values[i]);
    }
}

void tsli_lower_store(tsli_lowering *l, const tsli_expr *target, tsli_node *const *values) {
    access_store(l, target, 0, values, target->type->components);
}
