/* Runs the manifest's `sign` command. It goes into a script, which makensis can call too. File names reach it through
 * variables, so the shell never reads them as code. */
#include "formats.h"

#define SCRIPT (PACK_RUNS_ON_WINDOWS ? "sign.cmd" : "sign.sh")

/* The author may have put quotes around a placeholder, and the variable brings its own. */
static const char *fill_in(const char *command, const char *placeholder, const char *variable) {
    const char *value = pack_text(PACK_RUNS_ON_WINDOWS ? "\"%%%s%%\"" : "\"$%s\"", variable);
    command = pack_replace(command, pack_text("\"%s\"", placeholder), placeholder);
    command = pack_replace(command, pack_text("'%s'", placeholder), placeholder);
    return pack_replace(command, placeholder, value);
}

static const char *script_for(const pack_manifest *manifest) {
    const char *folder = pack_real_path(pack_folder_of(manifest->path)), *command = manifest->sign;
    command = strstr(command, "{file}") ? command : pack_text("%s {file}", command);
    command = fill_in(fill_in(command, "{file}", "TASSEL_FILE"), "{out}", "TASSEL_OUT");
    if (PACK_RUNS_ON_WINDOWS) {
        return pack_text(
            "@chcp 65001 >nul\r\n@echo off\r\nset \"TASSEL_FILE=%%~f1\"\r\nset \"TASSEL_OUT=%%~f1.exe\"\r\n"
            "cd /d \"%s\"\r\ncall %s\r\nif not %%errorlevel%% == 0 exit /b 1\r\n"
            "if exist \"%%TASSEL_OUT%%\" move /y \"%%TASSEL_OUT%%\" \"%%TASSEL_FILE%%\" >nul\r\n",
            pack_escape(folder, "/%", (pack_string[]){"\\", "%%"}), command);
    }
    return pack_text("TASSEL_FILE=$(readlink -f -- \"$1\") && TASSEL_OUT=$TASSEL_FILE.exe && cd %s || exit\n"
                     "(\n%s\n) || exit\n"
                     "[ ! -e \"$TASSEL_OUT\" ] || mv -f -- \"$TASSEL_OUT\" \"$TASSEL_FILE\"\n",
                     pack_shell_word(folder), command);
}

const char *pack_sign_command(void) {
    return PACK_RUNS_ON_WINDOWS ? "cmd /c ..\\sign.cmd" : "/bin/sh ../sign.sh";
}

bool pack_sign(pack_stage *stage, const pack_manifest *manifest, const char *path) {
    const char *in_sh[] = {"/bin/sh", SCRIPT, pack_base_name(path), NULL};
    const char *in_cmd[] = {getenv("COMSPEC"), "/c", SCRIPT, pack_base_name(path), NULL};
    const char *const *commands[] = {in_sh, in_cmd};
    pack_binary signed_file;
    if (!manifest->sign) {
        return true;
    }
    if (!pack_run(stage, stage->root, commands[PACK_RUNS_ON_WINDOWS], "the 'sign' command failed") ||
        !pack_binary_read(path, &signed_file)) {
        return false;
    }
    if (!signed_file.is_signed) {
        cli_error("the 'sign' command left no signature; it must sign {file} in place, or write the result to {out}");
    }
    return signed_file.is_signed;
}

bool pack_sign_binaries(pack_stage *stage, pack_plan *plan) {
    if (plan->system != PACK_WINDOWS || !plan->manifest->sign) {
        return true;
    }
    pack_file script = pack_text_file(SCRIPT, script_for(plan->manifest));
    if (!pack_write_file(stage, &script, pack_path(stage->root, SCRIPT), NULL)) {
        return false;
    }
    PACK_EACH(pack_module, module, plan->modules) {
        pack_file *file = module->source ? pack_find_file(&plan->files, module->path, PACK_LINUX) : NULL;
        if (!file || module->binary.is_signed || !pack_matches(module->path, "*.exe *.dll")) {
            continue;
        }
        if (module->binary.overlay == PACK_OTHER_OVERLAY) {
            cli_warning("%s is not signed, since a signature would follow the data that it may read from its end; "
                        "keep that data in a file of its own",
                        module->path);
        } else if (!pack_stage_copy(stage, file) || !pack_sign(stage, plan->manifest, file->source) ||
                   !pack_measure(file)) {
            return false;
        }
    }
    return true;
}
