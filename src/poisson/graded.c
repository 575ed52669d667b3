/* The rounds of the graded sampler, and the second half of each: keeping darts in the order of their arrival. */
#include "poisson/graded.h"

#include "core/error.h"
#include "core/hash.h"

/* As in field.c, but with a mean of 2.5: here a dart is cheap beside a split. */
static const uint32_t graded_odds[GRADED_MOST_DARTS + 1] = {
    985603728, 765258487, 489826937, 260300645, 116846712, 45119746, 15233510, 4559855, 1224337,
    297805,    66171,     13527,     2560,      451,       74,       11,       2,       0};

static bool graded_clears(poisson_disc a, poisson_disc b) {
    double radius = TSLI_MIN(a.radius, b.radius);
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) >= radius * radius;
}

/* Adds a disc, and its copies that reach into a wrapped domain. */
static bool graded_add(graded_run *run, poisson_disc disc) {
    poisson_box bounds = run->plan->region.bounds;
    int copies = run->plan->wraps;
    bool is_ok = true;
    for (int row = -copies; row <= copies; row++) {
        for (int column = -copies; column <= copies; column++) {
            poisson_disc copy = {disc.x + column * (bounds.x1 - bounds.x0), disc.y + row * (bounds.y1 - bounds.y0),
                                 disc.radius};
            is_ok = is_ok && (box_nearest(bounds, copy.x, copy.y) >= copy.radius * copy.radius ||
                              tsli_overlay_add(&run->overlay, copy));
        }
    }
    return is_ok;
}

static bool graded_commit(graded_run *run, poisson_output *output) {
    size_t starts[FIELD_ARRIVALS + 1] = {0};
    if (run->darts.count >= UINT32_MAX || !TSLI_ARRAY_RESERVE(&run->plan->allocator, &run->order, run->darts.count)) {
        return false;
    }
    for (size_t i = 0; i < run->darts.count; i++) {
        starts[run->darts.items[i].arrival + 1]++;
    }
    for (size_t arrival = 1; arrival < FIELD_ARRIVALS; arrival++) {
        starts[arrival] += starts[arrival - 1];
    }
    for (size_t i = 0; i < run->darts.count; i++) {
        run->order.items[starts[run->darts.items[i].arrival]++] = (uint32_t)i;
    }
    size_t old_discs = run->overlay.discs.count;
    for (size_t i = 0; i < run->darts.count && !output->is_stopped; i++) {
        TSLI_PREFETCH(&run->darts.items[run->order.items[TSLI_MIN(i + 8, run->darts.count - 1)]]);
        poisson_disc dart = run->darts.items[run->order.items[i]].disc;
        overlay_square leaf;
        if (!tsli_overlay_find(&run->overlay, dart.x, dart.y, HUGE_VAL, &leaf)) {
            return false;
        }
        /* The dart is known to clear the discs of earlier rounds. */
        bool is_clear = true;
        for (size_t at = leaf.count; is_clear && at > 0 && overlay_entry(&run->overlay, leaf, at - 1) >= old_discs;
             at--) {
            is_clear = graded_clears(dart, run->overlay.discs.items[overlay_entry(&run->overlay, leaf, at - 1)]);
        }
        if (is_clear) {
            if (!graded_add(run, dart)) {
                return false;
            }
            output_add(output, dart.x, dart.y, 0);
        }
    }
    return true;
}

/* The boxes whose quarters are those of the first round. */
static bool graded_start(graded_run *run) {
    const poisson_plan *plan = run->plan;
    poisson_box bounds = plan->region.bounds;
    size_t columns = (size_t)((bounds.x1 - bounds.x0) / run->side) + 1;
    size_t rows = (size_t)((bounds.y1 - bounds.y0) / run->side) + 1;
    uint64_t random = tsli_mix64(plan->desc.seed);
    run->overlay =
        (poisson_overlay){&plan->allocator, bounds.x0, bounds.y0, run->side, 2 * plan->step, columns, .rows = rows};
    if (!tsli_overlay_init(&run->overlay) || !TSLI_ARRAY_RESERVE(&plan->allocator, &run->boxes, columns * rows)) {
        return false;
    }
    for (size_t i = 0; plan->desc.existing && i < plan->desc.existing->count; i++) {
        if (!graded_add(run, tsli_plan_existing(plan, i))) {
            return false;
        }
    }
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            run->boxes.items[run->boxes.count++] = (graded_box){
                bounds.x0 + (double)column * run->side, bounds.y0 + (double)row * run->side, tsli_random(&random) | 1};
        }
    }
    return true;
}

static bool graded_round(graded_run *run, const uint32_t *odds, poisson_output *output) {
    graded_boxes parents = run->boxes;
    run->boxes = run->parents;
    run->parents = parents;
    run->side /= 2;
    for (size_t i = 0; i < TSLI_COUNT(run->odds); i++) {
        run->odds[i] = *odds;
        odds += *odds > 0;
    }
    return tsli_graded_split(run) && graded_commit(run, output);
}

static tsl_status graded_play(graded_run *run, poisson_output *output, tsl_error *error) {
    const poisson_plan *plan = run->plan;
    /* Effort counts from the round whose boxes fit the smallest radius. */
    int coarse_rounds = 0;
    while (ldexp(plan->desc.radius, coarse_rounds) < plan->largest_radius) {
        coarse_rounds++;
    }
    int rounds = coarse_rounds + field_rounds(plan->desc.effort);
    if (!graded_start(run)) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    for (int round = 0; round < rounds && run->boxes.count > 0; round++) {
        /* Nothing thins the first round's darts, so more of them would only take memory. */
        bool is_last = round + 1 == coarse_rounds + FIELD_ROUNDS;
        const uint32_t *odds = round == 0 || is_last ? tsli_field_odds(is_last ? FIELD_ROUNDS - 1 : 0) : graded_odds;
        if (!graded_round(run, odds, output)) {
            return TSLI_OUT_OF_MEMORY(error);
        }
        output->progress = (round + 1.0) / rounds;
        TSLI_TRY(tsli_output_flush(output, error));
    }
    return TSL_OK;
}

tsl_status tsli_sample_graded(const poisson_plan *plan, poisson_output *output, tsl_error *error) {
    graded_run run = {
        .plan = plan, .side = plan->largest_radius * TSLI_SQRT2, .crowd = tsli_crowd_make(), .slack = plan_slack(plan)};
    tsl_status status = graded_play(&run, output, error);
    tsli_overlay_release(&run.overlay);
    TSLI_ARRAY_RELEASE(&plan->allocator, &run.boxes);
    TSLI_ARRAY_RELEASE(&plan->allocator, &run.parents);
    TSLI_ARRAY_RELEASE(&plan->allocator, &run.darts);
    TSLI_ARRAY_RELEASE(&plan->allocator, &run.order);
    TSLI_ARRAY_RELEASE(&plan->allocator, &run.crowd.blocks);
    return status;
}
