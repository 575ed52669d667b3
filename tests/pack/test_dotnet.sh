# shellcheck shell=bash
# .NET on both systems. The assemblies of data/ name what FNA, MonoGame and SharpDX do.
# shellcheck source=tests/pack/games.sh
source games.sh

# missing: the names that the report gives as that.
missing() {
    report | awk '$1 == "missing" { print $2 }' | xargs
}

elf() {
    local path
    for path in "$@"; do
        mkdir -p "$(dirname "$path")"
        cc -shared -fPIC -xc - -o "$path" <<<'int f;'
    done
}

# core_game LAUNCHER FRAMEWORKS: the launcher starts tool.dll.
core_game() {
    mkdir -p game
    cp "$data/tool.exe" game/tool.dll
    echo "{ \"runtimeOptions\": { \"tfm\": \"net8.0\", $2 } }" >game/tool.runtimeconfig.json
    case $1 in
    tool.exe) pe game/tool.exe kernel32.dll ;;
    tool) cc -xc - -o game/tool <<<'int main(void) { return 0; }' ;;
    esac
    manifest "$1"
}
shared='"framework": { "name": "Microsoft.NETCore.App", "version": "8.0.0" }'
included='"includedFrameworks": [{ "name": "Microsoft.NETCore.App", "version": "8.0.15" }]'

test_a_shared_runtime_on_windows() {
    core_game tool.exe "$shared"
    pe game/runtimes/win-arm64/native/a.dll absent.dll
    mkdir -p game/runtimes/unix/lib
    cp "$data/invoke.exe" game/runtimes/unix/lib/b.dll
    same "$(report | grep -c error)" 1
    rejected "add [prerequisite dotnet8] with 'file'"
    add '[prerequisite dotnet8]' 'link = https://example.com'
    has "$(tassel pack pack.ini --check)" 'dotnet\shared\Microsoft.NETCore.App\8.0.* exists (64-bit view)'
    core_game tool.exe '"frameworks": [{ "name": "Microsoft.NETCore.App", "version": "9.0.0" },
        { "version": "9.0.0", "name": "Microsoft.WindowsDesktop.App" }]'
    same "$(report | sed -n 's/^Needs.*\[prerequisite //p')" "dotnet9-desktop]"
    add '[prerequisite mine]' 'link = https://example.com' 'exists = C:\a' 'provides = System.*, mscorlib.dll'
    tassel pack pack.ini --check
    rm game/tool.dll
    same "$(missing)" tool.dll
}

test_a_shared_runtime_on_linux() {
    core_game tool "$shared"
    rejected "add [prerequisite dotnet8] with 'package = dotnet-runtime-8.0'"
    manifest tool.dll '[prerequisite dotnet8]'
    has "$(dpkg-deb -f "$(tassel pack pack.ini --format deb)" Depends)" dotnet-runtime-8.0
    has "$(cat "$(tassel pack pack.ini --format dir)/moon-hop.sh")" "exec dotnet './tool.dll'"
}

test_self_contained() {
    core_game tool "$included"
    same "$(missing)" "mscorlib.dll libhostfxr.so libhostpolicy.so libcoreclr.so libclrjit.so System.Private.CoreLib.dll"
    elf game/lib{hostfxr,hostpolicy,coreclr,clrjit}.so liblttng-ust.so.0
    cc -shared -xc /dev/null -o game/libcoreclrtraceptprovider.so -Wl,--no-as-needed -L. -l:liblttng-ust.so.0
    # A class library's own needs are not followed.
    cp "$data/FNA.dll" game/mscorlib.dll
    cp "$data/FNA.dll" game/System.Private.CoreLib.dll
    has "$(tassel pack pack.ini --check)" "optional      liblttng-ust.so.0"
    has "$(dpkg-deb -f "$(tassel pack pack.ini --format deb)" Depends)" "| libicu72 |"
}

test_a_single_file() {
    mkdir game
    echo "{ $shared }" >config.json
    pe game/tool.exe kernel32.dll
    "$make_pe" game/tool.exe single-file config.json "$data/FNA.dll"
    manifest tool.exe
    has "$(report)" "[prerequisite dotnet8]"
    same "$(missing)" "FNA3D.dll SDL3.dll FAudio.dll"
}

test_fna_on_windows() {
    windows_game kernel32.dll
    cp "$data/FNA.dll" game
    add '[prerequisite dotnet4]' 'link = https://example.com'
    same "$(missing)" "FNA3D.dll SDL3.dll FAudio.dll"
    pe game/x64/FNA3D.dll SDL2.dll
    pe game/x64/SDL2.dll
    pe game/x64/FAudio.dll
    tassel pack pack.ini --check
    touch game/intro.ogv
    same "$(missing)" libtheorafile.dll
}

test_fna_on_mono() {
    mkdir game
    cp "$data"/{tool.exe,FNA.dll} game
    cat >game/FNA.dll.config <<'EOF'
<configuration>
  <dllmap dll="FNA3D" os="linux,freebsd" target="libFNA3D.so.0"/>
  <dllmap dll="FNA3D" os="osx" target="libFNA3D.0.dylib"/>
  <dllmap target='libSDL2-2.0.so.0' os='!windows,osx' dll='SDL2' />
  <!-- <dllmap dll="FAudio" target="libWrong.so"/> -->
</configuration>
EOF
    manifest tool.exe '[linux]'
    same "$(missing)" "libFNA3D.so.0 libSDL3.so libFAudio.so"
    rejected "add [prerequisite mono]"
    elf game/lib64/{libFNA3D.so.0,libSDL2-2.0.so.0} libs/libFAudio.so
    add 'search = libs' '[prerequisite mono]'
    same "$(dpkg-deb -f "$(tassel pack pack.ini --format deb)" Architecture)" "$(dpkg --print-architecture)"
    local launcher
    launcher=$(tassel pack pack.ini --format dir)/moon-hop.sh
    # shellcheck disable=SC2016
    printf '#!/bin/sh\necho "$1 $LD_LIBRARY_PATH"\n' | install -D /dev/stdin bin/mono
    has "$(PATH=$PWD/bin:$PATH "$launcher")" "./tool.exe $PWD/${launcher%/*}/lib64:"
}

test_monogame_opens_sdl_and_openal() {
    core_game tool.exe "$shared"
    cp "$data/tool.exe" game/MonoGame.Framework.dll
    same "$(missing)" "SDL2.dll soft_oal.dll"
    pe game/runtimes/win-x64/native/SDL2.dll
    pe game/runtimes/win-x86/native/soft_oal.dll x86
    same "$(missing)" soft_oal.dll
    rm game/tool.exe
    core_game tool "$shared"
    same "$(missing)" "libSDL2-2.0.so.0 libopenal.so.1"
}

test_sharpdx_needs_only_windows() {
    windows_game
    cp "$data/SharpDX.dll" game
    add '[prerequisite dotnet4]' 'link = https://example.com'
    tassel pack pack.ini --check
}

test_a_native_linux_game_may_carry_assemblies() {
    linux_game
    cp "$data/invoke.exe" game/editor.exe
    tassel pack pack.ini --check
}

run_tests
