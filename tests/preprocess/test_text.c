/* Encodings, line ends and tokens. */
#include "rig.h"

#define BYTES(literal) preprocess_bytes(literal, sizeof(literal) - 1)

TEST(utf8_may_have_a_mark) {
    const outcome *got = BYTES("\xEF\xBB\xBF#define A \"\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80\"\nA");
    assert_string_equal(got->tokens, "\"é€😀\"");
    assert_string_equal(BYTES("\xEF\xBB\xBFx")->places, "main.fx:1:1 main.fx:1:2");
    assert_gives("", "");
}

TEST(utf16_is_read_either_way_round_with_or_without_a_mark) {
    static const uint16_t units[] = {0xFEFF, 'a', '\r', '\n', '"', 0xE9, 0x20AC, 0xD83D, 0xDE00, 0xDC00, '"', 0x1A};
    for (size_t high = 0; high < 2; high++) {
        unsigned char bytes[sizeof units];
        for (size_t i = 0; i < TEST_COUNT(units); i++) {
            bytes[2 * i + high] = (unsigned char)(units[i] >> 8);
            bytes[2 * i + 1 - high] = (unsigned char)units[i];
        }
        for (size_t skip = 0; skip <= 2; skip += 2) {
            const outcome *got = preprocess_bytes(bytes + skip, sizeof bytes - skip);
            assert_string_equal(got->tokens, "a \"é€😀\xEF\xBF\xBD\"");
            assert_contains(got->places, "main.fx:1:1 main.fx:2:1 ");
        }
    }
    assert_string_equal(BYTES("\xFF\xFEx\0\x1A")->tokens, "x");
    assert_refused(BYTES("\xFF\xFEx\0y"), TSL_ERROR_FORMAT, "1:2: error: '\xEF\xBF\xBD' can be used only");
}

TEST(what_is_not_utf8_is_windows_1252) {
    assert_gives("// caf\xE9\n\"\x80\x99\xE9\" /* \xFC */ x", "\"€™é\" x");
    assert_gives("\"\xC3\xA9 \xE9\"", "\"é é\"");
    assert_gives("\"\xC0\xAF \xE0\x80\xAF \xED\xA0\xAF \xF4\xA0\xA1\xA1\"", "\"À¯ à€¯ í\xC2\xA0¯ ô\xC2\xA0¡¡\"");
    assert_gives("x //\xE2\x82", "x");
}

TEST(lines_end_in_any_way) {
    assert_string_equal(preprocess("a\r\n b\rc\n\r\nd\r")->places,
                        "main.fx:1:1 main.fx:2:2 main.fx:3:1 main.fx:5:1 main.fx:5:2");
    assert_gives("#define A 1 \\\r\n + 2\r\nA // c\rb", "1 + 2 b");
}

TEST(padding_at_the_end_is_dropped) {
    const outcome *got = BYTES("a b\r\n\x1A\0\0");
    assert_ok(got->status);
    assert_string_equal(got->tokens, "a b");
    assert_refused(BYTES("ab\n c\0d"), TSL_ERROR_FORMAT, "main.fx:2:3: error: there is a zero byte");
}

TEST(unusual_spaces_are_spaces) {
    assert_gives("a\xC2\xA0x\xA0y\xE3\x80\x80z\xEF\xBB\xBFw\f\vv\xE2\x80\x8Bu", "a x y z w v u");
    assert_gives("\xC2\xA0#\xC2\xA0if 0\nx\n\xA0#endif", "");
}

TEST(splices_join_anything_and_keep_true_columns) {
    const outcome *got = preprocess("fl\\\noat \\\n  x +\\\n= 1e\\\n\\\n-3; /\\\n/ c \\\n more\n\\\ny");
    assert_string_equal(got->tokens, "float x += 1e-3 ; y");
    assert_string_equal(got->places,
                        "main.fx:1:1 main.fx:3:3 main.fx:3:5 main.fx:4:3 main.fx:6:3 main.fx:10:1 main.fx:10:2");
    assert_gives("\"a\\\nb\" \\\n", "\"ab\"");
    assert_gives("// c:\\ \nx", "x");
}

TEST(numbers_are_whole_but_leave_their_swizzles) {
    assert_gives("1.f .5h 1e-3 1.E+3F 0xFFu 017 1. 2.0L 1.#INF 2D", "1.f .5h 1e-3 1.E+3F 0xFFu 017 1. 2.0L 1.#INF 2D");
    assert_gives("1.5.xxx 1.xx 1..rr 0.rrr 1.f.x 1.0f.xy", "1.5 . xxx 1 . xx 1. . rr 0 . rrr 1.f . x 1.0f . xy");
    assert_gives("0xE+1 1e+x 1-2 m._11 a.b", "0xE + 1 1e+x 1 - 2 m . _11 a . b");
}

TEST(operators_take_all_they_can) {
    const char *all = "++ -- && || == != <= >= << >> :: += -= *= /= %= &= |= ^= <<= >>= ( ) [ ] { } , ; ? : ~ ! .";
    assert_gives(all, all);
    assert_gives("a+++b<<<c===d&&=e**f", "a ++ + b << < c == = d && = e * * f");
}

TEST(escapes_are_resolved) {
    assert_gives("\"a\\tb\\\"\\\\\\101\\x41g\\q\\xg\" '\\'' 'a' \"\" \"//\"", "\"a\tb\"\\AAgqxg\" ''' 'a' \"\" \"//\"");
    assert_gives("\"\\xE9 \\xC3\\xA9\"", "\"é é\"");
}

TEST(comments_are_spaces) {
    assert_gives("a/**/b/*/ * / **/c// /*\nd/e", "a b c d / e");
    assert_gives("/* \n */ #define A /* \n */ 1\nA", "1");
    assert_refused(preprocess("a\n  /* b *"), TSL_ERROR_FORMAT, "main.fx:2:3: error: this comment has no end");
}

TEST(each_stray_is_reported) {
    assert_says("a @ b\n\"c\nd 'e\n\\ \nf # \x01 “g", "a b d f g",
                "main.fx:1:3: error: '@' can be used only in a comment or a string\n"
                "main.fx:2:1: error: this string is not closed on its line\n"
                "main.fx:3:3: error: this quote is not closed on its line\n"
                "main.fx:4:1: error: a backslash continues a line only as its very last character\n"
                "main.fx:5:3: error: '#' starts a directive only at the start of a line\n"
                "main.fx:5:5: error: the control character 0x01 cannot be used here\n"
                "main.fx:5:7: error: '“' can be used only in a comment or a string\n");
    assert_refused(preprocess("\"a\\"), TSL_ERROR_FORMAT, "not closed");
}

TEST_MAIN(RUN(utf8_may_have_a_mark), RUN(utf16_is_read_either_way_round_with_or_without_a_mark),
          RUN(what_is_not_utf8_is_windows_1252), RUN(lines_end_in_any_way), RUN(padding_at_the_end_is_dropped),
          RUN(unusual_spaces_are_spaces), RUN(splices_join_anything_and_keep_true_columns),
          RUN(numbers_are_whole_but_leave_their_swizzles), RUN(operators_take_all_they_can), RUN(escapes_are_resolved),
          RUN(comments_are_spaces), RUN(each_stray_is_reported))
