# shellcheck shell=bash
# shellcheck source=tests/support/tool.sh
source ../support/tool.sh

test_squares_by_default() {
    same "$(tassel stick <<<$'0.6,0.8\n0,0\nnan,1\n-inf,0')" $'x,y\n0.75,1\n0,0\n0,0\n-1,0'
}

test_inverse() {
    same "$(tassel stick - --inverse <<<'0.75,1')" $'u,v\n0.6,0.8'
    refused 2 "--inverse and --inner cannot be used together" tassel stick --inverse --inner 0.1
}

test_profile_options() {
    same "$(tassel stick --inner 0.25 --outer 0.25 --exponent 2 --invert xy <<<'0.5,0')" $'x,y\n-0.25,0'
    same "$(tassel stick --preset top-down <<<'3,4')" $'x,y\n0.6,0.8'
    same "$(tassel stick --int16 --preset xinput-left <<<$'7849,0\n-32768,0\nnan,0')" $'x,y\n0,0\n-1,0\n0,0'
    has "$(tassel stick <<<'7849,0' 2>&1)" "give --int16"
    has "$(tassel stick --int16 <<<'0.5,0' 2>&1)" "not whole numbers"
    has "$(tassel stick --int16 <<<'65535,0' 2>&1)" "not whole numbers"
}

test_picks_named_columns() {
    same "$(tassel stick "$data/stick_maps.csv" | wc -l)" 1401
}

test_calibrates() {
    awk 'BEGIN { for (a = 0; a < 13; a += 0.1) print 0.8 * cos(a) "," 0.8 * sin(a) }' >turns.csv
    tassel stick turns.csv --calibrate -o pad.cal
    same "$(tassel stick --calibration pad.cal <<<'0.57,0.57')" $'x,y\n1,1'
    head -n 20 turns.csv >part.csv
    refused 1 "of the rim" tassel stick part.csv --calibrate -o pad.cal
    sed -i '3s/gate/gaet/' pad.cal
    refused 1 "pad.cal:3:1: error: expected 'gate' or 'end'" tassel stick turns.csv --calibration pad.cal
}

test_plots() {
    same "$(tassel stick --roundness 2 --plot disc.png)" ""
    is_png disc.png
    tassel stick - --plot samples.svg -o shaped.csv <<<'0.6,0.8'
    has "$(cat samples.svg)" "<svg"
    same "$(cat shaped.csv)" $'x,y\n0.75,1'
}

test_bad_options_name_the_field() {
    refused 2 "inner must be from 0 to 1, not 2" tassel stick --inner 2
    refused 2 "--outer needs a finite number" tassel stick --outer nan
    refused 2 "--map takes radial," tassel stick --map round
}

run_tests
