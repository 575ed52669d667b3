/* Every exported function survives a null in place of any pointer, and refuses one in place of an object. The calls
 * come from the lists of exports, so a new function is tested as soon as it exists. Add a new kind of object to
 * OBJECTS. */
#include "support/test.h"

#include <tassel/tassel.h>

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names */
#define OBJECTS(EACH) \
    EACH(tsl_effect)  \
    EACH(tsl_jobs)    \
    EACH(tsl_map)     \
    EACH(tsl_queue)   \
    EACH(tsl_services) EACH(tsl_state) EACH(tsl_state_recorder) EACH(tsl_stick) EACH(tsl_tween_path) EACH(tsl_tweens)

#define DECLARE(Type) static Type *the_##Type;
OBJECTS(DECLARE)

/* Stands for any other pointer: an all-zero desc, an empty string, or room for a result. */
static max_align_t zeros[512];

static void *zeroed(void) {
    return zeros;
}

#define PICK(Type) Type * : the_##Type, const Type * : the_##Type,
#define YES(Type) Type * : true, const Type * : true,
#define POINTER(Type) \
    _Generic((Type)0, OBJECTS(PICK) default : (Type)(uintptr_t)zeroed()) /* NOLINT(performance-no-int-to-ptr) */
#define VALUE(Type) _Generic((Type){0}, size_t : (size_t)1, default : (Type){0})
#define IS_OBJECT(Type) _Generic((Type)0, OBJECTS(YES) default : false)

#define CALL_STATUS(Type, call)                               \
    if (start_child(#call)) {                                 \
        _exit(call != TSL_ERROR_ARGUMENT && IS_OBJECT(Type)); \
    }
#define CALL_OTHER(Type, call) \
    if (start_child(#call)) {  \
        (void)call;            \
        _exit(0);              \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

static size_t calls, failures;

/* True in the child, which makes the call. The parent waits for it. */
static bool start_child(const char *call) {
    pid_t child = fork();
    if (child == 0) {
        for (int number = SIGILL; number <= SIGSEGV; number++) {
            signal(number, SIG_DFL); /* or cmocka would carry on in the child */
        }
        return true;
    }
    int status = 0;
    require(child > 0 && waitpid(child, &status, 0) == child);
    if (status != 0) {
        fprintf(stderr, "%s: %s\n", WIFSIGNALED(status) ? "crashes" : "is not refused", call);
    }
    calls++;
    failures += status != 0;
    return false;
}

static void create_objects(void) {
    static const char source[] = "float Gain; technique { pass {} }";
    tsl_blob tfx;
    assert_ok(tsl_compiler_run(&(tsl_compiler_desc){.source = {"a.fx", source, strlen(source), {0}}}, &tfx, NULL));
    assert_ok(tsl_effect_create(&(tsl_effect_desc){.bytes = tfx.bytes, .size = tfx.size}, &the_tsl_effect, NULL));
    tsl_blob_free(&tfx);
    assert_ok(tsl_jobs_create(&(tsl_jobs_desc){.thread_count = 1}, &the_tsl_jobs, NULL));
    assert_ok(tsl_map_create(NULL, &the_tsl_map, NULL));
    assert_ok(tsl_map_insert(the_tsl_map, zeros, NULL, NULL));
    assert_ok(tsl_queue_create(NULL, &the_tsl_queue, NULL));
    assert_ok(tsl_services_create(NULL, &the_tsl_services, NULL));
    assert_ok(tsl_state_create(NULL, &the_tsl_state, NULL));
    assert_ok(tsl_state_recorder_create(NULL, &the_tsl_state_recorder, NULL));
    assert_ok(tsl_stick_create(NULL, &the_tsl_stick, NULL));
    const tsl_tween_path_desc line = {.points = (const float[]){0, 0, 1, 1}, .point_count = 2, .kind = TSL_TWEEN_VEC2};
    assert_ok(tsl_tween_path_create(&line, &the_tsl_tween_path, NULL));
    assert_ok(tsl_tweens_create(NULL, &the_tsl_tweens, NULL));
}

/* NOLINTNEXTLINE(readability-function-size, readability-function-cognitive-complexity): it is generated */
TEST(every_export_takes_a_null) {
    create_objects();
#include "null_calls.inc"
    assert_that(failures == 0 && calls > 300, "%zu of %zu calls failed", failures, calls);
#define DESTROY(Type) Type##_destroy(the_##Type);
    OBJECTS(DESTROY)
}

TEST(a_null_object_reads_as_empty) {
    assert_int_equal(tsl_map_count(NULL) + tsl_queue_count(NULL) + tsl_state_depth(NULL), 0);
    assert_null(tsl_map_get(NULL, zeros));
    assert_false(tsl_map_next(NULL, &(tsl_map_cursor){0}));
    assert_int_equal(tsl_effect_reflect(NULL)->parameter_count, 0);
    assert_int_equal(tsl_effect_find(NULL, "Gain").id, 0);
    assert_string_equal(tsl_state_recorder_take(NULL), "");
    assert_near(tsl_stick_update(NULL, (tsl_vec2){1, 0}, 1).x, 0, 0);
}

TEST_MAIN(RUN(every_export_takes_a_null), RUN(a_null_object_reads_as_empty))
