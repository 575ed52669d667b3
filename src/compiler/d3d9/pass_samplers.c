/* The sampler states of a pass. FNA throws on `MinFilter[0] = Point` and skips `Sampler[0] = <s>`, but like D3DX it
 * applies every sampler that a shader's table lists. So such states move into an added sampler, which the pass's own
 * copy of the shader lists in that register. */
#include "compiler/d3d9/effect.h"

typedef struct units_job {
    tsli_compiler *c;
    tsli_effect_parts *parts;
    tsli_pass *pass;
    const tsli_code *code; /* of the one shader that the pass sets for the stage */
    uint32_t position;     /* of the setting that does so */
    uint32_t first_unit;   /* the index by which a state names that shader's s0 */
} units_job;

/* The sampler that `Sampler[n] = <s>` names, and its element. */
static const tsli_variable *units_named(const tsli_setting *setting, uint32_t *element) {
    const tsli_expr *value = setting->value;
    *element = value->kind == TSLI_EXPR_INDEX ? (uint32_t)value->operands[1]->values[0] : 0;
    return (value->kind == TSLI_EXPR_INDEX ? value->operands[0] : value)->variable;
}

bool tsli_replaces_sampler(const tsli_code *code, const tsli_setting *setting) {
    uint32_t element, number = setting->index - (code->profile->is_pixel ? 0 : TSLI_D3D_VERTEX_SAMPLER);
    const tsli_variable *sampler = units_named(setting, &element);
    for (uint32_t i = 0; i < code->bindings.count; i++) {
        const tsli_binding *binding = code->bindings.items[i];
        if (binding->set == TSLI_D3D_SET_SAMPLER && number - binding->first < binding->count) {
            return binding->variable != sampler || binding->element + number - binding->first != element;
        }
    }
    return false;
}

static bool units_must_move(const units_job *job, const tsli_setting *setting) {
    if (setting->index - job->first_unit >= job->code->profile->samplers) {
        return false;
    }
    return setting->state->is_sampler_state ||
           (setting->state->type == TSLI_VALUE_SAMPLER && setting->value && tsli_replaces_sampler(job->code, setting));
}

/* A later value replaces an earlier one, since FNA would take the first of two textures. */
static void units_merge(tsli_compiler *c, tsli_settings *merged, const tsli_setting *settings, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t k = 0;
        while (k < merged->count && merged->items[k].state != settings[i].state) {
            k++;
        }
        if (k == merged->count) {
            TSLI_PUSH(c, merged, settings[i]);
        } else {
            merged->items[k] = settings[i];
        }
    }
}

/* Merges the states of the sampler that the shader itself lists in a register. */
static void units_merge_own(const units_job *job, tsli_settings *merged, tsli_bindings listed, uint32_t number) {
    for (uint32_t i = 0; i < listed.count; i++) {
        if (listed.items[i]->set != TSLI_D3D_SET_SAMPLER || listed.items[i]->first != number) {
            continue;
        }
        const char *name = tsli_binding_name(job->c, listed.items[i]);
        tsli_variable *const *parameter = job->parts->parameters.items;
        while (strcmp((*parameter)->name->text, name) != 0) {
            parameter++;
        }
        const tsli_settings *own = tsli_sampler_states(*parameter, 0);
        units_merge(job->c, merged, own->items, own->count);
    }
}

/* What a register's states come to when the pass's settings are applied in order, or null if none of those must move.
 */
static const tsli_settings *units_states(const units_job *job, tsli_bindings listed, uint32_t number) {
    tsli_settings *merged = TSLI_NEW(job->c, tsli_settings, 1);
    bool has_moved = false;
    for (uint32_t i = 0; i < job->pass->states.count; i++) {
        const tsli_setting *setting = &job->pass->states.items[i];
        if (i == job->position) {
            units_merge_own(job, merged, listed, number);
        }
        if (setting->index != job->first_unit + number || !units_must_move(job, setting)) {
            continue;
        }
        has_moved = true;
        if (setting->state->is_sampler_state) {
            units_merge(job->c, merged, setting, 1);
        } else {
            uint32_t element;
            const tsli_variable *sampler = units_named(setting, &element);
            const tsli_settings *named = tsli_sampler_states(sampler, element);
            units_merge(job->c, merged, named->items, named->count);
        }
    }
    return has_moved ? merged : NULL;
}

/* Gives the pass a copy of its shader whose table lists these bindings. */
static void units_replace_shader(const units_job *job, tsli_bindings listed) {
    tsli_compiler *c = job->c;
    tsli_code *code = tsli_copy(c, job->code, 1, sizeof *code);
    code->bytes = tsli_with_table(job->code, listed);
    tsli_shader *shader = tsli_copy(c, code->shader, 1, sizeof *shader);
    shader->id = job->parts->codes.count;
    TSLI_PUSH(c, &job->parts->codes, code);
    tsli_setting *setting = &job->pass->states.items[job->position];
    tsli_expr value = {.kind = TSLI_EXPR_SHADER, .type = setting->value->type, .shader = shader};
    setting->value = tsli_copy(c, &value, 1, sizeof value);
}

static void units_move(const units_job *job) {
    static const tsli_type sampler_type = {.kind = TSLI_SAMPLER, .components = 1};
    tsli_compiler *c = job->c;
    tsli_bindings listed = tsli_with_split_samplers(c, job->code->bindings);
    for (uint32_t number = 0; number < job->code->profile->samplers; number++) {
        const tsli_settings *states = units_states(job, listed, number);
        if (states) {
            /* The hosts apply a table's samplers in the order of their names, so this one comes last. */
            const char *name = tsli_format(c, "~%u", job->parts->parameters.count);
            tsli_binding added = {.set = TSLI_D3D_SET_SAMPLER, .first = number, .count = 1};
            added.variable = tsli_add_sampler(c, &job->parts->parameters, name, &sampler_type, states);
            TSLI_PUSH(c, &listed, tsli_copy(c, &added, 1, sizeof added));
        }
    }
    units_replace_shader(job, listed);
    tsli_settings kept = {0};
    for (uint32_t i = 0; i < job->pass->states.count; i++) {
        if (!units_must_move(job, &job->pass->states.items[i])) {
            TSLI_PUSH(c, &kept, job->pass->states.items[i]);
        }
    }
    job->pass->states = kept;
}

void tsli_move_pass_samplers(tsli_compiler *c, tsli_effect_parts *parts, tsli_pass *pass, tsl_shader_stage stage) {
    bool is_pixel = stage == TSL_STAGE_PIXEL;
    units_job job = {.c = c, .parts = parts, .pass = pass, .first_unit = is_pixel ? 0 : TSLI_D3D_VERTEX_SAMPLER};
    for (uint32_t i = 0; i < pass->states.count; i++) {
        if (pass->states.items[i].state->type == (is_pixel ? TSLI_VALUE_PIXEL_SHADER : TSLI_VALUE_VERTEX_SHADER)) {
            /* The shaders of an array serve other passes too, so they cannot take this one's states. */
            const tsli_expr *value = tsli_resolve_object(pass->states.items[i].value);
            bool is_single = value && value->kind == TSLI_EXPR_SHADER && value->shader;
            job.code = is_single ? parts->codes.items[value->shader->id] : NULL;
            job.position = i;
        }
    }
    for (uint32_t i = 0; job.code && !job.code->refusal.message && i < pass->states.count; i++) {
        if (units_must_move(&job, &pass->states.items[i])) {
            units_move(&job);
            return;
        }
    }
}
