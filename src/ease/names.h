/* Names of curves as people write them. */
#ifndef TASSEL_EASE_NAMES_H
#define TASSEL_EASE_NAMES_H

#include "ease/named.h"

bool tsli_ease_find(const char *text, size_t length, tsl_ease *ease);

/* Fails with TSL_ERROR_FORMAT, and suggests the nearest of the named curves and `others`, which end with a null. */
tsl_status tsli_ease_refuse_name(const char *text, size_t length, const char *const *others, uint32_t line,
                                 uint32_t column, tsl_error *error);

#endif
