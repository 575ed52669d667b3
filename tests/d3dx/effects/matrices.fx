// A matrix means the same whichever way it is packed, in a shader and in its preshader.
#include "quad.fxh"

row_major float4x4 Square;
row_major float4x3 Tall[2];
#pragma pack_matrix(row_major)
float3x4 Wide;
struct Bone { float4x3 Pose; float4 Tint; };
Bone Root;
#pragma pack_matrix(column_major)
float4x3 Usual;

float4 SquarePS() : COLOR { return Square[0]; }
float4 TallPS(float2 uv : TEXCOORD0) : COLOR { return float4(mul(float4(0, uv.x > 0.1, 0, 0), Tall[1]), 1); }
float4 WidePS() : COLOR { return Wide[2] * 2; }
float4 MemberPS() : COLOR { return float4(Root.Pose[3], Root.Tint.y); }
float4 UsualPS() : COLOR { return float4(Usual[1], Usual._43); }

technique { PASS(SquarePS()) PASS(TallPS()) PASS(WidePS()) PASS(MemberPS()) PASS(UsualPS()) }

//: set Square 0.1 0.2 0.3 0.4 0.5 0 0 0 0.6 0 0 0 0.7 0 0 0
//: get Square 0.1 0.2 0.3 0.4 0.5 0 0 0 0.6 0 0 0 0.7 0 0 0
//: draw 0.1 0.2 0.3 0.4
//: pass 1
//: set Tall[1] 0 0.1 0 0.4 0.5 0.6 0 0.2 0 0 0.3 0
//: draw 0.4 0.5 0.6 1
//: pass 2
//: set Wide 0 0 0.5 0 0 0 0.5 0 0.1 0.2 0.3 0.4
//: draw 0.2 0.4 0.6 0.8
//: pass 3
//: set Root.Pose 0 0 0 0 0 0 0 0 0 0.7 0.8 0.9
//: set Root.Tint 0 0.5 0 0
//: draw 0.7 0.8 0.9 0.5
//: pass 4
//: set Usual 0 0.1 0 0.4 0.5 0.6 0 0.2 0 0 0.3 0.9
//: draw 0.4 0.5 0.6 0.9
