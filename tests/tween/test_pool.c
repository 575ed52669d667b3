#include "tween/tweens.h"

#include "tween/pool.h"

TEST(a_new_tween_replaces_any_that_it_overlaps) {
    tsl_tweens *pool = new_pool();
    float v[16] = {0};
    for (int at = 0; at < 12; at++) {
        tsl_tween old = START(pool, .target = v + 4, .kind = TSL_TWEEN_VEC4, .duration = 1, .on_complete = note,
                              .user = letter('x'));
        START(pool, .target = v + at, .kind = TSL_TWEEN_VEC2, .duration = 1);
        assert_int_equal(tsl_tween_is_active(pool, old), at < 3 || at > 7);
        tsl_tweens_cancel_tag(pool, 0);
    }
    START(pool, .target = v, .to = {8}, .duration = 1);
    step(pool, 0.5);
    START(pool, .target = v, .to = {0}, .duration = 1);
    step(pool, 0.25);
    require(v[0] == 3 && tsl_tweens_count(pool) == 1);
    assert_calls("");
    tsl_tweens_destroy(pool);
}

TEST(tweens_that_share_a_value_take_turns) {
    tsl_tweens *pool = new_pool();
    float x = 0;
    START(pool, .target = &x, .to = {8}, .duration = 1);
    START(pool, .target = &x, .to = {0}, .duration = 1, .delay = 1, .flags = TSL_TWEEN_SHARE);
    step(pool, 1.25);
    require(x == 6);
    tsl_tweens_destroy(pool);
}

TEST(cancelling_by_tag_or_range_takes_just_those) {
    tsl_tweens *pool = new_pool();
    assert_int_equal(tsl_tweens_cancel_range(pool, &pool, 1), 0);
    float other = 0, *object = calloc(100, sizeof *object);
    require(object != NULL);
    for (uint32_t i = 0; i < 100; i += 2) {
        START(pool, .target = object + i, .kind = TSL_TWEEN_VEC2, .to = {1}, .duration = 1, .tag = i % 10);
    }
    START(pool, .target = &other, .to = {1}, .duration = 1);
    assert_int_equal(tsl_tweens_cancel_range(pool, object + 11, 0), 0);
    assert_int_equal(tsl_tweens_cancel_range(pool, object + 11, 3 * sizeof(float)), 2);
    assert_int_equal(tsl_tweens_cancel_tag(pool, 4), 10);
    assert_int_equal(tsl_tweens_cancel_tag(pool, 2), 9);
    step(pool, 0.5);
    require(object[8] == 0.5f && object[10] == 0 && object[14] == 0 && object[16] == 0.5f);
    assert_int_equal(tsl_tweens_cancel_range(pool, object, 100 * sizeof *object), 29);
    free(object);
    step(pool, 0.25);
    assert_int_equal(tsl_tweens_cancel_range(pool, NULL, SIZE_MAX), 1);
    step(pool, 1);
    require(other == 0.75f);
    tsl_tweens_destroy(pool);
}

TEST(a_stale_handle_changes_nothing) {
    tsl_tweens *pool = new_pool();
    float x = 0;
    const tsl_tween stale[] = {START(pool, .target = &x), {0}, {1}, {UINT64_MAX}};
    step(pool, 0);
    START(pool, .target = &x, .to = {1}, .duration = 1);
    for (size_t i = 0; i < TEST_COUNT(stale); i++) {
        assert_status(tsl_tween_read(pool, stale[i], &(tsl_tween_state){0}), TSL_ERROR_STALE);
        assert_status(tsl_tween_set_paused(pool, stale[i], true), TSL_ERROR_STALE);
        assert_status(tsl_tween_set_time_scale(pool, stale[i], 2), TSL_ERROR_STALE);
        assert_status(tsl_tween_seek(pool, stale[i], 1), TSL_ERROR_STALE);
        assert_status(tsl_tween_retarget(pool, stale[i], &x), TSL_ERROR_STALE);
        assert_status(tsl_tween_finish(pool, stale[i]), TSL_ERROR_STALE);
        assert_status(tsl_tween_cancel(pool, stale[i]), TSL_ERROR_STALE);
        assert_false(tsl_tween_is_active(pool, stale[i]));
    }
    step(pool, 0.5);
    require(x == 0.5f);
    tsl_tweens_destroy(pool);
}

TEST(bad_input_names_its_field_and_changes_nothing) {
    tsl_tweens *pool = new_pool();
    tsl_curve *curve;
    assert_ok(tsl_curve_create(NULL, &curve, NULL));
    float x = 0;
    tsl_tween tween = START(pool, .target = &x, .to = {1}, .duration = 1);
    const struct {
        tsl_tween_desc desc;
        const char *message;
    } cases[] = {
        {{.duration = -1}, "duration"},
        {{.duration = NAN}, "duration"},
        {{.delay = INFINITY}, "delay"},
        {{.repeat = TSL_TWEEN_FOREVER}, "endless loop"},
        {{.kind = 7}, "kind"},
        {{.ease = -1}, "ease"},
        {{.to = {NAN}}, "to must"},
        {{.to = {1, 2}}, "has 2 floats, but kind has 1"},
        {{.from = {1}}, "TSL_TWEEN_FROM"},
        {{.flags = 512}, "flags"},
        {{.reserved = {[2] = 1}}, "reserved"},
        {{.curve = curve, .ease = TSL_EASE_STEP}, "choose one"},
    };
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        tsl_tween_desc desc = cases[i].desc;
        tsl_error error;
        desc.target = &x;
        assert_status(tsl_tween_start(pool, &desc, &tween, &error), TSL_ERROR_ARGUMENT);
        assert_contains(error.message, cases[i].message);
    }
    const float bad[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < TEST_COUNT(bad); i++) {
        assert_status(tsl_tweens_update(pool, (double)bad[i]), TSL_ERROR_ARGUMENT);
        assert_status(tsl_tween_seek(pool, tween, (double)bad[i]), TSL_ERROR_ARGUMENT);
        assert_status(tsl_tween_set_time_scale(pool, tween, bad[i]), TSL_ERROR_ARGUMENT);
    }
    assert_status(tsl_tween_retarget(pool, tween, &bad[1]), TSL_ERROR_ARGUMENT);
    assert_status(tsl_tween_retarget(pool, tween, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_tween_read(pool, tween, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_tween_cancel(NULL, tween), TSL_ERROR_ARGUMENT);
    assert_status(tsl_tween_start(pool, NULL, NULL, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_sequence_start(pool, NULL, NULL, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_tweens_create(NULL, NULL, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_tweens_create(&(tsl_tweens_desc){.reserved = {1}}, &pool, NULL), TSL_ERROR_ARGUMENT);
    step(pool, 0.5);
    require(x == 0.5f && tsl_tween_is_active(pool, tween));
    tsl_tweens_destroy(pool);
    tsl_curve_destroy(curve);
}

TEST(a_full_pool_refuses_all_but_a_replacement) {
    test_heap heap;
    test_heap_init(&heap);
    tsl_tweens *pool;
    assert_ok(tsl_tweens_create(&(tsl_tweens_desc){&heap.allocator, .fixed_capacity = 20}, &pool, NULL));
    size_t attempts = heap.attempts;
    float v[21][2] = {{0}};
    for (int i = 0; i < 20; i++) {
        START(pool, .target = v[i], .kind = TSL_TWEEN_VEC2, .to = {1}, .duration = 1);
    }
    tsl_tween none = {0};
    const tsl_sequence_step steps[] = {{.tween = TWEEN(.target = v[0], .to = {9})}};
    assert_status(tsl_tween_start(pool, TWEEN(.target = v[20], .to = {9}), &none, NULL), TSL_ERROR_LIMIT);
    assert_status(tsl_sequence_start(pool, SEQUENCE(steps, .tag = 0), &none, NULL), TSL_ERROR_LIMIT);
    START(pool, .target = v[1], .kind = TSL_TWEEN_VEC2, .to = {4}, .duration = 1);
    step(pool, 0.5);
    require(none.id == 0 && v[0][0] == 0.5f && v[1][0] == 2 && v[20][0] == 0 && heap.attempts == attempts);
    tsl_tweens_destroy(pool);
}

TEST(a_warm_pool_allocates_nothing) {
    test_heap heap;
    test_heap_init(&heap);
    tsl_tweens *pool;
    assert_ok(tsl_tweens_create(&(tsl_tweens_desc){.allocator = &heap.allocator}, &pool, NULL));
    float v[200] = {0};
    size_t warm = 0;
    for (int round = 0; round < 42; round++) {
        for (int i = 0; i < 200; i += 2) {
            const tsl_sequence_step steps[] = {{.tween = TWEEN(.target = v + i, .duration = 1)}};
            start_sequence(pool, SEQUENCE(steps, .repeat = 1));
            assert_ok(tsl_tween_retarget(pool, START(pool, .target = v + i + 1, .duration = 1, .ease = round), v));
        }
        step(pool, 2);
        warm = round == 0 ? heap.attempts : warm;
    }
    assert_int_equal(heap.attempts, warm);
    tsl_tweens_destroy(pool);
}

TEST(a_float_tween_takes_at_most_96_bytes_at_any_size) {
    test_heap heap;
    test_heap_init(&heap);
    tsl_tweens *pool;
    assert_ok(tsl_tweens_create(&(tsl_tweens_desc){.allocator = &heap.allocator}, &pool, NULL));
    static float v[20000];
    for (size_t i = 0; i < TEST_COUNT(v); i++) {
        START(pool, .target = v + i, .duration = 1, .delay = 1, .repeat = 2, .tag = 3);
        require(i < 2000 || heap.bytes <= 96 * i);
    }
    tsl_tweens_destroy(pool);
}

TEST(serials_wrap_past_the_null_handle) {
    tsl_tweens *pool = new_pool();
    pool->last_serial = UINT32_MAX - 2;
    for (const char *name = "abcde"; *name; name++) {
        require(tsl_tween_is_active(pool, START(pool, .on_complete = note, .user = letter(*name))));
    }
    step(pool, 0);
    assert_calls("abcde");
    tsl_tweens_destroy(pool);
}

static tsl_status start_one(tsl_tweens *pool, int way, float *target) {
    tsl_tween_desc desc = {.to = {2}, .duration = 1};
    desc.target = target;
    const tsl_sequence_step steps[] = {{.tween = &desc}};
    tsl_tween tween;
    size_t count = tsl_tweens_count(pool);
    tsl_status status = way == 0 ? tsl_sequence_start(pool, SEQUENCE(steps, .tag = 0), &tween, NULL)
                                 : tsl_tween_start(pool, &desc, &tween, NULL);
    require(status == TSL_OK || tsl_tweens_count(pool) == count);
    if (status == TSL_OK && way > 0) {
        status = way == 1 ? tsl_tween_retarget(pool, tween, desc.to) : tsl_tween_set_time_scale(pool, tween, 2);
        require(state_of(pool, tween).time_scale == (status == TSL_OK && way == 2 ? 2.0f : 1.0f));
    }
    return status;
}

static tsl_status fill_pool(test_heap *heap, void *user) {
    int way = *(int *)user;
    tsl_tweens *pool = NULL;
    tsl_status status = tsl_tweens_create(&(tsl_tweens_desc){&heap->allocator, way == 3 ? 50 : 0, {0}}, &pool, NULL);
    float v[40] = {0};
    size_t started = 0;
    while (status == TSL_OK && started < TEST_COUNT(v)) {
        status = start_one(pool, TSLI_MIN(way, 2), v + started);
        started += status == TSL_OK;
    }
    tsl_tweens_update(pool, 1);
    for (size_t i = 0; i < started; i++) {
        require(v[i] == 2);
    }
    tsl_tweens_destroy(pool);
    return status;
}

TEST(any_allocation_may_fail) {
    for (int way = 0; way < 4; way++) {
        test_sweep_allocations(fill_pool, &way);
    }
}

/* Random starts, cancels and pauses, beside the plainest model of them. */
TEST(a_busy_pool_matches_a_model) {
    enum { COUNT = 300 };
    static struct {
        tsl_tween tween;
        float value, elapsed, duration;
        tsl_ease ease;
        bool is_live, is_paused;
    } model[COUNT];
    tsl_tweens *pool = new_pool();
    uint64_t random = 3;
    for (int turn = 0; turn < 20000; turn++) {
        uint64_t roll = tsli_random(&random);
        size_t i = (roll >> 32) % COUNT;
        if (roll % 16 < 10) {
            model[i].ease = (tsl_ease)((roll >> 8) % 42);
            model[i].duration = (float)((roll >> 16) % 64 + 1);
            model[i].elapsed = 0;
            model[i].is_live = true;
            model[i].is_paused = false;
            model[i].tween = START(pool, .target = &model[i].value, .to = {1}, .flags = TSL_TWEEN_FROM,
                                   .ease = model[i].ease, .duration = model[i].duration);
        } else if (roll % 16 < 12) {
            assert_status(tsl_tween_cancel(pool, model[i].tween), model[i].is_live ? TSL_OK : TSL_ERROR_STALE);
            model[i].is_live = false;
        } else if (roll % 16 < 15) {
            model[i].is_paused = !model[i].is_paused;
            tsl_tween_set_paused(pool, model[i].tween, model[i].is_paused);
        } else {
            step(pool, 1);
            for (i = 0; i < COUNT; i++) {
                if (model[i].is_live) {
                    model[i].elapsed += model[i].is_paused ? 0.0f : 1.0f;
                    assert_near(model[i].value, tsl_ease_at(model[i].ease, model[i].elapsed / model[i].duration), 1e-5);
                    model[i].is_live = model[i].elapsed < model[i].duration;
                }
                assert_int_equal(tsl_tween_is_active(pool, model[i].tween), model[i].is_live);
            }
        }
    }
    tsl_tweens_destroy(pool);
}

TEST(a_handle_of_another_pool_is_stale) {
    float door = 0, title = 0;
    tsl_tweens *world = new_pool(), *menus = new_pool();
    tsl_tween own = START(world, .target = &door, .duration = 1), other = START(menus, .target = &title, .duration = 1);
    assert_status(tsl_tween_cancel(world, other), TSL_ERROR_STALE);
    require(tsl_tween_is_active(world, own));
    /* The new pool is likely to have the old one's address. */
    tsl_tweens_destroy(menus);
    menus = new_pool();
    START(menus, .target = &title, .duration = 1);
    assert_status(tsl_tween_cancel(menus, other), TSL_ERROR_STALE);
    tsl_tweens_destroy(menus);
    tsl_tweens_destroy(world);
}

static void read_own_value(void *value, tsl_tweens *pool, tsl_tween tween) {
    *(float *)value = state_of(pool, tween).value[0];
}

TEST(a_tween_that_nobody_can_read_goes_when_it_ends) {
    tsl_tweens *pool = new_pool();
    float heard = 0;
    assert_ok(tsl_tween_start(pool, TWEEN(.to = {7}, .duration = 1, .on_complete = read_own_value, .user = &heard),
                              NULL, NULL));
    assert_ok(tsl_tween_start(pool, TWEEN(.duration = 1), NULL, NULL));
    assert_ok(tsl_tween_start(pool, TWEEN(.duration = 1, .flags = TSL_TWEEN_KEEP, .tag = 1), NULL, NULL));
    tsl_tween held = START(pool, .to = {3}, .duration = 1);
    step(pool, 2);
    require(heard == 7 && state_of(pool, held).value[0] == 3);
    require(tsl_tweens_count(pool) == 2 && tsl_tweens_cancel_tag(pool, 1) == 1);
    tsl_tweens_destroy(pool);
}

TEST(a_start_of_zero_counts) {
    tsl_tweens *pool = new_pool();
    float alpha = 9, xy[2] = {9, 9};
    start_tween(pool, tsl_tween_from(TWEEN(.target = &alpha, .to = {1}, .duration = 1), NULL));
    start_tween(pool, tsl_tween_from(TWEEN(.target = xy, .kind = TSL_TWEEN_VEC2, .duration = 1), (float[]){0, 4}));
    step(pool, 0.5);
    require(alpha == 0.5f && xy[0] == 0 && xy[1] == 2);
    tsl_tweens_destroy(pool);
}

TEST_MAIN(RUN(a_new_tween_replaces_any_that_it_overlaps), RUN(tweens_that_share_a_value_take_turns),
          RUN(cancelling_by_tag_or_range_takes_just_those), RUN(a_stale_handle_changes_nothing),
          RUN(bad_input_names_its_field_and_changes_nothing), RUN(a_full_pool_refuses_all_but_a_replacement),
          RUN(a_warm_pool_allocates_nothing), RUN(a_float_tween_takes_at_most_96_bytes_at_any_size),
          RUN(serials_wrap_past_the_null_handle), RUN(any_allocation_may_fail), RUN(a_busy_pool_matches_a_model),
          RUN(a_handle_of_another_pool_is_stale), RUN(a_tween_that_nobody_can_read_goes_when_it_ends),
          RUN(a_start_of_zero_counts))
