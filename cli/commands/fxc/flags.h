/* The command line of Microsoft's fxc. */
#ifndef TASSEL_CLI_FXC_FLAGS_H
#define TASSEL_CLI_FXC_FLAGS_H

#include "compilation.h"

typedef enum fxc_value {
    FXC_SOURCE,
    FXC_PROFILE,
    FXC_ENTRY,
    FXC_VARIABLE,
    FXC_OBJECT,
    FXC_HEADER,
    FXC_LISTING,
    FXC_LOG,
    FXC_PREPROCESSED,
    FXC_VALUES
} fxc_value;

typedef struct fxc_flags {
    char *values[FXC_VALUES]; /* null if not given. Paths are this system's */
    cli_recipe recipe;        /* its macros, folders and flags */
    size_t response_count;
    bool wants_help, is_binary, lists_includes;
} fxc_flags;

/* Reads the arguments after argv[0], and the files that they name with @. Free `flags` even after a failure. */
bool fxc_flags_read(int argc, char **argv, fxc_flags *flags);
void fxc_flags_free(fxc_flags *flags);

#endif
