/* One source of `fx compile`: reading it, compiling it, and where its results go. */
#include "compile.h"

#include "guard.h"
#include "paths.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool compile_read(compile_unit *unit) {
    free(unit->source.bytes);
    unit->source = (cli_effect_file){0};
    if (cli_effect_read(unit->path, &unit->source) && unit->source.kind != CLI_EFFECT_SOURCE) {
        cli_error_at((cli_place){.file = unit->source.name}, "this effect is compiled already; give its source");
        free(unit->source.bytes);
        unit->source.bytes = NULL;
    }
    return unit->source.bytes != NULL;
}

void compile_run(const compile_plan *plan, compile_unit *unit) {
    cli_recipe recipe = plan->recipe;
    tsl_source source = {.path = unit->source.name, .bytes = unit->source.bytes, .size = unit->source.size};
    unit->is_compiled = source.bytes != NULL;
    for (size_t run = 0; run < plan->run_count; run++) {
        cli_compilation_free(&unit->results[run]);
        if (unit->is_compiled) {
            recipe.targets = plan->runs[run];
            unit->results[run] = cli_compile(&recipe, &source);
            unit->is_compiled = unit->results[run].output.bytes != NULL;
        }
    }
}

static char *with_extension(const char *path, const char *extension) {
    return cli_string("%.*s%s", (int)(cli_extension(path) - path), path, extension);
}

cli_promise compile_promise(const compile_plan *plan) {
    return cli_promise_of(plan->output && !plan->is_output_folder ? plan->output : "");
}

char *compile_output_path(const compile_plan *plan, const compile_unit *unit, size_t run) {
    static const char *const endings[] = {[COMPILE_C] = "_fx.h", [COMPILE_CSHARP] = "_fx.cs", [COMPILE_GLSL] = ""};
    bool is_binary = plan->form == COMPILE_BINARY, is_fx2 = plan->runs[run] == TSL_TARGET_FX2;
    const char *extension = is_fx2 ? ".fxb" : ".tfx";
    if (plan->is_output_folder) {
        return cli_string("%s%s%s%s", plan->output, *cli_base_name(plan->output) ? "/" : "", unit->stem,
                          is_binary ? extension : endings[plan->form]);
    }
    if (!plan->output) {
        return is_binary && strcmp(unit->path, "-") != 0 ? with_extension(unit->path, extension) : cli_string("-");
    }
    /* Of two binaries, the one that the name does not suit goes beside the other. */
    bool is_second = is_binary && plan->run_count > 1 && strcmp(plan->output, "-") != 0 &&
                     is_fx2 != (compile_promise(plan).content == CLI_CONTENT_FX2);
    return is_second ? with_extension(plan->output, extension) : cli_string("%s", plan->output);
}

cli_output *compile_open(compile_unit *unit, char *path) {
    unit->written = cli_grow(unit->written, unit->written_count, sizeof *unit->written);
    unit->written[unit->written_count++] = path;
    return cli_output_open(path);
}

static bool write_binary(const compile_plan *plan, compile_unit *unit, size_t run) {
    cli_output *output = compile_open(unit, compile_output_path(plan, unit, run));
    if (!output) {
        return false;
    }
    FILE *stream = cli_output_stream(output);
    if (stream == stdout && isatty(STDOUT_FILENO)) {
        cli_error("a compiled effect is not text; give -o FILE, or --glsl to read it");
        cli_output_discard(output);
        return false;
    }
    fwrite(unit->results[run].output.bytes, 1, unit->results[run].output.size, stream);
    return cli_output_commit(output);
}

static void forget_written(compile_unit *unit) {
    while (unit->written_count > 0) {
        free(unit->written[--unit->written_count]);
    }
}

void compile_report(const compile_plan *plan, const compile_unit *unit) {
    for (size_t run = 0; run < plan->run_count; run++) {
        cli_compilation_report(&unit->results[run], unit->results, run);
    }
}

static bool can_name_sources(const compile_plan *plan, const compile_unit *unit) {
    bool can = true;
    for (size_t i = 0; can && i < unit->results[0].file_count; i++) {
        can = compile_depfile_can_name(plan, unit->results[0].files[i], false);
    }
    return can;
}

bool compile_may_write(const compile_plan *plan) {
    size_t each = plan->form == COMPILE_BINARY ? plan->run_count : 1, count = 0;
    char **paths = cli_allocate(plan->unit_count * each + 1, sizeof *paths);
    bool may = true, is_printed = false;
    for (size_t i = 0; may && !is_printed && i < plan->unit_count * each; i++) {
        char *path = paths[count++] = compile_output_path(plan, &plan->units[i / each], i % each);
        may = !plan->depfile || compile_depfile_can_name(plan, path, true);
        /* The text of every source may share standard output. */
        is_printed = strcmp(path, "-") == 0 && plan->form != COMPILE_BINARY;
    }
    for (size_t i = 0; may && plan->depfile && i < plan->unit_count; i++) {
        may = can_name_sources(plan, &plan->units[i]);
    }
    if (plan->depfile) {
        paths[count++] = cli_string("%s", plan->depfile);
    }
    may = may && cli_guard_allows((const char *const *)paths, count);
    while (count > 0) {
        free(paths[--count]);
    }
    free(paths);
    return may;
}

bool compile_write(const compile_plan *plan, compile_unit *unit) {
    if (!unit->is_compiled) {
        return false;
    }
    forget_written(unit);
    if (plan->form != COMPILE_BINARY) {
        return plan->form == COMPILE_GLSL ? compile_write_glsl(plan, unit) : compile_write_arrays(plan, unit);
    }
    bool is_ok = true;
    for (size_t run = 0; run < plan->run_count && is_ok; run++) {
        is_ok = write_binary(plan, unit, run);
    }
    return is_ok;
}

void compile_unit_free(compile_unit *unit) {
    for (size_t run = 0; run < COMPILE_TARGETS; run++) {
        cli_compilation_free(&unit->results[run]);
    }
    forget_written(unit);
    free(unit->written);
    free(unit->source.bytes);
    free(unit->name);
    free(unit->stem);
}
