/* make_pe FILE [x86] [NAME | delay:NAME]...: the headers and import tables of a Windows binary, with no code. It keeps
 * these tests free of a cross compiler; scripts/checks/installers.sh uses a real one.
 *
 * make_pe FILE single-file CONFIG ASSEMBLY: makes such a binary into a .NET single file that holds the two. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { HEADER = 0x44, OPTIONAL = HEADER + 20, SECTION_START = 0x200, SIZE = 0x1000, SHIFT = 0x1000 - SECTION_START };

static uint8_t image[SIZE] = "MZ";

static void put(size_t at, size_t number) {
    for (size_t i = 0; i < 4; i++) {
        image[at + i] = (uint8_t)(number >> 8 * i);
    }
}

static void write_number(FILE *file, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) {
        fputc((int)(i < 8 ? number >> 8 * i & 0xFF : 0), file);
    }
}

/* Returns where the file then ends. */
static uint64_t append(FILE *file, const char *path) {
    FILE *source = fopen(path, "rb");
    fseek(file, 0, SEEK_END);
    for (int byte; source && (byte = fgetc(source)) != EOF;) {
        fputc(byte, file);
    }
    if (source) {
        fclose(source);
    }
    return (uint64_t)ftell(file);
}

static void write_entry(FILE *file, uint64_t start, uint64_t end, int type, const char *name) {
    write_number(file, start, 8);
    write_number(file, end - start, 16);
    fprintf(file, "%c%c%s", type, (int)strlen(name), name);
}

static int make_single_file(const char *path, const char *config, const char *assembly) {
    enum { VERSION = 6, ASSEMBLY = 1, RUNTIME_CONFIG = 4 };
    FILE *file = fopen(path, "r+b");
    if (!file) {
        return 1;
    }
    uint64_t middle = append(file, config), table = append(file, assembly);
    write_number(file, VERSION, 8);
    write_number(file, 2, 4 + 1 + 40); /* the count, an empty name, and fields that no reader here needs */
    write_entry(file, SIZE, middle, RUNTIME_CONFIG, "a.runtimeconfig.json");
    write_entry(file, middle, table, ASSEMBLY, strrchr(assembly, '/') + 1);
    fseek(file, SIZE - 64, SEEK_SET);
    write_number(file, table, 8);
    fputs("\x8B\x12\x02\xB9\x6A\x61\x20\x38\x72\x7B\x93\x02\x14\xD7\xA0\x32"
          "\x13\xF5\xB9\xE6\xEF\xAE\x33\x18\xEE\x3B\x2D\xCE\x24\xB3\x6A\xAE",
          file);
    return fclose(file) != 0;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        return 2;
    }
    if (argc == 5 && strcmp(argv[2], "single-file") == 0) {
        return make_single_file(argv[1], argv[3], argv[4]);
    }
    bool is_x86 = argc > 2 && strcmp(argv[2], "x86") == 0;
    size_t directories = OPTIONAL + (is_x86 ? 96 : 112), section = directories + 128;
    size_t imports = SECTION_START, delayed = 0x500, names = 0x800;
    put(0x3C, HEADER - 4);
    put(HEADER - 4, 0x4550);
    put(HEADER, (is_x86 ? 0x14C : 0x8664) | 1 << 16);
    put(HEADER + 16, (section - OPTIONAL) | (strstr(argv[1], ".dll") ? 0x2002u : 2u) << 16);
    put(OPTIONAL, (is_x86 ? 0x10B : 0x20B) | 14 << 16 | 36 << 24);
    put(OPTIONAL + 32, 0x1000);
    put(OPTIONAL + 36, SECTION_START);
    put(OPTIONAL + 60, SECTION_START);
    put(directories - 4, 16);
    put(directories + 8, imports + SHIFT);
    put(directories + 104, delayed + SHIFT);
    put(section + 12, SECTION_START + SHIFT);
    put(section + 16, SIZE - SECTION_START);
    put(section + 20, SECTION_START);
    for (int i = 2 + is_x86; i < argc; i++, names += 64) {
        bool is_delayed = strncmp(argv[i], "delay:", 6) == 0;
        snprintf((char *)image + names, 64, "%s", argv[i] + (is_delayed ? 6 : 0));
        put(is_delayed ? delayed + 4 : imports + 12, names + SHIFT);
        *(is_delayed ? &delayed : &imports) += is_delayed ? 32 : 20;
    }
    FILE *file = fopen(argv[1], "wb");
    if (!file) {
        return 1;
    }
    fwrite(image, 1, SIZE, file);
    return fclose(file) != 0;
}
