#include "poisson/points.h"

#include "core/error.h"
#include "core/memory.h"
#include "poisson/region.h"

/* The start of the one allocation behind a tsl_points. Coordinates follow it, and then ids. */
typedef struct points_block {
    _Alignas(TSLI_ALIGNMENT) tsl_allocator allocator;
    size_t size;
} points_block;

tsl_status tsli_points_check(const tsl_points *points, const char *field, tsl_error *error) {
    TSLI_TRY(TSLI_CHECK_RESERVED(points, field, error));
    if (points->count > 0 && !points->xy == !points->xy64) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "%s needs just one of xy and xy64", field);
    }
    if (points->count > TSL_POISSON_MAX_POINTS) {
        return TSLI_FAIL(error, TSL_ERROR_LIMIT, "%s passes the limit of %d points", field, TSL_POISSON_MAX_POINTS);
    }
    for (size_t i = 0; i < points->count; i++) {
        if (!(fabs(points_get(points, i, 0)) <= POISSON_MAX_COORDINATE &&
              fabs(points_get(points, i, 1)) <= POISSON_MAX_COORDINATE)) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "%s: point %u must be finite, and within 1e100 of zero", field,
                             (unsigned)i);
        }
    }
    return TSL_OK;
}

tsl_poisson_point tsl_points_at(const tsl_points *points, size_t index) {
    if (!points || index >= points->count || (!points->xy && !points->xy64)) {
        return (tsl_poisson_point){0};
    }
    return (tsl_poisson_point){points_get(points, index, 0), points_get(points, index, 1),
                               points->ids ? points->ids[index] : 0};
}

void tsl_points_free(tsl_points *points) {
    if (!points) {
        return;
    }
    if (points->allocation) {
        points_block block = *(points_block *)points->allocation;
        tsli_release(&block.allocator, points->allocation, 1, block.size);
    }
    *points = (tsl_points){0};
}

static void points_append(tsl_points *points, const tsl_points *more) {
    if (points->xy && more->xy) {
        memcpy(points->xy + 2 * points->count, more->xy, more->count * 2 * sizeof *more->xy);
    }
    if (points->xy64 && more->xy64) {
        memcpy(points->xy64 + 2 * points->count, more->xy64, more->count * 2 * sizeof *more->xy64);
    }
    if (points->ids && more->ids) {
        memcpy(points->ids + points->count, more->ids, more->count * sizeof *more->ids);
    }
    points->count += more->count;
}

/* Moves the points to a block with room for `capacity` of the kind that `model` has. */
static bool points_grow(tsl_points *points, size_t capacity, const tsl_points *model, const tsl_allocator *allocator) {
    size_t pair_size = 2 * (model->xy ? sizeof(float) : sizeof(double));
    size_t point_size = pair_size + (model->ids ? sizeof(uint64_t) : 0);
    if (capacity > (SIZE_MAX - sizeof(points_block)) / point_size) {
        return false;
    }
    size_t size = sizeof(points_block) + capacity * point_size;
    points_block *block = tsli_allocate(allocator, 1, size);
    if (!block) {
        return false;
    }
    *block = (points_block){*allocator, size};
    void *pairs = block + 1;
    tsl_points grown = {.xy = model->xy ? pairs : NULL,
                        .xy64 = model->xy ? NULL : pairs,
                        .ids = model->ids ? (void *)((char *)pairs + capacity * pair_size) : NULL,
                        .capacity = capacity,
                        .allocation = block};
    points_append(&grown, points);
    tsl_points_free(points);
    *points = grown;
    return true;
}

bool tsli_points_collect(void *collector, const tsl_points *batch, double progress) {
    poisson_collector *to = collector;
    size_t needed = to->points.count + batch->count;
    (void)progress;
    if (needed > to->points.capacity &&
        !points_grow(&to->points, needed <= to->expected ? to->expected : needed + needed / 2, batch, to->allocator)) {
        return false;
    }
    points_append(&to->points, batch);
    return true;
}

tsl_status tsli_output_flush(poisson_output *output, tsl_error *error) {
    float floats[2 * OUTPUT_BATCH];
    tsl_points batch = {.xy = output->doubles ? NULL : floats,
                        .xy64 = output->doubles ? output->xy : NULL,
                        .ids = output->has_ids ? output->ids : NULL,
                        .count = output->count};
    if (!output->doubles) {
        for (size_t i = 0; i < 2 * output->count; i++) {
            floats[i] = (float)output->xy[i];
        }
    }
    output->count = 0;
    output->is_stopped = output->is_stopped || !output->sink(output->user, &batch, output->progress);
    return output->is_stopped ? TSLI_FAIL(error, TSL_ERROR_CANCELLED, "the sink asked to stop") : TSL_OK;
}
