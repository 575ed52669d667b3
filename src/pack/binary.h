/* What a PE or ELF file says that it needs. The readers trust nothing in the file. */
#ifndef TASSEL_PACK_BINARY_H
#define TASSEL_PACK_BINARY_H

#include "base.h"

#define PACK_MAX_NEEDS 4096
#define PACK_MAX_NAME 4096

typedef enum pack_system { PACK_NO_SYSTEM, PACK_WINDOWS, PACK_LINUX } pack_system;

/* .NET code that runs on any processor has PACK_ANY_CPU. */
typedef enum pack_cpu { PACK_ANY_CPU, PACK_X86, PACK_X64, PACK_ARM, PACK_ARM64, PACK_OTHER_CPU } pack_cpu;

typedef enum pack_link { PACK_IMPORT, PACK_DELAY_IMPORT, PACK_ASSEMBLY, PACK_INVOKE, PACK_LOADED } pack_link;

typedef struct pack_need {
    const char *name;
    pack_link link;
    bool is_optional, is_ignored;
    pack_strings alternatives;    /* other names, any of which would do */
    const char *version;          /* of an assembly, as major.minor */
    pack_strings symbol_versions; /* such as GLIBC_2.34 */
} pack_need;

typedef PACK_LIST(pack_need) pack_needs;

/* An overlay is data appended to a binary, which the program reads from its own file. A zip's reader copes with its
 * being moved, and a .NET single file with more being appended. Any other kind may depend on its offset and on its
 * being last. */
typedef enum pack_overlay { PACK_NO_OVERLAY, PACK_ZIP_OVERLAY, PACK_SINGLE_FILE, PACK_OTHER_OVERLAY } pack_overlay;

typedef struct pack_embedded {
    const char *name;
    const struct pack_binary *binary;
} pack_embedded;

typedef struct pack_binary {
    pack_system system; /* none for a file that is no program or library; Windows for any .NET assembly */
    pack_cpu cpu;
    bool is_program;
    pack_needs needs;
    pack_overlay overlay;
    uint64_t overlay_at;

    /* PE */
    const char *linker; /* its version */
    bool is_signed;
    bool widens_search; /* it calls a function that can make Windows look for imports in other folders */

    /* .NET */
    bool is_dotnet, is_dotnet_core, is_facade;
    const char *framework;                  /* the version of the Framework that it targets, if it says */
    PACK_LIST(pack_embedded) embedded;      /* in a single file */
    const char *runtime_config, *deps_json; /* in a single file, or null */

    /* ELF */
    const char *run_path;
    bool has_runpath; /* the run path is a DT_RUNPATH, and not the older DT_RPATH */
    const char *interpreter;
    uint64_t interpreter_at;
    pack_strings symbol_versions; /* those that it defines */
} pack_binary;

/* Returns what is wrong with the file, or null. `must_be_pe` tells a cut program from data that starts with "MZ". */
const char *pack_binary_parse(const uint8_t *data, size_t size, bool must_be_pe, pack_binary *binary);

bool pack_binary_read(const char *path, pack_binary *binary);

/* Where `text` first occurs, or null. */
const uint8_t *pack_find_bytes(const uint8_t *data, uint64_t size, const char *text);

const char *pack_cpu_name(pack_cpu cpu);

/* ---- For the readers ---- */

/* A read past the end gives zero and sets `fault`, so a reader checks once a loop. */
typedef struct pack_bytes {
    const uint8_t *data;
    uint64_t size;
    const char *fault;
} pack_bytes;

void pack_fault(pack_bytes *bytes, const char *fault);
bool pack_has_range(pack_bytes *bytes, uint64_t at, uint64_t size);
uint64_t pack_number_at(pack_bytes *bytes, uint64_t at, unsigned size);
const char *pack_name_at(pack_bytes *bytes, uint64_t at);
pack_need *pack_add_need(pack_bytes *bytes, pack_binary *binary, const char *name, pack_link link);

void pack_read_pe(pack_bytes *bytes, pack_binary *binary);
void pack_read_dotnet(pack_bytes *bytes, uint64_t root, pack_binary *binary);
void pack_read_single_file(pack_bytes *bytes, pack_binary *binary);
void pack_read_elf(pack_bytes *bytes, pack_binary *binary);

#endif
