// Parameters of each kind keep their defaults, and reach constant, boolean and integer registers.
#include "quad.fxh"

float3 Tint : DIFFUSE < string UIName = "Colour"; > = {0.1, 0.2, 0.3};
float2 Steps[3] = {1, 2, 3, 4, 5, 6};
int2 Counts = {3, -1};
int Iterations = 2;
bool Doubled : register(b1);

float4 PS(float2 uv : TEXCOORD0) : COLOR {
    float4 color = float4(Tint, 0);
    [loop] for (int i = 0; i < Iterations; i++) color.a += Steps[2].y * 0.002 * (Counts.x + Counts.y);
    if (Doubled) color.rgb *= 2;
    return color;
}

technique Named { pass Only { VertexShader = compile vs_3_0 QuadVS(); PixelShader = compile ps_3_0 PS(); } }

//: get Steps 1 2 3 4 5 6
//: get Counts 3 -1
//: draw 0.1 0.2 0.3 0.048
//: set Iterations 20
//: set Doubled 1
//: set Counts 4 -1
//: draw 0.2 0.4 0.6 0.72
