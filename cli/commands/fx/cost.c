/* tassel fx cost: gathers a row for each shader of each pass, from Direct3D bytecode and from a driver. */
#include "cost.h"

#include "effect_file.h"
#include "output.h"
#include "spirv.h"
#include "text.h"

#include <tassel/bytecode.h>

#include <stdlib.h>
#include <string.h>

static const cli_option options[] = {
    CLI_SOURCE_OPTIONS,
    {"gpu", "NAME,NAME,...",
     "AMD chips: " COST_CHIP_NAMES ",\nor Mesa's names, such as navi23; none for no chip. Default: steamdeck", 0},
    {"isa", NULL, "show each shader in the chip's own instructions", 0},
    {"budget", "NAME=N,...",
     "fail if a figure of any shader is above N (occupancy: below). vs.NAME\nand ps.NAME are for one stage, and N "
     "alone means slots",
     0},
    {"json", NULL, "write JSON", 0},
    {"output", "FILE", "write here instead of to standard output", 'o'},
    {0},
};

const char *const cost_figure_names[] = {"slots",        "arithmetic", "texture",   "temporaries", "constants",
                                         "samplers",     "preshader",  "vgprs",     "sgprs",       "spills",
                                         "instructions", "latency",    "occupancy", NULL};

cost_figures cost_no_figures(void) {
    cost_figures figures = {0};
    for (size_t i = 0; i < COST_FIGURES; i++) {
        figures.values[i] = COST_UNKNOWN;
    }
    return figures;
}

static int compare_rows(const void *first, const void *second) {
    const cost_row *a = first, *b = second;
    uint32_t keys[][2] = {{a->technique_index, b->technique_index},
                          {a->pass_index, b->pass_index},
                          {a->stage, b->stage},
                          {a->choice, b->choice}};
    for (size_t i = 0; i < CLI_COUNT(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

/* The row at the place that `row` gives, which is added if it is new. Rows stay in order. */
static cost_row *row_at(cost_report *report, cost_row row, const char *technique, const char *pass) {
    size_t low = 0;
    for (size_t high = report->row_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = compare_rows(&row, &report->rows[middle]);
        if (order == 0) {
            return &report->rows[middle];
        }
        low = order > 0 ? middle + 1 : low;
        high = order > 0 ? high : middle;
    }
    row.technique = cli_string("%s", technique);
    row.pass = cli_string("%s", pass);
    row.pipeline = TSL_EFFECT_NONE;
    row.bytecode = cost_no_figures();
    for (size_t i = 0; i < COST_MAX_CHIPS; i++) {
        row.on_chips[i] = row.bytecode;
    }
    report->rows = cli_grow(report->rows, report->row_count, sizeof row);
    memmove(report->rows + low + 1, report->rows + low, (report->row_count++ - low) * sizeof row);
    report->rows[low] = row;
    return &report->rows[low];
}

static void add_slots(void *user, const tsl_shader_cost *cost) {
    cost_row place = {.technique_index = cost->technique_index,
                      .pass_index = cost->pass_index,
                      .stage = (uint32_t)cost->stage,
                      .choice = cost->choice,
                      .choice_count = cost->choice_count};
    cost_row *row = row_at(user, place, cost->technique, cost->pass);
    free(row->profile);
    row->profile = cli_string("%s", cost->profile);
    int64_t *values = row->bytecode.values;
    values[COST_SLOTS] = (int64_t)cost->arithmetic_slots + cost->texture_slots;
    values[COST_ARITHMETIC] = cost->arithmetic_slots;
    values[COST_TEXTURE] = cost->texture_slots;
    values[COST_TEMPORARIES] = cost->temporaries;
    values[COST_CONSTANTS] = cost->constants;
    values[COST_SAMPLERS] = cost->samplers;
    values[COST_PRESHADER] = cost->preshader_instructions;
}

static bool measure_bytecode(cost_report *report, const void *bytes, size_t size) {
    tsl_error error;
    report->has_bytecode =
        tsl_bytecode_measure(&(tsl_bytecode_desc){.bytes = bytes, .size = size}, add_slots, report, &error) == TSL_OK;
    if (!report->has_bytecode) {
        cli_error_at((cli_place){.file = report->file}, "%s", error.message);
    }
    return report->has_bytecode;
}

/* ---- Pipelines ---- */

typedef struct pipeline_list {
    cost_pipeline *items;
    size_t count;
} pipeline_list;

static uint32_t pipeline_index(pipeline_list *list, cost_pipeline wanted) {
    size_t i = 0;
    while (i < list->count && memcmp(&list->items[i], &wanted, sizeof wanted) != 0) {
        i++;
    }
    if (i == list->count) {
        list->items = cli_grow(list->items, list->count, sizeof wanted);
        list->items[list->count++] = wanted;
    }
    return (uint32_t)i;
}

/* Whether a pass has just one pair of shaders, and the first feeds every input of the second. A driver drops whatever
 * depends on an input that nothing feeds, which would make the shader look cheap. */
static bool is_whole(const tsl_effect_info *info, const tsl_effect_pass *pass) {
    for (size_t stage = 0; stage < 2; stage++) {
        if (pass->shader_counts[stage] != 1 || pass->shaders[stage][0] == TSL_EFFECT_NONE) {
            return false;
        }
    }
    const tsl_effect_shader *vertex = &info->shaders[pass->shaders[0][0]], *pixel = &info->shaders[pass->shaders[1][0]];
    uint32_t fed = 0;
    for (uint32_t i = 0; i < pixel->input_count; i++) {
        for (uint32_t j = 0; j < vertex->output_count; j++) {
            fed += pixel->inputs[i].location == vertex->outputs[j].location;
        }
    }
    return fed == pixel->input_count;
}

static void add_pass(cost_report *report, const tsl_effect_info *info, cost_row place, pipeline_list *pipelines) {
    const tsl_effect_technique *technique = &info->techniques[place.technique_index];
    const tsl_effect_pass *pass = &technique->passes[place.pass_index];
    for (place.stage = 0; place.stage < 2; place.stage++) {
        place.choice_count = pass->shader_counts[place.stage];
        for (place.choice = 0; place.choice < place.choice_count; place.choice++) {
            uint32_t shader = pass->shaders[place.stage][place.choice], other = 1 - place.stage;
            if (shader == TSL_EFFECT_NONE) {
                continue;
            }
            cost_pipeline pipeline;
            pipeline.shaders[place.stage] = shader;
            pipeline.shaders[other] = is_whole(info, pass) ? pass->shaders[other][0] : TSL_EFFECT_NONE;
            cost_row *row = row_at(report, place, technique->name, pass->name);
            row->entry = cli_string("%s", info->shaders[shader].entry);
            row->pipeline = pipeline_index(pipelines, pipeline);
        }
    }
}

static cost_outcome measure_chip(cost_report *report, cost_chip chip, const cost_request *request) {
    cost_figures *figures = cli_allocate(2 * request->count, sizeof *figures);
    for (size_t i = 0; i < 2 * request->count; i++) {
        figures[i] = cost_no_figures();
    }
    cost_outcome outcome = cost_radv_measure(&chip, request, figures);
    for (size_t i = 0; outcome == COST_MEASURED && i < report->row_count; i++) {
        cost_row *row = &report->rows[i];
        if (row->pipeline != TSL_EFFECT_NONE) {
            cost_figures found = figures[2 * (size_t)row->pipeline + row->stage];
            found.isa = found.isa ? cli_string("%s", found.isa) : NULL;
            row->on_chips[report->chip_count] = found;
        }
    }
    if (outcome == COST_MEASURED) {
        report->chips[report->chip_count++] = chip;
    }
    for (size_t i = 0; i < 2 * request->count; i++) {
        free(figures[i].isa);
    }
    free(figures);
    return outcome;
}

/* A chip that fails does not stop the others. */
static bool measure_chips(cost_report *report, const cost_chips *chips, const void *tfx, size_t size) {
    tsl_effect *effect;
    tsl_error error;
    if (tsl_effect_create(&(tsl_effect_desc){.bytes = tfx, .size = size}, &effect, &error) != TSL_OK) {
        cli_error_at((cli_place){.file = report->file}, "%s", error.message);
        return false;
    }
    const tsl_effect_info *info = tsl_effect_reflect(effect);
    if (!(info->targets & TSL_TARGET_SPIRV)) {
        cli_error_at((cli_place){.file = report->file}, "this .tfx has no SPIR-V; give its source instead");
        tsl_effect_destroy(effect);
        return false;
    }
    pipeline_list pipelines = {0};
    for (uint32_t technique = 0; technique < info->technique_count; technique++) {
        for (uint32_t pass = 0; pass < info->techniques[technique].pass_count; pass++) {
            add_pass(report, info, (cost_row){.technique_index = technique, .pass_index = pass}, &pipelines);
        }
    }
    cost_request request = {tfx, size, pipelines.items, pipelines.count, chips->wants_isa};
    cost_outcome outcome = COST_MEASURED;
    bool is_ok = true;
    for (size_t i = 0; outcome != COST_NO_DRIVER && i < chips->count; i++) {
        cli_progress("measuring", (double)i / (double)chips->count);
        outcome = measure_chip(report, chips->items[i], &request);
        is_ok &= outcome != COST_FAILED;
    }
    cli_progress_end();
    free(pipelines.items);
    tsl_effect_destroy(effect);
    return is_ok;
}

/* ---- The command ---- */

/* An effect that Direct3D 9 cannot hold is a failure, but still has its figures for chips. */
static bool measure_source(cost_report *report, const cost_chips *chips, cli_recipe *recipe,
                           const cli_effect_file *file) {
    tsl_source source = {.path = file->name, .bytes = file->bytes, .size = file->size};
    recipe->targets = TSL_TARGET_FX2;
    cli_compilation fx2 = cli_compile(recipe, &source), tfx = {0};
    cli_compilation_report(&fx2, NULL, 0);
    bool is_ok = fx2.output.bytes && measure_bytecode(report, fx2.output.bytes, fx2.output.size);
    if (chips->count > 0 && cli_spirv_missing()) {
        cli_note_at((cli_place){.file = "tassel"}, "no figures for chips: %s", cli_spirv_missing());
    } else if (chips->count > 0) {
        recipe->targets = TSL_TARGET_SPIRV;
        tfx = cli_compile(recipe, &source);
        cli_compilation_report(&tfx, &fx2, 1);
        is_ok &= tfx.output.bytes && measure_chips(report, chips, tfx.output.bytes, tfx.output.size);
    }
    cli_compilation_free(&fx2);
    cli_compilation_free(&tfx);
    return is_ok;
}

static bool measure(cost_report *report, const cost_chips *chips, cli_args *args, cli_recipe *recipe) {
    cli_effect_file file;
    if (!cli_effect_read(cli_operand(args, 0), &file)) {
        return false;
    }
    report->file = file.name;
    bool is_ok;
    if (file.kind == CLI_EFFECT_SOURCE) {
        is_ok = measure_source(report, chips, recipe, &file);
    } else if (file.kind == CLI_EFFECT_TFX) {
        is_ok = measure_chips(report, chips, file.bytes, file.size);
    } else {
        is_ok = measure_bytecode(report, file.bytes, file.size);
        if (is_ok && chips->count > 0 && (chips->wants_isa || cli_has(args, "gpu"))) {
            cli_note_at((cli_place){.file = file.name}, "figures for chips need the source, not Direct3D bytecode");
        }
    }
    free(file.bytes);
    return is_ok;
}

static void free_rows(cost_report *report) {
    for (size_t i = 0; i < report->row_count; i++) {
        cost_row *row = &report->rows[i];
        free(row->technique);
        free(row->pass);
        free(row->profile);
        free(row->entry);
        for (size_t chip = 0; chip < report->chip_count; chip++) {
            free(row->on_chips[chip].isa);
        }
    }
    free(report->rows);
}

static bool print(const cost_report *report, cli_args *args) {
    cli_output *output = cli_output_open(cli_text(args, "output", NULL));
    if (output) {
        (cli_has(args, "json") ? cost_print_json : cost_print_text)(cli_output_stream(output), report);
    }
    return output && cli_output_commit(output);
}

static int run(cli_args *args) {
    cost_radv_serve();
    cost_report report = {0};
    cli_recipe recipe = cli_recipe_read(args);
    cost_budget budget = cost_budget_read(args);
    cost_chips chips = cost_chips_read(args);
    if (!cli_operand(args, 0)) {
        cli_wrong(args, "give a FILE");
    }
    int code = CLI_WRONG_USAGE;
    if (cli_args_ok(args)) {
        bool is_ok = measure(&report, &chips, args, &recipe);
        if (is_ok || report.has_bytecode || report.chip_count > 0) {
            is_ok &= print(&report, args);
            is_ok &= cost_budget_holds(&budget, &report);
        }
        code = is_ok ? CLI_SUCCESS : CLI_FAILURE;
    }
    free_rows(&report);
    cli_recipe_free(&recipe);
    return code;
}

const cli_command cli_command_fx_cost = {
    .name = "fx cost",
    .summary = "estimate what each pass costs, with no GPU",
    .usage = "FILE [--gpu NAME] [--budget NAME=N] [--json] [OPTIONS]",
    .description = "Counts each shader's slots and registers in Direct3D 9 bytecode, and has Mesa's RADV compile\n"
                   "it for real AMD chips. All figures are static estimates, not timings. FILE is a source; a\n"
                   "Direct3D binary has only the first half, and a .tfx with SPIR-V only the second.\n",
    .examples = "  tassel fx cost water.fx\n"
                "  tassel fx cost water.fx --gpu steamdeck,rx580 --isa\n"
                "  tassel fx cost water.fx --budget ps.slots=96,vgprs=48,spills=0\n",
    .options = options,
    .max_operands = 1,
    .run = run,
};
