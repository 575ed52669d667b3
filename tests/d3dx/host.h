/* A Windows program that uses effects through D3DX and Direct3D 9, as a game does. */
#ifndef TASSEL_TESTS_D3DX_HOST_H
#define TASSEL_TESTS_D3DX_HOST_H

#define COBJMACROS
#include <d3dx9.h>

#include <stdbool.h>

/* Names what is being tried, for the message of a failure. */
void host_doing(const char *format, ...) __attribute__((format(gnu_printf, 1, 2)));

/* Counts a failure and goes on. */
void host_fail(const char *format, ...) __attribute__((format(gnu_printf, 1, 2)));

/* Ends the program if a call of Direct3D fails. */
#define HOST_TRY(call) host_try(call, #call)
void host_try(HRESULT result, const char *call);

/* Calls a method of an effect, for which MinGW has no macros. */
#define FX(effect, method, ...) (effect)->lpVtbl->method(effect, __VA_ARGS__)

/* ---- device.c ---- */

IDirect3DDevice9 *device_start(void);

/* A texture of one row, from four numbers a texel. */
IDirect3DBaseTexture9 *device_texture(const float *texels, UINT width);

/* Draws a quad with one pass over a grey of 0.25, and reads the pixel at its middle. The quad's position and TEXCOORD0
 * are those of effects/quad.fxh. */
void device_draw(ID3DXEffect *effect, UINT pass, float pixel[4]);

/* ---- walk.c ---- */

/* Finds each parameter by name, sets it and reads it back; and draws each pass. */
void walk_effect(ID3DXEffect *effect);

/* ---- script.c ---- */

/* Runs the lines of a source that start with `//:`, and returns how many values it checked. */
unsigned script_run(ID3DXEffect *effect, const char *path);

#endif
