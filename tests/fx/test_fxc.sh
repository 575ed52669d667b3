# shellcheck shell=bash
# shellcheck source=tests/fx/effects.sh
source effects.sh

# gives EXPECTED FLAGS...: the flags write that file's bytes to out.bin, in silence.
gives() {
    rm -f out.bin
    same "$(tassel fxc "${@:2}" 2>&1)" ""
    cmp "$1" out.bin
}

test_every_spelling() {
    tint
    tassel fx compile tint.fx -o want.fxb
    gives want.fxb /T fx_2_0 tint.fx /Fo out.bin
    gives want.fxb tint.fx -Foout.bin -Tfx_2_0
    gives want.fxb /Fo:out.bin /T:fx_2_0 /E ignored tint.fx
    gives want.fxb /NOLOGO /t FX_2_0 /fo out.bin tint.fx
    gives want.fxb /T fx_2_0 /Fo out.bin tint.fx /nologo /O0 /O1 /O2 /O3 /Od /Gec /Gfa /Vd /WX /Zpr /Zpc
    has "$(tassel fxc /T fx_2_0 /Gis /Fo out.bin tint.fx 2>&1)" "/Gis has no effect"
    same "$(tassel fxc '/?')" "$(tassel fxc --help)"
}

test_flags_that_change_the_bytes() {
    local pair
    tint
    mkdir far
    mv parts far
    tassel fx compile tint.fx -I far -o plain.fxb
    for pair in /Op,--no-preshaders /DGAIN,-DGAIN=1 /D:GAIN=2,-DGAIN=2; do
        tassel fx compile tint.fx -I far -o want.fxb "${pair#*,}"
        differ want.fxb plain.fxb
        gives want.fxb /T fx_2_0 /Ifar /Fo out.bin tint.fx "${pair%,*}"
    done
    gives want.fxb /D GAIN=2 /I nowhere /I ".\\far\\" /T fx_2_0 /Fo out.bin tint.fx
    tassel fx compile tint.fx -I far -o rows.fxb --row-major 2>/dev/null
    has "$(tassel fxc /T fx_2_0 /Ifar /Fo out.bin tint.fx /Zpr 2>&1)" "warning: FNA fills the registers of 'Transform'"
    cmp rows.fxb out.bin
}

test_paths_from_wine() {
    local here=${PWD//\//\\}
    mkdir -p Content/Fx
    (cd Content/Fx && tint)
    tassel fx compile Content/Fx/tint.fx -o want.fxb
    gives want.fxb /T fx_2_0 'content\fx\Tint.fx' /Fo 'Content\..\out.bin'
    gives want.fxb /T fx_2_0 "Z:$here\\Content\\Fx\\tint.fx" "/Foz:$here\\out.bin"
    gives want.fxb /T fx_2_0 "z:$PWD/Content/Fx/tint.fx" "/Fo:$PWD/out.bin"
    gives want.fxb /T fx_2_0 "$PWD/Content/Fx/tint.fx" "/Fo$PWD/out.bin"
}

test_a_file_is_a_file() {
    tint
    tassel fx compile tint.fx -o want.fxb
    cp tint.fx ./-Dark.fx
    cp tint.fx @2x.fx
    gives want.fxb -T fx_2_0 -Dark.fx -Fo out.bin
    gives want.fxb -T fx_2_0 @2x.fx -Fo out.bin
    refused 1 "/tmp/none/a.fx" tassel fxc /T fx_2_0 /tmp/none/a.fx
    refused 1 "/Data/none.fx" tassel fxc /T fx_2_0 /Data/none.fx
    refused 1 "one of the sources" tassel fxc /T fx_2_0 tint.fx /Fc tint.fx
}

test_response_files() {
    tint
    mv tint.fx 'two words.fx'
    tassel fx compile 'two words.fx' -D 'GAIN=1 / 4.0' -o want.fxb
    printf '/T fx_2_0\r\n\r\n  /D"GAIN=1 / 4.0"\r\n@more.rsp' | iconv -t UTF-16 >flags.rsp
    echo '"two words.fx"' >more.rsp
    gives want.fxb @flags.rsp /Fo out.bin
    refused 1 "one of the sources" tassel fxc @flags.rsp /Fo more.rsp
    echo @loop.rsp >loop.rsp
    refused 2 "name itself" tassel fxc @loop.rsp
    refused 2 "none.rsp: error:" tassel fxc @none.rsp
}

test_single_shaders_headers_and_listings() {
    tint
    tassel fxc /T vs_3_0 /E TintVS /Fo vs.o /Fh vs.h /Fc vs.asm tint.fx
    same "$(magic vs.o)" 0003feff
    unpack vs.h g_vs30_TintVS | cmp - vs.o
    has "$(cat vs.asm)" "dcl_position"
    same "$(tassel fxc /T vs_3_0 /E TintVS tint.fx)" "$(cat vs.asm)"
    same "$(tassel fxc /dumpbin vs.o)" "$(cat vs.asm)"

    printf 'float4 main(float4 c : COLOR0) : COLOR {\nreturn c * c; /* left open\n*/ }\n' >main.hlsl
    tassel fxc /T ps_2_0 /Zi /Fo ps.o /Fh ps.h main.hlsl
    same "$(magic ps.o)" 0002ffff
    has "$(cat ps.h)" "return c * c;"
    unpack ps.h g_ps20_main | cmp - ps.o
    tassel fxc /T fx_2_0 /Vn tint_bytes /Fh fx.h /Fo fx.o tint.fx
    unpack fx.h tint_bytes | cmp - fx.o
    has "$(tassel fxc /T ps_1_1 /Fo old.o main.hlsl 2>&1)" "note:"
    same "$(magic old.o)" 0002ffff
}

test_messages() {
    tint
    pixel_effect 'float2 cut = uv; return cut.xyxy;' >warns.fx
    has "$(tassel fxc /T fx_2_0 /Fo a.o /Fe log warns.fx 2>&1)" "warns.fx:2:"
    has "$(cat log)" "warns.fx(2,"
    refused 1 "warns.fx:2:" tassel fxc /T fx_2_0 /WX /Fo b.o warns.fx
    refused 1 "Missing" tassel fxc /T ps_2_0 /E Missing /Fo b.o tint.fx
    long_effect >long.fx
    refused 1 "error:" tassel fxc /T fx_2_0 --strict /Fo b.o long.fx
    [[ -e a.o && ! -e b.o ]]
    has "$(tassel fxc /T fx_2_0 /Vi /Fo a.o tint.fx 2>&1)" "includes parts/tint.fxh"
}

test_preprocessed_text_compiles_to_the_same_binary() {
    tint
    tassel fxc /P flat.fx /D UNUSED=1 tint.fx
    [[ $(cat flat.fx) != *"#include"* ]]
    tassel fxc /T fx_2_0 /Fo whole.o tint.fx
    rm -r parts
    tassel fxc /T fx_2_0 /Fo flat.o flat.fx
    cmp whole.o flat.o
    refused 1 "one of the sources" tassel fxc /P flat.fx flat.fx
    refused 2 "/P compiles nothing" tassel fxc /T fx_2_0 /P a.i /Fo a.o flat.fx
    refused 2 "/P writes text" tassel fxc /P a.fxb flat.fx
}

test_refusals_name_their_cause() {
    tint
    refused 2 "give a FILE" tassel fxc /T fx_2_0
    refused 2 "give a profile" tassel fxc tint.fx
    refused 2 "/Fo needs a value" tassel fxc /T fx_2_0 tint.fx /Fo
    refused 2 "both tint.fx and b.fx" tassel fxc /T fx_2_0 tint.fx b.fx
    refused 2 "'/Zq' is neither" tassel fxc /T fx_2_0 tint.fx /Zq
    refused 2 "/D needs NAME" tassel fxc /T fx_2_0 tint.fx /D =1
    refused 2 "/Vn needs letters" tassel fxc /T fx_2_0 tint.fx /Vn a.b
    refused 2 "/Fd is not supported" tassel fxc /T fx_2_0 tint.fx /Fd a.pdb
    refused 2 "/decompress is not supported" tassel fxc /decompress tint.fx
    refused 2 "fx_5_0 is not supported" tassel fxc /T fx_5_0 tint.fx
    refused 2 "tx_1_0 is not supported" tassel fxc /T tx_1_0 tint.fx
    refused 2 "Xbox 360" tassel fxc /T xps_3_0 tint.fx
    refused 2 "Xbox 360" tassel fxc /T fx_2_0 /XOautoz tint.fx
}

run_tests
