// Textures reach samplers by name and by slot, and each element of an array has its own states.
#include "quad.fxh"

texture First, Second;
sampler Layers[2] = {
    sampler_state { Texture = <First>; AddressU = Wrap; },
    sampler_state { MagFilter = Point; AddressU = Clamp; Texture = <Second>; }
};
sampler Scene, Slots[2];
Texture2D Picture;
SamplerState Clamped { AddressU = Clamp; };

float4 LayersPS() : COLOR { return float4(tex2D(Layers[0], 1.25).rg, tex2D(Layers[1], 1.25).ba); }
float4 SlotsPS() : COLOR { return float4(tex2D(Scene, 0).r, tex2D(Slots[0], 0).g, tex2D(Slots[1], 0).ba); }
float4 PairPS() : COLOR { return float4(tex2D(Scene, 0).rg, Picture.Sample(Clamped, 1.25).ba); }

technique { PASS(LayersPS()) PASS(SlotsPS()) PASS(PairPS()) }

//: texture First 0.1 0.2 0 0 1 1 1 1
//: texture Second 1 1 1 1 0 0 0.3 0.4
//: draw 0.1 0.2 0.3 0.4
//: pass 1
//: slot 0 0.2 0.2 0.2 0.2
//: slot 1 0.4 0.4 0.4 0.4
//: slot 2 0.6 0.6 0.6 0.6
//: draw 0.6 0.2 0.4 0.4
//: pass 2
//: texture Picture 1 1 1 1 0 0 0.7 0.8
//: slot 1 0.4 0.4 0.4 0.4
//: draw 0.4 0.4 0.7 0.8
