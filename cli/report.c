#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Bytes of a long line that are shown on each side of the caret. */
#define CONTEXT 80

static struct { double started, shown; } progress;

static const char *style(const char *escape) {
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool plain = !isatty(STDERR_FILENO) || (no_color && *no_color) || (terminal && strcmp(terminal, "dumb") == 0);
    return plain ? "" : escape;
}

static bool continues_character(char c) {
    return ((unsigned char)c & 0xC0) == 0x80;
}

static void show_line(const char *text, size_t column) {
    size_t length = strcspn(text, "\r\n");
    size_t caret = column - 1 < length ? column - 1 : length;
    size_t begin = caret > CONTEXT ? caret - CONTEXT : 0;
    size_t end = length - caret > CONTEXT ? caret + CONTEXT : length;
    while (begin < caret && continues_character(text[begin])) {
        begin++;
    }
    while (end > caret && continues_character(text[end])) {
        end--;
    }
    fputs("    ", stderr);
    for (size_t i = begin; i < end; i++) {
        /* Control characters from a user's file must not reach the terminal. */
        fputc((unsigned char)text[i] < ' ' && text[i] != '\t' ? '?' : text[i], stderr);
    }
    fputs("\n    ", stderr);
    for (size_t i = begin; i < caret; i++) {
        if (!continues_character(text[i])) {
            fputc(text[i] == '\t' ? '\t' : ' ', stderr);
        }
    }
    fprintf(stderr, "%s^%s\n", style("\033[1;32m"), style("\033[0m"));
}

static void begin_message(cli_place place, const char *colour, const char *kind) {
    cli_progress_end();
    fprintf(stderr, "%s%s:", style("\033[1m"), place.file);
    if (place.line > 0) {
        fprintf(stderr, "%zu:%zu:", place.line, place.column > 0 ? place.column : 1);
    }
    fprintf(stderr, " %s%s:%s ", style(colour), kind, style("\033[0m"));
}

static void end_message(cli_place place) {
    fputc('\n', stderr);
    if (place.text && place.column > 0) {
        show_line(place.text, place.column);
    }
}

#define REPORT(place, colour, kind, format)  \
    do {                                     \
        va_list arguments;                   \
        va_start(arguments, format);         \
        begin_message(place, colour, kind);  \
        vfprintf(stderr, format, arguments); \
        end_message(place);                  \
        va_end(arguments);                   \
    } while (0)

static const cli_place nowhere = {.file = "tassel"};

void cli_error(const char *format, ...) {
    REPORT(nowhere, "\033[31m", "error", format);
}

void cli_warning(const char *format, ...) {
    REPORT(nowhere, "\033[35m", "warning", format);
}

void cli_error_at(cli_place place, const char *format, ...) {
    REPORT(place, "\033[31m", "error", format);
}

void cli_warning_at(cli_place place, const char *format, ...) {
    REPORT(place, "\033[35m", "warning", format);
}

void cli_note_at(cli_place place, const char *format, ...) {
    REPORT(place, "\033[36m", "note", format);
}

void cli_error_in_text(const char *file, const char *text, const tsl_error *error) {
    for (uint32_t line = 1; line < error->line && *text; line++) {
        text += strcspn(text, "\r\n");
        text += text[0] == '\r' && text[1] == '\n' ? 2 : *text != '\0';
    }
    cli_error_at((cli_place){file, error->line, error->column, text}, "%s", error->message);
}

int cli_refused(const tsl_error *error) {
    cli_error("%s", error->message);
    return error->status == TSL_ERROR_ARGUMENT ? CLI_WRONG_USAGE : CLI_FAILURE;
}

void cli_out_of_memory(void) {
    cli_error("out of memory");
    exit(CLI_FAILURE);
}

static void *or_give_up(void *memory) {
    if (!memory) {
        cli_out_of_memory();
    }
    return memory;
}

void *cli_allocate(size_t count, size_t size) {
    return or_give_up(calloc(count > 0 ? count : 1, size));
}

void *cli_reallocate(void *memory, size_t count, size_t size) {
    return or_give_up(count <= SIZE_MAX / size ? realloc(memory, (count > 0 ? count : 1) * size) : NULL);
}

void *cli_grow(void *items, size_t count, size_t size) {
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? cli_reallocate(items, 2 * count, size) : items;
}

void cli_progress(const char *activity, double share) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    double now = (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
    if (progress.started == 0) {
        progress.started = now;
    }
    if (now - progress.started > 1 && now - progress.shown > 0.1 && isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%s: %d%%\033[K", activity, (int)(100 * (share < 0.99 ? share : 0.99)));
        progress.shown = now;
    }
}

void cli_progress_end(void) {
    if (progress.shown > 0) {
        fputs("\r\033[K", stderr);
        progress.shown = 0;
    }
}
