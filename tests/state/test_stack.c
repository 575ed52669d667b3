/* The stack on the recording back end. */
#include "state/checks.h"

#include <math.h>

TEST(a_pop_is_lazy_and_only_changes_are_sent) {
    recorded it;
    tsl_state *stack = recorded_open(&it, 0);
    assert_string_equal(sent_by_commit(&it), "");
    for (int item = 0; item < 3; item++) {
        assert_ok(tsl_state_push(stack, "item"));
        assert_ok(tsl_state_set(stack, TSL_STATE_DEPTH_TEST, 1));
        assert_ok(tsl_state_set(stack, TSL_STATE_DEPTH_WRITE, 1));
        assert_ok(tsl_state_set_float(stack, TSL_STATE_SLOPE_BIAS, -0.0f));
        assert_ok(tsl_state_set_unit(stack, 31, TSL_STATE_TEXTURE_CUBE, 4000000000u));
        assert_string_equal(sent_by_commit(&it), item == 0 ? "depth_test = on\ntexture_cube[31] = 4000000000\n" : "");
        assert_ok(tsl_state_pop(stack));
        assert_int_equal(peek(stack, TSL_STATE_DEPTH_TEST, 0).u, 0);
    }
    assert_string_equal(sent_by_commit(&it), "depth_test = off\ntexture_cube[31] = 0\n");
    recorded_close(&it);
}

TEST(the_alpha_test_is_carried_but_not_sent) {
    recorded it;
    tsl_state *stack = recorded_open(&it, 0);
    const tsl_state_setting pass[] = {{TSL_STATE_ALPHA_TEST, 0, {1}}, {TSL_STATE_ALPHA_REFERENCE, 0, {128}}};
    assert_ok(tsl_state_apply(stack, pass, TEST_COUNT(pass), NULL));
    assert_string_equal(sent_by_commit(&it), "");
    tsl_state_reset(stack);
    assert_int_equal(peek(stack, TSL_STATE_ALPHA_REFERENCE, 0).u, 128);
    recorded_close(&it);
}

TEST(a_bad_call_gives_a_status_and_changes_nothing) {
    recorded it;
    tsl_state *stack = recorded_open(&it, 0);
    tsl_state_value value;
    const tsl_state_setting half_bad[] = {{TSL_STATE_BLEND, 0, {1}}, {TSL_STATE_BLEND, 1, {1}}};
    const tsl_status statuses[] = {tsl_state_set(stack, 0, 0),
                                   tsl_state_set(stack, -1, 0),
                                   tsl_state_set(stack, 1000, 0),
                                   tsl_state_set(stack, TSL_DEVICE_CULL, 0),
                                   tsl_state_set(stack, TSL_STATE_BLEND, 2),
                                   tsl_state_set(stack, TSL_STATE_BLEND_SOURCE, 12),
                                   tsl_state_set(stack, TSL_STATE_CULL, 34),
                                   tsl_state_set(stack, TSL_STATE_DEPTH_BIAS, 0),
                                   tsl_state_set(stack, TSL_STATE_TEXTURE_2D, 1),
                                   tsl_state_set(stack, TSL_STATE_ALPHA_REFERENCE, 256),
                                   tsl_state_set_float(stack, TSL_STATE_BLEND, 0),
                                   tsl_state_set_float(stack, TSL_STATE_SLOPE_BIAS, NAN),
                                   tsl_state_set_float(stack, TSL_STATE_POINT_SIZE, 0),
                                   tsl_state_set_unit(stack, TSL_STATE_MAX_UNITS, TSL_STATE_TEXTURE_2D, 1),
                                   tsl_state_set_unit(stack, 0, TSL_STATE_BLEND, 1),
                                   tsl_state_set_unit(stack, 0, TSL_STATE_MIN_FILTER, TSL_FILTER_NONE),
                                   tsl_state_set_unit_float(stack, 0, TSL_STATE_LOD_BIAS, INFINITY),
                                   tsl_state_set_blend(stack, -1),
                                   tsl_state_set_sampling(stack, 0, 4, TSL_ADDRESS_WRAP),
                                   tsl_state_set_sampling(stack, 0, TSL_SAMPLING_POINT, 0),
                                   tsl_state_set_sampling(stack, 32, TSL_SAMPLING_POINT, TSL_ADDRESS_WRAP),
                                   tsl_state_set_scissor(stack, 1, 1, 1, -1),
                                   tsl_state_set_target(stack, 1, 65537, 1, true),
                                   tsl_state_apply(stack, half_bad, 2, NULL),
                                   tsl_state_apply(stack, NULL, 1, NULL),
                                   tsl_state_clear(stack, 16, BLACK, 1, 0),
                                   tsl_state_clear(stack, TSL_CLEAR_ALL, BLACK, NAN, 0),
                                   tsl_state_clear(stack, TSL_CLEAR_ALL, BLACK, 1, 256),
                                   tsl_state_object_deleted(stack, 4, 1),
                                   tsl_state_peek(stack, 32, TSL_STATE_SAMPLER, &value),
                                   tsl_state_peek(stack, 0, TSL_STATE_BLEND, NULL)};
    for (size_t i = 0; i < TEST_COUNT(statuses); i++) {
        assert_that(statuses[i] == TSL_ERROR_ARGUMENT, "call %zu gave '%s'", i, tsl_status_text(statuses[i]));
    }
    assert_status(tsl_state_pop(stack), TSL_ERROR_STATE);
    assert_status(tsl_state_end_foreign(stack), TSL_ERROR_STATE);
    assert_string_equal(sent_by_commit(&it), "");
    assert_contains(it.heard.text, "12 is not a value of blend_source");
    assert_contains(it.heard.text, "depth_bias is set with tsl_state_set_float");
    assert_contains(it.heard.text, "texture_2d has unit 32, but the last is 31");
    recorded_close(&it);
}

TEST(the_end_of_a_frame_names_what_is_left_open) {
    recorded it;
    tsl_state *stack = recorded_open(&it, 0);
    tsl_error error;
    assert_ok(tsl_state_push(stack, "world"));
    assert_ok(tsl_state_push(stack, NULL));
    assert_status(tsl_state_end_frame(stack, NULL, &error), TSL_ERROR_STATE);
    assert_string_equal(error.message, "the frame ends with 2 pushes not popped: 'world', '(no label)'");
    assert_contains(it.heard.text, "'world'");
    while (tsl_state_depth(stack) > 0) {
        assert_ok(tsl_state_pop(stack));
    }
    assert_ok(tsl_state_begin_foreign(stack));
    assert_status(tsl_state_begin_foreign(stack), TSL_ERROR_STATE);
    assert_status(tsl_state_commit(stack), TSL_ERROR_STATE);
    assert_status(tsl_state_end_frame(stack, NULL, &error), TSL_ERROR_STATE);
    assert_contains(error.message, "bracket");
    recorded_close(&it);
}

TEST(samplers_are_shared_and_their_number_is_bounded) {
    recorded it;
    tsl_state *stack = recorded_open(&it, 0);
    assert_ok(tsl_state_set_unit(stack, 1, TSL_STATE_ADDRESS_U, TSL_ADDRESS_CLAMP));
    assert_ok(tsl_state_set_unit(stack, 2, TSL_STATE_ADDRESS_U, TSL_ADDRESS_CLAMP));
    assert_string_equal(sent_by_commit(&it), "create sampler 1, address_u = clamp\nsampler[2] = 1\nsampler[1] = 1\n");
    for (int step = 1; step <= 300; step++) {
        assert_ok(tsl_state_set_unit_float(stack, 0, TSL_STATE_LOD_BIAS, (float)step));
        const char *sent = sent_by_commit(&it);
        require((strstr(sent, "destroy sampler") != NULL) == (step >= 128) && !strstr(sent, "destroy sampler 1\n"));
    }
    assert_ok(tsl_state_set_unit(stack, 1, TSL_STATE_SAMPLER, 0));
    assert_int_equal(peek(stack, TSL_STATE_ADDRESS_U, 1).u, TSL_ADDRESS_WRAP);
    assert_string_equal(sent_by_commit(&it), "sampler[1] = 0\n");
    tsl_state_invalidate(stack);
    require(!strstr(sent_by_commit(&it), "[1]"));
    recorded_close(&it);
}

static uint32_t refuse_sampler(void *user, const tsl_state_value *values) {
    (void)user, (void)values;
    return 0;
}

TEST(a_back_end_may_be_small_or_fail_but_not_malformed) {
    recorded it;
    recorded_open(&it, 0);
    tsl_state_backend backend = *tsl_state_recorder_backend(it.recorder);
    backend.unit_count = 2;
    backend.create_sampler = refuse_sampler;
    tsl_state *stack;
    assert_ok(tsl_state_create(&(tsl_state_desc){.backend = &backend}, &stack, NULL));
    assert_status(tsl_state_set_unit(stack, 2, TSL_STATE_TEXTURE_2D, 1), TSL_ERROR_UNSUPPORTED);
    assert_ok(tsl_state_set_unit(it.stack, 2, TSL_STATE_TEXTURE_2D, 1));
    assert_status(tsl_state_copy(stack, it.stack, NULL), TSL_ERROR_UNSUPPORTED);
    assert_ok(tsl_state_set_unit(stack, 1, TSL_STATE_SAMPLER, 1));
    assert_ok(tsl_state_set(stack, TSL_STATE_BLEND, 1));
    assert_status(tsl_state_commit(stack), TSL_ERROR_SYSTEM);
    assert_string_equal(tsl_state_recorder_take(it.recorder), "");
    tsl_state_destroy(stack);

    backend.unit_count = 33;
    assert_status(tsl_state_create(&(tsl_state_desc){.backend = &backend}, &stack, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_state_create(&(tsl_state_desc){.backend = &(tsl_state_backend){0}}, &stack, NULL),
                  TSL_ERROR_ARGUMENT);
    assert_status(tsl_state_create(&(tsl_state_desc){.reserved[1] = &it}, &stack, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_state_create(NULL, NULL, NULL), TSL_ERROR_ARGUMENT);
    recorded_close(&it);
}

/* Files hold these numbers, so the hash changes only when a state or a value is added. */
TEST(ids_and_values_keep_their_meanings) {
    uint32_t hash = 0;
    char text[64];
    for (tsl_state_id id = 0; id < 256; id++) {
        for (uint32_t value = 0; value < 18; value++) {
            tsl_state_setting setting = {id, 0, {value}};
            if (tsl_state_check(&setting, NULL) == TSL_OK) {
                assert_ok(tsl_state_format(&setting, text, sizeof text));
                assert_contains(text, tsl_state_name(id));
                for (const char *c = text; *c; c++) {
                    hash = hash * 31 + (uint32_t)(unsigned char)*c + (uint32_t)id * 256 + value;
                }
            }
        }
    }
    assert_int_equal(hash, 0xD532ACB0);
    assert_null(tsl_state_name(0));
    assert_status(tsl_state_format(&(tsl_state_setting){.id = TSL_STATE_BLEND}, text, 11), TSL_ERROR_LIMIT);
    assert_status(tsl_state_format(&(tsl_state_setting){0}, text, sizeof text), TSL_ERROR_ARGUMENT);
}

TEST(colours_pack_as_argb) {
    assert_int_equal(tsl_state_pack_color((tsl_state_color){2, 0.5f, NAN, 0.25f}), 0x40FF8000);
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t packed = byte * 0x01030507u;
        assert_int_equal(tsl_state_pack_color(tsl_state_unpack_color(packed)), packed);
    }
}

static tsl_status fill_the_stack(test_heap *heap, tsl_state *stack) {
    for (uint32_t depth = 0; depth < TSL_STATE_MAX_PUSHES; depth++) {
        assert_ok(tsl_state_set_unit(stack, 5, TSL_STATE_TEXTURE_3D, depth));
        tsl_status status = tsl_state_push(stack, "deep");
        assert_int_equal(tsl_state_depth(stack), depth + (status == TSL_OK));
        if (status != TSL_OK) {
            return status;
        }
    }
    size_t attempts = heap->attempts;
    assert_status(tsl_state_push(stack, NULL), TSL_ERROR_LIMIT);
    while (tsl_state_pop(stack) == TSL_OK) {
        assert_int_equal(peek(stack, TSL_STATE_TEXTURE_3D, 5).u, tsl_state_depth(stack));
        assert_ok(tsl_state_commit(stack));
    }
    assert_int_equal(heap->attempts, attempts);
    return TSL_OK;
}

static tsl_status create_and_fill(test_heap *heap, void *user) {
    (void)user;
    tsl_state_recorder *recorder = NULL;
    tsl_state *stack = NULL;
    tsl_status status = tsl_state_recorder_create(
        &(tsl_state_recorder_desc){.allocator = &heap->allocator, .capacity = 30}, &recorder, NULL);
    if (status == TSL_OK) {
        tsl_state_desc desc = {.allocator = &heap->allocator, .backend = tsl_state_recorder_backend(recorder)};
        status = tsl_state_create(&desc, &stack, NULL);
    }
    status = status == TSL_OK ? fill_the_stack(heap, stack) : status;
    if (status == TSL_OK) {
        assert_string_equal(tsl_state_recorder_take(recorder), "texture_3d[5] = 255\n...\n");
        assert_ok(tsl_state_clear(stack, TSL_CLEAR_DEPTH, BLACK, 0.5f, 0));
        assert_string_equal(tsl_state_recorder_take(recorder), "clear depth to 0.5\n");
    }
    tsl_state_destroy(stack);
    tsl_state_recorder_destroy(recorder);
    return status;
}

TEST(the_stack_grows_to_its_limit_and_allocation_may_fail) {
    test_sweep_allocations(create_and_fill, NULL);
}

TEST(sampling_and_culling_are_set_by_name) {
    recorded it;
    tsl_state *stack = recorded_open(&it, 0);
    assert_ok(tsl_state_sample_point(stack, 0, TSL_ADDRESS_CLAMP));
    assert_ok(tsl_state_sample_bilinear(stack, 1, TSL_ADDRESS_WRAP));
    assert_ok(tsl_state_sample_trilinear(stack, 2, TSL_ADDRESS_WRAP));
    assert_ok(tsl_state_sample_anisotropic(stack, 3, TSL_ADDRESS_WRAP));
    const uint32_t filters[][2] = {{TSL_FILTER_POINT, TSL_FILTER_NONE},
                                   {TSL_FILTER_LINEAR, TSL_FILTER_NONE},
                                   {TSL_FILTER_LINEAR, TSL_FILTER_LINEAR},
                                   {TSL_FILTER_ANISOTROPIC, TSL_FILTER_LINEAR}};
    for (uint32_t unit = 0; unit < TEST_COUNT(filters); unit++) {
        assert_int_equal(peek(stack, TSL_STATE_MAG_FILTER, unit).u, filters[unit][0]);
        assert_int_equal(peek(stack, TSL_STATE_MIP_FILTER, unit).u, filters[unit][1]);
    }
    assert_int_equal(peek(stack, TSL_STATE_ADDRESS_V, 0).u, TSL_ADDRESS_CLAMP);
    require(tsl_state_cull_clockwise(stack) == TSL_OK && peek(stack, TSL_STATE_CULL, 0).u == TSL_CULL_CLOCKWISE);
    require(tsl_state_cull_counterclockwise(stack) == TSL_OK &&
            peek(stack, TSL_STATE_CULL, 0).u == TSL_CULL_COUNTERCLOCKWISE);
    require(tsl_state_cull_none(stack) == TSL_OK && peek(stack, TSL_STATE_CULL, 0).u == TSL_CULL_NONE);
    recorded_close(&it);
}

TEST(debug_mode_notices_a_preset_given_to_the_blend_switch) {
    recorded it;
    tsl_state *stack = recorded_open(&it, 0);
    assert_ok(tsl_state_set(stack, TSL_STATE_BLEND, TSL_BLEND_ALPHA));
    assert_ok(tsl_state_commit(stack));
    assert_contains(it.heard.text, "goes to tsl_state_set_blend");
    it.heard = (complaints){0};
    assert_ok(tsl_state_commit(stack));
    assert_ok(tsl_state_set_blend(stack, TSL_BLEND_ALPHA));
    assert_ok(tsl_state_commit(stack));
    assert_string_equal(it.heard.text, "");
    recorded_close(&it);
}

TEST(a_refused_draw_names_its_fault) {
    recorded it;
    tsl_queue *queue;
    tsl_error error;
    assert_ok(tsl_queue_create(NULL, &queue, NULL));
    assert_status(tsl_queue_submit_ex(queue, recorded_open(&it, 0), &(tsl_draw){0}, &error), TSL_ERROR_ARGUMENT);
    assert_string_equal(error.message, "a draw needs a callback");
    tsl_queue_destroy(queue);
    recorded_close(&it);
}

TEST_MAIN(RUN(a_pop_is_lazy_and_only_changes_are_sent), RUN(the_alpha_test_is_carried_but_not_sent),
          RUN(a_bad_call_gives_a_status_and_changes_nothing), RUN(the_end_of_a_frame_names_what_is_left_open),
          RUN(samplers_are_shared_and_their_number_is_bounded), RUN(a_back_end_may_be_small_or_fail_but_not_malformed),
          RUN(ids_and_values_keep_their_meanings), RUN(colours_pack_as_argb),
          RUN(the_stack_grows_to_its_limit_and_allocation_may_fail), RUN(sampling_and_culling_are_set_by_name),
          RUN(debug_mode_notices_a_preset_given_to_the_blend_switch), RUN(a_refused_draw_names_its_fault))
