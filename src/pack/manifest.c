#include "manifest.h"

#include "forms.h"
#include "ini.h"
#include "text.h"

#include <stddef.h>

enum { GAME = 1, BUILD = 2, OFFER = 4 };
enum { LIST = 1, SLASHES = 2, FROM_MANIFEST = 4, PATTERN = 8, PATH = SLASHES | FROM_MANIFEST };

typedef struct key {
    const char *name;
    size_t offset;
    int owner, traits;
    bool (*has_form)(const char *value);
    const char *expected;
} key;

#define IN_GAME(field) offsetof(pack_manifest, field), GAME
#define IN_BUILD(field) offsetof(pack_build, field), BUILD
#define IN_OFFER(field) offsetof(pack_offer, field), OFFER
#define ANY NULL, NULL
#define LINK pack_is_link, "a link that starts with http:// or https://"

static const key keys[] = {
    {"format", IN_GAME(format), 0, pack_is_format, "1, the newest that this tassel reads"},
    {"name", IN_GAME(name), 0, ANY},
    {"version", IN_GAME(version), 0, pack_is_version, "a version such as 1.2.0 or 2.0-beta1"},
    {"publisher", IN_GAME(publisher), 0, ANY},
    {"formerly", IN_GAME(former_publishers), LIST, ANY},
    {"id", IN_GAME(id), 0, pack_is_id, "2 to 64 letters, digits, dots and dashes"},
    {"description", IN_GAME(description), 0, ANY},
    {"email", IN_GAME(email), 0, pack_is_email, "an e-mail address"},
    {"website", IN_GAME(website), 0, LINK},
    {"icon", IN_GAME(icon), PATH, ANY},
    {"licence", IN_GAME(licence), PATH, ANY},
    {"license", IN_GAME(licence), PATH, ANY},
    {"scope", IN_GAME(scope), 0, pack_is_scope, "user or all"},
    {"sign", IN_GAME(sign), 0, ANY},
    {"folder", IN_BUILD(folder), PATH, ANY},
    {"program", IN_BUILD(program), SLASHES, ANY},
    {"exclude", IN_BUILD(exclude), LIST | SLASHES | PATTERN, ANY},
    {"include", IN_BUILD(include), LIST | SLASHES | PATTERN, ANY},
    {"search", IN_BUILD(search), LIST | PATH, ANY},
    {"loads", IN_BUILD(loads), LIST, ANY},
    {"ignore", IN_BUILD(ignore), LIST, ANY},
    {"title", IN_OFFER(title), 0, ANY},
    {"folder", IN_OFFER(folder), PATH, ANY},
    {"file", IN_OFFER(file), SLASHES, ANY},
    {"link", IN_OFFER(link), 0, LINK},
    {"arguments", IN_OFFER(arguments), 0, ANY},
    {"order", IN_OFFER(order), 0, pack_is_order, "a whole number"},
    {"provides", IN_OFFER(provides), LIST, ANY},
    {"package", IN_OFFER(package), 0, pack_is_dependency, "a Debian dependency such as libfoo1 (>= 1.2)"},
    {"registry", IN_OFFER(test.registry), 0, pack_is_registry_key, "a key under HKLM\\ or HKCU\\"},
    {"value", IN_OFFER(test.value), 0, ANY},
    {"exists", IN_OFFER(test.file), 0, pack_is_windows_path, "a whole path, such as %SYSTEM%\\OpenAL32.dll"},
    {"minimum", IN_OFFER(test.minimum), 0, pack_is_minimum, "a number, or up to four with dots between"},
    {"view", IN_OFFER(test.view), 0, pack_is_view, "32 or 64"},
};

typedef struct reader {
    pack_manifest *manifest;
    int owners;    /* of the keys that the current section takes */
    void *section; /* its pack_build or pack_offer */
} reader;

static bool refuse(cli_place place, const char *message) {
    cli_error_at(place, "%s", message);
    return false;
}

static bool unknown(const pack_ini_line *line, const char *kind, const char *typed, const char *const *names) {
    const char *nearest = cli_nearest(typed, names);
    pack_strings all = {0};
    for (; *names; names++) {
        *PACK_ADD(all) = *names;
    }
    return refuse(line->at_name, nearest
                                     ? pack_text("unknown %s '%s'; did you mean '%s'?", kind, typed, nearest)
                                     : pack_text("unknown %s '%s'; there are: %s", kind, typed, pack_join(&all, ", ")));
}

static bool begin_offer(reader *r, const pack_ini_line *line, const char *name) {
    if (!*name) {
        return refuse(line->at_name, "a prerequisite needs a name, as in [prerequisite openal]");
    }
    PACK_EACH(pack_offer, other, r->manifest->offers) {
        if (cli_same_name(other->name, name)) {
            return refuse(line->at_name, pack_text("'%s' has a section already, on line %zu", name, other->place.line));
        }
    }
    r->owners = OFFER;
    pack_offer *offer = PACK_ADD(r->manifest->offers);
    *offer = (pack_offer){.place = line->at_name, .name = name};
    r->section = offer;
    return true;
}

static bool begin_section(reader *r, const pack_ini_line *line) {
    static const char *const names[] = {"game", "windows", "linux", "prerequisite", NULL};
    pack_build *builds[] = {&r->manifest->game, &r->manifest->on_windows, &r->manifest->on_linux};
    for (size_t i = 0; i < CLI_COUNT(builds); i++) {
        if (cli_same_name(line->name, names[i])) {
            r->owners = i == 0 ? GAME | BUILD : BUILD;
            r->section = builds[i];
            builds[i]->place = line->at_name;
            return true;
        }
    }
    const char *word = pack_copy(line->name, strcspn(line->name, " \t.:")), *rest = line->name + strlen(word);
    if (cli_same_name(word, "prerequisite")) {
        return begin_offer(r, line, pack_unquote(rest + strspn(rest, " \t.:")));
    }
    return unknown(line, "section", word, names);
}

static const char *convert(const reader *r, const key *k, const char *text) {
    if (k->traits & SLASHES) {
        text = pack_swap(text, '\\', '/');
        const char *given = text;
        while (strncmp(text, "./", 2) == 0 && text[2]) {
            text += 2;
        }
        /* A pattern keeps the slash, which ties it to the top of the folder. */
        text -= k->traits & PATTERN && text != given;
    }
    return k->traits & FROM_MANIFEST ? pack_path(pack_folder_of(r->manifest->path), text) : text;
}

static bool store(const reader *r, const key *k, const pack_ini_line *line) {
    void *owner = k->owner == GAME ? (void *)r->manifest : r->section;
    void *field = (char *)owner + k->offset;
    if (k->traits & LIST) {
        pack_strings items = {0}, *list = field;
        pack_split(line->value, &items);
        PACK_EACH(pack_string, item, items) {
            *PACK_ADD(*list) = convert(r, k, *item);
        }
        return true;
    }
    const char **text = field, *value = pack_swap(pack_unquote(line->value), '\t', ' ');
    if (*text) {
        return refuse(line->at_name, pack_text("'%s' is given twice in this section", k->name));
    }
    if (*value && k->has_form && !k->has_form(value)) {
        return refuse(line->at_value, pack_text("'%s' must be %s%s", k->name, k->expected,
                                                strpbrk(value, ";#") ? "; a comment needs a line of its own" : ""));
    }
    *text = *value ? convert(r, k, value) : NULL;
    return true;
}

static bool read_key(const reader *r, const pack_ini_line *line) {
    const char *names[CLI_COUNT(keys) + 1] = {0};
    size_t count = 0;
    if (!r->section) {
        return refuse(line->at_name, "this key is in no section; put [game] above it");
    }
    for (const key *k = keys; k < keys + CLI_COUNT(keys); k++) {
        if (k->owner & r->owners) {
            names[count++] = k->name;
            if (cli_same_name(line->name, k->name)) {
                return store(r, k, line);
            }
        }
    }
    return unknown(line, "key", line->name, names);
}

static void append(pack_strings *list, const pack_strings *more) {
    PACK_EACH(pack_string, item, *more) {
        *PACK_ADD(*list) = *item;
    }
}

static bool need(const char *value, cli_place section, const char *name) {
    return value || refuse(section, pack_text("this section needs '%s'", name));
}

static bool complete_build(pack_build *build, const pack_build *game) {
    if (build != game) {
        build->folder = build->folder ? build->folder : game->folder;
        build->program = build->program ? build->program : game->program;
        append(&build->exclude, &game->exclude);
        append(&build->include, &game->include);
        append(&build->search, &game->search);
        append(&build->loads, &game->loads);
        append(&build->ignore, &game->ignore);
    }
    return need(build->folder, build->place, "folder") && need(build->program, build->place, "program");
}

static bool check_offer(const pack_offer *offer) {
    const pack_test *test = &offer->test;
    if (test->registry && test->file) {
        return refuse(offer->place, "a prerequisite has one test: 'registry' or 'exists'");
    }
    return (!test->registry || need(test->value, offer->place, "value")) &&
           (!test->value || need(test->registry, offer->place, "registry")) &&
           (!offer->folder || need(offer->file, offer->place, "file"));
}

static bool complete(pack_manifest *m) {
    cli_place game = m->game.place;
    if (!game.file) {
        return refuse((cli_place){.file = m->path}, "there is no [game] section; 'tassel pack --init DIR' writes one");
    }
    if (!need(m->name, game, "name") || !need(m->version, game, "version") || !need(m->publisher, game, "publisher")) {
        return false;
    }
    m->id = m->id ? pack_lower(m->id) : pack_default_id(m->name);
    m->scope = m->scope ? pack_lower(m->scope) : "user";
    PACK_EACH(pack_offer, offer, m->offers) {
        if (!check_offer(offer)) {
            return false;
        }
    }
    bool has_windows = m->on_windows.place.file, has_linux = m->on_linux.place.file;
    return (!has_windows || complete_build(&m->on_windows, &m->game)) &&
           (!has_linux || complete_build(&m->on_linux, &m->game)) &&
           (has_windows || has_linux || complete_build(&m->game, &m->game));
}

bool pack_manifest_read(const char *path, pack_manifest *manifest) {
    pack_ini ini = {0};
    reader r = {.manifest = manifest};
    *manifest = (pack_manifest){.path = path};
    if (!pack_ini_read(path, &ini)) {
        return false;
    }
    PACK_EACH(pack_ini_line, line, ini) {
        if (!(line->value ? read_key(&r, line) : begin_section(&r, line))) {
            return false;
        }
    }
    return complete(manifest);
}

pack_strings pack_publishers(const pack_manifest *manifest) {
    pack_strings publishers = {0};
    *PACK_ADD(publishers) = manifest->publisher;
    append(&publishers, &manifest->former_publishers);
    return publishers;
}

const char *pack_default_id(const char *name) {
    enum { LONGEST = 48 };
    char id[LONGEST + 2] = "";
    size_t length = 0;
    uint32_t hash = 2166136261u; /* FNV-1a */
    bool lost_letters = false;
    for (const unsigned char *c = (const unsigned char *)pack_lower(name); *c; c++) {
        hash = (hash ^ *c) * 16777619u;
        if (*c >= 0x80 || length >= LONGEST) {
            lost_letters = true;
        } else if ((*c >= 'a' && *c <= 'z') || (*c >= '0' && *c <= '9')) {
            id[length++] = (char)*c;
        } else if (length > 0 && id[length - 1] != '-' && *c != '\'') {
            id[length++] = '-';
        }
    }
    if (length > 0 && id[length - 1] == '-') {
        id[--length] = '\0';
    }
    /* Two names that differ only in what was dropped must not upgrade one another. */
    return lost_letters || length < 2 ? pack_text("%s-%08x", length > 0 ? id : "game", (unsigned)hash)
                                      : pack_copy(id, length);
}
