figrender_module(raster figrender_typeset)

# librsvg and cairo would double figrender's start-up time, so only this helper links them.
pkg_check_modules(rsvg REQUIRED IMPORTED_TARGET librsvg-2.0>=2.52 cairo-pdf>=1.16 cairo-png)
add_executable(figrender-raster main.cpp)
target_link_libraries(figrender-raster PRIVATE figrender_raster PkgConfig::rsvg)
set_target_properties(figrender-raster PROPERTIES UNITY_BUILD OFF
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/figrender)
install(TARGETS figrender-raster DESTINATION libexec/figrender)

configure_file(no-fonts.conf ${FIGRENDER_RESOURCES}/no-fonts.conf COPYONLY)
install(FILES no-fonts.conf DESTINATION share/figrender)
