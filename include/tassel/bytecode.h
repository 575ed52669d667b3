/* Reading Direct3D 9 binaries, fxc's as well as Tassel's: link tassel_compiler. Manual: docs/bytecode.md.
 *
 * Every call takes an fx_2_0 effect (bare, behind XNA 4's header, or in an uncompressed .xnb) or one bare shader, and
 * reads all of it first:
 *   TSL_ERROR_FORMAT        it is none of these, or is cut or corrupt; the message has the offset
 *   TSL_ERROR_UNSUPPORTED   it is for the Xbox 360 or Direct3D 10, a compressed .xnb, or MonoGame's MGFX
 *   TSL_ERROR_LIMIT         it passes a limit that the manual states
 *
 * Threads: any number of calls may run at once.
 */
#ifndef TASSEL_BYTECODE_H
#define TASSEL_BYTECODE_H

#include <tassel/compiler.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tsl_bytecode_desc {
    const void *bytes; /* at any alignment */
    size_t size;
    const tsl_allocator *allocator;
    void *reserved[5];
} tsl_bytecode_desc;

/* Fills in `listing`, for tsl_blob_free, with UTF-8 text like fxc's: parameters, states, registers, assembly and slot
 * counts. A shader compiled with TSL_COMPILE_DEBUG_LINES has its source lines among its instructions. The text is for
 * people, and may change. */
TSL_API TSL_NODISCARD tsl_status tsl_bytecode_disassemble(const tsl_bytecode_desc *desc, tsl_blob *listing,
                                                          tsl_error *error);

/* Fills in `tfx`, for tsl_blob_free, with a .tfx that has no code: give it to tsl_effect_create and tsl_effect_reflect.
 * Its shaders have only a stage and a profile, and are not among the parameters. A bare shader has its constants as
 * parameters, and one technique of one pass, with no names. */
TSL_API TSL_NODISCARD tsl_status tsl_bytecode_reflect(const tsl_bytecode_desc *desc, tsl_blob *tfx, tsl_error *error);

/* One shader of one pass. Its text is terminated UTF-8, and valid during the callback. */
typedef struct tsl_shader_cost {
    const char *technique, *pass; /* their names, or empty */
    const char *profile;          /* such as "ps_2_0" */
    void *reserved_pointer;
    uint32_t technique_index, pass_index;
    tsl_shader_stage stage;
    uint32_t choice, choice_count; /* its index in the array that the pass picks from; else 0 of 1 */
    uint32_t arithmetic_slots;     /* flow control counts here */
    uint32_t texture_slots;
    uint32_t temporaries, constants, samplers; /* registers: one past the highest r, c and s that it uses */
    uint32_t preshader_instructions;           /* run on the CPU when a parameter changes */
    uint32_t reserved[5];
} tsl_shader_cost;

typedef void tsl_shader_cost_fn(void *user, const tsl_shader_cost *cost);

/* Calls `visit` for each shader of each pass, in the order of the fields above; a null shader is left out. A call that
 * fails makes no visit. */
TSL_API TSL_NODISCARD tsl_status tsl_bytecode_measure(const tsl_bytecode_desc *desc, tsl_shader_cost_fn *visit,
                                                      void *user, tsl_error *error);

#ifdef __cplusplus
}
#endif

#endif
