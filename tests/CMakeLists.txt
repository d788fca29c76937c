find_package(Catch2 REQUIRED)
find_package(PNG REQUIRED)
include(Catch)

# Tests spend their time compiling, not running.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC figrender_project Catch2::Catch2
                      PRIVATE nlohmann_json::nlohmann_json PNG::PNG)
set_source_files_properties(support/pixels.cpp PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(test_support PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
figrender_lint_unit(test_support ${support_sources})

# One program per folder. They sit beside figrender, and so find its resources as it does.
foreach(folder base text svg css shapes typeset dark project catalog producers/plantuml
        producers/spec producers/generator lock pipeline raster lint review watch cli)
  get_filename_component(module ${folder} NAME)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${module} ${sources})
  set_target_properties(test_${module} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(test_${module} PRIVATE test_support figrender_${module})
  figrender_lint_unit(test_${module} ${sources})
  # A name that CMake splits, as at a semicolon, matches no test, and Catch2 2 lets that pass.
  catch_discover_tests(test_${module} TEST_PREFIX "${module}/"
                       PROPERTIES TIMEOUT 300 SKIP_REGULAR_EXPRESSION "SKIPPED:"
                                  FAIL_REGULAR_EXPRESSION "No test cases matched")
endforeach()
target_link_libraries(test_plantuml PRIVATE figrender_producers)
add_dependencies(test_plantuml figrender)
add_dependencies(test_raster figrender-raster)
add_dependencies(test_review figrender-raster)

add_test(NAME layers/a-folder-cannot-include-a-later-one
         COMMAND ${CMAKE_COMMAND} -DSOURCES=${CMAKE_CURRENT_SOURCE_DIR}/layers "-DLAYERS=low;high"
                 -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake)
set_tests_properties(layers/a-folder-cannot-include-a-later-one PROPERTIES
                     PASS_REGULAR_EXPRESSION "low may not depend on high"
                     FAIL_REGULAR_EXPRESSION "high may not")

target_link_libraries(test_cli PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(test_cli figrender)

add_subdirectory(fuzz)
