#include "bits/bits.h"

#include <tassel/stick.h>

static uint64_t hash_shaping(void) {
    uint64_t hash = 0, random = 1;
    for (int32_t map = 0; map <= TSL_STICK_MAP_NONE; map++) {
        tsl_stick_desc desc = {.map = map, .zone = map % 5, .inner = 0.2f, .exponent = 1.7f, .snapback_seconds = 0.05f};
        tsl_stick *stick;
        if (tsl_stick_create(&desc, &stick, NULL) != TSL_OK) {
            return 0;
        }
        for (int i = 0; i < 500; i++) {
            uint64_t raw = tsli_random(&random);
            tsl_vec2 p = tsl_stick_from_int16((int16_t)(raw & 0xFFFF), (int16_t)(raw >> 48));
            tsl_vec2 results[4] = {tsl_stick_to_square(map, 2.5f, p), tsl_stick_to_disc(map, 2.5f, p)};
            results[2] = tsl_stick_update(stick, p, 1.0f / 60);
            results[3] = tsl_stick_dpad(stick);
            BITS_ADD(&hash, results);
        }
        tsl_stick_destroy(stick);
    }
    return hash;
}

static uint64_t hash_gestures(void) {
    uint64_t hash = 0, random = 2;
    tsl_stick_desc desc = tsl_stick_preset_desc(TSL_STICK_PRESET_TOP_DOWN);
    desc.flick_smoothing = 0.03f;
    tsl_stick *stick;
    if (tsl_stick_create(&desc, &stick, NULL) != TSL_OK) {
        return 0;
    }
    for (uint64_t i = 0; i < 4000; i++) {
        uint64_t raw = tsli_mix64(i / 50) ^ (tsli_random(&random) & 0x3FF);
        tsl_vec2 p = tsl_stick_from_int16((int16_t)(raw & 0xFFFF), (int16_t)(raw >> 48));
        tsl_vec2 shaped = tsl_stick_update(stick, p, 1.0f / 60);
        tsl_vec2 results[5] = {shaped,
                               tsl_stick_dpad_pressed(stick),
                               tsl_stick_dpad_released(stick),
                               tsl_stick_dpad_repeated(stick),
                               {tsl_stick_flick(stick), 0}};
        BITS_ADD(&hash, results);
    }
    tsl_stick_destroy(stick);
    return hash;
}

static uint64_t hash_stick(void) {
    return hash_shaping() ^ hash_gestures();
}

const bits_part bits_stick = {hash_stick, UINT64_C(0xEB6C4CC575C00E3C) ^ UINT64_C(0xFB0E1573C34809AA)};
