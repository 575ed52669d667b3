/* The fx_2_0 container. It has a pool of types, values and names; the parameters and techniques, which point into that;
 * the content of objects; and last the states that are more than a constant. */
#include "compiler/bytecode/binary.h"

#define FXB_NONE UINT32_MAX
#define FXB_SHARED 1 /* a parameter's flag */

/* The bytes that a record takes at least. */
enum { FXB_TYPE = 20, FXB_STATE = 16, FXB_ANNOTATION = 8, FXB_PARAMETER = 16, FXB_PASS = 12, FXB_TECHNIQUE = 12 };

/* What the data of a state is. */
enum { FXB_CODE, FXB_PATH, FXB_ARRAY_AND_INDEX };

typedef struct fxb_reader {
    tsli_compiler *c;
    tsli_cursor pool;
    tsli_bc_effect *effect;
} fxb_reader;

static tsli_bc_states fxb_read_states(fxb_reader *r, tsli_cursor *cursor, uint32_t count, uint32_t depth);

/* Takes the count of a list whose records start at once. */
static uint32_t fxb_count(tsli_cursor *cursor, uint32_t size) {
    uint32_t count = tsli_cursor_word(cursor);
    return tsli_cursor_fit(cursor, count, size);
}

static uint32_t fxb_index(tsli_cursor *cursor, uint32_t count, const char *what) {
    return tsli_cursor_bounded(cursor, 4, count == 0, count ? count - 1 : 0, what);
}

static const char *fxb_read_name(fxb_reader *r, tsli_cursor *cursor) {
    tsli_cursor place = tsli_cursor_follow(cursor, &r->pool);
    uint32_t size = tsli_cursor_word(&place);
    tsli_cursor text = tsli_cursor_take(&place, size, NULL);
    return tsli_cursor_text(&text);
}

/* ---- Values ---- */

static void fxb_read_type(fxb_reader *r, tsli_cursor *cursor, tsli_bc_type *type, uint32_t depth) {
    type->base = tsli_cursor_bounded(cursor, 4, 0, TSLI_D3D_TYPE_VERTEX_SHADER, "a type");
    type->shape = tsli_cursor_bounded(cursor, 4, 0, TSLI_D3D_CLASS_STRUCT, "a class");
    tsli_bc_check_type(cursor, type, depth);
    type->name = fxb_read_name(r, cursor);
    type->semantic = fxb_read_name(r, cursor);
    type->elements = tsli_cursor_word(cursor);
    if (tsli_bc_is_number(type)) {
        bool is_vector = type->shape == TSLI_D3D_CLASS_VECTOR; /* which alone has its columns first */
        uint32_t first = tsli_cursor_bounded(cursor, 4, 1, 4, "a number of rows or columns");
        uint32_t second = tsli_cursor_bounded(cursor, 4, 1, 4, "a number of rows or columns");
        type->rows = is_vector ? second : first;
        type->columns = is_vector ? first : second;
    } else if (type->shape == TSLI_D3D_CLASS_STRUCT) {
        type->member_count = fxb_count(cursor, FXB_TYPE);
        tsli_bc_type *members = TSLI_NEW(r->c, tsli_bc_type, type->member_count);
        for (uint32_t i = 0; i < type->member_count; i++) {
            fxb_read_type(r, cursor, &members[i], depth + 1);
        }
        type->members = members;
    }
}

static tsli_bc_object *fxb_read_object(fxb_reader *r, tsli_cursor *cursor, uint32_t base) {
    tsli_bc_object *object = &r->effect->objects[fxb_index(cursor, r->effect->object_count, "an object's number")];
    if (object->base != TSLI_D3D_TYPE_VOID && object->base != base) {
        /* Our null shaders share the object of a texture. It stays a texture, so it has no content to disagree on. */
        if (object->base == TSLI_D3D_TYPE_STRING || base == TSLI_D3D_TYPE_STRING) {
            tsli_cursor_fail(cursor, cursor->at - 4, "an object has two types");
        }
        base = TSLI_D3D_TYPE_TEXTURE;
    }
    object->base = base;
    object->uses++;
    return object;
}

static void fxb_read_data(fxb_reader *r, tsli_cursor *cursor, const tsli_bc_type *type, tsli_bc_value *value,
                          uint32_t depth) {
    for (uint32_t element = 0; element < tsli_bc_element_count(type); element++) {
        tsli_cursor_spend(cursor, 4);
        for (uint32_t i = 0; i < type->member_count; i++) {
            fxb_read_data(r, cursor, &type->members[i], value, depth + 1);
        }
        for (uint32_t i = 0; i < type->rows * type->columns; i++) {
            TSLI_PUSH(r->c, &value->numbers, tsli_cursor_word(cursor));
        }
        if (tsli_bc_is_sampler(type)) {
            uint32_t count = tsli_cursor_word(cursor);
            TSLI_PUSH(r->c, &value->samplers, fxb_read_states(r, cursor, count, depth + 1));
        } else if (type->shape == TSLI_D3D_CLASS_OBJECT) {
            TSLI_PUSH(r->c, &value->objects, fxb_read_object(r, cursor, type->base));
        }
    }
}

/* Takes the offsets of a type and of its data. */
static void fxb_read_value(fxb_reader *r, tsli_cursor *cursor, tsli_bc_value *value, uint32_t depth) {
    tsli_cursor type = tsli_cursor_follow(cursor, &r->pool);
    tsli_cursor data = tsli_cursor_follow(cursor, &r->pool);
    fxb_read_type(r, &type, &value->type, depth);
    fxb_read_data(r, &data, &value->type, value, depth);
}

static tsli_bc_states fxb_read_states(fxb_reader *r, tsli_cursor *cursor, uint32_t count, uint32_t depth) {
    tsli_bc_states states = {TSLI_NEW(r->c, tsli_bc_state, tsli_cursor_fit(cursor, count, FXB_STATE)), count};
    for (uint32_t i = 0; i < count; i++) {
        tsli_bc_state *state = &states.items[i];
        uint32_t at = cursor->at;
        state->what = tsli_fx_state_by_number(tsli_cursor_word(cursor));
        if (!state->what) {
            tsli_cursor_fail(cursor, at, "there is no such state");
        }
        state->index = tsli_cursor_word(cursor);
        fxb_read_value(r, cursor, &state->value, depth);
    }
    return states;
}

static tsli_bc_values fxb_read_annotations(fxb_reader *r, tsli_cursor *cursor, uint32_t count) {
    tsli_bc_values list = {TSLI_NEW(r->c, tsli_bc_value, tsli_cursor_fit(cursor, count, FXB_ANNOTATION)), count};
    for (uint32_t i = 0; i < count; i++) {
        fxb_read_value(r, cursor, &list.items[i], 0);
    }
    return list;
}

/* ---- Parameters and techniques ---- */

/* A name's keyword is 1 more than the index of its parameter. */
static void fxb_read_parameters(fxb_reader *r, tsli_cursor *cursor, uint32_t count) {
    cursor->part = "the parameters";
    tsli_bc_value *parameters = TSLI_NEW(r->c, tsli_bc_value, tsli_cursor_fit(cursor, count, FXB_PARAMETER));
    for (uint32_t i = 0; i < count; i++) {
        tsli_bc_value *parameter = &parameters[i];
        fxb_read_value(r, cursor, parameter, 0);
        parameter->is_shared = tsli_cursor_word(cursor) & FXB_SHARED;
        uint32_t annotation_count = tsli_cursor_word(cursor);
        parameter->annotations = fxb_read_annotations(r, cursor, annotation_count);
        tsli_intern(r->c, parameter->type.name, strlen(parameter->type.name))->keyword = i + 1;
    }
    r->effect->parameters = (tsli_bc_values){parameters, count};
}

static void fxb_read_technique(fxb_reader *r, tsli_cursor *cursor, tsli_bc_technique *technique) {
    technique->name = fxb_read_name(r, cursor);
    uint32_t annotation_count = tsli_cursor_word(cursor);
    technique->pass_count = fxb_count(cursor, FXB_PASS);
    technique->annotations = fxb_read_annotations(r, cursor, annotation_count);
    technique->passes = TSLI_NEW(r->c, tsli_bc_pass, technique->pass_count);
    for (uint32_t i = 0; i < technique->pass_count; i++) {
        tsli_bc_pass *pass = &technique->passes[i];
        pass->name = fxb_read_name(r, cursor);
        annotation_count = tsli_cursor_word(cursor);
        uint32_t state_count = tsli_cursor_word(cursor);
        pass->annotations = fxb_read_annotations(r, cursor, annotation_count);
        pass->states = fxb_read_states(r, cursor, state_count, 0);
    }
}

/* ---- What follows them ---- */

static void fxb_read_content(tsli_bc_object *object, tsli_cursor data) {
    for (uint32_t i = 1; i < object->uses; i++) {
        tsli_cursor_spend(&data, 1 + data.end - data.at); /* each use shows it again */
    }
    if (object->base == TSLI_D3D_TYPE_STRING) {
        object->text = tsli_cursor_text(&data);
    } else if (object->base >= TSLI_D3D_TYPE_PIXEL_SHADER && data.at < data.end) {
        object->shader = tsli_bc_read_shader(data);
        if ((object->shader->cost.stage == TSL_STAGE_PIXEL) != (object->base == TSLI_D3D_TYPE_PIXEL_SHADER)) {
            tsli_cursor_fail(&data, data.at, "a shader is of the wrong stage");
        }
    }
}

/* Takes the four words that say which state some data is for. */
static tsli_bc_state *fxb_find_state(fxb_reader *r, tsli_cursor *cursor) {
    const tsli_bc_effect *effect = r->effect;
    const tsli_bc_states *states;
    tsli_cursor again = *cursor;
    if (tsli_cursor_word(cursor) == FXB_NONE) {
        const tsli_bc_value *sampler =
            &effect->parameters.items[fxb_index(cursor, effect->parameters.count, "a parameter's number")];
        uint32_t element = tsli_cursor_word(cursor);
        element = sampler->type.elements ? element : 0;
        if (element >= sampler->samplers.count) {
            tsli_cursor_fail(cursor, again.at, "there is no such sampler");
        }
        states = &sampler->samplers.items[element];
    } else {
        const tsli_bc_technique *technique =
            &effect->techniques[fxb_index(&again, effect->technique_count, "a technique's number")];
        states = &technique->passes[fxb_index(cursor, technique->pass_count, "a pass's number")].states;
        tsli_cursor_word(cursor);
    }
    return &states->items[fxb_index(cursor, states->count, "a state's number")];
}

static void fxb_read_path(fxb_reader *r, tsli_cursor data, tsli_bc_state *state) {
    uint32_t at = data.at;
    state->path = tsli_cursor_text(&data);
    const char *rest = state->path + strcspn(state->path, "[.@");
    uint32_t number = tsli_intern(r->c, state->path, (size_t)(rest - state->path))->keyword;
    state->parameter = number ? &r->effect->parameters.items[number - 1] : NULL;
    uint64_t element = 0;
    for (const char *digit = rest + 1; *rest == '[' && *digit >= '0' && *digit <= '9' && element < FXB_NONE; digit++) {
        element = 10 * element + (uint64_t)(*digit - '0');
    }
    if (!state->parameter || element >= tsli_bc_element_count(&state->parameter->type)) {
        tsli_cursor_fail(&data, at, "a state names a parameter that is not there");
    }
    state->element = (uint32_t)element;
    tsli_cursor_spend(&data, state->parameter->objects.count); /* a pass that picks from an array lists all of it */
}

static void fxb_read_state_data(fxb_reader *r, tsli_cursor *cursor) {
    tsli_bc_state *state = fxb_find_state(r, cursor);
    uint32_t kind = tsli_cursor_bounded(cursor, 4, FXB_CODE, FXB_ARRAY_AND_INDEX, "a kind of state");
    tsli_cursor data = tsli_cursor_block(cursor, "a state's data");
    if (kind == FXB_PATH) {
        fxb_read_path(r, data, state);
    } else if (kind == FXB_ARRAY_AND_INDEX) {
        fxb_read_path(r, tsli_cursor_block(&data, data.part), state);
        state->preshader = tsli_bc_read_preshader(data);
    } else if (state->value.objects.count > 0) {
        fxb_read_content(state->value.objects.items[0], data);
    } else {
        state->preshader = tsli_bc_read_preshader(data);
    }
}

const tsli_bc_effect *tsli_bc_read_effect(tsli_cursor cursor) {
    tsli_compiler *c = cursor.input->c;
    tsli_bc_effect *effect = TSLI_NEW(c, tsli_bc_effect, 1);
    cursor.part = "the effect's header";
    tsli_cursor_word(&cursor);
    uint32_t pool_size = tsli_cursor_word(&cursor);
    fxb_reader r = {c, tsli_cursor_take(&cursor, pool_size, "the effect's types and values"), effect};
    uint32_t parameter_count = tsli_cursor_word(&cursor);
    effect->technique_count = fxb_count(&cursor, FXB_TECHNIQUE);
    tsli_cursor_word(&cursor); /* a count of passes and shaders that no reader needs */
    effect->object_count = tsli_cursor_bounded(&cursor, 4, 0, cursor.end / 4, "the number of objects");
    effect->objects = TSLI_NEW(c, tsli_bc_object, effect->object_count);
    fxb_read_parameters(&r, &cursor, parameter_count);

    cursor.part = "the techniques";
    effect->techniques = TSLI_NEW(c, tsli_bc_technique, effect->technique_count);
    for (uint32_t i = 0; i < effect->technique_count; i++) {
        fxb_read_technique(&r, &cursor, &effect->techniques[i]);
    }

    cursor.part = "the objects";
    uint32_t object_count = tsli_cursor_word(&cursor);
    uint32_t state_count = tsli_cursor_word(&cursor);
    for (uint32_t i = 0; i < object_count; i++) {
        tsli_bc_object *object = &effect->objects[fxb_index(&cursor, effect->object_count, "an object's number")];
        fxb_read_content(object, tsli_cursor_block(&cursor, "an object"));
    }
    for (uint32_t i = 0; i < state_count; i++) {
        fxb_read_state_data(&r, &cursor);
    }
    return effect;
}

tsli_bc_choice tsli_bc_choice_of(const tsli_bc_pass *pass, tsl_shader_stage stage) {
    bool is_pixel = stage == TSL_STAGE_PIXEL;
    for (uint32_t i = pass->states.count; i-- > 0;) {
        const tsli_bc_state *state = &pass->states.items[i];
        if (state->what->type != (is_pixel ? TSLI_VALUE_PIXEL_SHADER : TSLI_VALUE_VERTEX_SHADER)) {
            continue;
        }
        /* A null shader is stored as the number 0. */
        const tsli_bc_value *value = state->path ? state->parameter : &state->value;
        if (value->type.base != (is_pixel ? TSLI_D3D_TYPE_PIXEL_SHADER : TSLI_D3D_TYPE_VERTEX_SHADER)) {
            break;
        }
        return state->preshader ? (tsli_bc_choice){value->objects.items, value->objects.count, true}
                                : (tsli_bc_choice){value->objects.items + state->element, 1, false};
    }
    return (tsli_bc_choice){0};
}
