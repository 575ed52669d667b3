/* Putting a shader together: its ports, its globals, its main function, and the text for each target. */
#include "compiler/glsl/glsl.h"

#define GLSHADER_ATTRIBUTES 16
#define GLSHADER_MAX_VARYINGS 1024

typedef struct glshader_parts {
    tsli_text opengl, vulkan; /* the declarations that differ */
    tsli_text vulkan_ending;
    tsli_text common;  /* the rest, up to the end of main */
    const char *color; /* the first colour output, or null */
} glshader_parts;

static uint32_t glshader_varying_location(tsli_glsl *g, tsli_name *name) {
    for (uint32_t i = 0; i < g->varyings.count; i++) {
        if (g->varyings.items[i] == name) {
            return i;
        }
    }
    if (g->varyings.count == GLSHADER_MAX_VARYINGS) {
        tsli_fatal(g->c, TSL_ERROR_LIMIT, g->shader->place,
                   "the effect passes more than %d semantics between its shaders", GLSHADER_MAX_VARYINGS);
    }
    TSLI_PUSH(g->c, &g->varyings, name);
    return g->varyings.count - 1;
}

/* GLSL's own name for a port, or null. The two that need working out become locals of main. */
static const char *glshader_built_in(tsli_glsl *g, const tsli_variable *port) {
    bool is_vertex = g->shader->stage == TSL_STAGE_VERTEX;
    bool is_first_output = port->storage == TSLI_OUTPUT && port->usage_index == 0;
    switch (port->usage) {
    case TSLI_USAGE_POSITION:
        return is_first_output ? "gl_Position" : NULL;
    case TSLI_USAGE_PSIZE:
        return is_first_output ? "gl_PointSize" : NULL;
    case TSLI_USAGE_DEPTH:
        return is_first_output && !is_vertex ? "gl_FragDepth" : NULL;
    case TSLI_USAGE_VERTEX_ID:
        return "gl_VertexID";
    case TSLI_USAGE_INSTANCE_ID:
        return "gl_InstanceID";
    case TSLI_USAGE_VPOS:
        g->uses_window = true;
        tsli_glsl_put(g, "    vec4 hlsl_vpos = vec4(gl_FragCoord.x, gl_FragCoord.y * tsl_window.x + tsl_window.y, "
                         "gl_FragCoord.z, 1.0 / gl_FragCoord.w);\n");
        return "hlsl_vpos";
    case TSLI_USAGE_VFACE:
        g->uses_window = true;
        tsli_glsl_put(g, "    vec4 hlsl_vface = vec4(gl_FrontFacing ? tsl_window.z : -tsl_window.z);\n");
        return "hlsl_vface";
    default:
        return NULL;
    }
}

/* The fixed location of an attribute, or the highest that no other has. */
static uint32_t glshader_attribute_location(tsli_glsl *g, const tsli_variable *port, uint32_t *lent) {
    uint32_t location = tsli_tfx_attribute_location(port->name->text), taken = *lent;
    if (location != TSLI_TFX_NONE) {
        return location;
    }
    for (uint32_t i = 0; i < g->shader->inputs.count; i++) {
        location = tsli_tfx_attribute_location(g->shader->inputs.items[i]->name->text);
        taken |= location == TSLI_TFX_NONE ? 0 : 1u << location;
    }
    for (location = GLSHADER_ATTRIBUTES; location-- > 0;) {
        if (!(taken >> location & 1)) {
            *lent |= 1u << location;
            return location;
        }
    }
    tsli_fatal(g->c, TSL_ERROR_LIMIT, port->place, "a vertex shader has more than %d inputs", GLSHADER_ATTRIBUTES);
}

static const tsli_tfx_port *glshader_ports(tsli_glsl *g, const tsli_variables *list, glshader_parts *parts,
                                           uint32_t *count) {
    static const char *const qualifiers[] = {[TSLI_SMOOTH] = "", [TSLI_FLAT] = "flat ", [TSLI_CENTROID] = "centroid "};
    tsli_tfx_port *ports = TSLI_NEW(g->c, tsli_tfx_port, list->count);
    uint32_t lent = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const tsli_variable *variable = list->items[i];
        bool is_output = variable->storage == TSLI_OUTPUT;
        bool is_varying = is_output == (g->shader->stage == TSL_STAGE_VERTEX);
        const char *name = glshader_built_in(g, variable);
        if (variable->usage == TSLI_USAGE_VERTEX_ID || variable->usage == TSLI_USAGE_INSTANCE_ID) {
            tsli_print(g->c, &parts->vulkan, "#define %s gl_%sIndex\n", name,
                       variable->usage == TSLI_USAGE_VERTEX_ID ? "Vertex" : "Instance");
        }
        if (!name) {
            tsli_tfx_port *port = &ports[(*count)++];
            port->semantic = variable->name->text;
            port->interpolation = is_varying ? variable->interpolation : TSLI_SMOOTH;
            port->location = is_varying  ? glshader_varying_location(g, variable->name)
                             : is_output ? variable->usage_index
                                         : glshader_attribute_location(g, variable, &lent);
            name = tsli_format(g->c, "%c_%s", is_varying ? 'v' : is_output ? 'o' : 'a', port->semantic);
            const char *rest = tsli_format(g->c, "%s%s %s %s;\n", qualifiers[port->interpolation],
                                           is_output ? "out" : "in", tsli_glsl_type(g, variable->type), name);
            const char *whole = tsli_format(g->c, "layout(location = %u) %s", port->location, rest);
            tsli_put(g->c, &parts->opengl, is_varying ? rest : whole);
            tsli_put(g->c, &parts->vulkan, whole);
            parts->color = is_output && !is_varying && port->location == 0 ? name : parts->color;
        }
        tsli_glsl_about(g, variable)->name = name;
    }
    return ports;
}

static void glshader_supply_unwritten(tsli_glsl *g, glshader_parts *parts) {
    const tsli_variables *inputs = &g->unwritten[g->shader->id];
    for (uint32_t i = 0; i < inputs->count; i++) {
        const tsli_variable *input = inputs->items[i];
        const char *type = tsli_glsl_type(g, input->type), *semantic = input->name->text;
        tsli_print(g->c, &parts->vulkan, "layout(location = %u) out %s v_%s;\n",
                   glshader_varying_location(g, input->name), type, semantic);
        tsli_print(g->c, &parts->vulkan_ending, "    v_%s = %s(%s);\n", semantic, type,
                   strcmp(semantic, "COLOR0") == 0 ? "1, 1, 1, 1" : "0, 0, 0, 1");
    }
}

/* Names every global and declares our own: constants, statics, and a copy of each uniform that is written. */
static void glshader_globals(tsli_glsl *g, tsli_text *text) {
    tsli_glsl_begin_function(g);
    for (uint32_t i = 0; i < g->shader->globals.count; i++) {
        const tsli_variable *global = g->shader->globals.items[i];
        bool is_uniform = global->storage == TSLI_UNIFORM;
        if (is_uniform && !global->is_written) {
            tsli_glsl_about(g, global)->name = g->uniform_names[global->parameter];
            continue;
        }
        const char *wanted = is_uniform ? tsli_format(g->c, "%s_copy", global->name->text) : global->name->text;
        const char *name = tsli_glsl_claim(g, wanted, &g->shader_names);
        bool is_const = global->values && !is_uniform;
        tsli_glsl_about(g, global)->name = name;
        tsli_glsl_put(g, is_const ? "const " : "");
        tsli_glsl_declare(g, &g->out, global->type, name);
        if (is_const) {
            tsli_glsl_put(g, " = ");
            tsli_glsl_values(g, global->type, global->values);
        }
        tsli_glsl_put(g, ";\n");
    }
    tsli_glsl_put(g, g->out.count ? "\n" : "");
    tsli_glsl_end_function(g, text);
}

static void glshader_main(tsli_glsl *g, tsli_tfx_shader *shader, glshader_parts *parts, tsli_text *text) {
    const tsli_shader *source = g->shader;
    tsli_glsl_begin_function(g);
    shader->inputs = glshader_ports(g, &source->inputs, parts, &shader->input_count);
    shader->outputs = glshader_ports(g, &source->outputs, parts, &shader->output_count);
    glshader_supply_unwritten(g, parts);
    for (uint32_t i = 0; i < source->globals.count; i++) {
        tsli_variable *global = source->globals.items[i];
        if (global->storage == TSLI_UNIFORM && global->is_written) {
            tsli_print(g->c, &g->out, "    %s = %s;\n", tsli_glsl_about(g, global)->name,
                       g->uniform_names[global->parameter]);
        } else if (global->storage == TSLI_STATIC && !global->values) {
            tsli_glsl_initialize(g, global);
        }
    }
    tsli_glsl_statements(g, tsli_body_of(source->main, source->flattened));
    tsli_put(g->c, text, "void main() {\n");
    tsli_glsl_end_function(g, text);
}

static void glshader_functions(tsli_glsl *g, tsli_text *text) {
    for (uint32_t i = 0; i < g->wanted.count; i++) {
        tsli_glsl_write_copy(g, g->wanted.items[i]);
    }
    tsli_glsl_define_helpers(g, text);
    for (uint32_t i = 0; i < g->shader->functions.count; i++) {
        tsli_glsl_copy **first = &g->copies[g->shader->functions.items[i]->id];
        for (; *first; *first = (*first)->next) {
            tsli_put_bytes(g->c, text, (*first)->text.items, (*first)->text.count);
        }
    }
}

/* What OpenGL needs, to behave as Direct3D does. Vulkan already does. Returns the lines that end main. */
static const char *glshader_conventions(tsli_glsl *g, glshader_parts *parts) {
    if (g->shader->stage == TSL_STAGE_VERTEX) {
        tsli_put(g->c, &parts->opengl, "uniform float tsl_flip;\n");
        return "    gl_Position.y *= tsl_flip;\n"
               "    gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;\n";
    }
    if (g->uses_window) {
        tsli_put(g->c, &parts->opengl, "uniform vec3 tsl_window;\n");
        tsli_put(g->c, &parts->vulkan, "const vec3 tsl_window = vec3(1.0, 0.0, 1.0);\n");
    }
    if (!parts->color) {
        return "";
    }
    tsli_put(g->c, &parts->opengl, "#ifdef TSL_ALPHA_TEST\nuniform vec4 tsl_alpha_test;\n#endif\n");
    return "#ifdef TSL_ALPHA_TEST\n"
           "    float hlsl_excess = floor(clamp(o_COLOR0.a, 0.0, 1.0) * 255.0 + 0.5) - tsl_alpha_test.x;\n"
           "    if (tsl_alpha_test[2 + int(sign(hlsl_excess))] == 0.0) discard;\n"
           "#endif\n";
}

static void glshader_assemble(tsli_glsl *g, tsli_tfx_shader *shader, glshader_parts *parts, uint32_t targets) {
    static const char *const starts[TSLI_TFX_TARGETS] = {
        "#version 330 core\n", "#version 300 es\nprecision highp float;\nprecision highp int;\n", NULL,
        "#version 450\n"};
    const char *ending = glshader_conventions(g, parts);
    for (uint32_t i = 0; i < TSLI_TFX_TARGETS; i++) {
        bool is_vulkan = 1u << i == TSL_TARGET_VULKAN;
        if (!starts[i] || !(targets >> i & 1)) {
            continue;
        }
        const tsli_text *declarations = is_vulkan ? &parts->vulkan : &parts->opengl;
        tsli_text text = {0};
        tsli_print(g->c, &text, "%s// %s, %s\n\n", starts[i], shader->entry, shader->profile);
        tsli_put_bytes(g->c, &text, g->declared_structs.items, g->declared_structs.count);
        tsli_put_bytes(g->c, &text, declarations->items, declarations->count);
        tsli_put(g->c, &text, "\n");
        tsli_put_bytes(g->c, &text, parts->common.items, parts->common.count);
        tsli_put(g->c, &text, !is_vulkan ? ending : parts->vulkan_ending.items ? parts->vulkan_ending.items : "");
        tsli_put(g->c, &text, "}\n");
        shader->code[i] = (tsli_tfx_code){text.items, text.count};
    }
}

static tsli_tfx_shader glshader_write(tsli_glsl *g, const tsli_shader *source, uint32_t targets) {
    tsli_tfx_shader shader = {.stage = source->stage, .entry = source->entry->name->text, .profile = source->profile};
    g->shader = source;
    g->declared_structs.count = g->wanted.count = g->bindings.count = 0;
    g->uses_window = false;
    memset(g->helpers, 0, sizeof g->helpers);

    glshader_parts parts = {0};
    tsli_text main = {0};
    glshader_globals(g, &parts.common);
    glshader_main(g, &shader, &parts, &main);
    glshader_functions(g, &parts.common);
    tsli_put_bytes(g->c, &parts.common, main.items, main.count);
    tsli_glsl_uniforms(g, &shader, &parts.opengl, &parts.vulkan);
    tsli_glsl_bindings(g, &shader, &parts.opengl, &parts.vulkan);
    glshader_assemble(g, &shader, &parts, targets);
    tsli_glsl_release(&g->shader_names, 0);
    return shader;
}

tsli_tfx_shader *tsli_write_glsl(tsli_compiler *c, const tsli_program *program, const uint32_t *parameters,
                                 uint32_t targets) {
    tsli_glsl g = {.c = c, .program = *program, .parameters = parameters};
    g.k = (tsli_checker){.c = c, .program = &g.program};
    g.unwritten = tsli_glsl_find_unwritten(c, program);
    g.structs = TSLI_NEW(c, tsli_glsl_struct, program->struct_count);
    g.copies = TSLI_NEW(c, tsli_glsl_copy *, program->function_count);
    g.uniform_names = TSLI_NEW(c, const char *, program->parameters.count);
    for (uint32_t i = 0; i < program->parameters.count; i++) {
        g.uniform_names[i] = tsli_glsl_claim(&g, program->parameters.items[i]->name->text, NULL);
    }
    /* These two have the same place in every effect, so that one sprite shader fits them all. */
    glshader_varying_location(&g, tsli_intern(c, "COLOR0", 6));
    glshader_varying_location(&g, tsli_intern(c, "TEXCOORD0", 9));
    tsli_tfx_shader *shaders = TSLI_NEW(c, tsli_tfx_shader, program->shaders.count);
    for (uint32_t i = 0; i < program->shaders.count; i++) {
        shaders[i] = glshader_write(&g, program->shaders.items[i], targets);
    }
    return shaders;
}
