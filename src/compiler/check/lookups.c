/* Reading textures: tex2D and its kin, and the methods of Shader Model 4's textures. */
#include "compiler/check/check.h"

typedef struct lookups_form {
    const char *name;
    tsli_lookup lookup;
} lookups_form;

static uint32_t lookups_width(tsli_dimension dimension) {
    return dimension == TSLI_1D ? 1 : dimension == TSLI_2D ? 2 : 3;
}

static tsli_expr *lookups_node(tsli_checker *k, tsli_lookup lookup, tsli_dimension dimension, tsli_expr **x) {
    for (uint32_t i = 0; i < TSLI_SAMPLE_OPERANDS; i++) {
        if (x[i] && tsli_is_wrong(x[i])) {
            return x[i];
        }
    }
    /* A 1D texture is a 2D one with a single row, where any y will do. */
    for (uint32_t i = TSLI_SAMPLE_COORDINATE; dimension == TSLI_1D && i < TSLI_SAMPLE_OFFSET; i++) {
        if (x[i] && (i != TSLI_SAMPLE_EXTRA || lookup == TSLI_LOOKUP_GRADIENT)) {
            const tsli_type *pair = tsli_vector_type(k->c, x[i]->type->base, 2);
            x[i] = i == TSLI_SAMPLE_COORDINATE && lookup != TSLI_LOOKUP_LOAD
                       ? tsli_cast(k, x[i], pair)
                       : tsli_construct(k, pair, (tsli_expr *[]){x[i], tsli_scalar(k, TSLI_INT, 0)}, 2);
        }
    }
    const tsli_type *type = tsli_vector_type(k->c, TSLI_FLOAT, 4);
    if (lookup == TSLI_LOOKUP_SIZE) {
        type = tsli_vector_type(k->c, TSLI_INT, dimension == TSLI_3D || dimension == TSLI_2D_ARRAY ? 3 : 2);
    } else if (lookup == TSLI_LOOKUP_LEVEL_COUNT) {
        type = tsli_vector_type(k->c, TSLI_INT, 1);
    }
    tsli_expr *expr = tsli_new_expr(k, TSLI_EXPR_SAMPLE, type, x, TSLI_SAMPLE_OPERANDS);
    expr->lookup = lookup;
    expr->dimension = dimension == TSLI_1D ? TSLI_2D : dimension;
    expr->is_constant = false;
    expr->needs_derivatives |= tsli_is_derivative(expr);
    return expr;
}

static tsli_expr *lookups_sampler(tsli_checker *k, const char *name, tsli_expr *sampler, tsli_dimension dimension) {
    tsli_dimension declared = sampler->type->dimension;
    if (sampler->type->unsupported) {
        return TSLI_REJECT(k, "'%s' needs Shader Model 4 hardware, and is not supported", sampler->type->unsupported);
    }
    bool is_flat = declared <= TSLI_2D && dimension <= TSLI_2D;
    if (sampler->type->kind != TSLI_SAMPLER || (declared && declared != dimension && !is_flat)) {
        return TSLI_REJECT(k, "'%s' cannot sample with a '%s'", name, TSLI_TYPE_OF(k, sampler));
    }
    return sampler;
}

/* Takes the coordinate from the front of `packed`, and the extra operand from its last component. */
static void lookups_unpack(tsli_checker *k, tsli_exprs *steps, tsli_expr *packed, uint32_t width, tsli_expr **x) {
    if (tsli_is_wrong(packed)) {
        x[TSLI_SAMPLE_COORDINATE] = packed;
        return;
    }
    for (int attempt = 0; attempt < 2; attempt++) {
        x[TSLI_SAMPLE_COORDINATE] = tsli_slice(k, packed, 0, width);
        x[TSLI_SAMPLE_EXTRA] = tsli_part(k, packed, packed->type->components - 1);
        /* A constructor such as float4(uv, 0, level) comes apart by itself. */
        if (packed->kind == TSLI_EXPR_CONSTRUCT && x[TSLI_SAMPLE_COORDINATE]->depth <= packed->depth &&
            x[TSLI_SAMPLE_EXTRA]->depth <= packed->depth) {
            break;
        }
        packed = tsli_hold(k, steps, packed);
    }
}

static bool lookups_read_name(const char *name, tsli_dimension *dimension, tsli_lookup *lookup) {
    static const char *const stems[] = {
        [TSLI_1D] = "tex1D", [TSLI_2D] = "tex2D", [TSLI_3D] = "tex3D", [TSLI_CUBE] = "texCUBE"};
    static const char *const endings[] = {"", "proj", "bias", "lod", "grad"};
    for (*dimension = TSLI_1D; *dimension <= TSLI_CUBE; ++*dimension) {
        size_t length = strlen(stems[*dimension]);
        for (*lookup = 0; strncmp(name, stems[*dimension], length) == 0 && *lookup <= TSLI_LOOKUP_GRADIENT; ++*lookup) {
            if (strcmp(name + length, endings[*lookup]) == 0) {
                return true;
            }
        }
    }
    return false;
}

tsli_expr *tsli_check_lookup(tsli_checker *k, const tsli_name *name, tsli_exprs *arguments) {
    tsli_dimension dimension;
    tsli_lookup lookup;
    if (!lookups_read_name(name->text, &dimension, &lookup)) {
        return NULL;
    }
    lookup = lookup == TSLI_LOOKUP_PLAIN && arguments->count == 4 ? TSLI_LOOKUP_GRADIENT : lookup;
    uint32_t count = lookup == TSLI_LOOKUP_GRADIENT ? 4 : 2, width = lookups_width(dimension);
    if (arguments->count != count) {
        return TSLI_REJECT(k, "'%s' takes %u arguments, not %u", name->text, count, arguments->count);
    }
    tsli_exprs steps = {0};
    tsli_expr *x[TSLI_SAMPLE_OPERANDS] = {lookups_sampler(k, name->text, arguments->items[0], dimension)};
    if (lookup == TSLI_LOOKUP_PLAIN || lookup == TSLI_LOOKUP_GRADIENT) {
        for (uint32_t i = 1; i < count; i++) {
            x[TSLI_SAMPLE_COORDINATE + i - 1] = tsli_coerce_to(k, arguments->items[i], TSLI_FLOAT, width);
        }
    } else {
        lookups_unpack(k, &steps, tsli_coerce_to(k, arguments->items[1], TSLI_FLOAT, 4), width, x);
    }
    return tsli_after(k, &steps, lookups_node(k, lookup, dimension, x));
}

static tsli_expr *lookups_size(tsli_checker *k, tsli_expr *texture, tsli_dimension dimension, tsli_expr *level) {
    tsli_expr *x[TSLI_SAMPLE_OPERANDS] = {[TSLI_SAMPLE_TEXTURE] = texture, [TSLI_SAMPLE_EXTRA] = level};
    return lookups_node(k, TSLI_LOOKUP_SIZE, dimension, x);
}

/* GetDimensions(out width, out height, ...), or with a level first and the count of levels last. */
static tsli_expr *lookups_dimensions(tsli_checker *k, tsli_expr *texture, tsli_dimension dimension,
                                     tsli_exprs *arguments) {
    uint32_t count = dimension == TSLI_CUBE ? 2 : lookups_width(dimension);
    bool has_level = arguments->count == count + 2;
    if (arguments->count != count && !has_level) {
        return TSLI_REJECT(k, "'GetDimensions' of a '%s' takes %u or %u arguments, not %u", TSLI_TYPE_OF(k, texture),
                           count, count + 2, arguments->count);
    }
    tsli_exprs steps = {0};
    tsli_expr **results = arguments->items + (has_level ? 1 : 0);
    tsli_expr *level = has_level ? tsli_coerce_to(k, arguments->items[0], TSLI_INT, 1) : tsli_scalar(k, TSLI_INT, 0);
    if (tsli_is_wrong(level)) {
        return level;
    }
    tsli_expr *size = tsli_save(k, &steps, lookups_size(k, texture, dimension, level));
    for (uint32_t i = 0; i < count; i++) {
        tsli_expr *step = tsli_assign(k, tsli_check_target(k, &steps, results[i]), tsli_part(k, size, i));
        TSLI_PUSH(k->c, &steps, step);
    }
    if (has_level) {
        tsli_expr *x[TSLI_SAMPLE_OPERANDS] = {[TSLI_SAMPLE_TEXTURE] = texture};
        tsli_expr *levels = lookups_node(k, TSLI_LOOKUP_LEVEL_COUNT, dimension, x);
        tsli_expr *step = tsli_assign(k, tsli_check_target(k, &steps, results[count]), levels);
        TSLI_PUSH(k->c, &steps, step);
    }
    return tsli_new_expr(k, TSLI_EXPR_COMMA, &tsli_void_type, steps.items, steps.count);
}

/* An offset need only be known once loops are unrolled, as that of a filter's taps is. */
static tsli_expr *lookups_offset(tsli_checker *k, tsli_expr *offset, tsli_dimension dimension) {
    offset = tsli_coerce_to(k, offset, TSLI_INT, dimension == TSLI_2D_ARRAY ? 2 : lookups_width(dimension));
    if (tsli_is_wrong(offset)) {
        return offset;
    }
    if (dimension == TSLI_1D) {
        tsli_expr *pair[] = {offset, tsli_scalar(k, TSLI_INT, 0)};
        offset = tsli_construct(k, tsli_vector_type(k->c, TSLI_INT, 2), pair, 2);
    }
    offset = tsli_folded(k, offset);
    bool is_known = offset->kind == TSLI_EXPR_CONSTANT;
    if (dimension == TSLI_CUBE || (is_known && !tsli_is_texel_offset(offset->values, offset->type->components))) {
        return TSLI_REJECT(k, "an offset must be a constant from -8 to 7, and a cube has none");
    }
    return is_known ? offset : tsli_site(k, offset, offset->type);
}

static tsli_expr *lookups_method(tsli_checker *k, tsli_expr *texture, tsli_dimension dimension,
                                 const lookups_form *form, tsli_exprs *arguments) {
    tsli_lookup lookup = form->lookup;
    uint32_t extras = lookup == TSLI_LOOKUP_GRADIENT ? 2 : lookup == TSLI_LOOKUP_BIAS || lookup == TSLI_LOOKUP_LEVEL;
    uint32_t count = lookup == TSLI_LOOKUP_LOAD ? 1 : 2 + extras, width = lookups_width(dimension);
    if (arguments->count != count && arguments->count != count + 1) {
        return TSLI_REJECT(k, "'%s' takes %u or %u arguments, not %u", form->name, count, count + 1, arguments->count);
    }
    tsli_exprs steps = {0};
    tsli_expr *x[TSLI_SAMPLE_OPERANDS] = {[TSLI_SAMPLE_TEXTURE] = texture}, **given = arguments->items;
    if (lookup == TSLI_LOOKUP_LOAD) {
        lookups_unpack(k, &steps, tsli_coerce_to(k, given[0], TSLI_INT, width + 1), width, x);
    } else {
        x[TSLI_SAMPLE_SAMPLER] = lookups_sampler(k, form->name, given[0], dimension);
        x[TSLI_SAMPLE_COORDINATE] = tsli_coerce_to(k, given[1], TSLI_FLOAT, width);
    }
    for (uint32_t i = 0; i < extras; i++) {
        uint32_t extra_width = extras == 1 ? 1 : dimension == TSLI_2D_ARRAY ? 2 : width;
        x[TSLI_SAMPLE_EXTRA + i] = tsli_coerce_to(k, given[2 + i], TSLI_FLOAT, extra_width);
    }
    if (arguments->count > count) {
        x[TSLI_SAMPLE_OFFSET] = lookups_offset(k, given[count], dimension);
    }
    tsli_expr *texel = lookups_node(k, lookup, dimension, x);
    return tsli_is_wrong(texel) ? texel : tsli_after(k, &steps, tsli_slice(k, texel, 0, texture->type->columns));
}

tsli_expr *tsli_check_method(tsli_checker *k, tsli_expr *texture, const tsli_name *name, tsli_exprs *arguments) {
    static const lookups_form forms[] = {{"Sample", TSLI_LOOKUP_PLAIN},      {"SampleBias", TSLI_LOOKUP_BIAS},
                                         {"SampleLevel", TSLI_LOOKUP_LEVEL}, {"SampleGrad", TSLI_LOOKUP_GRADIENT},
                                         {"Load", TSLI_LOOKUP_LOAD},         {"GetDimensions", TSLI_LOOKUP_SIZE}};
    if (tsli_is_wrong(texture) || tsli_any_wrong(arguments->items, arguments->count)) {
        return tsli_wrong(k);
    }
    if (texture->type->unsupported) {
        return TSLI_REJECT(k, "'%s' needs Shader Model 4 hardware, and is not supported", texture->type->unsupported);
    }
    tsli_dimension dimension = texture->type->dimension ? texture->type->dimension : TSLI_2D;
    for (size_t i = 0; texture->type->kind == TSLI_TEXTURE && i < TSLI_COUNT(forms); i++) {
        if (strcmp(name->text, forms[i].name) == 0 && (forms[i].lookup != TSLI_LOOKUP_LOAD || dimension != TSLI_CUBE)) {
            return forms[i].lookup == TSLI_LOOKUP_SIZE ? lookups_dimensions(k, texture, dimension, arguments)
                                                       : lookups_method(k, texture, dimension, &forms[i], arguments);
        }
    }
    if (strncmp(name->text, "SampleCmp", 9) == 0 || strncmp(name->text, "Gather", 6) == 0 ||
        strncmp(name->text, "CalculateLevelOfDetail", 22) == 0) {
        return TSLI_REJECT(k, "'%s' needs Shader Model 4 hardware, and is not supported", name->text);
    }
    return TSLI_REJECT(k, "'%s' has no method '%s'", TSLI_TYPE_OF(k, texture), name->text);
}
