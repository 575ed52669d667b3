// Blend states, in the orders and spellings that FNA would take otherwise than Direct3D.
#include "quad.fxh"

#define WHITE QUAD PixelShader = compile ps_2_0 FlatPS(1);
#define BY_FACTOR AlphaBlendEnable = true; SrcBlend = BlendFactor; DestBlend = Zero;

technique {
    pass { WHITE BY_FACTOR BlendFactor = 0x80FF8000; }
    pass { WHITE BY_FACTOR BlendFactor = float4(0.2, 0.4, 0.6, 0.8); }
    pass { WHITE BY_FACTOR BlendFactor = 0x33333333; }
    pass { WHITE AlphaBlendEnable = false; SrcBlend = Zero; DestBlend = One; }
    pass {
        WHITE
        AlphaBlendEnable = true;
        SrcBlendAlpha = One;
        DestBlendAlpha = Zero;
        SrcBlend = Zero;
        DestBlend = One;
        SeparateAlphaBlendEnable = true;
    }
}

//: draw 1 0.5 0 0.5
//: pass 1
//: draw 0.2 0.4 0.6 0.8
//: pass 2
//: draw 0.2 0.2 0.2 0.2
//: pass 3
//: draw 1 1 1 1
//: pass 4
//: draw 0.25 0.25 0.25 1
