/* What every phase of one run shares: memory, names, files and messages.
 *
 * All memory is an arena's. Running out of it, like passing a limit, jumps back to tsli_compiler_guard, so no phase
 * checks an allocation or frees anything. */
#ifndef TASSEL_COMPILER_CONTEXT_H
#define TASSEL_COMPILER_CONTEXT_H

#include "core/arena.h"
#include "core/text.h"

#include <tassel/compiler.h>

#include <setjmp.h>
#include <string.h>

#define TSLI_MAX_COMPILER_MIB 512
#define TSLI_MAX_ERRORS 50

/* An offset into the texts of all files, laid end to end from 1. 0 is the effect as a whole. The places from
 * TSLI_FIRST_MACRO_PLACE up belong to tokens that a macro's body gave, and are described by a tsli_macro_use. */
typedef uint32_t tsli_place;
#define TSLI_FIRST_MACRO_PLACE UINT32_C(0x80000000)

/* A list that grows in the arena. All zero is empty. */
#define TSLI_LIST(type)                                               \
    struct {                                                          \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */ \
        uint32_t count, capacity;                                     \
    }

/* Evaluates `list` more than once, and `item` must not push on the same list. */
#define TSLI_PUSH(c, list, item)                                                                                  \
    ((list)->count == (list)->capacity                                                                            \
         ? tsli_grow(c, &(list)->items, &(list)->capacity, sizeof *(list)->items) /* NOLINT(bugprone-sizeof-*) */ \
         : (void)0,                                                                                               \
     (list)->items[(list)->count] = (item), (void)(list)->count++)

/* Text that grows, terminated once anything has been put. It serves for bytes too. */
typedef TSLI_LIST(char) tsli_text;

/* A piece of text that exists once, so that its address stands for it. Phases hang what it means on it. */
typedef struct tsli_name {
    const char *text; /* terminated */
    uint32_t length, hash;
    struct tsli_macro *macro;   /* the preprocessor's */
    struct tsli_symbol *symbol; /* the parser's: the innermost declaration */
    uint32_t keyword;           /* the parser's: 0 until it has looked */
    uint32_t claim;             /* the GLSL writer's: the same */
    bool is_assigned;           /* the parser's: an `=` that is not a declaration's follows it somewhere */
} tsli_name;

/* From `place` on, as after #line. */
typedef struct tsli_line_mark {
    tsli_place place;
    uint32_t line;
    const char *path;
} tsli_line_mark;

typedef struct tsli_file {
    const char *path;
    const char *text; /* terminated UTF-8, in which every line ends with \n alone */
    uint32_t size;
    tsli_place first;
    TSLI_LIST(tsli_line_mark) marks; /* in order, each at the start of a line */
    TSLI_LIST(uint32_t) line_starts; /* filled in when first needed */
} tsli_file;

/* One expansion of a macro. The tokens of its body have the places from `first` on, in order. */
typedef struct tsli_macro_use {
    tsli_place first;
    tsli_place place;     /* where the macro was used, which may be in another macro */
    tsli_place outermost; /* where the first macro of that chain was used, in a file */
    const tsli_name *name;
    const tsli_place *body; /* where each token stands in the definition */
} tsli_macro_use;

typedef struct tsli_compiler {
    const tsl_compiler_desc *desc;
    tsl_allocator allocator;
    tsli_arena arena;
    unsigned char *free_bytes; /* the rest of the latest piece of the arena */
    size_t free_size, taken;

    tsli_name **names;
    uint32_t name_count, name_capacity;
    TSLI_LIST(tsli_file *) files;
    TSLI_LIST(tsli_macro_use) macro_uses;
    uint32_t macro_token_count;
    struct tsli_types *types;

    TSLI_LIST(uint64_t) said; /* hashes of messages, so that none is repeated */
    uint32_t error_count;
    bool is_muted;     /* what follows from a syntax error is no news */
    tsl_status status; /* of the first error */
    tsl_error *error;
    jmp_buf escape;
} tsli_compiler;

/* Runs `work` in a new context. Unless there was an error, the text that it returns is copied into `output`, if any. */
typedef tsli_text tsli_compiler_work(tsli_compiler *c, const void *user);
tsl_status tsli_compiler_guard(const tsl_compiler_desc *desc, tsli_compiler_work *work, const void *user,
                               tsl_blob *output, tsl_error *error);

/* ---- Memory and text ---- */

/* Zeroed, and never null. */
void *tsli_new(tsli_compiler *c, size_t count, size_t size);
#define TSLI_NEW(c, type, count) ((type *)tsli_new(c, count, sizeof(type)))

void *tsli_copy(tsli_compiler *c, const void *items, size_t count, size_t size);
void tsli_grow(tsli_compiler *c, void *items, uint32_t *capacity, size_t size);

void tsli_put_bytes(tsli_compiler *c, tsli_text *text, const void *bytes, size_t size);
static inline void tsli_put(tsli_compiler *c, tsli_text *text, const char *string) {
    tsli_put_bytes(c, text, string, strlen(string));
}

/* These formats, and those of messages, ignore the locale only for integers and strings: see tsli_number. */
void tsli_print(tsli_compiler *c, tsli_text *text, const char *format, ...) TSLI_PRINTF(3);
const char *tsli_format(tsli_compiler *c, const char *format, ...) TSLI_PRINTF(2);

tsli_name *tsli_intern(tsli_compiler *c, const char *text, size_t length);

char *tsli_change_case(tsli_compiler *c, const char *text, bool to_capitals);

/* ---- Files and messages ---- */

/* Keeps `path` and `text`, and gives the text its places. */
tsli_file *tsli_add_file(tsli_compiler *c, const char *path, const char *text, size_t size);

/* Gives places to the `count` tokens of one expansion of a macro, and returns the first. */
tsli_place tsli_add_macro_use(tsli_compiler *c, tsli_macro_use use, uint32_t count);

typedef struct tsli_location {
    const char *path;
    const char *line_text; /* not terminated */
    uint32_t line_length, line, column;
} tsli_location;

/* A token from a macro is located where the outermost macro was used. */
tsli_location tsli_locate(tsli_compiler *c, tsli_place place);

/* The run goes on after an error, to find more, but gives no output. It stops at TSLI_MAX_ERRORS. */
void tsli_error(tsli_compiler *c, tsli_place place, const char *format, ...) TSLI_PRINTF(3);
void tsli_warn(tsli_compiler *c, tsli_place place, const char *format, ...) TSLI_PRINTF(3);
void tsli_note(tsli_compiler *c, tsli_place place, const char *format, ...) TSLI_PRINTF(3);

/* Reports something that has a meaning here but that fxc does not take: a warning, or under TSL_COMPILE_STRICT an
 * error. The format is a noun phrase, which follows the words "fxc refuses". */
void tsli_fxc_refuses(tsli_compiler *c, tsli_place place, const char *format, ...) TSLI_PRINTF(3);

_Noreturn void tsli_fatal(tsli_compiler *c, tsl_status status, tsli_place place, const char *format, ...)
    TSLI_PRINTF(4);

#endif
