/* A plan in words. */
#include "plan.h"

static void print_prerequisite(const pack_prerequisite *prerequisite) {
    printf("Needs %s [prerequisite %s]\n", prerequisite->title, prerequisite->name);
    PACK_EACH(pack_test, test, prerequisite->tests) {
        printf("  present if %s%s%s%s%s (%s-bit view)\n", test->file ? test->file : test->registry,
               test->file ? "" : " has ", test->file ? "" : test->value, test->minimum ? " >= " : " exists",
               test->minimum ? test->minimum : "", test->view);
    }
}

static const char *printable(const char *path) {
    size_t length = pack_plain_length(path);
    return path[length] ? pack_text("%.*s...", (int)length, path) : path;
}

void pack_plan_print(const pack_plan *plan) {
    static const char *const origins[] = {"system", "bundled", "prerequisite", "optional", "ignored", "missing"};
    printf("%s %s for %s (%s): %s, %.1f MB\n", plan->manifest->name, plan->manifest->version,
           plan->system == PACK_WINDOWS ? "Windows" : "Linux", pack_cpu_name(plan->cpu), plan->program,
           (double)pack_total_size(&plan->files) / 1e6);
    for (size_t origin = 0; origin < CLI_COUNT(origins); origin++) {
        PACK_EACH(pack_library, library, plan->libraries) {
            if ((size_t)library->origin == origin) {
                printf("  %-13s %s%s\n", origins[origin], library->name,
                       library->detail ? pack_text(" (%s)", library->detail) : "");
            }
        }
    }
    PACK_EACH(pack_omission, omission, plan->omitted) {
        if (omission->reason) {
            printf("  %-13s %s (%s)\n", "left out", printable(omission->path), omission->reason);
        }
    }
    if (plan->unlicensed.count > 0) {
        printf("No licence was found for %s\n", pack_join(&plan->unlicensed, ", "));
    }
    PACK_EACH(pack_prerequisite, prerequisite, plan->prerequisites) {
        print_prerequisite(prerequisite);
    }
    if (plan->launcher_folders.count > 0) {
        printf("Must be started by %s, which sets LD_LIBRARY_PATH\n", plan->launcher);
    }
    if (plan->glibc) {
        printf("Needs glibc %s or later\n", plan->glibc);
    }
    if (plan->glibcxx) {
        printf("Needs a libstdc++ with GLIBCXX_%s\n", plan->glibcxx);
    }
    if (plan->cxxabi) {
        printf("Needs a libstdc++ with CXXABI_%s\n", plan->cxxabi);
    }
}

void pack_warn_of_omissions(const pack_plan *plan) {
    PACK_EACH(pack_omission, omission, plan->omitted) {
        if (omission->reason) {
            cli_warning("%s is left out (%s); name it in 'include' to pack it, or in 'exclude' to silence this",
                        printable(omission->path), omission->reason);
        }
    }
}
