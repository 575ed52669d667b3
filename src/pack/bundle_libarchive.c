#include "bundle.h"

#include <archive.h>
#include <archive_entry.h>

typedef struct writer {
    const pack_stage *stage;
    struct archive *archive;
    pack_sink *sink;
    void *user;
    bool has_stopped; /* the sink has failed, and its owner will say why; or nothing more is wanted */
} writer;

const char *pack_lacks_for_archives(void) {
    return pack_lacks_for_deflate();
}

static la_ssize_t into_sink(struct archive *archive, void *user, const void *bytes, size_t size) {
    writer *w = user;
    (void)archive;
    w->has_stopped = w->has_stopped || !w->sink(w->user, bytes, size);
    return w->has_stopped ? -1 : (la_ssize_t)size;
}

static bool write_failed(const writer *w) {
    const char *cause = archive_error_string(w->archive);
    if (!w->has_stopped) {
        cli_error_at((cli_place){.file = w->stage->output}, "cannot write: %s", cause ? cause : "libarchive failed");
    }
    return false;
}

static bool into_archive(void *user, const void *bytes, size_t size) {
    const writer *w = user;
    return archive_write_data(w->archive, bytes, size) == (la_ssize_t)size || write_failed(w);
}

/* A tar is in GNU's format, since dpkg refuses pax headers. */
static bool set_format(struct archive *archive, pack_archive kind) {
    return kind == PACK_AR ? archive_write_set_format_ar_bsd(archive) == ARCHIVE_OK
                           : archive_write_set_format_gnutar(archive) == ARCHIVE_OK &&
                                 archive_write_set_options(archive, "hdrcharset=UTF-8") == ARCHIVE_OK;
}

static bool write_entry(writer *w, const pack_file *file, pack_meter *meter) {
    static const unsigned types[] = {[PACK_FILE] = AE_IFREG, [PACK_FOLDER] = AE_IFDIR, [PACK_SYMLINK] = AE_IFLNK};
    struct archive_entry *entry = archive_entry_new();
    if (!entry) {
        pack_out_of_memory();
    }
    archive_entry_update_pathname_utf8(entry, file->path);
    archive_entry_set_mode(entry, (unsigned short)(types[file->kind] | pack_mode(file)));
    archive_entry_set_size(entry, (la_int64_t)file->size);
    archive_entry_set_mtime(entry, (time_t)w->stage->time, 0);
    archive_entry_set_uname(entry, "root");
    archive_entry_set_gname(entry, "root");
    if (file->kind == PACK_SYMLINK) {
        archive_entry_update_symlink_utf8(entry, file->bytes);
    }
    bool ok = archive_write_header(w->archive, entry) == ARCHIVE_OK || write_failed(w);
    archive_entry_free(entry);
    return ok && (file->kind != PACK_FILE || pack_pour(file, meter, into_archive, w));
}

static bool write_entries(writer *w, pack_archive kind, const pack_files *files) {
    pack_meter meter = {kind == PACK_AR ? "writing" : "compressing", 0, pack_total_size(files)};
    if (!set_format(w->archive, kind) || archive_write_set_bytes_per_block(w->archive, 0) != ARCHIVE_OK ||
        archive_write_open(w->archive, w, NULL, into_sink, NULL) != ARCHIVE_OK) {
        return write_failed(w);
    }
    PACK_EACH(pack_file, file, *files) {
        if (!write_entry(w, file, &meter)) {
            return false;
        }
    }
    return archive_write_close(w->archive) == ARCHIVE_OK || write_failed(w);
}

bool pack_pour_archive(const pack_stage *stage, pack_archive kind, const pack_files *files, pack_sink *sink,
                       void *user) {
    writer w = {stage, archive_write_new(), sink, user, false};
    if (!w.archive) {
        pack_out_of_memory();
    }
    bool ok = write_entries(&w, kind, files);
    /* Closing an unfinished tar would first pad its last file to full size. */
    w.has_stopped = true;
    archive_write_free(w.archive);
    return ok;
}
