/* Inputs of a pixel shader that the vertex shader of its pass does not write. Drivers differ in what they give for
 * those, so the vertex shader is made to write what Direct3D 9's own pipeline would: white for COLOR0, and else (0, 0,
 * 0, 1). */
#include "compiler/d3d9/effect.h"

static tsli_variable *unwritten_new_output(tsli_compiler *c, const tsli_variable *input) {
    static const double values[2][4] = {{0, 0, 0, 1}, {1, 1, 1, 1}};
    /* It keeps the input's id, which no variable of a vertex shader has. */
    tsli_variable *output = tsli_copy(c, input, 1, sizeof *input);
    output->storage = TSLI_OUTPUT;
    output->values = values[input->usage == TSLI_USAGE_COLOR && input->usage_index == 0];
    output->width = 0;
    return output;
}

static void unwritten_supply(tsli_compiler *c, tsli_shader *vertex, const tsli_port *input) {
    tsli_variable *output = tsli_find_port(&vertex->outputs, input->variable->name);
    if (!output) {
        output = unwritten_new_output(c, input->variable);
        TSLI_PUSH(c, &vertex->outputs, output);
    }
    /* The checker has given the components past an output's width their values already. */
    while (input->mask >> output->width) {
        output->width++;
    }
}

void tsli_supply_inputs(tsli_compiler *c, tsli_shader *vertex, const tsli_code *pixel) {
    for (uint32_t i = 0; i < pixel->ports.count; i++) {
        const tsli_port *port = &pixel->ports.items[i];
        if (port->variable->storage == TSLI_INPUT && port->kind != TSLI_D3D_MISC) {
            unwritten_supply(c, vertex, port);
        }
    }
}
