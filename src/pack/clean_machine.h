/* What a clean machine provides. The author's machine, or Wine, has far more, and so cannot be asked. */
#ifndef TASSEL_PACK_CLEAN_MACHINE_H
#define TASSEL_PACK_CLEAN_MACHINE_H

#include "binary.h"

/* The common part is what games are known to use. A copy of one of those is never taken from a search folder. */
typedef enum pack_windows_part { PACK_COMMON_PART, PACK_ALL_OF_IT } pack_windows_part;

bool pack_windows_has(const char *library, pack_cpu cpu, pack_windows_part part);
bool pack_is_debug_runtime(const char *library);

typedef struct pack_linux_library {
    const char *patterns;
    const char *package;      /* Debian's, or null if it depends on the player's hardware */
    const char *bundled_with; /* a copy in the game's folder is packed only if a file there matches this */
} pack_linux_library;

const pack_linux_library *pack_linux_has(const char *library);

/* The build makes this from windows_libraries.txt. */
extern const unsigned char pack_windows_libraries_txt[];

#endif
