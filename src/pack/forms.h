/* The forms that the manifest's values may have, in any case. */
#ifndef TASSEL_PACK_FORMS_H
#define TASSEL_PACK_FORMS_H

#include "base.h"

bool pack_is_format(const char *value);
bool pack_is_version(const char *value);
bool pack_is_id(const char *value);
bool pack_is_email(const char *value);
bool pack_is_link(const char *value);
bool pack_is_scope(const char *value);
bool pack_is_order(const char *value);
bool pack_is_dependency(const char *value);
bool pack_is_registry_key(const char *value);
bool pack_is_windows_path(const char *value);
bool pack_is_minimum(const char *value);
bool pack_is_view(const char *value);

#endif
