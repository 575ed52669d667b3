/* The limits of Shader Model 2, for a strict compile whose target is not Direct3D 9. */
#include "compiler/d3d9/shader.h"
#include "compiler/phases.h"

void tsli_check_model_2_limits(tsli_compiler *c, const tsli_program *program) {
    const tsli_linkage linkage = {0};
    for (uint32_t i = 0; i < program->shaders.count; i++) {
        const tsli_shader *shader = program->shaders.items[i];
        if (!tsli_asks_for_model_3(shader) && !tsli_is_between_models(shader)) {
            const tsli_code *code = tsli_compile_shader(c, shader, false, &linkage);
            if (code->refusal.is_limit) {
                tsli_report_refusal(c, &code->refusal);
            }
        }
    }
}
