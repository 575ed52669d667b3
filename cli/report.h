/* Messages and progress on standard error. A function of the tool that returns false has already said why. */
#ifndef TASSEL_CLI_REPORT_H
#define TASSEL_CLI_REPORT_H

#include <tassel/core.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define CLI_PRINTF(format_index) __attribute__((format(__gnu_printf__, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define CLI_PRINTF(format_index) __attribute__((format(__printf__, format_index, (format_index) + 1)))
#else
#define CLI_PRINTF(format_index)
#endif

#define CLI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { CLI_SUCCESS = 0, CLI_FAILURE = 1, CLI_WRONG_USAGE = 2 };

/* Where a message points. Only `file` is needed. */
typedef struct cli_place {
    const char *file;
    size_t line, column; /* from 1; the column is in bytes */
    const char *text;    /* the start of that line, which a line break or a zero ends, to show with a caret */
} cli_place;

void cli_error(const char *format, ...) CLI_PRINTF(1);
void cli_warning(const char *format, ...) CLI_PRINTF(1);
void cli_error_at(cli_place place, const char *format, ...) CLI_PRINTF(2);
void cli_warning_at(cli_place place, const char *format, ...) CLI_PRINTF(2);
void cli_note_at(cli_place place, const char *format, ...) CLI_PRINTF(2);

/* Reports what the library said about `text`, the terminated contents of `file`. */
void cli_error_in_text(const char *file, const char *text, const tsl_error *error);

/* Reports options that the library refused, and returns the exit code for that. */
int cli_refused(const tsl_error *error);

/* Ends the tool with a message. */
_Noreturn void cli_out_of_memory(void);

/* Like calloc and realloc, but running out of memory ends the tool. */
void *cli_allocate(size_t count, size_t size);
void *cli_reallocate(void *memory, size_t count, size_t size);

/* Makes room for one more in a list of `count` items that only this function has allocated, starting from null. */
void *cli_grow(void *items, size_t count, size_t size);

/* Shows a share from 0 to 1 on a terminal, once the work has taken a second. Cheap enough to call often. */
void cli_progress(const char *activity, double share);
void cli_progress_end(void);

#endif
