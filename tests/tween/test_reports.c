/* on_update, and finishing by tag. */
#include "tween/tweens.h"

#include <stdio.h>

/* Logs a letter and the value, as in "a5 ". */
static void report(void *user, tsl_tweens *pool, tsl_tween tween, const float *value) {
    (void)state_of(pool, tween);
    snprintf(call_log() + strlen(call_log()), 32, "%c%.0f ", *(char *)user, (double)value[0]);
}

#define REPORTING(name, ...) TWEEN(.on_update = report, .user = letter(name), .duration = 1, __VA_ARGS__)

TEST(each_update_that_moves_a_tween_reports_it) {
    tsl_tweens *pool = new_pool();
    float x = 0;
    tsl_tween tween = start_tween(pool, REPORTING('a', .target = &x, .to = {8}, .delay = 0.5f, .on_complete = note));
    step(pool, 0.25);
    assert_calls("");
    step(pool, 0.5);
    step(pool, 0.25);
    assert_calls("a2 a4 ");
    assert_ok(tsl_tween_set_paused(pool, tween, true));
    step(pool, 1);
    assert_ok(tsl_tween_seek(pool, tween, 0.125));
    assert_calls("");
    step(pool, 0);
    assert_ok(tsl_tween_set_paused(pool, tween, false));
    step(pool, 5);
    assert_calls("a1 a8 a");
    assert_ok(tsl_tween_cancel(pool, start_tween(pool, REPORTING('b', .to = {8}))));
    assert_ok(tsl_tween_start(pool, REPORTING('c', .to = {8}), NULL, NULL));
    step(pool, 0.5);
    step(pool, 0.5);
    assert_calls("c4 c8 ");
    assert_int_equal(tsl_tweens_count(pool), 0);
    tsl_tweens_destroy(pool);
}

TEST(steps_report_in_the_order_that_they_were_written) {
    tsl_tweens *pool = new_pool();
    float x = 0;
    const tsl_sequence_step inner[] = {{.tween = REPORTING('b', .target = &x, .to = {4})}};
    const tsl_sequence_step steps[] = {{.tween = REPORTING('a', .to = {8})},
                                       {.sequence = SEQUENCE(inner, .tag = 0)},
                                       {.call = note, .user = letter('!')}};
    tsl_tween sequence = start_sequence(pool, SEQUENCE(steps, .tag = 0));
    step(pool, 1.5);
    assert_calls("a8 b2 ");
    assert_ok(tsl_tween_seek(pool, sequence, 0.25));
    step(pool, 0);
    assert_calls("b0 a2 ");
    assert_ok(tsl_tween_finish(pool, sequence));
    assert_calls("a8 b4 !");
    start_sequence(pool, SEQUENCE(steps, .tag = 0));
    START(pool, .target = &x);
    step(pool, 5);
    assert_calls("a8 !");
    tsl_tweens_destroy(pool);
}

static void cancel_it(void *user, tsl_tweens *pool, tsl_tween tween, const float *value) {
    report(user, pool, tween, value);
    assert_ok(tsl_tween_cancel(pool, tween));
}

static void finish_it(void *user, tsl_tweens *pool, tsl_tween tween, const float *value) {
    report(user, pool, tween, value);
    assert_ok(tsl_tween_finish(pool, tween));
}

static void rewind_it_and_grow(void *user, tsl_tweens *pool, tsl_tween tween, const float *value) {
    for (int i = 0; i < 100; i++) {
        START(pool, .flags = TSL_TWEEN_SHAKE, .duration = 9);
    }
    report(user, pool, tween, value);
    assert_ok(tsl_tween_seek(pool, tween, 0));
    assert_status(tsl_tweens_update(pool, 1), TSL_ERROR_STATE);
}

TEST(an_on_update_may_do_anything_to_the_pool) {
    tsl_tweens *pool = new_pool();
    float x = 0;
    tsl_tween_desc desc = {
        .target = &x, .to = {8}, .duration = 1, .on_complete = note, .user = letter('a'), .flags = TSL_TWEEN_FROM};
    desc.on_update = cancel_it;
    start_tween(pool, &desc);
    step(pool, 1);
    assert_calls("a8 ");
    desc.on_update = finish_it;
    start_tween(pool, &desc);
    step(pool, 0.5);
    assert_calls("a4 a8 a");
    const tsl_sequence_step steps[] = {{.tween = &desc}, {.wait = 1, .call = note, .user = letter('!')}};
    for (uint32_t keep = 0; keep <= TSL_TWEEN_KEEP; keep += TSL_TWEEN_KEEP) {
        start_sequence(pool, SEQUENCE(steps, .flags = keep));
        step(pool, 1.5);
        assert_calls("a8 a!");
    }
    desc.on_update = rewind_it_and_grow;
    start_tween(pool, &desc);
    step(pool, 0.5);
    step(pool, 0.25);
    assert_calls("a4 a2 ");
    tsl_tweens_destroy(pool);
}

TEST(a_tag_is_finished_in_the_order_of_starting) {
    tsl_tweens *pool = new_pool();
    float values[26] = {0};
    for (uint32_t i = 0; i < 26; i++) {
        tsl_tween tween = START(pool, .target = &values[i], .to = {1}, .duration = (float)(30 - i),
                                .delay = (float)(i % 3), .tag = i % 2, .repeat = i == 5 ? TSL_TWEEN_FOREVER : 0,
                                .on_complete = note, .user = letter((char)('a' + i)), .flags = TSL_TWEEN_KEEP);
        assert_ok(tsl_tween_set_paused(pool, tween, i % 5 == 0));
    }
    assert_int_equal(tsl_tweens_finish_tag(pool, 1), 13);
    assert_int_equal(tsl_tweens_finish_tag(pool, 1) + tsl_tweens_finish_tag(pool, 2), 0);
    assert_calls("bdfhjlnprtvxz");
    for (size_t i = 0; i < 26; i++) {
        assert_near(values[i], i % 2, 0);
    }
    tsl_tweens_destroy(pool);
}

static void meddle(void *user, tsl_tweens *pool, tsl_tween tween) {
    (void)tween;
    const tsl_tween *others = user;
    assert_ok(tsl_tween_cancel(pool, others[0]));
    assert_ok(tsl_tween_set_paused(pool, others[1], true));
    for (int i = 0; i < 100; i++) {
        START(pool, .duration = 1, .tag = 1, .on_complete = note, .user = letter('x'));
    }
    assert_int_equal(tsl_tweens_finish_tag(pool, 2), 1);
}

TEST(finishing_a_tag_survives_its_callbacks) {
    tsl_tweens *pool = new_pool();
    tsl_tween others[3];
    START(pool, .duration = 1, .tag = 1, .on_complete = meddle, .user = others);
    for (uint32_t i = 0; i < 3; i++) {
        others[i] = START(pool, .duration = 1, .tag = 1 + i / 2, .on_complete = note, .user = letter((char)('a' + i)));
    }
    assert_int_equal(tsl_tweens_finish_tag(pool, 1), 2);
    assert_calls("cb");
    tsl_tweens_destroy(pool);
}

TEST_MAIN(RUN(each_update_that_moves_a_tween_reports_it), RUN(steps_report_in_the_order_that_they_were_written),
          RUN(an_on_update_may_do_anything_to_the_pool), RUN(a_tag_is_finished_in_the_order_of_starting),
          RUN(finishing_a_tag_survives_its_callbacks))
