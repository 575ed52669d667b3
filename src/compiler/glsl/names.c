/* Keeping the author's names, unless GLSL or something else has them. */
#include "compiler/glsl/glsl.h"

#include <stdlib.h>

#define NAMES_LONGEST 200 /* GLSL ES stops at 1024, and WebGL at less */

enum { NAMES_FREE = 1, NAMES_RESERVED, NAMES_TAKEN };

/* The keywords and built-in functions of all three targets, but for the families below. In strcmp's order. */
/* clang-format off */
static const char *const names_reserved[] = {
    "EmitVertex", "EndPrimitive", "VULKAN", "abs", "acos", "acosh", "active", "all", "allInvocations",
    "allInvocationsEqual", "any", "anyInvocation", "asin", "asinh", "asm", "atan", "atanh", "atomicAdd", "atomicAnd",
    "atomicCompSwap", "atomicCounter", "atomicCounterDecrement", "atomicCounterIncrement", "atomicExchange",
    "atomicMax", "atomicMin", "atomicOr", "atomicXor", "atomic_uint", "attribute", "barrier", "bitCount",
    "bitfieldExtract", "bitfieldInsert", "bitfieldReverse", "bool", "break", "buffer", "case", "cast", "ceil",
    "centroid", "clamp", "class", "coherent", "common", "const", "continue", "cos", "cosh", "cross", "dFdx",
    "dFdxCoarse", "dFdxFine", "dFdy", "dFdyCoarse", "dFdyFine", "default", "degrees", "demote", "determinant",
    "devicecoherent", "discard", "distance", "do", "dot", "double", "else", "enum", "equal", "exp", "exp2", "extern",
    "external", "faceforward", "false", "filter", "findLSB", "findMSB", "fixed", "flat", "float", "floatBitsToInt",
    "floatBitsToUint", "floor", "fma", "for", "fract", "frexp", "ftransform", "fwidth", "fwidthCoarse", "fwidthFine",
    "goto", "greaterThan", "greaterThanEqual", "groupMemoryBarrier", "half", "highp", "if", "imageLoad", "imageSamples",
    "imageSize", "imageStore", "imulExtended", "in", "inline", "inout", "input", "int", "intBitsToFloat", "interface",
    "interpolateAtCentroid", "interpolateAtOffset", "interpolateAtSample", "invariant", "inverse", "inversesqrt",
    "isinf", "isnan", "layout", "ldexp", "length", "lessThan", "lessThanEqual", "log", "log2", "long", "lowp", "main",
    "matrixCompMult", "max", "mediump", "memoryBarrier", "min", "mix", "mod", "modf", "namespace", "noinline", "noise1",
    "noise2", "noise3", "noise4", "nonprivate", "nonuniformEXT", "noperspective", "normalize", "not", "notEqual", "out",
    "outerProduct", "output", "packDouble2x32", "packHalf2x16", "packSnorm2x16", "packSnorm4x8", "packUnorm2x16",
    "packUnorm4x8", "packed", "partition", "patch", "pow", "precise", "precision", "public", "queuefamilycoherent",
    "radians", "readonly", "reflect", "refract", "resource", "restrict", "return", "round", "roundEven", "row_major",
    "sample", "sampler", "samplerShadow", "shadercallcoherent", "shared", "short", "sign", "sin", "sinh", "sizeof",
    "smooth", "smoothstep", "sqrt", "static", "step", "struct", "subgroupcoherent",
    "subpassLoad", "subroutine", "superp", "switch", "tan", "tanh", "template", "texelFetch", "texelFetchOffset",
    "texture", "textureGather", "textureGatherOffset", "textureGatherOffsets", "textureGrad", "textureGradOffset",
    "textureLod", "textureLodOffset", "textureOffset", "textureProj", "textureProjGrad", "textureProjGradOffset",
    "textureProjLod", "textureProjLodOffset", "textureProjOffset", "textureQueryLOD", "textureQueryLevels",
    "textureQueryLod", "textureSamples", "textureSize", "this", "transpose", "true", "trunc", "typedef", "uaddCarry",
    "uint", "uintBitsToFloat", "umulExtended", "uniform", "union", "unpackDouble2x32", "unpackHalf2x16",
    "unpackSnorm2x16", "unpackSnorm4x8", "unpackUnorm2x16", "unpackUnorm4x8", "unsigned", "using", "usubBorrow",
    "varying", "void", "volatile", "while", "workgroupcoherent", "writeonly"
};
/* clang-format on */

static int names_compare(const void *text, const void *entry) {
    return strcmp(text, *(const char *const *)entry);
}

/* What follows `prefix`, or null if the text does not start with it. */
static const char *names_after(const char *text, const char *prefix) {
    while (*prefix && *text == *prefix) {
        text++;
        prefix++;
    }
    return *prefix ? NULL : text;
}

/* Such as vec3, mat2x4, samplerCube and texture2DLod. */
static bool names_in_family(const char *text) {
    static const char *const stems[] = {"sampler", "image", "texture", "shadow", "subpass"};
    static const char *const shapes[] = {"1D", "2D", "3D", "Cube", "Buffer", "External", "Input"};
    const char *size = names_after(text, text[0] == 'v' ? "vec" : "mat");
    if (size) {
        return size[0] >= '2' && size[0] <= '4' && (!size[1] || (size[1] == 'x' && strlen(size) == 3));
    }
    for (size_t i = 0; i < TSLI_COUNT(stems); i++) {
        const char *rest = names_after(text, stems[i]);
        for (size_t j = 0; rest && j < TSLI_COUNT(shapes); j++) {
            if (names_after(rest, shapes[j])) {
                return true;
            }
        }
    }
    return false;
}

/* Ports such as v_TEXCOORD0, and temporaries such as _1. */
static bool names_is_ours(const tsli_name *name) {
    const char *text = name->text;
    char last = text[name->length - 1];
    return last >= '0' && last <= '9' &&
           (text[0] == '_' ? strspn(text + 1, "0123456789") == name->length - 1
                           : strchr("avo", text[0]) && text[1] == '_' && text[2] >= 'A' && text[2] <= 'Z');
}

static tsli_name *names_look_up(tsli_glsl *g, const char *text) {
    tsli_name *name = tsli_intern(g->c, text, strlen(text));
    if (!name->claim) {
        bool is_reserved = bsearch(text, names_reserved, TSLI_COUNT(names_reserved), sizeof text, names_compare) ||
                           names_in_family(text) || (strchr("bdfhiu", text[0]) && names_in_family(text + 1)) ||
                           names_is_ours(name);
        name->claim = is_reserved ? NAMES_RESERVED : NAMES_FREE;
    }
    return name;
}

/* Without two underscores in a row, a prefix that is not the author's to use, or an excess of length. The punctuation
 * of a path such as `light.map` or `Base::size` becomes underscores. */
static const char *names_tidy(tsli_compiler *c, const char *text) {
    static const char *const prefixes[] = {"gl_", "GL_", "webgl_", "_webgl_", "tsl_", "TSL_", "hlsl_"};
    static const char separators[] = "_.:[]";
    if (strstr(text, "__") || strpbrk(text, separators + 1) || strlen(text) > NAMES_LONGEST) {
        tsli_text tidy = {0};
        tsli_put(c, &tidy, "");
        while (*text && tidy.count < NAMES_LONGEST) {
            size_t run = strspn(text, separators);
            tsli_put_bytes(c, &tidy, run > 0 ? "_" : text, 1);
            text += TSLI_MAX(run, 1);
        }
        text = tidy.items;
    }
    for (size_t i = 0; i < TSLI_COUNT(prefixes); i++) {
        if (names_after(text, prefixes[i])) {
            return tsli_format(c, "my%s", text);
        }
    }
    return text;
}

tsli_name *tsli_glsl_allowed(tsli_glsl *g, const char *wanted) {
    tsli_name *name = names_look_up(g, names_tidy(g->c, wanted));
    if (name->claim != NAMES_RESERVED) {
        return name;
    }
    /* A longer name of a family may be reserved too, but none ends in an underscore. */
    const char *text = tsli_format(g->c, "%s%s", name->text, name->text[name->length - 1] == '_' ? "x_" : "_");
    name = tsli_intern(g->c, text, strlen(text));
    name->claim = name->claim == NAMES_TAKEN ? NAMES_TAKEN : NAMES_FREE;
    return name;
}

const char *tsli_glsl_claim(tsli_glsl *g, const char *wanted, tsli_names *scope) {
    tsli_name *first = tsli_glsl_allowed(g, wanted), *name = first;
    const char *joint = first->text[first->length - 1] == '_' ? "" : "_";
    for (uint32_t number = 2; name->claim == NAMES_TAKEN; number = number < 9 ? number + 1 : 10 + g->renamed++) {
        name = tsli_glsl_allowed(g, tsli_format(g->c, "%s%s%u", first->text, joint, number));
    }
    name->claim = NAMES_TAKEN;
    if (scope) {
        TSLI_PUSH(g->c, scope, name);
    }
    return name->text;
}

void tsli_glsl_release(tsli_names *scope, uint32_t kept) {
    while (scope->count > kept) {
        scope->items[--scope->count]->claim = NAMES_FREE;
    }
}

tsli_glsl_variable *tsli_glsl_about(tsli_glsl *g, const tsli_variable *variable) {
    while (g->variables.count <= variable->id) {
        TSLI_PUSH(g->c, &g->variables, (tsli_glsl_variable){0});
    }
    return &g->variables.items[variable->id];
}
