#include "poisson/region.h"

#include "core/error.h"
#include "poisson/image.h"

/* A box of more than this many probes a side is left to its quarters. */
#define REGION_MOST_PROBES 12

static tsl_status region_check_numbers(const double *numbers, const char *const *fields, size_t count,
                                       tsl_error *error) {
    for (size_t i = 0; i < count; i++) {
        TSLI_TRY(tsli_check_range(numbers[i], -POISSON_MAX_COORDINATE, POISSON_MAX_COORDINATE, fields[i], error));
    }
    return TSL_OK;
}

static tsl_status region_init_rect(poisson_region *region, tsl_error *error) {
    static const char *const fields[] = {"domain: x0", "domain: y0", "domain: x1", "domain: y1"};
    const double *n = region->domain.numbers;
    if (region->domain.kind == DOMAIN_CUSTOM && !region->domain.contains) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "domain: contains must not be null");
    }
    region->bounds = box_including(box_at(n[0], n[1]), n[2], n[3]);
    return region_check_numbers(n, fields, 4, error);
}

static tsl_status region_init_ring(poisson_region *region, tsl_error *error) {
    static const char *const fields[] = {"domain: x", "domain: y"};
    const double *n = region->domain.numbers;
    TSLI_TRY(region_check_numbers(n, fields, 2, error));
    TSLI_TRY(tsli_check_range(n[3], 0, POISSON_MAX_COORDINATE, "domain: the circle's radius", error));
    TSLI_TRY(tsli_check_range(n[2], 0, n[3], "domain: the ring's inner radius", error));
    region->bounds = box_grown(box_at(n[0], n[1]), n[2] < n[3] ? n[3] : 0);
    return TSL_OK;
}

tsl_status tsli_region_init(poisson_region *region, const tsl_domain *domain, const tsl_allocator *allocator,
                            tsl_error *error) {
    *region = (poisson_region){.domain = *domain};
    TSLI_TRY(TSLI_CHECK_RESERVED(domain, "domain", error));
    switch (domain->kind) {
    case DOMAIN_RECT:
    case DOMAIN_WRAPPED:
    case DOMAIN_WORLD:
    case DOMAIN_CUSTOM:
        TSLI_TRY(region_init_rect(region, error));
        break;
    case DOMAIN_RING:
        TSLI_TRY(region_init_ring(region, error));
        break;
    case DOMAIN_POLYGON:
        TSLI_TRY(tsli_polygon_init(&region->polygon, domain, allocator, error));
        region->bounds = region->polygon.bounds;
        break;
    case DOMAIN_MASK:
        TSLI_TRY(tsli_image_check(&region->domain.image, "domain: mask", error));
        region->bounds = (poisson_box){0, 0, domain->image.width, domain->image.height};
        break;
    default:
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "domain is not set: make one with tsl_domain_rect or its kin");
    }
    region->is_empty = region->bounds.x0 == region->bounds.x1 || region->bounds.y0 == region->bounds.y1;
    return TSL_OK;
}

void tsli_region_release(poisson_region *region, const tsl_allocator *allocator) {
    tsli_polygon_release(&region->polygon, allocator);
}

static poisson_cover region_bounds_cover(poisson_box bounds, poisson_box box) {
    if (box.x1 < bounds.x0 || box.y1 < bounds.y0 || box.x0 >= bounds.x1 || box.y0 >= bounds.y1) {
        return COVER_NONE;
    }
    bool is_within = box.x0 >= bounds.x0 && box.y0 >= bounds.y0 && box.x1 < bounds.x1 && box.y1 < bounds.y1;
    return is_within ? COVER_ALL : COVER_PART;
}

static poisson_cover region_ring_cover(const double *numbers, poisson_box box) {
    double nearest = box_nearest(box, numbers[0], numbers[1]);
    double farthest = box_farthest(box, numbers[0], numbers[1]);
    double inner = numbers[2] * numbers[2];
    double outer = numbers[3] * numbers[3];
    if (nearest > outer || farthest < inner) {
        return COVER_NONE;
    }
    return nearest >= inner && farthest <= outer ? COVER_ALL : COVER_PART;
}

bool tsli_region_contains(const poisson_region *region, double x, double y) {
    const tsl_domain *domain = &region->domain;
    if (region_bounds_cover(region->bounds, box_at(x, y)) == COVER_NONE) {
        return false;
    }
    switch (domain->kind) {
    case DOMAIN_RING:
        return region_ring_cover(domain->numbers, box_at(x, y)) != COVER_NONE;
    case DOMAIN_POLYGON:
        return tsli_polygon_contains(&region->polygon, x, y);
    case DOMAIN_MASK:
        return image_at(&domain->image, x, y) >= IMAGE_BRIGHT;
    case DOMAIN_CUSTOM:
        return domain->contains(domain->user, x, y);
    default:
        return true;
    }
}

/* Looks for the inside on a grid that reaches a step past the box, to catch a corner of the shape poking in. */
static bool region_probe(const poisson_region *region, poisson_box box) {
    double side = fmax(box.x1 - box.x0, box.y1 - box.y0);
    if (side > REGION_MOST_PROBES * region->detail ||
        tsli_region_contains(region, (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2)) {
        return true;
    }
    int steps = (int)fmax(ceil(side / region->detail), 2);
    for (int row = -1; row <= steps + 1; row++) {
        for (int column = -1; column <= steps + 1; column++) {
            if (tsli_region_contains(region, box.x0 + column * side / steps, box.y0 + row * side / steps)) {
                return true;
            }
        }
    }
    return false;
}

poisson_cover tsli_region_shape_cover(const poisson_region *region, poisson_box box) {
    const tsl_domain *domain = &region->domain;
    switch (domain->kind) {
    case DOMAIN_RING:
        return region_ring_cover(domain->numbers, box);
    case DOMAIN_POLYGON:
        return tsli_polygon_cover(&region->polygon, box);
    case DOMAIN_MASK:
        return tsli_image_cover(&domain->image, box);
    case DOMAIN_CUSTOM:
        if (domain->touches) {
            return domain->touches(domain->user, box.x0, box.y0, box.x1, box.y1) ? COVER_PART : COVER_NONE;
        }
        return region_probe(region, box) ? COVER_PART : COVER_NONE;
    default:
        return COVER_ALL;
    }
}

poisson_cover tsli_region_cover(const poisson_region *region, poisson_box box) {
    poisson_cover bounds = region_bounds_cover(region->bounds, box);
    if (bounds == COVER_NONE) {
        return COVER_NONE;
    }
    poisson_cover shape = tsli_region_shape_cover(region, box);
    return TSLI_MIN(bounds, shape);
}
