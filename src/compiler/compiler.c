#include "compiler/phases.h"

#include "core/error.h"

#define COMPILER_TARGETS (2 * TSL_TARGET_FX2 - 1)
#define COMPILER_FLAGS (2 * TSL_COMPILE_PREPROCESS_ONLY - 1)

static tsl_status compiler_check_lists(const tsl_compiler_desc *desc, tsl_error *error) {
    for (size_t i = 0; i < desc->define_count; i++) {
        if (!desc->defines || !desc->defines[i].name) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "desc.defines[%u] has no name", (unsigned)i);
        }
    }
    for (size_t i = 0; i < desc->folder_count; i++) {
        if (!desc->folders || !desc->folders[i]) {
            return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "desc.folders[%u] is null", (unsigned)i);
        }
    }
    return TSL_OK;
}

static tsl_status compiler_check(const tsl_compiler_desc *desc, tsl_error *error) {
    TSLI_TRY(TSLI_CHECK_RESERVED(desc, "desc", error));
    TSLI_TRY(TSLI_CHECK_RESERVED(&desc->source, "desc.source", error));
    const char *fault = NULL;
    if (!desc->source.bytes && !desc->source.path) {
        fault = "desc.source has neither bytes nor a path";
    } else if (desc->targets & ~(uint32_t)COMPILER_TARGETS) {
        fault = "desc.targets has an unknown bit";
    } else if (desc->flags & ~(uint32_t)COMPILER_FLAGS) {
        fault = "desc.flags has an unknown bit";
    } else if (desc->targets > TSL_TARGET_FX2) {
        fault = "TSL_TARGET_FX2 is another kind of file, so it cannot be compiled with other targets";
    } else if ((desc->targets & TSL_TARGET_SPIRV) && !desc->spirv) {
        fault = "TSL_TARGET_SPIRV needs desc.spirv";
    } else if (desc->profile && desc->targets != TSL_TARGET_FX2) {
        fault = "desc.profile needs TSL_TARGET_FX2";
    } else if (desc->entry && !desc->profile) {
        fault = "desc.entry needs desc.profile";
    }
    return fault ? TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "%s", fault) : compiler_check_lists(desc, error);
}

static tsli_text compiler_work(tsli_compiler *c, const void *unused) {
    (void)unused;
    if (c->desc->flags & TSL_COMPILE_PREPROCESS_ONLY) {
        return tsli_preprocess_to_text(c);
    }
    const tsli_program *program = tsli_parse(c, tsli_preprocess(c));
    uint32_t targets = c->desc->targets ? c->desc->targets : TSL_TARGET_GL330 | TSL_TARGET_ES300;
    if (c->error_count > 0) {
        return (tsli_text){0};
    }
    if (targets == TSL_TARGET_FX2) {
        return tsli_write_fx2(c, program);
    }
    if (c->desc->flags & TSL_COMPILE_STRICT) {
        tsli_check_model_2_limits(c, program);
    }
    return tsli_write_tfx(c, program, targets);
}

tsl_status tsl_compiler_run(const tsl_compiler_desc *desc, tsl_blob *output, tsl_error *error) {
    if (!desc || !output) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "%s is null", desc ? "output" : "desc");
    }
    TSLI_TRY(compiler_check(desc, error));
    return tsli_compiler_guard(desc, compiler_work, NULL, output, error);
}
