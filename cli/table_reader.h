/* The one reader for tables of points that users bring. docs/tool.md lists what it takes and refuses. */
#ifndef TASSEL_CLI_TABLE_READER_H
#define TASSEL_CLI_TABLE_READER_H

#include "command.h"

/* For the option table of a command that reads a table. */
/* clang-format off */
#define CLI_READER_OPTIONS \
    {"decimal", "MARK", "point or comma: settles a table in which 1,234 could be either", 0}
/* clang-format on */

typedef struct cli_table_desc {
    /* For each axis, the names that a header may give it, the likeliest first: "u|x". If no header names them, they are
     * the first two columns. */
    const char *axes[2];
    size_t unnamed_extras;  /* how many more columns such a table may have */
    bool allows_non_finite; /* NaN and infinities */
    char decimal;           /* '.', ',', or 0 to work it out */
} cli_table_desc;

typedef struct cli_table {
    double *values; /* row by row, a value for each axis; free() it */
    size_t rows;
} cli_table;

/* Where a row is, and what stands between it and the row before. */
typedef struct cli_row_context {
    size_t line;
    size_t blank_lines; /* a repeated header counts as one */
    char *comment;      /* the last of them, or null */
} cli_row_context;

/* What a table has beside its axes, for a command that groups the rows. */
typedef struct cli_table_extras {
    const char *file; /* for messages */
    size_t count;     /* of the other columns */
    char **names;     /* empty where no header gives one */
    double *cells;    /* row by row: a number, or one that stands for the cell's text, or NaN if it is empty */
    cli_row_context *contexts;
    size_t rows;
} cli_table_extras;

/* What --decimal says, for the desc. */
char cli_reader_decimal(cli_args *args);

/* `extras` is null or all zero. Free it even after a failure. */
bool cli_table_read(const char *path, const cli_table_desc *desc, cli_table *table, cli_table_extras *extras);

void cli_table_extras_free(cli_table_extras *extras);

#endif
