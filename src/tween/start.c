/* Turning descs into nodes. */
#include "core/error.h"
#include "tween/addresses.h"
#include "tween/check.h"
#include "tween/clock.h"
#include "tween/motion.h"
#include "tween/overlap.h"
#include "tween/tags.h"
#include "tween/timeline.h"

#define TWEEN_DEFAULT_FREQUENCY 10

static bool tween_needs_detail(const tsl_tween_desc *desc) {
    return desc->on_update || tween_asks_for_route(desc);
}

static bool tween_steps_need_details(const tsl_sequence_desc *desc) {
    for (size_t i = 0; i < desc->step_count; i++) {
        const tsl_sequence_step *step = &desc->steps[i];
        if (step->tween ? tween_needs_detail(step->tween)
                        : step->sequence && tween_steps_need_details(step->sequence)) {
            return true;
        }
    }
    return false;
}

static bool tween_needs_extra(const tsl_tween_desc *desc) {
    return desc->curve || desc->on_complete || tween_width(desc->kind) > 1 || desc->flags & TSL_TWEEN_SHARE ||
           tween_needs_detail(desc);
}

static void tween_set_callback(tsl_tweens *pool, uint32_t node, tsl_tween_fn *callback, void *user) {
    tween_extra *extra = tsli_tween_extend(pool, node);
    extra->on_complete = callback;
    extra->user = user;
}

static tween_route tween_route_for(const tsl_tween_desc *desc) {
    if (desc->flags & TWEEN_COLOR_FLAGS) {
        return desc->flags & TSL_TWEEN_OKLAB ? TWEEN_BY_OKLAB : TWEEN_BY_LIGHT;
    }
    if (desc->flags & TWEEN_WAVE_FLAGS) {
        return desc->flags & TSL_TWEEN_SHAKE ? TWEEN_BY_SHAKE : TWEEN_BY_PUNCH;
    }
    if (desc->path) {
        return TWEEN_BY_PATH;
    }
    return desc->kind == TSL_TWEEN_QUATERNION ? TWEEN_BY_SLERP : TWEEN_STRAIGHT;
}

static void tween_set_detail(tsl_tweens *pool, uint32_t node, const tsl_tween_desc *desc) {
    tween_extra *extra = tween_extra_of(pool, node);
    extra->has_detail = true;
    extra->route = (uint8_t)tween_route_for(desc);
    *tween_detail_of(pool, node) =
        (tween_detail){.path = desc->path,
                       .on_update = desc->on_update,
                       .frequency = desc->frequency != 0 ? desc->frequency : TWEEN_DEFAULT_FREQUENCY,
                       .seed = desc->seed};
    if (desc->path && !(desc->flags & TSL_TWEEN_RELATIVE)) {
        tsl_tween_path_at(desc->path, 0, extra->from, NULL);
    }
}

static uint32_t tween_build(tsl_tweens *pool, const tsl_tween_desc *desc, bool is_step) {
    uint32_t node = tsli_tween_add(pool);
    pool->slots[node].ease = (uint8_t)desc->ease;
    pool->slots[node].kind = (uint8_t)desc->kind;
    pool->slots[node].plays = desc->repeat + 1;
    tween_mark(pool, node, TWEEN_IS_STEP, is_step);
    tween_mark(pool, node, TWEEN_IS_SHARED, !is_step && desc->flags & TSL_TWEEN_SHARE);
    tween_mark(pool, node, TWEEN_IS_RELATIVE, desc->flags & TSL_TWEEN_RELATIVE);
    tween_mark(pool, node, TWEEN_READS_START, !(desc->flags & TSL_TWEEN_FROM));
    /* A duration of -0 must not pass for a yoyo. */
    TWEEN_ROW(pool, node, period) = fabsf(desc->duration) * (desc->flags & TSL_TWEEN_YOYO ? -2.0f : 1.0f);
    TWEEN_ROW(pool, node, from) = desc->from[0];
    TWEEN_ROW(pool, node, to) = desc->to[0];
    if (is_step || tween_needs_extra(desc)) {
        tween_set_callback(pool, node, desc->on_complete, desc->user);
        tween_extra *extra = tween_extra_of(pool, node);
        extra->curve = desc->curve;
        memcpy(extra->from, desc->from, sizeof extra->from);
        memcpy(extra->to, desc->to, sizeof extra->to);
        if (tween_needs_detail(desc)) {
            tween_set_detail(pool, node, desc);
        }
    }
    tsli_tween_attach(pool, node, desc->target);
    return node;
}

static uint32_t tween_build_sequence(tsl_tweens *pool, const tsl_sequence_desc *desc);

/* Its start is left as the time from its turn. A call or a bare wait is a tween of no length and no target. */
static uint32_t tween_build_step(tsl_tweens *pool, const tsl_sequence_step *step) {
    uint32_t node;
    float delay = 0;
    if (step->tween) {
        node = tween_build(pool, step->tween, true);
        delay = step->tween->delay;
    } else if (step->sequence) {
        node = tween_build_sequence(pool, step->sequence);
        delay = step->sequence->delay;
    } else {
        node = tsli_tween_add(pool);
        tween_set_callback(pool, node, step->call, step->user);
    }
    tween_mark(pool, node, TWEEN_IS_STEP, true);
    TWEEN_ROW(pool, node, start) = (double)step->wait + (double)delay;
    return node;
}

typedef struct tween_builder {
    tsl_tweens *pool;
    uint32_t sequence;
    const tsl_sequence_step *next;
    double turn; /* when the step before had its turn */
} tween_builder;

/* Builds the next step, and gives it its time in the sequence. Room is reserved, so `own` stays where it is. */
static uint32_t tween_append_step(tween_builder *builder) {
    tsl_tweens *pool = builder->pool;
    tween_sequence *own = &tween_extra_of(pool, builder->sequence)->sequence;
    const tsl_sequence_step *desc = builder->next++;
    uint32_t step = tween_build_step(pool, desc);
    const tween_extra *extra = tween_extra_of(pool, step);
    builder->turn = desc->with_previous ? builder->turn : own->length;
    TWEEN_ROW(pool, step, start) += builder->turn;
    double end = TWEEN_ROW(pool, step, start) + tween_length(pool, step);
    own->length = TSLI_MAX(own->length, end);
    own->effects += desc->sequence ? extra->sequence.effects
                                   : (uint32_t)((extra->on_complete != NULL) + tween_has_output(pool, step));
    if (extra->on_complete || tween_is(pool, step, TWEEN_HAS_CALLS)) {
        tween_mark(pool, builder->sequence, TWEEN_HAS_CALLS, true);
    }
    return step;
}

static uint32_t tween_adopt(tsl_tweens *pool, uint32_t parent, uint32_t tree) {
    if (tree != TWEEN_NONE) {
        tween_extra_of(pool, tree)->parent = parent;
    }
    return tree;
}

/* Builds the next `count` steps into a balanced tree, and returns its top. */
static uint32_t tween_build_steps(tween_builder *builder, size_t count) {
    if (count == 0) {
        return TWEEN_NONE;
    }
    tsl_tweens *pool = builder->pool;
    uint32_t earlier = tween_build_steps(builder, count / 2);
    uint32_t step = tween_append_step(builder);
    uint32_t later = tween_build_steps(builder, count - count / 2 - 1);
    tween_extra_of(pool, step)->earlier = tween_adopt(pool, step, earlier);
    tween_extra_of(pool, step)->later = tween_adopt(pool, step, later);
    tsli_tween_summarise(pool, step);
    return step;
}

static uint32_t tween_build_sequence(tsl_tweens *pool, const tsl_sequence_desc *desc) {
    uint32_t node = tsli_tween_add(pool);
    pool->slots[node].plays = desc->repeat + 1;
    tween_mark(pool, node, TWEEN_IS_SEQUENCE, true);
    tween_set_callback(pool, node, desc->on_complete, desc->user);
    tween_sequence *own = &tween_extra_of(pool, node)->sequence;
    *own = (tween_sequence){.last_event = -1, .owed = TWEEN_NONE, .effects = desc->on_complete != NULL};
    own->steps =
        tween_adopt(pool, node, tween_build_steps(&(tween_builder){pool, node, desc->steps, 0}, desc->step_count));
    return node;
}

static void tween_replace_for_steps(tsl_tweens *pool, const tsl_sequence_desc *desc) {
    for (size_t i = 0; i < desc->step_count; i++) {
        if (desc->steps[i].tween) {
            tsli_tween_replace(pool, desc->steps[i].tween);
        } else if (desc->steps[i].sequence) {
            tween_replace_for_steps(pool, desc->steps[i].sequence);
        }
    }
}

static void tween_launch(tsl_tweens *pool, uint32_t node, float delay, uint32_t tag, tsl_tween *handle) {
    pool->last_serial = pool->last_serial % UINT32_MAX + 1;
    pool->slots[node].serial = pool->last_serial;
    pool->slots[node].tag = tag;
    tsli_tween_add_tag(pool, node);
    /* A call at the very start of a sequence comes before the steps after it read their values. */
    if (delay == 0 && !(tween_is(pool, node, TWEEN_HAS_CALLS) && tsli_tween_next_event(pool, node).time == 0)) {
        tsli_tween_advance(pool, node, 0);
    }
    tsli_tween_schedule(pool, node, 0 - (double)delay);
    if (handle) {
        *handle = tween_handle(pool, node);
    }
}

tsl_tween_desc *tsl_tween_from(tsl_tween_desc *desc, const float *from) {
    if (!desc) {
        return NULL;
    }
    for (size_t i = 0; desc->kind >= 0 && i < tween_width(desc->kind); i++) {
        desc->from[i] = from ? from[i] : 0;
    }
    desc->flags |= TSL_TWEEN_FROM;
    return desc;
}

tsl_status tsl_tween_start(tsl_tweens *pool, const tsl_tween_desc *desc, tsl_tween *tween, tsl_error *error) {
    if (!pool || !desc) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "pool and desc must not be null");
    }
    TSLI_TRY(tsli_tween_check(desc, error));
    /* A full pool still has room for a tween that takes another's place, and a fixed one has an extra for each. */
    bool takes_a_place = tsl_tweens_count(pool) == pool->capacity && tsli_tween_would_replace(pool, desc);
    TSLI_TRY(tsli_tween_reserve(pool, !takes_a_place, tween_needs_extra(desc) && !pool->is_fixed, error));
    TSLI_TRY(tween_needs_detail(desc) ? tsli_tween_reserve_details(pool, error) : TSL_OK);
    tsli_tween_replace(pool, desc);
    uint32_t node = tween_build(pool, desc, false);
    tween_mark(pool, node, TWEEN_IS_TIMER, !desc->target && !tween && !(desc->flags & TSL_TWEEN_KEEP));
    tween_mark(pool, node, TWEEN_IS_KEPT, !desc->target || desc->flags & TSL_TWEEN_KEEP);
    tween_launch(pool, node, desc->delay, desc->tag, tween);
    return TSL_OK;
}

tsl_status tsl_sequence_start(tsl_tweens *pool, const tsl_sequence_desc *desc, tsl_tween *sequence, tsl_error *error) {
    if (!pool || !desc) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "pool and desc must not be null");
    }
    size_t step_count;
    TSLI_TRY(tsli_sequence_check(desc, &step_count, error));
    TSLI_TRY(tsli_tween_reserve(pool, step_count + 1, step_count + 1, error));
    TSLI_TRY(tween_steps_need_details(desc) ? tsli_tween_reserve_details(pool, error) : TSL_OK);
    TSLI_TRY(tsli_sequence_check_overlap(pool, desc, error));
    tween_replace_for_steps(pool, desc);
    uint32_t node = tween_build_sequence(pool, desc);
    tween_mark(pool, node, TWEEN_IS_KEPT, desc->flags & TSL_TWEEN_KEEP);
    tween_launch(pool, node, desc->delay, desc->tag, sequence);
    return TSL_OK;
}
