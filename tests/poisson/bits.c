/* A seed is somebody's level: unlike the other modules' hashes, this one may never be changed. */
#include "bits/bits.h"

#include <tassel/poisson.h>

static double ramp(void *user, double x, double y) {
    (void)user;
    return 1 + (x + y) / 20;
}

static bool in_parabola(void *user, double x, double y) {
    (void)user;
    return 8 * y > x * x;
}

static uint64_t hash_poisson(void) {
    static const double outlines[] = {0, 0, 40, 3, 35, 30, 4, 38, 10, 10, 25, 12, 15, 25};
    static const size_t sizes[] = {4, 3};
    static const uint8_t pixels[] = {0, 255, 90, 200, 130, 10, 255, 255, 40};
    const tsl_grey_image image = {pixels, 3, 3, 0};
    double xy[] = {5, 5, 6.5, 9};
    const tsl_points existing = {.xy64 = xy, .count = 2};
    const tsl_poisson_desc descs[] = {
        {tsl_domain_rect(-3, 2, 400, 280), .radius = 1.05, .seed = 1},
        {tsl_domain_rect(1e6, 0, 1e6 + 30, 30), .radius = 0.7, .seed = UINT64_MAX, .doubles = 1},
        {tsl_domain_rect(0, 0, 30, 30), .radius = 1, .effort = 2, .existing = &existing},
        {tsl_domain_circle(0, 0, 40), .radius = 1.5, .seed = 7},
        {tsl_domain_ring(1, 2, 9, 12), .radius = 1},
        {tsl_domain_polygons(outlines, sizes, 2), .radius = 1},
        {tsl_domain_mask(image), .radius = 0.1},
        {tsl_domain_custom(-20, 0, 20, 20, in_parabola, NULL, NULL), .radius = 1},
        {tsl_domain_wrapped(0, 0, 30, 20), .radius = 1, .existing = &existing},
        {tsl_domain_world(-30, -30, 30, 30), .radius = 1, .seed = 2},
        {tsl_domain_world(3e9, -3e9, 3e9 + 90, -3e9 + 90), .radius = 3, .seed = 2},
        {tsl_domain_rect(0, 0, 60, 60), .radius = 1, .max_radius = 6, .radius_at = ramp},
        {tsl_domain_circle(0, 0, 40), .radius = 1, .max_radius = 9, .density = image},
        /* Floats as coarse as they may be, so that a rounding that is left out shows. */
        {tsl_domain_wrapped(30000, 30000, 30060, 30060), .radius = 1.01},
        {tsl_domain_ring(30000, 30000, 300, 301), .radius = 1.01},
        {tsl_domain_circle(0, 0, 1), .count = 64, .seed = 3},
        {tsl_domain_wrapped(0, 0, 1, 1), .count = 100},
        {tsl_domain_rect(0, 0, 2, 1), .count = 8000},
    };
    uint64_t hash = 0;
    for (size_t i = 0; i < TSLI_COUNT(descs); i++) {
        tsl_points points;
        if (tsl_poisson_sample(&descs[i], &points, NULL) != TSL_OK) {
            return 0;
        }
        hash = points.xy ? tsli_hash_bytes(points.xy, points.count * 2 * sizeof(float), hash)
                         : tsli_hash_bytes(points.xy64, points.count * 2 * sizeof(double), hash);
        hash = points.ids ? tsli_hash_bytes(points.ids, points.count * sizeof(uint64_t), hash) : hash;
        tsl_points_free(&points);
    }
    return hash;
}

const bits_part bits_poisson = {hash_poisson, UINT64_C(0xBBF8220B97AE6559)};
