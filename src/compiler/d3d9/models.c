/* Which shader model each shader is compiled for. Direct3D 9 does not mix models 2 and 3 in one draw, so a shader that
 * moves to 3 takes along all that share a pass with it, and all that share one with those. */
#include "compiler/d3d9/effect.h"

typedef struct models_shader {
    uint32_t leader; /* of the shaders that move together: its own id, or one nearer to that */
    bool has_moved;  /* of a leader: some of them has */
    const tsli_code *code;
} models_shader;

typedef struct models_job {
    tsli_compiler *c;
    models_shader *shaders;
    tsli_linkage *linkage;
} models_job;

static uint32_t models_leader(const models_job *job, uint32_t id) {
    while (job->shaders[id].leader != id) {
        id = job->shaders[id].leader = job->shaders[job->shaders[id].leader].leader;
    }
    return id;
}

/* Lists the shaders of a pass's stage, but for those that asked for Shader Model 3 and so never move. */
static void models_list(tsli_compiler *c, const tsli_pass *pass, tsl_shader_stage stage, tsli_shaders *list) {
    tsli_list_shaders(c, pass, stage, list);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i]->major != 3) {
            list->items[count++] = list->items[i];
        }
    }
    list->count = count;
}

/* `lists` is room for the shaders of both stages. */
static void models_unite(const models_job *job, const tsli_pass *pass, tsli_shaders lists[2]) {
    models_list(job->c, pass, TSL_STAGE_VERTEX, &lists[0]);
    models_list(job->c, pass, TSL_STAGE_PIXEL, &lists[1]);
    if (lists[0].count == 0 || lists[1].count == 0) {
        return;
    }
    uint32_t leader = models_leader(job, lists[0].items[0]->id);
    for (uint32_t stage = 0; stage < 2; stage++) {
        for (uint32_t i = 0; i < lists[stage].count; i++) {
            job->shaders[models_leader(job, lists[stage].items[i]->id)].leader = leader;
        }
    }
}

static void models_check_outputs(tsli_compiler *c, const tsli_shader *shader) {
    bool is_pixel = shader->stage == TSL_STAGE_PIXEL;
    for (uint32_t i = 0; i < shader->outputs.count; i++) {
        const tsli_variable *output = shader->outputs.items[i];
        if (output->usage == (is_pixel ? TSLI_USAGE_COLOR : TSLI_USAGE_POSITION) && output->usage_index == 0) {
            return;
        }
    }
    tsli_error(c, shader->place, "'%s' must write %s for Direct3D 9", shader->entry->name->text,
               is_pixel ? "COLOR0" : "POSITION");
}

/* Compiles a shader as if it had no pass, and says if that took it past what it asked for. */
static void models_first_try(models_job *job, const tsli_shader *shader) {
    tsli_compiler *c = job->c;
    bool is_model_3 = tsli_asks_for_model_3(shader);
    const tsli_code *code = tsli_compile_shader(c, shader, is_model_3, job->linkage), *first = code;
    bool is_between = tsli_is_between_models(shader);
    if (!is_model_3 && code->refusal.is_limit && (is_between || !(c->desc->flags & TSL_COMPILE_STRICT))) {
        code = tsli_compile_shader(c, shader, true, job->linkage);
        if (!code->refusal.message && !is_between) {
            tsli_warn(c, first->refusal.place, "%s, so '%s' is raised to %s", first->refusal.message,
                      shader->entry->name->text, code->profile->name);
        }
    }
    job->shaders[shader->id].code = code;
    job->shaders[models_leader(job, shader->id)].has_moved |= code->profile->is_model_3 && shader->major != 3;
}

static void models_try_stage(models_job *job, const tsli_program *program, tsl_shader_stage stage) {
    for (uint32_t i = 0; i < program->shaders.count; i++) {
        if (program->shaders.items[i]->stage == stage) {
            models_check_outputs(job->c, program->shaders.items[i]);
            models_first_try(job, program->shaders.items[i]);
            /* A limit ends the run, and need not wait for the other shaders. */
            if (job->shaders[i].code->refusal.is_limit) {
                tsli_report_refusal(job->c, &job->shaders[i].code->refusal);
            }
        }
    }
}

static void models_supply_inputs(void *user, tsli_shader *vertex, const tsli_shader *pixel) {
    const models_job *job = user;
    tsli_supply_inputs(job->c, vertex, job->shaders[pixel->id].code);
}

static const tsli_code *models_finish(const models_job *job, const tsli_shader *shader) {
    tsli_compiler *c = job->c;
    const tsli_code *code = job->shaders[shader->id].code;
    if (!code->refusal.message && !code->profile->is_model_3 &&
        job->shaders[models_leader(job, shader->id)].has_moved) {
        code = tsli_compile_shader(c, shader, true, job->linkage);
        tsli_note(c, shader->place, "'%s' is raised to %s with the other shader of its pass", shader->entry->name->text,
                  code->profile->name);
    } else if (!code->refusal.message && (shader->major < 2 || shader->major > 3 || shader->minor > 0)) {
        tsli_note(c, shader->place, "%s is compiled as %s", shader->profile, code->profile->name);
    }
    if (code->refusal.message) {
        tsli_report_refusal(c, &code->refusal);
    }
    for (uint32_t i = 0; i < code->doubts.count && !code->refusal.message; i++) {
        tsli_warn(c, code->doubts.items[i].place, "%s", code->doubts.items[i].message);
    }
    return code;
}

tsli_codes tsli_compile_shaders(tsli_compiler *c, const tsli_program *program) {
    uint32_t count = program->shaders.count;
    models_job job = {.c = c, .shaders = TSLI_NEW(c, models_shader, count), .linkage = TSLI_NEW(c, tsli_linkage, 1)};
    if (!c->desc->profile) {
        job.linkage->aliases = tsli_alias_varyings(c, program);
    }
    for (uint32_t i = 0; i < program->parameters.count; i++) {
        if (program->parameters.items[i]->registers.count > 0) {
            TSLI_PUSH(c, &job.linkage->requests, program->parameters.items[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        job.shaders[i].leader = i;
    }
    tsli_passes passes = tsli_all_passes(c, program);
    tsli_shaders lists[2] = {{0}};
    for (uint32_t i = 0; i < passes.count; i++) {
        models_unite(&job, passes.items[i], lists);
    }
    /* What the pixel shaders read decides what the vertex shaders must write. */
    models_try_stage(&job, program, TSL_STAGE_PIXEL);
    tsli_visit_pairs(c, passes, models_supply_inputs, &job);
    models_try_stage(&job, program, TSL_STAGE_VERTEX);
    const tsli_code **codes = TSLI_NEW(c, const tsli_code *, count);
    for (uint32_t i = 0; i < count; i++) {
        codes[i] = models_finish(&job, program->shaders.items[i]);
    }
    return (tsli_codes){codes, count, count};
}
