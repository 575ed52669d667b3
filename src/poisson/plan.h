/* A request, checked and worked out, as the samplers see it. */
#ifndef TASSEL_POISSON_PLAN_H
#define TASSEL_POISSON_PLAN_H

#include "poisson/points.h"
#include "poisson/region.h"

/* N r^2 / area of a maximal set, away from edges. */
#define POISSON_DENSITY 0.6965

typedef struct poisson_plan {
    tsl_poisson_desc desc;
    tsl_allocator allocator;
    poisson_region region;
    bool is_world, wraps, is_varying, doubles;
    double largest_radius;
    double step; /* how coarsely a coordinate is returned */
    int margin;  /* in cells: how far past a tile the first try at it looks */
} poisson_plan;

tsl_status tsli_plan_init(poisson_plan *plan, const tsl_poisson_desc *desc, tsl_error *error);
void tsli_plan_release(poisson_plan *plan);

/* Checks a radius against the limits of the domain, and plans for it. A count does so for each radius that it tries. */
tsl_status tsli_plan_set_radius(poisson_plan *plan, double radius, tsl_error *error);

/* A little more than the points that the bounds would hold at a radius. */
double tsli_plan_capacity(const poisson_plan *plan, double radius);

double tsli_plan_radius_at(const poisson_plan *plan, double x, double y);

/* Whether the radius is at least this all over the domain's part of a box: exact for an image, probed for a function.
 */
bool tsli_plan_radius_reaches(const poisson_plan *plan, poisson_box box, double radius);

/* An existing point, wrapped if the domain is, with its radius and the slack. */
poisson_disc tsli_plan_existing(const poisson_plan *plan, size_t index);

/* A coordinate as the caller will get it. */
static inline double plan_round(const poisson_plan *plan, double coordinate) {
    return plan->doubles ? coordinate : tsli_round_to_float(coordinate);
}

/* What is added to a radius between points that are already rounded, so that it also holds in their nine-digit text. */
static inline double plan_slack(const poisson_plan *plan) {
    return (plan->doubles ? 1 : 0.2) * plan->step;
}

/* The three samplers. Each leaves its last points waiting in `output`. */
tsl_status tsli_sample_tiled(const poisson_plan *plan, poisson_output *output, tsl_error *error);
tsl_status tsli_sample_graded(const poisson_plan *plan, poisson_output *output, tsl_error *error);
tsl_status tsli_sample_count(const poisson_plan *plan, poisson_output *output, tsl_error *error);

/* Runs whichever fits the plan, to the end. */
tsl_status tsli_plan_stream(const poisson_plan *plan, tsl_poisson_sink_fn *sink, void *user, tsl_error *error);
tsl_status tsli_plan_sample(const poisson_plan *plan, tsl_points *points, tsl_error *error);

#endif
