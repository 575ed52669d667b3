/* Rotations, as quaternions of four floats: x, y, z, w. */
#ifndef TASSEL_TWEEN_ROTATION_H
#define TASSEL_TWEEN_ROTATION_H

#include "core/base.h"

/* Whether it is finite and not zero, and so stands for a rotation. */
bool tsli_rotation_is_valid(const float *q);

/* Gives it unit length. One that has that already keeps its bits, and one that is not valid becomes the identity. */
void tsli_rotation_normalize(float *q);

/* Of q and -q, which are the same rotation, makes it the one nearer to `goal`. */
void tsli_rotation_align(float *q, const float *goal);

/* Aligns `from` with a new `goal`, for a turn that has come from it as far as `now`. If the short way from there leads
 * round the other side than the short way from `now`, the turn starts at `now` instead. */
void tsli_rotation_restart(float *from, const float *now, const float *goal);

/* The product a b, which is `a` followed by `b` about the turned axes. `product` may be either of them. */
void tsli_rotation_multiply(const float *a, const float *b, float *product);

/* The rotation that takes `from` to `to` the short way, as in multiply(from, difference). */
void tsli_rotation_between(const float *from, const float *to, float *difference);

/* Turns at an even rate between two that are aligned, and on past them for a `share` outside 0 to 1. */
void tsli_rotation_slerp(const float *from, const float *to, double share, float *value);

#endif
