/* tassel fx render: draws one pass over the whole target, with no window. */
#include "render.h"

#include "effect_file.h"
#include "output.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_SIDE 16384

static const cli_option options[] = {
    {"output", "PNG", "write the picture here", 'o'},
    {"pixel", "X,Y", "print r,g,b,a of one pixel of a float target instead; row 0 is on top", 0},
    {"size", "WxH", "of the target (default 256x256)", 0},
    {"target", "T", "gl330 (default) or es300", 0},
    {"technique", "NAME", "a name, or an index from 0 (default: the first)", 0},
    {"pass", "NAME", "the same, for that technique's pass", 0},
    {"set", "NAME=V,V,...", "set a parameter, by path or semantic; matrices go row by row; may be repeated", 0},
    {"texture", "NAME=PNG",
     "give a picture to a texture or a sampler; may be repeated. A cube's faces,\nor a volume's slices, are squares "
     "side by side",
     0},
    {"background", "R,G,B,A", "what the target starts as (default 0,0,0,0)", 0},
    CLI_SOURCE_OPTIONS,
    {0},
};

static void read_size(cli_args *args, render_job *job) {
    const char *text = cli_text(args, "size", "256x256");
    char *end;
    unsigned long width = strtoul(text, &end, 10), height = *end == 'x' || *end == 'X' ? strtoul(end + 1, &end, 10) : 0;
    if (*end != '\0' || width < 1 || width > MOST_SIDE || height < 1 || height > MOST_SIDE) {
        cli_wrong(args, "--size needs WxH, each from 1 to %d, not '%s'", MOST_SIDE, text);
    }
    job->width = (uint32_t)width;
    job->height = (uint32_t)height;
}

static render_job read_job(cli_args *args) {
    render_job job = {.is_one_pixel = cli_has(args, "pixel")};
    double xy[2] = {0}, rgba[4] = {0};
    read_size(args, &job);
    cli_numbers(args, "pixel", xy, 2, 2);
    if (xy[0] >= 0 && xy[0] < job.width && xy[1] >= 0 && xy[1] < job.height && xy[0] == floor(xy[0]) &&
        xy[1] == floor(xy[1])) {
        job.x = (uint32_t)xy[0];
        job.y = (uint32_t)xy[1];
    } else {
        cli_wrong(args, "--pixel needs whole numbers inside the target, which is %s",
                  cli_text(args, "size", "256x256"));
    }
    cli_numbers(args, "background", rgba, 4, 4);
    job.background = (tsl_state_color){(float)rgba[0], (float)rgba[1], (float)rgba[2], (float)rgba[3]};
    cli_exclude(args, "output", "pixel");
    if (!job.is_one_pixel && !cli_has(args, "output")) {
        cli_wrong(args, "-o PNG or --pixel X,Y is needed");
    }
    render_check_parameters(args);
    return job;
}

/* Finds what an option means among `count` structs of `size` bytes, each of which starts with its name. */
static bool choose(const cli_args *args, const render_job *job, const char *option, const void *items, uint32_t count,
                   size_t size, uint32_t *index) {
    const char *wanted = cli_text(args, option, "0");
    char *end, *list = cli_string("%s", count > 0 ? "; there " : "");
    unsigned long number = strtoul(wanted, &end, 10);
    *index = end > wanted && *end == '\0' && number < count ? (uint32_t)number : count;
    for (uint32_t i = 0; i < count && *index == count; i++) {
        const char *name = *(const char *const *)((const char *)items + i * size);
        char *longer = cli_string("%s%s'%s'", list, i > 0 ? ", " : count > 1 ? "are " : "is ", name);
        free(list);
        list = longer;
        *index = strcmp(name, wanted) == 0 ? i : count;
    }
    if (*index == count) {
        cli_error_at((cli_place){.file = job->name}, "there is no %s '%s'%s", option, wanted, list);
    }
    free(list);
    return *index < count;
}

static bool choose_pass(const cli_args *args, render_job *job) {
    const tsl_effect_info *info = tsl_effect_reflect(job->pass.effect);
    if (!choose(args, job, "technique", info->techniques, info->technique_count, sizeof *info->techniques,
                &job->pass.technique_index)) {
        return false;
    }
    const tsl_effect_technique *technique = &info->techniques[job->pass.technique_index];
    if (!choose(args, job, "pass", technique->passes, technique->pass_count, sizeof *technique->passes,
                &job->pass.index)) {
        return false;
    }
    job->described = &technique->passes[job->pass.index];
    return true;
}

static bool print_pixel(render_context *context, const render_job *job) {
    float rgba[4];
    cli_output *output = render_draw(context, job, rgba) ? cli_output_open(NULL) : NULL;
    for (int i = 0; output && i < 4; i++) {
        char text[CLI_NUMBER_SIZE] = "nan";
        if (!isnan(rgba[i])) {
            cli_format_float(text, rgba[i], 0);
        }
        fprintf(cli_output_stream(output), "%s%c", text, i < 3 ? ',' : '\n');
    }
    return output && cli_output_commit(output);
}

static bool write_picture(render_context *context, const render_job *job, const char *path) {
    cli_image picture = {cli_allocate(job->height, (size_t)job->width * 4), job->width, job->height};
    bool is_written = render_draw(context, job, picture.pixels) && cli_image_write_rgba(path, &picture);
    free(picture.pixels);
    return is_written;
}

static bool render_file(const cli_args *args, uint32_t target, const cli_effect_file *file, render_job *job) {
    if (file->kind == CLI_EFFECT_BYTECODE) {
        cli_error_at((cli_place){.file = file->name}, "Direct3D bytecode cannot be drawn; give its .fx source instead");
        return false;
    }
    render_context *context = render_open(target);
    if (!context) {
        return false;
    }
    tsl_effect_desc desc = {.bytes = file->bytes, .size = file->size, .gl = render_effect_gl(context)};
    tsl_error error;
    if (tsl_effect_create(&desc, &job->pass.effect, &error) != TSL_OK) {
        cli_error_at((cli_place){.file = file->name}, "%s", error.message);
    }
    bool is_done =
        job->pass.effect && choose_pass(args, job) && render_set_parameters(args, context, job) &&
        (job->is_one_pixel ? print_pixel(context, job) : write_picture(context, job, cli_text(args, "output", NULL)));
    tsl_effect_destroy(job->pass.effect);
    render_close(context);
    return is_done;
}

static int run(cli_args *args) {
    static const char *const targets[] = {"gl330", "es300", NULL};
    uint32_t target = cli_choice(args, "target", targets, 0) == 1 ? TSL_TARGET_ES300 : TSL_TARGET_GL330;
    render_job job = read_job(args);
    cli_effect_file file;
    int code = cli_effect_open(args, target, 0, &file);
    if (code != CLI_SUCCESS) {
        return code;
    }
    job.name = file.name;
    code = render_file(args, target, &file, &job) ? CLI_SUCCESS : CLI_FAILURE;
    free(file.bytes);
    return code;
}

const cli_command cli_command_fx_render = {
    .name = "fx render",
    .summary = "draw a pass with no window, into a PNG",
    .usage = "FILE [OPTIONS] (-o PNG | --pixel X,Y)",
    .description =
        "FILE is a source or a .tfx. The quad fills the target, with a white COLOR0, and TEXCOORD0 (0, 0)\n"
        "at the top left. A missing shader is the sprite effect's. A matrix that the vertex shader reads,\n"
        "and that has no value, is the identity. Sampling is trilinear and clamped unless the effect says.\n",
    .examples = "  tassel fx render bloom.fx --texture Scene=frame.png --set Threshold=0.6 --size 1280x720 -o out.png\n"
                "  tassel fx render water.fx --technique Calm --target es300 --pixel 10,20\n",
    .options = options,
    .max_operands = 1,
    .run = run,
};
