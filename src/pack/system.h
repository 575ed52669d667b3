/* What the packager asks of the system that it runs on, which system_posix.c and system_windows.c each answer. Unlike
 * the rest of the packager, these fail quietly and leave the cause in errno. */
#ifndef TASSEL_PACK_SYSTEM_H
#define TASSEL_PACK_SYSTEM_H

#include "base.h"

#ifdef _WIN32
#define PACK_RUNS_ON_WINDOWS true
#else
#define PACK_RUNS_ON_WINDOWS false
#endif

/* ---- Text ---- */

/* Makes names UTF-8 whatever the user's locale, here and in the programs that the packager starts. */
bool pack_use_utf8(void);
uint32_t pack_upper_case(uint32_t character);

/* ---- Files ---- */

typedef enum pack_kind { PACK_FILE, PACK_FOLDER, PACK_SYMLINK, PACK_SPECIAL } pack_kind;

typedef struct pack_status {
    pack_kind kind;
    uint64_t size;
    int64_t time; /* of its last change, in seconds since 1970 */
    bool is_executable;
} pack_status;

/* Describes a link itself, and not what it points to. */
bool pack_read_status(const char *path, pack_status *status);

/* The whole path with links resolved, or null if there is no such file. */
const char *pack_real_path(const char *path);

/* What a link holds, or null. */
const char *pack_read_link(const char *path);

bool pack_make_folder(const char *path);
bool pack_make_link(const char *target, const char *path);

/* Gives a file a second name without copying it. Not every disk can. */
bool pack_make_alias(const char *source, const char *path);

bool pack_set_mode_and_time(const char *path, unsigned mode, int64_t time);

bool pack_seek(FILE *stream, uint64_t offset);

/* Replaces a file that is at `to`. */
bool pack_move(const char *from, const char *to);

/* Removes a file, a link or an empty folder. */
bool pack_remove(const char *path);

/* Shows a file that is not empty in memory, to be read, or returns null. */
void *pack_map(const char *path, size_t size);
void pack_unmap(void *bytes, size_t size);

/* Makes the file if need be, and holds it until the descriptor is closed or the process ends. Returns a negative
 * number if another process holds it. */
int pack_lock(const char *path);

/* ---- Programs ---- */

/* The whole path of an installed program, or null. */
const char *pack_find_program(const char *name);

/* What a shell command prints, whether or not it succeeds. Only Linux has programs to ask, so Windows gives "". */
const char *pack_ask(const char *command);

typedef intptr_t pack_process;

/* Starts `arguments`, which end with a null, in `folder`, with all of its output going to the file `log`. */
bool pack_start(const char *folder, const char *const *arguments, const char *log, pack_process *process);

/* Waits for a moment, and tells whether the process has ended. */
bool pack_has_ended(pack_process process, bool *has_succeeded);
void pack_stop(pack_process process);

#endif
