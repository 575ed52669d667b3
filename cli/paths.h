/* Paths and what they lead to, on POSIX systems and on Windows. */
#ifndef TASSEL_CLI_PATHS_H
#define TASSEL_CLI_PATHS_H

#include <tassel/core.h>

/* The part after the last folder. */
const char *cli_base_name(const char *path);

/* From the last dot of that part, or else the empty end of the path. */
const char *cli_extension(const char *path);

bool cli_exists(const char *path);
bool cli_is_folder(const char *path);

/* The path that writing to `path` would reach, to free(): a link is followed, even to a file that does not exist. */
char *cli_follow_links(const char *path);

/* An identity is text, to free(), that is the same for one file under every spelling and link. It is null for a file
 * that does not exist, and for one that holds no data to lose, such as a pipe or /dev/null. */
char *cli_file_identity(const char *path);
char *cli_stream_identity(int descriptor);

/* The identity of a name in a folder, whether or not a file has it yet. Null if the folder does not exist. */
char *cli_entry_identity(const char *path);

/* Makes a folder and those above it, unless they exist. */
bool cli_make_folder(const char *path);

#endif
