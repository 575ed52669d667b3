/* No call's cost grows with the square of the work, or with the size of an earlier frame. Cost is counted in basic
 * blocks run, and in cache lines filled, so it is the same on any machine at any load. */
#include "support/test.h"

#include <tassel/tassel.h>

#include <stdio.h>
#include <string.h>

enum { SMALL = 256, LARGE = 16 * SMALL };

static uint64_t steps;

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the compiler calls it by this name */
void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void) {
    steps++;
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

void *counted_memset(void *memory, int byte, size_t size);
void *counted_memset(void *memory, int byte, size_t size) {
    steps += size / 64;
    return memset(memory, byte, size);
}

/* Does work of size `n`, and sets `steps` to zero just before the part to count. Returns the count. */
typedef uint64_t scenario(uint32_t n);

static void assert_growth(scenario *run, const char *name, uint32_t small, uint64_t most) {
    uint64_t few = run(small), many = run(16 * small);
    assert_that(few > 0 && many <= most * few, "%s: 16 times the size costs %g times as much", name,
                (double)many / (double)few);
}

/* Sixteen times the work may cost 16 times as much, and a logarithm more. The square would be 256. */
#define assert_linear(run) assert_growth(run, #run, SMALL, 30)
#define assert_independent(run) assert_growth(run, #run, LARGE, 2)

/* ---- Tweens ---- */

static float values[16 * LARGE];
static tsl_tween_desc tweens[LARGE];
static tsl_sequence_step list[LARGE];

static void do_nothing(void *user, tsl_tweens *pool, tsl_tween tween) {
    (void)user, (void)pool, (void)tween;
}

static tsl_tweens *fresh_pool(void) {
    tsl_tweens *pool;
    assert_ok(tsl_tweens_create(NULL, &pool, NULL));
    steps = 0;
    return pool;
}

static uint64_t end_pool(tsl_tweens *pool, size_t left) {
    uint64_t cost = steps;
    assert_int_equal(tsl_tweens_count(pool), left);
    tsl_tweens_destroy(pool);
    return cost;
}

static void start(tsl_tweens *pool, tsl_tween_desc desc) {
    desc.duration = 1;
    assert_ok(tsl_tween_start(pool, &desc, NULL, NULL));
}

static void start_steps(tsl_tweens *pool, uint32_t n, bool are_parallel, float stagger) {
    for (uint32_t i = 0; i < n; i++) {
        tweens[i] = (tsl_tween_desc){.target = values + (are_parallel ? i : 0),
                                     .to = {1},
                                     .duration = 1 + stagger * (float)i,
                                     .on_complete = do_nothing};
        list[i] = (tsl_sequence_step){.tween = &tweens[i], .with_previous = are_parallel};
    }
    assert_ok(tsl_sequence_start(pool, &(tsl_sequence_desc){.steps = list, .step_count = n}, NULL, NULL));
}

static uint64_t play_steps(uint32_t n, bool are_parallel, float stagger, uint32_t frames) {
    tsl_tweens *pool = fresh_pool();
    start_steps(pool, n, are_parallel, stagger);
    for (uint32_t frame = 0; frame < frames; frame++) {
        assert_ok(tsl_tweens_update(pool, 2.0 * n / frames));
    }
    return end_pool(pool, 0);
}

static uint64_t steps_that_end_together(uint32_t n) {
    return play_steps(n, true, 0, 1);
}

static uint64_t steps_that_end_one_by_one(uint32_t n) {
    return play_steps(n, true, 0.001f, 1);
}

static uint64_t steps_in_turn_in_one_frame(uint32_t n) {
    return play_steps(n, false, 0, 1);
}

static uint64_t a_step_a_frame(uint32_t n) {
    return play_steps(n, false, 0, 2 * n);
}

static uint64_t replacing_every_step(uint32_t n) {
    tsl_tweens *pool = fresh_pool();
    start_steps(pool, n, true, 0);
    for (uint32_t i = 0; i < n; i++) {
        tweens[i].on_complete = NULL;
    }
    for (int i = 0; i < 2; i++) {
        assert_ok(tsl_sequence_start(pool, &(tsl_sequence_desc){.steps = list, .step_count = n}, NULL, NULL));
    }
    return end_pool(pool, 2 * ((size_t)n + 1));
}

static uint64_t each_object_cancels_its_tag(uint32_t n) {
    tsl_tweens *pool = fresh_pool();
    for (uint32_t i = 0; i < n; i++) {
        start(pool, (tsl_tween_desc){.target = values + i, .tag = i + 1});
    }
    for (uint32_t i = 0; i < n; i++) {
        require(tsl_tweens_cancel_tag(pool, 0) == 0 && tsl_tweens_cancel_tag(pool, i + 1) == 1);
    }
    return end_pool(pool, 0);
}

static void finish_at_once(void *user, tsl_tweens *pool, tsl_tween tween, const float *value) {
    (void)user, (void)value;
    assert_ok(tsl_tween_finish(pool, tween));
}

static uint64_t finishing_by_tag_and_from_updates(uint32_t n) {
    tsl_tweens *pool = fresh_pool();
    for (uint32_t i = 0; i < n; i++) {
        start(pool, (tsl_tween_desc){.target = values + i, .tag = i % 2, .on_update = finish_at_once});
    }
    assert_int_equal(tsl_tweens_finish_tag(pool, 1), n / 2);
    assert_ok(tsl_tweens_update(pool, 0.1));
    return end_pool(pool, 0);
}

static uint64_t sharing_one_float_beside_another(uint32_t n) {
    tsl_tweens *pool = fresh_pool();
    for (uint32_t i = 0; i < n; i++) {
        start(pool, (tsl_tween_desc){.target = values, .delay = (float)i, .flags = TSL_TWEEN_SHARE});
        start(pool, (tsl_tween_desc){.target = values + 1});
    }
    assert_ok(tsl_tweens_update(pool, 2.0 * n));
    return end_pool(pool, 0);
}

static uint64_t cancelling_in_a_pool_that_was_large(uint32_t n) {
    tsl_tweens *pool = fresh_pool();
    for (uint32_t i = 0; i < n; i++) {
        start(pool, (tsl_tween_desc){.target = values + i});
    }
    assert_ok(tsl_tweens_update(pool, 2));
    steps = 0;
    start(pool, (tsl_tween_desc){.target = values});
    assert_int_equal(tsl_tweens_cancel_range(pool, values, sizeof values), 1);
    start(pool, (tsl_tween_desc){.target = values});
    assert_int_equal(tsl_tweens_cancel_tag(pool, 0), 1);
    return end_pool(pool, 0);
}

TEST(tweens_scale) {
    assert_linear(steps_that_end_together);
    assert_linear(steps_that_end_one_by_one);
    assert_linear(steps_in_turn_in_one_frame);
    assert_linear(a_step_a_frame);
    assert_linear(replacing_every_step);
    assert_linear(each_object_cancels_its_tag);
    assert_linear(finishing_by_tag_and_from_updates);
    assert_linear(sharing_one_float_beside_another);
    assert_independent(cancelling_in_a_pool_that_was_large);
}

/* ---- Maps ---- */

static tsl_map_handle handles[16 * LARGE + 8];

/* Entry i has the value i, and the key i / `each`. */
static tsl_map *full_map(uint32_t n, uint32_t each) {
    tsl_map *map;
    assert_ok(tsl_map_create(&(tsl_map_desc){.policy = TSL_MAP_SHARE, .value_size = sizeof n}, &map, NULL));
    for (uint32_t i = 0; i < n; i++) {
        assert_ok(tsl_map_insert(map, &(uint64_t){i / each}, &i, &handles[i]));
    }
    steps = 0;
    return map;
}

static uint64_t end_map(tsl_map *map, size_t left) {
    uint64_t cost = steps;
    assert_int_equal(tsl_map_count(map), left);
    tsl_map_destroy(map);
    return cost;
}

/* Of each four entries, the third erases those that `erased` has a bit for. */
static uint64_t walk_and_erase(uint32_t n, uint32_t erased, size_t left) {
    tsl_map *map = full_map(n, n);
    uint32_t expected = 0;
    for (tsl_map_cursor at = {0}; tsl_map_next_at(map, &(uint64_t){0}, &at); expected += expected % 4 == 2 ? 2 : 1) {
        assert_int_equal(*(uint32_t *)tsl_map_value(map, at.handle), expected);
        for (uint32_t i = 0; expected % 4 == 2 && i < 4; i++) {
            require(!(erased >> i & 1) || tsl_map_erase(map, handles[expected - 2 + i]) == TSL_OK);
        }
    }
    assert_int_equal(expected, n);
    return end_map(map, left);
}

static uint64_t erasing_the_next(uint32_t n) {
    return walk_and_erase(n, 8, (size_t)n / 4 * 3);
}

static uint64_t erasing_all_around(uint32_t n) {
    return walk_and_erase(n, 2 | 4 | 8, n / 4);
}

static uint64_t using_a_map_that_was_large(uint32_t n) {
    tsl_map *map = full_map(n, 1);
    for (uint32_t i = 1; i + 1 < n; i++) {
        assert_ok(tsl_map_erase(map, handles[i]));
    }
    steps = 0;
    size_t seen = 0;
    for (tsl_map_cursor at = {0}; tsl_map_next(map, &at);) {
        seen++;
    }
    require(seen == 2 && tsl_map_audit(map, NULL, 0) == 0);
    assert_ok(tsl_map_refile(map));
    assert_ok(tsl_map_clear(map));
    return end_map(map, 0);
}

TEST(maps_scale) {
    assert_linear(erasing_the_next);
    assert_linear(erasing_all_around);
    assert_independent(using_a_map_that_was_large);
}

/* ---- The queue ---- */

static void draw_nothing(tsl_state *stack, void *user, const void *data, size_t size) {
    (void)stack, (void)user, (void)data, (void)size;
}

static void draw_frame(tsl_queue *queue, tsl_state *stack, uint32_t n) {
    steps = 0;
    for (uint32_t i = 0; i < n; i++) {
        assert_ok(tsl_state_set_unit(stack, 0, TSL_STATE_TEXTURE_2D, i + 1));
        assert_ok(tsl_queue_submit(queue, stack, &(tsl_draw){.callback = draw_nothing}));
    }
    assert_ok(tsl_queue_flush(queue, stack, NULL));
}

static uint64_t a_small_frame_after_a_large_one(uint32_t n) {
    tsl_state *stack;
    tsl_queue *queue;
    assert_ok(tsl_state_create(NULL, &stack, NULL));
    assert_ok(tsl_queue_create(NULL, &queue, NULL));
    draw_frame(queue, stack, n);
    draw_frame(queue, stack, 3);
    uint64_t cost = steps;
    tsl_queue_destroy(queue);
    tsl_state_destroy(stack);
    return cost;
}

TEST(queues_scale) {
    assert_independent(a_small_frame_after_a_large_one);
}

/* ---- Services ---- */

static uint64_t a_chain_of_services(uint32_t n) {
    static char names[TSL_SERVICES_MAX][16];
    static tsl_service_type types[TSL_SERVICES_MAX];
    tsl_services *services;
    assert_ok(tsl_services_create(NULL, &services, NULL));
    steps = 0;
    for (uint32_t i = 0; i < n; i++) {
        snprintf(names[i], sizeof names[i], "s%u", (unsigned)i);
        types[i].name = names[i];
        tsl_service_need need = {&types[i > 0 ? i - 1 : 0], .flags = TSL_SERVICE_NO_FIELD};
        assert_ok(tsl_services_provide(services, &types[i], names[i],
                                       &(tsl_service_desc){.needs = &need, .need_count = i > 0}, NULL));
    }
    assert_ok(tsl_services_start(services, NULL));
    tsl_services_destroy(services);
    return steps;
}

static uint64_t children_that_go_oldest_first(uint32_t n) {
    static tsl_services *children[LARGE];
    tsl_services *parent;
    assert_ok(tsl_services_create(NULL, &parent, NULL));
    steps = 0;
    for (uint32_t i = 0; i < n; i++) {
        assert_ok(tsl_services_create(&(tsl_services_desc){.parent = parent}, &children[i], NULL));
    }
    for (uint32_t i = 0; i < n; i++) {
        tsl_services_destroy(children[i]);
    }
    tsl_services_destroy(parent);
    return steps;
}

TEST(services_scale) {
    assert_growth(a_chain_of_services, "a_chain_of_services", TSL_SERVICES_MAX / 16, 30);
    assert_linear(children_that_go_oldest_first);
}

/* ---- Sampling ---- */

static uint64_t sample_triangle(double top, size_t least_points) {
    const double xy[] = {0, 0, 100, 100, 100, top};
    tsl_points points;
    steps = 0;
    assert_ok(tsl_poisson_sample(&(tsl_poisson_desc){.domain = tsl_domain_polygon(xy, 3), .radius = 1}, &points, NULL));
    require(points.count >= least_points);
    tsl_points_free(&points);
    return steps;
}

/* Searching it in full costs hundreds of times as much. */
TEST(a_sliver_costs_about_as_much_as_its_bounds) {
    uint64_t sliver = sample_triangle(100.00001, 0), half_of_the_square = sample_triangle(0, 3000);
    assert_that(sliver < 8 * half_of_the_square, "it costs %g times as much",
                (double)sliver / (double)half_of_the_square);
}

TEST_MAIN(RUN(tweens_scale), RUN(maps_scale), RUN(queues_scale), RUN(services_scale),
          RUN(a_sliver_costs_about_as_much_as_its_bounds))
