# The tassel command. Each commands/NAME.c defines cli_command_NAME, and commands/NAME/ has its other parts. Likewise
# commands/fx/NAME.c defines cli_command_fx_NAME, with parts named NAME_PART.c. The rest is what they share.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "_(cairo|egl|glslang|png|vulkan|none)\\.c$")
if(EMSCRIPTEN)
    # The packager runs other programs.
    list(REMOVE_ITEM sources commands/pack.c)
endif()
if(WIN32)
    enable_language(RC)
    list(APPEND sources windows.rc)
endif()

# Sets `variable` to a macro that lists the commands of a folder.
function(tassel_list_commands variable folder prefix)
    set(names ${sources})
    list(FILTER names INCLUDE REGEX "^${folder}/[a-z]+\\.c$")
    list(TRANSFORM names REPLACE ".*/(.*)\\.c$" " EACH(${prefix}\\1)")
    list(JOIN names "" names)
    set(${variable} "#define ${variable}(EACH)${names}\n" PARENT_SCOPE)
endfunction()

tassel_list_commands(CLI_COMMANDS commands "")
tassel_list_commands(CLI_FX_COMMANDS commands/fx fx_)
file(CONFIGURE OUTPUT generated/commands.h CONTENT "${CLI_COMMANDS}${CLI_FX_COMMANDS}")

add_executable(tassel_tool ${sources})
add_executable(tassel::tassel_tool ALIAS tassel_tool)
set_target_properties(tassel_tool PROPERTIES OUTPUT_NAME tassel)
target_include_directories(tassel_tool PRIVATE . ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(tassel_tool PRIVATE tassel_compiler tassel_private)

# Builds PART_NAME.c if the library is there, and otherwise PART_none.c, which answers with the package to install.
function(tassel_tool_part part name package)
    string(TOUPPER ${name} upper)
    option(TASSEL_USE_${upper} "Let the tool use ${package} if it is found" ON)
    if(TASSEL_USE_${upper} AND PKG_CONFIG_FOUND)
        pkg_check_modules(${upper} QUIET IMPORTED_TARGET GLOBAL ${package})
    endif()
    if(TARGET PkgConfig::${upper})
        target_sources(tassel_tool PRIVATE ${part}_${name}.c)
        target_link_libraries(tassel_tool PRIVATE PkgConfig::${upper})
    else()
        target_sources(tassel_tool PRIVATE ${part}_none.c)
    endif()
endfunction()

tassel_tool_part(canvas cairo cairo)
tassel_tool_part(image png libpng)
tassel_tool_part(commands/fx/render egl egl)

# glslang is C++, and its pkg-config file leaves out its table of limits. Old versions have no header for that.
find_library(TASSEL_GLSLANG_LIMITS glslang-default-resource-limits)
find_path(TASSEL_GLSLANG_HEADERS glslang/Public/resource_limits_c.h)
if(NOT TASSEL_GLSLANG_LIMITS OR NOT TASSEL_GLSLANG_HEADERS)
    set(TASSEL_USE_GLSLANG OFF)
endif()
tassel_tool_part(spirv glslang spirv)
if(TARGET PkgConfig::GLSLANG)
    target_link_libraries(PkgConfig::GLSLANG INTERFACE ${TASSEL_GLSLANG_LIMITS} $<IF:$<PLATFORM_ID:Darwin>,c++,stdc++>)
endif()

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(TASSEL_USE_VULKAN OFF) # it serves only to reach Mesa's RADV
endif()
tassel_tool_part(commands/fx/cost_radv vulkan vulkan)
if(TARGET PkgConfig::VULKAN)
    target_sources(tassel_tool PRIVATE commands/fx/cost_device_vulkan.c commands/fx/cost_pipeline_vulkan.c)
endif()

if(WIN32)
    target_compile_definitions(tassel_tool PRIVATE _USE_MATH_DEFINES)
elseif(EMSCRIPTEN)
    # One script for Node, which works on the system's own files.
    target_link_options(tassel_tool PRIVATE -sNODERAWFS -sSINGLE_FILE)
endif()
if(NOT EMSCRIPTEN)
    add_subdirectory(../src/pack pack)
endif()
