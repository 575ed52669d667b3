/* Reading users' files whole, which also keeps them from being overwritten. The path "-" is standard input. */
#ifndef TASSEL_CLI_INPUT_H
#define TASSEL_CLI_INPUT_H

#include <tassel/core.h>

#define CLI_MAX_INPUT_MIB 1024

typedef struct cli_input {
    const char *name; /* for messages */
    char *bytes;      /* with a zero after the last; free() it */
    size_t size;
} cli_input;

bool cli_read_bytes(const char *path, cli_input *input);

/* The same as UTF-8 with no byte-order mark, from that or from UTF-16. A file that is not text is refused. */
bool cli_read_text(const char *path, cli_input *input);

#endif
