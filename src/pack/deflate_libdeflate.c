/* libdeflate is several times as fast as zlib, but only compresses whole buffers. So a stream is cut into chunks that
 * are compressed apart, and joined after RFC 1951. The caller fills one batch of chunks while the pool works on the
 * other. */
#include "deflate.h"

#include <libdeflate.h>
#include <tassel/jobs.h>

#define ZLIB_CONST
#include <zlib.h>

/* A chunk cannot refer back to the one before it, which costs little at this size. The rest bound the memory. */
enum { CHUNK_SIZE = 2 << 20, BATCH_SIZE = 16 << 20, MOST_CHUNKS = 4096, MOST_THREADS = 8 };

/* The empty stored block that follows a chunk has up to one byte of header, and two lengths. */
enum { JOINT_SIZE = 5 };

typedef struct chunk {
    pack_piece piece;
    uint8_t *output;
    size_t room;
} chunk;

typedef struct batch {
    const pack_deflater *owner;
    uint8_t *input, *output;
    size_t input_size, output_size;
    chunk *chunks;
    size_t count; /* of the finished chunks; the one after them is being filled */
    tsl_jobs_task task;
} batch;

struct pack_deflater {
    pack_piece_sink *sink;
    void *user;
    tsl_jobs *jobs;
    struct libdeflate_compressor *compressors[MOST_THREADS];
    batch batches[2], *filling;
    size_t filled; /* bytes of the chunk that is being filled */
    uint32_t crc;
    bool is_inside_stream;
};

const char *pack_lacks_for_deflate(void) {
    return NULL;
}

/* ---- On the pool's threads ---- */

/* Finds, in bits, where the last block of a stream starts and ends. Only decoding the stream can tell. */
static bool find_last_block(const uint8_t *bytes, size_t size, size_t *start, size_t *end) {
    enum { UNUSED_BITS = 63, IN_LAST_BLOCK = 64, AT_END_OF_BLOCK = 128 };
    uint8_t discarded[1 << 16];
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    int status = inflateInit2(&stream, -MAX_WBITS);
    *start = *end = 0;
    while (status == Z_OK && *end == 0) {
        stream.next_out = discarded;
        stream.avail_out = sizeof discarded;
        status = inflate(&stream, Z_BLOCK);
        if (stream.data_type & AT_END_OF_BLOCK) {
            size_t position = 8 * (size_t)(stream.next_in - bytes) - (size_t)(stream.data_type & UNUSED_BITS);
            *(stream.data_type & IN_LAST_BLOCK ? end : start) = position;
        }
    }
    inflateEnd(&stream);
    return *end > 0;
}

/* Clears the bit that marks the last block, and adds an empty stored block, which ends on a whole byte. Returns the
 * new size, or 0 on failure. */
static size_t leave_open(uint8_t *bytes, size_t size) {
    enum { BLOCK_HEADER_BITS = 3 };
    static const uint8_t lengths[] = {0, 0, 0xFF, 0xFF};
    size_t start, end;
    if (!find_last_block(bytes, size, &start, &end)) {
        return 0;
    }
    bytes[start / 8] &= (uint8_t) ~(1u << start % 8);
    bytes[size] = 0;
    size = (end + BLOCK_HEADER_BITS + 7) / 8;
    memcpy(bytes + size, lengths, sizeof lengths);
    return size + sizeof lengths;
}

static void compress_chunks(batch *b, size_t begin, size_t end, uint32_t slot) {
    for (chunk *c = b->chunks + begin; c < b->chunks + end; c++) {
        size_t size = libdeflate_deflate_compress(b->owner->compressors[slot], c->piece.plain, c->piece.plain_size,
                                                  c->output, c->room - JOINT_SIZE);
        c->piece.size = c->piece.is_last || size == 0 ? size : leave_open(c->output, size);
    }
}
TSL_JOBS_BODY(compress_chunks, batch);

/* ---- On the caller's thread ---- */

static size_t room_for(const pack_deflater *d, size_t size) {
    return libdeflate_deflate_compress_bound(d->compressors[0], size) + JOINT_SIZE;
}

static tsl_jobs *start_pool(void) {
    tsl_jobs *jobs = NULL;
    if (tsl_jobs_create(NULL, &jobs, NULL) == TSL_OK && tsl_jobs_thread_count(jobs) <= MOST_THREADS) {
        return jobs;
    }
    tsl_jobs_desc fewer = {.thread_count = jobs ? MOST_THREADS : 1};
    tsl_jobs_destroy(jobs);
    if (tsl_jobs_create(&fewer, &jobs, NULL) != TSL_OK) {
        pack_out_of_memory();
    }
    return jobs;
}

pack_deflater *pack_deflater_open(int level, pack_piece_sink *sink, void *user) {
    pack_deflater *d = cli_allocate(1, sizeof *d);
    *d = (pack_deflater){.sink = sink, .user = user, .jobs = start_pool(), .filling = d->batches};
    for (uint32_t i = 0; i < tsl_jobs_thread_count(d->jobs); i++) {
        d->compressors[i] = libdeflate_alloc_compressor(level);
        if (!d->compressors[i]) {
            pack_out_of_memory();
        }
    }
    for (batch *b = d->batches; b < d->batches + CLI_COUNT(d->batches); b++) {
        b->owner = d;
        b->input = cli_allocate(BATCH_SIZE, 1);
        b->output = cli_allocate(room_for(d, BATCH_SIZE) + MOST_CHUNKS * room_for(d, 1), 1);
        b->chunks = cli_allocate(MOST_CHUNKS, sizeof *b->chunks);
    }
    return d;
}

static bool drain(const pack_deflater *d, batch *b) {
    bool ok = true;
    if (b->task.id) {
        tsl_jobs_wait(d->jobs, b->task);
    }
    for (size_t i = 0; ok && i < b->count; i++) {
        if (b->chunks[i].piece.size == 0) {
            pack_out_of_memory();
        }
        ok = d->sink(d->user, &b->chunks[i].piece);
    }
    b->task.id = 0;
    b->count = b->input_size = b->output_size = 0;
    return ok;
}

/* Hands the batch that was being filled to the pool, and empties the other for filling. */
static bool swap_batches(pack_deflater *d) {
    tsl_jobs_loop loop = TSL_JOBS_LOOP(compress_chunks, d->filling, d->filling->count);
    loop.grain = 1;
    tsl_jobs_begin(d->jobs, &loop, &d->filling->task);
    d->filling = d->batches + (d->filling == d->batches);
    return drain(d, d->filling);
}

static bool end_chunk(pack_deflater *d, bool is_last) {
    batch *b = d->filling;
    chunk *c = &b->chunks[b->count++];
    c->output = b->output + b->output_size;
    c->room = room_for(d, d->filled);
    c->piece = (pack_piece){c->output, b->input + b->input_size, 0, d->filled, d->crc, !d->is_inside_stream, is_last};
    b->input_size += d->filled;
    b->output_size += c->room;
    d->filled = 0;
    d->crc = is_last ? 0 : d->crc;
    d->is_inside_stream = !is_last;
    return (b->count < MOST_CHUNKS && b->input_size + CHUNK_SIZE <= BATCH_SIZE) || swap_batches(d);
}

bool pack_deflate(void *deflater, const void *bytes, size_t size) {
    pack_deflater *d = deflater;
    for (const uint8_t *rest = bytes; size > 0;) {
        if (d->filled == CHUNK_SIZE && !end_chunk(d, false)) {
            return false;
        }
        size_t taken = size < CHUNK_SIZE - d->filled ? size : CHUNK_SIZE - d->filled;
        memcpy(d->filling->input + d->filling->input_size + d->filled, rest, taken);
        d->crc = libdeflate_crc32(d->crc, rest, taken);
        d->filled += taken;
        rest += taken;
        size -= taken;
    }
    return true;
}

bool pack_end_stream(pack_deflater *deflater) {
    return end_chunk(deflater, true);
}

bool pack_deflater_close(pack_deflater *deflater, bool ok) {
    batch *last = deflater->filling;
    ok = ok && swap_batches(deflater) && drain(deflater, last);
    tsl_jobs_destroy(deflater->jobs);
    for (size_t i = 0; i < MOST_THREADS; i++) {
        libdeflate_free_compressor(deflater->compressors[i]);
    }
    for (batch *b = deflater->batches; b < deflater->batches + CLI_COUNT(deflater->batches); b++) {
        free(b->input);
        free(b->output);
        free(b->chunks);
    }
    free(deflater);
    return ok;
}
