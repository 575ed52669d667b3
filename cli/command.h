/* A subcommand: its options as a table, from which both the parser and --help are made. */
#ifndef TASSEL_CLI_COMMAND_H
#define TASSEL_CLI_COMMAND_H

#include "report.h"

typedef struct cli_option {
    const char *name;  /* without the dashes */
    const char *value; /* what --help calls its value; null for a flag */
    const char *help;  /* a line break continues under the first line */
    char letter;       /* its short form, or 0 */
} cli_option;

typedef struct cli_args cli_args;

typedef struct cli_command {
    const char *name;
    const char *summary;       /* a few words for the list of commands */
    const char *usage;         /* what follows the name */
    const char *description;   /* whole lines */
    const char *examples;      /* whole lines */
    const cli_option *options; /* ends with a null name */
    size_t max_operands;
    int (*run)(cli_args *args); /* returns the exit code */

    /* A group has these instead of options. Their names start with its own, as in "fx compile". */
    const struct cli_command *const *commands; /* ends with a null */
    /* For a command whose arguments follow another program's rules. It asks cli_show_help for its help. */
    int (*run_unparsed)(int argc, char **argv);
} cli_command;

/* For the lists of commands that CMake writes into commands.h. */
#define CLI_DECLARE_COMMAND(name) extern const cli_command cli_command_##name;
#define CLI_COMMAND_ADDRESS(name) &cli_command_##name,

/* Parses the arguments after the command's name, argv[0], and runs it or shows its help. */
int cli_run(const cli_command *command, int argc, char **argv);

void cli_show_help(const cli_command *command);

/* Null past the last one. */
const char *cli_operand(const cli_args *args, size_t index);

/* The values of an option that may be repeated, in order; null past the last one. The getters below see the last. */
const char *cli_each(const cli_args *args, const char *name, size_t index);

/* The same, split at commas: a list that ends with a null. One free() takes the list and its words. */
char **cli_words(const cli_args *args, const char *name);

/* Each getter returns `fallback` for an option that was not given. The first bad value is reported and marks the
 * arguments as wrong, so a command reads them all and then asks cli_args_ok once. */
bool cli_has(const cli_args *args, const char *name);
const char *cli_text(const cli_args *args, const char *name, const char *fallback);
double cli_number(cli_args *args, const char *name, double fallback);
uint64_t cli_whole(cli_args *args, const char *name, uint64_t low, uint64_t high, uint64_t fallback);

/* Reads from `least` to `most` numbers with commas between, and returns how many. */
size_t cli_numbers(cli_args *args, const char *name, double *numbers, size_t least, size_t most);

/* The index of the value among `choices`, which end with a null. Case, and '-' against '_', do not matter. */
int cli_choice(cli_args *args, const char *name, const char *const *choices, int fallback);

/* Reports wrong usage, unless some was reported already. */
void cli_wrong(cli_args *args, const char *format, ...) CLI_PRINTF(2);

/* Wrong usage if both options were given; or if the first was and the second was not. */
void cli_exclude(cli_args *args, const char *name, const char *other);
void cli_require(cli_args *args, const char *name, const char *other);

bool cli_args_ok(const cli_args *args);

#endif
