/* A setup program, through makensis. This file writes what differs between games, and the .nsh files have the
 * behaviour.
 *
 * The author's text never goes through a define or a macro, which would expand it twice, and the files reach makensis
 * through numbered links, so it never sees their real paths. */
#include "setup.h"

/* Offsets in an installer have 31 bits. */
#define LARGEST_INSTALLER 2100000000u

/* makensis takes 2 ms to start LZMA, which it does for each file. So a game of many small files gets one solid stream
 * instead, and bzip2, which is three times as fast on those. Such a stream is unpacked through a temporary copy. */
enum { MANY_FILES = 256, SMALL_FILE = 32 << 10 };

typedef struct writer {
    pack_buffer out;
    const pack_plan *plan;
    pack_setup setup;
    pack_files sources;               /* in the order that the script takes them */
    uint64_t size, bytes, hundredths; /* of all the files, and of those so far */
    bool is_solid;
} writer;

/* "$$" alone would leave "${X}" and "$%X%" to the preprocessor. */
static const char *escaped(const char *text) {
    return pack_escape(text ? text : "", "$\"", (pack_string[]){"$${U+24}", "$\\\""});
}

/* For text that is never expanded at run time. */
static const char *literal(const char *text) {
    return pack_escape(text, "$\"", (pack_string[]){"${U+24}", "$\\\""});
}

static void write_header(writer *w) {
    const pack_manifest *m = w->plan->manifest;
    PACK_PRINT(&w->out, "Target %s-unicode\n", w->setup.is_64_bit ? "amd64" : "x86");
    pack_put(&w->out, w->is_solid ? "SetCompressor /SOLID bzip2\n" : "SetCompressor lzma\n");
    if (m->sign) {
        PACK_PRINT(&w->out, "!uninstfinalize '%s \"%%1\"' = 0\n", pack_sign_command());
    }
    PACK_PRINT(&w->out, "!define ID %s\n!define BITS %d\n!define DEFAULT_SCOPE %s\n!define KIB %llu\n", m->id,
               w->setup.is_64_bit ? 64 : 32, m->scope, (unsigned long long)pack_total_size(&w->setup.files) / 1024 + 1);
    pack_put(&w->out, "!define PLAIN_SAVES \"" PACK_PLAIN_SAVES "\"\n");
    pack_put(&w->out, m->icon ? "!define MUI_ICON icon.ico\n!define MUI_UNICON icon.ico\n" : "");
    pack_put(&w->out, m->licence ? "!define HAS_LICENCE\n" : "");
    PACK_PRINT(&w->out, "Name \"%s\" \"%s\"\n", escaped(m->name),
               escaped(pack_escape(m->name, "&", (pack_string[]){"&&"})));
    PACK_PRINT(&w->out, "VIProductVersion %s\n", w->setup.numeric_version);
    const char *properties[][2] = {
        {"ProductName", m->name},         {"ProductVersion", m->version},
        {"FileVersion", m->version},      {"CompanyName", m->publisher},
        {"LegalCopyright", m->publisher}, {"FileDescription", pack_text("%s Setup", m->name)}};
    for (size_t i = 0; i < CLI_COUNT(properties); i++) {
        PACK_PRINT(&w->out, "VIAddVersionKey %s \"%s\"\n", properties[i][0], literal(properties[i][1]));
    }
    pack_put(&w->out, "!include setup.nsh\n");
}

static void write_description(writer *w) {
    const pack_manifest *m = w->plan->manifest;
    const char *variables[][2] = {{"GameName", m->name},
                                  {"Version", m->version},
                                  {"Publisher", m->publisher},
                                  {"Website", m->website},
                                  {"Title", w->setup.title},
                                  {"LongTitle", w->setup.long_title},
                                  {"Program", pack_backslashes(w->plan->program)},
                                  {"ProgramFolder", pack_backslashes(pack_folder_of(w->plan->program))},
                                  {"IconFile", pack_backslashes(w->setup.icon)}};
    pack_put(&w->out, "\nFunction Describe\n");
    for (size_t i = 0; i < CLI_COUNT(variables); i++) {
        PACK_PRINT(&w->out, "  StrCpy $%s \"%s\"\n", variables[i][0], escaped(variables[i][1]));
    }
    pack_put(&w->out, "FunctionEnd\n\nFunction TestPublisher\n  StrCpy $IsOurs 0\n");
    pack_strings publishers = pack_publishers(m);
    PACK_EACH(pack_string, publisher, publishers) {
        PACK_PRINT(&w->out, "  StrCmp $0 \"%s\" 0 +2\n  StrCpy $IsOurs 1\n", escaped(*publisher));
    }
    pack_put(&w->out, "FunctionEnd\n");
}

/* makensis looks at every file of a folder each time that it takes one, so a folder holds only a few. */
static const char *source_path(size_t index) {
    enum { FILES_A_FOLDER = 8 };
    return pack_text("files/%zu/%zu", index / FILES_A_FOLDER, index);
}

/* Unless the archive is solid, makensis compresses each file as it reads its line. */
static void write_file(writer *w, const pack_file *file, const char *name) {
    PACK_PRINT(&w->out, "  File \"/oname=%s\" %s\n", name, pack_backslashes(source_path(w->sources.count)));
    *PACK_ADD(w->sources) = *file;
    for (w->bytes += file->size; !w->is_solid && w->hundredths < 100 * w->bytes / (w->size + 1); w->hundredths++) {
        pack_put(&w->out, "  !appendfile " PACK_PROGRESS_FILE " .\n");
    }
}

static void write_tree(writer *w, const pack_files *files, const char *folder) {
    PACK_PRINT(&w->out, "  SetOutPath \"%s\"\n", folder);
    PACK_EACH(pack_file, file, *files) {
        const char *path = pack_text("$OUTDIR\\%s", escaped(pack_backslashes(file->path)));
        if (file->kind == PACK_FOLDER) {
            PACK_PRINT(&w->out, "  CreateDirectory \"%s\"\n", path);
        } else {
            write_file(w, file, path);
        }
    }
}

static void write_test(writer *w, const pack_test *test) {
    PACK_PRINT(&w->out, "  StrCpy $Minimum \"%s\"\n", escaped(test->minimum));
    if (test->file) {
        PACK_PRINT(&w->out, "  StrCpy $0 \"%s\"\n  StrCpy $1 %s\n  Call TestFile\n",
                   escaped(pack_backslashes(test->file)), test->view);
    } else {
        PACK_PRINT(&w->out, "  SetRegView %s\n  ReadRegStr $0 %s \"%s\" \"%s\"\n  Call TestValue\n", test->view,
                   pack_is_user_key(test) ? "HKCU" : "HKLM", escaped(pack_subkey(test)), escaped(test->value));
    }
}

static void write_prerequisite(writer *w, const pack_prerequisite *p, size_t number) {
    PACK_PRINT(&w->out, "  StrCpy $Needed \"%s\"\n  StrCpy $IsMet 1\n", escaped(p->title));
    PACK_EACH(pack_test, test, p->tests) {
        write_test(w, test);
    }
    pack_put(&w->out, "  ${If} $IsMet == 0\n");
    if (p->installer) {
        write_tree(w, &p->files, pack_text("$PLUGINSDIR\\%zu", number));
        PACK_PRINT(&w->out, "  StrCpy $0 \"%s$\\\"$OUTDIR\\%s$\\\" %s\"\n  Call RunPrerequisite\n",
                   pack_matches(p->installer, "*.msi") ? "$\\\"$SYSDIR\\msiexec.exe$\\\" /i " : "",
                   escaped(pack_backslashes(p->installer)), escaped(p->arguments));
    } else {
        PACK_PRINT(&w->out, "  StrCpy $0 \"%s\"\n  Call ShowLink\n", escaped(p->link));
    }
    pack_put(&w->out, "  ${EndIf}\n");
}

static void write_script(writer *w) {
    write_header(w);
    write_description(w);
    pack_put(&w->out, "\nSection\n  Call Prepare\n");
    for (size_t i = 0; i < w->plan->prerequisites.count; i++) {
        write_prerequisite(w, &w->plan->prerequisites.items[i], i);
    }
    pack_put(&w->out, "  Call BeginUnpacking\n");
    size_t group = SIZE_MAX;
    PACK_EACH(pack_file, file, w->setup.files) {
        size_t number = pack_setup_number(&w->setup, file);
        if (number / PACK_FILES_A_GROUP != group) {
            group = number / PACK_FILES_A_GROUP;
            PACK_PRINT(&w->out, "  SetOutPath \"$INSTDIR\\${WORK}\\%zu\"\n", group);
        }
        if (file->kind == PACK_FILE) {
            write_file(w, file, pack_text("%zu", number));
        }
    }
    pack_put(&w->out, "  Call Finish\nSectionEnd\n");
}

static bool write_sources(const pack_stage *stage, const pack_files *sources, const char *folder) {
    pack_meter meter = {"copying", 0, pack_total_size(sources)};
    for (size_t i = 0; i < sources->count; i++) {
        const pack_file *file = &sources->items[i];
        const char *path = pack_path(folder, source_path(i));
        if (!pack_make_folders(pack_folder_of(path))) {
            return pack_failed(stage->output, "write");
        }
        if (!(file->source && pack_make_alias(file->source, path)) && !pack_write_file(stage, file, path, &meter)) {
            return false;
        }
    }
    return true;
}

bool pack_check_nsis(const pack_plan *plan) {
    uint64_t size = pack_setup_size(plan);
    if (size > LARGEST_INSTALLER) {
        cli_error("the game and its prerequisites are %.1f GB, past the 2 GB limit of nsis; use --format inno or zip",
                  (double)size / 1e9);
    }
    return pack_setup_check(plan) && size <= LARGEST_INSTALLER;
}

const char *pack_lacks_for_nsis(void) {
    return pack_find_program("makensis") ? NULL : "cannot write nsis without makensis; install the package nsis";
}

bool pack_write_nsis(pack_stage *stage, const pack_plan *plan) {
    writer w = {.plan = plan, .size = pack_setup_size(plan)};
    if (!pack_setup_prepare(plan, &w.setup)) {
        return false;
    }
    w.is_solid = w.setup.files.count > MANY_FILES && w.size / w.setup.files.count < SMALL_FILE;
    write_script(&w);
    pack_files *project = &w.setup.project;
    pack_add_file(project, pack_buffer_file("setup.nsi", &w.out));
    pack_add_file(project, pack_text_file("setup.nsh", (const char *)pack_setup_nsh));
    pack_add_file(project, pack_text_file("files.nsh", (const char *)pack_files_nsh));
    pack_add_file(project, pack_text_file("prerequisites.nsh", (const char *)pack_prerequisites_nsh));
    const char *command[] = {
        pack_find_program("makensis"), "-WX", "-V2", "-NOCONFIG", "-INPUTCHARSET", "UTF8", "setup.nsi", NULL};
    const char *folder = pack_stage_scratch(stage);
    const char *result =
        pack_stage_result(stage, pack_text("%s-%s-setup.exe", plan->manifest->id, plan->manifest->version));
    return pack_write_folder(stage, project, folder) && write_sources(stage, &w.sources, folder) &&
           pack_run(stage, folder, command, "makensis failed") &&
           (pack_move(pack_path(folder, "installer.exe"), result) || pack_failed(stage->output, "write")) &&
           pack_sign(stage, plan->manifest, result);
}
