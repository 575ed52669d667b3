/* A thin layer over plain C (one lane), AVX2 and NEON, so that a hot kernel is written once.
 *
 * Put the kernel in a header without a guard. Declare its functions with VEC_FUNCTION or VEC_INLINE, name them
 * VEC(name), and build it for every path:
 *
 *     #define VEC_KERNEL "module/kernel.h"
 *     #include "core/vector_each.h"
 *     ...
 *     VEC_BEST(name)(arguments);
 *
 * The operations are in vector_u32.h, vector_f32.h and vector_f64.h, a row each: VEC_PICK(plain, AVX2, NEON). Every
 * row gives the same bits on all three, NaN payloads aside. Outside a kernel the plain path is the one picked.
 */
#ifndef TASSEL_CORE_VECTOR_H
#define TASSEL_CORE_VECTOR_H

#include "core/base.h"

#if defined(TASSEL_NO_VECTORS)
#define VEC_AVX2 0
#define VEC_NEON 0
#elif defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <immintrin.h>
#if defined(__clang__) && defined(_MSC_VER)
/* In MSVC's mode, clang may leave out the intrinsics that the command line has not enabled. Each of these needs
 * those before it. */
/* clang-format off */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <bmiintrin.h>
#include <bmi2intrin.h>
/* clang-format on */
#endif
#define VEC_AVX2 1
#define VEC_NEON 0
#elif (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#include <arm_neon.h>
#define VEC_AVX2 0
#define VEC_NEON 1
#else
#define VEC_AVX2 0
#define VEC_NEON 0
#endif

/* Whether the AVX2 or NEON path is built, runs on this CPU and has not been switched off. */
bool tsli_use_simd(void);

#define VEC_PICK_plain(plain, avx2, neon) plain
#define VEC_TARGET_plain
#if VEC_AVX2
#define VEC_PICK_simd(plain, avx2, neon) avx2
#else
#define VEC_PICK_simd(plain, avx2, neon) neon
#endif
#if VEC_AVX2 && TSLI_GNU_EXTENSIONS
#define VEC_TARGET_simd __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define VEC_TARGET_simd
#endif

#define VEC_PATH plain
#define VEC_PASTE(name, path) name##_##path
#define VEC_JOIN(name, path) VEC_PASTE(name, path)
#define VEC(name) VEC_JOIN(name, VEC_PATH)
#define VEC_PICK(plain, avx2, neon) VEC_CHOOSER(VEC_PATH)(plain, avx2, neon)
#define VEC_CHOOSER(path) VEC_CHOOSER_OF(path)
#define VEC_CHOOSER_OF(path) VEC_PICK_##path
#define VEC_FUNCTION VEC(VEC_TARGET) static
#define VEC_INLINE VEC(VEC_TARGET) TSLI_INLINE

/* For helpers that only the AVX2 or NEON column uses. */
#define VEC_SIMD_INLINE VEC_TARGET_simd TSLI_INLINE

#if VEC_AVX2 || VEC_NEON
#define VEC_BEST(name) (tsli_use_simd() ? name##_simd : name##_plain)
#else
#define VEC_BEST(name) name##_plain
#endif

/* Lanes of 32 bits on the path being built, and the most on any. */
#define VEC_LANES VEC_PICK(1, 8, 4)
#define VEC_MAX_LANES 8

#endif
