/* The recording back end: writes down each call, and passes it on or plays the device itself. */
#include "state/stack.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/number.h"

#include <inttypes.h>
#include <stdio.h>

#define RECORDER_FULL "...\n"

struct tsl_state_recorder {
    tsl_allocator allocator;
    tsl_state_backend backend, next;

    /* The device that it plays when there is no other. */
    tsl_state_value values[STATE_UNIT_END][TSL_STATE_MAX_UNITS];
    uint32_t samplers_made;

    size_t length, capacity;
    bool is_full;
    char text[];
};

static void recorder_add_line(tsl_state_recorder *recorder, const char *line) {
    if (recorder->is_full) {
        return;
    }
    char *end = recorder->text + recorder->length;
    size_t room = recorder->capacity - recorder->length;
    recorder->is_full = strlen(line) + 1 + sizeof RECORDER_FULL > room;
    recorder->length +=
        (size_t)(recorder->is_full ? snprintf(end, room, RECORDER_FULL) : snprintf(end, room, "%s\n", line));
}

static uint32_t recorder_write(void *user, const tsl_state_setting *changes, size_t count,
                               const tsl_state_value *values) {
    tsl_state_recorder *recorder = user;
    for (size_t i = 0; i < count; i++) {
        recorder_add_line(recorder, tsli_state_setting_text(&changes[i]).text);
        recorder->values[changes[i].id][changes[i].unit] = changes[i].value;
    }
    return recorder->next.write ? recorder->next.write(recorder->next.user, changes, count, values) : (uint32_t)count;
}

static bool recorder_read(void *user, tsl_state_setting *setting) {
    tsl_state_recorder *recorder = user;
    if (recorder->next.read) {
        return recorder->next.read(recorder->next.user, setting);
    }
    setting->value = recorder->values[setting->id][setting->unit];
    return true;
}

static void recorder_clear(void *user, uint32_t what, const tsl_state_color *color, float depth, uint32_t stencil) {
    tsl_state_recorder *recorder = user;
    char line[64];
    if (what & TSL_CLEAR_COLOR) {
        snprintf(line, sizeof line, "clear color to 0x%08" PRIX32, tsl_state_pack_color(*color));
        recorder_add_line(recorder, line);
    }
    if (what & TSL_CLEAR_DEPTH) {
        snprintf(line, sizeof line, "clear depth to %s", tsli_number((double)depth).text);
        recorder_add_line(recorder, line);
    }
    if (what & TSL_CLEAR_STENCIL) {
        snprintf(line, sizeof line, "clear stencil to %" PRIu32, stencil);
        recorder_add_line(recorder, line);
    }
    if (recorder->next.clear) {
        recorder->next.clear(recorder->next.user, what, color, depth, stencil);
    }
}

static uint32_t recorder_create_sampler(void *user, const tsl_state_value *values) {
    tsl_state_recorder *recorder = user;
    uint32_t name = recorder->next.create_sampler ? recorder->next.create_sampler(recorder->next.user, values)
                                                  : ++recorder->samplers_made;
    char line[64 * (STATE_SAMPLER_VALUES + 1)];
    size_t length = (size_t)snprintf(line, sizeof line, "create sampler %" PRIu32, name);
    for (tsl_state_id id = TSL_STATE_ADDRESS_U; id < STATE_UNIT_END; id++) {
        tsl_state_value value = values[id - TSL_STATE_ADDRESS_U];
        if (value.u != tsli_state_info(id)->initial.u) {
            length += (size_t)snprintf(line + length, sizeof line - length, ", %s = %s", tsl_state_name(id),
                                       tsli_state_value_text(id, value).text);
        }
    }
    recorder_add_line(recorder, line);
    return name;
}

static void recorder_destroy_sampler(void *user, uint32_t sampler) {
    tsl_state_recorder *recorder = user;
    char line[64];
    snprintf(line, sizeof line, "destroy sampler %" PRIu32, sampler);
    recorder_add_line(recorder, line);
    if (recorder->next.destroy_sampler) {
        recorder->next.destroy_sampler(recorder->next.user, sampler);
    }
}

/* A device in its default state, on which each change is one call. */
static tsl_state_backend recorder_play_device(tsl_state_recorder *recorder, uint32_t lacks) {
    tsl_state_backend device = {.features = STATE_ALL_FEATURES, .unit_count = TSL_STATE_MAX_UNITS, .unit_calls = 2};
    for (tsl_state_id id = 0; id < STATE_DEVICE_END; id++) {
        const state_info *info = tsli_state_info(id);
        if (info && info->reach != STATE_KEPT && !(info->feature & lacks)) {
            recorder->values[id][0].u = info->feature == TSL_FEATURE_TARGET_MASKS ? TSL_WRITE_ALL : info->initial.u;
            device.render_calls++;
        }
    }
    return device;
}

tsl_status tsl_state_recorder_create(const tsl_state_recorder_desc *desc, tsl_state_recorder **recorder,
                                     tsl_error *error) {
    static const tsl_state_recorder_desc defaults;
    desc = desc ? desc : &defaults;
    if (!recorder) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "recorder is null");
    }
    size_t capacity = desc->capacity != 0 ? desc->capacity : 65536;
    TSLI_TRY(tsli_check_range((double)capacity, 16, INT32_MAX, "capacity", error));
    TSLI_TRY(TSLI_CHECK_RESERVED(desc, "desc", error));
    TSLI_TRY(desc->next ? tsli_state_check_backend(desc->next, error) : TSL_OK);
    tsl_allocator allocator;
    TSLI_TRY(tsli_allocator_init(&allocator, desc->allocator, error));

    tsl_state_recorder *made = tsli_allocate_zeroed(&allocator, 1, sizeof *made + capacity);
    if (!made) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    made->allocator = allocator;
    made->capacity = capacity;
    made->next = desc->next ? *desc->next : recorder_play_device(made, desc->lacks);
    made->backend = (tsl_state_backend){.user = made,
                                        .write = recorder_write,
                                        .read = recorder_read,
                                        .clear = recorder_clear,
                                        .create_sampler = recorder_create_sampler,
                                        .destroy_sampler = recorder_destroy_sampler,
                                        .features = made->next.features & ~desc->lacks,
                                        .unit_count = made->next.unit_count,
                                        .render_calls = made->next.render_calls,
                                        .unit_calls = made->next.unit_calls,
                                        .mipmaps = made->next.mipmaps};
    *recorder = made;
    return TSL_OK;
}

void tsl_state_recorder_destroy(tsl_state_recorder *recorder) {
    if (recorder) {
        tsl_allocator allocator = recorder->allocator;
        tsli_release(&allocator, recorder, 1, sizeof *recorder + recorder->capacity);
    }
}

const tsl_state_backend *tsl_state_recorder_backend(const tsl_state_recorder *recorder) {
    return recorder ? &recorder->backend : NULL;
}

const char *tsl_state_recorder_take(tsl_state_recorder *recorder) {
    if (!recorder) {
        return "";
    }
    const char *text = recorder->length > 0 ? recorder->text : "";
    recorder->length = 0;
    recorder->is_full = false;
    return text;
}
