/* The icon of a tool built without libpng: the picture as it is, which the player's system then scales. */
#include "icon.h"

#include "input.h"

static unsigned big_endian(const char *bytes) {
    const uint8_t *b = (const uint8_t *)bytes;
    return (unsigned)b[0] << 24 | (unsigned)b[1] << 16 | (unsigned)b[2] << 8 | b[3];
}

bool pack_make_icons(const char *path, pack_icons *icons) {
    enum { WIDTH = 16, HEIGHT = 20, HEADER_SIZE = 33 };
    cli_input input;
    if (!cli_read_bytes(path, &input)) {
        return false;
    }
    bool is_png = input.size > HEADER_SIZE && memcmp(input.bytes, "\x89PNG", 4) == 0;
    unsigned side = is_png ? big_endian(input.bytes + WIDTH) : 0;
    bool ok = is_png && side == big_endian(input.bytes + HEIGHT) && side <= PACK_MAX_ICON_SIDE;
    if (ok) {
        *PACK_ADD(*icons) = (pack_icon){side, {.bytes = pack_copy(input.bytes, input.size), .size = input.size}};
    } else {
        cli_error_at((cli_place){.file = path}, "the icon must be a PNG of up to 4096 pixels across, and a square one "
                                                "since this tassel was built without libpng");
    }
    free(input.bytes);
    return ok;
}
