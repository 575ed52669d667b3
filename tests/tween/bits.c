#include "bits/bits.h"

#include <tassel/tween.h>

static uint64_t hash_lines(void) {
    enum { COUNT = 900 };
    static float values[COUNT][4];
    static tsl_tween tweens[COUNT];
    uint64_t hash = 0, random = 1;
    tsl_tweens *pool;
    if (tsl_tweens_create(NULL, &pool, NULL) != TSL_OK) {
        return 0;
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        tsl_tween_desc desc = {
            .target = values[i], .kind = (int32_t)(i % 6), .ease = (int32_t)(i / 22), .flags = i % 8};
        desc.to[0] = (float)(400 * tsli_random_unit(&random));
        desc.duration = (float)tsli_random_unit(&random);
        desc.delay = (float)(i % 5) / 10;
        desc.repeat = i % 7;
        const tsl_sequence_step steps[] = {{.tween = &desc}, {.wait = 0.1f, .tween = &desc}};
        if (i % 11 == 0) {
            tsl_sequence_start(pool, &(tsl_sequence_desc){.steps = steps, .step_count = 2, .repeat = 2}, NULL, NULL);
        } else {
            tsl_tween_start(pool, &desc, &tweens[i], NULL);
        }
    }
    for (size_t frame = 0; frame < 100; frame++) {
        tsl_tween_retarget(pool, tweens[frame * 7], (const float[]){1, 2, 3, 4});
        tsl_tween_set_time_scale(pool, tweens[frame * 5], 0.7f);
        tsl_tweens_update(pool, 1.0 / 30);
        BITS_ADD(&hash, values);
    }
    tsl_tweens_destroy(pool);
    return hash;
}

static void start_route(tsl_tweens *pool, const tsl_tween_path *path, uint32_t i, tsl_tween_desc desc) {
    static const tsl_tween_flags flags[] = {0,
                                            TSL_TWEEN_RELATIVE,
                                            0,
                                            TSL_TWEEN_RELATIVE,
                                            TSL_TWEEN_LINEAR_LIGHT,
                                            TSL_TWEEN_OKLAB,
                                            TSL_TWEEN_SHAKE,
                                            TSL_TWEEN_PUNCH};
    uint32_t route = i % 8;
    uint64_t random = i;
    desc.kind = route < 2 ? TSL_TWEEN_QUATERNION : TSL_TWEEN_VEC3;
    desc.path = route == 2 || route == 3 ? path : NULL;
    desc.flags = flags[route];
    desc.seed = desc.flags == TSL_TWEEN_SHAKE ? i : 0;
    for (size_t axis = 0; axis < 3; axis++) {
        desc.target[axis] = (float)tsli_random_unit(&random);
        desc.to[axis] = desc.path ? 0 : (float)tsli_random_unit(&random);
    }
    tsl_tween tween = {0};
    tsl_tween_start(pool, &desc, &tween, NULL);
    if (i % 3 == 0) {
        tsl_tween_seek(pool, tween, 0.3);
        tsl_tween_retarget(pool, tween, (const float[]){0.1f, 0.9f, 0.4f, -0.7f});
    }
}

static uint64_t hash_routes(void) {
    enum { COUNT = 168 };
    static float values[COUNT][4];
    static const float points[] = {0, 0, 0, 3, 1, 0.5f, 3.1f, 1.2f, 0, -4, 7, 2};
    const tsl_tween_path_desc loop = {.points = points, .point_count = 4, .kind = TSL_TWEEN_VEC3, .is_closed = 1};
    tsl_tween_path *path = NULL;
    tsl_tweens *pool = NULL;
    uint64_t hash = 0;
    if (tsl_tween_path_create(&loop, &path, NULL) == TSL_OK && tsl_tweens_create(NULL, &pool, NULL) == TSL_OK) {
        for (uint32_t i = 0; i < COUNT; i++) {
            start_route(pool, path, i,
                        (tsl_tween_desc){.target = values[i], .ease = (int32_t)(i / 4), .duration = 1, .tag = i % 5});
        }
        for (uint32_t frame = 0; frame < 32; frame++) {
            tsl_tweens_update(pool, 1.0 / 30);
            tsl_tweens_finish_tag(pool, 32 - frame);
            BITS_ADD(&hash, values);
        }
    }
    tsl_tweens_destroy(pool);
    tsl_tween_path_destroy(path);
    return hash;
}

static uint64_t hash_tween(void) {
    return hash_lines() ^ hash_routes();
}

const bits_part bits_tween = {hash_tween, UINT64_C(0x5C4A164F3E7C56E8) ^ UINT64_C(0xC9592447F2E51E05)};
