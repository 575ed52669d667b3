/* A Direct3D 9 device that draws into a small target of its own. */
#include "host.h"

#define SIZE 32

static IDirect3DDevice9 *device;
static IDirect3DSurface9 *target, *copy;
static IDirect3DStateBlock9 *usual_states;

IDirect3DDevice9 *device_start(void) {
    host_doing("starting Direct3D 9");
    HWND window = CreateWindowA("static", "host", WS_POPUP, 0, 0, SIZE, SIZE, NULL, NULL, NULL, NULL);
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    HOST_TRY(window && direct3d ? S_OK : E_FAIL);
    D3DPRESENT_PARAMETERS screen = {.Windowed = TRUE, .SwapEffect = D3DSWAPEFFECT_DISCARD};
    HOST_TRY(IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, window, D3DCREATE_HARDWARE_VERTEXPROCESSING, &screen,
                                     &device));
    HOST_TRY(IDirect3DDevice9_CreateRenderTarget(device, SIZE, SIZE, D3DFMT_A8R8G8B8, D3DMULTISAMPLE_NONE, 0, FALSE,
                                                 &target, NULL));
    HOST_TRY(IDirect3DDevice9_CreateOffscreenPlainSurface(device, SIZE, SIZE, D3DFMT_A8R8G8B8, D3DPOOL_SYSTEMMEM, &copy,
                                                          NULL));
    HOST_TRY(IDirect3DDevice9_SetRenderTarget(device, 0, target));
    HOST_TRY(IDirect3DDevice9_SetRenderState(device, D3DRS_CULLMODE, D3DCULL_NONE));
    HOST_TRY(IDirect3DDevice9_SetFVF(device, D3DFVF_XYZ | D3DFVF_TEX1));
    HOST_TRY(IDirect3DDevice9_CreateStateBlock(device, D3DSBT_ALL, &usual_states));
    return device;
}

IDirect3DBaseTexture9 *device_texture(const float *texels, UINT width) {
    IDirect3DTexture9 *texture;
    D3DLOCKED_RECT locked;
    HOST_TRY(IDirect3DDevice9_CreateTexture(device, width, 1, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture, NULL));
    HOST_TRY(IDirect3DTexture9_LockRect(texture, 0, &locked, NULL, 0));
    for (UINT i = 0; i < width; i++, texels += 4) {
        ((D3DCOLOR *)locked.pBits)[i] = D3DCOLOR_COLORVALUE(texels[0], texels[1], texels[2], texels[3]);
    }
    HOST_TRY(IDirect3DTexture9_UnlockRect(texture, 0));
    return (IDirect3DBaseTexture9 *)texture;
}

static void read_middle(float pixel[4]) {
    static const int shifts[] = {16, 8, 0, 24};
    static const RECT middle = {SIZE / 2, SIZE / 2, SIZE, SIZE};
    D3DLOCKED_RECT locked;
    HOST_TRY(IDirect3DDevice9_GetRenderTargetData(device, target, copy));
    HOST_TRY(IDirect3DSurface9_LockRect(copy, &locked, &middle, D3DLOCK_READONLY));
    for (int i = 0; i < 4; i++) {
        pixel[i] = (float)(*(D3DCOLOR *)locked.pBits >> shifts[i] & 255) / 255;
    }
    HOST_TRY(IDirect3DSurface9_UnlockRect(copy));
}

void device_draw(ID3DXEffect *effect, UINT pass, float pixel[4]) {
    static const float quad[4][5] = {
        {-1, 1, 0.5f, 0, 0}, {1, 1, 0.5f, 1, 0}, {-1, -1, 0.5f, 0, 1}, {1, -1, 0.5f, 1, 1}};
    UINT pass_count;
    HOST_TRY(IDirect3DDevice9_Clear(device, 0, NULL, D3DCLEAR_TARGET, 0x40404040, 1, 0));
    HOST_TRY(IDirect3DDevice9_BeginScene(device));
    HOST_TRY(FX(effect, Begin, &pass_count, D3DXFX_DONOTSAVESTATE));
    HOST_TRY(FX(effect, BeginPass, pass));
    HOST_TRY(IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLESTRIP, 2, quad, sizeof quad[0]));
    HOST_TRY(effect->lpVtbl->EndPass(effect));
    HOST_TRY(effect->lpVtbl->End(effect));
    HOST_TRY(IDirect3DDevice9_EndScene(device));
    read_middle(pixel);
    HOST_TRY(IDirect3DStateBlock9_Apply(usual_states));
}
