/* tassel kaiser: writes the weights of a Kaiser window or filter, and draws them with their frequency response. */
#include "command.h"
#include "results.h"

#include <tassel/kaiser.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const cli_option options[] = {
    {"taps", "N", "how many weights", 0},
    {"beta", "B", "the shape: 0 is a box, and more gives lower side lobes", 0},
    {"attenuation", "DB", "choose beta for a sinc that stops this many decibels", 0},
    {"width", "W", "with --attenuation, choose the taps for a transition band this wide", 0},
    {"kind", "NAME", "window (default), blur (the window, adding up to 1), or sinc", 0},
    {"cutoff", "F", "where a sinc's gain is a half; implies --kind sinc", 0},
    {"plot", "FILE", "draw the weights and their frequency response, as .png or .svg", 0},
    CLI_WRITER_OPTIONS,
    {0},
};

static const char *const kinds[] = {"window", "blur", "sinc", NULL};

typedef struct job {
    tsl_kaiser_desc desc;
    double attenuation, width;
    cli_writer_desc writer;
    const char *plot;
    double *weights;
} job;

static void require_either(cli_args *args, const char *name, const char *other) {
    cli_exclude(args, name, other);
    if (!cli_has(args, name) && !cli_has(args, other)) {
        cli_wrong(args, "--%s or --%s is needed", name, other);
    }
}

static job read_job(cli_args *args) {
    job work = {.writer = cli_writer_read_options(args, "kaiser"), .plot = cli_plot_path(args, "plot")};
    work.desc.kind = cli_choice(args, "kind", kinds, cli_has(args, "cutoff") ? TSL_KAISER_SINC : TSL_KAISER_WINDOW);
    work.desc.taps = (uint32_t)cli_whole(args, "taps", 1, TSL_KAISER_MAX_TAPS, 0);
    work.desc.beta = cli_number(args, "beta", 0);
    work.desc.cutoff = cli_number(args, "cutoff", 0);
    work.attenuation = cli_number(args, "attenuation", 0);
    work.width = cli_number(args, "width", 1);
    cli_require(args, "width", "attenuation");
    require_either(args, "taps", "width");
    require_either(args, "beta", "attenuation");
    if (work.desc.kind == TSL_KAISER_SINC && !cli_has(args, "cutoff")) {
        cli_wrong(args, "--kind sinc needs --cutoff");
    }
    work.writer.columns[0] = "weight";
    work.writer.precision = CLI_DOUBLES;
    return work;
}

/* Chooses beta, and the taps unless they were given. */
static tsl_status design(job *work, tsl_error *error) {
    uint32_t given = work->desc.taps;
    tsl_status status = tsl_kaiser_design(&work->desc, work->attenuation, work->width, error);
    work->desc.taps = given ? given : work->desc.taps;
    return status;
}

/* ---- The picture ---- */

enum { PANEL_WIDTH = 480, PANEL_HEIGHT = 360, MOST_POINTS = 2000, MOST_DOTS = 100 };

static void draw_weights(cli_plot *plot, const tsl_kaiser_desc *desc, const double *weights) {
    size_t count = desc->taps < MOST_POINTS ? desc->taps : MOST_POINTS + 1;
    double *xy = cli_allocate(count, 2 * sizeof *xy), low = 0, high = 0, last = desc->taps - 1;
    for (size_t i = 0; i < count; i++) {
        xy[2 * i] = count > 1 ? round((double)i * last / (double)(count - 1)) : 0;
        xy[2 * i + 1] = weights[(size_t)xy[2 * i]];
        low = fmin(low, xy[2 * i + 1]);
        high = fmax(high, xy[2 * i + 1]);
    }
    char title[80];
    snprintf(title, sizeof title, "%s, %lu taps, beta %.4g", kinds[desc->kind], (unsigned long)desc->taps, desc->beta);
    double margin = (high - low) / 20;
    cli_plot_panel(plot, &(cli_panel){0, 0, PANEL_WIDTH, PANEL_HEIGHT, 0, low - margin, last, high + margin,
                                      .title = title, .x_name = "tap", .y_name = "weight"});
    cli_plot_line(plot, xy, count, CLI_BLUE, 1.5);
    cli_plot_dots(plot, xy, count <= MOST_DOTS ? count : 0, CLI_BLUE, 2.5);
    free(xy);
}

/* The weights are symmetric, so their response is a sum of cosines. Turning a point spares a call to cos for each. */
static double gain_at(const double *weights, size_t taps, double frequency) {
    double angle = M_PI * frequency, turn_x = cos(angle), turn_y = sin(angle);
    double x = taps % 2 ? turn_x : cos(angle / 2), y = taps % 2 ? turn_y : sin(angle / 2);
    double sum = taps % 2 ? weights[taps / 2] : 0;
    for (size_t tap = (taps + 1) / 2; tap < taps; tap++) {
        sum += 2 * weights[tap] * x;
        double turned = x * turn_x - y * turn_y;
        y = x * turn_y + y * turn_x;
        x = turned;
    }
    return fabs(sum);
}

static void draw_response(cli_plot *plot, const tsl_kaiser_desc *desc, const double *weights) {
    /* A long filter has too many lobes to draw, so the picture stops 60 of them after the main one or the cutoff. */
    double reach = fmin(1, desc->cutoff + (120 + desc->beta) / desc->taps);
    double bottom = -20 * ceil(fmin(60 + 9 * desc->beta, 300) / 20), at_zero = gain_at(weights, desc->taps, 0);
    double *xy = cli_allocate(MOST_POINTS, 2 * sizeof *xy);
    for (size_t i = 0; i < MOST_POINTS; i++) {
        cli_progress("drawing", (double)i / (double)MOST_POINTS);
        xy[2 * i] = reach * (double)i / (MOST_POINTS - 1);
        xy[2 * i + 1] = fmax(20 * log10(gain_at(weights, desc->taps, xy[2 * i]) / at_zero), bottom);
    }
    cli_progress_end();
    cli_plot_panel(plot, &(cli_panel){PANEL_WIDTH, 0, PANEL_WIDTH, PANEL_HEIGHT, 0, bottom, reach, -bottom / 20,
                                      .title = "frequency response", .x_name = "frequency (1 is Nyquist)",
                                      .y_name = "gain (dB)"});
    cli_plot_line(plot, xy, MOST_POINTS, CLI_ORANGE, 1.5);
    free(xy);
}

static void draw(cli_plot *plot, const void *user) {
    const job *work = user;
    draw_weights(plot, &work->desc, work->weights);
    draw_response(plot, &work->desc, work->weights);
}

static void write_rows(cli_writer *writer, const void *user) {
    const job *work = user;
    for (size_t tap = 0; tap < work->desc.taps; tap++) {
        cli_writer_row(writer, &work->weights[tap]);
    }
}

static int run(cli_args *args) {
    job work = read_job(args);
    tsl_error error;
    if (!cli_args_ok(args)) {
        return CLI_WRONG_USAGE;
    }
    if (cli_has(args, "attenuation") && design(&work, &error) != TSL_OK) {
        return cli_refused(&error);
    }
    work.weights = cli_allocate(work.desc.taps, sizeof *work.weights);
    cli_results results = {&work.writer, work.plot, 2 * PANEL_WIDTH, PANEL_HEIGHT, write_rows, draw, &work};
    int code = CLI_SUCCESS;
    if (tsl_kaiser_weights(&work.desc, work.weights, work.desc.taps, &error) != TSL_OK) {
        code = cli_refused(&error);
    } else if (!cli_write_results(&results)) {
        code = CLI_FAILURE;
    }
    free(work.weights);
    return code;
}

const cli_command cli_command_kaiser = {
    .name = "kaiser",
    .summary = "make a Kaiser window, blur or low-pass filter",
    .usage = "(--taps N | --width W) (--beta B | --attenuation DB) [OPTIONS]",
    .description = "Writes a row for each weight. Frequencies are parts of the Nyquist frequency, so 1 is half\n"
                   "the sample rate. With --plot, the rows go to a file or a pipe, but not to a terminal.\n",
    .examples = "  tassel kaiser --taps 9 --beta 4\n"
                "  tassel kaiser --taps 9 --beta 4 --kind blur --format hlsl --name Blur -o blur.fxh\n"
                "  tassel kaiser --cutoff 0.5 --attenuation 60 --width 0.2 --plot filter.png\n",
    .options = options,
    .run = run,
};
