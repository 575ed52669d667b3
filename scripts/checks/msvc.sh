# shellcheck shell=bash
# The libraries compile with clang in MSVC's mode, as clang-cl runs it, and then give the pinned bits under Wine.
# Microsoft's headers and C library are not packaged, so MinGW's stand in for them.
source scripts/common.sh

folder=$PWD/build/check/msvc
mkdir -p "$folder/include"
cat >"$folder/include/_mingw.h" <<'EOF'
/* Without __GNUC__, MinGW's headers take away attributes, or spell them in a way that clang refuses. */
#include_next <_mingw.h>
#undef __attribute__
#undef __MINGW_ATTRIB_DEPRECATED
#define __MINGW_ATTRIB_DEPRECATED
#undef __MINGW_ATTRIB_NORETURN
#define __MINGW_ATTRIB_NORETURN __attribute__((noreturn))
EOF
cat >"$folder/include/math.h" <<'EOF'
/* MinGW's other NaN has a payload, which would show in the results. */
#include_next <math.h>
#undef NAN
#define NAN __builtin_nanf("")
EOF
cat >"$folder/include/setjmp.h" <<'EOF'
/* As Microsoft declares them; the compiler supplies the frame. */
#pragma once
typedef __declspec(align(16)) struct { unsigned long long part[2]; } jmp_buf[16];
int _setjmp(jmp_buf buffer);
__declspec(noreturn) void longjmp(jmp_buf buffer, int value);
#define setjmp _setjmp
EOF
echo '#define BITS_PARTS(EACH)' "$(printf '%s\n' tests/*/bits.c | sed -E 's|tests/(.*)/bits.c|EACH(\1)|' | xargs)" >"$folder/parts.h"
cmake -DFOLDER="$folder" -P cmake/WriteSingleFile.cmake

flags=(--target=x86_64-pc-windows-msvc -std=c11 -O1 -Wall -Wextra -Werror -Iinclude -Isrc -Itests -I"$folder"
    -isystem "$(clang -print-resource-dir)/include" -isystem "$folder/include" -isystem /usr/x86_64-w64-mingw32/include)
objects=()
for source in "$folder/tassel.c" tests/bits/main.c tests/*/bits.c; do
    objects+=("$folder/${#objects[@]}.obj")
    clang "${flags[@]}" -c "$source" -o "${objects[-1]}"
done
x86_64-w64-mingw32-gcc "${objects[@]}" -Wl,--defsym=__chkstk=___chkstk_ms -o "$folder/bits.exe"

export WINEPREFIX=$folder/wine WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=' WINEDEBUG=-all
unset DISPLAY WAYLAND_DISPLAY
trap 'wineserver -k || true; wineserver -w; rm -rf "$WINEPREFIX"' EXIT
wine "$folder/bits.exe"
