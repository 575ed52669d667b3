# shellcheck shell=bash
# The Windows build of the tool, under Wine in $WINEPREFIX, beside the native one: bash on_windows.sh TASSEL TASSEL.EXE.
# It has no optional library.
# shellcheck source=tests/pack/games.sh
source games.sh

export LC_ALL=C.UTF-8 WINEDEBUG=-all
windows_tool=$2
compiler=x86_64-w64-mingw32-gcc

there() {
    wine "$windows_tool" "$@"
}

real_game() {
    mkdir -p 'game/assets/Été 月' game/.git libs
    printf crater | tee game/assets/level.txt 'game/assets/Été 月/a.txt' game/assets/a.LOG >/dev/null
    "$compiler" -s -shared -xc - -o libs/Engine.dll <<<'int engine(void) { return 42; }'
    "$compiler" -s "$data/game.c" -o game/moonhop.exe libs/Engine.dll
    manifest moonhop.exe 'search = libs' 'exclude = *.{log,tmp}'
}

test_gives_the_same_report_and_bytes() {
    real_game
    cp "$data/invoke.exe" game
    add 'ignore = SDL2.dll' '[prerequisite dotnet4]' 'link = https://example.com'
    same "$(there pack pack.ini --check)" "$(tassel pack pack.ini --check)"
    tassel pack pack.ini --format dir,inno -o here
    there pack "z:${PWD//\//\\}\\pack.ini" --format dir,inno -o 'out 月\there'
    diff -r here 'out 月/there'
    same "$(stat -c %Y 'out 月'/there/*x64/moonhop.exe)" 946684800
    refused 1 "built without libdeflate" there pack pack.ini --format zip
}

test_packs_again_and_cleans_up() {
    real_game
    local dir
    dir=$(there pack pack.ini --format dir)
    mkdir dist/.tassel-1
    touch "$dir/mine.txt" dist/.tassel-1/{in-use,_0}
    rm -r game/assets/É*
    there pack pack.ini --format dir
    same "$(cd dist && find . -mindepth 1 -not -path './.made*' -printf '%f\n' | sort | xargs)" \
        "Engine.dll assets level.txt mine.txt moon-hop-1.2.0-windows-x64 moon-hop-1.2.0-windows-x64.kept moonhop.exe"
    [[ -e $dir.kept/mine.txt ]]
}

test_init() {
    real_game
    mkdir project
    there pack --init '.\game' -o 'project\pack.ini'
    has "$(cat project/pack.ini)" $'folder = ../game\nprogram = moonhop.exe\n'
}

# The command stands in for signtool, and hands over a file that was signed here.
test_icon_and_signing() {
    real_game
    openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=Throwaway -keyout key.pem -out cert.pem 2>/dev/null
    add "icon = $data/icon.png"
    cp "$(tassel pack pack.ini --format dir)/moonhop.exe" iconed.exe
    wrestool -x --raw -t 3 -n 7 iconed.exe >square.png
    manifest moonhop.exe 'search = libs' 'icon = square.png'
    local dir
    dir=$(there pack pack.ini --format dir -o plain)
    has "$(wrestool -l "$dir/moonhop.exe")" group_icon
    same "$(cd "$dir" && wine moonhop.exe)" $'crater 42\r'

    osslsigncode sign -certs cert.pem -key key.pem -in iconed.exe -out signed.exe >/dev/null
    add 'sign = copy /b /y signed.exe {file}'
    cmp signed.exe "$(there pack pack.ini --format dir -o 'signed 月')/moonhop.exe"
    manifest moonhop.exe 'search = libs' 'sign = cmd /c exit 3'
    refused 1 "the 'sign' command failed" there pack pack.ini --format dir
}

run_tests
