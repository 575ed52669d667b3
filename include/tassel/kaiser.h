/* Kaiser filters: Bessel's I0, the Kaiser window, and blur and low-pass weights made from it. Manual: docs/kaiser.md.
 *
 * Nothing here allocates, and every result has the same bits on every CPU and vector path.
 *
 * Threads: every function may run on any threads at once.
 */
#ifndef TASSEL_KAISER_H
#define TASSEL_KAISER_H

#include <tassel/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The modified Bessel function of the first kind and order zero, within 4 ULP. NaN gives NaN. ---- */

/* I0(x), which is infinite once |x| passes 713.98. */
TSL_API double tsl_kaiser_i0(double x);

/* exp(-|x|) I0(x), which never overflows. */
TSL_API double tsl_kaiser_i0_scaled(double x);

/* The same bits for `count` values, several times faster. `results` may be `x`, but must not overlap it otherwise. */
TSL_API void tsl_kaiser_i0_batch(const double *x, double *results, size_t count);
TSL_API void tsl_kaiser_i0_scaled_batch(const double *x, double *results, size_t count);

/* ---- Weights ---- */

#define TSL_KAISER_MAX_TAPS 1048576

typedef int32_t tsl_kaiser_kind;
enum {
    TSL_KAISER_WINDOW = 0, /* I0(beta sqrt(1 - r^2)) / I0(beta) for r from -1 to 1, as numpy.kaiser has it */
    TSL_KAISER_BLUR = 1,   /* the window, scaled to add up to 1 */
    TSL_KAISER_SINC = 2    /* a low-pass filter: the window times a sinc, scaled to add up to 1 */
};

/* Frequencies are parts of the Nyquist frequency: 1 is half the sample rate. */
typedef struct tsl_kaiser_desc {
    tsl_kaiser_kind kind;
    uint32_t taps; /* how many weights; 0 writes none */
    double beta;   /* from 0, a box, to 1e6; more gives lower side lobes and a wider main one */
    double cutoff; /* for a sinc alone: where its gain is a half; above 0 and up to 1. To halve a rate, use 0.5 */
    uint64_t reserved[5];
} tsl_kaiser_desc;

/* Writes desc->taps weights, which are finite and exactly symmetric. TSL_ERROR_LIMIT if that is more than `capacity` or
 * TSL_KAISER_MAX_TAPS. The floats are the doubles, rounded. */
TSL_API TSL_NODISCARD tsl_status tsl_kaiser_weights(const tsl_kaiser_desc *desc, double *weights, size_t capacity,
                                                    tsl_error *error);
TSL_API TSL_NODISCARD tsl_status tsl_kaiser_weights_float(const tsl_kaiser_desc *desc, float *weights, size_t capacity,
                                                          tsl_error *error);

/* Sets desc->beta and desc->taps, and nothing else, for a sinc that stops `attenuation` decibels (8 to 160) after a
 * transition band of `width` (above 0 and up to 1), centred on its cutoff. These are Kaiser's estimates, which may fall
 * a few decibels short. TSL_ERROR_LIMIT if that takes more than TSL_KAISER_MAX_TAPS. */
TSL_API TSL_NODISCARD tsl_status tsl_kaiser_design(tsl_kaiser_desc *desc, double attenuation, double width,
                                                   tsl_error *error);

#ifdef __cplusplus
}
#endif

#endif
