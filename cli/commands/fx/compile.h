/* The parts of `tassel fx compile`. */
#ifndef TASSEL_CLI_FX_COMPILE_H
#define TASSEL_CLI_FX_COMPILE_H

#include "effect_file.h"
#include "extensions.h"
#include "output.h"

#define COMPILE_TARGETS 5

/* By the number of their TSL_TARGET_* bit, and then a null. */
extern const char *const compile_target_names[COMPILE_TARGETS + 1];

typedef enum compile_form { COMPILE_C, COMPILE_CSHARP, COMPILE_GLSL, COMPILE_BINARY } compile_form;

/* One source, and what its last compilation gave. */
typedef struct compile_unit {
    const char *path;
    char *stem; /* the file's name without its folder and extension */
    char *name; /* what its arrays or its class are called */
    cli_effect_file source;
    cli_compilation results[COMPILE_TARGETS]; /* one for each of the plan's runs, as far as the first that failed */
    bool is_compiled;
    char **written; /* the paths of its outputs */
    size_t written_count;
} compile_unit;

typedef struct compile_plan {
    cli_recipe recipe;
    uint32_t runs[COMPILE_TARGETS]; /* the targets of each run of the compiler that a source needs */
    size_t run_count;
    compile_form form;
    const char *output, *depfile; /* each may be null */
    char *csharp_namespace;       /* with its keywords escaped, or null */
    bool is_output_folder, is_depfile_for_ninja;
    compile_unit *units;
    size_t unit_count;
} compile_plan;

/* ---- compile_unit.c ---- */

/* What the name of the output promises, which is nothing for a folder. */
cli_promise compile_promise(const compile_plan *plan);

bool compile_read(compile_unit *unit);

/* Replaces the results. Prints nothing, and may run on any thread. */
void compile_run(const compile_plan *plan, compile_unit *unit);

/* Prints the messages. */
void compile_report(const compile_plan *plan, const compile_unit *unit);

/* Whether every output can be written with nothing lost, with a message if not. Ask before writing any. */
bool compile_may_write(const compile_plan *plan);

/* Writes the outputs. False if the unit did not compile. */
bool compile_write(const compile_plan *plan, compile_unit *unit);

/* Where a run's result goes, to free(); "-" is standard output. */
char *compile_output_path(const compile_plan *plan, const compile_unit *unit, size_t run);

/* Opens one output of a unit, and notes it for the depfile. It takes `path` over. Null on failure. */
cli_output *compile_open(compile_unit *unit, char *path);

void compile_unit_free(compile_unit *unit);

/* ---- compile_depfile.c ---- */

/* Whether the depfile's reader would get this name back, with a message if not. */
bool compile_depfile_can_name(const compile_plan *plan, const char *path, bool is_target);

/* Does nothing unless the plan has one. */
bool compile_write_depfile(const compile_plan *plan);

/* ---- compile_text.c ---- */

/* Wrong usage unless each unit's name is valid in the plan's language, and no two are the same. */
void compile_check_names(cli_args *args, const compile_plan *plan);

bool compile_write_arrays(const compile_plan *plan, compile_unit *unit);
bool compile_write_glsl(const compile_plan *plan, compile_unit *unit);

/* ---- compile_watch.c ---- */

/* Compiles each source, and again whenever a file that it read changes, until a signal ends the tool. */
_Noreturn void compile_watch(compile_plan *plan);

#endif
