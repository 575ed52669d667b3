/* The tool's manifest makes UTF-8 its code page, so the narrow functions take the packager's paths as they are. */
#include "system.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>

/* Windows counts tenths of a microsecond from 1601. */
#define TICKS_A_SECOND 10000000
#define SECONDS_BEFORE_1970 11644473600

/* Passes a result on, with the cause of a failure in errno. */
static bool checked(bool has_succeeded) {
    if (!has_succeeded) {
        DWORD cause = GetLastError();
        errno = cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ? ENOENT
                : cause == ERROR_ALREADY_EXISTS || cause == ERROR_FILE_EXISTS  ? EEXIST
                : cause == ERROR_DISK_FULL                                     ? ENOSPC
                : cause == ERROR_FILENAME_EXCED_RANGE                          ? ENAMETOOLONG
                                                                               : EACCES;
    }
    return has_succeeded;
}

static HANDLE open_existing(const char *path, DWORD access) {
    HANDLE file = CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return checked(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

bool pack_use_utf8(void) {
    return true;
}

uint32_t pack_upper_case(uint32_t character) {
    WCHAR unit = (WCHAR)character;
    return character <= 0xFFFF && CharUpperBuffW(&unit, 1) ? unit : character;
}

/* Other reparse points, such as OneDrive's files, are not links. */
static bool is_link(const char *path) {
    WIN32_FIND_DATAA found;
    HANDLE search = FindFirstFileA(path, &found);
    return search != INVALID_HANDLE_VALUE && FindClose(search) && IsReparseTagNameSurrogate(found.dwReserved0);
}

bool pack_read_status(const char *path, pack_status *status) {
    WIN32_FILE_ATTRIBUTE_DATA found;
    if (!checked(GetFileAttributesExA(path, GetFileExInfoStandard, &found))) {
        return false;
    }
    uint64_t ticks = (uint64_t)found.ftLastWriteTime.dwHighDateTime << 32 | found.ftLastWriteTime.dwLowDateTime;
    *status = (pack_status){
        .kind = found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && is_link(path) ? PACK_SYMLINK
                : found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY                    ? PACK_FOLDER
                                                                                       : PACK_FILE,
        .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
        .time = (int64_t)(ticks / TICKS_A_SECOND) - SECONDS_BEFORE_1970,
    };
    return true;
}

const char *pack_real_path(const char *path) {
    char real[4 * MAX_PATH];
    HANDLE file = open_existing(*path ? path : ".", 0);
    if (!file) {
        return NULL;
    }
    DWORD length = GetFinalPathNameByHandleA(file, real, sizeof real, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    if (!checked(length > 0 && length < sizeof real)) {
        return NULL;
    }
    const char *whole = pack_swap(real, '\\', '/');
    return strncmp(whole, "//?/UNC/", 8) == 0 ? pack_text("/%s", whole + 7) : whole + strlen("//?/");
}

const char *pack_read_link(const char *path) {
    return pack_real_path(path);
}

bool pack_make_folder(const char *path) {
    return checked(CreateDirectoryA(path, NULL));
}

bool pack_make_link(const char *target, const char *path) {
    return checked(CreateSymbolicLinkA(path, target, 0));
}

/* Removing a second name clears the read-only attribute of the first as well, so such a file gets none. */
bool pack_make_alias(const char *source, const char *path) {
    return !(GetFileAttributesA(source) & FILE_ATTRIBUTE_READONLY) && checked(CreateHardLinkA(path, source, NULL));
}

bool pack_set_mode_and_time(const char *path, unsigned mode, int64_t time) {
    uint64_t ticks = (uint64_t)(time + SECONDS_BEFORE_1970) * TICKS_A_SECOND;
    HANDLE file = open_existing(path, FILE_WRITE_ATTRIBUTES);
    (void)mode;
    if (!file) {
        return false;
    }
    bool is_set = checked(SetFileTime(file, NULL, NULL, &(FILETIME){(DWORD)ticks, (DWORD)(ticks >> 32)}));
    CloseHandle(file);
    return is_set;
}

bool pack_seek(FILE *stream, uint64_t offset) {
    return _fseeki64(stream, (int64_t)offset, SEEK_SET) == 0;
}

bool pack_move(const char *from, const char *to) {
    return checked(MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING));
}

bool pack_remove(const char *path) {
    return RemoveDirectoryA(path) || checked(DeleteFileA(path));
}

void *pack_map(const char *path, size_t size) {
    HANDLE file = open_existing(path, GENERIC_READ);
    if (!file) {
        return NULL;
    }
    HANDLE mapping = CreateFileMappingA(file, NULL, PAGE_READONLY, 0, 0, NULL);
    void *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size) : NULL;
    checked(bytes != NULL);
    CloseHandle(mapping);
    CloseHandle(file);
    return bytes;
}

void pack_unmap(void *bytes, size_t size) {
    (void)size;
    UnmapViewOfFile(bytes);
}

int pack_lock(const char *path) {
    return _sopen(path, _O_RDWR | _O_CREAT | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
}

/* The installers of NSIS and Inno Setup leave PATH alone, so their usual folders are searched too. */
const char *pack_find_program(const char *name) {
    static const char places[] = "%PATH%;%ProgramFiles(x86)%\\NSIS;%ProgramFiles(x86)%\\Inno Setup 6;"
                                 "%LOCALAPPDATA%\\Programs\\Inno Setup 6";
    DWORD size = ExpandEnvironmentStringsA(places, NULL, 0);
    char *folders = pack_allocate(size + 1), path[4 * MAX_PATH];
    ExpandEnvironmentStringsA(places, folders, size + 1);
    DWORD length = SearchPathA(folders, name, ".exe", sizeof path, path, NULL);
    return length > 0 && length < sizeof path ? pack_text("%s", path) : NULL;
}

const char *pack_ask(const char *command) {
    (void)command;
    return "";
}

/* No argument of the packager's holds a quote or ends in a backslash. */
static char *command_line(const char *const *arguments) {
    pack_buffer line = {0};
    for (; *arguments; arguments++) {
        const char *quote = strchr(*arguments, ' ') ? "\"" : "";
        PACK_PRINT(&line, "%s%s%s%s", line.size > 0 ? " " : "", quote, *arguments, quote);
    }
    return line.bytes;
}

bool pack_start(const char *folder, const char *const *arguments, const char *log, pack_process *process) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE output = CreateFileA(log, GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS, 0, NULL);
    if (!checked(output != INVALID_HANDLE_VALUE)) {
        return false;
    }
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = output,
                          .hStdError = output};
    PROCESS_INFORMATION child;
    bool has_started = checked(CreateProcessA(arguments[0], command_line(arguments), NULL, NULL, TRUE, 0, NULL,
                                              pack_swap(folder, '/', '\\'), &start, &child));
    CloseHandle(output);
    if (has_started) {
        CloseHandle(child.hThread);
        *process = (pack_process)child.hProcess;
    }
    return has_started;
}

bool pack_has_ended(pack_process process, bool *has_succeeded) {
    DWORD code = 1;
    if (WaitForSingleObject((HANDLE)process, 10) == WAIT_TIMEOUT) {
        return false;
    }
    *has_succeeded = GetExitCodeProcess((HANDLE)process, &code) && code == 0;
    CloseHandle((HANDLE)process);
    return true;
}

void pack_stop(pack_process process) {
    TerminateProcess((HANDLE)process, 1);
}

#endif
