/* What keeps one object's handles from working in another. */
#ifndef TASSEL_CORE_IDENTITY_H
#define TASSEL_CORE_IDENTITY_H

#include "core/base.h"

/* Where a new pool or map starts counting its generations. Each call gives another odd number, far from the recent
 * ones, so a handle from elsewhere fails the same comparison as a stale one, at no further cost. */
uint32_t tsli_first_generation(void);

#endif
