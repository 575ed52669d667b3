#include "core/identity.h"

#include "core/hash.h"

#ifdef _MSC_VER
#include <intrin.h>
#endif

/* An address would not do, since an object made after another is destroyed often gets the same one. */
static uint32_t identity_next_object(void) {
    static long objects;
#ifdef _MSC_VER
    return (uint32_t)_InterlockedIncrement(&objects);
#else
    return (uint32_t)__atomic_add_fetch(&objects, 1, __ATOMIC_RELAXED);
#endif
}

/* Multiples of the golden ratio are as evenly spread around a circle as any sequence can be. */
uint32_t tsli_first_generation(void) {
    return identity_next_object() * (uint32_t)(TSLI_GOLDEN_64 >> 32) << 1 | 1;
}
