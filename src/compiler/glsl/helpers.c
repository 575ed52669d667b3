/* The functions that a shader gets from us. */
#include "compiler/glsl/glsl.h"

/* In a text, @ is the helper's name and $ its type. */
static const struct {
    const char *name, *text, *vector_text;
} helpers_table[TSLI_HELPER_COUNT] = {
    /* The polynomial that fxc uses, from Abramowitz and Stegun 4.4.45. Drivers have coarser ones, and give NaN where a
     * dot product of unit vectors is rounded past 1. */
    [TSLI_HELPER_ACOS] =
        {"hlsl_acos",
         "$ @($ x) {\n"
         "    $ a = abs(x);\n"
         "    a = (((-0.0187293 * a + 0.074261) * a - 0.2121144) * a + 1.5707288) * sqrt(abs(1.0 - a));\n"
         "    return mix(3.14159265 - a, a, step(0.0, x));\n}",
         NULL},
    /* GLSL's is undefined at the origin, and takes the sign of a zero into account. */
    [TSLI_HELPER_ATAN2] = {"hlsl_atan2",
                           "$ @($ y, $ x) {\n"
                           "    $ a = atan(abs(y), max(abs(x), 1e-37));\n"
                           "    return mix(3.14159265 - a, a, step(0.0, x)) * (2.0 * step(0.0, y) - 1.0);\n}",
                           NULL},
    [TSLI_HELPER_CLIP] = {"hlsl_clip", "void @($ x) {\n    if (x < 0.0) discard;\n}",
                          "void @($ x) {\n    if (any(lessThan(x, $(0.0)))) discard;\n}"},
    [TSLI_HELPER_CLIP_STEP] = {"hlsl_clip_step", "int @($ x) {\n    if (x < 0.0) discard;\n    return 0;\n}",
                               "int @($ x) {\n    if (any(lessThan(x, $(0.0)))) discard;\n    return 0;\n}"},
    /* In Direct3D 9, 0 times anything is 0. So 0 / 0 is 0, and so is a zero vector once it is normalized. */
    [TSLI_HELPER_DIVIDE] = {"hlsl_div", "$ @($ a, $ b) {\n    return a == 0.0 ? a : a / b;\n}",
                            "$ @($ a, $ b) {\n    return mix(a / b, a, equal(a, $(0.0)));\n}"},
    [TSLI_HELPER_NORMALIZE] = {"hlsl_normalize", "$ @($ v) {\n    return v * inversesqrt(max(dot(v, v), 1.2e-38));\n}",
                               NULL},
    /* Direct3D has pow(0, 0) as 1. */
    [TSLI_HELPER_POW] = {"hlsl_pow", "$ @($ x, $ y) {\n    return pow(abs(x) + $(y == 0.0), y);\n}",
                         "$ @($ x, $ y) {\n    return pow(abs(x) + $(equal(y, $(0.0))), y);\n}"},
    /* Drivers fold constants on the CPU, which traps on the least int divided by -1. */
    [TSLI_HELPER_IDIV] = {"hlsl_idiv",
                          "$ @($ a, $ b) {\n    $ flip = 1 - 2 * $(b == -1);\n    return a * flip / (b * flip);\n}",
                          "$ @($ a, $ b) {\n    $ flip = 1 - 2 * $(equal(b, $(-1)));\n"
                          "    return a * flip / (b * flip);\n}"},
    /* GLSL's mod takes the sign of the divisor, and its % is undefined for negative numbers. */
    [TSLI_HELPER_FMOD] = {"hlsl_fmod", "$ @($ a, $ b) {\n    return a - b * trunc(a / b);\n}", NULL},
    [TSLI_HELPER_IMOD] = {"hlsl_imod", "$ @($ a, $ b) {\n    return a - b * hlsl_idiv(a, b);\n}", NULL},
    [TSLI_HELPER_LIT] = {"hlsl_lit",
                         "vec4 @($ diffuse, $ specular, $ power) {\n"
                         "    $ highlight = diffuse > 0.0 && specular > 0.0 ? pow(specular, power) : 0.0;\n"
                         "    return vec4(1.0, max(diffuse, 0.0), highlight, 1.0);\n}",
                         NULL},
    /* GLSL's is undefined when the edges are reversed or equal, and Mesa folds a division by a constant 0 wrongly. */
    [TSLI_HELPER_SMOOTHSTEP] = {"hlsl_smoothstep",
                                "$ @($ from, $ to, $ x) {\n"
                                "    $ width = to - from;\n"
                                "    $ t = clamp((x - from) / (width + step(abs(width), $(0.0)) * 1e-30), 0.0, 1.0);\n"
                                "    return t * t * (3.0 - 2.0 * t);\n}",
                                NULL},
    [TSLI_HELPER_POWER_2] = {"hlsl_pow2", "$ @($ x) {\n    return x * x;\n}", NULL},
    {"hlsl_pow3", "$ @($ x) {\n    return x * x * x;\n}", NULL},
    {"hlsl_pow4", "$ @($ x) {\n    return (x * x) * (x * x);\n}", NULL},
    {"hlsl_pow5", "$ @($ x) {\n    return (x * x) * (x * x) * x;\n}", NULL},
};

const char *tsli_glsl_use_helper(tsli_glsl *g, tsli_glsl_helper helper, uint32_t width) {
    g->helpers[helper] |= (uint8_t)(1u << width);
    if (helper == TSLI_HELPER_IMOD) {
        tsli_glsl_use_helper(g, TSLI_HELPER_IDIV, width);
    }
    return helpers_table[helper].name;
}

static void helpers_define(tsli_glsl *g, tsli_text *text, tsli_glsl_helper helper, uint32_t width) {
    tsli_base base = helper == TSLI_HELPER_IDIV || helper == TSLI_HELPER_IMOD ? TSLI_INT : TSLI_FLOAT;
    const char *type = tsli_glsl_type(g, tsli_vector_type(g->c, base, width));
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
