#include "tween/tweens.h"

static float x, y;

/* x goes to 4 by second 1 (a), and y to 8 by second 2. After second 3 (b), x falls to 2 by second 4 (c, d). */
static tsl_tween start_title(tsl_tweens *pool, uint32_t repeat) {
    x = y = 0;
    const tsl_sequence_step steps[] = {
        {.tween = TWEEN(.target = &y, .to = {8}, .duration = 2)},
        {.tween = TWEEN(.target = &x, .to = {4}, .duration = 1, .on_complete = note, .user = letter('a')),
         .with_previous = 1},
        {.wait = 1, .call = note, .user = letter('b')},
        {.tween = TWEEN(.target = &x, .to = {-2}, .duration = 1, .flags = TSL_TWEEN_RELATIVE)},
        {.call = note, .user = letter('c')},
    };
    return start_sequence(pool, SEQUENCE(steps, .repeat = repeat, .tag = 7, .on_complete = note, .user = letter('d')));
}

TEST(steps_run_in_turn_or_together) {
    tsl_tweens *pool = new_pool();
    tsl_tween title = start_title(pool, 0);
    require(state_of(pool, title).length == 4 && tsl_tweens_count(pool) == 6);
    step(pool, 0.5);
    require(x == 2 && y == 2);
    step(pool, 2);
    require(x == 4 && y == 8);
    assert_calls("a");
    y = -1;
    step(pool, 1);
    require(x == 3 && y == -1);
    step(pool, 0.5);
    require(x == 2 && tsl_tweens_count(pool) == 0);
    assert_calls("bcd");
    tsl_tweens_destroy(pool);
}

TEST(each_loop_starts_from_the_same_values) {
    tsl_tweens *pool = new_pool();
    tsl_tween title = start_title(pool, TSL_TWEEN_FOREVER);
    step(pool, 12.5);
    require(x == 2 && y == 2);
    assert_calls("abcabcabc");
    assert_ok(tsl_tween_finish(pool, title));
    require(x == 2 && y == 8);
    assert_calls("abcd");
    tsl_tweens_destroy(pool);
}

TEST(seeking_skips_calls_and_going_back_brings_them_again) {
    tsl_tweens *pool = new_pool();
    tsl_tween title = start_title(pool, 2);
    assert_ok(tsl_tween_seek(pool, title, 7.5));
    require(x == 3 && y == 8);
    assert_ok(tsl_tween_seek(pool, title, 0.25));
    require(x == 1 && y == 1);
    assert_ok(tsl_tween_seek(pool, title, 3));
    assert_calls("");
    assert_ok(tsl_tween_set_time_scale(pool, title, 2));
    step(pool, 1);
    assert_calls("bca");
    assert_ok(tsl_tween_seek(pool, title, 99));
    step(pool, 0);
    assert_calls("cd");
    tsl_tweens_destroy(pool);
}

TEST(a_tween_takes_a_value_from_a_sequence_which_goes_on) {
    tsl_tweens *pool = new_pool();
    tsl_tween old = START(pool, .target = &x, .duration = 9);
    tsl_tween title = start_title(pool, 0);
    assert_false(tsl_tween_is_active(pool, old));
    START(pool, .target = &x, .to = {-5}, .duration = 0.5f);
    assert_status(tsl_tween_retarget(pool, title, &x), TSL_ERROR_ARGUMENT);
    step(pool, 9);
    require(x == -5 && y == 8);
    assert_calls("abcd");

    start_title(pool, 0);
    assert_int_equal(tsl_tweens_cancel_range(pool, &x, sizeof x), 1);
    start_title(pool, 0);
    assert_int_equal(tsl_tweens_cancel_tag(pool, 0), 0);
    assert_int_equal(tsl_tweens_cancel_tag(pool, 7), 1);
    assert_int_equal(tsl_tweens_count(pool), 0);
    tsl_tweens_destroy(pool);
}

TEST(loops_without_calls_are_skipped_not_counted) {
    tsl_tweens *pool = new_pool();
    x = 0;
    const tsl_sequence_step blink[] = {{.tween = TWEEN(.target = &x, .to = {1}, .duration = 0x1p-10f)},
                                       {.tween = TWEEN(.target = &x, .to = {0})}};
    const tsl_sequence_step steps[] = {{.sequence = SEQUENCE(blink, .repeat = 1023)}};
    start_sequence(pool, SEQUENCE(steps, .repeat = TSL_TWEEN_FOREVER));
    step(pool, 1e8 + 0.5 + 0x1p-12);
    require(x == 0.25f);
    tsl_tweens_destroy(pool);
}

TEST(bad_sequences_name_the_step) {
    tsl_tweens *pool = new_pool();
    const tsl_sequence_step instant[] = {{.call = note}, {.tween = TWEEN(.repeat = 3)}};
    const struct {
        tsl_sequence_step step;
        const char *message;
    } cases[] = {
        {{.wait = NAN}, "steps[1]: wait"},
        {{.with_previous = 2}, "with_previous"},
        {{.reserved = {1}}, "reserved"},
        {{.tween = TWEEN(.duration = 1), .call = note}, "only one of"},
        {{.tween = TWEEN(.duration = 1, .repeat = TSL_TWEEN_FOREVER)}, "only the outermost"},
        {{.tween = TWEEN(.tag = 1)}, "only the outermost"},
        {{.sequence = SEQUENCE(instant, .repeat = TSL_TWEEN_FOREVER)}, "a microsecond"},
        {{.sequence = SEQUENCE(instant, .flags = TSL_TWEEN_YOYO)}, "flags"},
        {{.sequence = &(tsl_sequence_desc){.step_count = 1}}, "steps must not be null"},
        {{.sequence = &(tsl_sequence_desc){&(tsl_sequence_step){TWEEN(.duration = -1), .wait = 0}, 1, .tag = 0}},
         "steps[1]: steps[0]: duration must"},
    };
    tsl_error error;
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        const tsl_sequence_step steps[] = {{.wait = 1}, cases[i].step};
        assert_status(tsl_sequence_start(pool, SEQUENCE(steps, .tag = 0), NULL, &error), TSL_ERROR_ARGUMENT);
        assert_contains(error.message, cases[i].message);
    }
    static tsl_sequence_step many[4097];
    tsl_sequence_desc desc = {.steps = many, .step_count = TEST_COUNT(many)};
    assert_status(tsl_sequence_start(pool, &desc, NULL, NULL), TSL_ERROR_LIMIT);
    desc.step_count = 2;
    many[0].sequence = many[1].sequence = &desc;
    assert_status(tsl_sequence_start(pool, &desc, NULL, &error), TSL_ERROR_LIMIT);
    assert_int_equal(tsl_tweens_count(pool), 0);
    start_sequence(pool, &(tsl_sequence_desc){.on_complete = note, .user = letter('a')});
    step(pool, 0);
    assert_calls("a");
    tsl_tweens_destroy(pool);
}

/* Random nests of steps. They run together only at the deepest level, each on its own value. */
typedef struct script {
    uint64_t random;
    bool has_calls;
    size_t used;
    tsl_sequence_desc sequences[64];
    tsl_sequence_step steps[64][3];
    tsl_tween_desc tweens[64][3];
    float values[3];
} script;

static uint32_t roll(script *play, uint32_t sides) {
    return (uint32_t)(tsli_random(&play->random) % sides);
}

static const tsl_sequence_desc *compose(script *play, int depth) {
    size_t own = play->used++;
    for (size_t i = 0; i < 3; i++) {
        tsl_sequence_step *step = &play->steps[own][i];
        tsl_tween_fn *call = play->has_calls && roll(play, 2) ? note : NULL;
        void *name = letter((char)('a' + roll(play, 26)));
        *step = (tsl_sequence_step){.wait = i == 1 ? 0.1f : 0, .with_previous = depth == 0 && roll(play, 2)};
        if (depth > 0 && roll(play, 2)) {
            step->sequence = compose(play, depth - 1);
        } else if (roll(play, 4) == 0) {
            step->call = call;
            step->user = name;
        } else {
            tsl_tween_desc *tween = &play->tweens[own][i];
            *tween = (tsl_tween_desc){&play->values[depth == 0 ? i : roll(play, 3)], NULL, call, name, .tag = 0};
            tween->to[0] = (float)roll(play, 9);
            tween->duration = (float)roll(play, 3) * 0.3f;
            tween->repeat = roll(play, 2);
            tween->flags = roll(play, 8);
            step->tween = tween;
        }
    }
    play->sequences[own] = (tsl_sequence_desc){play->steps[own], 3, .repeat = roll(play, 3)};
    return &play->sequences[own];
}

/* Plays to `share` of the length in so many frames; or with none, seeks there. */
static void perform(script *play, uint64_t seed, double share, int frames) {
    *play = (script){.random = seed, .has_calls = seed % 3 > 0};
    tsl_tweens *pool = new_pool();
    tsl_tween sequence = start_sequence(pool, compose(play, 2));
    double length = state_of(pool, sequence).length;
    for (int i = 0; i < frames; i++) {
        step(pool, share * length / frames);
    }
    if (frames == 0) {
        assert_ok(tsl_tween_seek(pool, sequence, share * length));
    }
    tsl_tweens_destroy(pool);
}

TEST(one_long_update_many_short_ones_and_a_seek_agree) {
    static script once, often, sought;
    static char calls[1 << 14];
    for (uint64_t seed = 0; seed < 600; seed++) {
        double share = seed % 4 == 0 ? 1.01 : (double)(tsli_mix64(seed) >> 40) * 0x1p-24;
        perform(&once, seed, share, 1);
        memcpy(calls, call_log(), sizeof calls);
        call_log()[0] = '\0';
        perform(&often, seed, share, 331);
        perform(&sought, seed, share, 0);
        assert_calls(calls);
        for (size_t i = 0; i < 3; i++) {
            assert_near(often.values[i], once.values[i], 1e-4);
            assert_near(sought.values[i], once.values[i], 1e-4);
        }
    }
}

TEST(a_sequence_started_anew_leaves_nothing_behind) {
    tsl_tweens *pool = new_pool();
    const tsl_sequence_step inner[] = {{.tween = TWEEN(.target = &y, .duration = 1)}};
    const tsl_sequence_step steps[] = {{.tween = TWEEN(.target = &x, .duration = 1)},
                                       {.sequence = SEQUENCE(inner, .tag = 0)}};
    start_sequence(pool, SEQUENCE(steps, .repeat = TSL_TWEEN_FOREVER));
    tsl_tween second = start_sequence(pool, SEQUENCE(steps, .repeat = TSL_TWEEN_FOREVER));
    assert_int_equal(tsl_tweens_count(pool), 4);
    START(pool, .target = &x);
    require(tsl_tween_is_active(pool, second));
    tsl_tweens_destroy(pool);
}

TEST(steps_may_not_move_one_value_at_once) {
    float xy[2] = {0}, other = 0;
    const tsl_tween_desc both = {.target = xy, .kind = TSL_TWEEN_VEC2, .to = {8, 8}, .duration = 1};
    const tsl_tween_desc move_y = {.target = xy + 1, .to = {2}, .duration = 0.5f},
                         set_y = {.target = xy + 1, .to = {2}};
    const tsl_sequence_step only_y[] = {{.tween = &move_y}};
    const struct {
        tsl_sequence_step steps[2];
        tsl_status status;
    } cases[] = {
        {{{.tween = &both}, {.tween = &move_y, .with_previous = 1}}, TSL_ERROR_ARGUMENT},
        {{{.tween = &both}, {.tween = &set_y, .with_previous = 1}}, TSL_ERROR_ARGUMENT},
        {{{.tween = &both}, {.sequence = SEQUENCE(only_y, .delay = 0.9f), .with_previous = 1}}, TSL_ERROR_ARGUMENT},
        {{{.sequence = SEQUENCE(only_y, .repeat = 2)}, {.wait = 1, .tween = &both, .with_previous = 1}},
         TSL_ERROR_ARGUMENT},
        {{{.wait = 1, .tween = &both}, {.tween = &move_y, .with_previous = 1}}, TSL_ERROR_ARGUMENT},
        {{{.tween = &set_y}, {.tween = &both, .with_previous = 1}}, TSL_OK},
        {{{.tween = &both}, {.wait = 1, .tween = &move_y, .with_previous = 1}}, TSL_OK},
        {{{.sequence = SEQUENCE(only_y, .repeat = 1)}, {.wait = 1, .tween = &both, .with_previous = 1}}, TSL_OK},
        {{{.tween = &move_y}, {.tween = TWEEN(.target = xy, .duration = 1), .with_previous = 1}}, TSL_OK},
    };
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        tsl_tweens *pool = new_pool();
        tsl_error error;
        START(pool, .target = &other, .duration = 1);
        tsl_tween rival = START(pool, .target = xy + 1, .duration = 1);
        assert_status(tsl_sequence_start(pool, SEQUENCE(cases[i].steps, .tag = 0), NULL, &error), cases[i].status);
        if (cases[i].status != TSL_OK) {
            assert_contains(error.message, "steps[1]: ");
            assert_contains(error.message, "moves the same value");
            require(tsl_tweens_count(pool) == 2 && tsl_tween_is_active(pool, rival));
        }
        tsl_tweens_destroy(pool);
    }
}

static void expect_arrived(void *value, tsl_tweens *pool, tsl_tween tween) {
    (void)pool, (void)tween;
    const float *own = value;
    require(own[0] == 1 && own[-1] == 1 && own[1] < 1);
}

TEST(hundreds_of_parallel_steps_end_in_their_order) {
    enum { COUNT = 300 };
    static float values[COUNT + 2] = {1};
    static tsl_tween_desc tweens[COUNT];
    static tsl_sequence_step steps[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        size_t rank = i * 7 % COUNT + 1;
        tweens[i] =
            (tsl_tween_desc){&values[rank], NULL, expect_arrived, &values[rank], .to = {1}, .duration = (float)rank};
        steps[i] = (tsl_sequence_step){.tween = &tweens[i], .with_previous = 1};
    }
    tsl_tweens *pool = new_pool();
    start_sequence(pool, SEQUENCE(steps, .tag = 0));
    step(pool, 150);
    require(values[150] == 1 && values[COUNT] == 0.5f);
    tsl_tweens_destroy(pool);
}

TEST_MAIN(RUN(steps_run_in_turn_or_together), RUN(each_loop_starts_from_the_same_values),
          RUN(seeking_skips_calls_and_going_back_brings_them_again),
          RUN(a_tween_takes_a_value_from_a_sequence_which_goes_on), RUN(loops_without_calls_are_skipped_not_counted),
          RUN(bad_sequences_name_the_step), RUN(one_long_update_many_short_ones_and_a_seek_agree),
          RUN(a_sequence_started_anew_leaves_nothing_behind), RUN(steps_may_not_move_one_value_at_once),
          RUN(hundreds_of_parallel_steps_end_in_their_order))
