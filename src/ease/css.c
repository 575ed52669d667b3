/* The grammar of CSS Easing Functions Level 2, and the named curves beside it. */
#include "core/maths.h"
#include "ease/css_reader.h"
#include "ease/curve.h"
#include "ease/names.h"

#define CSS_MAX_LENGTH (1 << 20)
#define CSS_MAX_STOPS 10000
/* Up to here a float counts every step. */
#define CSS_MAX_STEPS 10000000

static tsl_status css_read_plain_number(css_reader *reader, const char *wanted, css_number *number) {
    TSLI_TRY(tsli_css_read_number(reader, wanted, number));
    if (number->is_percentage) {
        return CSS_FAIL(reader, TSL_ERROR_FORMAT, number->at, "expected %s, not a percentage", wanted);
    }
    return TSL_OK;
}

static tsl_status css_expect(css_reader *reader, char mark, const char *wanted) {
    return tsli_css_take(reader, mark) ? TSL_OK : CSS_FAIL(reader, TSL_ERROR_FORMAT, reader->at, "expected %s", wanted);
}

static tsl_status css_expect_end(const css_reader *reader) {
    if (reader->at < reader->length) {
        return CSS_FAIL(reader, TSL_ERROR_FORMAT, reader->at, "unexpected text after the curve");
    }
    return TSL_OK;
}

/* cubic-bezier( <number [0,1]> , <number> , <number [0,1]> , <number> ) */
static tsl_status css_read_bezier(css_reader *reader, const tsl_allocator *allocator, tsl_curve **curve) {
    double points[4];
    for (int i = 0; i < 4; i++) {
        css_number number;
        TSLI_TRY(css_read_plain_number(reader, "a number", &number));
        if (i % 2 == 0 && (number.value < 0 || number.value > 1)) {
            return CSS_FAIL(reader, TSL_ERROR_FORMAT, number.at, "x%d must be from 0 to 1", i / 2 + 1);
        }
        points[i] = number.value;
        TSLI_TRY(i < 3 ? css_expect(reader, ',', "',': cubic-bezier() takes four numbers")
                       : css_expect(reader, ')', "')' after four numbers"));
    }
    TSLI_TRY(css_expect_end(reader));
    TSLI_TRY(tsli_curve_allocate(allocator, CURVE_BEZIER, 0, curve, reader->error));
    tsli_bezier_init(&(*curve)->bezier, points);
    return TSL_OK;
}

/* <step-position>, as the jumps that it puts at t = 0 and t = 1 */
static tsl_status css_read_position(css_reader *reader, int *at_start, int *at_end) {
    static const struct {
        const char *word;
        int at_start, at_end;
    } positions[] = {{"jump-start", 1, 0}, {"start", 1, 0},     {"jump-end", 0, 1},
                     {"end", 0, 1},        {"jump-none", 0, 0}, {"jump-both", 1, 1}};
    for (size_t i = 0; i < TSLI_COUNT(positions); i++) {
        if (tsli_css_take_word(reader, positions[i].word)) {
            *at_start = positions[i].at_start;
            *at_end = positions[i].at_end;
            return TSL_OK;
        }
    }
    return CSS_FAIL(reader, TSL_ERROR_FORMAT, reader->at,
                    "expected jump-start, jump-end, jump-none, jump-both, start or end");
}

/* steps( <integer> [ , <step-position> ]? ) */
static tsl_status css_read_steps(css_reader *reader, const tsl_allocator *allocator, tsl_curve **curve) {
    css_number count;
    TSLI_TRY(css_read_plain_number(reader, "the number of steps", &count));
    if (!count.is_whole || count.value < 1) {
        return CSS_FAIL(reader, TSL_ERROR_FORMAT, count.at, "the number of steps must be 1 or more, in digits alone");
    }
    if (count.value > CSS_MAX_STEPS) {
        return CSS_FAIL(reader, TSL_ERROR_LIMIT, count.at, "there may be at most %d steps", CSS_MAX_STEPS);
    }
    int at_start = 0, at_end = 1;
    bool has_position = tsli_css_take(reader, ',');
    if (has_position) {
        TSLI_TRY(css_read_position(reader, &at_start, &at_end));
    }
    int jumps = (int)count.value - 1 + at_start + at_end;
    if (jumps == 0) {
        return CSS_FAIL(reader, TSL_ERROR_FORMAT, count.at, "jump-none needs at least 2 steps");
    }
    TSLI_TRY(css_expect(reader, ')', has_position ? "')'" : "',' or ')'"));
    TSLI_TRY(css_expect_end(reader));
    TSLI_TRY(tsli_curve_allocate(allocator, CURVE_STEPS, 0, curve, reader->error));
    (*curve)->steps = (curve_steps){(float)count.value, (float)at_start, (float)jumps};
    return TSL_OK;
}

static bool css_is_stop_over(css_reader ahead) {
    return ahead.at == ahead.length || tsli_css_take(&ahead, ',') || tsli_css_take(&ahead, ')');
}

/* <number> && <percentage>{0,2}
 * Two percentages make two stops. With none, t is NaN for now. */
static tsl_status css_read_stop(css_reader *reader, curve_stop stops[2], size_t *count) {
    size_t start = reader->at, percentages = 0, percentages_before = 0;
    bool has_value = false;
    stops[0].t = (double)NAN;
    do {
        css_number number;
        TSLI_TRY(tsli_css_read_number(reader, has_value ? "a percentage, ',' or ')'" : "a number", &number));
        if (!number.is_percentage && has_value) {
            return CSS_FAIL(reader, TSL_ERROR_FORMAT, number.at, "a stop has one number: is a ',' or '%%' missing?");
        }
        if (!number.is_percentage) {
            has_value = true;
            percentages_before = percentages;
            stops[0].value = stops[1].value = number.value;
        } else if (percentages == 2 || percentages_before > 0) {
            return CSS_FAIL(reader, TSL_ERROR_FORMAT, number.at, "a stop has at most two percentages, side by side");
        } else {
            stops[percentages++].t = number.value / 100;
        }
    } while (!css_is_stop_over(*reader));
    *count = TSLI_MAX(percentages, 1);
    return has_value ? TSL_OK
                     : CSS_FAIL(reader, TSL_ERROR_FORMAT, start, "a stop needs a number beside its percentage");
}

/* linear( <stop> [ , <stop> ]+ )
 * With no `room` it only checks and counts. */
static tsl_status css_read_stops(css_reader reader, curve_stop *stops, size_t room, size_t *total) {
    size_t written = 0;
    *total = 0;
    do {
        if (written++ == CSS_MAX_STOPS) {
            return CSS_FAIL(&reader, TSL_ERROR_LIMIT, reader.at, "there may be at most %d stops", CSS_MAX_STOPS);
        }
        curve_stop read[2] = {{0}};
        size_t count = 0;
        TSLI_TRY(css_read_stop(&reader, read, &count));
        if (*total < room) {
            memcpy(stops + *total, read, count * sizeof *read);
        }
        *total += count;
    } while (tsli_css_take(&reader, ','));
    if (written < 2) {
        return CSS_FAIL(&reader, TSL_ERROR_FORMAT, reader.at, "expected ',': linear() needs at least two stops");
    }
    TSLI_TRY(css_expect(&reader, ')', "',' or ')'"));
    return css_expect_end(&reader);
}

/* The ends default to 0 and 1, no stop comes before an earlier one, and those without a t are spread evenly. */
static void css_place_stops(curve_stop *stops, size_t count) {
    stops[0].t = isnan(stops[0].t) ? 0 : stops[0].t;
    stops[count - 1].t = isnan(stops[count - 1].t) ? 1 : stops[count - 1].t;
    for (size_t placed = 0, i = 1; i < count; i++) {
        if (isnan(stops[i].t)) {
            continue;
        }
        double low = stops[placed].t;
        stops[i].t = TSLI_MAX(stops[i].t, low);
        for (size_t between = placed + 1; between < i; between++) {
            stops[between].t = low + (stops[i].t - low) * (double)(between - placed) / (double)(i - placed);
        }
        placed = i;
    }
    /* So that a t of 0.7f is at 70%, not just before it. */
    for (size_t i = 0; i < count; i++) {
        stops[i].t = tsli_round_to_float(stops[i].t);
    }
}

static tsl_status css_read_linear(const css_reader *reader, const tsl_allocator *allocator, tsl_curve **curve) {
    size_t count;
    TSLI_TRY(css_read_stops(*reader, NULL, 0, &count));
    TSLI_TRY(tsli_curve_allocate(allocator, CURVE_STOPS, count, curve, reader->error));
    (void)css_read_stops(*reader, (*curve)->stops, count, &count);
    css_place_stops((*curve)->stops, count);
    return TSL_OK;
}

/* A name may have spaces in it, so it is all the words that come next. Returns its length. */
static size_t css_skip_name(css_reader *reader) {
    size_t start = reader->at, length = 0;
    for (size_t word; (word = tsli_css_word_length(reader)) > 0; tsli_css_skip(reader, word)) {
        length = reader->at + word - start;
    }
    return length;
}

static tsl_status css_read_name(css_reader *reader, const tsl_allocator *allocator, tsl_curve **curve) {
    static const char *const others[] = {"ease",     "ease-in",        "ease-out", "ease-in-out", "step-start",
                                         "step-end", "cubic-bezier()", "steps()",  "linear()",    NULL};
    size_t start = reader->at, length = css_skip_name(reader);
    if (length == 0) {
        return CSS_FAIL(reader, TSL_ERROR_FORMAT, start, "expected a curve, such as quad-out or cubic-bezier()");
    }
    tsl_curve_desc desc = {.allocator = allocator};
    if (!tsli_ease_find(reader->text + start, length, &desc.ease)) {
        css_place place = tsli_css_place(reader, start);
        return tsli_ease_refuse_name(reader->text + start, length, others, place.line, place.column, reader->error);
    }
    TSLI_TRY(css_expect_end(reader));
    return tsl_curve_create(&desc, curve, reader->error);
}

static bool css_is_name(css_reader ahead) {
    const char *text = ahead.text + ahead.at;
    tsl_ease ease;
    return tsli_ease_find(text, css_skip_name(&ahead), &ease);
}

/* Puts the function that a keyword stands for in its place. "Ease In Quad" only starts like one. */
static tsl_status css_expand_keyword(css_reader *reader) {
    static const char *const keywords[][2] = {
        {"ease", "cubic-bezier(0.25, 0.1, 0.25, 1)"},
        {"ease-in", "cubic-bezier(0.42, 0, 1, 1)"},
        {"ease-out", "cubic-bezier(0, 0, 0.58, 1)"},
        {"ease-in-out", "cubic-bezier(0.42, 0, 0.58, 1)"},
        {"step-start", "steps(1, start)"},
        {"step-end", "steps(1, end)"},
    };
    for (size_t i = 0; i < TSLI_COUNT(keywords); i++) {
        css_reader after = *reader;
        if (tsli_css_take_word(&after, keywords[i][0]) && !css_is_name(*reader)) {
            TSLI_TRY(css_expect_end(&after));
            *reader = (css_reader){keywords[i][1], strlen(keywords[i][1]), 0, reader->error};
            break;
        }
    }
    return TSL_OK;
}

tsl_status tsl_curve_parse(const char *text, size_t length, const tsl_allocator *allocator, tsl_curve **curve,
                           tsl_error *error) {
    if (!curve || (!text && length > 0)) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "text and curve must not be null");
    }
    if (length > CSS_MAX_LENGTH) {
        return TSLI_FAIL_AT(error, TSL_ERROR_LIMIT, 1, 1, "a curve may be at most %d bytes long", CSS_MAX_LENGTH);
    }
    css_reader reader = {text, length, 0, error};
    bool has_byte_order_mark = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
    tsli_css_skip(&reader, has_byte_order_mark ? 3 : 0);
    TSLI_TRY(css_expand_keyword(&reader));
    if (tsli_css_take_word(&reader, "cubic-bezier(")) {
        return css_read_bezier(&reader, allocator, curve);
    }
    if (tsli_css_take_word(&reader, "steps(")) {
        return css_read_steps(&reader, allocator, curve);
    }
    if (tsli_css_take_word(&reader, "linear(")) {
        return css_read_linear(&reader, allocator, curve);
    }
    return css_read_name(&reader, allocator, curve);
}
