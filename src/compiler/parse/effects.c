/* Shaders, techniques and passes. */
#include "compiler/parse/parser.h"

#include "compiler/flatten/flatten.h"

static const tsli_type effects_sampler_type = {.kind = TSLI_SAMPLER, .components = 1};
static const tsli_type effects_shader_types[] = {{.kind = TSLI_VERTEX_SHADER, .components = 1},
                                                 {.kind = TSLI_PIXEL_SHADER, .components = 1}};

static uint32_t effects_uniform_count(const tsli_function *function) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        count += tsli_is_uniform_parameter(function->parameters.items[i]);
    }
    return count;
}

/* Of several with the name, the last that has a uniform parameter for each argument. Null after an error. */
static tsli_function *effects_entry(tsli_parser *p, tsli_name *name, uint32_t argument_count) {
    const tsli_symbol *symbol = tsli_find_symbol(name, TSLI_SYMBOL_FUNCTION);
    if (!symbol) {
        tsli_unknown_name(p, &(tsli_token){.name = name, .place = p->k.place}, TSLI_SYMBOL_FUNCTION);
        return NULL;
    }
    tsli_function *entry = symbol->function;
    for (tsli_function *other = entry->next_overload; other; other = other->next_overload) {
        entry = effects_uniform_count(other) == argument_count ? other : entry;
    }
    return entry->result->kind == TSLI_WRONG ? NULL : entry;
}

static tsli_shader *effects_add_shader(tsli_parser *p, tsli_shader shader, tsli_exprs arguments) {
    tsli_function *entry = shader.entry;
    if (arguments.count == 0 && entry->shader && strcmp(entry->shader->profile, shader.profile) == 0) {
        return entry->shader;
    }
    shader.id = p->k.program->shaders.count;
    tsli_shader *added = tsli_copy(p->c, &shader, 1, sizeof shader);
    TSLI_PUSH(p->c, &p->k.program->shaders, added);
    TSLI_PUSH(p->c, &p->shader_arguments, arguments);
    entry->shader = arguments.count == 0 ? added : entry->shader;
    return added;
}

/* compile: 'compile' PROFILE NAME '(' arguments ')' | 'CompileShader' '(' PROFILE ',' NAME '(' arguments ')' ')' */
tsli_expr *tsli_parse_compile(tsli_parser *p) {
    tsli_shader shader = {.place = tsli_take(p)->place};
    bool is_call = tsli_accept(p, '(');
    const tsli_token *profile = p->at;
    const char *text = tsli_expect_name(p, "a profile, such as ps_3_0")->text;
    bool is_good = tsli_check_profile(tsli_at(p, profile), &shader, text);
    if (is_call) {
        tsli_expect(p, ',');
    }
    const tsli_token *token = p->at;
    tsli_name *name = tsli_expect_name(p, "the name of a function");
    const tsli_fx_state *state = p->state;
    p->state = NULL;
    tsli_expect(p, '(');
    tsli_exprs arguments = tsli_parse_arguments(p);
    p->state = state;
    if (is_call) {
        tsli_expect(p, ')');
    }
    tsli_checker *k = tsli_at(p, token);
    shader.entry = is_good && !p->failed_at ? effects_entry(p, name, arguments.count) : NULL;
    if (!shader.entry || tsli_any_wrong(arguments.items, arguments.count)) {
        return tsli_wrong(k);
    }
    tsli_expr *expr = tsli_new_expr(k, TSLI_EXPR_SHADER, &effects_shader_types[shader.stage], NULL, 0);
    expr->is_constant = false;
    expr->shader = effects_add_shader(p, shader, arguments);
    return expr;
}

tsli_expr *tsli_defer_sampler(tsli_parser *p) {
    tsli_deferred deferred = {p->at, TSLI_NEW(p->c, tsli_settings, 1)};
    tsli_expr *expr = tsli_new_expr(tsli_at(p, p->at), TSLI_EXPR_SAMPLER_STATE, &effects_sampler_type, NULL, 0);
    expr->is_constant = false;
    expr->states = deferred.settings;
    TSLI_PUSH(p->c, &p->deferred, deferred);
    tsli_skip_braces(p);
    return expr;
}

/* states_list: '{' states (',' states)* '}' */
tsli_expr *tsli_defer_samplers(tsli_parser *p, const tsli_type *type) {
    const tsli_token *token = tsli_take(p);
    tsli_exprs samplers = {0};
    do {
        if (p->at->kind != '{') {
            tsli_expected(p, "'{'");
        }
        tsli_expr *sampler = tsli_defer_sampler(p);
        TSLI_PUSH(p->c, &samplers, sampler);
    } while (tsli_accept(p, ','));
    tsli_expect(p, '}');
    return tsli_check_construct(tsli_at(p, token), type, samplers.items, samplers.count);
}

void tsli_defer_technique(tsli_parser *p) {
    TSLI_PUSH(p->c, &p->deferred, (tsli_deferred){.start = p->at});
    /* A value in its annotations may have braces too, and is followed by a semicolon or a comma. */
    bool in_annotations = false;
    for (; p->at->kind != TSLI_TOKEN_END && (in_annotations || p->at->kind != '{'); p->at++) {
        in_annotations = p->at->kind == '<' || (in_annotations && !(p->at->kind == '>' && p->at[1].kind == '{'));
    }
    tsli_skip_braces(p);
}

/* heading: ('technique' | 'pass') NAME? annotations? */
static tsli_name *effects_heading(tsli_parser *p, tsli_variables *annotations) {
    tsli_take(p);
    tsli_name *name = p->at->kind == TSLI_TOKEN_NAME ? tsli_take(p)->name : NULL;
    if (p->at->kind == '<') {
        tsli_parse_annotations(p, annotations);
    }
    return name;
}

static void effects_judge_keyword(tsli_parser *p) {
    const char *word = p->at->name->text;
    bool is_numbered = !tsli_same_word(word, "technique");
    if (is_numbered && strncmp(word, "technique", strlen("technique")) != 0) {
        tsli_fxc_refuses(p->c, p->at->place, "'%s' in anything but small letters", word);
    } else if (strcmp(word, "technique11") == 0 && p->c->desc->targets == TSL_TARGET_FX2) {
        tsli_fxc_refuses(p->c, p->at->place, "'technique11' in an fx_2_0 effect");
    }
}

/* technique: heading '{' (heading settings)* '}' */
static void effects_technique(tsli_parser *p) {
    if (tsli_word(p, p->at) == TSLI_WORD_FXGROUP) {
        tsli_refuse_word(p);
        return;
    }
    effects_judge_keyword(p);
    tsli_technique technique = {.place = p->at->place};
    technique.name = effects_heading(p, &technique.annotations);
    tsli_expect(p, '{');
    while (tsli_list_continues(p)) {
        const tsli_token *start = p->at;
        if (tsli_word(p, start) == TSLI_WORD_PASS) {
            tsli_pass pass = {.place = start->place};
            pass.name = effects_heading(p, &pass.annotations);
            tsli_parse_settings(p, &pass.states, true);
            TSLI_PUSH(p->c, &technique.passes, pass);
        } else if (!tsli_accept(p, ';')) {
            tsli_expected(p, "'pass'");
        }
        tsli_recover(p, start);
    }
    if (technique.name && tsli_find_symbol(technique.name, TSLI_SYMBOL_TECHNIQUE)) {
        tsli_warn(p->c, technique.place, "an earlier technique is also called '%s'", technique.name->text);
    } else if (technique.name) {
        tsli_declare(p, technique.name, TSLI_SYMBOL_TECHNIQUE, technique.place);
    }
    TSLI_PUSH(p->c, &p->k.program->techniques, technique);
}

/* The one shader that the desc asks for. Its uniform parameters become globals, named as fxc names them. */
static void effects_add_bare_shader(tsli_parser *p) {
    const char *name = p->c->desc->entry ? p->c->desc->entry : "main";
    tsli_shader shader = {0};
    p->k.place = 0;
    if (tsli_check_profile(&p->k, &shader, p->c->desc->profile)) {
        shader.entry = effects_entry(p, tsli_intern(p->c, name, strlen(name)), 0);
    }
    if (!shader.entry) {
        return;
    }
    tsli_exprs arguments = {0};
    for (uint32_t i = 0; i < shader.entry->parameters.count; i++) {
        const tsli_variable *parameter = shader.entry->parameters.items[i];
        if (tsli_is_uniform_parameter(parameter)) {
            const char *text = tsli_format(p->c, "$%s", parameter->name->text);
            p->k.place = parameter->place;
            tsli_variable *global =
                tsli_new_variable(&p->k, tsli_intern(p->c, text, strlen(text)), parameter->type, TSLI_UNIFORM);
            global->registers = parameter->registers;
            global->initializer = tsli_is_data(parameter->type) ? parameter->initializer : NULL;
            tsli_add_uniform(p, global);
            tsli_expr *argument = tsli_use(&p->k, global);
            TSLI_PUSH(p->c, &arguments, argument);
        }
    }
    shader.place = shader.entry->place;
    shader.entry->shader = NULL;
    p->k.program->shaders.count = p->shader_arguments.count = 0;
    effects_add_shader(p, shader, arguments);
}

void tsli_finish_effect(tsli_parser *p) {
    tsli_program *program = p->k.program;
    for (uint32_t i = 0; i < p->deferred.count && !p->failed_at; i++) {
        const tsli_deferred deferred = p->deferred.items[i];
        p->at = deferred.start;
        if (deferred.settings && p->c->desc->profile) {
            if (tsli_parse_ignored_states(p) > 0) {
                tsli_error(p->c, deferred.start[1].place, "expected a state, not '{'");
            }
        } else if (deferred.settings) {
            tsli_parse_settings(p, deferred.settings, false);
        } else if (!p->c->desc->profile) {
            effects_technique(p);
        }
        tsli_recover(p, deferred.start);
    }
    if (p->c->desc->profile) {
        effects_add_bare_shader(p);
    } else if (program->techniques.count == 0 && p->c->error_count == 0) {
        bool is_empty = p->c->desc->source.bytes && p->c->desc->source.size == 0;
        tsli_error(p->c, 0, "%s", is_empty ? "the source is empty: its size is 0" : "the effect has no technique");
    }
    for (uint32_t i = 0; i < program->shaders.count; i++) {
        tsli_check_entry(&p->k, program->shaders.items[i], &p->shader_arguments.items[i]);
    }
    if (p->c->error_count == 0) {
        tsli_check_reach(&p->k);
    }
    if (p->c->error_count == 0) {
        tsli_flatten(&p->k);
    }
}
