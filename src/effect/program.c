/* Linking programs, keeping them, and giving them their uniforms. */
#include "effect/gl.h"

#include "core/error.h"

#include <string.h>

#define PROGRAM_LOG_SIZE 4096

enum {
    PROGRAM_FRAGMENT_SHADER = 0x8B30,
    PROGRAM_VERTEX_SHADER = 0x8B31,
    PROGRAM_COMPILE_STATUS = 0x8B81,
    PROGRAM_LINK_STATUS = 0x8B82
};

/* ---- Linking ---- */

/* A driver's log has many lines, and warnings may come first. The first error says most. */
static void program_refuse(effect_program *program, const char *what, const char *entry, const char *log) {
    const char *error = strstr(log, "error");
    error = error ? error : strstr(log, "ERROR");
    while (error && error > log && error[-1] != '\n') {
        error--;
    }
    log = error ? error : log;
    tsli_describe(&program->refusal, TSL_ERROR_SYSTEM, 0, 0, "the driver cannot %s '%.40s': %.*s", what, entry,
                  (int)strcspn(log, "\r\n"), log);
}

static bool program_attach(tsl_effect_gl *gl, effect_program *program, tsl_shader_stage stage) {
    const char *text = tsli_splice_stage(gl, &program->recipe, stage);
    if (!text) {
        return false;
    }
    uint32_t shader =
        gl->call.CreateShader(stage == TSL_STAGE_VERTEX ? PROGRAM_VERTEX_SHADER : PROGRAM_FRAGMENT_SHADER);
    gl->call.ShaderSource(shader, 1, &text, NULL);
    gl->call.CompileShader(shader);
    int32_t is_compiled = 0;
    gl->call.GetShaderiv(shader, PROGRAM_COMPILE_STATUS, &is_compiled);
    if (!is_compiled) {
        char log[PROGRAM_LOG_SIZE] = "";
        gl->call.GetShaderInfoLog(shader, sizeof log, NULL, log);
        program_refuse(program, "compile", program->recipe.stages[stage].shader->entry, log);
    }
    gl->call.AttachShader(program->name, shader);
    gl->call.DeleteShader(shader);
    return true;
}

/* Leaves out a uniform that the driver has dropped, and one that the other stage has already. */
static void program_add_upload(const tsl_effect_gl *gl, effect_program *program, const tsli_tfx_uniform *uniform,
                               const void *source) {
    int32_t location = gl->call.GetUniformLocation(program->name, uniform->name);
    for (size_t i = 0; i < program->upload_count && location >= 0; i++) {
        location = program->uploads[i].location == location ? -1 : location;
    }
    if (location < 0) {
        return;
    }
    effect_upload *upload = &program->uploads[program->upload_count++];
    *upload = (effect_upload){.source = source,
                              .location = location,
                              .count = (int32_t)uniform->count,
                              .size = (size_t)tfx_uniform_words(uniform) * sizeof(uint32_t)};
    if (uniform->rows > 1 && uniform->columns > 1) {
        upload->matrix = gl->call.matrices[uniform->rows - 2][uniform->columns - 2];
    } else {
        uint32_t kind = TSLI_MAX(uniform->kind, TSLI_TFX_INT) - TSLI_TFX_INT;
        upload->vector = gl->call.vectors[kind][uniform->rows * uniform->columns - 1];
    }
    program->size += upload->size;
}

static tsli_tfx_uniform program_vector(const char *name, tsli_tfx_kind kind, uint32_t components) {
    return (tsli_tfx_uniform){.name = name, .kind = kind, .rows = 1, .columns = components, .count = 1};
}

/* A sampler is a uniform too, whose value is its unit. */
static bool program_add_stage(tsl_effect_gl *gl, effect_program *program, tsl_shader_stage stage) {
    const effect_image *image = program->recipe.stages[stage].image;
    const tsli_tfx_shader *shader = program->recipe.stages[stage].shader;
    for (uint32_t i = 0; i < shader->uniform_count + shader->binding_count; i++) {
        const tsli_tfx_binding *binding = i < shader->binding_count ? &shader->bindings[i] : NULL;
        tsli_tfx_uniform uniform =
            binding ? program_vector(binding->name, TSLI_TFX_INT, 1) : shader->uniforms[i - shader->binding_count];
        uniform.name = tsli_splice_name(gl, &program->recipe, stage, uniform.name);
        if (!uniform.name) {
            return false;
        }
        program_add_upload(gl, program, &uniform,
                           binding ? &binding->unit
                                   : &image->words[image->starts[uniform.parameter] + uniform.first_word]);
    }
    return true;
}

static bool program_list_uploads(tsl_effect_gl *gl, effect_program *program) {
    const struct {
        tsli_tfx_uniform uniform;
        const float *source;
    } frame[] = {{program_vector("tsl_flip", TSLI_TFX_FLOAT, 1), &gl->frame.flip},
                 {program_vector("tsl_window", TSLI_TFX_FLOAT, 3), gl->frame.window},
                 {program_vector("tsl_alpha_test", TSLI_TFX_FLOAT, 4), gl->frame.alpha_test}};
    program->upload_capacity = TSLI_COUNT(frame);
    for (size_t stage = 0; stage < TSLI_COUNT(program->recipe.stages); stage++) {
        const tsli_tfx_shader *shader = program->recipe.stages[stage].shader;
        program->upload_capacity += shader->uniform_count + shader->binding_count;
    }
    program->uploads = tsli_allocate(&gl->allocator, program->upload_capacity, sizeof *program->uploads);
    if (!program->uploads || !program_add_stage(gl, program, TSL_STAGE_VERTEX) ||
        !program_add_stage(gl, program, TSL_STAGE_PIXEL)) {
        return false;
    }
    for (size_t i = 0; i < TSLI_COUNT(frame); i++) {
        program_add_upload(gl, program, &frame[i].uniform, frame[i].source);
    }
    program->sent = tsli_allocate(&gl->allocator, program->size, 1);
    return program->sent != NULL;
}

/* False only if memory runs out. */
static bool program_link(tsl_effect_gl *gl, effect_program *program) {
    const effect_stage *stages = program->recipe.stages;
    program->name = gl->call.CreateProgram();
    if (!program_attach(gl, program, TSL_STAGE_VERTEX) || !program_attach(gl, program, TSL_STAGE_PIXEL)) {
        return false;
    }
    int32_t is_linked = 0;
    if (program->refusal.status == TSL_OK) {
        gl->call.LinkProgram(program->name);
        gl->call.GetProgramiv(program->name, PROGRAM_LINK_STATUS, &is_linked);
    }
    if (is_linked) {
        program->sizes_points = strstr(stages[TSL_STAGE_VERTEX].shader->code[gl->target].bytes, "gl_PointSize") != NULL;
        const tsli_tfx_shader *pixel = stages[TSL_STAGE_PIXEL].shader;
        for (uint32_t i = 0; i < pixel->input_count; i++) {
            program->has_flat_inputs |= pixel->inputs[i].interpolation == TSLI_FLAT;
        }
        return program_list_uploads(gl, program);
    }
    if (program->refusal.status == TSL_OK) {
        char log[PROGRAM_LOG_SIZE] = "";
        gl->call.GetProgramInfoLog(program->name, sizeof log, NULL, log);
        program_refuse(program, "link", stages[TSL_STAGE_PIXEL].shader->entry, log);
    }
    gl->call.DeleteProgram(program->name);
    program->name = 0;
    return true;
}

/* ---- Keeping ---- */

static void program_destroy(tsl_effect_gl *gl, effect_program *program, bool is_lost) {
    if (program->name != 0 && !is_lost) {
        gl->call.DeleteProgram(program->name);
        tsl_state_object_deleted(gl->stack, TSL_OBJECT_PROGRAM, program->name);
    }
    tsli_release(&gl->allocator, program->uploads, program->upload_capacity, sizeof *program->uploads);
    tsli_release(&gl->allocator, program->sent, program->size, 1);
    tsli_release(&gl->allocator, program, 1, sizeof *program);
}

static bool program_follows(const effect_program *program, const effect_recipe *recipe) {
    return program->recipe.stages[TSL_STAGE_VERTEX].shader == recipe->stages[TSL_STAGE_VERTEX].shader &&
           program->recipe.stages[TSL_STAGE_PIXEL].shader == recipe->stages[TSL_STAGE_PIXEL].shader &&
           program->recipe.tests_alpha == recipe->tests_alpha;
}

tsl_status tsli_program_get(tsl_effect_gl *gl, const effect_recipe *recipe, effect_program **program,
                            tsl_error *error) {
    uint64_t vertex = (uintptr_t)recipe->stages[TSL_STAGE_VERTEX].shader;
    size_t bucket =
        tsli_mix64(vertex * TSLI_GOLDEN_64 + (uintptr_t)recipe->stages[TSL_STAGE_PIXEL].shader) % EFFECT_BUCKETS;
    effect_program *found = gl->programs[bucket];
    while (found && !program_follows(found, recipe)) {
        found = found->next;
    }
    if (!found) {
        found = tsli_allocate(&gl->allocator, 1, sizeof *found);
        if (!found) {
            return TSLI_OUT_OF_MEMORY(error);
        }
        *found = (effect_program){
            .next = gl->programs[bucket], .recipe = *recipe, .serial = ++gl->links * EFFECT_BUCKETS + bucket};
        if (!program_link(gl, found)) {
            program_destroy(gl, found, false);
            return TSLI_OUT_OF_MEMORY(error);
        }
        gl->programs[bucket] = found;
        recipe->stages[TSL_STAGE_VERTEX].image->is_linked = recipe->stages[TSL_STAGE_PIXEL].image->is_linked = true;
    }
    *program = found;
    return found->name != 0 ? TSL_OK : TSLI_FAIL(error, TSL_ERROR_SYSTEM, "%s", found->refusal.message);
}

effect_program *tsli_program_by_serial(const tsl_effect_gl *gl, uint64_t serial) {
    effect_program *program = gl->programs[serial % EFFECT_BUCKETS];
    while (program && program->serial != serial) {
        program = program->next;
    }
    return program;
}

void tsli_programs_drop(tsl_effect_gl *gl, const effect_image *image, bool are_lost) {
    for (size_t i = 0; i < EFFECT_BUCKETS; i++) {
        for (effect_program **link = &gl->programs[i]; *link;) {
            effect_program *program = *link;
            const effect_stage *stages = program->recipe.stages;
            if (!image || stages[TSL_STAGE_VERTEX].image == image || stages[TSL_STAGE_PIXEL].image == image) {
                *link = program->next;
                program_destroy(gl, program, are_lost);
            } else {
                link = &program->next;
            }
        }
    }
}

/* ---- Values ---- */

void tsli_program_snapshot(const effect_program *program, void *snapshot) {
    for (size_t i = 0, at = 0; i < program->upload_count; at += program->uploads[i++].size) {
        memcpy((char *)snapshot + at, program->uploads[i].source, program->uploads[i].size);
    }
}

void tsli_program_upload(effect_program *program, const void *snapshot) {
    for (size_t i = 0, at = 0; i < program->upload_count; at += program->uploads[i++].size) {
        const effect_upload *upload = &program->uploads[i];
        const void *values = snapshot ? (const char *)snapshot + at : upload->source;
        if (program->has_sent && memcmp(program->sent + at, values, upload->size) == 0) {
            continue;
        }
        memcpy(program->sent + at, values, upload->size);
        if (upload->vector) {
            upload->vector(upload->location, upload->count, values);
        } else {
            upload->matrix(upload->location, upload->count, false, values);
        }
    }
    program->has_sent = true;
}
