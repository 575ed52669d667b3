/* Sampling beside npm's two samplers, and each domain beside a rectangle. Every set is checked to keep its distance and
 * to fill its domain. */
#include "helper.h"
#include "support/bench.h"

#include <tassel/jobs.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DENSITY 0.6965
#define RAMP_TOP 6

typedef struct trial {
    tsl_poisson_desc desc;
    int repeats;
    helper *helper;  /* or null for this process */
    double side;     /* of the helper's square */
    tsl_points last; /* the last set made */
} trial;

static double side_for(double points) {
    return sqrt(points / DENSITY);
}

/* Rounds here have more repeats than those of the slower helpers, so that all last about as long. */
static trial square_of(double points, helper *by) {
    double side = side_for(points);
    return (trial){
        {tsl_domain_rect(0, 0, side, side), .radius = 1}, (int)ceil((by ? 1e5 : 1e6) / points), by, .side = side};
}

/* Nanoseconds a point. */
static double run_trial(void *user) {
    trial *t = user;
    if (t->helper) {
        return helper_ask(t->helper, t->side, t->desc.max_radius, t->repeats, &t->last);
    }
    double total = 0, started = bench_now();
    for (int i = 0; i < t->repeats; i++, t->desc.seed++) {
        tsl_points_free(&t->last);
        bench_require(tsl_poisson_sample(&t->desc, &t->last, NULL) == TSL_OK, "sampling succeeds");
        total += (double)t->last.count;
    }
    return (bench_now() - started) * 1e9 / total;
}

/* The peers are not maximal, and a window's edge has its neighbours outside, so holes may be up to twice the radius. */
static void check_and_free(trial *t) {
    tsl_points_stats stats;
    if (t->last.count < 2000000 && t->desc.count == 0) {
        bench_require(tsl_points_measure(&t->last, &t->desc.domain, NULL, &stats, NULL) == TSL_OK &&
                          stats.closest_pair >= t->desc.radius &&
                          stats.largest_hole <= 2 * fmax(t->desc.max_radius, t->desc.radius),
                      "the points keep their distance and fill the domain");
    }
    if (t->helper) {
        free(t->last.xy64);
    }
    tsl_points_free(&t->last);
}

static void race(trial *trials, size_t count, size_t rounds, double *medians) {
    bench_runner runners[4];
    for (size_t i = 0; i < count; i++) {
        runners[i] = (bench_runner){.run = run_trial, .user = &trials[i]};
    }
    bench_race(runners, count, rounds);
    for (size_t i = 0; i < count; i++) {
        medians[i] = runners[i].median;
        check_and_free(&trials[i]);
    }
}

static void report(const char *what, const char *size, double ours, const char *peer_name, double peer, bench_goal goal,
                   double target) {
    char name[64];
    snprintf(name, sizeof name, "%s, %s points", what, size);
    bench_report((bench_row){name, "ns/point", ours, peer_name, peer, goal, target});
}

static void beside_npm(helper *npm, helper *plain) {
    const char *const sizes[] = {"1e3", "1e5", "1e6"};
    for (size_t i = 0; i < 3; i++) {
        double points = strtod(sizes[i], NULL), ns[3];
        race((trial[]){square_of(points, NULL), square_of(points, plain), square_of(points, npm)}, 3, i < 2 ? 9 : 7,
             ns);
        report(tsl_vector_path(), sizes[i], ns[0], "npm fast-2d", ns[2], BENCH_FASTER, 15);
        report("plain", sizes[i], ns[1], "npm fast-2d", ns[2], BENCH_FASTER, 3);
    }
}

static double ramp(void *user, double x, double y) {
    (void)y;
    return 1 + (RAMP_TOP - 1) * x / *(const double *)user;
}

static void variable_density(helper *npm) {
    trial trials[] = {square_of(6e5, NULL), square_of(6e5, npm)};
    trials[0].desc.radius_at = ramp;
    trials[0].desc.radius_user = &trials[0].side;
    trials[0].desc.max_radius = trials[1].desc.max_radius = RAMP_TOP;
    trials[0].repeats = 5;
    double ns[2];
    race(trials, 2, 7, ns);
    report("radius from 1 to 6", "1e5", ns[0], "npm poisson-disk", ns[1], BENCH_FASTER, 5);
}

/* A flower with seven petals, whose area is about `unit` squared. */
static double flower_reach(double angle, double unit) {
    return unit * 0.548 * (1 + 0.35 * cos(7 * angle));
}

static void other_domains(const char *size) {
    enum { VERTICES = 200, PIXELS_PER_RADIUS = 2 };
    double points = strtod(size, NULL), side = side_for(points), xy[2 * VERTICES];
    for (size_t i = 0; i < VERTICES; i++) {
        double angle = 2 * M_PI * (double)i / VERTICES;
        xy[2 * i] = flower_reach(angle, side) * cos(angle);
        xy[2 * i + 1] = flower_reach(angle, side) * sin(angle);
    }
    uint32_t width = (uint32_t)(1.5 * side * PIXELS_PER_RADIUS);
    uint8_t *pixels = calloc(width, width);
    bench_require(pixels != NULL, "there is memory for the mask");
    for (size_t y = 0; y < width; y++) {
        for (size_t x = 0; x < width; x++) {
            double dx = (double)x - width / 2.0, dy = (double)y - width / 2.0;
            pixels[y * width + x] = hypot(dx, dy) < flower_reach(atan2(dy, dx), side * PIXELS_PER_RADIUS) ? 255 : 0;
        }
    }
    trial trials[] = {square_of(points, NULL), square_of(points, NULL), square_of(points, NULL),
                      square_of(points, NULL)};
    trials[1].desc.domain = tsl_domain_polygon(xy, VERTICES);
    trials[2].desc.domain = tsl_domain_mask((tsl_grey_image){pixels, width, width, 0});
    trials[2].desc.radius = PIXELS_PER_RADIUS;
    trials[3].desc.domain = tsl_domain_world(1e9, 1e9, 1e9 + side, 1e9 + side);
    double ns[4];
    race(trials, 4, 7, ns);
    report("polygon of 200 edges", size, ns[1], "rectangle", ns[0], BENCH_AT_MOST, 2);
    report("mask", size, ns[2], "rectangle", ns[0], BENCH_AT_MOST, 2);
    report("world window", size, ns[3], "rectangle", ns[0], BENCH_AT_MOST, 2);
    free(pixels);
}

typedef struct pair {
    tsl_jobs *pool;
    trial trials[2];
} pair;

static void run_one_of(pair *both, size_t begin, size_t end, uint32_t slot) {
    (void)slot;
    for (size_t i = begin; i < end; i++) {
        run_trial(&both->trials[i]);
    }
}
TSL_JOBS_BODY(run_one_of, pair);

/* Two samplers that share nothing, which is all that the machine's second CPU can give just then. */
static double run_pair(void *user) {
    pair *both = user;
    tsl_jobs_loop loop = TSL_JOBS_LOOP(run_one_of, both, 2);
    loop.grain = 1;
    double started = bench_now();
    bench_require(tsl_jobs_for(both->pool, &loop) == TSL_OK, "both run");
    return (bench_now() - started) * 1e9 / (2.0 * both->trials[0].repeats * (double)both->trials[0].last.count);
}

static void scaling(void) {
    tsl_jobs *pool;
    bench_require(tsl_jobs_create(&(tsl_jobs_desc){.thread_count = 2}, &pool, NULL) == TSL_OK, "two threads start");
    trial trials[] = {square_of(1e6, NULL), square_of(1e6, NULL), square_of(1e7, NULL)};
    trials[1].desc.scheduler = tsl_jobs_scheduler(pool);
    trials[0].repeats = 5;
    trials[1].repeats = 10;
    pair apart = {pool, {trials[0], trials[0]}};
    bench_runner runners[] = {
        {run_trial, &trials[0], 0}, {run_trial, &trials[1], 0}, {run_trial, &trials[2], 0}, {run_pair, &apart, 0}};
    bench_race(runners, 4, 7);
    report("two threads", "1e6", runners[1].median, "one thread", runners[0].median, BENCH_FASTER, 1.7);
    report("two samplers at once", "1e6", runners[3].median, "one thread", runners[0].median, BENCH_SHOW, 0);
    report("rectangle", "1e7", runners[2].median, "1e6 points", runners[0].median, BENCH_AT_MOST, 1.25);
    for (size_t i = 0; i < 5; i++) {
        check_and_free(i < 3 ? &trials[i] : &apart.trials[i - 3]);
    }
    tsl_jobs_destroy(pool);
}

static void small_kernel(void) {
    double ns[2];
    trial kernel = {{tsl_domain_circle(0, 0, 1), .count = 64}, .repeats = 20};
    race((trial[]){kernel, square_of(2e4, NULL)}, 2, 15, ns);
    bench_report((bench_row){"a kernel of 64", "us", ns[0] * 64 / 1e3, "20,000 points", ns[1] * 20, BENCH_AT_MOST, 1});
}

typedef struct meter {
    size_t bytes, peak;
} meter;

static void *meter_allocate(void *user, size_t size, size_t alignment) {
    meter *m = user;
    m->bytes += size;
    m->peak = m->bytes > m->peak ? m->bytes : m->peak;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void meter_release(void *user, void *memory, size_t size) {
    ((meter *)user)->bytes -= size;
    free(memory);
}

static void memory(void) {
    meter used = {0};
    const tsl_allocator allocator = {meter_allocate, meter_release, .user = &used};
    trial t = square_of(1e6, NULL);
    t.desc.allocator = &allocator;
    run_trial(&t);
    bench_report((bench_row){"peak memory with the output, 1e6 points", "B/point",
                             (double)used.peak / (double)t.last.count, .goal = BENCH_LIMIT, .target = 16});
    tsl_points_free(&t.last);
}

/* The other end of helper.h, for the plain path. */
static int serve(void) {
    for (char line[128], *at; fgets(line, sizeof line, stdin); fflush(stdout)) {
        double side = strtod(line, &at);
        trial t = {.desc = {tsl_domain_rect(0, 0, side, side), .radius = 1, .max_radius = strtod(at, &at)}};
        t.repeats = (int)strtol(at, NULL, 10);
        double head[2] = {run_trial(&t), 0};
        head[1] = (double)t.last.count;
        fwrite(head, sizeof head, 1, stdout);
        for (size_t i = 0; i < 2 * t.last.count; i++) {
            fwrite(&(double){(double)t.last.xy[i]}, sizeof(double), 1, stdout);
        }
        tsl_points_free(&t.last);
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--serve") == 0) {
        return serve();
    }
    helper npm = helper_start("node", "peers.js", NULL, NULL);
    helper plain = helper_start("/proc/self/exe", "--serve", "TASSEL_VECTORS", "plain");
    bench_begin("Poisson-disk sampling");
    beside_npm(&npm, &plain);
    memory();
    other_domains("1e4");
    other_domains("1e6");
    variable_density(&npm);
    scaling();
    small_kernel();
    return bench_end();
}
