/* Finding the set bits of a word. */
#ifndef TASSEL_CORE_BITS_H
#define TASSEL_CORE_BITS_H

#include "core/base.h"

#if !TSLI_GNU_EXTENSIONS
#include <intrin.h>
#endif

/* The word must not be zero. */
TSLI_INLINE uint32_t tsli_lowest_bit(uint32_t word) {
#if TSLI_GNU_EXTENSIONS
    return (uint32_t)__builtin_ctz(word);
#else
    unsigned long bit;
    _BitScanForward(&bit, word);
    return bit;
#endif
}

#endif
