/* tassel pack beside 7z and pigz on a mixed game folder, and its NSIS installer of many small files. */
#include "support/bench.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 3, FOLDERS = 20, SMALL_FILES = 10000, LARGEST_FILE = 24 << 20 };

typedef struct command {
    const char *line, *result;
    double megabytes; /* the most memory that any round took */
} command;

static double run(void *user) {
    command *c = user;
    struct rusage usage = {0};
    int status = -1;
    if (c->result) {
        remove(c->result);
    }
    double started = bench_now();
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", c->line, (char *)NULL);
        _exit(127);
    }
    bench_require(child > 0 && wait4(child, &status, 0, &usage) == child && status == 0, c->line);
    double megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
    c->megabytes = megabytes > c->megabytes ? megabytes : c->megabytes;
    return bench_now() - started;
}

static void shell(const char *line) {
    run(&(command){.line = line});
}

static double megabytes_of(const char *path) {
    struct stat status = {0};
    bench_require(stat(path, &status) == 0, path);
    return (double)status.st_size / 1e6;
}

/* ---- The game ---- */

static uint32_t next_random(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33);
}

typedef void filler(uint8_t *bytes, size_t size);

/* Music, pictures and video are compressed already. */
static void fill_compressed(uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)next_random();
    }
}

/* Samples of 16 bits that wander, as in sound effects and meshes. */
static void fill_samples(uint8_t *bytes, size_t size) {
    uint32_t level = 0;
    for (size_t i = 0; i < size; i++) {
        level += i % 2 == 0 ? next_random() % 64 - 32 : 0;
        bytes[i] = (uint8_t)(level >> 8 * (i % 2));
    }
}

/* Rows that mostly repeat the one above, as in raw textures and tile maps. */
static void fill_rows(uint8_t *bytes, size_t size) {
    enum { ROW = 1024 };
    for (size_t i = 0; i < size; i++) {
        bytes[i] = i >= ROW && next_random() % 16 != 0 ? bytes[i - ROW] : (uint8_t)next_random();
    }
}

/* Levels and scripts. */
static void fill_text(uint8_t *bytes, size_t size) {
    static const char *const kinds[] = {"crate", "door", "lamp", "guard", "coin", "ladder", "switch", "spring"};
    for (size_t at = 0; at < size;) {
        char line[96];
        uint32_t random = next_random();
        size_t length =
            (size_t)snprintf(line, sizeof line, "  {\"kind\": \"%s\", \"x\": %u, \"y\": %u, \"layer\": %u},\n",
                             kinds[random % 8], random / 8 % 4096, random / 32768 % 512, random >> 29);
        length = length < size - at ? length : size - at;
        memcpy(bytes + at, line, length);
        at += length;
    }
}

/* Each file has from half of `size` to all of it. */
static void make_files(const char *game, filler *fill, unsigned count, size_t size) {
    static unsigned number;
    uint8_t *bytes = malloc(size);
    bench_require(bytes != NULL, "memory for a file");
    for (; bytes && count > 0; count--, number++) {
        char path[64];
        size_t length = size - next_random() % (size / 2);
        fill(bytes, length);
        snprintf(path, sizeof path, "%s/%u", game, number % FOLDERS);
        mkdir(path, 0777);
        snprintf(path, sizeof path, "%s/%u/%u.dat", game, number % FOLDERS, number);
        FILE *stream = fopen(path, "wb");
        bench_require(stream && fwrite(bytes, 1, length, stream) == length && fclose(stream) == 0, "writing the game");
    }
    free(bytes);
}

/* The tool itself stands in for the game's code. */
static void make_games(void) {
    shell("rm -rf \"$WORK\"/* && mkdir mixed small && cp /bin/true mixed/start && cp \"$TOOL\" mixed/code && "
          "printf x | dd of=mixed/code conv=notrunc status=none && \"$MAKE_PE\" small/start.exe && "
          "head='[game]\\nname=bench\\nversion=1\\npublisher=Tassel\\n' && "
          "printf \"${head}folder=mixed\\nprogram=start\\n\" >mixed.ini && "
          "printf \"${head}folder=small\\nprogram=start.exe\\n\" >small.ini");
    make_files("mixed", fill_compressed, 400, 128 << 10);
    make_files("mixed", fill_compressed, 4, 8 << 20);
    make_files("mixed", fill_samples, 100, 256 << 10);
    make_files("mixed", fill_rows, 40, 1 << 20);
    make_files("mixed", fill_rows, 1, LARGEST_FILE);
    make_files("mixed", fill_text, 2000, 8 << 10);
    make_files("mixed", fill_text, 1, LARGEST_FILE / 2);
    make_files("small", fill_text, SMALL_FILES, 2 << 10);
}

/* ---- The rows ---- */

static void race(const char *name, command *ours, const char *peer_name, command *peer) {
    bench_runner runners[] = {{run, ours, 0}, {run, peer, 0}};
    bench_race(runners, 2, ROUNDS);
    bench_report((bench_row){name, "s", runners[0].median, peer_name, runners[1].median, BENCH_AT_MOST, 1});
}

static void measure_zip(void) {
    command ours = {"rm -rf dist && \"$TOOL\" pack mixed.ini --format zip >/dev/null && mv dist/*.zip ours.zip", NULL,
                    0};
    command peer = {"exec 7z a -tzip peer.zip mixed >/dev/null", "peer.zip", 0};
    race("zip, time", &ours, "7z", &peer);
    shell("7z x ours.zip >/dev/null && diff -r -x bench.sh mixed bench-1 && rm -r bench-1");
    shell("bsdtar --format zip --options zip:compression-level=6 -cf zlib.zip mixed");
    bench_report((bench_row){"zip, size", "MB", megabytes_of("ours.zip"), "zlib level 6", megabytes_of("zlib.zip"),
                             BENCH_AT_MOST, 1.01});
    bench_report((bench_row){"zip, peak memory", "MB", ours.megabytes, "7z", peer.megabytes, BENCH_LIMIT, 200});
}

static void measure_tar(void) {
    command ours = {"rm -rf dist && \"$TOOL\" pack mixed.ini --format tar >/dev/null && mv dist/*.gz ours.tar.gz", NULL,
                    0};
    command peer = {"exec tar --sort=name -I pigz -cf peer.tar.gz mixed", "peer.tar.gz", 0};
    race("tar.gz, time", &ours, "pigz", &peer);
    shell("tar -xf ours.tar.gz && diff -r -x bench.sh mixed bench-1 && rm -r bench-1");
    bench_report((bench_row){"tar.gz, size", "MB", megabytes_of("ours.tar.gz"), "pigz", megabytes_of("peer.tar.gz"),
                             BENCH_SHOW, 0});
    bench_report((bench_row){"tar.gz, peak memory", "MB", ours.megabytes, "pigz", peer.megabytes, BENCH_LIMIT, 200});
}

/* A round takes many seconds and has no peer, so there is one. */
static void measure_nsis(void) {
    command ours = {"exec \"$TOOL\" pack small.ini --format nsis >/dev/null", NULL, 0};
    double seconds = run(&ours);
    bench_report((bench_row){"nsis of 10,000 files, time", "s", seconds, NULL, 0, BENCH_LIMIT, 20});
    bench_report((bench_row){"nsis, peak memory", "MB", ours.megabytes, NULL, 0, BENCH_LIMIT, 200});
}

int main(void) {
    mkdir(WORK, 0777);
    bench_require(chdir(WORK) == 0 && setenv("WORK", WORK, 1) == 0 && setenv("TOOL", TOOL, 1) == 0 &&
                      setenv("MAKE_PE", MAKE_PE, 1) == 0,
                  "entering the work folder");
    make_games();
    bench_begin("pack");
    measure_zip();
    measure_tar();
    measure_nsis();
    shell("rm -rf \"$WORK\"/*");
    return bench_end();
}
