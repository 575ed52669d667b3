/* What a tween needs of a path. */
#ifndef TASSEL_TWEEN_PATH_H
#define TASSEL_TWEEN_PATH_H

#include "core/base.h"

#include <tassel/tween.h>

/* The floats in each of its points. */
size_t tsli_path_width(const tsl_tween_path *path);

/* Like tsl_tween_path_at, with the path moved so that it starts at `origin`. */
void tsli_path_follow(const tsl_tween_path *path, const float *origin, double share, float *point);

#endif
