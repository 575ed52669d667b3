/* How the packed ELF files find their loader and their private libraries.
 *
 * A DT_RUNPATH serves only its own file, while the older DT_RPATH also serves every library that is loaded after it and
 * has no DT_RUNPATH. SDL opens plug-ins from inside itself, so it takes the older kind to reach those. */
#include "formats.h"

static bool is_from_origin(const char *entry) {
    return pack_is_within(entry, "$ORIGIN") || pack_is_within(entry, "${ORIGIN}");
}

static pack_strings entries_of(const pack_module *module) {
    return pack_words(module->binary.run_path ? module->binary.run_path : "", ":");
}

/* Where an entry leads on this machine, or null. */
static const char *folder_of_entry(const pack_module *module, const char *entry) {
    if (is_from_origin(entry) && module->source) {
        return pack_real_path(pack_text("%s%s", pack_folder_of(module->source), entry + strcspn(entry, "/")));
    }
    return *entry == '/' ? pack_real_path(entry) : NULL;
}

pack_strings pack_run_folders(const pack_module *module) {
    pack_strings entries = entries_of(module), folders = {0};
    PACK_EACH(pack_string, entry, entries) {
        const char *folder = folder_of_entry(module, *entry);
        if (folder) {
            pack_add_once(&folders, folder);
        }
    }
    return folders;
}

/* ---- Planning ---- */

static const char *entry_for(const pack_module *module, const char *folder) {
    const char *way = pack_relative(pack_folder_of(module->path), folder);
    return strcmp(way, ".") == 0 ? "$ORIGIN" : pack_text("$ORIGIN/%s", way);
}

static bool has_entry(const pack_strings *entries, const char *entry) {
    PACK_EACH(pack_string, other, *entries) {
        const char *plain = pack_replace(pack_replace(*other, "${ORIGIN}", "$ORIGIN"), "/./", "/");
        if (pack_is_within(plain, entry) && !plain[strlen(entry) + strspn(plain + strlen(entry), "/")]) {
            return true;
        }
    }
    return false;
}

/* Keeps the entries that mean something on a player's machine. One that names a folder of the game by its whole path
 * adds that folder to `folders`, and the rest are the author's own. */
static pack_strings lasting_entries(const pack_plan *plan, const pack_module *module, pack_strings *folders) {
    pack_strings entries = entries_of(module), lasting = {0};
    const char *game = pack_real_path(plan->build->folder);
    PACK_EACH(pack_string, entry, entries) {
        const char *real = **entry == '/' ? pack_real_path(*entry) : NULL;
        if (real && pack_is_within(real, game)) {
            pack_add_once(folders, real + strlen(game) + (real[strlen(game)] == '/'));
        } else if (**entry != '/' || (pack_matches(*entry, "/usr/lib* /lib*") && !module->is_from_search)) {
            *PACK_ADD(lasting) = *entry;
        }
    }
    return lasting;
}

static void plan_run_path(pack_plan *plan, pack_module *module) {
    pack_strings folders = module->library_folders, lasting = lasting_entries(plan, module, &folders), entries = {0};
    bool must_open = plan->opened_folders.count > 0 && (module->binary.is_program || module->binary.has_runpath);
    for (size_t i = 0; must_open && i < plan->opened_folders.count; i++) {
        pack_add_once(&folders, plan->opened_folders.items[i]);
    }
    PACK_EACH(pack_string, folder, folders) {
        if (!has_entry(&lasting, entry_for(module, *folder))) {
            *PACK_ADD(entries) = entry_for(module, *folder);
        }
    }
    bool must_change_kind = must_open && module->binary.is_program && module->binary.has_runpath;
    if (entries.count == 0 && !must_change_kind && lasting.count == entries_of(module).count) {
        return;
    }
    /* patchelf moves or drops an overlay, so such a file stays as it is and the launcher sets the path instead. */
    if (module->binary.overlay) {
        PACK_EACH(pack_string, folder, folders) {
            pack_add_once(&plan->launcher_folders, *folder);
        }
        return;
    }
    PACK_EACH(pack_string, entry, lasting) {
        *PACK_ADD(entries) = *entry;
    }
    module->run_path = pack_join(&entries, ":");
}

static bool needs_glibc(const pack_binary *binary) {
    PACK_EACH(pack_need, need, binary->needs) {
        if (strcmp(need->name, "libc.so.6") == 0) {
            return true;
        }
    }
    return pack_matches(pack_base_name(binary->interpreter), "ld-linux*");
}

static bool is_accounted_for(const pack_plan *plan, const char *loader) {
    PACK_EACH(pack_offer, offer, plan->manifest->offers) {
        if (offer->package && pack_matches_any(loader, &offer->provides)) {
            return true;
        }
    }
    return pack_matches_any(loader, &plan->build->ignore);
}

/* Nix, Guix, Homebrew and cross toolchains link to a loader of their own, where the player has glibc's. */
static void plan_interpreter(pack_plan *plan, pack_module *module) {
    static const char *const usual[] = {[PACK_X86] = "/lib/ld-linux.so.2",
                                        [PACK_X64] = "/lib64/ld-linux-x86-64.so.2",
                                        [PACK_ARM] = "/lib/ld-linux-armhf.so.3",
                                        [PACK_ARM64] = "/lib/ld-linux-aarch64.so.1",
                                        [PACK_OTHER_CPU] = NULL};
    const pack_binary *binary = &module->binary;
    const char *own = binary->interpreter, *wanted = usual[binary->cpu];
    if (!own || !wanted || strcmp(own, wanted) == 0 || is_accounted_for(plan, pack_base_name(own))) {
        return;
    }
    if (!needs_glibc(binary)) {
        cli_error("%s is missing: it is the loader of %s, and players have only glibc's; link against glibc or "
                  "statically, or add a prerequisite that provides it",
                  own, module->path);
        plan->errors++;
    } else if (binary->overlay && strlen(own) < strlen(wanted)) {
        cli_error("%s has the loader %s, and changing that would move the data appended to it; link it with %s",
                  module->path, own, wanted);
        plan->errors++;
    } else {
        module->interpreter = wanted;
    }
}

void pack_plan_run_paths(pack_plan *plan) {
    PACK_EACH(pack_module, module, plan->modules) {
        if (module->binary.system == PACK_LINUX && module->source && module->chain) {
            plan_run_path(plan, module);
            plan_interpreter(plan, module);
        }
    }
    /* The process is then mono's or dotnet's, which has no run path of ours. */
    for (size_t i = 0; i < plan->opened_folders.count && plan->modules.items[0].binary.is_dotnet; i++) {
        pack_add_once(&plan->launcher_folders, plan->opened_folders.items[i]);
    }
}

/* ---- Patching ---- */

static bool fits_in_place(const pack_module *module) {
    return module->interpreter && strlen(module->interpreter) <= strlen(module->binary.interpreter);
}

static bool needs_patchelf(const pack_module *module) {
    return module->run_path || (module->interpreter && !fits_in_place(module));
}

const char *pack_lacks_for_run_paths(const pack_plan *plan) {
    PACK_EACH(pack_module, module, plan->modules) {
        if (needs_patchelf(module) && !pack_find_program("patchelf")) {
            return pack_text("%s needs a new run path or loader; install patchelf", module->path);
        }
    }
    return NULL;
}

static bool overwrite_interpreter(const pack_stage *stage, const pack_module *module, const char *path) {
    size_t room = strlen(module->binary.interpreter);
    const char *padded = strncpy(pack_allocate(room + 1), module->interpreter, room + 1);
    FILE *stream = fopen(path, "r+b");
    if (!stream) {
        return pack_failed(stage->output, "write");
    }
    return pack_finish(stage, stream,
                       pack_seek(stream, module->binary.interpreter_at) && pack_into_stream(stream, padded, room));
}

static bool run_patchelf(pack_stage *stage, const pack_plan *plan, const pack_module *module, const char *path) {
    pack_strings command = {0};
    *PACK_ADD(command) = pack_find_program("patchelf");
    if (module->interpreter && !fits_in_place(module)) {
        *PACK_ADD(command) = "--set-interpreter";
        *PACK_ADD(command) = module->interpreter;
    }
    if (module->run_path && *module->run_path) {
        if (!module->binary.has_runpath || plan->opened_folders.count > 0) {
            *PACK_ADD(command) = "--force-rpath";
        }
        *PACK_ADD(command) = "--set-rpath";
        *PACK_ADD(command) = module->run_path;
    } else if (module->run_path) {
        *PACK_ADD(command) = "--remove-rpath";
    }
    *PACK_ADD(command) = path;
    *PACK_ADD(command) = NULL;
    return pack_run(stage, stage->root, command.items, pack_text("patchelf failed on %s", module->path));
}

bool pack_set_run_paths(pack_stage *stage, pack_plan *plan) {
    PACK_EACH(pack_module, module, plan->modules) {
        if (!module->run_path && !module->interpreter) {
            continue;
        }
        pack_file *file = pack_find_file(&plan->files, module->path, PACK_LINUX);
        if (!pack_stage_copy(stage, file) ||
            (fits_in_place(module) && !overwrite_interpreter(stage, module, file->source)) ||
            (needs_patchelf(module) && !run_patchelf(stage, plan, module, file->source)) || !pack_measure(file)) {
            return false;
        }
    }
    return true;
}
