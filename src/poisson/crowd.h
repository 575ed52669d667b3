/* The discs of some leaves of an overlay, laid out for vectors, and the two questions that the graded sampler asks of a
 * leaf. */
#ifndef TASSEL_POISSON_CROWD_H
#define TASSEL_POISSON_CROWD_H

#include "poisson/overlay.h"

/* More than any radius squared. */
#define CROWD_UNCOVERED 1e100
#define CROWD_BLOCK 4

typedef struct crowd_block {
    double x[CROWD_BLOCK], y[CROWD_BLOCK], radius[CROWD_BLOCK];
} crowd_block;

/* The blocks of one leaf. The last is filled up with repeats. */
typedef struct crowd_span {
    uint32_t first, count;
} crowd_span;

typedef struct poisson_crowd {
    TSLI_ARRAY(crowd_block) blocks;
    overlay_square last_leaf; /* whose blocks are the last */

    /* For each quarter of a box, the squared distance to its far corner from the nearest disc that covers it when grown
     * by the factor `tolerance`; or CROWD_UNCOVERED. `xs` and `ys` are the box's edges and middle. */
    void (*cover)(const struct poisson_crowd *crowd, crowd_span span, const double xs[3], const double ys[3],
                  double tolerance, double nearest[4]);

    /* Whether a dart is at least the smaller of the two radii from every disc. */
    bool (*clears)(const struct poisson_crowd *crowd, crowd_span span, const poisson_disc *dart);
} poisson_crowd;

poisson_crowd tsli_crowd_make(void);

/* Drops every span, and keeps the memory. */
void tsli_crowd_empty(poisson_crowd *crowd);

/* Fails only for want of memory. */
bool tsli_crowd_add(poisson_crowd *crowd, const poisson_overlay *overlay, overlay_square leaf, crowd_span *span);

#endif
