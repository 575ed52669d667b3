/* An .fxb through MojoShader, in the way that FNA drives it. */
#include "sides.h"

#include <math.h>

static MOJOSHADER_glShader *stand_ins[2];
static MOJOSHADER_glShader *asked[2]; /* what the pass chose, by stage */
static rig_effect *loading;
static char load_fault[200];

static void *look_up(const char *name, void *unused) {
    (void)unused;
    return rig_proc_address(name);
}

static void *allocate_with_slack(int size, void *unused) {
    (void)unused;
    return calloc(1, (size_t)size + MOJO_SLACK);
}

static void release(void *memory, void *unused) {
    (void)unused;
    free(memory);
}

static unsigned char *copy_with_slack(const void *bytes, size_t size) {
    unsigned char *copy = calloc(1, size + MOJO_SLACK);
    rig_need(copy, "allocate");
    return memcpy(copy, bytes, size);
}

static MOJOSHADER_glShader *assemble(const char *source) {
    const MOJOSHADER_parseData *code = MOJOSHADER_assemble("stand-in", source, (unsigned)strlen(source), NULL, 0, NULL,
                                                           0, NULL, 0, NULL, NULL, NULL, NULL, NULL);
    rig_need(code->error_count == 0, "assemble a stand-in");
    MOJOSHADER_glShader *shader =
        MOJOSHADER_glCompileShader((const unsigned char *)code->output, (unsigned)code->output_len, NULL, 0, NULL, 0);
    rig_need(shader, "compile a stand-in");
    MOJOSHADER_freeParseData(code);
    return shader;
}

static void start(void) {
    static MOJOSHADER_glContext *context;
    if (context) {
        return;
    }
    context = MOJOSHADER_glCreateContext(MOJOSHADER_PROFILE_GLSL120, look_up, NULL, NULL, NULL, NULL);
    rig_need(context, "start MojoShader");
    MOJOSHADER_glMakeContextCurrent(context);
    static const char *const usages[] = {"position",  "color",     "color1",    "normal",    "texcoord",  "texcoord1",
                                         "texcoord2", "texcoord3", "texcoord4", "texcoord5", "texcoord6", "texcoord7"};
    char source[2048] = "vs_3_0\n";
    for (size_t i = 0; i < TSLI_COUNT(usages); i++) {
        snprintf(source + strlen(source), 64, "dcl_%s v%zu\ndcl_%s o%zu\n", usages[i], i, usages[i], i);
    }
    for (size_t i = 0; i < TSLI_COUNT(usages); i++) {
        snprintf(source + strlen(source), 64, "mov o%zu, v%zu\n", i, i);
    }
    stand_ins[TSL_STAGE_VERTEX] = assemble(source);
    stand_ins[TSL_STAGE_PIXEL] = assemble("ps_2_0\ndef c0, 1, 1, 1, 1\nmov oC0, c0\n");
    /* FNA builds MojoShader to flip y and to stretch the depth. Debian does not, so the driver does both. */
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glFrontFace(GL_CW);
    glViewport(0, 0, RIG_SIZE, RIG_SIZE);
}

/* ---- Loading ---- */

static void *compile_shader(const char *entry, const unsigned char *bytes, const unsigned size,
                            const MOJOSHADER_swizzle *swizzles, const unsigned swizzle_count,
                            const MOJOSHADER_samplerMap *maps, const unsigned map_count) {
    (void)entry;
    struct rig_code *codes = realloc(loading->codes, (loading->code_count + 1) * sizeof *codes);
    rig_need(codes, "allocate");
    loading->codes = codes;
    codes[loading->code_count++] = (struct rig_code){copy_with_slack(bytes, size), size};
    MOJOSHADER_glShader *shader = MOJOSHADER_glCompileShader(bytes, size, swizzles, swizzle_count, maps, map_count);
    if (!shader) {
        snprintf(load_fault, sizeof load_fault, "%s", MOJOSHADER_glGetError());
    }
    return shader;
}

static void keep_shader(void *shader) {
    MOJOSHADER_glShaderAddRef(shader);
}

static void delete_shader(void *shader) {
    if (shader) {
        MOJOSHADER_glDeleteShader(shader);
    }
}

/* Debian's MojoShader asks for a null shader's too, and reads the answer. */
static MOJOSHADER_parseData *parse_data(void *shader) {
    static MOJOSHADER_parseData nothing;
    union {
        const MOJOSHADER_parseData *kept;
        MOJOSHADER_parseData *wanted;
    } data = {MOJOSHADER_glGetShaderParseData(shader)};
    return shader ? data.wanted : &nothing;
}

static void ask_shaders(void *vertex, void *pixel) {
    asked[TSL_STAGE_VERTEX] = vertex;
    asked[TSL_STAGE_PIXEL] = pixel;
}

static void no_shaders(void **vertex, void **pixel) {
    *vertex = *pixel = NULL;
}

bool mojo_load(rig_effect *effect, const void *bytes, size_t size, tsl_error *error) {
    start();
    const MOJOSHADER_effectShaderContext calls = {.compileShader = compile_shader,
                                                  .shaderAddRef = keep_shader,
                                                  .deleteShader = delete_shader,
                                                  .getParseData = parse_data,
                                                  .bindShaders = ask_shaders,
                                                  .getBoundShaders = no_shaders,
                                                  .mapUniformBufferMemory = MOJOSHADER_glMapUniformBufferMemory,
                                                  .unmapUniformBufferMemory = MOJOSHADER_glUnmapUniformBufferMemory,
                                                  .getError = MOJOSHADER_glGetError,
                                                  .m = allocate_with_slack,
                                                  .f = release};
    unsigned char *copy = copy_with_slack(bytes, size);
    loading = effect;
    load_fault[0] = '\0';
    MOJOSHADER_effect *loaded = MOJOSHADER_compileEffect(copy, (unsigned)size, NULL, 0, NULL, 0, &calls);
    free(copy);
    if (!loaded || loaded->error_count > 0 || load_fault[0]) {
        /* What it returns then may be static or half made, so it is not deleted. */
        const char *why = load_fault[0] || !loaded ? load_fault : loaded->errors[0].error;
        tsli_describe(error, TSL_ERROR_FORMAT, 0, 0, "MojoShader refuses it: %s", why);
        return false;
    }
    effect->mojo = loaded;
    /* Our own selectors must be right as they are. */
    mojo_mend_selectors(loaded, !memmem(bytes, size, "Tassel effect compiler", strlen("Tassel effect compiler")));
    return true;
}

const MOJOSHADER_parseData *rig_shader_of(const MOJOSHADER_effectObject *object) {
    bool is_shader = object->type == MOJOSHADER_SYMTYPE_VERTEXSHADER || object->type == MOJOSHADER_SYMTYPE_PIXELSHADER;
    return is_shader && !object->shader.is_preshader && object->shader.shader ? parse_data(object->shader.shader)
                                                                              : NULL;
}

/* ---- Drawing ---- */

/* The last value that the sampler gives the state. */
static const MOJOSHADER_effectValue *sampler_state(const MOJOSHADER_samplerStateRegister *sampler,
                                                   MOJOSHADER_samplerStateType type) {
    for (unsigned i = sampler->sampler_state_count; i-- > 0;) {
        if (sampler->sampler_states[i].type == type) {
            return &sampler->sampler_states[i].value;
        }
    }
    return NULL;
}

static int sampler_number(const MOJOSHADER_samplerStateRegister *sampler, MOJOSHADER_samplerStateType type, int usual) {
    const MOJOSHADER_effectValue *value = sampler_state(sampler, type);
    return value ? value->valuesI[0] : usual;
}

static void apply_sampler(GLuint object, const MOJOSHADER_samplerStateRegister *sampler) {
    static const GLint addresses[] = {GL_REPEAT,        GL_REPEAT,          GL_MIRRORED_REPEAT,
                                      GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_MIRROR_CLAMP_TO_EDGE};
    static const GLint filters[3][2] = {{GL_NEAREST, GL_LINEAR},
                                        {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
                                        {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR}};
    static const GLenum axes[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    for (unsigned i = 0; i < 3; i++) {
        unsigned address = (unsigned)sampler_number(sampler, MOJOSHADER_SAMP_ADDRESSU + i, 0);
        glSamplerParameteri(object, axes[i], addresses[address % TSLI_COUNT(addresses)]);
    }
    int min = sampler_number(sampler, MOJOSHADER_SAMP_MINFILTER, TSL_FILTER_LINEAR);
    int mag = sampler_number(sampler, MOJOSHADER_SAMP_MAGFILTER, TSL_FILTER_LINEAR);
    unsigned mip = (unsigned)sampler_number(sampler, MOJOSHADER_SAMP_MIPFILTER, TSL_FILTER_NONE);
    glSamplerParameteri(object, GL_TEXTURE_MIN_FILTER, filters[TSLI_MIN(mip, 2)][min > TSL_FILTER_POINT]);
    glSamplerParameteri(object, GL_TEXTURE_MAG_FILTER, filters[0][mag > TSL_FILTER_POINT]);
    int most = sampler_number(sampler, MOJOSHADER_SAMP_MAXANISOTROPY, 4);
    bool is_anisotropic = min == TSL_FILTER_ANISOTROPIC || mag == TSL_FILTER_ANISOTROPIC;
    glSamplerParameteri(object, GL_TEXTURE_MAX_ANISOTROPY, is_anisotropic && most > 1 ? most : 1);
    int finest = sampler_number(sampler, MOJOSHADER_SAMP_MAXMIPLEVEL, 0);
    glSamplerParameteri(object, GL_TEXTURE_MIN_LOD, finest > 0 ? finest : -1000);
    const MOJOSHADER_effectValue *bias = sampler_state(sampler, MOJOSHADER_SAMP_MIPMAPLODBIAS);
    glSamplerParameterf(object, GL_TEXTURE_LOD_BIAS, bias ? bias->valuesF[0] : 0);
    tsl_state_color border = tsl_state_unpack_color((uint32_t)sampler_number(sampler, MOJOSHADER_SAMP_BORDERCOLOR, 0));
    glSamplerParameterfv(object, GL_TEXTURE_BORDER_COLOR, (const float[]){border.r, border.g, border.b, border.a});
}

static void bind_textures(const MOJOSHADER_effect *effect, const MOJOSHADER_parseData *shader,
                          const MOJOSHADER_samplerStateRegister *samplers, unsigned count) {
    static const GLenum kinds[] = {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D};
    static GLuint objects[SCENE_VERTEX_UNIT * 2];
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    for (int i = 0; i < shader->sampler_count; i++) {
        const MOJOSHADER_sampler *used = &shader->samplers[i];
        const MOJOSHADER_samplerStateRegister *sampler = &(MOJOSHADER_samplerStateRegister){0};
        for (unsigned k = 0; k < count; k++) {
            sampler = samplers[k].sampler_register == (unsigned)used->index ? &samplers[k] : sampler;
        }
        const MOJOSHADER_effectValue *texture = sampler_state(sampler, MOJOSHADER_SAMP_TEXTURE);
        const char *name = texture ? effect->objects[texture->valuesI[0]].mapping.name : NULL;
        uint32_t unit = (uint32_t)used->index + (shader->shader_type == MOJOSHADER_TYPE_VERTEX ? SCENE_VERTEX_UNIT : 0);
        glUniform1i(glGetUniformLocation((GLuint)program, used->name), (GLint)unit);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(kinds[used->type], scene_texture(RIG_MOJO, kinds[used->type], name, unit));
        if (!objects[unit]) {
            glGenSamplers(1, &objects[unit]);
        }
        glBindSampler(unit, objects[unit]);
        apply_sampler(objects[unit], sampler);
    }
}

static void bind_attributes(const MOJOSHADER_parseData *shader, rig_draw draw) {
    static const char *const usages[] = {"POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL",     "PSIZE",
                                         "TEXCOORD", "TANGENT",     "BINORMAL",     "TESSFACTOR", "POSITIONT",
                                         "COLOR",    "FOG",         "DEPTH",        "SAMPLE"};
    for (int i = 0; i < shader->attribute_count; i++) {
        const MOJOSHADER_attribute *attribute = &shader->attributes[i];
        char semantic[32];
        snprintf(semantic, sizeof semantic, "%s%d", usages[attribute->usage], attribute->index);
        scene_bind_attribute(RIG_MOJO, (uint32_t)i, semantic, draw);
        MOJOSHADER_glSetVertexAttribute(attribute->usage, attribute->index, 4, MOJOSHADER_ATTRIBUTE_FLOAT, 0, 0, NULL);
    }
}

static tsl_status bind_shaders(const MOJOSHADER_effect *effect, MOJOSHADER_glShader *bound[2], tsl_error *error) {
    const MOJOSHADER_effectShader *named[2] = {effect->current_vert_raw, effect->current_pixl_raw};
    MOJOSHADER_glShader *wanted[2];
    for (int stage = 0; stage < 2; stage++) {
        if (!asked[stage] && named[stage] && named[stage]->is_preshader) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "the parameters pick no shader from the array");
        }
        wanted[stage] = asked[stage] ? asked[stage] : stand_ins[stage];
    }
    MOJOSHADER_glBindShaders(wanted[0], wanted[1]);
    MOJOSHADER_glGetBoundShaders(&bound[0], &bound[1]);
    if (bound[0] != wanted[0] || bound[1] != wanted[1]) {
        const char *why = MOJOSHADER_glGetError();
        return TSLI_FAIL(error, TSL_ERROR_SYSTEM, "MojoShader cannot link it: %.*s", (int)strcspn(why, "\n"), why);
    }
    return TSL_OK;
}

tsl_status mojo_draw(rig_effect *effect, rig_draw draw, uint32_t *target_count, tsl_error *error) {
    MOJOSHADER_effect *mojo = effect->mojo;
    if ((int)draw.technique >= mojo->technique_count || draw.pass >= mojo->techniques[draw.technique].pass_count) {
        return TSLI_FAIL(error, TSL_ERROR_NOT_FOUND, "there is no such pass");
    }
    MOJOSHADER_effectStateChanges changes = {0};
    MOJOSHADER_glShader *bound[2];
    unsigned pass_count;
    mojo->current_vert_raw = mojo->current_pixl_raw = NULL; /* or it carries on with the last pass's */
    mojo_feed_selectors(mojo);
    MOJOSHADER_effectSetTechnique(mojo, &mojo->techniques[draw.technique]);
    MOJOSHADER_effectBegin(mojo, &pass_count, 0, &changes);
    MOJOSHADER_effectBeginPass(mojo, draw.pass);
    MOJOSHADER_effectEndPass(mojo);
    MOJOSHADER_effectEnd(mojo);
    TSLI_TRY(bind_shaders(mojo, bound, error));

    const MOJOSHADER_parseData *vertex = parse_data(bound[0]), *pixel = parse_data(bound[1]);
    bind_attributes(vertex, draw);
    MOJOSHADER_glProgramReady();
    MOJOSHADER_glProgramViewportInfo(RIG_SIZE, RIG_SIZE, RIG_SIZE, RIG_SIZE, 1);
    bind_textures(mojo, vertex, changes.vertex_sampler_state_changes, changes.vertex_sampler_state_change_count);
    bind_textures(mojo, pixel, changes.sampler_state_changes, changes.sampler_state_change_count);
    /* Direct3D clamps the colours of a vertex before Shader Model 3, and only then. */
    glClampColor(GL_CLAMP_VERTEX_COLOR, vertex->major_ver < 3);
    glDrawArrays(GL_TRIANGLES, 0, SCENE_VERTICES);
    MOJOSHADER_glBindShaders(NULL, NULL);

    *target_count = 1;
    for (const char *at = pixel->output; (at = strstr(at, "gl_FragData[")) != NULL; at++) {
        *target_count = TSLI_MAX(*target_count, (uint32_t)(at[strlen("gl_FragData[")] - '0') + 1);
    }
    return TSL_OK;
}

static int render_state(const MOJOSHADER_effectPass *pass, MOJOSHADER_renderStateType type, int usual) {
    for (unsigned i = 0; i < pass->state_count; i++) {
        usual = pass->states[i].type == type ? pass->states[i].value.valuesI[0] : usual;
    }
    return usual;
}

/* Direct3D compares 8 bits, which OpenGL's own test does not on a float target. */
void mojo_test_alpha(const rig_effect *effect, rig_draw draw, rig_picture *picture) {
    const MOJOSHADER_effectPass *pass = &effect->mojo->techniques[draw.technique].passes[draw.pass];
    if (!render_state(pass, MOJOSHADER_RS_ALPHATESTENABLE, 0)) {
        return;
    }
    /* Less one, a comparison's number has a bit each for less, equal and greater. */
    int passes = render_state(pass, MOJOSHADER_RS_ALPHAFUNC, MOJOSHADER_CMP_ALWAYS) - 1;
    float reference = (float)(render_state(pass, MOJOSHADER_RS_ALPHAREF, 0) & 255);
    for (int i = 0; i < RIG_SIZE * RIG_SIZE; i++) {
        float alpha = roundf(255 * fminf(fmaxf(picture->pixels[0][i / RIG_SIZE][i % RIG_SIZE][3], 0), 1));
        bool is_kept = passes & (alpha < reference ? 1 : alpha == reference ? 2 : 4);
        for (int k = 0; !is_kept && k < 4 * RIG_TARGETS; k++) {
            picture->pixels[k / 4][i / RIG_SIZE][i % RIG_SIZE][k % 4] = RIG_BLANK;
        }
    }
}
