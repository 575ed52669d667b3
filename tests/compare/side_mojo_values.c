/* The values of an .fxb's parameters, as MojoShader keeps them: four numbers to a slot. */
#include "sides.h"

#include <math.h>

/* Only the shaders' own tables tell a row_major matrix from the usual kind. */
static const MOJOSHADER_symbolTypeInfo *type_in_shaders(const MOJOSHADER_effect *effect, const char *name) {
    for (int i = 0; i < effect->object_count; i++) {
        const MOJOSHADER_parseData *shader = rig_shader_of(&effect->objects[i]);
        int more = shader && shader->preshader ? (int)shader->preshader->symbol_count : 0;
        for (int k = 0; shader && k < shader->symbol_count + more; k++) {
            const MOJOSHADER_symbol *symbol =
                k < shader->symbol_count ? &shader->symbols[k] : &shader->preshader->symbols[k - shader->symbol_count];
            if (strcmp(symbol->name, name) == 0) {
                return &symbol->info;
            }
        }
    }
    return NULL;
}

typedef struct setter {
    const MOJOSHADER_effectValue *to;
    const float *values, *end;
    unsigned slot; /* of four numbers */
} setter;

/* MojoShader has a matrix's rows and columns the wrong way round. */
static void set_numbers(setter *s, const MOJOSHADER_symbolTypeInfo *type, const MOJOSHADER_symbolTypeInfo *used) {
    bool is_matrix = type->parameter_class >= MOJOSHADER_SYMCLASS_MATRIX_ROWS;
    bool by_rows = !is_matrix || (used && used->parameter_class == MOJOSHADER_SYMCLASS_MATRIX_ROWS);
    unsigned rows = is_matrix ? type->columns : 1, columns = is_matrix ? type->rows : type->columns;
    bool is_float = type->parameter_type == MOJOSHADER_SYMTYPE_FLOAT;
    for (unsigned element = 0; element < TSLI_MAX(type->elements, 1); element++, s->slot += by_rows ? rows : columns) {
        for (unsigned i = 0; i < rows * columns && s->values < s->end; i++) {
            unsigned at = 4 * s->slot + (by_rows ? 4 * (i / columns) + i % columns : 4 * (i % columns) + i / columns);
            float value = *s->values++;
            value = is_float                                          ? value
                    : type->parameter_type == MOJOSHADER_SYMTYPE_BOOL ? (float)(value != 0)
                                                                      : truncf(value);
            if (at >= s->to->value_count + MOJO_SLACK / 4) {
                continue;
            }
            /* A struct goes into the float registers as it stands. */
            if (is_float || type != &s->to->type) {
                s->to->valuesF[at] = value;
            } else {
                s->to->valuesI[at] = (int)value;
            }
        }
    }
}

bool mojo_set(rig_effect *effect, const char *name, const float *values, size_t count) {
    for (int i = 0; i < effect->mojo->param_count; i++) {
        const MOJOSHADER_effectValue *value = &effect->mojo->params[i].value;
        const MOJOSHADER_symbolTypeInfo *type = &value->type;
        if (!value->name || strcmp(value->name, name) != 0 || type->parameter_class == MOJOSHADER_SYMCLASS_OBJECT) {
            continue;
        }
        const MOJOSHADER_symbolTypeInfo *used = type_in_shaders(effect->mojo, name);
        setter s = {value, values, values + count, 0};
        if (type->parameter_class != MOJOSHADER_SYMCLASS_STRUCT) {
            set_numbers(&s, type, used);
        }
        for (unsigned k = 0; k < type->member_count * TSLI_MAX(type->elements, 1); k++) {
            unsigned member = k % type->member_count;
            set_numbers(&s, &type->members[member].info,
                        used && member < used->member_count ? &used->members[member].info : NULL);
        }
        return true;
    }
    return false;
}

/* ---- Selectors ----
 *
 * With fxc's binaries, MojoShader picks from an array of shaders rightly only in the form `Shaders[Table[index]]`. In
 * any other it reads an integer's bits as a float, and loads register n at component n, so `Shaders[index]` always
 * gives the first. To judge by what Direct3D would do, such a selector is pointed at twins of its parameters, which
 * hold floats and follow the real ones in the list. */

static bool reads_table(const MOJOSHADER_preshader *preshader) {
    for (unsigned i = 0; i < preshader->instruction_count; i++) {
        for (unsigned k = 0; k < preshader->instructions[i].operand_count; k++) {
            if (preshader->instructions[i].operands[k].array_register_count > 0) {
                return true;
            }
        }
    }
    return false;
}

void mojo_mend_selectors(MOJOSHADER_effect *effect, bool is_fxcs) {
    size_t count = (size_t)effect->param_count;
    /* Each twin's one slot of values comes after them all. */
    MOJOSHADER_effectParam *list = calloc(count + 1, 2 * sizeof *list + sizeof(float[4]));
    rig_need(list, "allocate");
    for (size_t i = 0; i < count; i++) {
        list[i] = list[count + i] = effect->params[i];
        list[count + i].value.valuesF = (float *)&list[2 * count] + 4 * i;
        list[count + i].value.value_count = 4;
    }
    free(effect->params);
    effect->params = list;
    for (int i = 0; is_fxcs && i < effect->object_count; i++) {
        const MOJOSHADER_effectShader *selector = rig_selector_of(&effect->objects[i]);
        for (unsigned k = 0; selector && !reads_table(selector->preshader) && k < selector->preshader_param_count;
             k++) {
            selector->preshader_params[k] += (unsigned)count;
            selector->preshader->symbols[k].register_index *= 4;
        }
    }
}

void mojo_feed_selectors(MOJOSHADER_effect *effect) {
    for (int i = 0; i < effect->param_count; i++) {
        const MOJOSHADER_effectValue *real = &effect->params[i].value;
        for (int k = 0; real->type.parameter_class <= MOJOSHADER_SYMCLASS_VECTOR && k < 4; k++) {
            effect->params[effect->param_count + i].value.valuesF[k] =
                real->type.parameter_type == MOJOSHADER_SYMTYPE_FLOAT ? real->valuesF[k] : (float)real->valuesI[k];
        }
    }
}

const MOJOSHADER_effectShader *rig_selector_of(const MOJOSHADER_effectObject *object) {
    bool is_shader = object->type == MOJOSHADER_SYMTYPE_VERTEXSHADER || object->type == MOJOSHADER_SYMTYPE_PIXELSHADER;
    return is_shader && object->shader.is_preshader ? &object->shader : NULL;
}

const MOJOSHADER_effectValue *rig_selector_input(const MOJOSHADER_effect *effect,
                                                 const MOJOSHADER_effectShader *selector, unsigned index) {
    return &effect->params[selector->preshader_params[index] % (unsigned)effect->param_count].value;
}
