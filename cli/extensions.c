#include "extensions.h"

#include "text.h"

cli_promise cli_promise_of(const char *path) {
    static const struct {
        cli_promise promise;
        const char *extensions[6];
    } known[] = {
        {{CLI_CONTENT_TFX, "a .tfx file"}, {".tfx"}},
        {{CLI_CONTENT_FX2, "an fx_2_0 effect"}, {".fxb", ".fxc", ".efb", ".fxo", ".cso"}},
        {{CLI_CONTENT_SHADER, "a single Direct3D shader"}, {".pso", ".vso"}},
        {{CLI_CONTENT_C, "C"}, {".h", ".c", ".hpp", ".cpp"}},
        {{CLI_CONTENT_CSHARP, "C#"}, {".cs"}},
        {{CLI_CONTENT_GLSL, "GLSL"}, {".glsl", ".vert", ".frag"}},
        {{CLI_CONTENT_FOREIGN, "XNA's content container"}, {".xnb"}},
        {{CLI_CONTENT_FOREIGN, "a MonoGame or KNI effect"}, {".mgfx", ".mgfxo", ".mgfxd", ".knifx"}},
        {{CLI_CONTENT_FOREIGN, "a bare SPIR-V module"}, {".spv", ".spirv"}},
        {{CLI_CONTENT_FOREIGN, "bytecode for Direct3D 10 or later"}, {".dxbc", ".dxil"}},
        {{CLI_CONTENT_FOREIGN, "a Metal shader"}, {".metal", ".msl", ".metallib"}},
        {{CLI_CONTENT_FOREIGN, "a WebGPU shader"}, {".wgsl"}},
    };
    for (size_t i = 0; i < CLI_COUNT(known); i++) {
        for (const char *const *extension = known[i].extensions; *extension; extension++) {
            if (cli_has_extension(path, *extension)) {
                return known[i].promise;
            }
        }
    }
    return (cli_promise){CLI_CONTENT_ANY, "anything"};
}
