/* Inputs of a pixel shader that the vertex shader of its pass does not write. On OpenGL the runtime supplies them as it
 * links. Vulkan has no such step, so there the vertex shader writes them. */
#include "compiler/glsl/glsl.h"

#include "compiler/passes.h"

typedef struct glunwritten_job {
    tsli_compiler *c;
    tsli_variables *unwritten; /* by vertex shader */
} glunwritten_job;

static void glunwritten_add(void *user, tsli_shader *vertex, const tsli_shader *pixel) {
    const glunwritten_job *job = user;
    tsli_variables *unwritten = &job->unwritten[vertex->id];
    for (uint32_t i = 0; i < pixel->inputs.count; i++) {
        tsli_variable *input = pixel->inputs.items[i];
        bool is_varying = input->usage != TSLI_USAGE_VPOS && input->usage != TSLI_USAGE_VFACE;
        if (is_varying && !tsli_find_port(&vertex->outputs, input->name) && !tsli_find_port(unwritten, input->name)) {
            TSLI_PUSH(job->c, unwritten, input);
        }
    }
}

tsli_variables *tsli_glsl_find_unwritten(tsli_compiler *c, const tsli_program *program) {
    glunwritten_job job = {c, TSLI_NEW(c, tsli_variables, program->shaders.count)};
    tsli_visit_pairs(c, tsli_all_passes(c, program), glunwritten_add, &job);
    return job.unwritten;
}
