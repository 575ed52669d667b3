/* Mono's <dllmap> elements, which say what a P/Invoke's library is called on each system. FNA reads them under .NET as
 * well. They are always flat, so this takes no XML library, which a tool may be built without. */
#include "plan.h"

static const char *attribute(const char *element, const char *name) {
    for (const char *rest = element; strchr(rest, '=');) {
        rest += strspn(rest, " \t\r\n");
        size_t length = strcspn(rest, " \t\r\n=");
        const char *open = rest + strcspn(rest, "\"'"), *close = *open ? strchr(open + 1, *open) : NULL;
        if (!close) {
            break;
        }
        if (length == strlen(name) && strncmp(rest, name, length) == 0) {
            return pack_copy(open + 1, (size_t)(close - open) - 1);
        }
        rest = close + 1;
    }
    return NULL;
}

/* A condition is a list with commas between, which a '!' in front turns round. One that is not given holds. */
static bool holds(const char *condition, const char *ours) {
    bool is_inverted = condition && *condition == '!', is_listed = !condition;
    pack_strings items = pack_words(condition ? condition : "", "!, ");
    PACK_EACH(pack_string, item, items) {
        is_listed |= pack_matches(*item, ours);
    }
    return is_listed != is_inverted;
}

static bool applies(const char *element, const char *name, pack_cpu cpu) {
    static const char *const processors[] = {"x86-64 x64", "x86", "x86-64 x64", "arm", "armv8 arm64", ""};
    const char *library = attribute(element, "dll");
    bool ignores_case = library && strncmp(library, "i:", 2) == 0;
    return library && (ignores_case ? strcasecmp(library + 2, name) : strcmp(library, name)) == 0 &&
           holds(attribute(element, "os"), "linux") && holds(attribute(element, "cpu"), processors[cpu]) &&
           holds(attribute(element, "wordsize"), cpu == PACK_X86 || cpu == PACK_ARM ? "32" : "64");
}

/* The last element that applies wins. */
static const char *look_up(const pack_plan *plan, const char *path, const char *name) {
    const char *target = NULL;
    const char *text =
        pack_find_file(&plan->files, path, PACK_LINUX) ? pack_read_text(pack_path(plan->build->folder, path)) : NULL;
    for (; text && (text = strchr(text, '<')); text = strncmp(text, "<!--", 4) == 0 ? strstr(text, "-->") : text + 1) {
        if (strncmp(text, "<dllmap", 7) == 0) {
            const char *element = pack_copy(text + 7, strcspn(text + 7, ">"));
            target = applies(element, name, plan->cpu) ? attribute(element, "target") : target;
        }
    }
    return target && !target[pack_plain_length(target)] ? target : NULL;
}

const char *pack_map_library(const pack_plan *plan, const pack_module *assembly, const char *name) {
    const char *target = look_up(plan, pack_text("%s.config", assembly->path), name);
    PACK_EACH(pack_module, program, plan->modules) {
        if (!target && program->binary.is_program && program->binary.is_dotnet) {
            target = look_up(plan, pack_text("%s.config", program->path), name);
        }
    }
    return target ? target : look_up(plan, pack_path(assembly->home, "monoconfig"), name);
}
