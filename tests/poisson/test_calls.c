/* Refusals, streaming, memory and measuring. */
#include "poisson/judge.h"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#define SQUARE .domain = tsl_domain_rect(0, 0, 10, 10)

static double ramp(void *user, double x, double y) {
    (void)user, (void)y;
    return 1 + x / 10;
}

TEST(a_bad_request_is_refused_by_name) {
    static const uint8_t pixel = 255;
    static const double bent[] = {0, 0, 1, 0, (double)NAN, 1};
    double far[] = {1, HUGE_VAL};
    const tsl_points infinite = {.xy64 = far, .count = 1}, missing = {.count = 1};
    const tsl_scheduler idle = {0};
    const tsl_allocator hollow = {0};
    const struct {
        tsl_poisson_desc desc;
        const char *message;
    } cases[] = {
        {{.radius = 1}, "domain is not set"},
        {{SQUARE}, "radius must be a finite number above zero, not 0"},
        {{SQUARE, .radius = -1}, "radius must be a finite number above zero, not -1"},
        {{SQUARE, .radius = (double)NAN}, "not NaN"},
        {{SQUARE, .radius = HUGE_VAL}, "not infinity"},
        {{SQUARE, .radius = 1e20}, "radius must be from 1e-15 to 1e+15"},
        {{SQUARE, .radius = 3e-4, .doubles = 1}, "limit of 500000000 points"},
        {{SQUARE, .radius = 1e-300}, "radius 1e-300 is too small"},
        {{SQUARE, .count = 500000001}, "count passes the limit"},
        {{SQUARE, .count = 5, .radius = 1}, "count cannot be used with radius"},
        {{SQUARE, .count = 5, .existing = &missing}, "count cannot be used with existing"},
        {{SQUARE, .radius = 1, .max_radius = 2}, "max_radius goes with"},
        {{SQUARE, .radius = 1, .radius_at = ramp}, "max_radius goes with"},
        {{SQUARE, .radius = 1, .max_radius = 0.5, .radius_at = ramp}, "max_radius must be from 1 to 100"},
        {{SQUARE, .radius = 1, .max_radius = 101, .radius_at = ramp}, "max_radius must be from 1 to 100"},
        {{SQUARE, .radius = 1, .max_radius = 2, .radius_at = ramp, .density = {&pixel, 1, 1, 0}}, "both set"},
        {{SQUARE, .radius = 1, .max_radius = 2, .density = {&pixel, 1, 0, 0}}, "density must have a width"},
        {{SQUARE, .radius = 1, .max_radius = 2, .density = {&pixel, 2, 1, 1}}, "density.stride"},
        {{SQUARE, .radius = 1, .existing = &infinite}, "existing: point 0 must be finite"},
        {{SQUARE, .radius = 1, .existing = &missing}, "existing needs just one of"},
        {{SQUARE, .radius = 1, .doubles = 2}, "doubles"},
        {{SQUARE, .radius = 1, .scheduler = &idle}, "scheduler"},
        {{SQUARE, .radius = 1, .allocator = &hollow}, "allocator"},
        {{SQUARE, .radius = 1, .reserved = {[5] = 1}}, "reserved"},
        {{SQUARE, .radius = 1, .reserved_pointer = far}, "reserved"},
        {{tsl_domain_rect(0, 0, (double)NAN, 1), .radius = 1}, "x1 must be a finite number"},
        {{tsl_domain_rect(1e15, 0, 1e15 + 9, 9), .radius = 1, .doubles = 1}, "even double precision"},
        {{tsl_domain_rect(0, 1.00000001, 9, 1.00000002), .radius = 1}, "too thin for float precision"},
        {{tsl_domain_circle(0, 0, -1), .radius = 1}, "circle's radius"},
        {{tsl_domain_ring(0, 0, 3, 2), .radius = 1}, "inner radius must be from 0 to 2"},
        {{tsl_domain_polygon(bent, 3), .radius = 1}, "vertex must be a finite number"},
        {{tsl_domain_polygons(bent, NULL, 1), .radius = 1}, "must not be null"},
        {{tsl_domain_mask((tsl_grey_image){NULL, 2, 2, 0}), .radius = 1}, "mask.pixels"},
        {{tsl_domain_custom(0, 0, 1, 1, NULL, NULL, NULL), .radius = 1}, "contains must not be null"},
        {{tsl_domain_wrapped(0, 0, 9, 0.9), .radius = 1}, "its own copy"},
        {{tsl_domain_world(0, 2e9, 1, 2e9 + 1), .radius = 1}, "a world ends 1.5e9 radii from zero"},
        {{tsl_domain_world(0, 0, 1, 1), .count = 3}, "count cannot be used with a world"},
        {{tsl_domain_world(0, 0, 1, 1), .radius = 1, .max_radius = 2, .radius_at = ramp}, "a world has one radius"},
    };
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        tsl_points points = {.count = 77};
        tsl_error error = {0};
        assert_that(tsl_poisson_sample(&cases[i].desc, &points, &error) != TSL_OK, "case %zu was accepted", i);
        assert_contains(error.message, cases[i].message);
        assert_int_equal(points.count, 77);
    }
    assert_status(tsl_poisson_sample(NULL, NULL, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_poisson_stream(&cases[0].desc, NULL, NULL, NULL), TSL_ERROR_ARGUMENT);
    tsl_points_free(NULL);
}

/* One request for each sampler and each thing that allocates. */
static tsl_poisson_desc request(size_t which) {
    static const double triangle[] = {0, 0, 300, 5, 0, 9};
    static float crowd[2 * 40];
    static const tsl_points existing = {.xy = crowd, .count = 40};
    const tsl_poisson_desc requests[] = {
        {.domain = tsl_domain_polygon(triangle, 3), .radius = 1, .existing = &existing},
        {.domain = tsl_domain_rect(0, 0, 150, 1e-6), .radius = 1},
        {.domain = tsl_domain_world(0, 0, 30, 30), .radius = 1},
        {.domain = tsl_domain_wrapped(0, 0, 20, 20),
         .radius = 1,
         .max_radius = 3,
         .radius_at = ramp,
         .existing = &existing},
        {.domain = tsl_domain_circle(0, 0, 1), .count = 300},
    };
    return which < TEST_COUNT(requests) ? requests[which] : (tsl_poisson_desc){.seed = 1};
}

static tsl_status sample_and_measure(test_heap *heap, void *user) {
    tsl_poisson_desc desc = *(tsl_poisson_desc *)user;
    desc.allocator = &heap->allocator;
    tsl_points points = {0};
    tsl_points_stats stats;
    tsl_status status = tsl_poisson_sample(&desc, &points, NULL);
    require((status == TSL_OK) == (points.count > 0));
    if (status == TSL_OK && desc.radius_at) {
        status = tsl_points_measure(&points, &desc.domain, &heap->allocator, &stats, NULL);
    }
    tsl_points_free(&points);
    return status;
}

static bool count_points(void *user, const tsl_points *batch, double progress) {
    (void)progress;
    *(size_t *)user += batch->count;
    return true;
}

static tsl_status stream(test_heap *heap, void *user) {
    tsl_poisson_desc desc = *(tsl_poisson_desc *)user;
    desc.allocator = &heap->allocator;
    size_t count = 0;
    tsl_status status = tsl_poisson_stream(&desc, count_points, &count, NULL);
    require(status != TSL_OK || count > 0);
    return status;
}

TEST(allocation_may_fail) {
    for (size_t which = 0; request(which).seed == 0; which++) {
        tsl_poisson_desc desc = request(which);
        test_sweep_allocations(sample_and_measure, &desc);
        test_sweep_allocations(stream, &desc);
    }
}

typedef struct follower {
    const tsl_points *expected;
    size_t count, stop_at;
    double progress;
    bool has_stopped;
} follower;

static bool follow(void *user, const tsl_points *batch, double progress) {
    follower *seen = user;
    require(!seen->has_stopped && progress >= seen->progress && progress <= 1);
    for (size_t i = 0; seen->expected && i < batch->count; i++) {
        require(points_get(batch, i, 0) == points_get(seen->expected, seen->count + i, 0));
    }
    seen->count += batch->count;
    seen->progress = progress;
    seen->has_stopped = seen->count >= seen->stop_at;
    return !seen->has_stopped;
}

TEST(a_stream_has_the_same_points_and_can_be_stopped) {
    for (size_t which = 0; request(which).seed == 0; which++) {
        tsl_poisson_desc desc = request(which);
        tsl_points points = sampled(desc);
        follower whole = {&points, .stop_at = SIZE_MAX}, part = {&points, .stop_at = 1};
        assert_ok(tsl_poisson_stream(&desc, follow, &whole, NULL));
        require(whole.count == points.count && whole.progress == 1);
        assert_status(tsl_poisson_stream(&desc, follow, &part, NULL), TSL_ERROR_CANCELLED);
        tsl_points_free(&points);
    }
}

TEST(a_stream_of_400_million_points_starts_in_ten_megabytes) {
    test_heap heap;
    test_heap_init(&heap);
    tsl_poisson_desc desc = {.domain = tsl_domain_rect(0, 0, 24000, 24000), .radius = 1, .allocator = &heap.allocator};
    follower seen = {.stop_at = 100000};
    assert_status(tsl_poisson_stream(&desc, follow, &seen, NULL), TSL_ERROR_CANCELLED);
    require(heap.peak_bytes < 10000000 && heap.blocks == 0);
}

TEST(flushing_to_zero_changes_nothing) {
#ifdef __SSE2__
    for (size_t which = 0; request(which).seed == 0; which++) {
        unsigned mode = _mm_getcsr();
        tsl_points usual = sampled(request(which));
        _mm_setcsr(mode | 0x8040);
        tsl_points flushed = sampled(request(which));
        _mm_setcsr(mode);
        assert_same_points(&usual, &flushed);
        tsl_points_free(&usual);
        tsl_points_free(&flushed);
    }
#else
    test_skip("this test sets the floating-point mode on x86 only");
#endif
}

static tsl_points_stats measured(tsl_points points, tsl_domain domain) {
    tsl_points_stats stats;
    assert_ok(tsl_points_measure(&points, &domain, NULL, &stats, NULL));
    return stats;
}

TEST(measuring_finds_known_answers) {
    float corners[] = {0, 0, 4, 0, 0, 3, 4, 3}, pair[] = {0.5f, 1, 9.5f, 1};
    tsl_points_stats stats = measured((tsl_points){.xy = corners, .count = 4}, tsl_domain_rect(0, 0, 4, 3));
    assert_near(stats.area, 12, 1e-9);
    assert_near(stats.closest_pair, 3, 0);
    assert_near(stats.largest_hole, 2.5, 3e-5);
    stats = measured((tsl_points){.xy = corners, .count = 1}, tsl_domain_ring(1, 0, 1, 2));
    assert_near(stats.area, 3 * M_PI, 0.01);
    assert_near(stats.closest_pair, HUGE_VAL, 0);
    assert_near(stats.largest_hole, 3, 4e-5);
    stats = measured((tsl_points){.xy = pair, .count = 2}, tsl_domain_wrapped(0, 0, 10, 8));
    assert_near(stats.closest_pair, 1, 0);
    assert_near(stats.largest_hole, hypot(4.5, 4), 7e-5);
    stats = measured((tsl_points){.xy = corners, .count = 1}, tsl_domain_rect(0, 0, 10, 1e-12));
    assert_near(stats.largest_hole, 10, 2e-4);
    static const uint8_t speck[9001] = {[4000] = 255};
    assert_near(measured((tsl_points){0}, tsl_domain_mask((tsl_grey_image){speck, sizeof speck, 1, 0})).area, 1, 0);
    assert_near(measured((tsl_points){0}, tsl_domain_ring(0, 0, 1 - 1e-9, 1)).area, 2e-9 * M_PI, 1e-14);
    assert_near(measured((tsl_points){0}, tsl_domain_circle(0, 0, 1)).largest_hole, HUGE_VAL, 0);
    assert_status(tsl_points_measure(NULL, NULL, NULL, &stats, NULL), TSL_ERROR_ARGUMENT);
}

TEST(a_point_is_read_alike_from_floats_and_doubles) {
    tsl_points world, plain;
    assert_ok(tsl_poisson_sample(&(tsl_poisson_desc){tsl_domain_world(0, 0, 9, 9), .radius = 1}, &world, NULL));
    assert_ok(tsl_poisson_sample(&(tsl_poisson_desc){tsl_domain_rect(0, 0, 9, 9), .radius = 1}, &plain, NULL));
    tsl_poisson_point point = tsl_points_at(&world, 2);
    require(point.x == world.xy64[4] && point.y == world.xy64[5] && point.id == world.ids[2]);
    point = tsl_points_at(&plain, 2);
    require(point.x == (double)plain.xy[4] && point.y == (double)plain.xy[5] && point.id == 0);
    require(tsl_points_at(&plain, plain.count).x == 0);
    tsl_points_free(&world);
    tsl_points_free(&plain);
}

TEST_MAIN(RUN(a_bad_request_is_refused_by_name), RUN(allocation_may_fail),
          RUN(a_stream_has_the_same_points_and_can_be_stopped),
          RUN(a_stream_of_400_million_points_starts_in_ten_megabytes), RUN(flushing_to_zero_changes_nothing),
          RUN(measuring_finds_known_answers), RUN(a_point_is_read_alike_from_floats_and_doubles))
