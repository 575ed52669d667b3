/* Reloading, losing the context, running out of memory, and wrong calls. */
#include "effect/rig.h"

#include <EGL/egl.h>

#define TEXTURED "float4 Tint; sampler S; float4 P() : COLOR { return Tint * tex2D(S, 0.2); }\n" PASS("")

static void count_draw(tsl_state *stack, void *calls, const void *data, size_t size) {
    (void)stack, (void)data, (void)size;
    ++*(int *)calls;
}

static GLuint program_of(rig *r, const tsl_pass *pass) {
    assert_ok(tsl_effect_begin(pass, NULL));
    GLuint program = peek(r->stack, TSL_STATE_PROGRAM, 0).u;
    assert_ok(tsl_effect_end(pass));
    assert_ok(tsl_state_commit(r->stack));
    return program;
}

GL_TEST(a_reload_draws_the_new_code_with_the_old_values) {
    tsl_pass pass = {.effect = rig_effect(r, TEXTURED), .technique = "T", .name = "First"};
    SET(pass.effect, "Tint", 1, 1, 0, 1);
    SET_TEXTURE(pass.effect, "S", headless_texture(0xFFFF00FF, 0));
    assert_int_equal(rig_draw(r, pass), RED);
    GLuint old = program_of(r, &pass);
    assert_ok(reload(pass.effect,
                     "sampler S; float Added; float4 Tint; technique New { pass {} }\n"
                     "float4 P() : COLOR { return (Tint * tex2D(S, 0.2)).gbra + Added; }\n" PASS(""),
                     NULL));
    require(!glIsProgram(old));
    assert_int_equal(rig_draw(r, pass), BLUE);
}

GL_TEST(the_last_good_effect_is_kept) {
    tsl_effect *effect = rig_effect(r, TINTED PASS(""));
    assert_draws(r, effect, RED);
    tsl_error error;
    watch.spoils = "Bad";
    assert_status(reload(effect,
                         "float4 Bad; float4 P() : COLOR { return 1; } float4 Q() : COLOR { return Bad; }\n" PASS(
                             "") "technique U { pass {} pass { PixelShader = compile ps_2_0 Q(); } }",
                         &error),
                  TSL_ERROR_SYSTEM);
    assert_contains(error.message, "'Q'");

    tsl_blob other = compile(TINTED PASS(""), r->es ? TSL_TARGET_GL330 : TSL_TARGET_ES300);
    assert_status(tsl_effect_reload(effect, other.bytes, other.size, &error), TSL_ERROR_UNSUPPORTED);
    assert_contains(error.message, r->es ? "compile it for es300" : "compile it for gl330");
    assert_status(tsl_effect_reload(effect, other.bytes, other.size - 1, NULL), TSL_ERROR_FORMAT);
    tsl_blob_free(&other);
    watch.links = 0;
    assert_draws(r, effect, RED);
    assert_int_equal(watch.links, 0);
}

GL_TEST(a_program_goes_with_either_of_its_effects) {
    static const char format[] = "void V(inout float4 p : POSITION, out float4 c : COLOR0) { c = float4(%s, 1); }\n"
                                 "technique T { pass { VertexShader = compile vs_2_0 V(); } }";
    char source[256];
    snprintf(source, sizeof source, format, "1, 0, 0");
    tsl_pass vertex = {.effect = effect_of(r->gl, source)};
    tsl_pass pixel = {.effect = rig_effect(r, "float4 P(float4 c : COLOR0) : COLOR { return c; }" PASS("")),
                      .partner = &vertex};
    assert_int_equal(rig_draw(r, pixel), RED);

    /* Even in the middle of a pass. */
    assert_ok(tsl_effect_begin(&pixel, NULL));
    snprintf(source, sizeof source, format, "0, 1, 0");
    assert_ok(reload(vertex.effect, source, NULL));
    assert_int_equal(peek(r->stack, TSL_STATE_PROGRAM, 0).u, 0);
    assert_ok(tsl_effect_commit(&pixel, NULL));
    rig_quad();
    assert_ok(tsl_effect_end(&pixel));
    assert_int_equal(rig_pixel(r, 1, 1), GREEN);

    GLuint program = program_of(r, &pixel);
    tsl_effect_destroy(vertex.effect);
    require(!glIsProgram(program));
}

GL_TEST(a_draw_left_in_a_queue_through_a_reload_is_dropped) {
    tsl_queue *queue;
    assert_ok(tsl_queue_create(NULL, &queue, NULL));
    tsl_pass pass = {.effect = rig_effect(r, TINTED PASS(""))};
    int calls = 0;
    assert_ok(tsl_effect_submit(&pass, queue, &(tsl_draw){.callback = count_draw, .user = &calls}, NULL));
    assert_ok(reload(pass.effect, TEXTURED, NULL));
    assert_ok(tsl_queue_flush(queue, r->stack, NULL));
    assert_int_equal(calls, 0);
    assert_contains(r->heard.text, "a queued draw is dropped");
    /* The queue did bind the deleted program, which is why the header asks for a flush first. */
    assert_int_equal(glGetError(), GL_INVALID_VALUE);
    tsl_state_invalidate(r->stack);
    tsl_queue_destroy(queue);
}

GL_TEST(effects_outlive_a_lost_context) {
    tsl_effect *effect = rig_effect(r, TEXTURED);
    SET(effect, "Tint", 0, 1, 0, 1);
    SET_TEXTURE(effect, "S", headless_texture(WHITE, WHITE));
    assert_draws(r, effect, GREEN);

    headless_open(r->es);
    /* These take the names that the old objects had. */
    GLuint stranger = headless_program("tint");
    headless_texture(RED, RED);
    tsl_state_context_lost(r->stack);
    tsl_effect_gl_context_lost(r->gl);
    rig_furnish(r);
    assert_ok(tsl_state_set_unit(r->stack, 0, TSL_STATE_TEXTURE_2D, headless_texture(0xFFFF80FF, 0)));
    assert_draws(r, effect, 0xFF008000);
    require(glIsProgram(stranger));
}

typedef struct scene {
    rig *r;
    tsl_blob file;
} scene;

static tsl_status draw_a_frame(tsl_effect *effect, tsl_queue *queue, tsl_state *stack) {
    static int calls;
    tsl_pass pass = {.effect = effect, .technique = "T"};
    assert_ok(tsl_effect_set_float(effect, tsl_effect_find(effect, "Tint"), (float)calls));
    tsl_status status = tsl_effect_begin(&pass, NULL);
    if (status == TSL_OK) {
        assert_ok(tsl_effect_commit(&pass, NULL));
        assert_ok(tsl_effect_end(&pass));
        char data[5000] = "";
        status = tsl_effect_submit(&pass, queue, &(tsl_draw){count_draw, &calls, data, .size = sizeof data}, NULL);
    }
    assert_ok(tsl_queue_flush(queue, stack, NULL));
    assert_int_equal(tsl_state_depth(stack), 0);
    return status;
}

static tsl_status create_both(test_heap *heap, const scene *it, tsl_effect_gl **gl, tsl_effect **effect) {
    tsl_status status = tsl_effect_gl_create(
        &(tsl_effect_gl_desc){&heap->allocator, it->r->stack, .get_proc_address = headless_proc_address}, gl, NULL);
    tsl_effect_desc desc = {it->file.bytes, it->file.size, *gl, .allocator = &heap->allocator};
    return status == TSL_OK ? tsl_effect_create(&desc, effect, NULL) : status;
}

static tsl_status whole_life(test_heap *heap, void *user) {
    scene *it = user;
    tsl_effect_gl *gl = NULL;
    tsl_effect *effect = NULL;
    tsl_queue *queue;
    assert_ok(tsl_queue_create(NULL, &queue, NULL));
    tsl_status status = create_both(heap, it, &gl, &effect);
    status = status == TSL_OK ? draw_a_frame(effect, queue, it->r->stack) : status;
    if (status == TSL_OK) {
        size_t attempts = heap->attempts;
        assert_ok(draw_a_frame(effect, queue, it->r->stack));
        assert_int_equal(heap->attempts, attempts);
        const tsl_effect_info *before = tsl_effect_reflect(effect);
        status = tsl_effect_reload(effect, it->file.bytes, it->file.size, NULL);
        require((tsl_effect_reflect(effect) == before) == (status != TSL_OK));
    }
    /* In the wrong order, which is allowed. */
    tsl_effect_gl_destroy(gl);
    if (effect) {
        assert_status(tsl_effect_begin(&(tsl_pass){.effect = effect}, NULL), TSL_ERROR_STATE);
    }
    tsl_effect_destroy(effect);
    tsl_queue_destroy(queue);
    return status;
}

/* Preparing links the program, and so does a commit after the alpha test is turned on. */
static tsl_status link_twice(test_heap *heap, void *user) {
    scene *it = user;
    tsl_effect_gl *gl = NULL;
    tsl_pass pass = {0};
    tsl_status status = create_both(heap, it, &gl, &pass.effect);
    status = status == TSL_OK ? tsl_effect_prepare(&pass, NULL) : status;
    status = status == TSL_OK ? tsl_effect_begin(&pass, NULL) : status;
    if (status == TSL_OK) {
        uint32_t program = peek(it->r->stack, TSL_STATE_PROGRAM, 0).u;
        assert_ok(tsl_state_set(it->r->stack, TSL_STATE_ALPHA_TEST, 1));
        assert_ok(tsl_state_set(it->r->stack, TSL_STATE_ALPHA_FUNC, TSL_COMPARE_GREATER));
        status = tsl_effect_commit(&pass, NULL);
        require((peek(it->r->stack, TSL_STATE_PROGRAM, 0).u == program) == (status != TSL_OK));
        assert_ok(tsl_effect_end(&pass));
    }
    assert_int_equal(tsl_state_depth(it->r->stack), 0);
    tsl_effect_destroy(pass.effect);
    tsl_effect_gl_destroy(gl);
    return status;
}

static void sweep(rig *r) {
    scene it = {r, .file = compile("float Many[3000];\n" TEXTURED, 0)};
    test_sweep_allocations(whole_life, &it);
    test_sweep_allocations(link_twice, &it);
    tsl_blob_free(&it.file);
}

TEST(any_allocation_may_fail_and_a_warm_frame_makes_none) {
    rig_run(sweep, false);
}

GL_TEST(wrong_passes_are_refused_by_name) {
    tsl_effect *effect = rig_effect(r, TINTED PASS(""));
    const struct {
        tsl_pass pass;
        tsl_status status;
        const char *cause;
    } cases[] = {{{0}, TSL_ERROR_ARGUMENT, "needs an effect"},
                 {{effect, .technique = "t"}, TSL_ERROR_NOT_FOUND, "no technique 't'"},
                 {{effect, .technique_index = 1}, TSL_ERROR_NOT_FOUND, "no technique 1"},
                 {{effect, .index = 1}, TSL_ERROR_NOT_FOUND, "no pass '1'"},
                 {{effect, .reserved = {1}}, TSL_ERROR_ARGUMENT, "reserved"}};
    tsl_error error;
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        assert_status(tsl_effect_begin(&cases[i].pass, &error), cases[i].status);
        assert_contains(error.message, cases[i].cause);
    }
    tsl_pass pass = {.effect = effect};
    assert_status(tsl_effect_end(&pass), TSL_ERROR_STATE);
    assert_ok(tsl_effect_begin(&pass, NULL));
    while (tsl_state_push(r->stack, "mine") == TSL_OK) {
    }
    assert_status(tsl_effect_begin(&pass, NULL), TSL_ERROR_LIMIT);
    assert_status(tsl_effect_commit(&pass, NULL), TSL_ERROR_STATE);
    while (tsl_effect_end(&pass) == TSL_ERROR_STATE) {
        assert_ok(tsl_state_pop(r->stack));
    }
    assert_ok(tsl_state_begin_foreign(r->stack));
    assert_status(tsl_effect_begin(&pass, &error), TSL_ERROR_STATE);
    assert_contains(error.message, "foreign");
    assert_ok(tsl_state_end_foreign(r->stack));
}

GL_TEST(the_loader_of_egl_needs_no_wrapper) {
    tsl_state_gl *backend;
    tsl_effect_gl *gl;
    tsl_effect_gl_desc desc = {.stack = r->stack, .get_proc_function = eglGetProcAddress};
    assert_ok(tsl_state_gl_create(&(tsl_state_gl_desc){.get_proc_function = eglGetProcAddress}, &backend, NULL));
    assert_ok(tsl_effect_gl_create(&desc, &gl, NULL));
    assert_ok(tsl_effect_prepare(&(tsl_pass){.effect = tsl_effect_gl_sprite(gl)}, NULL));
    tsl_effect_gl_destroy(gl);
    tsl_state_gl_destroy(backend);
    desc.get_proc_address = rig_proc_address;
    assert_status(tsl_effect_gl_create(&desc, &gl, NULL), TSL_ERROR_ARGUMENT);
}

GL_TEST(wrong_descs_are_refused_by_name) {
    tsl_effect_gl *gl = NULL;
    tsl_effect *effect = NULL;
    tsl_error error;
    tsl_effect_gl_desc desc = {.stack = r->stack, .get_proc_address = rig_proc_address};
    watch.missing = "glUniformMatrix4x3fv";
    assert_status(tsl_effect_gl_create(&desc, &gl, &error), TSL_ERROR_UNSUPPORTED);
    assert_contains(error.message, watch.missing);
    assert_status(tsl_effect_gl_create(&desc, NULL, NULL), TSL_ERROR_ARGUMENT);
    desc.reserved[0] = r;
    assert_status(tsl_effect_gl_create(&desc, &gl, NULL), TSL_ERROR_ARGUMENT);
    desc.reserved[0] = NULL;
    assert_ok(tsl_state_create(NULL, &desc.stack, NULL));
    assert_status(tsl_effect_gl_create(&desc, &gl, &error), TSL_ERROR_ARGUMENT);
    assert_contains(error.message, "back end");
    tsl_state_destroy(desc.stack);

    assert_status(tsl_effect_create(NULL, &effect, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_effect_create(&(tsl_effect_desc){0}, &effect, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_effect_create(&(tsl_effect_desc){"x", 1, .reserved = {r}}, &effect, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_effect_create(&(tsl_effect_desc){TINTED, .size = sizeof TINTED}, &effect, &error),
                  TSL_ERROR_FORMAT);
    assert_contains(error.message, "tassel fx compile");
    require(!gl && !effect);

    tsl_effect *sprite = tsl_effect_gl_sprite(r->gl);
    assert_status(reload(sprite, TINTED PASS(""), NULL), TSL_ERROR_ARGUMENT);
    tsl_effect_destroy(sprite);
    assert_ok(tsl_effect_prepare(&(tsl_pass){.effect = sprite}, NULL));
}

#define assert_heard(r, call, status, words)         \
    do {                                             \
        (r)->heard.text[0] = '\0';                   \
        assert_status(call, status);                 \
        assert_string_equal((r)->heard.text, words); \
    } while (0)

GL_TEST(debug_mode_says_why_a_setter_or_an_end_is_refused) {
    tsl_effect *effect = rig_effect(r, "float4x4 World; struct Light { float3 color; } Sun;\n" TEXTURED);
    tsl_parameter tint = tsl_effect_find(effect, "Tint"), world = tsl_effect_find(effect, "World");
    tsl_parameter sampler = tsl_effect_find(effect, "S"), sun = tsl_effect_find(effect, "Sun");
    const float values[16] = {0};
    assert_heard(r, tsl_effect_set_floats(effect, tint, values, 4), TSL_OK, "");
    assert_heard(r, tsl_effect_set_float(effect, tsl_effect_find(effect, "tint"), 1), TSL_ERROR_STALE,
                 "a parameter to set is null: the effect had no such path or semantic\n");
    assert_heard(r, tsl_effect_set_floats(effect, tint, values, 16), TSL_ERROR_ARGUMENT,
                 "'Tint' has room for 4 numbers, not 16\n");
    assert_heard(r, tsl_effect_set_floats(effect, tint, NULL, 4), TSL_ERROR_ARGUMENT,
                 "the values for 'Tint' are null\n");
    assert_heard(r, tsl_effect_set_matrices(effect, world, values, 16), TSL_ERROR_ARGUMENT,
                 "'World' has room for 1 matrix, not 16\n");
    assert_heard(r, tsl_effect_set_matrices(effect, sun, values, 1), TSL_ERROR_ARGUMENT,
                 "'Sun' is a Light, which takes no matrix\n");
    assert_heard(r, tsl_effect_set_int(effect, sampler, 0), TSL_ERROR_ARGUMENT,
                 "'S' is a sampler, which takes no number\n");
    assert_heard(r, tsl_effect_set_texture(effect, tint, 1), TSL_ERROR_ARGUMENT,
                 "'Tint' is a float4, which takes no texture\n");
    assert_ok(reload(effect, TINTED PASS(""), NULL));
    assert_heard(r, tsl_effect_set_texture(effect, sampler, 1), TSL_ERROR_STALE,
                 "a parameter to set is gone, or is of another effect\n");
    assert_heard(r, tsl_effect_end(&(tsl_pass){.effect = effect}), TSL_ERROR_STATE,
                 "the top level is not one that tsl_effect_begin pushed\n");
}

TEST_MAIN(RUN(the_loader_of_egl_needs_no_wrapper), RUN(a_reload_draws_the_new_code_with_the_old_values),
          RUN(the_last_good_effect_is_kept), RUN(a_program_goes_with_either_of_its_effects),
          RUN(a_draw_left_in_a_queue_through_a_reload_is_dropped), RUN(effects_outlive_a_lost_context),
          RUN(any_allocation_may_fail_and_a_warm_frame_makes_none), RUN(wrong_passes_are_refused_by_name),
          RUN(wrong_descs_are_refused_by_name), RUN(debug_mode_says_why_a_setter_or_an_end_is_refused))
