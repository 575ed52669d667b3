include(../compare/rig.cmake)

add_library(fx2_rig STATIC binaries.c programs.c rules.c ../compiler/cases.c ../compiler/compiled.c)
target_link_libraries(fx2_rig PUBLIC test_support compare_rig)

tassel_test(semantics LIBRARIES fx2_rig)
tassel_test(random LIBRARIES fx2_rig)
tassel_test(derivatives LIBRARIES fx2_rig)
tassel_test(code LIBRARIES fx2_rig)
tassel_test(container LIBRARIES fx2_rig)
tassel_test(fna LIBRARIES fx2_rig)
tassel_test(profiles LIBRARIES fx2_rig)
tassel_interpret_under_sanitizers(semantics code)
