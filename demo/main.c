/* The options, and the loop with its fixed time step. */
#include "app.h"
#include "files.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const char usage[] = "Usage: tassel-demo [OPTIONS]\n"
                            "\n"
                            "Catch fireflies and light five lanterns before the dark catches you. Run with the\n"
                            "left stick or the arrows, jump with A or Space, and hold up to glide. Start or Tab\n"
                            "opens the panel of switches. With no display, it replays into a PNG.\n"
                            "\n"
                            "  --seed S        the level (default 7)\n"
                            "  --threads N     for the particles (default: one for each CPU)\n"
                            "  --record FILE   save the controls on leaving\n"
                            "  --replay FILE   play a recording, in its own level\n"
                            "  --headless      open no window; play --replay or the bundled recording at full speed\n"
                            "  --png FILE      write the last frame (default with no window: tassel-demo.png)\n"
                            "\n"
                            "Example:\n"
                            "  tassel-demo --seed 3 --record run.rec\n";

typedef struct options {
    uint64_t seed, threads;
    const char *record, *replay, *png;
    bool is_headless;
} options;

static _Noreturn void wrong_usage(const char *why, const char *given) {
    fprintf(stderr, "tassel-demo: error: %s '%s'\nSee 'tassel-demo --help'.\n", why, given);
    exit(2);
}

static uint64_t whole_number(const char *text, uint64_t most) {
    char *end;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end != '\0' || errno != 0 || number > most) {
        wrong_usage("expected a whole number in range, not", text);
    }
    return number;
}

static options read_options(int argc, char **argv) {
    static const struct option longs[] = {
        {"seed", 1, NULL, 's'}, {"threads", 1, NULL, 't'},  {"record", 1, NULL, 'r'}, {"replay", 1, NULL, 'p'},
        {"png", 1, NULL, 'o'},  {"headless", 0, NULL, 'n'}, {"help", 0, NULL, 'h'},   {0}};
    options chosen = {.seed = 7};
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, "-:h", longs, NULL)) != -1;) {
        switch (code) {
        case 's':
            chosen.seed = whole_number(optarg, UINT64_MAX);
            break;
        case 't':
            chosen.threads = whole_number(optarg, 1024);
            break;
        case 'r':
            chosen.record = optarg;
            break;
        case 'p':
            chosen.replay = optarg;
            break;
        case 'o':
            chosen.png = optarg;
            break;
        case 'n':
            chosen.is_headless = true;
            break;
        case 'h':
            fputs(usage, stdout);
            exit(0);
        default:
            wrong_usage(code == ':' ? "a value must follow" : "unknown argument", argv[optind - 1]);
        }
    }
    return chosen;
}

/* Steps as often as the clock says, and draws once. After a stall it slows down rather than racing to catch up. */
static void play_in_window(app *self) {
    double due = 0, then = platform_seconds();
    while (platform_pump(self->platform)) {
        double now = platform_seconds();
        due += fmin(now - then, 0.25) / (double)STEP_SECONDS;
        then = now;
        while (due >= 1) {
            if (!app_step(self)) {
                return;
            }
            due -= 1;
        }
        app_draw(self, (float)due, NULL);
    }
}

int main(int argc, char **argv) {
    options chosen = read_options(argc, argv);
    recording replay = recording_load(chosen.replay);
    platform *host = platform_open(!chosen.is_headless);
    bool has_window = platform_has_window(host);
    bool is_replay = chosen.replay || !has_window;
    const char *png = chosen.png || has_window ? chosen.png : "tassel-demo.png";
    file_check(png);
    file_check(chosen.record);
    file_check_apart(png, chosen.replay);
    file_check_apart(png, chosen.record);
    file_check_apart(chosen.record, chosen.replay);

    app *self = app_create(host, is_replay ? replay.seed : chosen.seed, (uint32_t)chosen.threads);
    if (is_replay) {
        app_replay(self, &replay);
    }
    if (has_window) {
        play_in_window(self);
    }
    while (!has_window && platform_pump(host) && app_step(self)) {
    }
    if (chosen.record) {
        recording_save(&self->log, chosen.record);
    }
    static const char *const phases[] = {
        [TITLE] = "at the title", [PLAYING] = "playing", [WON] = "won", [LOST] = "lost"};
    const game *played = &self->game;
    printf("%" PRIu64 " steps, %s, %d lit, %d caught, state %016" PRIx64 "\n", played->steps, phases[played->phase],
           played->now.lit, played->now.caught, app_hash(self));
    if (png) {
        app_draw(self, 1, NULL); /* the panel shows the figures of the frame before */
        app_draw(self, 1, png);
        printf("wrote %s\n", png);
    }
    app_destroy(self);
    platform_close(host);
    recording_free(&replay);
    return 0;
}
