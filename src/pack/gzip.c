/* A gzip file of one member, after RFC 1952. */
#include "bundle.h"

typedef struct gzip {
    FILE *stream;
    pack_deflater *deflater;
    uint64_t size;
} gzip;

static bool write_piece(void *user, const pack_piece *piece) {
    gzip *g = user;
    uint8_t trailer[8];
    g->size += piece->plain_size;
    pack_set_number(trailer, piece->crc, 4);
    pack_set_number(trailer + 4, g->size, 4);
    return pack_into_stream(g->stream, piece->bytes, piece->size) &&
           (!piece->is_last || pack_into_stream(g->stream, trailer, sizeof trailer));
}

static bool begin(const pack_stage *stage, const char *path, int level, gzip *g) {
    enum { DEFLATE = 8, BEST_COMPRESSION = 2, UNIX = 3 };
    const uint8_t header[10] = {0x1F, 0x8B, DEFLATE, [8] = level == PACK_BEST_LEVEL ? BEST_COMPRESSION : 0, UNIX};
    *g = (gzip){.stream = pack_create(stage, path)};
    if (g->stream) {
        pack_into_stream(g->stream, header, sizeof header);
        g->deflater = pack_deflater_open(level, write_piece, g);
    }
    return g->stream != NULL;
}

static bool end(const pack_stage *stage, const gzip *g, bool ok) {
    return pack_finish(stage, g->stream, pack_deflater_close(g->deflater, ok && pack_end_stream(g->deflater)));
}

bool pack_make_tar_gz(const pack_stage *stage, const pack_files *files, const char *path) {
    gzip g;
    return begin(stage, path, PACK_USUAL_LEVEL, &g) &&
           end(stage, &g, pack_pour_archive(stage, PACK_TAR, files, pack_deflate, g.deflater));
}

bool pack_make_gz(const pack_stage *stage, const pack_file *file, const char *path) {
    gzip g;
    return begin(stage, path, PACK_BEST_LEVEL, &g) &&
           end(stage, &g, pack_pour(file, &(pack_meter){"compressing", 0, file->size}, pack_deflate, g.deflater));
}
