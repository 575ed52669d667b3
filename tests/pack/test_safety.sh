# shellcheck shell=bash
# What must never be shipped, dropped or deleted.
# shellcheck source=tests/pack/games.sh
source games.sh

# The files of the dir package.
packed() {
    find "$(tassel pack pack.ini --format dir 2>/dev/null)" -type f -printf '%P\n' | LC_ALL=C sort | paste -sd' '
}

test_private_files_are_left_out_and_listed() {
    windows_game kernel32.dll
    mkdir -p game/{.git,data/.svn,.vscode,a.dSYM}
    local private=(.git data/.svn .vscode a.dSYM .env .env.local id_ed25519 sign.PFX game.pdb game.debug notes.txt~) name
    touch game/{.git,data/.svn,.vscode,a.dSYM}/x "${private[@]/#/game/}"
    openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=a -keyout game/data/innocent.txt -out game/cert.pem 2>/dev/null
    openssl pkey -in game/data/innocent.txt -outform DER -out game/binary.key
    openssl x509 -in game/cert.pem -outform DER -out game/cert.der
    printf '{"private_key": "%s"}' "$(awk '{ printf "%s\\n", $0 }' game/data/innocent.txt)" >game/account.json
    openssl pkcs8 -topk8 -in game/data/innocent.txt -outform DER -passout pass:a -out game/locked.key
    tr '\n' ' ' <game/data/innocent.txt >game/one-line.txt
    { printf '\xFF\xFE' && iconv -t UTF-16LE game/data/innocent.txt; } >game/wide.txt
    echo TOKEN=1 >game/prod.env
    ln -s .env game/linked
    printf 'KEY V1' >game/chitin.key
    printf '\0sky=1' >game/sky.env
    printf %s 'header = "-----BEGIN RSA PRIVATE KEY-----\n"' >game/pem.lua
    same "$(packed)" "cert.der cert.pem chitin.key moonhop.exe pem.lua sky.env"
    for name in "${private[@]}" data/innocent.txt binary.key locked.key one-line.txt wide.txt account.json prod.env linked; do
        has "$(report)" "left out      $name ("
    done
    has "$(tassel pack pack.ini --format zip 2>&1)" "game.pdb is left out (debug symbols)"
    add 'include = *.pdb, .vscode, data/innocent.txt'
    same "$(packed)" ".vscode/x cert.der cert.pem chitin.key data/innocent.txt game.pdb moonhop.exe pem.lua sky.env"
}

test_the_program_is_never_private() {
    linux_game
    mv game/moonhop game/moonhop.debug
    manifest moonhop.debug 'search = libs'
    has "$(packed)" moonhop.debug
}

test_an_exclusion_works_or_is_respelled() {
    windows_game
    mkdir -p game/data/saves
    touch game/{a.map,a.log,secret.txt,'b [old].txt',data/saves/1,data/x.tmp}
    local typed better gone
    while IFS='>' read -r typed better gone; do
        manifest moonhop.exe "exclude = $typed"
        if [[ -n $better ]]; then
            rejected "write 'exclude = $better'"
            manifest moonhop.exe "exclude = $better"
        fi
        [[ " $(packed) " != *" $gone "* && $(packed) == *moonhop.exe* ]] || fail "$typed ships $gone"
        rm -r dist
    done <<EOF
*.{map,log}>>a.log
*.{map, log}, secret.txt>>a.log
b [old].txt>>[old].txt
data/**/x.tmp>>data/x.tmp
data\\saves\\*>>data/saves/1
*.map *.log>*.map, *.log>a.log
*.map;*.log>*.map, *.log>a.log
*.pdb | .log>*.pdb, *.log>a.log
"*.{map,log}, tmp">*.{map,log}, *.tmp>a.map
["*.map"]>*.map>a.map
*.map # symbols>*.map>a.map
.map>*.map>a.map
tmp>*.tmp>data/x.tmp
.*\\.log\$>*.log>a.log
game/secret.txt>/secret.txt>secret.txt
..\\game\\data>/data>data/x.tmp
$PWD/game/secret.txt>/secret.txt>secret.txt
saves/1>**/saves/1>data/saves/1
EOF
    manifest moonhop.exe 'exclude = *.txt, !secret.txt'
    rejected "write 'include = secret.txt'"
    manifest moonhop.exe 'exclude = *.txt, secert.dat, .git' 'include = secret.txt'
    has "$(packed)" "moonhop.exe secret.txt"
    same "$(report | grep warning)" "tassel: warning: 'exclude = secert.dat' names nothing in game"
}

test_packing_again_deletes_only_its_own_files() {
    windows_game
    mkdir game/old
    echo default | tee game/{settings.ini,old/stale.txt} >/dev/null
    local dir zip=dist/moon-hop-1.2.0-windows-x64.zip
    dir=$(tassel pack pack.ini --format dir,zip | head -n 1)
    mkdir "$dir"/{.git,saves}
    echo mine | tee "$dir"/{settings.ini,saves/1,old/mine.txt,added.txt} "$zip" >/dev/null
    rm -r game/old
    echo theirs >game/added.txt
    has "$(tassel pack pack.ini --format dir,zip 2>&1)" "was moved from $dir to $dir.kept"
    same "$(cd "$dir" && find . -mindepth 1 -printf '%P\n' | LC_ALL=C sort | xargs)" \
        "added.txt moonhop.exe settings.ini"
    same "$(cat "$dir"/{settings.ini,added.txt} | xargs)" "default theirs"
    same "$(cat "$dir".kept/{settings.ini,saves/1,old/mine.txt,added.txt} "$zip.kept" | xargs)" "mine mine mine mine mine"
    [[ -d $dir.kept/.git && ! -e $dir.kept/old/stale.txt ]]
    rm -r dist/*.kept
    echo more >game/settings.ini
    tassel pack pack.ini --format dir,zip
    same "$(echo dist/*)" "$dir $zip"
}

test_replaces_a_folder_that_has_no_record() {
    windows_game
    touch game/stale.txt
    local dir
    dir=$(tassel pack pack.ini --format dir)
    rm -r dist/.made-by-tassel game/stale.txt
    touch "$dir/mine.txt"
    same "$(packed)" "moonhop.exe"
    same "$(ls "$dir.kept")" mine.txt
}

test_the_games_own_files_in_the_output_folder() {
    windows_game
    mkdir game/dist
    touch game/dist/ui.js
    tassel pack pack.ini --format zip,dir -o game/dist
    version=1.3 manifest moonhop.exe
    tassel pack pack.ini --format zip -o game/other/out
    tassel pack pack.ini --format zip -o game/dist
    same "$(unzip -Z1 game/dist/*1.3*.zip | grep -v '/$' | xargs)" "moon-hop-1.3/dist/ui.js moon-hop-1.3/moonhop.exe"
    has "$(tassel pack pack.ini --format zip -o game/dist 2>&1)" "dist/ui.js lies in an output folder"
}

test_packages_are_known_by_the_games_id() {
    windows_game
    mkdir game/{dlc,old}
    touch game/dlc/pack-1-linux-x64.pak game/old/moon-hop-1.0-{windows-x64.zip,setup.exe} game/ship.obj
    add 'exclude = obj'
    tassel pack pack.ini --format zip -o game/dlc
    same "$(packed)" "dlc/pack-1-linux-x64.pak moonhop.exe ship.obj"
    has "$(report)" "old/moon-hop-1.0-setup.exe (a package of this game)"
}

test_both_licences_are_kept() {
    windows_game
    echo ours >LICENSE.txt
    echo theirs >game/license.txt
    add 'licence = LICENSE.txt'
    same "$(packed)" "license.txt moon-hop-LICENSE.txt moonhop.exe"
    echo ours >game/license.txt
    same "$(packed)" "license.txt moonhop.exe"
}

test_cleans_up_after_a_killed_run_and_not_a_live_one() {
    start_long_run
    kill -STOP $!
    rm game/big
    mkdir dist/.tassel-backup
    tassel pack pack.ini --format zip
    local before=(dist/.tassel-*)
    kill -KILL $!
    wait $! 2>/dev/null || true
    same "${#before[@]}" 2
    tassel pack pack.ini --format zip
    same "$(echo dist/.tassel-*)" dist/.tassel-backup
}

test_check_reports_each_limit() {
    windows_game
    truncate -s 2200M game/big
    has "$(report)" "past the 2 GB limit of nsis"
    tassel pack pack.ini --check --format zip,inno
    rm game/big
    touch game/moon-hop.files
    has "$(report)" "needs the name 'moon-hop.files'"
    printf 'caf\xE9' >terms.txt
    rm game/moon-hop.files
    add 'licence = terms.txt'
    refused 1 "" tassel pack pack.ini
    has "$(report)" "terms.txt"
    rm -r game
    linux_game
    truncate -s 10G game/big
    has "$(report)" "past the 9.9 GB limit of deb"
    rejected "limit of deb"
}

test_a_deb_replaces_only_its_own_publishers_package() {
    linux_game
    mkdir -p root/var/lib/dpkg other/{DEBIAN,bin}
    touch other/bin/theirs
    other_package() {
        printf 'Package: moon-hop\nVersion: 0.5\nArchitecture: all\nMaintainer: %s\nDescription: a\n' "$1" >other/DEBIAN/control
        dpkg-deb -b other other.deb >/dev/null
        private_dpkg --purge moon-hop
        private_dpkg -i other.deb
    }
    publisher='Example Games, Inc.' manifest moonhop 'search = libs' 'formerly = Old Name'
    tassel pack pack.ini --format deb
    other_package 'Debian Games Team <games@example.com>'
    private_dpkg -i dist/*.deb && fail "it took the place of another package"
    [[ -e root/bin/theirs && ! -e root/usr ]]
    local maintainer
    for maintainer in 'Example Games, Inc.' 'Old Name <old@example.com>'; do
        other_package "$maintainer"
        private_dpkg -i dist/*.deb
        private_dpkg -i dist/*.deb
        [[ ! -e root/bin/theirs ]]
    done
}

run_tests
