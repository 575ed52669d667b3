# shellcheck shell=bash
# Debian's checker finds no error in a deb: bash lintian.sh TASSEL. It takes some seconds a package.
# shellcheck source=tests/pack/games.sh
source games.sh

passes_lintian() {
    lintian --no-cfg --allow-root --fail-on error "$(tassel pack pack.ini --format deb)" >said 2>&1 || fail "$(cat said)"
}

test_the_least_manifest() {
    linux_game
    title=Hop manifest moonhop 'search = libs'
    passes_lintian
}

test_the_most_awkward_game() {
    linux_game
    cc -static -xc - -o game/helper <<<'int main(void) { return 0; }'
    cp "$data"/{tool.exe,icon.png} game
    mv libs/libmaths.so game/assets
    cp /usr/share/common-licenses/GPL-3 COPYING
    publisher='Example Games, Inc. (Tom'\''s)' version=2.0-beta1 manifest moonhop 'search = libs' 'licence = COPYING' \
        "icon = $data/icon.png" 'description = .NET and hops' 'email = games@example.com' 'website = https://example.com'
    passes_lintian
}

run_tests
