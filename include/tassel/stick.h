/* Thumbsticks and triggers: from what the hardware reports to what the game should feel. Manual: docs/stick.md.
 *
 * Positions are in [-1, 1] on each axis, in whichever directions the caller's input uses. No input, NaN and infinity
 * included, gives a result outside that range: NaN counts as the centre, and a null stick is always there. Only
 * tsl_stick_create allocates.
 *
 * Threads: functions that take a const stick, or none, may run at once on any threads. The others need the stick or
 * calibration to themselves.
 */
#ifndef TASSEL_STICK_H
#define TASSEL_STICK_H

#include <tassel/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Maps between the disc that a stick moves in and the square that a game wants ---- */

typedef int32_t tsl_stick_map;
enum {
    TSL_STICK_MAP_RADIAL = 0,       /* keeps direction; a larger roundness keeps more of the centre round */
    TSL_STICK_MAP_INSCRIBED = 1,    /* scales by sqrt 2 and clamps */
    TSL_STICK_MAP_EASED = 2,        /* scales by 1 on an axis to sqrt 2 on a diagonal, quadratic in the angle; clamps */
    TSL_STICK_MAP_EASED_LINEAR = 3, /* the same, linear in the angle */
    TSL_STICK_MAP_ELLIPTICAL = 4,   /* the square's grid lines are ellipses in the disc */
    TSL_STICK_MAP_SQUIRCULAR = 5,   /* keeps direction; circles become ever squarer toward the rim */
    TSL_STICK_MAP_CONFORMAL = 6,    /* keeps angles (Schwarz-Christoffel) */
    TSL_STICK_MAP_CONCENTRIC = 7,   /* keeps area ratios (Shirley-Chiu) */
    TSL_STICK_MAP_NONE = 8          /* stays round */
};

/* Maps a point of the unit disc to the square. A point outside is first pulled in to the rim. `roundness` is for the
 * radial map alone; below 0 or NaN it counts as 0. An unknown map counts as TSL_STICK_MAP_NONE. */
TSL_API tsl_vec2 tsl_stick_to_square(tsl_stick_map map, float roundness, tsl_vec2 disc);

/* The inverse, after clamping each axis. The inscribed and eased maps send many points to each one on the square's
 * edge; this gives the one that lies in the same direction. */
TSL_API tsl_vec2 tsl_stick_to_disc(tsl_stick_map map, float roundness, tsl_vec2 square);

/* Signed 16-bit axes, as SDL and XInput report them, as a position: 32767 is 1, and -32767 and -32768 are -1. */
TSL_API tsl_vec2 tsl_stick_from_int16(int16_t x, int16_t y);

/* ---- Calibration: where one physical stick rests, and how far it reaches ---- */

#define TSL_STICK_GATE_POINTS 32

/* Enough for any text that tsl_stick_calibration_save writes, with its terminator. */
#define TSL_STICK_CALIBRATION_TEXT_SIZE 2048

/* All zero is a perfect stick. Set `center` to the position at rest first; then, if the gate is wanted too, pass a few
 * turns around the rim to tsl_stick_calibration_learn. */
typedef struct tsl_stick_calibration {
    tsl_vec2 center;                      /* each axis within 0.5 of zero */
    tsl_vec2 gate[TSL_STICK_GATE_POINTS]; /* the farthest offset from `center` seen in each sector, or zero */
    uint32_t reserved[8];
} tsl_stick_calibration;

/* Takes one more position into the gate. One within 0.4 of the centre, or beyond 2, or not finite, is ignored. */
TSL_API void tsl_stick_calibration_learn(tsl_stick_calibration *calibration, tsl_vec2 position);

/* How much of the rim has been seen, from 0 to 1. At exactly 1 the gate is complete, and a stick will accept it. */
TSL_API float tsl_stick_calibration_progress(const tsl_stick_calibration *calibration);

/* Writes terminated text that loads back exactly. TSL_ERROR_LIMIT if `capacity` is too small. */
TSL_API TSL_NODISCARD tsl_status tsl_stick_calibration_save(const tsl_stick_calibration *calibration, char *text,
                                                            size_t capacity, tsl_error *error);

/* Reads `length` bytes of such text, which need no terminator. An error has the line and column. */
TSL_API TSL_NODISCARD tsl_status tsl_stick_calibration_load(const char *text, size_t length,
                                                            tsl_stick_calibration *calibration, tsl_error *error);

/* ---- A stick: one profile from raw input to game input ---- */

typedef int32_t tsl_stick_zone;
enum {
    TSL_STICK_ZONE_SCALED_RADIAL = 0, /* a disc; output grows from 0 at its edge */
    TSL_STICK_ZONE_RADIAL = 1,        /* a disc; output jumps at its edge */
    TSL_STICK_ZONE_AXIAL = 2,         /* a cross: each axis is zeroed by itself */
    TSL_STICK_ZONE_SLOPED = 3,        /* wedges along the axes: x is zero below inner * |y|. Nothing at the centre */
    TSL_STICK_ZONE_HYBRID = 4         /* scaled radial, then sloped */
};

/* Takes a length in (0, 1] and returns the length to use instead, which is clamped to [0, 1]. */
typedef float tsl_stick_curve_fn(const void *user, float length);

/* The stages, in the order that they run. All zero only squares the stick. */
typedef struct tsl_stick_desc {
    const tsl_allocator *allocator;
    const tsl_stick_calibration *calibration; /* copied; null for none */

    tsl_stick_zone zone;
    float inner; /* the dead zone's size, 0 to 1 */
    float outer; /* the width cut from the rim, 0 to 1. Where the two meet, the stick is a switch at `inner` */

    float exponent;            /* response curve: length to this power. 0 means 1 */
    tsl_stick_curve_fn *curve; /* or your own curve, instead of `exponent` */
    const void *curve_user;    /* kept for as long as the profile is */

    float anti_dead_zone; /* the least length of any output but zero, 0 to 1: cancels a dead zone further on */

    tsl_stick_map map;
    float roundness; /* at least 0; for the radial map alone */

    uint8_t invert_x, invert_y; /* 0 or 1 */

    /* The rest is used by tsl_stick_update alone. */
    uint16_t dpad_ways;     /* 4 or 8. 0 means 8 */
    float dpad_threshold;   /* the travel that presses the D-pad, up to 1. 0 means 0.5 */
    float dpad_hysteresis;  /* the share of the threshold, and of half a direction's angle, that a press may stray
                               before it changes, up to 0.9. 0 means 0.25 */
    float snapback_seconds; /* how long an overshoot may last after a release, up to 1. 0 is off; try 0.05 */

    float dpad_repeat_delay;    /* seconds from a press to its first repeat, up to 60. 0 means 0.4 */
    float dpad_repeat_interval; /* and between later ones, up to 60. 0 means 0.1 */

    float flick_threshold; /* the travel that starts a flick, up to 1. 0 means 0.9 */
    float flick_seconds;   /* how long a flick takes, up to 1. 0 means 0.1 */
    float flick_smoothing; /* seconds by which slow sweeps lag to hide a coarse stick, up to 1. 0 is off; try 0.03 */

    uint32_t reserved[4];
} tsl_stick_desc;

typedef int32_t tsl_stick_preset;
enum {
    TSL_STICK_PRESET_PLATFORMER = 0,     /* square, forgiving near the axes, with the snap-back filter */
    TSL_STICK_PRESET_AIM = 1,            /* round, a small dead zone, fine control near the centre */
    TSL_STICK_PRESET_XINPUT_LEFT = 2,    /* round, dead zone 7849 / 32767 */
    TSL_STICK_PRESET_XINPUT_RIGHT = 3,   /* round, dead zone 8689 / 32767 */
    TSL_STICK_PRESET_XINPUT_TRIGGER = 4, /* dead zone 30 / 255 */
    TSL_STICK_PRESET_TOP_DOWN = 5        /* round, so as fast on a diagonal as on an axis; with the snap-back filter */
};

/* A desc to use or adjust. An unknown preset gives all zero. */
TSL_API tsl_stick_desc tsl_stick_preset_desc(tsl_stick_preset preset);

typedef struct tsl_stick tsl_stick;

/* A null desc is an all-zero one. An error names the field at fault. */
TSL_API TSL_NODISCARD tsl_status tsl_stick_create(const tsl_stick_desc *desc, tsl_stick **stick, tsl_error *error);

/* Null is ignored. */
TSL_API void tsl_stick_destroy(tsl_stick *stick);

/* Replaces the profile, as from an options menu. The allocator stays the first one. */
TSL_API TSL_NODISCARD tsl_status tsl_stick_configure(tsl_stick *stick, const tsl_stick_desc *desc, tsl_error *error);

/* Runs one position through the profile, with no memory of earlier ones. */
TSL_API tsl_vec2 tsl_stick_shape(const tsl_stick *stick, tsl_vec2 position);

/* The same, with the snap-back filter, and moving the D-pad and the flick. Call it once a step; `seconds` is the time
 * since the last call, and counts as 0 if negative or NaN. */
TSL_API tsl_vec2 tsl_stick_update(tsl_stick *stick, tsl_vec2 position, float seconds);

/* The stick as a D-pad after the last update: each axis is -1, 0 or 1. It follows the calibration, the snap-back filter
 * and inversion, but not the zones, curve or map. */
TSL_API tsl_vec2 tsl_stick_dpad(const tsl_stick *stick);

/* What the last update did to the D-pad. Each axis is the direction that went down, or came up, and otherwise 0. */
TSL_API tsl_vec2 tsl_stick_dpad_pressed(const tsl_stick *stick);
TSL_API tsl_vec2 tsl_stick_dpad_released(const tsl_stick *stick);

/* The presses, and while a direction is held its repeats, as of a key: at most one an update. For menus. */
TSL_API tsl_vec2 tsl_stick_dpad_repeated(const tsl_stick *stick);

/* Flick stick: the radians by which to turn the camera for the last update, positive toward +x. Pushing the stick out
 * turns by its angle from +y, and sweeping it round the rim turns with it. It follows the same stages as the D-pad, so
 * set `invert_y` where y points down. */
TSL_API float tsl_stick_flick(const tsl_stick *stick);

/* Runs a trigger's pull, 0 to 1, through the profile's inner and outer zones, curve and anti-dead zone. */
TSL_API float tsl_stick_trigger(const tsl_stick *stick, float pull);

#ifdef __cplusplus
}
#endif

#endif
