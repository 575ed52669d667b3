# shellcheck shell=bash
# Wine's D3DX and Direct3D 9 load, clone and draw our effects, and give the values that tests/d3dx/effects expects.
source scripts/common.sh

folder=build/check/d3dx
configure build
cmake --build build --parallel "$(cpu_count)" --target tassel_tool
rm -rf "$folder"
mkdir -p "$folder/wine"
x86_64-w64-mingw32-gcc -std=c11 -O1 -Wall -Wextra -Werror tests/d3dx/*.c -ld3d9 -ld3dx9 -o "$folder/host.exe"

# check_warnings SOURCE LOG: the compiler gave each warning that the source expects, and no other.
check_warnings() {
    local text expected=$folder/expected
    sed -n 's|^//: warns ||p' "$1" >"$expected"
    while read -r text; do
        grep -qF "warning: $text" "$2" || fail "$1 lacks the warning: $text"
    done <"$expected"
    ! grep -F warning: "$2" | grep -vFf "$expected" || fail "$1 has a warning that it does not expect"
}

files=()
for source in tests/d3dx/effects/*.fx bench/fx/effects/*.fx; do
    binary=$folder/$(basename "$source")b
    build/bin/tassel fx compile "$source" -o "$binary" 2>"$folder/log" || fail "$(cat "$folder/log")"
    [[ $source == bench/* ]] || check_warnings "$source" "$folder/log"
    files+=("$source" "$binary")
done

export WINEPREFIX=$PWD/$folder/wine WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=' WINEDEBUG=-all
export LIBGL_ALWAYS_SOFTWARE=1
unset DISPLAY WAYLAND_DISPLAY
trap 'wineserver -k || true; wineserver -w; rm -rf "$WINEPREFIX"' EXIT
# Wine kills a process that is slow to end, as on a busy machine, so the verdict is the last line and not the exit code.
xvfb-run --auto-servernum timeout 600 wine "$folder/host.exe" "${files[@]}" >"$folder/report" 2>"$folder/wine.log" || true
cat "$folder/report"
grep -qE '; [1-9][0-9]* values checked; 0 failures' "$folder/report" ||
    fail "D3DX does not take the effects as it should; Wine's own messages are in $folder/wine.log"
