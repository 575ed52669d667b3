#include "table_writer.h"

#include "identifiers.h"
#include "output.h"
#include "text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct cli_writer {
    cli_writer_desc desc;
    cli_output *output;
    FILE *stream;
    size_t width, rows;
    double *held; /* every value, for source code, which states its length first */
    size_t held_rows;
};

static bool is_source(cli_format format) {
    return format == CLI_C || format == CLI_HLSL || format == CLI_GLSL;
}

static cli_language language_of(cli_format format) {
    if (format == CLI_C) {
        return CLI_LANGUAGE_C;
    }
    return format == CLI_HLSL ? CLI_LANGUAGE_HLSL : CLI_LANGUAGE_GLSL;
}

cli_writer_desc cli_writer_read_options(cli_args *args, const char *name) {
    static const char *const formats[] = {"csv", "json", "c", "hlsl", "glsl", "f32", NULL};
    cli_writer_desc desc = {.path = cli_text(args, "output", NULL), .name = cli_text(args, "name", name)};
    desc.format = (cli_format)cli_choice(args, "format", formats, CLI_CSV);
    const char *fault = is_source(desc.format) ? cli_name_fault(desc.name, language_of(desc.format)) : NULL;
    if (fault) {
        cli_wrong(args, "--name %s '%s'", fault, desc.name);
    }
    return desc;
}

bool cli_writer_is_wanted(const cli_writer_desc *desc, bool has_picture) {
    return !has_picture || desc->path || !isatty(STDOUT_FILENO);
}

cli_writer *cli_writer_open(const cli_writer_desc *desc) {
    cli_output *output = cli_output_open(desc->path);
    if (!output) {
        return NULL;
    }
    cli_writer *writer = cli_allocate(1, sizeof *writer);
    *writer = (cli_writer){.desc = *desc, .output = output, .stream = cli_output_stream(output)};
    while (writer->width < CLI_MAX_COLUMNS && desc->columns[writer->width]) {
        writer->width++;
    }
    return writer;
}

static size_t format_value(const cli_writer *writer, char text[CLI_NUMBER_SIZE], double value) {
    cli_format format = writer->desc.format;
    if (writer->desc.precision == CLI_DOUBLES && format != CLI_HLSL && format != CLI_GLSL) {
        return cli_format_double(text, value);
    }
    return cli_format_float(text, (float)value, writer->desc.precision == CLI_FULL_FLOATS ? 9 : 0);
}

/* Left until the first row, so that a command which fails before then prints nothing. */
static void write_csv_header(const cli_writer *writer) {
    for (size_t i = 0; i < writer->width; i++) {
        fprintf(writer->stream, "%s%s", i > 0 ? "," : "", writer->desc.columns[i]);
    }
    fputs(writer->desc.has_ids ? ",id\n" : "\n", writer->stream);
}

static void write_csv_row(const cli_writer *writer, const double *values, uint64_t id) {
    char line[(CLI_MAX_COLUMNS + 1) * CLI_NUMBER_SIZE];
    size_t length = 0;
    if (writer->rows == 0) {
        write_csv_header(writer);
    }
    for (size_t i = 0; i < writer->width; i++) {
        length += format_value(writer, line + length, values[i]);
        line[length++] = i + 1 < writer->width || writer->desc.has_ids ? ',' : '\n';
    }
    if (writer->desc.has_ids) {
        length += (size_t)snprintf(line + length, CLI_NUMBER_SIZE, "%" PRIu64 "\n", id);
    }
    fwrite(line, 1, length, writer->stream);
}

static void write_json_row(const cli_writer *writer, const double *values, uint64_t id) {
    fputs(writer->rows == 0 ? "[\n  {" : ",\n  {", writer->stream);
    for (size_t i = 0; i < writer->width; i++) {
        char text[CLI_NUMBER_SIZE];
        format_value(writer, text, values[i]);
        fprintf(writer->stream, "%s\"%s\": %s", i > 0 ? ", " : "", writer->desc.columns[i], text);
    }
    if (writer->desc.has_ids) {
        /* A string, because many JSON readers keep only 53 bits of a number. */
        fprintf(writer->stream, ", \"id\": \"%" PRIu64 "\"", id);
    }
    fputc('}', writer->stream);
}

static void write_f32_row(const cli_writer *writer, const double *values) {
    unsigned char bytes[4 * CLI_MAX_COLUMNS];
    for (size_t i = 0; i < writer->width; i++) {
        float value = (float)values[i];
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        for (size_t byte = 0; byte < 4; byte++) {
            bytes[4 * i + byte] = (unsigned char)(bits >> (8 * byte));
        }
    }
    fwrite(bytes, 4, writer->width, writer->stream);
}

static void hold_row(cli_writer *writer, const double *values) {
    if (writer->rows == writer->held_rows) {
        writer->held_rows = 2 * writer->held_rows + 64;
        writer->held = cli_reallocate(writer->held, writer->held_rows, writer->width * sizeof *values);
    }
    memcpy(writer->held + writer->rows * writer->width, values, writer->width * sizeof *values);
}

bool cli_writer_row_with_id(cli_writer *writer, const double *values, uint64_t id) {
    if (writer->desc.format == CLI_CSV) {
        write_csv_row(writer, values, id);
    } else if (writer->desc.format == CLI_JSON) {
        write_json_row(writer, values, id);
    } else if (writer->desc.format == CLI_F32) {
        write_f32_row(writer, values);
    } else {
        hold_row(writer, values);
    }
    writer->rows++;
    return !ferror(writer->stream);
}

bool cli_writer_row(cli_writer *writer, const double *values) {
    return cli_writer_row_with_id(writer, values, 0);
}

/* `open` and `close` go around a row of several values. */
static void write_source_rows(const cli_writer *writer, const char *open, const char *close, const char *suffix) {
    for (size_t row = 0; row < writer->rows; row++) {
        fprintf(writer->stream, "    %s", writer->width > 1 ? open : "");
        for (size_t i = 0; i < writer->width; i++) {
            char text[CLI_NUMBER_SIZE];
            format_value(writer, text, writer->held[row * writer->width + i]);
            fprintf(writer->stream, "%s%s%s%s", i > 0 ? ", " : "", text, strpbrk(text, ".e") ? "" : ".0", suffix);
        }
        fprintf(writer->stream, "%s%s\n", writer->width > 1 ? close : "", row + 1 < writer->rows ? "," : "");
    }
}

static void write_source(const cli_writer *writer) {
    static const char *const hlsl_types[] = {"float", "float2", "float3", "float4"};
    static const char *const glsl_types[] = {"float", "vec2", "vec3", "vec4"};
    static const char *const c_widths[] = {"", "[2]", "[3]", "[4]"};
    const cli_writer_desc *desc = &writer->desc;
    const char *type = (desc->format == CLI_HLSL ? hlsl_types : glsl_types)[writer->width - 1];
    char constructor[16];
    snprintf(constructor, sizeof constructor, "%s(", type);
    if (desc->format == CLI_C) {
        bool doubles = desc->precision == CLI_DOUBLES;
        fprintf(writer->stream, "static const %s %s[%zu]%s = {\n", doubles ? "double" : "float", desc->name,
                writer->rows, c_widths[writer->width - 1]);
        write_source_rows(writer, "{", "}", doubles ? "" : "f");
    } else if (desc->format == CLI_HLSL) {
        fprintf(writer->stream, "static const %s %s[%zu] = {\n", type, desc->name, writer->rows);
        write_source_rows(writer, constructor, ")", "");
    } else {
        fprintf(writer->stream, "const %s %s[%zu] = %s[](\n", type, desc->name, writer->rows, type);
        write_source_rows(writer, constructor, ")", "");
    }
    fputs(desc->format == CLI_GLSL ? ");\n" : "};\n", writer->stream);
}

bool cli_writer_commit(cli_writer *writer) {
    cli_format format = writer->desc.format;
    if (is_source(format) && writer->rows == 0) {
        cli_error("there are no rows, and an array in source code cannot be empty");
        cli_writer_discard(writer);
        return false;
    }
    if (is_source(format)) {
        write_source(writer);
    } else if (format == CLI_JSON) {
        fputs(writer->rows > 0 ? "\n]\n" : "[]\n", writer->stream);
    } else if (format == CLI_CSV && writer->rows == 0) {
        write_csv_header(writer);
    }
    bool is_written = cli_output_commit(writer->output);
    writer->output = NULL;
    cli_writer_discard(writer);
    return is_written;
}

void cli_writer_discard(cli_writer *writer) {
    if (writer) {
        cli_output_discard(writer->output);
        free(writer->held);
        free(writer);
    }
}
