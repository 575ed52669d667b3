#include "files.h"

#include <errno.h>
#include <png.h>
#include <string.h>
#include <sys/stat.h>

typedef struct file_name {
    char text[4200];
} file_name;

/* A device or a pipe is written in place. */
static file_name unfinished(const char *path) {
    file_name name;
    struct stat status;
    snprintf(name.text, sizeof name.text, "%s%s", path,
             stat(path, &status) != 0 || S_ISREG(status.st_mode) ? ".part" : "");
    return name;
}

static void discard(const char *path) {
    if (strcmp(unfinished(path).text, path) != 0) {
        remove(unfinished(path).text);
    }
}

FILE *file_begin(const char *path) {
    FILE *file = fopen(unfinished(path).text, "wb");
    if (!file) {
        give_up(path, strerror(errno));
    }
    return file;
}

void file_finish(FILE *file, const char *path) {
    bool has_failed = ferror(file);
    if (fclose(file) != 0 || has_failed || rename(unfinished(path).text, path) != 0) {
        const char *cause = strerror(errno);
        discard(path);
        give_up(path, cause);
    }
}

void file_check(const char *path) {
    if (path) {
        fclose(file_begin(path));
        discard(path);
    }
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

void file_check_apart(const char *path, const char *other) {
    if (!path || !other) {
        return;
    }
    /* Neither may exist yet, but the unfinished file of one then shows under the name of the other's. */
    fclose(file_begin(path));
    bool is_same = is_same_file(path, other) || is_same_file(unfinished(path).text, unfinished(other).text);
    discard(path);
    if (is_same) {
        give_up(path, "another option names this file too, so it is not overwritten");
    }
}

void file_write_png(const char *path, const uint8_t *pixels, int width, int height) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    FILE *file = file_begin(path);
    if (!png_image_write_to_stdio(&image, file, 0, pixels, -3 * width, NULL) && !ferror(file)) {
        discard(path);
        give_up(path, image.message);
    }
    file_finish(file, path);
}
