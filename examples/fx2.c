#include <tassel/bytecode.h>

#include <stdio.h>
#include <string.h>

static const char source[] = "sampler Scene;\n"
                             "float4 Streak(float2 uv : TEXCOORD) : COLOR {\n"
                             "    float4 sum = 0;\n"
                             "    for (int i = 0; i < TAPS; i++) sum += tex2D(Scene, uv + i / 512.0);\n"
                             "    return sum / TAPS;\n"
                             "}\n"
                             "technique { pass { PixelShader = compile ps_2_0 Streak(); } }\n";

static void report(void *user, const tsl_diagnostic *diagnostic) {
    (void)user;
    printf("line %u: %s\n", (unsigned)diagnostic->line, diagnostic->message);
}

static void show(void *user, const tsl_shader_cost *cost) {
    (void)user;
    printf("%s, with %u lookups\n", cost->profile, (unsigned)cost->texture_slots);
}

int main(void) {
    const tsl_define variants[] = {{"TAPS", "8"}, {"TAPS", "40"}};
    for (size_t i = 0; i < 2; i++) {
        tsl_compiler_desc desc = {.source = {.path = "streak.fx", .bytes = source, .size = strlen(source)},
                                  .defines = &variants[i],
                                  .define_count = 1,
                                  .targets = TSL_TARGET_FX2,
                                  .report = report};
        tsl_blob fxb; /* what FNA's Effect takes */
        if (tsl_compiler_run(&desc, &fxb, NULL) != TSL_OK) {
            return 1;
        }
        tsl_bytecode_measure(&(tsl_bytecode_desc){.bytes = fxb.bytes, .size = fxb.size}, show, NULL, NULL);
        tsl_blob_free(&fxb);
    }
    return 0;
}
