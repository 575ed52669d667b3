/* The registers of inputs and outputs. Shader Model 2 has one for each of a few semantics, and 3 declares its own. */
#include "compiler/d3d9/code.h"

#define PORTS_OUTPUTS 12 /* of vs_3_0 */

static bool ports_is(const tsli_variable *variable, tsli_usage usage, uint32_t indexes) {
    return variable->usage == usage && variable->usage_index < indexes;
}

static bool ports_is_varying(const tsli_code *code, const tsli_variable *variable) {
    return (variable->storage == TSLI_INPUT) == code->profile->is_pixel;
}

static const tsli_alias *ports_alias(const tsli_code *code, const tsli_variable *variable) {
    bool may_have = code->profile->is_model_3 && ports_is_varying(code, variable);
    return may_have ? tsli_alias_of(code->linkage->aliases, variable->name) : NULL;
}

bool tsli_is_scalar_output(const tsli_code *code, const tsli_variable *output) {
    if (code->profile->is_pixel) {
        return output->usage == TSLI_USAGE_DEPTH;
    }
    /* In Shader Model 3 these are varyings like any other, but for the size of a point. */
    bool is_wide = code->profile->is_model_3 && output->width > 1 && !ports_is(output, TSLI_USAGE_PSIZE, 1);
    return (output->usage == TSLI_USAGE_FOG || output->usage == TSLI_USAGE_PSIZE) && !is_wide &&
           !ports_alias(code, output);
}

uint32_t tsli_output_width(const tsli_code *code, const tsli_variable *output) {
    if (tsli_is_scalar_output(code, output)) {
        return 1;
    }
    return ports_is(output, TSLI_USAGE_POSITION, 1) || code->profile->is_pixel ? 4 : output->width;
}

static void ports_check(tsli_code *code, const tsli_variable *variable) {
    const char *name = variable->name->text, *fault = NULL;
    if (variable->usage == TSLI_USAGE_CUSTOM) {
        fault = tsli_format(code->c, "Direct3D 9 has no semantic %s: use a TEXCOORD", name);
    } else if (variable->usage >= TSLI_USAGE_VERTEX_ID) {
        fault = tsli_format(code->c, "%s needs Shader Model 4",
                            variable->usage == TSLI_USAGE_VERTEX_ID ? "SV_VertexID" : "SV_InstanceID");
    } else if (variable->usage_index > 15) {
        fault = tsli_format(code->c, "Direct3D 9 has no semantic %s: its indexes end at 15", name);
    } else if (variable->storage == TSLI_INPUT && code->profile->is_pixel && variable->interpolation == TSLI_FLAT) {
        fault = "nointerpolation needs Shader Model 4";
    }
    if (fault) {
        tsli_refuse(&code->refusal, variable->place, fault);
    }
}

/* Lists a port under the semantic that it is declared with. */
static void ports_add(tsli_code *code, tsli_port port) {
    const tsli_variable *variable = port.variable;
    const tsli_alias *alias = ports_alias(code, variable);
    port.usage = alias ? TSLI_USAGE_TEXCOORD : variable->usage;
    port.usage_index = alias ? alias->texcoord : variable->usage_index;
    /* Direct3D samples every colour at the centroid, whether it is declared so or not. */
    port.is_centroid = code->profile->is_pixel && variable->storage == TSLI_INPUT && port.kind != TSLI_D3D_MISC &&
                       variable->interpolation == TSLI_CENTROID && variable->usage != TSLI_USAGE_COLOR;
    TSLI_PUSH(code->c, &code->ports, port);
    if (!tsli_is_in_effect(code)) {
        return;
    }
    if (port.is_centroid) {
        tsli_add_doubt(code, variable->place, "FNA cannot load a shader with a centroid input");
    }
    if (!alias && code->profile->is_model_3 && ports_is_varying(code, variable) && tsli_fna_cannot_link(variable)) {
        tsli_add_doubt(code, variable->place,
                       tsli_format(code->c, "FNA cannot link the varying %s: use a TEXCOORD", variable->name->text));
    }
}

_Noreturn static void ports_lack(tsli_code *code, const tsli_variable *variable) {
    const char *name = variable->usage == TSLI_USAGE_VPOS ? "VPOS" : variable->name->text;
    tsli_lack(code, variable->place,
              tsli_format(code->c, "the %s %s", variable->storage == TSLI_INPUT ? "input" : "output", name));
}

static tsli_port ports_at(const tsli_variable *variable, uint32_t kind, uint32_t number, uint32_t mask) {
    return (tsli_port){.variable = variable, .kind = kind, .number = number, .mask = mask};
}

static tsli_port ports_input(tsli_code *code, const tsli_variable *input, uint32_t mask, uint32_t *next) {
    const tsli_profile *profile = code->profile;
    if (profile->has_few_swizzles) {
        if (!ports_is(input, TSLI_USAGE_COLOR, 2) && !ports_is(input, TSLI_USAGE_TEXCOORD, 8)) {
            ports_lack(code, input);
        }
        uint32_t kind = input->usage == TSLI_USAGE_COLOR ? TSLI_D3D_INPUT : TSLI_D3D_TEXTURE;
        return ports_at(input, kind, input->usage_index, mask | mask >> 1 | mask >> 2 | mask >> 3);
    }
    if (input->usage == TSLI_USAGE_VPOS || input->usage == TSLI_USAGE_VFACE) {
        bool is_face = input->usage == TSLI_USAGE_VFACE;
        return ports_at(input, TSLI_D3D_MISC, is_face, is_face ? 15 : mask);
    }
    if (*next == profile->inputs) {
        tsli_exceed(code, input->place, TSLI_SHORT_OF_INPUTS, 0, profile->inputs);
    }
    return ports_at(input, TSLI_D3D_INPUT, (*next)++,
                    profile->is_pixel ? mask | mask >> 1 | mask >> 2 | mask >> 3 : 15);
}

static tsli_port ports_output(tsli_code *code, const tsli_variable *output, uint32_t index) {
    static const struct {
        bool is_pixel;
        tsli_usage usage;
        uint32_t indexes, kind, first;
    } fixed[] = {
        {true, TSLI_USAGE_COLOR, 4, TSLI_D3D_COLOROUT, 0},    {true, TSLI_USAGE_DEPTH, 1, TSLI_D3D_DEPTHOUT, 0},
        {false, TSLI_USAGE_POSITION, 1, TSLI_D3D_RASTOUT, 0}, {false, TSLI_USAGE_FOG, 1, TSLI_D3D_RASTOUT, 1},
        {false, TSLI_USAGE_PSIZE, 1, TSLI_D3D_RASTOUT, 2},    {false, TSLI_USAGE_COLOR, 2, TSLI_D3D_ATTROUT, 0},
        {false, TSLI_USAGE_TEXCOORD, 8, TSLI_D3D_OUTPUT, 0}};
    uint32_t mask = tsli_is_scalar_output(code, output) ? 15 : (1u << tsli_output_width(code, output)) - 1;
    if (!code->profile->is_pixel && code->profile->is_model_3) {
        if (index == PORTS_OUTPUTS) {
            tsli_exceed(code, output->place, TSLI_SHORT_OF_OUTPUTS, code->shader->outputs.count, PORTS_OUTPUTS);
        }
        return ports_at(output, TSLI_D3D_OUTPUT, index, mask);
    }
    for (size_t i = 0; i < TSLI_COUNT(fixed); i++) {
        if (fixed[i].is_pixel == code->profile->is_pixel && ports_is(output, fixed[i].usage, fixed[i].indexes)) {
            return ports_at(output, fixed[i].kind, fixed[i].first + output->usage_index, mask);
        }
    }
    ports_lack(code, output);
}

/* ps_2_0 may write a colour only if it writes all those before it. */
static void ports_check_colours(tsli_code *code) {
    const tsli_variable *colours[4] = {0};
    for (uint32_t i = 0; i < code->ports.count; i++) {
        if (code->ports.items[i].kind == TSLI_D3D_COLOROUT) {
            colours[code->ports.items[i].number] = code->ports.items[i].variable;
        }
    }
    for (uint32_t i = 2; i < 4; i++) {
        if (colours[i] && !colours[i - 1]) {
            tsli_lack(code, colours[i]->place, tsli_format(code->c, "COLOR%u without COLOR%u", i, i - 1));
        }
    }
}

void tsli_assign_ports(tsli_code *code) {
    const tsli_shader *shader = code->shader;
    tsli_nodes read = {0};
    for (uint32_t i = 0; i < code->graph.nodes.count; i++) {
        tsli_node *node = code->graph.nodes.items[i];
        if (node->op == TSLI_IR_INPUT && node->uses > 0) {
            TSLI_PUSH(code->c, &read, node);
        }
    }
    for (uint32_t i = 0, next = 0; i < shader->inputs.count; i++) {
        uint32_t mask = 0;
        for (uint32_t k = 0; k < read.count; k++) {
            mask |= read.items[k]->variable == shader->inputs.items[i] ? 1u << read.items[k]->index : 0;
        }
        if (mask) {
            ports_check(code, shader->inputs.items[i]);
            ports_add(code, ports_input(code, shader->inputs.items[i], mask, &next));
        }
    }
    for (uint32_t i = 0; i < shader->outputs.count; i++) {
        ports_check(code, shader->outputs.items[i]);
        ports_add(code, ports_output(code, shader->outputs.items[i], i));
    }
    if (code->profile->has_few_swizzles) {
        ports_check_colours(code);
    }
}

tsli_vector *tsli_port_register(tsli_code *code, const tsli_variable *variable) {
    const tsli_port *port = code->ports.items;
    while (port->variable != variable) {
        port++;
    }
    return tsli_new_vector(code, port->kind, port->number);
}
