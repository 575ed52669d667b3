# shellcheck shell=bash
# Small games for the tests of tassel pack.
# shellcheck source=tests/support/tool.sh
source ../support/tool.sh

make_pe=${2:-}
# shellcheck disable=SC2016
awkward='Tom'\''s "$HOME" ${NSISDIR} $%PATH% $\n $(x); #1 {#app} & `x` é月🌙'

# manifest PROGRAM [LINE...]
manifest() {
    printf '%s\n' '[game]' "name = ${title:-Moon Hop}" "version = ${version:-1.2.0}" \
        "publisher = ${publisher:-Example Games}" 'folder = game' "program = $1" "${@:2}" >pack.ini
}

awkward_manifest() {
    title=$awkward publisher=$awkward manifest "$1" 'id = moon-hop' "${@:2}"
}

pe() {
    mkdir -p "$(dirname "$1")"
    "$make_pe" "$@"
}

# windows_game [IMPORT...]
windows_game() {
    pe game/moonhop.exe "$@"
    manifest moonhop.exe
}

# The program needs libengine, which needs libmaths. Both are in libs/.
linux_game() {
    mkdir -p game/assets libs
    printf crater >game/assets/level.txt
    cc -shared -fPIC -xc - -o libs/libmaths.so <<<'int maths(void) { return 41; }'
    cc -shared -fPIC -xc - -o libs/libengine.so -Llibs -lmaths <<<'int maths(void); int engine(void) { return maths() + 1; }'
    cc "$data/game.c" -o game/moonhop -Llibs -lengine -Wl,-rpath,"$PWD/libs"
    manifest moonhop 'search = libs'
}

add() {
    printf '%s\n' "$@" >>pack.ini
}

# What --check says, whether or not it passes.
report() {
    tassel pack pack.ini --check 2>&1 || true
}

# rejected PART [OPTION...]: packing fails with that message, and leaves nothing.
rejected() {
    refused 1 "$1" tassel pack pack.ini "${@:2}"
    [[ ! -e dist ]] || fail "output was left: $(ls -A dist)"
}

private_dpkg() {
    PATH=$PATH:/usr/sbin:/sbin dpkg --root="$PWD/root" --log=/dev/null \
        --force-not-root,depends,script-chrootless "$@" >/dev/null 2>&1
}

# Leaves the tool at work on an archive, as $!.
start_long_run() {
    linux_game
    truncate -s 20G game/big
    "$tool" pack pack.ini --format tar &
    until compgen -G 'dist/.tassel*/*.gz' >/dev/null; do
        kill -0 $!
        sleep 0.02
    done
}

snapshot() {
    find "$@" -printf '%p %m %s %T@ %l\n' | sort
    find "$@" -type f -exec cksum {} + | sort
}
