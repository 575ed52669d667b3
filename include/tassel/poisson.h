/* Poisson-disk sampling: random points, none closer than a radius, with no room left for another. Manual:
 * docs/poisson.md.
 *
 * A desc gives the same points, in the same order, on every machine, at every thread count and in every later release.
 *
 * Threads: any number of calls may run at once. With a scheduler, a custom domain's functions are called from its
 * threads, several at a time; every other callback, and the allocator, only from the caller's.
 */
#ifndef TASSEL_POISSON_H
#define TASSEL_POISSON_H

#include <tassel/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A request is refused if its domain's bounding box would hold more points than this. */
#define TSL_POISSON_MAX_POINTS 500000000

/* One byte a pixel, from the top row down. It will never grow. */
typedef struct tsl_grey_image {
    const uint8_t *pixels;
    uint32_t width, height;
    size_t stride; /* bytes from one row to the next; 0 means `width` */
} tsl_grey_image;

/* The same type under its module's name. */
typedef tsl_grey_image tsl_poisson_image;

/* ---- Domains: where the points go ---- */

typedef bool tsl_domain_contains_fn(void *user, double x, double y);

/* Whether any of a closed box is inside. It may say true when unsure, but should be sure of small boxes. */
typedef bool tsl_domain_touches_fn(void *user, double x0, double y0, double x1, double y1);

/* Made by the functions below, and checked when it is used; its fields are private. It borrows what it was given, and
 * needs no freeing. A domain with no area gives no points. */
typedef struct tsl_domain {
    uint64_t kind;
    double numbers[4];
    tsl_grey_image image;
    const double *xy;
    const size_t *sizes;
    size_t count;
    tsl_domain_contains_fn *contains;
    tsl_domain_touches_fn *touches;
    void *user;
    uint64_t reserved[4];
} tsl_domain;

/* Corners may come in any order, here and below. The lower edges are inside, and the upper ones are not. */
TSL_API tsl_domain tsl_domain_rect(double x0, double y0, double x1, double y1);

/* A rectangle whose opposite edges meet, so that copies of it tile. Each side is at least the largest radius. */
TSL_API tsl_domain tsl_domain_wrapped(double x0, double y0, double x1, double y1);

/* A window on the endless plane of a seed and a radius: just the points that any larger window has there. It lies
 * within 1.5e9 radii of zero. Points come as doubles, with ids. */
TSL_API tsl_domain tsl_domain_world(double x0, double y0, double x1, double y1);

TSL_API tsl_domain tsl_domain_circle(double x, double y, double radius);
TSL_API tsl_domain tsl_domain_ring(double x, double y, double inner_radius, double outer_radius);

/* `xy` has `vertex_count` pairs, in either winding. Inside is by the even-odd rule. */
TSL_API tsl_domain tsl_domain_polygon(const double *xy, size_t vertex_count);

/* Several outlines, one after another in `xy`, under the same rule: one inside another is a hole. */
TSL_API tsl_domain tsl_domain_polygons(const double *xy, const size_t *vertex_counts, size_t outline_count);

/* Pixels of 128 or more are inside. Pixel (i, j) covers [i, i + 1) by [j, j + 1). */
TSL_API tsl_domain tsl_domain_mask(tsl_grey_image image);

/* Your own shape, within a rectangle. `touches` may be null; the shape is then probed, and a part narrower than an
 * eighth of the radius may be left empty. */
TSL_API tsl_domain tsl_domain_custom(double x0, double y0, double x1, double y1, tsl_domain_contains_fn *contains,
                                     tsl_domain_touches_fn *touches, void *user);

/* ---- Sampling ---- */

/* To pass points of your own to Tassel, set `count` and one of `xy` and `xy64`, and leave the rest zero. */
typedef struct tsl_points {
    float *xy;     /* x, y, x, y, ...; null if the points are doubles, as a world's always are */
    double *xy64;  /* the same in doubles; null if they are floats */
    uint64_t *ids; /* in a world: an id a point, unique in that world, the same in every window, and fit to use as a
                      random number. Otherwise null */
    size_t count;
    size_t capacity;  /* private */
    void *allocation; /* private */
    uint64_t reserved[4];
} tsl_points;

/* It will never grow. */
typedef struct tsl_poisson_point {
    double x, y;
    uint64_t id; /* 0 unless it is of a world */
} tsl_poisson_point;

/* One point, whether the set has floats or doubles. All zero past the last. */
TSL_API tsl_poisson_point tsl_points_at(const tsl_points *points, size_t index);

/* The radius at a place. A result outside [radius, max_radius] is clamped, and NaN counts as `radius`. */
typedef double tsl_poisson_radius_fn(void *user, double x, double y);

/* Set `domain`, and either `radius` or `count`. */
typedef struct tsl_poisson_desc {
    tsl_domain domain;
    double radius; /* the least distance between two points, from 1e-15 to 1e15 */
    uint64_t seed;

    /* Instead of a radius: exactly this many points, in an order in which every prefix is well spread too. */
    uint64_t count;

    /* Variable density: set `max_radius`, up to 100 times `radius`, and one of `density` and `radius_at`. Two points
     * are at least the smaller of their two radii apart. Not for a world or a count. */
    double max_radius;
    tsl_grey_image density; /* stretched over the domain's bounds: black is `radius`, rising evenly to white */
    tsl_poisson_radius_fn *radius_at;
    void *radius_user;

    const tsl_points *existing; /* points to keep clear of, which are not returned. Not for a count */
    const tsl_scheduler *scheduler;
    const tsl_allocator *allocator;
    void *reserved_pointer;

    /* Stops after this many rounds of refinement, which leaves gaps but keeps the distance. 0 goes on to the end. */
    uint32_t effort;
    /* 1 returns doubles. Floats are refused where their step is more than radius / 512. */
    uint32_t doubles;

    uint64_t reserved[6];
} tsl_poisson_desc;

/* Fills in `points`, for tsl_points_free. */
TSL_API TSL_NODISCARD tsl_status tsl_poisson_sample(const tsl_poisson_desc *desc, tsl_points *points, tsl_error *error);

/* Frees what tsl_poisson_sample gave, and zeroes it. Null, or points that Tassel did not allocate, free nothing. */
TSL_API void tsl_points_free(tsl_points *points);

/* Takes some points, which last for the call, and the share of the work that is done. A batch may be empty. Returns
 * false to stop, with TSL_ERROR_CANCELLED. */
typedef bool tsl_poisson_sink_fn(void *user, const tsl_points *batch, double progress);

/* The same points as tsl_poisson_sample, a batch at a time. Memory stays at about 10 MB a thread, except with a
 * count, a variable density or a wrapped domain. */
TSL_API TSL_NODISCARD tsl_status tsl_poisson_stream(const tsl_poisson_desc *desc, tsl_poisson_sink_fn *sink, void *user,
                                                    tsl_error *error);

/* ---- Measuring any set of points ---- */

typedef struct tsl_points_stats {
    double area;         /* of the domain; for a polygon or a custom one an estimate, to 0.1% but for slivers */
    double closest_pair; /* infinity with fewer than two points */
    double largest_hole; /* the farthest that a place in the domain is from every point, to 1e-5 of itself; infinity
                            with no points */
    uint64_t reserved[5];
} tsl_points_stats;

/* Distances go across the edges of a wrapped domain. `allocator` may be null. */
TSL_API TSL_NODISCARD tsl_status tsl_points_measure(const tsl_points *points, const tsl_domain *domain,
                                                    const tsl_allocator *allocator, tsl_points_stats *stats,
                                                    tsl_error *error);

#ifdef __cplusplus
}
#endif

#endif
