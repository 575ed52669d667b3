/* Threads, semaphores, atomics, a clock and the floating-point mode, on POSIX (thread.c) and Win32 (thread_win32.c).
 * With TASSEL_NO_THREADS no thread or semaphore can be made, and the rest works. */
#ifndef TASSEL_CORE_THREAD_H
#define TASSEL_CORE_THREAD_H

#include "core/base.h"

#if defined(TASSEL_NO_THREADS) || (defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__))
#define TSLI_THREADS 0
#else
#define TSLI_THREADS 1
#endif

#ifdef _WIN32
#include <intrin.h>
#else
#include <time.h>
#endif
#if TSLI_THREADS && !defined(_WIN32)
#include <pthread.h>
#include <semaphore.h>
#endif

#ifdef _MSC_VER
#define TSLI_THREAD_LOCAL __declspec(thread)
#else
#define TSLI_THREAD_LOCAL _Thread_local
#endif

/* What different threads write should be this far apart. */
#define TSLI_CACHE_LINE 64

/* ---- Atomics ----
 *
 * Every operation is sequentially consistent, and there is no weaker form on purpose. Parking needs "I write mine, then
 * read yours" to stay in order, which acquire and release do not give; and a model checker assumes it.
 *
 * add, or and and return the value before. A failed tsli_atomic_replace puts the value that it found in `expected`. */

typedef struct tsli_atomic {
    _Alignas(8) uint64_t value;
} tsli_atomic;

#ifdef _WIN32

/* Everything is made of the one 64-bit intrinsic that all Windows targets have. */
static inline bool tsli_atomic_replace(tsli_atomic *cell, uint64_t *expected, uint64_t value) {
    uint64_t hoped = *expected;
    *expected =
        (uint64_t)_InterlockedCompareExchange64((volatile long long *)&cell->value, (long long)value, (long long)hoped);
    return *expected == hoped;
}

static inline uint64_t tsli_atomic_load(tsli_atomic *cell) {
    uint64_t value = 0;
#if TSLI_GNU_EXTENSIONS
    value = __atomic_load_n(&cell->value, __ATOMIC_SEQ_CST);
#elif defined(_M_X64) && !defined(_M_ARM64EC)
    value = *(volatile uint64_t *)&cell->value;
    _ReadWriteBarrier();
#else
    tsli_atomic_replace(cell, &value, 0);
#endif
    return value;
}

#define TSLI_ATOMIC_UPDATE(name, sign)                                               \
    static inline uint64_t tsli_atomic_##name(tsli_atomic *cell, uint64_t operand) { \
        uint64_t before = tsli_atomic_load(cell);                                    \
        while (!tsli_atomic_replace(cell, &before, before sign operand)) {           \
        }                                                                            \
        return before;                                                               \
    }

static inline void tsli_atomic_store(tsli_atomic *cell, uint64_t value) {
    uint64_t before = tsli_atomic_load(cell);
    while (!tsli_atomic_replace(cell, &before, value)) {
    }
}

#else

/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes to `expected` */
static inline bool tsli_atomic_replace(tsli_atomic *cell, uint64_t *expected, uint64_t value) {
    return __atomic_compare_exchange_n(&cell->value, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

static inline uint64_t tsli_atomic_load(tsli_atomic *cell) {
    return __atomic_load_n(&cell->value, __ATOMIC_SEQ_CST);
}

#define TSLI_ATOMIC_UPDATE(name, sign)                                               \
    static inline uint64_t tsli_atomic_##name(tsli_atomic *cell, uint64_t operand) { \
        return __atomic_fetch_##name(&cell->value, operand, __ATOMIC_SEQ_CST);       \
    }

static inline void tsli_atomic_store(tsli_atomic *cell, uint64_t value) {
    __atomic_store_n(&cell->value, value, __ATOMIC_SEQ_CST);
}

#endif

TSLI_ATOMIC_UPDATE(add, +)
TSLI_ATOMIC_UPDATE(or, |)
TSLI_ATOMIC_UPDATE(and, &)

/* For each turn of a loop that spins. */
static inline void tsli_cpu_relax(void) {
#if TSLI_GNU_EXTENSIONS && (defined(__x86_64__) || defined(__i386__))
    __builtin_ia32_pause();
#elif TSLI_GNU_EXTENSIONS && defined(__aarch64__)
    __asm__ volatile("yield");
#elif defined(_M_ARM64)
    __yield();
#elif defined(_MSC_VER)
    _mm_pause();
#endif
}

/* ---- Threads and semaphores. Both must stay where they are while in use. ---- */

typedef struct tsli_thread {
    void (*run)(void *user);
    void *user;
#if defined(_WIN32) || !TSLI_THREADS
    void *handle;
#else
    pthread_t handle;
#endif
} tsli_thread;

/* The thread gets a stack of at least 1 MiB, and no signals but those that it causes. */
bool tsli_thread_start(tsli_thread *thread, void (*run)(void *user), void *user);
void tsli_thread_join(tsli_thread *thread);

typedef struct tsli_semaphore {
#if defined(_WIN32) || !TSLI_THREADS
    void *handle;
#elif defined(__APPLE__) /* which has no unnamed sem_t */
    pthread_mutex_t mutex;
    pthread_cond_t posted;
    uint64_t count, process;
#else
    sem_t handle;
#endif
} tsli_semaphore;

/* The count starts at 0. A forked child may post to its parent's semaphore, which wakes nobody; and nothing else. */
bool tsli_semaphore_init(tsli_semaphore *semaphore);
void tsli_semaphore_destroy(tsli_semaphore *semaphore);
void tsli_semaphore_post(tsli_semaphore *semaphore);
void tsli_semaphore_wait(tsli_semaphore *semaphore);

/* ---- The process and the CPU ---- */

/* Differs between a forked child and its parent. */
uint64_t tsli_process_id(void);

/* The CPUs that this thread's affinity allows; at least 1. */
uint32_t tsli_affinity_count(void);

/* On a steady clock. Inline where it can be: after a frame's sleep, each page of code that a call touches is a miss. */
#ifdef _WIN32
uint64_t tsli_nanoseconds(void);
#else
static inline uint64_t tsli_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}
#endif

/* The same at a fraction of the cost, but it may run at half the speed or less, and jump when the thread moves. */
static inline uint64_t tsli_rough_nanoseconds(void) {
#if TSLI_GNU_EXTENSIONS && defined(__x86_64__)
    return __builtin_ia32_rdtsc() / 4; /* the counter runs at the CPU's base frequency, which is seldom over 4 GHz */
#else
    return tsli_nanoseconds();
#endif
}

/* This thread's rounding, flush-to-zero and trap settings, without the flags of past exceptions. */
uint64_t tsli_float_mode(void);
void tsli_set_float_mode(uint64_t mode);

#endif
