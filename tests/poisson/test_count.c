#include "poisson/judge.h"

static double hexagonal_spacing(double area, size_t count) {
    return sqrt(2 * area / (sqrt(3) * (double)count));
}

static double distance(const tsl_points *points, size_t i, double x, double y) {
    double dx = points_get(points, i, 0) - x, dy = points_get(points, i, 1) - y;
    return sqrt(dx * dx + dy * dy);
}

/* Follows the closest pair and the largest hole as points are added. Holes are measured at probes on a polar grid, and
 * no place is farther than PROBE_GAP from one. */
#define PROBE_GAP 0.041
static void check_kernel(const tsl_points *points) {
    enum { RINGS = 21, SPOKES = 100 };
    static double probes[RINGS * SPOKES][3];
    for (size_t i = 0; i < TEST_COUNT(probes); i++) {
        size_t ring = i / SPOKES;
        double reach = (double)ring / (RINGS - 1), angle = 2 * M_PI * (double)i / (double)SPOKES;
        memcpy(probes[i], (double[]){reach * cos(angle), reach * sin(angle), HUGE_VAL}, sizeof probes[i]);
    }
    double closest = HUGE_VAL;
    for (size_t k = 1; k <= points->count; k++) {
        require(distance(points, k - 1, 0, 0) <= 1);
        double hole = 0;
        for (size_t i = 0; i + 1 < k; i++) {
            closest = fmin(closest, distance(points, i, points_get(points, k - 1, 0), points_get(points, k - 1, 1)));
        }
        for (size_t i = 0; i < TEST_COUNT(probes); i++) {
            double to_newest = distance(points, k - 1, probes[i][0], probes[i][1]);
            probes[i][2] = to_newest < probes[i][2] ? to_newest : probes[i][2];
            hole = probes[i][2] > hole ? probes[i][2] : hole;
        }
        double spacing = hexagonal_spacing(M_PI, k);
        assert_that(k < 4 || (closest >= 0.55 * spacing && hole + PROBE_GAP <= 1.5 * spacing),
                    "the first %zu of %zu have a pair at %g s and a hole of %g s", k, points->count, closest / spacing,
                    hole / spacing);
    }
    assert_that(closest >= 0.78 * hexagonal_spacing(M_PI, points->count), "%zu points have a pair at %g s",
                points->count, closest / hexagonal_spacing(M_PI, points->count));
}

TEST(every_kernel_from_8_to_128_is_well_spread_in_every_prefix) {
    for (uint64_t count = 8; count <= 128; count++) {
        for (uint64_t seed = 0; seed < (count % 8 == 0 ? 8 : 1); seed++) {
            tsl_points points =
                sampled((tsl_poisson_desc){.domain = tsl_domain_circle(0, 0, 1), .count = count, .seed = seed + count});
            assert_int_equal(points.count, count);
            check_kernel(&points);
            tsl_points_free(&points);
        }
    }
}

/* Turning or mirroring a set keeps the sum of its distances from the centre. */
TEST(seeds_give_different_sets_and_not_rotations) {
    double sums[12];
    for (size_t seed = 0; seed < TEST_COUNT(sums); seed++) {
        tsl_points points = sampled((tsl_poisson_desc){.domain = tsl_domain_circle(0, 0, 1), .count = 8, .seed = seed});
        sums[seed] = 0;
        for (size_t i = 0; i < points.count; i++) {
            sums[seed] += distance(&points, i, 0, 0);
        }
        for (size_t other = 0; other < seed; other++) {
            require(fabs(sums[seed] - sums[other]) > 1e-3);
        }
        tsl_points_free(&points);
    }
}

static bool in_corner(void *user, double x, double y) {
    (void)user;
    return x + y < 1;
}

TEST(any_bounded_domain_gets_its_count) {
    static const double sliver[] = {0, 0, 100, 100, 100, 99};
    static const uint8_t speck[40 * 40] = {[77] = 255};
    const struct {
        tsl_domain domain;
        double area;
    } cases[] = {{tsl_domain_rect(0, 0, 1, 1), 1},
                 {tsl_domain_wrapped(0, 0, 3, 2), 6},
                 {tsl_domain_rect(0, 0, 1000, 0.01), 10},
                 {tsl_domain_ring(0, 0, 9, 10), 19 * M_PI},
                 {tsl_domain_polygon(sliver, 3), 50},
                 {tsl_domain_mask((tsl_grey_image){speck, 40, 40, 0}), 1},
                 {tsl_domain_custom(0, 0, 2, 2, in_corner, NULL, NULL), 0.5}};
    const uint64_t counts[] = {1, 2, 7, 100, 1600};
    for (size_t c = 0; c < TEST_COUNT(cases); c++) {
        for (size_t n = 0; n < TEST_COUNT(counts); n++) {
            tsl_points points = sampled((tsl_poisson_desc){.domain = cases[c].domain, .count = counts[n], .seed = n});
            assert_int_equal(points.count, counts[n]);
            if (counts[n] >= 100) {
                tsl_points_stats stats;
                assert_ok(tsl_points_measure(&points, &cases[c].domain, NULL, &stats, NULL));
                assert_near(stats.area / cases[c].area, 1, 0.03);
                require(stats.closest_pair >= 0.76 * hexagonal_spacing(cases[c].area, points.count));
                require(stats.largest_hole <= 1.5 / 0.78 * stats.closest_pair);
            }
            tsl_points_free(&points);
        }
    }
}

TEST(a_speck_on_a_large_mask_gets_its_count) {
    enum { SIDE = 2000 };
    static uint8_t pixels[SIDE * SIDE];
    pixels[30 * SIDE + 70] = 255;
    tsl_points points =
        sampled((tsl_poisson_desc){.domain = tsl_domain_mask((tsl_grey_image){pixels, SIDE, SIDE, 0}), .count = 1000});
    assert_int_equal(points.count, 1000);
    judge_spacing(&(judge){70, 30, 71, 31, .radius = 0.76 * hexagonal_spacing(1, 1000)}, &points);
    tsl_points_free(&points);
}

TEST(an_empty_domain_gets_none) {
    static const uint8_t dark[16];
    tsl_points points =
        sampled((tsl_poisson_desc){.domain = tsl_domain_mask((tsl_grey_image){dark, 4, 4, 0}), .count = 9});
    assert_int_equal(points.count, 0);
}

TEST_MAIN(RUN(every_kernel_from_8_to_128_is_well_spread_in_every_prefix),
          RUN(seeds_give_different_sets_and_not_rotations), RUN(any_bounded_domain_gets_its_count),
          RUN(a_speck_on_a_large_mask_gets_its_count), RUN(an_empty_domain_gets_none))
