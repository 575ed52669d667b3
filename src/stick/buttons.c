#include "stick/buttons.h"

/* A repeat may come this many seconds early, so that rounding frames to floats does not put it off by a whole one. */
#define BUTTONS_MARGIN 1e-5

void tsli_stick_buttons(stick_buttons *buttons, const tsl_stick_desc *desc, double before, double now, double seconds) {
    if (now != before) {
        *buttons = (stick_buttons){.pressed = now,
                                   .released = before,
                                   .repeated = now,
                                   .until_repeat = (double)desc->dpad_repeat_delay - BUTTONS_MARGIN};
        return;
    }
    *buttons = (stick_buttons){.until_repeat = buttons->until_repeat - seconds};
    if (now != 0 && buttons->until_repeat <= 0) {
        /* A long frame gives one repeat and not a burst, and the next one keeps to the beat. */
        double interval = (double)desc->dpad_repeat_interval;
        buttons->repeated = now;
        buttons->until_repeat = interval - fmod(-buttons->until_repeat, interval);
    }
}
