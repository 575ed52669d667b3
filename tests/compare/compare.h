/* The parts of tassel-compare. Manual: docs/compare.md. */
#ifndef TASSEL_TESTS_COMPARE_COMPARE_H
#define TASSEL_TESTS_COMPARE_COMPARE_H

#include "rig.h"

#include "core/base.h"

#include <tassel/bytecode.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COMPARE_MAX_RATIOS 65536

/* Each effect is judged in a process of its own, since MojoShader aborts on what it does not know. They all add to
 * this.
 */
typedef struct compare_totals {
    unsigned effects, with_fxc, differences;
    unsigned passes, pictures, unproven_passes;
    unsigned translations, instructions;
    unsigned raised_profiles, ratio_count;
    unsigned slots[2], preshader_instructions[2]; /* ours and fxc's, where there are both */
    float ratios[COMPARE_MAX_RATIOS];
    char doing[64]; /* for the message if the process dies */
} compare_totals;

/* One compilation of the effect, as one side has loaded it. */
typedef struct compare_version {
    const char *name; /* such as "fxc's .fxb" */
    rig_effect *effect;
    tsl_blob file;
} compare_version;

typedef struct compare_job {
    const char *path;
    compare_totals *totals;
    uint32_t seeds; /* pictures that prove something, to want of each pass */
    bool is_verbose;
} compare_job;

void compare_differ(const compare_job *job, const char *format, ...) TSLI_PRINTF(2);
void compare_say(const compare_job *job, const char *format, ...) TSLI_PRINTF(2);
void *compare_allocate(size_t count, size_t size);

/* The first version is an .fxb, and the others are judged against it. */
void compare_pixels(const compare_job *job, const compare_version *versions, size_t count);

void compare_reflection(const compare_job *job, const compare_version *judge, const compare_version *other);
void compare_profiles(const compare_job *job, const compare_version *version);
void compare_disassembly(const compare_job *job, const compare_version *version);

/* `theirs` may be null. */
void compare_slots(const compare_job *job, const compare_version *ours, const compare_version *theirs);

/* ---- inputs.c ---- */

/* The parameters with which a pass picks its shaders, and how many values each has. */
typedef struct compare_selectors {
    const char *names[8];
    uint32_t ranges[8];
    uint32_t count, combinations;
} compare_selectors;

compare_selectors compare_find_selectors(const MOJOSHADER_effect *effect, const MOJOSHADER_effectPass *pass);

/* Gives `to` the values for a draw's seed and nudge, and the selectors one of their combinations. `defaults` is a copy
 * of the effect that nothing is ever set on. */
void compare_set_inputs(rig_effect *to, const MOJOSHADER_effect *defaults, rig_draw draw,
                        const compare_selectors *selectors, uint32_t combination);

/* A hash such as frac(sin(x) * 43758.5453) is all rounding, so no two compilers agree on it. This turns each such
 * factor into 1.5, in a terminated source and in its binary, and returns whether there was one. */
bool compare_tame_noise(tsl_blob *source, tsl_blob *binary);

/* ---- files.c ---- */

typedef struct compare_pair {
    char *source, *binary; /* either may be null, or both */
} compare_pair;

/* The offset of the fx_2_0 effect in a file, or its size if there is none. */
size_t compare_find_effect(const void *bytes, size_t size);

/* Every source and binary at or under the paths, paired by name, in a fixed order. A null ends the paths. */
compare_pair *compare_find_files(char *const *paths, size_t *count);

#endif
