# shellcheck shell=bash
# shellcheck source=tests/pack/games.sh
source games.sh

test_reads_format_1() {
    linux_game
    mv game linux
    mv libs/* linux
    pe game/moonhop.exe vcruntime140.dll OpenAL32.dll steam_api64.dll
    pe libs/plugin.dll
    pe redist/oalinst.exe
    touch game/moonhop.pdb 'game/a, b.txt' licence.txt
    cp "$data/icon.png" .
    cp "$data/format1.ini" pack.ini
    same "$(report | sed -n 's/^Needs.*\[prerequisite //p' | xargs)" "openal] vc14-x64] physics]"
    has "$(report)" "x64 has Version >= 14.40"
    has "$(report)" 'Physics has Version >= 2.1 (32-bit view)'
    tassel pack pack.ini --format dir,deb
    same "$(cd dist/*windows-x64 && echo *)" "licence.txt moonhop.exe plugin.dll"
    has "$(dpkg-deb -f dist/*.deb Depends)" libopenal1
    same "$(dpkg-deb -f dist/*.deb Maintainer)" "Example Games <games@example.com>"
}

test_the_manuals_example_packs() {
    pe build/game/moonhop.exe kernel32.dll
    awk '/^```/ { if (inside) exit; inside = /ini/; next } inside' "$data/../../../docs/pack.md" >pack.ini
    tassel pack pack.ini --format nsis,zip -o dist
    same "$(cd dist && echo *)" "moon-hop-1.2.0-setup.exe moon-hop-1.2.0-windows-x64.zip"
}

test_reads_the_same_however_saved() {
    windows_game kernel32.dll
    local plain change
    plain=$(report)
    has "$plain" "Moon Hop 1.2.0 for Windows (x64)"
    mv pack.ini plain.ini
    for change in '1s/^/\xEF\xBB\xBF/' 's/$/\r/' 's/^[^=]*/\U&/' 's/= \(.*\)/= "\1"/' "s/= \(.*\)/='\1'/" 's/^/ \t/' \
        's/= game/= .\\game\\/' 's/moonhop.exe/MoonHop.EXE/' "1a; $(printf '%05000d' 0)"; do
        sed "$change" plain.ini >pack.ini
        same "$(report)" "$plain"
    done
    iconv -t UTF-16 plain.ini >pack.ini
    same "$(report)" "$plain"
    title="$(printf '%0500d' 0) ; end" manifest moonhop.exe
    has "$(report)" "0 ; end 1.2.0"
    has "$(report)" "put a comment on a line of its own"
}

test_paths_start_at_the_manifest() {
    windows_game
    mkdir elsewhere
    cd elsewhere || return
    same "$(tassel pack ../pack.ini --format zip -o a/b)" a/b/moon-hop-1.2.0-windows-x64.zip
}

# wrong PART LINE...
wrong() {
    manifest moonhop.exe "${@:2}"
    rejected "$1"
}

test_names_each_mistake() {
    windows_game
    wrong "pack.ini:7:1: error: unknown key 'exlude'; did you mean 'exclude'?" 'exlude = a'
    wrong "unknown key 'zzzzzz'; there are: title" '[prerequisite a]' 'zzzzzz = a'
    wrong "did you mean 'windows'?" '[widows]'
    wrong "'name' is given twice" 'name = Other'
    wrong "expected '[section]' or 'key = value'" 'icon'
    wrong "pack.ini:7:6: error: 'id' must be" 'id = ../up'
    wrong "a comment needs a line of its own" 'scope = all ; for everyone'
    wrong "the newest that this tassel reads" 'format = 2'
    wrong "save the file as UTF-8" $'description = caf\xE9'
    wrong "needs a name" '[prerequisite]'
    wrong "has a section already, on line 7" '[prerequisite a]' '[Prerequisite A]'
    wrong "needs a test" '[prerequisite a]' 'link = https://example.com'
    wrong "needs 'value'" '[prerequisite a]' 'registry = HKLM\A'
    wrong "needs 'file', its installer" '[prerequisite a]' 'exists = C:\a'
    wrong "gone.exe: error: cannot read" '[prerequisite a]' 'exists = C:\a' 'file = gone.exe'
    wrong "is not in game, or is excluded" 'exclude = *.exe'
    wrong "must be a PNG" 'icon = pack.ini'
    wrong "is a program for Windows" '[linux]'
    printf '[game]\nname = A\n' >pack.ini
    rejected "needs 'version'"
    : >pack.ini
    rejected "there is no [game] section"
}

test_default_ids_never_change() {
    windows_game
    title="Tom's Game: Part 2!" manifest moonhop.exe
    same "$(tassel pack pack.ini --format dir)" dist/toms-game-part-2-1.2.0-windows-x64
    title=月 manifest moonhop.exe
    same "$(tassel pack pack.ini --format dir)" dist/game-fdbfe375-1.2.0-windows-x64
}

test_init() {
    pe build/game/tools/a.exe
    pe build/game/Moon.exe
    same "$(tassel pack --init build/game)" pack.ini
    has "$(cat pack.ini)" $'folder = build/game\nprogram = Moon.exe\n'
    has "$(cat pack.ini)" $'\nid = moon\n'
    tassel pack pack.ini --check
    refused 1 "exists already" tassel pack --init build/game
    mkdir empty
    refused 1 "no Windows or Linux program" tassel pack --init empty -o other.ini
}

test_usage() {
    windows_game
    refused 2 "either a manifest or --init" tassel pack
    refused 2 "unknown format 'msi'" tassel pack pack.ini --format zip,msi
    rejected "deb is a format for Linux" --format zip,deb
    SOURCE_DATE_EPOCH=soon rejected SOURCE_DATE_EPOCH
}

test_exclusions_as_people_write_them() {
    windows_game
    mkdir -p game/{,data/}{saves,cache,logs}
    touch game/{,data/}{saves/1,a.pdb}
    add 'exclude = /saves, .\cache\, **/*.pdb, logs'
    same "$(find "$(tassel pack pack.ini --format dir)" -mindepth 1 -printf '%P\n' | sort | xargs)" \
        "data data/cache data/saves data/saves/1 moonhop.exe"
}

test_init_passes_over_helpers() {
    pe game/Moon.exe
    pe game/UnityCrashHandler64.exe
    truncate -s 1M game/UnityCrashHandler64.exe
    has "$(tassel pack --init game -o -)" "program = Moon.exe"
}

test_init_finds_a_static_program() {
    mkdir game
    cc -static-pie -xc - -o game/moonhop <<<'int main(void) { return 0; }'
    has "$(tassel pack --init game -o -)" "program = moonhop"
}

run_tests
