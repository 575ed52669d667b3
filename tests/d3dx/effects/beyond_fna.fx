// What FNA cannot do is warned of, and stays right in D3DX.
#include "quad.fxh"

struct Light { float3 Direction; float Power; int Sign; };
struct Scene { Light Sun; };
Scene World = {0.1, 0.2, 0.3, 2, -1};
row_major float2x2 Turn : register(c8) = {0.1, 0.2, 0.3, 0.4};
bool Blends;
Texture2D Pictures[2];
sampler Picked = sampler_state { Texture = <Pictures[1]>; };
sampler Replaced;

float4 NestedPS() : COLOR { return float4(World.Sun.Direction * World.Sun.Power, World.Sun.Sign * -0.5); }
float4 TurnPS() : COLOR { return float4(Turn); }
float4 ReplacedPS() : COLOR { return tex2D(Replaced, 0); }
float4 PairPS() : COLOR { return Pictures[1].Sample(Replaced, 0).abgr; }

technique {
    PASS(NestedPS())
    PASS(TurnPS())
    pass { QUAD PixelShader = compile ps_2_0 FlatPS(1); AlphaBlendEnable = <Blends>; SrcBlend = Zero; DestBlend = One; }
    pass { QUAD PixelShader = compile ps_2_0 ReplacedPS(); Sampler[0] = <Picked>; }
    PASS(PairPS())
}

//: warns FNA cannot load 'World'
//: warns FNA loses the default of 'World'
//: warns FNA misreads an int in 'World'
//: draw 0.2 0.4 0.6 0.5
//: warns FNA fills the registers of 'Turn' by columns
//: pass 1
//: draw 0.1 0.2 0.3 0.4
//: warns FNA takes AlphaBlendEnable to be 0
//: pass 2
//: draw 1 1 1 1
//: set Blends 1
//: draw 0.25 0.25 0.25 0.25
//: warns FNA binds no texture from an array
//: pass 3
//: texture Pictures[1] 0.2 0.4 0.6 0.8
//: draw 0.2 0.4 0.6 0.8
//: pass 4
//: draw 0.8 0.6 0.4 0.2
