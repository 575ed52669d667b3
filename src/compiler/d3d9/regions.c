/* Control flow. Each node goes into the innermost arm that all of its users share, and into no loop that it does not
 * vary in; then the arms and loops are laid out between their instructions. */
#include "compiler/d3d9/select.h"

#define REGIONS_MAX_DEPTH 20  /* Direct3D allows 24, and a loop that breaks counts once more */
#define REGIONS_MAX_STATIC 16 /* flow instructions in vs_2_0, not counting those that end a region */

/* The whole shader, an arm of a branch, or the body of a loop. */
typedef struct regions_scope {
    struct regions_scope *outer;
    const tsli_region *loop; /* the innermost around or at it */
    uint32_t depth;
    bool is_body, is_dynamic_arm;
    tsli_nodes nodes; /* youngest first */
} regions_scope;

typedef struct regions_job {
    tsli_selection s;
    regions_scope **scope_of; /* by node */
    regions_scope *inner;     /* two for each region */
    uint32_t reps, static_count;
} regions_job;

static void regions_use(regions_job *job, const tsli_node *node, regions_scope *scope) {
    if (!node || tsli_select_is_given(job->s.code, node)) {
        return;
    }
    regions_scope *other = job->scope_of[node->id];
    while (other && other != scope && scope->outer) {
        if (other->depth > scope->depth) {
            other = other->outer;
        } else {
            scope = scope->outer;
        }
    }
    job->scope_of[node->id] = scope;
}

/* To be frugal, a loop computes again in each turn what it could have kept. */
static regions_scope *regions_settle(const tsli_node *node, regions_scope *scope, bool is_frugal) {
    bool leaves_loops = !is_frugal || node->op < TSLI_IR_NEGATE;
    while (leaves_loops && scope->loop != node->loop && scope->outer) {
        scope = scope->outer;
    }
    for (const regions_scope *at = scope; tsli_needs_neighbours(node) && at->outer && !at->is_body; at = at->outer) {
        scope = at->is_dynamic_arm ? at->outer : scope;
    }
    return scope;
}

static void regions_open(regions_job *job, const tsli_region *region, regions_scope *scope) {
    regions_scope *inner = &job->inner[2 * (size_t)region->id];
    if (scope->depth == REGIONS_MAX_DEPTH) {
        tsli_exceed(job->s.code, region->place, TSLI_SHORT_OF_DEPTH, 0, REGIONS_MAX_DEPTH);
    }
    inner[0] = inner[1] = (regions_scope){.outer = scope,
                                          .loop = region->is_loop ? region : scope->loop,
                                          .depth = scope->depth + 1,
                                          .is_body = region->is_loop,
                                          .is_dynamic_arm = !region->is_loop && !region->parameter};
    regions_use(job, region->tests[0], region->is_loop ? &inner[1] : scope);
    regions_use(job, region->tests[1], &inner[1]);
    for (uint32_t i = 0; i < region->merges.count; i++) {
        if (region->merges.items[i].is_used) {
            regions_use(job, region->merges.items[i].first, region->is_loop ? scope : &inner[0]);
            regions_use(job, region->merges.items[i].second, &inner[1]);
        }
    }
}

static void regions_place(regions_job *job, regions_scope *whole) {
    tsli_code *code = job->s.code;
    for (uint32_t i = 0; i < code->roots.count; i++) {
        regions_use(job, code->roots.items[i], whole);
    }
    for (uint32_t id = code->graph.nodes.count; id-- > 0;) {
        tsli_node *node = code->graph.nodes.items[id];
        if (job->scope_of[id]) {
            regions_scope *scope = regions_settle(node, job->scope_of[id], code->strategy.is_frugal);
            TSLI_PUSH(code->c, &scope->nodes, node);
            for (uint32_t i = 0; i < node->count; i++) {
                regions_use(job, node->args[i], scope);
                job->s.sums[node->args[i]->id] += node->op == TSLI_IR_ADD;
            }
            if (node->op == TSLI_IR_REGION) {
                regions_open(job, node->region, scope);
            }
        }
    }
}

/* ---- Laying out ---- */

static void regions_lay_out(regions_job *job, regions_scope *scope, const tsli_node *last);

/* Merges that are parts of one vector are near each other, and share a register. */
static void regions_make_variables(regions_job *job, const tsli_region *region) {
    tsli_code *code = job->s.code;
    tsli_value **values = job->s.merges[region->id] = TSLI_NEW(code->c, tsli_value *, region->merges.count);
    for (uint32_t i = 0; i < region->merges.count; i++) {
        if (region->merges.items[i].is_used) {
            tsli_vector *vector = NULL;
            for (uint32_t k = i > 16 ? i - 16 : 0; k < i; k++) {
                vector = values[k] && region->merges.items[k].home == region->merges.items[i].home ? values[k]->vector
                                                                                                   : vector;
            }
            vector = vector ? vector : tsli_new_vector(code, TSLI_D3D_TEMP, 0);
            vector->is_variable = true;
            values[i] = tsli_new_value(code, vector, TSLI_ANY_LANE);
        }
    }
}

static void regions_write_variables(regions_job *job, const tsli_region *region, bool second) {
    tsli_selection *s = &job->s;
    tsli_value **values = s->merges[region->id];
    tsli_read *reads = TSLI_NEW(s->code->c, tsli_read, region->merges.count);
    for (uint32_t i = 0; i < region->merges.count; i++) {
        const tsli_merge *merge = &region->merges.items[i];
        if (!merge->is_used) {
            continue;
        }
        reads[i] = tsli_select_read(s, second ? merge->second : merge->first);
        /* A loop's variables all change at once, so one that feeds another is saved first. */
        if (second && region->is_loop && tsli_needed_by(reads[i])->vector->is_variable) {
            tsli_value *saved = tsli_new_value(s->code, tsli_new_vector(s->code, TSLI_D3D_TEMP, 0), 0);
            tsli_add_move(tsli_select_new(s, TSLI_D3D_MOV, TSLI_SHAPE_EACH, region->place), saved, reads[i]);
            reads[i] = (tsli_read){.value = saved};
        }
    }
    for (uint32_t i = 0; i < region->merges.count; i++) {
        if (values[i]) {
            tsli_vector *vector = values[i]->vector;
            if (values[i]->lane == 0) {
                vector->move = tsli_select_new(s, TSLI_D3D_MOV, TSLI_SHAPE_EACH, region->place);
            }
            tsli_add_move(vector->move, values[i], reads[i]);
        }
    }
}

/* An `if` that is taken when the test holds, or a `break` when it does not. */
static void regions_compare(regions_job *job, const tsli_region *region, uint32_t index, bool is_last_use) {
    tsli_selection *s = &job->s;
    const tsli_instruction *sum = is_last_use ? tsli_select_sole(s, region->tests[index], TSLI_D3D_ADD) : NULL;
    tsli_read a = sum ? sum->operands[0].reads[0] : tsli_select_read(s, region->tests[index]);
    tsli_read b = sum ? tsli_select_negated(s, sum->operands[1].reads[0]) : tsli_select_number(s, 0);
    tsli_d3d_opcode opcode = region->is_loop ? TSLI_D3D_BREAKC : TSLI_D3D_IFC;
    tsli_instruction *flow = tsli_select_new(s, opcode, TSLI_SHAPE_FIXED, region->place);
    flow->control = region->below[index] != region->is_loop ? TSLI_D3D_LT : TSLI_D3D_GE;
    tsli_select_operand(flow, a);
    tsli_select_operand(flow, b);
}

static tsli_instruction *regions_flow(regions_job *job, tsli_d3d_opcode opcode, const tsli_region *region) {
    job->static_count += opcode != TSLI_D3D_ENDIF && opcode != TSLI_D3D_ENDREP;
    if (job->static_count > REGIONS_MAX_STATIC && !job->s.code->profile->is_model_3) {
        tsli_exceed(job->s.code, region->place, TSLI_SHORT_OF_FLOW, 0, REGIONS_MAX_STATIC);
    }
    return tsli_select_new(&job->s, opcode, TSLI_SHAPE_FIXED, region->place);
}

static void regions_branch(regions_job *job, const tsli_region *region) {
    if (region->parameter) {
        tsli_binding wanted = {.set = TSLI_D3D_SET_BOOL, .count = 1, .variable = region->parameter};
        tsli_binding *binding = tsli_binding_for(job->s.code, &wanted);
        regions_flow(job, TSLI_D3D_IF, region)->binding = binding;
    } else {
        regions_compare(job, region, 0, true);
    }
    for (size_t arm = 0; arm < 2; arm++) {
        regions_lay_out(job, &job->inner[2 * (size_t)region->id + arm], NULL);
        regions_write_variables(job, region, arm == 1);
        regions_flow(job, arm == 0 ? TSLI_D3D_ELSE : TSLI_D3D_ENDIF, region);
    }
}

/* A loop that may take more turns than rep can is two reps, one in the other, as long as there are levels to spare. */
static uint32_t regions_levels(regions_job *job, const tsli_region *region) {
    tsli_code *code = job->s.code;
    bool is_long = !region->parameter && (region->turns == 0 || region->turns > TSLI_MAX_TURNS);
    if (is_long && job->reps + 2 + region->height <= code->profile->loop_depth) {
        return 2;
    }
    if (job->reps + region->height >= code->profile->loop_depth || region->turns > TSLI_MAX_TURNS) {
        tsli_exceed(code, region->place, TSLI_SHORT_OF_LOOP_DEPTH, 0, code->profile->loop_depth);
    }
    if (is_long) {
        code->shortage = TSLI_SHORT_OF_LOOP_DEPTH;
        tsli_refuse_limit(&code->refusal, region->place,
                          "among loops that nest this deep, this one needs a constant bound of at most 255 iterations");
    }
    return 1;
}

static void regions_loop(regions_job *job, const tsli_region *region) {
    regions_scope *body = &job->inner[2 * (size_t)region->id + 1];
    uint32_t levels = regions_levels(job, region), breaks = region->tests[0] || region->tests[1];
    tsli_binding wanted = {.set = TSLI_D3D_SET_INT, .count = 1, .variable = region->parameter, .place = region->place};
    wanted.turns = region->parameter ? 0 : region->turns && levels == 1 ? region->turns : TSLI_MAX_TURNS;
    tsli_binding *count = tsli_binding_for(job->s.code, &wanted);
    regions_write_variables(job, region, false);
    for (uint32_t level = 0; level < levels; level++) {
        regions_flow(job, TSLI_D3D_REP, region)->binding = count;
    }
    job->reps += levels;
    job->s.broken_loops += breaks;
    for (uint32_t i = 0; i < 2; i++) {
        if (region->tests[i]) {
            regions_lay_out(job, body, region->tests[i]);
            regions_compare(job, region, i, levels == 1);
        }
    }
    regions_lay_out(job, body, NULL);
    regions_write_variables(job, region, true);
    regions_flow(job, TSLI_D3D_ENDREP, region);
    /* The tests still hold what ended the inner rep, if it was not its count. */
    for (uint32_t i = 0; i < 2 && levels == 2; i++) {
        if (region->tests[i]) {
            regions_compare(job, region, i, false);
        }
    }
    if (levels == 2) {
        regions_flow(job, TSLI_D3D_ENDREP, region);
    }
    job->reps -= levels;
    job->s.broken_loops -= breaks;
}

/* The scope's nodes that are left, up to `last` if that is not null. */
static void regions_lay_out(regions_job *job, regions_scope *scope, const tsli_node *last) {
    while (scope->nodes.count > 0 && (!last || scope->nodes.items[scope->nodes.count - 1]->id <= last->id)) {
        tsli_node *node = scope->nodes.items[--scope->nodes.count];
        if (node->op != TSLI_IR_REGION) {
            tsli_select_node(&job->s, node);
        } else {
            regions_make_variables(job, node->region);
            (node->region->is_loop ? regions_loop : regions_branch)(job, node->region);
        }
    }
}

/* Drops the instructions whose work others took over. */
static void regions_sweep(tsli_code *code) {
    tsli_instructions old = tsli_take_list(code);
    for (uint32_t n = old.count; n-- > 0;) {
        tsli_instruction *instruction = old.items[n];
        instruction->is_gone =
            instruction->count == 1 && instruction->results[0]->writer && !instruction->results[0]->is_read;
        for (uint32_t k = 0; k < instruction->operand_count && !instruction->is_gone; k++) {
            for (uint32_t i = 0; i < instruction->operands[k].count; i++) {
                tsli_needed_by(instruction->operands[k].reads[i])->is_read = true;
            }
        }
    }
    for (uint32_t n = 0; n < old.count; n++) {
        if (!old.items[n]->is_gone) {
            old.items[n]->position = code->list.count;
            tsli_append(code, old.items[n]);
        }
    }
}

void tsli_select_instructions(tsli_code *code) {
    const tsli_graph *g = &code->graph;
    regions_job job = {.s.code = code};
    job.s.reads = TSLI_NEW(code->c, tsli_read, g->nodes.count);
    job.s.sums = TSLI_NEW(code->c, uint32_t, g->nodes.count);
    job.s.merges = TSLI_NEW(code->c, tsli_value **, g->region_count);
    job.scope_of = TSLI_NEW(code->c, regions_scope *, g->nodes.count);
    job.inner = TSLI_NEW(code->c, regions_scope, 2 * (size_t)g->region_count);
    regions_scope whole = {0};
    tsli_assign_ports(code);
    regions_place(&job, &whole);
    regions_lay_out(&job, &whole, NULL);
    tsli_select_roots(&job.s);
    regions_sweep(code);
}
