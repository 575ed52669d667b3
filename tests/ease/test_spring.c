#include "ease/curves.h"

/* Under-, critically and over-damped, undamped, and a hair to each side of critical. */
static const tsl_spring_desc laws[] = {
    {.stiffness = 170, .damping = 26},
    {.stiffness = 170, .damping = 5},
    {.stiffness = 100, .damping = 20},
    {.stiffness = 100, .damping = 90},
    {.stiffness = 100, .damping = 19.999998f},
    {.stiffness = 100, .damping = 20.000002f},
    {.stiffness = 40},
};

static tsl_spring after(tsl_spring_desc desc, tsl_spring spring, float seconds, int frames) {
    for (int i = 0; i < frames; i++) {
        assert_ok(tsl_spring_update(&desc, &spring, 1, seconds / (float)frames, NULL));
    }
    return spring;
}

/* The equation of motion in tiny leapfrog steps, which shares nothing with the closed form. */
static tsl_spring integrated(tsl_spring_desc desc, tsl_spring spring, double seconds) {
    const int steps = 100000;
    double x = (double)(spring.value - spring.target), v = (double)spring.velocity, h = seconds / steps;
    double drag = (double)desc.damping * h / 2;
    for (int i = 0; i < steps; i++) {
        x += v * h / 2;
        v = (v * (1 - drag) - (double)desc.stiffness * x * h) / (1 + drag);
        x += v * h / 2;
    }
    return (tsl_spring){(float)x + spring.target, (float)v, spring.target};
}

static void assert_spring(tsl_spring actual, tsl_spring expected) {
    assert_near(actual.value, expected.value, 1e-5);
    assert_near(actual.velocity, expected.velocity, 1e-4);
}

TEST(every_damping_follows_the_equation_at_any_frame_rate) {
    tsl_spring start = {1, -4, 3};
    for (size_t i = 0; i < TEST_COUNT(laws); i++) {
        tsl_spring expected = integrated(laws[i], start, 0.5);
        assert_spring(after(laws[i], start, 0.5f, 1), expected);
        assert_spring(after(laws[i], start, 0.5f, 5), expected);
        assert_spring(after(laws[i], start, 0.5f, 120), expected);
    }
}

TEST(a_very_long_frame_arrives) {
    for (size_t i = 0; i < TEST_COUNT(laws); i++) {
        tsl_spring end = after(laws[i], (tsl_spring){1, 0, 3}, 1e30f, 1);
        assert_near(end.value, 3, laws[i].damping > 0 ? 0 : 2.001);
        assert_near(end.velocity, 0, laws[i].damping > 0 ? 0 : 13);
    }
    assert_bits(after(laws[0], (tsl_spring){1, 0, 0}, 20, 1200).value, 0);
}

TEST(short_frames_arrive_too) {
    float smoothed = 5000;
    for (int i = 0; i < 240 * 20; i++) {
        smoothed = tsl_ease_toward(smoothed, 10000, 0.5f, 1.0f / 240);
    }
    assert_bits(smoothed, 10000);
    for (size_t i = 0; i < TEST_COUNT(laws) && laws[i].damping > 0; i++) {
        tsl_spring end = after(laws[i], (tsl_spring){5000, 0, 10000}, 30, 240 * 30);
        assert_bits(end.value, 10000);
        assert_bits(end.velocity, 0);
    }
}

TEST(a_new_target_keeps_position_and_velocity) {
    tsl_spring before = after(laws[1], (tsl_spring){0, 0, 1}, 0.1f, 6);
    before.target = -2;
    assert_spring(after(laws[1], before, 1e-7f, 1), before);
    assert_spring(after(laws[1], before, 0.3f, 1), integrated(laws[1], before, 0.3));
    assert_bits(after(laws[1], (tsl_spring){1e-3f, 0, 1e20f}, 0, 1).value, 1e-3f);
}

TEST(duration_and_bounce_set_stiffness_and_damping) {
    static const float ratios[][2] = {{0, 1}, {0.25f, 0.75f}, {1, 0}, {-0.5f, 2}};
    float frequency = (float)(2 * TSLI_PI / 0.5);
    tsl_spring start = {0, 0, 1};
    for (size_t i = 0; i < TEST_COUNT(ratios); i++) {
        tsl_spring_desc same = {.stiffness = frequency * frequency, .damping = 2 * frequency * ratios[i][1]};
        assert_spring(after((tsl_spring_desc){.bounce = ratios[i][0]}, start, 0.2f, 1), after(same, start, 0.2f, 1));
    }
    assert_near(after((tsl_spring_desc){.duration = 3, .bounce = 1}, start, 1.5f, 1).value, 2, 1e-6);
}

TEST(bad_input_changes_nothing) {
    static const tsl_spring_desc bad[] = {
        {.duration = -1},  {.duration = NAN}, {.bounce = -1},    {.bounce = 1.5f},
        {.stiffness = -1}, {.damping = 1},    {.reserved = {1}}, {.duration = 1, .stiffness = 1},
    };
    tsl_spring springs[2] = {{1, 2, 3}, {0, 0, NAN}};
    for (size_t i = 0; i < TEST_COUNT(bad); i++) {
        assert_status(tsl_spring_update(&bad[i], springs, 1, 1, NULL), TSL_ERROR_ARGUMENT);
    }
    tsl_error error;
    assert_status(tsl_spring_update(NULL, springs, 1, -1, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_spring_update(NULL, springs, 1, NAN, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_spring_update(NULL, NULL, 1, 1, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_spring_update(NULL, springs, 2, 1, &error), TSL_ERROR_ARGUMENT);
    assert_contains(error.message, "springs[1]");
    assert_spring(springs[0], (tsl_spring){1, 2, 3});
}

TEST(smoothing_halves_the_gap_at_any_frame_rate) {
    for (int frames = 1; frames <= 1000; frames *= 10) {
        float value = 8;
        for (int i = 0; i < frames; i++) {
            value = tsl_ease_toward(value, 0, 0.25f, 0.75f / (float)frames);
        }
        assert_near(value, 1, 1e-5);
    }
    assert_bits(tsl_ease_toward(8, 1, 1, -1), 8);
    assert_bits(tsl_ease_toward(8, 1, 1, NAN), 8);
    assert_bits(tsl_ease_toward(8, 1, 0, 1), 1);
    assert_bits(tsl_ease_toward(1e8f, 1, 1, INFINITY), 1);
    assert_bits(tsl_ease_toward(NAN, 1, 1, 1), 1);
}

TEST_MAIN(RUN(every_damping_follows_the_equation_at_any_frame_rate), RUN(a_very_long_frame_arrives),
          RUN(short_frames_arrive_too), RUN(a_new_target_keeps_position_and_velocity),
          RUN(duration_and_bounce_set_stiffness_and_damping), RUN(bad_input_changes_nothing),
          RUN(smoothing_halves_the_gap_at_any_frame_rate))
