/* Archives. Owners, times and modes are fixed, so the bytes depend on the names and contents alone. */
#ifndef TASSEL_PACK_BUNDLE_H
#define TASSEL_PACK_BUNDLE_H

#include "deflate.h"
#include "stage.h"

/* zip.c */
bool pack_make_zip(const pack_stage *stage, const pack_files *files, const char *path);

/* gzip.c: a tar of `files`, and one file at the best level. */
bool pack_make_tar_gz(const pack_stage *stage, const pack_files *files, const char *path);
bool pack_make_gz(const pack_stage *stage, const pack_file *file, const char *path);

/* ---- Through libarchive, if the tool was built with it ---- */

typedef enum pack_archive { PACK_TAR, PACK_AR } pack_archive;

const char *pack_lacks_for_archives(void);
bool pack_pour_archive(const pack_stage *stage, pack_archive kind, const pack_files *files, pack_sink *sink,
                       void *user);

#endif
