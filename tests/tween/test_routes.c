/* Rotations, colours, shakes and punches, against geometry and published values worked with the C library. */
#include "tween/tweens.h"

/* The value of a one-second tween with no target. */
static tsl_tween_state at(tsl_tween_desc desc, double seconds) {
    tsl_tweens *pool = new_pool();
    desc.duration = 1;
    tsl_tween tween = start_tween(pool, &desc);
    step(pool, seconds);
    tsl_tween_state state = state_of(pool, tween);
    tsl_tweens_destroy(pool);
    return state;
}

/* ---- Rotations ---- */

static double dot(const float *a, const float *b) {
    return (double)a[0] * (double)b[0] + (double)a[1] * (double)b[1] + (double)a[2] * (double)b[2] +
           (double)a[3] * (double)b[3];
}

/* The angle of the shortest turn between two unit quaternions, from the chord between them. */
static double angle_between(const float *a, const float *b) {
    double sign = dot(a, b) < 0 ? -1 : 1, chord = 0;
    for (size_t i = 0; i < 4; i++) {
        chord = hypot(chord, (double)a[i] - sign * (double)b[i]);
    }
    return 4 * asin(chord / 2);
}

static void random_rotation(uint64_t *random, float *q) {
    for (size_t i = 0; i < 4; i++) {
        q[i] = (float)(tsli_random_unit(random) - 0.5);
    }
    double length = sqrt(dot(q, q));
    for (size_t i = 0; i < 4; i++) {
        q[i] = (float)((double)q[i] / length);
    }
}

/* Only the points of the shortest arc have these two distances from its ends. */
TEST(a_quaternion_turns_the_short_way_at_an_even_rate) {
    uint64_t random = 1;
    for (int i = 0; i < 500; i++) {
        tsl_tween_desc desc = {.kind = TSL_TWEEN_QUATERNION, .ease = i % 2 ? TSL_EASE_BACK_IN : TSL_EASE_LINEAR};
        random_rotation(&random, desc.from);
        random_rotation(&random, desc.to);
        for (size_t axis = 0; axis < 4 && i % 5 == 0; axis++) {
            desc.to[axis] = -desc.from[axis];
        }
        float t = (float)tsli_random_unit(&random);
        double share = (double)tsl_ease_at(desc.ease, t), whole = angle_between(desc.from, desc.to);
        tsl_tween_state now = at(desc, (double)t), end = at(desc, 1);
        assert_near(dot(now.value, now.value), 1, 5e-7);
        assert_near(angle_between(desc.from, now.value), fabs(share) * whole, 2e-6);
        assert_near(angle_between(now.value, desc.to), fmin((1 - share) * whole, 2 * M_PI - (1 - share) * whole), 2e-6);
        assert_memory_equal(end.value, desc.to, sizeof desc.to);
    }
}

TEST(a_relative_quaternion_turns_about_its_own_axes) {
    /* A quarter turn about z and then about the new x takes x to y, y to z and z to x. */
    tsl_tween_desc desc = {
        .kind = TSL_TWEEN_QUATERNION, .from = {0, 0, 2, 2}, .to = {3, 0, 0, 3}, .flags = TSL_TWEEN_RELATIVE};
    tsl_tween_state end = at(desc, 1);
    assert_near(angle_between(end.value, (const float[]){0.5f, 0.5f, 0.5f, 0.5f}), 0, 1e-6);
}

TEST(a_quaternion_starts_from_zero_and_is_retargeted_without_a_jump) {
    tsl_tweens *pool = new_pool();
    float q[4] = {0}, before[4], goal[4];
    tsl_tween tween = START(pool, .target = q, .kind = TSL_TWEEN_QUATERNION, .to = {1}, .duration = 1);
    assert_near(q[3], 1, 0);
    uint64_t random = 2;
    for (int i = 0; i < 19; i++) {
        step(pool, 0.05);
        memcpy(before, q, sizeof q);
        random_rotation(&random, goal);
        assert_ok(tsl_tween_retarget(pool, tween, goal));
        step(pool, 0);
        assert_near(angle_between(before, q), 0, 1e-5);
        assert_near(dot(q, q), 1, 2e-6);
    }
    assert_status(tsl_tween_retarget(pool, tween, (const float[4]){0}), TSL_ERROR_ARGUMENT);
    step(pool, 1);
    assert_memory_equal(q, goal, sizeof q);
    tsl_tweens_destroy(pool);
}

/* From no turn toward 170 degrees about z, and then from 85 toward 190, which from the start is the other way round. */
TEST(a_retargeted_quaternion_goes_the_short_way_from_where_it_is) {
    tsl_tweens *pool = new_pool();
    const double half_degree = M_PI / 360;
    float q[4] = {0, 0, 0, 1}, goal[4] = {0, 0, (float)sin(190 * half_degree), (float)cos(190 * half_degree)};
    tsl_tween tween = START(pool, .target = q, .kind = TSL_TWEEN_QUATERNION, .duration = 1,
                            .to = {0, 0, (float)sin(170 * half_degree), (float)cos(170 * half_degree)});
    step(pool, 0.5);
    assert_ok(tsl_tween_retarget(pool, tween, goal));
    for (int i = 1; i <= 5; i++) {
        step(pool, 0.1);
        assert_near(angle_between(q, goal), (105 - 21 * i) * 2 * half_degree, 1e-5);
    }
    tsl_tweens_destroy(pool);
}

/* ---- Colours ---- */

static double light_of(float encoded) {
    double x = (double)encoded;
    return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4);
}

/* By way of XYZ, with the matrices of Oklab's definition, which the library does not use. */
static double oklab_of(const float *color, size_t axis) {
    static const double matrices[3][3][3] = {
        {{0.4124564, 0.3575761, 0.1804375}, {0.2126729, 0.7151522, 0.0721750}, {0.0193339, 0.1191920, 0.9503041}},
        {{0.8189330101, 0.3618667424, -0.1288597137},
         {0.0329845436, 0.9293118715, 0.0361456387},
         {0.0482003018, 0.2643662691, 0.6338517070}},
        {{0.2104542553, 0.7936177850, -0.0040720468},
         {1.9779984951, -2.4285922050, 0.4505937099},
         {0.0259040371, 0.7827717662, -0.8086757660}}};
    double v[3] = {light_of(color[0]), light_of(color[1]), light_of(color[2])};
    for (size_t stage = 0; stage < 3; stage++) {
        const double in[3] = {v[0], v[1], v[2]};
        for (size_t i = 0; i < 3; i++) {
            const double *row = matrices[stage][i];
            double sum = row[0] * in[0] + row[1] * in[1] + row[2] * in[2];
            v[i] = stage == 1 ? cbrt(sum) : sum;
        }
    }
    return v[axis];
}

static double between(double from, double to, double share) {
    return from + (to - from) * share;
}

TEST(colors_mix_in_a_straight_line_of_their_space) {
    uint64_t random = 3;
    for (int i = 0; i < 300; i++) {
        tsl_tween_desc desc = {.kind = TSL_TWEEN_VEC4, .flags = TSL_TWEEN_LINEAR_LIGHT};
        for (size_t axis = 0; axis < 4; axis++) {
            desc.from[axis] = (float)(0.25 + 0.5 * tsli_random_unit(&random));
            desc.to[axis] = (float)(0.25 + 0.5 * tsli_random_unit(&random));
        }
        double t = tsli_random_unit(&random);
        tsl_tween_state light = at(desc, t);
        desc.flags = TSL_TWEEN_OKLAB;
        tsl_tween_state even = at(desc, t), end = at(desc, 1);
        for (size_t axis = 0; axis < 3; axis++) {
            assert_near(light_of(light.value[axis]), between(light_of(desc.from[axis]), light_of(desc.to[axis]), t),
                        3e-7);
            assert_near(oklab_of(even.value, axis), between(oklab_of(desc.from, axis), oklab_of(desc.to, axis), t),
                        2e-5);
        }
        assert_near(even.value[3], between((double)desc.from[3], (double)desc.to[3], t), 2e-7);
        assert_memory_equal(end.value, desc.to, sizeof desc.to);
    }
}

TEST(colors_have_the_manuals_values_and_stay_in_range) {
    tsl_tween_desc desc = {.kind = TSL_TWEEN_VEC3, .from = {1}, .to = {0, 1}, .flags = TSL_TWEEN_OKLAB};
    assert_near(at(desc, 0.5).value[0], 0.82, 0.005);
    assert_near(at(desc, 0.5).value[1], 0.66, 0.005);
    assert_near(at(desc, 0.5).value[2], 0, 0.005);
    desc = (tsl_tween_desc){.kind = TSL_TWEEN_VEC3, .to = {1, 1, 1}, .flags = TSL_TWEEN_OKLAB};
    assert_near(at(desc, 0.5).value[0], 0.39, 0.005);
    desc.flags = TSL_TWEEN_LINEAR_LIGHT;
    assert_near(at(desc, 0.5).value[0], 0.74, 0.005);
    assert_near(at(desc, 0.001).value[0], 0.01292, 1e-7);
    desc.ease = TSL_EASE_BACK_IN_OUT;
    assert_near(at(desc, 0.2).value[0], 0, 0);
    assert_near(at(desc, 0.8).value[0], 1, 0);
}

TEST(a_bright_color_is_retargeted_without_a_jump) {
    tsl_tweens *pool = new_pool();
    float color[3] = {0};
    tsl_tween tween =
        START(pool, .target = color, .kind = TSL_TWEEN_VEC3, .to = {8, 8, 8}, .duration = 1, .flags = TSL_TWEEN_OKLAB);
    step(pool, 0.5);
    float before = color[0];
    assert_status(tsl_tween_retarget(pool, tween, (const float[]){-1, 0, 0}), TSL_ERROR_ARGUMENT);
    assert_ok(tsl_tween_retarget(pool, tween, (const float[]){1, 0, 0}));
    step(pool, 0);
    require(before > 3);
    assert_near(color[0], before, 1e-6);
    tsl_tweens_destroy(pool);
}

/* ---- Shakes and punches ---- */

TEST(a_punch_is_a_sine_that_dies_down) {
    tsl_tween_desc desc = {.kind = TSL_TWEEN_DEGREES,
                           .from = {700},
                           .to = {-30},
                           .ease = TSL_EASE_QUAD_OUT,
                           .flags = TSL_TWEEN_PUNCH,
                           .frequency = 3.3f};
    for (int i = 0; i <= 64; i++) {
        double t = i / 64.0;
        assert_near(at(desc, t).value[0], 700 - 30 * sin(2 * M_PI * 3.3 * t) * (1 - t) * (1 - t), i % 64 ? 1e-4 : 0);
    }
}

TEST(a_shake_is_smooth_bounded_and_of_its_frequency) {
    double products = 0, sum = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        tsl_tween_desc desc = {.kind = TSL_TWEEN_VEC2, .to = {2, 2}, .flags = TSL_TWEEN_SHAKE, .seed = seed};
        double last = 0;
        int crossings = 0;
        for (int i = 0; i <= 512; i++) {
            tsl_tween_state now = at(desc, i / 512.0);
            double x = (double)now.value[0];
            require(fabs(x) <= 2 * (1 - i / 512.0) && fabs(x - last) < 0.25);
            crossings += x * last < 0;
            products += x * (double)now.value[1];
            sum += x * x;
            last = x;
        }
        assert_in_range(crossings, 18, 20);
        float own = at(desc, 0.3).value[0];
        desc.seed++;
        require(own != at(desc, 0.3).value[0]);
    }
    assert_near(products / sum, 0, 0.15);
}

TEST(shakes_that_replace_each_other_end_where_the_first_began) {
    tsl_tweens *pool = new_pool();
    float x = 5;
    tsl_tween_desc shake = {.target = &x, .to = {3}, .duration = 1, .flags = TSL_TWEEN_SHAKE};
    const tsl_sequence_step steps[] = {{.tween = &shake}};
    for (; shake.seed < 20; shake.seed++) {
        (void)(shake.seed % 3 ? start_tween(pool, &shake) : start_sequence(pool, SEQUENCE(steps, .tag = 0)));
        step(pool, 0.04);
        require(x != 5);
    }
    step(pool, 1);
    assert_near(x, 5, 0);
    start_tween(pool, &shake);
    step(pool, 0.04);
    x = 100;
    assert_ok(tsl_tween_finish(pool, start_tween(pool, &shake)));
    assert_near(x, 100, 0);
    tsl_tweens_destroy(pool);
}

/* ---- All of them ---- */

TEST(each_works_in_a_sequence_and_can_be_sought) {
    tsl_tween_path *path;
    const float points[] = {0, 0, 0, 1, 2, 3, 5, 0, 1}, rest[4] = {0.5f, 0.5f, 0.5f, 0.5f};
    assert_ok(tsl_tween_path_create(&(tsl_tween_path_desc){.points = points, .point_count = 3, .kind = TSL_TWEEN_VEC3},
                                    &path, NULL));
    const tsl_tween_desc descs[] = {{.kind = TSL_TWEEN_QUATERNION, .to = {0, 1}},
                                    {.kind = TSL_TWEEN_VEC4, .to = {0, 1}, .flags = TSL_TWEEN_OKLAB},
                                    {.kind = TSL_TWEEN_VEC3, .to = {0, 1}, .flags = TSL_TWEEN_LINEAR_LIGHT},
                                    {.kind = TSL_TWEEN_VEC3, .path = path},
                                    {.kind = TSL_TWEEN_VEC3, .path = path, .flags = TSL_TWEEN_RELATIVE},
                                    {.kind = TSL_TWEEN_VEC4, .to = {1, 2, 3, 4}, .flags = TSL_TWEEN_SHAKE, .seed = 9},
                                    {.kind = TSL_TWEEN_VEC2, .to = {1, 2}, .flags = TSL_TWEEN_PUNCH}};
    for (size_t i = 0; i < TEST_COUNT(descs); i++) {
        tsl_tweens *pool = new_pool();
        float value[4], played[65][4];
        memcpy(value, rest, sizeof value);
        tsl_tween_desc desc = descs[i];
        desc.target = value;
        desc.duration = 1;
        start_tween(pool, &desc);
        for (size_t frame = 0; frame <= 64; frame++) {
            memcpy(played[frame], value, sizeof value);
            step(pool, 1.0 / 64);
        }
        require(played[9][1] != rest[1]);
        memcpy(value, rest, sizeof value);
        const tsl_sequence_step steps[] = {{.wait = 1, .tween = &desc}};
        tsl_tween sequence = start_sequence(pool, SEQUENCE(steps, .repeat = 1));
        for (size_t n = 0; n < 64; n++) {
            size_t frame = n * 37 % 64;
            assert_ok(tsl_tween_seek(pool, sequence, (n % 2 ? 3 : 1) + (double)frame / 64));
            assert_memory_equal(value, played[frame], sizeof value);
        }
        assert_ok(tsl_tween_seek(pool, sequence, 0.5));
        assert_memory_equal(value, rest, sizeof value);
        assert_int_equal(tsl_tweens_finish_tag(pool, 0), 1);
        assert_memory_equal(value, played[64], sizeof value);
        tsl_tweens_destroy(pool);
    }
    tsl_tween_path_destroy(path);
}

TEST(bad_descs_are_refused_by_their_cause) {
    assert_refused(TWEEN(.kind = TSL_TWEEN_QUATERNION, .from = {1}), "to is a zero quaternion");
    assert_refused(TWEEN(.kind = TSL_TWEEN_QUATERNION, .to = {1}), "from is a zero quaternion");
    assert_refused(TWEEN(.kind = TSL_TWEEN_QUATERNION, .from = {1}, .to = {1, NAN}), "to");
    assert_refused(TWEEN(.kind = TSL_TWEEN_QUATERNION, .flags = TSL_TWEEN_SHAKE), "only one of");
    assert_refused(TWEEN(.flags = TSL_TWEEN_SHAKE | TSL_TWEEN_PUNCH), "only one of");
    assert_refused(TWEEN(.flags = TSL_TWEEN_OKLAB), "kind");
    assert_refused(TWEEN(.kind = TSL_TWEEN_VEC3, .to = {0, 0, -1}, .flags = TSL_TWEEN_OKLAB), "below 0");
    assert_refused(TWEEN(.flags = TSL_TWEEN_SHAKE | TSL_TWEEN_RELATIVE), "RELATIVE");
    assert_refused(TWEEN(.flags = TSL_TWEEN_SHAKE, .frequency = NAN), "frequency");
    assert_refused(TWEEN(.frequency = 5), "frequency");
    assert_refused(TWEEN(.flags = TSL_TWEEN_PUNCH, .seed = 1), "seed");
}

TEST_MAIN(RUN(a_retargeted_quaternion_goes_the_short_way_from_where_it_is),
          RUN(a_quaternion_turns_the_short_way_at_an_even_rate), RUN(a_relative_quaternion_turns_about_its_own_axes),
          RUN(a_quaternion_starts_from_zero_and_is_retargeted_without_a_jump),
          RUN(colors_mix_in_a_straight_line_of_their_space), RUN(colors_have_the_manuals_values_and_stay_in_range),
          RUN(a_bright_color_is_retargeted_without_a_jump), RUN(a_punch_is_a_sine_that_dies_down),
          RUN(a_shake_is_smooth_bounded_and_of_its_frequency),
          RUN(shakes_that_replace_each_other_end_where_the_first_began),
          RUN(each_works_in_a_sequence_and_can_be_sought), RUN(bad_descs_are_refused_by_their_cause))
