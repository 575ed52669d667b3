/* Which runtime runs a game's .NET assemblies, and whether the game brings it along. */
#include "json.h"
#include "plan.h"

bool pack_is_class_library(const char *name) {
    static const char names[] =
        "mscorlib* netstandard* System System.* Mono.* I18N* Accessibility* WindowsBase* WindowsFormsIntegration* "
        "Presentation* UIAutomation* ReachFramework* DirectWriteForwarder* Microsoft.CSharp* Microsoft.VisualBasic* "
        "Microsoft.VisualC* Microsoft.Win32.* Microsoft.AspNetCore* Microsoft.Extensions.*";
    return pack_matches(name, names) && !pack_matches(name, "System.Data.SQLite* Mono.Cecil* Mono.Nat* Mono.Options*");
}

static bool has_module(const pack_plan *plan, const char *names) {
    PACK_EACH(pack_module, module, plan->modules) {
        if (pack_matches(pack_base_name(module->path), names) && !module->binary.is_facade) {
            return true;
        }
    }
    return false;
}

static const pack_host *keep(pack_host host) {
    return memcpy(pack_allocate(sizeof host), &host, sizeof host);
}

static void add_need(pack_module *module, const char *name, pack_link link) {
    *PACK_ADD(module->binary.needs) = (pack_need){.name = name, .link = link, .version = "0.0"};
}

/* ---- .NET Core, and .NET 5 and later ---- */

/* The SDK writes these files beside the program. They count only if they are packed. */
static const char *text_beside(const pack_plan *plan, const char *stem, const char *ending) {
    const pack_file *file = pack_find_file(&plan->files, pack_text("%s%s", stem, ending), plan->system);
    return file ? pack_read_text(pack_path(plan->build->folder, file->path)) : NULL;
}

static void need_own_runtime(const pack_plan *plan, pack_module *launcher) {
    static const char *const libraries[] = {"hostfxr", "hostpolicy", "coreclr", "clrjit"};
    for (size_t i = 0; i < CLI_COUNT(libraries); i++) {
        add_need(launcher, pack_text(plan->system == PACK_WINDOWS ? "%s.dll" : "lib%s.so", libraries[i]), PACK_INVOKE);
    }
    add_need(launcher, "System.Private.CoreLib.dll", PACK_ASSEMBLY);
}

/* On Linux the runtime opens whichever version of ICU it finds, and stops if there is none. */
static void need_icu(pack_plan *plan, const pack_host *host) {
    enum { OLDEST = 63, NEWEST = 80 };
    pack_strings packages = {0};
    if (strcmp(pack_json_member(host->runtime_config, "System.Globalization.Invariant"), "true") == 0 ||
        has_module(plan, "libicuuc.so*")) {
        return;
    }
    for (int version = NEWEST; version >= OLDEST; version--) {
        *PACK_ADD(packages) = pack_text("libicu%d", version);
    }
    pack_add_once(&plan->packages, pack_join(&packages, " | "));
    *PACK_ADD(plan->libraries) = (pack_library){"libicuuc.so", "any version", PACK_SYSTEM};
}

/* The program is NAME.dll, which the native launcher NAME or NAME.exe starts. */
static const pack_host *find_core_host(pack_plan *plan, pack_module *program) {
    const pack_binary *binary = &program->binary;
    const char *stem = pack_matches(program->path, "*.exe *.dll") ? pack_stem(program->path) : program->path;
    pack_host host = {PACK_CORE, false, binary->runtime_config, binary->deps_json};
    if (!host.runtime_config) {
        host.runtime_config = text_beside(plan, stem, ".runtimeconfig.json");
        host.deps_json = text_beside(plan, stem, ".deps.json");
    }
    if (!host.runtime_config) {
        return NULL;
    }
    bool is_self_contained =
        !*pack_json_member(host.runtime_config, "framework") && !*pack_json_member(host.runtime_config, "frameworks");
    host.is_bundled = is_self_contained || has_module(plan, "coreclr.dll libcoreclr.so");
    if (!binary->is_dotnet && binary->overlay != PACK_SINGLE_FILE) {
        add_need(program, pack_text("%s.dll", pack_base_name(stem)), PACK_ASSEMBLY);
        if (is_self_contained) {
            need_own_runtime(plan, program);
        }
    }
    if (!host.is_bundled) {
        add_need(program, "System.Runtime.dll", PACK_ASSEMBLY);
    } else if (plan->system == PACK_LINUX && !plan->host) {
        need_icu(plan, &host);
    }
    return keep(host);
}

/* ---- The choice ---- */

static bool is_started_by_mono(const pack_plan *plan) {
    const pack_module *first = plan->modules.items;
    const char *script =
        pack_find_module(plan, plan->program) ? NULL : pack_read_text(pack_path(plan->build->folder, plan->program));
    return (first && first->binary.is_dotnet && first->binary.is_program) ||
           (script && (strstr(script, "mono ") || strstr(script, "/mono")));
}

void pack_find_hosts(pack_plan *plan) {
    static const pack_host framework = {.kind = PACK_FRAMEWORK}, mono = {.kind = PACK_MONO};
    static const pack_host own_mono = {.kind = PACK_MONO, .is_bundled = true};
    static const pack_host own_core = {.kind = PACK_CORE, .is_bundled = true};
    PACK_EACH(pack_module, module, plan->modules) {
        if (module->binary.is_program && module->source) {
            module->host = find_core_host(plan, module);
            plan->host = plan->host ? plan->host : module->host;
        }
        if (!module->host && plan->system == PACK_WINDOWS && module->binary.is_dotnet && module->binary.is_program &&
            pack_matches(module->path, "*.exe")) {
            module->host = &framework;
            plan->host = module == plan->modules.items ? &framework : plan->host;
        }
    }
    /* Unity, Godot and MonoKickstart have the runtime in a native program, and its class library among their files. */
    if (!plan->host) {
        plan->host = has_module(plan, "coreclr.dll libcoreclr.so") ? &own_core
                     : has_module(plan, "mscorlib.dll")            ? &own_mono
                     : plan->system == PACK_WINDOWS                ? &framework
                     : is_started_by_mono(plan)                    ? &mono
                                                                   : NULL;
    }
}
