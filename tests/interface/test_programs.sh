# shellcheck shell=bash
# What the headers let a program say, and what they warn of.
# shellcheck source=tests/support/programs.sh
source ../support/programs.sh

test_an_ignored_status_warns_only_on_request() {
    local compiler
    printf '#include <tassel/tassel.h>\nint main(void) { tsl_state_commit(0); return 0; }\n' >program
    for compiler in gcc clang g++ clang++; do
        compile_strictly $compiler -c program -o program.o
        refused 1 "unused-result" compile_strictly $compiler -DTASSEL_CHECK_STATUS -c program -o program.o
    done
}

# The first has the type of SDL3's, GLFW's and EGL's loaders, and the second of SDL2's.
test_both_types_of_loader_need_no_cast() {
    local compiler
    cat >program <<'EOF'
#include <tassel/effect.h>
typedef void (*function)(void);
extern function new_loader(const char *name);
extern void *old_loader(const char *name);
int main(void) {
    static tsl_state_gl_desc state;
    static tsl_effect_gl_desc effect;
    state.get_proc_function = effect.get_proc_function = new_loader;
    state.get_proc_address = effect.get_proc_address = old_loader;
    return !state.get_proc_function;
}
EOF
    for compiler in gcc clang g++ clang++; do
        compile_strictly $compiler -fsyntax-only program
    done
}

run_tests
