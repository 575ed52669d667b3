/* Short ways to drive a pool, and a log of callbacks. */
#ifndef TASSEL_TESTS_TWEENS_H
#define TASSEL_TESTS_TWEENS_H

#include "core/hash.h"
#include "support/test.h"

#include <tassel/tween.h>

#include <math.h>
#include <string.h>

static inline tsl_tweens *new_pool(void) {
    tsl_tweens *pool = NULL;
    assert_ok(tsl_tweens_create(NULL, &pool, NULL));
    return pool;
}

static inline tsl_tween start_tween(tsl_tweens *pool, const tsl_tween_desc *desc) {
    tsl_tween tween;
    tsl_error error;
    assert_that(tsl_tween_start(pool, desc, &tween, &error) == TSL_OK, "%s", error.message);
    return tween;
}

static inline tsl_tween start_sequence(tsl_tweens *pool, const tsl_sequence_desc *desc) {
    tsl_tween sequence;
    tsl_error error;
    assert_that(tsl_sequence_start(pool, desc, &sequence, &error) == TSL_OK, "%s", error.message);
    return sequence;
}

static inline void assert_refused(const tsl_tween_desc *desc, const char *cause) {
    tsl_tweens *pool = new_pool();
    tsl_error error;
    assert_status(tsl_tween_start(pool, desc, NULL, &error), TSL_ERROR_ARGUMENT);
    assert_contains(error.message, cause);
    tsl_tweens_destroy(pool);
}

#define TWEEN(...) (&(tsl_tween_desc){__VA_ARGS__})
#define START(pool, ...) start_tween(pool, TWEEN(__VA_ARGS__))
#define SEQUENCE(list, ...) (&(tsl_sequence_desc){.steps = (list), .step_count = TEST_COUNT(list), __VA_ARGS__})

static inline void step(tsl_tweens *pool, double seconds) {
    assert_ok(tsl_tweens_update(pool, seconds));
}

static inline tsl_tween_state state_of(const tsl_tweens *pool, tsl_tween tween) {
    tsl_tween_state state;
    assert_ok(tsl_tween_read(pool, tween, &state));
    return state;
}

static inline char *call_log(void) {
    static char letters[1 << 14];
    return letters;
}

/* A callback that logs a letter: .on_complete = note, .user = letter('a'). */
static inline void *letter(char name) {
    static char names[128];
    names[name & 127] = name;
    return &names[name & 127];
}

static inline void note(void *user, tsl_tweens *pool, tsl_tween tween) {
    (void)pool;
    (void)tween;
    require(strlen(call_log()) < 16000);
    strncat(call_log(), user, 1);
}

/* Also empties the log. */
#define assert_calls(expected) (assert_string_equal(call_log(), expected), call_log()[0] = '\0')

#endif
