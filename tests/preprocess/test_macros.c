#include "rig.h"

#include <stdio.h>

TEST(objects_and_functions_expand) {
    assert_gives("#define A B + 1\n#define B 2\nA\n#undef B\nA", "2 + 1 B + 1");
    assert_gives("#define F(x, y) [x|y]\nF(1, (2, 3)) F(,) F /**/\n (a\n,b) F;",
                 "[ 1 | ( 2 , 3 ) ] [ | ] [ a | b ] F ;");
    assert_gives("#define F (x)\n#define G() g\n#define E\nF G() G( ) E G E ()", "( x ) g g G ( )");
    assert_gives("#define F(x) x\n#define OPEN F(1\nOPEN 2) F(F)(3) F(F(F(4)))", "1 2 F ( 3 ) 4");
    assert_gives("#define F(x) x x\n#define ALIAS F\nALIAS(1) F(ALIAS(2))", "1 1 2 2 2 2");
    assert_gives("#define F(x, y) y\nF(@ F(1), 2)", "2");
}

TEST(a_macro_does_not_expand_inside_itself) {
    assert_gives("#define A A B\n#define B A\nA B", "A A A B");
    assert_gives("#define A 1 + A\n#define F(x) x\nF(F(A))", "1 + A");
    assert_gives("#define F(x) x * G\n#define G(x) F(x)\nF(2)(9)", "2 * 9 * G");
}

TEST(variadic_macros_take_the_rest) {
    assert_gives("#define F(a, ...) a(__VA_ARGS__)\nF(f) F(f,) F(f, 1, (2, 3))", "f ( ) f ( ) f ( 1 , ( 2 , 3 ) )");
    assert_gives("#define F(rest...) #rest\nF(a ,b) F()", "\"a ,b\" \"\"");
    assert_gives("#define F(a, ...) f(a, ##__VA_ARGS__)\nF(1) F(1, 2)", "f ( 1 ) f ( 1 , 2 )");
}

TEST(quoting_keeps_the_spelling) {
    assert_gives("#define S(x) # x\n#define A 1\nS(  A+ \"a\\n\"\n'\"' <<=/**/.5f )", "\"A+ \"a\\n\" '\"' <<= .5f\"");
    assert_gives("#define S(x) #x\n#define X(x) S(x)\n#define A(x) (x)+ x\nX(-A( 1))", "\"-(1)+ 1\"");
    assert_gives("#define S(x) #x\nS(\\)", "\"\\\"");
}

TEST(pasting_makes_one_token) {
    const char *paste = "#define P(a, b) a##b\n#define Q(a, b, c) a ## b ## c\n#define N 3\n#define AB done\n";
    char *source =
        repeated(paste, "", 0, "P(tex, 2D) P(t, N) P(A, B) P(+, =) P(,) P(x,) P(,N) Q(0, ., 5f) Q(a,,c) P(x y, z w)");
    assert_gives(source, "tex2D tN done += x 3 0.5f ac x yz w");
    free(source);
    assert_gives("#define R register(t ## 0)\nR", "register ( t0 )");
    assert_gives("#define TINY(n) 1e-##n\nTINY(5)", "1e-5");
}

TEST(a_paste_that_makes_no_token_is_forgiven) {
    assert_gives("#define T(n) n##.Sample(n##Sampler)##; f(##n##)\nT(a)", "a . Sample ( aSampler ) ; f ( a )");
    assert_gives("#define E ## a / ## / ##\nE", "a / /");
}

TEST(tokens_of_a_body_are_placed_at_the_outermost_use) {
    const outcome *got = preprocess("#define A 1\n#define F(x) A x\n  F(\n y A)");
    assert_string_equal(got->places, "main.fx:3:3 main.fx:4:2 main.fx:4:4 main.fx:4:6");
}

TEST(some_macros_are_built_in) {
    assert_gives("#define L __LINE__\n__TASSEL__ __FILE__ __LINE__\nL", "1 \"main.fx\" 2 3");
    tsl_compiler_desc desc = {.source = {.path = "a\\new.fx", .bytes = "__FILE__", .size = 8}};
    assert_string_equal(preprocess_desc(desc, NULL)->tokens, "\"a\\new.fx\"");
}

TEST(the_desc_defines_macros) {
    tsl_define defines[] = {{"A", NULL}, {"B", ""}, {"F(x)", "x\r\n+ x"}, {"S", "\"\xE9\" // c\\"}, {"1", "2"}};
    tsl_compiler_desc desc = {.source = {.bytes = "A B F(2) S", .size = 10}, .defines = defines, .define_count = 4};
    const outcome *got = preprocess_desc(desc, NULL);
    assert_string_equal(got->tokens, "1 2 + 2 \"é\"");
    assert_string_equal(got->depends, "");
    desc.define_count = 5;
    assert_refused(preprocess_desc(desc, NULL), TSL_ERROR_FORMAT, "<defines>:1:1: error: expected the name of a macro");
}

TEST(only_a_different_definition_warns) {
    assert_gives("#define F(x) x+1\n#define F(y) y + 1\nF(2)", "2 + 1");
    assert_says("#define A 1\n#define A 2\nA", "2",
                "main.fx:2:9: warning: the macro 'A' is defined again, differently\n"
                "main.fx:1:9: note: the earlier definition of 'A' is here\n");
    assert_contains(preprocess("#define F(x, y) x\n#define F(y, x) x")->messages, "warning");
    assert_contains(preprocess("#define F() x\n#define F x")->messages, "warning");
}

TEST(a_blank_after_a_backslash_is_pointed_at) {
    assert_says("#define A 1 \\ \n+ 2", "+ 2",
                "main.fx:1:13: warning: a blank or a comment follows this backslash, so the macro ends here\n");
}

TEST(directives_work_among_arguments) {
    assert_gives("#define F(x) [x]\n#define G(x) x\nF(\n#if G(0)\na\n#else\nb\n#endif\n#undef F\n) F", "[ b ] F");
}

TEST(wrong_definitions_are_each_reported) {
    assert_says("#define\n#define defined\n#define F(a, a)\n#define F(a,)\n#define F(a b)\n#define F(..., a)\n"
                "#define F(a) #b\n#undef 1\nF",
                "F",
                "main.fx:1:8: error: expected the name of a macro\n"
                "main.fx:2:9: error: expected the name of a macro\n"
                "main.fx:3:14: error: the macro has two parameters named 'a'\n"
                "main.fx:4:13: error: expected the name of a parameter\n"
                "main.fx:5:13: error: expected ')' after the macro's parameters\n"
                "main.fx:6:14: error: expected ')' after the macro's parameters\n"
                "main.fx:7:14: error: '#' must be followed by one of the macro's parameters\n"
                "main.fx:8:8: error: expected the name of a macro\n");
}

TEST(wrong_uses_are_each_reported) {
    assert_says("#define N()\n#define F(a)\n#define V(a, b, ...)\nN(1) F(1, 2) V(1) x F(", "x",
                "main.fx:4:1: error: the macro 'N' takes 0 arguments, not 1\n"
                "main.fx:4:6: error: the macro 'F' takes 1 argument, not 2\n"
                "main.fx:4:14: error: the macro 'V' takes at least 2 arguments, not 1\n"
                "main.fx:4:21: error: the arguments of the macro 'F' have no ')'\n");
}

/* `count` macros, each of which is `uses` times the one before, and a use of the last. */
static const outcome *chain(const char *first, int count, int uses) {
    static char source[16384];
    int length = snprintf(source, sizeof source, "#define M0 %s", first);
    for (int i = 1; i <= count; i++) {
        length += snprintf(source + length, sizeof source - (size_t)length, "\n#define M%d", i);
        for (int use = 0; use < uses; use++) {
            length += snprintf(source + length, sizeof source - (size_t)length, " M%d", i - 1);
        }
    }
    snprintf(source + length, sizeof source - (size_t)length, "\nM%d", count);
    return preprocess(source);
}

static const outcome *nested(const char *definitions, size_t depth) {
    char *opening = repeated(definitions, "F(", depth, "x"), *source = repeated(opening, ")", depth, "");
    const outcome *got = preprocess(source);
    free(opening);
    free(source);
    return got;
}

TEST(nesting_has_a_limit) {
    assert_string_equal(chain("x", 199, 1)->tokens, "x");
    assert_refused(chain("x", 200, 1), TSL_ERROR_LIMIT, "main.fx:202:1: error: macros nest more than 200 deep");
    assert_string_equal(nested("#define F(x) x\n", 200)->tokens, "x");
    assert_refused(nested("#define F(x) x\n", 201), TSL_ERROR_LIMIT, "macros nest more than 200 deep");
}

TEST(bombs_meet_the_limit) {
    const char *message = "macros expand to more than 4000000 tokens";
    assert_ok(chain("x", 5, 10)->status);
    assert_refused(chain("x", 30, 10), TSL_ERROR_LIMIT, message);
    assert_refused(chain("", 30, 10), TSL_ERROR_LIMIT, message);
    assert_refused(nested("#define F(x) x x\n", 60), TSL_ERROR_LIMIT, message);
    assert_refused(nested("#define P(x) x##x\n#define F(x) P(x)\n", 60), TSL_ERROR_LIMIT, message);
    assert_refused(nested("#define S(x) #x\n#define F(x) S(x)\n", 60), TSL_ERROR_LIMIT, message);
}

TEST(parameters_have_a_limit) {
    char source[4096] = "#define F(";
    for (int i = 0; i < 257; i++) {
        snprintf(source + strlen(source), 8, "p%d,", i);
    }
    assert_refused(preprocess(source), TSL_ERROR_LIMIT, "a macro has at most 256 parameters");
}

TEST_MAIN(RUN(objects_and_functions_expand), RUN(a_macro_does_not_expand_inside_itself),
          RUN(variadic_macros_take_the_rest), RUN(quoting_keeps_the_spelling), RUN(pasting_makes_one_token),
          RUN(a_paste_that_makes_no_token_is_forgiven), RUN(tokens_of_a_body_are_placed_at_the_outermost_use),
          RUN(some_macros_are_built_in), RUN(the_desc_defines_macros), RUN(only_a_different_definition_warns),
          RUN(a_blank_after_a_backslash_is_pointed_at), RUN(directives_work_among_arguments),
          RUN(wrong_definitions_are_each_reported), RUN(wrong_uses_are_each_reported), RUN(nesting_has_a_limit),
          RUN(bombs_meet_the_limit), RUN(parameters_have_a_limit))
