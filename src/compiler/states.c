/* Numbers are places in the table of Direct3D's effect runtime, as Wine's d3dx9 has it. MojoShader's header agrees on
 * every state that FNA uses; it has PointSize_Max ten places later. */
#include "compiler/states.h"

#include "core/number.h"

/* The first name of a value is the one to print. Among bits, a name comes before those that it contains. */
/* clang-format off */
static const tsli_value_word states_depth_buffer[] = {{"False", 0}, {"True", 1}, {"UseW", 2}, {0}};
static const tsli_value_word states_fill[] = {{"Point", 1}, {"Wireframe", 2}, {"Solid", 3}, {0}};
static const tsli_value_word states_shade[] = {{"Flat", 1}, {"Gouraud", 2}, {"Phong", 3}, {0}};
static const tsli_value_word states_blend[] = {
    {"Zero", 1}, {"One", 2}, {"SrcColor", 3}, {"InvSrcColor", 4}, {"SrcAlpha", 5}, {"InvSrcAlpha", 6}, {"DestAlpha", 7},
    {"InvDestAlpha", 8}, {"DestColor", 9}, {"InvDestColor", 10}, {"SrcAlphaSat", 11}, {"BothSrcAlpha", 12},
    {"BothInvSrcAlpha", 13}, {"BlendFactor", 14}, {"InvBlendFactor", 15}, {"SrcColor2", 16}, {"InvSrcColor2", 17}, {0}};
static const tsli_value_word states_cull[] = {{"None", 1}, {"CW", 2}, {"CCW", 3}, {0}};
static const tsli_value_word states_compare[] = {
    {"Never", 1}, {"Less", 2}, {"Equal", 3}, {"LessEqual", 4}, {"Greater", 5}, {"NotEqual", 6}, {"GreaterEqual", 7},
    {"Always", 8}, {0}};
static const tsli_value_word states_fog[] = {{"None", 0}, {"Exp", 1}, {"Exp2", 2}, {"Linear", 3}, {0}};
static const tsli_value_word states_stencil[] = {
    {"Keep", 1}, {"Zero", 2}, {"Replace", 3}, {"IncrSat", 4}, {"DecrSat", 5}, {"Invert", 6}, {"Incr", 7}, {"Decr", 8},
    {0}};
static const tsli_value_word states_wrap[] = {
    {"U", 1}, {"V", 2}, {"W", 4}, {"Coord0", 1}, {"Coord1", 2}, {"Coord2", 4}, {"Coord3", 8}, {"Coord_0", 1},
    {"Coord_1", 2}, {"Coord_2", 4}, {"Coord_3", 8}, {0}};
static const tsli_value_word states_material[] = {{"Material", 0}, {"Color1", 1}, {"Color2", 2}, {0}};
static const tsli_value_word states_weights[] = {
    {"Disable", 0}, {"1Weights", 1}, {"2Weights", 2}, {"3Weights", 3}, {"Tweening", 255}, {"0Weights", 256}, {0}};
static const tsli_value_word states_planes[] = {
    {"ClipPlane0", 1}, {"ClipPlane1", 2}, {"ClipPlane2", 4}, {"ClipPlane3", 8}, {"ClipPlane4", 16}, {"ClipPlane5", 32},
    {"D3DClipPlane0", 1}, {"D3DClipPlane1", 2}, {"D3DClipPlane2", 4}, {"D3DClipPlane3", 8}, {"D3DClipPlane4", 16},
    {"D3DClipPlane5", 32}, {0}};
static const tsli_value_word states_edge[] = {{"Discrete", 0}, {"Continuous", 1}, {0}};
static const tsli_value_word states_monitor[] = {{"Enable", 0}, {"Disable", 1}, {0}};
static const tsli_value_word states_channels[] = {
    {"Red", 1}, {"Green", 2}, {"Blue", 4}, {"Alpha", 8}, {"None", 0}, {"All", 15}, {"False", 0}, {"True", 15}, {0}};
static const tsli_value_word states_blend_op[] = {
    {"Add", 1}, {"Subtract", 2}, {"RevSubtract", 3}, {"Min", 4}, {"Max", 5}, {0}};
static const tsli_value_word states_degree[] = {{"Linear", 1}, {"Quadratic", 2}, {"Cubic", 3}, {"Quintic", 5}, {0}};
static const tsli_value_word states_stage_op[] = {
    {"Disable", 1}, {"SelectArg1", 2}, {"SelectArg2", 3}, {"Modulate", 4}, {"Modulate2X", 5}, {"Modulate4X", 6},
    {"Add", 7}, {"AddSigned", 8}, {"AddSigned2X", 9}, {"Subtract", 10}, {"AddSmooth", 11}, {"BlendDiffuseAlpha", 12},
    {"BlendTextureAlpha", 13}, {"BlendFactorAlpha", 14}, {"BlendTextureAlphaPM", 15}, {"BlendCurrentAlpha", 16},
    {"PreModulate", 17}, {"ModulateAlpha_AddColor", 18}, {"ModulateColor_AddAlpha", 19},
    {"ModulateInvAlpha_AddColor", 20}, {"ModulateInvColor_AddAlpha", 21}, {"BumpEnvMap", 22},
    {"BumpEnvMapLuminance", 23}, {"DotProduct3", 24}, {"MultiplyAdd", 25}, {"Lerp", 26}, {0}};
static const tsli_value_word states_argument[] = {
    {"Constant", 6}, {"Temp", 5}, {"TFactor", 3}, {"Specular", 4}, {"Texture", 2}, {"Current", 1}, {"Diffuse", 0},
    {"Complement", 16}, {"AlphaReplicate", 32}, {0}};
static const tsli_value_word states_coordinates[] = {
    {"PassThru", 0}, {"CameraSpaceReflectionVector", 0x30000}, {"SphereMap", 0x40000}, {"CameraSpacePosition", 0x20000},
    {"CameraSpaceNormal", 0x10000}, {0}};
static const tsli_value_word states_transform[] = {
    {"Disable", 0}, {"Count3", 3}, {"Count4", 4}, {"Count2", 2}, {"Count1", 1}, {"Projected", 256}, {0}};
static const tsli_value_word states_vertex[] = {
    {"XYZW", 0x4002}, {"XYZB5", 0xE}, {"XYZB4", 0xC}, {"XYZB3", 0xA}, {"XYZB2", 0x8}, {"XYZB1", 0x6}, {"XYZRHW", 0x4},
    {"XYZ", 0x2}, {"Normal", 0x10}, {"PSize", 0x20}, {"Diffuse", 0x40}, {"Specular", 0x80}, {"Tex8", 0x800},
    {"Tex7", 0x700}, {"Tex6", 0x600}, {"Tex5", 0x500}, {"Tex4", 0x400}, {"Tex3", 0x300}, {"Tex2", 0x200},
    {"Tex1", 0x100}, {"Tex0", 0}, {"LastBeta_UByte4", 0x1000}, {"LastBeta_D3DColor", 0x8000}, {0}};
static const tsli_value_word states_light[] = {{"Point", 1}, {"Spot", 2}, {"Directional", 3}, {0}};
static const tsli_value_word states_address[] = {
    {"Wrap", 1}, {"Mirror", 2}, {"Clamp", 3}, {"Border", 4}, {"MirrorOnce", 5}, {"Mirror_Once", 5}, {0}};
static const tsli_value_word states_filter[] = {
    {"None", 0}, {"Point", 1}, {"Linear", 2}, {"Anisotropic", 3}, {"PyramidalQuad", 6}, {"GaussianQuad", 7},
    {"ConvolutionMono", 8}, {0}};
/* clang-format on */

#define STATES_LIGHTS 256
/* Sixteen for pixel shaders. 256 is the displacement map's, and the next four are for vertex shaders. */
#define STATES_UNITS 261

#define STATES_OF(kind) .type = TSLI_VALUE_##kind
#define STATES_WORDS(list) .type = TSLI_VALUE_INT, .words = states_##list
#define STATES_BITS(list) STATES_WORDS(list), .is_bits = true
#define STATES_SAMPLER .index_count = STATES_UNITS, .is_sampler_state = true
#define STATES_NOT_FNA .fna_throws = true

static const tsli_fx_state states_all[] = {
    {"ZEnable", 0, STATES_WORDS(depth_buffer), .id = TSL_STATE_DEPTH_TEST},
    {"FillMode", 1, STATES_WORDS(fill), .id = TSL_STATE_FILL},
    {"ShadeMode", 2, STATES_WORDS(shade), STATES_NOT_FNA},
    {"ZWriteEnable", 3, STATES_OF(BOOL), .id = TSL_STATE_DEPTH_WRITE},
    {"AlphaTestEnable", 4, STATES_OF(BOOL), .id = TSL_STATE_ALPHA_TEST, STATES_NOT_FNA},
    {"LastPixel", 5, STATES_OF(BOOL), STATES_NOT_FNA},
    {"SrcBlend", 6, STATES_WORDS(blend), .id = TSL_STATE_BLEND_SOURCE},
    {"DestBlend", 7, STATES_WORDS(blend), .id = TSL_STATE_BLEND_DESTINATION},
    {"CullMode", 8, STATES_WORDS(cull), .id = TSL_STATE_CULL},
    {"ZFunc", 9, STATES_WORDS(compare), .id = TSL_STATE_DEPTH_FUNC},
    {"AlphaRef", 10, STATES_OF(INT), .id = TSL_STATE_ALPHA_REFERENCE, STATES_NOT_FNA},
    {"AlphaFunc", 11, STATES_WORDS(compare), .id = TSL_STATE_ALPHA_FUNC, STATES_NOT_FNA},
    {"DitherEnable", 12, STATES_OF(BOOL), .id = TSL_STATE_DITHER, STATES_NOT_FNA},
    {"AlphaBlendEnable", 13, STATES_OF(BOOL), .id = TSL_STATE_BLEND},
    {"FogEnable", 14, STATES_OF(BOOL), STATES_NOT_FNA},
    {"SpecularEnable", 15, STATES_OF(BOOL), STATES_NOT_FNA},
    {"FogColor", 16, STATES_OF(COLOR), STATES_NOT_FNA},
    {"FogTableMode", 17, STATES_WORDS(fog), STATES_NOT_FNA},
    {"FogStart", 18, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"FogEnd", 19, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"FogDensity", 20, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"RangeFogEnable", 21, STATES_OF(BOOL), STATES_NOT_FNA},
    {"StencilEnable", 22, STATES_OF(BOOL), .id = TSL_STATE_STENCIL_TEST},
    {"StencilFail", 23, STATES_WORDS(stencil), .id = TSL_STATE_STENCIL_FAIL},
    {"StencilZFail", 24, STATES_WORDS(stencil), .id = TSL_STATE_STENCIL_DEPTH_FAIL},
    {"StencilPass", 25, STATES_WORDS(stencil), .id = TSL_STATE_STENCIL_PASS},
    {"StencilFunc", 26, STATES_WORDS(compare), .id = TSL_STATE_STENCIL_FUNC},
    {"StencilRef", 27, STATES_OF(INT), .id = TSL_STATE_STENCIL_REFERENCE},
    {"StencilMask", 28, STATES_OF(INT), .id = TSL_STATE_STENCIL_READ_MASK},
    {"StencilWriteMask", 29, STATES_OF(INT), .id = TSL_STATE_STENCIL_WRITE_MASK},
    {"TextureFactor", 30, STATES_OF(COLOR), STATES_NOT_FNA},
    {"Wrap0", 31, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap1", 32, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap2", 33, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap3", 34, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap4", 35, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap5", 36, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap6", 37, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap7", 38, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap8", 39, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap9", 40, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap10", 41, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap11", 42, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap12", 43, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap13", 44, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap14", 45, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Wrap15", 46, STATES_BITS(wrap), STATES_NOT_FNA},
    {"Clipping", 47, STATES_OF(BOOL), STATES_NOT_FNA},
    {"Lighting", 48, STATES_OF(BOOL), STATES_NOT_FNA},
    {"Ambient", 49, STATES_OF(COLOR), STATES_NOT_FNA},
    {"FogVertexMode", 50, STATES_WORDS(fog), STATES_NOT_FNA},
    {"ColorVertex", 51, STATES_OF(BOOL), STATES_NOT_FNA},
    {"LocalViewer", 52, STATES_OF(BOOL), STATES_NOT_FNA},
    {"NormalizeNormals", 53, STATES_OF(BOOL), STATES_NOT_FNA},
    {"DiffuseMaterialSource", 54, STATES_WORDS(material), STATES_NOT_FNA},
    {"SpecularMaterialSource", 55, STATES_WORDS(material), STATES_NOT_FNA},
    {"AmbientMaterialSource", 56, STATES_WORDS(material), STATES_NOT_FNA},
    {"EmissiveMaterialSource", 57, STATES_WORDS(material), STATES_NOT_FNA},
    {"VertexBlend", 58, STATES_WORDS(weights), STATES_NOT_FNA},
    {"ClipPlaneEnable", 59, STATES_BITS(planes), .id = TSL_STATE_CLIP_PLANES, STATES_NOT_FNA},
    {"PointSize", 60, STATES_OF(FLOAT), .id = TSL_STATE_POINT_SIZE, STATES_NOT_FNA},
    {"PointSize_Min", 61, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"PointSize_Max", 62, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"PointSpriteEnable", 63, STATES_OF(BOOL), STATES_NOT_FNA},
    {"PointScaleEnable", 64, STATES_OF(BOOL), STATES_NOT_FNA},
    {"PointScale_A", 65, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"PointScale_B", 66, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"PointScale_C", 67, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"MultiSampleAntialias", 68, STATES_OF(BOOL), .id = TSL_STATE_MULTISAMPLE},
    {"MultiSampleMask", 69, STATES_OF(INT), .id = TSL_STATE_SAMPLE_MASK},
    {"PatchEdgeStyle", 70, STATES_WORDS(edge), STATES_NOT_FNA},
    {"DebugMonitorToken", 71, STATES_WORDS(monitor), STATES_NOT_FNA},
    {"IndexedVertexBlendEnable", 72, STATES_OF(BOOL), STATES_NOT_FNA},
    {"ColorWriteEnable", 73, STATES_BITS(channels), .id = TSL_STATE_COLOR_WRITE},
    {"TweenFactor", 74, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"BlendOp", 75, STATES_WORDS(blend_op), .id = TSL_STATE_BLEND_OP},
    {"PositionDegree", 76, STATES_WORDS(degree), STATES_NOT_FNA},
    {"NormalDegree", 77, STATES_WORDS(degree), STATES_NOT_FNA},
    {"ScissorTestEnable", 78, STATES_OF(BOOL), .id = TSL_STATE_SCISSOR_TEST},
    {"SlopeScaleDepthBias", 79, STATES_OF(FLOAT), .id = TSL_STATE_SLOPE_BIAS},
    {"AntialiasedLineEnable", 80, STATES_OF(BOOL), .id = TSL_STATE_SMOOTH_LINES, STATES_NOT_FNA},
    {"MinTessellationLevel", 81, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"MaxTessellationLevel", 82, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"AdaptiveTess_X", 83, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"AdaptiveTess_Y", 84, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"AdaptiveTess_Z", 85, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"AdaptiveTess_W", 86, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"EnableAdaptiveTessellation", 87, STATES_OF(BOOL), STATES_NOT_FNA},
    {"TwoSidedStencilMode", 88, STATES_OF(BOOL), .id = TSL_STATE_STENCIL_TWO_SIDED},
    {"CCW_StencilFail", 89, STATES_WORDS(stencil), .id = TSL_STATE_STENCIL_CCW_FAIL},
    {"CCW_StencilZFail", 90, STATES_WORDS(stencil), .id = TSL_STATE_STENCIL_CCW_DEPTH_FAIL},
    {"CCW_StencilPass", 91, STATES_WORDS(stencil), .id = TSL_STATE_STENCIL_CCW_PASS},
    {"CCW_StencilFunc", 92, STATES_WORDS(compare), .id = TSL_STATE_STENCIL_CCW_FUNC},
    {"ColorWriteEnable1", 93, STATES_BITS(channels), .id = TSL_STATE_COLOR_WRITE_1},
    {"ColorWriteEnable2", 94, STATES_BITS(channels), .id = TSL_STATE_COLOR_WRITE_2},
    {"ColorWriteEnable3", 95, STATES_BITS(channels), .id = TSL_STATE_COLOR_WRITE_3},
    {"BlendFactor", 96, STATES_OF(COLOR), .id = TSL_STATE_BLEND_COLOR},
    {"SRGBWriteEnable", 97, STATES_OF(BOOL), .id = TSL_STATE_SRGB_WRITE, STATES_NOT_FNA},
    {"DepthBias", 98, STATES_OF(FLOAT), .id = TSL_STATE_DEPTH_BIAS},
    {"SeparateAlphaBlendEnable", 99, STATES_OF(BOOL), .id = TSL_STATE_SEPARATE_ALPHA},
    {"SrcBlendAlpha", 100, STATES_WORDS(blend), .id = TSL_STATE_ALPHA_SOURCE},
    {"DestBlendAlpha", 101, STATES_WORDS(blend), .id = TSL_STATE_ALPHA_DESTINATION},
    {"BlendOpAlpha", 102, STATES_WORDS(blend_op), .id = TSL_STATE_ALPHA_OP},

    /* Texture stages */
    {"ColorOp", 103, STATES_WORDS(stage_op), .index_count = 8, STATES_NOT_FNA},
    {"ColorArg0", 104, STATES_BITS(argument), .index_count = 8, STATES_NOT_FNA},
    {"ColorArg1", 105, STATES_BITS(argument), .index_count = 8, STATES_NOT_FNA},
    {"ColorArg2", 106, STATES_BITS(argument), .index_count = 8, STATES_NOT_FNA},
    {"AlphaOp", 107, STATES_WORDS(stage_op), .index_count = 8, STATES_NOT_FNA},
    {"AlphaArg0", 108, STATES_BITS(argument), .index_count = 8, STATES_NOT_FNA},
    {"AlphaArg1", 109, STATES_BITS(argument), .index_count = 8, STATES_NOT_FNA},
    {"AlphaArg2", 110, STATES_BITS(argument), .index_count = 8, STATES_NOT_FNA},
    {"ResultArg", 111, STATES_BITS(argument), .index_count = 8, STATES_NOT_FNA},
    {"BumpEnvMat00", 112, STATES_OF(FLOAT), .index_count = 8, STATES_NOT_FNA},
    {"BumpEnvMat01", 113, STATES_OF(FLOAT), .index_count = 8, STATES_NOT_FNA},
    {"BumpEnvMat10", 114, STATES_OF(FLOAT), .index_count = 8, STATES_NOT_FNA},
    {"BumpEnvMat11", 115, STATES_OF(FLOAT), .index_count = 8, STATES_NOT_FNA},
    {"TexCoordIndex", 116, STATES_BITS(coordinates), .index_count = 8, STATES_NOT_FNA},
    {"BumpEnvLScale", 117, STATES_OF(FLOAT), .index_count = 8, STATES_NOT_FNA},
    {"BumpEnvLOffset", 118, STATES_OF(FLOAT), .index_count = 8, STATES_NOT_FNA},
    {"TextureTransformFlags", 119, STATES_BITS(transform), .index_count = 8, STATES_NOT_FNA},
    {"Constant", 120, STATES_OF(COLOR), .index_count = 8, STATES_NOT_FNA},

    /* Fixed vertex processing */
    {"PatchSegments", 121, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"FVF", 122, STATES_BITS(vertex), STATES_NOT_FNA},
    {"ProjectionTransform", 123, STATES_OF(MATRIX), STATES_NOT_FNA},
    {"ViewTransform", 124, STATES_OF(MATRIX), STATES_NOT_FNA},
    {"WorldTransform", 125, STATES_OF(MATRIX), .index_count = 256, STATES_NOT_FNA},
    {"TextureTransform", 126, STATES_OF(MATRIX), .index_count = 8, STATES_NOT_FNA},
    {"MaterialDiffuse", 127, STATES_OF(FLOAT4), STATES_NOT_FNA},
    {"MaterialAmbient", 128, STATES_OF(FLOAT4), STATES_NOT_FNA},
    {"MaterialSpecular", 129, STATES_OF(FLOAT4), STATES_NOT_FNA},
    {"MaterialEmissive", 130, STATES_OF(FLOAT4), STATES_NOT_FNA},
    {"MaterialPower", 131, STATES_OF(FLOAT), STATES_NOT_FNA},
    {"LightType", 132, STATES_WORDS(light), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightDiffuse", 133, STATES_OF(FLOAT4), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightSpecular", 134, STATES_OF(FLOAT4), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightAmbient", 135, STATES_OF(FLOAT4), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightPosition", 136, STATES_OF(FLOAT3), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightDirection", 137, STATES_OF(FLOAT3), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightRange", 138, STATES_OF(FLOAT), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightFalloff", 139, STATES_OF(FLOAT), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightAttenuation0", 140, STATES_OF(FLOAT), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightAttenuation1", 141, STATES_OF(FLOAT), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightAttenuation2", 142, STATES_OF(FLOAT), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightTheta", 143, STATES_OF(FLOAT), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightPhi", 144, STATES_OF(FLOAT), .index_count = STATES_LIGHTS, STATES_NOT_FNA},
    {"LightEnable", 145, STATES_OF(BOOL), .index_count = STATES_LIGHTS, STATES_NOT_FNA},

    /* Shaders and their registers */
    {"VertexShader", 146, STATES_OF(VERTEX_SHADER)},
    {"PixelShader", 147, STATES_OF(PIXEL_SHADER)},
    {"VertexShaderConstantF", 148, STATES_OF(CONSTANTS), .index_count = 256, STATES_NOT_FNA},
    {"VertexShaderConstantB", 149, STATES_OF(CONSTANTS), .index_count = 16, STATES_NOT_FNA},
    {"VertexShaderConstantI", 150, STATES_OF(CONSTANTS), .index_count = 16, STATES_NOT_FNA},
    {"VertexShaderConstant", 151, STATES_OF(CONSTANTS), .index_count = 256, STATES_NOT_FNA},
    {"VertexShaderConstant1", 152, STATES_OF(CONSTANTS), .index_count = 256, STATES_NOT_FNA},
    {"VertexShaderConstant2", 153, STATES_OF(CONSTANTS), .index_count = 256, STATES_NOT_FNA},
    {"VertexShaderConstant3", 154, STATES_OF(CONSTANTS), .index_count = 256, STATES_NOT_FNA},
    {"VertexShaderConstant4", 155, STATES_OF(CONSTANTS), .index_count = 256, STATES_NOT_FNA},
    {"PixelShaderConstantF", 156, STATES_OF(CONSTANTS), .index_count = 224, STATES_NOT_FNA},
    {"PixelShaderConstantB", 157, STATES_OF(CONSTANTS), .index_count = 16, STATES_NOT_FNA},
    {"PixelShaderConstantI", 158, STATES_OF(CONSTANTS), .index_count = 16, STATES_NOT_FNA},
    {"PixelShaderConstant", 159, STATES_OF(CONSTANTS), .index_count = 224, STATES_NOT_FNA},
    {"PixelShaderConstant1", 160, STATES_OF(CONSTANTS), .index_count = 224, STATES_NOT_FNA},
    {"PixelShaderConstant2", 161, STATES_OF(CONSTANTS), .index_count = 224, STATES_NOT_FNA},
    {"PixelShaderConstant3", 162, STATES_OF(CONSTANTS), .index_count = 224, STATES_NOT_FNA},
    {"PixelShaderConstant4", 163, STATES_OF(CONSTANTS), .index_count = 224, STATES_NOT_FNA},

    /* Samplers */
    {"Texture", 164, STATES_OF(TEXTURE), STATES_SAMPLER},
    {"AddressU", 165, STATES_WORDS(address), .id = TSL_STATE_ADDRESS_U, STATES_SAMPLER},
    {"AddressV", 166, STATES_WORDS(address), .id = TSL_STATE_ADDRESS_V, STATES_SAMPLER},
    {"AddressW", 167, STATES_WORDS(address), .id = TSL_STATE_ADDRESS_W, STATES_SAMPLER},
    {"BorderColor", 168, STATES_OF(COLOR), .id = TSL_STATE_BORDER_COLOR, STATES_SAMPLER, STATES_NOT_FNA},
    {"MagFilter", 169, STATES_WORDS(filter), .id = TSL_STATE_MAG_FILTER, STATES_SAMPLER},
    {"MinFilter", 170, STATES_WORDS(filter), .id = TSL_STATE_MIN_FILTER, STATES_SAMPLER},
    {"MipFilter", 171, STATES_WORDS(filter), .id = TSL_STATE_MIP_FILTER, STATES_SAMPLER},
    {"MipMapLodBias", 172, STATES_OF(FLOAT), .id = TSL_STATE_LOD_BIAS, STATES_SAMPLER},
    {"MaxMipLevel", 173, STATES_OF(INT), .id = TSL_STATE_MAX_MIP_LEVEL, STATES_SAMPLER},
    {"MaxAnisotropy", 174, STATES_OF(INT), .id = TSL_STATE_MAX_ANISOTROPY, STATES_SAMPLER},
    {"SRGBTexture", 175, STATES_OF(BOOL), STATES_SAMPLER, STATES_NOT_FNA},
    {"ElementIndex", 176, STATES_OF(INT), STATES_SAMPLER, STATES_NOT_FNA},
    {"DMapOffset", 177, STATES_OF(INT), STATES_SAMPLER, STATES_NOT_FNA},
    {"Sampler", 178, STATES_OF(SAMPLER), .index_count = STATES_UNITS},
};

static const struct {
    const char *spelling, *name;
} states_aliases[] = {{"MipLodBias", "MipMapLodBias"}, {"MaxLod", "MaxMipLevel"}, {"NPatchMode", "PatchSegments"}};

const tsli_fx_state *tsli_fx_states(size_t *count) {
    *count = TSLI_COUNT(states_all);
    return states_all;
}

const tsli_fx_state *tsli_fx_state_by_number(uint32_t number) {
    return number < TSLI_COUNT(states_all) ? &states_all[number] : NULL;
}

static bool states_same(const char *a, const char *b) {
    return ((*a ^ *b) & ~0x20) == 0 && tsli_same_word(a, b);
}

const tsli_fx_state *tsli_fx_state_by_name(const char *name) {
    for (size_t i = 0; i < TSLI_COUNT(states_aliases); i++) {
        name = states_same(name, states_aliases[i].spelling) ? states_aliases[i].name : name;
    }
    for (size_t i = 0; i < TSLI_COUNT(states_all); i++) {
        if (states_same(name, states_all[i].name)) {
            return &states_all[i];
        }
    }
    return NULL;
}

bool tsli_fx_state_word(const tsli_fx_state *state, const char *word, uint32_t *value) {
    static const tsli_value_word switches[] = {{"False", 0}, {"True", 1}, {0}};
    const tsli_value_word *known = state->type == TSLI_VALUE_BOOL ? switches : state->words;
    for (; known && known->name; known++) {
        if (states_same(word, known->name)) {
            *value = known->value;
            return true;
        }
    }
    return false;
}

static bool states_fna_throws(const tsli_fx_state *state, uint32_t value) {
    if (state->words == states_address) {
        return value > TSL_ADDRESS_CLAMP;
    }
    if (state->words == states_filter) {
        return value > TSL_FILTER_ANISOTROPIC || (value == TSL_FILTER_NONE && state->id != TSL_STATE_MIP_FILTER);
    }
    return state->words == states_blend && value > TSL_FACTOR_INVERSE_BLEND_COLOR;
}

const char *tsli_fna_fault_in_value(const tsli_fx_state *state, uint32_t value) {
    if (states_fna_throws(state, value)) {
        return "throws on";
    }
    bool is_lacking =
        (state->words == states_fill && value == TSL_FILL_POINT) ||
        (state->words == states_depth_buffer && value > 1) ||
        (state->words == states_blend && value > TSL_FACTOR_SOURCE_ALPHA_SATURATE && value < TSL_FACTOR_BLEND_COLOR);
    return is_lacking ? "does not have" : NULL;
}

static const char *states_bits_text(tsli_compiler *c, const tsli_value_word *words, uint32_t bits) {
    tsli_text text = {0};
    for (; words->name; words++) {
        if (words->value != 0 && (bits & words->value) == words->value) {
            tsli_print(c, &text, "%s%s", text.count ? " | " : "", words->name);
            bits &= ~words->value;
        }
    }
    if (bits != 0) {
        tsli_print(c, &text, "%s%lu", text.count ? " | " : "", (unsigned long)bits);
    }
    return text.items;
}

const char *tsli_fx_state_text(tsli_compiler *c, const tsli_fx_state *state, uint32_t bits) {
    if (state->type == TSLI_VALUE_BOOL || (state->words == states_depth_buffer && bits <= 1)) {
        return bits ? "true" : "false";
    }
    if (state->type == TSLI_VALUE_FLOAT) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return tsli_format(c, "%s", tsli_number((double)number).text);
    }
    if (state->is_bits && bits != 0) {
        return states_bits_text(c, state->words, bits);
    }
    /* Direct3D has no None for channels, so fxc would not read that back. */
    for (const tsli_value_word *word = state->words; word && word->name && state->words != states_channels; word++) {
        if (word->value == bits) {
            return word->name;
        }
    }
    return tsli_format(c, state->type == TSLI_VALUE_COLOR || bits > 0xFFFF ? "0x%08lX" : "%lu", (unsigned long)bits);
}
