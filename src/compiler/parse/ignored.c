/* Blocks of states that nothing uses: those of a bare shader's samplers, of Direct3D 10's state objects, and of
 * variables such as numbers, which fxc allows one too. Their syntax is checked, but any state and any name will do. */
#include "compiler/parse/parser.h"

/* The calls of Direct3D 10 that a block may hold, with the least and the most arguments. */
static const struct {
    const char *name;
    uint32_t least, most;
} ignored_calls[] = {{"SetBlendState", 3, 3},     {"SetDepthStencilState", 2, 2}, {"SetRasterizerState", 1, 1},
                     {"SetVertexShader", 1, 1},   {"SetHullShader", 1, 1},        {"SetDomainShader", 1, 1},
                     {"SetGeometryShader", 1, 1}, {"SetPixelShader", 1, 1},       {"SetComputeShader", 1, 1},
                     {"OMSetRenderTargets", 2, 9}};

static void ignored_call(tsli_parser *p, const tsli_token *name) {
    uint32_t count = tsli_parse_arguments(p).count;
    for (size_t i = 0; i < TSLI_COUNT(ignored_calls); i++) {
        if (strcmp(name->name->text, ignored_calls[i].name) == 0 && count >= ignored_calls[i].least &&
            count <= ignored_calls[i].most) {
            return;
        }
    }
    tsli_error(p->c, name->place, "no state is set by '%s' with %u arguments", name->name->text, count);
}

/* state: NAME ('[' NUMBER ']')? '=' ('<' expression '>' | list | expression) | NAME '(' arguments ')' */
static void ignored_state(tsli_parser *p) {
    const tsli_token *name = p->at;
    if (!tsli_accept(p, TSLI_TOKEN_NAME)) {
        tsli_expected(p, "a state");
    } else if (tsli_accept(p, '(')) {
        ignored_call(p, name);
        return;
    }
    if (tsli_accept(p, '[')) {
        if (!tsli_accept(p, TSLI_TOKEN_NUMBER)) {
            tsli_expected(p, "a number");
        }
        tsli_expect(p, ']');
    }
    tsli_expect(p, '=');
    if (tsli_accept(p, '<')) {
        tsli_parse_angled(p);
        tsli_expect(p, '>');
    } else if (p->at->kind == '{') {
        tsli_parse_brace_list(p, &(tsli_exprs){0});
    } else {
        tsli_parse_assignment(p);
    }
}

/* states: '{' (state? ';')* '}' */
static void ignored_block(tsli_parser *p) {
    tsli_expect(p, '{');
    while (tsli_list_continues(p)) {
        const tsli_token *start = p->at;
        if (start->kind != ';') {
            ignored_state(p);
        }
        tsli_expect(p, ';');
        tsli_recover(p, start);
    }
}

/* states | '{' states (',' states)* '}' */
uint32_t tsli_parse_ignored_states(tsli_parser *p) {
    bool is_list = tsli_peek_after(p)->kind == '{' && tsli_accept(p, '{');
    uint32_t count = 0;
    p->is_in_ignored_state = true;
    do {
        ignored_block(p);
        count++;
    } while (is_list && tsli_accept(p, ','));
    p->is_in_ignored_state = false;
    if (is_list) {
        tsli_expect(p, '}');
    }
    return is_list ? count : 0;
}
