/* Samplers and textures that are kept in structs, assigned, or chosen by `?:`.
 *
 * Such an object is held as a handle, which is data. Where it is read, a cast with a site turns it back, and the survey
 * of each shader finds which globals it can be there:
 *
 *     light.map = Shadow;            light.map = (handle)Shadow;
 *     tex2D(light.map, uv)    ->     tex2D((sampler)light.map, uv)    with the sighting Shadow
 */
#include "compiler/check/check.h"

tsli_expr *tsli_from_handle(tsli_checker *k, tsli_expr *expr) {
    return expr->type->object ? tsli_site(k, expr, expr->type->object) : expr;
}

tsli_expr *tsli_to_handle(tsli_checker *k, tsli_expr *expr) {
    if (!tsli_is_resource(expr->type)) {
        return expr;
    }
    if (tsli_is_site(expr)) {
        return expr->operands[0];
    }
    if (expr->kind == TSLI_EXPR_SAMPLER_STATE) {
        return TSLI_REJECT(k, "only a sampler of its own can start as a 'sampler_state'");
    }
    const tsli_type *type = tsli_handle_type(k->c, expr->type);
    if (type->kind != TSLI_ARRAY) {
        return tsli_new_expr(k, TSLI_EXPR_CAST, type, &expr, 1);
    }
    tsli_exprs elements = {0};
    for (uint32_t i = 0; i < type->count; i++) {
        tsli_expr *element = tsli_to_handle(k, tsli_part(k, expr, i));
        TSLI_PUSH(k->c, &elements, element);
    }
    return tsli_new_expr(k, TSLI_EXPR_CONSTRUCT, type, elements.items, elements.count);
}

bool tsli_handles_line_up(const tsli_type *from, const tsli_type *to, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; (from->has_handles || to->has_handles) && i < count; i++) {
        const tsli_type *given = tsli_component_holder(from, i)->object;
        const tsli_type *wanted = tsli_component_holder(to, first + i)->object;
        if (given && wanted ? tsli_conversion_cost(given, wanted) == TSLI_COST_IMPOSSIBLE : given != wanted) {
            return false;
        }
    }
    return true;
}
