# shellcheck shell=bash
# shellcheck source=tests/pack/games.sh
source games.sh

test_follows_libraries_of_libraries() {
    windows_game KERNEL32.dll api-ms-win-crt-math-l1-1-0.dll engine.dll
    pe game/Engine.dll delay:audio.dll engine.dll
    rejected "audio.dll is missing: moonhop.exe -> engine.dll -> audio.dll (delay import)"
    pe libs/Audio.dll ogg.dll
    pe libs/ogg.dll
    pe libs/unused.dll
    add 'search = libs'
    has "$(tassel pack pack.ini --check)" "system        KERNEL32.dll"
    [[ ! -e dist ]]
    tassel pack pack.ini --format dir
    same "$(cd dist/* && LC_ALL=C && echo *)" "Audio.dll Engine.dll moonhop.exe ogg.dll"
}

test_reads_every_binary_and_what_is_loaded() {
    windows_game
    add 'loads = steam_api64'
    pe game/plugins/mod.dll lua.dll
    rejected "plugins/mod.dll -> lua.dll"
    rejected "moonhop.exe -> steam_api64.dll (loaded at run time)"
    pe game/other/lua.dll
    rejected "Windows will not find other/lua.dll"
    mv game/other/lua.dll game
    pe game/steam_api64.dll
    tassel pack pack.ini --check
}

test_a_plug_in_does_not_look_beside_itself() {
    windows_game
    pe game/plugins/mod.dll lua.dll
    pe game/plugins/lua.dll
    rejected "Windows will not find plugins/lua.dll"
    pe game/plugins/editor.exe
    tassel pack pack.ini --check
    rm game/plugins/editor.exe
    printf SetDllDirectoryW | dd of=game/moonhop.exe bs=1 seek=3000 conv=notrunc status=none
    tassel pack pack.ini --check
}

test_the_rest_of_windows_gives_way_to_a_search() {
    windows_game xolehlp.dll WLDP.dll input.dll user32.dll
    tassel pack pack.ini --check
    pe libs/input.dll
    pe libs/user32.dll
    add 'search = libs'
    same "$(cd "$(tassel pack pack.ini --format dir)" && echo *)" "input.dll moonhop.exe"
}

test_knows_the_runtimes() {
    windows_game VCRUNTIME140.dll msvcr100.dll msvcr90.dll d3dx9_43.dll xinput1_3.dll xinput1_4.dll
    rejected "add [prerequisite vc14-x64]"
    local name
    for name in vc14-x64 vc2010-x64 vc2008-x64 directx xna4.0; do
        add "[prerequisite $name]" 'link = https://example.com'
    done
    tassel pack pack.ini --check
    has "$(report)" 'Runtimes\x64 has Version >= 14.36 (32-bit view)'
    has "$(report)" '%SYSTEM%\msvcr100.dll >= 10.0.40219 (64-bit view)'
    has "$(report)" 'amd64_microsoft.vc90.crt'
    has "$(report)" '%SYSTEM%\xinput1_3.dll exists'
    has "$(report)" 'system        xinput1_4.dll'
    has "$(report)" "nothing in the game needs the prerequisite 'xna4.0'"
}

test_xna() {
    mkdir game
    cp "$data/xna.exe" game
    manifest xna.exe
    has "$(report)" "GamerServices cannot be redistributed"
    has "$(report)" "Needs Microsoft .NET Framework 2.0 SP1"
    has "$(report)" 'v2.0.50727 has SP >= 1'
    has "$(report)" 'XNA\Framework\v2.0 has Installed >= 1 (32-bit view)'
    same "$(report | sed -n 's/^Needs.*\[prerequisite //p' | xargs)" "dotnet2.0] xna2.0]"
}

test_dotnet() {
    mkdir game
    cp "$data/invoke.exe" game
    manifest invoke.exe '[prerequisite dotnet4]' 'link = https://example.com'
    rejected "invoke.exe -> SDL2.dll (P/Invoke)"
    pe game/x64/SDL2.dll
    has "$(tassel pack pack.ini --check)" 'v4\Full has Release >= 461808'
    has "$(report)" "ignored       libSDL2.so.0"
}

test_debug_runtime() {
    windows_game ucrtbased.dll
    pe game/ucrtbased.dll
    rejected "it is a debug runtime"
}

test_mixed_architectures() {
    windows_game engine.dll
    pe game/engine.dll x86
    rejected "mixed architectures: engine.dll is for x86, not x64"
    windows_game
    has "$(tassel pack pack.ini --check 2>&1)" "warning: mixed architectures"
}

test_names_that_windows_refuses() {
    windows_game
    touch game/{A.txt,a.txt,É,é,aux.c,'what?','dot.',"$(printf '%0201d' 0)"}
    local part
    for part in "'A.txt' and 'a.txt' clash" "'É' and 'é' clash" "device's name" "character '?'" "ends in a dot" "too long"; do
        rejected "$part"
    done
    touch game/$'caf\xE9'
    rejected "not printable UTF-8"
}

test_cut_binaries() {
    local size
    linux_game
    pe whole.exe kernel32.dll
    for size in 2 70 300 4095; do
        head -c $size whole.exe >game/cut.dll
        rejected "cut.dll: error: this binary is cut short"
    done
    mv game/cut.dll whole.exe
    printf 'MZ is only how this text starts' >game/notes.txt
    tassel pack pack.ini --check
    truncate -s -1 game/moonhop
    rejected "moonhop: error: this binary is cut short"
}

test_symbol_versions() {
    linux_game
    has "$(report)" "Needs glibc $(readelf -V game/moonhop | grep -oP 'Name: GLIBC_\K[0-9.]+' | sort -V | tail -n 1) or later"
    maths() {
        cc -shared -fPIC -xc - -o libs/libmaths.so -Wl,--version-script=<(echo "$1 { maths; };") <<<'int maths(void) { return 1; }'
    }
    maths MATHS_2
    cc -shared -fPIC -xc - -o libs/libengine.so -Llibs -lmaths <<<'int maths(void); int engine(void) { return maths(); }'
    tassel pack pack.ini --check
    maths MATHS_1
    rejected "lib/libmaths.so is too old: moonhop -> libengine.so needs its version MATHS_2"
    rm libs/libmaths.so
    rejected "moonhop -> libengine.so -> libmaths.so"
}

test_what_a_fresh_windows_lacks() {
    local name
    for name in icu dxcore d3d8; do
        windows_game $name.dll
        rejected "$name.dll is missing"
    done
    rejected "list it in 'ignore'"
    windows_game vcruntime140_threadsd.dll
    rejected "it is a debug runtime"
    windows_game x86 d3d8.dll dbgcore.dll
    tassel pack pack.ini --check
}

test_minimum_of_a_known_runtime() {
    pe game/SDL2.dll d3dx9_43.dll
    cp "$data/invoke.exe" game
    local link='link = https://example.com'
    manifest invoke.exe '[prerequisite directx]' "$link" '[prerequisite dotnet4]' "$link" 'minimum = 4.8.1'
    has "$(tassel pack pack.ini --check)" 'Release >= 533320'
    sed -i 's/4.8.1/533320/' pack.ini
    rejected "takes a version such as 4.7.2"
    manifest invoke.exe '[prerequisite dotnet4]' "$link" '[prerequisite directx]' "$link" 'minimum = 9'
    rejected "has no version to compare"
}

test_what_provides_is_never_left_out() {
    local name
    for name in dotnet8 vc2008-x64; do
        windows_game mfc90.dll
        add "[prerequisite $name]" 'link = https://example.com' 'provides = mfc90.dll'
        rejected "needs a test"
    done
}

test_dos_programs_are_data() {
    windows_game
    printf 'MZ\x58\0\2\0%0594d' 0 >game/DOOR.EXE
    tassel pack pack.ini --check
    truncate -s -1 game/DOOR.EXE
    rejected "cut short"
}

test_references_to_a_program() {
    windows_game
    cp "$data"/{tool.exe,mod.dll} game
    has "$(report)" "bundled       tool.exe"
    mv game/tool.{exe,dll}
    pe game/tool.exe
    manifest tool.exe
    has "$(report)" "bundled       tool.dll"
}

test_a_facade_needs_nothing() {
    windows_game
    cp "$data/facade.dll" game
    tassel pack pack.ini --check
}

run_tests
