/* The game's licence, and those of the libraries that go with it. */
#include "json.h"
#include "plan.h"

#define LICENCE_NAMES "LICEN[CS]E* COPYING* COPYRIGHT* NOTICE* *.LICEN[CS]E *[-_.]LICEN[CS]E.txt"

/* The folders that lie between a library and the top of the archive or prefix that it came in. */
#define LIBRARY_FOLDERS "lib lib32 lib64 bin x86 x64 x86_64* i?86* amd64 arm64 aarch64* win32 win64 linux* Release"

static bool have_same_bytes(const char *first, const char *second) {
    FILE *streams[] = {fopen(first, "rb"), fopen(second, "rb")};
    bool are_same = streams[0] && streams[1];
    for (size_t size = 1; are_same && size > 0;) {
        char pieces[2][4096];
        size = fread(pieces[0], 1, sizeof pieces[0], streams[0]);
        are_same = fread(pieces[1], 1, sizeof pieces[1], streams[1]) == size && memcmp(pieces[0], pieces[1], size) == 0;
    }
    for (size_t i = 0; i < CLI_COUNT(streams); i++) {
        if (streams[i]) {
            fclose(streams[i]);
        }
    }
    return are_same;
}

static bool add_game_licence(pack_plan *plan) {
    const char *source = plan->manifest->licence, *name = pack_base_name(source);
    const pack_file *namesake = pack_find_file(&plan->files, name, PACK_WINDOWS);
    return (namesake && have_same_bytes(source, pack_path(plan->build->folder, namesake->path))) ||
           pack_add_from_disk(&plan->files, pack_unused_path(&plan->files, name, pack_text("%s-", plan->manifest->id)),
                              source);
}

/* Adds the files of a folder that match `names`. */
static void find_in_folder(const char *folder, const char *names, pack_strings *found) {
    pack_strings entries = {0};
    pack_list_folder(folder, &entries);
    PACK_EACH(pack_string, entry, entries) {
        const char *real = pack_matches(*entry, names) ? pack_real_path(pack_path(folder, *entry)) : NULL;
        if (real && !pack_is_folder(real)) {
            pack_add_once(found, real);
        }
    }
}

/* A conda prefix lists each package's files, and the folder in its cache that has the licences. */
static void find_in_conda(const char *prefix, const char *library, pack_strings *found) {
    const char *folder = pack_path(prefix, "conda-meta"), *listed = pack_text("\"%s\"", pack_relative(prefix, library));
    pack_strings records = {0};
    pack_list_folder(folder, &records);
    PACK_EACH(pack_string, record, records) {
        const char *text = found->count == 0 ? pack_read_text(pack_path(folder, *record)) : NULL;
        if (text && strstr(text, listed)) {
            find_in_folder(pack_text("%s/info/licenses", pack_json_member(text, "extracted_package_dir")), "*", found);
        }
    }
}

/* "libSDL2-2.0.so.0" and "SDL2.dll" are both "SDL2". */
static const char *project_name(const char *path) {
    const char *name = pack_base_name(path);
    name += strncmp(name, "lib", 3) == 0 ? 3 : 0;
    return pack_copy(name, strcspn(name, ".-"));
}

/* An installed prefix keeps licences under share/, by the name of the project. */
static void find_in_share(const char *prefix, const char *library, pack_strings *found) {
    const char *const places[] = {"share/licenses", "share/doc", "share"};
    for (size_t i = 0; i < CLI_COUNT(places) && found->count == 0; i++) {
        const char *folder = pack_find_on_disk(pack_path(prefix, places[i]), project_name(library), PACK_WINDOWS);
        if (folder) {
            find_in_folder(folder, LICENCE_NAMES, found);
        }
    }
}

/* The search climbs from the library, and stops short of the game's own project, whose licence is another. */
static void find_nearby(const pack_plan *plan, const char *library, pack_strings *found) {
    const char *project = pack_real_path(pack_folder_of(plan->manifest->path));
    for (const char *folder = pack_folder_of(library); found->count == 0 && !pack_is_within(project, folder);
         folder = pack_folder_of(folder)) {
        find_in_conda(folder, library, found);
        find_in_share(folder, library, found);
        if (found->count == 0) {
            find_in_folder(folder, LICENCE_NAMES, found);
        }
        if (!pack_matches(pack_base_name(folder), LIBRARY_FOLDERS)) {
            break;
        }
    }
}

/* The lines "PACKAGE: PATH" for files that are named as the libraries are, wherever the author has copied those. */
static pack_strings ask_dpkg(const pack_plan *plan) {
    pack_buffer patterns = {0};
    PACK_EACH(pack_module, module, plan->modules) {
        if (module->source && pack_matches(module->source, "/usr/*.so /usr/*.dll */lib*.so.*")) {
            PACK_PRINT(&patterns, " %s", pack_shell_word(pack_text("*/%s", pack_base_name(module->source))));
        }
    }
    return pack_words(patterns.bytes ? pack_ask(pack_text("dpkg-query --search%s", patterns.bytes)) : "", "\n");
}

static void find_in_debian(const pack_strings *owners, const char *library, pack_strings *found) {
    PACK_EACH(pack_string, line, *owners) {
        const char *path = strstr(*line, ": /");
        if (path && strcmp(pack_base_name(path), pack_base_name(library)) == 0 && have_same_bytes(path + 2, library)) {
            find_in_folder(pack_text("/usr/share/doc/%.*s", (int)strcspn(*line, ":,"), *line), "copyright", found);
        }
    }
}

bool pack_add_licences(pack_plan *plan) {
    if (plan->manifest->licence && !add_game_licence(plan)) {
        return false;
    }
    const pack_file *namesake = pack_find_file(&plan->files, "licences", PACK_WINDOWS);
    const char *folder =
        namesake && namesake->kind == PACK_FOLDER ? namesake->path : pack_unused_path(&plan->files, "licences", "_");
    pack_strings owners = ask_dpkg(plan);
    PACK_EACH(pack_module, module, plan->modules) {
        pack_strings found = {0};
        if (module->source) {
            find_in_debian(&owners, module->source, &found);
        }
        /* What lies near a library of the game's own folder is packed already. */
        if (module->is_from_search) {
            find_nearby(plan, module->source, &found);
        }
        if (module->is_from_search && found.count == 0) {
            *PACK_ADD(plan->unlicensed) = pack_base_name(module->path);
        }
        PACK_EACH(pack_string, source, found) {
            const char *path = pack_text("%s/%s-%s", folder, pack_base_name(module->path), pack_base_name(*source));
            if (!pack_add_from_disk(&plan->files, pack_unused_path(&plan->files, path, "_"), *source)) {
                return false;
            }
        }
    }
    return true;
}
