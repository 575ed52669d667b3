#include "disk.h"

#include "output.h"

#include <dirent.h>
#include <signal.h>

unsigned pack_mode(const pack_file *file) {
    return file->kind == PACK_SYMLINK ? 0777 : file->kind == PACK_FOLDER || file->is_executable ? 0755 : 0644;
}

bool pack_exists(const char *path) {
    pack_status status;
    return pack_read_status(path, &status);
}

bool pack_is_folder(const char *path) {
    pack_status status;
    return pack_read_status(path, &status) && status.kind == PACK_FOLDER;
}

bool pack_list_folder(const char *path, pack_strings *names) {
    DIR *listing = opendir(*path ? path : ".");
    if (!listing) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            *PACK_ADD(*names) = pack_text("%s", entry->d_name);
        }
    }
    closedir(listing);
    if (names->count > 1) {
        qsort(names->items, names->count, sizeof *names->items, pack_compare_strings);
    }
    return true;
}

bool pack_make_folders(const char *path) {
    const char *above = pack_folder_of(path);
    return pack_real_path(path) ||
           (strcmp(above, path) != 0 && pack_make_folders(above) && (pack_make_folder(path) || pack_real_path(path)));
}

void pack_remove_tree(const char *path) {
    pack_strings names = {0};
    if (pack_is_folder(path)) {
        pack_list_folder(path, &names);
    }
    PACK_EACH(pack_string, name, names) {
        pack_remove_tree(pack_path(path, *name));
    }
    pack_remove(path);
}

const char *pack_read_text(const char *path) {
    pack_status status;
    const char *real = pack_real_path(path);
    FILE *stream = real && pack_read_status(real, &status) && status.kind == PACK_FILE ? fopen(real, "rb") : NULL;
    if (!stream) {
        return NULL;
    }
    char *text = pack_allocate((size_t)status.size + 1);
    text[fread(text, 1, (size_t)status.size, stream)] = '\0';
    fclose(stream);
    return text;
}

static volatile sig_atomic_t interruption;

static void on_signal(int number) {
    interruption = number;
}

void pack_defer_signals(void) {
    cli_catch_signals(on_signal);
}

void pack_obey_signal(void) {
    if (interruption) {
        signal(interruption, SIG_DFL);
        raise(interruption);
    }
}

bool pack_is_interrupted(void) {
    return interruption != 0;
}

bool pack_pour(const pack_file *file, pack_meter *meter, pack_sink *sink, void *user) {
    if (!file->source) {
        return file->size == 0 || sink(user, file->bytes, (size_t)file->size);
    }
    FILE *source = fopen(file->source, "rb");
    if (!source) {
        return pack_failed(file->source, "read");
    }
    char piece[1 << 17];
    uint64_t left = file->size;
    size_t size;
    bool ok = true;
    while (ok && (size = fread(piece, 1, sizeof piece, source)) > 0 && size <= left) {
        ok = !interruption && sink(user, piece, size);
        left -= size;
        meter->done += size;
        cli_progress(meter->activity, (double)meter->done / (double)(meter->total + 1));
    }
    if (ok && ferror(source)) {
        ok = pack_failed(file->source, "read");
    } else if (ok && (size > 0 || left > 0)) {
        cli_error_at((cli_place){.file = file->source}, "this file changed while it was being packed");
        ok = false;
    }
    fclose(source);
    return ok;
}

bool pack_into_stream(void *stream, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size;
}
