#include "poisson/polygon.h"

#include "core/error.h"
#include "core/memory.h"
#include "poisson/region.h"

#include <stdlib.h>

/* An edge is filed in about this many rows, and at most as many columns; more where edges are long and many. */
#define POLYGON_COPIES 2
#define POLYGON_CROSSINGS_PER_COPY 8
/* Past this many copies in all, memory matters more than speed. */
#define POLYGON_PLENTY 500000
/* Columns for each of the edges that a level line crosses, so that most cells have one edge or none. */
#define POLYGON_COLUMNS_PER_CROSSING 8
#define POLYGON_LEAST_COLUMNS 64

typedef TSLI_ARRAY(polygon_edge) polygon_edges;

/* One end of an edge. Ends sort by their line, and then along it. */
typedef struct polygon_end {
    double slope, offset, along, across;
    bool is_steep; /* `along` is y */
} polygon_end;

typedef TSLI_ARRAY(polygon_end) polygon_ends;

static void polygon_add_ends(polygon_ends *ends, const double *a, const double *b) {
    bool is_steep = fabs(b[1] - a[1]) > fabs(b[0] - a[0]);
    const double *low = a[is_steep] < b[is_steep] ? a : b, *high = low == a ? b : a;
    double run = high[is_steep] - low[is_steep], rise = high[!is_steep] - low[!is_steep];
    if (run > 0) {
        /* One division last, so that vertices on a grid give every edge of a line the very same offset. */
        double offset = rise == 0 ? low[!is_steep] : (low[!is_steep] * run - low[is_steep] * rise) / run;
        ends->items[ends->count++] = (polygon_end){rise / run, offset, low[is_steep], low[!is_steep], is_steep};
        ends->items[ends->count++] = (polygon_end){rise / run, offset, high[is_steep], high[!is_steep], is_steep};
    }
}

static tsl_status polygon_add_outline(polygon_ends *ends, const double *xy, size_t count,
                                      const tsl_allocator *allocator, tsl_error *error) {
    if (count > 0 && !xy) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "domain: a polygon's vertices and their counts must not be null");
    }
    for (size_t i = 0; i < 2 * count; i++) {
        TSLI_TRY(tsli_check_range(xy[i], -POISSON_MAX_COORDINATE, POISSON_MAX_COORDINATE, "domain: a polygon's vertex",
                                  error));
    }
    for (size_t i = 0; i < count; i++) {
        if (!TSLI_ARRAY_RESERVE(allocator, ends, ends->count + 2)) {
            return TSLI_OUT_OF_MEMORY(error);
        }
        polygon_add_ends(ends, xy + 2 * i, i + 1 < count ? xy + 2 * i + 2 : xy);
    }
    return TSL_OK;
}

static int polygon_compare_ends(const void *left, const void *right) {
    const polygon_end *a = left, *b = right;
    const double differences[] = {a->is_steep - b->is_steep, a->slope - b->slope, a->offset - b->offset,
                                  a->along - b->along, a->across - b->across};
    for (size_t i = 0; i < TSLI_COUNT(differences); i++) {
        if (differences[i] != 0) {
            return differences[i] < 0 ? -1 : 1;
        }
    }
    return 0;
}

/* A stretch that is drawn twice bounds nothing, and a sampler would search all along it for the inside. Pairing the
 * ends on each line in order leaves just the stretches that are drawn an odd number of times. */
static bool polygon_pair_ends(polygon_ends *ends, polygon_edges *edges, const tsl_allocator *allocator) {
    size_t pairs = ends->count / 2;
    if (pairs == 0) {
        return true;
    }
    if (!TSLI_ARRAY_RESERVE(allocator, edges, pairs)) {
        return false;
    }
    qsort(ends->items, ends->count, sizeof *ends->items, polygon_compare_ends);
    for (size_t i = 0; i < pairs; i++) {
        polygon_end a = ends->items[2 * i], b = ends->items[2 * i + 1];
        polygon_edge edge = a.is_steep ? (polygon_edge){a.across, a.along, b.across, b.along}
                                       : (polygon_edge){a.along, a.across, b.along, b.across};
        if (polygon_compare_ends(&a, &b) != 0) {
            edges->items[edges->count++] =
                edge.y0 <= edge.y1 ? edge : (polygon_edge){edge.x1, edge.y1, edge.x0, edge.y0};
        }
    }
    return true;
}

/* Whether all of it lies on one line, to within rounding. */
static bool polygon_is_flat(const polygon_edges *edges, poisson_box bounds) {
    const polygon_edge diagonals[] = {{bounds.x0, bounds.y0, bounds.x1, bounds.y1},
                                      {bounds.x1, bounds.y0, bounds.x0, bounds.y1}};
    double noise = 1e-12 * (bounds.x1 - bounds.x0) * (bounds.y1 - bounds.y0);
    for (size_t d = 0; d < TSLI_COUNT(diagonals); d++) {
        bool is_flat = true;
        for (const polygon_edge *edge = edges->items; is_flat && edge < edges->items + edges->count; edge++) {
            is_flat = fabs(polygon_side(&diagonals[d], edge->x0, edge->y0)) <= noise &&
                      fabs(polygon_side(&diagonals[d], edge->x1, edge->y1)) <= noise;
        }
        if (is_flat) {
            return true;
        }
    }
    return false;
}

static size_t polygon_row(const poisson_polygon *polygon, double y) {
    return poisson_index((y - polygon->bounds.y0) * polygon->rows_per_unit, polygon->rows);
}

static size_t polygon_column(const poisson_polygon *polygon, double x) {
    return poisson_index((x - polygon->bounds.x0) * polygon->columns_per_unit, polygon->columns);
}

static void polygon_size_grid(poisson_polygon *polygon, const polygon_edges *edges) {
    double width = polygon->bounds.x1 - polygon->bounds.x0, height = polygon->bounds.y1 - polygon->bounds.y0;
    double level_crossings = 0, upright_crossings = 0, count = (double)edges->count;
    for (const polygon_edge *edge = edges->items; edge < edges->items + edges->count; edge++) {
        level_crossings += (edge->y1 - edge->y0) / height;
        upright_crossings += fabs(edge->x1 - edge->x0) / width;
    }
    double copies = count * fmax(POLYGON_COPIES, level_crossings / POLYGON_CROSSINGS_PER_COPY);
    copies = fmin(copies, fmax(POLYGON_PLENTY, count / 2));
    polygon->rows = 1 + (size_t)(copies / fmax(level_crossings, 1));
    double columns = fmax(level_crossings * POLYGON_COLUMNS_PER_CROSSING, POLYGON_LEAST_COLUMNS);
    polygon->columns = 1 + (size_t)fmin(copies / fmax(upright_crossings, 1), columns);
    polygon->rows_per_unit = (double)polygon->rows / height;
    polygon->columns_per_unit = (double)polygon->columns / width;
}

/* The first and last column that an edge may touch in a row, with room for rounding. */
static void polygon_span(const poisson_polygon *polygon, polygon_edge edge, size_t row, size_t span[2]) {
    double shares[2] = {0, 1};
    for (size_t i = 0; i < 2 && edge.y0 < edge.y1; i++) {
        double above_bounds = ((double)row + (i ? 1.001 : -0.001)) / polygon->rows_per_unit;
        shares[i] = tsli_clamp((above_bounds - (edge.y0 - polygon->bounds.y0)) / (edge.y1 - edge.y0), 0, 1);
    }
    for (size_t i = 0; i < 2; i++) {
        double x = edge.x0 - polygon->bounds.x0 + shares[edge.x0 <= edge.x1 ? i : 1 - i] * (edge.x1 - edge.x0);
        span[i] = poisson_index(x * polygon->columns_per_unit + (i ? 0.001 : -0.001), polygon->columns);
    }
}

static double polygon_join(const poisson_polygon *polygon, double x, double y, size_t row, size_t column) {
    return polygon_row(polygon, y) == row && polygon_column(polygon, x) > column ? y : HUGE_VAL;
}

/* Counts the edge in its cells, or lists it there once there are entries. */
static void polygon_file_edge(poisson_polygon *polygon, polygon_edge edge) {
    size_t first_row = polygon_row(polygon, edge.y0), last_row = polygon_row(polygon, edge.y1);
    for (size_t row = first_row; row <= last_row; row++) {
        size_t span[2], *starts = polygon->starts + row * polygon->columns;
        polygon_span(polygon, edge, row, span);
        if (polygon->entries && row > first_row && span[0] > 0) {
            polygon->is_odd[row * polygon->columns + span[0] - 1] ^= true;
        }
        for (size_t column = span[0]; column <= span[1]; column++) {
            if (!polygon->entries) {
                starts[column]++;
                continue;
            }
            polygon->entries[--starts[column]] =
                (polygon_entry){edge,
                                {polygon_join(polygon, edge.x0, edge.y0, row, column),
                                 polygon_join(polygon, edge.x1, edge.y1, row, column)}};
        }
    }
}

/* A counting sort of the edges into cells. */
static bool polygon_file_edges(poisson_polygon *polygon, const polygon_edges *edges, const tsl_allocator *allocator) {
    polygon_size_grid(polygon, edges);
    size_t cells = polygon->rows * polygon->columns;
    polygon->starts = tsli_allocate_zeroed(allocator, cells + 1, sizeof *polygon->starts);
    polygon->is_odd = tsli_allocate_zeroed(allocator, cells, sizeof *polygon->is_odd);
    if (!polygon->starts || !polygon->is_odd) {
        return false;
    }
    for (size_t i = 0; i < edges->count; i++) {
        polygon_file_edge(polygon, edges->items[i]);
    }
    for (size_t cell = 1; cell <= cells; cell++) {
        polygon->starts[cell] += polygon->starts[cell - 1];
    }
    polygon->entry_count = polygon->starts[cells];
    polygon->entries = tsli_allocate(allocator, polygon->entry_count, sizeof *polygon->entries);
    for (size_t i = 0; polygon->entries && i < edges->count; i++) {
        polygon_file_edge(polygon, edges->items[i]);
    }
    /* Each edge has marked the cell just before it, which stands for all of the row up to there. */
    for (size_t cell = cells - 1; cell > 0; cell--) {
        polygon->is_odd[cell - 1] ^= cell % polygon->columns > 0 && polygon->is_odd[cell];
    }
    return polygon->entries != NULL;
}

static tsl_status polygon_find_edges(const tsl_domain *domain, polygon_edges *edges, const tsl_allocator *allocator,
                                     tsl_error *error) {
    polygon_ends ends = {0};
    tsl_status status = TSL_OK;
    for (size_t outline = 0, done = 0; status == TSL_OK && outline < (domain->sizes ? domain->count : 1); outline++) {
        size_t count = domain->sizes ? domain->sizes[outline] : domain->count;
        status = polygon_add_outline(&ends, domain->xy ? domain->xy + 2 * done : NULL, count, allocator, error);
        done += count;
    }
    if (status == TSL_OK && !polygon_pair_ends(&ends, edges, allocator)) {
        status = TSLI_OUT_OF_MEMORY(error);
    }
    TSLI_ARRAY_RELEASE(allocator, &ends);
    return status;
}

static tsl_status polygon_build(poisson_polygon *polygon, const tsl_domain *domain, polygon_edges *edges,
                                const tsl_allocator *allocator, tsl_error *error) {
    TSLI_TRY(polygon_find_edges(domain, edges, allocator, error));
    poisson_box bounds = BOX_NOTHING;
    for (size_t i = 0; i < edges->count; i++) {
        const polygon_edge *edge = &edges->items[i];
        bounds = box_including(box_including(bounds, edge->x0, edge->y0), edge->x1, edge->y1);
    }
    if (edges->count == 0 || polygon_is_flat(edges, bounds)) {
        return TSL_OK;
    }
    polygon->bounds = bounds;
    return polygon_file_edges(polygon, edges, allocator) ? TSL_OK : TSLI_OUT_OF_MEMORY(error);
}

tsl_status tsli_polygon_init(poisson_polygon *polygon, const tsl_domain *domain, const tsl_allocator *allocator,
                             tsl_error *error) {
    polygon_edges edges = {0};
    *polygon = (poisson_polygon){0};
    tsl_status status = polygon_build(polygon, domain, &edges, allocator, error);
    TSLI_ARRAY_RELEASE(allocator, &edges);
    if (status != TSL_OK) {
        tsli_polygon_release(polygon, allocator);
    }
    return status;
}

void tsli_polygon_release(poisson_polygon *polygon, const tsl_allocator *allocator) {
    size_t cells = polygon->rows * polygon->columns;
    tsli_release(allocator, polygon->entries, polygon->entry_count, sizeof *polygon->entries);
    tsli_release(allocator, polygon->starts, cells + 1, sizeof *polygon->starts);
    tsli_release(allocator, polygon->is_odd, cells, sizeof *polygon->is_odd);
    *polygon = (poisson_polygon){0};
}

TSLI_INLINE bool polygon_cell_contains(const poisson_polygon *polygon, size_t cell, double x, double y) {
    int crossings = polygon->is_odd[cell];
    for (size_t i = polygon->starts[cell]; i < polygon->starts[cell + 1]; i++) {
        const polygon_entry *entry = &polygon->entries[i];
        crossings ^= (entry->edge.y0 <= y) & (y < entry->edge.y1) & (polygon_side(&entry->edge, x, y) > 0);
        crossings ^= (entry->joins[0] <= y) ^ (entry->joins[1] <= y);
    }
    return crossings;
}

bool tsli_polygon_contains(const poisson_polygon *polygon, double x, double y) {
    size_t cell = polygon_row(polygon, y) * polygon->columns + polygon_column(polygon, x);
    return polygon_cell_contains(polygon, cell, x, y);
}

/* They miss if an axis or the edge's own line separates them. No test here could be predicted, so none is a branch. */
TSLI_INLINE bool polygon_edge_meets(const polygon_edge *edge, poisson_box box) {
    double across = edge->x1 - edge->x0, up = edge->y1 - edge->y0;
    double below = across * (box.y0 - edge->y0), above = across * (box.y1 - edge->y0);
    return (TSLI_MIN(edge->x0, edge->x1) <= box.x1) & (TSLI_MAX(edge->x0, edge->x1) >= box.x0) & (edge->y0 <= box.y1) &
           (edge->y1 >= box.y0) & (TSLI_MAX(below, above) >= up * (box.x0 - edge->x0)) &
           (TSLI_MIN(below, above) <= up * (box.x1 - edge->x0));
}

poisson_cover tsli_polygon_cover(const poisson_polygon *polygon, poisson_box box) {
    size_t first_column = polygon_column(polygon, box.x0), last_column = polygon_column(polygon, box.x1);
    size_t first_row = polygon_row(polygon, box.y0), last_row = polygon_row(polygon, box.y1);
    for (size_t row = first_row; row <= last_row; row++) {
        const size_t *starts = polygon->starts + row * polygon->columns;
        for (size_t i = starts[first_column]; i < starts[last_column + 1]; i++) {
            if (polygon_edge_meets(&polygon->entries[i].edge, box)) {
                return COVER_PART;
            }
        }
    }
    size_t cell = first_row * polygon->columns + first_column;
    return polygon_cell_contains(polygon, cell, box.x0, box.y0) ? COVER_ALL : COVER_NONE;
}

static bool polygon_is_listed(const polygon_edge *edge, const polygon_edge *edges, size_t count) {
    for (const polygon_edge *other = edges; other < edges + count; other++) {
        if (other->x0 == edge->x0 && other->y0 == edge->y0 && other->x1 == edge->x1 && other->y1 == edge->y1) {
            return true;
        }
    }
    return false;
}

size_t tsli_polygon_edges_in(const poisson_polygon *polygon, poisson_box box, polygon_edge *edges, size_t capacity) {
    size_t first_column = polygon_column(polygon, box.x0), last_column = polygon_column(polygon, box.x1), count = 0;
    for (size_t row = polygon_row(polygon, box.y0), last_row = polygon_row(polygon, box.y1); row <= last_row; row++) {
        const size_t *starts = polygon->starts + row * polygon->columns;
        for (size_t i = starts[first_column]; i < starts[last_column + 1]; i++) {
            const polygon_edge *edge = &polygon->entries[i].edge;
            if (!polygon_edge_meets(edge, box) || polygon_is_listed(edge, edges, count)) {
                continue;
            }
            if (count == capacity) {
                return capacity + 1;
            }
            edges[count++] = *edge;
        }
    }
    return count;
}
