/* `fx compile --depfile`: a rule for each source, in the syntax that Make, Ninja and CMake share. Where that syntax has
 * no way to say a name, the name is refused. */
#include "compile.h"

#include <ctype.h>
#include <string.h>

#ifndef _WIN32
#include <glob.h>
#endif

static bool is_drive_colon(const char *path, const char *colon) {
#ifdef _WIN32
    return colon == path + 1 && isalpha((unsigned char)*path);
#else
    (void)path, (void)colon;
    return false;
#endif
}

/* Make expands brackets as a shell does, and keeps the name only if nothing matches. */
static bool matches_another_file(const char *path) {
#ifdef _WIN32
    (void)path;
    return false;
#else
    glob_t found;
    if (!strchr(path, '[') || glob(path, 0, NULL, &found) != 0) {
        return false;
    }
    globfree(&found);
    return true;
#endif
}

static bool ends_with(const char *path, char last) {
    return *path && path[strlen(path) - 1] == last;
}

/* What Make would take a name for, though Ninja and CMake would not; or null. */
static const char *make_misreading(const char *path, bool is_target) {
    if (strchr(path, '=')) {
        return "an assignment";
    }
    if (is_target && strchr(path, '%')) {
        return "a pattern";
    }
    if (strchr(path, '(') && ends_with(path, ')')) {
        return "a member of an archive";
    }
    return matches_another_file(path) ? "a wildcard that matches another file" : NULL;
}

bool compile_depfile_can_name(const compile_plan *plan, const char *path, bool is_target) {
    cli_place place = {.file = path};
    const char *misreading = plan->is_depfile_for_ninja ? NULL : make_misreading(path, is_target);
    if (strpbrk(path, ";|\t\r\n") || ends_with(path, '\\') || ends_with(path, ' ') || ends_with(path, ':')) {
        cli_error_at(place, "a depfile cannot hold a name that has ';', '|', a tab or a line break, or that ends in a "
                            "space, ':' or '\\'; rename the file");
        return false;
    }
    if (misreading) {
        cli_error_at(place, "Make would read this name in a depfile as %s; rename the file, or give --ninja",
                     misreading);
    }
    return !misreading;
}

static void put_path(FILE *stream, const compile_plan *plan, const char *path) {
    size_t backslashes = 0;
    for (const char *at = path; *at; at++) {
        bool is_colon = *at == ':' && !plan->is_depfile_for_ninja && !is_drive_colon(path, at);
        bool is_escaped = *at == ' ' || *at == '#' || is_colon;
        /* Backslashes stand for themselves, except before an escape, where they are doubled. */
        for (size_t i = 0; is_escaped && i <= backslashes; i++) {
            fputc('\\', stream);
        }
        if (*at == '$') {
            fputc('$', stream);
        }
        fputc(*at, stream);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
}

static void put_rule(FILE *stream, const compile_plan *plan, const compile_unit *unit) {
    const cli_compilation *result = &unit->results[0];
    for (size_t i = 0; i < unit->written_count; i++) {
        fputs(i > 0 ? " " : "", stream);
        put_path(stream, plan, unit->written[i]);
    }
    fputc(':', stream);
    for (size_t i = strcmp(unit->path, "-") == 0; i < result->file_count; i++) {
        fputs(" \\\n  ", stream);
        put_path(stream, plan, result->files[i]);
    }
    fputc('\n', stream);
    /* An empty rule for each included file, so that Make carries on when one is deleted. */
    for (size_t i = 1; i < result->file_count; i++) {
        put_path(stream, plan, result->files[i]);
        fputs(":\n", stream);
    }
}

bool compile_write_depfile(const compile_plan *plan) {
    if (!plan->depfile) {
        return true;
    }
    cli_output *output = cli_output_open(plan->depfile);
    for (size_t i = 0; output && i < plan->unit_count; i++) {
        if (plan->units[i].written_count > 0) {
            put_rule(cli_output_stream(output), plan, &plan->units[i]);
        }
    }
    return output && cli_output_commit(output);
}
