# shellcheck shell=bash
# For tests of the tool. A script sources this, defines functions named test_*, and ends with `run_tests`. Each runs
# in an empty folder, with $data as the module's data folder, and stops at its first failed command.

tool=$1
# shellcheck disable=SC2034
data=$PWD/data
skip_code=77 # which CTest knows too

tassel() {
    "$tool" "$@"
}

fail() {
    echo "$*" >&2
    exit 1
}

# skip REASON: ends a test that cannot run here. It is counted as skipped, and under CI as failed.
skip() {
    echo "$*" >&2
    exit $skip_code
}

# same ACTUAL EXPECTED
same() {
    [[ $1 == "$2" ]] || fail "got:"$'\n'"$1"$'\n'"expected:"$'\n'"$2"
}

# has TEXT PART
has() {
    [[ $1 == *"$2"* ]] || fail "'$2' is not in:"$'\n'"$1"
}

# holds CONDITION: a comparison in awk's arithmetic.
holds() {
    awk "BEGIN { exit !($1) }" || fail "$1 does not hold"
}

# refused CODE PART COMMAND...: it exits with CODE, prints nothing, and has PART in its message.
refused() {
    local message code=0
    message=$("${@:3}" 2>&1 >"$scratch.out") || code=$?
    [[ $code == "$1" ]] || fail "'${*:3}' exited with $code, not $1: $message"
    has "$message" "$2"
    same "$(cat "$scratch.out")" ""
}

is_png() {
    same "$(head -c 4 "$1" | tail -c 3)" PNG
}

run_tests() {
    local name passed=0 failed=0 skipped=0 code root
    root=$(mktemp -d)
    for name in $(compgen -A function test_); do
        scratch=$root/$name
        mkdir "$scratch"
        # Not inside an `if`, which would switch -e off.
        (
            set -euo pipefail
            cd "$scratch"
            "$name"
        ) </dev/null
        code=$?
        if ((code == 0)); then
            passed=$((passed + 1))
        elif ((code == skip_code)) && [[ -z ${CI:-} ]]; then
            skipped=$((skipped + 1))
            echo "SKIPPED: $name"
        else
            failed=$((failed + 1))
            echo "FAILED: $name"
        fi
    done
    rm -rf "$root"
    echo "$passed passed, $failed failed, $skipped skipped"
    ((failed == 0 && passed + skipped > 0)) || return 1
    ((skipped == 0)) || return $skip_code
}
