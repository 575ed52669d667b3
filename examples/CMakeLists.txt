# One short program a module, run as one of that module's tests. Its page in docs/ shows it whole.

file(GLOB examples CONFIGURE_DEPENDS *.c)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(source IN LISTS examples)
    get_filename_component(name ${source} NAME_WE)
    if(TASSEL_TEST_MODULES AND NOT name IN_LIST TASSEL_TEST_MODULES)
        continue()
    endif()
    add_executable(example_${name} ${source})
    # The shared library where there is one, so that it is tried too.
    set(library tassel)
    if(name MATCHES "^(bytecode|compiler|fx2)$")
        set(library tassel_compiler)
    endif()
    target_link_libraries(example_${name} PRIVATE ${library}$<$<BOOL:${TASSEL_BUILD_SHARED}>:_shared>)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}.fx)
        tassel_add_effects(example_${name} ${name}.fx)
    endif()
    add_test(NAME ${name}.example COMMAND ${CMAKE_COMMAND}
        -DPROGRAM=$<TARGET_FILE:example_${name}> -DSOURCE=${source} -DPAGE=${PROJECT_SOURCE_DIR}/docs/${name}.md
        -P ${PROJECT_SOURCE_DIR}/cmake/CheckExample.cmake)
    set_tests_properties(${name}.example PROPERTIES LABELS ${name})
endforeach()
