/* The runtimes that players install: which libraries belong to each, and how to tell that a player has it. */
#include "json.h"
#include "plan.h"

#define NDP "HKLM\\SOFTWARE\\Microsoft\\NET Framework Setup\\NDP\\"

enum { ORDER_VC = 10, ORDER_DOTNET = 20, ORDER_CORE = 25, ORDER_DIRECTX = 30, ORDER_XNA = 40 };

/* ---- Visual C++ ---- */

#define QUIETLY "/install /quiet /norestart"

/* The arguments are checked against the manifests of winget-pkgs; a plain /q leaves 2005 and 2008 free to restart the
 * machine. The files and versions are checked against unpacked redistributables, and for 2005 and 2008 against paths
 * in WinSxS. */
static const struct {
    const char *name, *years, *libraries, *arguments;
    const char *assembly; /* in WinSxS, with its last service pack */
    const char *minimum;  /* of each library in the system folder; with neither, the registry tells */
} visual_cpp[] = {
    {"vc2005", "2005 SP1", "msvc[mpr]80.dll", "/Q /C:\"msiexec /i \"\"vcredist.msi\"\" /quiet /norestart\"",
     "vc80.crt_1fc8b3b9a1e18e3b_8.0.50727", NULL},
    {"vc2008", "2008 SP1", "msvc[mpr]90.dll", "/qn /norestart", "vc90.crt_1fc8b3b9a1e18e3b_9.0.30729", NULL},
    {"vc2010", "2010 SP1", "msvc[pr]100.dll vcomp100.dll mfc100*.dll atl100.dll", QUIETLY, NULL, "10.0.40219"},
    {"vc2012", "2012", "msvc[pr]110.dll vcomp110.dll mfc110*.dll atl110.dll", QUIETLY, NULL, "11.0"},
    {"vc2013", "2013", "msvc[pr]120.dll vcomp120.dll mfc120*.dll", QUIETLY, NULL, "12.0"},
    {"vc14", "2015-2022", "vcruntime140*.dll msvcp140*.dll concrt140.dll vcomp140.dll vccorlib140.dll mfc140*.dll",
     QUIETLY, NULL, NULL},
};

/* The runtime must be as new as the tools that built the game, and as the release that first had the library. */
static pack_test vc14_test(const pack_binary *user, const char *library, const char *cpu) {
    const char *minimum = pack_matches(library, "msvcp140_atomic_wait.dll") ? "14.28"
                          : pack_matches(library, "vcruntime140_1.dll")     ? "14.20"
                                                                            : "14.0";
    if (pack_matches(user->linker, "14.*") && pack_compare_versions(user->linker, minimum) > 0) {
        minimum = user->linker;
    }
    return (pack_test){pack_text("HKLM\\SOFTWARE\\Microsoft\\VisualStudio\\14.0\\VC\\Runtimes\\%s", cpu), "Version",
                       NULL, minimum, "32"};
}

static pack_prerequisite *require_visual_cpp(pack_plan *plan, const pack_binary *user, const char *library,
                                             pack_cpu cpu) {
    for (size_t i = 0; i < CLI_COUNT(visual_cpp); i++) {
        if (!pack_matches(library, visual_cpp[i].libraries)) {
            continue;
        }
        const char *cpu_name = pack_cpu_name(cpu), *assembly = visual_cpp[i].assembly, *minimum = visual_cpp[i].minimum;
        pack_prerequisite *runtime =
            pack_require(plan, pack_text("%s-%s", visual_cpp[i].name, cpu_name),
                         pack_text("Microsoft Visual C++ %s Redistributable (%s)", visual_cpp[i].years, cpu_name),
                         visual_cpp[i].arguments, ORDER_VC);
        if (assembly || minimum) {
            const char *file = assembly ? pack_text("%%WINDIR%%\\WinSxS\\%s_microsoft.%s.*",
                                                    cpu == PACK_X64 ? "amd64" : "x86", assembly)
                                        : pack_text("%%SYSTEM%%\\%s", library);
            pack_add_test(runtime, (pack_test){.file = file, .minimum = minimum, .view = pack_view_of(cpu)});
        } else {
            pack_add_test(runtime, vc14_test(user, library, cpu_name));
        }
        return runtime;
    }
    return NULL;
}

/* ---- .NET Framework and XNA ---- */

pack_prerequisite *pack_require_framework(pack_plan *plan, const char *version, const char *service_pack) {
    /* Checked against the minimum values in Microsoft's guide to finding the installed .NET Framework versions. */
    static const char *const releases[][2] = {{"4.8.1", "533320"}, {"4.8", "528040"}, {"4.7.2", "461808"},
                                              {"4.7.1", "461308"}, {"4.7", "460798"}, {"4.6.2", "394802"},
                                              {"4.6.1", "394254"}, {"4.6", "393295"}, {"4.5.2", "379893"},
                                              {"4.5.1", "378675"}, {"4.5", "378389"}};
    bool is_4 = pack_compare_versions(version, "4") >= 0, is_3 = pack_compare_versions(version, "3") >= 0;
    const char *family = is_4 ? "4" : is_3 ? "3.5" : "2.0";
    const char *key = is_4 ? NDP "v4\\Full" : is_3 ? NDP "v3.5" : NDP "v2.0.50727";
    pack_prerequisite *runtime =
        pack_require(plan, pack_text("dotnet%s", family), pack_text("Microsoft .NET Framework %s", family),
                     "/q /norestart", ORDER_DOTNET + is_3 + is_4);
    pack_add_test(runtime, (pack_test){key, "Install", NULL, "1", "32"});
    if (service_pack) {
        runtime->title = pack_text("Microsoft .NET Framework %s SP%s", family, service_pack);
        pack_add_test(runtime, (pack_test){key, "SP", NULL, service_pack, "32"});
    }
    for (size_t i = 0; i < CLI_COUNT(releases); i++) {
        if (pack_compare_versions(version, releases[i][0]) >= 0) {
            pack_add_test(runtime, (pack_test){key, "Release", NULL, releases[i][1], "32"});
            break;
        }
    }
    return runtime;
}

static pack_prerequisite *require_xna(pack_plan *plan, const pack_need *need) {
    const char *version = need->version;
    if (!pack_matches(version, "2.0 3.0 3.1 4.0") || pack_matches(need->name, "*.Pipeline*")) {
        return NULL;
    }
    if (pack_matches(need->name, "*.GamerServices.dll *.Net.dll")) {
        cli_warning(
            "%s: XNA's GamerServices cannot be redistributed, and works only where XNA Game Studio is installed",
            need->name);
    }
    pack_require_framework(plan,
                           version[0] == '2'   ? "2.0"
                           : version[0] == '3' ? "3.5"
                                               : "4.0",
                           version[0] == '2' ? "1" : NULL);
    pack_prerequisite *runtime = pack_require(plan, pack_text("xna%s", version),
                                              pack_text("Microsoft XNA Framework %s", version), NULL, ORDER_XNA);
    pack_add_test(runtime, (pack_test){pack_text("HKLM\\SOFTWARE\\Microsoft\\XNA\\Framework\\v%s", version),
                                       "Installed", NULL, "1", "32"});
    return runtime;
}

static pack_prerequisite *require_framework_assembly(pack_plan *plan, const pack_binary *user, const pack_need *need) {
    static const char framework[] =
        "mscorlib.dll netstandard.dll System.dll System.* Microsoft.CSharp.dll Microsoft.VisualBasic.dll "
        "Microsoft.VisualC.dll Accessibility.dll WindowsBase.dll PresentationCore.dll PresentationFramework*";
    static const char from_nuget[] =
        "System.Memory.* System.Buffers.* System.Text.Json.* System.Text.Encodings.* "
        "System.Collections.Immutable.* System.Runtime.CompilerServices.Unsafe.* System.Data.SQLite.*";
    if (pack_matches(need->name, "Microsoft.Xna.Framework.*")) {
        return require_xna(plan, need);
    }
    if (user->is_dotnet_core || !pack_matches(need->name, framework) || pack_matches(need->name, from_nuget)) {
        return NULL;
    }
    /* A program for 4 runs its older libraries on 4 too. */
    const pack_binary *program = &plan->modules.items[0].binary;
    const char *version = pack_matches(need->name, "netstandard.dll")      ? "4.7.2"
                          : pack_compare_versions(need->version, "4") >= 0 ? "4.0"
                                                                           : need->version;
    PACK_EACH(pack_need, other, program->needs) {
        if (strcmp(other->name, "mscorlib") == 0 && pack_compare_versions(other->version, "4.0") == 0 &&
            pack_compare_versions(version, "4") < 0) {
            version = "4.0";
        }
    }
    return pack_require_framework(plan, pack_compare_versions(user->framework, version) > 0 ? user->framework : version,
                                  NULL);
}

/* ---- .NET Core, .NET 5 and later, and Mono ---- */

/* A game runs on any release of the major and minor version that it names. */
static pack_prerequisite *require_shared_framework(pack_plan *plan, const char *framework, const char *version) {
    static const struct {
        const char *framework, *ending, *title, *package;
    } kinds[] = {
        {"Microsoft.WindowsDesktop.App", "-desktop", ".NET Desktop Runtime", "dotnet"},
        {"Microsoft.AspNetCore.App", "-aspnetcore", "ASP.NET Core Runtime", "aspnetcore"},
        {"Microsoft.NETCore.App", "", ".NET Runtime", "dotnet"},
    };
    size_t kind = 0;
    while (kind + 1 < CLI_COUNT(kinds) && strcmp(framework, kinds[kind].framework) != 0) {
        kind++;
    }
    char *end;
    unsigned long major = strtoul(version, &end, 10), minor = *end == '.' ? strtoul(end + 1, NULL, 10) : 0;
    const char *family = major >= 5 ? pack_text("dotnet%lu", major) : pack_text("dotnetcore%lu.%lu", major, minor);
    pack_cpu cpu = plan->cpu != PACK_ANY_CPU ? plan->cpu : PACK_X64;
    pack_prerequisite *runtime =
        pack_require(plan, pack_text("%s%s", family, kinds[kind].ending),
                     pack_text("Microsoft %s %lu.%lu (%s)", kinds[kind].title, major, minor, pack_cpu_name(cpu)),
                     QUIETLY, ORDER_CORE);
    runtime->package = pack_text("%s-runtime-%lu.%lu", kinds[kind].package, major, minor);
    if (plan->system == PACK_WINDOWS) {
        const char *folder =
            pack_text("%%PROGRAMFILES%%\\dotnet\\shared\\%s\\%lu.%lu.*", kinds[kind].framework, major, minor);
        pack_add_test(runtime, (pack_test){.file = folder, .view = pack_view_of(cpu)});
    }
    return runtime;
}

/* The desktop runtime's installer brings the plain one along. */
static pack_prerequisite *require_core(pack_plan *plan, const pack_host *host) {
    const char *config = host->runtime_config, *several = pack_json_member(config, "frameworks");
    pack_strings frameworks = pack_json_items(*several ? several : pack_json_member(config, "framework"));
    pack_prerequisite *runtime = NULL;
    PACK_EACH(pack_string, framework, frameworks) {
        const char *name = pack_json_member(*framework, "name");
        if (strcmp(name, "Microsoft.NETCore.App") != 0 || !strstr(several, "Microsoft.WindowsDesktop.App")) {
            runtime = require_shared_framework(plan, name, pack_json_member(*framework, "version"));
        }
    }
    return runtime;
}

/* Debian has a package for each assembly of Mono's class library, and keeps the facades in mono-devel. */
static pack_prerequisite *require_mono(pack_plan *plan, const char *assembly) {
    static const char packaged_alone[] =
        "System System.Core System.Xml System.Xml.Linq System.Data System.Drawing System.Numerics System.Configuration "
        "System.Net.Http System.Runtime.Serialization System.IO.Compression System.Windows.Forms Mono.Posix "
        "Mono.Security Microsoft.CSharp";
    const char *name = pack_stem(assembly);
    if (pack_matches(name, packaged_alone)) {
        const char *part = pack_swap(pack_lower(pack_replace(name, "Mono.", "")), '.', '-');
        pack_add_once(&plan->packages, pack_text("libmono-%s4.0-cil", part));
    } else if (!pack_matches(name, "mscorlib")) {
        pack_add_once(&plan->packages, "mono-devel");
    }
    pack_prerequisite *mono = pack_require(plan, "mono", "Mono", NULL, ORDER_CORE);
    mono->package = "mono-runtime";
    return mono;
}

static pack_prerequisite *require_assembly(pack_plan *plan, const pack_module *user, const pack_need *need) {
    const pack_host *host = user->host;
    if (host->kind == PACK_FRAMEWORK) {
        return require_framework_assembly(plan, &user->binary, need);
    }
    /* What deps.json lists came from NuGet, whatever it is called, and so is the game's to bring. */
    if (host->is_bundled || !pack_is_class_library(need->name) ||
        (host->deps_json && strstr(host->deps_json, pack_text("/%s\"", need->name)))) {
        return NULL;
    }
    return host->kind == PACK_CORE ? require_core(plan, host) : require_mono(plan, need->name);
}

/* ---- The choice ---- */

const pack_prerequisite *pack_require_runtime(pack_plan *plan, const pack_module *module, const pack_need *need) {
    const pack_binary *user = &module->binary;
    pack_cpu cpu = user->cpu != PACK_ANY_CPU ? user->cpu : plan->cpu != PACK_ANY_CPU ? plan->cpu : PACK_X64;
    if (need->link == PACK_ASSEMBLY) {
        return require_assembly(plan, module, need);
    }
    if (plan->system != PACK_WINDOWS) {
        return NULL;
    }
    if (pack_matches(need->name,
                     "d3dx9_[234][0-9].dll d3dx10.dll d3dx10_[34][0-9].dll d3dx11_4[23].dll d3dcsx_4[23].dll "
                     "d3dcompiler_3[3-9].dll d3dcompiler_4[0-3].dll xinput1_[123].dll xaudio2_[0-7].dll "
                     "x3daudio1_[0-7].dll xapofx1_[0-5].dll xactengine[23]_*.dll")) {
        pack_prerequisite *runtime =
            pack_require(plan, "directx", "Microsoft DirectX End-User Runtime (June 2010)", "/silent", ORDER_DIRECTX);
        pack_add_test(runtime, (pack_test){.file = pack_text("%%SYSTEM%%\\%s", need->name), .view = pack_view_of(cpu)});
        return runtime;
    }
    return require_visual_cpp(plan, user, need->name, cpu);
}
