#!/usr/bin/env bash
# Makes the .NET assemblies of this folder again. It needs mono-devel.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
stub() {
    echo "[assembly: System.Reflection.AssemblyVersion(\"2.0.0.0\")] public class $2 {}" >"$work/$1.cs"
    mcs -t:library "$work/$1.cs"
}
stub Microsoft.Xna.Framework Game
stub Microsoft.Xna.Framework.GamerServices Gamer
cp /usr/lib/mono/2.0-api/mscorlib.dll "$work"
echo 'class P { static void Main() { new Game(); new Gamer(); } }' >"$work/xna.cs"
mcs -nostdlib -noconfig -r:"$work/mscorlib.dll" -platform:x86 -lib:"$work" -r:Microsoft.Xna.Framework{,.GamerServices}.dll "$work/xna.cs" -out:xna.exe
cat >"$work/invoke.cs" <<EOF
using System.Runtime.InteropServices;
[assembly: System.Runtime.Versioning.TargetFramework(".NETFramework,Version=v4.7.2")]
class P {
    [DllImport("SDL2")] static extern void A();
    [DllImport("user32.dll")] static extern void B();
    [DllImport("libSDL2.so.0")] static extern void C();
    static void Main() { A(); B(); C(); }
}
EOF
mcs "$work/invoke.cs" -out:invoke.exe
echo 'public class Tool { static void Main() {} }' >"$work/tool.cs"
mcs "$work/tool.cs" -out:tool.exe
echo 'public class Mod : Tool {}' >"$work/mod.cs"
mcs -t:library -r:tool.exe "$work/mod.cs" -out:mod.dll
stub Absent Gone
echo '[assembly: System.Runtime.CompilerServices.TypeForwardedTo(typeof(Gone))]' >"$work/facade.cs"
mcs -t:library -r:"$work/Absent.dll" "$work/facade.cs" -out:facade.dll
# invokes NAME LIBRARY...
invokes() {
    local library number=0
    for library in "${@:2}"; do
        echo "class C$((++number)) { [System.Runtime.InteropServices.DllImport(\"$library\")] static extern void F(); }"
    done >"$work/$1.cs"
    mcs -t:library "$work/$1.cs" -out:"$1.dll"
}
invokes FNA FNA3D SDL3 SDL2 FAudio libtheorafile dav1dfile __Native kernel32
invokes SharpDX Temp.dll VsGraphicsHelper.dll xinput1_3.dll xinput1_4.dll d3d11.dll xolehlp.dll
rm -r "$work"
