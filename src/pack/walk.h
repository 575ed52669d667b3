/* Which of a folder's files go into a package. */
#ifndef TASSEL_PACK_WALK_H
#define TASSEL_PACK_WALK_H

#include "files.h"

#define PACK_MAX_DEPTH 64

typedef struct pack_omission {
    const char *path;
    const char *reason; /* null if the manifest excludes it */
} pack_omission;

typedef PACK_LIST(pack_omission) pack_omissions;

typedef struct pack_walk {
    const char *folder;
    pack_strings exclude, include;
    const char *id;                /* of the game, whose packages are left out; may be null */
    const char *program;           /* it is kept whatever it looks like; may be null */
    const char *manifest, *output; /* real paths, which may be null */
    bool keeps_links;              /* otherwise a link becomes a copy */
} pack_walk;

/* Lists a folder in an order that depends on the names alone. `omitted` may be null. */
bool pack_walk_folder(const pack_walk *walk, pack_files *files, pack_omissions *omitted);

/* exclusions.c: the manifest's patterns without their braces, and whether one of those names a file or folder. */
void pack_expand_patterns(const pack_strings *typed, pack_strings *patterns);
bool pack_is_named(const pack_strings *patterns, const char *path);

/* Reports each pattern that names nothing. It is an error if another spelling would, and they are counted. */
size_t pack_check_exclusions(const pack_walk *walk, const pack_files *files, const pack_omissions *omitted);

/* private_files.c: why players should not get this, or null. It goes by the contents of `source`, or by the name alone
 * if that is null. */
const char *pack_why_private(const char *name, const char *source);

#endif
