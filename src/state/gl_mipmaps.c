/* Asking OpenGL whether a texture has all the levels that a mip filter reads. */
#include "state/gl.h"

static int32_t gl_texture_parameter(const gl_functions *call, uint32_t target, uint32_t name) {
    int32_t value = 0;
    call->GetTexParameteriv(target, name, &value);
    return value;
}

/* The longest side of a level that halves from one level to the next, or 0 if there is no such level. */
static int32_t gl_level_size(const gl_functions *call, uint32_t target, int32_t level) {
    static const uint32_t sides[] = {GLC_TEXTURE_WIDTH, GLC_TEXTURE_HEIGHT, GLC_TEXTURE_DEPTH};
    uint32_t image = target == GLC_TEXTURE_CUBE_MAP ? GLC_TEXTURE_CUBE_MAP_POSITIVE_X : target;
    int32_t longest = 0;
    for (int i = 0; i < (target == GLC_TEXTURE_3D ? 3 : 2); i++) {
        int32_t side = 0;
        call->GetTexLevelParameteriv(image, level, sides[i], &side);
        longest = TSLI_MAX(longest, side);
    }
    return longest;
}

/* One texel counts as missing, which reads the same, since it is often a placeholder for a picture to come. */
static tsl_state_mipmaps gl_measure_levels(const gl_functions *call, uint32_t target, int32_t base, int32_t last) {
    int32_t size = gl_level_size(call, target, base), level = base;
    if (size <= 1) {
        return size == 0 ? TSL_STATE_MIPMAPS_EMPTY : TSL_STATE_MIPMAPS_MISSING;
    }
    bool is_whole = gl_level_size(call, target, base + 1) == size / 2;
    for (; size > 1 && level < last; level++) {
        size /= 2;
    }
    is_whole = is_whole && gl_level_size(call, target, level) == size;
    return is_whole ? TSL_STATE_MIPMAPS_WHOLE : TSL_STATE_MIPMAPS_MISSING;
}

static bool gl_can_attach(const gl_functions *call, uint32_t target, uint32_t texture, int32_t level) {
    if (target == GLC_TEXTURE_2D || target == GLC_TEXTURE_CUBE_MAP) {
        uint32_t image = target == GLC_TEXTURE_2D ? target : GLC_TEXTURE_CUBE_MAP_POSITIVE_X;
        call->FramebufferTexture2D(GLC_READ_FRAMEBUFFER, GLC_COLOR_ATTACHMENT0, image, texture, level);
    } else {
        call->FramebufferTextureLayer(GLC_READ_FRAMEBUFFER, GLC_COLOR_ATTACHMENT0, texture, level, 0);
    }
    return call->CheckFramebufferStatus(GLC_READ_FRAMEBUFFER) == GLC_FRAMEBUFFER_COMPLETE;
}

/* ES 3.0 cannot tell a level's size, but it attaches a later level to a framebuffer only if the texture has them all.
 * Of a format that cannot be attached, there is only the texture's own filter to go by. */
static tsl_state_mipmaps gl_attach_levels(const gl_functions *call, uint32_t target, uint32_t texture, int32_t base,
                                          int32_t filter) {
    int32_t bound = 0;
    uint32_t framebuffer = 0;
    call->GetIntegerv(GLC_READ_FRAMEBUFFER_BINDING, &bound);
    call->GenFramebuffers(1, &framebuffer);
    call->BindFramebuffer(GLC_READ_FRAMEBUFFER, framebuffer);
    bool is_whole = gl_can_attach(call, target, texture, base + 1);
    bool is_sure = is_whole || gl_can_attach(call, target, texture, base);
    call->BindFramebuffer(GLC_READ_FRAMEBUFFER, (uint32_t)bound);
    call->DeleteFramebuffers(1, &framebuffer);
    if (!is_sure && filter == GLC_NEAREST_MIPMAP_LINEAR) {
        return TSL_STATE_MIPMAPS_EMPTY; /* a new texture's filter says nothing */
    }
    is_whole = is_whole || (!is_sure && filter != GLC_NEAREST && filter != GLC_LINEAR);
    return is_whole ? TSL_STATE_MIPMAPS_WHOLE : TSL_STATE_MIPMAPS_MISSING;
}

static tsl_state_mipmaps gl_mipmaps_of_bound(const tsl_state_gl *gl, uint32_t target, uint32_t texture) {
    const gl_functions *call = &gl->call;
    int32_t base = gl_texture_parameter(call, target, GLC_TEXTURE_BASE_LEVEL);
    int32_t last = gl_texture_parameter(call, target, GLC_TEXTURE_MAX_LEVEL);
    if (last <= base || (gl->has_texture_storage && gl_texture_parameter(call, target, GLC_TEXTURE_IMMUTABLE_FORMAT))) {
        return TSL_STATE_MIPMAPS_WHOLE;
    }
    int32_t filter = gl_texture_parameter(call, target, GLC_TEXTURE_MIN_FILTER);
    tsl_state_mipmaps mipmaps = call->GetTexLevelParameteriv ? gl_measure_levels(call, target, base, last)
                                                             : gl_attach_levels(call, target, texture, base, filter);
    bool needs_them = filter != GLC_NEAREST && filter != GLC_LINEAR;
    return mipmaps == TSL_STATE_MIPMAPS_MISSING && needs_them ? TSL_STATE_MIPMAPS_NEEDED : mipmaps;
}

tsl_state_mipmaps tsli_gl_find_mipmaps(void *user, tsl_state_id id, uint32_t texture) {
    const tsl_state_gl *gl = user;
    uint32_t target = gl_texture_target(id);
    int32_t bound = 0;
    gl->call.GetIntegerv(tsli_gl_mapping(id)->name, &bound);
    if ((uint32_t)bound == texture) {
        return gl_mipmaps_of_bound(gl, target, texture);
    }
    gl->call.BindTexture(target, texture);
    tsl_state_mipmaps mipmaps = gl_mipmaps_of_bound(gl, target, texture);
    gl->call.BindTexture(target, (uint32_t)bound);
    return mipmaps;
}
