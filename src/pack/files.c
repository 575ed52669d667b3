#include "files.h"

static bool is_same_name(const char *a, const char *b, pack_system system) {
    return (system == PACK_WINDOWS ? strcasecmp(a, b) : strcmp(a, b)) == 0;
}

pack_file *pack_find_file(const pack_files *files, const char *path, pack_system system) {
    PACK_EACH(pack_file, file, *files) {
        if (is_same_name(file->path, path, system)) {
            return file;
        }
    }
    return NULL;
}

const char *pack_find_on_disk(const char *folder, const char *name, pack_system system) {
    pack_strings names = {0};
    if (!PACK_RUNS_ON_WINDOWS && pack_real_path(pack_path(folder, name))) {
        return pack_path(folder, name);
    }
    if (system == PACK_WINDOWS || PACK_RUNS_ON_WINDOWS) {
        pack_list_folder(folder, &names);
    }
    PACK_EACH(pack_string, other, names) {
        if (is_same_name(*other, name, system)) {
            return pack_path(folder, *other);
        }
    }
    return NULL;
}

void pack_add_file(pack_files *files, pack_file file) {
    const char *folder = pack_folder_of(file.path);
    if (*folder && !pack_find_file(files, folder, PACK_LINUX)) {
        pack_add_file(files, (pack_file){.path = folder, .kind = PACK_FOLDER});
    }
    *PACK_ADD(*files) = file;
}

bool pack_add_from_disk(pack_files *files, const char *path, const char *source) {
    pack_status status;
    const char *real = pack_real_path(source);
    if (!real || !pack_read_status(real, &status)) {
        return pack_failed(source, "read");
    }
    if (status.kind != PACK_FILE) {
        cli_error_at((cli_place){.file = source}, "this is not a file");
        return false;
    }
    pack_add_file(files, (pack_file){.path = path, .source = real, .size = status.size});
    return true;
}

pack_file pack_text_file(const char *path, const char *text) {
    return (pack_file){.path = path, .bytes = text, .size = strlen(text)};
}

pack_file pack_buffer_file(const char *path, const pack_buffer *buffer) {
    return (pack_file){.path = path, .bytes = buffer->bytes, .size = buffer->size};
}

void pack_place_files(pack_files *files, const char *folder, const pack_files *placed) {
    pack_add_file(files, (pack_file){.path = folder, .kind = PACK_FOLDER});
    PACK_EACH(pack_file, file, *placed) {
        pack_file *moved = PACK_ADD(*files);
        *moved = *file;
        moved->path = pack_path(folder, file->path);
    }
}

const char *pack_unused_path(const pack_files *files, const char *path, const char *prefix) {
    while (pack_find_file(files, path, PACK_WINDOWS)) {
        path = pack_path(pack_folder_of(path), pack_text("%s%s", prefix, pack_base_name(path)));
    }
    return path;
}

uint64_t pack_total_size(const pack_files *files) {
    uint64_t size = 0;
    PACK_EACH(pack_file, file, *files) {
        size += file->size;
    }
    return size;
}
