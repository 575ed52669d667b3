pkg_check_modules(HEADLESS REQUIRED IMPORTED_TARGET egl gl)

add_library(effect_rig STATIC rig.c ../state/headless.c)
target_link_libraries(effect_rig PUBLIC test_support tassel_compiler PkgConfig::HEADLESS)

tassel_test(format)
tassel_test(values LIBRARIES effect_rig)
tassel_test(states LIBRARIES effect_rig)
tassel_test(draw LIBRARIES effect_rig)
tassel_test(link LIBRARIES effect_rig)
tassel_test(mipmaps LIBRARIES effect_rig)
tassel_test(life LIBRARIES effect_rig)
tassel_tool_test(info)
tassel_tool_test(render)

tassel_fuzz_test(tfx)
target_link_libraries(replay_tfx PRIVATE tassel_private)
