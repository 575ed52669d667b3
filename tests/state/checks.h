/* What all the tests of a stack share. */
#ifndef TASSEL_TESTS_STATE_CHECKS_H
#define TASSEL_TESTS_STATE_CHECKS_H

#include "support/test.h"

#include <tassel/state.h>

#include <stdio.h>
#include <string.h>

#define BLACK ((tsl_state_color){0, 0, 0, 1})
#define RED 0xFFFF0000u
#define GREEN 0xFF00FF00u
#define BLUE 0xFF0000FFu
#define WHITE 0xFFFFFFFFu
#define CLEARED 0xFF000000u

/* A test that runs in GL and then in ES, through the rig_run of its folder's rig.h. */
#define GL_TEST(name)                \
    static void name##_with(rig *r); \
    TEST(name) {                     \
        rig_run(name##_with, false); \
        rig_run(name##_with, true);  \
    }                                \
    static void name##_with(rig *r)

static inline tsl_state_value peek(const tsl_state *stack, tsl_state_id id, uint32_t unit) {
    tsl_state_value value;
    assert_ok(tsl_state_peek(stack, unit, id, &value));
    return value;
}

/* What debug mode has said, a line each. */
typedef struct complaints {
    char text[4096];
} complaints;

static inline void collect_complaint(void *user, const tsl_error *problem) {
    char *text = ((complaints *)user)->text;
    snprintf(text + strlen(text), sizeof(complaints) - strlen(text), "%s\n", problem->message);
}

/* A stack on the recording back end, in debug mode. It must stay where it is. */
typedef struct recorded {
    tsl_state_recorder *recorder;
    tsl_state *stack;
    complaints heard;
} recorded;

static inline tsl_state *recorded_open(recorded *it, uint32_t lacks) {
    *it = (recorded){0};
    assert_ok(tsl_state_recorder_create(&(tsl_state_recorder_desc){.lacks = lacks}, &it->recorder, NULL));
    tsl_state_desc desc = {
        .backend = tsl_state_recorder_backend(it->recorder), .debug = collect_complaint, .debug_user = &it->heard};
    assert_ok(tsl_state_create(&desc, &it->stack, NULL));
    return it->stack;
}

static inline void recorded_close(recorded *it) {
    tsl_state_destroy(it->stack);
    tsl_state_recorder_destroy(it->recorder);
}

static inline const char *sent_by_commit(recorded *it) {
    assert_ok(tsl_state_commit(it->stack));
    return tsl_state_recorder_take(it->recorder);
}

#endif
