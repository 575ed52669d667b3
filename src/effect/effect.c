/* The life of an effect. */
#include "effect/gl.h"

#include "core/error.h"

static tsl_status effect_load(tsl_effect *effect, const void *bytes, size_t size, const tsli_tfx *model,
                              effect_image **image, tsl_error *error) {
    if (!bytes && !model) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "bytes is null");
    }
    TSLI_TRY(tsli_image_create(&effect->allocator, bytes, size, model, image, error));
    if (effect->gl && !((*image)->file.targets >> effect->gl->target & 1)) {
        tsli_image_destroy(*image);
        return TSLI_FAIL(error, TSL_ERROR_UNSUPPORTED, "the effect has no code for this context: compile it for %s",
                         1u << effect->gl->target == TSL_TARGET_ES300 ? "es300" : "gl330");
    }
    return TSL_OK;
}

static void effect_unload(tsl_effect *effect, effect_image *image) {
    if (effect->gl && image->is_linked) {
        tsli_programs_drop(effect->gl, image, false);
    }
    tsli_image_destroy(image);
}

tsl_status tsli_effect_create(const tsl_effect_desc *desc, const tsli_tfx *model, tsl_effect **effect,
                              tsl_error *error) {
    tsl_allocator allocator;
    TSLI_TRY(tsli_allocator_init(&allocator, desc->allocator, error));
    tsl_effect *made = tsli_allocate(&allocator, 1, sizeof *made);
    if (!made) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    *made = (tsl_effect){.gl = desc->gl, .allocator = allocator};
    tsl_status status = effect_load(made, desc->bytes, desc->size, model, &made->image, error);
    if (status != TSL_OK) {
        tsli_release(&allocator, made, 1, sizeof *made);
        return status;
    }
    if (made->gl) {
        made->link = &made->gl->effects;
        made->next = *made->link;
        *made->link = made;
        if (made->next) {
            made->next->link = &made->next;
        }
    }
    *effect = made;
    return TSL_OK;
}

tsl_status tsl_effect_create(const tsl_effect_desc *desc, tsl_effect **effect, tsl_error *error) {
    if (!desc || !effect) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "%s is null", desc ? "effect" : "desc");
    }
    TSLI_TRY(TSLI_CHECK_RESERVED(desc, "desc", error));
    return tsli_effect_create(desc, NULL, effect, error);
}

static bool effect_is_built_in(const tsl_effect *effect) {
    return effect->gl && effect->gl->sprite == effect;
}

void tsl_effect_destroy(tsl_effect *effect) {
    if (!effect || effect_is_built_in(effect)) {
        return;
    }
    effect_unload(effect, effect->image);
    if (effect->gl) {
        *effect->link = effect->next;
        if (effect->next) {
            effect->next->link = effect->link;
        }
    }
    tsl_allocator allocator = effect->allocator;
    tsli_release(&allocator, effect, 1, sizeof *effect);
}

/* A pass that present values or this device do not suit may be one that the game never uses, so that is no fault. */
static tsl_status effect_link_every_pass(tsl_effect *effect, tsl_error *error) {
    const tsli_tfx *file = &effect->image->file;
    for (uint32_t i = 0; i < file->technique_count; i++) {
        for (uint32_t k = 0; k < file->techniques[i].pass_count; k++) {
            tsl_error problem;
            tsl_pass pass = {.effect = effect, .technique_index = i, .index = k};
            tsl_status status = tsl_effect_prepare(&pass, &problem);
            if (status == TSL_ERROR_SYSTEM || status == TSL_ERROR_MEMORY) {
                return TSLI_FAIL(error, status, "%s", problem.message);
            }
        }
    }
    return TSL_OK;
}

tsl_status tsl_effect_reload(tsl_effect *effect, const void *bytes, size_t size, tsl_error *error) {
    if (!effect) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "effect is null");
    }
    if (effect_is_built_in(effect)) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "the sprite effect cannot be reloaded");
    }
    effect_image *old = effect->image, *image;
    TSLI_TRY(effect_load(effect, bytes, size, NULL, &image, error));
    tsli_image_inherit(image, old);
    effect->image = image;
    tsl_status status = effect->gl && old->is_linked ? effect_link_every_pass(effect, error) : TSL_OK;
    effect->image = status == TSL_OK ? image : old;
    effect_unload(effect, status == TSL_OK ? old : image);
    return status;
}
