/* The one guard against losing a file: no command writes over a file that it reads, or two outputs to one file, under
 * any spelling or link. input.h, output.h and compilation.h call it, so most commands need not. It is for the main
 * thread. A null path and "-" are the standard streams, which count as the files that they are redirected to. */
#ifndef TASSEL_CLI_GUARD_H
#define TASSEL_CLI_GUARD_H

#include <tassel/core.h>

/* Notes a file that the command reads. */
void cli_guard_input(const char *path);

/* The same for the source of an effect. From then on every other source is protected too, because `-o *.fx` makes the
 * first of them the output. */
void cli_guard_source(const char *path);

/* Claims a path for one output. False, after a message, if it is an input or is claimed already. Only standard output
 * may be claimed again. */
bool cli_guard_output(const char *path);

/* Notes an output that has just been put in place. On a file system that ignores case, this is what reveals the other
 * spellings of a new file. */
void cli_guard_written(const char *path);

/* Whether all of these could be claimed, with a message if not. It claims none, so a command with several outputs can
 * refuse before it has written any. Null paths are skipped. */
bool cli_guard_allows(const char *const *paths, size_t count);

/* Forgets every input and output, for a command that runs again and again. */
void cli_guard_reset(void);

#endif
