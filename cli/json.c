#include "json.h"

#include "core/text.h"
#include "text.h"

#include <inttypes.h>
#include <math.h>

void cli_json_quote(FILE *stream, const char *text) {
    fputc('"', stream);
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = tsli_utf8_length(at, SIZE_MAX);
        if (*at == '"' || *at == '\\' || *at == '\n') {
            fprintf(stream, "\\%c", *at == '\n' ? 'n' : *at);
        } else if (*at < ' ' || *at == 0x7F || length == 0) {
            fprintf(stream, "\\u%04X", length == 0 ? TSLI_REPLACEMENT : *at);
        } else {
            fwrite(at, 1, length, stream);
        }
        at += length > 0 ? length : 1;
    }
    fputc('"', stream);
}

static void start_item(cli_json *json, const char *key) {
    if (json->flat_from > 0) {
        fputs(json->has_items ? ", " : "", json->stream);
    } else if (json->depth > 0) {
        fprintf(json->stream, "%s\n%*s", json->has_items ? "," : "", 2 * json->depth, "");
    }
    if (key) {
        cli_json_quote(json->stream, key);
        fputs(": ", json->stream);
    }
    json->has_items = true;
}

static void write_bare(cli_json *json, const char *key, const char *text) {
    start_item(json, key);
    fputs(text, json->stream);
}

void cli_json_open(cli_json *json, const char *key, char bracket, bool is_flat) {
    start_item(json, key);
    fputc(bracket, json->stream);
    json->depth++;
    json->flat_from = is_flat && json->flat_from == 0 ? json->depth : json->flat_from;
    json->has_items = false;
}

void cli_json_close(cli_json *json, char bracket) {
    if (json->flat_from == 0 && json->has_items) {
        fprintf(json->stream, "\n%*s", 2 * json->depth - 2, "");
    }
    json->flat_from = json->flat_from == json->depth ? 0 : json->flat_from;
    json->depth--;
    json->has_items = true;
    fprintf(json->stream, "%c%s", bracket, json->depth == 0 ? "\n" : "");
}

void cli_json_text(cli_json *json, const char *key, const char *text) {
    write_bare(json, key, text ? "" : "null");
    if (text) {
        cli_json_quote(json->stream, text);
    }
}

void cli_json_integer(cli_json *json, const char *key, int64_t value) {
    start_item(json, key);
    fprintf(json->stream, "%" PRId64, value);
}

void cli_json_bool(cli_json *json, const char *key, bool value) {
    write_bare(json, key, value ? "true" : "false");
}

void cli_json_float(cli_json *json, const char *key, float value) {
    char text[CLI_NUMBER_SIZE] = "null";
    if (isfinite(value)) {
        cli_format_float(text, value, 0);
    }
    write_bare(json, key, text);
}
