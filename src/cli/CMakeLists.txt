find_package(CLI11 REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
figrender_module(cli figrender_watch figrender_lint figrender_review
                 CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(options.cpp PROPERTIES
                            COMPILE_DEFINITIONS FIGRENDER_VERSION="${PROJECT_VERSION}")

add_executable(figrender main.cpp)
target_link_libraries(figrender PRIVATE figrender_cli)
add_dependencies(figrender figrender-raster)
set_target_properties(figrender PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
