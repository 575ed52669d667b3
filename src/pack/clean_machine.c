#include "clean_machine.h"

/* All of these are in windows_libraries.txt, apart from API sets, bthprops.cpl and vulkan-1. */
static const char common_libraries[] =
    "api-ms-win-* ext-ms-* ucrtbase msvcrt msvcp_win msvcp60 mfc42 mfc42u atl ntdll kernel32 kernelbase user32 gdi32 "
    "gdiplus advapi32 sechost shell32 shlwapi shcore shfolder comctl32 comdlg32 ole32 oleaut32 oleacc oledlg combase "
    "rpcrt4 imm32 msctf version winmm winspool.drv setupapi cfgmgr32 hid winusb psapi pdh powrprof userenv wtsapi32 "
    "dbghelp dbgeng imagehlp wer faultrep cabinet msi rstrtmgr propsys uxtheme dwmapi dcomp usp10 msimg32 mscms "
    "uiautomationcore normaliz icuuc icuin ws2_32 wsock32 mswsock iphlpapi dnsapi winhttp wininet urlmon httpapi "
    "netapi32 mpr wlanapi wldap32 qwave bthprops.cpl bluetoothapis crypt32 cryptui bcrypt bcryptprimitives ncrypt "
    "secur32 sspicli wintrust credui opengl32 glu32 ddraw d3d9 d3d10 d3d10_1 d3d11 d3d12 dxgi dxva2 d2d1 dwrite "
    "d3dcompiler_47 windowscodecs dinput dinput8 dsound xinput1_4 xinput9_1_0 xinputuap xaudio2_8 xaudio2_9 avrt "
    "mmdevapi msacm32 msdmo msvfw32 avifil32 avicap32 quartz mf mfplat mfplay mfreadwrite evr xmllite odbc32 mscoree "
    "coremessaging authz cryptbase cryptnet dbgcore dhcpcsvc dhcpcsvc6 fwpuclnt ksuser mfcore msftedit netutils "
    "ninput rasapi32 riched20 sensapi tdh webauthn websocket wevtapi winscard wintypes "
    "vulkan-1"; /* No fresh install has this one: it comes with the graphics driver. */

/* The file has the names for x86 alone, for both, and for x64 alone, in that order. */
static bool is_listed(const char *name, pack_cpu cpu) {
    const char *text = (const char *)pack_windows_libraries_txt;
    const char *begin = strstr(text, cpu == PACK_X86 ? "[x86]" : "[both]");
    const char *end = cpu == PACK_X86 ? strstr(text, "[x64]") : text + strlen(text);
    for (const char *at = begin; *name && (at = strstr(at + 1, name)) && at < end;) {
        if (strchr(" \n", at[-1]) && strchr(" \r\n", at[strlen(name)])) {
            return true;
        }
    }
    return false;
}

bool pack_windows_has(const char *library, pack_cpu cpu, pack_windows_part part) {
    const char *name = pack_lower(pack_matches(library, "*.dll") ? pack_stem(library) : library);
    return pack_matches(name, common_libraries) || (part == PACK_ALL_OF_IT && is_listed(name, cpu));
}

bool pack_is_debug_runtime(const char *library) {
    return pack_matches(library, "ucrtbased.dll msvcrtd.dll vcruntime140*d.dll msvc[mpr][0-9]*d.dll "
                                 "msvcp140d_*.dll concrt140d.dll vcomp*[0-9]d.dll vccorlib*d.dll mfc[0-9]*d.dll "
                                 "d3dx9d_*.dll d3dx1[01]d_*.dll xaudiod2_*.dll x3daudiod1_*.dll d3d9d.dll");
}

/* Everything in AppImage's exclude list is here, with the rest of X11, Wayland, the drivers and the sound servers. Most
 * must match the player's kernel, drivers or servers. A package that Debian renamed for its 64-bit time still provides
 * the old name on 64-bit processors and on x86. */
static const pack_linux_library linux_libraries[] = {
    {"libc.so.6 libm.so.6 libmvec.so.1 libdl.so.2 libpthread.so.0 librt.so.1 libutil.so.1 libresolv.so.2 libanl.so.1 "
     "ld-linux*.so.* libBrokenLocale.so.1 libcidn.so.1 libthread_db.so.1 libnss_*.so* ld-2.*.so libc-2.*.so "
     "libm-2.*.so libdl-2.*.so libpthread-2.*.so librt-2.*.so",
     "libc6", NULL},
    {"libstdc++.so.6*", "libstdc++6", NULL},
    {"libgcc_s.so.1", "libgcc-s1 | libgcc1", NULL},
    {"libGL.so.1*", "libgl1", NULL},
    {"libOpenGL.so.0*", "libopengl0", NULL},
    {"libGLX.so.0*", "libglx0", NULL},
    {"libGLdispatch.so.0*", "libglvnd0", NULL},
    {"libEGL.so.1*", "libegl1", NULL},
    {"libGLESv2.so.2*", "libgles2", NULL},
    {"libGLESv1_CM.so.1*", "libgles1", NULL},
    {"libvulkan.so.1*", "libvulkan1", NULL},
    {"libdrm.so.2*", "libdrm2", NULL},
    {"libgbm.so.1*", "libgbm1", NULL},
    {"libglapi.so.0* libgallium*.so *_dri.so libdrm_*.so.* libGLX_*.so.* libEGL_*.so.* libvulkan_*.so libnvidia-*.so* "
     "libcuda.so* libpulsecommon-*.so",
     NULL, NULL},
    {"libva.so.2*", "libva2", NULL},
    {"libva-drm.so.2*", "libva-drm2", NULL},
    {"libva-x11.so.2*", "libva-x11-2", NULL},
    {"libvdpau.so.1*", "libvdpau1", NULL},
    {"libxshmfence.so.1*", "libxshmfence1", NULL},
    {"libxcb-dri2.so.0*", "libxcb-dri2-0", NULL},
    {"libxcb-dri3.so.0*", "libxcb-dri3-0", NULL},
    {"libxcb-glx.so.0*", "libxcb-glx0", NULL},
    {"libxcb-present.so.0*", "libxcb-present0", NULL},
    {"libxcb-randr.so.0*", "libxcb-randr0", NULL},
    {"libxcb-render.so.0*", "libxcb-render0", NULL},
    {"libxcb-shm.so.0*", "libxcb-shm0", NULL},
    {"libxcb-sync.so.1*", "libxcb-sync1", NULL},
    {"libxcb-xfixes.so.0*", "libxcb-xfixes0", NULL},
    {"libX11.so.6*", "libx11-6", NULL},
    {"libX11-xcb.so.1*", "libx11-xcb1", NULL},
    {"libxcb.so.1*", "libxcb1", NULL},
    {"libXau.so.6*", "libxau6", NULL},
    {"libXdmcp.so.6*", "libxdmcp6", NULL},
    {"libXext.so.6*", "libxext6", NULL},
    {"libXcursor.so.1*", "libxcursor1", NULL},
    {"libXfixes.so.3*", "libxfixes3", NULL},
    {"libXi.so.6*", "libxi6", NULL},
    {"libXinerama.so.1*", "libxinerama1", NULL},
    {"libXrandr.so.2*", "libxrandr2", NULL},
    {"libXrender.so.1*", "libxrender1", NULL},
    {"libXss.so.1*", "libxss1", NULL},
    {"libXtst.so.6*", "libxtst6", NULL},
    {"libXxf86vm.so.1*", "libxxf86vm1", NULL},
    {"libxkbcommon.so.0*", "libxkbcommon0", NULL},
    {"libwayland-client.so.0*", "libwayland-client0", NULL},
    {"libwayland-cursor.so.0*", "libwayland-cursor0", NULL},
    {"libwayland-egl.so.1*", "libwayland-egl1", NULL},
    {"libwayland-server.so.0*", "libwayland-server0", NULL},
    {"libasound.so.2*", "libasound2t64 | libasound2", NULL},
    {"libpulse.so.0* libpulse-simple.so.0*", "libpulse0", NULL},
    {"libpipewire-0.3.so.0*", "libpipewire-0.3-0", NULL},
    {"libjack.so.0*", "libjack-jackd2-0 | libjack0", NULL},
    {"libz.so.1*", "zlib1g", "*"},
    {"libudev.so.1*", "libudev1", "*"},
    {"libdbus-1.so.3*", "libdbus-1-3", "*"},
    {"libexpat.so.1*", "libexpat1", "*"},
    {"libcom_err.so.2*", "libcom-err2", "*"},
    {"libgpg-error.so.0*", "libgpg-error0", "*"},
    {"libICE.so.6*", "libice6", "*"},
    {"libSM.so.6*", "libsm6", "*"},
    {"libusb-1.0.so.0*", "libusb-1.0-0", "*"},
    {"libuuid.so.1*", "libuuid1", "*"},
    {"libgmp.so.10*", "libgmp10", "*"},
    {"libfribidi.so.0*", "libfribidi0", "*"},
    {"libfreetype.so.6*", "libfreetype6", "*"},
    {"libfontconfig.so.1*", "libfontconfig1", "*"},
    {"libharfbuzz.so.0*", "libharfbuzz0b", "libfreetype.so.6*"}, /* each of the two links to the other */
};

const pack_linux_library *pack_linux_has(const char *library) {
    for (size_t i = 0; i < CLI_COUNT(linux_libraries); i++) {
        /* invokes.c asks for "libX11.so.*" and the like, which is then the pattern. */
        const char *patterns = linux_libraries[i].patterns;
        if (pack_matches(library, patterns) || (strchr(library, '*') && pack_matches_one(patterns, library))) {
            return &linux_libraries[i];
        }
    }
    return NULL;
}
