/* tassel stick: shapes recorded samples, learns a calibration from them, or draws what a profile does. */
#include "command.h"
#include "input.h"
#include "output.h"
#include "results.h"
#include "table_reader.h"

#include <tassel/poisson.h>
#include <tassel/stick.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const cli_option options[] = {
    {"map", "NAME",
     "radial (default), inscribed, eased, eased-linear, elliptical,\nsquircular, conformal, concentric, or none", 0},
    {"roundness", "K", "how much of the centre the radial map keeps round (default 0)", 0},
    {"inverse", NULL, "map from the square back to the disc, and do nothing else", 0},
    {"preset", "NAME", "start from platformer, top-down, aim, xinput-left or xinput-right", 0},
    {"zone", "SHAPE", "scaled-radial (default), radial, axial, sloped or hybrid", 0},
    {"inner", "D", "the size of the dead zone (default 0)", 0},
    {"outer", "D", "the width cut from the rim (default 0)", 0},
    {"exponent", "P", "the response curve: length to this power (default 1)", 0},
    {"anti-dead-zone", "D", "the least length of any output but zero (default 0)", 0},
    {"invert", "AXES", "x, y or xy", 0},
    {"int16", NULL, "the samples are raw, from -32768 to 32767", 0},
    {"center", "U,V", "where the stick rests, from -0.5 to 0.5", 0},
    {"calibration", "FILE", "use this calibration", 0},
    {"calibrate", NULL, "write a calibration instead, from samples of a few turns around the rim", 0},
    {"plot", "FILE", "draw a disc of points before and after, as .png or .svg; or\nthe samples, if an input is named",
     0},
    CLI_READER_OPTIONS,
    CLI_WRITER_OPTIONS,
    {0},
};

typedef struct job {
    tsl_stick_desc desc;
    tsl_stick_calibration calibration;
    tsl_stick *stick;
    cli_writer_desc writer;
    const char *input, *plot;
    char decimal;
    bool is_inverse, is_int16, is_calibrating;
} job;

static float float_option(cli_args *args, const char *name, float fallback) {
    return (float)cli_number(args, name, (double)fallback);
}

static tsl_stick_desc read_profile(cli_args *args) {
    static const char *const presets[] = {"platformer", "top-down", "aim", "xinput-left", "xinput-right", NULL};
    static const tsl_stick_preset preset_ids[] = {TSL_STICK_PRESET_PLATFORMER, TSL_STICK_PRESET_TOP_DOWN,
                                                  TSL_STICK_PRESET_AIM, TSL_STICK_PRESET_XINPUT_LEFT,
                                                  TSL_STICK_PRESET_XINPUT_RIGHT};
    static const char *const maps[] = {"radial",     "inscribed", "eased",      "eased-linear", "elliptical",
                                       "squircular", "conformal", "concentric", "none",         NULL};
    static const char *const zones[] = {"scaled-radial", "radial", "axial", "sloped", "hybrid", NULL};
    static const char *const axes[] = {"x", "y", "xy", NULL};
    int preset = cli_choice(args, "preset", presets, -1);
    tsl_stick_desc desc = preset >= 0 ? tsl_stick_preset_desc(preset_ids[preset]) : (tsl_stick_desc){0};
    desc.map = cli_choice(args, "map", maps, desc.map);
    desc.zone = cli_choice(args, "zone", zones, desc.zone);
    desc.roundness = float_option(args, "roundness", desc.roundness);
    desc.inner = float_option(args, "inner", desc.inner);
    desc.outer = float_option(args, "outer", desc.outer);
    desc.exponent = float_option(args, "exponent", desc.exponent);
    desc.anti_dead_zone = float_option(args, "anti-dead-zone", desc.anti_dead_zone);
    int inverted = cli_choice(args, "invert", axes, -1) + 1;
    desc.invert_x = (inverted & 1) != 0;
    desc.invert_y = (inverted & 2) != 0;
    return desc;
}

static job read_job(cli_args *args) {
    static const char *const stages[] = {"preset",   "zone",           "inner",  "outer",
                                         "exponent", "anti-dead-zone", "invert", "calibration"};
    job work = {.desc = read_profile(args),
                .writer = cli_writer_read_options(args, "stick"),
                .input = cli_operand(args, 0),
                .plot = cli_plot_path(args, "plot"),
                .decimal = cli_reader_decimal(args),
                .is_inverse = cli_has(args, "inverse"),
                .is_int16 = cli_has(args, "int16"),
                .is_calibrating = cli_has(args, "calibrate")};
    double center[2] = {0, 0};
    cli_numbers(args, "center", center, 2, 2);
    work.calibration.center = (tsl_vec2){(float)center[0], (float)center[1]};
    for (size_t i = 0; i < CLI_COUNT(stages); i++) {
        cli_exclude(args, "inverse", stages[i]);
        cli_exclude(args, "calibrate", stages[i]);
    }
    cli_exclude(args, "center", "calibration");
    cli_exclude(args, "center", "inverse");
    cli_exclude(args, "calibrate", "inverse");
    cli_exclude(args, "calibrate", "plot");
    cli_exclude(args, "calibrate", "format");
    work.writer.columns[0] = work.is_inverse ? "u" : "x";
    work.writer.columns[1] = work.is_inverse ? "v" : "y";
    return work;
}

static bool load_calibration(const char *path, tsl_stick_calibration *calibration) {
    cli_input input;
    tsl_error error;
    if (!cli_read_text(path, &input)) {
        return false;
    }
    bool is_loaded = tsl_stick_calibration_load(input.bytes, input.size, calibration, &error) == TSL_OK;
    if (!is_loaded) {
        cli_error_in_text(input.name, input.bytes, &error);
    }
    free(input.bytes);
    return is_loaded;
}

static bool read_samples(const job *work, cli_table *samples) {
    const cli_table_desc desc = {.axes = {work->is_inverse ? "x|u" : "u|x", work->is_inverse ? "y|v" : "v|y"},
                                 .allows_non_finite = true,
                                 .decimal = work->decimal};
    if (!cli_table_read(work->input ? work->input : "-", &desc, samples, NULL)) {
        return false;
    }
    bool looks_raw = false, looks_scaled = false;
    for (size_t i = 0; i < 2 * samples->rows; i++) {
        double value = samples->values[i];
        samples->values[i] = work->is_int16 ? (value < -32767 ? -1 : value / 32767) : value;
        looks_raw |= !work->is_int16 && fabs(value) > 100 && fabs(value) <= 32768;
        looks_scaled |= work->is_int16 && (value > floor(value) || fabs(value) > 32768);
    }
    if (looks_raw) {
        cli_warning("some samples are far outside [-1, 1]; if they are raw, give --int16");
    }
    if (looks_scaled) {
        cli_warning("--int16 is given, but some samples are not whole numbers from -32768 to 32767");
    }
    return true;
}

/* Points spread evenly over what the map takes, for a plot with no samples. */
static bool make_samples(const job *work, cli_table *samples) {
    tsl_poisson_desc desc = {.domain = work->is_inverse ? tsl_domain_rect(-1, -1, 1, 1) : tsl_domain_circle(0, 0, 1),
                             .radius = 0.035,
                             .doubles = 1};
    tsl_points points;
    tsl_error error;
    if (tsl_poisson_sample(&desc, &points, &error) != TSL_OK) {
        cli_error("%s", error.message);
        return false;
    }
    *samples = (cli_table){cli_allocate(points.count, 2 * sizeof(double)), points.count};
    memcpy(samples->values, points.xy64, points.count * 2 * sizeof(double));
    tsl_points_free(&points);
    return true;
}

static tsl_vec2 sample_at(const cli_table *samples, size_t row) {
    return (tsl_vec2){(float)samples->values[2 * row], (float)samples->values[2 * row + 1]};
}

static bool write_calibration(job *work, const cli_table *samples) {
    for (size_t row = 0; row < samples->rows; row++) {
        tsl_stick_calibration_learn(&work->calibration, sample_at(samples, row));
    }
    float progress = tsl_stick_calibration_progress(&work->calibration);
    if (progress < 1) {
        cli_error("the samples cover only %d%% of the rim: record a few whole turns", (int)(100 * progress));
        return false;
    }
    char text[TSL_STICK_CALIBRATION_TEXT_SIZE];
    tsl_error error;
    if (tsl_stick_calibration_save(&work->calibration, text, sizeof text, &error) != TSL_OK) {
        cli_error("%s", error.message);
        return false;
    }
    cli_output *output = cli_output_open(work->writer.path);
    if (output) {
        fputs(text, cli_output_stream(output));
    }
    return output && cli_output_commit(output);
}

static cli_table shape_all(const job *work, const cli_table *samples) {
    cli_table shaped = {cli_allocate(samples->rows, 2 * sizeof(double)), samples->rows};
    for (size_t row = 0; row < samples->rows; row++) {
        tsl_vec2 p = sample_at(samples, row);
        p = work->is_inverse ? tsl_stick_to_disc(work->desc.map, work->desc.roundness, p)
                             : tsl_stick_shape(work->stick, p);
        shaped.values[2 * row] = (double)p.x;
        shaped.values[2 * row + 1] = (double)p.y;
    }
    return shaped;
}

/* Points are coloured by the band of the input that they are in, so that the eye can follow them across. */
static void draw_panel(cli_plot *plot, int index, const char *title, const cli_table *before, const cli_table *shown) {
    enum { SIDE = 480, RIM_POINTS = 129 };
    cli_panel panel = {index * SIDE, 0, SIDE, SIDE, -1.05, -1.05, 1.05, 1.05, .title = title, .is_square = true};
    cli_plot_panel(plot, &panel);
    double rim[2 * RIM_POINTS];
    for (size_t i = 0; i < RIM_POINTS; i++) {
        rim[2 * i] = cos(2 * M_PI * (double)i / (RIM_POINTS - 1));
        rim[2 * i + 1] = sin(2 * M_PI * (double)i / (RIM_POINTS - 1));
    }
    cli_plot_line(plot, rim, RIM_POINTS, CLI_GREY, 1);
    for (size_t row = 0; row < shown->rows; row++) {
        double travel = hypot(before->values[2 * row], before->values[2 * row + 1]);
        cli_plot_dots(plot, &shown->values[2 * row], 1, fmod(travel * 4, 2) < 1 ? CLI_BLUE : CLI_ORANGE, 2.2);
    }
}

typedef struct comparison {
    cli_table before, after;
} comparison;

static void draw(cli_plot *plot, const void *user) {
    const comparison *both = user;
    draw_panel(plot, 0, "before", &both->before, &both->before);
    draw_panel(plot, 1, "after", &both->before, &both->after);
}

static void write_rows(cli_writer *writer, const void *user) {
    const comparison *both = user;
    for (size_t row = 0; row < both->after.rows; row++) {
        cli_writer_row(writer, &both->after.values[2 * row]);
    }
}

static bool write_results(const job *work, const cli_table *samples) {
    comparison both = {*samples, shape_all(work, samples)};
    /* Samples made up for the plot are written only on request. */
    bool has_rows = work->input || !work->plot || work->writer.path;
    bool is_ok = cli_write_results(
        &(cli_results){has_rows ? &work->writer : NULL, work->plot, 960, 480, write_rows, draw, &both});
    free(both.after.values);
    return is_ok;
}

static int run(cli_args *args) {
    job work = read_job(args);
    if (!cli_args_ok(args)) {
        return CLI_WRONG_USAGE;
    }
    const char *calibration = cli_text(args, "calibration", NULL);
    if (calibration && !load_calibration(calibration, &work.calibration)) {
        return CLI_FAILURE;
    }
    tsl_error error;
    work.desc.calibration = &work.calibration;
    if (tsl_stick_create(&work.desc, &work.stick, &error) != TSL_OK) {
        return cli_refused(&error);
    }
    cli_table samples = {0};
    bool is_ok = (work.plot && !work.input ? make_samples : read_samples)(&work, &samples) &&
                 (work.is_calibrating ? write_calibration(&work, &samples) : write_results(&work, &samples));
    free(samples.values);
    tsl_stick_destroy(work.stick);
    return is_ok ? CLI_SUCCESS : CLI_FAILURE;
}

const cli_command cli_command_stick = {
    .name = "stick",
    .summary = "shape thumbstick samples",
    .usage = "[FILE] [OPTIONS]",
    .description = "Reads rows of u,v from FILE or standard input, runs them through a stick profile, and\n"
                   "writes rows of x,y. With --plot, give - to read standard input.\n",
    .examples = "  echo 0.7071,0.7071 | tassel stick\n"
                "  tassel stick turns.csv --int16 --calibrate -o pad.cal\n"
                "  tassel stick --roundness 5 --inner 0.15 --plot stick.png\n",
    .options = options,
    .max_operands = 1,
    .run = run,
};
