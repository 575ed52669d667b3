/* The manifest: a stored format, which docs/pack.md defines. A key, once released, keeps its meaning. */
#ifndef TASSEL_PACK_MANIFEST_H
#define TASSEL_PACK_MANIFEST_H

#include "base.h"

/* Text that was not given is null. Paths are ready to open, apart from `program` and a prerequisite's `file`. */

typedef struct pack_build {
    cli_place place; /* of its section; no file if there is none */
    const char *folder, *program;
    pack_strings exclude, include, search, loads, ignore;
} pack_build;

/* Met if the registry value or the file is there, and is at least `minimum`. */
typedef struct pack_test {
    const char *registry, *value, *file, *minimum, *view;
} pack_test;

typedef struct pack_offer {
    cli_place place;
    const char *name, *title, *folder, *file, *link, *arguments, *order, *package;
    pack_strings provides;
    pack_test test;
} pack_offer;

typedef struct pack_manifest {
    const char *path, *format, *name, *version, *publisher, *id;
    const char *description, *email, *website, *icon, *licence, *scope, *sign;
    pack_strings former_publishers;
    pack_build game, on_windows, on_linux;
    PACK_LIST(pack_offer) offers; /* the [prerequisite NAME] sections */
} pack_manifest;

bool pack_manifest_read(const char *path, pack_manifest *manifest);

/* The publisher and the former ones, any of whose installs an installer may upgrade. */
pack_strings pack_publishers(const pack_manifest *manifest);

/* The id of a game that gives none. Upgrades go by it, so the rule can never change. */
const char *pack_default_id(const char *name);

/* Writes a first manifest for the game in `folder`, and never over an existing file. */
bool pack_manifest_init(const char *folder, const char *path);

#endif
