# tassel_add_effects(TARGET FILE... [DESTINATION FOLDER] [NAME NAME] [TARGETS T...] [DEFINES NAME[=V]...]
#                    [INCLUDE_DIRECTORIES FOLDER...] [OPTIONS FLAG...])
#
# Compiles effects before TARGET is built, and again when they, their includes, these options or the tool change.
# water.fx becomes the header "water_fx.h" on TARGET's include path, with the arrays water_gl330 and water_es300; or
# with DESTINATION, water.tfx (for fx2, water.fxb) in that folder. Manual: docs/fx.md.

set(TASSEL_TOOL "" CACHE FILEPATH "The tassel that compiles effects, if not this build's own, as when cross-compiling")

# Sets `variable` to the command that runs the tool.
function(_tassel_find_tool variable)
    if(TASSEL_TOOL)
        set(${variable} ${TASSEL_TOOL} PARENT_SCOPE)
    elseif(TARGET tassel::tassel_tool AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
        set(${variable} tassel::tassel_tool PARENT_SCOPE)
    else()
        message(FATAL_ERROR "tassel_add_effects needs the tool: set TASSEL_BUILD_TOOL to ON before adding Tassel, or "
                            "TASSEL_TOOL to the path of a tassel that runs on this machine")
    endif()
endfunction()

# One output a rule, since Make would run a rule with two of them twice. The arguments after `targets` are flags.
function(_tassel_effect_rule target source output targets)
    if(NOT targets)
        return()
    endif()
    _tassel_find_tool(tool)
    list(JOIN targets "," targets)
    cmake_path(GET output PARENT_PATH folder)
    cmake_path(GET output FILENAME name)
    string(MD5 id "${output}")
    get_property(earlier GLOBAL PROPERTY _tassel_effect_${id})
    if(earlier AND NOT earlier STREQUAL source)
        message(FATAL_ERROR "${earlier} and ${source} would both be written to ${output}: give one of them a NAME")
    endif()
    set_property(GLOBAL PROPERTY _tassel_effect_${id} "${source}")
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/effect-${id}.d")
    # For Make, CMake adds each new depfile to a list of its own and never drops a line. Unless that list goes, a deleted
    # include makes the effect out of date for ever.
    set(remembered "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/compiler_depend.internal")
    add_custom_command(
        OUTPUT "${output}"
        COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
        COMMAND ${tool} fx compile "${source}" --target ${targets} ${ARGN} -o "${output}" --depfile "${depfile}" --ninja
        COMMAND ${CMAKE_COMMAND} -E rm -f "${remembered}"
        DEPENDS "${source}" ${tool}
        DEPFILE "${depfile}"
        COMMENT "Compiling effect ${name}"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()

function(tassel_add_effects target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESTINATION;NAME" "TARGETS;DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
    list(LENGTH arg_UNPARSED_ARGUMENTS count)
    if(count EQUAL 0 OR (DEFINED arg_NAME AND count GREATER 1))
        message(FATAL_ERROR "tassel_add_effects takes its files right after the target, and with NAME just one")
    endif()
    if(NOT arg_TARGETS)
        set(arg_TARGETS gl330 es300)
    endif()
    set(tfx_targets ${arg_TARGETS})
    set(fxb_targets ${arg_TARGETS})
    list(FILTER tfx_targets EXCLUDE REGEX "^fx2$")
    list(FILTER fxb_targets INCLUDE REGEX "^fx2$")

    list(TRANSFORM arg_DEFINES PREPEND "--define=" OUTPUT_VARIABLE flags)
    foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        list(APPEND flags "--include=${folder}")
    endforeach()
    list(APPEND flags ${arg_OPTIONS})

    if(DEFINED arg_DESTINATION)
        cmake_path(ABSOLUTE_PATH arg_DESTINATION BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE folder)
    else()
        set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_effects")
        target_include_directories(${target} PRIVATE "${folder}")
        list(APPEND flags --embed=c)
        if(DEFINED arg_NAME)
            list(APPEND flags --name=${arg_NAME})
        endif()
    endif()

    foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source STEM LAST_ONLY name)
        if(DEFINED arg_NAME)
            set(name ${arg_NAME})
        endif()
        if(DEFINED arg_DESTINATION)
            _tassel_effect_rule(${target} "${source}" "${folder}/${name}.tfx" "${tfx_targets}" ${flags})
            _tassel_effect_rule(${target} "${source}" "${folder}/${name}.fxb" "${fxb_targets}" ${flags})
        else()
            _tassel_effect_rule(${target} "${source}" "${folder}/${name}_fx.h" "${arg_TARGETS}" ${flags})
        endif()
    endforeach()
endfunction()
