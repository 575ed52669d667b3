# The packager, which is part of the tool and never of libtassel. cli/CMakeLists.txt adds this folder.

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "_(libarchive|libdeflate|png|none)\\.c$")

# The fixed parts of the installers' scripts and the table of Windows, as terminated arrays.
file(GLOB texts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.nsh *.pas windows_libraries.txt)
set(arrays "#include \"pack/clean_machine.h\"\n#include \"pack/setup.h\"\n")
foreach(text ${texts})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${text})
    file(READ ${text} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(MAKE_C_IDENTIFIER ${text} name)
    string(APPEND arrays "const unsigned char pack_${name}[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT texts.c CONTENT "${arrays}")

target_sources(tassel_tool PRIVATE ${sources} ${CMAKE_CURRENT_BINARY_DIR}/texts.c)
tassel_tool_part(bundle libarchive libarchive)
tassel_tool_part(deflate libdeflate "libdeflate;zlib")
tassel_tool_part(icon png libpng)
