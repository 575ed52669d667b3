/* Names for the source code that the tool writes, made from users' text. */
#ifndef TASSEL_CLI_IDENTIFIERS_H
#define TASSEL_CLI_IDENTIFIERS_H

#include <tassel/core.h>

typedef enum cli_language { CLI_LANGUAGE_C, CLI_LANGUAGE_CSHARP, CLI_LANGUAGE_HLSL, CLI_LANGUAGE_GLSL } cli_language;

/* Whether the language keeps an identifier for itself, so that no global can have it. */
bool cli_is_reserved(const char *name, cli_language language);

/* Why a global cannot have this name, as words to follow an option's name and precede the text; or null. */
const char *cli_name_fault(const char *name, cli_language language);

/* An identifier for any text, to free(). Punctuation becomes '_', and "fx" goes before a leading digit. A byte outside
 * ASCII is spelt out, so that words in other scripts stay distinct: "é 2" gives "xC3xA9_2". */
char *cli_identifier_from(const char *text);

/* A dotted name as C# needs it, with '@' before each keyword, to free(). Null if a part is not an identifier. */
char *cli_csharp_namespace(const char *text);

#endif
