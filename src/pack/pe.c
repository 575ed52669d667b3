/* What a PE file imports, and what follows its sections. */
#include "pe.h"

enum { MOST_SECTIONS = 4096 };

pack_pe pack_pe_open(pack_bytes *bytes) {
    uint64_t header = pack_number_at(bytes, 0x3C, 4) + 4, optional = header + PE_FILE_HEADER_SIZE;
    uint64_t magic = pack_number_at(bytes, optional, 2);
    bool is_wide = magic == 0x20B;
    pack_pe pe = {
        .bytes = bytes,
        .header = header,
        .optional = optional,
        .base = is_wide ? pack_number_at(bytes, optional + 24, 8) : pack_number_at(bytes, optional + 28, 4),
        .sections = optional + pack_number_at(bytes, header + PE_OPTIONAL_SIZE, 2),
        .section_count = pack_number_at(bytes, header + PE_SECTION_COUNT, 2),
        .directories = optional + (is_wide ? 112 : 96),
        .header_size = pack_number_at(bytes, optional + PE_HEADERS_SIZE, 4),
    };
    pe.directory_count = pack_number_at(bytes, pe.directories - 4, 4);
    if ((!is_wide && magic != 0x10B) || pe.section_count > MOST_SECTIONS) {
        pack_fault(bytes, "its PE header makes no sense");
    }
    return pe;
}

uint64_t pack_pe_section(const pack_pe *pe, uint64_t index, unsigned field) {
    return pack_number_at(pe->bytes, pe->sections + index * PE_SECTION_SIZE + field, 4);
}

uint64_t pack_pe_offset(const pack_pe *pe, uint64_t address) {
    for (uint64_t i = 0; i < pe->section_count; i++) {
        uint64_t start = pack_pe_section(pe, i, PE_ADDRESS);
        if (address >= start && address - start < pack_pe_section(pe, i, PE_RAW_SIZE)) {
            return pack_pe_section(pe, i, PE_RAW_OFFSET) + address - start;
        }
    }
    if (address >= pe->header_size) {
        pack_fault(pe->bytes, "an address in it lies in no section");
    }
    return address;
}

static uint64_t directory_entry(const pack_pe *pe, uint64_t index) {
    return index < pe->directory_count ? pack_number_at(pe->bytes, pe->directories + 8 * index, 4) : 0;
}

uint64_t pack_pe_directory(const pack_pe *pe, uint64_t index) {
    uint64_t address = directory_entry(pe, index);
    return address ? pack_pe_offset(pe, address) : 0;
}

static void read_imports(const pack_pe *pe, pack_link link, pack_binary *binary) {
    bool is_delayed = link == PACK_DELAY_IMPORT;
    uint64_t entry = pack_pe_directory(pe, is_delayed ? PE_DELAY_IMPORTS : PE_IMPORTS);
    for (; entry && !pe->bytes->fault; entry += is_delayed ? 32 : 20) {
        uint64_t name = pack_number_at(pe->bytes, entry + (is_delayed ? 4 : 12), 4);
        if (name == 0) {
            return;
        }
        /* Visual C++ 6 wrote whole addresses here, and left the lowest attribute clear. */
        if (is_delayed && !(pack_number_at(pe->bytes, entry, 4) & 1) && name >= pe->base) {
            name -= pe->base;
        }
        pack_add_need(pe->bytes, binary, pack_name_at(pe->bytes, pack_pe_offset(pe, name)), link);
    }
}

/* Linkers put the names of imported functions after the table of imports, and within a short way of it. */
static bool imports_wider_search(const pack_pe *pe) {
    enum { REACH = 1 << 18 };
    uint64_t table = pack_pe_directory(pe, PE_IMPORTS);
    if (!table || !pack_has_range(pe->bytes, table, 0)) {
        return false;
    }
    uint64_t size = pe->bytes->size - table < REACH ? pe->bytes->size - table : REACH;
    return pack_find_bytes(pe->bytes->data + table, size, "DllDirector") ||
           pack_find_bytes(pe->bytes->data + table, size, "LoadLibraryEx");
}

static void read_clr_header(const pack_pe *pe, pack_binary *binary) {
    enum { IL_ONLY = 1, NEEDS_32_BITS = 2 };
    uint64_t header = pack_pe_directory(pe, PE_CLR_HEADER);
    if (header) {
        uint64_t flags = pack_number_at(pe->bytes, header + 16, 4);
        if (binary->cpu == PACK_X86 && (flags & (IL_ONLY | NEEDS_32_BITS)) == IL_ONLY) {
            binary->cpu = PACK_ANY_CPU;
        }
        pack_read_dotnet(pe->bytes, pack_pe_offset(pe, pack_number_at(pe->bytes, header + 8, 4)), binary);
    }
}

static pack_cpu cpu_of(uint64_t machine) {
    switch (machine) {
    case 0x14C:
        return PACK_X86;
    case 0x8664:
        return PACK_X64;
    case 0x1C4:
        return PACK_ARM;
    case 0xAA64:
        return PACK_ARM64;
    default:
        return PACK_OTHER_CPU;
    }
}

/* Godot covers its appended pack with a section called "pck", which does not count. MinGW leaves a table of symbols
 * after the sections, and then their names, which do. */
static uint64_t end_of_image(const pack_pe *pe) {
    enum { SYMBOL_SIZE = 18, GODOT_PACK = 'p' | 'c' << 8 | 'k' << 16 };
    uint64_t end = pe->header_size;
    for (uint64_t i = 0; i < pe->section_count; i++) {
        uint64_t start = pack_pe_section(pe, i, PE_RAW_OFFSET), size = start ? pack_pe_section(pe, i, PE_RAW_SIZE) : 0;
        if (pack_has_range(pe->bytes, start, size) && start + size > end && pack_pe_section(pe, i, 0) != GODOT_PACK) {
            end = start + size;
        }
    }
    pack_bytes unchecked = *pe->bytes;
    if (pack_number_at(&unchecked, pe->header + PE_SYMBOLS, 4) == end) {
        end += SYMBOL_SIZE * pack_number_at(&unchecked, pe->header + PE_SYMBOL_COUNT, 4);
        end += pack_number_at(&unchecked, end, 4);
    }
    return end;
}

void pack_read_pe(pack_bytes *bytes, pack_binary *binary) {
    enum { IS_LIBRARY = 0x2000 };
    pack_pe pe = pack_pe_open(bytes);
    if (bytes->fault) {
        return;
    }
    binary->system = PACK_WINDOWS;
    binary->cpu = cpu_of(pack_number_at(bytes, pe.header + PE_MACHINE, 2));
    binary->is_program = !(pack_number_at(bytes, pe.header + PE_FLAGS, 2) & IS_LIBRARY);
    binary->is_signed = directory_entry(&pe, PE_CERTIFICATES) != 0;
    binary->overlay_at = end_of_image(&pe);
    binary->linker = pack_text("%u.%u", (unsigned)pack_number_at(bytes, pe.optional + 2, 1),
                               (unsigned)pack_number_at(bytes, pe.optional + 3, 1));
    binary->widens_search = imports_wider_search(&pe);
    read_imports(&pe, PACK_IMPORT, binary);
    read_imports(&pe, PACK_DELAY_IMPORT, binary);
    read_clr_header(&pe, binary);
}
