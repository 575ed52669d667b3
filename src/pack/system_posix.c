#include "system.h"

#ifndef _WIN32

#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wctype.h>

bool pack_use_utf8(void) {
    const char *locale = setlocale(LC_CTYPE, "C.UTF-8");
    locale = locale ? locale : setlocale(LC_CTYPE, "en_US.UTF-8");
    /* makensis crashes on a name that is not ASCII unless its locale is UTF-8. */
    return locale && setenv("LC_ALL", locale, 1) == 0;
}

uint32_t pack_upper_case(uint32_t character) {
    return (uint32_t)towupper((wint_t)character);
}

bool pack_read_status(const char *path, pack_status *status) {
    struct stat found;
    if (lstat(path, &found) != 0) {
        return false;
    }
    pack_kind kind = S_ISREG(found.st_mode)   ? PACK_FILE
                     : S_ISDIR(found.st_mode) ? PACK_FOLDER
                     : S_ISLNK(found.st_mode) ? PACK_SYMLINK
                                              : PACK_SPECIAL;
    *status = (pack_status){kind, (uint64_t)found.st_size, found.st_mtime, (found.st_mode & 0111) != 0};
    return true;
}

const char *pack_real_path(const char *path) {
    char real[PATH_MAX];
    return realpath(*path ? path : ".", real) ? pack_copy(real, strlen(real)) : NULL;
}

const char *pack_read_link(const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length >= 0 ? pack_copy(target, (size_t)length) : NULL;
}

bool pack_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool pack_make_link(const char *target, const char *path) {
    return symlink(target, path) == 0;
}

bool pack_make_alias(const char *source, const char *path) {
    return pack_make_link(source, path);
}

bool pack_set_mode_and_time(const char *path, unsigned mode, int64_t time) {
    const struct timespec times[] = {{.tv_sec = (time_t)time}, {.tv_sec = (time_t)time}};
    /* Some disks have no modes. */
    chmod(path, (mode_t)mode);
    return utimensat(AT_FDCWD, path, times, 0) == 0;
}

bool pack_seek(FILE *stream, uint64_t offset) {
    return fseeko(stream, (off_t)offset, SEEK_SET) == 0;
}

bool pack_move(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool pack_remove(const char *path) {
    return remove(path) == 0;
}

void *pack_map(const char *path, size_t size) {
    int file = open(path, O_RDONLY);
    if (file < 0) {
        return NULL;
    }
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void pack_unmap(void *bytes, size_t size) {
    munmap(bytes, size);
}

int pack_lock(const char *path) {
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0) {
        close(file);
        return -1;
    }
    return file;
}

const char *pack_find_program(const char *name) {
    const char *variable = getenv("PATH");
    pack_strings folders = pack_words(variable ? variable : "", ":");
    PACK_EACH(pack_string, folder, folders) {
        const char *real = pack_real_path(*folder), *path = real ? pack_path(real, name) : NULL;
        struct stat found;
        if (path && access(path, X_OK) == 0 && stat(path, &found) == 0 && S_ISREG(found.st_mode)) {
            return path;
        }
    }
    return NULL;
}

const char *pack_ask(const char *command) {
    pack_buffer answer = {0};
    char piece[4096];
    FILE *stream = popen(pack_text("%s 2>/dev/null", command), "r"); /* NOLINT(cert-env33-c): callers quote it */
    if (stream) {
        for (size_t size; (size = fread(piece, 1, sizeof piece, stream)) > 0;) {
            pack_put_bytes(&answer, piece, size);
        }
        pclose(stream);
    }
    return answer.bytes ? answer.bytes : "";
}

bool pack_start(const char *folder, const char *const *arguments, const char *log, pack_process *process) {
    PACK_LIST(char *) writable = {0};
    for (; *arguments; arguments++) {
        *PACK_ADD(writable) = pack_text("%s", *arguments);
    }
    *PACK_ADD(writable) = NULL;
    int output = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output < 0) {
        return false;
    }
    *process = fork();
    if (*process == 0) {
        const char *program = writable.items[0];
        if (program && dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 && chdir(folder) == 0) {
            execv(program, writable.items);
        }
        perror(program);
        _exit(127);
    }
    close(output);
    return *process > 0;
}

bool pack_has_ended(pack_process process, bool *has_succeeded) {
    int status = -1;
    usleep(5000);
    bool has_ended = waitpid((pid_t)process, &status, WNOHANG) != 0;
    *has_succeeded = status == 0;
    return has_ended;
}

void pack_stop(pack_process process) {
    kill((pid_t)process, SIGTERM);
}

#endif
