/* Once the layout is known, reading settles the decimal mark, and then converts. */
#include "table_reader.h"

#include "input.h"
#include "table_layout.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

char cli_reader_decimal(cli_args *args) {
    static const char *const names[] = {"point", "comma", NULL};
    static const char marks[] = {0, '.', ','};
    return marks[cli_choice(args, "decimal", names, -1) + 1];
}

static int shown_length(cli_field field) {
    return field.length < 40 ? (int)field.length : 40;
}

/* Starts a pass over the rows: the first advance lands on the first row. */
static table_line before_rows(const table_layout *in) {
    return (table_line){.next = in->first_row.text, .number = in->first_row.number - 1};
}

static cli_field field_at(const table_layout *in, size_t column) {
    return column < in->row.count ? in->row.fields[column] : (cli_field){"", 0};
}

/* Whether a field that reads with either mark is in real doubt. A point is taken to be decimal, as it nearly always is,
 * except between semicolons, which come from the countries that group thousands with it. */
static bool is_doubtful(const table_layout *in, cli_field field) {
    return memchr(field.text, ',', field.length) || (in->separator == ';' && memchr(field.text, '.', field.length));
}

/* The first field that reads one way only decides. Returns 0, after a message, if none does and it matters. */
static char settle_mark(table_layout *in) {
    cli_place doubt = {0};
    cli_field doubtful = {"", 0};
    for (table_line at = before_rows(in); table_advance(&at);) {
        bool is_row = table_split(in, at) == TABLE_ROW;
        for (size_t axis = 0; is_row && axis < 2; axis++) {
            cli_field field = field_at(in, in->axes[axis]);
            double value;
            bool with_point = cli_field_number(field, '.', &value);
            if (with_point != cli_field_number(field, ',', &value)) {
                return with_point ? '.' : ',';
            }
            if (with_point && !doubt.line && is_doubtful(in, field)) {
                doubt = table_place(in, at, field.text);
                doubtful = field;
            }
        }
    }
    if (doubt.line) {
        bool has_comma = memchr(doubtful.text, ',', doubtful.length) != NULL;
        cli_error_at(doubt, "'%.*s' is ambiguous: give --decimal %s, or --decimal %s if it groups thousands",
                     shown_length(doubtful), doubtful.text, has_comma ? "comma" : "point",
                     has_comma ? "point" : "comma");
        return 0;
    }
    return '.';
}

static bool read_value(const table_layout *in, table_line at, size_t column, char mark, double *value) {
    cli_field field = field_at(in, column);
    if (field.length == 0) {
        cli_error_at(table_place(in, at, column < in->row.count ? field.text : at.text + at.length),
                     "a value is missing in column %zu", column + 1);
        return false;
    }
    const char *fault = NULL;
    if (!cli_field_number(field, mark, value)) {
        fault = cli_field_is_number(field) ? "has another decimal mark than the rest of the table" : "is not a number";
    } else if (!isfinite(*value) && !in->desc->allows_non_finite) {
        fault = "is not a finite number";
    }
    if (fault) {
        cli_error_at(table_place(in, at, field.text), "'%.*s' %s", shown_length(field), field.text, fault);
    }
    return !fault;
}

static bool read_row(const table_layout *in, table_line at, char mark, cli_table *table) {
    if (in->row.has_more) {
        cli_error_at(table_place(in, at, at.text), "this row passes the limit of %d columns", CLI_MAX_FIELDS);
        return false;
    }
    if (in->row.count > in->width) {
        cli_error_at(table_place(in, at, in->row.fields[in->width].text), "this row has %zu values, not %zu%s",
                     in->row.count, in->width,
                     in->separator == ',' ? "; with decimal commas, separate values with ';'" : "");
        return false;
    }
    table->values = cli_grow(table->values, table->rows, 2 * sizeof(double));
    double *values = &table->values[2 * table->rows++];
    return read_value(in, at, in->axes[0], mark, &values[0]) && read_value(in, at, in->axes[1], mark, &values[1]);
}

/* ---- Extras ---- */

/* In a table whose columns are taken in order, those before the axes are empty. */
static bool is_extra(const table_layout *in, size_t column) {
    return in->is_named ? column != in->axes[0] && column != in->axes[1] : column > in->axes[1];
}

static void name_extras(table_layout *in, cli_table_extras *extras) {
    in->row.count = 0;
    if (in->header.number > 0) {
        table_split_header(in, in->header);
    }
    extras->names = cli_allocate(in->width, sizeof *extras->names);
    for (size_t column = 0; column < in->width; column++) {
        if (is_extra(in, column)) {
            extras->names[extras->count++] =
                cli_string("%.*s", shown_length(field_at(in, column)), field_at(in, column).text);
        }
    }
}

static double cell_of(cli_field field, char mark) {
    double value = (double)NAN;
    if (field.length > 0 && !cli_field_number(field, mark, &value)) {
        value = (double)(cli_hash(1, field.text, field.length) >> 11);
    }
    return value;
}

static void keep_extras(const table_layout *in, char mark, cli_row_context context, cli_table_extras *extras) {
    extras->contexts = cli_grow(extras->contexts, extras->rows, sizeof *extras->contexts);
    extras->contexts[extras->rows] = context;
    extras->cells = cli_grow(extras->cells, extras->rows, (extras->count + 1) * sizeof *extras->cells);
    double *cell = &extras->cells[extras->rows++ * extras->count];
    for (size_t column = 0; column < in->width; column++) {
        if (is_extra(in, column)) {
            *cell++ = cell_of(field_at(in, column), mark);
        }
    }
}

void cli_table_extras_free(cli_table_extras *extras) {
    for (size_t i = 0; i < extras->count; i++) {
        free(extras->names[i]);
    }
    for (size_t i = 0; i < extras->rows; i++) {
        free(extras->contexts[i].comment);
    }
    free(extras->names);
    free(extras->cells);
    free(extras->contexts);
}

/* ---- The whole table ---- */

static bool read_rows(table_layout *in, cli_table *table, cli_table_extras *extras) {
    char mark = (char)(in->desc->decimal ? in->desc->decimal : settle_mark(in));
    table_line comment = {0};
    size_t blank_lines = 0;
    bool is_ok = mark != 0;
    for (table_line at = before_rows(in); is_ok && table_advance(&at);) {
        table_line_kind kind = table_split(in, at);
        if (kind == TABLE_COMMENT) {
            is_ok = table_check_comment(in, at);
            comment = at;
        } else if (kind != TABLE_ROW) {
            blank_lines++;
        } else if ((is_ok = read_row(in, at, mark, table)) && extras) {
            char *said = comment.text ? cli_string("%.*s", (int)comment.length, comment.text) : NULL;
            keep_extras(in, mark, (cli_row_context){at.number, blank_lines, said}, extras);
            comment = (table_line){0};
            blank_lines = 0;
        }
    }
    return is_ok;
}

bool cli_table_read(const char *path, const cli_table_desc *desc, cli_table *table, cli_table_extras *extras) {
    cli_input input;
    *table = (cli_table){0};
    if (!cli_read_text(path, &input)) {
        return false;
    }
    table_layout in = {.desc = desc, .name = input.name, .top = {.next = input.bytes}};
    bool is_read = table_find_layout(&in);
    if (is_read && in.first_row.number > 0) {
        if (extras) {
            *extras = (cli_table_extras){.file = input.name};
            name_extras(&in, extras);
        }
        is_read = read_rows(&in, table, extras);
    }
    if (!is_read) {
        free(table->values);
        *table = (cli_table){0};
    }
    free(input.bytes);
    return is_read;
}
