/* tassel poisson: streams points to a table, and keeps them only for figures and pictures. */
#include "commands/poisson/pictures.h"
#include "table_writer.h"

#include <tassel/jobs.h>

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const cli_option options[] = {
    {"rect", "X0,Y0,X1,Y1", "a rectangle, without its upper edges", 0},
    {"wrap", NULL, "join its opposite edges, so that it tiles", 0},
    {"circle", "X,Y,R", "a circle", 0},
    {"ring", "X,Y,R0,R1", "a circle with a hole", 0},
    {"polygon", "FILE", "rows of x,y, with blank rows or a ring column between outlines", 0},
    {"mask", "PNG", "bright is inside; a pixel is a unit, and y goes down", 0},
    {"world", "X0,Y0,X1,Y1", "a window on the seed's endless plane", 0},
    {"radius", "R", "the least distance between points", 0},
    {"count", "N", "exactly N points instead, with every prefix well spread", 0},
    {"seed", "S", "a whole number of up to 64 bits (default 0)", 0},
    {"density", "PNG", "vary the radius, from R at black to --max-radius at white;\nalone, it is the domain too", 0},
    {"max-radius", "R", "up to 100 times --radius", 0},
    {"existing", "FILE", "rows of x,y to keep clear of", 0},
    {"effort", "N", "stop after N of 14 rounds: faster, but with gaps", 0},
    {"doubles", NULL, "work in doubles, as a world always does", 0},
    {"ids", NULL, "add a column with each world point's id", 0},
    {"threads", "N", "default: one for each CPU; the points are the same", 0},
    {"stats", NULL, "print count, density, closest pair and largest hole\nto standard error", 0},
    {"plot", "FILE", "draw the points, as .png or .svg", 0},
    {"spectrum", "FILE", "draw their power spectrum and its radial average", 0},
    CLI_READER_OPTIONS,
    CLI_WRITER_OPTIONS,
    {0},
};

typedef struct job {
    poisson_scene scene;
    cli_writer_desc table;
    const char *plot, *spectrum;
    uint32_t threads;
    bool wants_stats;

    cli_writer *writer; /* or null */
    size_t count;
    tsl_points kept; /* as doubles; only if something wants them all */
    size_t kept_room;
} job;

static bool take_batch(void *user, const tsl_points *batch, double progress) {
    job *work = user;
    bool keeps = work->wants_stats || work->plot || work->spectrum;
    if (keeps && work->kept.count + batch->count > work->kept_room) {
        work->kept_room = 2 * work->kept_room + batch->count;
        work->kept.xy64 = cli_reallocate(work->kept.xy64, work->kept_room, 2 * sizeof(double));
    }
    for (size_t i = 0; i < batch->count; i++) {
        double xy[2];
        for (size_t axis = 0; axis < 2; axis++) {
            xy[axis] = batch->xy ? (double)batch->xy[2 * i + axis] : batch->xy64[2 * i + axis];
        }
        if (keeps) {
            memcpy(work->kept.xy64 + 2 * work->kept.count++, xy, sizeof xy);
        }
        if (work->writer && !cli_writer_row_with_id(work->writer, xy, batch->ids ? batch->ids[i] : 0)) {
            return false;
        }
    }
    work->count += batch->count;
    cli_progress("sampling", progress);
    return true;
}

static const char *other_cause_of_none(const poisson_scene *scene) {
    if (scene->desc.existing || scene->desc.effort || scene->is_world) {
        return ", or has no room for any";
    }
    return scene->desc.count > 0 ? "" : ", or no part of it is wider than radius / 4000";
}

static int sample(job *work) {
    tsl_jobs *pool;
    tsl_error error;
    if (tsl_jobs_create(&(tsl_jobs_desc){.thread_count = work->threads}, &pool, &error) != TSL_OK) {
        return cli_refused(&error);
    }
    tsl_poisson_desc desc = work->scene.desc;
    desc.scheduler = tsl_jobs_scheduler(pool);
    tsl_status status = tsl_poisson_stream(&desc, take_batch, work, &error);
    tsl_jobs_destroy(pool);
    if (status == TSL_ERROR_CANCELLED) {
        cli_writer_commit(work->writer); /* which says why writing failed */
        work->writer = NULL;
        return CLI_FAILURE;
    }
    if (status != TSL_OK && strstr(error.message, "ask for doubles")) {
        cli_error("%s (see --doubles)", error.message);
        return CLI_FAILURE;
    }
    if (status == TSL_OK && work->count == 0) {
        cli_warning("there are no points: the domain is empty%s", other_cause_of_none(&work->scene));
    }
    return status == TSL_OK ? CLI_SUCCESS : cli_refused(&error);
}

/* A window's holes are bounded by the points just outside it too. Those near the world's end cannot be had. */
static tsl_points points_around_window(const poisson_scene *scene) {
    const double *bounds = scene->bounds;
    double by = 2 * scene->desc.radius;
    tsl_poisson_desc desc = scene->desc;
    tsl_points points = {0};
    desc.domain = tsl_domain_world(bounds[0] - by, bounds[1] - by, bounds[2] + by, bounds[3] + by);
    return tsl_poisson_sample(&desc, &points, NULL) == TSL_OK ? points : (tsl_points){0};
}

static void append_points(tsl_points *all, const tsl_points *more) {
    for (size_t i = 0; i < 2 * more->count; i++) {
        all->xy64[2 * all->count + i] = more->xy64[i];
    }
    all->count += more->count;
}

/* Holes are measured with the existing points in them. */
static bool measure(const job *work, tsl_points_stats *stats) {
    const tsl_points *existing = &work->scene.existing;
    const tsl_domain *domain = &work->scene.desc.domain;
    tsl_points wider = work->scene.is_world ? points_around_window(&work->scene) : (tsl_points){0};
    tsl_error error;
    bool is_ok = tsl_points_measure(&work->kept, domain, NULL, stats, &error) == TSL_OK;
    if (is_ok && existing->count + wider.count > 0) {
        const tsl_points *sampled = wider.count > 0 ? &wider : &work->kept;
        tsl_points all = {.xy64 = cli_allocate(existing->count + sampled->count, 2 * sizeof(double))};
        tsl_points_stats of_all;
        append_points(&all, existing);
        append_points(&all, sampled);
        is_ok = tsl_points_measure(&all, domain, NULL, &of_all, &error) == TSL_OK;
        stats->largest_hole = is_ok ? of_all.largest_hole : 0;
        free(all.xy64);
    }
    if (!is_ok) {
        cli_error("%s", error.message);
    }
    tsl_points_free(&wider);
    return is_ok;
}

static void print_distance(const char *name, double distance, double unit, const char *unit_name) {
    if (isfinite(distance)) {
        fprintf(stderr, "%-14s%.9g (%.6f %s)\n", name, distance, distance / unit, unit_name);
    } else {
        fprintf(stderr, "%-14snone\n", name);
    }
}

/* A set with a count is measured against s, the spacing of as many points in a hexagonal grid. */
static void print_stats(const job *work, const tsl_points_stats *stats) {
    double count = (double)work->count;
    double radius = work->scene.desc.radius;
    double unit = radius > 0 ? radius : sqrt(2 * stats->area / (sqrt(3) * count));
    double density = work->count > 0 && stats->area > 0 ? count / stats->area : 0;
    cli_progress_end();
    fprintf(stderr, "%-14s%zu\n", "count:", work->count);
    if (radius > 0) {
        fprintf(stderr, "%-14s%#.5g (N r^2 / area)\n", "density:", density * radius * radius);
    } else {
        fprintf(stderr, "%-14s%.6g (N / area)\n", "density:", density);
    }
    print_distance("closest pair:", stats->closest_pair, unit, radius > 0 ? "r" : "of hexagonal spacing");
    print_distance("largest hole:", stats->largest_hole, unit, radius > 0 ? "r" : "of hexagonal spacing");
}

/* Files are put in place only when all of them are ready. */
static bool finish(job *work) {
    tsl_points_stats stats = {0};
    double spacing = work->scene.desc.radius;
    if ((work->wants_stats || (spacing == 0 && work->kept.count > 0)) && !measure(work, &stats)) {
        return false;
    }
    spacing = spacing > 0 ? spacing : (work->kept.count > 1 ? stats.closest_pair : DBL_MAX);
    cli_plot *plots[] = {NULL, NULL};
    bool is_ok =
        (!work->plot || (plots[0] = poisson_draw_points(work->plot, &work->scene, &work->kept, spacing)) != NULL) &&
        (!work->spectrum ||
         (plots[1] = poisson_draw_spectrum(work->spectrum, &work->scene, &work->kept, spacing)) != NULL);
    if (is_ok && work->writer) {
        is_ok = cli_writer_commit(work->writer);
        work->writer = NULL;
    }
    for (size_t i = 0; i < 2; i++) {
        if (is_ok && plots[i]) {
            is_ok = cli_plot_commit(plots[i]);
        } else {
            cli_plot_discard(plots[i]);
        }
    }
    if (is_ok && work->wants_stats) {
        print_stats(work, &stats);
    }
    return is_ok;
}

static int run(cli_args *args) {
    job work = {.table = cli_writer_read_options(args, "points"),
                .plot = cli_plot_path(args, "plot"),
                .spectrum = cli_plot_path(args, "spectrum"),
                .threads = (uint32_t)cli_whole(args, "threads", 0, 1024, 0),
                .wants_stats = cli_has(args, "stats")};
    cli_require(args, "ids", "world");
    work.table.has_ids = cli_has(args, "ids");
    if (work.table.has_ids && work.table.format != CLI_CSV && work.table.format != CLI_JSON) {
        cli_wrong(args, "--ids needs --format csv or json");
    }
    int code = poisson_scene_read(args, &work.scene);
    work.table.columns[0] = "x";
    work.table.columns[1] = "y";
    work.table.precision = work.scene.desc.doubles ? CLI_DOUBLES : CLI_FULL_FLOATS;
    if (code == CLI_SUCCESS && work.scene.desc.doubles && work.table.format >= CLI_HLSL) {
        cli_warning("this format rounds the points to floats, which may bring them closer than the radius");
    }
    if (code == CLI_SUCCESS && cli_writer_is_wanted(&work.table, work.plot || work.spectrum)) {
        work.writer = cli_writer_open(&work.table);
        code = work.writer ? CLI_SUCCESS : CLI_FAILURE;
    }
    code = code == CLI_SUCCESS ? sample(&work) : code;
    code = code == CLI_SUCCESS && !finish(&work) ? CLI_FAILURE : code;
    cli_writer_discard(work.writer);
    poisson_scene_free(&work.scene);
    free(work.kept.xy64);
    return code;
}

const cli_command cli_command_poisson = {
    .name = "poisson",
    .summary = "scatter points evenly, at random",
    .usage = "DOMAIN (--radius R | --count N) [OPTIONS]",
    .description = "Writes rows of x,y: random points in a domain, none closer than R, with no room for another.\n"
                   "With --plot or --spectrum, the rows go to a file or a pipe, but not to a terminal.\n",
    .examples = "  tassel poisson --rect 0,0,100,50 --radius 2 --seed 7 --stats -o trees.csv\n"
                "  tassel poisson --circle 0,0,1 --count 32 --format hlsl --name Taps\n"
                "  tassel poisson --density photo.png --radius 2 --max-radius 12 --plot stipple.png\n",
    .options = options,
    .run = run,
};
