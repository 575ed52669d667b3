# shellcheck shell=bash
# The typed macros compile cleanly as C11 and C++11, and refuse wrong types.
# shellcheck source=tests/support/programs.sh
source ../support/programs.sh

# In C, gcc cannot refuse the padding of mistake 8, but ignores it.
test_gcc() { check_program gcc 8; }
test_clang() { check_program clang; }
test_gxx() { check_program g++; }
test_clangxx() { check_program clang++; }

test_gcc_ignores_padding() {
    local level source=$include/../src
    gcc -D_GNU_SOURCE -I"$include" -I"$source" -c "$source"/map/*.c "$source"/core/{error,hash,identity,memory,number,text}.c
    for level in -O0 -O2; do
        compile_strictly gcc $level "$data/padded.c" -xnone ./*.o -lm -o padded
        ./padded
    done
}

run_tests
