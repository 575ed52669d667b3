/* A sliver touches boxes of every size along its length, but darts seldom land in it, so the boxes would be split down
 * to single lattice points. A scan is far cheaper. On each line of the lattice that the sliver crosses, only the
 * nearest point or two could be between its edges. They are tested with the very arithmetic that decides whether a dart
 * is inside, so dropping a box in which none is changes no result. */
#include "poisson/hairline.h"

#include "core/vector_f64.h"

#define HAIRLINE_MOST_EDGES 16
/* A sliver that may hold more points than this on a line is wide enough for the darts to find. */
#define HAIRLINE_MOST_PASSES 4

/* One pass, which tests one point on each line. A sliver runs along the axis that it is nearer to, and lines run
 * across. */
typedef struct hairline_scan {
    polygon_edge a, b;
    bool are_opposed; /* the two call opposite sides "left" */
    bool is_steep;    /* it runs along y */
    bool doubles;
    double unit, along_origin, across_origin;
    double first_line, line_stride; /* in lattice units */
    int64_t line_count;
    double start, slope,
        offset;    /* the point to test on the line at `along` is nearest to (along - start) slope + offset, */
    double stride; /* counted in steps of this many lattice units */
} hairline_scan;

#define VEC_KERNEL "poisson/hairline_kernel.h"
#include "core/vector_each.h"

/* One axis of a rectangle of lattice points. */
typedef struct hairline_axis {
    double origin, first, last; /* the last two in lattice units */
    double low, high;           /* the same as coordinates */
    double stride; /* where floats are coarser than the lattice, every so many points still give each float */
    double slop;   /* the farthest that rounding to a float moves a point */
} hairline_axis;

static double hairline_float_step(double magnitude) {
    return tsli_bits_double(tsli_double_bits(magnitude) & UINT64_C(0x7FF0000000000000)) * 0x1p-23;
}

static hairline_axis hairline_axis_of(const poisson_field *field, double origin, int64_t first, int64_t end, double low,
                                      double high) {
    hairline_axis axis = {origin, (double)first, (double)end - 1, low, high, 1, 0};
    double farthest = TSLI_MAX(-low, high), nearest = TSLI_MAX(low, -high);
    if (!field->plan->doubles) {
        double finest = nearest > 0 ? hairline_float_step(nearest * (1 - 0x1p-20)) : 0;
        axis.stride = TSLI_MAX((double)(int64_t)(0.99 * finest / field->unit), 1);
        axis.slop = hairline_float_step(farthest) / 2;
    }
    return axis;
}

/* An edge as a function of the coordinate along it. */
static double hairline_across_at(const polygon_edge *edge, bool is_steep, double along) {
    polygon_edge turned = is_steep ? (polygon_edge){edge->y0, edge->x0, edge->y1, edge->x1} : *edge;
    return turned.y0 + (along - turned.x0) * (turned.y1 - turned.y0) / (turned.x1 - turned.x0);
}

/* A point on a level edge counts as above it, which is what "not left" means if the edge runs to the left. */
static polygon_edge hairline_oriented(polygon_edge edge) {
    return edge.y0 == edge.y1 && edge.x0 < edge.x1 ? (polygon_edge){edge.x1, edge.y1, edge.x0, edge.y0} : edge;
}

/* Sets the lines to those on which a middle that rises from `from` to `to` comes within `reach` of the rectangle. */
static void hairline_choose_lines(hairline_scan *scan, hairline_axis along, hairline_axis across, double from,
                                  double to, double reach) {
    double shares[2] = {0, 1};
    if (from != to) {
        shares[from > to] = tsli_clamp((across.low - reach - from) / (to - from), 0, 1);
        shares[from < to] = tsli_clamp((across.high + reach - from) / (to - from), 0, 1);
    }
    double margin = along.stride + 2 * along.slop / scan->unit + 1, length = along.last - along.first;
    int64_t skipped = (int64_t)TSLI_MAX(shares[0] * length - margin, 0);
    scan->first_line = along.first + (double)skipped;
    scan->line_stride = along.stride;
    scan->line_count = (int64_t)((TSLI_MIN(shares[1] * length + margin, length) - (double)skipped) / along.stride) + 2;
}

/* Whether no lattice point of the rectangle is between two edges. */
static bool hairline_pair_misses(const poisson_field *field, hairline_axis x, hairline_axis y,
                                 const polygon_edge pair[2]) {
    bool is_steep = pair[0].y1 - pair[0].y0 > fabs(pair[0].x1 - pair[0].x0);
    hairline_axis along = is_steep ? y : x, across = is_steep ? x : y;
    double a[2], b[2];
    for (size_t end = 0; end < 2; end++) {
        a[end] = hairline_across_at(&pair[0], is_steep, end ? along.high : along.low);
        b[end] = hairline_across_at(&pair[1], is_steep, end ? along.high : along.low);
    }
    /* Any point inside comes from a place on the lattice that is within `reach` of the sliver's middle. The noise is
     * what doubles may lose, here and in polygon_side. */
    poisson_box bounds = field->plan->region.bounds;
    double noise = (fabs(bounds.x0) + fabs(bounds.y0) + fabs(bounds.x1) + fabs(bounds.y1)) * 0x1p-48;
    double reach = (fmax(fabs(a[0] - b[0]), fabs(a[1] - b[1])) / 2) + across.slop + noise;
    double pitch = across.stride * field->unit, from = (a[0] + b[0]) / 2, to = (a[1] + b[1]) / 2;
    if (!(2 * reach < HAIRLINE_MOST_PASSES * pitch) || !isfinite(from + to)) {
        return false;
    }
    hairline_scan scan = {.a = hairline_oriented(pair[0]),
                          .b = hairline_oriented(pair[1]),
                          .is_steep = is_steep,
                          .doubles = field->plan->doubles,
                          .unit = field->unit,
                          .along_origin = along.origin,
                          .across_origin = across.origin,
                          .start = along.low,
                          .slope = along.low < along.high ? (to - from) / (along.high - along.low) / pitch : 0,
                          .stride = across.stride};
    scan.are_opposed = !is_steep && (scan.a.x0 < scan.a.x1) != (scan.b.x0 < scan.b.x1);
    hairline_choose_lines(&scan, along, across, from, to, reach);
    int passes = 1 + (int)(2 * reach / pitch);
    for (int pass = 0; pass < passes; pass++) {
        scan.offset = (from - across.origin) / pitch + pass - (passes - 1) / 2.0;
        if (!VEC_BEST(hairline_scan_misses)(&scan)) {
            return false;
        }
    }
    return true;
}

static double hairline_distance(const polygon_edge *edge, poisson_box box) {
    double across = edge->x1 - edge->x0, up = edge->y1 - edge->y0;
    return fabs(polygon_side(edge, box.x0, box.y0)) / sqrt(across * across + up * up);
}

/* By distance from a corner, which puts the two sides of each sliver next to each other. */
static void hairline_sort(polygon_edge *edges, size_t count, poisson_box box) {
    for (size_t i = 1; count > 2 && i < count; i++) {
        polygon_edge edge = edges[i];
        size_t at = i;
        for (; at > 0 && hairline_distance(&edges[at - 1], box) > hairline_distance(&edge, box); at--) {
            edges[at] = edges[at - 1];
        }
        edges[at] = edge;
    }
}

bool tsli_hairline_misses(const poisson_field *field, field_rect rect) {
    const poisson_polygon *polygon = &field->plan->region.polygon;
    poisson_box box = field_box_of(field, rect), around = box_grown(box, field->unit);
    polygon_edge edges[HAIRLINE_MOST_EDGES];
    size_t count = tsli_polygon_edges_in(polygon, around, edges, HAIRLINE_MOST_EDGES);
    if (count % 2 != 0 || count > HAIRLINE_MOST_EDGES || tsli_polygon_contains(polygon, box.x0, box.y0)) {
        return false;
    }
    /* Near a vertex, an edge's line goes on where the edge does not. */
    for (const polygon_edge *edge = edges; edge < edges + count; edge++) {
        if (box_overlaps(around, box_at(edge->x0, edge->y0)) || box_overlaps(around, box_at(edge->x1, edge->y1))) {
            return false;
        }
    }
    hairline_sort(edges, count, box);
    hairline_axis x = hairline_axis_of(field, field->origin_x, rect.x0, rect.x1, box.x0, box.x1);
    hairline_axis y = hairline_axis_of(field, field->origin_y, rect.y0, rect.y1, box.y0, box.y1);
    for (size_t i = 0; i < count; i += 2) {
        if (!hairline_pair_misses(field, x, y, &edges[i])) {
            return false;
        }
    }
    return true;
}
