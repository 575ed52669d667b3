# shellcheck shell=bash
# shellcheck source=tests/support/tool.sh
source ../support/tool.sh

test_every_help_ends_with_an_example() {
    local command commands
    commands=$(tassel --help | awk '/^Commands:/ { on = 1; next } !NF { on = 0 } on { print $1 }')
    has "$commands" stick
    has "$(tassel --help | tail -n 1)" "  tassel "
    for command in $commands; do
        has "$(tassel "$command" --help | tail -n 1)" "tassel $command "
        same "$(tassel help "$command")" "$(tassel "$command" -h)"
    done
    has "$(tassel --version)" "tassel 1."
}

test_slips_get_a_suggestion() {
    refused 2 "Usage:" tassel
    refused 2 "did you mean 'poisson'?" tassel poison
    refused 2 "did you mean --roundness?" tassel stick --roundnes=2
    refused 2 "did you mean --radius?" tassel poisson --raduis 2
}

test_wrong_usage() {
    refused 2 "--inner needs a value" tassel stick --inner
    refused 2 "--inverse takes no value" tassel stick --inverse=1
    refused 2 "unknown option '-x'" tassel stick -x
    refused 2 "unexpected argument 'b'" tassel stick a b
    refused 2 "with a decimal point" tassel stick --inner 0,2
    refused 2 "--seed needs a whole number" tassel poisson --circle 0,0,1 --radius 1 --seed -1
    refused 2 "--seed needs a whole number" tassel poisson --circle 0,0,1 --radius 1 --seed 18446744073709551616
    refused 2 ".png or .svg" tassel stick --plot picture.jpg
    refused 2 "--name needs letters" tassel stick --format c --name 2x
}

test_colour_only_on_a_terminal() {
    on_terminal() { script -qec "$(printf '%q' "$tool") nonsense" /dev/null || true; }
    has "$(TERM=xterm NO_COLOR='' on_terminal)" $'\e[31merror:'
    has "$(TERM=xterm NO_COLOR=1 on_terminal)" "tassel: error: unknown"
    refused 2 "tassel: error: unknown" tassel nonsense
}

run_tests
