#include "poisson/judge.h"

static double step(void *user, double x, double y) {
    (void)user;
    return x + 0.3 * y < 40 ? 1 : 10;
}

static double ripples(void *user, double x, double y) {
    (void)user;
    return 2.5 + 1.5 * sin(x / 7) * cos(y / 5);
}

static double cone(void *user, double x, double y) {
    (void)user;
    return fmin(1 + 0.2 * hypot(x - 20, y - 30), 100);
}

static void check(tsl_poisson_radius_fn *radius_at, double max_radius, double side, bool wraps, uint64_t seed) {
    tsl_points points =
        sampled((tsl_poisson_desc){.domain = (wraps ? tsl_domain_wrapped : tsl_domain_rect)(0, 0, side, side),
                                   .radius = 1,
                                   .max_radius = max_radius,
                                   .radius_at = radius_at,
                                   .seed = seed,
                                   .doubles = seed % 2});
    judge_maximal(&(judge){0, 0, side, side, .radius = max_radius, .radius_at = radius_at, .wraps = wraps}, &points);
    tsl_points_free(&points);
}

TEST(a_radius_function_sets_the_spacing) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        check(step, 10, 80, seed >= 2, seed);
        check(ripples, 4, 60, seed >= 2, seed);
        check(cone, 100, 900, false, seed);
    }
}

static double of_image(void *user, double x, double y) {
    const tsl_grey_image *image = user;
    size_t column = (size_t)((x + 30) * (image->width / 60.0)), row = (size_t)((y + 30) * (image->height / 60.0));
    return 1 + 7 * (image->pixels[row * image->width + column] / 255.0);
}

static bool in_circle(void *user, double x, double y) {
    (void)user;
    return hypot(x, y) <= 30;
}

TEST(an_image_sets_the_spacing_over_any_domain) {
    static uint8_t pixels[96 * 96];
    double xy[] = {0, 0, 12, 5};
    tsl_points existing = {.xy64 = xy, .count = 2};
    uint64_t random = 8;
    for (uint32_t side = 3; side <= 96; side *= 2) {
        tsl_grey_image image = {pixels, side, side, 0};
        for (size_t i = 0; i < sizeof pixels; i++) {
            pixels[i] = (uint8_t)tsli_random(&random);
        }
        tsl_points points = sampled((tsl_poisson_desc){.domain = tsl_domain_circle(0, 0, 30),
                                                       .radius = 1,
                                                       .max_radius = 8,
                                                       .density = image,
                                                       .existing = &existing});
        judge_maximal(&(judge){-30, -30, 30, 30, in_circle, 8, of_image, &image, .existing = &existing}, &points);
        tsl_points_free(&points);
    }
}

static double wild(void *user, double x, double y) {
    (void)user;
    require(x >= 0 && x < 60 && y >= 0 && y < 20);
    return x < 15 ? (double)NAN : (x < 30 ? -3 : (x < 45 ? HUGE_VAL : 50));
}

static double tamed(void *user, double x, double y) {
    (void)user, (void)y;
    return x < 30 ? 1 : 3;
}

TEST(a_wild_radius_is_clamped) {
    tsl_poisson_desc desc = {.domain = tsl_domain_rect(0, 0, 60, 20), .radius = 1, .max_radius = 3, .radius_at = wild};
    tsl_points from_wild = sampled(desc);
    desc.radius_at = tamed;
    tsl_points from_tamed = sampled(desc);
    require(from_wild.count > 400);
    assert_same_points(&from_wild, &from_tamed);
    tsl_points_free(&from_wild);
    tsl_points_free(&from_tamed);
}

static bool in_bright(void *user, double x, double y) {
    const tsl_grey_image *image = user;
    return image->pixels[(size_t)y * image->width + (size_t)x] >= 128;
}

static double radius_of_pixel(void *user, double x, double y) {
    const tsl_grey_image *image = user;
    return 0.5 + 2 * (image->pixels[(size_t)y * image->width + (size_t)x] / 255.0);
}

/* One picture as both mask and density: all along the domain's edge, the radius just outside is small. */
TEST(a_small_radius_outside_the_domain_costs_nothing) {
    enum { SIDE = 24 };
    uint8_t pixels[SIDE * SIDE];
    uint64_t random = 9;
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = tsli_random(&random) % 2 ? 255 : 0;
    }
    tsl_grey_image image = {pixels, SIDE, SIDE, 0};
    for (int is_function = 0; is_function < 2; is_function++) {
        test_heap heap;
        test_heap_init(&heap);
        tsl_points points = sampled((tsl_poisson_desc){.domain = tsl_domain_mask(image),
                                                       .radius = 0.5,
                                                       .max_radius = 2.5,
                                                       .density = is_function ? (tsl_grey_image){0} : image,
                                                       .radius_at = is_function ? radius_of_pixel : NULL,
                                                       .radius_user = &image,
                                                       .allocator = &heap.allocator});
        assert_in_range(heap.peak_bytes, 0, 2000000);
        judge_maximal(&(judge){0, 0, SIDE, SIDE, in_bright, 2.5, radius_of_pixel, .user = &image}, &points);
        tsl_points_free(&points);
    }
}

TEST_MAIN(RUN(a_small_radius_outside_the_domain_costs_nothing), RUN(a_radius_function_sets_the_spacing),
          RUN(an_image_sets_the_spacing_over_any_domain), RUN(a_wild_radius_is_clamped))
