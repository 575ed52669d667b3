# shellcheck shell=bash
# shellcheck source=tests/fx/effects.sh
source effects.sh

test_help_of_the_group() {
    local command commands
    commands=$(tassel fx --help | awk '/^Commands:/ { on = 1; next } !NF { on = 0 } on { print $1 }' | xargs)
    same "$commands" "compile cost disasm info render"
    for command in $commands; do
        has "$(tassel fx "$command" --help | tail -n 1)" "tassel fx $command "
        same "$(tassel help fx "$command")" "$(tassel fx "$command" -h)"
    done
    refused 2 "Usage: tassel fx COMMAND" tassel fx
    refused 2 "did you mean 'compile'?" tassel fx compil
}

test_targets_and_names() {
    tint
    tassel fx compile tint.fx
    tassel fx compile tint.fx --target es300,gl330 -o both.tfx
    tassel fx compile tint.fx --target es300 -o es.tfx
    cmp tint.tfx both.tfx
    differ tint.tfx es.tfx
    same "$(magic tint.tfx)" 89544658

    tassel fx compile tint.fx -o Implied.FXB
    tassel fx compile tint.fx --target fx2
    cmp Implied.FXB tint.fxb
    same "$(magic tint.fxb)" 0109fffe

    tassel fx compile tint.fx --target gl330,es300 --target fx2 -o a.tfx
    tassel fx compile tint.fx --target es300 --target fx2 -o b.fxb
    cmp a.tfx tint.tfx
    cmp a.fxb tint.fxb
    cmp b.tfx es.tfx
    cmp b.fxb tint.fxb
    tassel fx compile - <tint.fx | cmp - tint.tfx
}

test_an_extension_says_what_a_file_holds() {
    local name
    tint
    tassel fx compile tint.fx --target fx2
    for name in a.fxc a.EFB a.fxo a.cso; do
        tassel fx compile tint.fx -o $name
        cmp $name tint.fxb
    done
    tassel fx compile tint.fx --target gl330,fx2 -o both.efb
    cmp both.efb tint.fxb
    same "$(magic both.tfx)" 89544658
    refused 2 "a .fxc file holds fx2" tassel fx compile tint.fx --target gl330 -o b.fxc
    for name in b.xnb b.mgfxo b.MGFX b.spv b.pso; do
        refused 2 "does not write" tassel fx compile tint.fx -o $name
        refused 2 "does not write" tassel fx compile tint.fx --target fx2 -o $name
    done
    refused 2 "add --embed c," tassel fx compile tint.fx -o b.h
    refused 2 "add --embed csharp" tassel fx compile tint.fx --embed c -o b.cs
    refused 2 "add --glsl" tassel fx compile tint.fx -o b.frag
    refused 2 "leave out --glsl" tassel fx compile tint.fx --embed c -o b.fxb
    refused 2 "does not write" tassel fxc /T fx_2_0 tint.fx /Fo b.xnb
    same "$(compgen -G 'b.*')" ""
}

test_wrong_usage() {
    tint
    refused 2 "give a FILE" tassel fx compile
    refused 2 "not 'metal'" tassel fx compile tint.fx --target gl330,metal
    refused 2 "not ''" tassel fx compile tint.fx --target gl330,
    refused 2 "Xbox 360" tassel fx compile tint.fx --target xbox360
    refused 2 "leaves out" tassel fx compile tint.fx --target gl330 -o a.fxb
    refused 2 "name it .fxb" tassel fx compile tint.fx --target fx2 -o a.tfx
    refused 2 "-D needs NAME" tassel fx compile tint.fx -D 2x=1
    refused 2 "is a folder" tassel fx compile tint.fx other.fx -o all.tfx
    refused 2 "several files" tassel fx compile tint.fx --target gl330,fx2 -o -
    refused 2 "needs an output file" tassel fx compile tint.fx --glsl --depfile a.d
    refused 2 "fx2 has no GLSL" tassel fx compile tint.fx --glsl --target fx2
    refused 2 "--namespace needs --embed csharp" tassel fx compile tint.fx --embed c --namespace A
    refused 2 "such as Game.Shaders" tassel fx compile tint.fx --embed csharp --namespace A..B
    refused 2 "--name needs letters" tassel fx compile tint.fx --embed c --name a-b
    refused 2 "not standard input" tassel fx compile - --watch
    same "$(ls)" $'parts\ntint.fx'
}

test_nothing_is_lost() {
    tint
    refused 1 "one of the sources" tassel fx compile tint.fx -o ./tint.fx
    refused 1 "one of the sources" tassel fx compile tint.fx -o parts/tint.fxh
    refused 1 "one of the sources" tassel fx compile tint.fx --depfile parts/tint.fxh
    refused 1 "out/tint.tfx would both be written" tassel fx compile tint.fx ./tint.fx -o out
    refused 1 "both be written" tassel fx compile tint.fx --depfile tint.tfx
    refused 1 "one of the sources" tassel fx disasm tint.fx -o parts/tint.fxh
    tassel fx compile tint.fx
    refused 1 "one of the sources" tassel fx disasm tint.tfx -o tint.tfx
    cp "$project/docs/images/ease.png" picture.png
    refused 1 "one of the sources" tassel fx render tint.fx --texture Picture=picture.png -o picture.png
    diff -r parts "$data/parts"
    cmp tint.fx "$data/tint.fx"
    cp tint.tfx good
    refused 1 "error" tassel fx compile tint.fx -D GAIN=nonsense
    cmp tint.tfx good
    refused 1 "cannot make this folder" tassel fx compile tint.fx -o good/inside/
}

test_other_kinds_of_file() {
    tint
    tassel fx compile tint.fx --target gl330,fx2
    refused 1 "compiled already" tassel fx compile tint.tfx -o out
    refused 1 "compiled already" tassel fx compile tint.fxb -o out
    refused 1 "none.fx: error: No such file" tassel fx compile none.fx
    refused 1 "parts: error: Is a directory" tassel fx compile parts
    refused 1 "neither the text" tassel fx compile "$project/docs/images/ease.png" -o out
    printf 'MGFX\12\0' >a.mgfxo
    refused 1 "MonoGame" tassel fx info a.mgfxo
    printf 'DXBC\1\0' >a.cso
    refused 1 "Direct3D 10" tassel fx cost a.cso
    cp tint.fxb disguised.fx
    has "$(tassel fx info disguised.fx)" Transform
}

test_macros_and_folders() {
    tint
    tassel fx compile tint.fx -D UNUSED -D GAIN=0.125 -o given.tfx
    sed 's/GAIN 0.5/GAIN 0.125/' tint.fx >edited.fx
    tassel fx compile edited.fx
    cmp given.tfx edited.tfx
    mkdir far
    mv parts far
    refused 1 "parts/tint.fxh" tassel fx compile edited.fx
    tassel fx compile edited.fx -I nowhere -Ifar
    cmp given.tfx edited.tfx
}

test_messages_have_a_caret() {
    pixel_effect $'\treturn /* é */ nothing;' >bad.fx
    refused 1 "bad.fx:2:18: error: " tassel fx compile bad.fx
    refused 1 $'\n    \treturn /* é */ nothing;\n    \t               ^' tassel fx compile bad.fx

    pixel_effect 'float2 cut = uv; return cut.xyxy;' >warns.fx
    same "$(tassel fx compile warns.fx --target gl330,es300,fx2 --embed c 2>&1 >/dev/null | grep -c warning:)" 1
    refused 1 "warns.fx:2:" tassel fx compile warns.fx --werror
    [[ ! -e warns.tfx ]]
}

test_flags_for_direct3d() {
    tint
    long_effect >long.fx
    has "$(tassel fx compile long.fx -o long.fxb 2>&1)" "warning:"
    refused 1 "error:" tassel fx compile long.fx -o strict.fxb --strict
    tassel fx compile tint.fx -o plain.fxb
    tassel fx compile tint.fx -o rows.fxb --row-major
    tassel fx compile tint.fx -o whole.fxb --no-preshaders
    differ plain.fxb rows.fxb
    differ plain.fxb whole.fxb
}

test_many_files_report_in_order() {
    local i threads
    for i in {100..169}; do
        pixel_effect "return uv * $i + $( ((i % 3)) && echo 1 || echo "missing$i");" >"e$i.fx"
    done
    for threads in 1 8; do
        ! tassel fx compile e*.fx -o "out$threads/deep" --threads $threads --depfile all.d 2>"log$threads" ||
            fail "errors were not a failure"
    done
    cmp log1 log8
    diff -r out1 out8
    same "$(grep -o '^e[0-9]*' log8 | xargs)" "$(seq -f 'e%g' 102 3 169 | xargs)"
    same "$(find out8 -type f | wc -l)" 47
    [[ ! -e all.d ]]
    tassel fx compile e169.fx
    cmp e169.tfx out8/deep/e169.tfx
}

test_glsl_as_text() {
    tint
    has "$(tassel fx compile tint.fx --glsl)" $'// ---- tint.TintPS.es300.frag ----\n#version 300 es'
    has "$(tassel fx compile tint.fx --glsl --target spirv)" "#version 450"
    tassel fx compile "$effects/post.fx" tint.fx --glsl --target gl330 -o text
    has "$(cat text/tint.TintVS.gl330.vert)" Transform
    differ text/post.BlurPS.gl330.frag text/post.BlurPS.2.gl330.frag
}

test_arrays_in_c_and_csharp() {
    local target
    tint
    mv tint.fx '2 tone.fx'
    tassel fx compile '2 tone.fx' --target gl330,es300,spirv,fx2 --embed c -o .
    for target in gl330 es300 spirv fx2; do
        tassel fx compile '2 tone.fx' --target $target -o $target
        unpack '2 tone_fx.h' "fx2_tone_$target" | cmp - $target
    done
    tassel fx compile '2 tone.fx' --target es300,fx2 --embed csharp --name default --namespace Game.Fx >Fx.cs
    echo 'class P { static void Main() { System.IO.File.WriteAllBytes("a", Game.Fx.Default.Es300);
          System.IO.File.WriteAllBytes("b", Game.Fx.Default.Fx2); } }' >P.cs
    mcs -warnaserror P.cs Fx.cs -out:p.exe
    mono p.exe
    cmp a es300
    cmp b fx2
}

# The words come out of the .tfx through the disassembler, and back through SPIRV-Tools' own programs.
test_spirv_of_every_effect_is_valid() {
    local effect listing count=0
    for effect in "$effects"/*.fx "$data"/*.fx $(find "$project/demo" "$project/examples" -name '*.fx'); do
        tassel fx compile "$effect" --target spirv -o one.tfx --werror
        rm -f ./*.spvasm
        tassel fx disasm one.tfx |
            awk '/OpCapability Shader/ { n++ } /^ *(%[^ ]+ = )?Op[A-Z]/ { print >n ".spvasm" }'
        for listing in *.spvasm; do
            spirv-as --target-env vulkan1.0 "$listing" -o one.spv
            spirv-val --target-env vulkan1.0 one.spv
            count=$((count + 1))
        done
    done
    holds "$count >= 40"
}

run_tests
