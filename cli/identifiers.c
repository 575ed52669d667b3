#include "identifiers.h"

#include "text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In these lists, each word has a space after it. One that ends in '*' stands for every word that starts so. One that
 * ends in '#' may be followed by the size of a vector or a matrix, such as "3" or "4x3". */

/* To C23, with what GNU C and the commonest headers add. */
static const char c_words[] =
    "__* _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Decimal* _Float* _Generic _Imaginary _Noreturn _Pragma "
    "_Static_assert _Thread_local NULL alignas alignof asm auto bool break case char const constexpr continue default "
    "do double else enum extern false float for goto if inline int linux long main nullptr register restrict return "
    "short signed sizeof static static_assert struct switch thread_local true typedef typeof typeof_unqual union unix "
    "unsigned void volatile while ";

static const char csharp_words[] =
    "__arglist __makeref __reftype __refvalue abstract as base bool break byte case catch char checked class const "
    "continue decimal default delegate do double else enum event explicit extern false finally fixed float for foreach "
    "goto if implicit in int interface internal is lock long namespace new null object operator out override params "
    "private protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch "
    "this throw true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while ";

static const char hlsl_words[] =
    "__* BlendState Buffer ByteAddressBuffer DepthStencilState PixelShader RasterizerState SamplerComparisonState "
    "SamplerState StructuredBuffer Texture1D* Texture2D* Texture3D* TextureCube* VertexShader asm auto bool# break "
    "case catch cbuffer centroid char class column_major compile const const_cast continue default delete discard do "
    "double# dword# dynamic_cast else enum explicit export extern false float# for friend goto groupshared half# if in "
    "inline inout int# interface line lineadj linear long matrix min10float# min12int# min16float# min16int# "
    "min16uint# mutable namespace new nointerpolation noperspective operator out packoffset pass pixelshader point "
    "precise private protected public register reinterpret_cast return row_major sample sampler sampler1D sampler2D "
    "sampler3D samplerCUBE sampler_state shared short signed sizeof snorm stateblock stateblock_state static "
    "static_cast string struct switch tbuffer technique technique10 technique11 template texture texture1D texture2D "
    "texture3D textureCUBE this throw triangle triangleadj true try typedef typename uint# uniform union unorm "
    "unsigned using vector vertexshader virtual void volatile while ";

/* Of GLSL 4.60 and ES 3.00. */
static const char glsl_words[] =
    "GL_* gl_* active asm atomic_uint attribute bool break buffer bvec# case cast centroid class coherent common const "
    "continue default discard dmat# do double dvec# else enum extern external false filter fixed flat float for fvec# "
    "goto half highp hvec# if iimage* image1D* image2D* image3D* imageBuffer imageCube* in inline inout input int "
    "interface invariant isampler* ivec# layout long lowp main mat# mediump namespace noinline noperspective out "
    "output partition patch precise precision public readonly resource restrict return sample sampler1D* sampler2D* "
    "sampler3D* samplerBuffer samplerCube* shared short sizeof smooth static struct subroutine superp switch template "
    "this true typedef uimage* uint uniform union unsigned usampler* using uvec# varying vec# void volatile while "
    "writeonly ";

/* GLSL ES lets no global hide one of its functions. */
static const char glsl_functions[] =
    "abs acos acosh all any asin asinh atan atanh ceil clamp cos cosh cross dFdx dFdy degrees determinant distance dot "
    "equal exp exp2 faceforward floatBitsToInt floatBitsToUint floor fract fwidth greaterThan greaterThanEqual "
    "intBitsToFloat inverse inversesqrt isinf isnan length lessThan lessThanEqual log log2 matrixCompMult max min mix "
    "mod modf normalize not notEqual outerProduct packHalf2x16 packSnorm2x16 packUnorm2x16 pow radians reflect refract "
    "round roundEven sign sin sinh smoothstep sqrt step tan tanh texelFetch* texture textureGrad* textureLod* "
    "textureOffset textureProj* textureSize transpose trunc uintBitsToFloat unpackHalf2x16 unpackSnorm2x16 "
    "unpackUnorm2x16 ";

static bool is_dimension(char c) {
    return c >= '1' && c <= '4';
}

static bool is_type_size(const char *text) {
    return !text[0] || (is_dimension(text[0]) && (!text[1] || (text[1] == 'x' && is_dimension(text[2]) && !text[3])));
}

static bool is_listed(const char *name, const char *words) {
    for (const char *word = words; *word; word = strchr(word, ' ') + 1) {
        size_t length = strcspn(word, " *#");
        if (strncmp(name, word, length) == 0 &&
            (word[length] == '*' || (word[length] == '#' ? is_type_size(name + length) : name[length] == '\0'))) {
            return true;
        }
    }
    return false;
}

bool cli_is_reserved(const char *name, cli_language language) {
    switch (language) {
    case CLI_LANGUAGE_C:
        return is_listed(name, c_words);
    case CLI_LANGUAGE_CSHARP:
        return is_listed(name, csharp_words);
    case CLI_LANGUAGE_HLSL:
        return is_listed(name, hlsl_words);
    case CLI_LANGUAGE_GLSL:
        return is_listed(name, glsl_words) || is_listed(name, glsl_functions) || strstr(name, "__");
    }
    return false;
}

const char *cli_name_fault(const char *name, cli_language language) {
    if (!cli_is_identifier(name)) {
        return "needs letters, digits and underscores, with no digit first, not";
    }
    return cli_is_reserved(name, language) ? "cannot be a word that the language reserves, such as" : NULL;
}

char *cli_identifier_from(const char *text) {
    size_t size = strlen("fx") + strlen(text) * strlen("xFF") + 1;
    char *name = cli_allocate(size, 1);
    size_t length = (size_t)snprintf(name, size, "%s", isdigit((unsigned char)*text) || !*text ? "fx" : "");
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at >= 0x80) {
            length += (size_t)snprintf(name + length, size - length, "x%02X", *at);
        } else {
            name[length++] = (char)(isalnum(*at) ? *at : '_');
        }
    }
    return name;
}

char *cli_csharp_namespace(const char *text) {
    size_t length = strcspn(text, ".");
    char *part = cli_string("%.*s", (int)length, text);
    char *rest = text[length] ? cli_csharp_namespace(text + length + 1) : cli_string("%s", "");
    char *name = NULL;
    if (rest && cli_is_identifier(part)) {
        name =
            cli_string("%s%s%s%s", cli_is_reserved(part, CLI_LANGUAGE_CSHARP) ? "@" : "", part, *rest ? "." : "", rest);
    }
    free(part);
    free(rest);
    return name;
}
