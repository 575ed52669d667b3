# shellcheck shell=bash
# Runs real installers under Wine, in $WINEPREFIX: bash wine.sh TASSEL. A 32-bit program that cannot start still exits
# with 0, so every step looks at effects. FORMAT=inno (with ISCC on PATH) and MINGW=i686 need a 32-bit Wine.
# shellcheck source=tests/pack/games.sh
source games.sh

export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe='
format=${FORMAT:-nsis}
compiler=${MINGW:-x86_64}-w64-mingw32-gcc
drive=$WINEPREFIX/drive_c
entry='Software\Microsoft\Windows\CurrentVersion\Uninstall\moon-hop'
# shellcheck disable=SC2016
odd_file='Tom'\''s $INSTDIR ${NSISDIR} $%PATH%; #{app} é月.txt'
if [[ $format == nsis ]]; then
    silent=(/S) folder_option=/D= uninstaller=uninstall.exe in_use=3 unmet=4 broken=2 taken=6 stuck=3
else
    silent=(/VERYSILENT /SUPPRESSMSGBOXES /NORESTART /RESTARTEXITCODE=3010) folder_option=/DIR=
    uninstaller=unins000.exe in_use=7 unmet=7 broken=5 taken=7 stuck=5 entry+=_is1
fi

# Wine links a user's Desktop to the real one, which must get no shortcuts.
for desktop in "$drive"/users/*/Desktop; do
    [[ ! -L $desktop ]] || { rm "$desktop" && mkdir "$desktop"; }
done

real_game() {
    mkdir -p game/assets game/empty libs
    printf one >game/assets/level.txt
    touch "game/$odd_file"
    "$compiler" -s -shared -xc - -o libs/maths.dll <<<'int maths(void) { return 41; }'
    "$compiler" -s -shared -xc - -o game/engine.dll -Llibs -lmaths <<<'int maths(void); int engine(void) { return maths() + 1; }'
    "$compiler" -s "$data/game.c" -o game/moonhop.exe -Lgame -lengine
    manifest moonhop.exe 'search = libs'
}

# set_up CODE [OPTION...]: packs and installs. Wine passes an exit code on modulo 256.
set_up() {
    local code=0
    rm -rf dist "$drive/log.txt"
    tassel pack pack.ini --format "$format" >/dev/null
    wine dist/*setup.exe "${silent[@]}" "${@:2}" || code=$?
    same "exit code $code" "exit code $(($1 % 256))"
}

wait_until() {
    local tries
    for ((tries = 0; tries < 300; tries++)); do
        "$@" && return
        sleep 0.1
    done
    fail "this never held: $*"
}

lacks_entry() {
    ! wine reg query "$1\\$entry" >/dev/null
}

# uninstall FOLDER ROOT: the uninstaller returns before it is done.
uninstall() {
    wine "$1/$uninstaller" "${silent[@]}"
    wait_until lacks_entry "$2"
    wait_until test ! -e "$1/$uninstaller"
}

shortcuts() {
    find "$drive" -name '*.lnk' | sort
}

listing() {
    (cd "$1" && find . -mindepth 1 | sort | paste -sd' ')
}

test_life_of_a_game() {
    local home=$drive/Shared
    real_game
    mkdir -p game/old "$home"
    cp libs/maths.dll game/old/stale-é.dll
    echo mine >"$home/mine.txt"
    set_up 0 "$folder_option"'C:\Shared'
    [[ -e $home/$odd_file && -e $home/old/stale-é.dll && -d $home/empty ]]
    same "$(shortcuts | wc -l)" 2
    wine start /wait /unix "$(shortcuts | head -n 1)"
    wait_until test -s "$home/assets/save.txt"

    rm -r game/old "$home/assets/save.txt"
    printf two >game/assets/level.txt
    version=1.3.0 awkward_manifest moonhop.exe 'search = libs' "icon = $data/icon.png" 'formerly = Example Games'
    touch "$home/stay"
    (cd "$home" && exec wine moonhop.exe stay >/dev/null) &
    wait_until test -s "$home/assets/save.txt"
    set_up "$in_use"
    same "$(cat "$home/assets/level.txt")" one
    [[ -e $home/old/stale-é.dll ]]
    rm "$home/stay"
    wait $!

    set_up 0
    same "$(cat "$home/assets/level.txt")" two
    [[ ! -e $home/old ]]
    same "$(shortcuts | grep -c 'Tom.s') of $(shortcuts | wc -l)" "2 of 2"
    wine reg export "HKCU\\$entry" entry.reg /y >/dev/null
    local quoted=${awkward//\\/\\\\}
    has "$(iconv -f UTF-16 entry.reg)" "\"DisplayName\"=\"${quoted//\"/\\\"}\""
    has "$(iconv -f UTF-16 entry.reg)" "\"Publisher\"=\"${quoted//\"/\\\"}\""
    has "$(iconv -f UTF-16 entry.reg)" '"DisplayVersion"="1.3.0"'

    uninstall "$home" HKCU
    same "$(listing "$home")" "./assets ./assets/save.txt ./mine.txt"
    same "$(shortcuts)" ""
}

# put PATH TEXT [PATH TEXT]...
put() {
    while (($#)); do
        mkdir -p "$(dirname "$1")"
        printf %s "$2" >"$1"
        shift 2
    done
}

# Each file of a folder with its text, apart from the installer's own.
contents() {
    (cd "$1" && find . -type f -not -name 'unins*' -not -name '*.files' -printf '%P\n' | LC_ALL=C sort |
        while read -r file; do echo "$file=$(tr -dc 'a-z0-9' <"$file" | tail -c 8)"; done | paste -sd' ')
}

# Text files will do for a game that is never started.
text_game() {
    rm -rf game
    mkdir game
    "$compiler" -s -xc - -o game/moonhop.exe <<<'int main(void) { return 0; }'
    printf %8s "${version:-1.2.0}" | tr -c 0-9 x >>game/moonhop.exe
    (cd game && put "$@")
    manifest moonhop.exe
}

installed_version() {
    wine reg query "HKCU\\${1:-$entry}" /v DisplayVersion | awk '/DisplayVersion/ { print $3 }' | tr -d '\r'
}

test_changed_files_are_never_lost() {
    local home=$drive/Changed
    text_game settings.ini a saves/1.sav a mod.txt a level.txt a same.txt a dropped.txt a stale.txt a swap a dir/x a
    set_up 0 "$folder_option"'C:\Changed'
    (cd "$home" && put settings.ini mine saves/1.sav mine mod.txt mine level.txt mine dropped.txt mine added.txt mine)
    chmod a-w "$home/settings.ini"
    version=2.0 text_game settings.ini b saves/1.sav a mod.txt a level.txt b same.txt b added.txt b swap/x b dir b
    set_up 0
    same "$(contents "$home")" "added.txt=b added.txt.kept=mine dir=b dropped.txt=mine level.txt=b level.txt.kept=mine \
mod.txt=mine moonhop.exe=xxxxx2x0 same.txt=b saves/1.sav=mine settings.ini=mine swap/x=b"
    put "$home/same.txt" c
    uninstall "$home" HKCU
    same "$(contents "$home")" "added.txt.kept=mine dropped.txt=mine level.txt.kept=mine mod.txt=mine same.txt=c \
saves/1.sav=mine settings.ini=mine"
    rm -rf "$home"
}

# The state of a folder that an install which fails must leave as it was.
state() {
    (cd "$1" && find . | sort && find . -type f -exec cksum {} + | sort)
    installed_version
    shortcuts
}

test_a_failed_upgrade_changes_nothing() {
    local home=$drive/Whole before
    text_game a.txt a m.txt a z.txt a old/stale.txt a
    mkdir game/empty
    set_up 0 "$folder_option"'C:\Whole'

    # A folder of the player's is in the way of a new file, which only shows once others have moved.
    put "$home/n.txt/mine" mine
    before=$(state "$home")
    version=2.0 text_game a.txt b m.txt b n.txt b z.txt b zz/deep/new.txt b
    set_up "$stuck"
    diff <(state "$home") - <<<"$before"
    rm -r "$home/n.txt"
    before=$(state "$home")

    # A limit on file size fails a write as a full disk does.
    head -c 9000000 /dev/zero >game/big
    tassel pack pack.ini --format "$format" -o big >/dev/null
    local code=0
    (trap '' XFSZ && ulimit -f 8000 && wine big/*setup.exe "${silent[@]}") || code=$?
    holds "$code == $broken || $code == $stuck"
    diff <(state "$home") - <<<"$before"
    uninstall "$home" HKCU
    wait_until test ! -e "$home"
}

many() {
    local number
    for number in {100..399}; do
        printf %s "$1" >"game/$number.txt"
    done
}

# kill_upgrade CONDITION...: cuts off the setup in next/ once the condition holds. Files move in reverse order of name.
kill_upgrade() {
    wine next/*setup.exe "${silent[@]}" &
    until "$@"; do
        kill -0 $!
    done
    wineserver -k
    wait $! || true
    wineserver -w
    wineserver -p
    [[ -e $home/moon-hop.setup/begun && -e $home/$uninstaller ]]
}

test_a_killed_upgrade_is_undone() {
    local home=$drive/Killed before
    text_game
    many a
    set_up 0 "$folder_option"'C:\Killed'
    before=$(state "$home")
    version=2.0 text_game
    many b
    tassel pack pack.ini --format "$format" -o next >/dev/null
    kill_upgrade test ! -e "$home/390.txt"
    has "$(grep -a -A3 'RunOnce]' "$WINEPREFIX/user.reg")" setup.exe

    # Any later setup first restores the old version, as this one that then stops shows.
    add '[prerequisite linked]' 'link = https://example.com' 'exists = C:\none'
    rm -r next
    set_up "$unmet"
    diff <(state "$home") - <<<"$before"
    uninstall "$home" HKCU
}

# Leaves $home half upgraded, and with files that the player has written since.
play_after_a_killed_upgrade() {
    text_game z.sav a zlevel.txt a zdir/x a
    many a
    set_up 0 "${folder_option}C:\\${home##*/}"
    version=2.0 text_game z.sav b zlevel.txt b zsave.dat b zdir b y.txt b
    many b
    tassel pack pack.ini --format "$format" -o next >/dev/null
    kill_upgrade test -e "$home/y.txt"
    (cd "$home" && put z.sav mine zlevel.txt mine zsave.dat mine zdir mine 100.txt mine)
}

# A file that a program has open cannot be renamed.
set_up_while_open() {
    (cd "$home" && exec wine "$OLDPWD/hold.exe" "$1") &
    wait_until test -e "$home/held"
    set_up "$in_use"
    rm "$home/held"
    wait $!
}

test_what_is_written_after_a_kill_outlasts_the_next_setup() {
    local home=$drive/Played
    "$compiler" -s -xc - -o hold.exe <<<'#include <stdio.h>
        #include <windows.h>
        int main(int count, char **words) {
            if (!fopen(words[1], "r") || fclose(fopen("held", "w"))) return 1;
            while (GetFileAttributesA("held") != INVALID_FILE_ATTRIBUTES) Sleep(50);
        }'
    play_after_a_killed_upgrade
    set_up_while_open y.txt
    set_up_while_open zlevel.txt
    add '[prerequisite linked]' 'link = https://example.com' 'exists = C:\none'
    set_up "$unmet"
    same "$(cat "$home"/???.txt | tr -d a) $(cat "$home"/???.txt | wc -c)" " 300"
    same "$(contents "$home" | sed -E 's/[0-9]{3}\.txt=a //g')" "100.txt.kept=mine moonhop.exe=xxx1x2x0 z.sav=mine \
zdir.kept=mine zdir/x=a zlevel.txt=a zlevel.txt.kept=mine zsave.dat=mine"
    wine next/*setup.exe "${silent[@]}"
    same "$(contents "$home" | sed -E 's/[0-9]{3}\.txt=b //g')" "100.txt.kept=mine moonhop.exe=xxxxx2x0 y.txt=b \
z.sav=mine zdir=b zdir.kept=mine zlevel.txt=b zlevel.txt.kept=mine zsave.dat=mine"
    uninstall "$home" HKCU
}

test_what_is_written_after_a_kill_outlasts_an_uninstall() {
    local home=$drive/Removed
    play_after_a_killed_upgrade
    uninstall "$home" HKCU
    same "$(contents "$home")" "100.txt.kept=mine z.sav=mine zdir.kept=mine zlevel.txt.kept=mine zsave.dat=mine"
}

test_another_publishers_game_is_left_alone() {
    # Wine would put quotes around a folder with a space, and nsis takes none.
    local first second before code=0 title=Moon-Hop
    text_game data.txt first
    set_up 0
    first=$(dirname "$(find "$drive/users" -name moonhop.exe)")
    before=$(snapshot "$first"/*)
    version=0.5 publisher='Somebody Else' text_game data.txt second
    set_up "$taken" "$folder_option$(winepath -w "$first")"
    set_up 0
    second="$first (Somebody Else)"
    version=0.6 publisher='Somebody Else' text_game data.txt third
    set_up 0
    same "$(contents "$second")" "data.txt=third moonhop.exe=xxxxx0x6"
    same "$(installed_version) $(installed_version "${entry/moon-hop/moon-hop~2}")" "1.2.0 0.6"
    same "$(shortcuts | wc -l)" 4
    entry=${entry/moon-hop/moon-hop~2} uninstall "$second" HKCU
    same "$(snapshot "$first"/*)" "$before"
    same "$(shortcuts | wc -l)" 2
    uninstall "$first" HKCU

    put "$drive/Other/moonhop.exe" theirs
    wine dist/*setup.exe "${silent[@]}" "$folder_option"'C:\Other' || code=$?
    holds "$code == $taken || $code == $stuck"
    same "$(listing "$drive/Other") $(contents "$drive/Other")" "./moonhop.exe moonhop.exe=theirs"
}

install_with_1_0() {
    tar -C "$drive" -xf "$data/installed-by-1.0/$format.tar.gz" --transform "s|^users/[^/]*|users/$(id -un)|"
    wine reg import "$(winepath -w "$data/installed-by-1.0/$format.reg")"
}

test_upgrades_what_release_1_0_left() {
    local home=$drive/Old
    install_with_1_0
    (cd "$home" && put settings.ini mine level.txt mine dropped.txt mine)
    version=2.0 text_game settings.ini b level.txt b same.txt b
    set_up 0
    same "$(contents "$home")" "dropped.txt.kept=mine level.txt=b level.txt.kept=mine moonhop.exe=xxxxx2x0 same.txt=b \
settings.ini=mine"
    same "$(installed_version)" 2.0
    uninstall "$home" HKCU
    same "$(listing "$home")" "./dropped.txt.kept ./level.txt.kept ./settings.ini"
    rm -r "$home"
    same "$(shortcuts)" ""
}

# Neither the shortcut nor the times tell what has changed, as after a copy to another disk.
test_no_data_of_release_1_0_stays_on_a_guess() {
    local home=$drive/Old
    install_with_1_0
    shortcuts | xargs -d '\n' rm -f
    (cd "$home" && put config/items.json a gfx/underscore.png a saves/1.dat mine old.sav mine settings.ini mine)
    printf 'F%s\r\n' 'config\items.json' 'gfx\underscore.png' 'saves\1.dat' old.sav |
        iconv -t UTF-16LE >>"$home/moon-hop.files"
    touch -d 2001-01-01 "$home/moon-hop.files"
    version=2.0 text_game config/items.json b gfx/underscore.png b saves/1.dat b settings.ini b
    set_up 0
    same "$(contents "$home" | tr ' ' '\n' | grep -v '\.kept=' | paste -sd' ')" \
        "config/items.json=b gfx/underscore.png=b moonhop.exe=xxxxx2x0 old.sav=mine saves/1.dat=mine settings.ini=mine"
    same "$(cat "$home"/{config/items.json,gfx/underscore.png}.kept)" aa
    [[ -e $home/dropped.txt.kept ]]
    uninstall "$home" HKCU
    rm -r "$home"
}

# mock NAME CODE [LINE...]
mock() {
    add "[prerequisite $1]" 'file = mock.exe' "arguments = $1 $2" "${@:3}"
}

test_prerequisites_for_all_users() {
    local key='registry = HKLM\Software\Mock' home="$drive/Program Files/Moon Hop"
    real_game
    "$compiler" -s "$data/prerequisite.c" -o mock.exe
    wine reg add 'HKLM\Software\Mock' /v Version /d v1.10.0 /f /reg:32 >/dev/null
    wine reg add 'HKLM\Software\Mock' /v SP /t REG_DWORD /d 1 /f /reg:32 >/dev/null
    mock failing 1603 "$key" 'value = None'
    mock later 0 "$key" 'value = None'
    set_up "$unmet" /AllUsers
    same "$(cat "$drive/log.txt")" "failing "
    [[ ! -e $home ]]

    manifest moonhop.exe 'search = libs' '[prerequisite linked]' 'link = https://example.com' 'exists = C:\none'
    set_up "$unmet" /AllUsers
    [[ ! -e $home ]]

    manifest moonhop.exe 'search = libs'
    mock absent 0 "$key" 'value = None'
    mock present 1 "$key" 'value = Version' 'minimum = 1.9' 'view = 32'
    mock too-old 1638 "$key" 'value = Version' 'minimum = 1.11' 'view = 32'
    mock has-pack 1 "$key" 'value = SP' 'minimum = 1' 'view = 32'
    mock lacks-pack 0 "$key" 'value = SP' 'minimum = 2' 'view = 32'
    mock other-view 0 "$key" 'value = SP' 'view = 64'
    mock has-file 1 'exists = %SYSTEM%\kernel32.dll' 'minimum = 5.0'
    mock has-match 1 'exists = %WINDIR%\syst*'
    mock old-file 0 'exists = %SYSTEM%\kernel32.dll' 'minimum = 99'
    mock restart 3010 'exists = %SYSTEM%\none.dll' 'order = 1'
    set_up 3010 /AllUsers
    same "$(cat "$drive/log.txt")" "restart absent too-old lacks-pack other-view old-file "
    same "$(cd "$home" && wine moonhop.exe)" $'one 42\r'
    rm "$home/assets/save.txt"
    wine reg query "HKLM\\$entry" >/dev/null
    lacks_entry HKCU
    uninstall "$home" HKLM
    wait_until test ! -e "$home"
    same "$(shortcuts)" ""
}

run_tests
