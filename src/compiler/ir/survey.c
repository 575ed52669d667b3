/* What only shows once a shader's calls are inlined and its loops unrolled, for the phases that work on the tree. */
#include "compiler/ir/lower.h"

typedef struct survey_job {
    tsli_graph graph;
    tsli_refusal refusal;
    const tsli_shader *shader;
    tsli_observations observed;
    tsli_lowered lowered;
} survey_job;

static void survey_work(void *user) {
    survey_job *job = user;
    tsli_lower_options options = {.static_flow = true, .dynamic_flow = true, .observed = &job->observed};
    job->lowered = tsli_lower_shader(&job->graph, job->shader, &options);
}

static bool survey_run(tsli_compiler *c, survey_job *job, const tsli_shader *shader) {
    *job = (survey_job){.graph = {.c = c, .refusal = &job->refusal}, .shader = shader};
    return tsli_attempt(&job->refusal, survey_work, job);
}

/* Fills in the object or the offset. Returns the cause if that cannot be done, and otherwise null. */
static const char *survey_read(const tsli_observation *observation, tsli_sighting *sighting) {
    const tsli_type *type = observation->site->type;
    const tsli_node *first = observation->values[0];
    if (!tsli_is_data(type)) {
        if (first->op != TSLI_IR_OBJECT) {
            return tsli_is_known(first) ? "this has been given no sampler or texture"
                                        : "which sampler or texture this is must be known when it is compiled";
        }
        sighting->object = first->variable;
        sighting->element = first->index;
        return NULL;
    }
    for (uint32_t i = 0; i < type->components; i++) {
        sighting->offset[i] = tsli_is_known(observation->values[i]) ? observation->values[i]->value : INT32_MAX;
    }
    return tsli_is_texel_offset(sighting->offset, type->components)
               ? NULL
               : "an offset must be from -8 to 7, and be known once loops are unrolled";
}

static bool survey_has(const tsli_sightings *sightings, const tsli_sighting *wanted) {
    for (uint32_t i = sightings->count; i-- > 0;) {
        const tsli_sighting *it = &sightings->items[i];
        if (it->site == wanted->site && it->object == wanted->object && it->element == wanted->element &&
            it->offset[0] == wanted->offset[0] && it->offset[1] == wanted->offset[1] &&
            it->offset[2] == wanted->offset[2]) {
            return true;
        }
    }
    return false;
}

static void survey_sites(tsli_compiler *c, const survey_job *job, tsli_sightings *sightings) {
    for (uint32_t i = 0; i < job->observed.sites.count; i++) {
        const tsli_observation *observation = &job->observed.sites.items[i];
        tsli_sighting sighting = {.site = observation->site->site};
        const char *fault = survey_read(observation, &sighting);
        if (fault) {
            tsli_error(c, observation->site->place, "%s", fault);
        } else if (!survey_has(sightings, &sighting)) {
            if (sightings->count == TSLI_MAX_SIGHTINGS) {
                tsli_fatal(c, TSL_ERROR_LIMIT, observation->site->place,
                           "a shader reads more than %d computed offsets, samplers and textures", TSLI_MAX_SIGHTINGS);
            }
            TSLI_PUSH(c, sightings, sighting);
        }
    }
}

void tsli_survey(tsli_compiler *c, tsli_shader *shader) {
    survey_job job;
    if (!survey_run(c, &job, shader)) {
        tsli_report_refusal(c, &job.refusal);
        return;
    }
    survey_sites(c, &job, &shader->sightings);
    tsli_count_uses(&job.graph, job.lowered.outputs, 4 * shader->outputs.count + 1);
    for (uint32_t i = 0; i < job.graph.nodes.count; i++) {
        const tsli_node *node = job.graph.nodes.items[i];
        if (node->uses > 0 && node->op == TSLI_IR_UNSUPPORTED && node->text == tsli_level_count_text) {
            tsli_error(c, node->place, "%s is not supported: give it to the effect as a parameter", node->text);
        }
    }
}

const tsli_loop_bounds *tsli_bound_loops(tsli_compiler *c, const tsli_shader *shader) {
    survey_job job;
    return survey_run(c, &job, shader) ? tsli_copy(c, &job.observed.loops, 1, sizeof job.observed.loops) : NULL;
}
