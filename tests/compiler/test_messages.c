/* Each fault gets one message, which names its cause and points at it. */
#include "compiler/compiled.h"

#include <stdio.h>
#include <string.h>

/* The source has a ` just before the token that the message must point at. */
typedef struct fault {
    const char *source, *message;
} fault;

static bool says(const char *source, const char *severity, const char *message) {
    char text[1024], expected[512];
    const char *mark = strchr(source, '`');
    require(mark);
    snprintf(text, sizeof text, "%.*s%s", (int)(mark - source), source, mark + 1);
    snprintf(expected, sizeof expected, "1:%d: %s: ", (int)(mark - source) + 1, severity);
    const compiled *result = compile_text(text);
    bool is_right = strncmp(result->messages, expected, strlen(expected)) == 0 && strstr(result->messages, message) &&
                    result->counts[0] + result->counts[1] == 1 && (result->status == TSL_OK) == (severity[0] == 'w');
    if (!is_right) {
        printf("%s\nwants %s%s, and gives:\n%s\n", source, expected, message, result->messages);
    }
    return is_right;
}

static void check_all(const fault *faults, size_t count, const char *severity, const char *before, const char *after) {
    int wrong = 0;
    for (size_t i = 0; i < count; i++) {
        char source[1024];
        snprintf(source, sizeof source, "%s%s%s", before, faults[i].source, after);
        wrong += !says(source, severity, faults[i].message);
    }
    assert_int_equal(wrong, 0);
}

#define BODY_START                                                                                       \
    "float4 V; float4x4 M; const float C = 1; sampler2D S; Texture2D T; struct P { float a, c; }; P p; " \
    "float F(float a) { return a; } void O(out float o) { o = 1; } float4 PS() : COLOR { "
#define BODY_END " return 0; }" WITH_PS
#define PASS_START \
    "float4 V; texture T; sampler S; float4 PS(uniform int n = 1) : COLOR { return 0; } technique { pass { "

TEST(faults_in_expressions) {
    static const fault faults[] = {
        {"V.x + `nothing;", "'nothing' is not declared"},
        {"`nothing(1);", "there is no function 'nothing'"},
        {"`F + 1;", "the function 'F' is not called"},
        {"`F(1, 2);", "'F' takes 1 argument, not 2"},
        {"F(`p);", "cannot convert from 'P' to 'float'"},
        {"O(`1);", "only a variable, or a part of one, can be assigned to"},
        {"`lerp(1, 2);", "'lerp' takes 3 arguments, not 2"},
        {"`sin(p);", "'sin' needs numbers, not a 'P'"},
        {"`length(M);", "'length' needs vectors"},
        {"`transpose(V);", "'transpose' needs a matrix"},
        {"`determinant(V);", "'determinant' needs a matrix"},
        {"`cross(V.xy, V.xy);", "cannot convert from 'float2' to 'float3'"},
        {"`noise(V);", "texture shaders"},
        {"float4 a = `V.xy;", "cannot convert from 'float2' to 'float4'"},
        {"V `* M;", "'*' cannot combine a 'float4' with a 'float4x4'"},
        {"V.x `& 1;", "'&' needs whole numbers"},
        {"V.`xg;", "'xg' is not a swizzle of a 'float4'"},
        {"V.xy.`z;", "'z' is not a swizzle of a 'float2'"},
        {"M.`_m04;", "'_m04' is not a swizzle of a 'float4x4'"},
        {"p.`b;", "'P' has no member 'b'"},
        {"V`[4];", "index 4 is outside 'float4'"},
        {"p`[0];", "a 'P' cannot be indexed"},
        {"C `= 2;", "'C' is const"},
        {"V.xx `= 2;", "repeats a component"},
        {"M._11_22[V.x] `= 2;", "by a varying index"},
        {"S `= S;", "a 'sampler2D' that is a global or an argument cannot be assigned to"},
        {"`float3(1, 2);", "'float3' takes 3 values, not 2"},
        {"float2(1, `S);", "a 'sampler2D' cannot be part of a 'float2'"},
        {"`(float4x4)V;", "cannot cast from 'float4' to 'float4x4'"},
        {"`sampler(1);", "has no constructor"},
        {"1 + `09;", "'09' is not a number"},
        {"1 + `1.5q;", "'1.5q' is not a number"},
        {"`texCUBE(S, 1);", "'texCUBE' cannot sample with a 'sampler2D'"},
        {"`tex2D(T, 1);", "'tex2D' cannot sample with a 'texture2D'"},
        {"`tex2Dlod(S);", "'tex2Dlod' takes 2 arguments, not 1"},
        {"T.`Sample(S, 0, 9);", "an offset must be a constant from -8 to 7"},
        {"T.`Sample(S);", "'Sample' takes 2 or 3 arguments"},
        {"T.`SampleCmp(S, 0, 0);", "'SampleCmp' needs Shader Model 4 hardware"},
        {"T.`Fetch(0);", "has no method 'Fetch'"},
        {"1 + `;", "expected an expression, not ';'"},
        {"F(1 `2);", "expected ')', not '2'"},
    };
    check_all(faults, TEST_COUNT(faults), "error", BODY_START, BODY_END);
}

TEST(faults_in_statements) {
    static const fault faults[] = {
        {"float a; int `a;", "'a' is already declared"},
        {"`flaot a = 1; a += 1;", "there is no type 'flaot'"},
        {"void `a;", "'a' cannot be void"},
        {"float a[`V.x];", "the size of an array must be a constant"},
        {"float a[`0];", "at least one element"},
        {"float `a[];", "needs a size"},
        {"float a[2] = `{1, 2, 3};", "'float[2]' takes 2 values, not 3"},
        {"float a = 1; static float b = `a;", "cannot start from a local"},
        {"sampler s; tex2D(`s, 0);", "this has been given no sampler or texture"},
        {"vector<float, `5> v;", "from 1 to 4, not 5"},
        {"`break;", "'break' is outside any loop"},
        {"switch (1) { case 1: `continue; }", "'continue' is outside any loop"},
        {"switch (1) { case 1: `case 1: break; }", "already has that case"},
        {"switch (1) { `V.x; }", "expected 'case' or 'default'"},
        {"`return;", "'PS' must return a value"},
        {"if (`p) {}", "cannot convert from 'P' to 'bool'"},
        {"do {} `until (1);", "expected 'while'"},
        {"for (int i = 0; i < `; i++) { V.x; }", "expected an expression"},
        {"if (1 `1) { V.x; } else { V.y; }", "expected ')'"},
        {"float `G() { return 1; }", "a function cannot be declared inside another"},
        {"`technique Main { pass {} }", "is a '}' missing above?"},
        {"float a = `1\n a += 2;", "expected ';' after '1'"},
    };
    check_all(faults, TEST_COUNT(faults), "error", BODY_START, BODY_END);
}

TEST(faults_in_declarations) {
    static const fault faults[] = {
        {"float F() { return 1; } float `F() { return 2; }", "'F' already has a body"},
        {"float F(); int `F() { return 2; }", "differs from its earlier declaration"},
        {"float `F(float a) { a += 1; }", "'F' must return a value"},
        {"void F() { `return 1; }", "'F' must return no value"},
        {"sampler `F();", "a function cannot return a 'sampler'"},
        {"void F(out float `a = 1);", "cannot be uniform, or have a default"},
        {"void F(float2 a) {} void F(float3 a) {} void G() { `F(1.0); }", "more than one 'F' takes (float)"},
        {"void F(float2 a) {} void F(float3 a) {} void G() { `F(1, 2); }", "no 'F' takes (int, int)"},
        {"struct S : `float { float a; };", "the base of a struct must be a struct"},
        {"struct S { float a, `a; };", "'a' is already a member"},
        {"struct S { float F`() { return 1; } };", "a function inside a struct is not supported"},
        {"sampler S; float4 C = `tex2D(S, 0);", "the default of 'C' must be a constant"},
        {"float X : register`(zz9);", "'zz9' is not a register"},
        {"float X < sampler `s; >;", "an annotation cannot be a 'sampler'"},
        {"sampler S = sampler_state { `ZEnable = true; };", "'ZEnable' is not a state of a sampler"},
        {"sampler S { Filter = `Blurry; };", "'Blurry' is not a filter"},
        {"`} float X;", "expected a type, not '}'"},
    };
    check_all(faults, TEST_COUNT(faults), "error", "", " float4 PS() : COLOR { return 0; }" WITH_PS);
}

TEST(faults_in_shaders) {
#define AS_VERTEX " technique { pass { VertexShader = compile vs_3_0 VS(); } }"
    static const fault faults[] = {
        {"float4 `PS() { return 0; }" WITH_PS, "the result is an output of the shader 'PS', so it needs a semantic"},
        {"struct I { float `a; }; float4 PS(I i) : COLOR { return 0; }" WITH_PS, "'a' is an input"},
        {"float4 `PS() : TEXCOORD0 { return 0; }" WITH_PS, "TEXCOORD0 is not supported as an output of a pixel shader"},
        {"float4 PS(uint `i : SV_PrimitiveID) : COLOR { return 0; }" WITH_PS, "SV_PRIMITIVEID0 is not supported"},
        {"float4 PS(out float4 `c : COLOR0) : SV_Target { c = 0; return 0; }" WITH_PS,
         "two outputs with the semantic COLOR0"},
        {"float4 `VS() : COLOR { return 0; }" AS_VERTEX, "has no POSITION output"},
        {"void F() { `clip(-1); } float4 VS() : POSITION { F(); return 0; }" AS_VERTEX,
         "the vertex shader 'VS' cannot clip"},
        {"float4 VS() : POSITION { return `ddx(1); }" AS_VERTEX, "cannot take a derivative"},
        {"Texture2D<int> T; float4 PS() : COLOR { return T.`Load(0); }" WITH_PS, "'Texture2D<int>' needs"},
        {"sampler A, B; float4 PS(float x : TEXCOORD) : COLOR { return tex2D(x `? A : B, 0); }" WITH_PS,
         "which sampler or texture this is must be known"},
        {"float `F(); float4 PS() : COLOR { return F(); }" WITH_PS, "'F' is called, but has no body"},
        {"float G(); float `F() { return G(); } float G() { return F(); } float4 PS() : COLOR { return F(); }" WITH_PS,
         "'F' calls itself"},
        {"sampler S; float4 PS() : COLOR { return tex2D(S, 0) + `tex3D(S, 0); }" WITH_PS, "two kinds of texture"},
        {"sampler A : register(s1), B : register`(s1); float4 PS() : COLOR { return tex2D(A, 0) + tex2D(B, 0); "
         "}" WITH_PS,
         "two samplers in register s1"},
        {"sampler A : register`(s16); float4 PS() : COLOR { return tex2D(A, 0); }" WITH_PS, "the last register"},
        {"float4 PS(uniform int n) : COLOR { return 0; } technique { pass { PixelShader = `compile ps_2_0 PS(); } }",
         "needs an argument for its uniform parameter 'n'"},
        {"float4 PS() : COLOR { return 0; } technique `{ pass { }", "the file ends before this has its closing '}'"},
    };
    check_all(faults, TEST_COUNT(faults), "error", "", "");
}

TEST(faults_in_passes) {
    static const fault faults[] = {
        {"`ZEnabled = true;", "'ZEnabled' is not a state of a pass"},
        {"CullMode = `Backward;", "'Backward' is neither a value of CullMode nor a parameter"},
        {"CullMode[`1] = None;", "CullMode has no index 1"},
        {"`MinFilter[20] = Point;", "there is no sampler 20"},
        {"AlphaRef = `<T>;", "needs a value made of constants and parameters"},
        {"Texture[0] = `<V>;", "Texture needs a texture, not a 'float4'"},
        {"VertexShader = `compile ps_2_0 PS();", "VertexShader needs a vertex shader, not a 'PixelShader'"},
        {"PixelShader = compile `ps_9_0 PS();", "'ps_9_0' is not a shader profile"},
        {"PixelShader = compile ps_2_0 `Missing();", "there is no function 'Missing'"},
        {"PixelShader = `compile ps_2_0 PS(1, 2);", "'PS' has 1 uniform parameter, but is given 2"},
        {"PixelShader = `asm { ps.1.1 };", "a shader in assembly"},
    };
    check_all(faults, TEST_COUNT(faults), "error", PASS_START, " } }");
}

TEST(a_misspelt_name_gets_the_nearest) {
    static const fault in_body[] = {
        {"float weight, height; `Weigth;", "'Weigth' is not declared; did you mean 'weight'?"},
        {"{ float weight; } `weight;", "'weight' is not declared\n"},
        {"`q;", "'q' is not declared\n"},
        {"`satruate(1);", "there is no function 'satruate'; did you mean 'saturate'?"},
        {"`tex2d(S, 0);", "did you mean 'tex2D'?"},
        {"`flaot2(1, 2);", "did you mean 'float2'?"},
        {"`mix(1, 2, 3);", "did you mean 'lerp'?"},
        {"`vec3 v;", "there is no type 'vec3'; did you mean 'float3'?"},
        {"struct Light { float color; }; `light l;", "did you mean 'Light'?"},
        {"struct Light { float color; } l; l.`Colour;", "'Light' has no member 'Colour'; did you mean 'color'?"},
    };
    static const fault in_pass[] = {
        {"`AlphaBlendEnabled = true;", "did you mean 'AlphaBlendEnable'?"},
        {"DestBlend = `InvSrcAlhpa;", "did you mean 'InvSrcAlpha'?"},
        {"PixelShader = compile ps_2_0 `ps();", "there is no function 'ps'; did you mean 'PS'?"},
    };
    check_all(in_body, TEST_COUNT(in_body), "error", BODY_START, BODY_END);
    check_all(in_pass, TEST_COUNT(in_pass), "error", PASS_START, " } }");
}

TEST(what_is_not_supported_is_named) {
    static const fault faults[] = {
        {"[numthreads(8, 8, 1)] void CS() {} PixelShader c = compile `cs_5_0 CS();", "compute shaders"},
        {"`RWTexture2D<float4> Out;", "compute shaders"},
        {"[maxvertexcount(3)] void GS(`triangle float4 v[3]) {}", "geometry shaders"},
        {"void GS(inout `TriangleStream<float4> s) {}", "geometry shaders"},
        {"void CS() {} technique A { pass { `ComputeShader = compile cs_5_0 CS(); } }", "compute shaders"},
        {"void GS() {} technique10 A { pass { `SetGeometryShader(CompileShader(gs_4_0, GS())); } }",
         "geometry shaders"},
        {"void HS() {} VertexShader v = compile `hs_5_0 HS();", "tessellation shaders (hs_5_0) are not supported"},
        {"void X() {} VertexShader v = compile `xvs_3_0 X();", "Xbox 360"},
        {"BlendState Add { BlendEnable[0] = true; }; technique10 A { pass { `SetBlendState(Add, 0, 1); } }",
         "Direct3D 10"},
        {"struct S { `noperspective float a : A; };", "Shader Model 4 hardware"},
    };
    check_all(faults, TEST_COUNT(faults), "error", "", " float4 PS() : COLOR { return 0; }" WITH_PS);
}

TEST(doubtful_code_gets_a_warning) {
    static const fault in_body[] = {
        {"float3 a = `V;", "implicit truncation from 'float4' to 'float3'"},
        {"float3 a = V.xyz `* V;", "implicit truncation from 'float4' to 'float3'"},
        {"F(V.`xy);", "implicit truncation from 'float2' to 'float'"},
        {"float3x3 a = `M;", "implicit truncation from 'float4x4' to 'float3x3'"},
        {"V.x * `3000000000;", "3000000000 is too large for an int"},
        {"float2 a = (1`, 2);", "this comma drops the value before it"},
    };
    static const fault at_top[] = {
        {"float `F(float a) { if (a) return 1; else if (a > 1) { return 2; } }",
         "'F' can reach its end without a return"},
    };
    static const fault in_pass[] = {
        {"`ClipPlaneEnable = ClipPlane1;", "OpenGL has no planes for ClipPlaneEnable"},
        {"`FogEnable = true;", "OpenGL has no FogEnable"},
        {"`SrcBlend = BothSrcAlpha;", "OpenGL has no SrcBlend of BothSrcAlpha"},
    };
    check_all(in_body, TEST_COUNT(in_body), "warning", BODY_START, BODY_END);
    check_all(at_top, TEST_COUNT(at_top), "warning", "", " float4 PS() : COLOR { return 0; }" WITH_PS);
    check_all(in_pass, TEST_COUNT(in_pass), "warning", PASS_START, " } }");

    const char *source = BODY_START "float3 a = V;" BODY_END;
    const compiled *strict =
        compile_with((tsl_compiler_desc){.source.bytes = source, .flags = TSL_COMPILE_WARNINGS_AS_ERRORS});
    assert_status(strict->status, TSL_ERROR_FORMAT);
}

TEST(a_run_reports_several_errors) {
    const compiled *result = compile_text("float4 A = ;\n"
                                          "float F(float a) {\n"
                                          "    a = b;\n"
                                          "    a = (1 + ;\n"
                                          "    return a.q;\n"
                                          "}\n"
                                          "technique { pass { Nope = 1; CullMode = Up; } }\n");
    assert_string_equal(result->messages, "1:12: error: expected an expression, not ';'\n"
                                          "3:9: error: 'b' is not declared\n"
                                          "4:14: error: expected an expression, not ';'\n"
                                          "5:14: error: 'q' is not a swizzle of a 'float'\n"
                                          "7:20: error: 'Nope' is not a state of a pass\n"
                                          "7:41: error: 'Up' is neither a value of CullMode nor a parameter\n");
    require(result->status == TSL_ERROR_FORMAT && result->error.line == 1 && result->error.column == 12);
    assert_string_equal(compile_text("float X;")->messages, "0:0: error: the effect has no technique\n");
    assert_string_equal(compile_text("")->messages, "0:0: error: the source is empty: its size is 0\n");
}

TEST(an_error_in_a_macro_also_points_at_the_macro) {
    const compiled *result = compile_text("#define INNER(x) (x + missing)\n"
                                          "#define OUTER INNER(1)\n"
                                          "float4 PS() : COLOR { return OUTER; }" WITH_PS);
    assert_string_equal(result->messages, "3:30: error: 'missing' is not declared\n"
                                          "1:23: note: in the macro 'INNER'\n"
                                          "2:15: note: in the macro 'OUTER'\n");
}

TEST(a_comment_that_swallows_the_next_line_is_warned_of) {
    const char *messages =
        compile_text("// from C:\\art\\\nfloat X;\nfloat4 PS() : COLOR { return 0; }" WITH_PS)->messages;
    assert_contains(messages, "1:15: warning: ");
    assert_contains(messages, "next line");
    assert_string_equal(compile_text("// a \\\n// b\nfloat4 PS() : COLOR { return 0; }" WITH_PS)->messages, "");
}

TEST_MAIN(RUN(an_error_in_a_macro_also_points_at_the_macro), RUN(a_comment_that_swallows_the_next_line_is_warned_of),
          RUN(faults_in_expressions), RUN(faults_in_statements), RUN(faults_in_declarations), RUN(faults_in_shaders),
          RUN(faults_in_passes), RUN(a_misspelt_name_gets_the_nearest), RUN(what_is_not_supported_is_named),
          RUN(doubtful_code_gets_a_warning), RUN(a_run_reports_several_errors))
