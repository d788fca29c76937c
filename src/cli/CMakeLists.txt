find_package(CLI11 REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
figrender_module(cli figrender_watch figrender_lint figrender_review
                 CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(figrender_cli PRIVATE FIGRENDER_VERSION="${PROJECT_VERSION}")

add_executable(figrender main.cpp)
target_link_libraries(figrender PRIVATE figrender_cli)
add_dependencies(figrender figrender-raster)
set_target_properties(figrender PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

install(TARGETS figrender DESTINATION bin)
install(FILES share/figrender.1 DESTINATION share/man/man1)
install(FILES share/figrender.bash DESTINATION share/bash-completion/completions RENAME figrender)
install(FILES share/figrender.zsh DESTINATION share/zsh/vendor-completions RENAME _figrender)
install(FILES share/figrender.fish DESTINATION share/fish/vendor_completions.d)

# `check` alone, as one static file for CI. fmt and toml++ come only as shared libraries, so the
# sources are compiled again with their header-only forms.
if(NOT APPLE)
  find_library(STATIC_CRYPTO libcrypto.a REQUIRED)
  file(GLOB lock_sources CONFIGURE_DEPENDS ../lock/*.cpp)
  add_executable(figrender-check EXCLUDE_FROM_ALL
    check_main.cpp check.cpp diagnostic_format.cpp findings.cpp options.cpp reporter.cpp
    ${lock_sources}
    ../project/config.cpp ../project/inputs.cpp ../project/language.cpp ../project/outputs.cpp
    ../project/project.cpp ../project/sources.cpp
    ../base/diagnostic.cpp ../base/file.cpp ../base/glob.cpp ../base/hash.cpp ../base/host.cpp
    ../base/parallel.cpp ../base/strings.cpp ../base/unicode.cpp)
  target_include_directories(figrender-check PRIVATE ..)
  target_compile_definitions(figrender-check PRIVATE FIGRENDER_VERSION="${PROJECT_VERSION}"
                             OPENSSL_SUPPRESS_DEPRECATED)
  target_link_libraries(figrender-check PRIVATE fmt::fmt-header-only CLI11::CLI11
                        nlohmann_json::nlohmann_json ${STATIC_CRYPTO} Threads::Threads)
  target_link_options(figrender-check PRIVATE -static -s -Wl,--gc-sections)
  set_target_properties(figrender-check PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
