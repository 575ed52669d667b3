/* The layout of a PE file, after Microsoft's "PE Format", for pe.c which reads one and resources.c which edits one. */
#ifndef TASSEL_PACK_PE_H
#define TASSEL_PACK_PE_H

#include "binary.h"

/* Offsets in the file header, the optional header and a section's header. */
enum { PE_MACHINE = 0, PE_SECTION_COUNT = 2, PE_SYMBOLS = 8, PE_SYMBOL_COUNT = 12, PE_OPTIONAL_SIZE = 16 };
enum { PE_FLAGS = 18, PE_FILE_HEADER_SIZE = 20 };
enum { PE_SECTION_ALIGNMENT = 32, PE_FILE_ALIGNMENT = 36, PE_IMAGE_SIZE = 56, PE_HEADERS_SIZE = 60, PE_CHECKSUM = 64 };
enum { PE_VIRTUAL_SIZE = 8, PE_ADDRESS = 12, PE_RAW_SIZE = 16, PE_RAW_OFFSET = 20, PE_SECTION_FLAGS = 36 };
enum { PE_SECTION_SIZE = 40 };

/* Indexes of the data directories. */
enum { PE_IMPORTS = 1, PE_RESOURCES = 2, PE_CERTIFICATES = 4, PE_DEBUG = 6, PE_BOUND_IMPORTS = 11 };
enum { PE_DELAY_IMPORTS = 13, PE_CLR_HEADER = 14 };

/* The fields that name parts of the file are offsets in it. */
typedef struct pack_pe {
    pack_bytes *bytes;
    uint64_t header, optional, directories, sections;
    uint64_t base, section_count, directory_count, header_size;
} pack_pe;

pack_pe pack_pe_open(pack_bytes *bytes);

/* A field of four bytes in a section's header. */
uint64_t pack_pe_section(const pack_pe *pe, uint64_t index, unsigned field);

/* Where in the file a relative virtual address is. */
uint64_t pack_pe_offset(const pack_pe *pe, uint64_t address);

/* Where in the file a data directory is, or 0. */
uint64_t pack_pe_directory(const pack_pe *pe, uint64_t index);

#endif
