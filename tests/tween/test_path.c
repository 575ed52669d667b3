/* Paths, against Barry and Goldman's pyramid of interpolations, walked in short chords. */
#include "tween/tweens.h"

enum { POINTS = 6, CHORDS = 4000 };

static tsl_tween_path *path_of(const float *points, size_t count, tsl_tween_kind kind, bool is_closed) {
    tsl_tween_path *path = NULL;
    tsl_error error;
    tsl_tween_path_desc desc = {.points = points, .point_count = count, .kind = kind, .is_closed = is_closed};
    assert_that(tsl_tween_path_create(&desc, &path, &error) == TSL_OK, "%s", error.message);
    return path;
}

typedef struct point {
    double x, y, z;
} point;

static point point_of(const float *p) {
    return (point){(double)p[0], (double)p[1], (double)p[2]};
}

static double distance(point a, point b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

static point lerp(point a, point b, double share) {
    return (point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}

static point heading(point from, point to) {
    double stride = distance(from, to);
    return (point){(to.x - from.x) / stride, (to.y - from.y) / stride, (to.z - from.z) / stride};
}

/* An open path has a mirrored point beyond each end. */
static point control_point(const float *points, int i, bool is_closed) {
    if (is_closed || (i >= 0 && i < POINTS)) {
        return point_of(points + 3 * (size_t)((i + POINTS) % POINTS));
    }
    return lerp(control_point(points, i < 0 ? 1 : i - 2, false), control_point(points, i < 0 ? 0 : i - 1, false), 2);
}

static point reference(const float *points, bool is_closed, int chord) {
    int span = chord == 0 ? 0 : (chord - 1) / CHORDS;
    point p[4];
    double knots[4] = {0};
    for (int i = 0; i < 4; i++) {
        p[i] = control_point(points, span - 1 + i, is_closed);
        knots[i] = i > 0 ? knots[i - 1] + sqrt(distance(p[i - 1], p[i])) : 0;
    }
    double t = knots[1] + (knots[2] - knots[1]) * (chord - span * CHORDS) / CHORDS;
    for (int level = 1; level <= 3; level++) {
        for (int i = 0; i + level <= 3; i++) {
            int low = level == 3 ? 1 : i, high = level == 3 ? 2 : i + level;
            p[i] = lerp(p[i], p[i + 1], (t - knots[low]) / (knots[high] - knots[low]));
        }
    }
    return p[0];
}

TEST(a_path_is_the_spline_at_an_even_speed) {
    uint64_t random = 1;
    for (int trial = 0; trial < 12; trial++) {
        float points[3 * POINTS] = {0}, found[3], direction[3];
        for (size_t i = 3; i < TEST_COUNT(points); i++) {
            points[i] = points[i - 3] + (float)((tsli_random_unit(&random) - 0.5) * (i / 3 % 2 ? 100 : 2));
        }
        bool is_closed = trial % 2;
        tsl_tween_path *path = path_of(points, POINTS, TSL_TWEEN_VEC3, is_closed);
        double length = tsl_tween_path_length(path), walked = 0;
        point last = reference(points, is_closed, 0);
        for (int chord = 1; chord <= CHORDS * (POINTS - !is_closed); chord++) {
            point now = reference(points, is_closed, chord);
            double stride = distance(last, now);
            walked += stride;
            if (chord % 50 == 25) {
                tsl_tween_path_at(path, (float)(walked / length), found, direction);
                assert_near(distance(point_of(found), now), 0, 1e-5 * length);
                /* In a bend, the error that is allowed in the place also turns the direction. */
                point in = heading(last, now), out = heading(now, reference(points, is_closed, chord + 1));
                double curvature = distance(in, out) / stride;
                assert_near(distance(point_of(direction), lerp(in, out, 0.5)), 0, 1e-5 * (1 + length * curvature));
            }
            last = now;
        }
        assert_near(length, walked, 1e-5 * length);
        tsl_tween_path_at(path, 1, found, NULL);
        assert_memory_equal(found, is_closed ? points : points + TEST_COUNT(points) - 3, sizeof found);
        tsl_tween_path_destroy(path);
    }
}

TEST(repeated_points_reversals_and_overshoots) {
    tsl_tween_path *path = path_of((const float[]){0, 0, 0, 0, 4, 0, 4, 0, 0, 0}, 5, TSL_TWEEN_VEC2, false);
    assert_near(tsl_tween_path_length(path), 8, 1e-12);
    float found[2], direction[2];
    for (int i = -100; i <= 1100; i++) {
        tsl_tween_path_at(path, (float)i / 1000, found, direction);
        assert_near(found[0], 4 - fabs(i * 0.008 - 4), 2e-6);
        assert_near(direction[0], i < 500 ? 1 : -1, 0);
    }
    tsl_tween_path_at(path, NAN, found, NULL);
    assert_near(found[0], 0, 0);
    tsl_tween_path_destroy(path);
}

TEST(a_tween_follows_a_path_from_its_first_point_or_from_its_own_start) {
    tsl_tween_path *path = path_of((const float[]){1, 1, 2, 1, 11, 1}, 3, TSL_TWEEN_VEC2, false);
    tsl_tweens *pool = new_pool();
    float moved[2] = {50, 60};
    tsl_tween tween = START(pool, .kind = TSL_TWEEN_VEC2, .path = path, .duration = 1, .delay = 0.25f);
    START(pool, .target = moved, .kind = TSL_TWEEN_VEC2, .path = path, .duration = 1, .flags = TSL_TWEEN_RELATIVE);
    assert_near(state_of(pool, tween).value[0], 1, 0);
    step(pool, 0.5);
    assert_near(state_of(pool, tween).value[0], 3.5, 1e-6);
    assert_near(moved[0], 55, 1e-5);
    assert_near(moved[1], 60, 0);
    assert_status(tsl_tween_retarget(pool, tween, moved), TSL_ERROR_ARGUMENT);
    assert_refused(TWEEN(.path = path), "TSL_TWEEN_VEC2");
    assert_refused(TWEEN(.kind = TSL_TWEEN_VEC2, .path = path, .to = {1}), "to and path");
    assert_refused(TWEEN(.kind = TSL_TWEEN_VEC2, .path = path, .from = {1}), "from is set");
    tsl_tweens_destroy(pool);
    tsl_tween_path_destroy(path);
}

TEST(bad_paths_are_refused_by_their_cause) {
    const float points[] = {1, 2, 1, 2, 3, NAN};
    const struct {
        tsl_tween_path_desc desc;
        const char *cause;
    } cases[] = {
        {{.points = points, .point_count = 2}, "kind"},
        {{.point_count = 2, .kind = TSL_TWEEN_VEC2}, "at least 2"},
        {{.points = points, .point_count = 1, .kind = TSL_TWEEN_VEC2}, "at least 2"},
        {{.points = points, .point_count = 2, .kind = TSL_TWEEN_VEC2}, "differ"},
        {{.points = points, .point_count = 3, .kind = TSL_TWEEN_VEC2}, "point 2"},
        {{.points = points, .point_count = SIZE_MAX, .kind = TSL_TWEEN_VEC2}, "1000000"},
        {{.points = points, .point_count = 2, .kind = TSL_TWEEN_VEC2, .is_closed = 2}, "is_closed"},
        {{.points = points, .point_count = 2, .kind = TSL_TWEEN_VEC2, .reserved = {1}}, "reserved"},
    };
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        tsl_tween_path *path = NULL;
        tsl_error error;
        require(tsl_tween_path_create(&cases[i].desc, &path, &error) != TSL_OK && !path);
        assert_contains(error.message, cases[i].cause);
    }
}

static tsl_status follow_paths(test_heap *heap, void *user) {
    tsl_tween_path *path = NULL;
    tsl_tweens *pool = NULL;
    tsl_tween_path_desc desc = {
        .allocator = &heap->allocator, .points = (const float[]){0, 0, 1, 1}, .point_count = 2, .kind = TSL_TWEEN_VEC2};
    tsl_status status = tsl_tween_path_create(&desc, &path, NULL);
    if (status == TSL_OK) {
        status = tsl_tweens_create(
            &(tsl_tweens_desc){.allocator = &heap->allocator, .fixed_capacity = *(uint32_t *)user}, &pool, NULL);
    }
    const tsl_sequence_step steps[] = {{.tween = TWEEN(.kind = TSL_TWEEN_VEC2, .path = path, .duration = 1)}};
    size_t attempts = heap->attempts;
    for (int i = 0; i < 30 && status == TSL_OK; i++) {
        size_t count = tsl_tweens_count(pool);
        status = i % 2 ? tsl_sequence_start(pool, SEQUENCE(steps, .tag = 0), NULL, NULL)
                       : tsl_tween_start(pool, steps[0].tween, NULL, NULL);
        require(status == TSL_OK || tsl_tweens_count(pool) == count);
    }
    require(*(uint32_t *)user == 0 || heap->attempts == attempts);
    tsl_tweens_destroy(pool);
    tsl_tween_path_destroy(path);
    return status;
}

TEST(any_allocation_may_fail_and_a_fixed_pool_makes_none) {
    test_sweep_allocations(follow_paths, &(uint32_t){0});
    test_sweep_allocations(follow_paths, &(uint32_t){45});
}

TEST_MAIN(RUN(a_path_is_the_spline_at_an_even_speed), RUN(repeated_points_reversals_and_overshoots),
          RUN(a_tween_follows_a_path_from_its_first_point_or_from_its_own_start),
          RUN(bad_paths_are_refused_by_their_cause), RUN(any_allocation_may_fail_and_a_fixed_pool_makes_none))
