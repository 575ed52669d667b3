#include "stage.h"

#include "results.h"

#include <errno.h>
#include <unistd.h>

/* The lock goes last, so that a stage is known for one until it is empty. */
static void remove_stage(const char *path, int lock) {
    pack_strings names = {0};
    pack_list_folder(path, &names);
    PACK_EACH(pack_string, name, names) {
        if (strcmp(*name, PACK_STAGE_LOCK) != 0) {
            pack_remove_tree(pack_path(path, *name));
        }
    }
    if (lock >= 0) {
        close(lock);
    }
    pack_remove_tree(path);
}

static void remove_abandoned_stages(const char *output) {
    pack_strings names = {0};
    pack_list_folder(output, &names);
    PACK_EACH(pack_string, name, names) {
        const char *path = pack_path(output, *name);
        int lock = pack_is_folder(path) && pack_is_stage(path) ? pack_lock(pack_path(path, PACK_STAGE_LOCK)) : -1;
        if (lock >= 0) {
            remove_stage(path, lock);
        }
    }
}

bool pack_stage_open(pack_stage *stage, const char *output, int64_t time) {
    *stage = (pack_stage){.output = output, .time = time, .lock = -1};
    pack_defer_signals();
    for (const char *path = output; *path && !pack_real_path(path); path = pack_folder_of(path)) {
        stage->created = path;
    }
    if (!pack_make_folders(output)) {
        return pack_failed(output, "write");
    }
    remove_abandoned_stages(output);
    for (long number = (long)getpid(); !stage->root; number++) {
        const char *root = pack_text("%s/" PACK_STAGE_PREFIX "%ld", output, number);
        if (pack_make_folder(root)) {
            stage->root = pack_real_path(root);
        } else if (errno != EEXIST) {
            return pack_failed(output, "write");
        }
    }
    /* A disk that has no locks cannot give one to the run that would clean this stage up either. */
    stage->lock = pack_lock(pack_path(stage->root, PACK_STAGE_LOCK));
    return true;
}

const char *pack_stage_result(pack_stage *stage, const char *name) {
    *PACK_ADD(stage->results) = name;
    return pack_path(stage->root, name);
}

const char *pack_stage_scratch(pack_stage *stage) {
    return pack_text("%s/_%u", stage->root, stage->scratches++);
}

static bool may_replace(const pack_stage *stage, const char *name, const pack_strings *sources) {
    const char *target = pack_path(pack_folder_of(stage->root), name), *fault = NULL;
    PACK_EACH(pack_string, source, *sources) {
        fault = pack_is_within(*source, target) ? "this would replace the game's own files; choose another -o" : fault;
    }
    if (pack_exists(target) && pack_is_folder(target) != pack_is_folder(pack_path(stage->root, name))) {
        fault = "something else has this name already";
    }
    if (fault) {
        cli_error_at((cli_place){.file = pack_path(stage->output, name)}, "%s", fault);
    }
    return !fault;
}

bool pack_stage_commit(pack_stage *stage, const pack_strings *sources) {
    PACK_EACH(pack_string, name, stage->results) {
        if (pack_is_interrupted() || !may_replace(stage, *name, sources)) {
            return false;
        }
    }
    PACK_EACH(pack_string, name, stage->results) {
        if (!pack_put_result(pack_path(stage->root, *name), stage->output)) {
            return false;
        }
    }
    stage->created = NULL;
    return true;
}

void pack_stage_close(pack_stage *stage) {
    cli_progress_end();
    if (stage->root) {
        remove_stage(stage->root, stage->lock);
    }
    for (const char *path = stage->output; stage->created && *path && pack_is_within(path, stage->created);
         path = pack_folder_of(path)) {
        pack_remove(path);
    }
    pack_obey_signal();
}

/* ---- Writing ---- */

FILE *pack_create(const pack_stage *stage, const char *path) {
    /* On a disk that ignores case, two files of a Linux game may come to the same name. */
    errno = EEXIST;
    FILE *stream = pack_exists(path) ? NULL : fopen(path, "wb");
    if (!stream) {
        pack_failed(stage->output, pack_text("write %s", pack_base_name(path)));
    }
    return stream;
}

bool pack_finish(const pack_stage *stage, FILE *stream, bool ok) {
    int cause = errno;
    bool is_whole = !ferror(stream);
    if (fclose(stream) == 0 && is_whole) {
        return ok;
    }
    errno = is_whole ? errno : cause;
    return pack_failed(stage->output, "write");
}

bool pack_write_file(const pack_stage *stage, const pack_file *file, const char *path, pack_meter *meter) {
    if (file->kind != PACK_FILE) {
        bool made = file->kind == PACK_FOLDER ? pack_make_folder(path) : pack_make_link(file->bytes, path);
        return made || pack_failed(stage->output, pack_text("write %s", file->path));
    }
    FILE *stream = pack_create(stage, path);
    return stream && pack_finish(stage, stream, pack_pour(file, meter, pack_into_stream, stream)) &&
           (pack_set_mode_and_time(path, pack_mode(file), stage->time) || pack_failed(stage->output, "write"));
}

bool pack_write_folder(const pack_stage *stage, const pack_files *files, const char *folder) {
    pack_meter meter = {"copying", 0, pack_total_size(files)};
    if (!pack_make_folder(folder)) {
        return pack_failed(stage->output, "write");
    }
    PACK_EACH(pack_file, file, *files) {
        if (!pack_write_file(stage, file, pack_path(folder, file->path), &meter)) {
            return false;
        }
    }
    return true;
}

bool pack_stage_copy(pack_stage *stage, pack_file *file) {
    const char *extension = pack_matches(file->path, "*.exe")   ? ".exe"
                            : pack_matches(file->path, "*.dll") ? ".dll"
                                                                : "";
    const char *copy = pack_text("%s%s", pack_stage_scratch(stage), extension);
    bool ok = pack_write_file(stage, file, copy, &(pack_meter){"copying", 0, file->size});
    file->source = copy;
    return ok;
}

bool pack_measure(pack_file *file) {
    pack_status status;
    if (!pack_read_status(file->source, &status)) {
        return pack_failed(file->source, "read");
    }
    file->size = status.size;
    return true;
}

/* ---- Other programs ---- */

static bool run_logged(const char *folder, const char *const *arguments, const char *log) {
    const char *progress = pack_path(folder, PACK_PROGRESS_FILE);
    pack_process process;
    pack_status marks;
    bool has_succeeded = false;
    if (!pack_start(folder, arguments, log, &process)) {
        return pack_failed(arguments[0], "start");
    }
    while (!pack_has_ended(process, &has_succeeded)) {
        if (pack_is_interrupted()) {
            pack_stop(process);
        } else if (pack_read_status(progress, &marks)) {
            cli_progress("compressing", (double)marks.size / 100);
        }
    }
    return has_succeeded;
}

bool pack_run(pack_stage *stage, const char *folder, const char *const *arguments, const char *failure) {
    const char *log = pack_stage_scratch(stage);
    bool ok = run_logged(folder, arguments, log);
    if (!ok && !pack_is_interrupted()) {
        const char *said = pack_read_text(log);
        cli_error("%s; if it gives no reason below, see whether %s is full", failure, stage->output);
        fputs(said ? said : "", stderr);
    }
    return ok;
}
