#include "poisson/judge.h"

static size_t check_rect(double x0, double y0, double x1, double y1, double radius, uint64_t seed, uint32_t doubles) {
    tsl_points points = sampled((tsl_poisson_desc){
        .domain = tsl_domain_rect(x0, y0, x1, y1), .radius = radius, .seed = seed, .doubles = doubles});
    require(doubles ? points.xy64 && !points.xy : points.xy && !points.xy64);
    judge_maximal(&(judge){x0, y0, x1, y1, .radius = radius}, &points);
    size_t count = points.count;
    tsl_points_free(&points);
    return count;
}

TEST(corners_may_come_in_any_order) {
    tsl_points ordered = sampled((tsl_poisson_desc){.domain = tsl_domain_rect(-10, -10, 10, 10), .radius = 2});
    tsl_points mixed = sampled((tsl_poisson_desc){.domain = tsl_domain_rect(-10, 10, 10, -10), .radius = 2});
    require(ordered.count > 60);
    assert_same_points(&ordered, &mixed);
    tsl_points_free(&ordered);
    tsl_points_free(&mixed);
}

TEST(awkward_rectangles_are_filled) {
    check_rect(-5, -5, 5, 5, 2, 0, 0);
    check_rect(0, 0, 1000, 1000, 5, 0, 0);
    assert_int_equal(check_rect(0, 0, 1, 1, 2, 0, 0), 1);
    assert_int_equal(check_rect(0, 0, 1e-9, 1e-9, 1, 0, 0), 1);
    assert_in_range(check_rect(0, 0, 1000, 0.1, 1, 0, 0), 730, 770);
    assert_in_range(check_rect(0, 0, 1000, 1e-7, 1, 0, 0), 730, 770);
}

TEST(random_rectangles_are_filled) {
    uint64_t random = 1;
    for (uint32_t trial = 0; trial < 30; trial++) {
        double radius = pow(10, random_in(&random, -6, 6));
        double x = radius * random_in(&random, -2950, 2950), y = radius * random_in(&random, -50, 50);
        check_rect(x, y, x + radius * random_in(&random, 0.1, 40), y + radius * random_in(&random, 0.1, 40), radius,
                   trial, trial % 3 == 0);
    }
}

TEST(floats_keep_the_distance_or_are_refused) {
    tsl_poisson_desc desc = {.domain = tsl_domain_rect(1e6, 1e6, 1e6 + 30, 1e6 + 30), .radius = 1};
    tsl_points points;
    tsl_error error;
    assert_status(tsl_poisson_sample(&desc, &points, &error), TSL_ERROR_LIMIT);
    assert_contains(error.message, "float precision");
    assert_contains(error.message, "doubles");
    check_rect(1e6, 1e6, 1e6 + 30, 1e6 + 30, 1, 0, 1);
    /* The coarsest floats within 3,000 radii, and then the coarsest that are allowed at all. */
    check_rect(4096, 4096, 4200, 4200, 1.4, 0, 0);
    desc.domain = tsl_domain_rect(32468, 32468, 32768, 32768);
    points = sampled(desc);
    judge_spacing(&(judge){32468, 32468, 32768, 32768, .radius = 1}, &points);
    tsl_points_free(&points);
    desc.domain = tsl_domain_rect(32468, 32468, 32768, 32769);
    assert_status(tsl_poisson_sample(&desc, &points, NULL), TSL_ERROR_LIMIT);
}

TEST(every_bit_of_the_seed_matters) {
    tsl_poisson_desc desc = {.domain = tsl_domain_rect(0, 0, 10, 10), .radius = 1};
    tsl_points zero = sampled(desc);
    for (int bit = 0; bit < 64; bit++) {
        desc.seed = UINT64_C(1) << bit;
        tsl_points other = sampled(desc);
        require(other.count > 60 && (other.xy[0] != zero.xy[0] || other.xy[1] != zero.xy[1]));
        tsl_points_free(&other);
    }
    tsl_points_free(&zero);
    check_rect(0, 0, 20, 20, 1, UINT64_MAX, 0);
}

/* Folds the middle of a large set onto single columns and rows. A seam between tiles, or a leaning toward some part of
 * a cell, would stand out from the others. */
TEST(the_density_is_right_and_has_no_seams) {
    enum { SIDE = 800, EDGE = 10, INNER = SIDE - 2 * EDGE, PHASES = 16 };
    tsl_points points =
        sampled((tsl_poisson_desc){.domain = tsl_domain_rect(0, 0, SIDE, SIDE), .radius = 1, .seed = 5, .doubles = 1});
    double lines[2][INNER] = {{0}}, phases[2][PHASES] = {{0}}, count = 0;
    for (const double *p = points.xy64; p < points.xy64 + 2 * points.count; p += 2) {
        if (fmin(p[0], p[1]) >= (double)EDGE && fmax(p[0], p[1]) < SIDE - EDGE) {
            count++;
            for (int axis = 0; axis < 2; axis++) {
                lines[axis][(int)p[axis] - EDGE]++;
                phases[axis][(int)(fmod(p[axis] * M_SQRT2, 1) * (double)PHASES)]++;
            }
        }
    }
    assert_near(count / (INNER * INNER), 0.6965, 0.005 * 0.6965);
    for (int axis = 0; axis < 2; axis++) {
        for (int line = 0; line < INNER; line++) {
            assert_near(lines[axis][line] / (count / (double)INNER), 1, 0.1);
        }
        for (int phase = 0; phase < PHASES; phase++) {
            assert_near(phases[axis][phase] / (count / (double)PHASES), 1, 0.025);
        }
    }
    tsl_points_stats stats;
    tsl_domain domain = tsl_domain_rect(0, 0, SIDE, SIDE);
    assert_ok(tsl_points_measure(&points, &domain, NULL, &stats, NULL));
    require(stats.closest_pair >= 1 && stats.largest_hole <= 1.001);
    tsl_points_free(&points);
}

TEST(less_effort_gives_a_subset_that_keeps_the_distance) {
    for (int wraps = 0; wraps < 2; wraps++) {
        tsl_poisson_desc desc = {.domain = (wraps ? tsl_domain_wrapped : tsl_domain_rect)(0, 0, 60, 60), .radius = 1};
        tsl_points full = sampled(desc);
        size_t before = 0;
        for (desc.effort = 1; desc.effort <= 4; desc.effort++) {
            tsl_points points = sampled(desc);
            judge_spacing(&(judge){0, 0, 60, 60, .radius = 1, .wraps = wraps}, &points);
            require(points.count > before && points.count < full.count);
            for (size_t i = 0, at = 0; i < points.count; i++) {
                while (points.xy[2 * i] != full.xy[2 * at] || points.xy[2 * i + 1] != full.xy[2 * at + 1]) {
                    require(++at < full.count);
                }
            }
            before = points.count;
            tsl_points_free(&points);
        }
        tsl_points_free(&full);
    }
}

TEST_MAIN(RUN(corners_may_come_in_any_order), RUN(awkward_rectangles_are_filled), RUN(random_rectangles_are_filled),
          RUN(floats_keep_the_distance_or_are_refused), RUN(every_bit_of_the_seed_matters),
          RUN(the_density_is_right_and_has_no_seams), RUN(less_effort_gives_a_subset_that_keeps_the_distance))
