/* Mixing colours. Each is red, green and blue in sRGB's encoding, with white at 1. */
#ifndef TASSEL_TWEEN_COLOR_H
#define TASSEL_TWEEN_COLOR_H

#include "core/base.h"

/* Mixes in Oklab, or else in linear light. The result is clipped to the brightest of the two. */
void tsli_color_mix(const float *from, const float *to, double share, bool is_oklab, float *value);

/* The largest channel of two colours, or 1 if that is more. */
float tsli_color_brightest(const float *a, const float *b);

/* Keeps each channel from 0 to `brightest`. */
void tsli_color_clip(float *value, float brightest);

#endif
