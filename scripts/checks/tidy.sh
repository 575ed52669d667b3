# shellcheck shell=bash
# All C passes clang-tidy, tests included. TIDY_ONLY=PATTERN picks files by a regular expression.
source scripts/common.sh

mapfile -t options < <(everything)
configure build/check/tidy -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DTASSEL_BUILD_SHARED=OFF \
    -DCMAKE_BUILD_TYPE=None "${options[@]}"
# These make headers that others include.
cmake --build build/check/tidy --parallel "$(cpu_count)" --target demo_game example_effect test_null_calls >/dev/null

# A file that several programs share is checked once. On a second pass in one process, clang-tidy 14 forgets va_start.
mkdir -p build/check/tidy/once
awk '/^\{/ { entry = "" }
     { entry = entry $0 "\n" }
     /^  "file":/ { is_new = !seen[$0]++ }
     /^\}/ && is_new { sub(/,\n$/, "\n", entry); printf "%s%s", (count++ ? "," : "["), entry }
     END { print "]" }' build/check/tidy/compile_commands.json >build/check/tidy/once/compile_commands.json

# A file that this build leaves out borrows the flags of a neighbour.
project_files -name '*.c' -not -path '*/data/*' | grep -E "${TIDY_ONLY:-.}" |
    xargs -d '\n' -n 1 -P "$(cpu_count)" clang-tidy --quiet -p build/check/tidy/once 2>&1 |
    sed -E '/^[0-9]+ warnings? generated\.$/d'
