/* Conditions, #line, #error and #pragma. */
#include "rig.h"

static const outcome *condition(const char *expression) {
    char *source = repeated("#define TWO 2\n#define SQUARE(x) ((x) * (x))\n#define HAS defined(TWO)\n#if ", expression,
                            1, "\nyes\n#else\nno\n#endif");
    const outcome *got = preprocess(source);
    free(source);
    return got;
}

TEST(conditions_compute_as_c_does) {
    static const char *const truths[] = {
        "1 + 2 * 3 == 7 && (1 + 2) * 3 == 9 && 7 - 2 - 1 == 4",
        "-7 / 2 == -3 && -7 % 2 == -1 && 7 / -2 == -3 && 7 % -2 == 1 && -6 / -2 == 3",
        "(6 & 3) == 2 && (6 | 3) == 7 && (6 ^ 3) == 5 && ~0 == -1 && !0 == +1 && (1 | 2 ^ 3 & 4) == 3",
        "1 << 4 == 16 && -16 >> 2 == -4 && 1 << 64 == 0 && -1 >> 64 == -1 && ~0u >> 63 == 1",
        "-1 < 0 && -1 > 0u && 1 <= 1 && 1 >= 1 && !(2 <= 1) && !(1 >= 2) && 1 != 2",
        "0x1F == 31 && 017 == 15 && 10UL == 10 && 'A' == 65 && '\\n' == 10 && 0xFFFFFFFFFFFFFFFF > 0",
        "(-9223372036854775807 - 1) / -1 < 0",
        "(1 ? 2 : 3) == 2 && (0 ? 2 : 0 ? 3 : 4) == 4 && (1 ? -1 : 0u) > 0",
        "(1 || 1 / 0) && !(0 && 1 % 0) && (1 ? 1 : 1 / 0) && (0 ? 1 / 0 : 1) && (0 || 2) == 1",
        "defined TWO && defined(SQUARE) && !defined(THREE) && HAS && defined __TASSEL__",
        "SQUARE(TWO + 1) == 9 && THREE == 0 && SQUARE == 0",
    };
    for (size_t i = 0; i < TEST_COUNT(truths); i++) {
        const outcome *got = condition(truths[i]);
        assert_that(strcmp(got->tokens, "yes") == 0 && !*got->messages, "%s: %s", truths[i], got->messages);
    }
    assert_string_equal(condition("1 && 2 > 3")->tokens, "no");
}

TEST(a_wrong_condition_has_one_message) {
    static const char *const cases[][2] = {
        {"", "main.fx:4:2: error: expected a value in the condition, not its end\n"},
        {"1 + * 2", "main.fx:4:9: error: expected a value in the condition, not '*'\n"},
        {"(1", "main.fx:4:6: error: expected ')' in the condition, not its end\n"},
        {"1 ? 2", "main.fx:4:9: error: expected ':' in the condition, not its end\n"},
        {"1.5 > 1", "main.fx:4:5: error: expected a whole number in the condition, not '1.5'\n"},
        {"1 / 0 + 1 / 0", "main.fx:4:7: error: the condition divides by zero\n"},
        {"18446744073709551616", "main.fx:4:5: error: this number has more than 64 bits\n"},
        {"defined 1", "main.fx:4:13: error: expected a name after 'defined' in the condition, not '1'\n"},
        {"defined(A B)", "main.fx:4:15: error: expected ')' in the condition, not 'B'\n"},
        {"unknown(TWO)", "main.fx:4:12: warning: the condition ends before '(', and the rest of the line is ignored\n"},
        {"0 SQUARE(1)", "main.fx:4:7: warning: the condition ends before '(', and the rest of the line is ignored\n"},
        {"true", "main.fx:4:5: note: 'true' counts as 0 in a condition, like any name that is not a macro\n"},
    };
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        const outcome *got = condition(cases[i][0]);
        assert_string_equal(got->messages, cases[i][1]);
        assert_string_equal(got->tokens, "no");
    }
    assert_string_equal(preprocess("#define A 1 2 3\n#if A\nA\n#endif")->tokens, "1 2 3");
}

TEST(conditions_nest_to_a_limit) {
    static const char *const openings[] = {"(", "!", "1 ? ", "0 ? 0 : ", "1 || 1 * ("};
    for (size_t i = 0; i < TEST_COUNT(openings); i++) {
        char *deep = repeated("", openings[i], 1000, "1");
        assert_refused(condition(deep), TSL_ERROR_LIMIT, "the condition nests more than 200 deep");
        free(deep);
    }
    char *wide = repeated("", "(0) || ", 1000, "1");
    assert_string_equal(condition(wide)->tokens, "yes");
    free(wide);
}

TEST(one_branch_is_taken) {
    assert_gives("#if 0\na\n#elif 0\nb\n#elif 1\nc\n#elif 1 / 0\nd\n#else\ne\n#endif\nf", "c f");
    assert_gives("#define A\n#ifdef A\na\n#endif A\n#ifndef A\nb\n#else\nc\n#endif\n # ifndef B\nd\n#endif\n#\n",
                 "a c d");
    assert_gives("#if 0\n#if 1\na\n#else\nb\n#endif\n#ifdef\n#endif\n#else\n#if 1\nc\n#endif\n#endif", "c");
}

TEST(skipped_lines_may_hold_anything) {
    assert_gives("#if 0\ndon't @ \"\n#nonsense 'x\n#error no\n#include <none>\n# 'x\n1 / 2 #endif\n#endif\nx", "x");
    assert_gives("#if 0\n\"/*\" // /*\nit's /*\n#endif\n*/\n/**/ #endif\nx", "x");
}

TEST(groups_must_match) {
    assert_says("#endif\n#else\n#if 1\n#else\n#else\n#elif 1\n#endif\n#if 1\n#ifdef A\n", "",
                "main.fx:1:2: error: this #endif has no #if\n"
                "main.fx:2:2: error: this #else has no #if\n"
                "main.fx:5:2: error: this #else comes after an #else\n"
                "main.fx:6:2: error: this #elif comes after an #else\n"
                "main.fx:8:2: error: this #if has no #endif\n"
                "main.fx:9:2: error: this #if has no #endif\n");
    assert_says("#ifdef A || B\n#else if C\nx\n#endif", "x",
                "main.fx:1:10: warning: the rest of this #ifdef line is ignored\n"
                "main.fx:2:7: warning: the rest of this #else line is ignored\n");
}

TEST(line_renumbers_what_follows) {
    const outcome *got = preprocess("a\n#line 10\nb\n\nc\n#define N 20 \"c:\\\\fx\\new.fx\"\n#line N\n__LINE__\n"
                                    "#line 30\n__FILE__\n# 40 \"b.fx\" 2\nd\n#line 50");
    assert_string_equal(got->tokens, "a b c 20 \"c:\\fx\\new.fx\" d");
    assert_string_equal(got->places, "main.fx:1:1 main.fx:10:1 main.fx:12:1 c:\\fx\\new.fx:20:1 c:\\fx\\new.fx:30:1 "
                                     "b.fx:40:1 b.fx:41:9");
    static const char *const wrong[] = {"#line", "#line x", "#line 1 x", "#line 0x10", "#line 9999999999"};
    for (size_t i = 0; i < TEST_COUNT(wrong); i++) {
        assert_refused(preprocess(wrong[i]), TSL_ERROR_FORMAT, "expected a line number");
    }
}

TEST(errors_say_their_text_and_the_run_goes_on) {
    assert_says("#error  can't do \"this  \n#warning it's old\n#error\n#region\nx", "x",
                "main.fx:1:2: error: #error can't do \"this\n"
                "main.fx:2:2: warning: #warning it's old\n"
                "main.fx:3:2: error: #error\n"
                "main.fx:4:2: error: there is no directive #region\n");
    assert_says("#warning a\033[2J", "", "main.fx:1:2: warning: #warning a [2J\n");
}

TEST(pragmas_are_obeyed_or_ignored) {
    assert_gives("a\n#pragma pack_matrix(row_major)\nb\n#pragma pack_matrix( column_major )\nc", "a b^ c_");
    assert_gives("#define ROWS _Pragma(\"pack_matrix(row_major)\")\na ROWS b", "a b^");
    assert_gives("#pragma warning(disable : 3206)\n#pragma\n#pragma what's @ this\nx", "x");
    assert_says("#define N 3\n#pragma message(\"taps:\\n\" N)\n#pragma pack_matrix(rows)\nx", "x",
                "main.fx:2:9: note: taps: 3\n"
                "main.fx:3:9: warning: pack_matrix takes row_major or column_major, so this line is ignored\n");
}

TEST_MAIN(RUN(conditions_compute_as_c_does), RUN(a_wrong_condition_has_one_message), RUN(conditions_nest_to_a_limit),
          RUN(one_branch_is_taken), RUN(skipped_lines_may_hold_anything), RUN(groups_must_match),
          RUN(line_renumbers_what_follows), RUN(errors_say_their_text_and_the_run_goes_on),
          RUN(pragmas_are_obeyed_or_ignored))
