/* Editing the GLSL of two shaders so that they link. Direct3D keeps the stages apart and joins them only by semantic,
 * while OpenGL wants every varying to match, and merges uniforms that have one name. */
#include "effect/gl.h"

#include <string.h>

typedef struct splice_text {
    const char *at;
    size_t length;
} splice_text;

typedef struct splice_work {
    tsl_effect_gl *gl;
    const effect_recipe *recipe;
    char closer; /* ends the struct or the layout(...) that the scan is in, whose names are not variables; or 0 */
    bool has_failed;
} splice_work;

static void splice_add(splice_work *work, const char *text, size_t length) {
    effect_bytes *out = &work->gl->scratch;
    work->has_failed = work->has_failed || !TSLI_ARRAY_RESERVE(&work->gl->allocator, out, out->count + length);
    if (!work->has_failed && length > 0) {
        memcpy(out->items + out->count, text, length);
        out->count += length;
    }
}

static void splice_add_string(splice_work *work, const char *text) {
    splice_add(work, text, strlen(text));
}

static bool splice_skip(splice_text *text, const char *start) {
    size_t length = strlen(start);
    if (text->length < length || memcmp(text->at, start, length) != 0) {
        return false;
    }
    *text = (splice_text){text->at + length, text->length - length};
    return true;
}

static bool splice_is(splice_text text, const char *word) {
    return splice_skip(&text, word) && text.length == 0;
}

static splice_text splice_word_at(const char *at) {
    return (splice_text){at, strspn(at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")};
}

/* ---- Uniforms ---- */

/* Whether `name`, such as "lights[1].color", is a part of the variable. */
static bool splice_is_rooted_in(const char *name, splice_text variable) {
    return strncmp(name, variable.at, variable.length) == 0 && strchr(".[", name[variable.length]);
}

/* The parameter behind a uniform variable; the count of parameters for a sampler; or TSLI_TFX_NONE. */
static uint32_t splice_owner(effect_stage stage, splice_text variable) {
    for (uint32_t i = 0; i < stage.shader->uniform_count; i++) {
        if (splice_is_rooted_in(stage.shader->uniforms[i].name, variable)) {
            return stage.shader->uniforms[i].parameter;
        }
    }
    for (uint32_t i = 0; i < stage.shader->binding_count; i++) {
        if (splice_is_rooted_in(stage.shader->bindings[i].name, variable)) {
            return stage.image->file.parameter_count;
        }
    }
    return TSLI_TFX_NONE;
}

/* Both stages have a uniform of that name, and mean different things by it. Samplers differ at least in their units. */
static bool splice_clashes(const effect_recipe *recipe, splice_text variable) {
    effect_stage vertex = recipe->stages[TSL_STAGE_VERTEX], pixel = recipe->stages[TSL_STAGE_PIXEL];
    uint32_t ours = splice_owner(vertex, variable);
    uint32_t theirs = ours != TSLI_TFX_NONE ? splice_owner(pixel, variable) : TSLI_TFX_NONE;
    return theirs != TSLI_TFX_NONE &&
           (vertex.image != pixel.image || ours != theirs || ours == vertex.image->file.parameter_count);
}

/* Copies a line, with a prefix on each variable that clashes. A macro would also rename members and swizzles. */
static void splice_rename(splice_work *work, splice_text line) {
    const char *end = line.at + line.length;
    char last = 0;
    for (const char *at = line.at; at < end;) {
        splice_text word = splice_word_at(at);
        if (*at == '#' || (at[0] == '/' && at[1] == '/')) {
            word.length = (size_t)(end - at);
        } else if (word.length == 0) {
            word.length = 1;
            work->closer = (char)(*at == work->closer ? 0 : work->closer);
        } else if (splice_is(word, "struct") || splice_is(word, "layout")) {
            work->closer = *at == 's' ? '}' : ')';
        } else if (!work->closer && last != '.' && splice_clashes(work->recipe, word)) {
            splice_add_string(work, "tsl_v");
        }
        splice_add(work, at, word.length);
        at += word.length;
        last = at[-1];
    }
}

/* ---- Varyings ---- */

static const tsli_tfx_port *splice_find_port(const tsli_tfx_port *ports, uint32_t count, splice_text semantic) {
    for (uint32_t i = 0; i < count; i++) {
        if (splice_is(semantic, ports[i].semantic)) {
            return &ports[i];
        }
    }
    return NULL;
}

/* The declaration of a varying. */
typedef struct splice_varying {
    splice_text bare; /* the line without its qualifier */
    splice_text semantic;
    bool is_integer;
} splice_varying;

static bool splice_read_varying(splice_text line, const char *direction, splice_varying *varying) {
    if (!splice_skip(&line, "flat ")) {
        splice_skip(&line, "centroid ");
    }
    varying->bare = line;
    if (!splice_skip(&line, direction)) {
        return false;
    }
    varying->is_integer = splice_skip(&line, "i");
    if (!splice_skip(&line, "vec4 v_")) {
        return false;
    }
    varying->semantic = splice_word_at(line.at);
    return true;
}

static splice_text splice_line_at(const char *at) {
    return (splice_text){at, strcspn(at, "\n")};
}

static const char *splice_after(splice_text line) {
    return line.at + line.length + (line.at[line.length] == '\n');
}

/* How the vertex shader declares what the pixel shader reads. False if it does not write that. */
static bool splice_find_output(const splice_work *work, splice_text semantic, splice_varying *output) {
    const char *at = work->recipe->stages[TSL_STAGE_VERTEX].shader->code[work->gl->target].bytes;
    for (; *at; at = splice_after(splice_line_at(at))) {
        if (splice_read_varying(splice_line_at(at), "out ", output) && output->semantic.length == semantic.length &&
            memcmp(output->semantic.at, semantic.at, semantic.length) == 0) {
            return true;
        }
    }
    return false;
}

static void splice_vertex_line(splice_work *work, splice_text line) {
    static const char *const qualifiers[] = {[TSLI_SMOOTH] = "", [TSLI_FLAT] = "flat ", [TSLI_CENTROID] = "centroid "};
    const tsli_tfx_shader *pixel = work->recipe->stages[TSL_STAGE_PIXEL].shader;
    splice_varying output;
    if (splice_read_varying(line, "out ", &output) && !output.is_integer) {
        const tsli_tfx_port *input = splice_find_port(pixel->inputs, pixel->input_count, output.semantic);
        splice_add_string(work, qualifiers[input ? input->interpolation : TSLI_SMOOTH]);
        line = output.bare;
    }
    splice_rename(work, line);
}

/* Adds `pattern` with the semantic for each %. */
static void splice_add_with(splice_work *work, const char *pattern, splice_text semantic) {
    for (; *pattern; pattern++) {
        splice_add(work, *pattern == '%' ? semantic.at : pattern, *pattern == '%' ? semantic.length : 1);
    }
}

/* An input that nobody writes becomes a constant, and one that is written as another type is converted. */
static void splice_pixel_line(splice_work *work, splice_text line) {
    splice_varying input, output;
    bool is_input = splice_read_varying(line, "in ", &input);
    if (is_input && !splice_find_output(work, input.semantic, &output)) {
        splice_add_with(work, input.is_integer ? "ivec4 v_% = ivec4" : "vec4 v_% = vec4", input.semantic);
        splice_add_string(work, splice_is(input.semantic, "COLOR0") ? "(1, 1, 1, 1);" : "(0, 0, 0, 1);");
    } else if (is_input && input.is_integer != output.is_integer) {
        splice_add_with(work,
                        input.is_integer ? "flat in vec4 v_%;\n#define v_% ivec4(v_%)"
                                         : "flat in ivec4 v_%;\n#define v_% vec4(v_%)",
                        input.semantic);
    } else {
        splice_add(work, line.at, line.length);
    }
}

/* ---- Whole shaders and names ---- */

static splice_work splice_start(tsl_effect_gl *gl, const effect_recipe *recipe) {
    gl->scratch.count = 0;
    return (splice_work){.gl = gl, .recipe = recipe};
}

static const char *splice_finish(splice_work *work) {
    splice_add(work, "", 1);
    return work->has_failed ? NULL : work->gl->scratch.items;
}

const char *tsli_splice_stage(tsl_effect_gl *gl, const effect_recipe *recipe, tsl_shader_stage stage) {
    splice_work work = splice_start(gl, recipe);
    const char *code = recipe->stages[stage].shader->code[gl->target].bytes;
    for (const char *at = code; *at;) {
        splice_text line = splice_line_at(at);
        (stage == TSL_STAGE_VERTEX ? splice_vertex_line : splice_pixel_line)(&work, line);
        bool defines = at == code && stage == TSL_STAGE_PIXEL && recipe->tests_alpha;
        splice_add_string(&work, defines ? "\n#define TSL_ALPHA_TEST 1\n" : "\n");
        at = splice_after(line);
    }
    return splice_finish(&work);
}

const char *tsli_splice_name(tsl_effect_gl *gl, const effect_recipe *recipe, tsl_shader_stage stage, const char *name) {
    splice_work work = splice_start(gl, recipe);
    if (stage == TSL_STAGE_VERTEX && splice_clashes(recipe, splice_word_at(name))) {
        splice_add_string(&work, "tsl_v");
    }
    splice_add_string(&work, name);
    return splice_finish(&work);
}
