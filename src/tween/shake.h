/* The waves of a shake and a punch. Each starts at 0 and stays within 1 of it, and depends on nothing but its
 * arguments, so that it can be sought. */
#ifndef TASSEL_TWEEN_SHAKE_H
#define TASSEL_TWEEN_SHAKE_H

#include "core/hash.h"
#include "core/maths.h"

/* Where a shake turns for the nth time: on alternate sides, from a quarter of the way out to all of it. */
static inline double shake_peak(uint64_t stream, double n) {
    uint64_t state = stream + (uint64_t)n * TSLI_GOLDEN_64;
    double reach = n == 0 ? 0 : 0.25 + 0.75 * tsli_random_unit(&state);
    return (stream + (uint64_t)n) % 2 ? reach : -reach;
}

/* Value noise, with two peaks a cycle. Each axis has a rate of its own, within a fifth of the one asked for, or all
 * would turn together and the motion would keep to a diagonal. */
static inline double shake_wave(uint32_t seed, size_t axis, double cycles) {
    static const double rates[4] = {1, 1.17, 0.87, 1.07};
    uint64_t stream = tsli_mix64((uint64_t)seed << 32 | (axis + 1));
    double peaks = 2 * cycles * rates[axis % 4], n = floor(peaks), t = peaks - n;
    double last = shake_peak(stream, n);
    return last + (shake_peak(stream, n + 1) - last) * (t * t * (3 - 2 * t));
}

static inline double punch_wave(double cycles) {
    return tsli_sin(2 * TSLI_PI * (cycles - floor(cycles)));
}

#endif
