/* Reading and writing files and folders, on any system. */
#ifndef TASSEL_PACK_DISK_H
#define TASSEL_PACK_DISK_H

#include "system.h"

typedef struct pack_file {
    const char *path;   /* in the package */
    const char *source; /* a file's place on disk; null if it has `bytes` */
    const char *bytes;  /* a made file's contents, or a link's target */
    uint64_t size;
    pack_kind kind;
    bool is_executable;
} pack_file;

unsigned pack_mode(const pack_file *file);

/* ---- These fail quietly. ---- */

/* A link exists even if what it points to does not. */
bool pack_exists(const char *path);
bool pack_is_folder(const char *path);

/* The names in a folder, sorted. */
bool pack_list_folder(const char *path, pack_strings *names);

/* Makes a folder and those above it, unless they exist. */
bool pack_make_folders(const char *path);
void pack_remove_tree(const char *path);

/* The contents of a file that a program wrote, or null if there is no such file. */
const char *pack_read_text(const char *path);

/* ---- Long work, which shows progress and stops at a signal ---- */

/* From the first call on, a signal only makes the work fail, so that it unwinds and cleans up. The second call then
 * ends the tool as the signal would have. */
void pack_defer_signals(void);
void pack_obey_signal(void);
bool pack_is_interrupted(void);

typedef struct pack_meter {
    const char *activity;
    uint64_t done, total;
} pack_meter;

typedef bool pack_sink(void *user, const void *bytes, size_t size);

/* Passes a file's contents on in pieces. It fails if the file's size has changed. */
bool pack_pour(const pack_file *file, pack_meter *meter, pack_sink *sink, void *user);

/* A sink for a FILE, whose owner asks ferror afterwards. */
bool pack_into_stream(void *stream, const void *bytes, size_t size);

#endif
