# shellcheck shell=bash
# Every function, type, field and constant that was released is still as it was. New ones may join them: at a release,
# copy build/check/interface.txt over the list.
source scripts/common.sh
export LC_ALL=C

released=scripts/checks/interface.txt
now=build/check/interface.txt

parse() {
    clang --target=x86_64-linux-gnu -ffreestanding -std=c11 -fsyntax-only -fno-color-diagnostics -Iinclude -xc \
        include/tassel/tassel.h "$@"
}

# Sizes, and the offset and type of each field that is not reserved.
layouts() {
    parse -Xclang -fdump-record-layouts-complete | awk '
        / \| (struct|union) /                { record = $4 }
        record !~ /^tsl_/                    { next }
        /\[sizeof=/                          { gsub(/[^0-9]/, "", $2); print record, "size", $2 }
        / \|   [^ ]/ && $NF !~ /^reserved/   { offset = $1; field = $NF; $1 = $2 = $NF = ""
                                               print record "." field, offset, $0 }'
}

# The types of functions and typedefs, and the values of constants. Names that end in an underscore are private.
declarations() {
    parse -Xclang -ast-dump | awk -F"'" '
        /-(Function|Typedef|EnumConstant)Decl / { name = $1; sub(/ $/, "", name); sub(/.* /, "", name) }
        name !~ /^(tsl|TSL)_.*[^_]$/            { next }
        /-(Function|Typedef)Decl /              { print name, $2 }
        /-value: Int / && name ~ /^TSL/         { sub(/.* /, ""); print name, $0; name = "" }'
}

mkdir -p build/check
# Versions of clang spell types a little differently.
{ layouts && declarations; } | sed -E 's/_Bool/bool/g; s/(struct|union) //g; s/ +/ /g; s/ (\[|$)/\1/g' |
    awk '$1 != $2' | sort -u >$now
changed=$(comm -23 $released $now)
[[ -z $changed ]] || fail "these were released, and have changed or gone:
$changed"

# A new type starts with the name of its module. So does a new function, unless it joins a released family.
modules=$(basename -s .h include/tassel/*.h | paste -sd'|')
families=$(grep -oE '^tsl_[a-z]+_\w+ [^(]*\(' $released | cut -d_ -f2 | sort -u | paste -sd'|')
strays=$(comm -13 <(cut -d' ' -f1 $released | sort -u) <(cut -d' ' -f1 $now | sort -u) | grep -E '^tsl_\w+$' |
    grep -vE "^tsl_($modules)(_|$)" | grep -vxFf <(grep -hE "^tsl_($families)_" src/*/exports.txt) || true)
[[ -z $strays ]] || fail "these new names do not start with their module's: $strays"
