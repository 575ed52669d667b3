#include "compilation.h"

#include "guard.h"
#include "spirv.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

static char *keep(cli_recipe *recipe, const char *text) {
    recipe->copies = cli_grow(recipe->copies, recipe->copy_count, sizeof *recipe->copies);
    return recipe->copies[recipe->copy_count++] = cli_string("%s", text);
}

bool cli_recipe_define(cli_recipe *recipe, const char *text) {
    char *name = keep(recipe, text), *equals = strchr(name, '=');
    if (equals) {
        *equals = '\0';
    }
    recipe->defines = cli_grow(recipe->defines, recipe->define_count, sizeof *recipe->defines);
    recipe->defines[recipe->define_count++] = (tsl_define){name, equals ? equals + 1 : NULL};
    /* A macro may have parameters, which the compiler checks. */
    char *word = cli_string("%.*s", (int)strcspn(name, "("), name);
    bool is_named = cli_is_identifier(word);
    free(word);
    return is_named;
}

void cli_recipe_include(cli_recipe *recipe, const char *folder) {
    recipe->folders = cli_grow(recipe->folders, recipe->folder_count, sizeof *recipe->folders);
    recipe->folders[recipe->folder_count++] = keep(recipe, folder);
}

cli_recipe cli_recipe_read(cli_args *args) {
    cli_recipe recipe = {0};
    const char *text;
    for (size_t i = 0; (text = cli_each(args, "define", i)) != NULL; i++) {
        if (!cli_recipe_define(&recipe, text)) {
            cli_wrong(args, "-D needs NAME or NAME=VALUE, not '%s'", text);
        }
    }
    for (size_t i = 0; (text = cli_each(args, "include", i)) != NULL; i++) {
        cli_recipe_include(&recipe, text);
    }
    return recipe;
}

void cli_recipe_free(cli_recipe *recipe) {
    for (size_t i = 0; i < recipe->copy_count; i++) {
        free(recipe->copies[i]);
    }
    free(recipe->copies);
    free(recipe->defines);
    free(recipe->folders);
    *recipe = (cli_recipe){0};
}

typedef struct listener {
    cli_compilation result;
    uint32_t *spirv;
    bool has_error;
} listener;

static void hear_message(void *user, const tsl_diagnostic *heard) {
    listener *ear = user;
    cli_compilation *result = &ear->result;
    result->messages = cli_grow(result->messages, result->message_count, sizeof *result->messages);
    result->messages[result->message_count++] = (cli_message){
        .message = cli_string("%s", heard->message),
        .path = cli_string("%s", heard->path),
        .line_text = cli_string("%s", heard->line_text),
        .severity = heard->severity,
        .line = heard->line,
        .column = heard->column,
    };
    ear->has_error |= heard->severity == TSL_SEVERITY_ERROR;
}

static void hear_file(void *user, const char *path) {
    cli_compilation *result = &((listener *)user)->result;
    for (size_t i = 0; i < result->file_count; i++) {
        if (strcmp(result->files[i], path) == 0) {
            return;
        }
    }
    result->files = cli_grow(result->files, result->file_count, sizeof *result->files);
    result->files[result->file_count++] = cli_string("%s", path);
}

static tsl_status make_spirv(void *user, tsl_shader_stage stage, const char *glsl, const uint32_t **words,
                             size_t *word_count, tsl_error *error) {
    listener *ear = user;
    free(ear->spirv);
    tsl_status status = cli_spirv_compile(stage, glsl, &ear->spirv, word_count, error);
    *words = ear->spirv;
    return status;
}

cli_compilation cli_compile(const cli_recipe *recipe, const tsl_source *source) {
    listener ear = {0};
    tsl_compiler_desc desc = {
        .source = *source,
        .defines = recipe->defines,
        .define_count = recipe->define_count,
        .folders = recipe->folders,
        .folder_count = recipe->folder_count,
        .report = hear_message,
        .depend = hear_file,
        .spirv = make_spirv,
        .user = &ear,
        .profile = recipe->profile,
        .entry = recipe->entry,
        .targets = recipe->targets,
        .flags = recipe->flags,
    };
    tsl_error error;
    /* A lack of memory or a bad desc has no place in the source, and so is not reported. */
    if (tsl_compiler_run(&desc, &ear.result.output, &error) != TSL_OK && !ear.has_error) {
        hear_message(&ear, &(tsl_diagnostic){.message = error.message, .path = source->path, .line_text = ""});
    }
    free(ear.spirv);
    return ear.result;
}

static bool has_message(const cli_compilation *compilation, const cli_message *wanted) {
    for (size_t i = 0; i < compilation->message_count; i++) {
        const cli_message *said = &compilation->messages[i];
        if (said->line == wanted->line && said->column == wanted->column && strcmp(said->path, wanted->path) == 0 &&
            strcmp(said->message, wanted->message) == 0) {
            return true;
        }
    }
    return false;
}

void cli_compilation_report(const cli_compilation *compilation, const cli_compilation *earlier, size_t earlier_count) {
    cli_compilation_guard(compilation);
    for (size_t i = 0; i < compilation->message_count; i++) {
        const cli_message *said = &compilation->messages[i];
        cli_place place = {said->path, said->line, said->column, said->line_text};
        bool is_old = false;
        for (size_t j = 0; j < earlier_count; j++) {
            is_old |= has_message(&earlier[j], said);
        }
        if (is_old) {
            continue;
        }
        if (said->severity == TSL_SEVERITY_ERROR) {
            cli_error_at(place, "%s", said->message);
        } else if (said->severity == TSL_SEVERITY_WARNING) {
            cli_warning_at(place, "%s", said->message);
        } else {
            cli_note_at(place, "%s", said->message);
        }
    }
}

void cli_compilation_guard(const cli_compilation *compilation) {
    for (size_t i = 0; i < compilation->file_count; i++) {
        cli_guard_source(compilation->files[i]);
    }
}

void cli_compilation_free(cli_compilation *compilation) {
    for (size_t i = 0; i < compilation->message_count; i++) {
        free(compilation->messages[i].message);
        free(compilation->messages[i].path);
        free(compilation->messages[i].line_text);
    }
    for (size_t i = 0; i < compilation->file_count; i++) {
        free(compilation->files[i]);
    }
    free(compilation->messages);
    free(compilation->files);
    tsl_blob_free(&compilation->output);
    *compilation = (cli_compilation){0};
}
