/* The report of `fx cost`, as tables or as JSON. */
#include "cost.h"

#include "json.h"
#include "text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LABELS 3

static const char *const stages[] = {"vertex", "pixel"};

static char *name_or_number(const char *name, uint32_t index) {
    char *label = *name ? cli_string("%s", name) : cli_string("%" PRIu32, index);
    /* A binary may hold any name, and control characters must not reach the terminal. */
    for (char *at = label; *at; at++) {
        *at = (char)((unsigned char)*at < ' ' ? '?' : *at);
    }
    return label;
}

char *cost_pass_label(const cost_row *row) {
    char *technique = name_or_number(row->technique, row->technique_index);
    char *pass = name_or_number(row->pass, row->pass_index), *label = cli_string("%s/%s", technique, pass);
    free(technique);
    free(pass);
    return label;
}

char *cost_shader_label(const cost_row *row) {
    return row->choice_count > 1 ? cli_string("%s[%" PRIu32 "]", stages[row->stage], row->choice)
                                 : cli_string("%s", stages[row->stage]);
}

/* ---- Tables ---- */

/* A table of the bytecode's figures, or of one chip's. */
typedef struct table {
    size_t chip; /* SIZE_MAX for the bytecode */
    size_t first_figure, end_figure;
    const char *headings[LABELS];
} table;

static char *label_of(const table *shown, const cost_row *row, size_t column) {
    if (column < 2) {
        return (column == 0 ? cost_pass_label : cost_shader_label)(row);
    }
    const char *detail = shown->chip == SIZE_MAX ? row->profile : row->entry;
    return name_or_number(detail && *detail ? detail : "-", 0);
}

static void print_row(FILE *stream, const table *shown, const cost_row *row, const int *widths) {
    for (size_t column = 0; column < LABELS; column++) {
        char *label = label_of(shown, row, column);
        fprintf(stream, "  %-*s", widths[column], label);
        free(label);
    }
    const cost_figures *figures = shown->chip == SIZE_MAX ? &row->bytecode : &row->on_chips[shown->chip];
    for (size_t figure = shown->first_figure; figure < shown->end_figure; figure++) {
        int width = (int)strlen(cost_figure_names[figure]);
        if (figures->values[figure] == COST_UNKNOWN) {
            fprintf(stream, "  %*s", width, "-");
        } else {
            fprintf(stream, "  %*" PRId64, width, figures->values[figure]);
        }
    }
    fputc('\n', stream);
}

static void print_table(FILE *stream, const cost_report *report, const table *shown) {
    int widths[LABELS];
    for (size_t column = 0; column < LABELS; column++) {
        widths[column] = (int)strlen(shown->headings[column]);
        for (size_t i = 0; i < report->row_count; i++) {
            char *label = label_of(shown, &report->rows[i], column);
            widths[column] = (int)strlen(label) > widths[column] ? (int)strlen(label) : widths[column];
            free(label);
        }
        fprintf(stream, "  %-*s", widths[column], shown->headings[column]);
    }
    for (size_t figure = shown->first_figure; figure < shown->end_figure; figure++) {
        fprintf(stream, "  %s", cost_figure_names[figure]);
    }
    fputc('\n', stream);
    for (size_t i = 0; i < report->row_count; i++) {
        print_row(stream, shown, &report->rows[i], widths);
    }
    fputc('\n', stream);
}

static void print_isa(FILE *stream, const cost_report *report, size_t chip) {
    for (size_t i = 0; i < report->row_count; i++) {
        const cost_row *row = &report->rows[i];
        if (row->on_chips[chip].isa) {
            char *pass = cost_pass_label(row), *shader = cost_shader_label(row);
            fprintf(stream, "; ---- %s, %s shader on %s ----\n%s\n", pass, shader, report->chips[chip].name,
                    row->on_chips[chip].isa);
            free(pass);
            free(shader);
        }
    }
}

void cost_print_text(FILE *stream, const cost_report *report) {
    if (report->has_bytecode) {
        fputs("Direct3D 9 bytecode\n", stream);
        print_table(stream, report, &(table){SIZE_MAX, COST_SLOTS, COST_VGPRS, {"pass", "shader", "profile"}});
    }
    for (size_t i = 0; i < report->chip_count; i++) {
        const cost_chip *chip = &report->chips[i];
        fprintf(stream, "%s (%s), from %s\n", chip->name, chip->families[0], chip->driver);
        print_table(stream, report, &(table){i, COST_VGPRS, COST_FIGURES, {"pass", "shader", "function"}});
        print_isa(stream, report, i);
    }
    fprintf(stream, "These are static estimates, not timings.%s\n",
            report->chip_count > 0 ? " Latency is in cycles, and occupancy in waves a SIMD." : "");
}

/* ---- JSON ---- */

static void put_figures(cli_json *json, const cost_figures *figures, size_t first, size_t end) {
    for (size_t figure = first; figure < end; figure++) {
        if (figures->values[figure] == COST_UNKNOWN) {
            cli_json_text(json, cost_figure_names[figure], NULL);
        } else {
            cli_json_integer(json, cost_figure_names[figure], figures->values[figure]);
        }
    }
    if (figures->isa) {
        cli_json_text(json, "isa", figures->isa);
    }
}

static void put_shader(cli_json *json, const cost_report *report, const cost_row *row) {
    cli_json_open(json, NULL, '{', false);
    cli_json_text(json, "stage", stages[row->stage]);
    cli_json_integer(json, "choice", row->choice);
    cli_json_text(json, "entry", row->entry);
    cli_json_text(json, "profile", row->profile);
    put_figures(json, &row->bytecode, COST_SLOTS, COST_VGPRS);
    cli_json_open(json, "gpus", '[', false);
    for (size_t chip = 0; chip < report->chip_count; chip++) {
        cli_json_open(json, NULL, '{', true);
        cli_json_text(json, "name", report->chips[chip].name);
        put_figures(json, &row->on_chips[chip], COST_VGPRS, COST_FIGURES);
        cli_json_close(json, '}');
    }
    cli_json_close(json, ']');
    cli_json_close(json, '}');
}

/* Returns the first row of the next pass. */
static const cost_row *put_pass(cli_json *json, const cost_report *report, const cost_row *first) {
    const cost_row *row = first, *end = report->rows + report->row_count;
    cli_json_open(json, NULL, '{', false);
    cli_json_text(json, "technique", first->technique);
    cli_json_text(json, "name", first->pass);
    cli_json_open(json, "shaders", '[', false);
    for (; row < end && row->technique_index == first->technique_index && row->pass_index == first->pass_index; row++) {
        put_shader(json, report, row);
    }
    cli_json_close(json, ']');
    cli_json_close(json, '}');
    return row;
}

void cost_print_json(FILE *stream, const cost_report *report) {
    cli_json json = {.stream = stream};
    cli_json_open(&json, NULL, '{', false);
    cli_json_text(&json, "file", report->file);
    cli_json_text(&json, "note", "static estimates, not timings");
    cli_json_open(&json, "gpus", '[', false);
    for (size_t chip = 0; chip < report->chip_count; chip++) {
        cli_json_open(&json, NULL, '{', true);
        cli_json_text(&json, "name", report->chips[chip].name);
        cli_json_text(&json, "family", report->chips[chip].families[0]);
        cli_json_text(&json, "driver", report->chips[chip].driver);
        cli_json_close(&json, '}');
    }
    cli_json_close(&json, ']');
    cli_json_open(&json, "passes", '[', false);
    for (size_t done = 0; done < report->row_count;) {
        done = (size_t)(put_pass(&json, report, report->rows + done) - report->rows);
    }
    cli_json_close(&json, ']');
    cli_json_close(&json, '}');
}
