/* Finding parameters, and setting and getting their values. */
#include "effect/gl.h"

#include "core/error.h"
#include "core/maths.h"
#include "core/text.h"
#include "state/stack.h"

#define VALUES_SUBSCRIPTS TSLI_COUNT(((tsl_parameter *)NULL)->subscripts)

uint32_t tsli_convert_word(uint32_t word, tsli_tfx_kind from, tsli_tfx_kind to) {
    tsl_state_value value = {.u = word};
    if (to == TSLI_TFX_BOOL) {
        return from == TSLI_TFX_FLOAT ? value.f != 0 : word != 0;
    }
    if ((from == TSLI_TFX_FLOAT) == (to == TSLI_TFX_FLOAT)) {
        return word;
    }
    if (to == TSLI_TFX_FLOAT) {
        return tsli_float_bits(from == TSLI_TFX_INT ? (float)value.i : (float)value.u);
    }
    double number = isnan(value.f) ? 0 : (double)value.f;
    return to == TSLI_TFX_INT ? (uint32_t)(int32_t)tsli_clamp(number, INT32_MIN, INT32_MAX)
                              : (uint32_t)tsli_clamp(number, 0, UINT32_MAX);
}

/* ---- Finding ---- */

/* A handle keeps each subscript plus one, at the place that its node's `arrays` gives. */
static uint32_t values_subscript(const tsl_parameter *parameter, uint32_t place) {
    return place < VALUES_SUBSCRIPTS ? parameter->subscripts[place] : 0;
}

typedef struct values_run {
    const effect_node *node; /* null if the handle is stale */
    uint32_t first, count;
} values_run;

static values_run values_locate(const effect_image *image, tsl_parameter parameter) {
    const effect_node *leaf = tsli_image_node(image, parameter.id);
    if (!leaf || values_subscript(&parameter, leaf->arrays + (leaf->variable->elements > 0)) != 0) {
        return (values_run){0};
    }
    values_run run = {leaf, 0, leaf->stride};
    for (const effect_node *node = leaf; node; node = node->parent) {
        uint32_t elements = node->variable->elements, subscript = values_subscript(&parameter, node->arrays);
        run.first += node->offset;
        if (elements == 0) {
            continue;
        }
        if (subscript == 0 && node == leaf) {
            run.count *= elements;
        } else if (subscript == 0 || subscript > elements) {
            return (values_run){0};
        } else {
            run.first += (subscript - 1) * node->stride;
        }
    }
    return run;
}

/* Reads "[digits]" into the handle. Returns what follows, or null. */
static const char *values_read_subscript(const char *text, const effect_node *node, tsl_parameter *parameter) {
    const char *digits = ++text;
    uint32_t index = 0;
    for (; *text >= '0' && *text <= '9' && index < UINT16_MAX; text++) {
        index = index * 10 + (uint32_t)(*text - '0');
    }
    if (text == digits || *text != ']' || index >= TSLI_MIN(node->variable->elements, UINT16_MAX) ||
        node->arrays >= VALUES_SUBSCRIPTS) {
        return NULL;
    }
    parameter->subscripts[node->arrays] = (uint16_t)(index + 1);
    return text + 1;
}

tsl_parameter tsl_effect_find(const tsl_effect *effect, const char *path) {
    tsl_parameter parameter = {0};
    while (effect && path) {
        size_t length = strcspn(path, ".[");
        /* A struct with samplers in it is split into parameters that have whole paths for names. */
        while (parameter.id == 0 && path[length] != '\0' &&
               !tsli_image_node(effect->image, tsli_node_id(0, path, length))) {
            length += 1 + strcspn(path + length + 1, ".[");
        }
        parameter.id = tsli_node_id(parameter.id, path, length);
        const effect_node *node = tsli_image_node(effect->image, parameter.id);
        path = node ? path + length : NULL;
        if (path && *path == '[') {
            path = values_read_subscript(path, node, &parameter);
        }
        if (path && *path == '\0' && values_locate(effect->image, parameter).node) {
            return parameter;
        }
        path = path && *path == '.' ? path + 1 : NULL;
    }
    return (tsl_parameter){0};
}

/* The parameter that the first name of a path is most likely a slip for, or null. */
static const char *values_nearest(const tsl_effect_info *info, const char *path) {
    char name[TSLI_LONGEST_SPELLING + 1] = "";
    memcpy(name, path, TSLI_MIN(strcspn(path, ".["), TSLI_LONGEST_SPELLING));
    const char *nearest = NULL;
    int best = 2 + (int)strlen(name) / 4;
    for (uint32_t i = 0; i < info->parameter_count; i++) {
        if (strcmp(name, info->parameters[i].name) == 0) {
            return NULL; /* The mistake is further along the path. */
        }
        int distance = tsli_spelling_distance(name, info->parameters[i].name);
        if (distance < best) {
            best = distance;
            nearest = info->parameters[i].name;
        }
    }
    return nearest;
}

tsl_status tsl_effect_require(const tsl_effect *effect, const char *path, tsl_parameter *parameter, tsl_error *error) {
    if (!effect || !path || !parameter) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "effect, path and parameter must not be null");
    }
    tsl_parameter found = tsl_effect_find(effect, path);
    if (found.id != 0) {
        *parameter = found;
        return TSL_OK;
    }
    const char *nearest = values_nearest(&effect->image->info, path);
    return nearest ? TSLI_FAIL(error, TSL_ERROR_NOT_FOUND, "the effect has no parameter '%s'; did you mean '%s'?", path,
                               nearest)
                   : TSLI_FAIL(error, TSL_ERROR_NOT_FOUND, "the effect has no parameter '%s'", path);
}

tsl_parameter tsl_effect_find_semantic(const tsl_effect *effect, const char *semantic) {
    const tsl_effect_info *info = tsl_effect_reflect(effect);
    for (uint32_t i = 0; semantic && *semantic && i < info->parameter_count; i++) {
        if (tsli_same_word(info->parameters[i].semantic, semantic)) {
            return tsl_effect_find(effect, info->parameters[i].name);
        }
    }
    return (tsl_parameter){0};
}

const tsl_effect_variable *tsl_effect_describe(const tsl_effect *effect, tsl_parameter parameter) {
    const effect_node *node = effect ? values_locate(effect->image, parameter).node : NULL;
    return node ? node->variable : NULL;
}

/* ---- Refusing ---- */

typedef enum values_unit { VALUES_NUMBER, VALUES_MATRIX, VALUES_TEXTURE } values_unit;

/* One that is a member of a struct has no word, since no shader can read it. */
static bool values_holds_textures(const effect_node *node) {
    return tfx_takes_texture((tsli_tfx_kind)node->variable->kind) && node->stride == 1;
}

/* How many of the unit a run that is not stale has. */
static size_t values_room(values_run run, values_unit unit) {
    tsl_effect_kind kind = run.node->variable->kind;
    switch (unit) {
    case VALUES_NUMBER:
        return kind <= TSL_KIND_STRUCT ? run.count : 0;
    case VALUES_MATRIX:
        return kind < TSL_KIND_STRUCT ? run.count / run.node->stride : 0;
    default:
        return values_holds_textures(run.node);
    }
}

/* Returns a setter's failure. It has no tsl_error, so the stack's debug callback hears the cause. */
static tsl_status values_refuse(const tsl_effect *effect, tsl_parameter parameter, values_run run, values_unit unit,
                                size_t count) {
    static const char *const words[][2] = {{"number", "numbers"}, {"matrix", "matrices"}, {"texture", "textures"}};
    tsl_status status = run.node ? TSL_ERROR_ARGUMENT : TSL_ERROR_STALE;
    if (!effect->gl || !effect->gl->stack->debug) {
        return status;
    }
    if (!run.node) {
        return tsli_state_refuse(effect->gl->stack, status,
                                 parameter.id == 0
                                     ? "a parameter to set is null: the effect had no such path or semantic"
                                     : "a parameter to set is gone, or is of another effect");
    }
    const tsl_effect_variable *it = run.node->variable;
    size_t room = values_room(run, unit);
    tsl_error problem;
    if (room == 0) {
        tsli_describe(&problem, status, 0, 0, "'%s' is a %s, which takes no %s", it->name, it->type_name,
                      words[unit][0]);
    } else if (count > room) {
        tsli_describe(&problem, status, 0, 0, "'%s' has room for %zu %s, not %zu", it->name, room,
                      words[unit][room > 1], count);
    } else {
        tsli_describe(&problem, status, 0, 0, "the values for '%s' are null", it->name);
    }
    return tsli_state_report(effect->gl->stack, &problem, NULL);
}

/* ---- Numbers ---- */

static tsl_status values_open(const effect_image *image, tsl_parameter parameter, const void *values, size_t count,
                              values_run *run) {
    *run = values_locate(image, parameter);
    if (!run->node) {
        return TSL_ERROR_STALE;
    }
    bool fits = run->node->variable->kind <= TSL_KIND_STRUCT && count <= run->count && (values || count == 0);
    return fits ? TSL_OK : TSL_ERROR_ARGUMENT;
}

static void values_store(effect_image *image, size_t at, const void *values, size_t count, tsli_tfx_kind kind) {
    memcpy(image->words + at, values, count * sizeof *image->words);
    memset(image->were_set + at, true, count * sizeof *image->were_set);
    for (size_t i = at; i < at + count; i++) {
        if (image->kinds[i] != kind) {
            image->words[i] = tsli_convert_word(image->words[i], kind, image->kinds[i]);
        }
    }
}

static tsl_status values_set(tsl_effect *effect, tsl_parameter parameter, const void *values, size_t count,
                             tsli_tfx_kind kind) {
    if (!effect) {
        return TSL_ERROR_ARGUMENT;
    }
    values_run run;
    if (TSLI_UNLIKELY(values_open(effect->image, parameter, values, count, &run) != TSL_OK)) {
        return values_refuse(effect, parameter, run, VALUES_NUMBER, count);
    }
    if (count > 0) {
        values_store(effect->image, run.first, values, count, kind);
    }
    return TSL_OK;
}

static tsl_status values_get(const tsl_effect *effect, tsl_parameter parameter, void *values, size_t count,
                             tsli_tfx_kind kind) {
    if (!effect) {
        return TSL_ERROR_ARGUMENT;
    }
    const effect_image *image = effect->image;
    values_run run;
    TSLI_TRY(values_open(image, parameter, values, count, &run));
    for (size_t i = 0; i < count; i++) {
        uint32_t word = tsli_convert_word(image->words[run.first + i], image->kinds[run.first + i], kind);
        memcpy((char *)values + i * sizeof word, &word, sizeof word);
    }
    return TSL_OK;
}

tsl_status tsl_effect_set_floats(tsl_effect *effect, tsl_parameter parameter, const float *values, size_t count) {
    return values_set(effect, parameter, values, count, TSLI_TFX_FLOAT);
}

tsl_status tsl_effect_set_ints(tsl_effect *effect, tsl_parameter parameter, const int32_t *values, size_t count) {
    return values_set(effect, parameter, values, count, TSLI_TFX_INT);
}

tsl_status tsl_effect_get_floats(const tsl_effect *effect, tsl_parameter parameter, float *values, size_t count) {
    return values_get(effect, parameter, values, count, TSLI_TFX_FLOAT);
}

tsl_status tsl_effect_get_ints(const tsl_effect *effect, tsl_parameter parameter, int32_t *values, size_t count) {
    return values_get(effect, parameter, values, count, TSLI_TFX_INT);
}

tsl_status tsl_effect_set_float(tsl_effect *effect, tsl_parameter parameter, float value) {
    return tsl_effect_set_floats(effect, parameter, &value, 1);
}

tsl_status tsl_effect_set_int(tsl_effect *effect, tsl_parameter parameter, int32_t value) {
    return tsl_effect_set_ints(effect, parameter, &value, 1);
}

tsl_status tsl_effect_set_bool(tsl_effect *effect, tsl_parameter parameter, bool value) {
    return tsl_effect_set_int(effect, parameter, value);
}

tsl_status tsl_effect_set_matrices(tsl_effect *effect, tsl_parameter parameter, const float *values, size_t count) {
    if (!effect) {
        return TSL_ERROR_ARGUMENT;
    }
    values_run run;
    if (values_open(effect->image, parameter, values, count, &run) != TSL_OK ||
        run.node->variable->kind == TSL_KIND_STRUCT || count > values_room(run, VALUES_MATRIX)) {
        return values_refuse(effect, parameter, run, VALUES_MATRIX, count);
    }
    const tsl_effect_variable *variable = run.node->variable;
    for (size_t i = 0; i < count; i++) {
        for (size_t row = 0; row < variable->rows; row++) {
            values_store(effect->image, run.first + (i * variable->rows + row) * variable->columns,
                         values + (i * 4 + row) * 4, variable->columns, TSLI_TFX_FLOAT);
        }
    }
    return TSL_OK;
}

/* ---- Textures ---- */

tsl_status tsl_effect_set_texture(tsl_effect *effect, tsl_parameter parameter, uint32_t texture) {
    if (!effect) {
        return TSL_ERROR_ARGUMENT;
    }
    values_run run = values_locate(effect->image, parameter);
    if (!run.node || !values_holds_textures(run.node)) {
        return values_refuse(effect, parameter, run, VALUES_TEXTURE, 1);
    }
    effect->image->words[run.first] = texture;
    return TSL_OK;
}

/* ---- Reloading ---- */

/* The same path in the new image and the old. */
typedef struct values_pair {
    const effect_node *to, *from;
    uint32_t to_word, from_word;
} values_pair;

static void values_inherit_element(effect_image *image, const effect_image *old, const values_pair *leaf, uint32_t to,
                                   uint32_t from) {
    const tsl_effect_variable *now = leaf->to->variable, *then = leaf->from->variable;
    if (values_holds_textures(leaf->to)) {
        image->words[to] = old->words[from];
        return;
    }
    for (uint32_t row = 0; row < TSLI_MIN(now->rows, then->rows); row++) {
        for (uint32_t column = 0; column < TSLI_MIN(now->columns, then->columns); column++) {
            uint32_t source = from + row * then->columns + column;
            if (old->were_set[source]) {
                values_store(image, to + row * now->columns + column, &old->words[source], 1, old->kinds[source]);
            }
        }
    }
}

/* Climbs from a leaf to its parameter, through each element that both have of every array on the way. */
static void values_inherit_up(effect_image *image, const effect_image *old, const values_pair *leaf, values_pair at) {
    if (!at.to || !at.from) {
        if (!at.to && !at.from) {
            values_inherit_element(image, old, leaf, at.to_word, at.from_word);
        }
        return;
    }
    uint32_t shared = TSLI_MIN(at.to->variable->elements, at.from->variable->elements);
    for (uint32_t i = 0; i < TSLI_MAX(shared, 1); i++) {
        values_pair above = {at.to->parent, at.from->parent, at.to_word + at.to->offset + i * at.to->stride,
                             at.from_word + at.from->offset + i * at.from->stride};
        values_inherit_up(image, old, leaf, above);
    }
}

void tsli_image_inherit(effect_image *image, const effect_image *old) {
    for (size_t i = 0; i <= image->node_mask; i++) {
        values_pair leaf = {.to = &image->nodes[i], .from = tsli_image_node(old, image->nodes[i].id)};
        if (!leaf.from) {
            continue;
        }
        bool are_numbers = leaf.to->variable->kind <= TSL_KIND_FLOAT && leaf.from->variable->kind <= TSL_KIND_FLOAT;
        if (are_numbers || (values_holds_textures(leaf.to) && values_holds_textures(leaf.from))) {
            values_inherit_up(image, old, &leaf, leaf);
        }
    }
}
