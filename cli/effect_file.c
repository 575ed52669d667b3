#include "effect_file.h"

#include "input.h"
#include "spirv.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *start;
    const char *refusal; /* or null, for a kind that can be read */
    cli_effect_kind kind;
} signatures[] = {
    {TSL_EFFECT_MAGIC, NULL, CLI_EFFECT_TFX},
    {"\x01\x09\xFF\xFE", NULL, CLI_EFFECT_BYTECODE},
    {"\xCF\x0B\xF0\xBC", NULL, CLI_EFFECT_BYTECODE}, /* XNA 4's wrapper */
    /* The Xbox 360's, which the reader refuses by name. */
    {"\xFE\xFF\x09\x01", NULL, CLI_EFFECT_BYTECODE},
    {"\xBC\xF0\x0B\xCF", NULL, CLI_EFFECT_BYTECODE},
    {"\x10\x2A\x11", NULL, CLI_EFFECT_BYTECODE},
    {"DXBC", "this is Direct3D 10 or later bytecode, and only Direct3D 9's can be read", 0},
    {"MGFX", "this is an effect that MonoGame compiled; give its .fx source instead", 0},
    {"\x03\x02\x23\x07", "this is bare SPIR-V, not an effect", 0},
};

static bool is_bare_shader(const unsigned char *bytes, size_t size) {
    return size >= 4 && bytes[1] >= 1 && bytes[1] <= 3 && bytes[2] >= 0xFE && bytes[3] == 0xFF;
}

static bool is_xnb(const unsigned char *bytes, size_t size) {
    return size >= 5 && memcmp(bytes, "XNB", 3) == 0 && bytes[4] < '\t';
}

/* Returns why not, or null. */
static const char *recognise(cli_effect_file *file) {
    const unsigned char *bytes = (const unsigned char *)file->bytes;
    for (size_t i = 0; i < CLI_COUNT(signatures); i++) {
        if (strncmp(file->bytes, signatures[i].start, strlen(signatures[i].start)) == 0) {
            file->kind = signatures[i].kind;
            return signatures[i].refusal;
        }
    }
    if (is_bare_shader(bytes, file->size) || is_xnb(bytes, file->size)) {
        file->kind = CLI_EFFECT_BYTECODE;
        return NULL;
    }
    file->kind = CLI_EFFECT_SOURCE;
    return cli_starts_as_text(bytes, file->size) ? NULL : "this is neither the text of an effect nor a compiled one";
}

bool cli_effect_read(const char *path, cli_effect_file *file) {
    cli_input input;
    if (!cli_read_bytes(path, &input)) {
        return false;
    }
    *file = (cli_effect_file){.name = input.name, .bytes = input.bytes, .size = input.size};
    const char *refusal = recognise(file);
    if (refusal) {
        cli_error_at((cli_place){.file = file->name}, "%s", refusal);
        free(file->bytes);
        file->bytes = NULL;
    }
    return !refusal;
}

/* Puts what the source compiles to in its place, or nothing. */
static bool compile(const cli_recipe *recipe, cli_effect_file *file) {
    cli_compilation result = {0};
    if ((recipe->targets & TSL_TARGET_SPIRV) && cli_spirv_missing()) {
        cli_error("%s", cli_spirv_missing());
    } else {
        result = cli_compile(recipe, &(tsl_source){.path = file->name, .bytes = file->bytes, .size = file->size});
    }
    cli_compilation_report(&result, NULL, 0);
    free(file->bytes);
    file->size = result.output.size;
    file->kind = recipe->targets == TSL_TARGET_FX2 ? CLI_EFFECT_BYTECODE : CLI_EFFECT_TFX;
    bool is_ok = result.output.bytes != NULL;
    file->bytes = is_ok ? memcpy(cli_allocate(file->size + 1, 1), result.output.bytes, file->size) : NULL;
    cli_compilation_free(&result);
    return is_ok;
}

int cli_effect_open(cli_args *args, uint32_t targets, uint32_t flags, cli_effect_file *file) {
    cli_recipe recipe = cli_recipe_read(args);
    recipe.targets = targets;
    recipe.flags = flags;
    if (!cli_operand(args, 0)) {
        cli_wrong(args, "give a FILE");
    }
    int code = CLI_WRONG_USAGE;
    if (cli_args_ok(args)) {
        bool is_ok =
            cli_effect_read(cli_operand(args, 0), file) && (file->kind != CLI_EFFECT_SOURCE || compile(&recipe, file));
        code = is_ok ? CLI_SUCCESS : CLI_FAILURE;
    }
    cli_recipe_free(&recipe);
    return code;
}
