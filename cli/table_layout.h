/* Working out how a user's table is laid out, and going through its lines. For table_reader.c. */
#ifndef TASSEL_CLI_TABLE_LAYOUT_H
#define TASSEL_CLI_TABLE_LAYOUT_H

#include "fields.h"
#include "table_reader.h"

/* A line, and the way to the next. Start with `next` at the text. */
typedef struct table_line {
    const char *text, *next;
    size_t length, number;
} table_line;

typedef struct table_layout {
    const cli_table_desc *desc;
    const char *name;
    table_line top, first_row, header; /* the last two have number 0 if there is none */
    char separator;
    bool is_named;          /* the header says which columns the axes are */
    bool has_numbered_rows; /* the first starts with a plain number, so "#2" may be no label */
    size_t width;           /* the most values that a row may have */
    size_t axes[2];         /* their columns */
    cli_row row;            /* the line split last */
} table_layout;

typedef enum table_line_kind { TABLE_ROW, TABLE_BLANK, TABLE_COMMENT, TABLE_HEADER } table_line_kind;

/* Fills in what follows `top`. A table with no rows has no first row. */
bool table_find_layout(table_layout *in);

bool table_advance(table_line *at);
cli_place table_place(const table_layout *in, table_line at, const char *spot);

/* Splits a line from the first row on into in->row. */
table_line_kind table_split(table_layout *in, table_line at);

/* Splits a line of names into in->row, whether or not it is written as a comment. */
void table_split_header(table_layout *in, table_line at);

/* False, after a message, for a comment that is a header with the axes in other columns. */
bool table_check_comment(table_layout *in, table_line at);

#endif
