/* Seeded random use of a stack, beside a naive model that sets everything. glGet must not tell the two apart. */
#include "core/hash.h"
#include "state/readback.h"
#include "state/rig.h"

#define DEEPEST 12
#define S(name) (level->render[TSL_STATE_##name])
#define U(name) (unit[TSL_STATE_##name - TSL_STATE_TEXTURE_2D])

typedef struct model_level {
    tsl_state_value render[TSL_STATE_PROGRAM_POINT_SIZE + 1];
    tsl_state_value units[READBACK_UNITS][TSL_STATE_BORDER_COLOR - TSL_STATE_TEXTURE_2D + 1];
} model_level;

typedef struct model {
    rig *rig;
    uint64_t random;
    model_level levels[DEEPEST + 1], first;
    int depth;
    GLuint objects[TSL_STATE_TEXTURE_ARRAY + 1][2]; /* by the id that they are set with */
} model;

static const GLenum factors[] = {0,
                                 GL_ZERO,
                                 GL_ONE,
                                 GL_SRC_COLOR,
                                 GL_ONE_MINUS_SRC_COLOR,
                                 GL_SRC_ALPHA,
                                 GL_ONE_MINUS_SRC_ALPHA,
                                 GL_DST_ALPHA,
                                 GL_ONE_MINUS_DST_ALPHA,
                                 GL_DST_COLOR,
                                 GL_ONE_MINUS_DST_COLOR,
                                 GL_SRC_ALPHA_SATURATE,
                                 0,
                                 0,
                                 GL_CONSTANT_COLOR,
                                 GL_ONE_MINUS_CONSTANT_COLOR};
static const GLenum equations[] = {0, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
static const GLenum operations[] = {0,       GL_KEEP,   GL_ZERO,      GL_REPLACE,  GL_INCR,
                                    GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
static const GLenum targets[] = {GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_2D_ARRAY};

static void enable(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

static void naive_blend(const model_level *level, bool es) {
    const tsl_state_value *alpha = S(SEPARATE_ALPHA).u ? &S(ALPHA_SOURCE) : &S(BLEND_SOURCE);
    enable(GL_BLEND, S(BLEND).u);
    glBlendFuncSeparate(factors[S(BLEND_SOURCE).u], factors[S(BLEND_DESTINATION).u], factors[alpha[0].u],
                        factors[alpha[1].u]);
    glBlendEquationSeparate(equations[S(BLEND_OP).u], equations[alpha[2].u]);
    uint32_t c = S(BLEND_COLOR).u;
    glBlendColor((float)(c >> 16 & 255) / 255, (float)(c >> 8 & 255) / 255, (float)(c & 255) / 255,
                 (float)(c >> 24) / 255);
    uint32_t mask = S(COLOR_WRITE).u;
    glColorMask(mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3 & 1);
    for (GLuint i = 1; i < 4 && !es; i++) {
        mask = level->render[TSL_STATE_COLOR_WRITE + i].u;
        if (mask != TSL_WRITE_AS_FIRST) {
            glColorMaski(i, mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3 & 1);
        }
    }
    enable(GL_DITHER, S(DITHER).u);
}

static void naive_faces(const model_level *level) {
    glFrontFace(S(FRONT_CLOCKWISE).u != S(Y_FLIPPED).u ? GL_CW : GL_CCW);
    GLenum clockwise = S(FRONT_CLOCKWISE).u ? GL_FRONT : GL_BACK, other = S(FRONT_CLOCKWISE).u ? GL_BACK : GL_FRONT;
    enable(GL_CULL_FACE, S(CULL).u != TSL_CULL_NONE);
    if (S(CULL).u != TSL_CULL_NONE) {
        glCullFace(S(CULL).u == TSL_CULL_CLOCKWISE ? clockwise : other);
    }
    enable(GL_STENCIL_TEST, S(STENCIL_TEST).u);
    glStencilMask(S(STENCIL_WRITE_MASK).u);
    for (int ccw = 0; ccw < 2; ccw++) {
        const tsl_state_value *side = ccw && S(STENCIL_TWO_SIDED).u ? &S(STENCIL_CCW_FUNC) : &S(STENCIL_FUNC);
        GLenum face = ccw ? other : clockwise;
        glStencilFuncSeparate(face, GL_NEVER + side[0].u - 1, S(STENCIL_REFERENCE).i, S(STENCIL_READ_MASK).u);
        glStencilOpSeparate(face, operations[side[1].u], operations[side[2].u], operations[side[3].u]);
    }
}

static void naive_rectangle(const model_level *level, const tsl_state_value *box, PFNGLVIEWPORTPROC set) {
    int height = S(TARGET_HEIGHT).i ? S(TARGET_HEIGHT).i : S(VIEWPORT_Y).i + S(VIEWPORT_HEIGHT).i;
    set(box[0].i, S(Y_FLIPPED).u ? box[1].i : height - box[1].i - box[3].i, box[2].i, box[3].i);
}

static void naive_set_everything(const model_level *level, bool es) {
    naive_blend(level, es);
    naive_faces(level);
    enable(GL_DEPTH_TEST, S(DEPTH_TEST).u);
    glDepthFunc(GL_NEVER + S(DEPTH_FUNC).u - 1);
    glDepthMask(S(DEPTH_WRITE).u != 0);
    glDepthRangef(S(MIN_DEPTH).f, S(MAX_DEPTH).f);
    bool biased = S(DEPTH_BIAS).f != 0 || S(SLOPE_BIAS).f != 0;
    enable(GL_POLYGON_OFFSET_FILL, biased);
    glPolygonOffset(S(SLOPE_BIAS).f, S(DEPTH_BIAS).f * (float)(1ull << S(TARGET_DEPTH_BITS).u));
    naive_rectangle(level, &S(VIEWPORT_X), glViewport);
    naive_rectangle(level, &S(SCISSOR_X), glScissor);
    enable(GL_SCISSOR_TEST, S(SCISSOR_TEST).u);
    glBindFramebuffer(GL_FRAMEBUFFER, S(FRAMEBUFFER).u);
    glUseProgram(S(PROGRAM).u);
    glBindVertexArray(S(VERTEX_ARRAY).u);
    for (int i = READBACK_UNITS * 4 - 1; i >= 0; i--) {
        glActiveTexture(GL_TEXTURE0 + readback_units[i / 4]);
        glBindTexture(targets[i % 4], level->units[i / 4][i % 4].u);
    }
    if (es) {
        return;
    }
    enable(GL_POLYGON_OFFSET_LINE, biased);
    enable(GL_POLYGON_OFFSET_POINT, biased);
    enable(GL_FRAMEBUFFER_SRGB, S(SRGB_WRITE).u);
    enable(GL_MULTISAMPLE, S(MULTISAMPLE).u);
    enable(GL_SAMPLE_MASK, S(SAMPLE_MASK).u != UINT32_MAX);
    glSampleMaski(0, S(SAMPLE_MASK).u);
    enable(GL_LINE_SMOOTH, S(SMOOTH_LINES).u);
    enable(GL_PROGRAM_POINT_SIZE, S(PROGRAM_POINT_SIZE).u);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT + S(FILL).u - 1);
    glPointSize(S(POINT_SIZE).f);
    for (GLenum plane = 0; plane < 6; plane++) {
        enable(GL_CLIP_DISTANCE0 + plane, S(CLIP_PLANES).u >> plane & 1);
    }
}

static float sampler_value(GLuint sampler, GLenum name, int index) {
    float values[4];
    glGetSamplerParameterfv(sampler, name, values);
    return values[index];
}

static void check_sampler(GLuint sampler, const tsl_state_value *unit, bool es) {
    static const GLenum wraps[] = {
        0, GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_MIRROR_CLAMP_TO_EDGE};
    static const GLenum mips[] = {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR};
    assert_int_equal(sampler != 0, U(SAMPLER).u);
    if (sampler == 0) {
        return;
    }
    bool anisotropic = U(MIN_FILTER).u == TSL_FILTER_ANISOTROPIC || U(MAG_FILTER).u == TSL_FILTER_ANISOTROPIC;
    assert_near(sampler_value(sampler, GL_TEXTURE_WRAP_S, 0), wraps[U(ADDRESS_U).u], 0);
    assert_near(sampler_value(sampler, GL_TEXTURE_WRAP_T, 0), wraps[U(ADDRESS_V).u], 0);
    assert_near(sampler_value(sampler, GL_TEXTURE_WRAP_R, 0), wraps[U(ADDRESS_W).u], 0);
    assert_near(sampler_value(sampler, GL_TEXTURE_MIN_FILTER, 0), mips[U(MIP_FILTER).u] + (U(MIN_FILTER).u > 1), 0);
    assert_near(sampler_value(sampler, GL_TEXTURE_MAG_FILTER, 0), GL_NEAREST + (U(MAG_FILTER).u > 1), 0);
    assert_near(sampler_value(sampler, GL_TEXTURE_MAX_ANISOTROPY, 0), anisotropic ? U(MAX_ANISOTROPY).u : 1, 0);
    assert_near(sampler_value(sampler, GL_TEXTURE_MIN_LOD, 0), U(MAX_MIP_LEVEL).u ? U(MAX_MIP_LEVEL).i : -1000, 0);
    assert_near(sampler_value(sampler, GL_TEXTURE_BORDER_COLOR, 0), (U(BORDER_COLOR).u >> 16 & 255) / 255.0, 1e-7);
    if (!es) {
        assert_near(sampler_value(sampler, GL_TEXTURE_LOD_BIAS, 0), U(LOD_BIAS).f, 0);
    }
}

static void commit_and_compare(model *m) {
    const model_level *level = &m->levels[m->depth];
    static readback ours, naive;
    assert_ok(tsl_state_commit(m->rig->stack));
    readback_take(&ours, m->rig->es);
    naive_set_everything(level, m->rig->es);
    readback_take(&naive, m->rig->es);
    for (int i = 0; i < ours.count; i++) {
        assert_that(ours.items[i].value == naive.items[i].value, "0x%04X[%d] is %g, but should be %g",
                    ours.items[i].name, ours.items[i].index, ours.items[i].value, naive.items[i].value);
    }
    for (int i = 0; i < READBACK_UNITS; i++) {
        check_sampler((GLuint)readback_value(&ours, GL_SAMPLER_BINDING, i), level->units[i], m->rig->es);
    }
}

static uint32_t below(model *m, uint32_t limit) {
    return (uint32_t)(tsli_random(&m->random) % limit);
}

static tsl_state_value random_value(model *m, tsl_state_id id) {
    switch (id) {
    case TSL_STATE_DEPTH_BIAS:
    case TSL_STATE_SLOPE_BIAS:
    case TSL_STATE_MIN_DEPTH:
    case TSL_STATE_MAX_DEPTH:
    case TSL_STATE_POINT_SIZE:
    case TSL_STATE_LOD_BIAS:
        return (tsl_state_value){.f = (float)below(m, 4) / 3};
    case TSL_STATE_BLEND_COLOR:
    case TSL_STATE_BORDER_COLOR:
    case TSL_STATE_SAMPLE_MASK:
        return (tsl_state_value){below(m, 2) ? below(m, UINT32_MAX) : UINT32_MAX};
    default:
        if (id <= TSL_STATE_TEXTURE_ARRAY && m->objects[id][0] != 0) {
            return (tsl_state_value){id != TSL_STATE_FRAMEBUFFER && below(m, 3) == 0 ? 0 : m->objects[id][below(m, 2)]};
        }
        return (tsl_state_value){below(m, 2u << below(m, 6))};
    }
}

/* Many of the values are wrong, or beyond ES. Those must be refused and leave no trace. */
static void set_something(model *m) {
    model_level *level = &m->levels[m->depth];
    bool of_unit = below(m, 3) == 0;
    uint32_t index = of_unit ? below(m, READBACK_UNITS) : 0;
    tsl_state_id id = of_unit ? TSL_STATE_TEXTURE_2D + (int)below(m, TEST_COUNT(level->units[0]))
                              : 1 + (int)below(m, TSL_STATE_PROGRAM_POINT_SIZE);
    tsl_state_setting setting = {id, readback_units[index], random_value(m, id)};
    if (tsl_state_apply(m->rig->stack, &setting, 1, NULL) != TSL_OK) {
        require(m->rig->es || tsl_state_check(&setting, NULL) == TSL_ERROR_ARGUMENT);
        return;
    }
    if (!of_unit) {
        level->render[id] = setting.value;
        return;
    }
    tsl_state_value *unit = level->units[index];
    unit[id - TSL_STATE_TEXTURE_2D] = setting.value;
    U(SAMPLER).u |= id > TSL_STATE_SAMPLER;
    for (size_t i = 5; i < TEST_COUNT(level->units[0]) && !U(SAMPLER).u; i++) {
        unit[i] = m->first.units[index][i];
    }
}

static void start_model(model *m) {
    rig *r = m->rig;
    for (int i = 0; i < 2; i++) {
        m->objects[TSL_STATE_FRAMEBUFFER][i] = headless_target(GL_DEPTH24_STENCIL8);
        m->objects[TSL_STATE_PROGRAM][i] = headless_program("tint");
        glGenVertexArrays(1, &m->objects[TSL_STATE_VERTEX_ARRAY][i]);
        for (tsl_state_id id = TSL_STATE_TEXTURE_2D; id <= TSL_STATE_TEXTURE_ARRAY; id++) {
            glGenTextures(1, &m->objects[id][i]);
        }
    }
    for (tsl_state_id id = 1; id <= TSL_STATE_PROGRAM_POINT_SIZE; id++) {
        m->first.render[id] = peek(r->stack, id, 0);
    }
    for (int i = 0; i < READBACK_UNITS; i++) {
        for (tsl_state_id id = TSL_STATE_TEXTURE_2D; id <= TSL_STATE_BORDER_COLOR; id++) {
            m->first.units[i][id - TSL_STATE_TEXTURE_2D] = peek(r->stack, id, readback_units[i]);
        }
    }
    m->levels[0] = m->first;
    /* GL starts with masks of 32 bits, of which only 8 matter. */
    naive_set_everything(&m->first, r->es);
}

/* After a reset the top level is what the device has, so there is nothing to send. */
static void check_that_a_reset_describes_the_device(model *m) {
    tsl_state *stack = m->rig->stack;
    assert_ok(tsl_state_verify(stack, NULL));
    assert_ok(tsl_state_push(stack, "reset"));
    assert_ok(tsl_state_set_blend(stack, TSL_BLEND_SCREEN));
    assert_ok(tsl_state_set(stack, TSL_STATE_CULL, TSL_CULL_CLOCKWISE));
    assert_ok(tsl_state_set_scissor(stack, 1, 2, 3, 4));
    assert_ok(tsl_state_set_sampling(stack, 1, TSL_SAMPLING_POINT, TSL_ADDRESS_MIRROR));
    spy.forbids_repeats = false;
    tsl_state_reset(stack);
    uint64_t calls = spy.calls;
    assert_ok(tsl_state_commit(stack));
    assert_int_equal(spy.calls, calls);
    assert_ok(tsl_state_pop(stack));
}

GL_TEST(gl_agrees_with_a_naive_model_and_no_call_is_a_repeat) {
    static model m;
    m = (model){.rig = r, .random = 7 + r->es};
    /* The textures here stay empty, and asking about them would bind each at every commit. */
    r->skips_mipmaps = true;
    rig_restart(r, false);
    start_model(&m);
    for (int step = 1; step <= 30000; step++) {
        uint32_t choice = below(&m, 16);
        if (choice == 0 && m.depth < DEEPEST) {
            assert_ok(tsl_state_push(r->stack, NULL));
            m.levels[m.depth + 1] = m.levels[m.depth];
            m.depth++;
        } else if (choice == 1) {
            assert_status(tsl_state_pop(r->stack), m.depth > 0 ? TSL_OK : TSL_ERROR_STATE);
            m.depth -= m.depth > 0;
        } else if (choice <= 3) {
            spy.forbids_repeats = true;
            commit_and_compare(&m);
            spy.forbids_repeats = false;
            if (step % 8 == 0) {
                check_that_a_reset_describes_the_device(&m);
            }
        } else {
            set_something(&m);
        }
    }
    require(spy.calls > 5000);
}

TEST_MAIN(RUN(gl_agrees_with_a_naive_model_and_no_call_is_a_repeat))
