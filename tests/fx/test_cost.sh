# shellcheck shell=bash
# shellcheck source=tests/fx/effects.sh
source effects.sh

# figure FILE PATH [OPTION...]: a figure of the last shader.
figure() {
    tassel fx cost "$1" --json "${@:3}" | jq -e ".passes[-1].shaders[-1]$2"
}

# saved PATH: the same from the file `report`, since starting the driver is slow.
saved() {
    jq -e ".passes[-1].shaders[-1]$1" report
}

# blur TAPS
blur() {
    pixel_effect "float4 sum = 0; for (int i = 1; i <= $1; i++) { sum += tex2D(s, uv.xy + uv.zw * i); } return sum;" >"blur$1.fx"
}

without_driver() {
    VK_ICD_FILENAMES=$PWD/none.json VK_DRIVER_FILES=$PWD/none.json "$@"
}

test_both_halves() {
    local report
    tint
    report=$(tassel fx cost tint.fx --isa)
    has "$report" s_endpgm
    same "$(tassel fx cost tint.fx --gpu none -o cost.txt)" ""
    same "$(<cost.txt)" "$(tassel fx cost tint.fx --gpu none)"
    has "$report" "Direct3D 9 bytecode"
    has "$report" "steamdeck (vangogh), from RADV, Mesa "
    has "$report" "static estimates"
    same "$(awk '$1 == "Main/Only" { print $2, $3 }' <<<"$report" | xargs)" \
        "vertex vs_2_0 pixel ps_2_0 vertex TintVS pixel TintPS"
    holds "$(awk '$3 == "TintVS" { print $7 }' <<<"$report") < 100"
    same "$(figure tint.fx .texture --gpu none) $(figure tint.fx .samplers --gpu none)" "1 1"
    holds "$(figure tint.fx .slots --gpu none) == $(figure tint.fx .arithmetic --gpu none) + 1 && $(figure tint.fx .preshader --gpu none) > 0"
}

# With no vertex shader, a stand-in must feed the inputs, or the driver would fold the taps into one.
test_figures_follow_the_work() {
    local few
    blur 3
    blur 15
    few=$(figure blur3.fx '.gpus[0].instructions')
    tassel fx cost blur15.fx --json --isa >report
    same "$(saved .texture) $(saved '.gpus[0].isa' | grep -o image_sample | wc -l)" "15 15"
    holds "$(saved '.gpus[0].instructions') > 2 * $few"
}

test_nothing_is_dropped_as_unused() {
    echo 'sampler s, t;
          void VS(inout float4 p : POSITION, out float4 c : TEXCOORD3) { c = tex2Dlod(s, p); }
          void PS(float4 uv : TEXCOORD1, out float4 a : COLOR0, out float4 b : COLOR1, out float d : DEPTH) {
              a = tex2D(t, uv.xy); b = tex2D(t, uv.zw); d = tex2D(t, uv.xz).r; }
          technique { pass { VertexShader = compile vs_3_0 VS(); } pass { PixelShader = compile ps_3_0 PS(); }
                      pass { VertexShader = compile vs_3_0 VS(); PixelShader = compile ps_3_0 PS(); } }' >odd.fx
    same "$(tassel fx cost odd.fx --isa --json 2>/dev/null |
        jq -c '[.passes[].shaders[].gpus[0].isa | [scan("image_sample")] | length]')" "[1,3,1,3]"
}

test_every_named_chip() {
    blur 9
    tassel fx cost blur9.fx --json --isa --gpu 'Steam Deck,rx580' --gpu vega64,rx5700,navi21,RX-7900,rx580 >report
    same "$(jq -r '.gpus[].name' report | xargs)" "steamdeck rx580 vega64 rx5700 navi21 rx7900"
    holds "$(jq '[.passes[0].shaders[0].gpus[].isa] | unique | length' report) >= 4"
    refused 2 "unknown GPU 'rtx4090'; there are steamdeck" tassel fx cost blur9.fx --gpu rtx4090
    ! tassel fx cost blur9.fx --gpu gfx9999 >report 2>log || fail "an unknown chip passed"
    has "$(cat log)" "does not know the chip gfx9999"
}

test_whole_effects_and_shader_arrays() {
    local effect
    for effect in "$effects"/{model,terrain}.fx; do
        tassel fx cost "$effect" --json >report
        same "$(jq '[.. | nulls] | length' report)" 0
    done
    same "$(tassel fx cost "$effects/model.fx" --gpu none | awk '$1 == "Opaque/Lit" { print $2 }' | xargs)" \
        "vertex[0] vertex[1] vertex[2] pixel[0] pixel[1] pixel[2]"
}

test_compiled_files() {
    tint
    tassel fx compile tint.fx --target spirv,fx2
    same "$(figure tint.fxb .slots)" "$(figure tint.fx .slots --gpu none)"
    holds "$(figure tint.tfx '.gpus[0].latency') > 0"
    has "$(tassel fx cost tint.fxb --gpu steamdeck 2>&1)" "need the source"
    tassel fx compile tint.fx
    refused 1 "has no SPIR-V" tassel fx cost tint.tfx
    refused 1 "tint.fx:18:" tassel fx cost tint.fx -D GAIN=oops
}

# over PART OPTION...: the report is printed, and the build fails.
over() {
    local code=0
    tassel fx cost "${@:2}" >report 2>log || code=$?
    same "exit code $code" "exit code 1"
    has "$(cat log)" "$1"
    has "$(cat report)" "static estimates"
}

test_budgets() {
    local slots vgprs waves
    blur 15
    tassel fx cost blur15.fx --json >report
    slots=$(saved .slots) vgprs=$(saved '.gpus[0].vgprs') waves=$(saved '.gpus[0].occupancy')
    tassel fx cost blur15.fx --budget "$slots,vgprs=$vgprs,occupancy=$waves" --budget vs.texture=0,spills=0 >report
    over "T/P, pixel shader: slots $slots is over the budget of $((slots - 1))" blur15.fx --budget $((slots - 1)) --gpu none
    over "texture 15 is over" blur15.fx --budget ps.texture=14 --json --gpu none
    over "on steamdeck: vgprs $vgprs is over" blur15.fx --budget vgprs=$((vgprs - 1)),occupancy=$((waves + 1))
    has "$(cat log)" "occupancy $waves is under"
    over "cannot be checked" blur15.fx --budget vgprs=999 --gpu none
    refused 2 "no figure 'cycles'" tassel fx cost blur15.fx --budget cycles=1
    refused 2 "a whole number" tassel fx cost blur15.fx --budget slots=-1
}

test_without_the_driver() {
    tint
    without_driver tassel fx cost tint.fx --gpu steamdeck --budget 99 >report 2>log
    has "$(cat report)" ps_2_0
    has "$(cat log)" "install mesa-vulkan-drivers"
    without_driver over "cannot be checked" tint.fx --budget vgprs=999
}

test_through_the_shim() {
    blur 3
    cc -shared -fPIC "$data/shim.c" -o shim.so
    export ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0 TASSEL_AMDGPU_SHIM=$PWD/none.so
    if [[ $(figure blur3.fx .gpus 2>/dev/null) == "[]" ]]; then
        skip "the stand-in for the shim needs a Mesa that has RADV_FORCE_FAMILY"
    fi
    same "$(LD_PRELOAD=$PWD/shim.so figure blur3.fx .gpus 2>/dev/null)" "[]"
    holds "$(LD_PRELOAD=$PWD/shim.so TASSEL_AMDGPU_SHIM=$PWD/shim.so figure blur3.fx '.gpus[0].vgprs') > 0"
}

run_tests
