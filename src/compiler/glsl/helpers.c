/* The functions that a shader gets from us. */
#include "compiler/glsl/glsl.h"

/* In a text, @ is the helper's name and $ its type. */
static const struct {
    const char *name, *text, *vector_text;
} helpers_table[TSLI_HELPER_COUNT] = {
    [TSLI_HELPER_CLIP] = {"hlsl_clip", "void @($ x) {\n    if (x < 0.0) discard;\n}",
                          "void @($ x) {\n    if (any(lessThan(x, $(0.0)))) discard;\n}"},
    [TSLI_HELPER_CLIP_STEP] = {"hlsl_clip_step", "int @($ x) {\n    if (x < 0.0) discard;\n    return 0;\n}",
                               "int @($ x) {\n    if (any(lessThan(x, $(0.0)))) discard;\n    return 0;\n}"},
    /* GLSL's mod takes the sign of the divisor, and its % is undefined for negative numbers. */
    [TSLI_HELPER_FMOD] = {"hlsl_fmod", "$ @($ a, $ b) {\n    return a - b * trunc(a / b);\n}", NULL},
    [TSLI_HELPER_IMOD] = {"hlsl_imod", "$ @($ a, $ b) {\n    return a - b * (a / b);\n}", NULL},
    [TSLI_HELPER_LIT] = {"hlsl_lit",
                         "vec4 @($ diffuse, $ specular, $ power) {\n"
                         "    $ highlight = diffuse > 0.0 && specular > 0.0 ? pow(specular, power) : 0.0;\n"
                         "    return vec4(1.0, max(diffuse, 0.0), highlight, 1.0);\n}",
                         NULL},
    /* GLSL's is undefined when the edges are reversed. */
    [TSLI_HELPER_SMOOTHSTEP] = {"hlsl_smoothstep",
                                "$ @($ from, $ to, $ x) {\n"
                                "    $ t = clamp((x - from) / (to - from), 0.0, 1.0);\n"
                                "    return t * t * (3.0 - 2.0 * t);\n}",
                                NULL},
    [TSLI_HELPER_POWER_2] = {"hlsl_pow2", "$ @($ x) {\n    return x * x;\n}", NULL},
    {"hlsl_pow3", "$ @($ x) {\n    return x * x * x;\n}", NULL},
    {"hlsl_pow4", "$ @($ x) {\n    return (x * x) * (x * x);\n}", NULL},
    {"hlsl_pow5", "$ @($ x) {\n    return (x * x) * (x * x) * x;\n}", NULL},
};

const char *tsli_glsl_use_helper(tsli_glsl *g, tsli_glsl_helper helper, uint32_t width) {
    g->helpers[helper] |= (uint8_t)(1u << width);
    return helpers_table[helper].name;
}

static void helpers_define(tsli_glsl *g, tsli_text *text, tsli_glsl_helper helper, uint32_t width) {
    const char *type =
        tsli_glsl_type(g, tsli_vector_type(g->c, helper == TSLI_HELPER_IMOD ? TSLI_INT : TSLI_FLOAT, width));
    const char *vector_text = width > 1 ? helpers_table[helper].vector_text : NULL;
    for (const char *at = vector_text ? vector_text : helpers_table[helper].text; *at;) {
        size_t length = strcspn(at, "@$");
        tsli_put_bytes(g->c, text, at, length);
        at += length;
        if (*at) {
            tsli_put(g->c, text, *at++ == '$' ? type : helpers_table[helper].name);
        }
    }
    tsli_put(g->c, text, "\n\n");
}

void tsli_glsl_define_helpers(tsli_glsl *g, tsli_text *text) {
    for (tsli_glsl_helper helper = 0; helper < TSLI_HELPER_COUNT; helper++) {
        for (uint32_t width = 1; width <= 4; width++) {
            if (g->helpers[helper] >> width & 1) {
                helpers_define(g, text, helper, width);
            }
        }
    }
}
