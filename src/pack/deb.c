/* A Debian package, after deb(5), deb-control(5) and the Desktop Entry Specification. */
#include "bundle.h"
#include "formats.h"

#include <time.h>

/* An ar header has ten digits for a size. This leaves room for the headers of tar, and for data that does not shrink.
 */
#define LARGEST_GAME 9900000000u

static const char *architecture(pack_cpu cpu) {
    static const char *const names[] = {"all", "i386", "amd64", "armhf", "arm64", NULL};
    return names[cpu];
}

/* To dpkg, 1.0-beta comes after 1.0 and 1.0~beta before it. */
static const char *debian_version(const char *version) {
    char *converted = pack_text("%s", version);
    for (char *c = converted; *c; c++) {
        if (*c == '-') {
            *c = c[1] >= '0' && c[1] <= '9' ? '.' : '~';
        }
    }
    return converted;
}

/* The first GCC whose libstdc++ has both symbol versions. Up to 14, checked against copies of the table on libstdc++'s
 * ABI policy page; 15 and 16 only against reports from projects that build with them. */
static const char *gcc_for(const pack_plan *plan) {
    static const struct {
        const char *gcc, *glibcxx, *cxxabi; /* those that it added */
    } releases[] = {
        {"16", "3.4.35", "1.3.16"}, {"15", "3.4.34", NULL},    {"14", "3.4.33", "1.3.15"}, {"13.2", "3.4.32", NULL},
        {"13", "3.4.31", "1.3.14"}, {"12", "3.4.30", NULL},    {"11", "3.4.29", "1.3.13"}, {"9.3", "3.4.28", NULL},
        {"9.2", "3.4.27", NULL},    {"9", "3.4.26", "1.3.12"}, {"8", "3.4.25", NULL},
    };
    for (size_t i = 0; i < CLI_COUNT(releases); i++) {
        if (pack_compare_versions(plan->glibcxx, releases[i].glibcxx) >= 0 ||
            (releases[i].cxxabi && pack_compare_versions(plan->cxxabi, releases[i].cxxabi) >= 0)) {
            return releases[i].gcc;
        }
    }
    return NULL;
}

static const char *depends(const pack_plan *plan) {
    pack_strings list = {0};
    PACK_EACH(pack_string, package, plan->packages) {
        const char *floor = strcmp(*package, "libc6") == 0        ? plan->glibc
                            : strcmp(*package, "libstdc++6") == 0 ? gcc_for(plan)
                                                                  : NULL;
        *PACK_ADD(list) = floor ? pack_text("%s (>= %s)", *package, floor) : *package;
    }
    return list.count > 0 ? pack_text("Depends: %s\n", pack_join(&list, ", ")) : "";
}

static const char *recommends(const pack_plan *plan) {
    pack_strings list = {0};
    PACK_EACH(pack_string, package, plan->recommended) {
        if (!pack_has(&plan->packages, *package)) {
            *PACK_ADD(list) = *package;
        }
    }
    return list.count > 0 ? pack_text("Recommends: %s\n", pack_join(&list, ", ")) : "";
}

/* A name with RFC 5322's special characters goes in quotes. */
static const char *contact_name(const char *publisher) {
    return strpbrk(publisher, "()<>[]:;@\\,\"")
               ? pack_text("\"%s\"", pack_escape(publisher, "\\\"", (pack_string[]){"\\\\", "\\\""}))
               : publisher;
}

/* Debian requires an address, so a game that gives none has one from the domain that is reserved for examples. */
static const char *maintainer(const pack_manifest *m) {
    return pack_text("%s <%s>", contact_name(m->publisher), m->email ? m->email : "noreply@example.org");
}

static const char *control(const pack_plan *plan, const pack_files *data) {
    const pack_manifest *m = plan->manifest;
    unsigned long long kib = 0;
    PACK_EACH(pack_file, file, *data) {
        kib += file->size > 0 ? (file->size + 1023) / 1024 : 1;
    }
    /* Debian's summary may not start with the package's name, nor a line of the description with a dot. */
    const char *description = m->description ? m->description : pack_text("%s is by %s.", m->name, m->publisher);
    return pack_text("Package: %s\nVersion: %s\nArchitecture: %s\nMaintainer: %s\nInstalled-Size: %llu\n%s%s"
                     "Section: games\nPriority: optional\n%sDescription: video game: %s\n %s%s\n",
                     m->id, debian_version(m->version), architecture(plan->cpu), maintainer(m), kib, depends(plan),
                     recommends(plan), m->website ? pack_text("Homepage: %s\n", m->website) : "", m->name,
                     *description == '.' ? " " : "", description);
}

/* dpkg takes any package of the same name for an older version, and would replace it. */
static pack_file preinst(const pack_manifest *m) {
    pack_strings publishers = pack_publishers(m), patterns = {0};
    PACK_EACH(pack_string, publisher, publishers) {
        pack_add_once(&patterns, pack_text("%s*", pack_shell_word(pack_text("%s <", *publisher))));
        pack_add_once(&patterns, pack_text("%s*", pack_shell_word(pack_text("%s <", contact_name(*publisher)))));
    }
    pack_file script = pack_text_file(
        "./preinst",
        pack_text("#!/bin/sh\n"
                  "# Refuses to take the place of a package that has the same name and another publisher.\n"
                  "set -e\n"
                  "case $1 in install | upgrade) [ -n \"$2\" ] || exit 0 ;; *) exit 0 ;; esac\n"
                  "owner=$(dpkg-query --show --showformat='${Maintainer}\\n' %s | head -n 1)\n"
                  "case \"$owner <\" in %s) exit 0 ;; esac\n"
                  "printf '%%s\\n' \"The package %s on this system is not this game: it is by $owner.\" >&2\n"
                  "exit 1\n",
                  m->id, pack_join(&patterns, " | "), m->id));
    script.is_executable = true;
    return script;
}

/* ---- The data ---- */

/* These rules are for what Debian builds from source. Stripping a game's binaries could break them. */
static const char *lintian_overrides(const pack_manifest *m) {
    static const char *const tags[] = {"unstripped-binary-or-object",        "embedded-library",
                                       "statically-linked-binary",           "binary-from-other-architecture",
                                       "custom-library-search-path",         "relative-library-search-path",
                                       "library-not-linked-against-libc",    "program-not-linked-against-libc",
                                       "specific-address-in-shared-library", "package-installs-python-bytecode",
                                       "package-installs-python-pycache-dir"};
    pack_buffer text = {0};
    pack_put(&text, "# The game's binaries are packed as its publisher built them.\n");
    for (size_t i = 0; i < CLI_COUNT(tags); i++) {
        PACK_PRINT(&text, "%s: %s\n", m->id, tags[i]);
    }
    return text.bytes;
}

static bool add_changelog(pack_stage *stage, const pack_manifest *m, pack_files *data) {
    char date[64];
    const time_t time = (time_t)stage->time;
    strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S +0000", gmtime(&time));
    pack_file text = pack_text_file("", pack_text("%s (%s) stable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n",
                                                  m->id, debian_version(m->version), m->version, maintainer(m), date));
    const char *path = pack_stage_scratch(stage);
    return pack_make_gz(stage, &text, path) &&
           pack_add_from_disk(data, pack_text("./usr/share/doc/%s/changelog.gz", m->id), path);
}

static bool add_copyright(const pack_manifest *m, pack_files *data) {
    const char *terms = m->licence ? pack_read_text(m->licence) : "All rights reserved.\n";
    if (!terms) {
        return pack_failed(m->licence, "read");
    }
    /* Debian wants a pointer in place of the text of a common licence, which the game's own folder has too. */
    if (strstr(terms, "GNU ") || strstr(terms, "Apache License")) {
        terms = pack_text("The licence is in /usr/lib/games/%s. See also /usr/share/common-licenses/.\n", m->id);
    }
    pack_add_file(data, pack_text_file(pack_text("./usr/share/doc/%s/copyright", m->id),
                                       pack_text("Copyright (C) %s\n\n%s", m->publisher, terms)));
    return true;
}

static bool list_data(pack_stage *stage, const pack_plan *plan, pack_files *data) {
    const pack_manifest *m = plan->manifest;
    const char *home = pack_text("./usr/lib/games/%s", m->id);
    PACK_EACH(pack_icon, icon, plan->icons) {
        pack_file file = icon->png;
        file.path = pack_text("./usr/share/icons/hicolor/%ux%u/apps/%s.png", icon->side, icon->side, m->id);
        pack_add_file(data, file);
    }
    pack_add_file(data,
                  pack_text_file(pack_text("./usr/share/applications/%s.desktop", m->id),
                                 pack_text("%sExec=/usr/games/%s\nPath=%s\n", pack_desktop_entry(m), m->id, home + 1)));
    pack_add_file(data, pack_text_file(pack_text("./usr/share/lintian/overrides/%s", m->id), lintian_overrides(m)));
    pack_add_file(data, (pack_file){.path = pack_text("./usr/games/%s", m->id),
                                    .kind = PACK_SYMLINK,
                                    .bytes = pack_text("../lib/games/%s/%s", m->id, plan->launcher)});
    pack_place_files(data, home, &plan->files);
    PACK_EACH(pack_module, module, plan->modules) {
        pack_file *file = pack_find_file(data, pack_path(home, module->path), PACK_LINUX);
        if (file && (module->binary.is_dotnet || !module->binary.is_program)) {
            file->is_executable = false;
        }
    }
    return add_changelog(stage, m, data) && add_copyright(m, data);
}

/* ---- The package ---- */

bool pack_check_deb(const pack_plan *plan) {
    const pack_manifest *m = plan->manifest;
    uint64_t size = pack_total_size(&plan->files);
    const char *owner = pack_ask(pack_text("dpkg-query --show --showformat='${Maintainer}' %s", m->id));
    if (*owner && !strstr(owner, m->publisher)) {
        cli_warning("this system has another package called %s, and the deb will refuse to install wherever that one "
                    "is; give the game another 'id'",
                    m->id);
    }
    if (!architecture(plan->cpu)) {
        cli_error("a deb can be made for x86, x64, arm and arm64, and %s is for another processor", plan->program);
    } else if (size > LARGEST_GAME) {
        cli_error("the game is %.1f GB, past the 9.9 GB limit of deb; use --format tar", (double)size / 1e9);
    }
    return architecture(plan->cpu) && size <= LARGEST_GAME;
}

static bool add_member(pack_stage *stage, pack_files *members, const char *name, const pack_files *files) {
    const char *path = pack_stage_scratch(stage);
    return pack_make_tar_gz(stage, files, path) && pack_add_from_disk(members, name, path);
}

bool pack_write_deb(pack_stage *stage, const pack_plan *plan) {
    const pack_manifest *m = plan->manifest;
    pack_files data = {0}, about = {0}, members = {0};
    if (!list_data(stage, plan, &data)) {
        return false;
    }
    pack_add_file(&about, pack_text_file("./control", control(plan, &data)));
    pack_add_file(&about, preinst(m));
    pack_add_file(&members, pack_text_file("debian-binary", "2.0\n"));
    if (!add_member(stage, &members, "control.tar.gz", &about) || !add_member(stage, &members, "data.tar.gz", &data)) {
        return false;
    }
    const char *name = pack_text("%s_%s_%s.deb", m->id, debian_version(m->version), architecture(plan->cpu));
    FILE *stream = pack_create(stage, pack_stage_result(stage, name));
    return stream && pack_finish(stage, stream, pack_pour_archive(stage, PACK_AR, &members, pack_into_stream, stream));
}
