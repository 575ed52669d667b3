#include "jobs/pools.h"
#include "jobs/sums.h"

TEST(a_float_sum_has_the_same_bits_on_every_run_and_thread_count) {
    enum { COUNT = 100000, BLOCK = (COUNT + 255) / 256 };
    float expected = 0, in_one_block = 0;
    for (size_t begin = 0; begin < COUNT; begin += BLOCK) {
        float block = 0;
        add_terms(NULL, begin, TSLI_MIN(begin + BLOCK, COUNT), &block);
        expected += block;
    }
    add_terms(NULL, 0, COUNT, &in_one_block);
    require(in_one_block != expected);
    for (uint32_t threads = 1; threads <= 32; threads += threads / 2 + 1) {
        tsl_jobs *jobs = pool_of(threads);
        for (size_t run = 0; run < 10; run++) {
            tsl_jobs_reduction sum = sum_of(COUNT, run % 2);
            float result;
            assert_ok(tsl_jobs_reduce(jobs, &sum, &result));
            assert_memory_equal(&result, &expected, sizeof result);
        }
        tsl_jobs_destroy(jobs);
    }
}

/* As large as a value may be. Its blocks must come in order. */
typedef struct span {
    uint64_t begin, end, blocks, gaps, marker[4];
} span;

static void fold_span(void *context, size_t begin, size_t end, void *value) {
    span *part = value;
    (void)context;
    part->begin = begin;
    part->end = end;
    part->blocks++;
}

static void join_spans(void *context, void *value, const void *next) {
    span *whole = value;
    const span *part = next;
    (void)context;
    whole->gaps += part->begin != whole->end || part->marker[3] != 7;
    whole->end = part->end;
    whole->blocks += part->blocks;
}

TEST(blocks_start_from_the_identity_and_combine_in_order) {
    static const size_t cases[][3] = {{0, 0, 0},      {1, 0, 1},        {256, 0, 256},     {257, 0, 129},
                                      {1000, 300, 4}, {5, SIZE_MAX, 1}, {SIZE_MAX, 0, 256}};
    tsl_jobs *jobs = pool_of(3);
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        span result = {.marker[3] = 7};
        tsl_jobs_reduction spans = {fold_span, join_spans, .identity = &result, .size = sizeof result};
        spans.count = cases[i][0];
        spans.grain = cases[i][1];
        assert_ok(tsl_jobs_reduce(jobs, &spans, &result));
        require(result.begin == 0 && result.end == spans.count && result.gaps == 0 && result.marker[3] == 7);
        assert_int_equal(result.blocks, cases[i][2]);
    }
    tsl_jobs_destroy(jobs);
}

static void fold_at_meeting(void *context, size_t begin, size_t end, void *value) {
    attend(context, begin, end, 0);
    *(float *)value = 1;
}

TEST(blocks_run_in_parallel) {
    tsl_jobs *jobs = pool_of(3);
    meeting party = {.size = 3};
    float result;
    tsl_jobs_reduction sum = {fold_at_meeting, add_sums, &party, .size = sizeof result, .count = 3};
    assert_ok(tsl_jobs_reduce(jobs, &sum, &result));
    require(party.met.value == 3 && result == 3);
    tsl_jobs_destroy(jobs);
}

TEST(bad_reductions_are_refused_and_write_nothing) {
    tsl_jobs *jobs = pool_of(1);
    float result = 5;
    tsl_jobs_reduction good = sum_of(10, 0), bad[] = {good, good, good, good};
    bad[0].fold = NULL;
    bad[1].combine = NULL;
    bad[2].size = 0;
    bad[3].reserved[3] = jobs;
    for (size_t i = 0; i < TEST_COUNT(bad); i++) {
        assert_status(tsl_jobs_reduce(jobs, &bad[i], &result), TSL_ERROR_ARGUMENT);
    }
    assert_status(tsl_jobs_reduce(NULL, &good, &result), TSL_ERROR_ARGUMENT);
    assert_status(tsl_jobs_reduce(jobs, NULL, &result), TSL_ERROR_ARGUMENT);
    assert_status(tsl_jobs_reduce(jobs, &good, NULL), TSL_ERROR_ARGUMENT);
    good.size = 65;
    tsl_error error;
    assert_status(tsl_jobs_reduce_ex(jobs, &good, &result, &error), TSL_ERROR_LIMIT);
    assert_contains(error.message, "from 1 to 64 bytes");
    require(result == 5);
    tsl_jobs_destroy(jobs);
}

TEST_MAIN(RUN(a_float_sum_has_the_same_bits_on_every_run_and_thread_count),
          RUN(blocks_start_from_the_identity_and_combine_in_order), RUN(blocks_run_in_parallel),
          RUN(bad_reductions_are_refused_and_write_nothing))
