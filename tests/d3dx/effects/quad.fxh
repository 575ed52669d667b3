// The host draws one quad over the whole target, with TEXCOORD0 from (0, 0) to (1, 1). See ../script.c for the `//:` lines.
void QuadVS(inout float4 position : POSITION, inout float2 uv : TEXCOORD0) {}
float4 FlatPS(uniform float4 color) : COLOR { return color; }

#define QUAD VertexShader = compile vs_2_0 QuadVS();
#define PASS(shader) pass { QUAD PixelShader = compile ps_2_0 shader; }
