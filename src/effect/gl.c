/* The life of a tsl_effect_gl. */
#include "effect/gl.h"

#include "core/error.h"
#include "state/stack.h"

#include <stdio.h>

#define EFFECT_ENTRY(member) \
    { "gl" #member, offsetof(effect_functions, member) }

static const struct {
    const char *name;
    size_t offset;
} effect_entries[] = {
    EFFECT_ENTRY(CreateShader),       EFFECT_ENTRY(ShaderSource),      EFFECT_ENTRY(CompileShader),
    EFFECT_ENTRY(GetShaderiv),        EFFECT_ENTRY(GetShaderInfoLog),  EFFECT_ENTRY(DeleteShader),
    EFFECT_ENTRY(CreateProgram),      EFFECT_ENTRY(AttachShader),      EFFECT_ENTRY(LinkProgram),
    EFFECT_ENTRY(GetProgramiv),       EFFECT_ENTRY(GetProgramInfoLog), EFFECT_ENTRY(DeleteProgram),
    EFFECT_ENTRY(GetUniformLocation), EFFECT_ENTRY(GetIntegerv),
};

static tsl_status effect_load_uniform_functions(effect_functions *call, gl_loader loader, tsl_error *error) {
    static const char *const kinds[] = {"i", "ui", "f"};
    char name[32];
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 4; k++) {
            snprintf(name, sizeof name, "glUniform%d%sv", k + 1, kinds[i]);
            TSLI_TRY(tsli_gl_load(loader, name, &call->vectors[i][k], error));
        }
        /* GLSL names columns first, and its columns are HLSL's rows. */
        for (int k = 0; k < 3; k++) {
            if (i == k) {
                snprintf(name, sizeof name, "glUniformMatrix%dfv", i + 2);
            } else {
                snprintf(name, sizeof name, "glUniformMatrix%dx%dfv", i + 2, k + 2);
            }
            TSLI_TRY(tsli_gl_load(loader, name, &call->matrices[i][k], error));
        }
    }
    return TSL_OK;
}

static tsl_status effect_start_gl(tsl_effect_gl *gl, gl_loader loader, tsl_error *error) {
    bool is_es;
    int version;
    TSLI_TRY(tsli_gl_load(loader, "glGetString", &gl->call.GetString, error));
    TSLI_TRY(tsli_gl_read_version(gl->call.GetString(GLC_VERSION), &is_es, &version, error));
    _Static_assert(TSL_TARGET_GL330 == 1 << false && TSL_TARGET_ES300 == 1 << true, "ES is the second target");
    gl->target = is_es;
    for (size_t i = 0; i < TSLI_COUNT(effect_entries); i++) {
        void *function = (char *)&gl->call + effect_entries[i].offset;
        TSLI_TRY(tsli_gl_load(loader, effect_entries[i].name, function, error));
    }
    TSLI_TRY(is_es ? TSL_OK : tsli_gl_load(loader, "glProvokingVertex", &gl->call.ProvokingVertex, error));
    TSLI_TRY(effect_load_uniform_functions(&gl->call, loader, error));
    tsl_effect_desc sprite = {.gl = gl, .allocator = &gl->allocator};
    return tsli_effect_create(&sprite, tsli_sprite_model(), &gl->sprite, error);
}

tsl_status tsl_effect_gl_create(const tsl_effect_gl_desc *desc, tsl_effect_gl **gl, tsl_error *error) {
    if (!desc || !gl) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "%s is null", desc ? "gl" : "desc");
    }
    if (!desc->stack || !state_has_device(desc->stack)) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "desc needs a stack that has a back end");
    }
    gl_loader loader = {desc->get_proc_address, desc->get_proc_function};
    TSLI_TRY(tsli_gl_check_loader(loader, error));
    TSLI_TRY(TSLI_CHECK_RESERVED(desc, "desc", error));
    tsl_allocator allocator;
    TSLI_TRY(tsli_allocator_init(&allocator, desc->allocator, error));
    tsl_effect_gl *made = tsli_allocate_zeroed(&allocator, 1, sizeof *made);
    if (!made) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    made->allocator = allocator;
    made->stack = desc->stack;
    tsl_status status = effect_start_gl(made, loader, error);
    if (status != TSL_OK) {
        tsl_effect_gl_destroy(made);
        return status;
    }
    *gl = made;
    return TSL_OK;
}

void tsl_effect_gl_destroy(tsl_effect_gl *gl) {
    if (!gl) {
        return;
    }
    tsli_programs_drop(gl, NULL, false);
    for (tsl_effect *effect = gl->effects; effect; effect = effect->next) {
        effect->gl = NULL;
    }
    tsl_effect_destroy(gl->sprite);
    tsl_allocator allocator = gl->allocator;
    TSLI_ARRAY_RELEASE(&allocator, &gl->scratch);
    tsli_release(&allocator, gl, 1, sizeof *gl);
}

tsl_effect *tsl_effect_gl_sprite(tsl_effect_gl *gl) {
    return gl ? gl->sprite : NULL;
}

void tsl_effect_gl_context_lost(tsl_effect_gl *gl) {
    if (!gl) {
        return;
    }
    tsli_programs_drop(gl, NULL, true);
    for (tsl_effect *effect = gl->effects; effect; effect = effect->next) {
        effect_image *image = effect->image;
        for (uint32_t i = 0; i < image->starts[image->file.parameter_count]; i++) {
            image->words[i] = tfx_takes_texture(image->kinds[i]) ? 0 : image->words[i];
        }
    }
}
