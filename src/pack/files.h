/* The files of a package, as a list that every format is written from. */
#ifndef TASSEL_PACK_FILES_H
#define TASSEL_PACK_FILES_H

#include "binary.h"
#include "disk.h"

/* A folder comes before what is in it. */
typedef PACK_LIST(pack_file) pack_files;

/* Null if there is none. On Windows, case does not matter. */
pack_file *pack_find_file(const pack_files *files, const char *path, pack_system system);
const char *pack_find_on_disk(const char *folder, const char *name, pack_system system);

/* Adds the folders above it too. */
void pack_add_file(pack_files *files, pack_file file);
bool pack_add_from_disk(pack_files *files, const char *path, const char *source);
pack_file pack_text_file(const char *path, const char *text);
pack_file pack_buffer_file(const char *path, const pack_buffer *buffer);

/* Adds `placed` to `files`, inside `folder`. */
void pack_place_files(pack_files *files, const char *folder, const pack_files *placed);

/* `path`, with `prefix` put before its name as often as it takes to make it differ from all of `files` in any case. */
const char *pack_unused_path(const pack_files *files, const char *path, const char *prefix);

uint64_t pack_total_size(const pack_files *files);

/* Reports the names that clash or are illegal on Windows, as errors or as warnings, and returns how many. */
size_t pack_check_windows_names(const pack_files *files, bool as_errors);

/* A title as the name of a folder or a shortcut on Windows, or `fallback` if nothing is left of it. */
const char *pack_windows_name(const char *title, const char *fallback);

#endif
