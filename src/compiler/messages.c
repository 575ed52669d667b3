/* Places in files, and what is said about them. */
#include "compiler/context.h"

#include "core/error.h"
#include "core/hash.h"

#include <stdarg.h>
#include <stdio.h>

#define MESSAGES_MAX_SAID 1000 /* past this many, only errors are reported */
#define MESSAGES_MAX_MACROS 4  /* that an error is traced through */

tsli_file *tsli_add_file(tsli_compiler *c, const char *path, const char *text, size_t size) {
    const tsli_file *last = c->files.count ? c->files.items[c->files.count - 1] : NULL;
    tsli_place first = last ? last->first + last->size + 1 : 1;
    if (size >= TSLI_FIRST_MACRO_PLACE - first) {
        tsli_fatal(c, TSL_ERROR_LIMIT, 0, "the source and its includes come to more than 2 GiB");
    }
    tsli_file *file = TSLI_NEW(c, tsli_file, 1);
    *file = (tsli_file){.path = path, .text = text, .size = (uint32_t)size, .first = first};
    TSLI_PUSH(c, &c->files, file);
    return file;
}

static const tsli_macro_use *messages_macro_at(const tsli_compiler *c, tsli_place place) {
    uint32_t low = 0, high = c->macro_uses.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(c->macro_uses.items[middle].first <= place ? &low : &high) = middle;
    }
    return &c->macro_uses.items[low];
}

static tsli_place messages_outside_macros(const tsli_compiler *c, tsli_place place) {
    return place >= TSLI_FIRST_MACRO_PLACE ? messages_macro_at(c, place)->outermost : place;
}

tsli_place tsli_add_macro_use(tsli_compiler *c, tsli_macro_use use, uint32_t count) {
    use.first = TSLI_FIRST_MACRO_PLACE + c->macro_token_count;
    use.outermost = messages_outside_macros(c, use.place);
    c->macro_token_count += count;
    TSLI_PUSH(c, &c->macro_uses, use);
    return use.first;
}

static tsli_file *messages_file_at(const tsli_compiler *c, tsli_place place) {
    uint32_t low = 0, high = c->files.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(c->files.items[middle]->first <= place ? &low : &high) = middle;
    }
    return c->files.items[low];
}

/* From 0. */
static uint32_t messages_line_at(tsli_compiler *c, tsli_file *file, tsli_place place) {
    if (file->line_starts.count == 0) {
        TSLI_PUSH(c, &file->line_starts, 0);
        for (uint32_t i = 0; i < file->size; i++) {
            if (file->text[i] == '\n') {
                TSLI_PUSH(c, &file->line_starts, i + 1);
            }
        }
    }
    uint32_t low = 0, high = file->line_starts.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(file->first + file->line_starts.items[middle] <= place ? &low : &high) = middle;
    }
    return low;
}

tsli_location tsli_locate(tsli_compiler *c, tsli_place place) {
    if (place == 0 || c->files.count == 0) {
        return (tsli_location){.path = c->desc->source.path ? c->desc->source.path : "source", .line_text = ""};
    }
    place = messages_outside_macros(c, place);
    tsli_file *file = messages_file_at(c, place);
    uint32_t line = messages_line_at(c, file, place), start = file->line_starts.items[line];
    uint32_t end = line + 1 < file->line_starts.count ? file->line_starts.items[line + 1] - 1 : file->size;
    tsli_location location = {file->path, file->text + start, end - start, line + 1, place - file->first - start + 1};
    for (uint32_t i = file->marks.count; i-- > 0;) {
        const tsli_line_mark *mark = &file->marks.items[i];
        if (mark->place <= place) {
            location.path = mark->path;
            location.line = mark->line + (line - messages_line_at(c, file, mark->place));
            break;
        }
    }
    return location;
}

static bool messages_is_new(tsli_compiler *c, tsl_severity severity, tsli_place place, const char *message) {
    if (severity != TSL_SEVERITY_ERROR && c->said.count >= MESSAGES_MAX_SAID) {
        return false;
    }
    uint64_t hash = tsli_hash_bytes(message, strlen(message), messages_outside_macros(c, place));
    for (uint32_t i = 0; i < c->said.count; i++) {
        if (c->said.items[i] == hash) {
            return false;
        }
    }
    TSLI_PUSH(c, &c->said, hash);
    return true;
}

/* At place 0 this allocates nothing, so that it can say that memory has reached its limit. */
static void messages_say(tsli_compiler *c, tsl_severity severity, tsl_status status, tsli_place place,
                         const char *message) {
    tsli_location at = tsli_locate(c, place);
    if (severity == TSL_SEVERITY_ERROR && c->error_count++ == 0) {
        c->status = TSLI_FAIL_AT(c->error, status, at.line, at.column, "%s", message);
    }
    if (c->desc->report) {
        tsli_text line = {0};
        if (at.line_length) {
            tsli_put_bytes(c, &line, at.line_text, at.line_length);
        }
        c->desc->report(c->desc->user, &(tsl_diagnostic){.message = message,
                                                         .path = at.path,
                                                         .line_text = line.items ? line.items : "",
                                                         .severity = severity,
                                                         .line = at.line,
                                                         .column = at.column});
    }
}

/* Points into the definition of each macro that the token at `place` came through, from the innermost out. */
static void messages_trace_macros(tsli_compiler *c, tsli_place place) {
    for (int count = 0; place >= TSLI_FIRST_MACRO_PLACE && count < MESSAGES_MAX_MACROS; count++) {
        const tsli_macro_use *use = messages_macro_at(c, place);
        tsli_place in_body = use->body[place - use->first];
        if (in_body != 0) {
            messages_say(c, TSL_SEVERITY_NOTE, TSL_OK, in_body,
                         tsli_format(c, "in the macro '%.200s'", use->name->text));
        }
        place = use->place;
    }
}

static void messages_report(tsli_compiler *c, tsl_severity severity, tsli_place place, const char *message) {
    if (!c->is_muted && messages_is_new(c, severity, place, message)) {
        messages_say(c, severity, TSL_ERROR_FORMAT, place, message);
        if (severity == TSL_SEVERITY_ERROR) {
            messages_trace_macros(c, place);
        }
    }
    if (c->error_count >= TSLI_MAX_ERRORS) {
        tsli_fatal(c, TSL_ERROR_FORMAT, 0, "stopping after %d errors", TSLI_MAX_ERRORS);
    }
}

/* Drops a character that the end of a full buffer cut in two. */
static void messages_end_whole(char *message, size_t capacity) {
    size_t length = strlen(message);
    if (length == capacity - 1) {
        while (length > 0 && (message[length - 1] & 0xC0) == 0x80) {
            length--;
        }
        message[length > 0 && (message[length - 1] & 0x80) ? length - 1 : length] = '\0';
    }
}

/* A message is one line, and what it quotes from a file must not be able to steer a terminal. */
static void messages_blank_controls(char *message) {
    for (; *message; message++) {
        if ((unsigned char)*message < ' ') {
            *message = ' ';
        }
    }
}

#define MESSAGES_FORMAT(message, format)                    \
    char message[sizeof((tsl_error){0}.message)];           \
    va_list arguments;                                      \
    va_start(arguments, format);                            \
    vsnprintf(message, sizeof(message), format, arguments); \
    va_end(arguments);                                      \
    messages_blank_controls(message);                       \
    messages_end_whole(message, sizeof(message))

void tsli_error(tsli_compiler *c, tsli_place place, const char *format, ...) {
    MESSAGES_FORMAT(message, format);
    messages_report(c, TSL_SEVERITY_ERROR, place, message);
}

void tsli_warn(tsli_compiler *c, tsli_place place, const char *format, ...) {
    MESSAGES_FORMAT(message, format);
    bool is_error = c->desc->flags & TSL_COMPILE_WARNINGS_AS_ERRORS;
    messages_report(c, is_error ? TSL_SEVERITY_ERROR : TSL_SEVERITY_WARNING, place, message);
}

void tsli_note(tsli_compiler *c, tsli_place place, const char *format, ...) {
    MESSAGES_FORMAT(message, format);
    messages_report(c, TSL_SEVERITY_NOTE, place, message);
}

void tsli_fxc_refuses(tsli_compiler *c, tsli_place place, const char *format, ...) {
    MESSAGES_FORMAT(message, format);
    (c->desc->flags & TSL_COMPILE_STRICT ? tsli_error : tsli_warn)(c, place, "fxc refuses %s", message);
}

void tsli_fatal(tsli_compiler *c, tsl_status status, tsli_place place, const char *format, ...) {
    MESSAGES_FORMAT(message, format);
    messages_say(c, TSL_SEVERITY_ERROR, status, place, message);
    messages_trace_macros(c, place);
    longjmp(c->escape, 1);
}
