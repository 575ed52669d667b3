/* Puts the icon into a Windows program, after the resource section of Microsoft's "PE Format". All of the program's
 * resources are written again in a new last section, so that no address in the program changes. */
#include "formats.h"
#include "pe.h"

enum { ICON = 3, ICON_GROUP = 14, LEVELS = 3, MOST_RESOURCES = 1 << 16 };
enum { TABLE_SIZE = 16, ENTRY_SIZE = 8, LEAF_SIZE = 16 };

/* In an entry, this marks a name that is text, and an offset that is another table's. */
#define HIGH_BIT 0x80000000u

/* An overlay that may depend both on its offset and on being last is kept in both places, if it is this small. */
#define LARGEST_REPEATED (16u << 20)

typedef struct key {
    uint64_t number;
    const uint8_t *text; /* its length, and then UTF-16; null for a number */
} key;

typedef struct resource {
    key keys[LEVELS]; /* its type, name and language */
    const void *bytes;
    uint64_t size, code_page;
} resource;

typedef struct editor {
    pack_pe pe;
    uint64_t root;                   /* of the old tables, in the file */
    PACK_LIST(resource) resources;   /* in the order of the tables */
    uint64_t address, growth, start; /* of the new section; of the headers; of the new section in the file */
    pack_buffer headers, section;
} editor;

static uint64_t round_up(uint64_t number, uint64_t step) {
    return step > 1 ? (number + step - 1) / step * step : number;
}

static size_t text_size(const uint8_t *text) {
    return 2 + 2 * (size_t)(text[0] | text[1] << 8);
}

/* ---- The tree, which is read into a list ---- */

static void read_table(editor *e, uint64_t table, unsigned level, resource path) {
    pack_bytes *bytes = e->pe.bytes;
    uint64_t count = pack_number_at(bytes, table + 12, 2) + pack_number_at(bytes, table + 14, 2);
    if (count == 0 && level > 0) {
        pack_fault(bytes, "a table of its resources is empty");
    }
    for (uint64_t at = table + TABLE_SIZE; count > 0 && !bytes->fault; count--, at += ENTRY_SIZE) {
        uint64_t name = pack_number_at(bytes, at, 4), target = pack_number_at(bytes, at + 4, 4);
        uint64_t text = e->root + (name & ~HIGH_BIT), place = e->root + (target & ~HIGH_BIT);
        bool is_text = name & HIGH_BIT && pack_has_range(bytes, text, 2 + 2 * pack_number_at(bytes, text, 2));
        path.keys[level] = (key){name, is_text ? bytes->data + text : NULL};
        if (!(target & HIGH_BIT) != (level == LEVELS - 1) || e->resources.count >= MOST_RESOURCES) {
            pack_fault(bytes, "its resources make no sense");
        } else if (level < LEVELS - 1) {
            read_table(e, place, level + 1, path);
        } else {
            uint64_t data = pack_pe_offset(&e->pe, pack_number_at(bytes, place, 4));
            path.size = pack_number_at(bytes, place + 4, 4);
            path.code_page = pack_number_at(bytes, place + 8, 4);
            path.bytes = pack_has_range(bytes, data, path.size) ? bytes->data + data : NULL;
            *PACK_ADD(e->resources) = path;
        }
    }
}

/* Adds a resource after all others of its type. Types that are text come first, and then numbers in order. */
static void insert(editor *e, unsigned type, unsigned name, const void *bytes, uint64_t size) {
    resource *place = PACK_ADD(e->resources);
    for (; place > e->resources.items && !place[-1].keys[0].text && place[-1].keys[0].number > type; place--) {
        *place = place[-1];
    }
    *place = (resource){{{type, NULL}, {name, NULL}, {0, NULL}}, bytes, size, 0};
}

/* Explorer shows the first group, and the program may load it by its name, so that group keeps its name. */
static void set_icon(editor *e, const pack_icons *icons) {
    unsigned first = 1;
    pack_buffer group = {0};
    PACK_EACH(resource, r, e->resources) {
        if (r->keys[0].number == ICON && !r->keys[1].text && r->keys[1].number >= first) {
            first = (unsigned)r->keys[1].number + 1;
        }
    }
    for (unsigned i = 0; i < icons->count; i++) {
        insert(e, ICON, first + i, icons->items[i].png.bytes, icons->items[i].png.size);
    }
    pack_put_icon_directory(icons, first, &group);
    const key *name = NULL;
    PACK_EACH(resource, r, e->resources) {
        if (r->keys[0].number == ICON_GROUP && (!name || name->number == r->keys[1].number)) {
            name = &r->keys[1];
            r->bytes = group.bytes;
            r->size = group.size;
        }
    }
    if (!name) {
        insert(e, ICON_GROUP, 1, group.bytes, group.size);
    }
}

static uint64_t put_aligned(pack_buffer *out, const void *bytes, uint64_t size) {
    uint64_t at = round_up(out->size, 8);
    pack_put_bytes(out, NULL, (size_t)at - out->size);
    pack_put_bytes(out, bytes, (size_t)size);
    return at;
}

static uint64_t write_leaf(editor *e, const resource *r) {
    uint64_t leaf = put_aligned(&e->section, NULL, LEAF_SIZE), data = put_aligned(&e->section, r->bytes, r->size);
    pack_set_number(e->section.bytes + leaf, e->address + data, 4);
    pack_set_number(e->section.bytes + leaf + 4, r->size, 4);
    pack_set_number(e->section.bytes + leaf + 8, r->code_page, 4);
    return leaf;
}

static const resource *end_of_run(const resource *r, const resource *end, unsigned level) {
    uint64_t number = r->keys[level].number;
    while (r < end && r->keys[level].number == number) {
        r++;
    }
    return r;
}

/* Writes the table for resources that agree in the keys above `level`, and all under it. Returns its offset. */
static uint64_t write_table(editor *e, const resource *begin, const resource *end, unsigned level) {
    uint64_t named = 0, count = 0;
    for (const resource *r = begin; r < end; r = end_of_run(r, end, level), count++) {
        named += r->keys[level].text != NULL;
    }
    uint64_t table = put_aligned(&e->section, NULL, TABLE_SIZE + count * ENTRY_SIZE), entry = table + TABLE_SIZE;
    pack_set_number(e->section.bytes + table + 12, named | (count - named) << 16, 4);
    for (const resource *r = begin; r < end; r = end_of_run(r, end, level), entry += ENTRY_SIZE) {
        const key *k = &r->keys[level];
        uint64_t name = k->text ? HIGH_BIT | put_aligned(&e->section, k->text, text_size(k->text)) : k->number;
        uint64_t target =
            level == LEVELS - 1 ? write_leaf(e, r) : HIGH_BIT | write_table(e, r, end_of_run(r, end, level), level + 1);
        pack_set_number(e->section.bytes + entry, name | target << 32, 8);
    }
    return table;
}

/* ---- The headers ---- */

static uint64_t optional_field(const editor *e, unsigned field) {
    return pack_number_at(e->pe.bytes, e->pe.optional + field, 4);
}

/* Finds the new section's address, and makes room for its header. C# compilers leave none. */
static void make_room(editor *e) {
    const pack_pe *pe = &e->pe;
    uint64_t lowest = UINT32_MAX, needed = pe->sections + (pe->section_count + 1) * PE_SECTION_SIZE;
    for (uint64_t i = 0; i < pe->section_count; i++) {
        uint64_t address = pack_pe_section(pe, i, PE_ADDRESS), size = pack_pe_section(pe, i, PE_VIRTUAL_SIZE);
        uint64_t end = address + (size ? size : pack_pe_section(pe, i, PE_RAW_SIZE));
        lowest = address < lowest ? address : lowest;
        e->address = end > e->address ? end : e->address;
    }
    e->address = round_up(e->address, optional_field(e, PE_SECTION_ALIGNMENT));
    e->growth = needed > pe->header_size ? round_up(needed - pe->header_size, optional_field(e, PE_FILE_ALIGNMENT)) : 0;
    if (pe->header_size + e->growth > lowest || pe->header_size + PE_SECTION_SIZE < needed ||
        pe->directory_count <= PE_BOUND_IMPORTS) {
        pack_fault(pe->bytes, "its headers have no room for another section");
    }
    if (pack_has_range(pe->bytes, 0, pe->header_size) && !pe->bytes->fault) {
        pack_put_bytes(&e->headers, pe->bytes->data, (size_t)pe->header_size);
        pack_put_bytes(&e->headers, NULL, (size_t)e->growth);
    }
}

/* Moves an offset in the headers along with the part of the file that it points to. */
static void shift(const editor *e, uint64_t at) {
    uint64_t offset = pack_number_at(e->pe.bytes, at, 4);
    pack_set_number(e->headers.bytes + at, offset ? offset + e->growth : 0, 4);
}

static void write_headers(const editor *e) {
    enum { READABLE_DATA = 0x40000040 };
    const pack_pe *pe = &e->pe;
    char *headers = e->headers.bytes, *added = headers + pe->sections + pe->section_count * PE_SECTION_SIZE;
    shift(e, pe->header + PE_SYMBOLS);
    for (uint64_t i = 0; i < pe->section_count; i++) {
        char *section = headers + pe->sections + i * PE_SECTION_SIZE;
        shift(e, (uint64_t)(section - headers) + PE_RAW_OFFSET);
        /* Some tools look for the resources by the name of their section. */
        if (memcmp(section, ".rsrc", sizeof ".rsrc") == 0) {
            section[1] = '_';
        }
    }
    strncpy(added, ".rsrc", PE_SECTION_SIZE);
    pack_set_number(added + PE_VIRTUAL_SIZE, e->section.size, 4);
    pack_set_number(added + PE_ADDRESS, e->address, 4);
    pack_set_number(added + PE_RAW_SIZE, round_up(e->section.size, optional_field(e, PE_FILE_ALIGNMENT)), 4);
    pack_set_number(added + PE_RAW_OFFSET, e->start, 4);
    pack_set_number(added + PE_SECTION_FLAGS, READABLE_DATA, 4);
    pack_set_number(headers + pe->header + PE_SECTION_COUNT, pe->section_count + 1, 2);
    pack_set_number(headers + pe->optional + PE_IMAGE_SIZE,
                    round_up(e->address + e->section.size, optional_field(e, PE_SECTION_ALIGNMENT)), 4);
    pack_set_number(headers + pe->optional + PE_HEADERS_SIZE, e->headers.size, 4);
    pack_set_number(headers + pe->optional + PE_CHECKSUM, 0, 4);
    pack_set_number(headers + pe->directories + (size_t)8 * PE_RESOURCES, e->address | (uint64_t)e->section.size << 32,
                    8);
    /* Bound imports are only a hint, and lie where the new header has gone. */
    pack_set_number(headers + pe->directories + (size_t)8 * PE_BOUND_IMPORTS, 0, 8);
}

/* ---- The file ---- */

static void write_zeros(FILE *stream, uint64_t count) {
    for (; count > 0; count--) {
        fputc(0, stream);
    }
}

/* The debug directory has the only offsets in the file that lie outside the headers. */
static void shift_debug_data(const editor *e, FILE *stream) {
    enum { DEBUG_ENTRY_SIZE = 28, DEBUG_DATA_OFFSET = 24 };
    pack_bytes *bytes = e->pe.bytes;
    uint64_t at = pack_pe_directory(&e->pe, PE_DEBUG);
    uint64_t end = at + pack_number_at(bytes, e->pe.directories + (size_t)8 * PE_DEBUG + 4, 4);
    for (; at > 0 && at < end && pack_has_range(bytes, at, DEBUG_ENTRY_SIZE); at += DEBUG_ENTRY_SIZE) {
        uint8_t shifted[4];
        uint64_t offset = pack_number_at(bytes, at + DEBUG_DATA_OFFSET, 4);
        pack_set_number(shifted, offset + e->growth, 4);
        if (offset > 0 && pack_seek(stream, at + e->growth + DEBUG_DATA_OFFSET)) {
            pack_into_stream(stream, shifted, sizeof shifted);
        }
    }
}

static void write_program(editor *e, const pack_binary *binary, FILE *stream) {
    const pack_bytes *old = e->pe.bytes;
    uint64_t alignment = optional_field(e, PE_FILE_ALIGNMENT);
    uint64_t before = binary->overlay == PACK_ZIP_OVERLAY ? binary->overlay_at : old->size;
    e->start = round_up(before + e->growth, alignment);
    write_headers(e);
    pack_into_stream(stream, e->headers.bytes, e->headers.size);
    pack_into_stream(stream, old->data + e->pe.header_size, (size_t)(before - e->pe.header_size));
    write_zeros(stream, e->start - before - e->growth);
    pack_into_stream(stream, e->section.bytes, e->section.size);
    write_zeros(stream, round_up(e->section.size, alignment) - e->section.size);
    if (binary->overlay == PACK_ZIP_OVERLAY || binary->overlay == PACK_OTHER_OVERLAY) {
        pack_into_stream(stream, old->data + binary->overlay_at, (size_t)(old->size - binary->overlay_at));
    }
    shift_debug_data(e, stream);
}

/* Returns why the program cannot take the icon, or null. */
static const char *prepare(editor *e, const pack_binary *binary, const pack_icons *icons) {
    pack_bytes *bytes = e->pe.bytes;
    if (binary->is_signed) {
        return "it is signed already";
    }
    e->root = pack_pe_directory(&e->pe, PE_RESOURCES);
    if (e->root) {
        read_table(e, e->root, 0, (resource){0});
    }
    make_room(e);
    bool is_pinned = binary->overlay == PACK_SINGLE_FILE || binary->overlay == PACK_OTHER_OVERLAY;
    if ((is_pinned && e->growth > 0) || (binary->overlay == PACK_SINGLE_FILE && bytes->size > INT32_MAX) ||
        (binary->overlay == PACK_OTHER_OVERLAY && bytes->size - binary->overlay_at > LARGEST_REPEATED)) {
        return "that would move the data appended to it";
    }
    if (!bytes->fault) {
        set_icon(e, icons);
        write_table(e, e->resources.items, e->resources.items + e->resources.count, 0);
    }
    return bytes->fault;
}

bool pack_set_program_icon(pack_stage *stage, pack_plan *plan) {
    const pack_module *program = plan->system == PACK_WINDOWS ? pack_find_module(plan, plan->program) : NULL;
    if (!program || plan->icons.count == 0) {
        return true;
    }
    pack_file *file = pack_find_file(&plan->files, plan->program, PACK_WINDOWS);
    void *data = pack_measure(file) ? pack_map(file->source, (size_t)file->size) : NULL;
    if (!data) {
        return pack_failed(file->source, "read");
    }
    pack_bytes bytes = {data, file->size, NULL};
    editor e = {.pe = pack_pe_open(&bytes)};
    const char *obstacle = prepare(&e, &program->binary, &plan->icons), *copy = pack_stage_scratch(stage);
    FILE *stream = obstacle ? NULL : pack_create(stage, copy);
    if (obstacle) {
        cli_warning("%s keeps its own icon, since %s; the shortcuts get the manifest's", plan->program, obstacle);
    } else if (stream) {
        write_program(&e, &program->binary, stream);
        file->source = copy;
    }
    pack_unmap(data, (size_t)bytes.size);
    return obstacle || (stream && pack_finish(stage, stream, true) && pack_measure(file));
}
