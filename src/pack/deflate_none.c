/* The compressor of a tool built without libdeflate. No format that needs it gets as far as writing. */
#include "deflate.h"

const char *pack_lacks_for_deflate(void) {
    return "cannot write tar, zip or deb: this tassel was built without libdeflate; install libdeflate-dev and "
           "zlib1g-dev, and build it again";
}

pack_deflater *pack_deflater_open(int level, pack_piece_sink *sink, void *user) {
    (void)level, (void)sink, (void)user;
    return NULL;
}

bool pack_deflate(void *deflater, const void *bytes, size_t size) {
    (void)deflater, (void)bytes, (void)size;
    return false;
}

bool pack_end_stream(pack_deflater *deflater) {
    (void)deflater;
    return false;
}

bool pack_deflater_close(pack_deflater *deflater, bool ok) {
    (void)deflater, (void)ok;
    return false;
}
