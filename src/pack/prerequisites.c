/* What must be installed before the game, and what the manifest offers for each. */
#include "plan.h"

#include "text.h"

#define KNOWN_NAMES "vc[0-9]*-* dotnet[0-9]* dotnetcore* mono xna[234].0 xna3.1 directx"

enum { ORDER_CUSTOM = 50 };

const char *pack_view_of(pack_cpu cpu) {
    return cpu == PACK_X64 || cpu == PACK_ARM64 ? "64" : "32";
}

static bool same(const char *a, const char *b) {
    return a && b ? strcasecmp(a, b) == 0 : a == b;
}

void pack_add_test(pack_prerequisite *prerequisite, pack_test test) {
    PACK_EACH(pack_test, old, prerequisite->tests) {
        if (same(old->registry, test.registry) && same(old->value, test.value) && same(old->file, test.file) &&
            same(old->view, test.view)) {
            old->minimum = pack_compare_versions(test.minimum, old->minimum) > 0 ? test.minimum : old->minimum;
            return;
        }
    }
    *PACK_ADD(prerequisite->tests) = test;
}

pack_prerequisite *pack_require(pack_plan *plan, const char *name, const char *title, const char *arguments,
                                long order) {
    PACK_EACH(pack_prerequisite, known, plan->prerequisites) {
        if (strcmp(known->name, name) == 0) {
            return known;
        }
    }
    pack_prerequisite *fresh = PACK_ADD(plan->prerequisites);
    *fresh = (pack_prerequisite){.name = name, .title = title, .arguments = arguments, .order = order};
    PACK_EACH(pack_offer, offer, plan->manifest->offers) {
        fresh->offer = cli_same_name(offer->name, name) ? offer : fresh->offer;
    }
    return fresh;
}

/* ---- What the author supplies ---- */

static bool refuse(const pack_offer *offer, const char *cause) {
    cli_error_at(offer->place, "the prerequisite '%s' %s", offer->name, cause);
    return false;
}

static bool find_installer(const pack_plan *plan, pack_prerequisite *p) {
    const pack_offer *offer = p->offer;
    if (!offer->folder) {
        p->installer = pack_base_name(offer->file);
        return pack_add_from_disk(&p->files, p->installer,
                                  pack_path(pack_folder_of(plan->manifest->path), offer->file));
    }
    p->installer = offer->file;
    return pack_walk_folder(&(pack_walk){.folder = offer->folder}, &p->files, NULL) &&
           (pack_find_file(&p->files, offer->file, PACK_WINDOWS) ||
            refuse(offer, "has a 'file' that is not in its 'folder'"));
}

/* For a known runtime, `minimum` is that runtime's version, whatever its tests look at. */
static bool take_minimum(pack_plan *plan, pack_prerequisite *p, const char *minimum) {
    if (pack_matches(p->name, "dotnet4")) {
        if (!pack_matches(minimum, "4 4.*")) {
            return refuse(p->offer, "takes a version such as 4.7.2 as its 'minimum'");
        }
        pack_require_framework(plan, minimum, NULL);
        return true;
    }
    if (!pack_matches(p->name, "vc14-* vc201?-*")) {
        return refuse(p->offer, "has no version to compare with 'minimum'; give it a test, or leave that out");
    }
    PACK_EACH(pack_test, test, p->tests) {
        test->minimum = minimum;
    }
    return true;
}

static bool take_offer(pack_plan *plan, pack_prerequisite *p) {
    const pack_offer *offer = p->offer;
    pack_test test = offer->test;
    test.view = test.view ? test.view : pack_view_of(plan->cpu);
    if (test.registry || test.file) {
        p->tests.count = 0;
        pack_add_test(p, test);
    } else if (test.minimum && !take_minimum(plan, p, test.minimum)) {
        return false;
    }
    if (!offer->file && !offer->link) {
        return refuse(offer, "needs 'file', its installer, or 'link', a page to show");
    }
    p->title = offer->title ? offer->title : p->title;
    p->link = offer->link;
    p->order = offer->order ? strtol(offer->order, NULL, 10) : p->order;
    if (offer->arguments) {
        p->arguments = offer->arguments;
    } else if (offer->file && pack_matches(offer->file, "*.msi")) {
        p->arguments = "/quiet /norestart";
    }
    if (offer->file && !find_installer(plan, p)) {
        return false;
    }
    plan->errors += pack_check_windows_names(&p->files, true);
    return true;
}

static bool add_custom(pack_plan *plan, const pack_offer *offer) {
    PACK_EACH(pack_prerequisite, known, plan->prerequisites) {
        if (known->offer == offer) {
            return true;
        }
    }
    if (offer->test.registry || offer->test.file) {
        pack_require(plan, offer->name, offer->name, NULL, ORDER_CUSTOM);
    } else if (offer->provides.count == 0 && pack_matches(offer->name, KNOWN_NAMES)) {
        if (offer->file || offer->link) {
            cli_warning("nothing in the game needs the prerequisite '%s', so it is left out", offer->name);
        }
    } else if (offer->file || offer->link || !offer->package) {
        return refuse(offer, "needs a test: 'registry' and 'value', or 'exists'");
    }
    return true;
}

static int by_order(const void *a, const void *b) {
    const pack_prerequisite *left = a, *right = b;
    if (left->order != right->order) {
        return left->order < right->order ? -1 : 1;
    }
    return left->offer && right->offer ? (left->offer > right->offer) - (left->offer < right->offer)
                                       : strcmp(left->name, right->name);
}

bool pack_finish_prerequisites(pack_plan *plan) {
    PACK_EACH(pack_offer, offer, plan->manifest->offers) {
        if (plan->system == PACK_LINUX && offer->package) {
            pack_add_once(&plan->packages, offer->package);
        } else if (plan->system == PACK_WINDOWS && !add_custom(plan, offer)) {
            return false;
        }
    }
    PACK_EACH(pack_prerequisite, p, plan->prerequisites) {
        if (!p->offer) {
            cli_error_at((cli_place){.file = plan->manifest->path}, "the game needs %s; add [prerequisite %s] with %s",
                         p->title, p->name,
                         plan->system == PACK_LINUX
                             ? pack_text("'package = %s', or put the runtime in the game's folder", p->package)
                             : "'file', its installer, or 'link', a page to show");
            plan->errors++;
        } else if (plan->system == PACK_LINUX) {
            pack_add_once(&plan->packages, p->offer->package ? p->offer->package : p->package);
        } else if (!take_offer(plan, p)) {
            return false;
        }
    }
    if (plan->prerequisites.count > 1) {
        qsort(plan->prerequisites.items, plan->prerequisites.count, sizeof(pack_prerequisite), by_order);
    }
    return true;
}
