#include "binary.h"

#include "system.h"

void pack_fault(pack_bytes *bytes, const char *fault) {
    bytes->fault = bytes->fault ? bytes->fault : fault;
}

bool pack_has_range(pack_bytes *bytes, uint64_t at, uint64_t size) {
    if (at > bytes->size || size > bytes->size - at) {
        pack_fault(bytes, "it ends before its headers say that it does");
        return false;
    }
    return true;
}

uint64_t pack_number_at(pack_bytes *bytes, uint64_t at, unsigned size) {
    uint64_t number = 0;
    for (unsigned i = pack_has_range(bytes, at, size) ? size : 0; i > 0; i--) {
        number = number << 8 | bytes->data[at + i - 1];
    }
    return number;
}

const char *pack_name_at(pack_bytes *bytes, uint64_t at) {
    if (!pack_has_range(bytes, at, 1)) {
        return "";
    }
    const char *text = (const char *)bytes->data + at;
    size_t room = bytes->size - at < PACK_MAX_NAME ? (size_t)(bytes->size - at) : PACK_MAX_NAME;
    size_t length = strnlen(text, room);
    if (length == room || pack_plain_length(text) != length) {
        pack_fault(bytes, "a name in it is not text");
        return "";
    }
    return pack_copy(text, length);
}

const uint8_t *pack_find_bytes(const uint8_t *data, uint64_t size, const char *text) {
    size_t length = strlen(text);
    for (const uint8_t *end = data + size; (data = memchr(data, text[0], (size_t)(end - data))); data++) {
        if ((size_t)(end - data) >= length && memcmp(data, text, length) == 0) {
            return data;
        }
    }
    return NULL;
}

pack_need *pack_add_need(pack_bytes *bytes, pack_binary *binary, const char *name, pack_link link) {
    if (binary->needs.count >= PACK_MAX_NEEDS) {
        pack_fault(bytes, "it names more than 4096 libraries");
    }
    pack_need *need = PACK_ADD(binary->needs);
    *need = (pack_need){.name = name, .link = link};
    return need;
}

static bool has_pe_signature(pack_bytes bytes) {
    return pack_number_at(&bytes, pack_number_at(&bytes, 0x3C, 4), 4) == 0x4550;
}

/* Such as a game that ships with DOSBox. A PE file that ends before its signature is shorter than its DOS part. */
static bool is_whole_dos_program(pack_bytes bytes) {
    enum { PAGE = 512 };
    uint64_t last = pack_number_at(&bytes, 2, 2), pages = pack_number_at(&bytes, 4, 2);
    return pages > 0 && (pages - 1) * PAGE + (last ? last : PAGE) <= bytes.size;
}

static void read_overlay(pack_bytes *bytes, pack_binary *binary) {
    bool is_zip = bytes->size - binary->overlay_at >= 4 && memcmp(bytes->data + binary->overlay_at, "PK\3\4", 4) == 0;
    binary->overlay = is_zip ? PACK_ZIP_OVERLAY : PACK_OTHER_OVERLAY;
    if (binary->is_program) {
        pack_read_single_file(bytes, binary);
    }
}

const char *pack_binary_parse(const uint8_t *data, size_t size, bool must_be_pe, pack_binary *binary) {
    pack_bytes bytes = {data, size, NULL};
    *binary = (pack_binary){0};
    if (size >= 4 && memcmp(data, "\177ELF", 4) == 0) {
        pack_read_elf(&bytes, binary);
    } else if (size >= 2 && memcmp(data, "MZ", 2) == 0 && has_pe_signature(bytes)) {
        pack_read_pe(&bytes, binary);
    } else if (must_be_pe && !is_whole_dos_program(bytes)) {
        pack_fault(&bytes, "it has no PE header");
    }
    if (!bytes.fault && binary->system && binary->overlay_at < size) {
        read_overlay(&bytes, binary);
    }
    return bytes.fault;
}

bool pack_binary_read(const char *path, pack_binary *binary) {
    char start[4] = {0};
    pack_status status;
    *binary = (pack_binary){0};
    FILE *file = fopen(path, "rb");
    bool is_read = file && (fread(start, 1, sizeof start, file) == sizeof start || !ferror(file));
    if (file) {
        fclose(file);
    }
    if (!is_read) {
        return pack_failed(path, "read");
    }
    bool is_mz = memcmp(start, "MZ", 2) == 0;
    if (!is_mz && memcmp(start, "\177ELF", 4) != 0) {
        return true;
    }
    const char *real = pack_real_path(path);
    void *data = real && pack_read_status(real, &status) ? pack_map(real, (size_t)status.size) : NULL;
    if (!data) {
        return pack_failed(path, "read");
    }
    const char *fault =
        pack_binary_parse(data, (size_t)status.size, is_mz && pack_matches(path, "*.exe *.dll"), binary);
    pack_unmap(data, (size_t)status.size);
    if (fault) {
        cli_error_at((cli_place){.file = path}, "this binary is cut short or damaged: %s", fault);
    }
    return !fault;
}

const char *pack_cpu_name(pack_cpu cpu) {
    static const char *const names[] = {"any", "x86", "x64", "arm", "arm64", "other"};
    return names[cpu];
}
