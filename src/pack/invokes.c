/* What an assembly really needs. Its P/Invokes name libraries without their system's prefix and extension, and portable
 * code has ones for every system and every back end, of which it calls a few. */
#include "clean_machine.h"
#include "plan.h"

/* These are inside the runtime or the program, or belong to a system that the packer has no format for. */
#define NEVER_FILES "__Internal* _Internal __Native QCall* *.dylib *.framework/* libSystem* libobjc* System.*Native*"

#define C_LIBRARY "c libc libc.so dl libdl libdl.so m libm libm.so pthread libpthread libpthread.so rt librt"

#define UNIX_ONLY "*.so *.so.* /* X11 libX* libGL libEGL libudev libwayland* libgdk* libgtk* MonoPosixHelper"

/* The P/Invokes of well-known bindings that most games never call. A file of the game's may tell that it does, or be
 * what tells that it does not. */
static const struct {
    const char *assemblies, *libraries, *unless_file, *only_if_file;
} seldom_called[] = {
    {"FNA.dll Theorafile-CS.dll", "*theorafile*", "*.ogv", NULL},
    {"FNA.dll", "*dav1dfile*", "*.obu *.av1", NULL},
    {"SDL2-CS.dll SDL2#.dll FNA.dll", "SDL2_*", NULL, NULL},
    {"SharpDX*", "Temp Temp.dll VsGraphicsHelper* DXGIDebug* d3dcsx* dxcore*", NULL, NULL},
    {"SharpDX*", "d3dx*", NULL, "*MonoGame.Framework.dll"},
    {"OpenTK*", "[!o]* opencl* opengl*", NULL, NULL},
    {"Steamworks.NET.dll Facepunch.Steamworks*", "sdkencryptedappticket*", NULL, NULL},
};

/* An assembly that names several of one group uses whichever is there. */
static const char *const groups[] = {
    "SDL[23] SDL[23].dll", "xinput*", "xaudio2* x3daudio* xapofx*", "d3dcompiler_*", "steam_api*", "openal* soft_oal*",
};

static bool has_file(const pack_plan *plan, const char *patterns) {
    PACK_EACH(pack_file, file, plan->files) {
        if (pack_matches(file->path, patterns)) {
            return true;
        }
    }
    return false;
}

static bool is_seldom_called(const pack_plan *plan, const pack_module *assembly, const char *library) {
    for (size_t i = 0; i < CLI_COUNT(seldom_called); i++) {
        const char *unless = seldom_called[i].unless_file, *only_if = seldom_called[i].only_if_file;
        if (pack_matches(pack_base_name(assembly->path), seldom_called[i].assemblies) &&
            pack_matches(library, seldom_called[i].libraries)) {
            return !(unless && has_file(plan, unless)) && (!only_if || has_file(plan, only_if));
        }
    }
    return false;
}

static const char *with_dll(const char *name) {
    return pack_matches(name, "*.dll *.exe *.drv *.cpl *.ocx *.pyd") ? name : pack_text("%s.dll", name);
}

/* The names that Mono and .NET try, the likeliest first. */
static pack_strings linux_names(const pack_module *assembly, const char *name) {
    pack_strings names = {0};
    const char *bare = pack_matches(name, "*.dll") ? pack_stem(name) : name;
    const char *library = strncmp(bare, "lib", 3) == 0 ? bare : pack_text("lib%s", bare);
    if (pack_matches(name, "*.so *.so.*")) {
        pack_add_once(&names, name);
        pack_add_once(&names, library);
        return names;
    }
    pack_add_once(&names, pack_text("%s.so", library));
    pack_add_once(&names, pack_text("%s.so", bare));
    pack_add_once(&names, name);
    /* Mono's own map has X11 and the like. Under .NET, code that is not FNA's may have a resolver of its own. */
    bool may_resolve = assembly->host->kind == PACK_CORE && !pack_matches(pack_base_name(assembly->path), "FNA.dll");
    if (may_resolve || pack_matches(library, "libX* libGL libEGL libudev libasound")) {
        pack_add_once(&names, pack_text("%s.so.*", library));
        pack_add_once(&names, pack_text("%s-[0-9]*.so*", library));
    }
    return names;
}

/* The files that would serve a P/Invoke. There are none if it is never called on the plan's system. */
static pack_strings file_names(const pack_plan *plan, const pack_module *assembly, const char *declared) {
    const char *mapped = plan->system == PACK_LINUX ? pack_map_library(plan, assembly, declared) : NULL;
    const char *whole = pack_swap(mapped ? mapped : declared, '\\', '/'), *name = pack_base_name(whole);
    pack_strings names = {0};
    if (!*name || pack_matches(whole, NEVER_FILES) || pack_matches(name, NEVER_FILES " " C_LIBRARY)) {
        return names;
    }
    if (plan->system == PACK_LINUX) {
        bool is_windows_only = pack_windows_has(with_dll(name), PACK_X86, PACK_COMMON_PART) ||
                               pack_matches(name, "ntdll* d3d* xinput* xaudio* x3daudio* dx*.dll");
        return is_windows_only && !mapped ? names : linux_names(assembly, name);
    }
    if (!pack_matches(whole, UNIX_ONLY)) {
        *PACK_ADD(names) = with_dll(name);
    }
    return names;
}

/* A name with ".dll" that nothing maps is for Windows. Only Mono tries it on Linux without that ending. */
static bool may_be_for_windows(const pack_plan *plan, const pack_module *assembly, const char *declared) {
    return plan->system == PACK_LINUX && !pack_map_library(plan, assembly, declared) &&
           (pack_windows_has(with_dll(declared), PACK_X64, PACK_ALL_OF_IT) ||
            (assembly->host->kind == PACK_CORE && pack_matches(declared, "*.dll")));
}

/* The manifest may name it as the source code does, or as any of its files. */
static bool is_ignored(const pack_plan *plan, const char *declared, const pack_strings *names) {
    bool is_named = pack_matches_any(declared, &plan->build->ignore);
    PACK_EACH(pack_string, name, *names) {
        is_named |= pack_matches_any(*name, &plan->build->ignore);
    }
    return is_named;
}

/* `group_needs` has, for each group, one more than the index of its need, or 0. */
static void add_invoke(const pack_plan *plan, const pack_module *assembly, const char *declared, pack_needs *needs,
                       size_t *group_needs) {
    pack_strings names = file_names(plan, assembly, declared);
    if (names.count == 0 || is_ignored(plan, declared, &names)) {
        *PACK_ADD(*needs) = (pack_need){.name = declared, .link = PACK_INVOKE, .is_ignored = true};
        return;
    }
    size_t group = 0, alone = 0;
    while (group < CLI_COUNT(groups) && !pack_matches(declared, groups[group])) {
        group++;
    }
    size_t *number = group < CLI_COUNT(groups) ? &group_needs[group] : &alone;
    PACK_EACH(pack_string, name, names) {
        if (*number == 0) {
            bool is_optional =
                is_seldom_called(plan, assembly, declared) || may_be_for_windows(plan, assembly, declared);
            *PACK_ADD(*needs) = (pack_need){.name = *name, .link = PACK_INVOKE, .is_optional = is_optional};
            *number = needs->count;
        } else if (strcmp(*name, needs->items[*number - 1].name) != 0) {
            pack_add_once(&needs->items[*number - 1].alternatives, *name);
        }
    }
}

static bool names_any(const pack_binary *binary, const char *patterns) {
    PACK_EACH(pack_need, need, binary->needs) {
        if (pack_matches(need->name, patterns)) {
            return true;
        }
    }
    return false;
}

/* MonoGame's DesktopGL opens SDL and OpenAL by hand, so no table in it names them. Releases differ in OpenAL's name. */
static void add_monogame_libraries(const pack_plan *plan, const pack_binary *binary, pack_needs *needs) {
    static const char *const names[][3] = {
        [PACK_WINDOWS] = {"SDL2.dll", "soft_oal.dll", "openal.dll"},
        [PACK_LINUX] = {"libSDL2-2.0.so.0", "libopenal.so.1", "libopenal.so"},
    };
    if (binary->needs.count == 0 || names_any(binary, "SharpDX* OpenTK* mgruntime* monogame.native* SDL2*")) {
        return;
    }
    *PACK_ADD(*needs) = (pack_need){.name = names[plan->system][0], .link = PACK_INVOKE};
    if (!names_any(binary, "openal* soft_oal*")) {
        pack_need *openal = PACK_ADD(*needs);
        *openal = (pack_need){.name = names[plan->system][1], .link = PACK_INVOKE};
        *PACK_ADD(openal->alternatives) = names[plan->system][2];
    }
}

/* Since .NET Core, NAME.exe is only a native launcher, and the assembly is NAME.dll. */
static const char *assembly_file(const pack_plan *plan, const char *name) {
    const char *program = pack_text("%s.exe", name);
    PACK_EACH(pack_module, module, plan->modules) {
        if (module->binary.is_dotnet && strcasecmp(pack_base_name(module->path), program) == 0) {
            return program;
        }
    }
    return with_dll(name);
}

pack_needs pack_assembly_needs(const pack_plan *plan, const pack_module *assembly) {
    const char *name = pack_base_name(assembly->path);
    size_t group_needs[CLI_COUNT(groups)] = {0};
    pack_needs needs = {0};
    /* A class library names all that any program might use, and a game ships only the parts that it does. */
    bool is_runtime = pack_is_class_library(name) || pack_matches(name, "UnityEngine* Unity.*");
    if (!assembly->host || (is_runtime && assembly->host->is_bundled)) {
        return needs;
    }
    PACK_EACH(pack_need, need, assembly->binary.needs) {
        if (need->link == PACK_ASSEMBLY) {
            pack_need *reference = PACK_ADD(needs);
            *reference = *need;
            reference->name = assembly_file(plan, need->name);
        } else if (need->link == PACK_INVOKE) {
            if (!is_runtime) {
                add_invoke(plan, assembly, need->name, &needs, group_needs);
            }
        } else if (plan->system == PACK_WINDOWS) {
            *PACK_ADD(needs) = *need;
        }
    }
    if (pack_matches(name, "MonoGame.Framework.dll")) {
        add_monogame_libraries(plan, &assembly->binary, &needs);
    }
    return needs;
}
