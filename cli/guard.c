/* Files are compared by identity, never by name. Outputs also have the identity of their entry in a folder, since they
 * may not exist yet, and since writing one replaces the file behind the entry. */
#include "guard.h"

#include "paths.h"
#include "text.h"

#include <tassel/map.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* From an identity to the path that the command first knew it by, which the map owns. */
TSL_MAP_DECLARE(file_set, const char *, char *, TSL_MAP_KEY_STRING);

static struct {
    file_set inputs, outputs;
    bool protects_sources, has_standard_output;
} guard;

static bool is_standard(const char *path) {
    return !path || strcmp(path, "-") == 0;
}

static const char *find(file_set set, const char *identity) {
    char **path = set.map && identity ? file_set_get(set, identity) : NULL;
    return path ? *path : NULL;
}

static void add(file_set *set, const char *identity, const char *path) {
    if (!identity || find(*set, identity)) {
        return;
    }
    if ((!set->map && file_set_create(NULL, set, NULL) != TSL_OK) ||
        file_set_insert(*set, identity, cli_string("%s", path), NULL) != TSL_OK) {
        cli_out_of_memory();
    }
}

static void forget(file_set *set) {
    for (tsl_map_cursor at = {0}; set->map && file_set_next(*set, &at);) {
        free(*file_set_value(*set, at.handle));
    }
    file_set_destroy(*set);
    set->map = NULL;
}

void cli_guard_input(const char *path) {
    char *file = is_standard(path) ? cli_stream_identity(STDIN_FILENO) : cli_file_identity(path);
    add(&guard.inputs, file, is_standard(path) ? "<stdin>" : path);
    free(file);
}

void cli_guard_source(const char *path) {
    cli_guard_input(path);
    guard.protects_sources = true;
}

/* Some builds give binaries these extensions too, so the content decides. */
static bool is_source(const char *path) {
    static const char *const extensions[] = {".fx", ".fxh", ".hlsl", ".hlsli"};
    bool is_named = false;
    for (size_t i = 0; i < CLI_COUNT(extensions); i++) {
        is_named |= cli_has_extension(path, extensions[i]);
    }
    FILE *stream = is_named ? fopen(path, "rb") : NULL;
    if (!stream) {
        return false;
    }
    char start[CLI_SIGNATURE_SIZE];
    size_t size = fread(start, 1, sizeof start, stream);
    fclose(stream);
    return size > 0 && cli_starts_as_text(start, size);
}

static bool claim(file_set *outputs, const char *path) {
    char *file = NULL, *entry = NULL;
    if (is_standard(path)) {
        file = cli_stream_identity(STDOUT_FILENO);
        entry = cli_string("-");
    } else if ((file = cli_file_identity(path)) != NULL || !cli_exists(path)) {
        entry = cli_entry_identity(path);
    }
    cli_place place = {.file = is_standard(path) ? "<stdout>" : path};
    const char *input = find(guard.inputs, file);
    const char *rival = find(*outputs, file) ? find(*outputs, file) : find(*outputs, entry);
    bool is_free = false;
    if (input) {
        cli_error_at(place, "this is one of the sources (%s), so it is not overwritten", input);
    } else if (rival) {
        cli_error_at(place, "this output and %s would both be written to one file", rival);
    } else if (guard.protects_sources && file && is_source(place.file)) {
        cli_error_at(place, "this is the source of an effect, so it is not overwritten; is the output's name missing?");
    } else {
        add(outputs, file, place.file);
        add(outputs, entry, place.file);
        is_free = true;
    }
    free(file);
    free(entry);
    return is_free;
}

bool cli_guard_output(const char *path) {
    if (!is_standard(path)) {
        return claim(&guard.outputs, path);
    }
    guard.has_standard_output = guard.has_standard_output || claim(&guard.outputs, path);
    return guard.has_standard_output;
}

void cli_guard_written(const char *path) {
    char *file = cli_file_identity(path);
    add(&guard.outputs, file, path);
    free(file);
}

bool cli_guard_allows(const char *const *paths, size_t count) {
    file_set planned = {0};
    bool allows = true;
    for (size_t i = 0; allows && i < count; i++) {
        allows = !paths[i] || claim(&planned, paths[i]);
    }
    forget(&planned);
    return allows;
}

void cli_guard_reset(void) {
    forget(&guard.inputs);
    forget(&guard.outputs);
    guard.protects_sources = guard.has_standard_output = false;
}
