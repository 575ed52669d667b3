#include "results.h"

/* It has a file for each result, with a line for each thing in that: a fingerprint, a space and a path. */
#define RECORDS ".made-by-tassel"

#define KEPT ".kept"

bool pack_is_stage(const char *path) {
    return pack_matches(pack_base_name(path), PACK_STAGE_PREFIX "*") && pack_exists(pack_path(path, PACK_STAGE_LOCK));
}

bool pack_holds_results(const char *folder) {
    return pack_exists(pack_path(folder, RECORDS));
}

bool pack_is_result(const char *folder, const char *name) {
    const char *recorded = pack_matches(name, "*" KEPT " *" KEPT "-*") ? pack_stem(name) : name;
    return strcmp(name, RECORDS) == 0 || pack_is_stage(pack_path(folder, name)) ||
           pack_exists(pack_path(pack_path(folder, RECORDS), recorded));
}

bool pack_is_package_name(const char *name, const char *id) {
    static const char endings[] = "-[0-9]*-linux-[ax][0-9r]*[0-9] -[0-9]*-windows-[ax][0-9r]*[0-9] -[0-9]*-inno "
                                  "-[0-9]*-linux-*.tar.gz -[0-9]*-windows-*.tar.gz -[0-9]*-linux-*.zip "
                                  "-[0-9]*-windows-*.zip -[0-9]*-setup.exe _[0-9]*_*.deb";
    return strncmp(name, id, strlen(id)) == 0 && pack_matches(name + strlen(id), endings);
}

/* ---- Records ---- */

/* This only has to notice a change, so one multiplication a word will do. */
static bool into_hash(void *user, const void *bytes, size_t size) {
    uint64_t hash = *(uint64_t *)user;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
        hash ^= hash >> 32;
    }
    *(uint64_t *)user = hash;
    return true;
}

/* The line for `path` under `root`, or null if it cannot be read. */
static const char *describe(const char *root, const char *path, pack_status *status) {
    const char *source = pack_path(root, path);
    if (!pack_read_status(source, status) || status->kind == PACK_SPECIAL) {
        return NULL;
    }
    if (status->kind == PACK_FOLDER) {
        return pack_text("folder %s", path);
    }
    const char *target = status->kind == PACK_SYMLINK ? pack_read_link(source) : NULL;
    pack_file file = target ? pack_text_file(path, target) : (pack_file){.source = source, .size = status->size};
    uint64_t hash = file.size;
    bool is_read = pack_pour(&file, &(pack_meter){"checking", 0, file.size}, into_hash, &hash);
    return is_read ? pack_text("%016llx %s", (unsigned long long)hash, path) : NULL;
}

static bool make_record(const char *root, const char *path, pack_strings *record) {
    pack_status status;
    pack_strings names = {0};
    const char *line = describe(root, path, &status);
    if (!line || (status.kind == PACK_FOLDER && !pack_list_folder(pack_path(root, path), &names))) {
        return false;
    }
    *PACK_ADD(*record) = line;
    PACK_EACH(pack_string, name, names) {
        if (!make_record(root, pack_path(path, *name), record)) {
            return false;
        }
    }
    return true;
}

static bool write_record(const char *path, const pack_strings *record) {
    const char *text = pack_join(record, "\n");
    FILE *stream = pack_make_folders(pack_folder_of(path)) ? fopen(path, "wb") : NULL;
    bool is_written = stream && fputs(text, stream) >= 0;
    return (stream && fclose(stream) == 0 && is_written) || pack_failed(path, "write");
}

/* ---- Replacing ---- */

typedef struct replacement {
    const char *target, *kept; /* the new result, and the old one that has been moved aside */
    pack_strings made;         /* the lines of both records, sorted */
    bool has_record;           /* of the old one */
} replacement;

/* With no record to go by, a file of the packer's is known by its time. */
static bool is_own(const replacement *r, const char *line, const pack_status *status) {
    return line && (bsearch(&line, r->made.items, r->made.count, sizeof line, pack_compare_strings) ||
                    (!r->has_record && status->kind == PACK_FILE && status->time == PACK_DEFAULT_TIME));
}

/* Deletes what the packer made. The rest stays in NAME.kept, so that the new result holds the package and no more. */
static void sort_out(const replacement *r, const char *path) {
    const char *old = pack_path(r->kept, path);
    pack_status status = {.kind = PACK_SPECIAL};
    pack_strings names = {0};
    bool is_made = is_own(r, describe(r->kept, path, &status), &status);
    if (status.kind == PACK_FOLDER && (is_made || !r->has_record) && pack_list_folder(old, &names) && names.count > 0) {
        PACK_EACH(pack_string, name, names) {
            sort_out(r, pack_path(path, *name));
        }
        pack_remove(old);
    } else if (is_made) {
        pack_remove(old);
    }
}

/* The old result waits beside the new one, and not in the stage, so that a run that is killed here loses nothing. */
static bool replace(replacement *r, const char *fresh) {
    r->kept = pack_text("%s" KEPT, r->target);
    for (unsigned number = 2; pack_exists(r->kept); number++) {
        r->kept = pack_text("%s" KEPT "-%u", r->target, number);
    }
    if (!pack_move(r->target, r->kept)) {
        return pack_failed(r->target, "replace");
    }
    if (!pack_move(fresh, r->target)) {
        pack_failed(r->target, "write");
        pack_move(r->kept, r->target);
        return false;
    }
    qsort(r->made.items, r->made.count, sizeof *r->made.items, pack_compare_strings);
    sort_out(r, "");
    if (pack_exists(r->kept)) {
        cli_warning("what is not on record as tassel's, or has changed since, was moved from %s to %s", r->target,
                    r->kept);
    }
    return true;
}

bool pack_put_result(const char *fresh, const char *output) {
    const char *name = pack_base_name(fresh), *record_path = pack_path(pack_path(output, RECORDS), name);
    const char *old_record = pack_read_text(record_path);
    replacement r = {.target = pack_path(output, name), .has_record = old_record != NULL};
    pack_strings record = {0};
    if (!make_record(fresh, "", &record)) {
        return false;
    }
    r.made = pack_words(pack_text("%s\n%s", old_record ? old_record : "", pack_join(&record, "\n")), "\n");
    if (pack_exists(r.target) ? !replace(&r, fresh) : !pack_move(fresh, r.target) && !pack_failed(r.target, "write")) {
        return false;
    }
    return write_record(record_path, &record);
}
