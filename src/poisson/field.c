#include "poisson/field.h"

#include "core/hash.h"

/* Rounding brings two points closer by up to sqrt 2 steps. The rest covers printing a float with nine digits. */
#define FIELD_STEPS_OF_SLACK 1.6

/* The first lattice coordinate on an axis that comes back as `limit` or more. */
static int64_t field_first_from(const poisson_field *field, double origin, double limit) {
    int64_t at = (int64_t)floor((limit - origin - field->plan->step) / field->unit) - 1;
    while (plan_round(field->plan, origin + (double)at * field->unit) < limit) {
        at++;
    }
    return at;
}

field_rect tsli_field_points_in(const poisson_field *field, poisson_box box) {
    field_rect rect = {
        field_first_from(field, field->origin_x, box.x0), field_first_from(field, field->origin_y, box.y0),
        field_first_from(field, field->origin_x, box.x1), field_first_from(field, field->origin_y, box.y1)};
    /* Points before the origin may round up to it, but would only cost a row and a column of cells. */
    if (box.x0 == field->origin_x && box.y0 == field->origin_y) {
        rect.x0 = TSLI_MAX(rect.x0, 0);
        rect.y0 = TSLI_MAX(rect.y0, 0);
    }
    return rect;
}

void tsli_field_init(poisson_field *field, const poisson_plan *plan) {
    const tsl_poisson_desc *desc = &plan->desc;
    double spacing = desc->radius * (1 + 0x1p-40) + FIELD_STEPS_OF_SLACK * plan->step;
    *field = (poisson_field){.plan = plan, .unit = spacing / (FIELD_CELL * TSLI_SQRT2)};
    field->has_shape = desc->domain.kind != DOMAIN_RECT && !plan->is_world;
    field->rounds = field_rounds(desc->effort);
    /* The origin is a place that even a domain thinner than a lattice unit contains. */
    if (desc->domain.kind == DOMAIN_RING) {
        field->origin_x = desc->domain.numbers[0];
        field->origin_y = desc->domain.numbers[1];
    } else if (!plan->is_world) {
        field->origin_x = plan->region.bounds.x0;
        field->origin_y = plan->region.bounds.y0;
    }
    const int64_t edge = (int64_t)INT32_MAX * FIELD_CELL;
    field->bounds =
        plan->is_world ? (field_rect){-edge, -edge, edge, edge} : tsli_field_points_in(field, plan->region.bounds);
    uint64_t random = tsli_mix64(desc->seed);
    uint64_t keys = tsli_random(&random);
    field->key_x = (uint32_t)keys;
    field->key_y = (uint32_t)(keys >> 32);
    field->id_key = tsli_random(&random);
    for (int round = 0; round < FIELD_ROUNDS; round++) {
        field->round_keys[round] = (uint32_t)tsli_random(&random);
    }
}

const uint32_t *tsli_field_odds(int round) {
    /* 2^30 times the tail of a Poisson distribution with mean 1.25, which costs the least work a point. */
    static const uint32_t poisson[] = {766109641, 381569412, 141231769, 41091084, 9797120, 1973629, 343735,
                                       52683,     7206,      890,       100,      10,      1,       0};
    static const uint32_t just_one[] = {1 << 30, 0};
    return round < FIELD_ROUNDS - 1 ? poisson : just_one;
}

/* What the existing points leave of a box. */
typedef struct field_clearance {
    poisson_box box;
    double radius;
    poisson_cover cover;
} field_clearance;

static bool field_note_existing(void *user, const tree_point *point) {
    field_clearance *clearance = user;
    bool is_covered = box_farthest(clearance->box, point->x, point->y) < clearance->radius * clearance->radius;
    clearance->cover = is_covered ? COVER_NONE : COVER_PART;
    return !is_covered;
}

static poisson_cover field_less_existing(const poisson_field *field, poisson_box box, poisson_cover cover) {
    field_clearance clearance = {box, field->plan->desc.radius + plan_slack(field->plan), cover};
    if (field->existing && cover != COVER_NONE) {
        tsli_tree_search(field->existing, box, clearance.radius, field_note_existing, &clearance);
    }
    return clearance.cover;
}

bool tsli_field_contains(const poisson_field *field, int64_t x, int64_t y) {
    const poisson_plan *plan = field->plan;
    if (x < field->bounds.x0 || y < field->bounds.y0 || x >= field->bounds.x1 || y >= field->bounds.y1) {
        return false;
    }
    poisson_box at = box_at(plan_round(plan, field_x(field, x)), plan_round(plan, field_y(field, y)));
    return (!field->has_shape || tsli_region_contains(&plan->region, at.x0, at.y0)) &&
           field_less_existing(field, at, COVER_ALL) == COVER_ALL;
}

poisson_cover tsli_field_shape_cover(const poisson_field *field, field_rect rect) {
    const poisson_plan *plan = field->plan;
    poisson_box box = field_box_of(field, rect);
    return field_less_existing(field, box, field->has_shape ? tsli_region_shape_cover(&plan->region, box) : COVER_ALL);
}
