/* What the names that people give to columns mean. A list of names is written as "u|x", the likeliest first. */
#ifndef TASSEL_CLI_COLUMN_NAMES_H
#define TASSEL_CLI_COLUMN_NAMES_H

#include "fields.h"

/* Whether a name is one of these, but for case and a unit in brackets. */
bool cli_name_is(cli_field name, const char *names);

/* Whether any of its words is: "Ring ID", "ring_id" and "ringId" all have "ring". */
bool cli_name_has(cli_field name, const char *words);

/* Finds the columns of the two axes: by the given names, or else as the one pair such as LeftX and LeftY, or lon and
 * lat. */
bool cli_find_axes(const cli_row *header, const char *const names[2], size_t columns[2]);

/* Whether a name speaks of this axis, 0 or 1, and not of the other. */
bool cli_name_suggests_axis(cli_field name, size_t axis);

/* Whether free text, such as a title, names the second axis and then the first. */
bool cli_text_swaps_axes(cli_field text);

#endif
