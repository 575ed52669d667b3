/* Deflate on up to eight processors, through libdeflate if the tool was built with it. Streams go in one after another,
 * and come out in the same order as pieces. The bytes depend on the input alone. */
#ifndef TASSEL_PACK_DEFLATE_H
#define TASSEL_PACK_DEFLATE_H

#include "base.h"

enum { PACK_USUAL_LEVEL = 6, PACK_BEST_LEVEL = 9 };

typedef struct pack_piece {
    const uint8_t *bytes, *plain; /* compressed, and as they were given */
    size_t size, plain_size;
    uint32_t crc; /* of the stream up to the end of this piece */
    bool is_first, is_last;
} pack_piece;

typedef bool pack_piece_sink(void *user, const pack_piece *piece);

typedef struct pack_deflater pack_deflater;

const char *pack_lacks_for_deflate(void);

/* `sink` is only ever called on the caller's thread. */
pack_deflater *pack_deflater_open(int level, pack_piece_sink *sink, void *user);

/* Adds to the current stream. It is a pack_sink. */
bool pack_deflate(void *deflater, const void *bytes, size_t size);
bool pack_end_stream(pack_deflater *deflater);

/* Passes on what is left if `ok`, and frees the deflater in any case. */
bool pack_deflater_close(pack_deflater *deflater, bool ok);

#endif
