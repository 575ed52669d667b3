/* The fx_2_0 container. It has four parts: a pool of names, types and values; the parameters and techniques, which
 * point into the pool; the content of objects, such as strings and the shaders of arrays; and the content of states
 * that are more than a number. */
#include "compiler/d3d9/writer.h"
#include "compiler/phases.h"

#define EFFECT_SHARED 1 /* a parameter's flag */

/* ---- Parameters ---- */

static void effect_sampler(tsli_fx2_writer *w, tsli_words *value, const tsli_variable *sampler, uint32_t element) {
    const tsli_settings *states = tsli_sampler_states(sampler, element);
    uint32_t count = tsli_is_split_sampler(sampler, element) ? 0 : states->count;
    tsli_fx2_add(w, value, count);
    for (uint32_t i = 0; i < count; i++) {
        tsli_fx2_state(w, value, &states->items[i], (tsli_state_owner){TSLI_FX2_NONE, sampler->parameter, element, i});
    }
}

static void effect_element(tsli_fx2_writer *w, tsli_words *value, const tsli_variable *variable, uint32_t element) {
    tsli_kind kind = tsli_innermost(variable->type)->kind;
    w->block_count += kind >= TSLI_SAMPLER;
    if (kind == TSLI_SAMPLER) {
        effect_sampler(w, value, variable, element);
        return;
    }
    const tsli_expr *given = tsli_resolve_object(tsli_object_element(variable, element));
    tsli_text content = {0};
    if (kind == TSLI_STRING) {
        content = tsli_fx2_terminated(w->c, given && given->kind == TSLI_EXPR_STRING ? given->string : "");
    } else if (given && given->kind == TSLI_EXPR_SHADER && given->shader) {
        content = w->codes[given->shader->id]->bytes;
    } else if (kind != TSLI_TEXTURE || variable == &w->null) {
        tsli_fx2_add(w, value, tsli_fx2_null_object(w));
        return;
    }
    tsli_fx2_object(w, w->next_object, content);
    tsli_fx2_add(w, value, w->next_object++);
}

static void effect_variable(tsli_fx2_writer *w, const tsli_variable *variable) {
    tsli_words value = {0}, record = {0};
    if (tsli_is_data(variable->type)) {
        value = tsli_fx2_numbers(w, variable->type, variable->values);
    }
    for (uint32_t i = 0; !tsli_is_data(variable->type) && i < variable->type->components; i++) {
        effect_element(w, &value, variable, i);
    }
    tsli_fx2_value(w, &record, variable, value);
    tsli_put_words(w->c, &w->body, record.items, record.count);
}

static void effect_annotations(tsli_fx2_writer *w, tsli_variables annotations) {
    for (uint32_t i = 0; i < annotations.count; i++) {
        effect_variable(w, annotations.items[i]);
    }
}

static void effect_parameter(tsli_fx2_writer *w, const tsli_variable *parameter) {
    effect_variable(w, parameter);
    tsli_put_words(w->c, &w->body, (uint32_t[]){parameter->is_shared ? EFFECT_SHARED : 0, parameter->annotations.count},
                   2);
    effect_annotations(w, parameter->annotations);
}

/* ---- Techniques ---- */

/* MojoShader cannot clone a technique or a pass whose name is missing, so fxc gives them a name without letters. */
static uint32_t effect_block_name(tsli_fx2_writer *w, const tsli_name *name) {
    return tsli_fx2_name(w, name ? name : tsli_intern(w->c, "", 0));
}

static void effect_technique(tsli_fx2_writer *w, const tsli_technique *technique, uint32_t index) {
    uint32_t name = effect_block_name(w, technique->name);
    tsli_put_words(w->c, &w->body, (uint32_t[]){name, technique->annotations.count, technique->passes.count}, 3);
    effect_annotations(w, technique->annotations);
    for (uint32_t i = 0; i < technique->passes.count; i++) {
        const tsli_pass *pass = &technique->passes.items[i];
        name = effect_block_name(w, pass->name);
        tsli_put_words(w->c, &w->body, (uint32_t[]){name, pass->annotations.count, pass->states.count}, 3);
        effect_annotations(w, pass->annotations);
        tsli_words record = {0};
        for (uint32_t k = 0; k < pass->states.count; k++) {
            tsli_fx2_state(w, &record, &pass->states.items[k], (tsli_state_owner){index, i, TSLI_FX2_NONE, k});
        }
        tsli_put_words(w->c, &w->body, record.items, record.count);
        w->block_count++;
    }
}

tsli_text tsli_write_fx2(tsli_compiler *c, const tsli_program *program) {
    static const tsli_type texture = {.kind = TSLI_TEXTURE, .components = 1};
    if (c->desc->profile) {
        return tsli_compile_shaders(c, program).items[0]->bytes;
    }
    tsli_fit_parameters_to_fna(c, program);
    tsli_effect_parts parts = {.codes = tsli_compile_shaders(c, program)};
    parts.parameters = tsli_with_added_samplers(c, program, parts.codes);
    tsli_fit_states_to_fna(c, program, &parts);

    tsli_fx2_writer w = {.c = c, .codes = parts.codes.items, .next_object = 1};
    w.null = (tsli_variable){.name = tsli_intern(c, "$null", strlen("$null")), .type = &texture};
    tsli_put_word(c, &w.pool, 0);
    for (uint32_t i = 0; i < parts.parameters.count; i++) {
        effect_parameter(&w, parts.parameters.items[i]);
    }
    if (w.null_object) {
        effect_parameter(&w, &w.null);
    }
    uint32_t parameter_count = parts.parameters.count + (w.null_object != 0);
    for (uint32_t i = 0; i < program->techniques.count; i++) {
        effect_technique(&w, &program->techniques.items[i], i);
    }

    tsli_text file = {0};
    tsli_put_word(c, &file, TSLI_D3D_EFFECT_VERSION);
    tsli_fx2_put_sized(c, &file, w.pool);
    tsli_put_words(c, &file, (uint32_t[]){parameter_count, program->techniques.count, w.block_count, w.next_object}, 4);
    tsli_put_bytes(c, &file, w.body.items, w.body.count);
    tsli_put_words(c, &file, (uint32_t[]){w.object_count, w.state_count}, 2);
    tsli_put_bytes(c, &file, w.objects.items, w.objects.count);
    tsli_put_bytes(c, &file, w.states.items, w.states.count);
    return file;
}
