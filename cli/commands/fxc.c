/* tassel fxc: stands in for Microsoft's fxc in a build script that compiles for Direct3D 9. */
#include "effect_file.h"
#include "extensions.h"
#include "fxc/flags.h"
#include "guard.h"
#include "identifiers.h"
#include "output.h"
#include "text.h"

#include <tassel/bytecode.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BYTES_A_LINE 6

extern const cli_command cli_command_fxc;

/* Why a profile is not one to compile for, or null. The compiler judges the rest. */
static const char *profile_fault(const char *profile) {
    if (strncmp(profile, "xvs_", 4) == 0 || strncmp(profile, "xps_", 4) == 0) {
        return "Xbox 360 bytecode cannot be written";
    }
    const char *version = strchr(profile, '_');
    if (version && version[1] >= '4' && version[1] <= '9' && !strstr(profile, "_level_9_")) {
        return "only Direct3D 9 bytecode can be written, such as fx_2_0, vs_3_0 or ps_3_0";
    }
    bool is_shader = strncmp(profile, "vs_", 3) == 0 || strncmp(profile, "ps_", 3) == 0;
    return is_shader || strcmp(profile, "fx_2_0") == 0 ? NULL : "give fx_2_0, or a shader's such as vs_2_0 or ps_3_0";
}

/* As fxc names it: g_ps20_main, and g_ps21_main for the extended profiles. To free(). */
static char *default_variable(const char *profile, const char *entry) {
    entry = entry ? entry : "main";
    if (!profile || strlen(profile) != strlen("ps_2_0")) {
        return cli_string("g_%s", entry);
    }
    return cli_string("g_%.2s%c%c_%s", profile, profile[3], isdigit((unsigned char)profile[5]) ? profile[5] : '1',
                      entry);
}

static bool check_preprocessing(const fxc_flags *flags) {
    bool compiles = flags->values[FXC_OBJECT] || flags->values[FXC_HEADER] || flags->values[FXC_LISTING];
    cli_promise promise = cli_promise_of(flags->values[FXC_PREPROCESSED]);
    if (compiles || flags->is_binary) {
        cli_error("/P compiles nothing, so it cannot go with /Fo, /Fh, /Fc or /dumpbin");
    } else if (promise.content != CLI_CONTENT_ANY) {
        cli_error("the name %s is for %s, but /P writes text", flags->values[FXC_PREPROCESSED], promise.name);
    } else {
        return true;
    }
    return false;
}

static bool check(fxc_flags *flags) {
    char *profile = flags->values[FXC_PROFILE];
    for (char *at = profile; at && *at; at++) {
        *at = (char)(*at == '.' ? '_' : tolower((unsigned char)*at));
    }
    if (flags->values[FXC_HEADER] && !flags->values[FXC_VARIABLE]) {
        flags->values[FXC_VARIABLE] = default_variable(profile, flags->values[FXC_ENTRY]);
    }
    const char *variable = flags->values[FXC_VARIABLE];
    cli_promise promise = cli_promise_of(flags->values[FXC_OBJECT] ? flags->values[FXC_OBJECT] : "");
    if (!flags->values[FXC_SOURCE]) {
        cli_error("give a FILE to compile");
    } else if (flags->values[FXC_PREPROCESSED]) {
        return check_preprocessing(flags);
    } else if (!profile && !flags->is_binary) {
        cli_error("give a profile, such as /T fx_2_0");
    } else if (profile && profile_fault(profile)) {
        cli_error("the profile %s is not supported: %s", profile, profile_fault(profile));
    } else if (variable && cli_name_fault(variable, CLI_LANGUAGE_C)) {
        cli_error("/Vn %s '%s'", cli_name_fault(variable, CLI_LANGUAGE_C), variable);
    } else if (variable && strcmp(variable, "BYTE") == 0) {
        cli_error("/Vn cannot be BYTE, which is the array's type");
    } else if (promise.content == CLI_CONTENT_FOREIGN || promise.content == CLI_CONTENT_TFX) {
        cli_error("the name %s is for %s, which this command does not write", flags->values[FXC_OBJECT], promise.name);
    } else {
        return true;
    }
    return false;
}

/* A listing may quote source lines, which must not end the #if or open a comment that swallows its end. */
static void put_skipped(FILE *stream, const char *listing) {
    fputs("#if 0\n", stream);
    for (const char *at = listing; *at; at++) {
        bool is_risky = *at == '#' || (*at == '/' && at[1] == '*') || (*at == '\\' && at[1] == '\n') ||
                        (*at == '?' && at[1] == '?');
        fputc(is_risky ? ' ' : *at, stream);
    }
    fputs("\n#endif\n\n", stream);
}

static bool write_header(const fxc_flags *flags, const unsigned char *bytes, size_t size, const char *listing) {
    cli_output *output = cli_output_open(flags->values[FXC_HEADER]);
    if (!output) {
        return false;
    }
    FILE *stream = cli_output_stream(output);
    put_skipped(stream, listing);
    fprintf(stream, "const BYTE %s[] =\n{", flags->values[FXC_VARIABLE]);
    for (size_t i = 0; i < size; i++) {
        fprintf(stream, "%s%3u%s", i % BYTES_A_LINE ? " " : "\n    ", bytes[i], i + 1 < size ? "," : "");
    }
    fputs("\n};\n", stream);
    return cli_output_commit(output);
}

/* With no file to write, fxc prints the listing. */
static bool write_outputs(const fxc_flags *flags, const void *bytes, size_t size) {
    if (flags->values[FXC_PREPROCESSED]) {
        return cli_write_file(flags->values[FXC_PREPROCESSED], bytes, size);
    }
    const char *object = flags->values[FXC_OBJECT], *header = flags->values[FXC_HEADER];
    bool is_listed = flags->values[FXC_LISTING] || (!object && !header);
    tsl_blob listing = {0};
    tsl_error error;
    if ((is_listed || header || flags->is_binary) &&
        tsl_bytecode_disassemble(&(tsl_bytecode_desc){.bytes = bytes, .size = size}, &listing, &error) != TSL_OK) {
        cli_error_at((cli_place){.file = flags->values[FXC_SOURCE]}, "%s", error.message);
        return false;
    }
    /* The object goes last, so that Make never finds it beside a header that failed. */
    bool is_ok = (!is_listed || cli_write_file(flags->values[FXC_LISTING], listing.bytes, listing.size)) &&
                 (!header || write_header(flags, bytes, size, listing.bytes)) &&
                 (!object || cli_write_file(object, bytes, size));
    tsl_blob_free(&listing);
    return is_ok;
}

static bool write_log(const char *path, const cli_compilation *result) {
    static const char *const severities[] = {"error", "warning", "note"};
    cli_output *output = cli_output_open(path);
    for (size_t i = 0; output && i < result->message_count; i++) {
        const cli_message *said = &result->messages[i];
        fprintf(cli_output_stream(output), "%s(%lu,%lu): %s: %s\n", said->path, (unsigned long)said->line,
                (unsigned long)said->column, severities[said->severity], said->message);
    }
    return output && cli_output_commit(output);
}

static bool may_write(const fxc_flags *flags) {
    return cli_guard_allows((const char *const *)&flags->values[FXC_OBJECT], FXC_VALUES - FXC_OBJECT);
}

static bool compile(fxc_flags *flags) {
    cli_recipe *recipe = &flags->recipe;
    recipe->targets = TSL_TARGET_FX2;
    if (flags->values[FXC_PREPROCESSED]) {
        recipe->flags |= TSL_COMPILE_PREPROCESS_ONLY;
    } else if (strcmp(flags->values[FXC_PROFILE], "fx_2_0") != 0) {
        recipe->profile = flags->values[FXC_PROFILE];
        recipe->entry = flags->values[FXC_ENTRY];
    }
    /* The compiler reads the file, since it forgives the wrong letter case as Wine does. */
    cli_compilation result = cli_compile(recipe, &(tsl_source){.path = flags->values[FXC_SOURCE]});
    for (size_t i = 1; flags->lists_includes && i < result.file_count; i++) {
        cli_note_at((cli_place){.file = result.files[0]}, "includes %s", result.files[i]);
    }
    cli_compilation_report(&result, NULL, 0);
    bool is_ok = may_write(flags) && (!flags->values[FXC_LOG] || write_log(flags->values[FXC_LOG], &result)) &&
                 result.output.bytes && write_outputs(flags, result.output.bytes, result.output.size);
    cli_compilation_free(&result);
    return is_ok;
}

static bool dump(fxc_flags *flags) {
    cli_effect_file file = {0};
    bool is_ok = cli_effect_read(flags->values[FXC_SOURCE], &file) && may_write(flags) &&
                 write_outputs(flags, file.bytes, file.size);
    free(file.bytes);
    return is_ok;
}

static int run(int argc, char **argv) {
    fxc_flags flags;
    int code = CLI_SUCCESS;
    if (!fxc_flags_read(argc, argv, &flags) || (!flags.wants_help && !check(&flags))) {
        fputs("See 'tassel fxc --help'.\n", stderr);
        code = CLI_WRONG_USAGE;
    } else if (flags.wants_help) {
        cli_show_help(&cli_command_fxc);
    } else if (!(flags.is_binary ? dump : compile)(&flags)) {
        code = CLI_FAILURE;
    }
    fxc_flags_free(&flags);
    return code;
}

const cli_command cli_command_fxc = {
    .name = "fxc",
    .summary = "compile for Direct3D 9, with the flags of Microsoft's fxc",
    .usage = "FLAGS FILE",
    .description = "Flags start with / or -, come in any order, and take values as /T x, /Tx or /T:x. Paths\n"
                   "may have backslashes, and Wine's z:. An argument that names a file is that file.\n"
                   "\nFlags:\n"
                   "  /T PROFILE                fx_2_0 for an effect; vs_2_0, ps_3_0 and so on for one shader\n"
                   "  /E NAME                   that shader's function; the default is main\n"
                   "  /Fo FILE                  write the binary\n"
                   "  /Fh FILE                  write it as a C header\n"
                   "  /Vn NAME                  what to call the header's array\n"
                   "  /Fc FILE                  write the listing, which is printed if nothing is written\n"
                   "  /Fe FILE                  write errors and warnings here too\n"
                   "  /P FILE                   write the preprocessed source, and compile nothing\n"
                   "  /D NAME[=V]               define a macro\n"
                   "  /I DIR                    look for included files here too\n"
                   "  /Vi                       list the included files\n"
                   "  /Zpr, /Zpc                matrices fill registers by rows, or by columns (the default)\n"
                   "  /Zi                       keep source lines, for the listing\n"
                   "  /Op                       make no preshaders\n"
                   "  /WX                       treat warnings as errors\n"
                   "  /dumpbin                  FILE is a binary to list\n"
                   "  @FILE                     read more arguments from a file\n"
                   "  --strict                  refuse what fxc refuses, such as a shader too long for its profile\n"
                   "\n/O0 to /O3, /Od, /Gec, /nologo and the like are accepted, and change nothing.\n",
    .examples = "  tassel fxc /T fx_2_0 Water.fx /Fo Water.fxb\n"
                "  tassel fxc /nologo /T ps_3_0 /E Blur /D TAPS=9 /Fh blur.h /Vn blur_ps post.hlsl\n",
    .run_unparsed = run,
};
