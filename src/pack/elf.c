/* Needs and symbol versions, after the System V ABI and the LSB. Like the loader, this goes by the program headers, so
 * a file whose section headers were stripped reads the same. */
#include "binary.h"
#include "json.h"

enum { SEGMENT_LOAD = 1, SEGMENT_DYNAMIC = 2, SEGMENT_INTERPRETER = 3, SEGMENT_NOTE = 4 };
enum { TYPE_PROGRAM = 2, TYPE_SHARED = 3 };
enum { NEEDED = 1, STRINGS = 5, RPATH = 15, RUNPATH = 29, VERSIONS_DEFINED = 0x6FFFFFFC, VERSIONS_NEEDED = 0x6FFFFFFE };
enum { FLAGS_1 = 0x6FFFFFFB, IS_PIE = 0x8000000 };

typedef struct object {
    pack_bytes *bytes;
    unsigned word;
    uint64_t segments, segment_size, segment_count, dynamic, strings;
} object;

typedef struct segment {
    uint64_t type, offset, address, size;
} segment;

static uint64_t word_at(const object *elf, uint64_t at, uint64_t index) {
    return pack_number_at(elf->bytes, at + index * elf->word, elf->word);
}

static segment segment_at(const object *elf, uint64_t index) {
    uint64_t at = elf->segments + index * elf->segment_size;
    return (segment){pack_number_at(elf->bytes, at, 4), word_at(elf, at, 1), word_at(elf, at, 2), word_at(elf, at, 4)};
}

/* Where in the file a dynamic entry points, or 0 if there is none with that tag. */
static uint64_t find_table(const object *elf, uint64_t tag) {
    uint64_t entry = 0;
    while (word_at(elf, elf->dynamic, entry) != tag) {
        if (word_at(elf, elf->dynamic, entry) == 0) {
            return 0;
        }
        entry += 2;
    }
    uint64_t address = word_at(elf, elf->dynamic, entry + 1);
    for (uint64_t i = 0; i < elf->segment_count; i++) {
        segment s = segment_at(elf, i);
        if (s.type == SEGMENT_LOAD && address >= s.address && address - s.address < s.size) {
            return s.offset + address - s.address;
        }
    }
    pack_fault(elf->bytes, "an address in it lies in no segment");
    return 0;
}

static const char *string_at(const object *elf, uint64_t at) {
    return pack_name_at(elf->bytes, elf->strings + pack_number_at(elf->bytes, at, 4));
}

/* The next record of a chain whose link is at `link`, or 0. `budget` bounds all the chains of a file together. */
static uint64_t follow(const object *elf, uint64_t record, uint64_t link, unsigned *budget) {
    uint64_t step = pack_number_at(elf->bytes, record + link, 4);
    if (*budget == 0) {
        pack_fault(elf->bytes, "it has too many symbol versions");
        return 0;
    }
    --*budget;
    return step && !elf->bytes->fault ? record + step : 0;
}

static void read_versions(const object *elf, pack_binary *binary) {
    enum { WEAK = 2 };
    unsigned budget = 4 * PACK_MAX_NEEDS;
    for (uint64_t at = find_table(elf, VERSIONS_NEEDED); at; at = follow(elf, at, 12, &budget)) {
        const char *file = string_at(elf, at + 4);
        pack_strings versions = {0};
        for (uint64_t v = follow(elf, at, 8, &budget); v; v = follow(elf, v, 12, &budget)) {
            if (!(pack_number_at(elf->bytes, v + 4, 2) & WEAK)) {
                *PACK_ADD(versions) = string_at(elf, v + 8);
            }
        }
        PACK_EACH(pack_need, need, binary->needs) {
            if (strcmp(need->name, file) == 0) {
                need->symbol_versions = versions;
            }
        }
    }
    for (uint64_t at = find_table(elf, VERSIONS_DEFINED); at; at = follow(elf, at, 16, &budget)) {
        *PACK_ADD(binary->symbol_versions) = string_at(elf, at + pack_number_at(elf->bytes, at + 12, 4));
    }
}

static void read_dynamic(object *elf, pack_binary *binary) {
    elf->strings = find_table(elf, STRINGS);
    for (uint64_t entry = 0; !elf->bytes->fault && word_at(elf, elf->dynamic, entry) != 0; entry += 2) {
        uint64_t tag = word_at(elf, elf->dynamic, entry), name = elf->strings + word_at(elf, elf->dynamic, entry + 1);
        if (tag == NEEDED) {
            pack_add_need(elf->bytes, binary, pack_name_at(elf->bytes, name), PACK_IMPORT);
        } else if (tag == RUNPATH || (tag == RPATH && !binary->run_path)) {
            binary->run_path = pack_name_at(elf->bytes, name);
            binary->has_runpath = tag == RUNPATH;
        } else if (tag == FLAGS_1 && word_at(elf, elf->dynamic, entry + 1) & IS_PIE) {
            binary->is_program = true; /* a static one has no interpreter to tell by */
        }
    }
    read_versions(elf, binary);
}

/* A feature has a list of sonames, of which it opens the first that is there. */
static void read_features(pack_bytes *bytes, const char *json, pack_binary *binary) {
    pack_strings features = pack_json_items(json);
    PACK_EACH(pack_string, feature, features) {
        pack_strings names = pack_json_items(pack_json_member(*feature, "soname"));
        const char *all = pack_join(&names, " ");
        if (names.count > 0 && !all[pack_plain_length(all)] && !bytes->fault) {
            pack_need *need = pack_add_need(bytes, binary, names.items[0], PACK_LOADED);
            need->is_optional = strcmp(pack_json_member(*feature, "priority"), "required") != 0;
            need->alternatives = (pack_strings){names.items + 1, names.count - 1, names.count - 1};
        }
    }
}

/* SDL3 and systemd list the libraries that they open in notes, after systemd's "ELF dlopen metadata". */
static void read_notes(pack_bytes *bytes, segment notes, pack_binary *binary) {
    enum { HEADER_SIZE = 12, DLOPEN = 0x407C0C0A };
    for (uint64_t at = notes.offset, end = at + notes.size; at + HEADER_SIZE <= end;) {
        uint64_t size = pack_number_at(bytes, at + 4, 4);
        uint64_t content = at + HEADER_SIZE + (pack_number_at(bytes, at, 4) + 3) / 4 * 4;
        if (pack_number_at(bytes, at + 8, 4) == DLOPEN && content + size <= end) {
            read_features(bytes, pack_copy((const char *)bytes->data + content, (size_t)size), binary);
        }
        at = content + (size + 3) / 4 * 4;
    }
}

static void read_segment(object *elf, segment s, pack_binary *binary) {
    binary->overlay_at = s.offset + s.size > binary->overlay_at ? s.offset + s.size : binary->overlay_at;
    if (s.type == SEGMENT_INTERPRETER) {
        binary->is_program = true;
        binary->interpreter = pack_name_at(elf->bytes, s.offset);
        binary->interpreter_at = s.offset;
    } else if (s.type == SEGMENT_DYNAMIC) {
        elf->dynamic = s.offset;
    } else if (s.type == SEGMENT_NOTE) {
        read_notes(elf->bytes, s, binary);
    }
}

void pack_read_elf(pack_bytes *bytes, pack_binary *binary) {
    object elf = {.bytes = bytes, .word = pack_number_at(bytes, 4, 1) == 2 ? 8 : 4};
    uint64_t type = pack_number_at(bytes, 16, 2), machine = pack_number_at(bytes, 18, 2);
    /* Object files and big-endian programs, such as an emulator's, are only data here. */
    if (pack_number_at(bytes, 5, 1) != 1 || (type != TYPE_PROGRAM && type != TYPE_SHARED)) {
        return;
    }
    uint64_t sizes = 30 + 3 * (uint64_t)elf.word;
    elf.segments = word_at(&elf, 24, 1);
    elf.segment_size = pack_number_at(bytes, sizes, 2);
    elf.segment_count = pack_number_at(bytes, sizes + 2, 2);
    /* Linkers put the section headers last, so whatever follows them and the segments was appended. */
    binary->overlay_at =
        word_at(&elf, 24, 2) + pack_number_at(bytes, sizes + 4, 2) * pack_number_at(bytes, sizes + 6, 2);
    pack_has_range(bytes, binary->overlay_at, 0);
    binary->system = PACK_LINUX;
    binary->cpu = machine == 3     ? PACK_X86
                  : machine == 62  ? PACK_X64
                  : machine == 40  ? PACK_ARM
                  : machine == 183 ? PACK_ARM64
                                   : PACK_OTHER_CPU;
    binary->is_program = type == TYPE_PROGRAM;
    for (uint64_t i = 0; i < elf.segment_count && !bytes->fault; i++) {
        segment s = segment_at(&elf, i);
        if (s.size > 0 && pack_has_range(bytes, s.offset, s.size)) {
            read_segment(&elf, s, binary);
        }
    }
    if (elf.dynamic) {
        read_dynamic(&elf, binary);
    }
}
