/* Elementary functions that give the same bits everywhere, which the C library's do not. They use only operations
 * that IEEE 754 rounds exactly; sqrt, floor, fabs, fmod, frexp and ldexp from <math.h> are exact too, and safe. */
#ifndef TASSEL_CORE_MATHS_H
#define TASSEL_CORE_MATHS_H

#include "core/base.h"

#include <math.h>
#include <string.h>

#define TSLI_PI 3.14159265358979323846
#define TSLI_SQRT2 1.41421356237309504880

/* Within 2 ULP. */
double tsli_exp(double x);
double tsli_log(double x);

/* For x >= 0. The relative error is about 2^-52 (1 + |y log x|). Exact for y of 0 or 1, and x of 0 or 1. */
double tsli_pow(double x, double y);

/* Within 2^-52 of the true value for |x| up to a million. Past that they stay in [-1, 1] and lose accuracy. */
double tsli_sin(double x);
double tsli_cos(double x);

/* Within 4 ULP, for finite arguments. 0 at the origin. */
double tsli_atan2(double y, double x);

/* NaN gives `low`. */
static inline double tsli_clamp(double x, double low, double high) {
    return x > low ? (x < high ? x : high) : low;
}

/* The nearest float. Use it for (double)(float)x, both casts of which gcc 12.2 drops where it vectorises a pair. */
static inline double tsli_round_to_float(double x) {
    volatile float rounded = (float)x;
    return (double)rounded;
}

static inline uint32_t tsli_float_bits(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline float tsli_bits_float(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline uint64_t tsli_double_bits(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double tsli_bits_double(uint64_t bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

#endif
