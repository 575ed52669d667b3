/* Spherical linear interpolation is from Ken Shoemake, "Animating rotation with quaternion curves", 1985. */
#include "tween/rotation.h"

#include "core/maths.h"

/* What rounding a unit quaternion to floats may do to its squared length, with room for the caller's arithmetic. */
#define ROTATION_ROUNDING 1e-6

static double rotation_dot(const float *a, const float *b) {
    double sum = 0;
    for (size_t i = 0; i < 4; i++) {
        sum += (double)a[i] * (double)b[i];
    }
    return sum;
}

bool tsli_rotation_is_valid(const float *q) {
    double square = rotation_dot(q, q);
    return square > 0 && square < HUGE_VAL;
}

void tsli_rotation_normalize(float *q) {
    double square = rotation_dot(q, q);
    if (!tsli_rotation_is_valid(q)) {
        q[0] = q[1] = q[2] = 0;
        q[3] = 1;
    } else if (fabs(square - 1) > ROTATION_ROUNDING) {
        for (size_t i = 0; i < 4; i++) {
            q[i] = (float)((double)q[i] / sqrt(square));
        }
    }
}

void tsli_rotation_align(float *q, const float *goal) {
    if (rotation_dot(q, goal) < 0) {
        for (size_t i = 0; i < 4; i++) {
            q[i] = -q[i];
        }
    }
}

void tsli_rotation_restart(float *from, const float *now, const float *goal) {
    bool goes_round = rotation_dot(from, now) * rotation_dot(now, goal) * rotation_dot(goal, from) < 0;
    for (size_t i = 0; goes_round && i < 4; i++) {
        from[i] = now[i];
    }
    tsli_rotation_align(from, goal);
}

void tsli_rotation_multiply(const float *a, const float *b, float *product) {
    const float result[4] = {
        a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1], a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2],
        a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0], a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
    memcpy(product, result, sizeof result);
}

void tsli_rotation_between(const float *from, const float *to, float *difference) {
    tsli_rotation_multiply((const float[]){-from[0], -from[1], -from[2], from[3]}, to, difference);
    tsli_rotation_align(difference, (const float[]){0, 0, 0, 1});
}

void tsli_rotation_slerp(const float *from, const float *to, double share, float *value) {
    /* `across` is the part of `to` at right angles to `from`. Unlike an arc cosine, it keeps small angles accurate. */
    double cosine = rotation_dot(from, to) / rotation_dot(from, from), across[4], square = 0;
    for (size_t i = 0; i < 4; i++) {
        across[i] = (double)to[i] - cosine * (double)from[i];
        square += across[i] * across[i];
    }
    double sine = sqrt(square), angle = share * tsli_atan2(sine, cosine);
    double along = tsli_cos(angle), aside = sine > 0 ? tsli_sin(angle) / sine : 0;
    for (size_t i = 0; i < 4; i++) {
        value[i] = (float)(along * (double)from[i] + aside * across[i]);
    }
}
