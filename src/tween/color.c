/* The transfer function is that of IEC 61966-2-1. Oklab is from Bjorn Ottosson, "A perceptual color space for image
 * processing", 2020. Its last step is a linear map, which a mix passes through unchanged, so it is left out here: what
 * is mixed is the cube roots of the three cone responses. */
#include "tween/color.h"

#include "core/maths.h"

static const double color_to_cones[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                            {0.2119034982, 0.6806995451, 0.1073969566},
                                            {0.0883024619, 0.2817188376, 0.6299787005}};

static const double color_from_cones[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                              {-1.2684380046, 2.6097574011, -0.3413193965},
                                              {-0.0041960863, -0.7034186147, 1.7076147010}};

static double color_decode(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : tsli_pow((encoded + 0.055) / 1.055, 2.4);
}

static double color_encode(double light) {
    return light <= 0.0031308 ? light * 12.92 : 1.055 * tsli_pow(light, 1 / 2.4) - 0.055;
}

static double color_dot(const double *row, const double *color) {
    return row[0] * color[0] + row[1] * color[1] + row[2] * color[2];
}

/* The coordinates in which a colour is mixed. */
static void color_unpack(const float *color, bool is_oklab, double *coordinates) {
    double light[3];
    for (size_t i = 0; i < 3; i++) {
        light[i] = color_decode(tsli_clamp((double)color[i], 0, (double)FLT_MAX));
    }
    for (size_t i = 0; i < 3; i++) {
        coordinates[i] = is_oklab ? tsli_pow(color_dot(color_to_cones[i], light), 1.0 / 3) : light[i];
    }
}

void tsli_color_mix(const float *from, const float *to, double share, bool is_oklab, float *value) {
    double start[3], end[3], mixed[3];
    color_unpack(from, is_oklab, start);
    color_unpack(to, is_oklab, end);
    for (size_t i = 0; i < 3; i++) {
        double x = start[i] + (end[i] - start[i]) * share;
        mixed[i] = is_oklab ? x * x * x : x;
    }
    for (size_t i = 0; i < 3; i++) {
        value[i] = (float)color_encode(is_oklab ? color_dot(color_from_cones[i], mixed) : mixed[i]);
    }
    tsli_color_clip(value, tsli_color_brightest(from, to));
}

float tsli_color_brightest(const float *a, const float *b) {
    float brightest = 1;
    for (size_t i = 0; i < 3; i++) {
        brightest = TSLI_MAX(a[i], brightest);
        brightest = TSLI_MAX(b[i], brightest);
    }
    return brightest;
}

void tsli_color_clip(float *value, float brightest) {
    for (size_t i = 0; i < 3; i++) {
        value[i] = (float)tsli_clamp((double)value[i], 0, (double)brightest);
    }
}
