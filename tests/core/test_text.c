#include "core/error.h"
#include "core/hash.h"
#include "core/maths.h"
#include "core/number.h"
#include "core/text.h"
#include "support/test.h"

#include <stdio.h>

TEST(numbers_read_as_far_as_they_go) {
    const struct {
        const char *text;
        size_t length;
        double value;
    } cases[] = {{"-1.5e3x", 6, -1500}, {".5", 2, 0.5}, {"5.", 2, 5},      {"+0.001", 6, 0.001},
                 {"1e", 1, 1},          {"1e+", 1, 1},  {"1.2.3", 3, 1.2}, {"1,5", 1, 1},
                 {"0x10", 1, 0},        {"nan", 0, 0},  {"-.", 0, 0},      {"1e99999999999999999999", 22, HUGE_VAL},
                 {"1e-400", 6, 0},      {"", 0, 0}};
    test_use_comma_locale(true);
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        double value = 0;
        assert_int_equal(tsli_number_read(cases[i].text, strlen(cases[i].text), &value), cases[i].length);
        assert_near(value, cases[i].value, 0);
    }
    test_use_comma_locale(false);
}

TEST(a_far_digit_breaks_a_tie) {
    char text[2000];
    double value = 0;
    int length = snprintf(text, sizeof text, "9007199254740993.%01500d", 0);
    tsli_number_read(text, (size_t)length, &value);
    assert_near(value, 9007199254740992.0, 0);
    text[length - 1] = '1';
    tsli_number_read(text, (size_t)length, &value);
    assert_near(value, 9007199254740994.0, 0);
}

TEST(numbers_print_short_and_read_back) {
    uint64_t random = 1;
    test_use_comma_locale(true);
    assert_string_equal(tsli_number((double)0.1f).text, "0.1");
    assert_string_equal(tsli_number(-1000).text, "-1000");
    assert_string_equal(tsli_number(-HUGE_VAL).text, "-infinity");
    for (int i = 0; i < 2000; i++) {
        double value = tsli_bits_double(tsli_random(&random) & ~(UINT64_C(1) << 52)), back = 0;
        tsli_number_text number = tsli_number(value);
        tsli_number_read(number.text, strlen(number.text), &back);
        assert_near(back, value, 0);
    }
    test_use_comma_locale(false);
}

TEST(words_are_compared_without_their_case) {
    require(tsli_same_word("TexCoord0", "TEXCOORD0") && tsli_same_word("", ""));
    require(!tsli_same_word("a[", "a{") && !tsli_same_word("color", "color0") && !tsli_same_word("color0", "color"));
    assert_int_equal(tsli_spelling_distance("Lerp", "lERP"), 0);
    assert_int_equal(tsli_spelling_distance("lrEp", "lerp"), 1);
    assert_int_equal(tsli_spelling_distance("kitten", "sitting"), 3);
}

TEST(encodings_take_characters_and_nothing_else) {
    for (uint32_t code = 0; code <= 0x110000; code += code < 0x11000 || code > 0x10F000 ? 1 : 97) {
        char text[4];
        size_t length = tsli_utf8_write(text, code);
        bool is_valid = (code < 0xD800 || code > 0xDFFF) && code <= 0x10FFFF;
        assert_int_equal(tsli_utf8_length(text, length), is_valid ? length : 0);
        require(length == 1 || tsli_utf8_length(text, length - 1) == 0);
    }
    require(!tsli_utf8_length("\xC0\x80", 2) && !tsli_utf8_length("\xE0\x9F\xBF", 3) && !tsli_utf8_length("\x80", 1));
    uint32_t code;
    require(tsli_utf16_read("\x3D\xD8\x00\xDE", 4, false, &code) == 4 && code == 0x1F600);
    require(tsli_utf16_read("\xD8\x3D\xDE\x00", 4, true, &code) == 4 && code == 0x1F600);
    require(tsli_utf16_read("\xD8\x3D\xDE\x00", 3, true, &code) == 2 && code == TSLI_REPLACEMENT);
    require(tsli_utf16_read("\x20\xAC", 2, true, &code) == 2 && code == 0x20AC);
}

TEST(a_long_message_is_cut_between_characters) {
    char accents[401] = "";
    for (size_t i = 0; i < 400; i += 2) {
        accents[i] = '\xC3';
        accents[i + 1] = '\xA9';
    }
    tsl_error error;
    assert_status(TSLI_FAIL_AT(&error, TSL_ERROR_FORMAT, 3, 4, "x%s", accents), TSL_ERROR_FORMAT);
    require(error.status == TSL_ERROR_FORMAT && error.line == 3 && error.column == 4);
    assert_string_equal(error.message + strlen(error.message) - 5, "\xC3\xA9...");
}

TEST(statuses_and_the_version_have_text) {
    for (tsl_status status = TSL_OK; status <= TSL_ERROR_CANCELLED; status++) {
        assert_string_not_equal(tsl_status_text(status), tsl_status_text(-1));
    }
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", TSL_VERSION_MAJOR, TSL_VERSION_MINOR, TSL_VERSION_PATCH);
    assert_string_equal(tsl_version(), version);
}

TEST_MAIN(RUN(numbers_read_as_far_as_they_go), RUN(a_far_digit_breaks_a_tie), RUN(numbers_print_short_and_read_back),
          RUN(words_are_compared_without_their_case), RUN(encodings_take_characters_and_nothing_else),
          RUN(a_long_message_is_cut_between_characters), RUN(statuses_and_the_version_have_text))
