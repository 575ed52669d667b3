/* The packages in an output folder. The packer keeps a record there of what it made, since nothing else is its own to
 * delete. */
#ifndef TASSEL_PACK_RESULTS_H
#define TASSEL_PACK_RESULTS_H

#include "files.h"

/* The time of every packed file, unless SOURCE_DATE_EPOCH gives another: the start of 2000. */
#define PACK_DEFAULT_TIME 946684800

/* Packages are built in a folder of this name, with any ending, which has a file that its run keeps locked. */
#define PACK_STAGE_PREFIX ".tassel-"
#define PACK_STAGE_LOCK "in-use"

bool pack_is_stage(const char *path);

/* Whether the packer has written into this folder. */
bool pack_holds_results(const char *folder);

/* Whether an entry of an output folder is the packer's doing. */
bool pack_is_result(const char *folder, const char *name);

/* Whether a package of this game would be called so. One that was moved, or that 1.0 made, has no record. */
bool pack_is_package_name(const char *name, const char *id);

/* Moves the file or folder `fresh` into `output`, in place of any older result of the same name. What the packer did
 * not make goes into NAME.kept. */
bool pack_put_result(const char *fresh, const char *output);

#endif
