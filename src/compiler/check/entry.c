/* From an entry function and its semantics to a main function over inputs and outputs. */
#include "compiler/check/check.h"

#define ENTRY_MAX_PORTS 32

typedef struct entry_builder {
    tsli_checker *k;
    tsli_shader *shader;
    tsli_stmt **end; /* of main's body */
} entry_builder;

/* The semantic of the next register. A struct or an array with a semantic hands it down to its parts in turn. */
typedef struct entry_semantic {
    const char *word; /* in capitals; null if there is none */
    uint32_t index;
    tsli_interpolation interpolation;
} entry_semantic;

static entry_semantic entry_read_semantic(tsli_compiler *c, const tsli_name *name, tsli_interpolation interpolation) {
    static const struct {
        const char *word, *meaning;
        uint32_t index;
    } aliases[] = {{"SV_POSITION", "POSITION", 0},
                   {"SV_TARGET", "COLOR", 0},
                   {"SV_DEPTH", "DEPTH", 0},
                   {"DIFFUSE", "COLOR", 0},
                   {"SPECULAR", "COLOR", 1}};
    entry_semantic semantic = {.interpolation = interpolation};
    if (!name) {
        return semantic;
    }
    size_t length = name->length;
    char *word = tsli_change_case(c, name->text, true);
    if (length > 9 && strcmp(word + length - 9, "_CENTROID") == 0) {
        semantic.interpolation = TSLI_CENTROID;
        length -= 9;
    }
    for (uint32_t scale = 1; scale < 100000 && length > 1 && word[length - 1] >= '0' && word[length - 1] <= '9';
         scale *= 10) {
        semantic.index += scale * (uint32_t)(word[--length] - '0');
    }
    word[length] = '\0';
    semantic.word = word;
    for (size_t i = 0; i < TSLI_COUNT(aliases); i++) {
        if (strcmp(word, aliases[i].word) == 0) {
            semantic.word = aliases[i].meaning;
            semantic.index += aliases[i].index;
        }
    }
    return semantic;
}

static tsli_usage entry_usage(const char *word) {
    static const char *const words[] = {"POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL",     "PSIZE",
                                        "TEXCOORD", "TANGENT",     "BINORMAL",     "TESSFACTOR", "POSITIONT",
                                        "COLOR",    "FOG",         "DEPTH",        "SAMPLE",     "VPOS",
                                        "VFACE",    "SV_VERTEXID", "SV_INSTANCEID"};
    tsli_usage usage = 0;
    while (usage < TSLI_USAGE_CUSTOM && strcmp(word, words[usage]) != 0) {
        usage++;
    }
    return strcmp(word, "SV_ISFRONTFACE") == 0 ? TSLI_USAGE_VFACE : usage;
}

static bool entry_allows(tsl_shader_stage stage, bool is_output, tsli_usage usage, const entry_semantic *semantic) {
    if (stage == TSL_STAGE_PIXEL && is_output) {
        return usage == TSLI_USAGE_COLOR ? semantic->index < 8 : usage == TSLI_USAGE_DEPTH && semantic->index == 0;
    }
    if (usage == TSLI_USAGE_CUSTOM) {
        return strncmp(semantic->word, "SV_", 3) != 0;
    }
    if (usage >= TSLI_USAGE_VPOS) {
        return !is_output && semantic->index == 0 && (stage == TSL_STAGE_PIXEL) == (usage <= TSLI_USAGE_VFACE);
    }
    return true;
}

static const tsli_type *entry_port_type(const entry_builder *b, bool is_output, tsli_usage usage, tsli_base base) {
    if (usage == TSLI_USAGE_VERTEX_ID || usage == TSLI_USAGE_INSTANCE_ID) {
        return tsli_vector_type(b->k->c, TSLI_INT, 1);
    }
    bool is_built_in = usage == TSLI_USAGE_POSITION || usage == TSLI_USAGE_PSIZE || usage == TSLI_USAGE_VPOS ||
                       usage == TSLI_USAGE_VFACE;
    bool is_varying = is_output == (b->shader->stage == TSL_STAGE_VERTEX) && !is_built_in;
    bool is_integer = (base == TSLI_INT || base == TSLI_UINT) && is_varying && !tsli_is_before_model_4(b->shader);
    return tsli_vector_type(b->k->c, is_integer ? TSLI_INT : TSLI_FLOAT, 4);
}

static void entry_judge_port(const entry_builder *b, const tsli_variable *port) {
    bool is_scalar = port->usage == TSLI_USAGE_PSIZE || (port->usage == TSLI_USAGE_FOG && b->shader->major < 3);
    if (port->storage == TSLI_OUTPUT && port->usage_index == 0 && is_scalar && port->width > 1 &&
        b->shader->major < 4) {
        tsli_fxc_refuses(b->k->c, b->k->place, "a %s output that is not a scalar", port->name->text);
    }
}

/* The input or output for the next register of `semantic`, or null after an error. */
static tsli_variable *entry_port(entry_builder *b, bool is_output, entry_semantic *semantic, const char *what,
                                 const tsli_type *declared) {
    tsli_checker *k = b->k;
    bool is_pixel = b->shader->stage == TSL_STAGE_PIXEL;
    const char *side = is_output ? "output" : "input";
    if (declared->has_handles) {
        tsli_error(k->c, k->place, "%s is a '%s', which cannot be an %s of a shader", what,
                   tsli_type_text(k->c, declared), side);
        return NULL;
    }
    if (!semantic->word) {
        tsli_error(k->c, k->place, "%s is an %s of the shader '%s', so it needs a semantic", what, side,
                   b->shader->entry->name->text);
        return NULL;
    }
    tsli_usage usage = entry_usage(semantic->word);
    usage = is_pixel && !is_output && usage == TSLI_USAGE_POSITION && semantic->index == 0 ? TSLI_USAGE_VPOS : usage;
    const char *word = usage == TSLI_USAGE_VPOS ? "VPOS" : usage == TSLI_USAGE_VFACE ? "VFACE" : semantic->word;
    const char *text = tsli_format(k->c, "%s%u", word, semantic->index);
    if (!entry_allows(b->shader->stage, is_output, usage, semantic)) {
        tsli_error(k->c, k->place, "%s is not supported as an %s of a %s shader", text, side,
                   is_pixel ? "pixel" : "vertex");
        return NULL;
    }
    tsli_name *name = tsli_intern(k->c, text, strlen(text));
    tsli_variables *ports = is_output ? &b->shader->outputs : &b->shader->inputs;
    tsli_variable *port = tsli_find_port(ports, name);
    if (port && is_output) {
        tsli_error(k->c, k->place, "the shader '%s' has two outputs with the semantic %s", b->shader->entry->name->text,
                   text);
        return NULL;
    }
    if (!port) {
        if (ports->count == ENTRY_MAX_PORTS) {
            tsli_fatal(k->c, TSL_ERROR_LIMIT, k->place, "a shader has more than %d %ss", ENTRY_MAX_PORTS, side);
        }
        const tsli_type *type = entry_port_type(b, is_output, usage, declared->base);
        port = tsli_new_variable(k, name, type, is_output ? TSLI_OUTPUT : TSLI_INPUT);
        port->usage = usage;
        port->usage_index = semantic->index;
        port->interpolation = type->base == TSLI_FLOAT ? semantic->interpolation : TSLI_FLAT;
        TSLI_PUSH(k->c, ports, port);
    }
    port->width = TSLI_MAX(port->width, declared->components);
    entry_judge_port(b, port);
    semantic->index++;
    return port;
}

/* The semantic that part `index` of a type goes by: `outer`, or else a field's own, which is put in `own`. */
static entry_semantic *entry_part_semantic(entry_builder *b, const tsli_type *type, uint32_t index,
                                           entry_semantic *outer, entry_semantic *own, const char **what) {
    if (type->kind != TSLI_STRUCT || outer->word) {
        return outer;
    }
    const tsli_field *field = &type->fields[index];
    b->k->place = field->place;
    *what = tsli_format(b->k->c, "'%s'", field->name->text);
    *own = entry_read_semantic(b->k->c, field->semantic, TSLI_MAX(field->interpolation, outer->interpolation));
    return own;
}

/* A matrix fills registers by columns unless it says otherwise, so its transpose has a register a row. */
static bool entry_is_by_columns(const tsli_type *type) {
    return type->kind == TSLI_MATRIX && !type->row_major;
}

static const tsli_type *entry_by_registers(tsli_compiler *c, const tsli_type *type) {
    return entry_is_by_columns(type) ? tsli_numeric_type(c, TSLI_MATRIX, type->base, type->columns, type->rows) : type;
}

static tsli_expr *entry_transpose(tsli_checker *k, tsli_expr *matrix, const tsli_type *type) {
    return tsli_is_grid(type) ? tsli_operation(k, TSLI_OP_TRANSPOSE, matrix, NULL, NULL) : tsli_cast(k, matrix, type);
}

static tsli_expr *entry_read(entry_builder *b, const tsli_type *type, entry_semantic *semantic, const char *what) {
    tsli_checker *k = b->k;
    if (type->kind <= TSLI_VECTOR) {
        tsli_variable *port = entry_port(b, false, semantic, what, type);
        if (!port) {
            return tsli_wrong(k);
        }
        /* Shader Model 4 never interpolates a whole number, where 3 could arrive as 2.9999 and be cut to 2. */
        if (type->base != TSLI_FLOAT && port->usage != TSLI_USAGE_VFACE && !tsli_is_before_model_4(b->shader)) {
            port->interpolation = TSLI_FLAT;
        }
        tsli_expr *value = tsli_use(k, port);
        if (port->usage == TSLI_USAGE_VFACE && (type->base == TSLI_BOOL || strcmp(semantic->word, "VFACE") != 0)) {
            value = tsli_operation(k, TSLI_OP_GREATER, tsli_part(k, value, 0), tsli_scalar(k, TSLI_FLOAT, 0), NULL);
        }
        return tsli_cast(k, value, type);
    }
    const tsli_type *stored = entry_by_registers(k->c, type);
    tsli_exprs parts = {0};
    for (uint32_t i = 0; i < tsli_part_count(stored); i++) {
        entry_semantic own, *next = entry_part_semantic(b, stored, i, semantic, &own, &what);
        tsli_expr *part = entry_read(b, tsli_part_type(k->c, stored, i), next, what);
        if (tsli_is_wrong(part)) {
            return part;
        }
        TSLI_PUSH(k->c, &parts, part);
    }
    tsli_expr *value = tsli_construct(k, stored, parts.items, parts.count);
    return entry_is_by_columns(type) ? entry_transpose(k, value, type) : value;
}

static bool entry_write(entry_builder *b, tsli_expr *value, entry_semantic *semantic, const char *what) {
    tsli_checker *k = b->k;
    const tsli_type *type = value->type;
    if (type->kind <= TSLI_VECTOR) {
        tsli_variable *port = entry_port(b, true, semantic, what, type);
        if (port) {
            tsli_expr *parts[4] = {value};
            for (uint32_t i = type->components; i < 4; i++) {
                parts[1 + i - type->components] = tsli_scalar(k, TSLI_FLOAT, i == 3);
            }
            value = tsli_construct(k, port->type, parts, 5 - type->components);
            tsli_add_assignment(k, &b->end, tsli_use(k, port), value);
        }
        return port != NULL;
    }
    const tsli_type *stored = entry_by_registers(k->c, type);
    value = entry_is_by_columns(type) ? entry_transpose(k, value, stored) : value;
    bool ok = true;
    for (uint32_t i = 0; ok && i < tsli_part_count(stored); i++) {
        entry_semantic own, *next = entry_part_semantic(b, stored, i, semantic, &own, &what);
        ok = entry_write(b, tsli_part(k, value, i), next, what);
    }
    return ok;
}

static tsli_expr *entry_local(entry_builder *b, tsli_name *name, const tsli_type *type, tsli_expr *value) {
    tsli_stmt *stmt = tsli_statement(b->k, TSLI_STMT_DECLARE, NULL);
    stmt->variable = tsli_new_variable(b->k, name, type, TSLI_LOCAL);
    stmt->variable->initializer = value;
    tsli_add_statement(&b->end, stmt);
    return tsli_use(b->k, stmt->variable);
}

bool tsli_is_uniform_parameter(const tsli_variable *parameter) {
    return parameter->is_uniform || !tsli_is_data(parameter->type);
}

static tsli_expr *entry_argument(entry_builder *b, const tsli_variable *parameter) {
    tsli_checker *k = b->k;
    k->place = parameter->place;
    entry_semantic semantic = entry_read_semantic(k->c, parameter->semantic, parameter->interpolation);
    const char *what = tsli_format(k->c, "'%s'", parameter->name->text);
    tsli_expr *value = parameter->is_in ? entry_read(b, parameter->type, &semantic, what) : NULL;
    if (value && (tsli_is_wrong(value) || !parameter->is_out)) {
        return value;
    }
    return entry_local(b, parameter->name, parameter->type, value);
}

/* An argument for each parameter of the entry function, or null after an error. */
static tsli_expr **entry_arguments(entry_builder *b, const tsli_exprs *given) {
    tsli_checker *k = b->k;
    const tsli_function *entry = b->shader->entry;
    tsli_expr **arguments = TSLI_NEW(k->c, tsli_expr *, entry->parameters.count);
    uint32_t taken = 0;
    for (uint32_t i = 0; i < entry->parameters.count; i++) {
        const tsli_variable *parameter = entry->parameters.items[i];
        if (parameter->type->kind == TSLI_WRONG) {
            return NULL;
        }
        if (tsli_is_uniform_parameter(parameter)) {
            arguments[i] = taken < given->count ? given->items[taken++] : parameter->initializer;
        } else {
            bool has_source = parameter->semantic || !parameter->initializer;
            arguments[i] = has_source ? entry_argument(b, parameter) : parameter->initializer;
        }
        if (!arguments[i]) {
            tsli_error(k->c, b->shader->place, "'%s' needs an argument for its uniform parameter '%s'",
                       entry->name->text, parameter->name->text);
            return NULL;
        }
    }
    if (taken < given->count) {
        tsli_error(k->c, b->shader->place, "'%s' has %u uniform parameter%s, but is given %u", entry->name->text, taken,
                   taken == 1 ? "" : "s", given->count);
        return NULL;
    }
    return arguments;
}

static bool entry_write_results(entry_builder *b, tsli_expr *call, tsli_expr **arguments) {
    tsli_checker *k = b->k;
    const tsli_function *entry = b->shader->entry;
    bool ok = true;
    if (entry->result->kind == TSLI_VOID) {
        tsli_add_statement(&b->end, tsli_statement(k, TSLI_STMT_EXPR, call));
    } else {
        entry_semantic semantic = entry_read_semantic(k->c, entry->semantic, TSLI_SMOOTH);
        ok = entry_write(b, entry_local(b, tsli_intern(k->c, "result", 6), entry->result, call), &semantic,
                         "the result");
    }
    for (uint32_t i = 0; ok && i < entry->parameters.count; i++) {
        const tsli_variable *parameter = entry->parameters.items[i];
        if (parameter->is_out) {
            k->place = parameter->place;
            entry_semantic semantic = entry_read_semantic(k->c, parameter->semantic, parameter->interpolation);
            ok = entry_write(b, arguments[i], &semantic, tsli_format(k->c, "'%s'", parameter->name->text));
        }
    }
    return ok;
}

void tsli_check_entry(tsli_checker *k, tsli_shader *shader, const tsli_exprs *arguments) {
    tsli_function *main = TSLI_NEW(k->c, tsli_function, 1);
    *main = (tsli_function){.name = tsli_intern(k->c, "main", 4),
                            .result = &tsli_void_type,
                            .place = shader->place,
                            .id = k->program->function_count++};
    shader->main = main;
    entry_builder b = {k, shader, &main->body};
    tsli_expr **all = entry_arguments(&b, arguments);
    k->place = shader->entry->place;
    tsli_expr *call = all ? tsli_call(k, shader->entry, all) : tsli_wrong(k);
    bool has_position = tsli_is_wrong(call) || !entry_write_results(&b, call, all) || shader->stage == TSL_STAGE_PIXEL;
    for (uint32_t i = 0; i < shader->outputs.count; i++) {
        const tsli_variable *output = shader->outputs.items[i];
        has_position |= output->usage == TSLI_USAGE_POSITION && output->usage_index == 0;
    }
    if (!has_position) {
        tsli_error(k->c, shader->entry->place, "the vertex shader '%s' has no POSITION output",
                   shader->entry->name->text);
    }
    tsli_check_body(k, main);
}
