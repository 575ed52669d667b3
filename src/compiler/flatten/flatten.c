/* Decides which jumps of a pixel shader must be recorded, and has it rewritten if anything must be. */
#include "compiler/flatten/flatten.h"

/* Whether a pixel that really took the jump would miss a derivative, or take it when it should not have. */
static bool flatten_must_record(const tsli_outline *jump) {
    uint32_t rejoins_after = jump->time;
    for (const tsli_outline *node = jump->parent;; node = node->parent) {
        rejoins_after = tsli_is_loop(node) ? node->time : rejoins_after;
        if (node == jump->target) {
            return jump->varies && node->last_derivative > rejoins_after;
        }
        if (tsli_is_speculated(node) || (node->is_recorded && node->parts_at < jump->time)) {
            return true;
        }
    }
}

static void flatten_record(tsli_outline *jump) {
    jump->is_recorded = jump->target->is_recorded = true;
    for (tsli_outline *node = jump; node != jump->target; node = node->parent) {
        node->parent->holds = true;
    }
}

/* Returns whether the shader needs rewriting. */
static bool flatten_plan(tsli_flattener *f) {
    bool is_needed = f->discards_early;
    for (uint32_t i = 0; i < f->branches.count; i++) {
        tsli_outline *node = f->branches.items[i];
        node->is_recorded = node->holds = tsli_is_loop(node) && node->varies && node->last_derivative;
        f->tracks_idle |= tsli_is_loop(node) && !tsli_is_counted(node);
        is_needed |= node->is_recorded || tsli_is_speculated(node);
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i < f->jumps.count; i++) {
            tsli_outline *jump = f->jumps.items[i];
            if (!jump->is_recorded && flatten_must_record(jump)) {
                flatten_record(jump);
                is_needed = has_changed = true;
            }
        }
    }
    return is_needed;
}

/* It comes first, since the initializer of another static may set it. */
static void flatten_add_flag(const tsli_flattener *f, tsli_variable *flag) {
    tsli_variables *globals = &f->shader->globals;
    TSLI_PUSH(f->k->c, globals, NULL);
    memmove(globals->items + 1, globals->items, (globals->count - 1) * sizeof(tsli_variable *));
    globals->items[0] = flag;
}

static void flatten_rewrite(tsli_flattener *f) {
    tsli_checker *k = f->k;
    tsli_shader *shader = f->shader;
    tsli_stmt **bodies = TSLI_NEW(k->c, tsli_stmt *, k->program->function_count);
    for (uint32_t i = 0; i < f->functions.count; i++) {
        bodies[f->functions.items[i]->id] = tsli_rewrite_in_lockstep(f, f->functions.items[i]);
    }
    shader->flattened = bodies;
    if (f->discards) {
        tsli_stmt **end = &bodies[shader->main->id];
        while (*end) {
            end = &(*end)->next;
        }
        *end = tsli_statement(k, TSLI_STMT_IF, tsli_use(k, f->discarded));
        (*end)->body = tsli_statement(k, TSLI_STMT_DISCARD, NULL);
        flatten_add_flag(f, f->discarded);
    }
    if (f->tracks_idle) {
        flatten_add_flag(f, f->idle);
    }
}

static void flatten_shader(tsli_flattener *f, tsli_shader *shader) {
    f->shader = shader;
    f->functions.count = f->branches.count = f->jumps.count = 0;
    f->bounds = NULL;
    f->discards = f->discards_early = f->tracks_idle = false;
    for (uint32_t i = 0; i <= shader->functions.count; i++) {
        tsli_function *function = i < shader->functions.count ? shader->functions.items[i] : shader->main;
        TSLI_PUSH(f->k->c, &f->functions, function);
        f->outlines[function->id] = tsli_outline_function(f, function);
        f->discards |= f->outlines[function->id]->discards;
    }
    if (f->branches.count > 0) {
        tsli_find_divergence(f);
    }
    if (flatten_plan(f)) {
        flatten_rewrite(f);
    }
}

static tsli_variable *flatten_new_flag(tsli_checker *k, const char *name) {
    tsli_variable *flag =
        tsli_new_variable(k, tsli_intern(k->c, name, strlen(name)), tsli_vector_type(k->c, TSLI_BOOL, 1), TSLI_STATIC);
    flag->is_written = true;
    return flag;
}

void tsli_flatten(tsli_checker *k) {
    tsli_flattener f = {.k = k, .outlines = TSLI_NEW(k->c, tsli_outline *, k->program->function_count)};
    f.discarded = flatten_new_flag(k, "discarded");
    f.idle = flatten_new_flag(k, "idle");
    for (uint32_t i = 0; i < k->program->shaders.count; i++) {
        tsli_shader *shader = k->program->shaders.items[i];
        if (shader->stage == TSL_STAGE_PIXEL && shader->main->needs_derivatives) {
            flatten_shader(&f, shader);
        }
    }
}
