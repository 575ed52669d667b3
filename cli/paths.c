#include "paths.h"

#include "core/text.h"
#include "text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <direct.h>
#include <io.h>
#include <windows.h>
#define SEPARATORS "/\\"
#define mkdir(path, mode) _mkdir(path)
#else
#define SEPARATORS "/"
#endif

const char *cli_base_name(const char *path) {
    for (const char *separator; (separator = strpbrk(path, SEPARATORS)) != NULL;) {
        path = separator + 1;
    }
    return path;
}

const char *cli_extension(const char *path) {
    const char *name = cli_base_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

bool cli_exists(const char *path) {
    struct stat about;
    return stat(path, &about) == 0;
}

bool cli_is_folder(const char *path) {
    /* Windows finds nothing at a path that ends in a separator. */
    char *inside = cli_string("%s/.", path);
    struct stat about;
    bool is_folder = *path && stat(inside, &about) == 0 && S_ISDIR(about.st_mode);
    free(inside);
    return is_folder;
}

#ifdef _WIN32

char *cli_follow_links(const char *path) {
    return cli_string("%s", path);
}

/* The C library gives every file the inode 0. */
static char *handle_identity(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about)) {
        return NULL;
    }
    return cli_string("%lx:%lx:%lx", about.dwVolumeSerialNumber, about.nFileIndexHigh, about.nFileIndexLow);
}

char *cli_file_identity(const char *path) {
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    char *identity = handle_identity(file);
    CloseHandle(file);
    return identity;
}

char *cli_stream_identity(int descriptor) {
    return handle_identity((HANDLE)_get_osfhandle(descriptor));
}

#else

/* As many as Linux follows. */
#define MAX_LINKS 40

char *cli_follow_links(const char *path) {
    char *reached = cli_string("%s", path), target[PATH_MAX];
    for (int i = 0; i < MAX_LINKS; i++) {
        ssize_t length = readlink(reached, target, sizeof target);
        if (length <= 0) {
            break;
        }
        int folder = *target == '/' ? 0 : (int)(cli_base_name(reached) - reached);
        char *next = cli_string("%.*s%.*s", folder, reached, (int)length, target);
        free(reached);
        reached = next;
    }
    return reached;
}

static char *inode_identity(const struct stat *about) {
    if (!S_ISREG(about->st_mode) && !S_ISDIR(about->st_mode)) {
        return NULL;
    }
    return cli_string("%jx:%jx", (uintmax_t)about->st_dev, (uintmax_t)about->st_ino);
}

char *cli_file_identity(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 ? inode_identity(&about) : NULL;
}

char *cli_stream_identity(int descriptor) {
    struct stat about;
    return fstat(descriptor, &about) == 0 ? inode_identity(&about) : NULL;
}

#endif

char *cli_entry_identity(const char *path) {
    char *target = cli_follow_links(path);
    const char *name = cli_base_name(target);
    char *folder_path = cli_string("%.*s.", (int)(name - target), target), *folder = cli_file_identity(folder_path);
    char *identity = folder ? cli_string("%s/%s", folder, name) : NULL;
#if defined(_WIN32) || defined(__APPLE__)
    /* Their file systems ignore case. */
    for (char *at = identity; at && *at; at++) {
        *at = tsli_small_letter(*at);
    }
#endif
    free(folder);
    free(folder_path);
    free(target);
    return identity;
}

bool cli_make_folder(const char *path) {
    char *above = cli_string("%s", path);
    int cause = ENOTDIR;
    for (size_t length = 0; path[length];) {
        length += strspn(path + length, SEPARATORS);
        length += strcspn(path + length, SEPARATORS);
        above[length] = '\0';
        if (mkdir(above, 0777) != 0 && errno != EEXIST) {
            cause = errno;
        }
        above[length] = path[length];
    }
    free(above);
    if (!cli_is_folder(path)) {
        cli_error_at((cli_place){.file = path}, "cannot make this folder: %s", strerror(cause));
        return false;
    }
    return true;
}
