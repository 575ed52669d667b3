/* Rules on which the writer and the reader of a .tfx agree. */
#include "effect/format.h"

#include "core/base.h"

#include <string.h>

/* Direct3D's GaussianQuad. */
#define FORMAT_LAST_FILTER 7

uint32_t tsli_tfx_attribute_location(const char *semantic) {
    static const char *const semantics[] = {
        "POSITION0", "COLOR0",    "TEXCOORD0", "NORMAL0",   "TANGENT0",  "BINORMAL0", "BLENDINDICES0", "BLENDWEIGHT0",
        "COLOR1",    "TEXCOORD1", "TEXCOORD2", "TEXCOORD3", "TEXCOORD4", "TEXCOORD5", "TEXCOORD6",     "TEXCOORD7"};
    for (uint32_t i = 0; i < TSLI_COUNT(semantics); i++) {
        if (strcmp(semantic, semantics[i]) == 0) {
            return i;
        }
    }
    return TSLI_TFX_NONE;
}

uint32_t tsli_tfx_state_value(tsl_state_id id, uint32_t value) {
    switch (id) {
    case TSL_STATE_MIN_FILTER:
    case TSL_STATE_MAG_FILTER:
        value = value == TSL_FILTER_NONE ? TSL_FILTER_POINT : value;
        return value > TSL_FILTER_ANISOTROPIC && value <= FORMAT_LAST_FILTER ? TSL_FILTER_LINEAR : value;
    case TSL_STATE_MIP_FILTER:
        return value > TSL_FILTER_LINEAR && value <= FORMAT_LAST_FILTER ? TSL_FILTER_LINEAR : value;
    case TSL_STATE_MAX_ANISOTROPY:
        return TSLI_MAX(TSLI_MIN(value, 16), 1);
    case TSL_STATE_MAX_MIP_LEVEL:
        return TSLI_MIN(value, 31);
    case TSL_STATE_ALPHA_REFERENCE:
        return value & 0xFF;
    case TSL_STATE_DEPTH_TEST:
        return value != 0;
    case TSL_STATE_COLOR_WRITE:
    case TSL_STATE_COLOR_WRITE_1:
    case TSL_STATE_COLOR_WRITE_2:
    case TSL_STATE_COLOR_WRITE_3:
        return value & TSL_WRITE_ALL;
    default:
        return value;
    }
}
