#include "bits/bits.h"

#include <tassel/compiler.h>

/* Literals of every size, folding through each elementary function, loops, branches, preshaders and a shader array. */
static const char source[] =
    "float4x4 Transform; float4x3 Bones[8]; int Choice; float Time < string UIName = \"T\"; > = 1e-7;\n"
    "float4 Folded = { sin(100.5) + cos(0.3) * tan(1.1), exp(2.5) - log(7.0), pow(1.7, 2.9), atan2(-1, -3) };\n"
    "static const float3 Curve = float3(asin(0.3), tanh(0.7), sqrt(2)) * 12345.678e20;\n"
    "texture Image; sampler Scene = sampler_state { Texture = <Image>; MinFilter = Linear; MipMapLodBias = -0.3; };\n"
    "struct Vertex { float4 position : POSITION; float3 normal : TEXCOORD1; float2 uv : TEXCOORD0; };\n"
    "Vertex Move(Vertex v, int4 bones : BLENDINDICES, float4 weights : BLENDWEIGHT) {\n"
    "    float4x3 skin = 0;\n"
    "    for (int i = 0; i < 3; i++) skin += Bones[bones[i]] * weights[i];\n"
    "    v.position = mul(float4(mul(v.position, skin) + sin(Time * 0.1), 1), Transform);\n"
    "    v.normal = normalize(mul(v.normal, (float3x3)skin));\n"
    "    return v;\n"
    "}\n"
    "float4 Shade(Vertex v, uniform int taps) : COLOR {\n"
    "    float4 sum = Folded;\n"
    "    [loop] for (int i = 0; i < taps; i++) {\n"
    "        sum += tex2Dlod(Scene, float4(v.uv + i * 0.001953125, 0, 0)) / 3;\n"
    "        if (sum.a > 2.5) break;\n"
    "    }\n"
    "    clip(sum.a - frac(Time));\n"
    "    return sum * smoothstep(0.1, 0.9, dot(v.normal, Curve)) + fmod(acos(v.uv.x), 0.7);\n"
    "}\n"
    "PixelShader Shaders[] = { compile ps_3_0 Shade(2), compile ps_3_0 Shade(9) };\n"
    "technique T { pass { AlphaRef = Time * 255; VertexShader = compile vs_3_0 Move(); PixelShader = Shaders[Choice]; "
    "} }";

static uint64_t hash_compiler(void) {
    const uint32_t targets[] = {TSL_TARGET_GL330 | TSL_TARGET_ES300 | TSL_TARGET_VULKAN, TSL_TARGET_FX2};
    uint64_t hash = 0;
    for (size_t i = 0; i < TSLI_COUNT(targets); i++) {
        tsl_compiler_desc desc = {.source = {.bytes = source, .size = sizeof source - 1}, .targets = targets[i]};
        tsl_blob file = {0};
        if (tsl_compiler_run(&desc, &file, NULL) != TSL_OK) {
            return 0;
        }
        hash = tsli_hash_bytes(file.bytes, file.size, hash);
        tsl_blob_free(&file);
    }
    return hash;
}

const bits_part bits_compiler = {hash_compiler, UINT64_C(0x8100BA67E362DA7A)};
