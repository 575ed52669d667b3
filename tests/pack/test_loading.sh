# shellcheck shell=bash
# A Linux game that ran before it was packed runs after, with its libraries gone from where they were.
# shellcheck source=tests/pack/games.sh
source games.sh

# library PATH [OPTION...]: it has the function f.
library() {
    mkdir -p "$(dirname "$1")"
    cc -shared -fPIC -xc - -xnone -o "$1" -Wl,-soname,"${1##*/}" "${@:2}" <<<'int f(void) { return 0; }'
}

# Like SDL_LoadObject, libloader opens a plug-in from inside itself.
plug_in_game() {
    mkdir -p game libs
    cc -shared -fPIC -xc - -o libs/libloader.so "${loader_options[@]}" <<<'#include <dlfcn.h>
        void *load(const char *name) { return dlopen(name, RTLD_NOW); }'
    cc -xc - -o game/moonhop -Llibs -lloader "$@" <<<'void *load(const char *); int main(void) { return !load("libplug.so"); }'
    manifest moonhop 'search = libs'
}
loader_options=()

plays() {
    local dir
    dir=$(tassel pack pack.ini --format dir)
    rm -rf game libs
    "$dir/${1:-moon-hop.sh}"
    mv "$dir" played
}

test_appended_data_stays_where_it_was() {
    library libs/libf.so
    mkdir game
    cc -xc - -o game/moonhop -Llibs -lf <<<'int f(void); int main(void) { return f(); }'
    printf DATA >>game/moonhop
    cp game/moonhop before
    manifest moonhop 'search = libs'
    has "$(report)" "Must be started by moon-hop.sh"
    plays
    cmp before played/moonhop
}

test_a_library_opens_what_the_manifest_loads() {
    library libs/libplug.so
    # shellcheck disable=SC2016
    loader_options=('-Wl,--enable-new-dtags,-rpath,$ORIGIN/elsewhere')
    plug_in_game
    add 'loads = libplug.so'
    plays moonhop
}

test_an_inherited_run_path_stays_inherited() {
    library game/plugins/libplug.so
    # shellcheck disable=SC2016
    plug_in_game '-Wl,--disable-new-dtags,-rpath,$ORIGIN/plugins'
    plays moonhop
}

test_a_whole_run_path_is_searched_and_then_dropped() {
    library game/plugins/libplug.so
    plug_in_game "-Wl,--disable-new-dtags,-rpath,$PWD/game/plugins:$PWD/libs"
    manifest moonhop
    plays moonhop
    [[ $(readelf -d played/moonhop) != *"$PWD"* ]]
}

test_an_odd_loader_gives_way_to_the_usual_one() {
    local loader
    for loader in /nix/store/0123456789abcdef-glibc/lib/ld-linux-x86-64.so.2 /o/ld.so; do
        mkdir game
        cc -xc - -o game/moonhop -Wl,--dynamic-linker=$loader <<<'int main(void) { return 0; }'
        [[ $loader == /o/* ]] || printf DATA >>game/moonhop
        manifest moonhop
        plays
        [[ $loader == /o/* ]] || same "$(tail -c 4 played/moonhop)" DATA
        rm -r played
    done
    library game/libc.musl.so.1 -nostdlib
    cc -nostdlib -xc - -xnone game/libc.musl.so.1 -o game/moonhop -Wl,--dynamic-linker=/lib/ld-musl.so.1 \
        <<<'int f(void); void _start(void) { f(); }'
    has "$(report)" "/lib/ld-musl.so.1 is missing"
}

test_notes_name_what_is_opened() {
    linux_game
    library libs/libextra.so.2
    local json='[{"soname":["libextra.so.3","libextra.so.2"],"priority":"suggested"},{"soname":["libX11.so.6"]},
        {"soname":["libabsent.so"]},{"priority":"required","soname":["libvital.so"]}]'
    cat >note.s <<EOF
.section .note.dlopen,"a",@note
.balign 4
.long 4, 2f - 1f, 0x407c0c0a
.asciz "FDO"
1: .asciz "$(tr -d ' \n' <<<"${json//\"/\\\"}")"
2: .balign 4
EOF
    library game/libsdl.so note.s -Wl,-z,noexecstack
    rejected "libsdl.so -> libvital.so (loaded at run time)"
    library libs/libvital.so
    has "$(report)" "bundled       libextra.so.2"
    has "$(report)" "optional      libabsent.so"
    same "$(dpkg-deb -f "$(tassel pack pack.ini --format deb)" Recommends)" libx11-6
}

test_what_must_match_the_system_is_left_out() {
    linux_game
    local name names=(libglapi.so.0 libxcb-dri3.so.0 libdrm_radeon.so.1 libnss_dns.so.2 libGL.so.1.7.0 libharfbuzz.so.0)
    for name in "${names[@]}" libz.so.1; do
        library "game/$name"
    done
    ln -s libGL.so.1.7.0 game/libGL.so
    for name in "${names[@]}" libGL.so; do
        has "$(report)" "left out      $name"
    done
    library game/libfreetype.so.6
    add 'include = libglapi*'
    same "$(cd "$(tassel pack pack.ini --format dir)" && echo lib*.so*)" \
        "libfreetype.so.6 libglapi.so.0 libharfbuzz.so.0 libz.so.1"
}

test_licences_go_with_their_libraries() {
    linux_game
    mkdir -p maths/lib
    mv libs/libmaths.so maths/lib
    echo theirs >maths/COPYING
    echo "the game's own" >LICENSE
    add "search = maths/lib, $(dirname "$(cc -print-file-name=libdeflate.so.0)")" 'loads = libdeflate.so.0'
    cp "$(cc -print-file-name=libz.so.1)" game
    has "$(report)" "No licence was found for libengine.so"$'\n'
    plays
    same "$(cat played/licences/libmaths.so-COPYING)" theirs
    cmp played/licences/libz.so.1-copyright /usr/share/doc/zlib1g/copyright
    cmp played/licences/libdeflate.so.0-copyright /usr/share/doc/libdeflate0/copyright
}

test_an_archive_has_the_icon() {
    linux_game
    add "icon = $data/icon.png"
    tar -xf "$(tassel pack pack.ini --format tar)"
    is_png moon-hop-1.2.0/moon-hop.png
    desktop-file-validate moon-hop-1.2.0/moon-hop.desktop
}

run_tests
