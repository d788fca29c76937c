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

if(NOT APPLE)
  add_subdirectory(static)
endif()
