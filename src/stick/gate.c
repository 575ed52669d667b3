/* Learning a stick's gate, and dividing by it.
 *
 * Each of 32 sectors keeps the farthest position seen in it, and the gate is the convex hull of those. Real gates are
 * convex, so the hull lies inside the true one and full travel always reaches 1. A radius for each fixed angle would
 * overshoot along the flats of a square or octagonal gate, and be dented by a sector crossed only on the way out. */
#include "stick/gate.h"

#include "core/error.h"

/* A quick turn polled at 60 Hz skips sectors, so this many in a row may be missing. */
#define GATE_MAX_GAP 2

static bool gate_has(const tsl_stick_calibration *calibration, size_t sector) {
    tsl_vec2 point = calibration->gate[sector % TSL_STICK_GATE_POINTS];
    return point.x != 0 || point.y != 0;
}

int tsli_stick_gate_sector(tsl_vec2 offset) {
    stick_point p = stick_from_vec2(offset);
    if (stick_length(p) < GATE_MIN_REACH || stick_length(p) > GATE_MAX_REACH) {
        return -1;
    }
    double turns = tsli_atan2(p.y, p.x) / (2 * TSLI_PI) + 1;
    return (int)floor(turns * TSL_STICK_GATE_POINTS + 0.5) % TSL_STICK_GATE_POINTS;
}

void tsl_stick_calibration_learn(tsl_stick_calibration *calibration, tsl_vec2 position) {
    if (!calibration) {
        return;
    }
    tsl_vec2 offset = {position.x - calibration->center.x, position.y - calibration->center.y};
    int sector = tsli_stick_gate_sector(offset);
    if (sector >= 0 &&
        stick_length(stick_from_vec2(offset)) > stick_length(stick_from_vec2(calibration->gate[sector]))) {
        calibration->gate[sector] = offset;
    }
}

float tsl_stick_calibration_progress(const tsl_stick_calibration *calibration) {
    if (!calibration) {
        return 0;
    }
    int covered = 0;
    for (size_t sector = 0; sector < TSL_STICK_GATE_POINTS; sector++) {
        bool near_one = false;
        for (size_t ahead = 0; ahead <= GATE_MAX_GAP; ahead++) {
            near_one |= gate_has(calibration, sector + ahead);
        }
        covered += near_one;
    }
    return (float)covered / TSL_STICK_GATE_POINTS;
}

tsl_status tsli_stick_calibration_check(const tsl_stick_calibration *calibration, tsl_error *error) {
    TSLI_TRY(TSLI_CHECK_RESERVED(calibration, "calibration", error));
    tsl_vec2 center = calibration->center;
    TSLI_TRY(tsli_check_range((double)center.x, -GATE_MAX_CENTER, GATE_MAX_CENTER, "calibration.center.x", error));
    TSLI_TRY(tsli_check_range((double)center.y, -GATE_MAX_CENTER, GATE_MAX_CENTER, "calibration.center.y", error));
    for (int sector = 0; sector < TSL_STICK_GATE_POINTS; sector++) {
        if (gate_has(calibration, (size_t)sector) && tsli_stick_gate_sector(calibration->gate[sector]) != sector) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT,
                             "calibration.gate[%d] must lie in its own sector, from 0.4 to 2 away from the centre",
                             sector);
        }
    }
    return TSL_OK;
}

/* Graham's scan, over points already in order of angle, from the farthest one round to itself. Returns the number of
 * sides; hull[sides] repeats hull[0]. */
static size_t gate_hull(const tsl_stick_calibration *calibration, stick_point hull[TSL_STICK_GATE_POINTS + 1]) {
    size_t farthest = 0;
    for (size_t sector = 1; sector < TSL_STICK_GATE_POINTS; sector++) {
        if (stick_length(stick_from_vec2(calibration->gate[sector])) >
            stick_length(stick_from_vec2(calibration->gate[farthest]))) {
            farthest = sector;
        }
    }
    size_t count = 0;
    for (size_t sector = farthest; sector <= farthest + TSL_STICK_GATE_POINTS; sector++) {
        if (!gate_has(calibration, sector)) {
            continue;
        }
        stick_point p = stick_from_vec2(calibration->gate[sector % TSL_STICK_GATE_POINTS]);
        while (count >= 2 &&
               stick_cross(stick_minus(hull[count - 1], hull[count - 2]), stick_minus(p, hull[count - 1])) <= 0) {
            count--;
        }
        hull[count++] = p;
    }
    return count > 0 ? count - 1 : 0;
}

tsl_status tsli_stick_gate_init(stick_gate *gate, const tsl_stick_calibration *calibration, tsl_error *error) {
    *gate = (stick_gate){0};
    if (!calibration) {
        return TSL_OK;
    }
    TSLI_TRY(tsli_stick_calibration_check(calibration, error));
    float progress = tsl_stick_calibration_progress(calibration);
    if (progress > 0 && progress < 1) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT,
                         "calibration.gate covers only %d%% of the rim: turn the stick all the way round",
                         (int)(progress * 100));
    }
    gate->center = stick_from_vec2(calibration->center);
    stick_point hull[TSL_STICK_GATE_POINTS + 1];
    gate->side_count = gate_hull(calibration, hull);
    for (size_t i = 0; i < gate->side_count; i++) {
        stick_point along = stick_minus(hull[i + 1], hull[i]);
        gate->sides[i] = stick_scale((stick_point){along.y, -along.x}, 1 / stick_cross(hull[i], hull[i + 1]));
    }
    return TSL_OK;
}

/* Stretches each side of an off-centre axis, so that both of its ends still reach 1. */
static double gate_recenter(double offset, double center) {
    return offset / (offset > 0 ? 1 - center : 1 + center);
}

stick_point tsli_stick_gate_apply(const stick_gate *gate, tsl_vec2 position) {
    /* NaN is no reading: the stick at rest, wherever its centre is. */
    if (isnan(position.x) || isnan(position.y)) {
        return (stick_point){0, 0};
    }
    stick_point p = stick_minus(stick_from_vec2(position), gate->center);
    if (gate->side_count == 0) {
        return stick_into_disc((stick_point){gate_recenter(p.x, gate->center.x), gate_recenter(p.y, gate->center.y)});
    }
    double travel = 0;
    for (size_t i = 0; i < gate->side_count; i++) {
        travel = fmax(travel, stick_dot(gate->sides[i], p));
    }
    return stick_with_length(p, fmin(travel, 1));
}
