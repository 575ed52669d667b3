/* The first include of every source file: pins floating-point behaviour and names the compiler's extensions. */
#ifndef TASSEL_CORE_BASE_H
#define TASSEL_CORE_BASE_H

/* A fused multiply-add rounds once where other CPUs round twice. gcc's pragma also disturbs its inlining, so a build
 * that passes -ffp-contract=off says so instead. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && !defined(TASSEL_FP_CONTRACT_IS_OFF)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#include <tassel/core.h>

#include <float.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Tassel gives the same bits everywhere, which fast-math breaks: compile it without -ffast-math or /fp:fast"
#endif
#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD == -1
#error "Tassel gives the same bits everywhere, which x87 arithmetic breaks: compile it with -msse2 -mfpmath=sse"
#endif

/* For C99 and later MinGW brings a standard printf, but gcc would check formats against Microsoft's old one. */
#if defined(__MINGW32__) && !defined(__clang__)
#define TSLI_PRINTF_RULES __gnu_printf__
#else
#define TSLI_PRINTF_RULES __printf__
#endif

/* In MSVC's mode clang does not define __GNUC__, but it has the attributes and builtins, and its intrinsics need them.
 */
#if defined(__GNUC__) || defined(__clang__)
#define TSLI_GNU_EXTENSIONS 1
#else
#define TSLI_GNU_EXTENSIONS 0
#endif

#if TSLI_GNU_EXTENSIONS
/* Unoptimised, a kernel with everything inlined has more locals than WebAssembly allows. */
#if defined(__wasm__) && !defined(__OPTIMIZE__)
#define TSLI_INLINE static inline
#else
#define TSLI_INLINE static inline __attribute__((always_inline))
#endif
#define TSLI_NOINLINE __attribute__((noinline))
#define TSLI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define TSLI_PREFETCH(address) __builtin_prefetch(address)
#define TSLI_PRINTF(format_index) __attribute__((format(TSLI_PRINTF_RULES, format_index, (format_index) + 1)))
#define TSLI_PRINTF_LIST(format_index) __attribute__((format(TSLI_PRINTF_RULES, format_index, 0)))
#else
#define TSLI_INLINE static __forceinline
#define TSLI_NOINLINE __declspec(noinline)
#define TSLI_UNLIKELY(condition) (condition)
#define TSLI_PREFETCH(address) ((void)(address))
#define TSLI_PRINTF(format_index)
#define TSLI_PRINTF_LIST(format_index)
#endif

#define TSLI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* These evaluate their arguments twice. */
#define TSLI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TSLI_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Returns from the calling function with the status of a call that failed. */
#define TSLI_TRY(call)                    \
    do {                                  \
        const tsl_status tried_ = (call); \
        if (tried_ != TSL_OK) {           \
            return tried_;                \
        }                                 \
    } while (0)

#endif
