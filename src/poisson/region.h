/* A domain that has been checked and made ready for the two questions that samplers ask: is this point inside, and how
 * much of this box is? Both may be asked from several threads. */
#ifndef TASSEL_POISSON_REGION_H
#define TASSEL_POISSON_REGION_H

#include "poisson/polygon.h"

#include <tassel/poisson.h>

enum {
    DOMAIN_UNSET,
    DOMAIN_RECT,
    DOMAIN_WRAPPED,
    DOMAIN_WORLD,
    DOMAIN_RING, /* a circle too */
    DOMAIN_POLYGON,
    DOMAIN_MASK,
    DOMAIN_CUSTOM
};

/* Keeps every square of a difference finite. */
#define POISSON_MAX_COORDINATE 1e100

typedef struct poisson_region {
    tsl_domain domain;
    poisson_box bounds;
    bool is_empty; /* known to have no area */
    double detail; /* how finely a custom domain without a box test is probed; for the caller to set */
    poisson_polygon polygon;
} poisson_region;

tsl_status tsli_region_init(poisson_region *region, const tsl_domain *domain, const tsl_allocator *allocator,
                            tsl_error *error);
void tsli_region_release(poisson_region *region, const tsl_allocator *allocator);

bool tsli_region_contains(const poisson_region *region, double x, double y);
poisson_cover tsli_region_cover(const poisson_region *region, poisson_box box);

/* The same for a caller that tests the bounds itself: the box must meet them, and may count as covered beyond them. */
poisson_cover tsli_region_shape_cover(const poisson_region *region, poisson_box box);

#endif
