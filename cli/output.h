/* Output files that appear whole or not at all, even if the tool fails or is interrupted. */
#ifndef TASSEL_CLI_OUTPUT_H
#define TASSEL_CLI_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

typedef struct cli_output cli_output;

/* Null or "-" is standard output. Returns null on failure, or if guard.h refuses the path, so read the inputs first. */
cli_output *cli_output_open(const char *path);

FILE *cli_output_stream(const cli_output *output);

/* Checks every write so far, puts the file in place and frees `output`. */
bool cli_output_commit(cli_output *output);

/* Opens, writes and commits. */
bool cli_write_file(const char *path, const void *bytes, size_t size);

/* Frees `output`, and leaves whatever was at its path. Null is ignored. */
void cli_output_discard(cli_output *output);

/* Gives `handler` the signals that would end the tool in the middle of a write, apart from those that it was started
 * to ignore. A file past the size limit then fails its write. The last handler given is the only one. */
void cli_catch_signals(void (*handler)(int number));

#endif
