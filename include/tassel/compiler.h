/* The HLSL effect compiler, in a library of its own: link tassel_compiler. Manual: docs/compiler.md.
 *
 * It turns an .fx file into a .tfx for tassel/effect.h, or into the Direct3D 9 binary that FNA and XNA load. The same
 * input gives the same bytes on every run, system and locale.
 *
 * Threads: any number of calls may run at once. Callbacks are made on the calling thread, and must not throw.
 */
#ifndef TASSEL_COMPILER_H
#define TASSEL_COMPILER_H

#include <tassel/core.h>
#include <tassel/effect.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A file's text: UTF-8, UTF-16 or Windows-1252, with any line endings. */
typedef struct tsl_source {
    const char *path;  /* UTF-8. It names the file in messages, and includes are relative to it */
    const void *bytes; /* need not be terminated */
    size_t size;
    void *reserved[3];
} tsl_source;

/* A macro, as if the source began with `#define name value`. It will never grow. */
typedef struct tsl_define {
    const char *name;
    const char *value; /* null means "1" */
} tsl_define;

typedef int32_t tsl_severity;
enum { TSL_SEVERITY_ERROR = 0, TSL_SEVERITY_WARNING = 1, TSL_SEVERITY_NOTE = 2 };

/* One message. Its text is UTF-8, terminated, and valid during the callback. */
typedef struct tsl_diagnostic {
    const char *message;   /* one line, with no place and no full stop */
    const char *path;      /* never null */
    const char *line_text; /* the whole line without its break, to show with a caret; empty if `line` is 0 */
    void *reserved_pointer;
    tsl_severity severity;
    uint32_t line;   /* from 1, or 0 for the file as a whole */
    uint32_t column; /* from 1, in bytes of `line_text`, or 0 */
    uint32_t reserved[5];
} tsl_diagnostic;

typedef void tsl_report_fn(void *user, const tsl_diagnostic *diagnostic);

/* Finds the file that `name`, as written, means in the file whose path is `from`, and fills in `found`, which starts
 * zero. Its path and bytes are copied before the next call. Give a file the same path every time, for #pragma once.
 * Any status but TSL_OK becomes an error at the #include. */
typedef tsl_status tsl_include_fn(void *user, const char *name, const char *from, tsl_source *found);

/* Hears the path of each file that is read, the first included, even if compiling then fails. */
typedef void tsl_depend_fn(void *user, const char *path);

/* Turns terminated Vulkan GLSL into SPIR-V, whose words are copied before the next call. */
typedef tsl_status tsl_spirv_fn(void *user, tsl_shader_stage stage, const char *glsl, const uint32_t **words,
                                size_t *word_count, tsl_error *error);

enum {
    TSL_COMPILE_WARNINGS_AS_ERRORS = 1 << 0,
    TSL_COMPILE_STRICT = 1 << 1, /* what fxc would refuse is an error, and no shader moves to Shader Model 3 */
    /* These three concern only TSL_TARGET_FX2. */
    TSL_COMPILE_ROW_MAJOR = 1 << 2,     /* matrices fill registers by rows, unless they say otherwise */
    TSL_COMPILE_NO_PRESHADERS = 1 << 3, /* arithmetic on uniforms stays in the shader */
    TSL_COMPILE_DEBUG_LINES = 1 << 4,   /* each shader keeps its source lines, which a listing then shows */

    TSL_COMPILE_PREPROCESS_ONLY = 1 << 5 /* the output is the source with its includes read and its macros expanded */
};

typedef struct tsl_compiler_desc {
    tsl_source source; /* with null `bytes`, the file at `path` is read */
    const tsl_define *defines;
    size_t define_count;

    /* Without `include`, files are read from disk: beside the file that names them, beside the files that include it,
     * and then in `folders`. Backslashes and the wrong letter case are forgiven. */
    const char *const *folders;
    size_t folder_count;
    tsl_include_fn *include;

    tsl_report_fn *report; /* hears every error, warning and note */
    tsl_depend_fn *depend;
    tsl_spirv_fn *spirv; /* needed for TSL_TARGET_SPIRV */
    void *user;          /* for all four */

    /* With TSL_TARGET_FX2, a profile such as "ps_3_0" asks for one bare shader instead of an effect. */
    const char *profile;
    const char *entry; /* that shader's function; null means "main" */

    const tsl_allocator *allocator;
    uint32_t targets; /* TSL_TARGET_* bits; 0 means GL330 and ES300. FX2 is another kind of file, and stands alone */
    uint32_t flags;   /* TSL_COMPILE_* bits */
    void *reserved[8];
} tsl_compiler_desc;

/* Bytes that the caller owns. A zero follows the last, so that text is terminated. */
typedef struct tsl_blob {
    void *bytes;
    size_t size;
    tsl_allocator allocator; /* private */
    void *reserved[2];
} tsl_blob;

/* The same types under their module's name. */
typedef tsl_source tsl_compiler_source;
typedef tsl_blob tsl_compiler_blob;

/* Fills in `output`, for tsl_blob_free. A fault in the source is TSL_ERROR_FORMAT, or TSL_ERROR_LIMIT where it passes a
 * stated limit; `error` has the first, and `report` hears them all, with their files. */
TSL_API TSL_NODISCARD tsl_status tsl_compiler_run(const tsl_compiler_desc *desc, tsl_blob *output, tsl_error *error);

/* Leaves the blob all zero. Null, and one that is all zero, are ignored. */
TSL_API void tsl_blob_free(tsl_blob *blob);

#ifdef __cplusplus
}
#endif

#endif
