/* What the extension of a compiled effect's name promises to whoever opens it. */
#ifndef TASSEL_CLI_EXTENSIONS_H
#define TASSEL_CLI_EXTENSIONS_H

typedef enum cli_content {
    CLI_CONTENT_ANY, /* the extension promises nothing */
    CLI_CONTENT_TFX,
    CLI_CONTENT_FX2,
    CLI_CONTENT_SHADER, /* one Direct3D shader */
    CLI_CONTENT_C,
    CLI_CONTENT_CSHARP,
    CLI_CONTENT_GLSL,
    CLI_CONTENT_FOREIGN /* a format that no command writes */
} cli_content;

typedef struct cli_promise {
    cli_content content;
    const char *name; /* of the format, for a message */
} cli_promise;

/* The extension may be in any letter case. */
cli_promise cli_promise_of(const char *path);

#endif
