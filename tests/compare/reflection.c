/* Parameters, defaults, annotations, techniques and states. An .fxb is written out as MojoShader sees it, a fact a
 * line, and the lines are compared. */
#include "compare.h"

#include "compiler/states.h"

#include <math.h>

#define MAX_REPORTS 8

typedef struct writer {
    FILE *out;
    const MOJOSHADER_effect *effect;
} writer;

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static bool is_sampler(const MOJOSHADER_symbolTypeInfo *type) {
    return type->parameter_type >= MOJOSHADER_SYMTYPE_SAMPLER && type->parameter_type <= MOJOSHADER_SYMTYPE_SAMPLERCUBE;
}

static void write_type(FILE *out, const MOJOSHADER_symbolTypeInfo *type) {
    fprintf(out, " class %d type %d %ux%u [%u]", type->parameter_class, type->parameter_type, type->rows, type->columns,
            type->elements);
    for (unsigned i = 0; i < type->member_count; i++) {
        fprintf(out, " { %s", or_empty(type->members[i].name));
        write_type(out, &type->members[i].info);
        fputs(" }", out);
    }
}

static void write_object(const writer *w, const MOJOSHADER_effectObject *object) {
    if (object->type == MOJOSHADER_SYMTYPE_STRING) {
        fputs(" \"", w->out);
        for (const char *at = or_empty(object->string.string); *at; at++) {
            fprintf(w->out, *at == '\n' ? "\\n" : "%c", *at);
        }
        fputs("\"", w->out);
    } else if (object->type != MOJOSHADER_SYMTYPE_VERTEXSHADER && object->type != MOJOSHADER_SYMTYPE_PIXELSHADER) {
        fprintf(w->out, " <%s>", or_empty(object->mapping.name));
    } else if (object->shader.is_preshader) {
        fprintf(w->out, " one of %s", w->effect->params[object->shader.params[0]].value.name);
    } else {
        fputs(object->shader.shader ? " a shader" : " null", w->out);
    }
}

/* MojoShader takes a struct's default from the wrong place, so that is left out. */
static void write_data(const writer *w, const MOJOSHADER_effectValue *value) {
    const MOJOSHADER_symbolTypeInfo *type = &value->type;
    for (unsigned i = 0; i < value->value_count && type->parameter_class != MOJOSHADER_SYMCLASS_STRUCT; i++) {
        if (is_sampler(type)) {
            fprintf(w->out, " state %d =", value->valuesSS[i].type);
            write_data(w, &value->valuesSS[i].value);
        } else if (type->parameter_class == MOJOSHADER_SYMCLASS_OBJECT) {
            write_object(w, &w->effect->objects[value->valuesI[i]]);
        } else if (i % 4 < type->columns && type->parameter_type == MOJOSHADER_SYMTYPE_FLOAT) {
            fprintf(w->out, " %.6g", (double)value->valuesF[i]);
        } else if (i % 4 < type->columns) {
            fprintf(w->out, " %d", value->valuesI[i]);
        }
    }
}

static void write_value(const writer *w, const char *owner, const MOJOSHADER_effectValue *value) {
    fprintf(w->out, "%s %s : %s,", owner, or_empty(value->name), or_empty(value->semantic));
    write_type(w->out, &value->type);
    fputs(" =", w->out);
    write_data(w, value);
    fputs("\n", w->out);
}

static void write_annotations(const writer *w, const char *owner, const MOJOSHADER_effectAnnotation *list,
                              unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        fprintf(w->out, "annotation %u of ", i);
        write_value(w, owner, &list[i]);
    }
}

/* A state's first word as D3DX takes it. Our BlendFactor is a struct, from which MojoShader gets FNA's 0xRRGGBBAA. */
static uint32_t state_word(const MOJOSHADER_effectState *state) {
    uint32_t word = (uint32_t)state->value.valuesI[0];
    return state->value.type.parameter_class == MOJOSHADER_SYMCLASS_STRUCT ? word >> 8 | word << 24 : word;
}

static void write_technique(const writer *w, int index) {
    const MOJOSHADER_effectTechnique *technique = &w->effect->techniques[index];
    char owner[64];
    snprintf(owner, sizeof owner, "technique %d", index);
    fprintf(w->out, "%s is %s\n", owner, or_empty(technique->name));
    write_annotations(w, owner, technique->annotations, technique->annotation_count);
    for (unsigned i = 0; i < technique->pass_count; i++) {
        const MOJOSHADER_effectPass *pass = &technique->passes[i];
        snprintf(owner, sizeof owner, "technique %d pass %u", index, i);
        fprintf(w->out, "%s is %s\n", owner, or_empty(pass->name));
        write_annotations(w, owner, pass->annotations, pass->annotation_count);
        for (unsigned k = 0; k < pass->state_count; k++) {
            fprintf(w->out, "%s state %u is %d", owner, k, pass->states[k].type);
            if (pass->states[k].type == MOJOSHADER_RS_BLENDFACTOR) {
                fprintf(w->out, " = %08X\n", state_word(&pass->states[k]));
            } else {
                write_value(w, "", &pass->states[k].value);
            }
        }
    }
}

/* It starts with a break, so that every line lies between two. free() it. */
static char *describe(const MOJOSHADER_effect *effect) {
    char *text = NULL;
    size_t size;
    writer w = {open_memstream(&text, &size), effect};
    fputs("\nthe parameters are", w.out);
    for (int i = 0; i < effect->param_count; i++) {
        fprintf(w.out, " %s", or_empty(effect->params[i].value.name));
    }
    fputs("\n", w.out);
    for (int i = 0; i < effect->param_count; i++) {
        const MOJOSHADER_effectParam *parameter = &effect->params[i];
        write_value(&w, "parameter", &parameter->value);
        write_annotations(&w, or_empty(parameter->value.name), parameter->annotations, parameter->annotation_count);
    }
    for (int i = 0; i < effect->technique_count; i++) {
        write_technique(&w, i);
    }
    fclose(w.out);
    return text;
}

static void report_extra_lines(const compare_job *job, const char *name, const char *text, const char *other) {
    int reports = 0;
    for (size_t length; text[1] && reports < MAX_REPORTS; text += length + 1) {
        length = strcspn(text + 1, "\n");
        if (!memmem(other, strlen(other), text, length + 2)) {
            compare_differ(job, "only %s has: %.*s", name, (int)TSLI_MIN(length, 600), text + 1);
            reports++;
        }
    }
}

/* ---- A .tfx ---- */

static void check_default(const compare_job *job, const MOJOSHADER_effectValue *wanted, const compare_version *other) {
    const tsl_effect *effect = rig_tassel(other->effect);
    const tsl_effect_variable *got = tsl_effect_describe(effect, tsl_effect_find(effect, wanted->name));
    const MOJOSHADER_symbolTypeInfo *type = &wanted->type;
    if (!got) {
        compare_differ(job, "%s lacks the parameter %s", other->name, wanted->name);
        return;
    }
    if (type->parameter_class > MOJOSHADER_SYMCLASS_MATRIX_COLUMNS) {
        return;
    }
    bool is_same = got->elements == type->elements && got->value_count * 4 == wanted->value_count * type->columns;
    for (uint32_t i = 0; is_same && i < got->value_count; i++) {
        uint32_t at = i / type->columns * 4 + i % type->columns;
        is_same = got->kind == TSL_KIND_FLOAT
                      ? !(fabsf(got->values[i].f - wanted->valuesF[at]) > 1e-6f * fabsf(wanted->valuesF[at]))
                      : got->values[i].i == wanted->valuesI[at];
    }
    if (!is_same) {
        compare_differ(job, "%s has another shape or default for %s", other->name, wanted->name);
    }
}

/* The last of a pass's states with that name, or null. */
static const tsl_effect_state *find_state(const tsl_effect_pass *pass, const char *name) {
    for (uint32_t i = pass->state_count; i-- > 0;) {
        if (strcmp(pass->states[i].name, name) == 0) {
            return &pass->states[i];
        }
    }
    return NULL;
}

static void check_states(const compare_job *job, const MOJOSHADER_effectPass *wanted, const tsl_effect_pass *got) {
    bool is_seen[MOJOSHADER_RS_BLENDOPALPHA + 1] = {0};
    for (unsigned i = wanted->state_count; i-- > 0;) {
        const MOJOSHADER_effectState *state = &wanted->states[i];
        if (state->type > MOJOSHADER_RS_BLENDOPALPHA || is_seen[state->type]) {
            continue;
        }
        is_seen[state->type] = true;
        const char *name = tsli_fx_state_by_number(state->type)->name;
        const tsl_effect_state *found = find_state(got, name);
        uint32_t mask = state->type == MOJOSHADER_RS_ALPHAREF ? 255 : UINT32_MAX;
        if (!found ||
            (found->setting.id && !found->is_computed && ((found->setting.value.u ^ state_word(state)) & mask))) {
            compare_differ(job, "the pass '%s' of the .tfx lacks %s, or has another value for it", got->name, name);
        }
    }
}

static void check_tfx(const compare_job *job, const MOJOSHADER_effect *wanted, const compare_version *other) {
    for (int i = 0; i < wanted->param_count; i++) {
        if (wanted->params[i].value.type.parameter_class != MOJOSHADER_SYMCLASS_OBJECT) {
            check_default(job, &wanted->params[i].value, other);
        }
    }
    const tsl_effect_info *info = tsl_effect_reflect(rig_tassel(other->effect));
    for (uint32_t i = 0; i < info->technique_count && (int)i < wanted->technique_count; i++) {
        for (uint32_t k = 0; k < info->techniques[i].pass_count && k < wanted->techniques[i].pass_count; k++) {
            check_states(job, &wanted->techniques[i].passes[k], &info->techniques[i].passes[k]);
        }
    }
}

void compare_reflection(const compare_job *job, const compare_version *judge, const compare_version *other) {
    if (!rig_mojo(other->effect)) {
        check_tfx(job, rig_mojo(judge->effect), other);
        return;
    }
    char *wanted = describe(rig_mojo(judge->effect)), *got = describe(rig_mojo(other->effect));
    report_extra_lines(job, judge->name, wanted, got);
    report_extra_lines(job, other->name, got, wanted);
    free(wanted);
    free(got);
}
