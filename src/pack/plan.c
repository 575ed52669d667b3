#include "plan.h"

#include "clean_machine.h"

static bool is_script(const char *path) {
    char start[2] = {0};
    FILE *file = fopen(path, "rb");
    if (file) {
        start[0] = (char)fgetc(file);
        start[1] = (char)fgetc(file);
        fclose(file);
    }
    return start[0] == '#' && start[1] == '!';
}

bool pack_build_system(const pack_build *build, pack_system expected, pack_system *system) {
    pack_binary binary;
    const char *path = pack_path(build->folder, build->program);
    if (!pack_real_path(build->folder)) {
        return pack_failed(build->folder, "list the folder");
    }
    if (!pack_real_path(path) && pack_matches(path, "*.exe")) {
        const char *other_case = pack_find_on_disk(pack_folder_of(path), pack_base_name(path), PACK_WINDOWS);
        path = other_case ? other_case : path;
    }
    if (!pack_binary_read(path, &binary)) {
        return false;
    }
    /* On Linux, the launcher starts an assembly through mono or dotnet. No shortcut on Windows can start a DLL. */
    bool is_dll = pack_matches(path, "*.dll");
    bool is_portable = binary.is_dotnet && (expected == PACK_LINUX || (is_dll && !expected));
    *system = is_script(path) || is_portable ? PACK_LINUX : is_dll ? PACK_NO_SYSTEM : binary.system;
    if (!*system) {
        cli_error_at((cli_place){.file = path}, "this is not a program for Windows or Linux%s",
                     binary.is_dotnet ? "; for Windows, name the .exe that starts it" : "");
    }
    return *system != PACK_NO_SYSTEM;
}

pack_module *pack_find_module(const pack_plan *plan, const char *path) {
    PACK_EACH(pack_module, module, plan->modules) {
        if ((plan->system == PACK_WINDOWS ? strcasecmp : strcmp)(module->path, path) == 0) {
            return module;
        }
    }
    return NULL;
}

/* The links that lead to such a library go with it. */
static bool must_match_system(const pack_plan *plan, const pack_files *all, const pack_file *file) {
    const char *name = pack_base_name(file->path);
    if (plan->system != PACK_LINUX || file->kind == PACK_FOLDER || !strstr(name, ".so") ||
        pack_matches_any(name, &plan->build->include)) {
        return false;
    }
    const char *real_name = file->kind == PACK_SYMLINK ? pack_base_name(file->bytes) : name;
    const pack_linux_library *library = pack_linux_has(real_name);
    library = library ? library : pack_linux_has(name);
    if (library && library->bundled_with) {
        PACK_EACH(pack_file, other, *all) {
            if (pack_matches(pack_base_name(other->path), library->bundled_with)) {
                return false;
            }
        }
    }
    return library != NULL;
}

static bool list_files(pack_plan *plan, const char *output) {
    const pack_build *build = plan->build;
    pack_walk walk = {build->folder,          build->exclude,
                      build->include,         plan->manifest->id,
                      build->program,         pack_real_path(plan->manifest->path),
                      pack_real_path(output), plan->system == PACK_LINUX && !PACK_RUNS_ON_WINDOWS};
    pack_files all = {0};
    if (!pack_walk_folder(&walk, &all, &plan->omitted)) {
        return false;
    }
    plan->errors += pack_check_exclusions(&walk, &all, &plan->omitted);
    PACK_EACH(pack_file, file, all) {
        if (must_match_system(plan, &all, file)) {
            *PACK_ADD(plan->omitted) = (pack_omission){file->path, "must match the player's drivers and libraries"};
        } else {
            *PACK_ADD(plan->files) = *file;
        }
    }
    pack_file *program = pack_find_file(&plan->files, build->program, plan->system);
    if (!program || program->kind == PACK_FOLDER) {
        cli_error_at(build->place, "the program '%s' is not in %s, or is excluded", build->program, build->folder);
        return false;
    }
    program->is_executable = true;
    plan->program = program->path;
    return true;
}

/* NuGet packages bring a folder for each system and processor, as runtimes/linux-arm64, and .NET picks one. */
static bool is_for_another_runtime(const pack_plan *plan, const char *path) {
    const char *found = strstr(path, "runtimes/");
    if (!found || (found != path && found[-1] != '/') || !pack_matches(found, "runtimes/*/native/* runtimes/*/lib/*")) {
        return false;
    }
    const char *identifier = pack_words(found, "/").items[1];
    bool suits_system = plan->system == PACK_WINDOWS ? pack_matches(identifier, "win*")
                                                     : pack_matches(identifier, "unix linux linux-[ax]*");
    bool suits_cpu = plan->cpu == PACK_ANY_CPU || !strchr(identifier, '-') ||
                     strcmp(strrchr(identifier, '-') + 1, pack_cpu_name(plan->cpu)) == 0;
    return !suits_system || !suits_cpu;
}

static void add_module(pack_plan *plan, const char *path, const char *source, pack_binary binary) {
    /* Mono ignores an assembly's processor, and .NET marks the ones that it compiled ahead of time for Linux oddly. */
    binary.cpu = binary.is_dotnet && plan->system == PACK_LINUX ? PACK_ANY_CPU : binary.cpu;
    if (binary.system == plan->system || binary.is_dotnet || !source) {
        *PACK_ADD(plan->modules) = (pack_module){.path = path, .source = source, .binary = binary};
    }
    PACK_EACH(pack_embedded, inner, binary.embedded) {
        if (binary.system == plan->system) {
            pack_binary copy = *inner->binary;
            copy.system = copy.is_dotnet ? copy.system : plan->system;
            add_module(plan, pack_path(pack_folder_of(path), inner->name), NULL, copy);
        }
    }
}

static bool read_modules(pack_plan *plan) {
    for (size_t i = 0; i < plan->files.count; i++) {
        pack_file *file = &plan->files.items[i];
        pack_binary binary = {0};
        cli_progress("scanning", (double)i / (double)plan->files.count);
        if (!file->source) {
            continue;
        }
        if (!pack_binary_read(file->source, &binary)) {
            return false;
        }
        add_module(plan, file->path, file->source, binary);
        /* A build that came through a zip or a Windows disk has lost these bits. */
        if (plan->system == PACK_LINUX) {
            file->is_executable |= (binary.system == PACK_LINUX && binary.is_program) ||
                                   (pack_matches(file->path, "*.sh") && is_script(file->source));
        }
    }
    cli_progress_end();
    return true;
}

/* Of the programs that a script might start, a native one is likelier than an assembly, and 64 bits than 32. */
static int rank_as_main(const pack_module *module, const char *real_program) {
    const pack_binary *binary = &module->binary;
    if (module->source && real_program && strcmp(module->source, real_program) == 0) {
        return 4;
    }
    return !binary->is_program || pack_matches(pack_base_name(module->path), "createdump") ? 0
           : binary->is_dotnet                                                             ? 1
                               : 2 + (binary->cpu == PACK_X64);
}

/* The program's module goes first, so that chains start from it. */
static void choose_main_module(pack_plan *plan) {
    pack_module *chosen = plan->modules.items;
    const char *real = pack_real_path(pack_path(plan->build->folder, plan->program));
    PACK_EACH(pack_module, module, plan->modules) {
        chosen = rank_as_main(module, real) > rank_as_main(chosen, real) ? module : chosen;
    }
    if (chosen) {
        pack_module first = plan->modules.items[0];
        plan->modules.items[0] = *chosen;
        *chosen = first;
        plan->cpu = plan->modules.items[0].binary.cpu;
    }
}

/* On Linux, a game that is all assemblies runs on the processor that its native libraries are for. */
static void settle_cpu(pack_plan *plan) {
    bool is_open = plan->system == PACK_LINUX && plan->cpu == PACK_ANY_CPU;
    PACK_EACH(pack_module, module, plan->modules) {
        if (is_open && (plan->cpu == PACK_ANY_CPU || module->binary.cpu == PACK_X64)) {
            plan->cpu = module->binary.cpu;
        }
    }
}

static void drop_other_runtimes(pack_plan *plan) {
    size_t kept = 0;
    PACK_EACH(pack_module, module, plan->modules) {
        pack_cpu cpu = module->binary.cpu;
        if (kept > 0 && is_for_another_runtime(plan, module->path)) {
            continue;
        }
        if (cpu != PACK_ANY_CPU && plan->cpu != PACK_ANY_CPU && cpu != plan->cpu) {
            cli_warning("mixed architectures: %s is for %s, and %s for %s", module->path, pack_cpu_name(cpu),
                        plan->program, pack_cpu_name(plan->cpu));
        }
        plan->modules.items[kept++] = *module;
    }
    plan->modules.count = kept;
}

bool pack_plan_make(const pack_manifest *manifest, const pack_build *build, pack_system expected, const char *output,
                    pack_plan *plan) {
    *plan = (pack_plan){.manifest = manifest, .build = build};
    if (!pack_build_system(build, expected, &plan->system) || !list_files(plan, output) || !read_modules(plan) ||
        (manifest->icon && !pack_make_icons(manifest->icon, &plan->icons))) {
        return false;
    }
    choose_main_module(plan);
    settle_cpu(plan);
    drop_other_runtimes(plan);
    pack_find_hosts(plan);
    if (!pack_follow_needs(plan) || !pack_finish_prerequisites(plan) || !pack_add_licences(plan)) {
        return false;
    }
    settle_cpu(plan);
    if (plan->system == PACK_WINDOWS) {
        plan->errors += pack_check_windows_names(&plan->files, true);
    } else {
        pack_check_windows_names(&plan->files, false);
        pack_plan_run_paths(plan);
        pack_add_launcher(plan);
    }
    return true;
}
