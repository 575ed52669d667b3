/* The formats that are just the game's files: dir, tar and zip. */
#include "bundle.h"
#include "formats.h"

static const char *plain_name(const pack_plan *plan) {
    return pack_text("%s-%s-%s-%s", plan->manifest->id, plan->manifest->version,
                     plan->system == PACK_WINDOWS ? "windows" : "linux", pack_cpu_name(plan->cpu));
}

/* An entry cannot know where the player will unpack it, so it finds the launcher by its own path, which is %k. */
static void add_icon_and_entry(const pack_plan *plan, pack_files *files) {
    const char *id = plan->manifest->id;
    pack_file icon = plan->icons.items[plan->icons.count - 1].png;
    pack_file entry = pack_text_file(pack_unused_path(files, pack_text("%s.desktop", id), "start-"),
                                     pack_text("%sExec=sh -c \"exec \\\\\"\\\\${0%%%%/*}/%s\\\\\"\" %%k\n",
                                               pack_desktop_entry(plan->manifest), plan->launcher));
    icon.path = pack_unused_path(files, pack_text("%s.png", id), "icon-");
    entry.is_executable = true;
    pack_add_file(files, icon);
    pack_add_file(files, entry);
}

static pack_files list_contents(const pack_plan *plan, const char *format) {
    pack_files files = {0};
    PACK_EACH(pack_prerequisite, prerequisite, plan->prerequisites) {
        cli_warning("a %s installs nothing, so players must get %s another way", format, prerequisite->title);
    }
    PACK_EACH(pack_file, file, plan->files) {
        *PACK_ADD(files) = *file;
    }
    if (plan->system == PACK_LINUX && plan->icons.count > 0) {
        add_icon_and_entry(plan, &files);
    }
    return files;
}

bool pack_write_dir(pack_stage *stage, const pack_plan *plan) {
    pack_files files = list_contents(plan, "dir");
    return pack_write_folder(stage, &files, pack_stage_result(stage, plain_name(plan)));
}

static bool write_bundle(pack_stage *stage, const pack_plan *plan, const char *extension,
                         bool (*make)(const pack_stage *, const pack_files *, const char *)) {
    pack_files contents = list_contents(plan, extension), files = {0};
    pack_place_files(&files, pack_text("%s-%s", plan->manifest->id, plan->manifest->version), &contents);
    return make(stage, &files, pack_stage_result(stage, pack_text("%s.%s", plain_name(plan), extension)));
}

bool pack_write_tar(pack_stage *stage, const pack_plan *plan) {
    return write_bundle(stage, plan, "tar.gz", pack_make_tar_gz);
}

bool pack_write_zip(pack_stage *stage, const pack_plan *plan) {
    return write_bundle(stage, plan, "zip", pack_make_zip);
}
