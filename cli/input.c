#include "input.h"

#include "core/text.h"
#include "guard.h"
#include "report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_SIZE ((size_t)CLI_MAX_INPUT_MIB << 20)

static bool discard(cli_input *input, const char *cause) {
    cli_error_at((cli_place){.file = input->name}, "%s", cause);
    free(input->bytes);
    input->bytes = NULL;
    return false;
}

/* Returns why not, or null. */
static const char *read_stream(FILE *stream, cli_input *input) {
    static const char too_large[] = "the file is larger than the limit of 1 GiB";
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && (uint64_t)status.st_size > MAX_SIZE) {
        return too_large;
    }
    for (size_t capacity = 65536;; capacity = capacity < MAX_SIZE ? 2 * capacity : MAX_SIZE + 1) {
        input->bytes = cli_reallocate(input->bytes, capacity + 1, 1);
        input->size += fread(input->bytes + input->size, 1, capacity - input->size, stream);
        input->bytes[input->size] = '\0';
        if (input->size > MAX_SIZE) {
            return too_large;
        }
        if (input->size < capacity) {
            return ferror(stream) ? strerror(errno) : NULL;
        }
    }
}

bool cli_read_bytes(const char *path, cli_input *input) {
    bool is_standard = strcmp(path, "-") == 0;
    *input = (cli_input){.name = is_standard ? "<stdin>" : path};
    FILE *stream = is_standard ? stdin : fopen(path, "rb");
    if (!stream) {
        return discard(input, strerror(errno));
    }
    cli_guard_input(path);
    const char *cause = read_stream(stream, input);
    if (!is_standard) {
        fclose(stream);
    }
    return cause ? discard(input, cause) : true;
}

static void convert_utf16(cli_input *input, bool is_big_endian) {
    char *text = cli_allocate(input->size / 2 + 1, 3);
    size_t length = 0;
    for (size_t at = 0; at < input->size;) {
        uint32_t code;
        at += tsli_utf16_read(input->bytes + at, input->size - at, is_big_endian, &code);
        length += tsli_utf8_write(text + length, code);
    }
    free(input->bytes);
    input->bytes = text;
    input->size = length;
}

bool cli_read_text(const char *path, cli_input *input) {
    if (!cli_read_bytes(path, input)) {
        return false;
    }
    if (strncmp(input->bytes, "\xFF\xFE", 2) == 0 || strncmp(input->bytes, "\xFE\xFF", 2) == 0) {
        if (input->size % 2 != 0) {
            return discard(input, "this UTF-16 file is cut in the middle of a character");
        }
        convert_utf16(input, input->bytes[0] == '\xFE');
    }
    if (strncmp(input->bytes, "\xEF\xBB\xBF", 3) == 0) {
        input->size -= 3;
        memmove(input->bytes, input->bytes + 3, input->size + 1);
    }
    /* Old Windows tools end a file with Ctrl+Z. */
    if (input->size > 0 && input->bytes[input->size - 1] == '\x1A') {
        input->bytes[--input->size] = '\0';
    }
    if (strncmp(input->bytes, "PK\3\4", 4) == 0) {
        return discard(input, "this is a zip archive or a spreadsheet, not text: save it as CSV");
    }
    if (strlen(input->bytes) != input->size) {
        return discard(input, "this is not text in UTF-8, or in UTF-16 with a byte-order mark: it has a zero byte");
    }
    return true;
}
