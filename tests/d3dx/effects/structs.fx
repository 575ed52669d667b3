// The members of an array of structs, integers and booleans among them.
#include "quad.fxh"

struct Light { float3 Direction; float Power; bool IsOn; uint Steps; float4 Color; };
Light Lights[2], Only[1];

float4 Shade(Light light) {
    return light.IsOn ? float4(light.Direction * light.Power, light.Color.a * light.Steps) : 0.5;
}

float4 SecondPS() : COLOR { return Shade(Lights[1]); }
float4 OnlyPS() : COLOR { return Only[0].Color * Only[0].Power; }

technique { PASS(SecondPS()) PASS(OnlyPS()) }

//: set Lights[1].Direction 0.1 0.2 0.3
//: set Lights[1].Power 2
//: set Lights[1].Steps 3
//: set Lights[1].Color 0 0 0 0.3
//: draw 0.5 0.5 0.5 0.5
//: set Lights[1].IsOn 1
//: get Lights[1].Steps 3
//: draw 0.2 0.4 0.6 0.9
//: pass 1
//: set Only[0].Power 2
//: set Only[0].Color 0.1 0.2 0.3 0.4
//: draw 0.2 0.4 0.6 0.8
