/* The dart field, which defines what a seed gives. Users' levels depend on every constant here and in field.c, and on
 * the hashes in field_kernel.h: none of them may change.
 *
 * The plane is an integer lattice, in square cells of 8192 units; the radius squared is 2^27, a cell's diagonal, so a
 * cell holds one point at most. In round L each cell is cut into 4^L boxes, and a hash of the seed, the round and the
 * box gives the box a Poisson-distributed number of darts, each with a place and an arrival time. Darts are ordered by
 * round, arrival, number within the box, and then box (cell by cell in rows, and in Z order within one).
 *
 * A dart is kept if it is in the domain and no earlier kept dart is within the radius. That is all: the samplers only
 * skip darts that would lose, so tiles, threads and vector widths cannot change the result. In the last round a box is
 * one lattice point and always has a dart, which makes the set maximal. */
#ifndef TASSEL_POISSON_FIELD_H
#define TASSEL_POISSON_FIELD_H

#include "poisson/plan.h"
#include "poisson/tree.h"

#define FIELD_CELL_BITS 13
#define FIELD_CELL (1 << FIELD_CELL_BITS)
#define FIELD_RADIUS_SQUARED (1 << 27)
#define FIELD_ROUNDS (FIELD_CELL_BITS + 1)
#define FIELD_ARRIVALS 256

/* Half-open, in lattice units or in cells. */
typedef struct field_rect {
    int64_t x0, y0, x1, y1;
} field_rect;

typedef struct poisson_field {
    const poisson_plan *plan;
    const poisson_tree *existing; /* or null */
    double origin_x, origin_y, unit;
    uint32_t key_x, key_y, round_keys[FIELD_ROUNDS];
    uint64_t id_key;
    int rounds;
    field_rect bounds; /* the lattice points that round to within the domain's bounds */
    bool has_shape;    /* some of those are outside the domain */
} poisson_field;

static inline int field_rounds(uint32_t effort) {
    return effort > 0 && effort < FIELD_ROUNDS ? (int)effort : FIELD_ROUNDS;
}

void tsli_field_init(poisson_field *field, const poisson_plan *plan);

/* A box has more than j darts if the top 30 bits of its hash are below odds[j]. The list ends with a zero. */
const uint32_t *tsli_field_odds(int round);

/* These ask about the domain, less the discs of the existing points. A world's domain is the whole plane. */
bool tsli_field_contains(const poisson_field *field, int64_t x, int64_t y);
poisson_cover tsli_field_shape_cover(const poisson_field *field, field_rect rect);

static inline poisson_cover field_cover(const poisson_field *field, field_rect rect) {
    field_rect bounds = field->bounds;
    if (rect.x1 <= bounds.x0 || rect.y1 <= bounds.y0 || rect.x0 >= bounds.x1 || rect.y0 >= bounds.y1) {
        return COVER_NONE;
    }
    bool is_within = rect.x0 >= bounds.x0 && rect.y0 >= bounds.y0 && rect.x1 <= bounds.x1 && rect.y1 <= bounds.y1;
    poisson_cover cover = field->has_shape || field->existing ? tsli_field_shape_cover(field, rect) : COVER_ALL;
    return cover == COVER_ALL && !is_within ? COVER_PART : cover;
}

static inline poisson_cover field_cover_cells(const poisson_field *field, field_rect cells) {
    return field_cover(field, (field_rect){cells.x0 * FIELD_CELL, cells.y0 * FIELD_CELL, cells.x1 * FIELD_CELL,
                                           cells.y1 * FIELD_CELL});
}

/* The lattice points that come back within a half-open box. */
field_rect tsli_field_points_in(const poisson_field *field, poisson_box box);

/* A lattice coordinate in the caller's units, before any rounding to float. */
static inline double field_x(const poisson_field *field, int64_t x) {
    return field->origin_x + (double)x * field->unit;
}

static inline double field_y(const poisson_field *field, int64_t y) {
    return field->origin_y + (double)y * field->unit;
}

/* Rounding keeps order, so the rounded corners hold every rounded point. */
static inline poisson_box field_box_of(const poisson_field *field, field_rect rect) {
    const poisson_plan *plan = field->plan;
    return (poisson_box){plan_round(plan, field_x(field, rect.x0)), plan_round(plan, field_y(field, rect.y0)),
                         plan_round(plan, field_x(field, rect.x1 - 1)), plan_round(plan, field_y(field, rect.y1 - 1))};
}

#endif
