/* One line of a user's table as fields, and one field as a number. */
#ifndef TASSEL_CLI_FIELDS_H
#define TASSEL_CLI_FIELDS_H

#include <tassel/core.h>

#define CLI_MAX_FIELDS 256

typedef struct cli_field {
    const char *text; /* without quotes or outer spaces; not terminated */
    size_t length;
} cli_field;

typedef struct cli_row {
    cli_field fields[CLI_MAX_FIELDS];
    size_t count;  /* up to the last field that is not empty */
    bool has_more; /* the line goes on past CLI_MAX_FIELDS */
} cli_row;

/* A separator of ' ' stands for any run of spaces and tabs. Brackets around the whole line are dropped. A '#' that
 * starts a field starts a comment, unless it is a spreadsheet's error value, or is in one of the first `labels` fields
 * and has no space after it. */
void cli_split(cli_field line, char separator, size_t labels, cli_row *row);

/* What follows the '#' of a line that starts like a comment; for any other line, null text. */
cli_field cli_comment_text(cli_field line);

/* Reads a field whose decimal mark is `mark`, '.' or ','. The other one, a space or an apostrophe may group thousands.
 * NaN and infinities count as numbers. */
bool cli_field_number(cli_field field, char mark, double *value);

/* With either decimal mark. */
bool cli_field_is_number(cli_field field);

bool cli_field_opens_with_digit(cli_field field);

/* Whether a field that is no number is still more like a value than like a name: "$5", "x=0.1" or "N/A", but not "x1".
 */
bool cli_field_may_be_value(cli_field field);

#endif
