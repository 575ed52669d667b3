# shellcheck shell=bash
# The shared libraries export just what src/*/exports.txt list, and so do the headers. A released name never leaves.
source scripts/common.sh
export LC_ALL=C

# With no optional part, which shows that this builds too.
build build/check/bare -DTASSEL_WERROR=ON -DTASSEL_THREADS=OFF -DTASSEL_VECTORS=OFF -DTASSEL_USE_CAIRO=OFF \
    -DTASSEL_USE_{PNG,LIBARCHIVE,LIBDEFLATE,GLSLANG,EGL,VULKAN}=OFF -DCMAKE_BUILD_TYPE=None
lib=build/check/bare/lib

nm -D --defined-only --format=just-symbols $lib/libtassel{,_compiler}.so | sed -E '/^$|:$/d' | sort |
    diff -u --label listed <(sort src/*/exports.txt) --label exported -

cat include/tassel/*.h | tr '\n' ' ' | grep -oE 'TSL_API [^;(#]*\btsl_\w+\(' | grep -oE 'tsl_\w+\($' | tr -d '(' | sort |
    diff -u --label listed <(sort src/*/exports.txt) --label declared -

unchecked=$(grep -n 'TSL_API tsl_status' include/tassel/*.h || true)
[[ -z $unchecked ]] || fail "these return a status, and lack TSL_NODISCARD: $unchecked"

# A static link sees private names too, so they need a prefix of their own.
strays=$(nm --extern-only --defined-only --format=just-symbols $lib/libtassel{,_compiler}.a | sed -E '/^(tsli?_|$)|:$/d')
[[ -z $strays ]] || fail "these names lack the prefix tsl_ or tsli_: $strays"
