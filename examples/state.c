#include <tassel/state.h>

#include <stdio.h>

/* A game would set uniforms from `data` and call glDrawArrays. This prints what the device was told. */
static void draw(tsl_state *stack, void *recorder, const void *data, size_t size) {
    (void)stack;
    printf("%s> %.*s\n", tsl_state_recorder_take(recorder), (int)size, (const char *)data);
}

int main(void) {
    tsl_state_recorder *recorder;
    tsl_state *stack;
    tsl_queue *queue;
    tsl_error error;
    if (tsl_state_recorder_create(NULL, &recorder, &error) != TSL_OK ||
        tsl_state_create(&(tsl_state_desc){.backend = tsl_state_recorder_backend(recorder)}, &stack, &error) !=
            TSL_OK ||
        tsl_queue_create(NULL, &queue, &error) != TSL_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    const struct {
        char name[8];
        uint32_t texture;
        tsl_state_blend blend;
        float depth;
    } things[] = {
        {"smoke", 3, TSL_BLEND_PREMULTIPLIED, 2}, {"rock", 1, TSL_BLEND_OPAQUE, 5},   {"tree", 2, TSL_BLEND_OPAQUE, 4},
        {"cloud", 3, TSL_BLEND_PREMULTIPLIED, 9}, {"pebble", 1, TSL_BLEND_OPAQUE, 1},
    };
    for (int i = 0; i < 5; i++) {
        tsl_state_push(stack, things[i].name);
        tsl_state_set_blend(stack, things[i].blend);
        tsl_state_set_unit(stack, 0, TSL_STATE_TEXTURE_2D, things[i].texture);
        tsl_draw item = {
            .callback = draw, .user = recorder, .data = things[i].name, .size = 8, .depth = things[i].depth};
        if (tsl_queue_submit_ex(queue, stack, &item, &error) != TSL_OK) {
            fprintf(stderr, "%s\n", error.message);
        }
        tsl_state_pop(stack);
    }
    tsl_status status = tsl_queue_flush(queue, stack, &error);

    tsl_queue_destroy(queue);
    tsl_state_destroy(stack);
    tsl_state_recorder_destroy(recorder);
    return status != TSL_OK;
}
