#include "stick/sticks.h"

#define ROUND .map = TSL_STICK_MAP_NONE

TEST(the_most_negative_raw_value_stays_in_range) {
    assert_point(tsl_stick_from_int16(-32768, 32767), -1, 1, 0);
    assert_point(shaped((tsl_stick_desc){0}, tsl_stick_from_int16(-32768, 0)), -1, 0, 0);
    assert_point(shaped((tsl_stick_desc){.invert_x = 1}, tsl_stick_from_int16(-32768, 0)), 1, 0, 0);
    assert_point(shaped((tsl_stick_desc){.invert_y = 1}, tsl_stick_from_int16(-32768, -32768)), -1, 1, 0);
}

TEST(odd_positions_give_finite_results) {
    for (tsl_stick_zone zone = 0; zone <= TSL_STICK_ZONE_HYBRID; zone++) {
        tsl_stick_desc desc = {.zone = zone, .inner = 0.1f, .exponent = 0.5f};
        assert_point(shaped(desc, (tsl_vec2){0, 0}), 0, 0, 0);
        assert_point(shaped(desc, (tsl_vec2){1e-30f, 1e-30f}), 0, 0, 1e-14);
        assert_point(shaped(desc, (tsl_vec2){NAN, 0.5f}), 0, 0, 0);
        assert_point(shaped(desc, (tsl_vec2){-INFINITY, 0.5f}), -1, 0, 0);
    }
    assert_false(signbit(shaped((tsl_stick_desc){.invert_x = 1}, (tsl_vec2){0, 1}).x));
}

TEST(each_zone_has_its_shape) {
    tsl_stick_desc desc = {.inner = 0.2f, ROUND};
    assert_point(shaped(desc, (tsl_vec2){0.36f, 0.48f}), 0.3, 0.4, 1e-7);
    assert_point(shaped(desc, polar(0.19, 30)), 0, 0, 0);
    desc.zone = TSL_STICK_ZONE_RADIAL;
    assert_point(shaped(desc, (tsl_vec2){0.15f, 0.15f}), 0.15, 0.15, 1e-7);
    assert_point(shaped(desc, polar(0.19, 30)), 0, 0, 0);
    desc.zone = TSL_STICK_ZONE_AXIAL;
    assert_point(shaped(desc, (tsl_vec2){0.15f, 0.15f}), 0, 0, 0);
    assert_point(shaped(desc, (tsl_vec2){-0.6f, 0.15f}), -0.6, 0, 1e-7);
    desc.zone = TSL_STICK_ZONE_SLOPED;
    assert_point(shaped(desc, (tsl_vec2){0.15f, -0.8f}), 0, -hypot(0.15, 0.8), 1e-7);
    assert_point(shaped(desc, (tsl_vec2){0.1f, 0.1f}), 0.1, 0.1, 1e-7);
    desc.zone = TSL_STICK_ZONE_HYBRID;
    assert_point(shaped(desc, polar(0.6, 10)), 0.5, 0, 1e-7);
    assert_point(shaped(desc, (tsl_vec2){0.1f, 0.1f}), 0, 0, 0);
}

TEST(the_hybrid_zone_is_smooth_and_keeps_full_travel) {
    tsl_stick *stick = stick_of((tsl_stick_desc){.zone = TSL_STICK_ZONE_HYBRID, .inner = 0.25f});
    tsl_vec2 before = tsl_stick_shape(stick, polar(1, 0));
    for (int step = 1; step <= 3600; step++) {
        tsl_vec2 now = tsl_stick_shape(stick, polar(1, step / 10.0));
        assert_near(reach_of(now), 1, 2e-7);
        assert_point(now, before.x, before.y, 0.005);
        before = now;
    }
    tsl_stick_destroy(stick);
}

TEST(zones_that_meet_or_overlap_make_a_switch) {
    const float pairs[][2] = {{0.5f, 0.5f}, {0.3f, 0.7f}, {0.6f, 0.4f}, {0.6f, 0.9f}};
    for (tsl_stick_zone zone = 0; zone <= TSL_STICK_ZONE_HYBRID; zone++) {
        for (size_t i = 0; i < TEST_COUNT(pairs); i++) {
            tsl_stick_desc desc = {.zone = zone, .inner = pairs[i][0], .outer = pairs[i][1]};
            assert_point(shaped(desc, (tsl_vec2){desc.inner - 0.001f, 0}), 0, 0, 0);
            assert_point(shaped(desc, (tsl_vec2){desc.inner + 0.001f, 0}), 1, 0, 0);
        }
    }
    assert_point(shaped((tsl_stick_desc){.outer = 1}, (tsl_vec2){0, 0}), 0, 0, 0);
    assert_point(shaped((tsl_stick_desc){.inner = 1}, (tsl_vec2){0, 1}), 0, 1, 0);
}

TEST(full_travel_is_exactly_one_past_a_huge_zone) {
    assert_point(shaped((tsl_stick_desc){.inner = 0.999f}, tsl_stick_from_int16(32767, 0)), 1, 0, 0);
    assert_point(shaped((tsl_stick_desc){.inner = 0.999f}, tsl_stick_from_int16(32767, -32768)), 1, -1, 0);
}

TEST(the_scaled_radial_zone_keeps_direction) {
    assert_near(degrees_of(shaped((tsl_stick_desc){.inner = 0.1f}, (tsl_vec2){0.99f, 0.08f})), 4.62, 0.005);
}

TEST(an_outer_zone_gives_a_worn_stick_its_corner) {
    assert_point(shaped((tsl_stick_desc){.outer = 0.07f}, (tsl_vec2){0.66f, 0.66f}), 1, 1, 0);
}

TEST(the_anti_dead_zone_lifts_all_but_resting_noise) {
    tsl_stick_desc desc = {.inner = 0.1f, .anti_dead_zone = 0.25f, .exponent = 2};
    assert_point(shaped(desc, (tsl_vec2){0.03f, -0.05f}), 0, 0, 0);
    assert_point(shaped(desc, (tsl_vec2){0.1001f, 0}), 0.25, 0, 1e-6);
    assert_point(shaped(desc, (tsl_vec2){0.55f, 0}), 0.25 + 0.75 * 0.25, 0, 1e-7);
}

static float constant_curve(const void *user, float length) {
    require(length > 0 && length <= 1);
    return *(const float *)user;
}

TEST(the_callers_curve_is_used_and_clamped) {
    const float answers[][2] = {{0.4f, 0.4f}, {7, 1}, {-1, 0}, {NAN, 0}};
    for (size_t i = 0; i < TEST_COUNT(answers); i++) {
        tsl_stick_desc desc = {.curve = constant_curve, .curve_user = answers[i]};
        assert_point(shaped(desc, (tsl_vec2){0, 0.9f}), 0, answers[i][1], 0);
        assert_point(shaped(desc, (tsl_vec2){0, 0}), 0, 0, 0);
    }
}

TEST(the_top_down_preset_is_as_fast_in_every_direction) {
    tsl_stick_desc desc = tsl_stick_preset_desc(TSL_STICK_PRESET_TOP_DOWN);
    for (int degrees = -175; degrees < 180; degrees += 5) {
        assert_near(length_of(shaped(desc, polar(0.19, degrees))), 0, 0);
        assert_near(length_of(shaped(desc, polar(0.56, degrees))), 0.5, 1e-6);
        assert_near(length_of(shaped(desc, polar(0.93, degrees))), 1, 1e-7);
        assert_near(length_of(shaped(desc, polar(M_SQRT2, degrees))), 1, 1e-7);
        assert_near(degrees_of(shaped(desc, polar(0.56, degrees))), degrees, 1e-4);
    }
}

TEST(presets_do_what_their_names_say) {
    tsl_stick_desc left = tsl_stick_preset_desc(TSL_STICK_PRESET_XINPUT_LEFT);
    tsl_stick_desc right = tsl_stick_preset_desc(TSL_STICK_PRESET_XINPUT_RIGHT);
    require(shaped(left, tsl_stick_from_int16(7849, 0)).x == 0 && shaped(left, tsl_stick_from_int16(7850, 0)).x > 0);
    require(shaped(right, tsl_stick_from_int16(8689, 0)).x == 0 && shaped(right, tsl_stick_from_int16(8690, 0)).x > 0);
    assert_point(shaped(tsl_stick_preset_desc(TSL_STICK_PRESET_PLATFORMER), polar(0.95, 45)), 1, 1, 0);
    assert_near(length_of(shaped(tsl_stick_preset_desc(TSL_STICK_PRESET_AIM), polar(1, 45))), 1, 1e-7);
    assert_near(length_of(shaped(tsl_stick_preset_desc(TSL_STICK_PRESET_AIM), polar(0.525, 45))), 0.25, 1e-6);
}

TEST(a_trigger_has_zones_and_a_curve) {
    tsl_stick *stick = stick_of(tsl_stick_preset_desc(TSL_STICK_PRESET_XINPUT_TRIGGER));
    const float pulls[][2] = {{30.0f / 255, 0}, {75.0f / 255, 0.2f}, {1, 1}, {-1, 0}, {NAN, 0}, {INFINITY, 1}};
    for (size_t i = 0; i < TEST_COUNT(pulls); i++) {
        assert_near(tsl_stick_trigger(stick, pulls[i][0]), pulls[i][1], 1e-7);
    }
    tsl_stick_desc desc = {.zone = TSL_STICK_ZONE_SLOPED, .inner = 0.2f, .outer = 0.2f, .exponent = 2, .invert_x = 1};
    assert_ok(tsl_stick_configure(stick, &desc, NULL));
    assert_near(tsl_stick_trigger(stick, 0.5f), 0.25, 1e-7);
    tsl_stick_destroy(stick);
}

TEST(a_bad_desc_names_its_field_and_changes_nothing) {
    const struct {
        tsl_stick_desc desc;
        const char *message;
    } cases[] = {
        {{.inner = NAN}, "inner must be a finite number, not NaN"},
        {{.inner = 7849}, "inner must be from 0 to 1, not 7849"},
        {{.outer = -0.1f}, "outer must be from 0 to 1, not -0.1"},
        {{.exponent = -2}, "exponent must be at least 0"},
        {{.roundness = INFINITY}, "roundness must be a finite number"},
        {{.anti_dead_zone = 2}, "anti_dead_zone"},
        {{.map = 9}, "map"},
        {{.zone = -1}, "zone"},
        {{.invert_y = 2}, "invert_y"},
        {{.dpad_ways = 6}, "dpad_ways must be 4 or 8"},
        {{.dpad_threshold = 2}, "dpad_threshold"},
        {{.dpad_hysteresis = 1}, "dpad_hysteresis"},
        {{.snapback_seconds = 50}, "snapback_seconds"},
        {{.exponent = 2, .curve = constant_curve}, "exponent and curve"},
        {{.map = TSL_STICK_MAP_CONFORMAL, .roundness = 1}, "roundness"},
        {{.dpad_repeat_delay = -1}, "dpad_repeat_delay"},
        {{.dpad_repeat_interval = NAN}, "dpad_repeat_interval"},
        {{.flick_threshold = 2}, "flick_threshold"},
        {{.flick_seconds = INFINITY}, "flick_seconds"},
        {{.flick_smoothing = NAN}, "flick_smoothing"},
        {{.reserved = {[3] = 1}}, "reserved"},
    };
    tsl_stick *stick = stick_of((tsl_stick_desc){.inner = 0.5f});
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        tsl_error error;
        tsl_stick *other = NULL;
        assert_status(tsl_stick_create(&cases[i].desc, &other, NULL), TSL_ERROR_ARGUMENT);
        assert_null(other);
        assert_status(tsl_stick_configure(stick, &cases[i].desc, &error), TSL_ERROR_ARGUMENT);
        assert_contains(error.message, cases[i].message);
        assert_point(tsl_stick_shape(stick, (tsl_vec2){0.75f, 0}), 0.5, 0, 0);
    }
    assert_status(tsl_stick_create(NULL, NULL, NULL), TSL_ERROR_ARGUMENT);
    tsl_stick_destroy(stick);
    tsl_stick_destroy(NULL);
}

static tsl_status create_and_use(test_heap *heap, void *user) {
    (void)user;
    tsl_stick *stick = NULL;
    tsl_status status = tsl_stick_create(&(tsl_stick_desc){.allocator = &heap->allocator}, &stick, NULL);
    require((status == TSL_OK) == (stick != NULL));
    if (stick) {
        assert_ok(tsl_stick_configure(stick, NULL, NULL));
        assert_point(tsl_stick_update(stick, polar(1, 45), 0.01f), 1, 1, 1e-7);
        assert_int_equal(heap->attempts, 1);
    }
    tsl_stick_destroy(stick);
    return status;
}

TEST(allocation_may_fail) {
    test_sweep_allocations(create_and_use, NULL);
}

TEST_MAIN(RUN(the_most_negative_raw_value_stays_in_range), RUN(odd_positions_give_finite_results),
          RUN(each_zone_has_its_shape), RUN(the_hybrid_zone_is_smooth_and_keeps_full_travel),
          RUN(zones_that_meet_or_overlap_make_a_switch), RUN(full_travel_is_exactly_one_past_a_huge_zone),
          RUN(the_scaled_radial_zone_keeps_direction), RUN(an_outer_zone_gives_a_worn_stick_its_corner),
          RUN(the_anti_dead_zone_lifts_all_but_resting_noise), RUN(the_callers_curve_is_used_and_clamped),
          RUN(the_top_down_preset_is_as_fast_in_every_direction), RUN(presets_do_what_their_names_say),
          RUN(a_trigger_has_zones_and_a_curve), RUN(a_bad_desc_names_its_field_and_changes_nothing),
          RUN(allocation_may_fail))
