add_executable(bench_make_pe ${PROJECT_SOURCE_DIR}/tests/pack/make_pe.c)
add_executable(bench_pack main.c)
target_link_libraries(bench_pack PRIVATE bench_support)
target_compile_definitions(bench_pack PRIVATE TOOL="$<TARGET_FILE:tassel_tool>" MAKE_PE="$<TARGET_FILE:bench_make_pe>"
    WORK="${CMAKE_CURRENT_BINARY_DIR}/work")
add_dependencies(bench_pack tassel_tool bench_make_pe)
