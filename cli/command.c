#include "command.h"

#include "text.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_OPTIONS 64
#define HELP_COLUMN 28
/* What getopt_long returns for an option, less its index. */
#define FIRST_CODE 256

typedef struct value_list {
    const char **items;
    size_t count;
} value_list;

struct cli_args {
    const cli_command *command;
    value_list values[MAX_OPTIONS]; /* a flag's are empty */
    value_list operands;
    bool wants_help, is_wrong;
};

static void add_value(value_list *list, const char *value) {
    list->items = cli_grow(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = value;
}

static void show_option(const cli_option *option) {
    int width = option->letter ? printf("  -%c, --%s", option->letter, option->name) : printf("  --%s", option->name);
    width += option->value ? printf(" %s", option->value) : 0;
    if (width > HELP_COLUMN - 2) {
        width = 0;
        putchar('\n');
    }
    for (const char *line = option->help; line; width = 0) {
        const char *end = strchr(line, '\n');
        printf("%*s%.*s\n", HELP_COLUMN - width, "", (int)strcspn(line, "\n"), line);
        line = end ? end + 1 : NULL;
    }
}

void cli_show_help(const cli_command *command) {
    printf("Usage: tassel %s %s\n\n%s", command->name, command->usage, command->description);
    if (command->options) {
        fputs("\nOptions:\n", stdout);
        for (const cli_option *option = command->options; option->name; option++) {
            show_option(option);
        }
        show_option(&(cli_option){"help", NULL, "show this text", 'h'});
    }
    printf("\nExamples:\n%s", command->examples);
}

void cli_wrong(cli_args *args, const char *format, ...) {
    if (args->is_wrong) {
        return;
    }
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cli_error("%s", message);
    fprintf(stderr, "See 'tassel %s --help'.\n", args->command->name);
    args->is_wrong = true;
}

static void refuse_option(cli_args *args, const char *given) {
    const cli_option *options = args->command->options;
    if (optopt >= FIRST_CODE) {
        cli_wrong(args, "--%s takes no value", options[optopt - FIRST_CODE].name);
        return;
    }
    if (optopt != 0) {
        cli_wrong(args, "unknown option '-%c'", optopt);
        return;
    }
    const char *names[MAX_OPTIONS + 1] = {0};
    for (size_t i = 0; options[i].name; i++) {
        names[i] = options[i].name;
    }
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(given + 2, "="), given + 2);
    const char *nearest = cli_nearest(name, names);
    cli_wrong(args, "unknown option '--%s'%s%s%s", name, nearest ? "; did you mean --" : "", nearest ? nearest : "",
              nearest ? "?" : "");
}

static void take_option(cli_args *args, int code, const char *given) {
    const cli_option *options = args->command->options;
    for (int i = 0; options[i].name; i++) {
        if (code != FIRST_CODE + i && code != options[i].letter) {
            continue;
        }
        /* getopt_long takes abbreviations, which an option added later would make ambiguous. */
        if (code >= FIRST_CODE && strcspn(given + 2, "=") != strlen(options[i].name)) {
            cli_wrong(args, "unknown option '%s'; did you mean --%s?", given, options[i].name);
        }
        add_value(&args->values[i], options[i].value ? optarg : "");
    }
}

static void parse(cli_args *args, int argc, char **argv) {
    struct option longs[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    /* Operands come back in order, as code 1, and a missing value as ':'. */
    char shorts[2 * MAX_OPTIONS + 4] = "-:h";
    const cli_option *options = args->command->options;
    for (int i = 0; options[i].name; i++) {
        longs[i + 1] = (struct option){options[i].name, options[i].value != NULL, NULL, FIRST_CODE + i};
        if (options[i].letter) {
            snprintf(shorts + strlen(shorts), 3, "%c%s", options[i].letter, options[i].value ? ":" : "");
        }
    }
    opterr = 0;
    for (int at = optind, code; (code = getopt_long(argc, argv, shorts, longs, NULL)) != -1; at = optind) {
        if (code == 1) {
            add_value(&args->operands, optarg);
        } else if (code == 'h') {
            args->wants_help = true;
        } else if (code == ':') {
            cli_wrong(args, "%s needs a value", argv[at]);
        } else if (code == '?') {
            refuse_option(args, argv[at]);
        } else {
            take_option(args, code, argv[at]);
        }
    }
    while (optind < argc) {
        add_value(&args->operands, argv[optind++]);
    }
}

int cli_run(const cli_command *command, int argc, char **argv) {
    if (command->run_unparsed) {
        return command->run_unparsed(argc, argv);
    }
    cli_args args = {.command = command};
    parse(&args, argc, argv);
    if (!args.wants_help && cli_operand(&args, command->max_operands)) {
        cli_wrong(&args, "unexpected argument '%s'", cli_operand(&args, command->max_operands));
    }
    int code = args.is_wrong ? CLI_WRONG_USAGE : CLI_SUCCESS;
    if (!args.is_wrong && args.wants_help) {
        cli_show_help(command);
    } else if (!args.is_wrong) {
        code = command->run(&args);
    }
    for (size_t i = 0; i < MAX_OPTIONS; i++) {
        free(args.values[i].items);
    }
    free(args.operands.items);
    return code;
}

bool cli_args_ok(const cli_args *args) {
    return !args->is_wrong;
}

const char *cli_operand(const cli_args *args, size_t index) {
    return index < args->operands.count ? args->operands.items[index] : NULL;
}

static const cli_option *find_option(const cli_args *args, const char *name) {
    const cli_option *option = args->command->options;
    while (option->name && strcmp(option->name, name) != 0) {
        option++;
    }
    return option;
}

static bool declares(const cli_args *args, const char *name) {
    return find_option(args, name)->name != NULL;
}

static size_t index_of(const cli_args *args, const char *name) {
    if (declares(args, name)) {
        return (size_t)(find_option(args, name) - args->command->options);
    }
    cli_error("internal error: tassel %s asked for --%s, which it does not declare", args->command->name, name);
    abort();
}

const char *cli_each(const cli_args *args, const char *name, size_t index) {
    const value_list *values = &args->values[index_of(args, name)];
    return index < values->count ? values->items[index] : NULL;
}

char **cli_words(const cli_args *args, const char *name) {
    const value_list *values = &args->values[index_of(args, name)];
    size_t size = 0, count = 0;
    for (size_t i = 0; i < values->count; i++) {
        size += strlen(values->items[i]) + 1;
    }
    /* There cannot be more words than bytes. */
    char **words = cli_allocate(size + 1, sizeof *words + 1), *text = (char *)(words + size + 1);
    for (size_t i = 0; i < values->count; i++) {
        const char *at = values->items[i];
        do {
            size_t length = strcspn(at, ",");
            words[count++] = memcpy(text, at, length);
            text += length + 1;
            at += length;
        } while (*at++);
    }
    return words;
}

const char *cli_text(const cli_args *args, const char *name, const char *fallback) {
    const value_list *values = &args->values[index_of(args, name)];
    return values->count > 0 ? values->items[values->count - 1] : fallback;
}

bool cli_has(const cli_args *args, const char *name) {
    return cli_text(args, name, NULL) != NULL;
}

void cli_exclude(cli_args *args, const char *name, const char *other) {
    if (cli_has(args, name) && cli_has(args, other)) {
        cli_wrong(args, "--%s and --%s cannot be used together", name, other);
    }
}

void cli_require(cli_args *args, const char *name, const char *other) {
    if (cli_has(args, name) && !cli_has(args, other)) {
        cli_wrong(args, "--%s needs --%s", name, other);
    }
}

size_t cli_numbers(cli_args *args, const char *name, double *numbers, size_t least, size_t most) {
    const char *text = cli_text(args, name, NULL);
    if (!text) {
        return 0;
    }
    const char *at = text;
    for (size_t count = 0; count < most;) {
        char *end;
        double number = strtod(at, &end);
        if (end == at || !isfinite(number)) {
            break;
        }
        numbers[count++] = number;
        at = end + strspn(end, " ");
        if (*at == '\0' && count >= least) {
            return count;
        }
        if (*at++ != ',') {
            break;
        }
    }
    if (most == 1) {
        cli_wrong(args, "--%s needs a finite number%s, not '%s'", name,
                  strchr(text, ',') ? " with a decimal point" : "", text);
    } else {
        cli_wrong(args, "--%s needs finite numbers as %s, not '%s'", name,
                  args->command->options[index_of(args, name)].value, text);
    }
    return 0;
}

double cli_number(cli_args *args, const char *name, double fallback) {
    double number = 0;
    return cli_numbers(args, name, &number, 1, 1) ? number : fallback;
}

uint64_t cli_whole(cli_args *args, const char *name, uint64_t low, uint64_t high, uint64_t fallback) {
    const char *text = cli_text(args, name, NULL);
    if (!text) {
        return fallback;
    }
    char *end;
    errno = 0;
    uint64_t whole = strtoull(text, &end, strncmp(text, "0x", 2) == 0 ? 16 : 10);
    bool is_valid = end != text && *end == '\0' && errno == 0 && !strchr(text, '-');
    if (!is_valid && strchr(text, 'e')) {
        double number = strtod(text, &end); /* as in 1e6 */
        is_valid = *end == '\0' && number >= 0 && number <= 0x1p53 && number == floor(number);
        whole = is_valid ? (uint64_t)number : 0;
    }
    if (!is_valid || whole < low || whole > high) {
        cli_wrong(args, "--%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, low, high, text);
        return fallback;
    }
    return whole;
}

int cli_choice(cli_args *args, const char *name, const char *const *choices, int fallback) {
    const char *text = cli_text(args, name, NULL);
    if (!text) {
        return fallback;
    }
    char list[512] = "";
    for (int i = 0; choices[i]; i++) {
        if (cli_same_name(text, choices[i])) {
            return i;
        }
        const char *before = i == 0 ? "" : (choices[i + 1] ? ", " : " or ");
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", before, choices[i]);
    }
    cli_wrong(args, "--%s takes %s, not '%s'", name, list, text);
    return fallback;
}
