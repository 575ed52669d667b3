/* Parameters that FNA would fill otherwise than D3DX does. */
#include "compiler/d3d9/effect.h"

#include "compiler/ir/layout.h"

static bool fna_has_row_major(const tsli_type *whole) {
    const tsli_type *type = tsli_innermost(whole);
    for (uint32_t i = 0; type->kind == TSLI_STRUCT && i < type->count; i++) {
        if (fna_has_row_major(type->fields[i].type)) {
            return true;
        }
    }
    return type->row_major;
}

static const tsli_type *fna_by_columns(tsli_compiler *c, const tsli_type *type) {
    tsli_type *copy = tsli_copy(c, type, 1, sizeof *type);
    copy->row_major = false;
    if (type->kind == TSLI_ARRAY) {
        copy->element = fna_by_columns(c, type->element);
    } else if (type->kind == TSLI_STRUCT) {
        tsli_field *fields = tsli_copy(c, type->fields, type->count, sizeof *fields);
        for (uint32_t i = 0; i < type->count; i++) {
            fields[i].type = fna_by_columns(c, fields[i].type);
        }
        copy->fields = fields;
    }
    return copy;
}

static bool fna_names_constant_register(const tsli_variable *parameter) {
    for (uint32_t i = 0; i < parameter->registers.count; i++) {
        if (parameter->registers.items[i].bank == 'c') {
            return true;
        }
    }
    return false;
}

/* FNA always fills registers by columns, and D3DX does as the shader's table says. So columns serve both, unless the
 * author has asked for a layout of registers, which a game may fill by itself. */
static void fna_fit_matrices(tsli_compiler *c, tsli_variable *parameter) {
    if (!fna_has_row_major(parameter->type)) {
        return;
    }
    bool is_by_option = c->desc->flags & TSL_COMPILE_ROW_MAJOR;
    if (is_by_option || fna_names_constant_register(parameter)) {
        tsli_warn(c, parameter->place, "FNA fills the registers of '%s' by columns, which transposes it: leave out %s",
                  parameter->name->text, is_by_option ? "--row-major or /Zpr" : "row_major or register()");
    } else {
        parameter->type = fna_by_columns(c, parameter->type);
    }
}

/* A shader finds each member at the start of a register. So does FNA in an array of structs, but the StructureMembers
 * of a single one lie end to end. */
static void fna_check_struct(tsli_compiler *c, const tsli_variable *parameter) {
    const tsli_type *type = tsli_innermost(parameter->type);
    const char *name = parameter->name->text, *narrow = NULL;
    for (uint32_t i = 0; i < type->count; i++) {
        const tsli_type *member = type->fields[i].type;
        if (tsli_innermost(member)->kind == TSLI_STRUCT) {
            tsli_warn(c, parameter->place, "FNA cannot load '%s', which has a struct in a struct", name);
            return;
        }
        if (!narrow && i + 1 < type->count && member->components != 4 * tsli_register_count(member)) {
            narrow = type->fields[i].name->text;
        }
    }
    if (narrow && parameter->type == type) {
        tsli_warn(c, parameter->place,
                  "FNA puts the members after '%s.%s' in the wrong place: declare '%s[1]', and set it through Elements",
                  name, narrow, name);
    }
}

/* MojoShader takes a matrix by columns where the file has rows, and skips the members of a struct. */
static void fna_check_default(tsli_compiler *c, const tsli_variable *variable) {
    const tsli_type *type = tsli_innermost(variable->type);
    const double *values = variable->values;
    bool is_misread = false;
    for (uint32_t i = 0; values && i < variable->type->components; i++) {
        uint32_t within = i % type->components;
        if (type->kind == TSLI_MATRIX && !type->row_major) {
            is_misread |= values[i] != values[i - within + within % type->rows * type->columns + within / type->rows];
        }
        is_misread |= type->kind == TSLI_STRUCT && values[i] != 0;
    }
    if (is_misread) {
        tsli_warn(c, variable->place, "FNA %s the default of '%s': set it in the game, or make it static const",
                  type->kind == TSLI_STRUCT ? "loses" : "transposes", variable->name->text);
    }
}

void tsli_fit_parameters_to_fna(tsli_compiler *c, const tsli_program *program) {
    for (uint32_t i = 0; i < program->parameters.count; i++) {
        tsli_variable *parameter = program->parameters.items[i];
        fna_fit_matrices(c, parameter);
        fna_check_default(c, parameter);
        if (tsli_innermost(parameter->type)->kind == TSLI_STRUCT) {
            fna_check_struct(c, parameter);
        }
    }
}
