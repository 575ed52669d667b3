/* One build of a game, scanned: its files, where each library comes from, and what must be installed first. */
#ifndef TASSEL_PACK_PLAN_H
#define TASSEL_PACK_PLAN_H

#include "icon.h"
#include "manifest.h"
#include "walk.h"

typedef enum pack_origin {
    PACK_SYSTEM,
    PACK_BUNDLED,
    PACK_COVERED,
    PACK_OPTIONAL,
    PACK_IGNORED,
    PACK_MISSING
} pack_origin;

typedef struct pack_library {
    const char *name, *detail;
    pack_origin origin;
} pack_library;

typedef struct pack_prerequisite {
    const char *name, *title;
    const char *installer; /* among `files`; null if there is only a link */
    const char *arguments, *link;
    const char *package; /* Debian's, unless the offer names another */
    pack_files files;
    PACK_LIST(pack_test) tests; /* it is present if all are met */
    long order;
    const pack_offer *offer; /* null until the author supplies it */
} pack_prerequisite;

/* A host is the runtime that runs a program's .NET assemblies. Core stands for .NET Core, and .NET 5 and later. */
typedef struct pack_host {
    enum { PACK_FRAMEWORK, PACK_MONO, PACK_CORE } kind;
    bool is_bundled;
    const char *runtime_config, *deps_json; /* Core: the text of those files; the second may be null */
} pack_host;

/* A program or library in the package. */
typedef struct pack_module {
    const char *path;
    const char *source; /* null for one that is inside a single file */
    const char *chain;  /* how it is reached from a program; null until it is */
    const char *home;   /* the folder of that program, where Windows looks for its libraries */
    const pack_host *host;
    bool is_from_search;
    pack_strings library_folders;       /* Linux: those of the package that hold what it links to */
    const char *run_path, *interpreter; /* Linux: what its packed copy gets in their place, or null */
    pack_binary binary;
} pack_module;

typedef struct pack_plan {
    const pack_manifest *manifest;
    const pack_build *build;
    pack_system system;
    pack_cpu cpu;
    const char *program;
    pack_files files;
    pack_omissions omitted;
    pack_icons icons;
    PACK_LIST(pack_module) modules;
    const pack_host *host; /* of the assemblies that no program leads to; null if nothing would run them */
    PACK_LIST(pack_library) libraries;
    PACK_LIST(pack_prerequisite) prerequisites; /* in order */
    pack_strings unlicensed;                    /* the searched libraries for which no licence was found */
    size_t errors;                              /* reported already; a plan with any is only good for its report */

    /* Linux */
    const char *launcher;
    pack_strings opened_folders;          /* those of the package that hold what is opened at run time */
    pack_strings launcher_folders;        /* those that no run path can reach, for LD_LIBRARY_PATH */
    pack_strings packages, recommended;   /* Debian's */
    const char *glibc, *glibcxx, *cxxabi; /* the newest symbol versions that it needs, or null */
} pack_plan;

/* The system that a build's program is for. A .NET program suits either, and is taken to be for `expected`. */
bool pack_build_system(const pack_build *build, pack_system expected, pack_system *system);

bool pack_plan_make(const pack_manifest *manifest, const pack_build *build, pack_system expected, const char *output,
                    pack_plan *plan);

/* A module by its path in the package, or null. */
pack_module *pack_find_module(const pack_plan *plan, const char *path);

/* summary.c: all that --check reports, and the part of that which packing reports too. */
void pack_plan_print(const pack_plan *plan);
void pack_warn_of_omissions(const pack_plan *plan);

/* ---- Its steps ---- */

/* hosts.c: gives each .NET program its host, and adds what the host loads to the program's needs. */
void pack_find_hosts(pack_plan *plan);

/* Whether an assembly of this name, with or without its extension, comes with .NET or Mono. */
bool pack_is_class_library(const char *name);

/* invokes.c: the needs of an assembly, under the names that their files have on the plan's system. */
pack_needs pack_assembly_needs(const pack_plan *plan, const pack_module *assembly);

/* dllmap.c: the name that Mono and FNA open for a P/Invoke on Linux, or null if no .config file gives one. */
const char *pack_map_library(const pack_plan *plan, const pack_module *assembly, const char *name);

/* needs.c: follows every module's needs, and adds the libraries that the search folders supply. */
bool pack_follow_needs(pack_plan *plan);

/* runtimes.c: the runtime that supplies `need`, which is then among the plan's prerequisites; or null. */
const pack_prerequisite *pack_require_runtime(pack_plan *plan, const pack_module *module, const pack_need *need);

/* prerequisites.c: the plan's prerequisite of this name, which is added if it is new. */
pack_prerequisite *pack_require(pack_plan *plan, const char *name, const char *title, const char *arguments,
                                long order);

/* Asking again for the same thing keeps the higher minimum. */
void pack_add_test(pack_prerequisite *prerequisite, pack_test test);
const char *pack_view_of(pack_cpu cpu);
pack_prerequisite *pack_require_framework(pack_plan *plan, const char *version, const char *service_pack);

/* Adds the manifest's own prerequisites, checks that all are supplied, and puts them in order. */
bool pack_finish_prerequisites(pack_plan *plan);

/* run_paths.c: the folders on this machine that a module's run path names. */
pack_strings pack_run_folders(const pack_module *module);

/* Decides on each ELF file's new run path and interpreter, and on the launcher's folders. */
void pack_plan_run_paths(pack_plan *plan);

/* licences.c: adds the game's licence, and those of its libraries where they can be found. */
bool pack_add_licences(pack_plan *plan);

/* launcher.c: adds the script that starts a Linux game. */
void pack_add_launcher(pack_plan *plan);

/* The lines of a desktop entry that every package shares. */
const char *pack_desktop_entry(const pack_manifest *manifest);

#endif
