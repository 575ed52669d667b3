/* Packages are built in a hidden folder inside the output folder, and moved out once all of them are whole. */
#ifndef TASSEL_PACK_STAGE_H
#define TASSEL_PACK_STAGE_H

#include "files.h"

typedef struct pack_stage {
    const char *output;
    const char *root;     /* a whole path */
    const char *created;  /* the outermost folder that was made for `output`, or null */
    pack_strings results; /* their names */
    unsigned scratches;
    int lock;
    int64_t time; /* of every packed file */
} pack_stage;

/* It also removes the stages of runs that were killed. */
bool pack_stage_open(pack_stage *stage, const char *output, int64_t time);

/* Where to write the result with this name. */
const char *pack_stage_result(pack_stage *stage, const char *name);

/* A path that nothing has used. */
const char *pack_stage_scratch(pack_stage *stage);

/* Moves the results into place, unless one would replace a folder that holds any of `sources`. */
bool pack_stage_commit(pack_stage *stage, const pack_strings *sources);

/* Removes what is left. If a signal came meanwhile, it then ends the tool. */
void pack_stage_close(pack_stage *stage);

/* Opens a new file, and closes it with a check of every write. `ok` tells whether the writer finished. */
FILE *pack_create(const pack_stage *stage, const char *path);
bool pack_finish(const pack_stage *stage, FILE *stream, bool ok);

bool pack_write_file(const pack_stage *stage, const pack_file *file, const char *path, pack_meter *meter);
bool pack_write_folder(const pack_stage *stage, const pack_files *files, const char *folder);

/* Points `file` at a copy of it in the stage, with the same extension, which may then be changed. */
bool pack_stage_copy(pack_stage *stage, pack_file *file);

/* Takes the size of a copy that has been changed. */
bool pack_measure(pack_file *file);

/* A program that pack_run runs may add a byte to this file, in its folder, for each hundredth of its work. */
#define PACK_PROGRESS_FILE "progress"

/* Runs `arguments`, which end with a null, in `folder`. If it fails, this shows `failure` and the program's output. */
bool pack_run(pack_stage *stage, const char *folder, const char *const *arguments, const char *failure);

#endif
