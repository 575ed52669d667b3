#include "walk.h"

#include "results.h"

typedef struct walker {
    const pack_walk *walk;
    pack_strings exclude, include;    /* expanded */
    const char *root;                 /* real */
    const char *open[PACK_MAX_DEPTH]; /* the real folders above this one, to catch a loop of links */
    pack_files *files;
    pack_omissions *omitted;
} walker;

static bool walk_into(walker *w, const char *path, const char *real, size_t depth);

static bool refuse(const walker *w, const char *path, const char *cause) {
    cli_error_at((cli_place){.file = pack_path(w->walk->folder, path)}, "%s", cause);
    return false;
}

static bool omit(const walker *w, const char *path, const char *reason) {
    *PACK_ADD(*w->omitted) = (pack_omission){path, reason};
    return true;
}

static bool is_manifest(const walker *w, const char *real) {
    return w->walk->manifest && strcmp(real, w->walk->manifest) == 0;
}

static bool is_excluded(const walker *w, const char *path) {
    return pack_is_named(&w->exclude, path) && !pack_is_named(&w->include, path);
}

static bool leads_to_program(const walker *w, const char *path) {
    const char *program = w->walk->program;
    size_t length = strlen(path);
    return program && strncasecmp(program, path, length) == 0 && (program[length] == '/' || !program[length]);
}

static const char *why_private(const walker *w, const char *path, const char *source) {
    bool is_wanted = pack_is_named(&w->include, path) || leads_to_program(w, path);
    if (!is_wanted && w->walk->id && pack_is_package_name(pack_base_name(path), w->walk->id)) {
        return "a package of this game";
    }
    return is_wanted ? NULL : pack_why_private(pack_base_name(path), source);
}

/* A link is as private as what it points to, and as the folders above that. */
static const char *why_target_private(const walker *w, const char *real) {
    const char *reason = NULL;
    for (const char *part = pack_relative(w->root, real); *part && !reason; part = pack_folder_of(part)) {
        reason = why_private(w, part, NULL);
    }
    return reason;
}

static bool add_link(const walker *w, const char *path, const char *real) {
    const char *target = pack_relative(w->root, real);
    for (const char *part = target; *part; part = pack_folder_of(part)) {
        if (strcmp(part, ".") != 0 && (is_excluded(w, part) || is_manifest(w, real))) {
            return refuse(w, path, pack_text("this link points to %s, which is excluded", target));
        }
    }
    const char *way = pack_relative(pack_folder_of(pack_path(w->root, path)), real);
    *PACK_ADD(*w->files) = (pack_file){.path = path, .bytes = way, .kind = PACK_SYMLINK};
    return true;
}

/* A folder that is only there to hold packages is no part of the game. */
static bool add_folder(walker *w, const char *path, const char *real, size_t depth) {
    *PACK_ADD(*w->files) = (pack_file){.path = path, .kind = PACK_FOLDER};
    size_t count = w->files->count;
    if (!walk_into(w, path, real, depth + 1)) {
        return false;
    }
    bool is_output = (w->walk->output && pack_is_within(w->walk->output, real)) || pack_holds_results(real);
    w->files->count -= is_output && w->files->count == count;
    return true;
}

static bool add_entry(walker *w, const char *path, const char *real, size_t depth) {
    pack_status status;
    const char *reason = why_private(w, path, NULL);
    if (reason || is_excluded(w, path)) {
        return omit(w, path, is_excluded(w, path) ? NULL : reason);
    }
    if (path[pack_plain_length(path)]) {
        return refuse(w, path, "this name is not printable UTF-8; rename or exclude the file");
    }
    if (!pack_read_status(real, &status)) {
        return pack_failed(real, "read");
    }
    bool is_link = status.kind == PACK_SYMLINK;
    if (is_link && (!(real = pack_real_path(real)) || !pack_read_status(real, &status))) {
        return refuse(w, path, "this link points to nothing");
    }
    if (!pack_is_within(real, w->root)) {
        return refuse(w, path,
                      pack_text("this link leaves the game's folder, for %s; copy that in or exclude the link", real));
    }
    reason = is_link ? why_target_private(w, real) : NULL;
    if (reason || (status.kind == PACK_FILE && (reason = why_private(w, path, real)))) {
        return omit(w, path, reason);
    }
    if (is_link && w->walk->keeps_links) {
        return add_link(w, path, real);
    }
    if (status.kind == PACK_FOLDER) {
        return add_folder(w, path, real, depth);
    }
    if (status.kind != PACK_FILE) {
        return refuse(w, path, "this is a pipe, a socket or a device, which cannot be packed; exclude it");
    }
    *PACK_ADD(*w->files) =
        (pack_file){.path = path, .source = real, .size = status.size, .is_executable = status.is_executable};
    return true;
}

static bool walk_into(walker *w, const char *path, const char *real, size_t depth) {
    pack_strings names = {0};
    if (depth >= PACK_MAX_DEPTH) {
        return refuse(w, path, "folders are nested more than 64 deep");
    }
    for (size_t i = 0; i < depth; i++) {
        if (strcmp(w->open[i], real) == 0) {
            return refuse(w, path, "this link leads back to a folder above it");
        }
    }
    w->open[depth] = real;
    if (!pack_list_folder(real, &names)) {
        return pack_failed(pack_path(w->walk->folder, path), "list the folder");
    }
    bool is_output = (w->walk->output && strcmp(real, w->walk->output) == 0) || pack_holds_results(real);
    PACK_EACH(pack_string, name, names) {
        const char *inner = pack_path(path, *name), *inner_real = pack_path(real, *name);
        if (is_output && pack_is_result(real, *name)) {
            continue;
        }
        size_t count = w->files->count;
        if (!(is_manifest(w, inner_real) ? omit(w, inner, NULL) : add_entry(w, inner, inner_real, depth))) {
            return false;
        }
        if (is_output && *path && w->files->count > count && !pack_is_named(&w->include, inner)) {
            cli_warning("%s lies in an output folder, but is packed as the game's; name it in 'exclude' or 'include'",
                        inner);
        }
    }
    return true;
}

bool pack_walk_folder(const pack_walk *walk, pack_files *files, pack_omissions *omitted) {
    pack_omissions unwanted = {0};
    walker w = {.walk = walk, .root = pack_real_path(walk->folder), .files = files};
    w.omitted = omitted ? omitted : &unwanted;
    pack_expand_patterns(&walk->exclude, &w.exclude);
    pack_expand_patterns(&walk->include, &w.include);
    return w.root ? walk_into(&w, "", w.root, 0) : pack_failed(walk->folder, "list the folder");
}
