// A pass sets the states of a sampler register, before or after the shader's own sampler does.
#include "quad.fxh"

texture First, Second;
sampler Plain, Own = sampler_state { Texture = <First>; AddressU = Wrap; };
sampler Other = sampler_state { Texture = <Second>; AddressU = Clamp; };

float4 ReadPS(uniform sampler from) : COLOR { return tex2D(from, 1.25); }
PixelShader ReadPlain = compile ps_2_0 ReadPS(Plain), ReadOwn = compile ps_2_0 ReadPS(Own);

technique {
    pass { QUAD PixelShader = ReadPlain; Texture[0] = <First>; AddressU[0] = Clamp; }
    pass { QUAD Sampler[0] = <Other>; PixelShader = ReadPlain; }
    pass { QUAD PixelShader = ReadOwn; Texture[0] = <Second>; }
    pass { QUAD AddressU[0] = Clamp; PixelShader = ReadOwn; }
    pass { QUAD PixelShader = ReadOwn; }
}

//: texture First 0.2 0.2 0.2 0.2 0.4 0.4 0.4 0.4
//: texture Second 0.6 0.6 0.6 0.6 0.8 0.8 0.8 0.8
//: draw 0.4 0.4 0.4 0.4
//: pass 1
//: draw 0.8 0.8 0.8 0.8
//: pass 2
//: draw 0.6 0.6 0.6 0.6
//: pass 3
//: draw 0.2 0.2 0.2 0.2
//: pass 4
//: draw 0.2 0.2 0.2 0.2
