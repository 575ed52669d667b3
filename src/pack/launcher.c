/* What starts a Linux game: a script, and an entry in the desktop's menu. */
#include "plan.h"

/* An assembly is started by its runtime, which the archives cannot install. */
static const char *start_command(const pack_plan *plan) {
    const pack_module *program = pack_find_module(plan, plan->program);
    const char *file = pack_shell_word(pack_text("./%s", pack_base_name(plan->program)));
    if (!program || !program->binary.is_dotnet) {
        return file;
    }
    return pack_text("%s %s", program->host && program->host->kind == PACK_CORE ? "dotnet" : "mono", file);
}

void pack_add_launcher(pack_plan *plan) {
    pack_buffer script = {0};
    PACK_PRINT(&script,
               "#!/bin/sh\n"
               "# Starts the game in its own folder, from anywhere and through any link.\n"
               "self=$(readlink -f -- \"$0\") && cd -- \"${self%%/*}\"/%s || exit\n",
               pack_shell_word(pack_folder_of(plan->program)));
    if (plan->launcher_folders.count > 0) {
        pack_strings folders = {0};
        PACK_EACH(pack_string, folder, plan->launcher_folders) {
            *PACK_ADD(folders) = pack_text("\"${self%%/*}\"/%s", pack_shell_word(*folder));
        }
        PACK_PRINT(&script, "export LD_LIBRARY_PATH=%s\"${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\"\n",
                   pack_join(&folders, ":"));
    }
    PACK_PRINT(&script, "exec %s \"$@\"\n", start_command(plan));
    plan->launcher = pack_unused_path(&plan->files, pack_text("%s.sh", plan->manifest->id), "start-");
    pack_file launcher = pack_buffer_file(plan->launcher, &script);
    launcher.is_executable = true;
    pack_add_file(&plan->files, launcher);
}

static const char *desktop_text(const char *text) {
    return pack_escape(text, "\\", (pack_string[]){"\\\\"});
}

const char *pack_desktop_entry(const pack_manifest *m) {
    return pack_text("[Desktop Entry]\nType=Application\nName=%s\n%sIcon=%s\nTerminal=false\nCategories=Game;\n",
                     desktop_text(m->name),
                     m->description ? pack_text("Comment=%s\n", desktop_text(m->description)) : "",
                     m->icon ? m->id : "applications-games");
}
