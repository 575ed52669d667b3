/* Inputs of a pixel shader that the vertex shader of its pass does not write. On OpenGL the runtime supplies them as it
 * links. Vulkan has no such step, so there the vertex shader writes them. */
#include "compiler/glsl/glsl.h"

#include "compiler/passes.h"

static bool glunwritten_has(const tsli_variables *ports, const tsli_name *name) {
    for (uint32_t i = 0; i < ports->count; i++) {
        if (ports->items[i]->name == name) {
            return true;
        }
    }
    return false;
}

static void glunwritten_add(tsli_compiler *c, const tsli_shader *vertex, const tsli_shader *pixel,
                            tsli_variables *unwritten) {
    for (uint32_t i = 0; i < pixel->inputs.count; i++) {
        tsli_variable *input = pixel->inputs.items[i];
        bool is_varying = input->usage != TSLI_USAGE_VPOS && input->usage != TSLI_USAGE_VFACE;
        if (is_varying && !glunwritten_has(&vertex->outputs, input->name) && !glunwritten_has(unwritten, input->name)) {
            TSLI_PUSH(c, unwritten, input);
        }
    }
}

tsli_variables *tsli_glsl_find_unwritten(tsli_compiler *c, const tsli_program *program) {
    tsli_variables *unwritten = TSLI_NEW(c, tsli_variables, program->shaders.count);
    tsli_passes passes = tsli_all_passes(c, program);
    tsli_shaders vertex = {0}, pixel = {0};
    for (uint32_t i = 0; i < passes.count; i++) {
        tsli_list_shaders(c, passes.items[i], TSL_STAGE_VERTEX, &vertex);
        tsli_list_shaders(c, passes.items[i], TSL_STAGE_PIXEL, &pixel);
        /* Where both stages pick from arrays, the game pairs them up, and most pairs never meet. */
        for (uint32_t k = 0; (vertex.count == 1 || pixel.count == 1) && k < vertex.count * pixel.count; k++) {
            const tsli_shader *writer = vertex.items[k % vertex.count];
            glunwritten_add(c, writer, pixel.items[k % pixel.count], &unwritten[writer->id]);
        }
    }
    return unwritten;
}
