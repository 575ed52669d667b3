/* Preshaders: small programs on doubles that the effect runtime runs on the CPU, before a shader or for a state. */
#include "compiler/d3d9/blocks.h"

#include "compiler/ir/layout.h"
#include "core/maths.h"

#define PRESHADER_VERSION (TSLI_D3D_PRESHADER_VERSION | 0x200)

typedef struct preshader_operand {
    tsli_pres_table table;
    uint32_t offset;
    uint32_t index; /* if not 0, an input register that says how many registers further to read */
} preshader_operand;

typedef struct preshader_step {
    tsli_pres_opcode opcode;
    uint32_t width, count;
    bool is_scalar; /* the first source is one component for all */
    preshader_operand sources[3], result;
} preshader_step;

typedef struct preshader_job {
    tsli_graph *g;
    tsli_bindings inputs;
    uint32_t zero; /* see tsli_preshader_inputs */
    uint32_t input_registers, temps;
    TSLI_LIST(double) literals;
    TSLI_LIST(preshader_step) steps;
    preshader_operand *places; /* by node; the table is 0 until it has one */
} preshader_job;

_Noreturn static void preshader_overflow(const preshader_job *job) {
    const char *message = "this is too long for a preshader";
    if (!job->g->refusal) {
        tsli_fatal(job->g->c, TSL_ERROR_LIMIT, job->g->place, "%s", message);
    }
    tsli_refuse_limit(job->g->refusal, job->g->place, message);
}

/* The offset of a parameter's first component. */
static uint32_t preshader_input(preshader_job *job, const tsli_variable *variable) {
    for (uint32_t i = 0; i < job->inputs.count; i++) {
        if (job->inputs.items[i]->variable == variable) {
            return 4 * job->inputs.items[i]->first;
        }
    }
    tsli_binding input = {.set = TSLI_D3D_SET_FLOAT,
                          .first = job->input_registers,
                          .count = tsli_register_count(variable->type),
                          .variable = variable};
    job->input_registers += input.count;
    if (job->input_registers > TSLI_MAX_PRESHADER_INPUTS) {
        preshader_overflow(job);
    }
    TSLI_PUSH(job->g->c, &job->inputs, tsli_copy(job->g->c, &input, 1, sizeof input));
    return 4 * input.first;
}

static preshader_operand preshader_literal(preshader_job *job, double value) {
    TSLI_PUSH(job->g->c, &job->literals, value);
    return (preshader_operand){.table = TSLI_PRES_LITERAL, .offset = job->literals.count - 1};
}

/* Whether `next` is the component after the `width` that start at `first`, within one register. */
static bool preshader_follows(preshader_operand first, uint32_t width, preshader_operand next) {
    return next.table == first.table && next.offset == first.offset + width && next.offset % 4 != 0;
}

static bool preshader_same(preshader_operand a, preshader_operand b) {
    return a.table == b.table && a.offset == b.offset;
}

/* Widens the last step instead, if this one is its next component. */
static bool preshader_widen(preshader_step *last, const preshader_step *step) {
    bool is_scalar =
        last->width == 1 ? step->count == 2 && preshader_same(last->sources[0], step->sources[0]) : last->is_scalar;
    bool widens = last->opcode == step->opcode && preshader_follows(last->result, last->width, step->result);
    for (uint32_t i = 0; i < step->count && widens; i++) {
        preshader_operand source = step->sources[i];
        widens = (i == 0 && is_scalar ? preshader_same(last->sources[0], source)
                                      : preshader_follows(last->sources[i], last->width, source)) &&
                 (source.table != last->result.table || source.offset < last->result.offset);
    }
    if (widens) {
        last->is_scalar = is_scalar;
        last->width++;
    }
    return widens;
}

static void preshader_append(preshader_job *job, preshader_step step) {
    step.width = 1;
    if (job->steps.count == 0 || !preshader_widen(&job->steps.items[job->steps.count - 1], &step)) {
        TSLI_PUSH(job->g->c, &job->steps, step);
    }
}

/* An operation on up to two sources, into a new temporary. */
static preshader_operand preshader_temp(preshader_job *job, tsli_pres_opcode opcode, preshader_operand a,
                                        preshader_operand b) {
    preshader_operand result = {.table = TSLI_PRES_TEMP, .offset = job->temps++};
    preshader_append(job,
                     (preshader_step){.opcode = opcode, .count = b.table ? 2 : 1, .sources = {a, b}, .result = result});
    return result;
}

static preshader_operand preshader_place(preshader_job *job, const tsli_node *node) {
    preshader_operand *place = &job->places[node->id];
    if (!place->table && tsli_is_known(node)) {
        *place = preshader_literal(job, node->value);
    } else if (!place->table) {
        uint32_t first = preshader_input(job, node->variable);
        *place = (preshader_operand){.table = TSLI_PRES_INPUT,
                                     .offset = first + tsli_slot_of(node->variable->type, node->index),
                                     .index = node->is_whole ? job->zero : 0};
        /* MojoShader reads only one component through an index, so each gets a move of its own. */
        if (place->index) {
            *place = preshader_temp(job, TSLI_PRES_MOV, *place, (preshader_operand){0});
        }
    }
    return *place;
}

/* `places` holds the output that wants the node, if only one does and nothing else. */
static void preshader_node(preshader_job *job, const tsli_node *node) {
    static const tsli_pres_opcode opcodes[] = {
        [TSLI_IR_NEGATE] = TSLI_PRES_NEG,     [TSLI_IR_ABS] = TSLI_PRES_MAX,     [TSLI_IR_SATURATE] = TSLI_PRES_MIN,
        [TSLI_IR_FRAC] = TSLI_PRES_FRC,       [TSLI_IR_RSQRT] = TSLI_PRES_RSQ,   [TSLI_IR_SIN] = TSLI_PRES_SIN,
        [TSLI_IR_COS] = TSLI_PRES_COS,        [TSLI_IR_ADD] = TSLI_PRES_ADD,     [TSLI_IR_MULTIPLY] = TSLI_PRES_MUL,
        [TSLI_IR_MIN] = TSLI_PRES_MIN,        [TSLI_IR_MAX] = TSLI_PRES_MAX,     [TSLI_IR_LESS] = TSLI_PRES_LT,
        [TSLI_IR_RECIPROCAL] = TSLI_PRES_RCP, [TSLI_IR_AT_LEAST] = TSLI_PRES_GE, [TSLI_IR_COMPARE] = TSLI_PRES_CMP};
    const preshader_operand none = {0};
    preshader_step step = {.opcode = opcodes[node->op], .count = node->count};
    preshader_operand *x = step.sources, *place = &job->places[node->id];
    /* The steadier operand comes second in a node, but a scalar must come first here. */
    bool swaps = (node->op == TSLI_IR_ADD || node->op == TSLI_IR_MULTIPLY) &&
                 (tsli_is_known(node->args[1]) || node->args[1]->uses > node->args[0]->uses);
    for (uint32_t i = 0; i < node->count; i++) {
        x[i] = preshader_place(job, node->args[swaps ? 1 - i : i]);
    }
    if (node->op == TSLI_IR_ABS) {
        x[step.count++] = preshader_temp(job, TSLI_PRES_NEG, x[0], none);
    } else if (node->op == TSLI_IR_SATURATE) {
        x[0] = preshader_temp(job, TSLI_PRES_MAX, x[0], preshader_literal(job, 0));
        x[step.count++] = preshader_literal(job, 1);
    } else if (node->op == TSLI_IR_RSQRT && node->args[0]->low < 0) {
        x[0] = preshader_temp(job, TSLI_PRES_MAX, x[0], preshader_temp(job, TSLI_PRES_NEG, x[0], none));
    }
    step.result = *place = place->table ? *place : (preshader_operand){.table = TSLI_PRES_TEMP, .offset = job->temps++};
    preshader_append(job, step);
}

static void preshader_put_literals(const preshader_job *job, tsli_text *body) {
    uint32_t count = (job->literals.count + 3) / 4 * 4;
    tsli_put_word(job->g->c, body, count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits = i < job->literals.count ? tsli_double_bits(job->literals.items[i]) : 0;
        tsli_put_words(job->g->c, body, (uint32_t[]){(uint32_t)bits, (uint32_t)(bits >> 32)}, 2);
    }
}

static tsli_text preshader_finish(const preshader_job *job, tsli_text steps, const tsli_binding *outputs) {
    tsli_compiler *c = job->g->c;
    tsli_text out = {0}, literals = {0}, registers = {0};
    tsli_put_word(c, &out, PRESHADER_VERSION);
    bool fits = tsli_put_table(c, &out, job->inputs, PRESHADER_VERSION, "tx");
    if (outputs) {
        uint32_t first = outputs->first, count = outputs->count;
        tsli_put_words(c, &registers, (uint32_t[]){first, 0, 0, count, 0, 0, 1, first, count, 0, 0}, 11);
        tsli_put_block(c, &out, TSLI_D3D_PRSI, registers);
    }
    preshader_put_literals(job, &literals);
    tsli_put_words(c, &steps, (uint32_t[]){0xF0F0F0F0, 0x0F0F0F0F}, 2);
    if (!fits || !tsli_put_block(c, &out, TSLI_D3D_CLIT, literals) || !tsli_put_block(c, &out, TSLI_D3D_FXLC, steps) ||
        out.count / 4 + 2 > TSLI_D3D_MAX_COMMENT) {
        preshader_overflow(job);
    }
    tsli_put_word(c, &out, TSLI_D3D_END);
    return out;
}

static tsli_text preshader_put_steps(const preshader_job *job) {
    tsli_compiler *c = job->g->c;
    tsli_text body = {0};
    tsli_put_word(c, &body, job->steps.count);
    for (uint32_t n = 0; n < job->steps.count; n++) {
        const preshader_step *step = &job->steps.items[n];
        tsli_put_word(c, &body, (step->is_scalar ? TSLI_PRES_SCALAR : 0) | (uint32_t)step->opcode << 20 | step->width);
        tsli_put_word(c, &body, step->count);
        for (uint32_t i = 0; i <= step->count; i++) {
            preshader_operand operand = i < step->count ? step->sources[i] : step->result;
            tsli_put_word(c, &body, operand.index != 0);
            if (operand.index) {
                tsli_put_words(c, &body, (uint32_t[]){TSLI_PRES_INPUT, 4 * operand.index}, 2);
            }
            tsli_put_words(c, &body, (uint32_t[]){operand.table, operand.offset}, 2);
        }
    }
    return body;
}

static tsli_text preshader_write(preshader_job job, tsli_products products, const tsli_binding *outputs) {
    tsli_graph *g = job.g;
    job.places = TSLI_NEW(g->c, preshader_operand, g->nodes.count);
    uint32_t *uses = TSLI_NEW(g->c, uint32_t, g->nodes.count), first = outputs ? 4 * outputs->first : 0;
    for (uint32_t i = 0; i < products.count; i++) {
        uses[products.items[i].node->id]++;
    }
    for (uint32_t id = g->nodes.count; id-- > 0;) {
        for (uint32_t i = 0; uses[id] > 0 && i < g->nodes.items[id]->count; i++) {
            uses[g->nodes.items[id]->args[i]->id]++;
        }
    }
    for (uint32_t i = 0; i < products.count; i++) {
        const tsli_node *node = products.items[i].node;
        if (uses[node->id] == 1 && node->count > 0) {
            job.places[node->id] =
                (preshader_operand){.table = TSLI_PRES_OUTPUT, .offset = first + products.items[i].slot};
        }
    }
    for (uint32_t id = 0; id < g->nodes.count; id++) {
        if (uses[id] > 0 && g->nodes.items[id]->count > 0) {
            preshader_node(&job, g->nodes.items[id]);
        }
    }
    for (uint32_t i = 0; i < products.count; i++) {
        preshader_step move = {.opcode = TSLI_PRES_MOV,
                               .count = 1,
                               .result = {.table = TSLI_PRES_OUTPUT, .offset = first + products.items[i].slot}};
        move.sources[0] = preshader_place(&job, products.items[i].node);
        if (move.sources[0].table != TSLI_PRES_OUTPUT) {
            preshader_append(&job, move);
        }
    }
    return preshader_finish(&job, preshader_put_steps(&job), outputs);
}

tsli_text tsli_write_preshader(tsli_graph *g, tsli_products products, const tsli_binding *outputs) {
    return preshader_write((preshader_job){.g = g}, products, outputs);
}

tsli_text tsli_write_placed_preshader(tsli_graph *g, tsli_products products, tsli_preshader_inputs inputs) {
    return preshader_write((preshader_job){.g = g, .inputs = inputs.bindings, .zero = inputs.zero}, products, NULL);
}

tsli_text tsli_write_table_preshader(tsli_compiler *c, tsli_bindings inputs) {
    const tsli_binding *table = inputs.items[0];
    tsli_graph empty = {.c = c, .place = table->variable->place};
    preshader_job job = {.g = &empty, .inputs = inputs};
    preshader_step move = {.opcode = TSLI_PRES_MOV, .count = 1, .result = {.table = TSLI_PRES_OUTPUT}};
    move.sources[0] = (preshader_operand){TSLI_PRES_INPUT, 4 * table->first, inputs.items[1]->first};
    preshader_append(&job, move);
    return preshader_finish(&job, preshader_put_steps(&job), NULL);
}
