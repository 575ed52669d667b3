# shellcheck shell=bash
# shellcheck source=tests/pack/games.sh
source games.sh

test_tar_runs_from_a_path_with_spaces() {
    linux_game
    chmod -x game/moonhop
    mv game/moonhop "game/${awkward//\\/}"
    manifest "${awkward//\\/}" 'search = libs'
    install -m 700 /dev/null game/helper
    cp libs/libmaths.so game/libstdc++.so.6
    ln -s "$PWD/game/assets/level.txt" game/first
    has "$(tassel pack pack.ini --format tar,zip 2>&1)" "libstdc++.so.6 is left out"
    mkdir 'My Games'
    tar -C 'My Games' -xf dist/*.tar.gz
    LC_ALL=C.UTF-8 unzip -q dist/*.zip -d zipped
    rm -r game libs
    ln -s 'My Games/moon-hop-1.2.0/moon-hop.sh' play
    same "$(./play)" "crater 42"
    diff -r 'My Games' zipped
    same "$(stat -c %a {'My Games',zipped}/*/{helper,assets/level.txt} | xargs)" "755 644 755 644"
    same "$(readlink 'My Games'/*/first)" assets/level.txt
    [[ ! -e 'My Games/moon-hop-1.2.0/libstdc++.so.6' ]]
}

test_deb_installs_upgrades_and_purges() {
    linux_game
    touch game/stale-é
    echo terms >terms.txt
    version=1.2.0-beta manifest moonhop 'search = libs'
    tassel pack pack.ini --format deb -o old
    rm game/stale-é
    awkward_manifest moonhop 'search = libs' "icon = $data/icon.png" 'licence = terms.txt' 'formerly = Example Games'
    LC_ALL=C tassel pack pack.ini --format deb
    rm -r game libs
    has "$(dpkg-deb -f dist/*.deb Description)" "$awkward"
    has "$(dpkg-deb -f dist/*.deb Depends)" "libc6 (>= 2."
    dpkg --compare-versions "$(dpkg-deb -f old/*.deb Version)" lt "$(dpkg-deb -f dist/*.deb Version)"
    mkdir -p root/var/lib/dpkg
    private_dpkg -i old/*.deb
    [[ -e root/usr/lib/games/moon-hop/stale-é ]]
    private_dpkg -i dist/*.deb
    [[ ! -e root/usr/lib/games/moon-hop/stale-é ]]
    same "$(root/usr/games/moon-hop)" "crater 42"
    desktop-file-validate root/usr/share/applications/moon-hop.desktop
    grep -qxF "Name=${awkward//\\/\\\\}" root/usr/share/applications/moon-hop.desktop
    same "$(od -An -tu1 -j 19 -N 5 root/usr/share/icons/hicolor/48x48/apps/moon-hop.png | xargs)" "48 0 0 0 48"
    private_dpkg --purge moon-hop
    [[ ! -e root/usr ]]
}

test_same_input_same_bytes() {
    linux_game
    local before
    before=$(snapshot game libs)
    tassel pack pack.ini --format tar,zip,deb,dir -o first
    same "$(snapshot game libs)" "$before"
    mkdir copy
    cp -r game libs pack.ini copy
    touch -d 2011-01-01 copy/game/*
    sleep 1
    (umask 077 && TZ=XYZ-9 tassel pack copy/pack.ini --format tar,zip,deb,dir -o second)
    diff -r first second
    SOURCE_DATE_EPOCH=1700000000 tassel pack pack.ini --format tar
    has "$(tar --utc -tvf dist/*.tar.gz)" "2023-11-14 22:13"
}

test_links_and_pipes() {
    linux_game
    ln -s ../pack.ini game/link
    rejected "game/link: error: this link leaves the game's folder"
    ln -sfn nowhere game/link
    rejected "points to nothing"
    ln -sfn assets/level.txt game/link
    add 'exclude = assets/'
    rejected "which is excluded"
    rm game/link
    mkfifo game/pipe
    rejected "a pipe"
}

# A limit on file size fails a write as a full disk does.
test_full_disk_keeps_the_old_output() {
    linux_game
    tassel pack pack.ini --format tar,dir -o old
    local before format
    before=$(snapshot old/*)
    head -c 300000 /dev/urandom >game/big
    ulimit -f 200
    for format in dir tar zip deb; do
        rejected "File too large" --format $format
        refused 1 "cannot write" tassel pack pack.ini --format $format -o old
    done
    same "$(snapshot old/* && find old -name '.tassel*')" "$before"
}

test_interruption_leaves_nothing() {
    start_long_run
    kill $!
    wait $! || true
    [[ ! -e dist ]]
}

test_output_never_replaces_the_game() {
    linux_game
    refused 1 "among the game's own files" tassel pack pack.ini -o game
    tassel pack pack.ini --format dir -o game/out
    tassel pack pack.ini --format dir -o game/out
    same "$(find game/out -mindepth 1 -name out)" ""
    sed -i "s|= game|= $(echo game/out/*)|" pack.ini
    refused 1 "would replace the game's own files" tassel pack pack.ini --format dir -o game/out
}

test_names_the_missing_program() {
    linux_game
    refused 1 "install patchelf" env PATH=/nowhere "$tool" pack pack.ini
    rm -r game
    windows_game kernel32.dll
    refused 1 "install the package nsis" env PATH=/nowhere "$tool" pack pack.ini
}

test_program_in_a_subfolder_behind_a_script() {
    linux_game
    mkdir game/bin
    mv game/{moonhop,assets} game/bin
    printf '#!/bin/sh\nexec ./moonhop\n' >game/bin/start
    manifest bin/start 'search = libs'
    local launcher
    launcher=$(tassel pack pack.ini --format dir)/moon-hop.sh
    rm -r game libs
    same "$("$launcher")" "crater 42"
}

test_deb_asks_for_a_libstdcxx_that_is_new_enough() {
    mkdir game
    manifest moonhop
    local pair
    for pair in GLIBCXX_3.4.32=13.2 GLIBCXX_3.4.35=16 CXXABI_1.3.15=14; do
        cc -shared -fPIC -xc - -o stub.so -Wl,-soname,libstdc++.so.6,--version-script=<(echo "${pair%=*} { f; };") <<<'void f(void) {}'
        cc -xc - -xnone stub.so -o game/moonhop <<<'void f(void); int main(void) { f(); }'
        has "$(dpkg-deb -f "$(tassel pack pack.ini --format deb)" Depends)" "libstdc++6 (>= ${pair#*=})"
    done
}

run_tests
