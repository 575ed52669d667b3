/* Derivatives and mip levels in control flow that neighbouring pixels do not share, in GLSL and in bytecode.
 * TASSEL_SEEDS=FIRST,COUNT in the environment runs other random programs. */
#include "binaries.h"

#include "core/hash.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SEEDS 24

/* x counts pixels, and odd is true for one of each two neighbours. */
#define PIXEL "float x = floor(uv.x * 32), y = floor(uv.y * 32); bool odd = fmod(x, 2) == 1; "

static void expect_on(rig_side side, const compiled *result, const char *body, float even, float odd) {
    static rig_picture picture;
    tsl_error error;
    rig_effect *effect = rig_load(side, result->blob.bytes, result->blob.size, &error);
    assert_that(effect && rig_render(effect, (rig_draw){0}, &picture, &error) == TSL_OK, "%s", error.message);
    rig_free(effect);
    const float got[] = {picture.pixels[0][6][10][0], picture.pixels[0][6][11][0]};
    assert_that(fabsf(got[0] - even) < 1e-3f && fabsf(got[1] - odd) < 1e-3f, "side %d gives %g and %g for %s",
                (int)side, (double)got[0], (double)got[1], body);
}

/* What pixels 10 and 11 of a row give, on every target and with no warning of a loop. */
static void expect(const char *globals, const char *body, float even, float odd) {
    const char *source = text_of("int Three = 3; %s\n" PS "{ " PIXEL "float s = 0; %s }" AS_PS("3_0"), globals, body);
    const compiled *result = compile_well(source);
    expect_on(RIG_GL330, result, body, even, odd);
    expect_on(RIG_ES300, result, body, even, odd);
    result = compile_fx2(source, 0);
    assert_that(!strstr(result->messages, "no bound"), "%s", result->messages);
    expect_on(RIG_MOJO, result, body, even, odd);
}

TEST(an_arm_runs_for_the_neighbours_too) {
    expect("", "if (odd) { x *= 3; s = ddx(x); } return s + x;", 10, 36);
    expect("", "[flatten] if (odd) { x *= 3; s = ddx(x); } else { x *= 5; s = ddx(x); } return s + x;", 55, 36);
    expect("", "[branch] if (odd) { [loop] for (int i = 0; i < Three; i++) { x *= 2; s += ddx(x); } } return s;", 0,
           14);
    expect("float slope(float v) { v *= 4; return ddx(v); }", "return odd ? slope(x) : 7;", 7, 4);
    expect("static float kept; float slope() { kept *= 4; return ddx(kept); }",
           "kept = x; if (odd) s = slope(); return s + kept;", 10, 48);
    expect("", "switch ((int)odd) { case 0: x *= 2; s = ddx(x); break; default: x *= 3; s = ddx(x); break; } return s;",
           2, 3);
}

TEST(a_pixel_that_has_left_stays_in_step) {
    expect("", "if (odd) { x = 0; return -1; } x *= 2; return ddx(x);", 2, -1);
    expect("void slope(inout float v, bool skips) { if (skips) return; v *= 2; v = ddx(v); }",
           "slope(x, odd); return x;", 2, 11);
    expect("", "for (int i = 0; i < 4; i++) { if (odd && i == 1) break; x *= 2; s += ddx(x); } return s + i;", 34, 3);
    expect("", "[loop] for (int i = 0; i < Three; i++) { if (odd) continue; y += x; s += ddx(x * i); } return s + y;",
           39, 6);
    expect("", "[loop] for (int i = 0; i < Three; i++) { if (odd && i == 1) return s; x *= 2; s += ddx(x); } return s;",
           14, 2);
    expect("", "for (int i = 0; i < (odd ? 1 : 3); i++) { x *= 2; s += ddx(x); } return s;", 14, 2);
    expect("", "[unroll(2)] do { x *= 2; s += ddx(x); } while (!odd); return s;", 6, 2);
}

TEST(a_discarded_pixel_stays_in_step) {
    expect("", "clip(odd ? -1 : 1); x *= 2; return ddx(x);", 2, RIG_BLANK);
    expect("void cut(bool is) { if (is) discard; }", "if (x > 10) { cut(odd); } x *= 2; return ddx(x);", 2, RIG_BLANK);
    expect("", "if (odd) { discard; s = ddx(x); } return s + 1;", 1, RIG_BLANK);
}

/* Pixels that run a loop only to keep in step must not hang in it. */
TEST(a_loop_that_was_guarded_still_ends) {
    expect("", "if (odd) { for (float at = 0; at < 4; at += odd) s++; s += ddx(x); } return s;", 0, 5);
    expect("", "for (;;) { if (odd || s > 2) return s + 7; if (x > 20) break; s++; } return ddx(x);", 10, 7);
}

/* llvmpipe allows 65,535 iterations to all the loops of a run, so one that idles away would cut the next short. */
TEST(an_idle_pixel_soon_leaves_a_loop_and_a_busy_one_never_does) {
    const char *source =
        "int Three = 3; float steps(float by) { float n = 0; for (float at = 0; at < 600; at += by) n++;"
        "return n; }" PS "{ " PIXEL "float s = 0; if (odd) s = steps(odd) + ddx(x); clip(odd - 0.5);"
        "s += steps(odd); for (int i = 0; i < Three; i++) s += ddx(x); return s; }" AS_PS("3_0");
    expect_on(RIG_GL330, compile_well(source), source, RIG_BLANK, 1204);
}

TEST(control_flow_that_all_pixels_share_is_left_alone) {
    const char *glsl = compiled_glsl(
        compile_well("sampler S; int Count; bool Tints;" PS "{ float4 c = 0; int i = uv.x; if (!Tints) return i;"
                     "for (i = 0; i < Count; i++) { if (i == 3) continue; c += tex2D(S, uv.xy * i); }"
                     "if (c.a > uv.x) c += tex2Dlod(S, uv); clip(c.a - 0.5); return c; }" AS_PS("3_0")),
        0);
    require(!strstr(glsl, "kept_") && !strstr(glsl, "discarded") && strstr(glsl, "continue;"));
}

TEST(a_bound_that_all_pixels_share_may_come_any_way) {
    const char *const loop =
        "[loop] for (int i = 0; i < n; i++) { if (odd && i) break; x *= 2; s += ddx(x); } return s;";
    static const char *const ways[][2] = {{"static int n;", "n = Three;"},
                                          {"int n;", "n = max(n, 3);"},
                                          {"void start(float v, out int n) { n = Three; }", "int n; start(x, n);"}};
    for (size_t i = 0; i < TEST_COUNT(ways); i++) {
        char body[256];
        snprintf(body, sizeof body, "%s %s", ways[i][1], loop);
        expect(ways[i][0], body, 14, 2);
    }
    expect(
        "",
        "for (int i = 0;; i++) { if (i >= Three || i > 9) break; if (odd && i) break; x *= 2; s += ddx(x); } return s;",
        14, 2);
}

TEST(a_loop_with_no_such_bound_is_right_but_warned_of) {
    const char *source =
        PS "{ " PIXEL "float s = 0; while (s < (odd ? 1 : 13) * (uv.w + 1) / 2) { x *= 2; s += ddx(x); }"
           "return s; }" AS_PS("3_0");
    assert_contains(compile_well(source)->messages, "warning: fxc refuses a derivative in a loop with no bound");
    expect_on(RIG_GL330, compile_well(source), source, 14, 2);
    expect_on(RIG_MOJO, compile_fx2(source, 0), source, 14, 2);
    assert_status(try_fx2(source, TSL_COMPILE_STRICT)->status, TSL_ERROR_FORMAT);
}

/* ---- Random programs, in which every number is whole and so exact ---- */

typedef struct writer {
    FILE *out;
    uint64_t seed, draws;
    uint32_t depth, loops;
    bool is_in_switch, may_call;
} writer;

/* $B is a block, $R the body of a loop, $W that of a case, $C a test, $V a variable, and $I the loop's counter. */
static const char *const statements[] = {"$V += $V - 3;",
                                         "$V = $V - $V + 1;",
                                         "s += ddx($V);",
                                         "s += ddx($V * 2);",
                                         "$V -= ddx($V);",
                                         "if ($C) { $V += 5; return s - $V; }",
                                         "clip(fmod(abs(a + b), 8) - 1);",
                                         "if ($C) $B",
                                         "if ($C) $B else $B",
                                         "LOOP for (int $I = 0; $I < 3; $I++) $R",
                                         "LOOP for (int $I = 0; $I < 3 && $C; $I++) $R",
                                         "{ int $I = 0; LOOP do $R while (++$I < 2); }",
                                         "{ int $I = 0; [unroll(2)] while ($C) $R }",
                                         "switch ((int)fmod(abs($V), 4)) { case 0: $W break; default: $W break; }"};
static const char *const jumps[] = {"if ($C) break;", "if ($C) { $V += 2; continue; }", "if ($C) $B else break;"};
static const char *const conditions[] = {"odd", "!odd", "fmod(abs($V), 4) == 1", "Three > 2", "Three < 2", "y > 9"};

static uint32_t below(writer *w, size_t count) {
    return (uint32_t)(tsli_hash_bytes(&w->seed, sizeof w->seed, ++w->draws) % count);
}

static void expand(writer *w, const char *pattern);

static void put_block(writer *w, char kind, uint32_t count) {
    writer outer = *w;
    w->depth++;
    w->loops += kind == 'R';
    w->is_in_switch = kind == 'W' || (kind == 'B' && w->is_in_switch);
    fputs("{\n", w->out);
    for (; count > 0; count--) {
        uint32_t choice = below(w, 8);
        if (choice < 2 && w->loops > 0 && w->depth < 4) {
            expand(w, jumps[w->is_in_switch ? 0 : below(w, TEST_COUNT(jumps))]);
        } else if (choice == 2 && w->may_call) {
            expand(w, "s += helper($V, b, odd, y);");
        } else {
            expand(w, statements[below(w, w->depth < 3 ? TEST_COUNT(statements) : 7)]);
        }
        fputc('\n', w->out);
    }
    fputs("}", w->out);
    outer.draws = w->draws;
    *w = outer;
}

static void expand(writer *w, const char *pattern) {
    for (; *pattern; pattern++) {
        if (*pattern != '$') {
            fputc(*pattern, w->out);
        } else if (*++pattern == 'C') {
            expand(w, conditions[below(w, TEST_COUNT(conditions))]);
        } else if (*pattern == 'V') {
            fputc("ab"[below(w, 2)], w -> out);
        } else if (*pattern == 'I') {
            fprintf(w->out, "i%u", w->loops);
        } else {
            put_block(w, *pattern, 1 + below(w, 3));
        }
    }
}

/* To free(). */
static char *random_source(uint64_t seed, const char *attribute) {
    char *text = NULL;
    size_t size;
    writer w = {.out = open_memstream(&text, &size), .seed = seed};
    require(w.out);
    fprintf(w.out, "#define LOOP %s\nint Three = 3;\n", attribute);
    fputs("float helper(float a, inout float b, bool odd, float y) { float s = 0;\n", w.out);
    put_block(&w, 'B', 2);
    fputs("return s + a; }\n" PS "{ " PIXEL "float a = x, b = 2 * x - y, s = 0;\n", w.out);
    w.may_call = true;
    put_block(&w, 'B', 3);
    fputs("return float4(s, a, b, ddx(a)); }" AS_PS("3_0"), w.out);
    fclose(w.out);
    return text;
}

/* The bytecode of unrolled loops does not come from the rewriting that GLSL and real loops need, and so judges it. */
TEST(random_programs_agree) {
    char *range = getenv("TASSEL_SEEDS");
    uint64_t first = range ? strtoull(range, &range, 10) : 0, count = range ? strtoull(range + 1, NULL, 10) : SEEDS;
    uint64_t compared = 0;
    for (uint64_t run = 2 * first; run < 2 * (first + count); run++) {
        char *source = random_source(run / 2, run % 2 ? "[loop]" : "[unroll]");
        bool is_flat = true, fits = try_fx2(source, 0)->status != TSL_ERROR_LIMIT;
        const char *difference = fits ? difference_from_glsl(source, 0, &is_flat) : NULL;
        if (difference) {
            puts(source);
        }
        free(source);
        assert_that(!difference, "seed %u: %s", (unsigned)(run / 2), difference);
        compared += !is_flat;
    }
    assert_that(compared >= count, "only %u were compared and not flat", (unsigned)compared);
}

TEST_MAIN(RUN(an_idle_pixel_soon_leaves_a_loop_and_a_busy_one_never_does), RUN(an_arm_runs_for_the_neighbours_too),
          RUN(a_pixel_that_has_left_stays_in_step), RUN(a_discarded_pixel_stays_in_step),
          RUN(a_loop_that_was_guarded_still_ends), RUN(control_flow_that_all_pixels_share_is_left_alone),
          RUN(a_bound_that_all_pixels_share_may_come_any_way), RUN(a_loop_with_no_such_bound_is_right_but_warned_of),
          RUN(random_programs_agree))
