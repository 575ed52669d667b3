/* Varyings that MojoShader cannot link, because it takes their semantics for those of the fixed pipeline. In Shader
 * Model 3 a varying's semantic is only a name, so both shaders of a pass call such a one by a spare TEXCOORD. */
#include "compiler/d3d9/effect.h"

#define VARYINGS_TEXCOORDS 16

bool tsli_fna_cannot_link(const tsli_variable *varying) {
    tsli_usage usage = varying->usage;
    if (varying->storage == TSLI_OUTPUT) {
        return varying->width > 1 && (usage == TSLI_USAGE_FOG || (usage == TSLI_USAGE_PSIZE && varying->usage_index));
    }
    return usage == TSLI_USAGE_FOG || usage == TSLI_USAGE_DEPTH || usage == TSLI_USAGE_PSIZE;
}

static tsli_variables varyings_of(const tsli_shader *shader) {
    return shader->stage == TSL_STAGE_PIXEL ? shader->inputs : shader->outputs;
}

static bool varyings_has(tsli_shaders shaders, const tsli_name *semantic) {
    for (uint32_t i = 0; i < shaders.count; i++) {
        tsli_variables varyings = varyings_of(shaders.items[i]);
        if (tsli_find_port(&varyings, semantic)) {
            return true;
        }
    }
    return false;
}

/* Whether a pass may draw with a vertex shader of Shader Model 2 and a pixel shader of 3. Only a source that asks for
 * ps_3_0 does so, since a pixel shader that is raised takes its vertex shader along. */
static bool varyings_mixes_models(tsli_shaders vertex, tsli_shaders pixel) {
    bool has_old = false, has_new = false;
    for (uint32_t i = 0; i < vertex.count; i++) {
        has_old |= !tsli_asks_for_model_3(vertex.items[i]);
    }
    for (uint32_t i = 0; i < pixel.count; i++) {
        has_new |= pixel.items[i]->major == 3;
    }
    return has_old && has_new;
}

/* A varying keeps its semantic if some pass exchanges it with a shader that would not follow: one of another effect,
 * or of Shader Model 2. `shaders` is room for two lists. */
static bool varyings_may_rename(tsli_compiler *c, tsli_passes passes, const tsli_name *semantic,
                                tsli_shaders shaders[2]) {
    tsli_shaders *vertex = &shaders[TSL_STAGE_VERTEX], *pixel = &shaders[TSL_STAGE_PIXEL];
    for (uint32_t i = 0; i < passes.count; i++) {
        tsli_list_shaders(c, passes.items[i], TSL_STAGE_VERTEX, vertex);
        tsli_list_shaders(c, passes.items[i], TSL_STAGE_PIXEL, pixel);
        if ((vertex->count == 0 || pixel->count == 0 || varyings_mixes_models(*vertex, *pixel)) &&
            (varyings_has(*vertex, semantic) || varyings_has(*pixel, semantic))) {
            return false;
        }
    }
    return true;
}

const tsli_alias *tsli_alias_of(tsli_aliases aliases, const tsli_name *semantic) {
    for (uint32_t i = 0; i < aliases.count; i++) {
        if (aliases.items[i].semantic == semantic) {
            return &aliases.items[i];
        }
    }
    return NULL;
}

/* Lists each semantic that needs an alias, and marks the TEXCOORDs that the source uses. */
static tsli_aliases varyings_survey(tsli_compiler *c, const tsli_program *program, bool is_taken[VARYINGS_TEXCOORDS]) {
    tsli_aliases wanted = {0};
    for (uint32_t i = 0; i < program->shaders.count; i++) {
        tsli_variables varyings = varyings_of(program->shaders.items[i]);
        for (uint32_t k = 0; k < varyings.count; k++) {
            const tsli_variable *varying = varyings.items[k];
            /* PSIZE0 keeps its name, by which it sets the size of a point. */
            if (varying->usage_index >= VARYINGS_TEXCOORDS ||
                (varying->usage == TSLI_USAGE_PSIZE && !varying->usage_index)) {
                continue;
            }
            is_taken[varying->usage_index] |= varying->usage == TSLI_USAGE_TEXCOORD;
            if (tsli_fna_cannot_link(varying) && !tsli_alias_of(wanted, varying->name)) {
                TSLI_PUSH(c, &wanted, (tsli_alias){.semantic = varying->name});
            }
        }
    }
    return wanted;
}

tsli_aliases tsli_alias_varyings(tsli_compiler *c, const tsli_program *program) {
    bool is_taken[VARYINGS_TEXCOORDS] = {false};
    tsli_aliases wanted = varyings_survey(c, program, is_taken), aliases = {0};
    tsli_passes passes = tsli_all_passes(c, program);
    tsli_shaders shaders[2] = {{0}};
    uint32_t spare = VARYINGS_TEXCOORDS;
    for (uint32_t i = 0; i < wanted.count; i++) {
        while (spare > 0 && is_taken[spare - 1]) {
            spare--;
        }
        if (spare > 0 && varyings_may_rename(c, passes, wanted.items[i].semantic, shaders)) {
            tsli_alias alias = {wanted.items[i].semantic, --spare};
            TSLI_PUSH(c, &aliases, alias);
        }
    }
    return aliases;
}
