/* A calibration as text. The format is in docs/formats.md:
 *
 *     file   = "tassel-stick-calibration" version { "center" x y | "gate" x y } "end"
 */
#include "stick/gate.h"

#include "core/error.h"
#include "core/number.h"
#include "core/text.h"

#include <stdio.h>

#define CALIBRATION_MAGIC "tassel-stick-calibration"
#define CALIBRATION_VERSION 1

static size_t calibration_print(char *text, size_t used, const char *word, tsl_vec2 point) {
    return used + (size_t)snprintf(text + used, TSL_STICK_CALIBRATION_TEXT_SIZE - used, "%s %s %s\n", word,
                                   tsli_number((double)point.x).text, tsli_number((double)point.y).text);
}

tsl_status tsl_stick_calibration_save(const tsl_stick_calibration *calibration, char *text, size_t capacity,
                                      tsl_error *error) {
    if (!calibration || !text) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "calibration and text must not be null");
    }
    TSLI_TRY(tsli_stick_calibration_check(calibration, error));
    char whole[TSL_STICK_CALIBRATION_TEXT_SIZE];
    size_t used = (size_t)snprintf(whole, sizeof whole, CALIBRATION_MAGIC " %d\n", CALIBRATION_VERSION);
    used = calibration_print(whole, used, "center", calibration->center);
    for (size_t sector = 0; sector < TSL_STICK_GATE_POINTS; sector++) {
        if (tsli_stick_gate_sector(calibration->gate[sector]) >= 0) {
            used = calibration_print(whole, used, "gate", calibration->gate[sector]);
        }
    }
    used += (size_t)snprintf(whole + used, sizeof whole - used, "end\n");
    if (used >= capacity) {
        return TSLI_FAIL(error, TSL_ERROR_LIMIT, "the text needs a capacity of %u bytes", (unsigned)used + 1);
    }
    memcpy(text, whole, used + 1);
    return TSL_OK;
}

typedef struct calibration_reader {
    const char *text;
    size_t length, at, line_start;
    uint32_t line;
    const char *word; /* the last one read; empty at the end of the text */
    size_t word_length;
    tsl_error *error;
} calibration_reader;

#define CALIBRATION_FAIL(reader, status, ...)             \
    TSLI_FAIL_AT((reader)->error, status, (reader)->line, \
                 (uint32_t)((size_t)((reader)->word - (reader)->text) - (reader)->line_start + 1), __VA_ARGS__)

static bool calibration_is_space(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static void calibration_next_word(calibration_reader *reader) {
    const char *text = reader->text;
    bool in_comment = false;
    for (; reader->at < reader->length; reader->at++) {
        char c = text[reader->at];
        bool before_line_feed = reader->at + 1 < reader->length && text[reader->at + 1] == '\n';
        if (c == '\n' || (c == '\r' && !before_line_feed)) {
            reader->line++;
            reader->line_start = reader->at + 1;
            in_comment = false;
        }
        in_comment |= c == '#';
        if (!in_comment && !calibration_is_space(c)) {
            break;
        }
    }
    reader->word = text + reader->at;
    while (reader->at < reader->length && !calibration_is_space(text[reader->at]) && text[reader->at] != '#') {
        reader->at++;
    }
    reader->word_length = (size_t)(text + reader->at - reader->word);
}

/* `word` is in lower case; the text may be in any. */
static bool calibration_word_is(const calibration_reader *reader, const char *word) {
    if (reader->word_length != strlen(word)) {
        return false;
    }
    for (size_t i = 0; i < reader->word_length; i++) {
        if (tsli_small_letter(reader->word[i]) != word[i]) {
            return false;
        }
    }
    return true;
}

static tsl_status calibration_read_number(calibration_reader *reader, double limit, float *number) {
    calibration_next_word(reader);
    double value = 0;
    if (reader->word_length == 0) {
        return CALIBRATION_FAIL(reader, TSL_ERROR_FORMAT, "the text is cut short: expected a number");
    }
    if (tsli_number_read(reader->word, reader->word_length, &value) != reader->word_length) {
        return CALIBRATION_FAIL(reader, TSL_ERROR_FORMAT, "expected a number, written with a decimal point");
    }
    if (fabs(value) > limit) {
        return CALIBRATION_FAIL(reader, TSL_ERROR_FORMAT, "this number must be within %s of zero",
                                tsli_number(limit).text);
    }
    *number = (float)value;
    return TSL_OK;
}

static tsl_status calibration_read_point(calibration_reader *reader, double limit, tsl_vec2 *point) {
    TSLI_TRY(calibration_read_number(reader, limit, &point->x));
    return calibration_read_number(reader, limit, &point->y);
}

static tsl_status calibration_read_header(calibration_reader *reader) {
    if (reader->length >= 2 && (!memcmp(reader->text, "\xFF\xFE", 2) || !memcmp(reader->text, "\xFE\xFF", 2))) {
        return CALIBRATION_FAIL(reader, TSL_ERROR_FORMAT, "the text is UTF-16: save it as UTF-8");
    }
    if (reader->length >= 3 && !memcmp(reader->text, "\xEF\xBB\xBF", 3)) {
        reader->at = reader->line_start = 3;
    }
    calibration_next_word(reader);
    if (!calibration_word_is(reader, CALIBRATION_MAGIC)) {
        return CALIBRATION_FAIL(reader, TSL_ERROR_FORMAT, "not a stick calibration: expected '" CALIBRATION_MAGIC "'");
    }
    float version = 0;
    TSLI_TRY(calibration_read_number(reader, 1e6, &version));
    if (version != CALIBRATION_VERSION) {
        return CALIBRATION_FAIL(reader, TSL_ERROR_VERSION, "this calibration has version %s, and Tassel %s reads %d",
                                tsli_number((double)version).text, tsl_version(), CALIBRATION_VERSION);
    }
    return TSL_OK;
}

static tsl_status calibration_read_gate(calibration_reader *reader, tsl_stick_calibration *calibration) {
    const calibration_reader start = *reader;
    tsl_vec2 point = {0};
    TSLI_TRY(calibration_read_point(reader, GATE_MAX_REACH, &point));
    int sector = tsli_stick_gate_sector(point);
    if (sector < 0) {
        return CALIBRATION_FAIL(&start, TSL_ERROR_FORMAT, "a gate point must be from 0.4 to 2 away from the centre");
    }
    if (tsli_stick_gate_sector(calibration->gate[sector]) >= 0) {
        return CALIBRATION_FAIL(&start, TSL_ERROR_FORMAT, "an earlier gate point lies in the same sector of the rim");
    }
    calibration->gate[sector] = point;
    return TSL_OK;
}

tsl_status tsl_stick_calibration_load(const char *text, size_t length, tsl_stick_calibration *calibration,
                                      tsl_error *error) {
    if (!text || !calibration) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "text and calibration must not be null");
    }
    calibration_reader reader = {.text = text, .length = length, .line = 1, .word = text, .error = error};
    TSLI_TRY(calibration_read_header(&reader));
    tsl_stick_calibration loaded = {0};
    bool has_center = false;
    for (calibration_next_word(&reader); !calibration_word_is(&reader, "end"); calibration_next_word(&reader)) {
        if (calibration_word_is(&reader, "gate")) {
            TSLI_TRY(calibration_read_gate(&reader, &loaded));
        } else if (!has_center && calibration_word_is(&reader, "center")) {
            TSLI_TRY(calibration_read_point(&reader, GATE_MAX_CENTER, &loaded.center));
            has_center = true;
        } else if (reader.word_length == 0) {
            return CALIBRATION_FAIL(&reader, TSL_ERROR_FORMAT, "the text is cut short: expected 'end'");
        } else {
            return CALIBRATION_FAIL(&reader, TSL_ERROR_FORMAT, "expected %s'gate' or 'end'",
                                    has_center ? "" : "'center', ");
        }
    }
    calibration_next_word(&reader);
    if (reader.word_length > 0) {
        return CALIBRATION_FAIL(&reader, TSL_ERROR_FORMAT, "expected nothing after 'end'");
    }
    *calibration = loaded;
    return TSL_OK;
}
