#include "compiler/check/guess.h"

/* Much shader code is brought over from GLSL. */
static const struct {
    const char *glsl, *hlsl;
} guess_translations[] = {{"vec2", "float2"},   {"vec3", "float3"},       {"vec4", "float4"},
                          {"mat2", "float2x2"}, {"mat3", "float3x3"},     {"mat4", "float4x4"},
                          {"mix", "lerp"},      {"fract", "frac"},        {"dFdx", "ddx"},
                          {"dFdy", "ddy"},      {"inversesqrt", "rsqrt"}, {"textureLod", "tex2Dlod"}};

tsli_guess tsli_guess_start(tsli_checker *k, const char *typed) {
    tsli_guess guess = {.c = k->c, .typed = typed};
    /* A message that repeats is not counted as an error, so a macro could ask for guesses without end. */
    size_t length = strlen(typed);
    if (length <= TSLI_LONGEST_SPELLING && k->guess_count++ < TSLI_MAX_ERRORS) {
        guess.bound = 1 + (int)TSLI_MIN(length / 3, 3);
    }
    for (size_t i = 0; i < TSLI_COUNT(guess_translations); i++) {
        if (strcmp(typed, guess_translations[i].glsl) == 0) {
            guess.best = guess_translations[i].hlsl;
            guess.bound = 0;
        }
    }
    return guess;
}

void tsli_guess_offer(tsli_guess *guess, const char *name) {
    int distance = guess->bound > 0 ? tsli_spelling_distance(guess->typed, name) : 0;
    if (distance < guess->bound) {
        guess->bound = distance;
        guess->best = name;
    }
}

const char *tsli_guess_text(const tsli_guess *guess) {
    return guess->best ? tsli_format(guess->c, "; did you mean '%s'?", guess->best) : "";
}
