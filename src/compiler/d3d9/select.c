/* The instruction for each node. Negation and absolute values become modifiers of reads, and an instruction takes over
 * the one before it where two can be one: mad, lrp, dp2add and _sat. */
#include "compiler/d3d9/select.h"

#include "compiler/ir/layout.h"

#include <math.h>

tsli_instruction *tsli_select_new(tsli_selection *s, tsli_d3d_opcode opcode, tsli_shape shape, tsli_place place) {
    tsli_instruction *instruction = tsli_new_instruction(s->code, opcode, shape, place);
    instruction->block = s->block;
    s->block += tsli_is_flow(instruction);
    tsli_append(s->code, instruction);
    return instruction;
}

void tsli_select_operand(tsli_instruction *instruction, tsli_read read) {
    tsli_operand *operand = &instruction->operands[instruction->operand_count++];
    operand->reads[0] = read;
    operand->count = 1;
}

bool tsli_select_is_given(const tsli_code *code, const tsli_node *node) {
    if (tsli_is_known(node)) {
        /* MojoShader prints a literal as an unsigned long and nine decimals, which turns 1e30 and 1e-10 into 0. */
        double size = fabs(node->value);
        return code->strategy.omits_guards ||
               !(size >= 0x1p32 || (size < TSLI_LEAST_LITERAL && size >= (double)FLT_MIN));
    }
    return node->op <= TSLI_IR_OBJECT || tsli_is_preshaded(code, node);
}

static tsli_value *select_uniform(tsli_selection *s, const tsli_node *node) {
    const tsli_type *type = node->variable->type;
    uint32_t slot = tsli_slot_of(type, node->index);
    tsli_vector *vector = tsli_new_vector(s->code, TSLI_D3D_CONST, slot / 4);
    vector->binding =
        tsli_binding_for(s->code, &(tsli_binding){.set = TSLI_D3D_SET_FLOAT,
                                                  .count = node->count ? tsli_register_count(type) : slot / 4 + 1,
                                                  .variable = node->variable});
    return tsli_new_value(s->code, vector, slot % 4);
}

static tsli_read select_given(tsli_selection *s, tsli_node *node) {
    tsli_value *value;
    if (node->op == TSLI_IR_NEGATE) {
        return tsli_select_negated(s, tsli_select_read(s, node->args[0]));
    }
    if (node->op == TSLI_IR_UNIFORM) {
        value = select_uniform(s, node);
    } else if (node->op == TSLI_IR_INPUT) {
        value = tsli_new_value(s->code, tsli_port_register(s->code, node->variable), node->index);
    } else {
        uint32_t pool = tsli_is_known(node) ? TSLI_LITERAL_POOL : TSLI_PRESHADER_POOL;
        value = tsli_new_value(s->code, tsli_new_vector(s->code, pool, 0), 0);
    }
    value->node = node;
    return (tsli_read){.value = value};
}

tsli_read tsli_select_read(tsli_selection *s, tsli_node *node) {
    if (!s->reads[node->id].value) {
        s->reads[node->id] = select_given(s, node);
    }
    return s->reads[node->id];
}

tsli_read tsli_select_number(tsli_selection *s, double number) {
    return (tsli_read){.value = tsli_new_literal(s->code, number)};
}

tsli_read tsli_select_negated(tsli_selection *s, tsli_read read) {
    if (read.value->vector->kind == TSLI_LITERAL_POOL) {
        return tsli_select_number(s, -read.value->node->value);
    }
    read.negated = !read.negated;
    return read;
}

static tsli_instruction *select_sole_writer(const tsli_selection *s, const tsli_node *node) {
    tsli_read read = s->reads[node->id];
    tsli_instruction *writer = read.value && read.value->node == node ? read.value->writer : NULL;
    return writer && node->uses == 1 && writer->block == s->block && !writer->saturates ? writer : NULL;
}

const tsli_instruction *tsli_select_sole(const tsli_selection *s, const tsli_node *node, tsli_d3d_opcode opcode) {
    const tsli_instruction *writer = select_sole_writer(s, node);
    return writer && writer->opcode == opcode ? writer : NULL;
}

/* An instruction whose one result is the node's value. */
static tsli_instruction *select_scalar(tsli_selection *s, tsli_node *node, tsli_d3d_opcode opcode, tsli_shape shape) {
    tsli_instruction *instruction = tsli_select_new(s, opcode, shape, node->place);
    tsli_value *value = tsli_new_value(s->code, tsli_new_vector(s->code, TSLI_D3D_TEMP, 0), 0);
    value->node = node;
    tsli_add_result(instruction, value);
    s->reads[node->id] = (tsli_read){.value = value};
    return instruction;
}

static tsli_instruction *select_plain(tsli_selection *s, tsli_node *node, tsli_d3d_opcode opcode, tsli_shape shape) {
    tsli_instruction *instruction = select_scalar(s, node, opcode, shape);
    for (uint32_t i = 0; i < node->count; i++) {
        tsli_select_operand(instruction, tsli_select_read(s, node->args[i]));
    }
    return instruction;
}

/* A literal that is too large or too small to print, as a power of two times one that is not. */
static void select_far_literal(tsli_selection *s, tsli_node *node) {
    int exponent = FLT_MAX_EXP + 2;
    double factor = node->is_finite ? 2 * frexp(node->value, &exponent) : copysign(1, node->value);
    tsli_select_operand(select_scalar(s, node, TSLI_D3D_EXP, TSLI_SHAPE_SAME), tsli_select_number(s, exponent - 1));
    tsli_read power = s->reads[node->id];
    if (factor != 1) {
        tsli_instruction *product = select_scalar(s, node, TSLI_D3D_MUL, TSLI_SHAPE_EACH);
        tsli_select_operand(product, power);
        tsli_select_operand(product, tsli_select_number(s, factor));
    }
    s->reads[node->id].value->node = NULL;
}

tsli_operand *tsli_select_vector(tsli_selection *s, tsli_instruction *instruction, tsli_node *const *nodes,
                                 uint32_t count) {
    tsli_operand *operand = &instruction->operands[instruction->operand_count++];
    for (; operand->count < count; operand->count++) {
        operand->reads[operand->count] = tsli_select_read(s, nodes[operand->count]);
    }
    return operand;
}

/* (b - a) * t + a. It saves one slot, so it is used only where it needs no move. */
static bool select_blend(tsli_selection *s, tsli_node *node, const tsli_node *product, tsli_node *a) {
    for (uint32_t i = 0; i < 4 && s->code->profile->is_pixel; i++) {
        tsli_node *difference = product->args[i / 2], *t = product->args[1 - i / 2];
        if (difference->op != TSLI_IR_ADD) {
            continue;
        }
        tsli_node *minus_a = difference->args[i % 2], *b = difference->args[1 - i % 2];
        uint32_t given = 0;
        for (int k = 0; k < 3; k++) {
            given += !tsli_is_temp(tsli_select_read(s, k == 0 ? t : k == 1 ? b : a).value);
        }
        if (minus_a->op == TSLI_IR_NEGATE && minus_a->args[0] == a && given <= 1 &&
            tsli_select_sole(s, difference, TSLI_D3D_ADD)) {
            tsli_instruction *blend = select_scalar(s, node, TSLI_D3D_LRP, TSLI_SHAPE_EACH);
            tsli_select_operand(blend, tsli_select_read(s, t));
            tsli_select_operand(blend, tsli_select_read(s, b));
            tsli_select_operand(blend, tsli_select_read(s, a));
            return true;
        }
    }
    return false;
}

/* The multiplication, or the dp2add, that a term of a sum is. A product that only sums read is repeated in each. */
static const tsli_instruction *select_term(tsli_selection *s, tsli_node *term, bool may_repeat) {
    const tsli_node *inner = term->op == TSLI_IR_NEGATE ? term->args[0] : term;
    const tsli_value *value = s->reads[inner->id].value;
    const tsli_instruction *writer = value && value->node == inner ? value->writer : NULL;
    if (!writer || writer->block != s->block || (inner != term && inner->uses > 1)) {
        return NULL;
    }
    if (inner->op == TSLI_IR_MULTIPLY) {
        return term->uses == 1 || (may_repeat && term->uses == s->sums[term->id]) ? writer : NULL;
    }
    return inner->op == TSLI_IR_DOT && writer->opcode == TSLI_D3D_DP2ADD && term->uses == 1 ? writer : NULL;
}

static void select_sum(tsli_selection *s, tsli_node *node) {
    for (uint32_t step = 0; step < 4; step++) {
        tsli_node *term = node->args[1 - step % 2], *other = node->args[step % 2];
        const tsli_instruction *product = select_term(s, term, step >= 2);
        if (!product) {
            continue;
        }
        if (term->op == TSLI_IR_MULTIPLY && term->uses == 1 && select_blend(s, node, term, other)) {
            return;
        }
        bool is_dot = product->opcode == TSLI_D3D_DP2ADD;
        tsli_instruction *sum = select_scalar(s, node, is_dot ? TSLI_D3D_DP2ADD : TSLI_D3D_MAD, product->shape);
        memcpy(sum->operands, product->operands, 2 * sizeof(tsli_operand));
        sum->operand_count = 2;
        for (uint32_t k = 0; term->op == TSLI_IR_NEGATE && k < sum->operands[1].count; k++) {
            sum->operands[1].reads[k] = tsli_select_negated(s, sum->operands[1].reads[k]);
        }
        tsli_select_operand(sum, tsli_select_read(s, other));
        return;
    }
    select_plain(s, node, TSLI_D3D_ADD, TSLI_SHAPE_EACH);
}

static void select_saturate(tsli_selection *s, tsli_node *node) {
    tsli_node *x = node->args[0];
    if (!s->code->profile->is_pixel && !s->code->profile->is_model_3) {
        tsli_read read = tsli_select_read(s, x);
        for (uint32_t bound = x->low >= 0; bound < 2; bound++) {
            tsli_instruction *limit = select_scalar(s, node, bound ? TSLI_D3D_MIN : TSLI_D3D_MAX, TSLI_SHAPE_EACH);
            tsli_select_operand(limit, read);
            tsli_select_operand(limit, tsli_select_number(s, bound));
            read = s->reads[node->id];
        }
        return;
    }
    tsli_instruction *writer = select_sole_writer(s, x);
    if (writer && writer->shape != TSLI_SHAPE_FIXED && writer->opcode != TSLI_D3D_FRC) {
        s->reads[node->id] = s->reads[x->id];
    } else {
        writer = select_plain(s, node, TSLI_D3D_MOV, TSLI_SHAPE_EACH);
    }
    writer->saturates = true;
}

/* If one constant of an instruction has the modifier, all must; so none does. */
static void select_absolute(tsli_selection *s, tsli_node *node) {
    tsli_read read = tsli_select_read(s, node->args[0]);
    if (s->code->profile->is_model_3 && read.value->vector->kind != TSLI_D3D_CONST && !tsli_is_pooled(read.value)) {
        s->reads[node->id] = (tsli_read){.value = read.value, .absolute = true};
    } else {
        select_plain(s, node, TSLI_D3D_ABS, TSLI_SHAPE_EACH);
    }
}

static void select_indexed(tsli_selection *s, tsli_node *node) {
    tsli_read address = tsli_select_read(s, node->args[0]);
    if (!tsli_is_plain(address) || address.value->vector->address) {
        /* An address is a value as it stands, and cannot need another. This copy serves while the block lasts. */
        tsli_value **copy = &address.value->as_address;
        const tsli_instruction *last = *copy ? (*copy)->writer : NULL;
        if (!last || last->block != s->block || !tsli_same_source(last->operands[0].reads[0], address)) {
            *copy = tsli_new_value(s->code, tsli_new_vector(s->code, TSLI_D3D_TEMP, 0), 0);
            tsli_add_move(tsli_select_new(s, TSLI_D3D_MOV, TSLI_SHAPE_EACH, node->place), *copy, address);
        }
        address = (tsli_read){.value = *copy};
    }
    tsli_value *value = select_uniform(s, node);
    value->node = node;
    value->vector->address = address.value;
    value->vector->binding->is_addressed = true;
    address.value->is_address = true;
    s->reads[node->id] = (tsli_read){.value = value};
}

tsli_instruction *tsli_select_several(tsli_selection *s, tsli_node *node, tsli_d3d_opcode opcode, uint32_t count) {
    tsli_instruction *instruction = tsli_select_new(s, opcode, TSLI_SHAPE_FIXED, node->place);
    tsli_vector *vector = tsli_new_vector(s->code, TSLI_D3D_TEMP, 0);
    vector->has_fixed_lanes = true;
    for (uint32_t lane = 0; lane < count; lane++) {
        tsli_add_result(instruction, tsli_new_value(s->code, vector, lane));
    }
    s->reads[node->id] = (tsli_read){.value = instruction->results[0]};
    return instruction;
}

static void select_sincos(tsli_selection *s, tsli_node *node) {
    /* Shader Model 2 wants the terms of its series, and spoils z. */
    static const double terms[2][4] = {{-1.0 / (5040 * 128), -1.0 / (720 * 64), 1.0 / (24 * 16), 1.0 / (120 * 32)},
                                       {-1.0 / (6 * 8), -1.0 / (2 * 4), 1, 0.5}};
    bool is_old = !s->code->profile->is_model_3;
    tsli_instruction *instruction = tsli_select_several(s, node, TSLI_D3D_SINCOS, is_old ? 3 : 2);
    tsli_select_operand(instruction, tsli_select_read(s, node->args[0]));
    for (; is_old && instruction->operand_count < 3; instruction->operand_count++) {
        tsli_operand *operand = &instruction->operands[instruction->operand_count];
        operand->needs = TSLI_NEEDS_IN_ORDER;
        for (; operand->count < 4; operand->count++) {
            operand->reads[operand->count] =
                tsli_select_number(s, terms[instruction->operand_count - 1][operand->count]);
        }
    }
}

static void select_dot(tsli_selection *s, tsli_node *node) {
    uint32_t size = node->count / 2;
    tsli_d3d_opcode opcode = size == 2 ? TSLI_D3D_DP2ADD : size == 3 ? TSLI_D3D_DP3 : TSLI_D3D_DP4;
    if (size == 2 && !s->code->profile->is_pixel) {
        opcode = TSLI_D3D_DP3; /* legalising found a zero in a longer one */
    }
    tsli_instruction *dot = select_scalar(s, node, opcode, TSLI_SHAPE_SAME);
    tsli_select_vector(s, dot, node->args, size);
    tsli_select_vector(s, dot, node->args + size, size);
    if (opcode == TSLI_D3D_DP2ADD) {
        tsli_select_operand(dot, tsli_select_number(s, 0));
    } else if (size == 2) {
        dot->operands[0].reads[dot->operands[0].count++] = dot->operands[0].reads[0];
        dot->operands[1].reads[dot->operands[1].count++] = tsli_select_number(s, 0);
    }
}

void tsli_select_node(tsli_selection *s, tsli_node *node) {
    static const tsli_d3d_opcode opcodes[] = {
        [TSLI_IR_DDX] = TSLI_D3D_DSX,      [TSLI_IR_DDY] = TSLI_D3D_DSY,      [TSLI_IR_FRAC] = TSLI_D3D_FRC,
        [TSLI_IR_RSQRT] = TSLI_D3D_RSQ,    [TSLI_IR_EXP2] = TSLI_D3D_EXP,     [TSLI_IR_LOG2] = TSLI_D3D_LOG,
        [TSLI_IR_POW] = TSLI_D3D_POW,      [TSLI_IR_MULTIPLY] = TSLI_D3D_MUL, [TSLI_IR_MIN] = TSLI_D3D_MIN,
        [TSLI_IR_MAX] = TSLI_D3D_MAX,      [TSLI_IR_LESS] = TSLI_D3D_SLT,     [TSLI_IR_RECIPROCAL] = TSLI_D3D_RCP,
        [TSLI_IR_AT_LEAST] = TSLI_D3D_SGE, [TSLI_IR_COMPARE] = TSLI_D3D_CMP};
    tsli_read *read = &s->reads[node->id];
    switch (node->op) {
    case TSLI_IR_CONSTANT:
        select_far_literal(s, node);
        break;
    case TSLI_IR_INDEXED:
        select_indexed(s, node);
        break;
    case TSLI_IR_RESULT:
    case TSLI_IR_CARRY:
        read->value = s->merges[node->region->id][node->index];
        break;
    case TSLI_IR_LOOKUP:
        tsli_select_lookup(s, node);
        break;
    case TSLI_IR_SINCOS:
        select_sincos(s, node);
        break;
    case TSLI_IR_NORMALIZE:
        tsli_select_vector(s, tsli_select_several(s, node, TSLI_D3D_NRM, 3), node->args, 3);
        break;
    case TSLI_IR_PART:
        read->value = s->reads[node->args[0]->id].value->vector->values[node->index];
        read->value->node = node;
        break;
    case TSLI_IR_NEGATE:
        *read = select_given(s, node);
        break;
    case TSLI_IR_ABS:
        select_absolute(s, node);
        break;
    case TSLI_IR_SATURATE:
        select_saturate(s, node);
        break;
    case TSLI_IR_ADD:
        select_sum(s, node);
        break;
    case TSLI_IR_DOT:
        select_dot(s, node);
        break;
    case TSLI_IR_RSQRT:
    case TSLI_IR_EXP2:
    case TSLI_IR_LOG2:
    case TSLI_IR_POW:
    case TSLI_IR_RECIPROCAL:
        select_plain(s, node, opcodes[node->op], TSLI_SHAPE_SAME);
        break;
    default:
        if (tsli_needs_neighbours(node) && !s->code->profile->is_model_3) {
            tsli_lack(s->code, node->place, "ddx, ddy or fwidth");
        }
        tsli_check_neighbours(s, node, select_plain(s, node, opcodes[node->op], TSLI_SHAPE_EACH)->operands[0].reads[0]);
    }
}
