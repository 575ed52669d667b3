/* A file is written under a temporary name in its own folder, and renamed when it is complete. */
#include "output.h"

#include "guard.h"
#include "paths.h"
#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <windows.h>
#endif

#define MAX_OPEN 8

struct cli_output {
    FILE *stream;
    const char *name;
    char *target, *temporary; /* both null when writing in place, to a device or a pipe */
};

static char *volatile unfinished[MAX_OPEN];

static void remove_unfinished(void) {
    for (size_t i = 0; i < MAX_OPEN; i++) {
        if (unfinished[i]) {
            unlink(unfinished[i]);
        }
    }
}

static void on_signal(int number) {
    remove_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

#ifdef _WIN32

void cli_catch_signals(void (*handler)(int number)) {
    signal(SIGINT, handler);
}

static void give_permissions(int descriptor, const struct stat *existing) {
    (void)descriptor, (void)existing;
}

/* rename() would not replace a file. */
static bool move_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

static bool is_standard_output(const struct stat *file) {
    (void)file;
    return false;
}

#else

void cli_catch_signals(void (*handler)(int number)) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < CLI_COUNT(signals); i++) {
        if (signal(signals[i], SIG_IGN) != SIG_IGN) {
            sigaction(signals[i], &(struct sigaction){.sa_handler = handler}, NULL);
        }
    }
}

static void give_permissions(int descriptor, const struct stat *existing) {
    mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, existing ? existing->st_mode & 0777 : 0666 & ~mask);
}

static bool move_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

static bool is_standard_output(const struct stat *file) {
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev && standard.st_ino == file->st_ino;
}

#endif

static void clean_up_on_any_exit(void) {
    static bool is_set;
    if (!is_set) {
        is_set = true;
        atexit(remove_unfinished);
        cli_catch_signals(on_signal);
    }
}

static void replace_unfinished(const char *old, char *fresh) {
    for (size_t i = 0; i < MAX_OPEN; i++) {
        if (unfinished[i] == old) {
            unfinished[i] = fresh;
            return;
        }
    }
}

/* `existing` is the file being replaced, or null. A link is followed, so that it stays a link. */
static FILE *open_temporary(cli_output *output, const struct stat *existing) {
    static const char pattern[] = ".tassel-XXXXXX";
    output->target = cli_follow_links(output->name);
    if (existing && access(output->target, W_OK) != 0) {
        return NULL;
    }
    size_t folder = (size_t)(cli_base_name(output->target) - output->target);
    char *temporary = cli_allocate(folder + sizeof pattern, 1);
    memcpy(temporary, output->target, folder);
    memcpy(temporary + folder, pattern, sizeof pattern);
    clean_up_on_any_exit();
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        free(temporary);
        return NULL;
    }
    output->temporary = temporary;
    replace_unfinished(NULL, temporary);
    give_permissions(descriptor, existing);
    return fdopen(descriptor, "wb");
}

static bool give_up(cli_output *output) {
    cli_error_at((cli_place){.file = output->name}, "cannot write: %s", strerror(errno));
    cli_output_discard(output);
    return false;
}

cli_output *cli_output_open(const char *path) {
    if (!cli_guard_output(path)) {
        return NULL;
    }
    cli_output *output = cli_allocate(1, sizeof *output);
    struct stat existing;
    bool is_named = path && strcmp(path, "-") != 0;
    bool exists = is_named && stat(path, &existing) == 0;
    output->name = is_named ? path : "<stdout>";
    if (!is_named || (exists && is_standard_output(&existing))) {
        output->stream = stdout;
    } else if (exists && !S_ISREG(existing.st_mode)) {
        output->stream = fopen(path, "wb");
    } else {
        output->stream = open_temporary(output, exists ? &existing : NULL);
    }
    if (!output->stream) {
        give_up(output);
        return NULL;
    }
    return output;
}

FILE *cli_output_stream(const cli_output *output) {
    return output->stream;
}

bool cli_output_commit(cli_output *output) {
    if (fflush(output->stream) != 0 || ferror(output->stream)) {
        return give_up(output);
    }
    FILE *stream = output->stream;
    output->stream = NULL;
    if ((stream != stdout && fclose(stream) != 0) ||
        (output->temporary && !move_over(output->temporary, output->target))) {
        return give_up(output);
    }
    if (output->target) {
        cli_guard_written(output->target);
    }
    cli_output_discard(output);
    return true;
}

bool cli_write_file(const char *path, const void *bytes, size_t size) {
    cli_output *output = cli_output_open(path);
    if (output) {
        fwrite(bytes, 1, size, output->stream);
    }
    return output && cli_output_commit(output);
}

void cli_output_discard(cli_output *output) {
    if (!output) {
        return;
    }
    if (output->stream && output->stream != stdout) {
        fclose(output->stream);
    }
    if (output->temporary) {
        unlink(output->temporary);
        replace_unfinished(output->temporary, NULL);
    }
    free(output->temporary);
    free(output->target);
    free(output);
}
