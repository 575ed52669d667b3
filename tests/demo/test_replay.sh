# shellcheck shell=bash
# shellcheck source=tests/support/tool.sh
source ../support/tool.sh

demo() {
    env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR "$tool" "$@"
}

test_with_no_display_the_tour_is_won_and_becomes_a_picture() {
    local said
    said=$(demo 2>&1)
    has "$said" "3526 steps, won, 5 lit, 130 caught"
    has "$said" "wrote tassel-demo.png"
    is_png tassel-demo.png
    # A blank frame would compress to a few kilobytes.
    holds "$(wc -c <tassel-demo.png) > 100000"
}

test_a_replay_is_the_same_at_any_thread_count_and_records_itself() {
    local first
    first=$(demo --headless --replay "$data/version1.rec" --threads 1 --record again.rec)
    has "$first" "60 steps"
    cmp again.rec "$data/version1.rec"
    sed 's/$/\r/' again.rec | iconv -t UTF-16 >windows.rec
    same "$(demo --headless --replay windows.rec --threads 5)" "$first"
}

spoil() {
    sed "$1" "$data/version1.rec" >bad.rec
    demo --headless --replay bad.rec
}

test_a_bad_recording_is_refused_with_its_line() {
    refused 1 "bad.rec:1: error: expected 'tassel-recording'" spoil '1s/^/x/'
    refused 1 "bad.rec:1: error: expected version 1" spoil '1s/1/2/'
    refused 1 "bad.rec:2: error: expected a seed" spoil '2s/$/0/'
    refused 1 "bad.rec:5: error: expected y" spoil '5s/-23170/-40000/'
    refused 1 "bad.rec:6: error: expected buttons" spoil '6s/6$/16/'
    refused 1 "up to a day" spoil '4s/20/99999999/'
    refused 1 "cut short" spoil '/end/d'
    refused 1 "no/run.rec: error: No such file" demo --headless --record no/run.rec
    refused 2 "unknown argument '--fast'" demo --fast
    same "$(ls -A)" bad.rec
}

test_no_file_is_written_over_another() {
    cp "$data/version1.rec" run.rec
    refused 1 "not overwritten" demo --headless --replay run.rec --png ./run.rec
    refused 1 "not overwritten" demo --headless --replay run.rec --record "$PWD/run.rec"
    refused 1 "not overwritten" demo --headless --replay run.rec --record new --png ./new
    cmp run.rec "$data/version1.rec"
    same "$(ls -A)" run.rec
}

run_tests
