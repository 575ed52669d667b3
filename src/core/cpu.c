/* Which vector path this process uses, worked out once. */
#include "core/vector.h"

#include <stdlib.h>
#include <string.h>

#if VEC_AVX2 && defined(_MSC_VER)
#include <intrin.h>

#ifdef __clang__
__attribute__((target("xsave")))
#endif
static bool
cpu_has_simd(void) {
    enum { POPCNT_OSXSAVE_AVX = 1 << 23 | 1 << 27 | 1 << 28, BMI_AVX2_BMI2 = 1 << 3 | 1 << 5 | 1 << 8, SAVES_YMM = 6 };
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & POPCNT_OSXSAVE_AVX) == POPCNT_OSXSAVE_AVX && (extended[1] & BMI_AVX2_BMI2) == BMI_AVX2_BMI2 &&
           (_xgetbv(0) & SAVES_YMM) == SAVES_YMM;
}
#elif VEC_AVX2
static bool cpu_has_simd(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("popcnt");
}
#else
static bool cpu_has_simd(void) {
    return VEC_NEON;
}
#endif

/* Threads that race here all store the same answer, so a relaxed access is enough. */
#if TSLI_GNU_EXTENSIONS
#define CPU_LOAD(cell) __atomic_load_n(cell, __ATOMIC_RELAXED)
#define CPU_STORE(cell, value) __atomic_store_n(cell, value, __ATOMIC_RELAXED)
#else
#define CPU_LOAD(cell) (*(volatile int *)(cell))
#define CPU_STORE(cell, value) (*(volatile int *)(cell) = (value))
#endif

bool tsli_use_simd(void) {
    enum { UNKNOWN, PLAIN, SIMD };
    static int cache = UNKNOWN;
    int path = CPU_LOAD(&cache);
    if (path == UNKNOWN) {
        const char *wish = getenv("TASSEL_VECTORS");
        path = cpu_has_simd() && !(wish && strcmp(wish, "plain") == 0) ? SIMD : PLAIN;
        CPU_STORE(&cache, path);
    }
    return path == SIMD;
}

const char *tsl_vector_path(void) {
    if (!tsli_use_simd()) {
        return "plain";
    }
    return VEC_AVX2 ? "avx2" : "neon";
}
