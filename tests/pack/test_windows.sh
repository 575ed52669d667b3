# shellcheck shell=bash
# Building the Windows formats. wine.sh runs them.
# shellcheck source=tests/pack/games.sh
source games.sh

test_same_input_same_bytes() {
    windows_game x86
    touch game/é
    awkward_manifest moonhop.exe "icon = $data/icon.png"
    LC_ALL=C tassel pack pack.ini --format nsis,inno,zip -o first
    mkdir "$awkward"
    cp -r game pack.ini "$awkward"
    touch -d 2011-01-01 "$awkward"/game/*
    sleep 1
    tassel pack "$awkward/pack.ini" --format nsis,inno,zip -o "$awkward/second"
    diff -r first "$awkward/second"
}

test_links_become_copies() {
    windows_game
    ln -s moonhop.exe game/copy.exe
    tassel pack pack.ini --format dir
    same "$(stat -c %F dist/*/copy.exe)" "regular file"
    ln -s . game/loop
    rm -r dist
    rejected "leads back to a folder above it"
}

test_limits() {
    windows_game
    truncate -s 2200M game/big
    rejected "past the 2 GB limit of nsis" --format nsis
    rm game/big
    touch game/Uninstall.exe
    rejected "needs the name 'Uninstall.exe'" --format nsis
}

test_full_disk() {
    windows_game
    head -c 900000 /dev/urandom >game/big
    ulimit -f 500
    rejected "makensis failed" --format nsis
}

test_inno_project() {
    windows_game
    pe redist.exe
    awkward_manifest moonhop.exe '[prerequisite a]' "title = Tom's" 'file = redist.exe' 'exists = C:\a'
    printf '#!/bin/sh\ncp setup.iss ../moon-hop-1.2.0-inno-setup.exe\n' | install -D /dev/stdin bin/ISCC
    PATH=$PWD/bin:$PATH tassel pack pack.ini --format inno
    cmp dist/*-inno/setup.iss dist/*-inno-setup.exe
    cmp dist/*-inno/prerequisites/0/redist.exe redist.exe
    cmp dist/*-inno/game/moonhop.exe game/moonhop.exe
    has "$(cat dist/*/setup.iss)" "AppName=\"${awkward//\{/\{\{}\""
    has "$(cat dist/*/setup.iss)" "RunPrerequisite('Tom''s', '0', 'redist.exe', '')"
}

test_old_runtimes_never_restart_the_machine() {
    windows_game msvcr80.dll msvcr90.dll msvcr100.dll msvcp100.dll
    pe redist.exe
    local year
    for year in 2005 2008 2010; do
        add "[prerequisite vc$year-x64]" 'file = redist.exe'
    done
    tassel pack pack.ini --format inno,nsis
    same "$(grep -c "RunPrerequisite('Microsoft.*/norestart" dist/*/setup.iss)" 3
    has "$(report)" '%SYSTEM%\msvcp100.dll >= 10.0.40219'
}

test_output_never_replaces_what_the_manifest_names() {
    windows_game
    local old lines
    old=$(tassel pack pack.ini --format dir)
    pe "$old/mine/redist.exe"
    for lines in "search = $old/mine" "licence = $old/mine/redist.exe" \
        $'[prerequisite a]\nexists = C:\\a\n'"file = $old/mine/redist.exe"; do
        manifest moonhop.exe "$lines"
        refused 1 "would replace the game's own files" tassel pack pack.ini --format dir
    done
    [[ -e $old/mine/redist.exe ]]
}

# icon_sides PROGRAM
icon_sides() {
    wrestool -x -t 14 "$1" >found.ico 2>/dev/null
    icotool -l found.ico | grep -oP 'width=\K[0-9]+' | xargs
}

test_the_icon_reaches_the_program() {
    windows_game kernel32.dll
    cp "$data/tool.exe" game
    add "icon = $data/icon.png" '[prerequisite dotnet4]' 'link = https://example.com'
    local ending dir
    cp game/moonhop.exe plain.exe
    for ending in '' 'PK\3\4 a zip' 'other data'; do
        { cat plain.exe && printf %b "$ending"; } >game/moonhop.exe
        dir=$(tassel pack pack.ini --format dir)
        same "$(icon_sides "$dir/moonhop.exe")" "16 24 32 48 64 128 256"
        [[ -z $ending ]] || cmp <(tail -c 10 game/moonhop.exe) <(tail -c 10 "$dir/moonhop.exe")
    done
    cmp -i 512 -n 3594 game/moonhop.exe "$dir/moonhop.exe"

    # An assembly has no room in its headers, and keeps the resources that it has.
    sed -i s/moonhop.exe/tool.exe/ pack.ini
    dir=$(tassel pack pack.ini --format dir)
    same "$(icon_sides "$dir/tool.exe")" "16 24 32 48 64 128 256"
    cmp <(wrestool -x --raw -t 16 game/tool.exe) <(wrestool -x --raw -t 16 "$dir/tool.exe")
    cp "$dir/tool.exe" game
    same "$(icon_sides "$(tassel pack pack.ini --format dir)/tool.exe" | wc -w)" 7
}

test_signing() {
    windows_game engine.dll
    pe game/engine.dll
    pe "game/it's \$HOME.exe"
    openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=Throwaway -keyout key.pem -out cert.pem 2>/dev/null
    add "icon = $data/icon.png" 'sign = osslsigncode sign -certs cert.pem -key key.pem -in {file} -out "{out}"'
    local before file
    before=$(snapshot game)
    tassel pack pack.ini --format dir,nsis
    for file in dist/*/* dist/*.exe; do
        osslsigncode verify -CAfile cert.pem -ignore-cdp -in "$file" >/dev/null 2>&1 || fail "$file is not signed"
    done
    same "$(snapshot game)" "$before"
    rm -r dist
    manifest moonhop.exe 'sign = echo no token; false'
    rejected "no token"
    manifest moonhop.exe 'sign = true'
    rejected "left no signature"
}

run_tests
