/* Usage: host SOURCE BINARY... Loads and clones each binary, tries all its parts, and runs its source's script. */
#include "host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static char doing[512];
static unsigned failures;

void host_doing(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(doing, sizeof doing, format, arguments);
    va_end(arguments);
}

void host_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("%s: ", doing);
    vprintf(format, arguments);
    puts("");
    va_end(arguments);
    failures++;
}

void host_try(HRESULT result, const char *call) {
    if (FAILED(result)) {
        host_fail("%s gives 0x%08lX", call, (unsigned long)result);
        exit(1);
    }
}

int main(int argc, char **argv) {
    IDirect3DDevice9 *device = device_start();
    unsigned values = 0;
    for (int i = 1; i + 1 < argc; i += 2) {
        ID3DXEffect *effect, *clone;
        host_doing("%s", argv[i]);
        HOST_TRY(D3DXCreateEffectFromFileA(device, argv[i + 1], NULL, NULL, 0, NULL, &effect, NULL));
        HOST_TRY(FX(effect, CloneEffect, device, &clone));
        walk_effect(effect);
        IUnknown_Release((IUnknown *)effect);
        values += script_run(clone, argv[i]);
        IUnknown_Release((IUnknown *)clone);
    }
    printf("%d effects loaded, cloned and drawn; %u values checked; %u failures\n", argc / 2, values, failures);
    fflush(stdout);
    return failures > 0;
}
