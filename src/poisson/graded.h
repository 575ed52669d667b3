/* The sampler for what the lattice cannot do: a radius that varies, and a domain that wraps.
 *
 * It plays a field of darts as field.h describes, but in doubles and in one piece, with an overlay in place of the
 * grid. Two points clash if they are nearer than the smaller of their radii. Rounds start with boxes that fit the
 * largest radius, and go on until they are as fine beside the smallest as the lattice is. The hashes and constants in
 * graded.c and graded_split.c set what a seed gives, so they may not change. */
#ifndef TASSEL_POISSON_GRADED_H
#define TASSEL_POISSON_GRADED_H

#include "poisson/crowd.h"
#include "poisson/field.h"

/* In one box, in one round. */
#define GRADED_MOST_DARTS 17

typedef struct graded_box {
    double x, y;
    uint64_t key; /* its lowest bit says that the box is on the domain's edge, and is no part of its hash */
} graded_box;

typedef struct graded_dart {
    poisson_disc disc;
    uint64_t arrival;
} graded_dart;

typedef TSLI_ARRAY(graded_box) graded_boxes;

typedef struct graded_run {
    const poisson_plan *plan;
    poisson_overlay overlay;
    graded_boxes boxes, parents;
    TSLI_ARRAY(graded_dart) darts;
    TSLI_ARRAY(uint32_t) order; /* of the darts, by arrival */
    poisson_crowd crowd;        /* the discs near the boxes being split */
    double side, slack;
    uint32_t odds[GRADED_MOST_DARTS + 1]; /* of this round, as tsli_field_odds has them, and then zeros */
} graded_run;

/* Fills `boxes` with the live quarters of `parents`, and `darts` with those of their darts that no disc beats. Fails
 * only for want of memory. */
bool tsli_graded_split(graded_run *run);

#endif
