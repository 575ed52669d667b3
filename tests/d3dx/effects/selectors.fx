// A pass picks its shader by parameters of every scalar type, alone and together.
#include "quad.fxh"

int Mode = 2, Offset, Table[3] = {2, 0, 1};
bool Bright;
float Scale, Bias;
float3 Weights;

#define GREY(level) compile ps_2_0 FlatPS(level)
PixelShader Shaders[4] = {GREY(0.2), GREY(0.4), GREY(0.6), GREY(0.8)};

technique {
    pass { QUAD PixelShader = (Shaders[Mode]); }
    pass { QUAD PixelShader = (Shaders[Table[Mode]]); }
    pass { QUAD PixelShader = (Shaders[Bright]); }
    pass { QUAD PixelShader = (Shaders[Table[Mode] + Offset + (Bright ? 2 : 0)]); }
    pass { QUAD PixelShader = (Shaders[Scale * Mode + Bias + Weights.z]); }
    pass { QUAD PixelShader = (Shaders[Mode * 0 + 3]); }
}

//: draw 0.6 0.6 0.6 0.6
//: set Mode 1
//: draw 0.4 0.4 0.4 0.4
//: pass 1
//: draw 0.2 0.2 0.2 0.2
//: pass 2
//: draw 0.2 0.2 0.2 0.2
//: set Bright 1
//: draw 0.4 0.4 0.4 0.4
//: pass 3
//: set Mode 0
//: set Offset -1
//: draw 0.8 0.8 0.8 0.8
//: set Offset -3
//: draw 0.4 0.4 0.4 0.4
//: pass 4
//: set Mode 3
//: set Scale 0.5
//: set Bias -1
//: set Weights 9 9 1.75
//: draw 0.6 0.6 0.6 0.6
//: pass 5
//: draw 0.8 0.8 0.8 0.8
