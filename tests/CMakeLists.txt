# Each folder with a CMakeLists.txt is a module of `./run test`, and labels its tests with its own name.

set(modules ${TASSEL_TEST_MODULES})
if(NOT modules)
    file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
    list(TRANSFORM modules REPLACE "/.*" "")
endif()

# The bits program needs nothing but the library, so that it runs on any target.
if(NOT modules STREQUAL "bits")
    pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
    file(GLOB support CONFIGURE_DEPENDS support/*.c)
    add_library(test_support STATIC ${support})
    target_include_directories(test_support PUBLIC .)
    target_link_libraries(test_support PUBLIC tassel tassel_private PkgConfig::CMOCKA)

    set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
    file(MAKE_DIRECTORY ${locales})
    add_custom_command(OUTPUT ${locales}/de_DE/LC_NUMERIC COMMAND localedef -i de_DE -f ISO-8859-1 ${locales}/de_DE)
    add_custom_target(test_locale DEPENDS ${locales}/de_DE/LC_NUMERIC)
    add_dependencies(test_support test_locale)
    target_compile_definitions(test_support PRIVATE TEST_LOCALES="${locales}")
endif()

# tassel_add_test(NAME COMMAND...): the test MODULE.NAME, run in the module's source folder. The exit code 77 says that
# nothing failed, but some part was skipped.
function(tassel_add_test name)
    get_filename_component(module ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    add_test(NAME ${module}.${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${module}.${name} PROPERTIES LABELS ${module} SKIP_RETURN_CODE 77)
endfunction()

# tassel_test(NAME [BOTH_PATHS] [SOURCES ...] [LIBRARIES ...]): the cmocka program test_NAME.c, as the target
# test_MODULE_NAME. BOTH_PATHS runs it again on the plain vector path.
function(tassel_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg BOTH_PATHS "" "SOURCES;LIBRARIES")
    get_filename_component(module ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    set(target test_${module}_${name})
    add_executable(${target} test_${name}.c ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE test_support ${arg_LIBRARIES})
    tassel_add_test(${name} ${target})
    if(arg_BOTH_PATHS)
        tassel_add_test(${name}.plain ${target})
        set_tests_properties(${module}.${name}.plain PROPERTIES ENVIRONMENT TASSEL_VECTORS=plain)
    endif()
endfunction()

# tassel_tool_test(NAME): the script test_NAME.sh, which uses support/tool.sh.
function(tassel_tool_test name)
    tassel_add_test(${name} bash test_${name}.sh $<TARGET_FILE:tassel_tool> ${ARGN})
endfunction()

# tassel_fuzz_test(NAME): runs fuzz/NAME/target.c on every file of fuzz/NAME/corpus.
function(tassel_fuzz_test name)
    set(folder ${PROJECT_SOURCE_DIR}/fuzz)
    add_executable(replay_${name} ${folder}/${name}/target.c ${folder}/replay.c)
    target_include_directories(replay_${name} PRIVATE ${folder})
    target_link_libraries(replay_${name} PRIVATE tassel_compiler)
    tassel_add_test(corpus.${name} replay_${name} ${folder}/${name}/corpus)
endfunction()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
foreach(module IN LISTS modules)
    add_subdirectory(${module})
endforeach()
