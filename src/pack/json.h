/* Picks values out of the JSON that linkers and the .NET SDK write. It takes no library, so that a tool built with none
 * still understands a .NET game. A value is passed around as its text, and one that is not there is "". */
#ifndef TASSEL_PACK_JSON_H
#define TASSEL_PACK_JSON_H

#include "base.h"

/* The value of the first member with this key, at any depth. A string comes without its quotes. */
const char *pack_json_member(const char *text, const char *key);

/* The items of an array. Any other value is one item. */
pack_strings pack_json_items(const char *text);

#endif
