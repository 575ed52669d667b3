/* The files inside a .NET program that was published as a single file. They follow the native launcher, which holds
 * the offset of their table in front of a fixed signature. */
#include "binary.h"

enum { ASSEMBLY = 1, DEPS_JSON = 3, RUNTIME_CONFIG = 4 };

/* The SHA-256 of ".net core bundle". */
static const char signature[] = "\x8B\x12\x02\xB9\x6A\x61\x20\x38\x72\x7B\x93\x02\x14\xD7\xA0\x32"
                                "\x13\xF5\xB9\xE6\xEF\xAE\x33\x18\xEE\x3B\x2D\xCE\x24\xB3\x6A\xAE";

static uint64_t take_number(pack_bytes *bytes, uint64_t *at, unsigned size) {
    *at += size;
    return pack_number_at(bytes, *at - size, size);
}

static const char *text_at(pack_bytes *bytes, uint64_t at, uint64_t size) {
    return pack_has_range(bytes, at, size) ? pack_copy((const char *)bytes->data + at, (size_t)size) : "";
}

/* A length of one or two bytes, with seven bits in each, comes before the text. */
static const char *take_name(pack_bytes *bytes, uint64_t *at) {
    uint64_t length = take_number(bytes, at, 1);
    length = length < 0x80 ? length : length - 0x80 + (take_number(bytes, at, 1) << 7);
    const char *name = text_at(bytes, *at, length);
    if (name[pack_plain_length(name)]) {
        pack_fault(bytes, "a name in it is not text");
    }
    *at += length;
    return name;
}

static void read_entry(pack_bytes *bytes, uint64_t *at, uint64_t version, pack_binary *binary) {
    uint64_t offset = take_number(bytes, at, 8), size = take_number(bytes, at, 8);
    bool is_compressed = version >= 6 && take_number(bytes, at, 8) > 0;
    uint64_t type = take_number(bytes, at, 1);
    const char *name = take_name(bytes, at);
    if (type == DEPS_JSON && !binary->deps_json) {
        binary->deps_json = text_at(bytes, offset, size);
    } else if (type == RUNTIME_CONFIG && !binary->runtime_config) {
        binary->runtime_config = text_at(bytes, offset, size);
    } else if (type != DEPS_JSON && type != RUNTIME_CONFIG) {
        /* Of a compressed file, only the name is known. */
        pack_binary *inner = pack_allocate(sizeof *inner);
        *inner = (pack_binary){.system = PACK_WINDOWS, .is_dotnet = type == ASSEMBLY};
        if (type == ASSEMBLY && !is_compressed && pack_has_range(bytes, offset, size)) {
            pack_bytes part = {bytes->data + offset, size, NULL};
            pack_read_pe(&part, inner);
            pack_fault(bytes, part.fault);
        }
        *PACK_ADD(binary->embedded) = (pack_embedded){name, inner};
    }
}

void pack_read_single_file(pack_bytes *bytes, pack_binary *binary) {
    const uint8_t *found = pack_find_bytes(bytes->data, binary->overlay_at, signature);
    uint64_t at = found && found - bytes->data >= 8 ? pack_number_at(bytes, (uint64_t)(found - bytes->data) - 8, 8) : 0;
    if (at == 0) {
        return;
    }
    binary->overlay = PACK_SINGLE_FILE;
    uint64_t version = take_number(bytes, &at, 4), count = take_number(bytes, &at, 8) >> 32;
    take_name(bytes, &at);
    /* The places of the two JSON files, which the entries repeat, and a word of flags. */
    at += version >= 2 ? 5 * 8 : 0;
    if (count > PACK_MAX_NEEDS) {
        pack_fault(bytes, "it holds more than 4096 files");
    }
    for (uint64_t i = 0; i < count && !bytes->fault; i++) {
        read_entry(bytes, &at, version, binary);
    }
}
