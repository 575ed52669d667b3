/* These are shell patterns, since Windows has no regular expressions. */
#include "forms.h"

bool pack_is_format(const char *value) {
    return strcmp(value, "1") == 0;
}

bool pack_is_version(const char *value) {
    return strlen(value) <= 64 && pack_matches(value, "[0-9] [0-9]*[0-9a-z]") &&
           !pack_matches(value, "*[!0-9a-z.+~-]*");
}

bool pack_is_id(const char *value) {
    return strlen(value) <= 64 && pack_matches(value, "[0-9a-z]*[0-9a-z+]") && !pack_matches(value, "*[!0-9a-z.+-]*");
}

bool pack_is_email(const char *value) {
    return pack_matches(value, "?*@?*") && !pack_matches(value, "*@*@*") && !strpbrk(value, " <>");
}

bool pack_is_link(const char *value) {
    return pack_matches(value, "http://?* https://?*") && !strpbrk(value, " \"");
}

bool pack_is_scope(const char *value) {
    return pack_matches(value, "user all");
}

bool pack_is_order(const char *value) {
    value += *value == '-';
    return pack_is_minimum(value) && !strchr(value, '.');
}

bool pack_is_dependency(const char *value) {
    return pack_matches(value, "[0-9a-z]?*") && !pack_matches_one(value, "*[!0-9a-z.+~:|()<=>, -]*");
}

bool pack_is_registry_key(const char *value) {
    return pack_matches(value, "HKLM\\?* HKCU\\?* HKEY_LOCAL_MACHINE\\?* HKEY_CURRENT_USER\\?*");
}

bool pack_is_windows_path(const char *value) {
    return pack_matches(value, "%[!%]*%[\\/]?* [a-z]:[\\/]?*");
}

bool pack_is_minimum(const char *value) {
    for (int part = 0; part < 4; part++, value++) {
        size_t digits = strspn(value, "0123456789");
        value += digits;
        if (digits == 0 || digits > 9 || *value != '.') {
            return digits > 0 && digits <= 9 && !*value;
        }
    }
    return false;
}

bool pack_is_view(const char *value) {
    return pack_matches(value, "32 64");
}
