/* VD_LANES doubles, and masks with a truth value a lane. See vector.h. */
#ifndef TASSEL_CORE_VECTOR_F64_H
#define TASSEL_CORE_VECTOR_F64_H

#include "core/maths.h"
#include "core/vector.h"

#define VD_LANES VEC_PICK(1, 4, 2)
#define VD_MAX_LANES 4

/* clang-format off */
#define vd                  VEC_PICK(double, __m256d, float64x2_t)
#define vdmask              VEC_PICK(bool, __m256d, uint64x2_t)

#define vd_set(x)           VEC_PICK(((double)(x)), _mm256_set1_pd(x), vdupq_n_f64(x))
#define vd_load(p)          VEC_PICK((*(p)), _mm256_loadu_pd(p), vld1q_f64(p))
#define vd_store(p, a)      VEC_PICK((*(p) = (a)), _mm256_storeu_pd(p, a), vst1q_f64(p, a))
#define vd_add(a, b)        VEC_PICK(((a) + (b)), _mm256_add_pd(a, b), vaddq_f64(a, b))
#define vd_sub(a, b)        VEC_PICK(((a) - (b)), _mm256_sub_pd(a, b), vsubq_f64(a, b))
#define vd_mul(a, b)        VEC_PICK(((a) * (b)), _mm256_mul_pd(a, b), vmulq_f64(a, b))
#define vd_div(a, b)        VEC_PICK(((a) / (b)), _mm256_div_pd(a, b), vdivq_f64(a, b))
#define vd_sqrt(a)          VEC_PICK(sqrt(a), _mm256_sqrt_pd(a), vsqrtq_f64(a))
#define vd_abs(a)           VEC_PICK(fabs(a), _mm256_andnot_pd(_mm256_set1_pd(-0.0), a), vabsq_f64(a))
#define vd_round_to_float(a) VEC_PICK(tsli_round_to_float(a), _mm256_cvtps_pd(_mm256_cvtpd_ps(a)), \
                                      vcvt_f64_f32(vcvt_f32_f64(a)))
/* a b + c, rounded twice. */
#define vd_mul_add(a, b, c) vd_add(vd_mul(a, b), c)
/* Shifts the bits of each lane; the count is a constant from 1 to 63. */
#define vd_shl(a, n)        VEC_PICK(tsli_bits_double(tsli_double_bits(a) << (n)), \
                                     _mm256_castsi256_pd(_mm256_slli_epi64(_mm256_castpd_si256(a), n)), \
                                     vreinterpretq_f64_u64(vshlq_n_u64(vreinterpretq_u64_f64(a), n)))
/* Lane i of pair[0] and pair[1] becomes rows[i][column] and rows[i][column + 1]. Far cheaper than two gathers. */
#define vd_load_columns(pair, rows, column) \
                            VEC_PICK(((pair)[0] = (rows)[0][column], (pair)[1] = (rows)[0][(column) + 1]), \
                                     vec_load_columns(pair, rows, column), vec_load_columns(pair, rows, column))

/* For numbers that are not NaN. Which of two zeros comes back depends on the path. */
#define vd_min(a, b)        VEC_PICK(TSLI_MIN(a, b), _mm256_min_pd(a, b), vminq_f64(a, b))
#define vd_max(a, b)        VEC_PICK(TSLI_MAX(a, b), _mm256_max_pd(a, b), vmaxq_f64(a, b))
/* False if either is NaN. */
#define vd_lt(a, b)         VEC_PICK(((a) < (b)), _mm256_cmp_pd(a, b, _CMP_LT_OQ), vcltq_f64(a, b))
#define vd_select(m, a, b)  VEC_PICK(((m) ? (a) : (b)), _mm256_blendv_pd(b, a, m), vbslq_f64(m, a, b))
#define vdmask_all(m)       VEC_PICK((m), (_mm256_movemask_pd(m) == 15), (vminvq_u32(vreinterpretq_u32_u64(m)) != 0))
/* A bit for each lane. */
#define vdmask_bits(m)      VEC_PICK(((uint32_t)(m)), ((uint32_t)_mm256_movemask_pd(m)), vec_double_mask_bits(m))
/* clang-format on */

#if VEC_AVX2
VEC_SIMD_INLINE void vec_load_columns(__m256d pair[2], const double *const rows[4], size_t column) {
    __m256d even = _mm256_castpd128_pd256(_mm_loadu_pd(rows[0] + column));
    __m256d odd = _mm256_castpd128_pd256(_mm_loadu_pd(rows[1] + column));
    even = _mm256_insertf128_pd(even, _mm_loadu_pd(rows[2] + column), 1);
    odd = _mm256_insertf128_pd(odd, _mm_loadu_pd(rows[3] + column), 1);
    pair[0] = _mm256_unpacklo_pd(even, odd);
    pair[1] = _mm256_unpackhi_pd(even, odd);
}
#elif VEC_NEON
VEC_SIMD_INLINE uint32_t vec_double_mask_bits(uint64x2_t mask) {
    return (uint32_t)((vgetq_lane_u64(mask, 0) & 1) | (vgetq_lane_u64(mask, 1) & 2));
}

VEC_SIMD_INLINE void vec_load_columns(float64x2_t pair[2], const double *const rows[2], size_t column) {
    float64x2_t first = vld1q_f64(rows[0] + column), second = vld1q_f64(rows[1] + column);
    pair[0] = vzip1q_f64(first, second);
    pair[1] = vzip2q_f64(first, second);
}
#endif

#endif
