/* Drawing a pass with no window, through EGL. */
#include "render.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define FUNCTIONS(EACH) \
    EACH(GetError, GETERROR) EACH(GenTextures, GENTEXTURES) EACH(TexImage2D, TEXIMAGE2D) EACH(TexImage3D, TEXIMAGE3D) \
    EACH(GenerateMipmap, GENERATEMIPMAP) EACH(GenFramebuffers, GENFRAMEBUFFERS) \
    EACH(GenRenderbuffers, GENRENDERBUFFERS) EACH(BindRenderbuffer, BINDRENDERBUFFER) \
    EACH(RenderbufferStorage, RENDERBUFFERSTORAGE) EACH(FramebufferRenderbuffer, FRAMEBUFFERRENDERBUFFER) \
    EACH(CheckFramebufferStatus, CHECKFRAMEBUFFERSTATUS) EACH(GenVertexArrays, GENVERTEXARRAYS) \
    EACH(GenBuffers, GENBUFFERS) EACH(BindBuffer, BINDBUFFER) EACH(BufferData, BUFFERDATA) \
    EACH(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) EACH(VertexAttribPointer, VERTEXATTRIBPOINTER) \
    EACH(VertexAttrib4f, VERTEXATTRIB4F) EACH(DrawArrays, DRAWARRAYS) EACH(ReadPixels, READPIXELS)
/* clang-format on */

struct render_context {
#define MEMBER(name, capitals) PFNGL##capitals##PROC name;
    FUNCTIONS(MEMBER)
    EGLDisplay display;
    EGLContext egl;
    tsl_state_gl *backend;
    tsl_state *stack;
    tsl_effect_gl *effects;
};

/* The state that binds a texture of each dimension, and its target. */
static const struct {
    tsl_state_id state;
    GLenum target;
} kinds[] = {{TSL_STATE_TEXTURE_2D, GL_TEXTURE_2D},
             {TSL_STATE_TEXTURE_2D, GL_TEXTURE_2D},
             {TSL_STATE_TEXTURE_2D, GL_TEXTURE_2D},
             [TSL_DIMENSION_3D] = {TSL_STATE_TEXTURE_3D, GL_TEXTURE_3D},
             [TSL_DIMENSION_CUBE] = {TSL_STATE_TEXTURE_CUBE, GL_TEXTURE_CUBE_MAP},
             [TSL_DIMENSION_ARRAY] = {TSL_STATE_TEXTURE_ARRAY, GL_TEXTURE_2D_ARRAY}};

/* ---- The context ---- */

static bool try_display(render_context *self, EGLDisplay display, bool is_es) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3, EGL_NONE};
    if (!display || !eglInitialize(display, NULL, NULL) || !eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) {
        return false;
    }
    self->display = display;
    self->egl = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    return self->egl && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->egl);
}

/* Mesa has a platform with no surfaces, and NVIDIA's driver one for each device. */
static bool make_current(render_context *self, bool is_es) {
    if (try_display(self, eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL), is_es)) {
        return true;
    }
    PFNEGLQUERYDEVICESEXTPROC list_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[8];
    EGLint count = 0;
    bool is_listed = list_devices && list_devices(CLI_COUNT(devices), devices, &count);
    for (EGLint i = 0; is_listed && i < count; i++) {
        if (try_display(self, eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL), is_es)) {
            return true;
        }
    }
    cli_error("EGL gives no %s context; install libegl-mesa0 and libgl1-mesa-dri, which need no GPU",
              is_es ? "OpenGL ES 3.0" : "OpenGL 3.3");
    return false;
}

static bool start_library(render_context *self) {
    tsl_error error;
    bool is_started =
        tsl_state_gl_create(&(tsl_state_gl_desc){.get_proc_function = eglGetProcAddress}, &self->backend, &error) ==
            TSL_OK &&
        tsl_state_create(&(tsl_state_desc){.backend = tsl_state_gl_backend(self->backend)}, &self->stack, &error) ==
            TSL_OK &&
        tsl_effect_gl_create(&(tsl_effect_gl_desc){.stack = self->stack, .get_proc_function = eglGetProcAddress},
                             &self->effects, &error) == TSL_OK;
    if (!is_started) {
        cli_error("%s", error.message);
    }
    return is_started;
}

render_context *render_open(uint32_t target) {
    render_context *self = cli_allocate(1, sizeof *self);
    if (!make_current(self, target == TSL_TARGET_ES300) || !start_library(self)) {
        render_close(self);
        return NULL;
    }
#define LOAD(name, capitals) self->name = (PFNGL##capitals##PROC)eglGetProcAddress("gl" #name);
    FUNCTIONS(LOAD)
    /* For a pass with no pixel shader. */
    uint8_t white[] = {255, 255, 255, 255};
    tsl_effect *sprite = tsl_effect_gl_sprite(self->effects);
    tsl_effect_set_texture(sprite, tsl_effect_find(sprite, "Texture"),
                           render_texture(self, "white", &(cli_image){white, 1, 1}, TSL_DIMENSION_2D));
    return self;
}

/* OpenGL's objects go with the context. */
void render_close(render_context *context) {
    tsl_effect_gl_destroy(context->effects);
    tsl_state_destroy(context->stack);
    tsl_state_gl_destroy(context->backend);
    if (context->egl) {
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(context->display, context->egl);
    }
    free(context);
}

tsl_effect_gl *render_effect_gl(render_context *context) {
    return context->effects;
}

/* ---- Textures ---- */

/* Puts the `count` parts that lie side by side one after another. */
static uint8_t *unstack(const cli_image *image, size_t count) {
    size_t row = image->width / count * 4;
    uint8_t *parts = cli_allocate(image->height, row * count);
    for (size_t i = 0; i < count * image->height; i++) {
        memcpy(parts + (i % count * image->height + i / count) * row, image->pixels + i * row, row);
    }
    return parts;
}

static void upload(const render_context *self, GLenum target, const cli_image *image) {
    uint32_t count = target != GL_TEXTURE_2D && image->width % image->height == 0 ? image->width / image->height : 1;
    GLsizei width = (GLsizei)(image->width / count), height = (GLsizei)image->height;
    uint8_t *parts = unstack(image, count);
    if (target == GL_TEXTURE_2D) {
        self->TexImage2D(target, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, parts);
    } else if (target == GL_TEXTURE_CUBE_MAP) {
        for (GLenum face = 0; face < 6; face++) {
            self->TexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, width, height, 0, GL_RGBA,
                             GL_UNSIGNED_BYTE, parts + (size_t)(face % count) * image->height * image->height * 4);
        }
    } else {
        self->TexImage3D(target, 0, GL_RGBA8, width, height, (GLsizei)count, 0, GL_RGBA, GL_UNSIGNED_BYTE, parts);
    }
    free(parts);
    self->GenerateMipmap(target);
}

uint32_t render_texture(render_context *context, const char *name, const cli_image *image,
                        tsl_effect_dimension dimension) {
    if (dimension == TSL_DIMENSION_CUBE && image->width != image->height && image->width != 6 * image->height) {
        cli_error_at((cli_place){.file = name}, "a cube needs a square picture, or six squares side by side");
        return 0;
    }
    GLuint texture;
    context->GenTextures(1, &texture);
    tsl_state_set_unit(context->stack, 0, kinds[dimension].state, texture);
    tsl_state_commit(context->stack);
    upload(context, kinds[dimension].target, image);
    tsl_state_set_unit(context->stack, 0, kinds[dimension].state, 0);
    if (context->GetError() != GL_NO_ERROR) {
        cli_error_at((cli_place){.file = name}, "this picture is too large for the OpenGL driver");
        return 0;
    }
    return texture;
}

/* ---- Drawing ---- */

static void attach(const render_context *self, const render_job *job, GLenum attachment, GLenum format) {
    GLuint buffer;
    self->GenRenderbuffers(1, &buffer);
    self->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    self->RenderbufferStorage(GL_RENDERBUFFER, format, (GLsizei)job->width, (GLsizei)job->height);
    self->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

/* Flipped, so that rows are read from the top down. */
static bool make_target(const render_context *self, const render_job *job) {
    GLuint target;
    self->GenFramebuffers(1, &target);
    tsl_state_set_target(self->stack, target, (int32_t)job->width, (int32_t)job->height, true);
    tsl_state_commit(self->stack);
    attach(self, job, GL_COLOR_ATTACHMENT0, job->is_one_pixel ? GL_RGBA32F : GL_RGBA8);
    attach(self, job, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    if (self->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        cli_error("the OpenGL driver cannot make a %starget of %ux%u", job->is_one_pixel ? "float " : "", job->width,
                  job->height);
        return false;
    }
    return tsl_state_clear(self->stack, TSL_CLEAR_ALL, job->background, 1, 0) == TSL_OK;
}

/* Clockwise, since XNA culls the others. */
static void make_quad(const render_context *self) {
    static const float corners[4][4] = {{-1, 1, 0, 0}, {1, 1, 1, 0}, {-1, -1, 0, 1}, {1, -1, 1, 1}};
    GLuint array, buffer;
    self->GenVertexArrays(1, &array);
    tsl_state_set(self->stack, TSL_STATE_VERTEX_ARRAY, array);
    tsl_state_commit(self->stack);
    self->GenBuffers(1, &buffer);
    self->BindBuffer(GL_ARRAY_BUFFER, buffer);
    self->BufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    self->EnableVertexAttribArray(TSL_ATTRIBUTE_POSITION);
    self->VertexAttribPointer(TSL_ATTRIBUTE_POSITION, 2, GL_FLOAT, GL_FALSE, sizeof *corners, NULL);
    self->EnableVertexAttribArray(TSL_ATTRIBUTE_TEXCOORD);
    self->VertexAttribPointer(TSL_ATTRIBUTE_TEXCOORD, 2, GL_FLOAT, GL_FALSE, sizeof *corners,
                              (void *)(2 * sizeof(float))); /* NOLINT(performance-no-int-to-ptr): as GL takes it */
    self->VertexAttrib4f(TSL_ATTRIBUTE_COLOR, 1, 1, 1, 1);
    self->VertexAttrib4f(TSL_ATTRIBUTE_NORMAL, 0, 0, 1, 1);
    self->VertexAttrib4f(TSL_ATTRIBUTE_TANGENT, 1, 0, 0, 1);
    self->VertexAttrib4f(TSL_ATTRIBUTE_BINORMAL, 0, 1, 0, 1);
    self->VertexAttrib4f(TSL_ATTRIBUTE_BLENDINDICES, 0, 0, 0, 0);
    self->VertexAttrib4f(TSL_ATTRIBUTE_BLENDWEIGHT, 1, 0, 0, 0);
}

static void warn_of_empty_units(const render_context *self, const render_job *job, tsl_shader_stage stage) {
    const tsl_effect_info *info = tsl_effect_reflect(job->pass.effect);
    const tsl_effect_pass *pass = job->described;
    if (pass->shader_counts[stage] != 1 || pass->shaders[stage][0] == TSL_EFFECT_NONE) {
        return;
    }
    const tsl_effect_shader *shader = &info->shaders[pass->shaders[stage][0]];
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        const tsl_effect_binding *binding = &shader->bindings[i];
        uint32_t parameter =
            binding->texture.parameter != TSL_EFFECT_NONE ? binding->texture.parameter : binding->sampler.parameter;
        tsl_state_value texture = {0};
        tsl_state_peek(self->stack, binding->unit, kinds[binding->dimension].state, &texture);
        if (texture.u == 0 && parameter != TSL_EFFECT_NONE) {
            const char *name = info->parameters[parameter].name;
            cli_warning_at((cli_place){.file = job->name}, "'%s' reads black; give it --texture %s=PNG", name, name);
        }
    }
}

bool render_draw(render_context *context, const render_job *job, void *pixels) {
    if (!make_target(context, job)) {
        return false;
    }
    make_quad(context);
    tsl_state_set(context->stack, TSL_STATE_DITHER, 0);
    for (uint32_t unit = 0; unit < TSL_STATE_MAX_UNITS; unit++) {
        tsl_state_set_sampling(context->stack, unit, TSL_SAMPLING_TRILINEAR, TSL_ADDRESS_CLAMP);
    }
    tsl_error error;
    if (tsl_effect_begin(&job->pass, &error) != TSL_OK) {
        cli_error_at((cli_place){.file = job->name}, "%s", error.message);
        return false;
    }
    warn_of_empty_units(context, job, TSL_STAGE_VERTEX);
    warn_of_empty_units(context, job, TSL_STAGE_PIXEL);
    context->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    tsl_effect_end(&job->pass);
    if (job->is_one_pixel) {
        context->ReadPixels((GLint)job->x, (GLint)job->y, 1, 1, GL_RGBA, GL_FLOAT, pixels);
    } else {
        context->ReadPixels(0, 0, (GLsizei)job->width, (GLsizei)job->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
    GLenum fault = context->GetError();
    if (fault != GL_NO_ERROR) {
        cli_error_at((cli_place){.file = job->name}, "the OpenGL driver refuses the draw, with error 0x%X", fault);
    }
    return fault == GL_NO_ERROR;
}
