/* Files that appear whole or not at all. */
#ifndef TASSEL_DEMO_FILES_H
#define TASSEL_DEMO_FILES_H

#include "common.h"

#include <stdio.h>

/* Writes beside `path` until file_finish, which takes the same path. */
FILE *file_begin(const char *path);
void file_finish(FILE *file, const char *path);

/* Gives up now if the file could not be written later. Null is fine. */
void file_check(const char *path);

/* Gives up now if writing `path` would replace `other`. Either may be null. */
void file_check_apart(const char *path, const char *other);

/* RGB pixels, from the bottom row up as OpenGL has them. */
void file_write_png(const char *path, const uint8_t *pixels, int width, int height);

#endif
