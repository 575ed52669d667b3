# shellcheck shell=bash
# Names made from users' text are valid and distinct, or refused. Each is judged by the program that has to read it.
# shellcheck source=tests/support/tool.sh
source ../support/tool.sh

# effect FILE [COLOUR]
effect() {
    echo "float4 A() : COLOR { return ${2:-1}; } technique { pass { PixelShader = compile ps_2_0 A(); } }" >"$1"
}

test_c_arrays_are_distinct() {
    local stem colour=0 stems=(水 火 é è '2 tone' int 'a"b*' $'new\nline')
    for stem in "${stems[@]}"; do
        effect "$stem.fx" $((colour += 1))
        tassel fx compile "$stem.fx" --target gl330 --embed c >>all.c
    done
    cc -std=c99 -Wpedantic -Werror -O0 -c all.c
    same "$(nm all.o | grep -c _gl330)" ${#stems[@]}
    has "$(nm all.o)" " xC3xA9_gl330"
}

test_a_clash_is_never_silent() {
    effect blur-h.fx 0
    effect blur_h.fx 1
    effect Blur_h.fx 2
    refused 2 "both be called blur_h" tassel fx compile blur-h.fx blur_h.fx --embed c
    refused 2 "both be called Blur_h" tassel fx compile blur_h.fx Blur_h.fx --embed csharp
    tassel fx compile blur-h.fx --embed c -o one.h
    tassel fx compile blur_h.fx --embed c -o two.h
    cat one.h one.h | cc -fsyntax-only -xc -
    refused 1 "redefinition" cc -fsyntax-only -xc - < <(cat one.h two.h)
}

test_csharp_classes_and_namespaces() {
    local stem
    for stem in 水 火 class _ 3d es300 2; do effect "$stem.fx"; done
    tassel fx compile 水.fx 火.fx class.fx _.fx 3d.fx --embed csharp --namespace Game.default._fx.class >Fx.cs
    echo 'class P { static int Main() { return Game.@default._fx.@class.Class.Gl330.Length; } }' >P.cs
    mcs -warnaserror P.cs Fx.cs
    refused 2 "cannot be called Es300" tassel fx compile es300.fx --embed csharp
    refused 2 "cannot be called Fx2" tassel fx compile 2.fx --embed csharp --target fx2
    refused 2 "cannot be called __arglist" tassel fx compile 2.fx --embed csharp --name __arglist
    for stem in Game..Fx Game. .Fx Game.2d 'A B'; do
        refused 2 "--namespace needs" tassel fx compile 2.fx --embed csharp --namespace "$stem"
    done
}

test_the_array_of_fxc() {
    effect a.fx
    refused 2 "reserves" tassel fxc /T fx_2_0 a.fx /Fh a.h /Vn static
    refused 2 "BYTE" tassel fxc /T fx_2_0 a.fx /Fh a.h /Vn BYTE
    refused 2 "g_fx20_a-b" tassel fxc /T fx_2_0 /E a-b a.fx /Fh a.h
}

# accepts FORMAT: whether the language's compiler takes the text in the file `array`.
accepts() {
    case $1 in
    c) cc -fsyntax-only -xc array ;;
    hlsl) effect shader && cat array shader | tassel fx compile - -o /dev/null ;;
    glsl) printf '#version 300 es\nprecision highp float;\n%s\nvoid main() {}\n' "$(<array)" | glslangValidator --stdin -S frag ;;
    esac
}

test_a_table_compiles_or_its_name_is_refused() {
    local format name
    for format in c hlsl glsl; do
        for name in int float3 float4x4 float5 vec2 mat2x3 sampler2D input filter sin gl_taps a__b linux restrict pass main; do
            if tassel stick --format $format --name $name -o array <<<0,0 2>errors; then
                accepts $format >errors 2>&1 || fail "$name is not valid in $format: $(cat errors)"
            else
                has "$(cat errors)" "reserves"
            fi
        done
        tassel stick --format $format --name integer -o array <<<0,0
    done
}

# rebuilds PROGRAM FILE: make or ninja is content with the output until the file changes.
rebuilds() {
    local asks=(make -s)
    [[ $1 == make ]] || asks=(ninja)
    rm -f built .ninja_log
    touch -d '-1 hour' -- "$2" main.fx
    touch out.tfx
    printf 'out.tfx:\n\ttouch built\ninclude out.d\n' >Makefile
    printf 'rule r\n  command = touch built out.tfx\n  depfile = out.d\nbuild out.tfx: r\n' >build.ninja
    "${asks[@]}" >log
    [[ $1 == make ]] || rm built # Ninja builds once to learn the command.
    "${asks[@]}" >log
    [[ ! -e built ]] || fail "$1 always rebuilds for $2"
    touch -d '+1 hour' -- "$2"
    "${asks[@]}" >log 2>&1
    [[ -e built ]] || fail "$1 does not rebuild for $2"
}

# includes FILE: main.fx includes a new file with that name.
includes() {
    echo >"$1"
    effect shader
    cat <(echo "#include \"$1\"") shader >main.fx
}

test_depfiles_are_read_back() {
    local name
    # shellcheck disable=SC2016
    for name in 'a:b' 'a b' 'a#b' 'a$b' 'a%b' 'a[1]' 'a(b)' '水'; do
        includes "$name.fxh"
        tassel fx compile main.fx -o out.tfx --depfile out.d
        rebuilds make "$name.fxh"
        rebuilds ninja "$name.fxh"
    done
    includes 'a=b.fxh'
    tassel fx compile main.fx -o out.tfx --depfile out.d --ninja
    rebuilds ninja 'a=b.fxh'
}

test_a_name_that_no_depfile_holds_is_refused_before_any_output() {
    local name
    touch a1
    for name in 'a=b' 'a;b' 'a|b' 'a(b)' 'a[1]' $'a\tb'; do
        includes "$name"
        refused 1 "rename the file" tassel fx compile main.fx -o out.tfx --depfile out.d
    done
    effect main.fx
    refused 1 "as a pattern" tassel fx compile main.fx -o 'out%.tfx' --depfile out.d
    same "$(compgen -G 'out*' || true)" ""
}

run_tests
