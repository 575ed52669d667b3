/* The columns that say which outline a row is in make up its key. Rows are grouped by key; each group is then cut at
 * blank rows, and where an outline closes. Whatever might also mean something else is refused. */
#include "commands/poisson/outlines.h"

#include "column_names.h"
#include "table_reader.h"
#include "text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_VERTICES 3

/* Columns with the first names are always part of the key. Those with the second are if their values come in runs. */
#define OUTLINE_NAMES "ring|outline|part|hole"
#define ID_WORDS \
    OUTLINE_NAMES "|id|fid|polygon|poly|shape|contour|path|loop|island|region|feature|group|piece|name|label"
#define OUTLINE_WORDS OUTLINE_NAMES "|polygon|shape|contour|island"
#define HEIGHT_NAMES "z|height|elevation|altitude"

typedef struct vertex {
    uint64_t key;
    size_t row;
    bool starts_outline;
} vertex;

typedef struct polygon_file {
    cli_table table;
    cli_table_extras extras;
    vertex *vertices; /* in the file's order, until they are sorted by key */
} polygon_file;

static cli_field field_of(const char *text) {
    return (cli_field){text, strlen(text)};
}

static cli_place place_of(const polygon_file *file, size_t row) {
    return (cli_place){.file = file->extras.file, .line = file->extras.contexts[row].line};
}

/* ---- Keys ---- */

static double *cell(const polygon_file *file, size_t row, size_t column) {
    return &file->extras.cells[row * file->extras.count + column];
}

static bool changes_at(const polygon_file *file, size_t row, size_t column) {
    double before = *cell(file, row - 1, column), now = *cell(file, row, column);
    return before != now && !(isnan(before) && isnan(now));
}

/* A label may be written on the first row of its outline alone. */
static void fill_down(const polygon_file *file, size_t column) {
    for (size_t row = 1; row < file->table.rows; row++) {
        if (isnan(*cell(file, row, column))) {
            *cell(file, row, column) = *cell(file, row - 1, column);
        }
    }
}

typedef bool boundary_fn(const polygon_file *file, size_t row, size_t column);

/* The first row of the first run between boundaries that is too short for an outline, or the number of rows. */
static size_t first_short_run(const polygon_file *file, size_t column, boundary_fn *is_boundary) {
    for (size_t start = 0, row = 1; row <= file->table.rows; row++) {
        if (row == file->table.rows || is_boundary(file, row, column)) {
            if (row - start < LEAST_VERTICES && row - start < file->table.rows) {
                return start;
            }
            start = row;
        }
    }
    return file->table.rows;
}

static bool comes_in_runs(const polygon_file *file, size_t column, boundary_fn *is_boundary) {
    return first_short_run(file, column, is_boundary) == file->table.rows;
}

static bool ever_repeats(const polygon_file *file, size_t column) {
    bool repeats = false;
    for (size_t row = 1; row < file->table.rows; row++) {
        repeats |= !changes_at(file, row, column);
    }
    return repeats;
}

static bool counts_anew_at(const polygon_file *file, size_t row, size_t column) {
    return *cell(file, row, column) != *cell(file, row - 1, column) + 1;
}

static bool numbers_each_outline(const polygon_file *file, size_t column) {
    bool does = comes_in_runs(file, column, counts_anew_at);
    for (size_t row = 1; does && row < file->table.rows; row++) {
        does = !counts_anew_at(file, row, column) || *cell(file, row, column) == *cell(file, 0, column);
    }
    return does;
}

static bool check_complete(const polygon_file *file, size_t column) {
    for (size_t row = 0; row < file->table.rows; row++) {
        if (isnan(*cell(file, row, column))) {
            cli_error_at(place_of(file, row), "a value is missing in the column '%s'", file->extras.names[column]);
            return false;
        }
    }
    return true;
}

/* Adds a column to the keys if it belongs there. */
static bool take_key(polygon_file *file, size_t column) {
    cli_field name = field_of(file->extras.names[column]);
    bool is_key = cli_name_is(name, OUTLINE_NAMES);
    if (is_key && !check_complete(file, column)) {
        return false;
    }
    fill_down(file, column);
    bool is_alone = file->extras.count == 1 && !cli_name_is(name, HEIGHT_NAMES);
    if (!is_key && (is_alone || cli_name_has(name, ID_WORDS))) {
        is_key = comes_in_runs(file, column, changes_at);
        /* One that has a name and never repeats numbers the vertices. */
        if (!is_key && (name.length == 0 || ever_repeats(file, column))) {
            cli_error_at(place_of(file, first_short_run(file, column, changes_at)),
                         "cannot tell what the %s column means, since the outline that it starts here would have under "
                         "%d vertices: "
                         "add a header row that calls it ring or z",
                         name.length > 0 ? name.text : "third", LEAST_VERTICES);
            return false;
        }
    }
    for (size_t row = 0; is_key && row < file->table.rows; row++) {
        double value = *cell(file, row, column) + 0.0;
        file->vertices[row].key = cli_hash(file->vertices[row].key + 1, &value, sizeof value);
    }
    return true;
}

/* ---- Cutting the rows of one key ---- */

typedef struct group {
    vertex *vertices;
    size_t count;
} group;

/* In a file that is double spaced, only a wider gap is one. */
static size_t usual_blank_lines(const polygon_file *file) {
    size_t least = SIZE_MAX;
    for (size_t row = 1; row < file->table.rows; row++) {
        least = file->extras.contexts[row].blank_lines < least ? file->extras.contexts[row].blank_lines : least;
    }
    return least;
}

typedef struct segment {
    const double *from, *to;
} segment;

static const double *point_at(const polygon_file *file, group rows, size_t index) {
    return &file->table.values[2 * rows.vertices[index % rows.count].row];
}

static double length_of(segment it) {
    return hypot(it.to[0] - it.from[0], it.to[1] - it.from[1]);
}

static double side_of(segment it, const double *point) {
    return (it.to[0] - it.from[0]) * (point[1] - it.from[1]) - (it.to[1] - it.from[1]) * (point[0] - it.from[0]);
}

static bool cross(segment a, segment b) {
    return side_of(a, b.from) * side_of(a, b.to) < 0 && side_of(b, a.from) * side_of(b, a.to) < 0;
}

/* Read as one outline, the blocks would be joined by bridges, each from one block's end to the next one's start. Where
 * blank rows merely fall inside an outline, those are its own edges: they do not cross, and are shorter than the chords
 * that would close each block. */
static bool could_be_one_outline(const polygon_file *file, group rows) {
    double bridges = 0, chords = 0;
    segment last = {0};
    for (size_t start = 0, i = 1; i <= rows.count; i++) {
        if (i == rows.count || rows.vertices[i].starts_outline) {
            segment bridge = {point_at(file, rows, i - 1), point_at(file, rows, i)};
            if (start > 0 && cross(last, bridge)) {
                return false;
            }
            bridges += length_of(bridge);
            chords += length_of((segment){bridge.from, point_at(file, rows, start)});
            last = bridge;
            start = i;
        }
    }
    return bridges < chords;
}

/* A comment with words in it, and so no row that has been commented out. */
static bool has_title(const polygon_file *file, size_t row, size_t unused) {
    (void)unused;
    const char *at = file->extras.contexts[row].comment;
    while (at && *at && !isalpha((unsigned char)*at) && (unsigned char)*at < 0x80) {
        at++;
    }
    return at && *at;
}

/* Any comments may be titles, such as "# lake", if the rows between them make more sense as whole outlines. */
static void mark_breaks(polygon_file *file) {
    size_t usual = usual_blank_lines(file), rows = file->table.rows;
    for (size_t row = 1; row < rows; row++) {
        file->vertices[row].starts_outline = has_title(file, row, 0);
    }
    bool has_titles =
        rows > 0 && comes_in_runs(file, 0, has_title) && !could_be_one_outline(file, (group){file->vertices, rows});
    for (size_t row = 1; row < rows; row++) {
        const cli_row_context *context = &file->extras.contexts[row];
        file->vertices[row].starts_outline =
            context->blank_lines > usual || (has_titles && has_title(file, row, 0)) ||
            (context->comment && cli_name_has(field_of(context->comment), OUTLINE_WORDS));
    }
}

/* Breaks count if they leave whole outlines. If they leave at most one, they are stray blank rows inside it. */
static bool settle_breaks(const polygon_file *file, group rows) {
    size_t whole = 0, first_short = rows.count, resumed = 0;
    for (size_t start = 0, i = 1; i <= rows.count; i++) {
        bool resumes = i < rows.count && rows.vertices[i].row != rows.vertices[i - 1].row + 1;
        resumed = resumes && !rows.vertices[i].starts_outline && resumed == 0 ? i : resumed;
        if (i == rows.count || resumes || rows.vertices[i].starts_outline) {
            whole += i - start >= LEAST_VERTICES;
            first_short = i - start < LEAST_VERTICES && first_short == rows.count ? start : first_short;
            start = i;
        }
    }
    if (whole > 1 && resumed > 0) {
        cli_error_at(place_of(file, rows.vertices[resumed].row),
                     "an earlier outline has this row's number: give each its own, or keep the rows of one together");
        return false;
    }
    if (whole > 1 && first_short < rows.count) {
        cli_error_at(place_of(file, rows.vertices[first_short].row),
                     "blank rows part the outlines, but the one that starts here has under %d vertices",
                     LEAST_VERTICES);
        return false;
    }
    if (whole > 1 && could_be_one_outline(file, rows)) {
        size_t second = 1;
        while (!rows.vertices[second].starts_outline) {
            second++;
        }
        cli_error_at(place_of(file, rows.vertices[second].row),
                     "cannot tell whether another outline starts here: remove the blank row, or end each outline with "
                     "its first vertex");
        return false;
    }
    for (size_t i = 0; i < rows.count; i++) {
        rows.vertices[i].starts_outline = i == 0 || (whole > 1 && rows.vertices[i].starts_outline);
    }
    return true;
}

/* One past the vertex that comes back to the one at `start`, or 0 if none does. */
static size_t closing_end(const polygon_file *file, group rows, size_t start) {
    const double *first = point_at(file, rows, start);
    for (size_t i = start + LEAST_VERTICES; i < rows.count; i++) {
        const double *point = point_at(file, rows, i);
        if (point[0] == first[0] && point[1] == first[1]) {
            return i + 1;
        }
    }
    return 0;
}

/* Outlines that each end with their first vertex need nothing between them. If only some do, the rest may be another
 * outline, or more of one that passes through a vertex twice. */
static bool cut_at_closings(const polygon_file *file, group rows) {
    size_t start = 0;
    for (size_t end; start < rows.count && (end = closing_end(file, rows, start)) != 0;) {
        start = end;
    }
    if (start > 0 && start + LEAST_VERTICES <= rows.count) {
        cli_error_at(place_of(file, rows.vertices[start].row),
                     "cannot tell whether another outline starts here, after one has closed: put a blank row before "
                     "it, or start the one outline at a vertex that it passes only once");
        return false;
    }
    for (size_t i = 0; start == rows.count && i < rows.count; i = closing_end(file, rows, i)) {
        rows.vertices[i].starts_outline = true;
    }
    return true;
}

static int compare_vertices(const void *left, const void *right) {
    const vertex *a = left, *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return a->row < b->row ? -1 : 1;
}

static bool cut_outlines(polygon_file *file) {
    vertex *all = file->vertices;
    size_t count = file->table.rows;
    mark_breaks(file);
    qsort(all, count, sizeof *all, compare_vertices);
    for (size_t start = 0, i = 1; i <= count; i++) {
        if (i == count || all[i].key != all[start].key) {
            if (!settle_breaks(file, (group){all + start, i - start})) {
                return false;
            }
            start = i;
        }
    }
    for (size_t start = 0, i = 1; i <= count; i++) {
        if (i == count || all[i].starts_outline) {
            if (!cut_at_closings(file, (group){all + start, i - start})) {
                return false;
            }
            start = i;
        }
    }
    return true;
}

/* Refuses a column that looks as if it divided what has been taken for one outline. */
static bool check_other_column(const polygon_file *file, size_t column) {
    const char *name = file->extras.names[column];
    boundary_fn *is_boundary = comes_in_runs(file, column, changes_at) ? changes_at : counts_anew_at;
    if (cli_name_is(field_of(name), HEIGHT_NAMES) ||
        (is_boundary == counts_anew_at && !numbers_each_outline(file, column))) {
        return true;
    }
    for (const vertex *at = file->vertices + 1; at < file->vertices + file->table.rows; at++) {
        if (!at->starts_outline && at->row == at[-1].row + 1 && is_boundary(file, at->row, column)) {
            cli_error_at(place_of(file, at->row),
                         "the column '%s' suggests that another outline starts here: put a blank row before each "
                         "outline, or remove the column",
                         name);
            return false;
        }
    }
    return true;
}

static bool find_outlines(polygon_file *file) {
    bool is_ok = true;
    for (size_t column = 0; is_ok && column < file->extras.count; column++) {
        is_ok = take_key(file, column);
    }
    is_ok = is_ok && cut_outlines(file);
    for (size_t column = 0; is_ok && column < file->extras.count; column++) {
        is_ok = check_other_column(file, column);
    }
    return is_ok;
}

static poisson_outlines list_outlines(const polygon_file *file) {
    size_t rows = file->table.rows;
    poisson_outlines list = {cli_allocate(rows, 2 * sizeof(double)), cli_allocate(rows, sizeof(size_t)), rows, 0};
    for (size_t i = 0; i < rows; i++) {
        list.count += file->vertices[i].starts_outline;
        list.sizes[list.count - 1]++;
        memcpy(&list.vertices[2 * i], &file->table.values[2 * file->vertices[i].row], 2 * sizeof(double));
    }
    for (size_t i = 0, first = 0; list.count > 1 && i < list.count; first += list.sizes[i++]) {
        if (list.sizes[i] < LEAST_VERTICES) {
            cli_warning_at(place_of(file, file->vertices[first].row),
                           "this outline has fewer than 3 vertices, and so no area");
            break;
        }
    }
    return list;
}

bool poisson_outlines_read(const char *path, char decimal, poisson_outlines *outlines) {
    const cli_table_desc desc = {{"x", "y"}, .unnamed_extras = 1, .decimal = decimal};
    polygon_file file = {0};
    bool is_read = cli_table_read(path, &desc, &file.table, &file.extras);
    file.vertices = cli_allocate(file.table.rows, sizeof *file.vertices);
    for (size_t row = 0; row < file.table.rows; row++) {
        file.vertices[row].row = row;
    }
    is_read = is_read && find_outlines(&file);
    if (is_read) {
        *outlines = list_outlines(&file);
    }
    free(file.vertices);
    free(file.table.values);
    cli_table_extras_free(&file.extras);
    return is_read;
}
