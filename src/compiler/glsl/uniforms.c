/* A shader's numeric parameters: plain uniforms for OpenGL, and one std140 block for Vulkan. */
#include "compiler/glsl/glsl.h"

/* OpenGL ES counts any matrix as a square one, and std140 gives each row 16 bytes, so that a float4x3 would take four
 * vectors where Direct3D gives it three. An array of such matrices is therefore declared as an array of vectors that
 * holds the same numbers in the same order, and each matrix is put together where it is read:
 *
 *     float4x3 Bones[72];  Bones[i]    ->    vec4 Bones[216];  mat4x3(Bones[3 * i], Bones[3 * i + 1], Bones[3 * i + 2])
 */
static bool gluniforms_is_packed(const tsli_variable *variable) {
    const tsli_type *element = variable->type->kind == TSLI_ARRAY ? variable->type->element : NULL;
    return variable->storage == TSLI_UNIFORM && !variable->is_written && element && tsli_is_grid(element) &&
           element->base == TSLI_FLOAT && element->rows != element->columns;
}

static const tsli_type *gluniforms_declared_type(tsli_compiler *c, const tsli_variable *uniform) {
    if (!gluniforms_is_packed(uniform)) {
        return uniform->type;
    }
    uint32_t width = TSLI_MAX(uniform->type->element->rows, uniform->type->element->columns);
    return tsli_array_type(c, tsli_vector_type(c, TSLI_FLOAT, width), uniform->type->components / width,
                           uniform->place);
}

static tsli_expr *gluniforms_vectors(tsli_glsl *g, const tsli_variable *uniform) {
    tsli_variable *vectors = tsli_glsl_about(g, uniform)->vectors;
    if (!vectors) {
        vectors = tsli_new_variable(&g->k, uniform->name, gluniforms_declared_type(g->c, uniform), TSLI_UNIFORM);
        tsli_glsl_about(g, vectors)->name = g->uniform_names[uniform->parameter];
        tsli_glsl_about(g, uniform)->vectors = vectors;
    }
    return tsli_use(&g->k, vectors);
}

static tsli_expr *gluniforms_matrix(tsli_glsl *g, const tsli_variable *uniform, tsli_expr *index) {
    tsli_checker *k = &g->k;
    tsli_expr *vectors = gluniforms_vectors(g, uniform), *parts[4];
    const tsli_type *matrix = uniform->type->element, *vector = vectors->type->element;
    uint32_t count = matrix->components / vector->components;
    tsli_exprs steps = {0};
    tsli_expr *first = tsli_operation(k, TSLI_OP_MULTIPLY, tsli_scalar(k, TSLI_INT, count), index, NULL);
    first = tsli_hold(k, &steps, first);
    for (uint32_t i = 0; i < count; i++) {
        tsli_expr *at = i == 0 ? first : tsli_operation(k, TSLI_OP_ADD, first, tsli_scalar(k, TSLI_INT, i), NULL);
        parts[i] = tsli_new_expr(k, TSLI_EXPR_INDEX, vector, (tsli_expr *[]){vectors, tsli_folded(k, at)}, 2);
    }
    return tsli_after(k, &steps, tsli_new_expr(k, TSLI_EXPR_CONSTRUCT, matrix, parts, count));
}

tsli_expr *tsli_glsl_unpack(tsli_glsl *g, tsli_expr *expr) {
    const tsli_expr *array = expr->kind == TSLI_EXPR_INDEX ? expr->operands[0] : expr;
    if (array->kind != TSLI_EXPR_VARIABLE || !gluniforms_is_packed(array->variable)) {
        return expr;
    }
    if (array != expr) {
        return gluniforms_matrix(g, array->variable, expr->operands[1]);
    }
    tsli_exprs elements = {0};
    for (uint32_t i = 0; i < expr->type->count; i++) {
        tsli_expr *element = tsli_part(&g->k, expr, i);
        TSLI_PUSH(g->c, &elements, element);
    }
    return tsli_new_expr(&g->k, TSLI_EXPR_CONSTRUCT, expr->type, elements.items, elements.count);
}

typedef struct gluniforms_walk {
    tsli_glsl *g;
    TSLI_LIST(tsli_tfx_uniform) found;
    uint32_t parameter, word, offset;
} gluniforms_walk;

static uint32_t gluniforms_round_up(uint32_t offset, uint32_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/* A number, or an array of numbers. */
static void gluniforms_leaf(gluniforms_walk *w, const tsli_type *type, const char *name) {
    const tsli_type *item = tsli_glsl_is_array(type) ? tsli_part_type(w->g->c, type, 0) : type;
    tsli_tfx_uniform uniform = {.name = name,
                                .parameter = w->parameter,
                                .first_word = w->word,
                                .kind = (tsli_tfx_kind)item->base,
                                .rows = tsli_is_grid(item) ? item->rows : 1,
                                .count = type->components / item->components};
    uniform.columns = item->components / uniform.rows;
    bool fills_rows = item != type || uniform.rows > 1;
    uniform.block_offset = gluniforms_round_up(w->offset, fills_rows || uniform.columns > 2 ? 16 : 4 * uniform.columns);
    w->offset = uniform.block_offset + (fills_rows ? 16 * uniform.rows * uniform.count : 4 * uniform.columns);
    w->word += type->components;
    TSLI_PUSH(w->g->c, &w->found, uniform);
}

static void gluniforms_visit(gluniforms_walk *w, const tsli_type *type, const char *name) {
    tsli_compiler *c = w->g->c;
    bool is_boxed = tsli_glsl_is_boxed(type);
    if (tsli_innermost(type)->kind != TSLI_STRUCT && !is_boxed) {
        gluniforms_leaf(w, type, name);
        return;
    }
    w->offset = gluniforms_round_up(w->offset, 16);
    for (uint32_t i = 0; i < type->count; i++) {
        const char *part = type->kind == TSLI_STRUCT
                               ? tsli_format(c, "%s.%s", name, tsli_glsl_struct_of(w->g, type)->fields[i])
                               : tsli_format(c, "%s[%u]%s", name, i, is_boxed ? ".at" : "");
        gluniforms_visit(w, tsli_part_type(c, type, i), part);
    }
    w->offset = gluniforms_round_up(w->offset, 16);
}

void tsli_glsl_uniforms(tsli_glsl *g, tsli_tfx_shader *shader, tsli_text *opengl, tsli_text *vulkan) {
    gluniforms_walk w = {.g = g};
    tsli_text members = {0};
    for (uint32_t i = 0; i < g->shader->globals.count; i++) {
        const tsli_variable *global = g->shader->globals.items[i];
        if (global->storage != TSLI_UNIFORM || !tsli_is_data(global->type)) {
            continue;
        }
        const char *name = g->uniform_names[global->parameter];
        w.parameter = g->parameters[global->parameter];
        w.word = 0;
        const tsli_type *type = gluniforms_declared_type(g->c, global);
        gluniforms_visit(&w, type, name);
        tsli_put(g->c, opengl, "uniform ");
        tsli_glsl_declare(g, opengl, type, name);
        tsli_put(g->c, opengl, ";\n");
        tsli_put(g->c, &members, "    ");
        tsli_glsl_declare(g, &members, type, name);
        tsli_put(g->c, &members, ";\n");
    }
    if (members.count > 0) {
        bool is_vertex = shader->stage == TSL_STAGE_VERTEX;
        tsli_print(g->c, vulkan, "layout(std140, set = %d, binding = 0) uniform hlsl_%sParameters {\n%s};\n",
                   is_vertex ? 1 : 3, is_vertex ? "Vertex" : "Pixel", members.items);
    }
    shader->uniforms = w.found.items;
    shader->uniform_count = w.found.count;
    shader->block_size = gluniforms_round_up(w.offset, 16);
}
