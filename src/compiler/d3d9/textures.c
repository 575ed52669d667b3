/* The instructions that read textures. */
#include "compiler/d3d9/select.h"

static void textures_bind(tsli_selection *s, const tsli_node *node, tsli_instruction *lookup) {
    const tsli_node *sampler = node->args[0], *texture = node->args[1];
    tsli_refusal *refusal = &s->code->refusal;
    if (sampler->op != TSLI_IR_OBJECT || texture->op != TSLI_IR_OBJECT) {
        tsli_refuse(refusal, node->place, "which sampler this reads must be known when it is compiled");
    }
    if (sampler->index >= s->code->profile->samplers) {
        tsli_exceed(s->code, node->place, TSLI_SHORT_OF_SAMPLERS, sampler->index + 1, s->code->profile->samplers);
    }
    tsli_binding wanted = {
        .set = TSLI_D3D_SET_SAMPLER, .count = sampler->index + 1, .variable = sampler->variable, .place = node->place};
    lookup->element = sampler->index;
    if (texture != sampler) {
        wanted.count = 1;
        wanted.element = sampler->index;
        wanted.texture = texture->variable;
        wanted.texture_element = texture->index;
        lookup->element = 0;
    }
    lookup->binding = tsli_binding_for(s->code, &wanted);
    tsli_dimension *dimension = &lookup->binding->dimensions[lookup->element];
    if (*dimension && *dimension != tsli_dimension_of(node)) {
        tsli_refuse(refusal, node->place,
                    tsli_format(s->code->c, "'%s' is read as two kinds of texture", sampler->variable->name->text));
    }
    *dimension = tsli_dimension_of(node);
}

void tsli_check_neighbours(tsli_selection *s, const tsli_node *node, tsli_read read) {
    if (s->broken_loops > 0 && tsli_needs_neighbours(node) && tsli_is_temp(read.value)) {
        tsli_add_doubt(s->code, node->place,
                       "Direct3D 9 itself refuses a gradient in a loop that ends by a test and not by a count, "
                       "though FNA takes it: use tex2Dlod or tex2Dgrad");
    }
}

/* Taps on a grid share their x with some and their y with others. Computing a pair again takes one instruction, where
 * bringing it together takes two. */
static void textures_own_coordinate(tsli_selection *s, tsli_operand *coordinate) {
    tsli_value *x = coordinate->reads[0].value, *y = coordinate->reads[1].value;
    bool is_taken = (x->mate && x->mate != y) || (y->mate && y->mate != x);
    x->mate = x->mate ? x->mate : y;
    y->mate = y->mate ? y->mate : x;
    if (!is_taken || !x->writer || !y->writer || x->writer->opcode != y->writer->opcode ||
        x->writer->shape != TSLI_SHAPE_EACH || x->writer->block != s->block || y->writer->block != s->block) {
        return;
    }
    tsli_instruction *lookup = s->code->list.items[--s->code->list.count];
    for (uint32_t i = 0; i < 2; i++) {
        const tsli_instruction *writer = coordinate->reads[i].value->writer;
        tsli_instruction *again = tsli_select_new(s, writer->opcode, TSLI_SHAPE_EACH, writer->place);
        again->operand_count = writer->operand_count;
        again->saturates = writer->saturates;
        coordinate->reads[i].value = tsli_new_value(s->code, tsli_new_vector(s->code, TSLI_D3D_TEMP, 0), 0);
        tsli_add_lane(again, writer, 0, coordinate->reads[i].value);
    }
    tsli_append(s->code, lookup);
}

void tsli_select_lookup(tsli_selection *s, tsli_node *node) {
    const tsli_profile *profile = s->code->profile;
    tsli_lookup kind = tsli_lookup_of(node);
    uint32_t size = tsli_dimension_of(node) == TSLI_2D ? 2 : 3;
    if (!profile->is_model_3 && (!profile->is_pixel || kind >= TSLI_LOOKUP_LEVEL)) {
        tsli_lack(s->code, node->place, profile->is_pixel ? "lookups with a level or gradients" : "textures");
    }
    if (!profile->is_pixel && kind != TSLI_LOOKUP_LEVEL) {
        tsli_refuse(&s->code->refusal, node->place, "a lookup in a vertex shader needs a level");
    }
    tsli_d3d_opcode opcode = kind == TSLI_LOOKUP_LEVEL      ? TSLI_D3D_TEXLDL
                             : kind == TSLI_LOOKUP_GRADIENT ? TSLI_D3D_TEXLDD
                                                            : TSLI_D3D_TEXLD;
    tsli_instruction *lookup = tsli_select_several(s, node, opcode, 4);
    lookup->control = kind == TSLI_LOOKUP_PROJECT ? TSLI_D3D_PROJECT : kind == TSLI_LOOKUP_BIAS ? TSLI_D3D_BIAS : 0;
    textures_bind(s, node, lookup);
    for (uint32_t first = 2; first + size <= node->count; first += size) {
        tsli_select_vector(s, lookup, node->args + first, size)->needs = TSLI_NEEDS_PLAIN;
    }
    tsli_operand *coordinate = &lookup->operands[0];
    coordinate->needs |= profile->has_few_swizzles ? TSLI_NEEDS_IN_ORDER : 0;
    if (kind != TSLI_LOOKUP_PLAIN && kind != TSLI_LOOKUP_GRADIENT) {
        tsli_read last = tsli_select_read(s, node->args[2 + size]);
        coordinate->reads[3] = last;
        coordinate->count = 4;
        if (size == 2) {
            /* z is read but has no meaning, so it is whatever costs least. */
            bool is_given = last.value->vector->kind == TSLI_D3D_TEXTURE && last.value->lane == 3;
            coordinate->reads[2] = last;
            coordinate->reads[2].value = is_given ? tsli_new_value(s->code, last.value->vector, 2) : last.value;
        }
    }
    textures_own_coordinate(s, coordinate);
    tsli_check_neighbours(s, node, coordinate->reads[0]);
}
