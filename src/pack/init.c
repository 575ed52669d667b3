/* A first manifest, guessed from a built game. */
#include "manifest.h"
#include "output.h"
#include "walk.h"

/* Lower is likelier to be the game. An engine's crash reporter, or a redistributable, can be the largest program. */
static int rank(const pack_file *file) {
    bool is_helper = pack_matches(pack_base_name(file->path),
                                  "*crash*handler* *crash*report* *redist* unins* *setup.exe createdump*");
    return 4 * is_helper + 2 * pack_matches(file->path, "*.dll *.so *.so.*") + (strchr(file->path, '/') != NULL);
}

/* Of the likeliest programs, the largest. */
static bool guess_program(const char *folder, const char **program) {
    pack_files files = {0};
    const pack_file *best = NULL;
    if (!pack_walk_folder(&(pack_walk){.folder = folder, .keeps_links = true}, &files, NULL)) {
        return false;
    }
    PACK_EACH(pack_file, file, files) {
        pack_binary binary = {0};
        if (file->source && !pack_binary_read(file->source, &binary)) {
            return false;
        }
        if (binary.is_program &&
            (!best || rank(file) < rank(best) || (rank(file) == rank(best) && file->size > best->size))) {
            best = file;
        }
    }
    if (!best) {
        cli_error_at((cli_place){.file = folder},
                     "there is no Windows or Linux program here; give the built game's folder");
        return false;
    }
    *program = best->path;
    return true;
}

/* There is no way from one of Windows' drives to another. */
static const char *way_between(const char *from, const char *to) {
    return *from != *to ? to : pack_relative(from + strspn(from, "/"), to + strspn(to, "/"));
}

bool pack_manifest_init(const char *folder, const char *path) {
    const char *program, *real = pack_real_path(folder), *home = pack_real_path(pack_folder_of(path));
    if (!real || !home) {
        return pack_failed(real ? pack_folder_of(path) : folder, "find the folder");
    }
    if (strcmp(path, "-") != 0 && pack_real_path(path)) {
        cli_error_at((cli_place){.file = path}, "this file exists already; remove it, or name another with -o");
        return false;
    }
    cli_output *output = guess_program(folder, &program) ? cli_output_open(path) : NULL;
    if (!output) {
        return false;
    }
    const char *name = pack_base_name(program);
    name = pack_copy(name, strlen(name) - (pack_matches(name, "?*.exe") ? 4 : 0));
    fprintf(cli_output_stream(output),
            "[game]\nname = %s\nversion = 1.0.0\npublisher = Your Name\nfolder = %s\nprogram = %s\n"
            "# Upgrades go by the id, so keep it if the name changes.\nid = %s\n"
            "# icon = icon.png\n# licence = LICENSE.txt\n# exclude = *.log, saves\n# search = third_party/lib\n",
            name, way_between(home, real), program, pack_default_id(name));
    return cli_output_commit(output);
}
