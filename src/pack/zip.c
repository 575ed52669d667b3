/* A zip file, after PKWARE's APPNOTE. libarchive cannot take data that is compressed already, and so cannot write one
 * on several threads. */
#include "bundle.h"

#include <time.h>

enum { LOCAL_HEADER = 0x04034B50, CENTRAL_HEADER = 0x02014B50, END_RECORD = 0x06054B50 };
enum { END_RECORD_64 = 0x06064B50, END_LOCATOR_64 = 0x07064B50, EXTRA_64 = 1 };
enum { STORED = 0, DEFLATED = 8, NAMES_ARE_UTF8 = 0x800, FROM_UNIX = 3 << 8, VERSION = 20, VERSION_64 = 45 };

/* Past this an entry takes Zip64's fields. It leaves room for data that grows when it is compressed. */
#define LARGEST_SMALL 0xF0000000u

typedef struct zip {
    FILE *stream;
    const pack_file *file; /* whose pieces are coming */
    uint64_t position, dos_time;
    pack_buffer header, directory;

    /* The entry of `file` */
    uint64_t offset, size, plain_size;
    unsigned method;
    uint32_t crc;
} zip;

static uint64_t dos_time(int64_t seconds) {
    enum { START_OF_1980 = 315532800 };
    time_t clamped = (time_t)(seconds > START_OF_1980 ? seconds : START_OF_1980);
    const struct tm *t = gmtime(&clamped);
    return (uint64_t)((t->tm_year - 80) << 9 | (t->tm_mon + 1) << 5 | t->tm_mday) << 16 |
           (uint64_t)(t->tm_hour << 11 | t->tm_min << 5 | t->tm_sec / 2);
}

static uint64_t attributes(const pack_file *file) {
    enum { DOS_FOLDER = 0x10 };
    static const unsigned types[] = {[PACK_FILE] = 0100000, [PACK_FOLDER] = 0040000, [PACK_SYMLINK] = 0120000};
    return (uint64_t)(types[file->kind] | pack_mode(file)) << 16 | (file->kind == PACK_FOLDER ? DOS_FOLDER : 0u);
}

/* The central header is the local one with a few more fields. */
static void put_header(const zip *z, bool is_central, pack_buffer *out) {
    const char *name = z->file->kind == PACK_FOLDER ? pack_text("%s/", z->file->path) : z->file->path;
    bool is_large = z->file->size > LARGEST_SMALL || z->offset > LARGEST_SMALL;
    unsigned version = is_large ? VERSION_64 : VERSION, large_fields = is_large ? 2u + is_central : 0;
    pack_put_number(out, is_central ? CENTRAL_HEADER : LOCAL_HEADER, 4);
    pack_put_number(out, FROM_UNIX | version, is_central ? 2 : 0);
    pack_put_number(out, version, 2);
    pack_put_number(out, NAMES_ARE_UTF8, 2);
    pack_put_number(out, z->method, 2);
    pack_put_number(out, z->dos_time, 4);
    pack_put_number(out, z->crc, 4);
    pack_put_number(out, is_large ? UINT32_MAX : z->size, 4);
    pack_put_number(out, is_large ? UINT32_MAX : z->plain_size, 4);
    pack_put_number(out, strlen(name), 2);
    pack_put_number(out, is_large ? 4 + 8 * large_fields : 0, 2);
    if (is_central) {
        pack_put_bytes(out, NULL, 6); /* the length of a comment, the disk, and the internal attributes */
        pack_put_number(out, attributes(z->file), 4);
        pack_put_number(out, is_large ? UINT32_MAX : z->offset, 4);
    }
    pack_put(out, name);
    if (is_large) {
        pack_put_number(out, EXTRA_64 | 8 * large_fields << 16, 4);
        pack_put_number(out, z->plain_size, 8);
        pack_put_number(out, z->size, 8);
        pack_put_number(out, z->offset, is_central ? 8 : 0);
    }
}

static bool write_local_header(zip *z) {
    z->header.size = 0;
    put_header(z, false, &z->header);
    z->position += z->position == z->offset ? z->header.size : 0;
    return pack_into_stream(z->stream, z->header.bytes, z->header.size);
}

/* An entry of several pieces has its header written again once its size is known. */
static bool write_piece(void *user, const pack_piece *piece) {
    zip *z = user;
    if (piece->is_first) {
        z->offset = z->position;
        z->size = z->plain_size = 0;
        z->method =
            piece->is_last && (piece->size >= piece->plain_size || z->file->kind != PACK_FILE) ? STORED : DEFLATED;
    }
    size_t size = z->method == STORED ? piece->plain_size : piece->size;
    z->size += size;
    z->plain_size += piece->plain_size;
    z->crc = piece->crc;
    if ((piece->is_first && !write_local_header(z)) ||
        !pack_into_stream(z->stream, z->method == STORED ? piece->plain : piece->bytes, size)) {
        return false;
    }
    z->position += size;
    if (!piece->is_last) {
        return true;
    }
    bool ok = piece->is_first ||
              (pack_seek(z->stream, z->offset) && write_local_header(z) && pack_seek(z->stream, z->position));
    put_header(z, true, &z->directory);
    z->file++;
    return ok;
}

static bool write_directory(zip *z, uint64_t count) {
    pack_buffer *out = &z->directory;
    uint64_t size = out->size;
    bool is_large = count >= UINT16_MAX || z->position > LARGEST_SMALL;
    if (is_large) {
        pack_put_number(out, END_RECORD_64, 4);
        pack_put_number(out, 44, 8); /* the size of the rest of this record */
        pack_put_number(out, FROM_UNIX | VERSION_64, 2);
        pack_put_number(out, VERSION_64, 2);
        pack_put_bytes(out, NULL, 8); /* this disk, and the directory's */
        pack_put_number(out, count, 8);
        pack_put_number(out, count, 8);
        pack_put_number(out, size, 8);
        pack_put_number(out, z->position, 8);
        pack_put_number(out, END_LOCATOR_64, 8);
        pack_put_number(out, z->position + size, 8);
        pack_put_number(out, 1, 4); /* the number of disks */
    }
    pack_put_number(out, END_RECORD, 8);
    pack_put_number(out, is_large ? UINT16_MAX : count, 2);
    pack_put_number(out, is_large ? UINT16_MAX : count, 2);
    pack_put_number(out, size, 4);
    pack_put_number(out, is_large ? UINT32_MAX : z->position, 4);
    pack_put_number(out, 0, 2); /* the length of a comment */
    return pack_into_stream(z->stream, out->bytes, out->size);
}

bool pack_make_zip(const pack_stage *stage, const pack_files *files, const char *path) {
    zip z = {.stream = pack_create(stage, path), .file = files->items, .dos_time = dos_time(stage->time)};
    if (!z.stream) {
        return false;
    }
    pack_meter meter = {"compressing", 0, pack_total_size(files)};
    pack_deflater *deflater = pack_deflater_open(PACK_USUAL_LEVEL, write_piece, &z);
    bool ok = true;
    PACK_EACH(pack_file, file, *files) {
        pack_file contents = file->kind == PACK_SYMLINK ? pack_text_file(file->path, file->bytes) : *file;
        ok = ok && pack_pour(&contents, &meter, pack_deflate, deflater) && pack_end_stream(deflater);
    }
    return pack_finish(stage, z.stream, pack_deflater_close(deflater, ok) && write_directory(&z, files->count));
}
