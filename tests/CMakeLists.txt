find_package(Catch2 REQUIRED)
find_package(PNG REQUIRED)
include(Catch)

# Tests spend their time compiling, not running.
add_compile_options(-O0)
# UBSan is there for the code under test, and makes the assertions slow to compile.
if(FIGRENDER_SANITIZE)
  add_compile_options(-fno-sanitize=undefined)
  add_compile_definitions(SANITIZED)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC figrender_kinds Catch2::Catch2
                      PRIVATE nlohmann_json::nlohmann_json PNG::PNG)
set_source_files_properties(support/pixels.cpp PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(test_support PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
figrender_lint_unit(test_support ${support_sources})

# The modules of src/, each before the one that holds it, as in producers/spec;producers.
file(GLOB_RECURSE folders RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*/CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt" "")
list(SORT folders ORDER DESCENDING)

file(GLOB_RECURSE unclaimed CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER unclaimed EXCLUDE REGEX "^(support|fuzz)/")

# One program for each module. They sit beside figrender, and so find its resources as it does.
foreach(folder IN LISTS folders)
  get_filename_component(module ${folder} NAME)
  if(NOT TARGET figrender_${module})
    continue()
  endif()
  set(sources ${unclaimed})
  list(FILTER sources INCLUDE REGEX "^${folder}/")
  if(NOT sources)
    list(APPEND untested src/${folder})
    continue()
  endif()
  list(REMOVE_ITEM unclaimed ${sources})
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)

  add_executable(test_${module} ${sources})
  set_target_properties(test_${module} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(test_${module} PRIVATE test_support figrender_${module})
  figrender_lint_unit(test_${module} ${sources})
  # A name that CMake splits, as at a semicolon, matches no test, and Catch2 2 lets that pass.
  catch_discover_tests(test_${module} TEST_PREFIX "${module}/"
                       PROPERTIES TIMEOUT 300 SKIP_REGULAR_EXPRESSION "SKIPPED:"
                                  FAIL_REGULAR_EXPRESSION "No test cases matched")
endforeach()
target_link_libraries(test_producers PRIVATE figrender_pipeline figrender_lint)
target_link_libraries(test_copied PRIVATE figrender_pipeline)
add_dependencies(test_plantuml figrender)
add_dependencies(test_raster figrender-raster)
add_dependencies(test_review figrender-raster)

set(unmirrored ${untested} ${unclaimed})
add_test(NAME layers/tests-mirror-src
         COMMAND ${CMAKE_COMMAND} -E echo "Modules without tests, and tests without a module:" ${unmirrored})
set_tests_properties(layers/tests-mirror-src PROPERTIES FAIL_REGULAR_EXPRESSION "module: .")

add_test(NAME layers/a-folder-cannot-include-a-later-one
         COMMAND ${CMAKE_COMMAND} -DSOURCES=${CMAKE_CURRENT_SOURCE_DIR}/layers "-DLAYERS=low;high"
                 -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake)
set_tests_properties(layers/a-folder-cannot-include-a-later-one PROPERTIES
                     PASS_REGULAR_EXPRESSION "low may not depend on high"
                     FAIL_REGULAR_EXPRESSION "high may not")

target_link_libraries(test_cli PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(test_cli figrender)

add_subdirectory(fuzz)
