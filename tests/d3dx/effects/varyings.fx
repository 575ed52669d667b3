// Varyings with the semantics of the fixed pipeline carry any value in Shader Model 3.
#include "quad.fxh"

struct Varyings {
    float2 fog : FOG;
    float haze : FOG1;
    float depth : DEPTH;
    float taken : TEXCOORD15;
    centroid float4 color : COLOR0;
};

Varyings VS(inout float4 position : POSITION) {
    Varyings result = {0.25, 0.75, 0.1, 0.2, 0.3, 0, 0, 0, 0.5};
    return result;
}

float4 PS(Varyings given) : COLOR { return float4(given.fog, given.haze + given.depth + given.taken, given.color.a); }

technique { pass { VertexShader = compile vs_3_0 VS(); PixelShader = compile ps_3_0 PS(); } }

//: draw 0.25 0.75 0.6 0.5
