/* The instructions that a shader exists for: moves to its outputs, and discards. */
#include "compiler/d3d9/select.h"

static void outputs_write(tsli_selection *s, const tsli_variable *output, tsli_node *const *nodes) {
    tsli_vector *vector = tsli_port_register(s->code, output);
    tsli_place place = nodes[0]->op > TSLI_IR_OBJECT ? nodes[0]->place : output->place;
    tsli_instruction *move = tsli_select_new(s, TSLI_D3D_MOV, TSLI_SHAPE_EACH, place);
    bool is_scalar = tsli_is_scalar_output(s->code, output);
    for (uint32_t lane = 0; lane < 4 && (is_scalar || nodes[lane]); lane++) {
        tsli_add_move(move, tsli_new_value(s->code, vector, lane), tsli_select_read(s, nodes[is_scalar ? 0 : lane]));
    }
    /* These are written whole, by one mov. */
    if (is_scalar || s->code->profile->has_few_swizzles) {
        move->shape = TSLI_SHAPE_FIXED;
        move->operands[0].count = is_scalar ? 1 : 4;
        move->operands[0].needs = is_scalar ? 0 : TSLI_NEEDS_PLAIN | TSLI_NEEDS_IN_ORDER | TSLI_NEEDS_ANY_KIND;
    }
}

void tsli_select_roots(tsli_selection *s) {
    const tsli_variables *outputs = &s->code->shader->outputs;
    tsli_node **roots = s->code->roots.items;
    /* MojoShader's texkill tests x, y and z, and Direct3D's also w. */
    for (uint32_t first = 4 * outputs->count, end = s->code->roots.count; first < end; first += 3) {
        tsli_node *lanes[4];
        for (uint32_t lane = 0; lane < 4; lane++) {
            lanes[lane] = roots[TSLI_MIN(first + TSLI_MIN(lane, 2), end - 1)];
        }
        tsli_instruction *kill = tsli_select_new(s, TSLI_D3D_TEXKILL, TSLI_SHAPE_FIXED, lanes[0]->place);
        tsli_select_vector(s, kill, lanes, 4)->needs = TSLI_NEEDS_PLAIN | TSLI_NEEDS_IN_ORDER | TSLI_NEEDS_TEMP;
    }
    for (size_t i = 0; i < outputs->count; i++) {
        outputs_write(s, outputs->items[i], roots + 4 * i);
    }
}
