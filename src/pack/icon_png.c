#include "icon.h"

#include <math.h>
#include <png.h>

typedef struct picture {
    uint8_t *pixels;
    long width, height;
} picture;

static bool png_failed(const char *path, png_image *image, const char *cause) {
    cli_error_at((cli_place){.file = path}, "cannot use this as the icon, which must be a PNG: %s", cause);
    png_image_free(image);
    return false;
}

static double overlap(long pixel, double from, double to) {
    return fmin((double)pixel + 1, to) - fmax((double)pixel, from);
}

/* The mean of a square of the picture. Colours count by their alpha, so that hidden ones leave no fringe. */
static void average(const picture *from, double left, double top, double side, uint8_t *pixel) {
    double sums[4] = {0};
    for (long y = (long)fmax(top, 0); y < from->height && (double)y < top + side; y++) {
        for (long x = (long)fmax(left, 0); x < from->width && (double)x < left + side; x++) {
            const uint8_t *source = from->pixels + 4 * (y * from->width + x);
            double weight = overlap(x, left, left + side) * overlap(y, top, top + side) * source[3];
            for (size_t i = 0; i < 4; i++) {
                sums[i] += i < 3 ? weight * source[i] : weight;
            }
        }
    }
    for (size_t i = 0; i < 4 && sums[3] > 0; i++) {
        pixel[i] = (uint8_t)lround(sums[i] / (i < 3 ? sums[3] : side * side));
    }
}

static bool make_icon(const char *path, const picture *from, unsigned size, pack_icon *icon) {
    double width = (double)from->width, height = (double)from->height, side = fmax(width, height), step = side / size;
    uint8_t *pixels = pack_allocate((size_t)4 * size * size);
    for (size_t y = 0; y < size; y++) {
        for (size_t x = 0; x < size; x++) {
            average(from, (double)x * step - (side - width) / 2, (double)y * step - (side - height) / 2, step,
                    pixels + 4 * (y * size + x));
        }
    }
    png_image image = {.version = PNG_IMAGE_VERSION, .width = size, .height = size, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t room = PNG_IMAGE_PNG_SIZE_MAX(image);
    char *bytes = pack_allocate(room);
    if (!png_image_write_to_memory(&image, bytes, &room, 0, pixels, 0, NULL)) {
        return png_failed(path, &image, image.message);
    }
    *icon = (pack_icon){size, {.bytes = bytes, .size = room}};
    return true;
}

bool pack_make_icons(const char *path, pack_icons *icons) {
    static const unsigned sides[] = {16, 24, 32, 48, 64, 128, 256};
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path)) {
        return png_failed(path, &image, image.message);
    }
    if (image.width > PACK_MAX_ICON_SIDE || image.height > PACK_MAX_ICON_SIDE) {
        return png_failed(path, &image, "it is more than 4096 pixels across");
    }
    image.format = PNG_FORMAT_RGBA;
    picture from = {cli_allocate((size_t)image.width * image.height, 4), (long)image.width, (long)image.height};
    bool ok = png_image_finish_read(&image, NULL, from.pixels, 0, NULL) || png_failed(path, &image, image.message);
    for (size_t i = 0; ok && i < CLI_COUNT(sides); i++) {
        ok = make_icon(path, &from, sides[i], PACK_ADD(*icons));
    }
    free(from.pixels);
    return ok;
}
