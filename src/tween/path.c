/* A centripetal Catmull-Rom spline, which has no cusp or loop between two points however unevenly they are spaced
 * (Yuksel, Schaefer and Keyser, "Parameterization and applications of Catmull-Rom curves", 2011).
 *
 * Even speed is as in Guenter and Parent, "Computing the arc length of parametric curves", 1990: a table has the
 * distance to the end of each short piece, by Gaussian quadrature, and Newton's method finds the place in a piece. */
#include "tween/path.h"

#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "tween/check.h"

#define PATH_MAX_POINTS 1000000
#define PATH_PIECES 16 /* in each span */
#define PATH_MAX_ITERATIONS 40

typedef struct path_vector {
    double axis[3];
} path_vector;

/* The cubic from one point to the next, in Hermite's form, for u from 0 to 1. */
typedef struct path_span {
    path_vector start, end, start_velocity, end_velocity;
    double distance[PATH_PIECES + 1]; /* from the start of the path to each border of its pieces */
} path_span;

struct tsl_tween_path {
    tsl_allocator allocator;
    path_span *spans;
    size_t span_count, capacity, width;
    bool is_closed;
};

/* ---- One span ---- */

/* a + b * scale */
static path_vector path_add(path_vector a, path_vector b, double scale) {
    return (path_vector){{a.axis[0] + b.axis[0] * scale, a.axis[1] + b.axis[1] * scale, a.axis[2] + b.axis[2] * scale}};
}

static path_vector path_scale(path_vector v, double scale) {
    return path_add((path_vector){{0}}, v, scale);
}

static double path_norm(path_vector v) {
    return sqrt(v.axis[0] * v.axis[0] + v.axis[1] * v.axis[1] + v.axis[2] * v.axis[2]);
}

static path_vector path_chord(const path_span *span) {
    return path_add(span->end, span->start, -1);
}

static path_vector path_position(const path_span *span, double u) {
    double rise = u * u * (3 - 2 * u);
    path_vector sum = path_add(path_scale(span->start, 1 - rise), span->end, rise);
    return path_add(path_add(sum, span->start_velocity, u * (1 - u) * (1 - u)), span->end_velocity, u * u * (u - 1));
}

static path_vector path_velocity(const path_span *span, double u) {
    path_vector sum = path_scale(path_chord(span), 6 * u * (1 - u));
    return path_add(path_add(sum, span->start_velocity, (1 - u) * (1 - 3 * u)), span->end_velocity, u * (3 * u - 2));
}

/* The length between two values of u, by the Gauss-Legendre rule of three points. */
static double path_arc(const path_span *span, double from, double to) {
    double half = (to - from) / 2, middle = from + half, offset = half * sqrt(0.6);
    double sides = path_norm(path_velocity(span, middle - offset)) + path_norm(path_velocity(span, middle + offset));
    return half * (5 * sides + 8 * path_norm(path_velocity(span, middle))) / 9;
}

/* The u at a distance along the path that lies in this span. */
static double path_solve(const path_span *span, double distance) {
    size_t piece = 0;
    while (piece + 1 < PATH_PIECES && span->distance[piece + 1] <= distance) {
        piece++;
    }
    double wanted = distance - span->distance[piece], whole = span->distance[piece + 1] - span->distance[piece];
    double first = (double)piece / PATH_PIECES, low = first, high = first + 1.0 / PATH_PIECES;
    if (wanted >= whole) {
        return high;
    }
    double u = first + wanted / whole / PATH_PIECES;
    for (int i = 0; i < PATH_MAX_ITERATIONS; i++) {
        double excess = path_arc(span, first, u) - wanted;
        if (fabs(excess) <= whole * 1e-7) {
            break;
        }
        *(excess > 0 ? &high : &low) = u;
        /* Where a path doubles back its speed is zero, and Newton's step gives way to bisection. */
        double speed = path_norm(path_velocity(span, u)), next = speed > 0 ? u - excess / speed : low;
        u = next > low && next < high ? next : (low + high) / 2;
    }
    return u;
}

/* ---- Making a path ---- */

static tsl_status path_check(const tsl_tween_path_desc *desc, tsl_error *error) {
    if (desc->kind != TSL_TWEEN_VEC2 && desc->kind != TSL_TWEEN_VEC3) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "kind must be TSL_TWEEN_VEC2 or TSL_TWEEN_VEC3");
    }
    if (!desc->points || desc->point_count < 2) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "a path needs at least 2 points");
    }
    if (desc->point_count > PATH_MAX_POINTS) {
        return TSLI_FAIL(error, TSL_ERROR_LIMIT, "a path may have %d points", PATH_MAX_POINTS);
    }
    size_t width = tween_width(desc->kind);
    for (size_t i = 0; i < desc->point_count * width; i++) {
        if (!(fabsf(desc->points[i]) <= TWEEN_MAX_VALUE)) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "point %zu must be a number within 1e37 of zero", i / width);
        }
    }
    TSLI_TRY(tsli_check_range(desc->is_closed, 0, 1, "is_closed", error));
    return TSLI_CHECK_RESERVED(desc, "desc", error);
}

static path_vector path_read(const float *point, size_t width) {
    return (path_vector){{(double)point[0], (double)point[1], width > 2 ? (double)point[2] : 0}};
}

/* Joins each point to the next. A point that repeats the one before adds nothing. */
static void path_join_points(tsl_tween_path *path, const tsl_tween_path_desc *desc) {
    for (size_t i = 0; i < path->capacity; i++) {
        path_span span = {.start = path_read(desc->points + i * path->width, path->width),
                          .end = path_read(desc->points + (i + 1) % desc->point_count * path->width, path->width)};
        span.start_velocity = span.end_velocity = path_chord(&span);
        if (path_norm(span.end_velocity) > 0) {
            path->spans[path->span_count++] = span;
        }
    }
}

/* Gives two spans one direction where they meet. Each takes a time that is the square root of its chord's length. */
static void path_smooth_joint(path_span *before, path_span *after) {
    path_vector in = path_chord(before), out = path_chord(after);
    double time_in = sqrt(path_norm(in)), time_out = sqrt(path_norm(out));
    path_vector sum = path_add(path_scale(in, time_out / time_in), out, time_in / time_out);
    before->end_velocity = path_scale(sum, time_in / (time_in + time_out));
    after->start_velocity = path_scale(sum, time_out / (time_in + time_out));
}

static void path_measure(tsl_tween_path *path) {
    double distance = 0;
    for (path_span *span = path->spans; span < path->spans + path->span_count; span++) {
        span->distance[0] = distance;
        for (int piece = 0; piece < PATH_PIECES; piece++) {
            distance += path_arc(span, (double)piece / PATH_PIECES, (piece + 1.0) / PATH_PIECES);
            span->distance[piece + 1] = distance;
        }
    }
}

tsl_status tsl_tween_path_create(const tsl_tween_path_desc *desc, tsl_tween_path **path, tsl_error *error) {
    if (!desc || !path) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "desc and path must not be null");
    }
    tsl_allocator allocator;
    TSLI_TRY(tsli_allocator_init(&allocator, desc->allocator, error));
    TSLI_TRY(path_check(desc, error));
    tsl_tween_path *created = tsli_allocate(&allocator, 1, sizeof *created);
    if (!created) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    size_t capacity = desc->point_count - 1 + desc->is_closed;
    *created = (tsl_tween_path){.allocator = allocator,
                                .spans = tsli_allocate(&allocator, capacity, sizeof(path_span)),
                                .capacity = capacity,
                                .width = tween_width(desc->kind),
                                .is_closed = desc->is_closed};
    if (!created->spans) {
        tsl_tween_path_destroy(created);
        return TSLI_OUT_OF_MEMORY(error);
    }
    path_join_points(created, desc);
    if (created->span_count == 0) {
        tsl_tween_path_destroy(created);
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "a path needs at least 2 points that differ");
    }
    for (size_t i = 1; i < created->span_count + desc->is_closed; i++) {
        path_smooth_joint(&created->spans[i - 1], &created->spans[i % created->span_count]);
    }
    path_measure(created);
    *path = created;
    return TSL_OK;
}

void tsl_tween_path_destroy(tsl_tween_path *path) {
    if (path) {
        tsl_allocator allocator = path->allocator;
        tsli_release(&allocator, path->spans, path->capacity, sizeof *path->spans);
        tsli_release(&allocator, path, 1, sizeof *path);
    }
}

/* ---- Following a path ---- */

size_t tsli_path_width(const tsl_tween_path *path) {
    return path->width;
}

double tsl_tween_path_length(const tsl_tween_path *path) {
    return path ? path->spans[path->span_count - 1].distance[PATH_PIECES] : 0;
}

static const path_span *path_span_at(const tsl_tween_path *path, double distance) {
    size_t low = 0, high = path->span_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (distance < path->spans[middle].distance[PATH_PIECES]) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return &path->spans[low];
}

typedef struct path_place {
    path_vector point, direction;
} path_place;

static path_place path_place_at(const tsl_tween_path *path, double share) {
    share = isnan(share) ? 0 : tsli_clamp(share, -(double)FLT_MAX, (double)FLT_MAX);
    double wanted = (path->is_closed ? share - floor(share) : share) * tsl_tween_path_length(path);
    double distance = tsli_clamp(wanted, 0, tsl_tween_path_length(path));
    const path_span *span = path_span_at(path, distance);
    double u = path_solve(span, distance);
    path_vector velocity = path_velocity(span, u);
    velocity = path_norm(velocity) > 0 ? velocity : path_chord(span);
    path_vector direction = path_scale(velocity, 1 / path_norm(velocity));
    return (path_place){path_add(path_position(span, u), direction, wanted - distance), direction};
}

static void path_write(path_vector v, size_t width, float *floats) {
    for (size_t i = 0; floats && i < TSLI_MIN(width, TSLI_COUNT(v.axis)); i++) {
        floats[i] = (float)v.axis[i];
    }
}

void tsl_tween_path_at(const tsl_tween_path *path, float share, float *point, float *direction) {
    if (path) {
        path_place place = path_place_at(path, (double)share);
        path_write(place.point, path->width, point);
        path_write(place.direction, path->width, direction);
    }
}

void tsli_path_follow(const tsl_tween_path *path, const float *origin, double share, float *point) {
    path_vector offset = path_add(path_place_at(path, share).point, path->spans[0].start, -1);
    path_write(path_add(path_read(origin, path->width), offset, 1), path->width, point);
}
