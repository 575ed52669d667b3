/* A polygon's edges, filed in a grid, so that a question looks only at those nearby. */
#ifndef TASSEL_POISSON_POLYGON_H
#define TASSEL_POISSON_POLYGON_H

#include "poisson/box.h"

#include <tassel/poisson.h>

/* From its lower end to its upper one. */
typedef struct polygon_edge {
    double x0, y0, x1, y1;
} polygon_edge;

/* Positive to the left of the edge. */
TSLI_INLINE double polygon_side(const polygon_edge *edge, double x, double y) {
    return (edge->x1 - edge->x0) * (y - edge->y0) - (edge->y1 - edge->y0) * (x - edge->x0);
}

/* A point is inside if a ray to its right crosses an odd number of edges. Those beyond its cell need no visit: they
 * form chains, and a chain's parity changes only at the height of its ends, where it joins an edge of the cell. */
typedef struct polygon_entry {
    polygon_edge edge;
    double joins[2]; /* the height of each end that is in the cell's row and to its right, or infinity */
} polygon_entry;

typedef struct poisson_polygon {
    poisson_box bounds;
    polygon_entry *entries; /* cell by cell; an edge that crosses several is in each */
    size_t *starts;         /* where each cell begins, and then where the last ends */
    bool *is_odd;           /* for each cell, whether an odd number of edges enter its row from below, beyond it */
    size_t entry_count, rows, columns;
    double rows_per_unit, columns_per_unit;
} poisson_polygon;

/* A polygon that is seen to have no area ends up with no edges. */
tsl_status tsli_polygon_init(poisson_polygon *polygon, const tsl_domain *domain, const tsl_allocator *allocator,
                             tsl_error *error);
void tsli_polygon_release(poisson_polygon *polygon, const tsl_allocator *allocator);

bool tsli_polygon_contains(const poisson_polygon *polygon, double x, double y);
poisson_cover tsli_polygon_cover(const poisson_polygon *polygon, poisson_box box);

/* Lists the edges that meet a box, each once. If there are more than `capacity`, it returns one more than that. */
size_t tsli_polygon_edges_in(const poisson_polygon *polygon, poisson_box box, polygon_edge *edges, size_t capacity);

#endif
