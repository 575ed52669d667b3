/* The first half of a round: splitting the boxes, and throwing darts at what is left of them. */
#include "core/hash.h"
#include "poisson/graded.h"

/* A box counts as covered by a disc this much too small, which ends the search for slivers between discs. */
#define GRADED_TOLERANCE (1 + 2e-4)
/* Boxes split at a time. Each step is done for all of them before the next, so that none waits for the one before. */
#define GRADED_BATCH 32

/* Few boxes have more darts than this. */
#define GRADED_USUAL_DARTS 6

/* A box of the last round, while it is split. */
typedef struct graded_parent {
    overlay_square leaf;
    crowd_span discs;
    double xs[3], ys[3]; /* its edges and middle, rounded as darts are, so that those stay in their quarters */
    double distances[4]; /* squared, from a disc that may cover each quarter */
} graded_parent;

/* Where a dart of a batch comes from. */
typedef struct graded_throw {
    uint16_t box, number;
} graded_throw;

/* Finds the leaf that lists the discs near a box of the last round. The overlay's squares are such boxes too, and none
 * is smaller. */
static bool graded_locate(graded_run *run, graded_box box, graded_parent *parent) {
    for (unsigned i = 0; i < 3; i++) {
        parent->xs[i] = plan_round(run->plan, box.x + i * run->side);
        parent->ys[i] = plan_round(run->plan, box.y + i * run->side);
    }
    double least_side = TSLI_MAX(2 * run->side, run->plan->desc.radius / 2);
    bool is_ok = tsli_overlay_find(&run->overlay, box.x + run->side, box.y + run->side, least_side, &parent->leaf);
    if (is_ok && parent->leaf.count > 0) {
        TSLI_PREFETCH(run->overlay.entries.items + parent->leaf.first);
    }
    return is_ok;
}

static poisson_box graded_quarter(const graded_parent *parent, unsigned quarter) {
    unsigned column = quarter & 1, row = quarter >> 1;
    return (poisson_box){parent->xs[column], parent->ys[row], parent->xs[column + 1], parent->ys[row + 1]};
}

/* A bit for each quarter that no disc covers. One does so only if the radius all over the quarter is enough too. */
static unsigned graded_live_quarters(const graded_run *run, const graded_parent *parent) {
    const poisson_plan *plan = run->plan;
    double needs[4], enough = 0;
    unsigned live = 0;
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        needs[quarter] = sqrt(parent->distances[quarter]) * (1 / GRADED_TOLERANCE) - run->slack;
    }
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        bool is_near = needs[quarter] <= plan->largest_radius;
        double need = needs[quarter] * is_near;
        enough = TSLI_MAX(enough, need);
        live |= (unsigned)!is_near << quarter;
    }
    /* One question about the whole box mostly settles it for all four. */
    if (!tsli_plan_radius_reaches(plan, (poisson_box){parent->xs[0], parent->ys[0], parent->xs[2], parent->ys[2]},
                                  enough)) {
        for (unsigned quarter = 0; quarter < 4; quarter++) {
            live |= (unsigned)!tsli_plan_radius_reaches(plan, graded_quarter(parent, quarter), needs[quarter])
                    << quarter;
        }
    }
    return live;
}

/* Lists the live quarters of a box, and beside each the discs near it. Returns how many. */
static size_t graded_list_quarters(const graded_run *run, graded_box box, const graded_parent *parent, graded_box *to,
                                   crowd_span *discs) {
    unsigned live = graded_live_quarters(run, parent);
    size_t count = 0;
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        unsigned is_live = live >> quarter & 1;
        poisson_cover cover = COVER_ALL;
        if (TSLI_UNLIKELY(box.key & is_live)) {
            cover = tsli_region_cover(&run->plan->region, graded_quarter(parent, quarter));
        }
        to[count] = (graded_box){box.x + (quarter & 1) * run->side, box.y + (quarter >> 1) * run->side,
                                 tsli_mix64((box.key >> 1) * 4 + quarter) << 1 | (cover == COVER_PART)};
        discs[count] = parent->discs;
        count += is_live & (cover != COVER_NONE);
    }
    return count;
}

/* Number 0 says how many darts a box has, and the others place one each. */
static uint64_t graded_hash(const graded_box *box, uint32_t number) {
    uint64_t random = (box->key >> 1) + number * TSLI_GOLDEN_64;
    return tsli_random(&random);
}

/* The first few of a box are written whether it has them or not, since how many it has cannot be predicted. */
static size_t graded_list_throws(const graded_run *run, const graded_box *boxes, size_t box_count,
                                 graded_throw *throws) {
    size_t count = 0;
    for (uint16_t box = 0; box < (uint16_t)box_count; box++) {
        uint32_t draw = (uint32_t)(graded_hash(&boxes[box], 0) >> 34), has = 0;
        for (uint32_t i = 0; i < GRADED_USUAL_DARTS; i++) {
            throws[count + i] = (graded_throw){box, (uint16_t)(i + 1)};
            has += draw < run->odds[i];
        }
        for (; draw < run->odds[has]; has++) {
            throws[count + has] = (graded_throw){box, (uint16_t)(has + 1)};
        }
        count += has;
    }
    return count;
}

/* Adds to the run's darts those of some boxes that are in the domain, and that no disc beats. */
static bool graded_throw_darts(graded_run *run, const graded_box *boxes, const crowd_span *discs, size_t box_count) {
    const poisson_plan *plan = run->plan;
    graded_throw throws[4 * GRADED_BATCH * GRADED_MOST_DARTS];
    bool is_clear[TSLI_COUNT(throws)];
    size_t count = graded_list_throws(run, boxes, box_count, throws);
    if (!TSLI_ARRAY_RESERVE(&plan->allocator, &run->darts, run->darts.count + count + 1)) {
        return false;
    }
    graded_dart *darts = run->darts.items + run->darts.count;
    size_t inside = 0, kept = 0;
    for (size_t i = 0; i < count; i++) {
        const graded_box *box = &boxes[throws[i].box];
        uint64_t hash = graded_hash(box, throws[i].number);
        double x = plan_round(plan, box->x + (double)(hash & 0xFFFFFF) * 0x1p-24 * run->side);
        double y = plan_round(plan, box->y + (double)(hash >> 24 & 0xFFFFFF) * 0x1p-24 * run->side);
        if (!(box->key & 1) || tsli_region_contains(&plan->region, x, y)) {
            throws[inside] = throws[i];
            darts[inside++] = (graded_dart){{x, y, 0}, hash >> 56};
        }
    }
    for (size_t i = 0; i < inside; i++) {
        darts[i].disc.radius = tsli_plan_radius_at(plan, darts[i].disc.x, darts[i].disc.y) + run->slack;
    }
    for (size_t i = 0; i < inside; i++) {
        is_clear[i] = run->crowd.clears(&run->crowd, discs[throws[i].box], &darts[i].disc);
    }
    for (size_t i = 0; i < inside; i++) {
        darts[kept] = darts[i];
        kept += is_clear[i];
    }
    run->darts.count += kept;
    return true;
}

/* Lists the live quarters of up to GRADED_BATCH boxes, and throws their darts. */
static bool graded_split_batch(graded_run *run, const graded_box *boxes, size_t count) {
    graded_parent parents[GRADED_BATCH];
    crowd_span discs[4 * GRADED_BATCH];
    bool is_ok = TSLI_ARRAY_RESERVE(&run->plan->allocator, &run->boxes, run->boxes.count + 4 * count);
    tsli_crowd_empty(&run->crowd);
    for (size_t i = 0; is_ok && i < count; i++) {
        is_ok = graded_locate(run, boxes[i], &parents[i]);
    }
    for (size_t i = 0; is_ok && i < count; i++) {
        is_ok = tsli_crowd_add(&run->crowd, &run->overlay, parents[i].leaf, &parents[i].discs);
    }
    if (!is_ok) {
        return false;
    }
    for (graded_parent *it = parents; it < parents + count; it++) {
        run->crowd.cover(&run->crowd, it->discs, it->xs, it->ys, GRADED_TOLERANCE, it->distances);
    }
    graded_box *quarters = run->boxes.items + run->boxes.count;
    size_t live = 0;
    for (size_t i = 0; i < count; i++) {
        live += graded_list_quarters(run, boxes[i], &parents[i], quarters + live, discs + live);
    }
    run->boxes.count += live;
    return graded_throw_darts(run, quarters, discs, live);
}

bool tsli_graded_split(graded_run *run) {
    run->boxes.count = run->darts.count = 0;
    bool is_ok = true;
    for (size_t i = 0; is_ok && i < run->parents.count; i += GRADED_BATCH) {
        is_ok = graded_split_batch(run, run->parents.items + i, TSLI_MIN(run->parents.count - i, GRADED_BATCH));
    }
    return is_ok;
}
