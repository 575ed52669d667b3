# shellcheck shell=bash
# Windows installers install, run, upgrade and uninstall under Wine, where the packager itself runs too. The packaged
# demo plays its recording, and debs pass lintian.
source scripts/common.sh

folder=$PWD/build/check/installers
tool=$PWD/build/bin/tassel
mkdir -p "$folder"
configure build -DTASSEL_BUILD_DEMO=ON
cmake --build build --parallel "$(cpu_count)" --target tassel_tool tassel_demo
bash -euo pipefail scripts/pack_demo.sh build
lintian --no-cfg --allow-root --fail-on error build/dist/*.deb
(cd tests/pack && bash lintian.sh "$tool")

# windows.sh builds the same folder, with the same options.
mingw=$PWD/build/check/windows/mingw
configure "$mingw" --toolchain "$PWD/cmake/mingw.cmake" -DTASSEL_WERROR=ON -DTASSEL_BUILD_SHARED=OFF \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1
cmake --build "$mingw" --parallel "$(cpu_count)" --target tassel_tool

export WINEPREFIX=$folder/wine WINEDLLOVERRIDES='mscoree=;mshtml=' WINEDEBUG=-all LC_ALL=C.UTF-8
# With no display, no window opens and a message box cannot wait for an answer.
unset DISPLAY WAYLAND_DISPLAY
rm -rf "$WINEPREFIX"
mkdir "$WINEPREFIX"
trap 'wineserver -k || true; wineserver -w; rm -rf "$WINEPREFIX"' EXIT
wineserver -p
wineboot -i 2>"$folder/wineboot.log" || fail "Wine did not start; see $folder/wineboot.log"
(cd tests/pack && bash wine.sh "$tool" && bash on_windows.sh "$tool" "$mingw/bin/tassel.exe")
