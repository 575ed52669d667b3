/* Compiling for Direct3D 9 in a test. Whatever compiles is also held to Direct3D's rules, and translated by MojoShader.
 */
#ifndef TASSEL_TESTS_FX2_BINARIES_H
#define TASSEL_TESTS_FX2_BINARIES_H

#include "compare/rig.h"
#include "compiler/compiled.h"

#include <tassel/bytecode.h>

/* Techniques for a source that defines PS, or VS. The second brings a pixel shader that shows TEXCOORD0. */
#define AS_PS(model) "\ntechnique T { pass P { PixelShader = compile ps_" model " PS(); } }\n"
#define AS_VS(model)                                                                                   \
    "\nfloat4 Show(float4 v : TEXCOORD0) : COLOR0 { return v; }\n"                                     \
    "technique T { pass P { VertexShader = compile vs_" model " VS(); PixelShader = compile ps_" model \
    " Show(); } }\n"

#define PS "float4 PS(float4 uv : TEXCOORD0) : COLOR0 "
#define VS "void VS(inout float4 p : POSITION, inout float4 uv : TEXCOORD0) "

/* What these return lasts until the next call of the same one. */
const char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
const compiled *try_fx2(const char *source, uint32_t flags);
const compiled *compile_fx2(const char *source, uint32_t flags); /* fails the test unless it compiles */
const compiled *compile_bare(const char *source, const char *profile);
const char *listing_of(const compiled *result);

/* `part`, `count` times, with its number for each #. The last four results are kept. */
const char *repeated(const char *part, uint32_t count);

size_t count_of(const char *text, const char *part);

/* Of the first shader of this stage in the first pass. Only `profile` of its text is kept. */
tsl_shader_cost cost_of(const compiled *result, tsl_shader_stage stage);

rig_effect *load_fx2(const compiled *result);

/* Fails the test if there is none. */
const MOJOSHADER_effectParam *parameter_of(const MOJOSHADER_effect *effect, const char *name);

/* Where the first pass draws otherwise through MojoShader than its GLSL does, or null. */
const char *difference_from_glsl(const char *source, uint32_t flags, bool *is_flat);

/* Fails the test if there is a difference, or the picture is flat. */
void assert_draws_as_glsl(const char *source, uint32_t flags);

/* rules.c: the first of Direct3D 9's rules that a shader of the file breaks, or null. */
const char *broken_rule(const void *bytes, size_t size);

#endif
