/* Runs the phases for one shader, and runs them again in another way if that may bring it within a limit. */
#include "compiler/d3d9/shader.h"

/* By stage and model. Shader Model 3 promises 512 slots, but fxc goes by the most that a device may have. */
static const tsli_profile shader_profiles[2][2] = {{{.name = "vs_2_0",
                                                     .version = TSLI_D3D_VERTEX_VERSION | 0x200,
                                                     .temps = 12,
                                                     .constants = 256,
                                                     .inputs = 16,
                                                     .slots = 256,
                                                     .loop_depth = 1},
                                                    {.name = "vs_3_0",
                                                     .version = TSLI_D3D_VERTEX_VERSION | 0x300,
                                                     .is_model_3 = true,
                                                     .temps = 32,
                                                     .constants = 256,
                                                     .samplers = 4,
                                                     .inputs = 16,
                                                     .slots = 32768,
                                                     .loop_depth = 4}},
                                                   {{.name = "ps_2_0",
                                                     .version = TSLI_D3D_PIXEL_VERSION | 0x200,
                                                     .is_pixel = true,
                                                     .has_few_swizzles = true,
                                                     .temps = 12,
                                                     .constants = 32,
                                                     .samplers = 16,
                                                     .slots = 64,
                                                     .texture_slots = 32},
                                                    {.name = "ps_3_0",
                                                     .version = TSLI_D3D_PIXEL_VERSION | 0x300,
                                                     .is_pixel = true,
                                                     .is_model_3 = true,
                                                     .temps = 32,
                                                     .constants = 224,
                                                     .samplers = 16,
                                                     .inputs = 10,
                                                     .slots = 32768,
                                                     .loop_depth = 4}}};

static void shader_lower(tsli_code *code) {
    const tsli_shader *shader = code->shader;
    const tsli_profile *profile = code->profile;
    tsli_graph source = {.c = code->c, .refusal = &code->refusal};
    tsli_lower_options options = {.addressing = profile->is_pixel ? TSLI_BY_COMPARING : TSLI_BY_REGISTERS,
                                  .static_flow = profile->loop_depth > 0,
                                  .dynamic_flow = profile->is_model_3,
                                  .prefer_loops = code->strategy.prefer_loops,
                                  .avoid_branches = code->strategy.avoid_branches};
    tsli_lowered lowered = tsli_lower_shader(&source, shader, &options);
    if (lowered.may_diverge && shader->flattened) {
        source = (tsli_graph){.c = code->c, .refusal = &code->refusal};
        options.flattened = shader->flattened;
        lowered = tsli_lower_shader(&source, shader, &options);
    }
    tsli_add_doubt(code, lowered.doubt.place, lowered.doubt.message);
    uint32_t count = 4 * shader->outputs.count;
    for (uint32_t i = 0; i < count; i++) {
        const tsli_variable *output = shader->outputs.items[i / 4];
        if (i % 4 >= tsli_output_width(code, output)) {
            lowered.outputs[i] = NULL;
        } else if (output->values) {
            /* The source does not have this output; see unwritten.c. */
            lowered.outputs[i] = tsli_constant(&source, output->values[i % 4]);
        } else if (!profile->is_pixel && profile->is_model_3 && shader->major < 3 &&
                   output->usage == TSLI_USAGE_COLOR) {
            /* The profile that was asked for would have clamped it. */
            lowered.outputs[i] = tsli_unary(&source, TSLI_IR_SATURATE, lowered.outputs[i]);
        }
    }
    tsli_legalise(code, &source, lowered.outputs, count);
}

static uint32_t shader_count(const tsli_code *code, tsli_node_op op) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < code->graph.nodes.count; i++) {
        count += code->graph.nodes.items[i]->op == op;
    }
    return count;
}

static void shader_phases(void *user) {
    tsli_code *code = user;
    const tsli_profile *profile = code->profile;
    code->shortage = TSLI_SHORT_OF_SLOTS; /* which is what lowering's own limits come to */
    shader_lower(code);
    if (code->graph.varying_count > 8 * profile->slots + 4096) {
        tsli_exceed(code, code->shader->place, TSLI_SHORT_OF_SLOTS, 0, profile->slots);
    }
    /* So many would run out of registers first, which is not the cause that the author needs to hear. */
    uint32_t lookups = profile->texture_slots > 0 ? shader_count(code, TSLI_IR_LOOKUP) : 0;
    if (lookups > profile->texture_slots) {
        tsli_exceed(code, code->shader->place, TSLI_SHORT_OF_TEXTURE_SLOTS, lookups, profile->texture_slots);
    }
    tsli_select_instructions(code);
    tsli_vectorise(code);
    tsli_schedule(code);
    tsli_retarget(code);
    tsli_gather(code);
    tsli_limit_reads(code);
    if (profile->has_few_swizzles) {
        tsli_choose_lanes(code);
    }
    if (!profile->is_pixel) {
        tsli_load_addresses(code);
    }
    tsli_place_constants(code);
    tsli_allocate_temps(code);
    tsli_bind(code);
    tsli_emit(code);
}

static bool shader_switch_on(bool *option, bool helps) {
    bool is_new = helps && !*option;
    *option = *option || helps;
    return is_new;
}

/* Changes the strategy in a way that may make up for what an attempt was short of. False if none is left. */
static bool shader_remedy(const tsli_code *failed, tsli_strategy *s) {
    const tsli_profile *profile = failed->profile;
    switch (failed->shortage) {
    case TSLI_SHORT_OF_CONSTANTS:
        return shader_switch_on(&s->no_preshader, failed->preshaded.count > 0) ||
               shader_switch_on(&s->prefer_loops, profile->loop_depth > 0);
    case TSLI_SHORT_OF_TEMPS:
        return shader_switch_on(&s->is_frugal, true) ||
               shader_switch_on(&s->avoid_branches, shader_count(failed, TSLI_IR_REGION) > 0) ||
               shader_switch_on(&s->prefer_loops, profile->loop_depth > 0);
    case TSLI_SHORT_OF_SLOTS:
        return shader_switch_on(&s->series_sines, !profile->is_model_3 && shader_count(failed, TSLI_IR_SINCOS) > 0) ||
               shader_switch_on(&s->omits_guards,
                                !profile->is_model_3 && (failed->c->desc->flags & TSL_COMPILE_STRICT)) ||
               shader_switch_on(&s->prefer_loops, profile->loop_depth > 0);
    case TSLI_SHORT_OF_ORDERS:
        return shader_switch_on(&s->spreads, true);
    case TSLI_SHORT_OF_BOOLS:
    case TSLI_SHORT_OF_FLOW:
    case TSLI_SHORT_OF_DEPTH:
        return shader_switch_on(&s->avoid_branches, true);
    default:
        return false;
    }
}

const tsli_code *tsli_compile_shader(tsli_compiler *c, const tsli_shader *shader, bool is_model_3,
                                     const tsli_linkage *linkage) {
    tsli_strategy strategy = {.omits_guards = c->desc->profile != NULL,
                              .no_preshader = c->desc->profile || (c->desc->flags & TSL_COMPILE_NO_PRESHADERS)};
    for (const tsli_code *failed = NULL;;) {
        tsli_code *code = TSLI_NEW(c, tsli_code, 1);
        code->c = c;
        code->shader = shader;
        code->profile = &shader_profiles[shader->stage][is_model_3];
        code->strategy = strategy;
        code->linkage = linkage;
        if (tsli_attempt(&code->refusal, shader_phases, code) || !code->refusal.is_limit) {
            return code;
        }
        /* What goes wrong with loops that the author did not ask for would only puzzle. */
        failed = strategy.prefer_loops ? failed : code;
        if (!shader_remedy(code, &strategy)) {
            return failed;
        }
    }
}

typedef struct shader_formula {
    tsli_code code;
    const tsli_expr *expr;
    tsli_preshader_writer *write;
    void *user;
} shader_formula;

static void shader_formula_phases(void *user) {
    shader_formula *job = user;
    tsli_code *code = &job->code;
    uint32_t count = job->expr->type->components;
    tsli_graph source = {.c = code->c, .refusal = &code->refusal};
    tsli_node **roots = TSLI_NEW(code->c, tsli_node *, count + 1);
    memcpy(roots, tsli_lower_alone(&source, job->expr, &(tsli_lower_options){0}), count * sizeof(tsli_node *));
    roots[count] = tsli_constant(&source, 0);
    tsli_legalise(code, &source, roots, count);
    tsli_products products = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!tsli_is_preshaded(code, code->roots.items[i])) {
            tsli_refuse(&code->refusal, job->expr->place, "a state cannot depend on pow, exp, log or a texture in fx2");
        }
        TSLI_PUSH(code->c, &products, ((tsli_product){code->roots.items[i], i}));
    }
    code->bytes = job->write(&code->graph, products, job->user);
}

tsli_text tsli_compile_expression(tsli_compiler *c, const tsli_expr *expr, tsli_preshader_writer *write, void *user) {
    shader_formula job = {{.c = c, .profile = &shader_profiles[TSL_STAGE_PIXEL][1]}, expr, write, user};
    if (!tsli_attempt(&job.code.refusal, shader_formula_phases, &job)) {
        tsli_report_refusal(c, &job.code.refusal);
    }
    return job.code.bytes;
}
