#include "setup.h"

#include "input.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

const char *pack_backslashes(const char *path) {
    return pack_swap(path, '/', '\\');
}

bool pack_is_user_key(const pack_test *test) {
    return pack_matches(test->registry, "HKCU* HKEY_CURRENT_USER*");
}

const char *pack_subkey(const pack_test *test) {
    return test->registry + strcspn(test->registry, "\\") + 1;
}

static pack_file make_ico(const pack_icons *icons) {
    pack_buffer ico = {0};
    pack_put_icon_directory(icons, 0, &ico);
    PACK_EACH(pack_icon, icon, *icons) {
        pack_put_bytes(&ico, icon->png.bytes, (size_t)icon->png.size);
    }
    return pack_buffer_file("icon.ico", &ico);
}

/* Windows' text box wants CRLF, and reads UTF-8 only behind a byte-order mark. */
static bool add_licence(const char *path, pack_files *project) {
    cli_input input;
    if (!cli_read_text(path, &input)) {
        return false;
    }
    const char *text = pack_escape(input.bytes, "\r\n", (pack_string[]){"", "\r\n"});
    free(input.bytes);
    for (const char *c = text; *(c += pack_plain_length(c)); c++) {
        if ((unsigned char)*c >= 0x80) {
            cli_error_at((cli_place){.file = path}, "the licence is not UTF-8 text; save it as that");
            return false;
        }
    }
    pack_add_file(project, pack_text_file("licence.txt", pack_text(BYTE_ORDER_MARK "%s", text)));
    return true;
}

static void put_utf16(pack_buffer *out, const char *text) {
    while (*text) {
        uint32_t code = pack_next_character(&text);
        if (code >= 0x10000) {
            pack_put_number(out, 0xD800 + ((code - 0x10000) >> 10), 2);
            code = 0xDC00 + (code & 0x3FF);
        }
        pack_put_number(out, code, 2);
    }
}

/* What an installer does about a file that the player has changed depends on its kind. Code (X) always gives way to
 * the package's copy, a save or a setting (S) never does, and any other file (F) does if the package has changed it
 * too. The player's copy is kept either way, so a wrong guess loses nothing. D is a folder. */
static char kind_of(const pack_file *file) {
    static const char players_own[] =
        "*save* *.sav *.ini *.cfg *.conf *config* *setting* *option* *prefs* *preference* "
        "*score* *profile* *progress* *keybind* *controls*";
    if (file->kind == PACK_FOLDER) {
        return 'D';
    }
    if (pack_matches(file->path, "*.exe *.dll")) {
        return 'X';
    }
    return pack_matches(file->path, players_own) &&
                   !pack_matches(file->path, "*.runtimeconfig.json *.dll.config *.exe.config")
               ? 'S'
               : 'F';
}

/* UTF-16LE with no mark, and a line for each file or folder: its kind and its path. A folder follows its contents. */
static pack_file make_list(const pack_files *files) {
    pack_buffer list = {0};
    for (size_t i = files->count; i-- > 0;) {
        put_utf16(&list, pack_text("%c%s\r\n", kind_of(&files->items[i]), pack_backslashes(files->items[i].path)));
    }
    return pack_buffer_file("game.files", &list);
}

size_t pack_setup_number(const pack_setup *setup, const pack_file *file) {
    return setup->files.count - (size_t)(file - setup->files.items);
}

/* Four numbers of 16 bits, as a program's properties want. */
static const char *numeric_version(const char *version) {
    unsigned long parts[4] = {0};
    for (size_t i = 0; i < 4; i++) {
        char *end;
        parts[i] = strtoul(version, &end, 10);
        parts[i] = parts[i] < 65535 ? parts[i] : 65535;
        version = *end == '.' ? end + 1 : "";
    }
    return pack_text("%lu.%lu.%lu.%lu", parts[0], parts[1], parts[2], parts[3]);
}

bool pack_setup_check(const pack_plan *plan) {
    const pack_manifest *m = plan->manifest;
    const char *reserved = pack_text("uninstall.exe unins000.* %s.files %s.setup %s.setup.ico", m->id, m->id, m->id);
    PACK_EACH(pack_file, file, plan->files) {
        if (pack_matches(file->path, reserved)) {
            cli_error("the installer needs the name '%s' for itself; rename or exclude that file", file->path);
            return false;
        }
    }
    return !m->licence || add_licence(m->licence, &(pack_files){0});
}

uint64_t pack_setup_size(const pack_plan *plan) {
    uint64_t size = pack_total_size(&plan->files);
    PACK_EACH(pack_prerequisite, prerequisite, plan->prerequisites) {
        size += pack_total_size(&prerequisite->files);
    }
    return size;
}

bool pack_setup_prepare(const pack_plan *plan, pack_setup *setup) {
    const pack_manifest *m = plan->manifest;
    *setup = (pack_setup){
        .icon = m->icon ? pack_text("%s.setup.ico", m->id) : plan->program,
        .title = pack_windows_name(m->name, m->id),
        .numeric_version = numeric_version(m->version),
        .is_64_bit = plan->cpu == PACK_X64,
    };
    setup->long_title = pack_text("%s (%s)", setup->title, pack_windows_name(m->publisher, "2"));
    PACK_EACH(pack_file, file, plan->files) {
        *PACK_ADD(setup->files) = *file;
    }
    if (m->icon) {
        pack_file ico = make_ico(&plan->icons);
        pack_add_file(&setup->project, ico);
        ico.path = setup->icon;
        pack_add_file(&setup->files, ico);
    }
    pack_add_file(&setup->project, make_list(&setup->files));
    return !m->licence || add_licence(m->licence, &setup->project);
}
