#include <tassel/effect.h>

#include "effect_fx.h" /* from tassel_add_effects(game effect.fx) in CMake */

#include <stdio.h>

int main(void) {
    tsl_effect *glow;
    tsl_error error;
    if (tsl_effect_create(&(tsl_effect_desc){.bytes = effect_gl330, .size = sizeof effect_gl330}, &glow, &error) !=
        TSL_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    tsl_parameter strength;
    if (tsl_effect_require(glow, "Strength", &strength, &error) != TSL_OK) {
        fprintf(stderr, "%s\n", error.message);
        tsl_effect_destroy(glow);
        return 1;
    }
    tsl_effect_set_float(glow, strength, 2.5f);

    /* What an editor would show. */
    const tsl_effect_info *info = tsl_effect_reflect(glow);
    for (uint32_t i = 0; i < info->parameter_count; i++) {
        const tsl_effect_variable *it = &info->parameters[i];
        float first;
        if (it->annotation_count > 0 &&
            tsl_effect_get_floats(glow, tsl_effect_find(glow, it->name), &first, 1) == TSL_OK) {
            printf("%s: %s %s starts with %g\n", it->annotations[0].strings[0], it->type_name, it->name, (double)first);
        }
    }
    const tsl_effect_pass *pass = &tsl_effect_find_technique(glow, "Glow")->passes[0];
    for (uint32_t i = 0; i < pass->state_count; i++) {
        printf("%s = %s\n", pass->states[i].name, pass->states[i].text);
    }
    tsl_effect_destroy(glow);
    return 0;
}
