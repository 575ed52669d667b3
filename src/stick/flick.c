/* Flick stick is Jibb Smart's design, as is smoothing only slow movement. Whatever is put off here is paid later, so
 * the turns add up to the stick's own angle at any frame rate. */
#include "stick/flick.h"

/* The share of the threshold under which the stick counts as let go, so that noise does not flick again. */
#define FLICK_RELEASE 0.9
/* Sweeps up to this many radians a second are smoothed fully, and those of twice as many not at all. */
#define FLICK_SLOW 1.0

/* The flick's part of this update. What is left shrinks as the square of the time left, which eases it out. */
static double flick_advance(stick_flick *flick, double seconds) {
    double before = flick->angle, left = flick->seconds > seconds ? 1 - seconds / flick->seconds : 0;
    flick->seconds *= left;
    flick->angle *= left * left;
    return before - flick->angle;
}

static double flick_smooth(stick_flick *flick, double smoothing, double sweep, double seconds) {
    double direct = seconds > 0 ? tsli_clamp(fabs(sweep) / (FLICK_SLOW * seconds) - 1, 0, 1) : 1;
    double owed = flick->held_back + sweep;
    flick->held_back = smoothing > 0 ? (owed - sweep * direct) * tsli_exp(-seconds / smoothing) : 0;
    return owed - flick->held_back;
}

void tsli_stick_flick(stick_flick *flick, const tsl_stick_desc *desc, stick_point position, double seconds) {
    bool was_out = flick->heading.x != 0 || flick->heading.y != 0;
    bool is_out = stick_length(position) >= (double)desc->flick_threshold * (was_out ? FLICK_RELEASE : 1);
    double sweep = 0;
    if (is_out && was_out) {
        sweep = tsli_atan2(stick_cross(position, flick->heading), stick_dot(position, flick->heading));
    } else if (is_out) {
        flick->angle += tsli_atan2(position.x, position.y);
        flick->seconds = (double)desc->flick_seconds;
    }
    flick->heading = is_out ? position : (stick_point){0, 0};
    flick->turn = flick_advance(flick, seconds) + flick_smooth(flick, (double)desc->flick_smoothing, sweep, seconds);
}
