#include <tassel/bytecode.h>

#include <stdio.h>
#include <string.h>

static const char source[] = "sampler Picture;\n"
                             "float Gain = 2;\n"
                             "float4 Glow(float2 uv : TEXCOORD0) : COLOR0 {\n"
                             "    float4 texel = tex2D(Picture, uv);\n"
                             "    return texel * (Gain * Gain);\n"
                             "}\n"
                             "technique Main { pass { CullMode = None; PixelShader = compile ps_2_0 Glow(); } }\n";

int main(void) {
    tsl_compiler_desc desc = {.source = {.path = "glow.fx", .bytes = source, .size = strlen(source)},
                              .targets = TSL_TARGET_FX2,
                              .flags = TSL_COMPILE_DEBUG_LINES};
    tsl_blob fxb = {0}, listing = {0};
    tsl_error error;
    tsl_status status = tsl_compiler_run(&desc, &fxb, &error);
    if (status == TSL_OK) {
        status = tsl_bytecode_disassemble(&(tsl_bytecode_desc){.bytes = fxb.bytes, .size = fxb.size}, &listing, &error);
    }
    fputs(status == TSL_OK ? listing.bytes : error.message, stdout);
    tsl_blob_free(&listing);
    tsl_blob_free(&fxb);
    return status != TSL_OK;
}
