/* What any effect must survive, whatever it draws. */
#include "host.h"

#include <stdio.h>

static void walk_numbers(ID3DXEffect *effect, D3DXHANDLE handle, const D3DXPARAMETER_DESC *desc, const char *path) {
    float written[16], read[16] = {0};
    UINT count = desc->Rows * desc->Columns;
    for (UINT i = 0; i < count; i++) {
        written[i] = (float)(desc->Type == D3DXPT_BOOL ? i % 2 == 0 : i + 2);
    }
    HOST_TRY(FX(effect, SetFloatArray, handle, written, count));
    HOST_TRY(FX(effect, GetFloatArray, handle, read, count));
    for (UINT i = 0; i < count; i++) {
        if (read[i] != written[i]) {
            host_fail("number %u of %s is read back as %g", i, path, (double)read[i]);
        }
    }
}

static void walk_parameter(ID3DXEffect *effect, D3DXHANDLE handle, const char *path) {
    D3DXPARAMETER_DESC desc;
    char inner[256];
    HOST_TRY(FX(effect, GetParameterDesc, handle, &desc));
    if (FX(effect, GetParameterByName, NULL, path) != handle) {
        host_fail("%s is not found by its name", path);
    }
    for (UINT i = 0; i < desc.Elements; i++) {
        snprintf(inner, sizeof inner, "%s[%u]", path, i);
        walk_parameter(effect, FX(effect, GetParameterElement, handle, i), inner);
    }
    for (UINT i = 0; desc.Elements == 0 && i < desc.StructMembers; i++) {
        D3DXHANDLE member = FX(effect, GetParameter, handle, i);
        D3DXPARAMETER_DESC about;
        HOST_TRY(FX(effect, GetParameterDesc, member, &about));
        snprintf(inner, sizeof inner, "%s.%s", path, about.Name);
        walk_parameter(effect, member, inner);
    }
    if (desc.Elements == 0 && desc.Class <= D3DXPC_MATRIX_COLUMNS) {
        walk_numbers(effect, handle, &desc, path);
    }
}

static void walk_technique(ID3DXEffect *effect, D3DXHANDLE technique) {
    D3DXTECHNIQUE_DESC desc;
    HOST_TRY(FX(effect, GetTechniqueDesc, technique, &desc));
    if (!desc.Name) {
        host_fail("a technique has a null name, where fxc's have an empty one");
    } else if (*desc.Name && FX(effect, GetTechniqueByName, desc.Name) != technique) {
        host_fail("the technique %s is not found by its name", desc.Name);
    }
    HOST_TRY(FX(effect, ValidateTechnique, technique));
    HOST_TRY(FX(effect, SetTechnique, technique));
    for (UINT i = 0; i < desc.Passes; i++) {
        float pixel[4];
        device_draw(effect, i, pixel);
    }
}

void walk_effect(ID3DXEffect *effect) {
    D3DXEFFECT_DESC desc;
    HOST_TRY(FX(effect, GetDesc, &desc));
    /* The passes come first, while the parameters that pick shaders still have their defaults. */
    for (UINT i = 0; i < desc.Techniques; i++) {
        walk_technique(effect, FX(effect, GetTechnique, i));
    }
    for (UINT i = 0; i < desc.Parameters; i++) {
        D3DXHANDLE handle = FX(effect, GetParameter, NULL, i);
        D3DXPARAMETER_DESC about;
        HOST_TRY(FX(effect, GetParameterDesc, handle, &about));
        walk_parameter(effect, handle, about.Name);
    }
}
