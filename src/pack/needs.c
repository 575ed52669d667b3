/* Follows needs from module to module, looking for each library where the player's loader will. */
#include "clean_machine.h"
#include "plan.h"

#define NONE SIZE_MAX

#define USUAL_ADVICE                                                                                                \
    "put it in the game's folder, name its folder in 'search', add a prerequisite that provides it, or list it in " \
    "'ignore' if the game runs without it"

/* .NET loads these only for tracing, Kerberos or its old HTTP client, and runs without them. */
#define OPTIONAL_MODULES "libcoreclrtraceptprovider.so *System.Net.Security.Native.so System.Net.Http.Native.so"

typedef struct search {
    pack_plan *plan;
    pack_module user; /* a copy, since the list of modules grows */
    size_t user_index;
    pack_need need; /* with the name that is being tried, as its file has it */
    const char *hint;

    /* The result */
    size_t found;     /* the index of the module that meets the need, or NONE */
    const char *path; /* where the package has it, which may be a link */
    bool has_failed;  /* to read a file */
} search;

static bool visit(pack_plan *plan, size_t index, const char *chain, const pack_module *user);

static void record(const search *s, pack_origin origin, const char *detail) {
    PACK_EACH(pack_library, library, s->plan->libraries) {
        if (library->origin == origin && strcasecmp(library->name, s->need.name) == 0) {
            return;
        }
    }
    *PACK_ADD(s->plan->libraries) = (pack_library){s->need.name, detail, origin};
}

static const char *chain_of(const search *s) {
    static const char *const links[] = {"", " (delay import)", " (.NET reference)", " (P/Invoke)",
                                        " (loaded at run time)"};
    return pack_text("%s -> %s%s", s->user.chain, s->need.name, links[s->need.link]);
}

static void report_missing(const search *s, const char *advice) {
    record(s, PACK_MISSING, chain_of(s));
    cli_error("%s is missing: %s; %s", s->need.name, chain_of(s), advice);
    s->plan->errors++;
}

static pack_cpu cpu_of_user(const search *s) {
    return s->user.binary.cpu == PACK_ANY_CPU ? s->plan->cpu : s->user.binary.cpu;
}

static bool fits(search *s, const pack_binary *library, const char *path) {
    pack_cpu cpu = cpu_of_user(s);
    bool is_assembly = s->need.link == PACK_ASSEMBLY && library->is_dotnet;
    if (library->system != s->plan->system && !is_assembly) {
        s->hint = pack_text("%s is not a library for this system", path);
    } else if (cpu != PACK_ANY_CPU && library->cpu != PACK_ANY_CPU && library->cpu != cpu &&
               library->system == s->plan->system) {
        s->hint = pack_text("mixed architectures: %s is for %s, not %s", path, pack_cpu_name(library->cpu),
                            pack_cpu_name(cpu));
    } else {
        return true;
    }
    return false;
}

/* ---- In the package ---- */

/* Only invokes.c makes names that are patterns. */
static bool has_name(const search *s, const char *path) {
    const char *name = pack_base_name(path);
    if (s->need.link == PACK_INVOKE && strchr(s->need.name, '*')) {
        return pack_matches_one(name, s->need.name);
    }
    return (s->plan->system == PACK_WINDOWS ? strcasecmp : strcmp)(name, s->need.name) == 0;
}

/* Plain LoadLibrary looks for a plug-in's imports beside the program, and not beside the plug-in. .NET, Python and Node
 * ask for more, as may any code that imports the functions for that. */
static bool looks_beside_importer(const search *s) {
    PACK_EACH(pack_module, module, s->plan->modules) {
        if (module->binary.widens_search || module->binary.is_dotnet || pack_matches(module->path, "*.pyd *.node")) {
            return true;
        }
    }
    return false;
}

static bool is_on_run_path(const search *s, const char *folder) {
    pack_strings folders = pack_run_folders(&s->user);
    const char *real = folders.count > 0 ? pack_real_path(pack_path(s->plan->build->folder, folder)) : NULL;
    return real && pack_has(&folders, real);
}

/* Windows finds an import in few places. Code may load the other kinds from anywhere, and on Linux a run path can be
 * made to reach any folder. The copy that the game used before it was packed wins. */
static void consider(search *s, const char *path, const pack_module *module, int *best) {
    const char *folder = pack_folder_of(path);
    bool is_home = strcmp(folder, s->user.home) == 0, is_beside = strcmp(folder, pack_folder_of(s->user.path)) == 0;
    int rank = is_on_run_path(s, folder) ? 3 : is_home || is_beside ? 2 : 1;
    if (s->plan->system == PACK_WINDOWS && s->need.link == PACK_IMPORT && !is_home &&
        !(is_beside && looks_beside_importer(s))) {
        s->hint = pack_text("Windows will not find %s; put it beside the program", path);
    } else if (fits(s, &module->binary, path) && rank > *best) {
        *best = rank;
        s->found = (size_t)(module - s->plan->modules.items);
        s->path = path;
    }
}

static const pack_module *module_behind(const pack_plan *plan, const pack_file *link) {
    const char *source = pack_real_path(pack_path(plan->build->folder, link->path));
    PACK_EACH(pack_module, module, plan->modules) {
        if (source && module->source && strcmp(module->source, source) == 0) {
            return module;
        }
    }
    return NULL;
}

static bool find_in_package(search *s) {
    int best = 0;
    /* The Framework takes its core from Windows, even if the folder has Mono's for other systems. */
    if (s->user.host && s->user.host->kind == PACK_FRAMEWORK && pack_matches(s->need.name, "mscorlib.dll")) {
        return false;
    }
    PACK_EACH(pack_module, module, s->plan->modules) {
        if (has_name(s, module->path)) {
            consider(s, module->path, module, &best);
        }
    }
    PACK_EACH(pack_file, file, s->plan->files) {
        const pack_module *module =
            file->kind == PACK_SYMLINK && has_name(s, file->path) ? module_behind(s->plan, file) : NULL;
        if (module) {
            consider(s, file->path, module, &best);
        }
    }
    return best > 0;
}

/* ---- On the player's machine ---- */

static void raise_floor(const char **floor, const char *symbol_version, const char *prefix) {
    size_t length = strlen(prefix);
    if (strncmp(symbol_version, prefix, length) == 0) {
        const char *version = strcmp(symbol_version, "GLIBC_ABI_DT_RELR") == 0 ? "2.36" : symbol_version + length;
        if (*version && !version[strspn(version, "0123456789.")] && pack_compare_versions(version, *floor) > 0) {
            *floor = version;
        }
    }
}

static bool is_on_linux(const search *s) {
    const pack_linux_library *library = pack_linux_has(s->need.name);
    if (library && library->package) {
        pack_add_once(s->need.is_optional ? &s->plan->recommended : &s->plan->packages, library->package);
    }
    PACK_EACH(pack_string, version, s->need.symbol_versions) {
        raise_floor(&s->plan->glibc, *version, "GLIBC_");
        raise_floor(&s->plan->glibcxx, *version, "GLIBCXX_");
        raise_floor(&s->plan->cxxabi, *version, "CXXABI_");
    }
    return library != NULL;
}

static bool is_on_windows(const search *s, pack_windows_part part) {
    return s->plan->system == PACK_WINDOWS && s->need.link != PACK_ASSEMBLY &&
           pack_windows_has(s->need.name, cpu_of_user(s), part);
}

static bool find_on_system(search *s) {
    bool is_there = s->plan->system == PACK_LINUX ? is_on_linux(s) : is_on_windows(s, PACK_COMMON_PART);
    if (is_there) {
        record(s, PACK_SYSTEM, NULL);
    }
    return is_there;
}

/* Windows has thousands of libraries, with names such as input.dll, so these give way to the search folders. */
static bool find_in_rest_of_windows(search *s) {
    bool is_there = is_on_windows(s, PACK_ALL_OF_IT);
    if (is_there) {
        record(s, PACK_SYSTEM, NULL);
    }
    return is_there;
}

static bool find_in_offers(search *s) {
    PACK_EACH(pack_offer, offer, s->plan->manifest->offers) {
        bool applies = s->plan->system == PACK_LINUX ? offer->package != NULL : offer->file || offer->link;
        if (applies && pack_matches_any(s->need.name, &offer->provides)) {
            record(s, PACK_COVERED, offer->title ? offer->title : offer->name);
            return true;
        }
    }
    return false;
}

/* An assembly names dozens of its runtime's parts, so the runtime is reported in their place. */
static bool find_in_runtimes(search *s) {
    const pack_prerequisite *runtime = s->need.is_optional ? NULL : pack_require_runtime(s->plan, &s->user, &s->need);
    if (!runtime || (s->need.link == PACK_ASSEMBLY && pack_is_class_library(s->need.name))) {
        return runtime != NULL;
    }
    if (runtime->offer) {
        record(s, PACK_COVERED, runtime->title);
    } else {
        record(s, PACK_MISSING, pack_text("%s; part of %s", chain_of(s), runtime->title));
        cli_error("%s is missing: %s; it is part of %s", s->need.name, chain_of(s), runtime->title);
    }
    return true;
}

/* ---- On the author's machine ---- */

/* .NET looks beside the program on either system. */
static const char *place_for_copy(const search *s) {
    const pack_file *lib = pack_find_file(&s->plan->files, "lib", PACK_LINUX);
    if (s->plan->system == PACK_WINDOWS || s->need.link == PACK_ASSEMBLY || s->need.link == PACK_INVOKE) {
        return s->user.home;
    }
    return !lib || lib->kind == PACK_FOLDER ? "lib" : "";
}

/* The search folders come first, and then the run paths by which the game ran on this machine. */
static pack_strings folders_to_search(const search *s) {
    pack_strings folders = {0};
    const char *game = pack_real_path(s->plan->build->folder);
    const pack_strings lists[] = {s->plan->build->search, pack_run_folders(&s->user),
                                  pack_run_folders(&s->plan->modules.items[0])};
    for (size_t i = 0; i < CLI_COUNT(lists); i++) {
        PACK_EACH(pack_string, folder, lists[i]) {
            /* What the game's own folder has and the package lacks was excluded. */
            if (i == 0 || !pack_is_within(*folder, game)) {
                pack_add_once(&folders, *folder);
            }
        }
    }
    return folders;
}

static bool copy_from_search(search *s) {
    pack_plan *plan = s->plan;
    pack_strings folders = folders_to_search(s);
    PACK_EACH(pack_string, folder, folders) {
        const char *source = pack_find_on_disk(*folder, s->need.name, plan->system);
        pack_binary binary;
        if (source && !pack_binary_read(source, &binary)) {
            s->has_failed = true;
            return true;
        }
        if (source && fits(s, &binary, source)) {
            s->path = pack_path(place_for_copy(s), pack_base_name(source));
            if (pack_find_file(&plan->files, s->path, plan->system)) {
                return false;
            }
            s->found = plan->modules.count;
            *PACK_ADD(plan->modules) = (pack_module){
                .path = s->path, .source = pack_real_path(source), .is_from_search = true, .binary = binary};
            s->has_failed = !pack_add_from_disk(&plan->files, s->path, source);
            return true;
        }
    }
    return false;
}

/* ---- Following ---- */

static void link_elf(const search *s, const pack_binary *library) {
    pack_plan *plan = s->plan;
    const char *folder = pack_folder_of(s->path);
    if (s->need.link == PACK_IMPORT) {
        pack_add_once(&plan->modules.items[s->user_index].library_folders, folder);
    } else if (s->need.link == PACK_LOADED) {
        pack_add_once(&plan->opened_folders, folder);
    } else if (s->need.link == PACK_INVOKE && !pack_matches(folder, "*runtimes/*") &&
               (strcmp(folder, s->user.home) != 0 || s->user.host->kind == PACK_MONO)) {
        pack_add_once(&plan->launcher_folders, folder);
    }
    PACK_EACH(pack_string, version, s->need.symbol_versions) {
        if (library->symbol_versions.count > 0 && !pack_has(&library->symbol_versions, *version)) {
            cli_error("%s is too old: %s needs its version %s", s->path, s->user.chain, *version);
            plan->errors++;
        }
    }
}

static bool use_module(const search *s) {
    if (s->need.link != PACK_ASSEMBLY || !pack_is_class_library(s->need.name)) {
        record(s, PACK_BUNDLED, strcmp(s->path, s->need.name) != 0 ? s->path : NULL);
    }
    if (s->plan->system == PACK_LINUX) {
        link_elf(s, &s->plan->modules.items[s->found].binary);
    }
    return visit(s->plan, s->found, chain_of(s), &s->user);
}

static bool find_in_ignored(search *s) {
    bool is_ignored = s->need.is_ignored || pack_matches_any(s->need.name, &s->plan->build->ignore);
    if (is_ignored) {
        record(s, PACK_IGNORED, NULL);
    }
    return is_ignored;
}

static bool find_fault(search *s) {
    const char *fault = NULL;
    if (s->plan->system == PACK_WINDOWS && pack_is_debug_runtime(s->need.name)) {
        fault = "it is a debug runtime, which may not be redistributed: pack a release build";
    } else if (s->plan->system == PACK_LINUX && strchr(s->need.name, '/') && !s->need.is_optional) {
        fault = "it is named by a path, which the player will not have: link it with a soname";
    }
    if (fault) {
        report_missing(s, fault);
    }
    return fault != NULL;
}

static const char *other_choices(const pack_need *need) {
    return need->alternatives.count > 0 ? pack_text(" (%s would do as well)", pack_join(&need->alternatives, " or "))
                                        : "";
}

/* Each step tells whether it has settled the need, and is tried on all of its names before the next. */
static bool follow(pack_plan *plan, size_t index, pack_need need) {
    static bool (*const steps[])(search *) = {find_in_ignored,         find_fault,      find_in_package,
                                              find_on_system,          find_in_offers,  copy_from_search,
                                              find_in_rest_of_windows, find_in_runtimes};
    if (plan->system == PACK_WINDOWS && !need.is_ignored) {
        need.name = pack_base_name(pack_swap(need.name, '\\', '/'));
        need.name = strchr(need.name, '.') ? need.name : pack_text("%s.dll", need.name);
    }
    search s = {.plan = plan, .user = plan->modules.items[index], .user_index = index, .need = need, .found = NONE};
    s.need.is_optional |= pack_matches(pack_base_name(s.user.path), OPTIONAL_MODULES);
    for (size_t step = 0; step < CLI_COUNT(steps); step++) {
        for (size_t name = 0; name <= need.alternatives.count; name++) {
            s.need.name = name == 0 ? need.name : need.alternatives.items[name - 1];
            if (steps[step](&s)) {
                return !s.has_failed && (s.found == NONE || use_module(&s));
            }
        }
    }
    s.need.name = need.name;
    if (s.need.is_optional) {
        record(&s, PACK_OPTIONAL, NULL);
    } else {
        report_missing(&s, pack_text("%s%s", s.hint ? s.hint : USUAL_ADVICE, other_choices(&need)));
    }
    return true;
}

/* `user` is the module that leads to this one, or whose program would load it. */
static bool visit(pack_plan *plan, size_t index, const char *chain, const pack_module *user) {
    pack_module *module = &plan->modules.items[index];
    if (module->chain) {
        return true;
    }
    module->chain = chain;
    module->home = module->binary.is_program || !user->home ? pack_folder_of(module->path) : user->home;
    module->host = module->host ? module->host : user->host ? user->host : plan->host;
    pack_needs needs = module->binary.is_dotnet ? pack_assembly_needs(plan, module) : module->binary.needs;
    PACK_EACH(pack_need, need, needs) {
        if (!follow(plan, index, *need)) {
            return false;
        }
    }
    return true;
}

/* A library that nothing names is a plug-in of the program beside it, or else of the game. */
static pack_module likely_user(const pack_plan *plan, const pack_module *library) {
    const char *folder = pack_folder_of(library->path);
    PACK_EACH(pack_module, program, plan->modules) {
        if (program->binary.is_program && program->home && strcmp(program->home, folder) == 0) {
            return *program;
        }
    }
    return plan->modules.items[0];
}

static bool visit_unreached(pack_plan *plan, bool programs) {
    for (size_t i = 0; i < plan->modules.count; i++) {
        const pack_module *module = &plan->modules.items[i];
        /* No process of a Linux game can load a library for another processor, unless a program leads to it. */
        bool is_foreign = !programs && plan->system == PACK_LINUX && module->binary.cpu != PACK_ANY_CPU &&
                          plan->cpu != PACK_ANY_CPU && module->binary.cpu != plan->cpu;
        if (!module->chain && module->binary.is_program == programs && !is_foreign) {
            pack_module user = likely_user(plan, module);
            if (!visit(plan, i, module->path, &user)) {
                return false;
            }
        }
    }
    return true;
}

bool pack_follow_needs(pack_plan *plan) {
    PACK_EACH(pack_string, folder, plan->build->search) {
        if (!pack_real_path(*folder)) {
            return pack_failed(*folder, "search the folder");
        }
    }
    if (plan->modules.count == 0) {
        return true;
    }
    if (!visit(plan, 0, plan->modules.items[0].path, &(pack_module){0})) {
        return false;
    }
    PACK_EACH(pack_string, name, plan->build->loads) {
        if (!follow(plan, 0, (pack_need){.name = *name, .link = PACK_LOADED})) {
            return false;
        }
    }
    return visit_unreached(plan, true) && visit_unreached(plan, false);
}
