/* The stick object: checks a profile, and runs positions through its stages. */
#include "core/error.h"
#include "core/memory.h"
#include "stick/buttons.h"
#include "stick/flick.h"
#include "stick/gate.h"
#include "stick/maps.h"
#include "stick/motion.h"
#include "stick/zones.h"

struct tsl_stick {
    tsl_allocator allocator;
    tsl_stick_desc desc; /* with the defaults filled in */
    stick_gate gate;
    stick_snapback snapback;
    stick_point dpad;
    stick_buttons buttons_x, buttons_y;
    stick_flick flick;
};

tsl_stick_desc tsl_stick_preset_desc(tsl_stick_preset preset) {
    switch (preset) {
    case TSL_STICK_PRESET_PLATFORMER:
        return (tsl_stick_desc){
            .zone = TSL_STICK_ZONE_HYBRID, .inner = 0.2f, .outer = 0.08f, .snapback_seconds = 0.05f};
    case TSL_STICK_PRESET_AIM:
        return (tsl_stick_desc){.inner = 0.08f, .outer = 0.03f, .exponent = 2, .map = TSL_STICK_MAP_NONE};
    case TSL_STICK_PRESET_XINPUT_LEFT:
        return (tsl_stick_desc){.inner = 7849.0f / 32767, .map = TSL_STICK_MAP_NONE};
    case TSL_STICK_PRESET_XINPUT_RIGHT:
        return (tsl_stick_desc){.inner = 8689.0f / 32767, .map = TSL_STICK_MAP_NONE};
    case TSL_STICK_PRESET_XINPUT_TRIGGER:
        return (tsl_stick_desc){.inner = 30.0f / 255, .map = TSL_STICK_MAP_NONE};
    case TSL_STICK_PRESET_TOP_DOWN:
        return (tsl_stick_desc){.inner = 0.2f, .outer = 0.08f, .map = TSL_STICK_MAP_NONE, .snapback_seconds = 0.05f};
    default:
        return (tsl_stick_desc){0};
    }
}

static tsl_status stick_check(const tsl_stick_desc *desc, tsl_error *error) {
    const struct {
        const char *field;
        double value, high;
    } ranges[] = {
        {"zone", desc->zone, TSL_STICK_ZONE_HYBRID},
        {"inner", (double)desc->inner, 1},
        {"outer", (double)desc->outer, 1},
        {"exponent", (double)desc->exponent, HUGE_VAL},
        {"anti_dead_zone", (double)desc->anti_dead_zone, 1},
        {"map", desc->map, TSL_STICK_MAP_NONE},
        {"roundness", (double)desc->roundness, HUGE_VAL},
        {"invert_x", desc->invert_x, 1},
        {"invert_y", desc->invert_y, 1},
        {"dpad_threshold", (double)desc->dpad_threshold, 1},
        {"dpad_hysteresis", (double)desc->dpad_hysteresis, (double)0.9f},
        {"snapback_seconds", (double)desc->snapback_seconds, 1},
        {"dpad_repeat_delay", (double)desc->dpad_repeat_delay, 60},
        {"dpad_repeat_interval", (double)desc->dpad_repeat_interval, 60},
        {"flick_threshold", (double)desc->flick_threshold, 1},
        {"flick_seconds", (double)desc->flick_seconds, 1},
        {"flick_smoothing", (double)desc->flick_smoothing, 1},
    };
    for (size_t i = 0; i < TSLI_COUNT(ranges); i++) {
        TSLI_TRY(tsli_check_range(ranges[i].value, 0, ranges[i].high, ranges[i].field, error));
    }
    if (desc->dpad_ways != 0 && desc->dpad_ways != 4 && desc->dpad_ways != 8) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "dpad_ways must be 4 or 8, not %d", desc->dpad_ways);
    }
    if (desc->curve && desc->exponent != 0) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "exponent and curve are both set: choose one");
    }
    if (desc->roundness != 0 && desc->map != TSL_STICK_MAP_RADIAL && desc->map != TSL_STICK_MAP_NONE) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "roundness is set, but only the radial map has one");
    }
    return TSLI_CHECK_RESERVED(desc, "desc", error);
}

static float stick_or_default(float value, float fallback) {
    return value != 0 ? value : fallback;
}

tsl_status tsl_stick_configure(tsl_stick *stick, const tsl_stick_desc *desc, tsl_error *error) {
    if (!stick) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "stick must not be null");
    }
    tsl_stick_desc full = desc ? *desc : (tsl_stick_desc){0};
    stick_gate gate;
    TSLI_TRY(stick_check(&full, error));
    TSLI_TRY(tsli_stick_gate_init(&gate, full.calibration, error));
    full.allocator = NULL;
    full.calibration = NULL;
    full.exponent = stick_or_default(full.exponent, 1);
    full.dpad_ways = full.dpad_ways ? full.dpad_ways : 8;
    full.dpad_threshold = stick_or_default(full.dpad_threshold, 0.5f);
    full.dpad_hysteresis = stick_or_default(full.dpad_hysteresis, 0.25f);
    full.dpad_repeat_delay = stick_or_default(full.dpad_repeat_delay, 0.4f);
    full.dpad_repeat_interval = stick_or_default(full.dpad_repeat_interval, 0.1f);
    full.flick_threshold = stick_or_default(full.flick_threshold, 0.9f);
    full.flick_seconds = stick_or_default(full.flick_seconds, 0.1f);
    stick->desc = full;
    stick->gate = gate;
    return TSL_OK;
}

tsl_status tsl_stick_create(const tsl_stick_desc *desc, tsl_stick **stick, tsl_error *error) {
    if (!stick) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "stick must not be null");
    }
    tsl_stick fresh = {0};
    TSLI_TRY(tsli_allocator_init(&fresh.allocator, desc ? desc->allocator : NULL, error));
    TSLI_TRY(tsl_stick_configure(&fresh, desc, error));
    tsl_stick *created = tsli_allocate(&fresh.allocator, 1, sizeof *created);
    if (!created) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    *created = fresh;
    *stick = created;
    return TSL_OK;
}

void tsl_stick_destroy(tsl_stick *stick) {
    if (stick) {
        tsl_allocator allocator = stick->allocator;
        tsli_release(&allocator, stick, 1, sizeof *stick);
    }
}

tsl_vec2 tsl_stick_from_int16(int16_t x, int16_t y) {
    return stick_to_vec2((stick_point){x / 32767.0, y / 32767.0});
}

static stick_point stick_mirror(const tsl_stick *stick, stick_point p) {
    return (stick_point){stick->desc.invert_x ? -p.x : p.x, stick->desc.invert_y ? -p.y : p.y};
}

static tsl_vec2 stick_invert(const tsl_stick *stick, stick_point p) {
    return stick_to_vec2(stick_mirror(stick, p));
}

static tsl_vec2 stick_finish(const tsl_stick *stick, stick_point calibrated) {
    stick_point disc = tsli_stick_respond(&stick->desc, calibrated);
    return stick_invert(stick, tsli_stick_map(stick->desc.map, (double)stick->desc.roundness, disc));
}

tsl_vec2 tsl_stick_shape(const tsl_stick *stick, tsl_vec2 position) {
    if (!stick) {
        return (tsl_vec2){0};
    }
    return stick_finish(stick, tsli_stick_gate_apply(&stick->gate, position));
}

tsl_vec2 tsl_stick_update(tsl_stick *stick, tsl_vec2 position, float seconds) {
    if (!stick) {
        return (tsl_vec2){0};
    }
    stick_point p = tsli_stick_gate_apply(&stick->gate, position);
    double elapsed = tsli_clamp((double)seconds, 0, (double)FLT_MAX);
    p = tsli_stick_snapback(&stick->snapback, (double)stick->desc.snapback_seconds, p, elapsed);
    stick_point before = stick->dpad;
    stick->dpad = tsli_stick_dpad(&stick->desc, before, p);
    tsli_stick_buttons(&stick->buttons_x, &stick->desc, before.x, stick->dpad.x, elapsed);
    tsli_stick_buttons(&stick->buttons_y, &stick->desc, before.y, stick->dpad.y, elapsed);
    tsli_stick_flick(&stick->flick, &stick->desc, stick_mirror(stick, p), elapsed);
    return stick_finish(stick, p);
}

tsl_vec2 tsl_stick_dpad(const tsl_stick *stick) {
    if (!stick) {
        return (tsl_vec2){0};
    }
    return stick_invert(stick, stick->dpad);
}

tsl_vec2 tsl_stick_dpad_pressed(const tsl_stick *stick) {
    return stick ? stick_invert(stick, (stick_point){stick->buttons_x.pressed, stick->buttons_y.pressed})
                 : (tsl_vec2){0};
}

tsl_vec2 tsl_stick_dpad_released(const tsl_stick *stick) {
    return stick ? stick_invert(stick, (stick_point){stick->buttons_x.released, stick->buttons_y.released})
                 : (tsl_vec2){0};
}

tsl_vec2 tsl_stick_dpad_repeated(const tsl_stick *stick) {
    return stick ? stick_invert(stick, (stick_point){stick->buttons_x.repeated, stick->buttons_y.repeated})
                 : (tsl_vec2){0};
}

float tsl_stick_flick(const tsl_stick *stick) {
    return stick ? (float)stick->flick.turn : 0;
}

float tsl_stick_trigger(const tsl_stick *stick, float pull) {
    if (!stick) {
        return 0;
    }
    /* A sloped zone is a wedge around the other axis, which a trigger does not have. */
    tsl_stick_desc desc = stick->desc;
    desc.zone = desc.zone == TSL_STICK_ZONE_SLOPED ? TSL_STICK_ZONE_SCALED_RADIAL : desc.zone;
    return stick_to_vec2(tsli_stick_respond(&desc, (stick_point){tsli_clamp((double)pull, 0, 1), 0})).x;
}
