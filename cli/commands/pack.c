/* tassel pack: turns a built game into archives and installers. */
#include "command.h"
#include "guard.h"
#include "text.h"

#include "pack/ini.h"
#include "pack/manifest.h"
#include "pack/pack.h"
#include "pack/system.h"

static const cli_option options[] = {
    {"format", "F,F,...",
     "dir, tar, zip, deb, nsis or inno\n(default: zip and nsis for Windows, tar and deb for Linux)", 0},
    {"output", "DIR", "where the packages go (default: dist)", 'o'},
    {"check", NULL, "report what the game needs, and build nothing", 0},
    {"init", "DIR", "write a manifest for the built game in DIR, as pack.ini or as -o says", 0},
    {0},
};

static uint32_t read_formats(cli_args *args) {
    pack_strings names = {0};
    uint32_t formats = 0;
    pack_split(cli_text(args, "format", ""), &names);
    PACK_EACH(pack_string, name, names) {
        size_t i = 0;
        while (pack_format_names[i] && !cli_same_name(*name, pack_format_names[i])) {
            i++;
        }
        if (!pack_format_names[i]) {
            cli_wrong(args, "unknown format '%s'; there are: dir, tar, zip, deb, nsis, inno", *name);
        }
        formats |= 1u << i;
    }
    if (cli_has(args, "format") && formats == 0) {
        cli_wrong(args, "--format needs at least one format");
    }
    return formats;
}

/* The packager's paths have '/', whatever the system. */
static const char *path_of(const char *typed) {
    return typed && PACK_RUNS_ON_WINDOWS ? pack_swap(typed, '\\', '/') : typed;
}

static bool init(const char *folder, const char *path) {
    return pack_manifest_init(folder, path) && (strcmp(path, "-") == 0 || puts(path) >= 0);
}

static bool pack(const pack_request *request) {
    cli_guard_input(request->manifest);
    return cli_guard_output(NULL) && pack_game(request);
}

static int run(cli_args *args) {
    const char *folder = path_of(cli_text(args, "init", NULL));
    const char *output = path_of(cli_text(args, "output", folder ? "pack.ini" : "dist"));
    pack_request request = {path_of(cli_operand(args, 0)), output, read_formats(args), cli_has(args, "check")};
    cli_exclude(args, "init", "format");
    cli_exclude(args, "init", "check");
    if (!folder == !request.manifest) {
        cli_wrong(args, "give either a manifest or --init DIR");
    }
    if (!*output) {
        cli_wrong(args, "-o needs a path");
    }
    int code = CLI_WRONG_USAGE;
    if (cli_args_ok(args)) {
        code = (folder ? init(folder, output) : pack(&request)) ? CLI_SUCCESS : CLI_FAILURE;
    }
    pack_release();
    return code;
}

const cli_command cli_command_pack = {
    .name = "pack",
    .summary = "turn a built game into archives and installers",
    .usage = "(MANIFEST | --init DIR) [OPTIONS]",
    .description = "Reads the game's binaries to find what it needs on a clean machine, and refuses if anything\n"
                   "is missing. Prints the path of each package.\n",
    .examples = "  tassel pack --init build/game\n"
                "  tassel pack pack.ini --check\n"
                "  tassel pack pack.ini --format nsis,zip -o dist\n",
    .options = options,
    .max_operands = 1,
    .run = run,
};
