/* cmocka, and what the tests of every module share. */
#ifndef TASSEL_TESTS_TEST_H
#define TASSEL_TESTS_TEST_H

#include <tassel/core.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define TEST_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A test is `TEST(name) { ... }`, and a file ends with `TEST_MAIN(RUN(name), ...)`. One that is left out of the list is
 * an unused function, which the build refuses. */
#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN(name) cmocka_unit_test(name)
#define TEST_MAIN(...)                                                    \
    int main(void) {                                                      \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                  \
        return test_exit_code(cmocka_run_group_tests(tests, NULL, NULL)); \
    }

/* Ends a test that cannot run here. CTest then counts the program as skipped, unless something failed or this is CI. */
void test_skip(const char *reason);
int test_exit_code(int failures);

_Noreturn void test_fail(const char *file, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Like assert_true, but with a message, and the static analyser knows that nothing runs after a failure. */
#define assert_that(condition, ...) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, __VA_ARGS__))
#define require(condition) assert_that(condition, "%s does not hold", #condition)

#define assert_status(call, expected)                                                           \
    do {                                                                                        \
        const tsl_status got_ = (call);                                                         \
        assert_that(got_ == (expected), "%s gave '%s', not '%s'", #call, tsl_status_text(got_), \
                    tsl_status_text(expected));                                                 \
    } while (0)
#define assert_ok(call) assert_status(call, TSL_OK)

/* Fails for NaN. */
#define assert_near(actual, expected, tolerance) \
    test_near((double)(actual), (double)(expected), (double)(tolerance), #actual, __FILE__, __LINE__)
void test_near(double actual, double expected, double tolerance, const char *what, const char *file, int line);

#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)
void test_contains(const char *text, const char *part, const char *file, int line);

/* A whole file, by its path from the module's folder, with a zero after it. free() it. */
char *test_read_file(const char *path);

/* Switches the process to a locale with a decimal comma, and back. */
void test_use_comma_locale(bool use);

/* ---- Memory ---- */

/* An allocator that counts, checks the size given on release, fills blocks with junk, and can refuse. It must stay
 * where it is after test_heap_init, and is for one thread at a time. */
typedef struct test_heap {
    tsl_allocator allocator;
    size_t attempts;                  /* allocations asked for */
    size_t blocks, bytes, peak_bytes; /* live */
    size_t refuse_from, refuse_to;    /* attempts in this range, counted from 0, fail */
    size_t refusals;
} test_heap;

void test_heap_init(test_heap *heap);

/* Does some work on heap->allocator and frees all of it. Returns the first failure, after checking that the failed call
 * changed nothing. */
typedef tsl_status test_scenario(test_heap *heap, void *user);

/* Runs the scenario with each of its allocations failing in turn, alone and with all later ones. A run must leak
 * nothing, and return TSL_ERROR_MEMORY if anything was refused. A scenario that allocates nothing fails. */
void test_sweep_allocations(test_scenario *scenario, void *user);

#endif
