/* The lines of an INI file. Nothing inside a value is special, so that a name may hold ';' or '#'. */
#ifndef TASSEL_PACK_INI_H
#define TASSEL_PACK_INI_H

#include "base.h"

#define PACK_MAX_MANIFEST_BYTES (1 << 20)

typedef struct pack_ini_line {
    const char *name;  /* of a section or a key */
    const char *value; /* trimmed, with any quotes still on; null for a section */
    cli_place at_name, at_value;
} pack_ini_line;

typedef PACK_LIST(pack_ini_line) pack_ini;

bool pack_ini_read(const char *path, pack_ini *ini);

/* Takes off one pair of quotes, if it holds the whole text. */
const char *pack_unquote(const char *text);

/* Appends the items of a value with commas between. An item may hold commas in quotes or braces. */
void pack_split(const char *value, pack_strings *items);

#endif
