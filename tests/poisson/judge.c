#include "poisson/judge.h"

#define MAXIMAL_TO 1.001

typedef struct disc {
    double x, y, radius;
    bool is_new;
} disc;

/* The points, the existing ones and, if the domain wraps, their copies around it, sorted by x. */
typedef struct discs {
    const judge *rules;
    disc *items;
    size_t count;
} discs;

static double radius_at(const judge *rules, double x, double y) {
    return rules->radius_at ? rules->radius_at(rules->user, x, y) : rules->radius;
}

static bool is_inside(const judge *rules, double x, double y) {
    return x >= rules->x0 && y >= rules->y0 && x < rules->x1 && y < rules->y1 &&
           (!rules->inside || rules->inside(rules->user, x, y));
}

static void add_discs(discs *all, const tsl_points *points, bool are_new) {
    const judge *rules = all->rules;
    int copies = rules->wraps;
    for (size_t i = 0; points && i < points->count; i++) {
        double x = points_get(points, i, 0), y = points_get(points, i, 1);
        assert_that(!are_new || is_inside(rules, x, y), "(%.17g, %.17g) is outside the domain", x, y);
        for (int row = -copies; row <= copies; row++) {
            for (int column = -copies; column <= copies; column++) {
                all->items[all->count++] = (disc){x + column * (rules->x1 - rules->x0),
                                                  y + row * (rules->y1 - rules->y0), radius_at(rules, x, y), are_new};
            }
        }
    }
}

static int by_x(const void *left, const void *right) {
    const disc *a = left, *b = right;
    return (a->x > b->x) - (a->x < b->x);
}

static discs discs_of(const judge *rules, const tsl_points *points) {
    size_t count = points->count + (rules->existing ? rules->existing->count : 0);
    discs all = {rules, calloc((rules->wraps ? 9 : 1) * count + 1, sizeof(disc)), 0};
    require(all.items != NULL);
    add_discs(&all, points, true);
    add_discs(&all, rules->existing, false);
    qsort(all.items, all.count, sizeof(disc), by_x);
    return all;
}

static double squared(double x, double y) {
    return x * x + y * y;
}

void judge_spacing(const judge *rules, const tsl_points *points) {
    discs all = discs_of(rules, points);
    for (const disc *a = all.items; a < all.items + all.count; a++) {
        for (const disc *b = a + 1; b < all.items + all.count && b->x - a->x < a->radius; b++) {
            double radius = a->radius < b->radius ? a->radius : b->radius;
            assert_that(!(a->is_new || b->is_new) || squared(a->x - b->x, a->y - b->y) >= radius * radius,
                        "(%.17g, %.17g) and (%.17g, %.17g) are nearer than %g", a->x, a->y, b->x, b->y, radius);
        }
    }
    free(all.items);
}

static void check_place(const discs *all, double x, double y) {
    if (!is_inside(all->rules, x, y)) {
        return;
    }
    double here = radius_at(all->rules, x, y);
    size_t low = 0, high = all->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        *(all->items[middle].x < x - MAXIMAL_TO * here ? &low : &high) =
            middle + (all->items[middle].x < x - MAXIMAL_TO * here);
    }
    for (const disc *d = all->items + low; d < all->items + all->count && d->x <= x + MAXIMAL_TO * here; d++) {
        double reach = MAXIMAL_TO * (here < d->radius ? here : d->radius);
        if (squared(d->x - x, d->y - y) <= reach * reach) {
            return;
        }
    }
    assert_that(false, "there is room for a point at (%.17g, %.17g)", x, y);
}

static void check_crossings(const discs *all, const disc *a, const disc *b) {
    double ra = a->radius * (MAXIMAL_TO + 1e-6), rb = b->radius * (MAXIMAL_TO + 1e-6);
    double dx = b->x - a->x, dy = b->y - a->y, apart = squared(dx, dy);
    double along = (apart + ra * ra - rb * rb) / (2 * apart);
    double aside = ra * ra / apart - along * along;
    for (int side = -1; side <= 1 && aside > 0; side += 2) {
        check_place(all, a->x + along * dx - side * sqrt(aside) * dy, a->y + along * dy + side * sqrt(aside) * dx);
    }
}

void judge_maximal(const judge *rules, const tsl_points *points) {
    enum { AROUND = 48, GRID = 100 };
    judge_spacing(rules, points);
    discs all = discs_of(rules, points);
    for (const disc *a = all.items; a < all.items + all.count; a++) {
        for (const disc *b = a + 1; b < all.items + all.count && b->x - a->x < 2.01 * a->radius; b++) {
            if (fabs(b->y - a->y) < 2.01 * a->radius) {
                check_crossings(&all, a, b);
            }
        }
        for (int step = 0; step < AROUND; step++) {
            double reach = a->radius * (MAXIMAL_TO + 1e-6), angle = 2 * M_PI * step / (double)AROUND;
            check_place(&all, a->x + reach * cos(angle), a->y + reach * sin(angle));
        }
    }
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            check_place(&all, rules->x0 + (rules->x1 - rules->x0) * (column + 0.37) / (double)GRID,
                        rules->y0 + (rules->y1 - rules->y0) * (row + 0.61) / (double)GRID);
        }
    }
    free(all.items);
}

tsl_points sampled(tsl_poisson_desc desc) {
    tsl_points points;
    tsl_error error;
    assert_that(tsl_poisson_sample(&desc, &points, &error) == TSL_OK, "%s", error.message);
    return points;
}

void assert_same_points(const tsl_points *a, const tsl_points *b) {
    assert_that(a->count == b->count, "one set has %zu points and the other %zu", a->count, b->count);
    for (size_t i = 0; i < a->count; i++) {
        assert_that(points_get(a, i, 0) == points_get(b, i, 0) && points_get(a, i, 1) == points_get(b, i, 1) &&
                        (!a->ids || a->ids[i] == b->ids[i]),
                    "point %zu differs", i);
    }
}
