/* cmocka leaves skipped tests out of its exit code, so CTest would count them as passed. */
#include "support/test.h"

#include <stdlib.h>

#define EXIT_SKIPPED 77 /* as in tests/CMakeLists.txt */

static bool has_skipped;

void test_skip(const char *reason) {
    has_skipped = true;
    print_message("%s\n", reason);
    skip();
}

int test_exit_code(int failures) {
    if (failures != 0 || (has_skipped && getenv("CI"))) {
        return EXIT_FAILURE;
    }
    return has_skipped ? EXIT_SKIPPED : EXIT_SUCCESS;
}
