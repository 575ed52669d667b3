/* The part of OpenGL that the back end uses, declared here so that no GL header is needed. */
#ifndef TASSEL_STATE_GL_H
#define TASSEL_STATE_GL_H

#include "state/catalog.h"
#include "state/gl_constants.h"

#ifdef _WIN32
#define GLC_CALL __stdcall
#else
#define GLC_CALL
#endif

/* Each member is the function with that name after "gl". */
typedef struct gl_functions {
    const char *(GLC_CALL *GetString)(uint32_t name);
    const char *(GLC_CALL *GetStringi)(uint32_t name, uint32_t index);
    void(GLC_CALL *GetIntegerv)(uint32_t name, int32_t *values);
    void(GLC_CALL *GetIntegeri_v)(uint32_t name, uint32_t index, int32_t *values);
    void(GLC_CALL *GetFloatv)(uint32_t name, float *values);
    void(GLC_CALL *GetFramebufferAttachmentParameteriv)(uint32_t target, uint32_t attachment, uint32_t name,
                                                        int32_t *value);
    uint32_t(GLC_CALL *CheckFramebufferStatus)(uint32_t target);
    uint8_t(GLC_CALL *IsEnabled)(uint32_t capability);
    void(GLC_CALL *Enable)(uint32_t capability);
    void(GLC_CALL *Disable)(uint32_t capability);
    void(GLC_CALL *BlendFuncSeparate)(uint32_t source, uint32_t destination, uint32_t alpha_source,
                                      uint32_t alpha_destination);
    void(GLC_CALL *BlendEquationSeparate)(uint32_t color, uint32_t alpha);
    void(GLC_CALL *BlendColor)(float r, float g, float b, float a);
    void(GLC_CALL *ColorMask)(uint8_t r, uint8_t g, uint8_t b, uint8_t a);
    void(GLC_CALL *DepthFunc)(uint32_t function);
    void(GLC_CALL *DepthMask)(uint8_t on);
    void(GLC_CALL *PolygonOffset)(float slope, float units);
    void(GLC_CALL *StencilFuncSeparate)(uint32_t face, uint32_t function, int32_t reference, uint32_t mask);
    void(GLC_CALL *StencilOpSeparate)(uint32_t face, uint32_t fail, uint32_t depth_fail, uint32_t pass);
    void(GLC_CALL *StencilMask)(uint32_t mask);
    void(GLC_CALL *CullFace)(uint32_t face);
    void(GLC_CALL *FrontFace)(uint32_t winding);
    void(GLC_CALL *Viewport)(int32_t x, int32_t y, int32_t width, int32_t height);
    void(GLC_CALL *Scissor)(int32_t x, int32_t y, int32_t width, int32_t height);
    void(GLC_CALL *BindFramebuffer)(uint32_t target, uint32_t name);
    void(GLC_CALL *UseProgram)(uint32_t name);
    void(GLC_CALL *BindVertexArray)(uint32_t name);
    void(GLC_CALL *ActiveTexture)(uint32_t unit);
    void(GLC_CALL *BindTexture)(uint32_t target, uint32_t name);
    void(GLC_CALL *BindSampler)(uint32_t unit, uint32_t name);
    void(GLC_CALL *GenSamplers)(int32_t count, uint32_t *names);
    void(GLC_CALL *DeleteSamplers)(int32_t count, const uint32_t *names);
    void(GLC_CALL *SamplerParameteri)(uint32_t sampler, uint32_t name, int32_t value);
    void(GLC_CALL *SamplerParameterf)(uint32_t sampler, uint32_t name, float value);
    void(GLC_CALL *SamplerParameterfv)(uint32_t sampler, uint32_t name, const float *values);
    void(GLC_CALL *ClearBufferfv)(uint32_t buffer, int32_t index, const float *values);
    void(GLC_CALL *ClearBufferiv)(uint32_t buffer, int32_t index, const int32_t *values);
    void(GLC_CALL *ClearBufferfi)(uint32_t buffer, int32_t index, float depth, int32_t stencil);
    void(GLC_CALL *GetTexParameteriv)(uint32_t target, uint32_t name, int32_t *value);

    /* ES only. */
    void(GLC_CALL *DepthRangef)(float low, float high);
    void(GLC_CALL *GenFramebuffers)(int32_t count, uint32_t *names);
    void(GLC_CALL *DeleteFramebuffers)(int32_t count, const uint32_t *names);
    void(GLC_CALL *FramebufferTexture2D)(uint32_t target, uint32_t attachment, uint32_t image, uint32_t texture,
                                         int32_t level);
    void(GLC_CALL *FramebufferTextureLayer)(uint32_t target, uint32_t attachment, uint32_t texture, int32_t level,
                                            int32_t layer);

    /* Null in ES 3.0. */
    void(GLC_CALL *GetTexLevelParameteriv)(uint32_t image, int32_t level, uint32_t name, int32_t *value);

    /* Not in ES. */
    void(GLC_CALL *DepthRange)(double low, double high);
    void(GLC_CALL *ColorMaski)(uint32_t target, uint8_t r, uint8_t g, uint8_t b, uint8_t a);
    void(GLC_CALL *PolygonMode)(uint32_t face, uint32_t mode);
    void(GLC_CALL *SampleMaski)(uint32_t word, uint32_t mask);
    void(GLC_CALL *PointSize)(float size);
} gl_functions;

/* Nothing here changes after creation: the stack alone remembers what the context has. */
struct tsl_state_gl {
    gl_functions call;
    bool is_es, has_texture_storage;
    float max_anisotropy;
    int32_t max_viewport[2];
    tsl_state_backend backend;
    tsl_state_mipmap_finder mipmaps;
    tsl_allocator allocator;
};

/* How a render state is set, and where it is read. */
typedef enum gl_group {
    GROUP_SWITCH = 1, /* glEnable and glDisable of `name` */
    GROUP_BLEND_FUNC,
    GROUP_BLEND_EQUATION,
    GROUP_BLEND_COLOR,
    GROUP_COLOR_MASK,
    GROUP_DEPTH_FUNC,
    GROUP_DEPTH_MASK,
    GROUP_BIAS,
    GROUP_USE_BIAS,
    GROUP_STENCIL_FUNC,
    GROUP_STENCIL_OP,
    GROUP_STENCIL_MASK,
    GROUP_CULL_FACE,
    GROUP_FRONT_FACE,
    GROUP_FILL,
    GROUP_SAMPLE_MASK,
    GROUP_POINT_SIZE,
    GROUP_VIEWPORT,
    GROUP_DEPTH_RANGE,
    GROUP_SCISSOR,
    GROUP_FRAMEBUFFER,
    GROUP_PROGRAM,
    GROUP_VERTEX_ARRAY,
    GROUP_ACTIVE_UNIT
} gl_group;

typedef struct gl_mapping {
    gl_group group;
    uint16_t name;           /* for glGet */
    uint16_t index;          /* in what glGet gives */
    const uint16_t *choices; /* GL's value for each of ours, STATE_MAX_CHOICES of them; null if they are the same */
} gl_mapping;

/* The two types of loader that a desc may give. */
typedef struct gl_loader {
    void *(*get_proc_address)(const char *name);
    tsl_state_gl_function (*get_proc_function)(const char *name);
} gl_loader;

/* Refuses a desc that gives both, or neither. */
tsl_status tsli_gl_check_loader(gl_loader loader, tsl_error *error);

/* Stores the address of a function in the pointer at `function`. */
tsl_status tsli_gl_load(gl_loader loader, const char *name, void *function, tsl_error *error);

/* Reads GL_VERSION's text, as major * 10 + minor, and refuses a context that is missing or too old. */
tsl_status tsli_gl_read_version(const char *text, bool *is_es, int *version, tsl_error *error);

/* For an id that a device is sent. */
const gl_mapping *tsli_gl_mapping(tsl_state_id id);

/* For a TSL_STATE_TEXTURE_* id. */
static inline uint32_t gl_texture_target(tsl_state_id id) {
    static const uint32_t targets[] = {GLC_TEXTURE_2D, GLC_TEXTURE_3D, GLC_TEXTURE_CUBE_MAP, GLC_TEXTURE_2D_ARRAY};
    return targets[id - TSL_STATE_TEXTURE_2D];
}

/* The functions of the back end. */
uint32_t tsli_gl_write(void *user, const tsl_state_setting *changes, size_t count, const tsl_state_value *values);
bool tsli_gl_read(void *user, tsl_state_setting *setting);
void tsli_gl_clear(void *user, uint32_t what, const tsl_state_color *color, float depth, uint32_t stencil);
uint32_t tsli_gl_create_sampler(void *user, const tsl_state_value *values);
void tsli_gl_destroy_sampler(void *user, uint32_t sampler);
tsl_state_mipmaps tsli_gl_find_mipmaps(void *user, tsl_state_id id, uint32_t texture);

#endif
