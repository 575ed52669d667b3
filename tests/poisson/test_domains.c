#include "poisson/judge.h"

static size_t check(tsl_poisson_desc desc, judge rules) {
    tsl_points points = sampled(desc);
    rules.radius = desc.radius;
    rules.existing = desc.existing;
    judge_maximal(&rules, &points);
    size_t count = points.count;
    tsl_points_free(&points);
    return count;
}

static size_t count_in(tsl_domain domain) {
    tsl_points points = sampled((tsl_poisson_desc){.domain = domain, .radius = 1});
    size_t count = points.count;
    tsl_points_free(&points);
    return count;
}

static bool in_ring(void *user, double x, double y) {
    const double *ring = user;
    double distance = hypot(x - ring[0], y - ring[1]);
    return distance >= ring[2] && distance <= ring[3];
}

static bool touches_ring(void *user, double x0, double y0, double x1, double y1) {
    const double *ring = user;
    double distance = hypot((x0 + x1) / 2 - ring[0], (y0 + y1) / 2 - ring[1]);
    return distance >= ring[2] - hypot(x1 - x0, y1 - y0) && distance <= ring[3] + hypot(x1 - x0, y1 - y0);
}

TEST(circles_rings_and_custom_shapes_are_filled) {
    uint64_t random = 2;
    for (uint32_t trial = 0; trial < 24; trial++) {
        double outer = random_in(&random, 0.3, 15);
        double thin = outer - 0.01, inner = trial % 3 == 0 ? 0 : (trial % 3 == 1 ? thin : outer / 2);
        double ring[] = {random_in(&random, -100, 100), random_in(&random, -100, 100), inner, outer};
        judge rules = {ring[0] - 16, ring[1] - 16, ring[0] + 16, ring[1] + 16, in_ring, .user = ring};
        tsl_poisson_desc desc = {.radius = 1, .seed = trial, .doubles = trial % 2};
        desc.domain =
            inner > 0 ? tsl_domain_ring(ring[0], ring[1], inner, outer) : tsl_domain_circle(ring[0], ring[1], outer);
        check(desc, rules);
        desc.domain = tsl_domain_custom(rules.x0, rules.y0, rules.x1, rules.y1, in_ring,
                                        inner == thin || trial % 4 == 0 ? touches_ring : NULL, ring);
        check(desc, rules);
    }
    assert_int_equal(count_in(tsl_domain_circle(3, 4, 1e-9)), 1);
}

typedef struct outlines {
    double xy[2 * 60];
    size_t sizes[3], count;
} outlines;

/* By the angle that each outline turns through, rather than by crossings as the library does. */
static bool in_outlines(void *user, double x, double y) {
    const outlines *shape = user;
    const double *xy = shape->xy;
    double angle = 0;
    for (size_t outline = 0; outline < shape->count; xy += 2 * shape->sizes[outline++]) {
        for (size_t i = 0; i < shape->sizes[outline]; i++) {
            const double *a = xy + 2 * i, *b = xy + 2 * ((i + 1) % shape->sizes[outline]);
            angle += atan2((a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x),
                           (a[0] - x) * (b[0] - x) + (a[1] - y) * (b[1] - y));
        }
    }
    return lround(angle / (2 * M_PI)) % 2 != 0;
}

TEST(random_self_crossing_polygons_follow_the_even_odd_rule) {
    uint64_t random = 3;
    for (uint32_t trial = 0; trial < 16; trial++) {
        outlines shape = {.count = 1 + trial % 3};
        for (size_t i = 0; i < shape.count; i++) {
            shape.sizes[i] = 3 + tsli_random(&random) % 7;
        }
        for (size_t i = 0; i < TEST_COUNT(shape.xy); i++) {
            shape.xy[i] = random_in(&random, -15, 15);
        }
        tsl_domain domain = shape.count == 1 ? tsl_domain_polygon(shape.xy, shape.sizes[0])
                                             : tsl_domain_polygons(shape.xy, shape.sizes, shape.count);
        check((tsl_poisson_desc){.domain = domain, .radius = 1, .seed = trial, .doubles = trial % 2},
              (judge){-15, -15, 15, 15, in_outlines, .user = &shape});
    }
}

/* Whole coordinates put vertices on the lines of the polygon's own grid, and edges on top of each other. */
TEST(polygons_with_many_crossings_follow_the_even_odd_rule) {
    uint64_t random = 7;
    for (uint32_t trial = 0; trial < 12; trial++) {
        outlines shape = {.sizes = {60}, .count = 1};
        for (size_t i = 0; i < TEST_COUNT(shape.xy); i++) {
            double at = random_in(&random, 0, i % 2 || trial % 3 ? 8 : 1.5) + (i % 2 || trial % 3 ? 0 : (double)i / 20);
            shape.xy[i] = trial % 2 ? round(at) : at;
        }
        check(
            (tsl_poisson_desc){.domain = tsl_domain_polygon(shape.xy, 60), .radius = 0.6, .seed = trial, .doubles = 1},
            (judge){0, 0, 8, 8, in_outlines, .user = &shape});
    }
}

TEST(a_thin_polygon_across_many_tiles_is_filled) {
    outlines sliver = {{0, 0, 900, 700, 900, 700.5, 0, 0.01}, {4}, 1};
    size_t count = check((tsl_poisson_desc){.domain = tsl_domain_polygon(sliver.xy, 4), .radius = 1},
                         (judge){0, 0, 900, 701, in_outlines, .user = &sliver});
    assert_in_range(count, 830, 900);
}

static bool in_mask(void *user, double x, double y) {
    const tsl_grey_image *mask = user;
    return mask->pixels[(size_t)y * mask->stride + (size_t)x] >= 128;
}

TEST(random_masks_are_filled) {
    enum { WIDTH = 45, HEIGHT = 30, STRIDE = 50 };
    uint8_t pixels[STRIDE * HEIGHT];
    tsl_grey_image mask = {pixels, WIDTH, HEIGHT, STRIDE};
    const double radii[] = {0.6, 1, 2.5, 9};
    uint64_t random = 4;
    for (uint32_t trial = 0; trial < 12; trial++) {
        for (size_t i = 0; i < sizeof pixels; i++) {
            pixels[i] = (uint8_t)(tsli_random(&random) % (132 + 11 * trial));
        }
        check((tsl_poisson_desc){.domain = tsl_domain_mask(mask), .radius = radii[trial % 4], .seed = trial},
              (judge){0, 0, WIDTH, HEIGHT, in_mask, .user = &mask});
    }
}

TEST(each_of_17_islands_is_filled) {
    enum { SIDE = 700, ISLANDS = 17 };
    static uint8_t pixels[SIDE * SIDE];
    for (size_t island = 0; island < ISLANDS; island++) {
        for (size_t row = 0; row <= island; row++) {
            memset(pixels + (40 * island + row) * SIDE + island * 283 % 680, 255, island + 1);
        }
    }
    tsl_grey_image mask = {pixels, SIDE, SIDE, SIDE};
    tsl_points points = sampled((tsl_poisson_desc){.domain = tsl_domain_mask(mask), .radius = 3});
    judge_maximal(&(judge){0, 0, SIDE, SIDE, in_mask, 3, .user = &mask}, &points);
    uint32_t filled = 0;
    for (size_t i = 0; i < points.count; i++) {
        filled |= 1u << (int)(points.xy[2 * i + 1] / 40);
    }
    assert_int_equal(filled, (1u << ISLANDS) - 1);
    tsl_points_free(&points);
}

TEST(a_wrapped_rectangle_tiles) {
    uint64_t random = 5;
    for (uint32_t trial = 0; trial < 24; trial++) {
        double x = random_in(&random, -500, 500), most = trial % 2 ? 3 : 25;
        judge rules = {x, -3, x + random_in(&random, 1, most), -3 + random_in(&random, 1, most), .wraps = true};
        check((tsl_poisson_desc){.domain = tsl_domain_wrapped(rules.x0, rules.y0, rules.x1, rules.y1),
                                 .radius = 1,
                                 .seed = trial,
                                 .doubles = trial % 3 == 0},
              rules);
    }
    assert_near((double)count_in(tsl_domain_wrapped(0, 0, 300, 300)) / 90000, 0.6965, 0.005 * 0.6965);
}

TEST(new_points_keep_clear_of_existing_ones) {
    /* Crowded, repeated, and some outside. */
    double xy[2 * 300];
    uint64_t random = 6;
    for (size_t i = 0; i < TEST_COUNT(xy); i++) {
        xy[i] = i < 100 ? 7 : random_in(&random, -2, 32);
    }
    tsl_points existing = {.xy64 = xy, .count = TEST_COUNT(xy) / 2};
    tsl_poisson_desc desc = {.domain = tsl_domain_rect(0, 0, 30, 30), .radius = 1, .existing = &existing};
    assert_in_range(check(desc, (judge){0, 0, 30, 30, .wraps = false}), 300, 500);
    desc.domain = tsl_domain_wrapped(0, 0, 30, 30);
    assert_in_range(check(desc, (judge){0, 0, 30, 30, .wraps = true}), 250, 500);

    tsl_points trees = sampled((tsl_poisson_desc){.domain = tsl_domain_rect(0, 0, 30, 30), .radius = 4});
    desc = (tsl_poisson_desc){.domain = tsl_domain_rect(0, 0, 30, 30), .radius = 1, .existing = &trees};
    check(desc, (judge){0, 0, 30, 30, .wraps = false});
    desc.radius = 4.1;
    assert_int_equal(check(desc, (judge){0, 0, 30, 30, .wraps = false}), 0);
    tsl_points_free(&trees);
}

TEST(a_domain_with_no_area_has_no_points) {
    static const double line[] = {0, 0, 100, 300, 300, 900, 200, 600}, level[] = {0, 5, 9, 5, 4, 5};
    static const double twice[] = {0, 0, 900, 0, 0, 900, 0, 0, 900, 0, 0, 900};
    static const uint8_t dark[64] = {127};
    const tsl_domain domains[] = {tsl_domain_rect(0, 0, 5, 0),
                                  tsl_domain_world(3, 3, 3, 9),
                                  tsl_domain_circle(1, 1, 0),
                                  tsl_domain_ring(0, 0, 50, 50),
                                  tsl_domain_polygon(NULL, 0),
                                  tsl_domain_polygon(line, 2),
                                  tsl_domain_polygon(line, 4),
                                  tsl_domain_polygon(level, 3),
                                  tsl_domain_polygon(twice, 6),
                                  tsl_domain_mask((tsl_grey_image){0}),
                                  tsl_domain_mask((tsl_grey_image){dark, 8, 8, 0})};
    for (size_t i = 0; i < TEST_COUNT(domains); i++) {
        assert_that(count_in(domains[i]) == 0, "domain %zu has points", i);
    }
}

/* The spurs go out in one step and come back in two. If they counted, the bounds would pass the limit. */
TEST(a_stretch_drawn_twice_is_no_part_of_a_polygon) {
    static const double square[] = {0, 0, 9, 0, 9, 9, 0, 9};
    static const double spurred[] = {0, 0, 9, 0, 9e5, 0, 4e5, 0, 9, 0, 9, 9, 300009, 700009, 39, 79, 9, 9, 0, 9};
    tsl_points plain = sampled((tsl_poisson_desc){.domain = tsl_domain_polygon(square, 4), .radius = 1});
    tsl_points points = sampled((tsl_poisson_desc){.domain = tsl_domain_polygon(spurred, 10), .radius = 1});
    assert_same_points(&points, &plain);
    tsl_points_free(&plain);
    tsl_points_free(&points);
}

TEST_MAIN(RUN(polygons_with_many_crossings_follow_the_even_odd_rule),
          RUN(a_stretch_drawn_twice_is_no_part_of_a_polygon), RUN(circles_rings_and_custom_shapes_are_filled),
          RUN(random_self_crossing_polygons_follow_the_even_odd_rule), RUN(a_thin_polygon_across_many_tiles_is_filled),
          RUN(random_masks_are_filled), RUN(each_of_17_islands_is_filled), RUN(a_wrapped_rectangle_tiles),
          RUN(new_points_keep_clear_of_existing_ones), RUN(a_domain_with_no_area_has_no_points))
