/* An Inno Setup 6 project. This file writes what differs between games, and the .pas files have the behaviour. */
#include "setup.h"

/* Past this, Inno Setup must put the data in files beside the setup program. */
#define LARGEST_SINGLE_FILE 2000000000u

/* For a directive of [Setup], whose outer quotes are just cut off. */
static const char *directive(const char *text) {
    return pack_escape(text, "{", (pack_string[]){"{{"});
}

static const char *parameter(const char *text) {
    return pack_escape(text, "{\"", (pack_string[]){"{{", "\"\""});
}

static const char *pascal(const char *text) {
    return pack_escape(text ? text : "", "'", (pack_string[]){"''"});
}

static void write_setup_section(pack_buffer *out, const pack_plan *plan, const pack_setup *setup, const char *name) {
    const pack_manifest *m = plan->manifest;
    /* Without the full preprocessor, "{#" in the author's text is only text. */
    PACK_PRINT(out,
               "\xEF\xBB\xBF#preproc builtin\n[Setup]\nAppId=%s\nAppName=\"%s\"\nAppVersion=%s\nAppPublisher=\"%s\"\n",
               m->id, directive(m->name), m->version, directive(m->publisher));
    if (m->website) {
        PACK_PRINT(out, "AppPublisherURL=\"%s\"\n", directive(m->website));
    }
    PACK_PRINT(out, "UninstallDisplayName=\"%s\"\nUninstallDisplayIcon=\"{app}\\%s\"\nSetupMutex=%s.setup\n",
               directive(m->name), directive(pack_backslashes(setup->icon)), m->id);
    /* The script decides what is whose. An older uninstaller's log would delete files that the player has changed. */
    pack_put(out, "DefaultDirName={code:DefaultFolder}\nUsePreviousAppDir=no\nDirExistsWarning=no\n"
                  "CreateUninstallRegKey=HasUsualEntry\nUninstallLogMode=overwrite\n");
    PACK_PRINT(out, "VersionInfoVersion=%s\nOutputDir=..\nOutputBaseFilename=%s\nPrivilegesRequired=%s\n",
               setup->numeric_version, name, strcmp(m->scope, "all") == 0 ? "admin" : "lowest");
    pack_put(
        out,
        "PrivilegesRequiredOverridesAllowed=commandline dialog\nDisableProgramGroupPage=yes\nCloseApplications=no\n"
        "TimeStampsInUTC=yes\nWizardStyle=modern\n");
    pack_put(out, setup->is_64_bit ? "ArchitecturesAllowed=x64\nArchitecturesInstallIn64BitMode=x64\n" : "");
    pack_put(out, pack_setup_size(plan) > LARGEST_SINGLE_FILE ? "DiskSpanning=yes\n" : "");
    pack_put(out, m->icon ? "SetupIconFile=icon.ico\n" : "");
    pack_put(out, m->licence ? "LicenseFile=licence.txt\n" : "");
}

static void write_contents(pack_buffer *out, const pack_plan *plan, const pack_setup *setup) {
    pack_put(out, "\n[Tasks]\nName: desktop; Description: \"Put a shortcut on the &desktop\"\n\n[Files]\n");
    for (size_t i = 0; i < plan->prerequisites.count; i++) {
        if (plan->prerequisites.items[i].installer) {
            PACK_PRINT(out,
                       "Source: \"prerequisites\\%zu\\*\"; DestDir: \"{tmp}\\%zu\"; Flags: dontcopy recursesubdirs\n",
                       i, i);
        }
    }
    PACK_EACH(pack_file, file, setup->files) {
        size_t number = pack_setup_number(setup, file);
        if (file->kind == PACK_FILE) {
            PACK_PRINT(
                out,
                "Source: \"game\\%s\"; DestDir: \"{app}\\%s.setup\\%zu\"; DestName: \"%zu\"; Flags: ignoreversion\n",
                pack_backslashes(file->path), plan->manifest->id, number / PACK_FILES_A_GROUP, number);
        }
    }
    PACK_PRINT(out,
               "Source: \"game.files\"; Flags: dontcopy\n"
               "Source: \"game.files\"; DestDir: \"{app}\\%s.setup\"; Flags: ignoreversion; AfterInstall: PutInPlace\n"
               "\n[Icons]\n",
               plan->manifest->id);
    for (int on_desktop = 0; on_desktop <= 1; on_desktop++) {
        PACK_PRINT(out,
                   "Name: \"{%s}\\{code:ShortcutName}\"; Filename: \"{app}\\%s\"; WorkingDir: \"{app}\\%s\"; "
                   "IconFilename: \"{app}\\%s\"%s\n",
                   on_desktop ? "autodesktop" : "autoprograms", parameter(pack_backslashes(plan->program)),
                   parameter(pack_backslashes(pack_folder_of(plan->program))), parameter(pack_backslashes(setup->icon)),
                   on_desktop ? "; Tasks: desktop" : "");
    }
}

static void write_description(pack_buffer *out, const pack_manifest *m, const pack_setup *setup) {
    const char *constants[][2] = {{"GameId", m->id},
                                  {"GameName", m->name},
                                  {"GameVersion", m->version},
                                  {"Publisher", m->publisher},
                                  {"Title", setup->title},
                                  {"LongTitle", setup->long_title},
                                  {"PlainSaves", PACK_PLAIN_SAVES},
                                  {"IconFile", pack_backslashes(setup->icon)}};
    pack_put(out, "\n[Code]\nconst\n");
    for (size_t i = 0; i < CLI_COUNT(constants); i++) {
        PACK_PRINT(out, "  %s = '%s';\n", constants[i][0], pascal(constants[i][1]));
    }
    pack_put(out, "\nfunction IsOurPublisher(Name: String): Boolean;\nbegin\n  Result := False");
    pack_strings publishers = pack_publishers(m);
    PACK_EACH(pack_string, publisher, publishers) {
        PACK_PRINT(out, " or SameText(Name, '%s')", pascal(*publisher));
    }
    pack_put(out, ";\nend;\n\n");
}

static void write_prerequisite(pack_buffer *out, const pack_prerequisite *p, size_t number) {
    pack_put(out, "  if (Result = '') and not (True");
    PACK_EACH(pack_test, test, p->tests) {
        if (test->file) {
            PACK_PRINT(out, "\n      and HasFile('%s'", pascal(pack_backslashes(test->file)));
        } else {
            PACK_PRINT(out, "\n      and HasValue(%s, '%s', '%s'", pack_is_user_key(test) ? "True" : "False",
                       pascal(pack_subkey(test)), pascal(test->value));
        }
        PACK_PRINT(out, ", %s, '%s')", test->view, pascal(test->minimum));
    }
    if (p->installer) {
        PACK_PRINT(out, ") then\n    Result := RunPrerequisite('%s', '%zu', '%s', '%s');\n", pascal(p->title), number,
                   pascal(pack_backslashes(p->installer)), pascal(p->arguments));
    } else {
        PACK_PRINT(out, ") then\n    Result := ShowLink('%s', '%s');\n", pascal(p->title), pascal(p->link));
    }
}

static void write_script(pack_buffer *out, const pack_plan *plan, const pack_setup *setup, const char *name) {
    write_setup_section(out, plan, setup, name);
    write_contents(out, plan, setup);
    write_description(out, plan->manifest, setup);
    PACK_PRINT(out, "%s\n%s\n%s\n", (const char *)pack_prerequisites_pas, (const char *)pack_files_pas,
               (const char *)pack_setup_pas);
    pack_put(out, "function InstallPrerequisites: String;\nbegin\n  Result := '';\n");
    for (size_t i = 0; i < plan->prerequisites.count; i++) {
        write_prerequisite(out, &plan->prerequisites.items[i], i);
    }
    pack_put(out, "end;\n");
}

bool pack_check_inno(const pack_plan *plan) {
    return pack_setup_check(plan);
}

bool pack_write_inno(pack_stage *stage, const pack_plan *plan) {
    pack_setup setup;
    if (!pack_setup_prepare(plan, &setup)) {
        return false;
    }
    const char *name = pack_text("%s-%s-inno", plan->manifest->id, plan->manifest->version),
               *program = pack_text("%s-setup", name);
    pack_buffer script = {0};
    write_script(&script, plan, &setup, program);
    pack_add_file(&setup.project, pack_buffer_file("setup.iss", &script));
    for (size_t i = 0; i < plan->prerequisites.count; i++) {
        if (plan->prerequisites.items[i].installer) {
            pack_place_files(&setup.project, pack_text("prerequisites/%zu", i), &plan->prerequisites.items[i].files);
        }
    }
    pack_place_files(&setup.project, "game", &setup.files);
    const char *folder = pack_stage_result(stage, name), *iscc = pack_find_program("ISCC");
    iscc = iscc ? iscc : pack_find_program("iscc");
    if (!pack_write_folder(stage, &setup.project, folder)) {
        return false;
    }
    if (!iscc || pack_setup_size(plan) > LARGEST_SINGLE_FILE) {
        cli_warning("%s/setup.iss is not compiled, since %s; open it in Inno Setup 6", name,
                    iscc ? "a game this large makes several files" : "ISCC is not on PATH");
        return true;
    }
    const char *compiled = pack_stage_result(stage, pack_text("%s.exe", program));
    return pack_run(stage, folder, (pack_string[]){iscc, "/Q", "setup.iss", NULL}, "ISCC failed") &&
           (pack_real_path(compiled) || pack_failed(pack_base_name(compiled), "find what ISCC made")) &&
           pack_sign(stage, plan->manifest, compiled);
}
