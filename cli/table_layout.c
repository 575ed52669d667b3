/* The steps are: find the first row of numbers and its separator; look above it for a header, and pick the columns;
 * then make sure that nothing above it could be a row, or says that the columns are the other way round. */
#include "table_layout.h"

#include "column_names.h"

#include <ctype.h>
#include <string.h>

/* The comma is last, since it may be a decimal mark. */
#define SEPARATORS ";\t| ,"
/* How many lines with both words and numbers to pass in search of a plain row, which would make them titles. */
#define MOST_TITLE_LINES 20

bool table_advance(table_line *at) {
    if (*at->next == '\0') {
        return false;
    }
    at->text = at->next;
    at->length = strcspn(at->text, "\r\n");
    at->next = at->text + at->length;
    at->next += at->next[0] == '\r' && at->next[1] == '\n' ? 2 : *at->next != '\0';
    at->number++;
    return true;
}

cli_place table_place(const table_layout *in, table_line at, const char *spot) {
    return (cli_place){in->name, at.number, (size_t)(spot - at.text) + 1, at.text};
}

static cli_field text_of(table_line at) {
    return (cli_field){at.text, at.length};
}

static bool is_comment(table_line at) {
    return cli_comment_text(text_of(at)).text != NULL;
}

/* Splits a line into in->row, and returns how many of its fields are numbers. */
static size_t split(table_layout *in, table_line at, char separator, size_t labels) {
    cli_split(text_of(at), separator, labels, &in->row);
    size_t numbers = 0;
    for (size_t i = 0; i < in->row.count; i++) {
        numbers += cli_field_is_number(in->row.fields[i]);
    }
    return numbers;
}

/* ---- The header ---- */

void table_split_header(table_layout *in, table_line at) {
    cli_split(is_comment(at) ? cli_comment_text(text_of(at)) : text_of(at), in->separator, CLI_MAX_FIELDS, &in->row);
}

static bool pick_by_name(table_layout *in, table_line at) {
    table_split_header(in, at);
    in->width = in->row.count;
    return cli_find_axes(&in->row, in->desc->axes, in->axes);
}

/* Whether in->row is values that cannot be read, as in 0.5x,0.2y. */
static bool is_all_values(const table_layout *in) {
    bool is_all = true;
    for (size_t i = 0; i < in->row.count; i++) {
        is_all &= cli_field_may_be_value(in->row.fields[i]);
    }
    return is_all;
}

/* Finds the header among the lines above the first row; one that names the axes beats any other. A comment counts only
 * if it does so, has a name for each value, and no other line does. */
static bool find_header(table_layout *in) {
    table_line named = {0};
    split(in, in->first_row, in->separator, CLI_MAX_FIELDS);
    size_t values = in->row.count;
    in->header = (table_line){0};
    for (table_line at = in->top; table_advance(&at) && at.number < in->first_row.number;) {
        if (is_comment(at)) {
            bool may_name = named.number == 0 || is_comment(named);
            named = may_name && pick_by_name(in, at) && in->row.count == values ? at : named;
        } else if (split(in, at, in->separator, 0) == 0 && in->row.count >= 2) {
            /* Names such as "X (-1.0 to 1.0)" may look like values. */
            bool is_values = is_all_values(in), has_axes = pick_by_name(in, at);
            named =
                has_axes && (!is_values || cli_name_is(in->row.fields[in->axes[0]], in->desc->axes[0])) ? at : named;
            in->header = is_values ? in->header : at;
        }
    }
    in->header = named.number > 0 ? named : in->header;
    return named.number > 0 && pick_by_name(in, named);
}

/* ---- The first row ---- */

/* Whether the line has two numbers, and if so with which separator: the one that leaves the fewest other fields. */
static bool find_separator(table_layout *in, table_line at, size_t labels) {
    size_t fewest = SIZE_MAX;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        size_t numbers = split(in, at, *separator, labels);
        if (numbers >= 2 && in->row.count - numbers < fewest) {
            fewest = in->row.count - numbers;
            in->separator = *separator;
        }
    }
    return fewest != SIZE_MAX;
}

/* A row with words in it is data only under a header that names its columns; otherwise it may be a title. */
static void find_first_row(table_layout *in) {
    size_t wordy_lines = 0, comments = 0;
    for (table_line at = in->top; table_advance(&at) && wordy_lines < MOST_TITLE_LINES;) {
        bool is_plain = find_separator(in, at, 0) && split(in, at, in->separator, 0) == in->row.count;
        bool may_be_labelled = !is_comment(at) || comments < MOST_TITLE_LINES;
        if (is_plain || (may_be_labelled && find_separator(in, at, CLI_MAX_FIELDS))) {
            in->first_row = at;
            in->is_named = find_header(in);
            if (in->is_named || is_plain) {
                return;
            }
            ++*(is_comment(at) ? &comments : &wordy_lines);
        }
    }
}

static int first_name_length(const char *names) {
    return (int)strcspn(names, "|");
}

static bool ask_for_header(const table_layout *in, cli_place place, const char *problem, const char *more) {
    const char *const *axes = in->desc->axes;
    cli_error_at(place, "%s: add a header row that names %.*s and %.*s%s", problem, first_name_length(axes[0]), axes[0],
                 first_name_length(axes[1]), axes[1], more);
    return false;
}

static bool pick_in_order(table_layout *in) {
    split(in, in->first_row, in->separator, is_comment(in->first_row) ? CLI_MAX_FIELDS : 0);
    size_t skipped = 0, most = 2 + in->desc->unnamed_extras;
    while (skipped < in->row.count && in->row.fields[skipped].length == 0) {
        skipped++;
    }
    in->width = in->row.count;
    in->axes[0] = skipped;
    in->axes[1] = skipped + 1;
    bool has_more = in->width - skipped > most;
    if (has_more || is_comment(in->first_row)) {
        const char *hint = in->separator == ',' ? ", or, if these are decimal commas, separate values with ';'" : "";
        return ask_for_header(in, table_place(in, in->first_row, in->row.fields[has_more ? skipped + most : 0].text),
                              "cannot tell which of these values to use", hint);
    }
    return true;
}

/* ---- What stands above the rows ---- */

/* Of in->row. Names such as V1 and V2 suggest the same axis, and so say nothing. */
static bool header_swaps_axes(const table_layout *in) {
    bool suggests[2][2] = {{false}};
    for (size_t i = 0; i < 4; i++) {
        size_t column = in->axes[i / 2];
        suggests[i / 2][i % 2] = column < in->row.count && cli_name_suggests_axis(in->row.fields[column], i % 2);
    }
    return (suggests[0][1] && !suggests[1][1]) || (suggests[1][0] && !suggests[0][0]);
}

/* For a table whose columns were taken in order. */
static bool check_order(table_layout *in) {
    for (table_line at = in->top; table_advance(&at) && at.number < in->first_row.number;) {
        bool is_swapped = cli_text_swaps_axes(text_of(at));
        table_split_header(in, at);
        is_swapped |= at.number == in->header.number && header_swaps_axes(in);
        if (is_swapped) {
            return ask_for_header(in, table_place(in, at, at.text),
                                  "this line suggests that the axes are in the other order", "");
        }
    }
    return true;
}

static bool has_letter(table_line at) {
    for (size_t i = 0; i < at.length; i++) {
        if (isalpha((unsigned char)at.text[i])) {
            return true;
        }
    }
    return false;
}

static bool may_be_row(table_layout *in, table_line at) {
    size_t numbers = split(in, at, in->separator, 0);
    const cli_row *row = &in->row;
    bool has_pair = false;
    for (size_t i = 1; i < row->count; i++) {
        has_pair |= cli_field_is_number(row->fields[i - 1]) && cli_field_is_number(row->fields[i]);
    }
    return row->count > 0 && (has_pair || (numbers > 0 && row->count == in->width) ||
                              (row->count <= in->width && cli_field_opens_with_digit(row->fields[0])) ||
                              (is_all_values(in) && (row->count >= 2 || !has_letter(at))));
}

/* Moves the first row up to the highest line that may be a damaged row, so that it is reported, not skipped. */
static void include_damaged_rows(table_layout *in) {
    for (table_line at = in->header.number > 0 ? in->header : in->top;
         table_advance(&at) && at.number < in->first_row.number;) {
        if (in->header.number > 0 && !is_comment(in->header) ? table_split(in, at) == TABLE_ROW : may_be_row(in, at)) {
            in->first_row = at;
        }
    }
}

/* With no row of numbers, a file that is blank or has only a header is an empty table, and any other is an error. */
static bool check_empty(table_layout *in) {
    for (table_line at = in->top; table_advance(&at);) {
        bool is_harmless = is_comment(at);
        for (const char *separator = SEPARATORS; *separator; separator++) {
            in->separator = *separator;
            is_harmless |= (pick_by_name(in, at) && !is_all_values(in)) || in->row.count == 0;
        }
        if (!is_harmless) {
            cli_error_at(table_place(in, at, at.text), "expected a row of 2 numbers");
            return false;
        }
    }
    cli_warning("%s has no rows", in->name);
    return true;
}

bool table_find_layout(table_layout *in) {
    find_first_row(in);
    if (in->first_row.number == 0) {
        return check_empty(in);
    }
    if (!in->is_named && !(pick_in_order(in) && check_order(in))) {
        return false;
    }
    include_damaged_rows(in);
    in->has_numbered_rows = split(in, in->first_row, in->separator, in->width) > 0 && !is_comment(in->first_row) &&
                            cli_field_is_number(in->row.fields[0]);
    return true;
}

/* ---- The rows ---- */

/* Whether in->row, which starts with '#', is a row with a label such as #1 or #ff0000. No label can stand in the column
 * of an axis, so there the '#' comments a row out. */
static bool is_labelled_row(const table_layout *in) {
    const cli_row *row = &in->row;
    if (in->axes[0] == 0 || in->axes[1] == 0 || !in->is_named || row->count == 0) {
        return false;
    }
    bool has_number = false;
    for (size_t axis = 0; axis < 2; axis++) {
        has_number |= in->axes[axis] < row->count && cli_field_is_number(row->fields[in->axes[axis]]);
    }
    return has_number && (in->separator != ' ' || row->count <= in->width);
}

table_line_kind table_split(table_layout *in, table_line at) {
    if (in->header.number > 0 && at.length == in->header.length && memcmp(at.text, in->header.text, at.length) == 0) {
        return TABLE_HEADER;
    }
    cli_split(text_of(at), in->separator, in->is_named || is_comment(at) ? in->width : 0, &in->row);
    if (is_comment(at)) {
        return is_labelled_row(in) && !in->has_numbered_rows ? TABLE_ROW : TABLE_COMMENT;
    }
    return in->row.count > 0 ? TABLE_ROW : TABLE_BLANK;
}

bool table_check_comment(table_layout *in, table_line at) {
    if (is_labelled_row(in)) {
        cli_error_at(table_place(in, at, at.text),
                     "cannot tell whether this row is commented out, or has a label: delete the row, or its '#'");
        return false;
    }
    size_t axes[2];
    table_split_header(in, at);
    if (in->row.count == in->width && cli_find_axes(&in->row, in->desc->axes, axes) &&
        memcmp(axes, in->axes, sizeof axes) != 0) {
        cli_error_at(table_place(in, at, at.text),
                     "this line puts the axes in other columns than the rows above have them");
        return false;
    }
    return true;
}
