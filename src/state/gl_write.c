/* The OpenGL back end's calls that change things. */
#include "state/gl.h"

/* One write in progress. */
typedef struct gl_batch {
    const tsl_state_gl *gl;
    const tsl_state_value *values;
    bool changed[STATE_DEVICE_END];
    uint32_t active_unit;
    uint32_t calls;
} gl_batch;

/* Makes a call, and counts it. */
#define GLC_SEND(batch, function, ...) ((batch)->calls++, (batch)->gl->call.function(__VA_ARGS__))

static uint32_t gl_choice(const gl_batch *batch, tsl_state_id id) {
    return tsli_gl_mapping(id)->choices[batch->values[id].u];
}

static void gl_switch(gl_batch *batch, uint32_t capability, bool on) {
    if (on) {
        GLC_SEND(batch, Enable, capability);
    } else {
        GLC_SEND(batch, Disable, capability);
    }
}

#define GLC_MASK_CHANNELS(mask)                                                               \
    ((mask)&TSL_WRITE_RED) != 0, ((mask)&TSL_WRITE_GREEN) != 0, ((mask)&TSL_WRITE_BLUE) != 0, \
        ((mask)&TSL_WRITE_ALPHA) != 0

static void gl_write_color_masks(gl_batch *batch) {
    const tsl_state_value *masks = &batch->values[TSL_STATE_COLOR_WRITE];
    if (masks[1].u == masks[0].u && masks[2].u == masks[0].u && masks[3].u == masks[0].u) {
        GLC_SEND(batch, ColorMask, GLC_MASK_CHANNELS(masks[0].u));
        return;
    }
    for (uint32_t target = 0; target < STATE_TARGETS; target++) {
        if (batch->changed[TSL_STATE_COLOR_WRITE + target]) {
            GLC_SEND(batch, ColorMaski, target, GLC_MASK_CHANNELS(masks[target].u));
        }
    }
}

/* Direct3D biases polygons however they are filled, where GL has a switch for each way. */
static void gl_write_use_bias(gl_batch *batch) {
    bool on = batch->values[TSL_DEVICE_USE_BIAS].u;
    gl_switch(batch, GLC_POLYGON_OFFSET_FILL, on);
    if (!batch->gl->is_es) {
        gl_switch(batch, GLC_POLYGON_OFFSET_LINE, on);
        gl_switch(batch, GLC_POLYGON_OFFSET_POINT, on);
    }
}

/* Sets one face's stencil function or operations, from the ids that start at `first`. */
typedef void gl_face_fn(gl_batch *batch, uint32_t face, tsl_state_id first);

static void gl_write_stencil_func(gl_batch *batch, uint32_t face, tsl_state_id first) {
    GLC_SEND(batch, StencilFuncSeparate, face, gl_choice(batch, first), batch->values[TSL_STATE_STENCIL_REFERENCE].i,
             batch->values[TSL_STATE_STENCIL_READ_MASK].u);
}

static void gl_write_stencil_ops(gl_batch *batch, uint32_t face, tsl_state_id first) {
    GLC_SEND(batch, StencilOpSeparate, face, gl_choice(batch, first), gl_choice(batch, first + 1),
             gl_choice(batch, first + 2));
}

/* Sets the faces that changed, in one call if they are alike. The front's `count` ids start at `front`. */
static void gl_write_faces(gl_batch *batch, gl_face_fn *write, tsl_state_id front, int count, bool both_changed) {
    tsl_state_id back = front + TSL_DEVICE_BACK_FUNC - TSL_DEVICE_FRONT_FUNC;
    bool front_changed = both_changed, back_changed = both_changed, alike = true;
    for (int i = 0; i < count; i++) {
        front_changed |= batch->changed[front + i];
        back_changed |= batch->changed[back + i];
        alike &= batch->values[front + i].u == batch->values[back + i].u;
    }
    if (alike) {
        write(batch, GLC_FRONT_AND_BACK, front);
        return;
    }
    if (front_changed) {
        write(batch, GLC_FRONT, front);
    }
    if (back_changed) {
        write(batch, GLC_BACK, back);
    }
}

static void gl_write_blend_color(gl_batch *batch) {
    tsl_state_color color = tsl_state_unpack_color(batch->values[TSL_STATE_BLEND_COLOR].u);
    GLC_SEND(batch, BlendColor, color.r, color.g, color.b, color.a);
}

static void gl_write_depth_range(gl_batch *batch) {
    float low = batch->values[TSL_STATE_MIN_DEPTH].f, high = batch->values[TSL_STATE_MAX_DEPTH].f;
    if (batch->gl->is_es) {
        GLC_SEND(batch, DepthRangef, low, high);
    } else {
        GLC_SEND(batch, DepthRange, (double)low, (double)high);
    }
}

/* For the states that one call sets together. Returns false for any other. */
static bool gl_write_several(gl_batch *batch, gl_group group) {
    const tsl_state_value *values = batch->values;
    const tsl_state_value *viewport = &values[TSL_STATE_VIEWPORT_X], *scissor = &values[TSL_STATE_SCISSOR_X];
    switch (group) {
    case GROUP_BLEND_FUNC:
        GLC_SEND(batch, BlendFuncSeparate, gl_choice(batch, TSL_STATE_BLEND_SOURCE),
                 gl_choice(batch, TSL_STATE_BLEND_DESTINATION), gl_choice(batch, TSL_STATE_ALPHA_SOURCE),
                 gl_choice(batch, TSL_STATE_ALPHA_DESTINATION));
        return true;
    case GROUP_BLEND_EQUATION:
        GLC_SEND(batch, BlendEquationSeparate, gl_choice(batch, TSL_STATE_BLEND_OP),
                 gl_choice(batch, TSL_STATE_ALPHA_OP));
        return true;
    case GROUP_COLOR_MASK:
        gl_write_color_masks(batch);
        return true;
    case GROUP_BIAS:
        GLC_SEND(batch, PolygonOffset, values[TSL_STATE_SLOPE_BIAS].f, values[TSL_STATE_DEPTH_BIAS].f);
        return true;
    case GROUP_STENCIL_FUNC:
        gl_write_faces(batch, gl_write_stencil_func, TSL_DEVICE_FRONT_FUNC, 1,
                       batch->changed[TSL_STATE_STENCIL_REFERENCE] || batch->changed[TSL_STATE_STENCIL_READ_MASK]);
        return true;
    case GROUP_STENCIL_OP:
        gl_write_faces(batch, gl_write_stencil_ops, TSL_DEVICE_FRONT_FAIL, 3, false);
        return true;
    case GROUP_VIEWPORT:
        GLC_SEND(batch, Viewport, viewport[0].i, viewport[1].i, viewport[2].i, viewport[3].i);
        return true;
    case GROUP_DEPTH_RANGE:
        gl_write_depth_range(batch);
        return true;
    case GROUP_SCISSOR:
        GLC_SEND(batch, Scissor, scissor[0].i, scissor[1].i, scissor[2].i, scissor[3].i);
        return true;
    default:
        return false;
    }
}

static void gl_write_single(gl_batch *batch, tsl_state_id id, tsl_state_value value) {
    const gl_mapping *mapping = tsli_gl_mapping(id);
    switch (mapping->group) {
    case GROUP_BLEND_COLOR:
        gl_write_blend_color(batch);
        break;
    case GROUP_DEPTH_FUNC:
        GLC_SEND(batch, DepthFunc, gl_choice(batch, id));
        break;
    case GROUP_DEPTH_MASK:
        GLC_SEND(batch, DepthMask, value.u != 0);
        break;
    case GROUP_USE_BIAS:
        gl_write_use_bias(batch);
        break;
    case GROUP_STENCIL_MASK:
        GLC_SEND(batch, StencilMask, value.u);
        break;
    case GROUP_CULL_FACE:
        GLC_SEND(batch, CullFace, gl_choice(batch, id));
        break;
    case GROUP_FRONT_FACE:
        GLC_SEND(batch, FrontFace, gl_choice(batch, id));
        break;
    case GROUP_FILL:
        GLC_SEND(batch, PolygonMode, GLC_FRONT_AND_BACK, gl_choice(batch, id));
        break;
    case GROUP_SAMPLE_MASK:
        GLC_SEND(batch, SampleMaski, 0, value.u);
        break;
    case GROUP_POINT_SIZE:
        GLC_SEND(batch, PointSize, value.f);
        break;
    case GROUP_FRAMEBUFFER:
        GLC_SEND(batch, BindFramebuffer, GLC_FRAMEBUFFER, value.u);
        break;
    case GROUP_PROGRAM:
        GLC_SEND(batch, UseProgram, value.u);
        break;
    case GROUP_VERTEX_ARRAY:
        GLC_SEND(batch, BindVertexArray, value.u);
        break;
    case GROUP_ACTIVE_UNIT:
        GLC_SEND(batch, ActiveTexture, GLC_TEXTURE0);
        break;
    default:
        gl_switch(batch, mapping->name, value.u);
        break;
    }
}

static void gl_activate(gl_batch *batch, uint32_t unit) {
    if (batch->active_unit != unit) {
        batch->active_unit = unit;
        GLC_SEND(batch, ActiveTexture, GLC_TEXTURE0 + unit);
    }
}

static void gl_write_binding(gl_batch *batch, const tsl_state_setting *change) {
    if (change->id == TSL_STATE_SAMPLER) {
        GLC_SEND(batch, BindSampler, change->unit, change->value.u);
    } else {
        gl_activate(batch, change->unit);
        GLC_SEND(batch, BindTexture, gl_texture_target(change->id), change->value.u);
    }
}

uint32_t tsli_gl_write(void *user, const tsl_state_setting *changes, size_t count, const tsl_state_value *values) {
    gl_batch batch = {.gl = user, .values = values};
    size_t render_count = 0;
    for (; render_count < count && !state_is_of_unit(changes[render_count].id); render_count++) {
        batch.changed[changes[render_count].id] = true;
    }
    uint32_t written_groups = 0;
    for (size_t i = 0; i < render_count; i++) {
        gl_group group = tsli_gl_mapping(changes[i].id)->group;
        if (written_groups >> group & 1 || gl_write_several(&batch, group)) {
            written_groups |= 1u << group;
        } else {
            gl_write_single(&batch, changes[i].id, changes[i].value);
        }
    }
    for (size_t i = render_count; i < count; i++) {
        gl_write_binding(&batch, &changes[i]);
    }
    gl_activate(&batch, 0);
    return batch.calls;
}

/* glClearBuffer takes its values with it, so there is no clear colour to track. A missing target is skipped. */
void tsli_gl_clear(void *user, uint32_t what, const tsl_state_color *color, float depth, uint32_t stencil) {
    const gl_functions *call = &((const tsl_state_gl *)user)->call;
    for (int32_t target = 0; what & TSL_CLEAR_COLOR && target < STATE_TARGETS; target++) {
        call->ClearBufferfv(GLC_COLOR, target, (const float[]){color->r, color->g, color->b, color->a});
    }
    if (what & TSL_CLEAR_DEPTH && what & TSL_CLEAR_STENCIL) {
        call->ClearBufferfi(GLC_DEPTH_STENCIL, 0, depth, (int32_t)stencil);
    } else if (what & TSL_CLEAR_DEPTH) {
        call->ClearBufferfv(GLC_DEPTH, 0, &depth);
    } else if (what & TSL_CLEAR_STENCIL) {
        call->ClearBufferiv(GLC_STENCIL, 0, &(const int32_t){(int32_t)stencil});
    }
}

/* ---- Sampler objects ---- */

static tsl_state_value gl_sampler_value(const tsl_state_value *values, tsl_state_id id) {
    return values[id - TSL_STATE_ADDRESS_U];
}

/* Here and below, what a new sampler already has is not set again. */
static void gl_set_filters(const tsl_state_gl *gl, uint32_t sampler, const tsl_state_value *values) {
    static const int32_t combined[][2] = {
        [TSL_FILTER_NONE] = {GLC_NEAREST, GLC_LINEAR},
        [TSL_FILTER_POINT] = {GLC_NEAREST_MIPMAP_NEAREST, GLC_LINEAR_MIPMAP_NEAREST},
        [TSL_FILTER_LINEAR] = {GLC_NEAREST_MIPMAP_LINEAR, GLC_LINEAR_MIPMAP_LINEAR},
    };
    uint32_t min = gl_sampler_value(values, TSL_STATE_MIN_FILTER).u,
             mag = gl_sampler_value(values, TSL_STATE_MAG_FILTER).u;
    int32_t min_and_mip = combined[gl_sampler_value(values, TSL_STATE_MIP_FILTER).u][min != TSL_FILTER_POINT];
    if (min_and_mip != GLC_NEAREST_MIPMAP_LINEAR) {
        gl->call.SamplerParameteri(sampler, GLC_TEXTURE_MIN_FILTER, min_and_mip);
    }
    if (mag == TSL_FILTER_POINT) {
        gl->call.SamplerParameteri(sampler, GLC_TEXTURE_MAG_FILTER, GLC_NEAREST);
    }
    float anisotropy = (float)gl_sampler_value(values, TSL_STATE_MAX_ANISOTROPY).u;
    if ((min == TSL_FILTER_ANISOTROPIC || mag == TSL_FILTER_ANISOTROPIC) && anisotropy > 1) {
        gl->call.SamplerParameterf(sampler, GLC_TEXTURE_MAX_ANISOTROPY, TSLI_MIN(anisotropy, gl->max_anisotropy));
    }
}

uint32_t tsli_gl_create_sampler(void *user, const tsl_state_value *values) {
    const tsl_state_gl *gl = user;
    uint32_t sampler = 0;
    gl->call.GenSamplers(1, &sampler);
    if (sampler == 0) {
        return 0;
    }
    for (tsl_state_id id = TSL_STATE_ADDRESS_U; id <= TSL_STATE_ADDRESS_W; id++) {
        uint32_t address = gl_sampler_value(values, id).u;
        if (address != TSL_ADDRESS_WRAP) {
            gl->call.SamplerParameteri(sampler, tsli_gl_mapping(id)->name, tsli_gl_mapping(id)->choices[address]);
        }
    }
    gl_set_filters(gl, sampler, values);
    /* Direct3D's "max" level is the largest picture, and so the least level of detail. */
    uint32_t first_level = gl_sampler_value(values, TSL_STATE_MAX_MIP_LEVEL).u;
    if (first_level != 0) {
        gl->call.SamplerParameterf(sampler, GLC_TEXTURE_MIN_LOD, (float)first_level);
    }
    float bias = gl_sampler_value(values, TSL_STATE_LOD_BIAS).f;
    if (bias != 0) {
        gl->call.SamplerParameterf(sampler, GLC_TEXTURE_LOD_BIAS, bias);
    }
    uint32_t border = gl_sampler_value(values, TSL_STATE_BORDER_COLOR).u;
    if (border != 0) {
        tsl_state_color color = tsl_state_unpack_color(border);
        gl->call.SamplerParameterfv(sampler, GLC_TEXTURE_BORDER_COLOR,
                                    (const float[]){color.r, color.g, color.b, color.a});
    }
    return sampler;
}

void tsli_gl_destroy_sampler(void *user, uint32_t sampler) {
    ((const tsl_state_gl *)user)->call.DeleteSamplers(1, &sampler);
}
