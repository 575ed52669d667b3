/* One run of the effect compiler, with its messages kept, so that runs on several threads can report in order. */
#ifndef TASSEL_CLI_COMPILATION_H
#define TASSEL_CLI_COMPILATION_H

#include "command.h"

#include <tassel/compiler.h>

/* For the option table of a command that may compile a source. */
/* clang-format off */
#define CLI_SOURCE_OPTIONS \
    {"define", "NAME[=V]", "define a macro, as 1 if it has no value; may be repeated", 'D'}, \
    {"include", "DIR", "look for included files here too; may be repeated", 'I'}
/* clang-format on */

/* How to compile. The fields are those of tsl_compiler_desc. All zero is the default. */
typedef struct cli_recipe {
    tsl_define *defines;
    const char **folders;
    size_t define_count, folder_count;
    const char *profile, *entry;
    uint32_t targets, flags;
    char **copies; /* private */
    size_t copy_count;
} cli_recipe;

/* From CLI_SOURCE_OPTIONS. A macro with a bad name is wrong usage. */
cli_recipe cli_recipe_read(cli_args *args);

/* Both copy the text. Defining takes NAME or NAME=VALUE, and returns false, with no message, for a bad name. */
bool cli_recipe_define(cli_recipe *recipe, const char *text);
void cli_recipe_include(cli_recipe *recipe, const char *folder);

void cli_recipe_free(cli_recipe *recipe);

typedef struct cli_message {
    char *message, *path, *line_text;
    tsl_severity severity;
    uint32_t line, column;
} cli_message;

typedef struct cli_compilation {
    tsl_blob output; /* no bytes if it failed */
    cli_message *messages;
    char **files; /* each file that was read, once */
    size_t message_count, file_count;
} cli_compilation;

/* Prints nothing, and may run on any thread. */
cli_compilation cli_compile(const cli_recipe *recipe, const tsl_source *source);

/* Keeps the files that it read from being overwritten. */
void cli_compilation_guard(const cli_compilation *compilation);

/* Does that, and prints the messages, each with its line and a caret, but for those that an `earlier` one has. */
void cli_compilation_report(const cli_compilation *compilation, const cli_compilation *earlier, size_t earlier_count);

void cli_compilation_free(cli_compilation *compilation);

#endif
