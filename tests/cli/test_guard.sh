# shellcheck shell=bash
# No command writes over one of its inputs, or two outputs to one file, under any spelling or link.
# shellcheck source=tests/support/tool.sh
source ../support/tool.sh

# effect FILE [FIRST LINE]
effect() {
    printf '%s\n%s\n' "${2:-}" 'float4 A() : COLOR { return 1; } technique { pass { PixelShader = compile ps_2_0 A(); } }' >"$1"
}

# spares FILE COMMAND...: the command refuses each spelling of the file as its last argument, and leaves the file alone.
spares() {
    local file=$1 spelling extension=${1##*.}
    cp "$file" kept
    mkdir -p folder
    ln -sf "$file" "soft.$extension"
    ln -f "$file" "hard.$extension"
    ln -sfn . here
    for spelling in "$file" "folder/../$file" "$PWD/$file" "here/$file" {soft,hard}."$extension"; do
        refused 1 "one of the sources" tassel "${@:2}" "$spelling"
        cmp "$file" kept
    done
}

test_tables_pictures_and_calibrations() {
    printf '0,0\n10,0\n10,10\n0,10\n' >square.csv
    awk 'BEGIN { for (i = 0; i < 200; i++) print 0.9 * cos(i / 10) "," 0.9 * sin(i / 10) }' >turns.csv
    tassel poisson --rect 0,0,50,50 --radius 5 --plot photo.png >/dev/null
    tassel stick turns.csv --calibrate -o pad.txt
    spares square.csv poisson --polygon square.csv --radius 3 -o
    spares photo.png poisson --density photo.png --radius 50 --max-radius 99 -o /dev/null --plot
    spares photo.png poisson --mask photo.png --radius 50 -o /dev/null --spectrum
    spares turns.csv stick turns.csv -o
    spares turns.csv stick turns.csv --calibrate -o
    spares pad.txt stick turns.csv --calibration pad.txt -o
}

test_sources_and_their_includes() {
    local file command
    echo '#define ONE 1' >part.inc
    effect a.fx '#include "part.inc"'
    for file in a.fx part.inc; do
        for command in compile info disasm 'cost --gpu none'; do
            # shellcheck disable=SC2086
            spares $file fx $command a.fx -o
        done
        spares $file fx compile a.fx --depfile
        spares $file fxc /T fx_2_0 a.fx /Fe
    done
    [[ ! -e a.tfx ]]
}

test_what_a_later_source_includes() {
    local i
    mkdir out
    for i in {100..170}; do effect "e$i.fx"; done
    echo '#define ONE 1' >out/e100_fx.h
    effect last.fx '#include "out/e100_fx.h"'
    refused 1 "one of the sources" tassel fx compile e*.fx last.fx --embed c -o out
    same "$(cat out/*)" '#define ONE 1'
}

test_a_wildcard_in_place_of_the_output() {
    effect a.fx
    effect b.fx
    refused 1 "a.fx: error: this is the source of an effect" tassel fx compile -o ./*.fx
    refused 1 "a.fx: error: this is the source of an effect" tassel fx info -o ./*.fx
    refused 1 "a.fx: error: this is the source of an effect" tassel fxc /T fx_2_0 /Fo ./*.fx
    cmp a.fx b.fx
    # A binary may have any name, and be replaced.
    tassel fxc /T fx_2_0 a.fx /Fo built.fx
    tassel fxc /T fx_2_0 a.fx /Fo built.fx
}

# shellcheck disable=SC2094
test_redirected_streams() {
    echo 0,1 >in.csv
    refused 1 "one of the sources (<stdin>)" tassel stick -o in.csv <in.csv
    ! tassel stick in.csv >>in.csv 2>errors || fail "the input was appended to"
    same "$(cat in.csv)" 0,1
    ! tassel ease linear --plot curve.svg >curve.svg 2>errors || fail "the picture replaced the table"
    has "$(cat errors)" "both be written"
}

test_two_outputs_in_one_file() {
    local second
    effect a.fx
    mkdir folder
    ln -s new.svg dangling.svg
    for second in new.svg ./new.svg folder/../new.svg dangling.svg; do
        refused 1 "both be written" tassel poisson --rect 0,0,9,9 --radius 3 -o new.svg --plot $second
        refused 1 "both be written" tassel poisson --rect 0,0,9,9 --radius 3 --plot new.svg --spectrum $second -o /dev/null
        refused 1 "both be written" tassel kaiser --taps 5 --beta 2 -o new.svg --plot $second
        refused 1 "both be written" tassel fx compile a.fx -o new.svg --depfile $second
        refused 1 "both be written" tassel fxc /T fx_2_0 a.fx /Fo new.svg /Fc $second
        [[ ! -e new.svg ]]
    done
    refused 1 "both be written" tassel fxc /T fx_2_0 a.fx /Fo - /Fc -
    tassel fxc /T fx_2_0 a.fx /Fo /dev/null /Fc /dev/null
}

run_tests
