#include "stick/sticks.h"

/* The most that the output, or the D-pad, points left while a stick released from the right rings to rest. Each swing
 * lasts 45 ms, and the first reaches -0.6. */
static double worst_overshoot(float snapback_seconds, double rate) {
    tsl_stick *stick = stick_of((tsl_stick_desc){.inner = 0.1f, .snapback_seconds = snapback_seconds});
    double worst = 0;
    for (int frame = -5; frame < rate; frame++) {
        double swings = fmax(frame / rate, 0) / 0.045;
        tsl_vec2 raw = {(float)(pow(0.6, swings) * cos(swings * M_PI)), 0};
        worst = fmax(worst, -(double)tsl_stick_update(stick, raw, (float)(1 / rate)).x);
        worst = fmax(worst, -(double)tsl_stick_dpad(stick).x);
    }
    tsl_stick_destroy(stick);
    return worst;
}

TEST(a_released_stick_gives_no_opposite_input) {
    const double rates[] = {30, 60, 144, 1000};
    for (size_t i = 0; i < TEST_COUNT(rates); i++) {
        require(worst_overshoot(0, rates[i]) > 0.3);
        assert_near(worst_overshoot(0.05f, rates[i]), 0, 0);
    }
}

TEST(a_deliberate_reversal_gets_through) {
    tsl_stick *stick = stick_of((tsl_stick_desc){.snapback_seconds = 0.05f});
    tsl_stick_update(stick, (tsl_vec2){1, 0}, 0.02f);
    assert_point(tsl_stick_update(stick, (tsl_vec2){-1, 0}, 0.02f), -1, 0, 0);
    for (int frame = 0; frame < 6; frame++) {
        assert_point(tsl_stick_update(stick, (tsl_vec2){0.5f, 0}, 0.02f), frame < 3 ? 0 : 0.5, 0, 0);
    }
    tsl_stick_update(stick, (tsl_vec2){0, 0}, 0.5f);
    assert_point(tsl_stick_update(stick, (tsl_vec2){-0.5f, 0}, 0.02f), -0.5, 0, 0);
    tsl_stick_destroy(stick);
}

TEST(circling_and_bad_time_steps_pass_the_filter) {
    const float steps[] = {0.016f, NAN, -1, INFINITY};
    tsl_stick *stick = stick_of((tsl_stick_desc){.snapback_seconds = 0.05f, .map = TSL_STICK_MAP_NONE});
    for (int frame = 0; frame < 100; frame++) {
        assert_near(length_of(tsl_stick_update(stick, polar(0.7, frame * 40), steps[frame % 4])), 0.7, 1e-6);
    }
    tsl_stick_destroy(stick);
}

static tsl_vec2 press(tsl_stick *stick, double length, double degrees) {
    tsl_stick_update(stick, polar(length, degrees), 0.016f);
    return tsl_stick_dpad(stick);
}

TEST(the_dpad_has_four_or_eight_directions) {
    for (uint16_t ways = 4; ways <= 8; ways += 4) {
        tsl_stick *stick = stick_of((tsl_stick_desc){.dpad_ways = ways, .invert_y = 1});
        for (int degrees = 1; degrees < 360; degrees += 7) {
            tsl_vec2 nearest = polar(1, floor(degrees * ways / 360.0 + 0.5) * 360 / ways);
            assert_point(press(stick, 0, 0), 0, 0, 0);
            assert_point(press(stick, 0.9, degrees + 0.1), roundf(nearest.x), -roundf(nearest.y), 0);
        }
        tsl_stick_destroy(stick);
    }
}

TEST(the_dpad_does_not_flicker_on_a_line) {
    tsl_stick *stick = stick_of((tsl_stick_desc){0});
    assert_point(press(stick, 0.49, 0), 0, 0, 0);
    for (int frame = 0; frame < 20; frame++) {
        double noise = frame % 2 ? 1 : -1;
        assert_point(press(stick, 0.5 - 0.05 * noise, 22.5 + 4 * noise), 1, 0, 0);
    }
    assert_point(press(stick, 1, 30), 1, 1, 0);
    assert_point(press(stick, 1, 18.5), 1, 1, 0);
    assert_ok(tsl_stick_configure(stick, &(tsl_stick_desc){.dpad_ways = 4}, NULL));
    assert_point(press(stick, 1, 40), 1, 0, 0);
    assert_point(press(stick, 1, 50), 1, 0, 0);
    assert_point(press(stick, 0.37, 50), 0, 0, 0);
    tsl_stick_destroy(stick);
}

TEST(each_axis_of_the_dpad_is_pressed_and_released_once) {
    const struct {
        tsl_vec2 position, pressed, released;
    } frames[] = {{{1, 0}, {1, 0}, {0, 0}},   {{1, 0}, {0, 0}, {0, 0}},   {{1, 1}, {0, -1}, {0, 0}},
                  {{-1, 1}, {-1, 0}, {1, 0}}, {{0, 0}, {0, 0}, {-1, -1}}, {{0, 0}, {0, 0}, {0, 0}}};
    tsl_stick *stick = stick_of((tsl_stick_desc){.invert_y = 1});
    for (size_t i = 0; i < TEST_COUNT(frames); i++) {
        tsl_stick_update(stick, frames[i].position, 0.016f);
        assert_point(tsl_stick_dpad_pressed(stick), frames[i].pressed.x, frames[i].pressed.y, 0);
        assert_point(tsl_stick_dpad_repeated(stick), frames[i].pressed.x, frames[i].pressed.y, 0);
        assert_point(tsl_stick_dpad_released(stick), frames[i].released.x, frames[i].released.y, 0);
    }
    tsl_stick_destroy(stick);
}

/* The press and the repeats that are due by a frame, in whole numbers: one at 0, one at 0.4 s, and one each 0.1 s. */
static int repeats_by(int frame, int rate) {
    return frame < 0 ? 0 : 1 + (10 * frame >= 4 * rate ? 10 * frame / rate - 3 : 0);
}

TEST(a_held_direction_repeats_on_the_beat_at_any_rate) {
    const int rates[] = {3, 7, 30, 50, 60, 144, 1000};
    for (size_t i = 0; i < TEST_COUNT(rates); i++) {
        tsl_stick *stick = stick_of((tsl_stick_desc){0});
        for (int frame = 0; frame < 20 * rates[i]; frame++) {
            tsl_stick_update(stick, (tsl_vec2){0, -1}, 1 / (float)rates[i]);
            bool is_due = repeats_by(frame, rates[i]) > repeats_by(frame - 1, rates[i]);
            assert_point(tsl_stick_dpad_repeated(stick), 0, is_due ? -1 : 0, 0);
        }
        tsl_stick_destroy(stick);
    }
}

TEST_MAIN(RUN(a_released_stick_gives_no_opposite_input), RUN(a_deliberate_reversal_gets_through),
          RUN(circling_and_bad_time_steps_pass_the_filter), RUN(the_dpad_has_four_or_eight_directions),
          RUN(the_dpad_does_not_flicker_on_a_line), RUN(each_axis_of_the_dpad_is_pressed_and_released_once),
          RUN(a_held_direction_repeats_on_the_beat_at_any_rate))
