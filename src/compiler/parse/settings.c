/* The states of a pass or a sampler. */
#include "compiler/parse/parser.h"

/* value: '<' expression '>' | list | expression. A list gives a null expression. */
static tsli_expr *settings_expression(tsli_parser *p, const tsli_fx_state *state, tsli_exprs *list) {
    tsli_expr *value = NULL;
    p->state = state;
    p->state_words_first = p->at->kind != '<' && p->at->kind != '(';
    if (tsli_accept(p, '<')) {
        value = tsli_parse_angled(p);
        tsli_expect(p, '>');
    } else if (p->at->kind == '{') {
        tsli_parse_brace_list(p, list);
    } else {
        value = tsli_parse_assignment(p);
    }
    p->state = NULL;
    return value;
}

static bool settings_accept_null(tsli_parser *p) {
    const tsli_token *start = p->at;
    bool in_brackets = tsli_accept(p, '<') || tsli_accept(p, '(');
    bool is_null = tsli_accept_text(p, "NULL");
    if (!is_null && p->at->kind == TSLI_TOKEN_NUMBER && strcmp(p->at->name->text, "0") == 0) {
        is_null = tsli_take(p) != NULL;
    }
    if (is_null && (!in_brackets || tsli_accept(p, '>') || tsli_accept(p, ')'))) {
        return true;
    }
    p->at = start;
    return false;
}

/* MonoGame makes a parameter of whatever a sampler names as its texture. */
static void settings_imply_texture(tsli_parser *p) {
    static const tsli_type texture = {
        .kind = TSLI_TEXTURE, .components = 1, .base = TSLI_FLOAT, .rows = 1, .columns = 4};
    const tsli_token *token = tsli_peek_after(p);
    if ((p->at->kind == '<' || p->at->kind == '(') && token->kind == TSLI_TOKEN_NAME &&
        (token[1].kind == '>' || token[1].kind == ')') && !tsli_find_symbol(token->name, TSLI_SYMBOL_VALUE)) {
        tsli_fxc_refuses(p->c, token->place, "'%s', which is not declared; here it becomes a texture",
                         token->name->text);
        tsli_variable *variable = tsli_new_variable(tsli_at(p, token), token->name, &texture, TSLI_UNIFORM);
        tsli_declare(p, token->name, TSLI_SYMBOL_VALUE, token->place)->variable = variable;
        tsli_add_uniform(p, variable);
    }
}

/* Null for NULL. */
static tsli_expr *settings_object(tsli_parser *p, const tsli_fx_state *state) {
    static const tsli_kind kinds[] = {TSLI_TEXTURE, TSLI_SAMPLER, TSLI_VERTEX_SHADER, TSLI_PIXEL_SHADER};
    static const char *const names[] = {"a texture", "a sampler", "a vertex shader", "a pixel shader"};
    if (settings_accept_null(p)) {
        return NULL;
    }
    if (state->type == TSLI_VALUE_TEXTURE) {
        settings_imply_texture(p);
    }
    const tsli_token *token = p->at;
    tsli_exprs list = {0};
    tsli_expr *value = settings_expression(p, state, &list);
    tsli_checker *k = tsli_at(p, token);
    uint32_t which = state->type - TSLI_VALUE_TEXTURE;
    if (value && tsli_is_wrong(value)) {
        return value;
    }
    if (!value || value->type->kind != kinds[which]) {
        return TSLI_REJECT(k, "%s needs %s, not a '%s'", state->name, names[which],
                           value ? TSLI_TYPE_OF(k, value) : "list");
    }
    if (value->kind == TSLI_EXPR_SHADER || value->kind == TSLI_EXPR_VARIABLE) {
        return value;
    }
    if (value->kind != TSLI_EXPR_INDEX || value->operands[0]->kind != TSLI_EXPR_VARIABLE || value->has_effects) {
        return TSLI_REJECT(k, "%s must name a global, or an element of a plain array", state->name);
    }
    bool may_vary = state->type >= TSLI_VALUE_VERTEX_SHADER;
    return may_vary || value->operands[1]->kind == TSLI_EXPR_CONSTANT
               ? value
               : TSLI_REJECT(k, "the index of %s in a state must be a constant", names[which]);
}

/* The type of a state's value, given in `components` numbers. Null if it is whatever was given. */
static const tsli_type *settings_type(tsli_compiler *c, const tsli_fx_state *state, uint32_t components) {
    switch (state->type) {
    case TSLI_VALUE_BOOL:
        return tsli_vector_type(c, TSLI_BOOL, 1);
    case TSLI_VALUE_INT:
        return tsli_vector_type(c, TSLI_INT, 1);
    case TSLI_VALUE_FLOAT:
        return tsli_vector_type(c, TSLI_FLOAT, 1);
    case TSLI_VALUE_COLOR:
        return components == 1 ? tsli_vector_type(c, TSLI_INT, 1) : tsli_vector_type(c, TSLI_FLOAT, 4);
    case TSLI_VALUE_FLOAT3:
        return tsli_vector_type(c, TSLI_FLOAT, 3);
    case TSLI_VALUE_FLOAT4:
        return tsli_vector_type(c, TSLI_FLOAT, 4);
    case TSLI_VALUE_MATRIX:
        return tsli_numeric_type(c, TSLI_MATRIX, TSLI_FLOAT, 4, 4);
    default:
        return NULL;
    }
}

static tsli_expr *settings_number(tsli_parser *p, const tsli_fx_state *state) {
    const tsli_token *token = p->at;
    tsli_exprs list = {0};
    tsli_expr *value = settings_expression(p, state, &list);
    tsli_checker *k = tsli_at(p, token);
    uint32_t components = value ? value->type->components : 0;
    for (uint32_t i = 0; i < list.count && components <= TSLI_MAX_COMPONENTS; i++) {
        components += list.items[i]->type->components;
    }
    const tsli_type *type = settings_type(p->c, state, components);
    if (!value) {
        const tsli_type *floats =
            components <= 4 ? tsli_vector_type(p->c, TSLI_FLOAT, TSLI_MAX(components, 1))
                            : tsli_array_type(p->c, tsli_vector_type(p->c, TSLI_FLOAT, 1), components, k->place);
        value = tsli_check_construct(k, components == 1 && type ? type : floats, list.items, list.count);
    }
    if (state->type == TSLI_VALUE_COLOR && components == 3) {
        value = tsli_check_construct(k, type, (tsli_expr *[]){value, tsli_scalar(k, TSLI_FLOAT, 0)}, 2);
    }
    if (!tsli_is_wrong(value) && (value->has_effects || !tsli_is_data(value->type))) {
        return TSLI_REJECT(k, "%s needs a value made of constants and parameters", state->name);
    }
    return tsli_folded(k, type ? tsli_coerce(k, value, type) : value);
}

/* MonoGame's `Filter = Linear`, or Direct3D 10's `Filter = MIN_MAG_LINEAR_MIP_POINT`, sets three states. */
static void settings_filter(tsli_parser *p, tsli_settings *settings, tsli_setting setting) {
    static const char *const stages[] = {"MIN", "MAG", "MIP"}, *const filters[] = {"POINT", "LINEAR", "ANISOTROPIC"};
    static const char *const states[] = {"MinFilter", "MagFilter", "MipFilter"};
    bool is_angled = tsli_accept(p, '<');
    const tsli_token *token = p->at;
    const char *text = tsli_change_case(p->c, tsli_expect_name(p, "a filter, such as Linear")->text, true);
    if (is_angled) {
        tsli_expect(p, '>');
    }
    uint32_t values[3] = {0}, named = 0;
    for (size_t left = SIZE_MAX; strlen(text) < left; text += *text == '_') {
        left = strlen(text);
        for (uint32_t i = 0; i < 3; i++) {
            named |= strncmp(text, stages[i], 3) == 0 ? 1u << i : 0;
            text += strncmp(text, stages[i], 3) == 0 ? 3 : 0;
            if (strncmp(text, filters[i], strlen(filters[i])) == 0) {
                for (uint32_t stage = 0; stage < 3; stage++) {
                    values[stage] = !named || (named >> stage & 1) ? TSL_FILTER_POINT + i : values[stage];
                }
                text += strlen(filters[i]);
                named = 0;
            }
        }
    }
    if (*text || named || !values[0] || !values[1] || !values[2]) {
        tsli_error(p->c, token->place, "'%s' is not a filter, such as Linear or MIN_MAG_MIP_POINT",
                   tsli_token_spelling(p->c, token));
    }
    values[2] = TSLI_MIN(values[2], TSL_FILTER_LINEAR);
    for (uint32_t i = 0; i < 3; i++) {
        setting.state = tsli_fx_state_by_name(states[i]);
        setting.value = tsli_scalar(tsli_at(p, token), TSLI_INT, values[i]);
        TSLI_PUSH(p->c, settings, setting);
    }
}

/* Direct3D 10's SetVertexShader(...) and SetPixelShader(...). Any other shader may be set to NULL. */
static void settings_call(tsli_parser *p, tsli_settings *settings) {
    const tsli_token *token = p->at;
    const char *name = token->name->text;
    const tsli_fx_state *state = strncmp(name, "Set", 3) == 0 ? tsli_fx_state_by_name(name + 3) : NULL;
    p->at += 2;
    if (state && state->type >= TSLI_VALUE_VERTEX_SHADER) {
        tsli_setting setting = {.state = state, .value = settings_object(p, state), .place = token->place};
        TSLI_PUSH(p->c, settings, setting);
    } else if (!tsli_is_refused_word(token->name)) {
        p->at = token;
        tsli_expected(p, "a state");
    } else if (!strstr(name, "Shader") || !settings_accept_null(p)) {
        p->at = token;
        tsli_refuse_word(p);
    }
    tsli_expect(p, ')');
}

static void settings_index(tsli_parser *p, tsli_setting *setting, bool in_pass) {
    const tsli_token *token = p->at;
    tsli_expr *expr = tsli_parse_expression(p);
    tsli_expect(p, ']');
    int32_t index;
    uint32_t count = in_pass ? TSLI_MAX(setting->state->index_count, 1) : 1;
    if (tsli_check_whole(tsli_at(p, token), expr, "the index of a state", &index)) {
        setting->index = (uint32_t)index < count ? (uint32_t)index : 0;
        if ((uint32_t)index >= count) {
            tsli_error(p->c, token->place, "%s has no index %d here", setting->state->name, index);
        }
    }
}

/* setting: NAME ('[' expression ']')? '=' value | NAME '(' value ')' */
static void settings_one(tsli_parser *p, tsli_settings *settings, bool in_pass) {
    const tsli_token *token = p->at;
    if (token->kind != TSLI_TOKEN_NAME) {
        tsli_expected(p, "a state");
        return;
    }
    if (token[1].kind == '(' && in_pass) {
        settings_call(p, settings);
        return;
    }
    bool is_filter = tsli_same_word(token->name->text, "Filter");
    tsli_setting setting = {.state = tsli_fx_state_by_name(is_filter ? "MinFilter" : token->name->text),
                            .place = token->place};
    if (!setting.state && tsli_is_refused_word(token->name)) {
        tsli_refuse_word(p);
        return;
    }
    if (!setting.state || (!in_pass && !setting.state->is_sampler_state)) {
        tsli_unknown_state(p, in_pass);
        return;
    }
    tsli_take(p);
    if (tsli_accept(p, '[')) {
        settings_index(p, &setting, in_pass);
    }
    tsli_expect(p, '=');
    if (is_filter) {
        settings_filter(p, settings, setting);
        return;
    }
    bool is_object = setting.state->type >= TSLI_VALUE_TEXTURE;
    setting.value = is_object ? settings_object(p, setting.state) : settings_number(p, setting.state);
    TSLI_PUSH(p->c, settings, setting);
}

/* settings: '{' (setting? ';')* '}' */
void tsli_parse_settings(tsli_parser *p, tsli_settings *settings, bool in_pass) {
    tsli_expect(p, '{');
    while (tsli_list_continues(p)) {
        const tsli_token *start = p->at;
        if (start->kind != ';') {
            settings_one(p, settings, in_pass);
        }
        tsli_expect(p, ';');
        tsli_recover(p, start);
    }
}
