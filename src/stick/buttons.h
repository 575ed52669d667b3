/* One axis of the D-pad as a pair of buttons: press, release and repeat. It starts as all zero. */
#ifndef TASSEL_STICK_BUTTONS_H
#define TASSEL_STICK_BUTTONS_H

#include "core/maths.h"

#include <tassel/stick.h>

typedef struct stick_buttons {
    double pressed, released, repeated; /* in the last update: -1, 0 or 1 */
    double until_repeat;                /* seconds */
} stick_buttons;

/* Takes in one update, in which the axis went from `before` to `now`. The desc has its defaults filled in. */
void tsli_stick_buttons(stick_buttons *buttons, const tsl_stick_desc *desc, double before, double now, double seconds);

#endif
