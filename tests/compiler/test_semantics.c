/* Small programs give HLSL's answer on both GLSL targets, at run time and from constants. */
#include "compare/rig.h"
#include "compiler/cases.h"
#include "compiler/compiled.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool gives_answer(const hlsl_case *one, rig_side side, bool is_folded) {
    static rig_picture picture;
    char *source = cases_effect(one, is_folded, "ps_3_0");
    const compiled *result = compile_text(source);
    free(source);
    tsl_error error = result->error;
    rig_effect *effect = result->effect ? rig_load(side, result->blob.bytes, result->blob.size, &error) : NULL;
    bool is_drawn = effect && rig_render(effect, (rig_draw){0}, &picture, &error) == TSL_OK;
    rig_free(effect);
    double red = (double)picture.pixels[0][5][7][0];
    if (is_drawn && fabs(red - one->expect) <= CASES_TOLERANCE) {
        return true;
    }
    printf("'%s' on %s%s: ", one->name, side == RIG_GL330 ? "gl330" : "es300", is_folded ? ", folded" : "");
    if (is_drawn) {
        printf("%g, not %g\n", red, one->expect);
    } else {
        printf("%s\n", error.message);
    }
    return false;
}

static void run_cases(const char *path, size_t count) {
    hlsl_cases cases = cases_read(path);
    assert_int_equal(cases.count, count);
    int wrong = 0;
    for (rig_side side = RIG_GL330; side <= RIG_ES300; side++) {
        for (size_t i = 0; i < 2 * cases.count; i++) {
            wrong += !gives_answer(&cases.items[i / 2], side, i % 2);
        }
    }
    cases_free(&cases);
    assert_int_equal(wrong, 0);
}

TEST(reference_programs_are_right) {
    run_cases("data/hlsl_semantics.json", 56);
}

TEST(corners_are_right) {
    run_cases("data/hlsl_corners.json", 164);
}

/* A default is worked out by the compiler alone, where the driver would fold a constant that stayed in a shader. It
 * refuses only the few programs that write a global, clip or take a derivative. */
static void fold_cases(const char *path, size_t least) {
    hlsl_cases cases = cases_read(path);
    size_t folded = 0;
    for (size_t i = 0; i < cases.count; i++) {
        const hlsl_case *one = &cases.items[i];
        char source[2048];
        snprintf(source, sizeof source,
                 "static const float4 K = float4(-3.5, 2, 0.25, 0.75);\n%s\nfloat4 PS() : COLOR0 { %s }\n"
                 "float Answer = PS().x;" WITH_PS,
                 one->globals, one->body);
        const compiled *result = compile_text(source);
        if (result->status != TSL_OK && strstr(result->messages, "the default of 'Answer' must be a constant")) {
            continue;
        }
        assert_that(result->status == TSL_OK, "'%s': %s", one->name, result->messages);
        float answer = 0;
        assert_ok(tsl_effect_get_floats(result->effect, tsl_effect_find(result->effect, "Answer"), &answer, 1));
        assert_that(fabs((double)answer - one->expect) <= CASES_TOLERANCE, "'%s' folds to %g", one->name,
                    (double)answer);
        folded++;
    }
    cases_free(&cases);
    require(folded >= least);
}

TEST(the_compiler_folds_them_itself) {
    fold_cases("data/hlsl_semantics.json", 55);
    fold_cases("data/hlsl_corners.json", 128);
}

TEST_MAIN(RUN(reference_programs_are_right), RUN(corners_are_right), RUN(the_compiler_folds_them_itself))
