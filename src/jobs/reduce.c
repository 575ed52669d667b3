/* A reduction is a loop over fixed blocks, whose values lie on the caller's stack. */
#include "core/error.h"
#include "jobs/pool.h"

#include <string.h>

/* The bits of users' sums depend on this, so it never changes. */
#define JOBS_MAX_BLOCKS 256

#define JOBS_MAX_VALUE_SIZE 64

typedef struct jobs_blocks {
    _Alignas(TSLI_CACHE_LINE) unsigned char values[JOBS_MAX_BLOCKS][JOBS_MAX_VALUE_SIZE];
    const tsl_jobs_reduction *reduction;
    size_t length;
} jobs_blocks;

static size_t jobs_divide_up(size_t count, size_t divisor) {
    return count / divisor + (count % divisor != 0);
}

static void jobs_set_identity(const tsl_jobs_reduction *reduction, void *value) {
    if (reduction->identity) {
        memcpy(value, reduction->identity, reduction->size);
    } else {
        memset(value, 0, JOBS_MAX_VALUE_SIZE);
    }
}

static void jobs_fold_blocks(void *context, size_t first, size_t last, uint32_t slot) {
    jobs_blocks *blocks = context;
    const tsl_jobs_reduction *reduction = blocks->reduction;
    (void)slot;
    for (size_t block = first; block < last; block++) {
        size_t begin = block * blocks->length;
        size_t end = begin + TSLI_MIN(blocks->length, reduction->count - begin);
        jobs_set_identity(reduction, blocks->values[block]);
        reduction->fold(reduction->context, begin, end, blocks->values[block]);
    }
}

static tsl_status jobs_check_reduction(const tsl_jobs_reduction *reduction, tsl_error *error) {
    if (!reduction->fold || !reduction->combine) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "a reduction needs both fold and combine");
    }
    TSLI_TRY(TSLI_CHECK_RESERVED(reduction, "reduction", error));
    if (reduction->size == 0 || reduction->size > JOBS_MAX_VALUE_SIZE) {
        tsl_status status = reduction->size == 0 ? TSL_ERROR_ARGUMENT : TSL_ERROR_LIMIT;
        return TSLI_FAIL(error, status, "size must be from 1 to %d bytes", JOBS_MAX_VALUE_SIZE);
    }
    return TSL_OK;
}

tsl_status tsl_jobs_reduce_ex(tsl_jobs *jobs, const tsl_jobs_reduction *reduction, void *result, tsl_error *error) {
    if (!jobs || !reduction || !result) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "jobs, reduction and result must not be null");
    }
    TSLI_TRY(jobs_check_reduction(reduction, error));
    jobs_blocks blocks;
    size_t shortest = TSLI_MAX(reduction->grain, 1), even = jobs_divide_up(reduction->count, JOBS_MAX_BLOCKS);
    blocks.reduction = reduction;
    blocks.length = TSLI_MAX(shortest, even);
    tsl_jobs_loop loop = {.body = jobs_fold_blocks,
                          .context = &blocks,
                          .count = jobs_divide_up(reduction->count, blocks.length),
                          .grain = reduction->grain > 0,
                          .name = reduction->name};
    jobs_set_identity(reduction, blocks.values[0]);
    /* A block's cost goes with its length as well as with the function. */
    tsl_status status = tsli_jobs_run(jobs, &loop, (uintptr_t)reduction->fold + blocks.length);
    if (status != TSL_OK) {
        return TSLI_FAIL(error, status, JOBS_FORKED);
    }
    for (size_t block = 1; block < loop.count; block++) {
        reduction->combine(reduction->context, blocks.values[0], blocks.values[block]);
    }
    memcpy(result, blocks.values[0], reduction->size);
    return TSL_OK;
}

tsl_status tsl_jobs_reduce(tsl_jobs *jobs, const tsl_jobs_reduction *reduction, void *result) {
    return tsl_jobs_reduce_ex(jobs, reduction, result, NULL);
}
