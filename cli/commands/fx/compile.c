/* tassel fx compile: reads the options into a plan, and runs its sources on the pool. */
#include "compile.h"

#include "identifiers.h"
#include "paths.h"
#include "spirv.h"
#include "text.h"

#include <tassel/jobs.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Sources between two reports of progress. */
#define BATCH 64

static const cli_option options[] = {
    CLI_SOURCE_OPTIONS,
    {"target", "T,T,...",
     "gl330 and es300 (the default), spirv, vulkan (the GLSL behind\n"
     "spirv), and fx2 (Direct3D 9, for FNA; a file of its own)",
     0},
    {"output", "OUT", "a file, or for several sources a folder;\n.fxb, .fxc and .efb imply fx2", 'o'},
    {"glsl", NULL, "write the shaders as text; into a folder, a file for each", 0},
    {"embed", "LANGUAGE", "write c or csharp, with a byte array for each target", 0},
    {"name", "NAME", "what to call the arrays, instead of the file's name", 0},
    {"namespace", "NAME", "the namespace of the C# class", 0},
    {"depfile", "FILE", "list the files that were read, for Make or Ninja", 0},
    {"ninja", NULL, "only Ninja or CMake reads it, so allow names that Make misreads", 0},
    {"watch", NULL, "keep running, and compile again whenever one of them changes", 0},
    {"werror", NULL, "treat warnings as errors", 0},
    {"strict", NULL, "refuse what fxc refuses, such as a shader too long for its profile", 0},
    {"row-major", NULL, "fx2: matrices fill registers by rows", 0},
    {"no-preshaders", NULL, "fx2: keep arithmetic on parameters in the shaders", 0},
    {"threads", "N", "how many sources to compile at once; the default is all CPUs", 0},
    {0},
};

const char *const compile_target_names[] = {"gl330", "es300", "spirv", "vulkan", "fx2", NULL};

static uint32_t target_named(cli_args *args, const char *word) {
    for (uint32_t i = 0; i < COMPILE_TARGETS; i++) {
        if (cli_same_name(word, compile_target_names[i])) {
            return 1u << i;
        }
    }
    if (strstr(word, "360") || strstr(word, "xbox") || strstr(word, "Xbox")) {
        cli_wrong(args, "Xbox 360 bytecode is not supported; fx2 is for Windows and FNA");
    }
    cli_wrong(args, "--target takes gl330, es300, spirv, vulkan or fx2, not '%s'", word);
    return 0;
}

static uint32_t read_targets(cli_args *args, const compile_plan *plan) {
    uint32_t targets = 0;
    char **words = cli_words(args, "target");
    for (size_t i = 0; words[i]; i++) {
        targets |= target_named(args, words[i]);
    }
    free(words);
    cli_content promised = compile_promise(plan).content;
    if (promised == CLI_CONTENT_FX2) {
        if (targets != 0 && !(targets & TSL_TARGET_FX2)) {
            cli_wrong(args, "a %s file holds fx2, which --target leaves out", cli_extension(plan->output));
        }
        return targets | TSL_TARGET_FX2;
    }
    if (targets == TSL_TARGET_FX2 && promised == CLI_CONTENT_TFX) {
        cli_wrong(args, "fx2 is not a .tfx file; name it .fxb");
    }
    return targets ? targets : TSL_TARGET_GL330 | TSL_TARGET_ES300;
}

/* Refuses an output whose extension promises something else than it would hold. */
static void check_extension(cli_args *args, const compile_plan *plan) {
    static const struct {
        compile_form form;
        const char *advice;
    } writers[] = {[CLI_CONTENT_TFX] = {COMPILE_BINARY, "leave out --glsl and --embed"},
                   [CLI_CONTENT_FX2] = {COMPILE_BINARY, "leave out --glsl and --embed"},
                   [CLI_CONTENT_C] = {COMPILE_C, "add --embed c"},
                   [CLI_CONTENT_CSHARP] = {COMPILE_CSHARP, "add --embed csharp"},
                   [CLI_CONTENT_GLSL] = {COMPILE_GLSL, "add --glsl"}};
    cli_promise promise = compile_promise(plan);
    if (promise.content == CLI_CONTENT_FOREIGN || promise.content == CLI_CONTENT_SHADER) {
        cli_wrong(args, "the name %s is for %s, which this command does not write; use .tfx, or .fxb for FNA",
                  plan->output, promise.name);
    } else if (promise.content != CLI_CONTENT_ANY && plan->form != writers[promise.content].form) {
        cli_wrong(args, "the name %s is for %s; %s, or choose another", plan->output, promise.name,
                  writers[promise.content].advice);
    }
}

static void plan_runs(cli_args *args, compile_plan *plan, uint32_t targets) {
    if (plan->form == COMPILE_GLSL && (targets & TSL_TARGET_FX2)) {
        cli_wrong(args, "fx2 has no GLSL; 'tassel fx disasm' shows its assembly");
    }
    if (plan->form == COMPILE_GLSL && (targets & TSL_TARGET_SPIRV)) {
        targets = (targets & ~(uint32_t)TSL_TARGET_SPIRV) | TSL_TARGET_VULKAN;
    }
    bool is_embedded = plan->form == COMPILE_C || plan->form == COMPILE_CSHARP;
    while (targets != 0) {
        uint32_t lowest = targets & (0 - targets), together = targets & (TSL_TARGET_FX2 - 1);
        plan->runs[plan->run_count] = is_embedded || together == 0 ? lowest : together;
        targets &= ~plan->runs[plan->run_count++];
    }
}

static void plan_units(cli_args *args, compile_plan *plan) {
    const char *name = cli_text(args, "name", NULL);
    for (const char *path; (path = cli_operand(args, plan->unit_count)) != NULL;) {
        bool is_piped = strcmp(path, "-") == 0;
        const char *base = is_piped ? "effect" : cli_base_name(path);
        char *stem = cli_string("%.*s", (int)(cli_extension(base) - base), base);
        plan->units = cli_grow(plan->units, plan->unit_count, sizeof *plan->units);
        compile_unit *unit = &plan->units[plan->unit_count++];
        *unit = (compile_unit){
            .path = path, .stem = stem, .name = name ? cli_string("%s", name) : cli_identifier_from(stem)};
        if (plan->form == COMPILE_CSHARP) {
            /* The capital also keeps a file such as default.fx from naming a keyword. */
            unit->name[0] = (char)toupper((unsigned char)unit->name[0]);
        }
        if (is_piped && cli_has(args, "watch")) {
            cli_wrong(args, "--watch needs files, not standard input");
        }
    }
    if (plan->unit_count == 0) {
        cli_wrong(args, "give a FILE to compile");
    } else if (name && plan->unit_count > 1) {
        cli_wrong(args, "--name is for one source");
    } else if (name && !cli_is_identifier(name)) {
        cli_wrong(args, "--name needs letters, digits and underscores, with no digit first, not '%s'", name);
    }
}

/* Only text may share standard output. */
static void check_printing(cli_args *args, const compile_plan *plan) {
    for (size_t i = 0; i < plan->unit_count && cli_args_ok(args); i++) {
        char *path = compile_output_path(plan, &plan->units[i], 0);
        bool is_printed = strcmp(path, "-") == 0;
        free(path);
        if (is_printed && plan->depfile) {
            cli_wrong(args, "--depfile needs an output file to name");
        } else if (is_printed && plan->form == COMPILE_BINARY && plan->unit_count * plan->run_count > 1) {
            cli_wrong(args, "this makes several files, so they cannot go to standard output");
        }
    }
}

static void read_form(cli_args *args, compile_plan *plan) {
    static const char *const languages[] = {"c", "csharp", NULL};
    plan->form =
        (compile_form)cli_choice(args, "embed", languages, cli_has(args, "glsl") ? COMPILE_GLSL : COMPILE_BINARY);
    const char *space = cli_text(args, "namespace", NULL);
    plan->csharp_namespace = space ? cli_csharp_namespace(space) : NULL;
    cli_exclude(args, "glsl", "embed");
    cli_require(args, "name", "embed");
    if (space && plan->form != COMPILE_CSHARP) {
        cli_wrong(args, "--namespace needs --embed csharp");
    } else if (space && !plan->csharp_namespace) {
        cli_wrong(args, "--namespace needs a name such as Game.Shaders, not '%s'", space);
    }
}

static compile_plan read_plan(cli_args *args) {
    compile_plan plan = {.recipe = cli_recipe_read(args)};
    plan.recipe.flags = (cli_has(args, "werror") ? TSL_COMPILE_WARNINGS_AS_ERRORS : 0u) |
                        (cli_has(args, "strict") ? TSL_COMPILE_STRICT : 0u) |
                        (cli_has(args, "row-major") ? TSL_COMPILE_ROW_MAJOR : 0u) |
                        (cli_has(args, "no-preshaders") ? TSL_COMPILE_NO_PRESHADERS : 0u);
    plan.output = cli_text(args, "output", NULL);
    plan.depfile = cli_text(args, "depfile", NULL);
    plan.is_depfile_for_ninja = cli_has(args, "ninja");
    cli_require(args, "ninja", "depfile");
    read_form(args, &plan);
    plan_units(args, &plan);
    if (plan.output && !*plan.output) {
        cli_wrong(args, "--output needs a name");
    } else if (plan.output && strcmp(plan.output, "-") != 0) {
        plan.is_output_folder = plan.unit_count > 1 || !*cli_base_name(plan.output) || cli_is_folder(plan.output);
        if (plan.unit_count > 1 && !cli_is_folder(plan.output) &&
            cli_promise_of(plan.output).content != CLI_CONTENT_ANY) {
            cli_wrong(args, "with several sources, --output is a folder, not a file such as %s", plan.output);
        }
    }
    check_extension(args, &plan);
    plan_runs(args, &plan, read_targets(args, &plan));
    check_printing(args, &plan);
    compile_check_names(args, &plan);
    return plan;
}

typedef struct batch {
    const compile_plan *plan;
    compile_unit *units;
} batch;

static void compile_range(void *context, size_t begin, size_t end, uint32_t slot) {
    (void)slot;
    const batch *work = context;
    for (size_t i = begin; i < end; i++) {
        compile_run(work->plan, &work->units[i]);
    }
}

/* A source that fails does not stop the others. Only compiling is shared out, so messages come in the sources' order.
 * Nothing is written until the includes of every source are known. */
static bool compile_all(compile_plan *plan, uint32_t threads) {
    tsl_jobs *pool;
    tsl_error error;
    if (tsl_jobs_create(&(tsl_jobs_desc){.thread_count = plan->unit_count > 1 ? threads : 1}, &pool, &error) !=
        TSL_OK) {
        cli_error("%s", error.message);
        return false;
    }
    for (size_t first = 0; first < plan->unit_count; first += BATCH) {
        batch work = {plan, plan->units + first};
        size_t count = plan->unit_count - first < BATCH ? plan->unit_count - first : BATCH;
        cli_progress("compiling", (double)first / (double)plan->unit_count);
        for (size_t i = 0; i < count; i++) {
            compile_read(&work.units[i]);
        }
        tsl_jobs_for(pool, &(tsl_jobs_loop){.body = compile_range, .context = &work, .count = count, .grain = 1});
        for (size_t i = 0; i < count; i++) {
            compile_report(plan, &work.units[i]);
        }
    }
    tsl_jobs_destroy(pool);
    if (!compile_may_write(plan)) {
        return false;
    }
    bool is_ok = true;
    for (size_t i = 0; i < plan->unit_count; i++) {
        is_ok &= compile_write(plan, &plan->units[i]);
    }
    return is_ok && compile_write_depfile(plan);
}

static bool is_ready(const compile_plan *plan) {
    for (size_t run = 0; run < plan->run_count; run++) {
        if ((plan->runs[run] & TSL_TARGET_SPIRV) && cli_spirv_missing()) {
            cli_error("%s", cli_spirv_missing());
            return false;
        }
    }
    return !plan->is_output_folder || cli_make_folder(plan->output);
}

static int run(cli_args *args) {
    compile_plan plan = read_plan(args);
    uint32_t threads = (uint32_t)cli_whole(args, "threads", 1, 1024, 0);
    int code = cli_args_ok(args) ? CLI_FAILURE : CLI_WRONG_USAGE;
    if (cli_args_ok(args) && is_ready(&plan)) {
        if (cli_has(args, "watch")) {
            compile_watch(&plan);
        }
        code = compile_all(&plan, threads) ? CLI_SUCCESS : CLI_FAILURE;
    }
    for (size_t i = 0; i < plan.unit_count; i++) {
        compile_unit_free(&plan.units[i]);
    }
    free(plan.units);
    free(plan.csharp_namespace);
    cli_recipe_free(&plan.recipe);
    return code;
}

const cli_command cli_command_fx_compile = {
    .name = "fx compile",
    .summary = "compile effects for OpenGL, Vulkan or FNA",
    .usage = "FILE... [-D NAME[=V]] [-I DIR] [--target T,T,...] [-o OUT] [OPTIONS]",
    .description = "Compiles each .fx to a .tfx, or for fx2 to an .fxb. Without -o, those go beside the\n"
                   "source, and text goes to standard output.\n",
    .examples = "  tassel fx compile water.fx\n"
                "  tassel fx compile water.fx -D WAVES=4 -o Content/Water.fxb\n"
                "  tassel fx compile water.fx --target es300 --glsl\n"
                "  tassel fx compile effects/*.fx --target gl330,spirv -o build/effects --watch\n",
    .options = options,
    .max_operands = SIZE_MAX,
    .run = run,
};
