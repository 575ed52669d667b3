# What holds for the whole interface.

file(GLOB exports CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/exports.txt)
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/tassel/*.h)
set(calls ${CMAKE_CURRENT_BINARY_DIR}/null_calls.inc)
add_custom_command(OUTPUT ${calls}
    COMMAND ${CMAKE_COMMAND} -DPROJECT=${PROJECT_SOURCE_DIR} -DOUTPUT=${calls} -P ${CMAKE_CURRENT_SOURCE_DIR}/WriteNullCalls.cmake
    DEPENDS ${exports} ${headers} WriteNullCalls.cmake
    VERBATIM)
add_custom_target(test_null_calls DEPENDS ${calls})
tassel_test(null SOURCES ${calls} LIBRARIES tassel_compiler)
target_include_directories(test_interface_null PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# A copy of the modules that reports each basic block it runs, and each byte that it fills.
file(GLOB counted CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/*.c)
list(FILTER counted INCLUDE REGEX "/src/(tween|map|state|services|poisson)/[^/]*$")
add_library(counted_modules OBJECT ${counted})
target_link_libraries(counted_modules PRIVATE tassel tassel_private)
target_compile_options(counted_modules PRIVATE -O1 -fsanitize-coverage=trace-pc -fno-builtin-memset -U_FORTIFY_SOURCE)
target_compile_definitions(counted_modules PRIVATE memset=counted_memset)
# Linking them to the single file would define everything twice.
file(GLOB uncounted CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/core/*.c ${PROJECT_SOURCE_DIR}/src/ease/*.c)
tassel_test(scaling SOURCES ${uncounted} LIBRARIES counted_modules)

tassel_add_test(programs bash test_programs.sh)
