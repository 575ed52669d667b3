/* Bessel's I0, single and batched. The arithmetic is in bessel_kernel.h. */
#include "core/vector_f64.h"
#include "kaiser/bessel_table.h"

#include <tassel/kaiser.h>

#define KAISER_INVERSE_TWO_PI 0.15915494309189533577

/* ln 2 in two parts, the first short enough that its product with k is exact. */
#define KAISER_LN2_HIGH 0x1.62e42feep-1
#define KAISER_LN2_LOW 0x1.a39ef35793c76p-33

/* exp(x) overflows before I0(x) does, so this many powers of two are held back until the end. */
#define KAISER_HEADROOM 16
#define KAISER_OVERFLOWS 715

#if TSLI_GNU_EXTENSIONS
#define KAISER_UNROLL _Pragma("GCC unroll 8")
#else
#define KAISER_UNROLL
#endif

/* The exponent of |x| + 1 and the two bits after it count the pieces. NaN lands on the last row. */
TSLI_INLINE const double *kaiser_row_of(double x) {
    uint64_t piece = (tsli_double_bits(fabs(x) + 1) - tsli_double_bits(1)) >> 50;
    return kaiser_table[TSLI_MIN(piece, KAISER_PIECES)];
}

#define VEC_KERNEL "kaiser/bessel_kernel.h"
#include "core/vector_each.h"

double tsl_kaiser_i0(double x) {
    return kaiser_i0_plain(&x, false);
}

double tsl_kaiser_i0_scaled(double x) {
    return kaiser_i0_plain(&x, true);
}

static void kaiser_batch(const double *x, double *results, size_t count, bool is_scaled) {
    if (!x || !results) {
        return;
    }
    size_t done = VEC_BEST(kaiser_i0_vectors)(x, results, count, is_scaled);
    if (done < count) {
        kaiser_i0_vectors_plain(x + done, results + done, count - done, is_scaled);
    }
}

void tsl_kaiser_i0_batch(const double *x, double *results, size_t count) {
    kaiser_batch(x, results, count, false);
}

void tsl_kaiser_i0_scaled_batch(const double *x, double *results, size_t count) {
    kaiser_batch(x, results, count, true);
}
