/* Drawing with a pass, now or through a queue. */
#include "effect/apply.h"

#include "core/error.h"
#include "state/stack.h"

/* Its address marks the levels that are ours. */
static const char draw_label[] = "tsl_effect_begin";

static tsl_status draw_check(const tsl_pass *pass, tsl_error *error) {
    if (!pass || !pass->effect) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "pass needs an effect");
    }
    if (!pass->effect->gl) {
        return TSLI_FAIL(error, TSL_ERROR_STATE, "the effect has no tsl_effect_gl, so it cannot draw");
    }
    return TSL_OK;
}

static tsl_status draw_check_begun(const tsl_state *stack, tsl_error *error) {
    if (stack->top->label != draw_label) {
        return TSLI_FAIL(error, TSL_ERROR_STATE, "the top level is not one that tsl_effect_begin pushed");
    }
    return TSL_OK;
}

/* On success there is a level to pop. */
static tsl_status draw_push(const tsl_pass *pass, effect_program **program, tsl_error *error) {
    TSLI_TRY(draw_check(pass, error));
    tsl_state *stack = pass->effect->gl->stack;
    tsl_status status = tsl_state_push(stack, draw_label);
    if (status != TSL_OK) {
        return TSLI_FAIL(error, status, "the pass cannot push a level: %s", tsl_status_text(status));
    }
    status = tsli_pass_apply(pass, program, error);
    if (status != TSL_OK) {
        tsl_state_pop(stack);
    }
    return status;
}

/* Direct3D takes a flat input from a triangle's first vertex, and OpenGL from its last unless it is told. Returns
 * whether that had to be changed. */
static bool draw_provoke_first(const tsl_effect_gl *gl, const effect_program *program) {
    int32_t convention = GLC_FIRST_VERTEX_CONVENTION;
    if (program->has_flat_inputs && gl->call.ProvokingVertex) {
        gl->call.GetIntegerv(GLC_PROVOKING_VERTEX, &convention);
    }
    if (convention != GLC_FIRST_VERTEX_CONVENTION) {
        gl->call.ProvokingVertex(GLC_FIRST_VERTEX_CONVENTION);
    }
    return convention != GLC_FIRST_VERTEX_CONVENTION;
}

static tsl_status draw_send(tsl_effect_gl *gl, effect_program *program, tsl_error *error) {
    tsl_state *stack = gl->stack;
    tsl_status status = tsl_state_commit(stack);
    if (status != TSL_OK) {
        return TSLI_FAIL(error, status, "the pass cannot commit: %s", state_commit_fault(stack));
    }
    tsli_program_upload(program, NULL);
    gl->provoked_at = draw_provoke_first(gl, program) ? stack->depth : gl->provoked_at;
    return TSL_OK;
}

tsl_status tsl_effect_begin(const tsl_pass *pass, tsl_error *error) {
    effect_program *program;
    TSLI_TRY(draw_push(pass, &program, error));
    tsl_status status = draw_send(pass->effect->gl, program, error);
    if (status != TSL_OK) {
        tsl_state_pop(pass->effect->gl->stack);
    }
    return status;
}

tsl_status tsl_effect_commit(const tsl_pass *pass, tsl_error *error) {
    TSLI_TRY(draw_check(pass, error));
    tsl_state *stack = pass->effect->gl->stack;
    TSLI_TRY(draw_check_begun(stack, error));
    state_level before;
    state_level_copy(&before, state_settle(stack));
    effect_program *program;
    tsl_status status = tsli_pass_apply(pass, &program, error);
    status = status == TSL_OK ? draw_send(pass->effect->gl, program, error) : status;
    if (status != TSL_OK) {
        state_level_copy(state_edit(stack), &before);
    }
    return status;
}

tsl_status tsl_effect_end(const tsl_pass *pass) {
    TSLI_TRY(draw_check(pass, NULL));
    tsl_effect_gl *gl = pass->effect->gl;
    tsl_error problem;
    if (draw_check_begun(gl->stack, &problem) != TSL_OK) {
        return tsli_state_report(gl->stack, &problem, NULL);
    }
    if (gl->provoked_at == gl->stack->depth) {
        gl->call.ProvokingVertex(GLC_LAST_VERTEX_CONVENTION);
        gl->provoked_at = 0;
    }
    return tsl_state_pop(gl->stack);
}

tsl_status tsl_effect_prepare(const tsl_pass *pass, tsl_error *error) {
    effect_program *program;
    TSLI_TRY(draw_push(pass, &program, error));
    return tsl_state_pop(pass->effect->gl->stack);
}

/* ---- The queue ---- */

/* A queued draw's data is this, the program's values, and then, aligned, the caller's data. */
typedef struct draw_parcel {
    uint64_t serial;
    tsl_draw_fn *callback;
    void *user;
    size_t size;
} draw_parcel;

static void draw_unpack(tsl_state *stack, void *user, const void *data, size_t size) {
    const tsl_effect_gl *gl = user;
    const draw_parcel *parcel = data;
    effect_program *program = tsli_program_by_serial(gl, parcel->serial);
    if (!program) {
        tsli_state_refuse(stack, TSL_ERROR_STALE,
                          "a queued draw is dropped, since its effect was reloaded or destroyed");
        return;
    }
    tsli_program_upload(program, parcel + 1);
    bool has_provoked = draw_provoke_first(gl, program);
    parcel->callback(stack, parcel->user, parcel->size > 0 ? (const char *)data + size - parcel->size : NULL,
                     parcel->size);
    if (has_provoked) {
        gl->call.ProvokingVertex(GLC_LAST_VERTEX_CONVENTION);
    }
}

static tsl_status draw_pack(tsl_effect_gl *gl, const effect_program *program, tsl_queue *queue, tsl_draw draw) {
    size_t start = (sizeof(draw_parcel) + program->size + TSLI_ALIGNMENT - 1) / TSLI_ALIGNMENT * TSLI_ALIGNMENT;
    if (draw.size > UINT32_MAX - start) {
        return TSL_ERROR_LIMIT;
    }
    gl->scratch.count = 0;
    if (!TSLI_ARRAY_RESERVE(&gl->allocator, &gl->scratch, start + draw.size)) {
        return TSL_ERROR_MEMORY;
    }
    char *bytes = gl->scratch.items;
    memcpy(bytes, &(draw_parcel){program->serial, draw.callback, draw.user, draw.size}, sizeof(draw_parcel));
    tsli_program_snapshot(program, bytes + sizeof(draw_parcel));
    if (draw.size > 0) {
        memcpy(bytes + start, draw.data, draw.size);
    }
    draw.callback = draw_unpack;
    draw.user = gl;
    draw.data = bytes;
    draw.size += start;
    return tsl_queue_submit(queue, gl->stack, &draw);
}

tsl_status tsl_effect_submit(const tsl_pass *pass, tsl_queue *queue, const tsl_draw *draw, tsl_error *error) {
    const char *fault = queue ? tsli_draw_fault(draw) : "queue is null";
    if (fault) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "%s", fault);
    }
    effect_program *program;
    TSLI_TRY(draw_push(pass, &program, error));
    tsl_status status = draw_pack(pass->effect->gl, program, queue, *draw);
    tsl_state_pop(pass->effect->gl->stack);
    return status == TSL_OK ? TSL_OK
                            : TSLI_FAIL(error, status, "the queue refuses the draw: %s", tsl_status_text(status));
}
