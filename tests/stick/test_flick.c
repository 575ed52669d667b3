#include "stick/sticks.h"

/* One update with the stick at a bearing, clockwise from forward, and the degrees that it turns. */
static double turn(tsl_stick *stick, double length, double bearing, double seconds) {
    tsl_stick_update(stick, polar(length, 90 - bearing), (float)seconds);
    return (double)tsl_stick_flick(stick) * 180 / M_PI;
}

TEST(a_flick_eases_out_to_the_sticks_bearing) {
    const double rates[] = {5, 30, 144, 1000};
    for (size_t i = 0; i < TEST_COUNT(rates); i++) {
        tsl_stick *stick = stick_of((tsl_stick_desc){0});
        for (int bearing = -170; bearing < 180; bearing += 34) {
            double yaw = turn(stick, 0.89, bearing, 1);
            for (int frame = 1; frame < rates[i]; frame++) {
                yaw += turn(stick, frame < 3 ? 1 : 0, bearing, 1 / rates[i]);
                assert_near(yaw, bearing * (1 - pow(1 - fmin(frame / rates[i] / 0.1, 1), 2)), 1e-4);
            }
        }
        tsl_stick_destroy(stick);
    }
}

TEST(sweeps_and_overlapping_flicks_add_up) {
    for (int is_smooth = 0; is_smooth <= 1; is_smooth++) {
        tsl_stick *stick = stick_of((tsl_stick_desc){.flick_smoothing = is_smooth ? 0.03f : 0});
        double yaw = turn(stick, 1, -40, 0.01);
        yaw += turn(stick, 0, 0, 0.01);
        /* The travel wavers about the threshold, which is no new flick. */
        for (int frame = 0; frame <= 400; frame++) {
            yaw += turn(stick, frame % 2 ? 0.85 : 0.95, 90 + frame * frame / 200.0, 0.01);
        }
        assert_near(yaw + turn(stick, 0, 0, 1), -40 + 90 + 800, 1e-3);
        tsl_stick_destroy(stick);
    }
}

TEST(only_slow_sweeps_are_smoothed) {
    tsl_stick *stick = stick_of((tsl_stick_desc){.flick_smoothing = 0.03f});
    assert_near(turn(stick, 1, 0, 1), 0, 1e-6);
    assert_near(turn(stick, 1, 5, 0.01), 5, 1e-5);
    assert_near(turn(stick, 1, 5.5, 0.01), 0.5 * (1 - exp(-1.0 / 3)), 1e-5);
    tsl_stick_destroy(stick);
}

TEST(a_flick_follows_inversion_and_takes_bad_input) {
    tsl_stick *stick = stick_of((tsl_stick_desc){.invert_y = 1, .flick_smoothing = 0.03f});
    assert_near(turn(stick, 1, 150, (double)NAN), 0, 0);
    assert_near(turn(stick, (double)NAN, 0, (double)INFINITY), 30, 1e-5);
    assert_near(turn(stick, (double)INFINITY, 45, 1), 135, 1e-5);
    assert_near(tsl_stick_flick(NULL), 0, 0);
    tsl_stick_destroy(stick);
}

TEST_MAIN(RUN(a_flick_eases_out_to_the_sticks_bearing), RUN(sweeps_and_overlapping_flicks_add_up),
          RUN(only_slow_sweeps_are_smoothed), RUN(a_flick_follows_inversion_and_takes_bad_input))
