/* A box is dropped as a hairline only if it has no point inside, and nearly always if it has none near. */
#include "poisson/hairline.h"

#include "core/hash.h"
#include "support/test.h"

typedef struct tally {
    size_t dropped, occupied;
} tally;

static bool has_point(const poisson_field *field, field_rect box) {
    for (int64_t y = box.y0; y < box.y1; y++) {
        for (int64_t x = box.x0; x < box.x1; x++) {
            if (tsli_field_contains(field, x, y)) {
                return true;
            }
        }
    }
    return false;
}

/* Tries the boxes at random places along the polygon's first edge, against each of their points. */
static void try_boxes(const double *xy, size_t count, bool doubles, uint64_t *random, tally *seen) {
    poisson_plan plan;
    poisson_field field;
    assert_ok(tsli_plan_init(
        &plan, &(tsl_poisson_desc){.domain = tsl_domain_polygon(xy, count), .radius = 1, .doubles = doubles}, NULL));
    tsli_field_init(&field, &plan);
    for (int i = 0; i < 40 && !plan.region.is_empty; i++) {
        double share = i < 2 ? i : tsli_random_unit(random);
        int64_t x = (int64_t)((xy[0] + share * (xy[2] - xy[0]) - field.origin_x) / field.unit) / 32 * 32;
        int64_t y = (int64_t)((xy[1] + share * (xy[3] - xy[1]) - field.origin_y) / field.unit) / 32 * 32;
        field_rect box = {x, y, x + 32, y + 32};
        bool is_dropped = tsli_hairline_misses(&field, box), is_occupied = has_point(&field, box);
        assert_that(!(is_dropped && is_occupied), "a box with a point was dropped, from (%a, %a) to (%a, %a)", xy[0],
                    xy[1], xy[2], xy[3]);
        seen->dropped += is_dropped;
        seen->occupied += is_occupied;
    }
    tsli_plan_release(&plan);
}

TEST(no_box_with_a_point_is_dropped) {
    static const double directions[][2] = {{1, 1}, {1, -1},   {2, 1},     {-1, 3},        {1, 0},
                                           {0, 1}, {1, 1e-8}, {-1e-8, 1}, {0.731, 0.417}, {-0.29, 0.83}};
    static const double places[] = {0, -50, 900, 12000};
    uint64_t random = 1;
    tally seen = {0};
    size_t boxes = 0;
    for (size_t i = 0; i < 480; i++, boxes += 40) {
        const double *direction = directions[i % TEST_COUNT(directions)];
        double x = places[i / 10 % TEST_COUNT(places)], y = i % 3 ? x : 0.37, dx = 100 * direction[0],
               dy = 100 * direction[1];
        double width = ldexp(tsli_random_unit(&random) - 0.5, -10 - (int)(tsli_random(&random) % 14));
        double wx = width * direction[1], wy = -width * direction[0];
        /* A sliver that crosses itself, and a triangle that has only its first three vertices. */
        const double xy[] = {x, y, x + dx, y + dy, x + dx + wx, y + dy + wy, x - wx, y - wy};
        try_boxes(xy, 3 + i / 40 % 2, i / 80 % 2, &random, &seen);
    }
    assert_that(seen.occupied > boxes / 10, "only %zu of %zu boxes had a point", seen.occupied, boxes);
    assert_that(seen.dropped > (boxes - seen.occupied) * 3 / 4, "only %zu of %zu empty boxes were dropped",
                seen.dropped, boxes - seen.occupied);
}

/* The hashes are of what 1.0 gave. */
TEST(slivers_keep_their_points) {
    static const struct {
        double xy[6];
        uint64_t hash;
    } slivers[] = {{{0, 0, 40, 28, 40, 28.000001}, UINT64_C(0xE93D40E40659DCAC)},
                   {{0, 0, 30, 30, 30, 30.0001}, UINT64_C(0xC2FBA7EA695F7170)},
                   {{900, 0, 907.3, 50, 907.300001, 50}, UINT64_C(0xE33E1ED12371A6F7)}};
    for (size_t i = 0; i < TEST_COUNT(slivers); i++) {
        tsl_points points;
        assert_ok(tsl_poisson_sample(&(tsl_poisson_desc){.domain = tsl_domain_polygon(slivers[i].xy, 3), .radius = 1},
                                     &points, NULL));
        require(points.count > 0);
        assert_int_equal(tsli_hash_bytes(points.xy, 2 * points.count * sizeof(float), 0), slivers[i].hash);
        tsl_points_free(&points);
    }
}

TEST_MAIN(RUN(no_box_with_a_point_is_dropped), RUN(slivers_keep_their_points))
