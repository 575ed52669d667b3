/* Flick stick: the stick points where the camera should face. It starts as all zero. */
#ifndef TASSEL_STICK_FLICK_H
#define TASSEL_STICK_FLICK_H

#include "stick/point.h"

#include <tassel/stick.h>

/* Angles are in radians, from +y toward +x. */
typedef struct stick_flick {
    stick_point heading; /* the last position while the stick is out, or zero */
    double angle;        /* what is left of the flick in progress */
    double seconds;      /* and the time that is left for it */
    double held_back;    /* of slow sweeps, by smoothing */
    double turn;         /* the result of the last update */
} stick_flick;

/* Takes in one calibrated position. The desc has its defaults filled in. */
void tsli_stick_flick(stick_flick *flick, const tsl_stick_desc *desc, stick_point position, double seconds);

#endif
