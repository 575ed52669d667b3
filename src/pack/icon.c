#include "icon.h"

void pack_put_icon_directory(const pack_icons *icons, unsigned first_resource, pack_buffer *out) {
    enum { HEADER_SIZE = 6, ENTRY_SIZE = 16, ICON_TYPE = 1, PLANES = 1, BITS_A_PIXEL = 32 };
    uint64_t offset = HEADER_SIZE + ENTRY_SIZE * icons->count;
    pack_put_number(out, 0, 2);
    pack_put_number(out, ICON_TYPE, 2);
    pack_put_number(out, icons->count, 2);
    for (size_t i = 0; i < icons->count; offset += icons->items[i++].png.size) {
        unsigned side = icons->items[i].side < 256 ? icons->items[i].side : 0;
        pack_put_number(out, side, 1);
        pack_put_number(out, side, 1);
        pack_put_number(out, 0, 2);
        pack_put_number(out, PLANES, 2);
        pack_put_number(out, BITS_A_PIXEL, 2);
        pack_put_number(out, icons->items[i].png.size, 4);
        pack_put_number(out, first_resource ? first_resource + i : offset, first_resource ? 2 : 4);
    }
}
