/* Starting the OpenGL back end: its functions, and what the context can do. */
#include "state/gl.h"

#include "core/error.h"
#include "core/memory.h"

#include <limits.h>
#include <string.h>

typedef enum gl_need { NEED_ALWAYS, NEED_ON_DESKTOP, NEED_ON_ES, NEED_AFTER_ES_30 } gl_need;

#define GLC_ENTRY(member, need) \
    { "gl" #member, offsetof(gl_functions, member), need }

static const struct {
    const char *name;
    size_t offset;
    gl_need need;
} gl_entries[] = {
    GLC_ENTRY(GetString, NEED_ALWAYS),
    GLC_ENTRY(GetStringi, NEED_ALWAYS),
    GLC_ENTRY(GetIntegerv, NEED_ALWAYS),
    GLC_ENTRY(GetIntegeri_v, NEED_ON_DESKTOP),
    GLC_ENTRY(GetFloatv, NEED_ALWAYS),
    GLC_ENTRY(GetFramebufferAttachmentParameteriv, NEED_ALWAYS),
    GLC_ENTRY(CheckFramebufferStatus, NEED_ALWAYS),
    GLC_ENTRY(IsEnabled, NEED_ALWAYS),
    GLC_ENTRY(Enable, NEED_ALWAYS),
    GLC_ENTRY(Disable, NEED_ALWAYS),
    GLC_ENTRY(BlendFuncSeparate, NEED_ALWAYS),
    GLC_ENTRY(BlendEquationSeparate, NEED_ALWAYS),
    GLC_ENTRY(BlendColor, NEED_ALWAYS),
    GLC_ENTRY(ColorMask, NEED_ALWAYS),
    GLC_ENTRY(DepthFunc, NEED_ALWAYS),
    GLC_ENTRY(DepthMask, NEED_ALWAYS),
    GLC_ENTRY(PolygonOffset, NEED_ALWAYS),
    GLC_ENTRY(StencilFuncSeparate, NEED_ALWAYS),
    GLC_ENTRY(StencilOpSeparate, NEED_ALWAYS),
    GLC_ENTRY(StencilMask, NEED_ALWAYS),
    GLC_ENTRY(CullFace, NEED_ALWAYS),
    GLC_ENTRY(FrontFace, NEED_ALWAYS),
    GLC_ENTRY(Viewport, NEED_ALWAYS),
    GLC_ENTRY(Scissor, NEED_ALWAYS),
    GLC_ENTRY(BindFramebuffer, NEED_ALWAYS),
    GLC_ENTRY(UseProgram, NEED_ALWAYS),
    GLC_ENTRY(BindVertexArray, NEED_ALWAYS),
    GLC_ENTRY(ActiveTexture, NEED_ALWAYS),
    GLC_ENTRY(BindTexture, NEED_ALWAYS),
    GLC_ENTRY(BindSampler, NEED_ALWAYS),
    GLC_ENTRY(GenSamplers, NEED_ALWAYS),
    GLC_ENTRY(DeleteSamplers, NEED_ALWAYS),
    GLC_ENTRY(SamplerParameteri, NEED_ALWAYS),
    GLC_ENTRY(SamplerParameterf, NEED_ALWAYS),
    GLC_ENTRY(SamplerParameterfv, NEED_ALWAYS),
    GLC_ENTRY(ClearBufferfv, NEED_ALWAYS),
    GLC_ENTRY(ClearBufferiv, NEED_ALWAYS),
    GLC_ENTRY(ClearBufferfi, NEED_ALWAYS),
    GLC_ENTRY(GetTexParameteriv, NEED_ALWAYS),
    GLC_ENTRY(DepthRangef, NEED_ON_ES),
    GLC_ENTRY(GenFramebuffers, NEED_ON_ES),
    GLC_ENTRY(DeleteFramebuffers, NEED_ON_ES),
    GLC_ENTRY(FramebufferTexture2D, NEED_ON_ES),
    GLC_ENTRY(FramebufferTextureLayer, NEED_ON_ES),
    GLC_ENTRY(GetTexLevelParameteriv, NEED_AFTER_ES_30),
    GLC_ENTRY(DepthRange, NEED_ON_DESKTOP),
    GLC_ENTRY(ColorMaski, NEED_ON_DESKTOP),
    GLC_ENTRY(PolygonMode, NEED_ON_DESKTOP),
    GLC_ENTRY(SampleMaski, NEED_ON_DESKTOP),
    GLC_ENTRY(PointSize, NEED_ON_DESKTOP),
};

/* The least version that has each feature, as major * 10 + minor, and the extensions that bring it sooner. */
static const struct {
    uint32_t features;
    int desktop, es;
    const char *extensions[4];
} gl_feature_sources[] = {
    {TSL_FEATURE_TARGET_MASKS | TSL_FEATURE_SRGB_WRITE | TSL_FEATURE_FILL | TSL_FEATURE_MULTISAMPLE |
         TSL_FEATURE_SMOOTH_LINES | TSL_FEATURE_POINT_SIZE | TSL_FEATURE_CLIP_PLANES | TSL_FEATURE_LOD_BIAS,
     33,
     INT_MAX,
     {NULL}},
    {TSL_FEATURE_BORDER, 33, 32, {"GL_OES_texture_border_clamp", "GL_EXT_texture_border_clamp"}},
    {TSL_FEATURE_MIRROR_ONCE,
     44,
     INT_MAX,
     {"GL_ARB_texture_mirror_clamp_to_edge", "GL_EXT_texture_mirror_clamp_to_edge", "GL_EXT_texture_mirror_clamp",
      "GL_ATI_texture_mirror_once"}},
    {TSL_FEATURE_ANISOTROPY, 46, INT_MAX, {"GL_EXT_texture_filter_anisotropic", "GL_ARB_texture_filter_anisotropic"}},
};

tsl_status tsli_gl_check_loader(gl_loader loader, tsl_error *error) {
    if (!loader.get_proc_address == !loader.get_proc_function) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT,
                         "desc needs a get_proc_address or a get_proc_function, but not both");
    }
    return TSL_OK;
}

tsl_status tsli_gl_load(gl_loader loader, const char *name, void *function, tsl_error *error) {
    tsl_state_gl_function found;
    if (loader.get_proc_function) {
        found = loader.get_proc_function(name);
    } else {
        /* C has no cast from an object pointer to a function pointer, though every system with GL has them alike. */
        void *address = loader.get_proc_address(name);
        _Static_assert(sizeof address == sizeof found, "a function's address fits in a void *");
        memcpy(&found, &address, sizeof found);
    }
    if (!found) {
        return TSLI_FAIL(error, TSL_ERROR_UNSUPPORTED, "the loader did not find %s", name);
    }
    memcpy(function, &found, sizeof found);
    return TSL_OK;
}

static tsl_status gl_load(tsl_state_gl *gl, gl_loader loader, size_t entry, tsl_error *error) {
    void *function = (char *)&gl->call + gl_entries[entry].offset;
    return tsli_gl_load(loader, gl_entries[entry].name, function, error);
}

/* The text is "3.3 ..." on the desktop, "OpenGL ES 3.0 ..." for ES, and "WebGL 2.0 ..." if a browser's is passed on. */
tsl_status tsli_gl_read_version(const char *text, bool *is_es, int *version, tsl_error *error) {
    if (!text) {
        return TSLI_FAIL(error, TSL_ERROR_STATE, "no OpenGL context is current");
    }
    bool is_web = strncmp(text, "WebGL", strlen("WebGL")) == 0;
    *is_es = is_web || strncmp(text, "OpenGL ES", strlen("OpenGL ES")) == 0;
    const char *number = text + strcspn(text, "0123456789");
    bool is_number = number[0] && number[1] == '.' && number[2] >= '0' && number[2] <= '9';
    *version = is_number ? (number[0] - '0' + is_web) * 10 + (number[2] - '0') : 0;
    if (*version < (*is_es ? 30 : 33)) {
        return TSLI_FAIL(error, TSL_ERROR_UNSUPPORTED, "OpenGL 3.3 or ES 3.0 is needed, but the context is '%s'", text);
    }
    return TSL_OK;
}

static uint32_t gl_features_of_extension(const char *name) {
    for (size_t i = 0; name && i < TSLI_COUNT(gl_feature_sources); i++) {
        const char *const *extensions = gl_feature_sources[i].extensions;
        for (size_t k = 0; k < TSLI_COUNT(gl_feature_sources[i].extensions) && extensions[k]; k++) {
            if (strcmp(name, extensions[k]) == 0) {
                return gl_feature_sources[i].features;
            }
        }
    }
    return 0;
}

static uint32_t gl_find_features(const tsl_state_gl *gl, int version) {
    uint32_t features = 0;
    for (size_t i = 0; i < TSLI_COUNT(gl_feature_sources); i++) {
        if (version >= (gl->is_es ? gl_feature_sources[i].es : gl_feature_sources[i].desktop)) {
            features |= gl_feature_sources[i].features;
        }
    }
    int32_t count = 0;
    gl->call.GetIntegerv(GLC_NUM_EXTENSIONS, &count);
    for (int32_t i = 0; i < count; i++) {
        features |= gl_features_of_extension(gl->call.GetStringi(GLC_EXTENSIONS, (uint32_t)i));
    }
    return features;
}

static tsl_status gl_start(tsl_state_gl *gl, gl_loader loader, tsl_error *error) {
    /* The version comes first, since an old one explains any missing function. */
    int version;
    TSLI_TRY(gl_load(gl, loader, 0, error));
    TSLI_TRY(tsli_gl_read_version(gl->call.GetString(GLC_VERSION), &gl->is_es, &version, error));
    const bool is_needed[] = {[NEED_ALWAYS] = true,
                              [NEED_ON_DESKTOP] = !gl->is_es,
                              [NEED_ON_ES] = gl->is_es,
                              [NEED_AFTER_ES_30] = version > 30};
    gl->has_texture_storage = gl->is_es || version >= 42;
    for (size_t i = 1; i < TSLI_COUNT(gl_entries); i++) {
        if (is_needed[gl_entries[i].need]) {
            TSLI_TRY(gl_load(gl, loader, i, error));
        }
    }
    gl->backend = (tsl_state_backend){.write = tsli_gl_write,
                                      .read = tsli_gl_read,
                                      .clear = tsli_gl_clear,
                                      .create_sampler = tsli_gl_create_sampler,
                                      .destroy_sampler = tsli_gl_destroy_sampler,
                                      .features = gl_find_features(gl, version),
                                      .unit_count = TSL_STATE_MAX_UNITS, /* GL 3.3 has at least 48, and ES 3.0 32 */
                                      .render_calls = gl->is_es ? 26 : 42,
                                      .unit_calls = 3};
    gl->call.GetIntegerv(GLC_MAX_VIEWPORT_DIMS, gl->max_viewport);
    if (gl->backend.features & TSL_FEATURE_ANISOTROPY) {
        gl->call.GetFloatv(GLC_MAX_TEXTURE_MAX_ANISOTROPY, &gl->max_anisotropy);
    }
    return TSL_OK;
}

tsl_status tsl_state_gl_create(const tsl_state_gl_desc *desc, tsl_state_gl **gl, tsl_error *error) {
    if (!desc || !gl) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "%s is null", desc ? "gl" : "desc");
    }
    gl_loader loader = {desc->get_proc_address, desc->get_proc_function};
    TSLI_TRY(tsli_gl_check_loader(loader, error));
    TSLI_TRY(TSLI_CHECK_RESERVED(desc, "desc", error));
    tsl_state_gl started = {0};
    TSLI_TRY(tsli_allocator_init(&started.allocator, desc->allocator, error));
    TSLI_TRY(gl_start(&started, loader, error));

    tsl_state_gl *made = tsli_allocate(&started.allocator, 1, sizeof *made);
    if (!made) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    *made = started;
    made->backend.user = made;
    made->mipmaps = (tsl_state_mipmap_finder){made, tsli_gl_find_mipmaps};
    made->backend.mipmaps = &made->mipmaps;
    *gl = made;
    return TSL_OK;
}

void tsl_state_gl_destroy(tsl_state_gl *gl) {
    if (gl) {
        tsl_allocator allocator = gl->allocator;
        tsli_release(&allocator, gl, 1, sizeof *gl);
    }
}

const tsl_state_backend *tsl_state_gl_backend(const tsl_state_gl *gl) {
    return gl ? &gl->backend : NULL;
}
