#include "tween/check.h"

#include "core/error.h"
#include "core/maths.h"
#include "tween/path.h"
#include "tween/rotation.h"

#define TWEEN_MAX_STEPS 4096
#define TWEEN_MAX_DEPTH 16
#define TWEEN_MAX_FREQUENCY 1000
#define TWEEN_ALL_FLAGS                                                                                            \
    (TSL_TWEEN_FROM | TSL_TWEEN_RELATIVE | TSL_TWEEN_YOYO | TSL_TWEEN_KEEP | TSL_TWEEN_SHARE | TWEEN_COLOR_FLAGS | \
     TWEEN_WAVE_FLAGS)

static tsl_status tween_check_seconds(float seconds, const char *field, tsl_error *error) {
    return tsli_check_range((double)seconds, 0, TWEEN_MAX_SECONDS, field, error);
}

static tsl_status tween_check_values(const tsl_tween_desc *desc, tsl_error *error) {
    const double most = (double)TWEEN_MAX_VALUE;
    for (size_t i = 0; i < TSLI_COUNT(desc->to); i++) {
        if (!(fabsf(desc->to[i]) + fabsf(desc->from[i]) < TWEEN_MAX_VALUE)) { /* which saves two calls, as a rule */
            TSLI_TRY(tsli_check_range((double)desc->to[i], -most, most, "to", error));
            TSLI_TRY(tsli_check_range((double)desc->from[i], -most, most, "from", error));
        }
        if (i >= tween_width(desc->kind) && (desc->to[i] != 0 || desc->from[i] != 0)) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "to or from has %zu floats, but kind has %zu", i + 1,
                             tween_width(desc->kind));
        }
        if (desc->from[i] != 0 && desc->target && !(desc->flags & TSL_TWEEN_FROM)) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT,
                             "from is set, but flags lacks TSL_TWEEN_FROM; tsl_tween_from sets both");
        }
    }
    return TSL_OK;
}

static tsl_status tween_check_quaternion(const tsl_tween_desc *desc, tsl_error *error) {
    bool uses_from = !desc->target || desc->flags & TSL_TWEEN_FROM;
    if (!tsli_rotation_is_valid(desc->to) || (uses_from && !tsli_rotation_is_valid(desc->from))) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "%s is a zero quaternion; the one that does not turn is 0, 0, 0, 1",
                         tsli_rotation_is_valid(desc->to) ? "from" : "to");
    }
    return TSL_OK;
}

static tsl_status tween_check_color(const tsl_tween_desc *desc, tsl_error *error) {
    if (desc->kind != TSL_TWEEN_VEC3 && desc->kind != TSL_TWEEN_VEC4) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "a color's kind must be TSL_TWEEN_VEC3 or TSL_TWEEN_VEC4");
    }
    for (size_t i = 0; i < 3; i++) {
        if (desc->to[i] < 0 || desc->from[i] < 0) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "to or from is a color with a channel below 0");
        }
    }
    return TSL_OK;
}

static tsl_status tween_check_path(const tsl_tween_desc *desc, tsl_error *error) {
    if (tween_width(desc->kind) != tsli_path_width(desc->path)) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "kind must be that of the path, TSL_TWEEN_VEC%zu",
                         tsli_path_width(desc->path));
    }
    for (size_t i = 0; i < TSLI_COUNT(desc->to); i++) {
        if (desc->to[i] != 0) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "to and path are both set: choose one");
        }
        if (desc->from[i] != 0 && !(desc->flags & TSL_TWEEN_RELATIVE)) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT,
                             "from is set, but only a path with TSL_TWEEN_RELATIVE starts there");
        }
    }
    return TSL_OK;
}

static tsl_status tween_check_route(const tsl_tween_desc *desc, tsl_error *error) {
    uint32_t chosen = desc->flags & (TWEEN_COLOR_FLAGS | TWEEN_WAVE_FLAGS);
    bool is_quaternion = desc->kind == TSL_TWEEN_QUATERNION;
    if ((chosen & (chosen - 1)) != 0 || (chosen != 0) + is_quaternion + (desc->path != NULL) > 1) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT,
                         "a tween is only one of a quaternion, a path, a shake, a punch, and a color in one space");
    }
    if (chosen != 0 && desc->flags & TSL_TWEEN_RELATIVE) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "a color, a shake or a punch does not take TSL_TWEEN_RELATIVE");
    }
    if ((desc->seed != 0 && chosen != TSL_TWEEN_SHAKE) || (desc->frequency != 0 && !(chosen & TWEEN_WAVE_FLAGS))) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "only a shake has a seed, and only a shake or a punch a frequency");
    }
    if (is_quaternion) {
        return tween_check_quaternion(desc, error);
    }
    if (chosen & TWEEN_COLOR_FLAGS) {
        return tween_check_color(desc, error);
    }
    return desc->path ? tween_check_path(desc, error)
                      : tsli_check_range((double)desc->frequency, 0, TWEEN_MAX_FREQUENCY, "frequency", error);
}

tsl_status tsli_tween_check(const tsl_tween_desc *desc, tsl_error *error) {
    TSLI_TRY(tsli_check_range(desc->kind, 0, TSL_TWEEN_QUATERNION, "kind", error));
    TSLI_TRY(tsli_check_range(desc->ease, 0, EASE_COUNT - 1, "ease", error));
    TSLI_TRY(tween_check_seconds(desc->duration, "duration", error));
    TSLI_TRY(tween_check_seconds(desc->delay, "delay", error));
    TSLI_TRY(tween_check_values(desc, error));
    if (desc->flags & ~(uint32_t)TWEEN_ALL_FLAGS) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "flags has an unknown bit");
    }
    if (tween_asks_for_route(desc) || desc->seed != 0 || desc->frequency != 0) {
        TSLI_TRY(tween_check_route(desc, error));
    }
    if (desc->curve && desc->ease != TSL_EASE_LINEAR) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "ease and curve are both set: choose one");
    }
    if (desc->repeat == TSL_TWEEN_FOREVER && desc->duration < TWEEN_INSTANT) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "an endless loop needs a duration of at least a microsecond");
    }
    return TSLI_CHECK_RESERVED(desc, "desc", error);
}

typedef struct tween_survey {
    size_t step_count;
    tsl_error *error;
} tween_survey;

tsl_status tsli_tween_blame_step(size_t index, tsl_status status, tsl_error *error) {
    return error ? TSLI_FAIL(error, status, "steps[%zu]: %s", index, error->message) : status;
}

static tsl_status tween_check_inner(uint32_t repeat, uint32_t tag, tsl_tween_flags flags, tsl_error *error) {
    if (repeat == TSL_TWEEN_FOREVER) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "only the outermost sequence may repeat forever");
    }
    if (tag != 0 || flags & TSL_TWEEN_KEEP) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "only the outermost sequence may have a tag or TSL_TWEEN_KEEP");
    }
    return TSL_OK;
}

static tsl_status tween_check_sequence(tween_survey *survey, const tsl_sequence_desc *desc, int depth, float *longest);

/* Raises `longest` to the longest wait, delay or duration in the step. */
static tsl_status tween_check_step(tween_survey *survey, const tsl_sequence_step *step, int depth, float *longest) {
    tsl_error *error = survey->error;
    TSLI_TRY(tween_check_seconds(step->wait, "wait", error));
    TSLI_TRY(tsli_check_range(step->with_previous, 0, 1, "with_previous", error));
    TSLI_TRY(TSLI_CHECK_RESERVED(step, "step", error));
    if ((step->tween != NULL) + (step->sequence != NULL) + (step->call != NULL) > 1) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "a step has only one of tween, sequence and call");
    }
    float inner = 0, delay = 0;
    if (step->tween) {
        TSLI_TRY(tsli_tween_check(step->tween, error));
        TSLI_TRY(tween_check_inner(step->tween->repeat, step->tween->tag, step->tween->flags, error));
        inner = step->tween->duration;
        delay = step->tween->delay;
    } else if (step->sequence) {
        TSLI_TRY(tween_check_sequence(survey, step->sequence, depth + 1, &inner));
        TSLI_TRY(tween_check_inner(step->sequence->repeat, step->sequence->tag, step->sequence->flags, error));
        delay = step->sequence->delay;
    }
    *longest = TSLI_MAX(TSLI_MAX(*longest, step->wait), TSLI_MAX(inner, delay));
    return TSL_OK;
}

static tsl_status tween_check_sequence(tween_survey *survey, const tsl_sequence_desc *desc, int depth, float *longest) {
    tsl_error *error = survey->error;
    if (depth > TWEEN_MAX_DEPTH || desc->step_count > TWEEN_MAX_STEPS - survey->step_count) {
        return TSLI_FAIL(error, TSL_ERROR_LIMIT, "a sequence may have %d steps in all, and nest %d deep",
                         TWEEN_MAX_STEPS, TWEEN_MAX_DEPTH);
    }
    survey->step_count += desc->step_count;
    TSLI_TRY(tween_check_seconds(desc->delay, "delay", error));
    TSLI_TRY(TSLI_CHECK_RESERVED(desc, "desc", error));
    if (desc->flags & ~(uint32_t)TSL_TWEEN_KEEP) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "the only one of flags that a sequence takes is TSL_TWEEN_KEEP");
    }
    if (!desc->steps && desc->step_count > 0) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "steps must not be null");
    }
    for (size_t i = 0; i < desc->step_count; i++) {
        tsl_status status = tween_check_step(survey, &desc->steps[i], depth, longest);
        if (status != TSL_OK) {
            return status == TSL_ERROR_LIMIT ? status : tsli_tween_blame_step(i, status, error);
        }
    }
    if (desc->repeat != 0 && *longest < TWEEN_INSTANT) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "a sequence that repeats needs a step of at least a microsecond");
    }
    return TSL_OK;
}

tsl_status tsli_sequence_check(const tsl_sequence_desc *desc, size_t *step_count, tsl_error *error) {
    tween_survey survey = {.error = error};
    float longest = 0;
    TSLI_TRY(tween_check_sequence(&survey, desc, 1, &longest));
    *step_count = survey.step_count;
    return TSL_OK;
}
