# The packager, which is part of the tool and never of libtassel. cli/CMakeLists.txt adds this folder.

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "_(libarchive|png|none)\\.c$")

# The fixed halves of the installers' scripts, as terminated arrays.
set(arrays "#include \"pack/setup.h\"\n")
foreach(extension nsh pas)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS setup.${extension})
    file(READ setup.${extension} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "const unsigned char pack_setup_${extension}[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT scripts.c CONTENT "${arrays}")

target_sources(tassel_tool PRIVATE ${sources} ${CMAKE_CURRENT_BINARY_DIR}/scripts.c)
tassel_tool_part(bundle libarchive libarchive)
tassel_tool_part(icon png libpng)
