/* Loops. One is unrolled if that ends and is not wasteful, and otherwise becomes a region. */
#include "compiler/ir/lower.h"

#include <math.h>

#define LOOPS_MAX_UNSURE_TURNS 255 /* unrolled, of a loop that might have ended */
#define LOOPS_MAX_LEFT_TURNS 8     /* the same, where a real loop could leave early instead */
#define LOOPS_MAX_NODES 1000       /* unrolled, where a real loop would do as well */

static tsli_node *loops_test(tsli_lowering *l, const tsli_stmt *loop) {
    return loop->expr ? tsli_lower(l, loop->expr)[0] : tsli_constant(l->g, 1);
}

static void loops_leave_unless(tsli_lowering *l, tsli_node *test) {
    tsli_jump_if(l, tsli_unary(l->g, TSLI_IR_NOT, test), TSLI_FRAME_BREAK);
}

/* All of a turn but the test at its start. */
static void loops_turn(tsli_lowering *l, const tsli_stmt *loop) {
    if (!l->has_jumped) {
        tsli_frame body;
        tsli_open_frame(l, &body, TSLI_FRAME_CONTINUE);
        tsli_lower_statements(l, loop->body, NULL);
        tsli_close_frame(l);
    }
    if (!l->has_jumped && loop->step) {
        tsli_lower(l, loop->step);
    }
    if (!l->has_jumped && loop->kind == TSLI_STMT_DO) {
        loops_leave_unless(l, loops_test(l, loop));
    }
}

/* ---- Unrolling ---- */

/* The frame that a return would leave. */
static tsli_frame *loops_return_frame(const tsli_lowering *l) {
    tsli_frame *frame = l->frame;
    while (frame->kind != TSLI_FRAME_RETURN && frame->kind != TSLI_FRAME_TURN) {
        frame = frame->outer;
    }
    return frame;
}

/* `unsure` of the turns so far might have left the loop. */
static bool loops_is_better_rolled(const tsli_lowering *l, const tsli_stmt *loop, tsli_tally start, uint32_t unsure) {
    tsli_tally now = tsli_tally_now(l);
    bool indexes = now.indexes > start.indexes && l->options.addressing == TSLI_BY_COMPARING;
    if (!l->options.dynamic_flow || loop->hint == TSLI_HINT_UNROLL || indexes) {
        return false;
    }
    if (unsure > 0) {
        return now.gradients == start.gradients && unsure > LOOPS_MAX_LEFT_TURNS;
    }
    return now.nodes - start.nodes > LOOPS_MAX_NODES;
}

/* Whether a test that is not known now may be known to fail later, as `i < 8 && x > 0` and `i < min(n, 8)` will. */
static bool loops_may_end(const tsli_stmt *loop, const tsli_node *test) {
    bool flips = test->op == TSLI_IR_NOT;
    test = flips ? test->args[0] : test;
    return loop->hint == TSLI_HINT_UNROLL ||
           (loop->expr->kind == TSLI_EXPR_OPERATION && loop->expr->op == TSLI_OP_AND) ||
           (test->op == TSLI_IR_LESS && isfinite(test->args[flips]->low) && isfinite(test->args[!flips]->high));
}

static void loops_observe(const tsli_lowering *l, const tsli_stmt *loop, uint32_t iterations) {
    if (l->options.observed) {
        TSLI_PUSH(l->g->c, &l->options.observed->loops, ((tsli_loop_bound){loop->place, iterations}));
    }
}

/* What a survey has noted so far, to go back to when an attempt is given up. */
static tsli_observations loops_observed(const tsli_lowering *l) {
    return l->options.observed ? *l->options.observed : (tsli_observations){0};
}

static void loops_forget_since(const tsli_lowering *l, tsli_observations earlier) {
    if (l->options.observed) {
        l->options.observed->sites.count = earlier.sites.count;
        l->options.observed->loops.count = earlier.loops.count;
    }
}

/* Returns false, with nothing changed, if it should not be unrolled or cannot be. */
static bool loops_unroll(tsli_lowering *l, const tsli_stmt *loop) {
    tsli_frame frame, *call = loops_return_frame(l);
    tsli_node *call_test = call->test;
    uint32_t call_exits = call->exits.count, unsure = 0;
    tsli_tally start = tsli_tally_now(l);
    tsli_doubt doubt = l->doubt;
    tsli_observations observed = loops_observed(l);
    tsli_open_frame(l, &frame, TSLI_FRAME_BREAK);
    for (uint32_t turn = 0; unsure <= TSLI_MAX(LOOPS_MAX_UNSURE_TURNS, loop->unroll_count); turn++) {
        uint32_t exits = frame.exits.count + call->exits.count;
        tsli_node *test = loop->kind == TSLI_STMT_DO ? tsli_constant(l->g, 1) : loops_test(l, loop);
        if (tsli_is_number(test, 0) || (loop->unroll_count > 0 && turn == loop->unroll_count)) {
            tsli_close_frame(l);
            loops_observe(l, loop, turn);
            return true;
        }
        if ((!tsli_is_known(test) && !loops_may_end(loop, test)) || loops_is_better_rolled(l, loop, start, unsure)) {
            break;
        }
        loops_leave_unless(l, test);
        loops_turn(l, loop);
        if (l->has_jumped) {
            tsli_close_frame(l);
            loops_observe(l, loop, turn + 1);
            return true;
        }
        unsure += frame.exits.count + call->exits.count > exits;
    }
    tsli_undo_frame(l);
    call->test = call_test;
    call->exits.count = call_exits;
    l->doubt = doubt;
    loops_forget_since(l, observed);
    return false;
}

/* ---- Real loops ---- */

typedef struct loops_roll {
    const tsli_stmt *loop;
    TSLI_LIST(uint32_t) cells; /* those that a turn changes. The first two say whether it breaks, and returns */
    tsli_region *region;
    tsli_node **onward; /* their values after a turn that does not break */
} loops_roll;

static tsli_base loops_base_of(const tsli_lowering *l, uint32_t cell) {
    return tsli_component_base(l->cells.items[cell].type, l->cells.items[cell].component);
}

static tsli_node **loops_values(tsli_lowering *l, const loops_roll *roll) {
    tsli_node **values = tsli_new_nodes(l, roll->cells.count);
    for (uint32_t i = 0; i < roll->cells.count; i++) {
        values[i] = l->values.items[roll->cells.items[i]];
    }
    return values;
}

static void loops_any_turn(tsli_lowering *l, loops_roll *roll) {
    tsli_frame turn;
    tsli_open_frame(l, &turn, TSLI_FRAME_TURN);
    turn.cell = roll->cells.items[0];
    if (roll->loop->kind == TSLI_STMT_FOR && roll->loop->expr) {
        tsli_node *test = loops_test(l, roll->loop);
        if (roll->loop->expr->has_effects || tsli_is_known(test)) {
            loops_leave_unless(l, test);
        } else {
            roll->region->tests[1] = test;
        }
    }
    loops_turn(l, roll->loop);
    roll->onward = loops_values(l, roll);
    tsli_close_frame(l);
}

/* Lowers a turn in which the listed cells hold anything. Returns false, having listed them, if it changes others. */
static bool loops_try(tsli_lowering *l, loops_roll *roll) {
    l->g->place = roll->loop->place;
    tsli_region *region = roll->region = l->loop = tsli_new_region(l, true);
    uint32_t count = roll->cells.count;
    tsli_frame frame;
    tsli_open_frame(l, &frame, TSLI_FRAME_ARM);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell = roll->cells.items[i];
        tsli_add_merge(l, region, cell, l->values.items[cell], NULL);
        tsli_node *carry = tsli_region_node(l->g, TSLI_IR_CARRY, region, NULL, i, loops_base_of(l, cell));
        if (i == 0) {
            region->tests[0] = tsli_unary(l->g, TSLI_IR_NOT, carry);
        } else if (i > 1) {
            tsli_set_cell(l, cell, carry);
        }
    }
    loops_any_turn(l, roll);
    tsli_changes changes = tsli_changes_since(l, &frame);
    uint32_t mark = ++l->serial;
    for (uint32_t i = 0; i < count; i++) {
        region->merges.items[i].second = l->values.items[roll->cells.items[i]];
        l->cells.items[roll->cells.items[i]].mark = mark;
    }
    tsli_undo_frame(l);
    l->loop = region->outer;
    for (uint32_t i = 0; i < changes.count; i++) {
        uint32_t cell = changes.items[i].cell;
        if (l->cells.items[cell].mark != mark) {
            TSLI_PUSH(l->g->c, &roll->cells, cell);
        }
    }
    return roll->cells.count == count;
}

/* Finds the number of turns of a loop that compares a counter with a constant or, from 0 up, with an int parameter. */
static void loops_count(const tsli_lowering *l, const loops_roll *roll) {
    tsli_region *region = roll->region;
    bool flips = region->tests[1]->op == TSLI_IR_NOT;
    const tsli_node *test = flips ? region->tests[1]->args[0] : region->tests[1];
    if (test->op != TSLI_IR_LESS) {
        return;
    }
    bool rises = test->args[0]->op == TSLI_IR_CARRY;
    const tsli_node *counter = test->args[!rises], *bound = test->args[rises];
    if (counter->op != TSLI_IR_CARRY || counter->region != region) {
        return;
    }
    const tsli_node *first = region->merges.items[counter->index].first, *next = roll->onward[counter->index];
    if (!tsli_is_known(first) || next->op != TSLI_IR_ADD || next->args[0] != counter || !tsli_is_known(next->args[1])) {
        return;
    }
    if (bound->op == TSLI_IR_UNIFORM && bound->variable->type->kind == TSLI_SCALAR && bound->is_whole &&
        !tsli_is_bool(bound) && rises && !flips && first->value == 0 && next->args[1]->value == 1) {
        region->parameter = bound->variable;
    }
    double at = first->value;
    for (uint32_t turns = 0; tsli_is_known(bound); turns++) {
        if ((rises ? at < bound->value : bound->value < at) == flips) {
            region->turns = turns;
            break;
        }
        if (turns == TSLI_MAX_ITERATIONS) {
            if (!region->tests[0]) {
                tsli_refuse_limit(l->g->refusal, region->place, "this loop takes more than 65025 iterations");
            }
            break;
        }
        at = tsli_convert_number(at + next->args[1]->value, TSLI_FLOAT);
    }
    if (region->parameter || (region->turns > 0 && region->turns <= 255)) {
        region->tests[1] = NULL;
    }
}

static void loops_roll_up(tsli_lowering *l, const tsli_stmt *loop) {
    static const tsli_type flags = {.kind = TSLI_VECTOR, .components = 2, .base = TSLI_BOOL, .rows = 1, .columns = 2};
    loops_roll roll = {.loop = loop};
    uint32_t breaks = tsli_new_cells(l, &flags), gradients = l->tally.gradients;
    TSLI_PUSH(l->g->c, &roll.cells, breaks);
    TSLI_PUSH(l->g->c, &roll.cells, breaks + 1);
    tsli_observations observed = loops_observed(l);
    for (tsli_doubt doubt = l->doubt; !loops_try(l, &roll);) {
        l->doubt = doubt;
        loops_forget_since(l, observed);
    }
    tsli_region *region = roll.region;
    region->has_gradients = l->tally.gradients > gradients;
    if (tsli_is_number(region->merges.items[0].second, 0)) {
        region->tests[0] = NULL;
    }
    if (region->tests[1]) {
        loops_count(l, &roll);
    }
    if (!l->options.dynamic_flow && (region->tests[0] || region->tests[1] || !(region->turns || region->parameter))) {
        tsli_refuse_limit(l->g->refusal, loop->place, "this loop does not unroll, and the profile cannot leave a loop");
    }
    loops_observe(l, loop, region->turns > 0 ? region->turns : UINT32_MAX);
    bool may_return = !tsli_is_number(region->merges.items[1].second, 0);
    l->may_diverge |= region->has_gradients || may_return;
    if (region->outer) {
        region->outer->height = TSLI_MAX(region->outer->height, region->height + 1);
    }
    l->tally.loops++;
    l->g->place = loop->place;
    tsli_node *owner = tsli_region_node(l->g, TSLI_IR_REGION, region, NULL, 0, TSLI_FLOAT);
    for (uint32_t i = 2; i < roll.cells.count; i++) {
        uint32_t cell = roll.cells.items[i];
        tsli_set_cell(l, cell, tsli_region_node(l->g, TSLI_IR_RESULT, region, owner, i, loops_base_of(l, cell)));
    }
    if (may_return) {
        tsli_jump_if(l, tsli_region_node(l->g, TSLI_IR_RESULT, region, owner, 1, TSLI_BOOL), TSLI_FRAME_RETURN);
    }
}

void tsli_lower_loop(tsli_lowering *l, const tsli_stmt *loop) {
    if (loop->kind == TSLI_STMT_FOR) {
        tsli_lower_statements(l, loop->other, NULL);
    }
    bool rolls = l->options.dynamic_flow && loop->hint == TSLI_HINT_LOOP;
    rolls = rolls || (l->options.prefer_loops && l->options.static_flow && loop->hint != TSLI_HINT_UNROLL);
    /* A loop inside others is met again for each of their tries, and must not be tried as often itself. */
    tsli_spend(l->g, l->rolled.count / 16);
    for (uint32_t i = 0; i < l->rolled.count && !rolls; i++) {
        rolls = l->rolled.items[i] == loop;
    }
    if (!rolls) {
        uint32_t steps = l->g->steps;
        if (loops_unroll(l, loop)) {
            return;
        }
        if (l->g->steps - steps > LOOPS_MAX_NODES) {
            TSLI_PUSH(l->g->c, &l->rolled, loop);
        }
    }
    if (!l->options.static_flow) {
        tsli_refuse_limit(l->g->refusal, loop->place, "this loop does not unroll, and there are no real loops here");
    }
    l->depth += 2;
    loops_roll_up(l, loop);
    l->depth -= 2;
}
