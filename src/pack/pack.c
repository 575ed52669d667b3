#include "pack.h"

#include "bundle.h"
#include "formats.h"
#include "results.h"

const char *const pack_format_names[] = {"dir", "tar", "zip", "deb", "nsis", "inno", NULL};

static const struct {
    bool (*check)(const pack_plan *plan);
    const char *(*lacks)(void);
    bool (*write)(pack_stage *stage, const pack_plan *plan);
    pack_system only_for, usual_for;
} formats[] = {
    {NULL, NULL, pack_write_dir, PACK_NO_SYSTEM, PACK_NO_SYSTEM},
    {NULL, pack_lacks_for_archives, pack_write_tar, PACK_NO_SYSTEM, PACK_LINUX},
    {NULL, pack_lacks_for_deflate, pack_write_zip, PACK_NO_SYSTEM, PACK_WINDOWS},
    {pack_check_deb, pack_lacks_for_archives, pack_write_deb, PACK_LINUX, PACK_LINUX},
    {pack_check_nsis, pack_lacks_for_nsis, pack_write_nsis, PACK_WINDOWS, PACK_WINDOWS},
    {pack_check_inno, NULL, pack_write_inno, PACK_WINDOWS, PACK_NO_SYSTEM},
};

typedef PACK_LIST(pack_plan) plan_list;

static uint32_t formats_for(pack_system system, uint32_t asked) {
    uint32_t chosen = 0;
    for (size_t i = 0; i < CLI_COUNT(formats); i++) {
        bool suits = !formats[i].only_for || formats[i].only_for == system;
        chosen |= (uint32_t)(asked ? (asked >> i & 1) && suits : formats[i].usual_for == system) << i;
    }
    return chosen;
}

static const char *system_name(pack_system system) {
    return system == PACK_WINDOWS ? "Windows" : "Linux";
}

/* A build that none of the formats is for is not read at all, so it need not be there. */
static bool add_plan(const pack_request *request, const pack_manifest *manifest, const pack_build *build,
                     pack_system system, plan_list *plans) {
    if (!build->place.file || (system && !formats_for(system, request->formats))) {
        return true;
    }
    const char *output = pack_real_path(request->output), *folder = pack_real_path(build->folder);
    if (!request->only_check && output && folder && strcmp(output, folder) == 0) {
        cli_error("the output would go among the game's own files; choose another -o");
        return false;
    }
    pack_plan *plan = PACK_ADD(*plans);
    if (!pack_plan_make(manifest, build, system, request->output, plan)) {
        return false;
    }
    if (system && plan->system != system) {
        cli_error_at(build->place, "'%s' is a program for %s", build->program, system_name(plan->system));
        return false;
    }
    return true;
}

static bool make_plans(const pack_request *request, const pack_manifest *m, plan_list *plans) {
    /* With a section for one system, a whole build in [game] is the other system's, unless that section repeats it. */
    const pack_build *only = !m->on_windows.place.file ? &m->on_linux : !m->on_linux.place.file ? &m->on_windows : NULL;
    pack_system own = only == &m->on_linux ? PACK_LINUX : PACK_WINDOWS, other = own;
    if (only && m->game.folder && m->game.program && only->program != m->game.program &&
        !pack_build_system(&m->game, PACK_NO_SYSTEM, &other)) {
        return false;
    }
    if ((only && (!only->place.file || other != own) && !add_plan(request, m, &m->game, other, plans)) ||
        !add_plan(request, m, &m->on_windows, PACK_WINDOWS, plans) ||
        !add_plan(request, m, &m->on_linux, PACK_LINUX, plans)) {
        return false;
    }
    uint32_t unmet = request->formats;
    PACK_EACH(pack_plan, plan, *plans) {
        unmet &= ~formats_for(plan->system, request->formats);
    }
    for (size_t i = 0; i < CLI_COUNT(formats); i++) {
        if (unmet >> i & 1) {
            cli_error("%s is a format for %s, and the manifest has no build for that", pack_format_names[i],
                      system_name(formats[i].only_for));
            return false;
        }
    }
    return true;
}

static bool read_time(int64_t *time) {
    const char *given = getenv("SOURCE_DATE_EPOCH");
    if (!given || !*given) {
        *time = PACK_DEFAULT_TIME;
        return true;
    }
    *time = strtoll(given, NULL, 10);
    if (given[strspn(given, "0123456789")] || *time > UINT32_MAX) {
        cli_error("SOURCE_DATE_EPOCH must be a count of seconds since 1970, not '%s'", given);
        return false;
    }
    return true;
}

/* All that could stop a format is found here, before any work. A tool that this machine lacks is no fault of the
 * game's, so it does not fail --check. */
static bool check_plan(const pack_request *request, const pack_plan *plan) {
    uint32_t chosen = formats_for(plan->system, request->formats);
    pack_strings lacks = {0};
    bool ok = plan->errors == 0;
    const char *lack = pack_lacks_for_run_paths(plan);
    if (lack) {
        *PACK_ADD(lacks) = lack;
    }
    for (size_t i = 0; i < CLI_COUNT(formats); i++) {
        if (chosen >> i & 1 && formats[i].check) {
            ok &= formats[i].check(plan);
        }
        if (chosen >> i & 1 && formats[i].lacks && (lack = formats[i].lacks())) {
            pack_add_once(&lacks, lack);
        }
    }
    PACK_EACH(pack_string, message, lacks) {
        (request->only_check ? cli_warning : cli_error)("%s", *message);
    }
    return ok && (request->only_check || lacks.count == 0);
}

static bool write_plan(pack_stage *stage, pack_plan *plan, uint32_t chosen) {
    pack_warn_of_omissions(plan);
    bool ok = pack_set_run_paths(stage, plan) && pack_set_program_icon(stage, plan) && pack_sign_binaries(stage, plan);
    for (size_t i = 0; ok && i < CLI_COUNT(formats); i++) {
        ok = !(chosen >> i & 1) || formats[i].write(stage, plan);
    }
    return ok;
}

static void add_source(pack_strings *sources, const char *path) {
    const char *real = path ? pack_real_path(path) : NULL;
    if (real) {
        *PACK_ADD(*sources) = real;
    }
}

/* All that the manifest names, whether or not this run uses it. */
static void list_sources(const pack_manifest *m, pack_strings *sources) {
    const pack_build *builds[] = {&m->game, &m->on_windows, &m->on_linux};
    add_source(sources, m->path);
    add_source(sources, m->icon);
    add_source(sources, m->licence);
    for (size_t i = 0; i < CLI_COUNT(builds); i++) {
        add_source(sources, builds[i]->folder);
        PACK_EACH(pack_string, folder, builds[i]->search) {
            add_source(sources, *folder);
        }
    }
    PACK_EACH(pack_offer, offer, m->offers) {
        add_source(sources,
                   offer->file && !offer->folder ? pack_path(pack_folder_of(m->path), offer->file) : offer->folder);
    }
}

static bool write_packages(const pack_request *request, const pack_manifest *manifest, const plan_list *plans,
                           int64_t time) {
    pack_stage stage;
    pack_strings sources = {0};
    list_sources(manifest, &sources);
    bool ok = pack_stage_open(&stage, request->output, time);
    PACK_EACH(pack_plan, plan, *plans) {
        ok = ok && write_plan(&stage, plan, formats_for(plan->system, request->formats));
    }
    ok = ok && pack_stage_commit(&stage, &sources);
    pack_stage_close(&stage);
    for (size_t i = 0; ok && i < stage.results.count; i++) {
        puts(pack_path(request->output, stage.results.items[i]));
    }
    return ok;
}

bool pack_game(const pack_request *request) {
    pack_manifest manifest;
    plan_list plans = {0};
    int64_t time;
    if (!pack_use_utf8()) {
        cli_error("packing needs the locale C.UTF-8, which this system lacks");
        return false;
    }
    if (!read_time(&time) || !pack_manifest_read(request->manifest, &manifest) ||
        !make_plans(request, &manifest, &plans)) {
        return false;
    }
    bool ok = true;
    PACK_EACH(pack_plan, plan, plans) {
        ok &= check_plan(request, plan);
        if (request->only_check) {
            pack_plan_print(plan);
        }
    }
    return ok && (request->only_check || write_packages(request, &manifest, &plans, time));
}
