/* Fields, swizzles and indexes. */
#include "compiler/check/check.h"

/* Both return how many components the text names, or 0 if it is no swizzle of this type. */
static uint32_t access_vector_swizzle(const char *text, const tsli_type *type, uint8_t components[4]) {
    const char *letters = strchr("xyzw", text[0]) ? "xyzw" : "rgba";
    uint32_t count = 0;
    for (; text[count]; count++) {
        const char *letter = strchr(letters, text[count]);
        if (count == 4 || !letter || (uint32_t)(letter - letters) >= type->components) {
            return 0;
        }
        components[count] = (uint8_t)(letter - letters);
    }
    return count;
}

/* _m00_m11 counts from 0, and _11_22 from 1. */
static uint32_t access_matrix_swizzle(const char *text, const tsli_type *type, uint8_t components[4]) {
    uint32_t count = 0;
    for (; text[0] == '_' && count < 4; text += 2) {
        char first = text[1] == 'm' ? '0' : '1';
        text += text[1] == 'm' ? 2 : 1;
        if (text[0] < first || text[1] < first) {
            return 0;
        }
        uint32_t row = (uint32_t)(text[0] - first), column = (uint32_t)(text[1] - first);
        if (row >= type->rows || column >= type->columns) {
            return 0;
        }
        components[count++] = (uint8_t)(row * type->columns + column);
    }
    return text[0] ? 0 : count;
}

tsli_expr *tsli_check_member(tsli_checker *k, tsli_expr *expr, const tsli_name *name) {
    const tsli_type *type = expr->type;
    if (tsli_is_wrong(expr)) {
        return expr;
    }
    if (tsli_is_numeric(type)) {
        uint8_t components[4];
        uint32_t count = type->kind == TSLI_MATRIX ? access_matrix_swizzle(name->text, type, components)
                                                   : access_vector_swizzle(name->text, type, components);
        if (count == 0) {
            return TSLI_REJECT(k, "'%s' is not a swizzle of a '%s'", name->text, TSLI_TYPE_OF(k, expr));
        }
        if (type->kind == TSLI_MATRIX && name->length != 3 * count && name->length != 4 * count) {
            tsli_fxc_refuses(k->c, k->place, "a swizzle that counts both from 0 and from 1");
        }
        return tsli_swizzle(k, expr, components, count);
    }
    for (uint32_t i = 0; type->kind == TSLI_STRUCT && i < type->count; i++) {
        if (type->fields[i].name == name) {
            return tsli_from_handle(k, tsli_part(k, expr, i));
        }
    }
    if (type->kind == TSLI_ARRAY && strcmp(name->text, "Length") == 0) {
        return tsli_scalar(k, TSLI_INT, type->count);
    }
    tsli_guess guess = tsli_guess_start(k, name->text);
    for (uint32_t i = 0; type->kind == TSLI_STRUCT && i < type->count; i++) {
        tsli_guess_offer(&guess, type->fields[i].name->text);
    }
    const char *advice = tsli_guess_text(&guess);
    return TSLI_REJECT(k, "'%s' has no member '%s'%s", TSLI_TYPE_OF(k, expr), name->text, advice);
}

/* fxc minds an array's bounds only in code that can run, so the error waits until a shader reaches it. */
static tsli_expr *access_out_of_range(tsli_checker *k, tsli_expr *expr, double index) {
    const char *fault = tsli_format(k->c, "index %d is outside '%s'", (int)index, TSLI_TYPE_OF(k, expr));
    if (!k->function || expr->type->kind != TSLI_ARRAY) {
        return TSLI_REJECT(k, "%s", fault);
    }
    tsli_expr *element = tsli_part(k, expr, 0);
    element->fault = fault;
    element->is_constant = false;
    return element;
}

static tsli_expr *access_element_of(tsli_checker *k, tsli_expr *expr, tsli_expr *index) {
    const tsli_type *type = expr->type;
    uint32_t count = tsli_part_count(type);
    tsli_expr *known = tsli_folded(k, index);
    if (known->kind == TSLI_EXPR_CONSTANT) {
        if (known->values[0] < 0 || known->values[0] >= count) {
            return access_out_of_range(k, expr, known->values[0]);
        }
        /* The name of a constant is worth keeping, for whoever reads the GLSL. */
        if (index->kind != TSLI_EXPR_VARIABLE || type->kind != TSLI_ARRAY || !tsli_is_data(type)) {
            return tsli_part(k, expr, (uint32_t)known->values[0]);
        }
    }
    tsli_exprs steps = {0};
    if (tsli_is_numeric(type) && count == 1) {
        if (index->has_effects) {
            TSLI_PUSH(k->c, &steps, index);
        }
        return tsli_after(k, &steps, tsli_part(k, expr, 0));
    }
    /* fxc works out an index before the value that it picks from. */
    index = index->changes_variables && !tsli_root(expr) ? tsli_save(k, &steps, index) : index;
    const tsli_type *part = tsli_part_type(k->c, type, 0);
    return tsli_after(k, &steps, tsli_new_expr(k, TSLI_EXPR_INDEX, part, (tsli_expr *[]){expr, index}, 2));
}

tsli_expr *tsli_check_index(tsli_checker *k, tsli_expr *expr, tsli_expr *index) {
    const tsli_type *type = expr->type;
    if (type->kind == TSLI_TEXTURE && !tsli_is_wrong(index)) {
        tsli_expr *texel = tsli_coerce_to(k, index, TSLI_INT, type->dimension == TSLI_2D ? 2 : 3);
        tsli_expr *parts[] = {texel, tsli_scalar(k, TSLI_INT, 0)};
        tsli_expr *place =
            tsli_check_construct(k, tsli_vector_type(k->c, TSLI_INT, texel->type->components + 1), parts, 2);
        return tsli_check_method(k, expr, tsli_intern(k->c, "Load", 4), &(tsli_exprs){&place, 1, 1});
    }
    if (tsli_is_numeric(index->type) && index->type->kind != TSLI_SCALAR && index->type->components == 1) {
        tsli_fxc_refuses(k->c, k->place, "a '%s' as an index", TSLI_TYPE_OF(k, index));
    }
    index = tsli_coerce_to(k, index, TSLI_INT, 1);
    if (tsli_is_wrong(expr) || tsli_is_wrong(index)) {
        return tsli_wrong(k);
    }
    if (type->kind == TSLI_SCALAR) {
        tsli_fxc_refuses(k->c, k->place, "an index of a '%s'", TSLI_TYPE_OF(k, expr));
    }
    if (type->kind > TSLI_ARRAY) {
        return TSLI_REJECT(k, "a '%s' cannot be indexed", TSLI_TYPE_OF(k, expr));
    }
    return tsli_from_handle(k, access_element_of(k, expr, index));
}
