find_package(CLI11 REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
figrender_module(cli figrender_kinds figrender_adopt figrender_watch figrender_lint figrender_review
                 CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(figrender_cli PRIVATE FIGRENDER_VERSION="${PROJECT_VERSION}")

# What the static program runs is compiled apart from the other commands. Within one object file,
# the linker cannot always tell that they are unused, and would want their libraries.
get_target_property(sources figrender_cli SOURCES)
set_target_properties(figrender_cli PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP others)
set_source_files_properties(check.cpp diagnostic_format.cpp options.cpp reporter.cpp
                            PROPERTIES UNITY_GROUP check)

add_executable(figrender-full main.cpp)
target_link_libraries(figrender-full PRIVATE figrender_cli)
add_dependencies(figrender-full figrender-raster)
set_target_properties(figrender-full PROPERTIES OUTPUT_NAME figrender UNITY_BUILD OFF)

install(FILES share/figrender.1 DESTINATION share/man/man1)
install(FILES share/figrender.bash DESTINATION share/bash-completion/completions RENAME figrender)
install(FILES share/figrender.zsh DESTINATION share/zsh/vendor-completions RENAME _figrender)
install(FILES share/figrender.fish DESTINATION share/fish/vendor_completions.d)

find_library(STATIC_CRYPTO libcrypto.a)
find_library(STATIC_ICU_I18N libicui18n.a)
find_library(STATIC_ICU_UC libicuuc.a)
find_library(STATIC_ICU_DATA libicudata.a)
if(FIGRENDER_STATIC_CHECK AND NOT APPLE AND NOT FIGRENDER_SANITIZE
   AND STATIC_CRYPTO AND STATIC_ICU_I18N AND STATIC_ICU_UC AND STATIC_ICU_DATA)
  set_target_properties(figrender-full PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/figrender)
  install(TARGETS figrender-full DESTINATION libexec/figrender)
  add_subdirectory(static)
else()
  # The full program is then the one that users start.
  set_target_properties(figrender-full PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  install(TARGETS figrender-full DESTINATION bin)
  add_custom_target(figrender DEPENDS figrender-full)
endif()
