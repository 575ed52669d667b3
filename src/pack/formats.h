/* The writers, one a format. Each has up to three functions. Its check reports the limits that a plan is past, and
 * returns false if there are any. Its lack is a message about a tool or library that it needs and cannot find, or null.
 * Its writer counts on both, and adds its results to the stage. */
#ifndef TASSEL_PACK_FORMATS_H
#define TASSEL_PACK_FORMATS_H

#include "plan.h"
#include "stage.h"

/* ---- These come first, and point the plan at changed copies of its binaries. ---- */

const char *pack_lacks_for_run_paths(const pack_plan *plan);
bool pack_set_run_paths(pack_stage *stage, pack_plan *plan);

/* resources.c: puts the icon into a Windows program. */
bool pack_set_program_icon(pack_stage *stage, pack_plan *plan);

/* sign.c: these do nothing if the manifest has no `sign`. A file to sign must be in the stage. */
bool pack_sign_binaries(pack_stage *stage, pack_plan *plan);
bool pack_sign(pack_stage *stage, const pack_manifest *manifest, const char *path);

/* The command that signs the file named after it, for a program that runs in a scratch folder of the stage. It works
 * once pack_sign_binaries has been called. */
const char *pack_sign_command(void);

/* ---- The formats ---- */

bool pack_write_dir(pack_stage *stage, const pack_plan *plan);
bool pack_write_tar(pack_stage *stage, const pack_plan *plan);
bool pack_write_zip(pack_stage *stage, const pack_plan *plan);

bool pack_check_deb(const pack_plan *plan);
bool pack_write_deb(pack_stage *stage, const pack_plan *plan);

bool pack_check_nsis(const pack_plan *plan);
const char *pack_lacks_for_nsis(void);
bool pack_write_nsis(pack_stage *stage, const pack_plan *plan);

bool pack_check_inno(const pack_plan *plan);
bool pack_write_inno(pack_stage *stage, const pack_plan *plan);

#endif
