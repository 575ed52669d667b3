/* One PNG as every size of icon, through libpng if the tool was built with it. */
#ifndef TASSEL_PACK_ICON_H
#define TASSEL_PACK_ICON_H

#include "files.h"

#define PACK_MAX_ICON_SIDE 4096

typedef struct pack_icon {
    unsigned side;
    pack_file png;
} pack_icon;

/* The smallest comes first. */
typedef PACK_LIST(pack_icon) pack_icons;

/* A picture that is not square is centred. */
bool pack_make_icons(const char *path, pack_icons *icons);

/* The directory of Windows' .ico format, whose entries end in the offsets of the pictures that follow it. In a program
 * they end in the numbers of resources instead, from `first_resource` on, if that is not 0. */
void pack_put_icon_directory(const pack_icons *icons, unsigned first_resource, pack_buffer *out);

#endif
