/* What every module shares: statuses and errors, the allocator, the scheduler and the version.
 *
 * Rules for the whole interface:
 *   - Pointers are borrowed for the call, unless a header says otherwise.
 *   - A null object, as a failed create leaves, gives TSL_ERROR_ARGUMENT; a call with no status treats it as empty.
 *   - A field of a desc that is zero asks for its default, if it has one. Fields named reserved must be zero.
 *   - A failed call changes nothing, apart from callbacks already made.
 *   - The library never prints, exits or aborts, and starts no thread unless asked.
 */
#ifndef TASSEL_CORE_H
#define TASSEL_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TSL_VERSION_MAJOR 1
#define TSL_VERSION_MINOR 0
#define TSL_VERSION_PATCH 0

/* Define TASSEL_SHARED to use Tassel as a Windows DLL. The CMake target does so for you. */
#if defined(_WIN32) && defined(TASSEL_EXPORTS)
#define TSL_API __declspec(dllexport)
#elif defined(_WIN32) && defined(TASSEL_SHARED)
#define TSL_API __declspec(dllimport)
#elif defined(__GNUC__) && defined(TASSEL_EXPORTS)
#define TSL_API __attribute__((visibility("default")))
#else
#define TSL_API
#endif

/* Define TASSEL_CHECK_STATUS to have gcc and clang warn wherever a status is ignored. */
#if defined(TASSEL_CHECK_STATUS) && (defined(__GNUC__) || defined(__clang__))
#define TSL_NODISCARD __attribute__((warn_unused_result))
#else
#define TSL_NODISCARD
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The result of a call that can fail. Later versions may add errors, so test against TSL_OK. */
typedef int32_t tsl_status;
enum {
    TSL_OK = 0,
    TSL_ERROR_ARGUMENT = 1,     /* an argument or field is null, out of range, or contradicts another */
    TSL_ERROR_MEMORY = 2,       /* the allocator returned null */
    TSL_ERROR_LIMIT = 3,        /* the request passes a documented limit or a fixed capacity */
    TSL_ERROR_FORMAT = 4,       /* text or a file is malformed */
    TSL_ERROR_VERSION = 5,      /* data or a type comes from a version that this one cannot use */
    TSL_ERROR_STALE = 6,        /* a handle is null, or what it named is gone */
    TSL_ERROR_STATE = 7,        /* the call is not allowed now, such as a pop with nothing pushed */
    TSL_ERROR_NOT_FOUND = 8,    /* nothing has that key or name */
    TSL_ERROR_CONFLICT = 9,     /* something already has that key or name */
    TSL_ERROR_UNSUPPORTED = 10, /* valid, but this build or device cannot do it */
    TSL_ERROR_SYSTEM = 11,      /* the operating system or a driver refused */
    TSL_ERROR_CANCELLED = 12    /* the caller's callback asked to stop */
};

/* Why a call failed. Always optional; written only on failure. */
typedef struct tsl_error {
    tsl_status status;
    uint32_t line;     /* from 1 in the text that was read, or 0 */
    uint32_t column;   /* from 1, in bytes, or 0 */
    char message[260]; /* one line of UTF-8 that names the cause, with no place and no full stop */
    uint64_t reserved[4];
} tsl_error;

/* A source of memory. Descs point to one and the object copies it; null means malloc. Unless a header says otherwise,
 * it is called only on the thread that called Tassel. */
typedef struct tsl_allocator {
    /* Returns `size` bytes (never 0) at a multiple of `alignment` (a power of two), or null. */
    void *(*allocate)(void *user, size_t size, size_t alignment);
    /* Takes back a block, with the size that it was asked for. `memory` is never null. */
    void (*release)(void *user, void *memory, size_t size);
    void *user;
    void *reserved[3];
} tsl_allocator;

/* The body of a parallel loop: does items [begin, end). No two unfinished bodies of one loop have the same `slot`, so
 * it can index scratch memory. */
typedef void tsl_range_fn(void *context, size_t begin, size_t end, uint32_t slot);

/* Threads lent to a module. A tassel/jobs.h pool provides one, or fill it in over your own job system. */
typedef struct tsl_scheduler {
    /* Calls `body` on ranges that together cover [0, count) once, and returns when all have finished. `grain` (at
     * least 1) is the fewest items worth handing to another thread. */
    void (*run)(void *user, size_t count, size_t grain, tsl_range_fn *body, void *context);
    void *user;
    uint32_t slot_count; /* every slot passed to a body is below this; at least 1 */
    uint32_t reserved[5];
} tsl_scheduler;

typedef struct tsl_vec2 {
    float x, y;
} tsl_vec2;

/* The three functions below return static text, and may be called from any thread. */

/* The version of the library that is linked, such as "1.2.3". */
TSL_API const char *tsl_version(void);

/* A few words for a status, such as "out of memory". */
TSL_API const char *tsl_status_text(tsl_status status);

/* The vector path in use: "avx2", "neon" or "plain". All give the same bits. TASSEL_VECTORS=plain in the environment
 * selects the plain one; it is read once. */
TSL_API const char *tsl_vector_path(void);

#ifdef __cplusplus
}
#endif

#endif
