# shellcheck shell=bash
# shellcheck source=tests/support/tool.sh
source ../support/tool.sh

as() {
    tassel stick --map none --format "$@" <<<$'0.1,-0.5\n0,1'
}

test_formats() {
    same "$(as json)" $'[\n  {"x": 0.1, "y": -0.5},\n  {"x": 0, "y": 1}\n]'
    same "$(as c)" $'static const float stick[2][2] = {\n    {0.1f, -0.5f},\n    {0.0f, 1.0f}\n};'
    same "$(as hlsl --name P)" $'static const float2 P[2] = {\n    float2(0.1, -0.5),\n    float2(0.0, 1.0)\n};'
    same "$(as glsl)" $'const vec2 stick[2] = vec2[](\n    vec2(0.1, -0.5),\n    vec2(0.0, 1.0)\n);'
    same "$(as f32 | od -An -tx1 | xargs)" "cd cc cc 3d 00 00 00 bf 00 00 00 00 00 00 80 3f"
    same "$(tassel stick --format json)" "[]"
    refused 1 "cannot be empty" tassel stick --format c
}

limited() (ulimit -f 8 && tassel poisson --rect 0,0,99,99 --radius 1 -o out.csv)

test_a_failure_leaves_the_old_file() {
    echo old >out.csv
    printf '0,0\n0,bad\n' >bad.csv
    refused 1 "bad.csv:2:3" tassel stick bad.csv -o out.csv
    refused 1 "out.csv: error: cannot write: File too large" limited
    refused 1 "cannot write: No such file" tassel stick -o no/out.csv
    same "$(cat out.csv; ls -A)" $'old\nbad.csv\nout.csv'
}

test_an_interrupted_run_leaves_nothing() {
    "$tool" poisson --rect 0,0,9000,9000 --radius 1 -o big.csv &
    until [[ -n $(find . -type f -size +0) ]]; do sleep 0.02; done
    kill $!
    wait $! || true
    same "$(ls -A)" ""
}

test_links_and_modes_are_kept() {
    echo old >real.csv
    chmod 640 real.csv
    ln -s real.csv link.csv
    tassel stick -o link.csv <<<0.6,0.8
    same "$(cat real.csv; stat -c '%a' real.csv; readlink link.csv)" $'x,y\n0.75,1\n640\nreal.csv'
    same "$(tassel stick -o /dev/stdout <<<0,0)" $'x,y\n0,0'
}

run_tests
