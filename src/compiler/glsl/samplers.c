/* Samplers and textures: which ones a shader reads, and in which units. */
#include "compiler/glsl/glsl.h"

#define GLSAMPLERS_UNITS 16

tsli_glsl_object tsli_glsl_resolve(tsli_glsl *g, const tsli_expr *expr) {
    if (!expr) {
        return (tsli_glsl_object){0};
    }
    if (expr->kind == TSLI_EXPR_INDEX) {
        tsli_glsl_object object = tsli_glsl_resolve(g, expr->operands[0]);
        object.element += (uint32_t)expr->operands[1]->values[0] * expr->type->components;
        return object;
    }
    if (expr->kind != TSLI_EXPR_VARIABLE) {
        tsli_fatal(g->c, TSL_ERROR_FORMAT, expr->place, "a shader can use only a sampler that is a global");
    }
    return expr->variable->storage == TSLI_PARAMETER ? tsli_glsl_about(g, expr->variable)->object
                                                     : (tsli_glsl_object){expr->variable, 0};
}

/* A lone sampler keeps its name. The two stages have different units, so they cannot share a uniform. */
static const char *glsamplers_new_name(tsli_glsl *g, const tsli_glsl_binding *binding) {
    const tsli_glsl_object objects[] = {binding->texture, binding->sampler};
    tsli_text text = {0};
    const char *own = NULL;
    for (size_t i = 0; i < TSLI_COUNT(objects); i++) {
        if (objects[i].global) {
            own = g->uniform_names[objects[i].global->parameter];
            tsli_print(g->c, &text, "%s%s", text.count ? "_" : "", own);
        }
        if (objects[i].global && objects[i].global->type->kind == TSLI_ARRAY) {
            tsli_print(g->c, &text, "_%u", objects[i].element);
        }
    }
    tsli_put(g->c, &text, g->shader->stage == TSL_STAGE_VERTEX ? "_vs" : "");
    return own && strcmp(own, text.items) == 0 ? own : tsli_glsl_claim(g, text.items, &g->shader_names);
}

const char *tsli_glsl_binding_name(tsli_glsl *g, const tsli_expr *lookup) {
    tsli_glsl_binding binding = {.dimension = lookup->dimension, .place = lookup->place, .unit = TSLI_TFX_NONE};
    binding.sampler = tsli_glsl_resolve(g, lookup->operands[TSLI_SAMPLE_SAMPLER]);
    binding.texture = tsli_glsl_resolve(g, lookup->operands[TSLI_SAMPLE_TEXTURE]);
    for (uint32_t i = 0; i < g->bindings.count; i++) {
        const tsli_glsl_binding *known = &g->bindings.items[i];
        if (tsli_glsl_same_object(known->sampler, binding.sampler) &&
            tsli_glsl_same_object(known->texture, binding.texture)) {
            if (known->dimension != binding.dimension) {
                tsli_error(g->c, lookup->place, "one shader reads '%s' as two kinds of texture", known->name);
            }
            return known->name;
        }
    }
    if (g->bindings.count == GLSAMPLERS_UNITS) {
        tsli_fatal(g->c, TSL_ERROR_LIMIT, lookup->place, "a shader reads more than %d samplers", GLSAMPLERS_UNITS);
    }
    binding.name = glsamplers_new_name(g, &binding);
    TSLI_PUSH(g->c, &g->bindings, binding);
    return binding.name;
}

static tsli_glsl_object glsamplers_owner(const tsli_glsl_binding *binding) {
    return binding->texture.global ? binding->texture : binding->sampler;
}

/* In the order of declaration, which is that of Vulkan's bindings, and of fxc's registers from Shader Model 4 on. */
static void glsamplers_sort(tsli_glsl_binding *bindings, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        tsli_glsl_binding moving = bindings[i];
        tsli_glsl_object a = glsamplers_owner(&moving);
        uint32_t at = i;
        for (; at > 0; at--) {
            tsli_glsl_object b = glsamplers_owner(&bindings[at - 1]);
            if (b.global == a.global ? b.element <= a.element : b.global->id < a.global->id) {
                break;
            }
            bindings[at] = bindings[at - 1];
        }
        bindings[at] = moving;
    }
}

/* Gives each binding the register that its texture, or its sampler, asks for. Returns the units that are then taken. */
static uint32_t glsamplers_grant(tsli_glsl *g, char bank, uint32_t taken) {
    for (uint32_t i = 0; i < g->bindings.count; i++) {
        tsli_glsl_binding *binding = &g->bindings.items[i];
        tsli_glsl_object object = bank == 't' ? binding->texture : binding->sampler;
        const tsli_register *asked = object.global ? tsli_register_for(object.global, g->shader, bank) : NULL;
        if (!asked || binding->unit != TSLI_TFX_NONE) {
            continue;
        }
        uint32_t unit = asked->number + object.element;
        if (unit >= GLSAMPLERS_UNITS) {
            tsli_error(g->c, asked->place, "the last register for a sampler is %c%d", bank, GLSAMPLERS_UNITS - 1);
        } else if (!(taken >> unit & 1)) {
            binding->unit = unit;
            taken |= 1u << unit;
        } else if (!binding->texture.global) {
            tsli_error(g->c, asked->place, "'%s' reads two samplers in register s%u", g->shader->entry->name->text,
                       unit);
        }
    }
    return taken;
}

/* The units that samplers ask for in this shader's profile, whether or not it reads them. */
static uint32_t glsamplers_reserved(tsli_glsl *g) {
    for (uint32_t i = 0; i < g->reservations.count; i++) {
        if (strcmp(g->reservations.items[i].profile, g->shader->profile) == 0) {
            return g->reservations.items[i].units;
        }
    }
    tsli_glsl_reservation reservation = {g->shader->profile, 0};
    for (uint32_t i = 0; i < g->program.parameters.count; i++) {
        const tsli_variable *sampler = g->program.parameters.items[i];
        const tsli_register *asked = tsli_register_for(sampler, g->shader, 's');
        for (uint32_t j = 0; asked && j < sampler->type->components && asked->number + j < GLSAMPLERS_UNITS; j++) {
            reservation.units |= 1u << (asked->number + j);
        }
    }
    TSLI_PUSH(g->c, &g->reservations, reservation);
    return reservation.units;
}

/* The bindings that take neighbouring units: the elements of an array of samplers, or those of an array of textures
 * with one sampler. */
static bool glsamplers_share_run(const tsli_glsl_binding *a, const tsli_glsl_binding *b) {
    return a->texture.global == b->texture.global && a->sampler.global == b->sampler.global &&
           (!a->texture.global || a->sampler.element == b->sampler.element);
}

/* A run reaches from an array's first element to the last that is read. */
static uint32_t glsamplers_run_length(const tsli_glsl *g, const tsli_glsl_binding *binding) {
    uint32_t length = 0;
    for (uint32_t i = 0; i < g->bindings.count; i++) {
        if (glsamplers_share_run(binding, &g->bindings.items[i])) {
            length = TSLI_MAX(length, glsamplers_owner(&g->bindings.items[i]).element + 1);
        }
    }
    return length;
}

/* fxc's order before Shader Model 4: longer runs first, then pairs before lone samplers, then as the samplers are
 * declared. */
static bool glsamplers_precedes(const tsli_glsl *g, const tsli_glsl_binding *a, const tsli_glsl_binding *b) {
    uint32_t a_length = glsamplers_run_length(g, a), b_length = glsamplers_run_length(g, b);
    if (a_length != b_length || !a->texture.global != !b->texture.global) {
        return a_length != b_length ? a_length > b_length : a->texture.global != NULL;
    }
    if (!a->sampler.global || !b->sampler.global) {
        return false;
    }
    return a->sampler.global == b->sampler.global ? a->texture.global && a->sampler.element < b->sampler.element
                                                  : a->sampler.global->id < b->sampler.global->id;
}

/* The first of `length` neighbouring units that are not among `avoided`, or TSLI_TFX_NONE. */
static uint32_t glsamplers_free_run(uint32_t avoided, uint32_t length) {
    for (uint32_t first = 0; length <= GLSAMPLERS_UNITS && first <= GLSAMPLERS_UNITS - length; first++) {
        if ((avoided >> first & ((1u << length) - 1)) == 0) {
            return first;
        }
    }
    return TSLI_TFX_NONE;
}

/* Hands out runs in fxc's order for as long as they fit. Returns the units that the runs cover. */
static uint32_t glsamplers_grant_runs(tsli_glsl *g, uint32_t avoided) {
    for (uint32_t covered = 0;;) {
        const tsli_glsl_binding *next = NULL;
        for (uint32_t i = 0; i < g->bindings.count; i++) {
            const tsli_glsl_binding *binding = &g->bindings.items[i];
            next = binding->unit == TSLI_TFX_NONE && (!next || glsamplers_precedes(g, binding, next)) ? binding : next;
        }
        uint32_t length = next ? glsamplers_run_length(g, next) : 0;
        uint32_t first = next ? glsamplers_free_run(avoided | covered, length) : TSLI_TFX_NONE;
        if (first == TSLI_TFX_NONE) {
            return covered;
        }
        covered |= ((1u << length) - 1) << first;
        for (uint32_t i = 0; i < g->bindings.count; i++) {
            tsli_glsl_binding *binding = &g->bindings.items[i];
            if (binding->unit == TSLI_TFX_NONE && glsamplers_share_run(binding, next)) {
                binding->unit = first + glsamplers_owner(binding).element;
            }
        }
    }
}

/* As in fxc, a sampler without a register keeps clear of those that others ask for, while there are any left. */
static void glsamplers_assign_units(tsli_glsl *g) {
    uint32_t reserved = glsamplers_reserved(g), taken = glsamplers_grant(g, 's', glsamplers_grant(g, 't', 0));
    if (tsli_is_before_model_4(g->shader)) {
        reserved |= glsamplers_grant_runs(g, taken | reserved);
    }
    for (uint32_t i = 0; i < g->bindings.count; i++) {
        taken |= g->bindings.items[i].unit != TSLI_TFX_NONE ? 1u << g->bindings.items[i].unit : 0;
    }
    for (uint32_t i = 0; i < g->bindings.count; i++) {
        tsli_glsl_binding *binding = &g->bindings.items[i];
        if (binding->unit == TSLI_TFX_NONE) {
            uint32_t unit = glsamplers_free_run(taken | reserved, 1);
            binding->unit = unit != TSLI_TFX_NONE ? unit : glsamplers_free_run(taken, 1);
            taken |= 1u << binding->unit;
        }
    }
}

static tsli_tfx_reference glsamplers_reference(const tsli_glsl *g, tsli_glsl_object object) {
    return (tsli_tfx_reference){object.global ? g->parameters[object.global->parameter] : TSLI_TFX_NONE,
                                object.element};
}

void tsli_glsl_bindings(tsli_glsl *g, tsli_tfx_shader *shader, tsli_text *opengl, tsli_text *vulkan) {
    static const char *const types[] = {[TSLI_2D] = "sampler2D",
                                        [TSLI_3D] = "sampler3D",
                                        [TSLI_CUBE] = "samplerCube",
                                        [TSLI_2D_ARRAY] = "sampler2DArray"};
    glsamplers_sort(g->bindings.items, g->bindings.count);
    glsamplers_assign_units(g);
    tsli_tfx_binding *bindings = TSLI_NEW(g->c, tsli_tfx_binding, g->bindings.count);
    bool is_vertex = shader->stage == TSL_STAGE_VERTEX;
    for (uint32_t i = 0; i < g->bindings.count; i++) {
        const tsli_glsl_binding *binding = &g->bindings.items[i];
        bindings[i] = (tsli_tfx_binding){.name = binding->name,
                                         .sampler = glsamplers_reference(g, binding->sampler),
                                         .texture = glsamplers_reference(g, binding->texture),
                                         .dimension = binding->dimension,
                                         .unit = binding->unit + (is_vertex ? TSLI_TFX_VERTEX_UNIT : 0)};
        const char *type = types[binding->dimension];
        tsli_print(g->c, opengl, "uniform highp %s %s;\n", type, binding->name);
        tsli_print(g->c, vulkan, "layout(set = %d, binding = %u) uniform %s %s;\n", is_vertex ? 0 : 2, i, type,
                   binding->name);
    }
    shader->bindings = bindings;
    shader->binding_count = g->bindings.count;
}
