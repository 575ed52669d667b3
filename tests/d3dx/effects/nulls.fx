// What has no name or no content still loads and clones.
#include "quad.fxh"

string Empty = "", Unset;
sampler Unbound = sampler_state { Texture = NULL; };
VertexShader NoVertexShader = NULL;
PixelShader NoPixelShader, NoShaders[2];

technique {
    pass { QUAD PixelShader = compile ps_2_0 FlatPS(0.6); }
}

technique NoPasses {}

//: draw 0.6 0.6 0.6 0.6
