#include <tassel/jobs.h>

#include <stdio.h>

enum { SPARK_COUNT = 100000 };

typedef struct sparks {
    float height[SPARK_COUNT], speed[SPARK_COUNT];
    float seconds;
} sparks;

static void fall(sparks *all, size_t begin, size_t end, uint32_t slot) {
    (void)slot;
    for (size_t i = begin; i < end; i++) {
        all->speed[i] -= 9.8f * all->seconds;
        all->height[i] += all->speed[i] * all->seconds;
    }
}
TSL_JOBS_BODY(fall, sparks);

int main(void) {
    static sparks all = {.seconds = 1.0f / 60};
    tsl_jobs *jobs;
    tsl_error error;
    if (tsl_jobs_create(NULL, &jobs, &error) != TSL_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    tsl_jobs_loop step = TSL_JOBS_LOOP(fall, &all, SPARK_COUNT);
    for (int frame = 0; frame < 60; frame++) {
        if (tsl_jobs_for_ex(jobs, &step, &error) != TSL_OK) {
            fprintf(stderr, "%s\n", error.message);
        }
    }
    printf("after a second the last spark is at %.2f\n", (double)all.height[SPARK_COUNT - 1]);

    tsl_jobs_destroy(jobs);
    return 0;
}
