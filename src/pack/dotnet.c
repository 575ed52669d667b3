/* Assembly references and P/Invoke names, after ECMA-335, partition II, sections 22 and 24. */
#include "binary.h"

enum { METHOD_DEF = 0x06, MODULE_REF = 0x1A, IMPL_MAP = 0x1C, ASSEMBLY_REF = 0x23, EXPORTED_TYPE = 0x27 };
enum { TABLES = 64, NO_TABLE = 63 };

/* A table's place depends on the width of every row before it. A column is '2' or '4' bytes; an index into the
 * 's'tring, 'g'uid or 'b'lob heap; or a capital, which is an entry of `indexes`. */
static const char *const columns[ASSEMBLY_REF + 1] = {
    "2sggg", "Ass", "4ssBNO", "N",   "2sb",  "O",  "422sbP", "P", "22s",       "QB", "Csb", "2Db",
    "EFb",   "Gb",  "2Hb",    "24Q", "4N",   "b",  "QR",     "R", "2sB",       "QS", "S",   "2sb",
    "2OI",   "QJJ", "s",      "b",   "2KsL", "4N", "44",     "4", "422224bss", "4",  "444", "22224bssb",
};

static const struct {
    unsigned tag_bits, count;
    uint8_t tables[22];
} indexes[] = {
    {2, 4, {0x00, 0x1A, 0x23, 0x01}},       /* A: ResolutionScope */
    {2, 3, {0x02, 0x01, 0x1B}},             /* B: TypeDefOrRef */
    {3, 5, {0x02, 0x01, 0x1A, 0x06, 0x1B}}, /* C: MemberRefParent */
    {2, 3, {0x04, 0x08, 0x17}},             /* D: HasConstant */
    {5, 22, {0x06, 0x04, 0x01, 0x02, 0x08, 0x09, 0x0A, 0x00, 0x0E, 0x17, 0x14,
             0x11, 0x1A, 0x1B, 0x20, 0x23, 0x26, 0x27, 0x28, 0x2A, 0x2C, 0x2B}}, /* E: HasCustomAttribute */
    {3, 2, {0x06, 0x0A}},                                                        /* F: CustomAttributeType */
    {1, 2, {0x04, 0x08}},                                                        /* G: HasFieldMarshal */
    {2, 3, {0x02, 0x06, 0x20}},                                                  /* H: HasDeclSecurity */
    {1, 2, {0x14, 0x17}},                                                        /* I: HasSemantics */
    {1, 2, {0x06, 0x0A}},                                                        /* J: MethodDefOrRef */
    {1, 2, {0x04, 0x06}},                                                        /* K: MemberForwarded */
    {0, 1, {0x1A}},                                                              /* L: ModuleRef */
    {0, 1, {NO_TABLE}},                                                          /* M: not used */
    {0, 1, {0x04}},                                                              /* N: Field */
    {0, 1, {0x06}},                                                              /* O: MethodDef */
    {0, 1, {0x08}},                                                              /* P: Param */
    {0, 1, {0x02}},                                                              /* Q: TypeDef */
    {0, 1, {0x14}},                                                              /* R: Event */
    {0, 1, {0x17}},                                                              /* S: Property */
};

typedef struct metadata {
    pack_bytes *bytes;
    uint64_t tables, strings, blobs, blobs_size, wide_heaps;
    uint64_t rows[TABLES], start[ASSEMBLY_REF + 1], row_size[ASSEMBLY_REF + 1];
} metadata;

static unsigned width(const metadata *m, char column) {
    if (column <= '4') {
        return (unsigned)(column - '0');
    }
    if (column >= 'a') {
        return m->wide_heaps & (column == 's' ? 1u : column == 'g' ? 2u : 4u) ? 4 : 2;
    }
    for (unsigned i = 0; i < indexes[column - 'A'].count; i++) {
        if (m->rows[indexes[column - 'A'].tables[i]] >= 0x10000u >> indexes[column - 'A'].tag_bits) {
            return 4;
        }
    }
    return 2;
}

static uint64_t cell(const metadata *m, unsigned table, uint64_t row, unsigned column) {
    uint64_t at = m->start[table] + row * m->row_size[table];
    for (unsigned i = 0; i < column; i++) {
        at += width(m, columns[table][i]);
    }
    return pack_number_at(m->bytes, at, width(m, columns[table][column]));
}

static void find_streams(metadata *m, uint64_t root) {
    uint64_t at = root + 20 + pack_number_at(m->bytes, root + 12, 4);
    for (uint64_t left = pack_number_at(m->bytes, at - 2, 2); left > 0 && !m->bytes->fault; left--) {
        uint64_t start = root + pack_number_at(m->bytes, at, 4);
        const char *name = pack_name_at(m->bytes, at + 8);
        if (strcmp(name, "#~") == 0 || strcmp(name, "#-") == 0) {
            m->tables = start;
        } else if (strcmp(name, "#Strings") == 0) {
            m->strings = start;
        } else if (strcmp(name, "#Blob") == 0) {
            m->blobs = start;
            m->blobs_size = pack_number_at(m->bytes, at + 4, 4);
        }
        at += 8 + (strlen(name) + 4) / 4 * 4;
    }
    if (pack_number_at(m->bytes, root, 4) != 0x424A5342 || !m->tables || !m->strings) {
        pack_fault(m->bytes, "its .NET metadata makes no sense");
    }
}

static void find_tables(metadata *m) {
    enum { HAS_EXTRA_WORD = 0x40 };
    uint64_t present = pack_number_at(m->bytes, m->tables + 8, 8), at = m->tables + 24;
    m->wide_heaps = pack_number_at(m->bytes, m->tables + 6, 1);
    for (unsigned table = 0; table < TABLES; table++) {
        if (present >> table & 1) {
            m->rows[table] = pack_number_at(m->bytes, at, 4);
            at += 4;
        }
    }
    at += m->wide_heaps & HAS_EXTRA_WORD ? 4 : 0;
    for (unsigned table = 0; table <= ASSEMBLY_REF; table++) {
        for (const char *column = columns[table]; *column; column++) {
            m->row_size[table] += width(m, *column);
        }
        m->start[table] = at;
        at += m->rows[table] * m->row_size[table];
    }
    pack_has_range(m->bytes, at, 0);
}

/* Only the modules that a P/Invoke points at: the others are parts of the same assembly. */
static void read_invokes(const metadata *m, pack_binary *binary) {
    bool seen[PACK_MAX_NEEDS] = {0};
    for (uint64_t row = 0; row < m->rows[IMPL_MAP] && !m->bytes->fault; row++) {
        uint64_t module = cell(m, IMPL_MAP, row, 3) - 1;
        if (module >= m->rows[MODULE_REF] || module >= PACK_MAX_NEEDS) {
            pack_fault(m->bytes, "a P/Invoke in it names no module");
        } else if (!seen[module]) {
            seen[module] = true;
            pack_add_need(m->bytes, binary, pack_name_at(m->bytes, m->strings + cell(m, MODULE_REF, module, 0)),
                          PACK_INVOKE);
        }
    }
}

/* The version that TargetFrameworkAttribute gives after `prefix`, or null. */
static const char *target_version(const metadata *m, const char *prefix) {
    const char *blobs = (const char *)m->bytes->data + m->blobs, *end = blobs + m->blobs_size;
    const char *found = (const char *)pack_find_bytes((const uint8_t *)blobs, m->blobs_size, prefix);
    if (!found) {
        return NULL;
    }
    const char *version = found + strlen(prefix), *after = version;
    while (after < end && (*after == '.' || (*after >= '0' && *after <= '9'))) {
        after++;
    }
    return pack_copy(version, (size_t)(after - version));
}

void pack_read_dotnet(pack_bytes *bytes, uint64_t root, pack_binary *binary) {
    metadata m = {.bytes = bytes};
    binary->is_dotnet = true;
    find_streams(&m, root);
    find_tables(&m);
    /* A facade has no code, and only forwards types. Those of .NET itself name assemblies that it does not ship. */
    binary->is_facade = m.rows[METHOD_DEF] == 0 && m.rows[EXPORTED_TYPE] > 0;
    for (uint64_t row = 0; !binary->is_facade && row < m.rows[ASSEMBLY_REF] && !bytes->fault; row++) {
        const char *name = pack_name_at(bytes, m.strings + cell(&m, ASSEMBLY_REF, row, 6));
        pack_add_need(bytes, binary, name, PACK_ASSEMBLY)->version =
            pack_text("%u.%u", (unsigned)cell(&m, ASSEMBLY_REF, row, 0), (unsigned)cell(&m, ASSEMBLY_REF, row, 1));
    }
    read_invokes(&m, binary);
    if (pack_has_range(bytes, m.blobs, m.blobs_size)) {
        binary->framework = target_version(&m, ".NETFramework,Version=v");
        binary->is_dotnet_core = target_version(&m, ".NETCoreApp,Version=v") != NULL;
    }
}
