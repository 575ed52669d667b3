/* Where variables keep their values while code is lowered, and the journal that takes changes back. */
#include "compiler/ir/lower.h"

#include "core/hash.h"

tsli_node **tsli_new_nodes(tsli_lowering *l, uint32_t count) {
    tsli_spend(l->g, count / 4 + 1);
    return TSLI_NEW(l->g->c, tsli_node *, count);
}

tsli_node **tsli_copy_nodes(tsli_lowering *l, tsli_node *const *nodes, uint32_t count) {
    tsli_spend(l->g, count / 4 + 1);
    return tsli_copy(l->g->c, nodes, count, sizeof(tsli_node *));
}

uint32_t tsli_new_cells(tsli_lowering *l, const tsli_type *type) {
    uint32_t first = l->cells.count;
    tsli_node *zero = tsli_constant(l->g, 0);
    tsli_spend(l->g, 2 * type->components);
    for (uint32_t i = 0; i < type->components; i++) {
        TSLI_PUSH(l->g->c, &l->cells, ((tsli_cell){.type = type, .component = i}));
        TSLI_PUSH(l->g->c, &l->values, zero);
    }
    return first;
}

/* A table by id would cost as much as the program is long, for every constant that the parser asks about. */
static tsli_owner *cells_slot(const tsli_lowering *l, uint32_t key) {
    uint32_t mask = l->owner_capacity - 1, slot = (uint32_t)tsli_mix64(key) & mask;
    while (l->owners[slot].key != 0 && l->owners[slot].key != key) {
        slot = (slot + 1) & mask;
    }
    return &l->owners[slot];
}

/* Returns whether they are new. `key` is not 0. */
static bool cells_claim(tsli_lowering *l, uint32_t key, const tsli_type *type, uint32_t *first) {
    if (2 * l->owner_count >= l->owner_capacity) {
        const tsli_owner *old = l->owners;
        uint32_t count = l->owner_capacity;
        l->owner_capacity = count ? 4 * count : 16;
        l->owners = TSLI_NEW(l->g->c, tsli_owner, l->owner_capacity);
        for (uint32_t i = 0; i < count; i++) {
            *cells_slot(l, old[i].key) = old[i];
        }
    }
    tsli_owner *owner = cells_slot(l, key);
    bool is_new = owner->key == 0;
    if (is_new) {
        *owner = (tsli_owner){key, tsli_new_cells(l, type)};
        l->owner_count++;
    }
    *first = owner->first_cell;
    return is_new;
}

static void cells_fill(tsli_lowering *l, const tsli_variable *variable, uint32_t first, bool is_read) {
    bool is_uniform = variable->storage == TSLI_UNIFORM, is_data = tsli_is_data(variable->type);
    bool has_value = is_uniform || variable->storage == TSLI_STATIC ||
                     (is_read && variable->is_settled && l->options.follows_settled);
    if ((is_uniform && l->options.uniforms == TSLI_UNIFORMS_UNKNOWN) || (is_read && !has_value && !l->shader)) {
        tsli_refuse(l->g->refusal, l->g->place, "this value is not known here");
    }
    if (is_uniform || variable->storage == TSLI_INPUT) {
        tsli_node_op op = !is_data ? TSLI_IR_OBJECT : is_uniform ? TSLI_IR_UNIFORM : TSLI_IR_INPUT;
        for (uint32_t i = 0; i < variable->type->components; i++) {
            l->values.items[first + i] = is_data && l->options.uniforms == TSLI_UNIFORMS_DEFAULT
                                             ? tsli_constant(l->g, variable->values ? variable->values[i] : 0)
                                             : tsli_leaf(l->g, op, variable, i, NULL);
        }
    } else if (has_value && variable->initializer) {
        tsli_start_cells(l, first, tsli_lower(l, variable->initializer), variable->type->components);
    }
}

uint32_t tsli_cells_of(tsli_lowering *l, const tsli_variable *variable, bool is_read) {
    uint32_t first;
    if (cells_claim(l, 2 * variable->id + 1, variable->type, &first)) {
        cells_fill(l, variable, first, is_read);
    }
    return first;
}

uint32_t tsli_result_cells(tsli_lowering *l, const tsli_function *function) {
    uint32_t first;
    cells_claim(l, 2 * function->id + 2, function->result, &first);
    return first;
}

void tsli_start_cells(tsli_lowering *l, uint32_t first, tsli_node *const *values, uint32_t count) {
    tsli_node *zero = values ? NULL : tsli_constant(l->g, 0);
    tsli_spend(l->g, count / 4);
    for (uint32_t i = 0; i < count; i++) {
        l->values.items[first + i] = values ? values[i] : zero;
    }
}

void tsli_set_cell(tsli_lowering *l, uint32_t cell, tsli_node *value) {
    uint32_t *frame = &l->cells.items[cell].frame;
    if (l->frame && *frame != l->frame->id && l->values.items[cell] != value) {
        TSLI_PUSH(l->g->c, &l->journal, ((tsli_change){cell, *frame, l->values.items[cell]}));
        *frame = l->frame->id;
    }
    l->values.items[cell] = value;
}

void tsli_apply(tsli_lowering *l, tsli_changes changes) {
    for (uint32_t i = 0; i < changes.count; i++) {
        tsli_set_cell(l, changes.items[i].cell, changes.items[i].value);
    }
}

void tsli_open_frame(tsli_lowering *l, tsli_frame *frame, tsli_frame_kind kind) {
    *frame = (tsli_frame){.outer = l->frame,
                          .kind = kind,
                          .id = ++l->serial,
                          .first_change = l->journal.count,
                          .test = tsli_constant(l->g, 1)};
    l->frame = frame;
}

tsli_changes tsli_changes_since(tsli_lowering *l, const tsli_frame *frame) {
    uint32_t mark = ++l->serial, most = l->journal.count - frame->first_change;
    tsli_spend(l->g, most);
    tsli_changes changes = {TSLI_NEW(l->g->c, tsli_change, most), 0, most};
    for (uint32_t i = frame->first_change; i < l->journal.count; i++) {
        uint32_t cell = l->journal.items[i].cell;
        if (l->cells.items[cell].mark != mark) {
            l->cells.items[cell].mark = mark;
            changes.items[changes.count++] = (tsli_change){.cell = cell, .value = l->values.items[cell]};
        }
    }
    return changes;
}

void tsli_undo_frame(tsli_lowering *l) {
    while (l->journal.count > l->frame->first_change) {
        const tsli_change *old = &l->journal.items[--l->journal.count];
        l->values.items[old->cell] = old->value;
        l->cells.items[old->cell].frame = old->frame;
    }
    l->frame = l->frame->outer;
    l->has_jumped = false;
}
