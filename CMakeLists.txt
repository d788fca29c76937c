cmake_minimum_required(VERSION 3.24)
project(figrender VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Reproducible, CJK-aware SVG figures for bilingual documentation")

option(FIGRENDER_TESTS "Build the tests" ON)
option(FIGRENDER_FUZZ "Build the fuzzer, and everything with sanitizers (needs Clang)" OFF)
option(FIGRENDER_WERROR "Treat compiler warnings as errors" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# Fused multiply-add rounds differently from one processor to the next, which would reach the SVGs.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
                    -Wno-missing-field-initializers $<$<BOOL:${FIGRENDER_WERROR}>:-Werror>)

if(FIGRENDER_FUZZ)
  add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all
                      -fsanitize=fuzzer-no-link,address,undefined)
  add_link_options(-fsanitize=address,undefined)
endif()

# The build tree holds its resources as an installed tree does, so one look-up serves both.
set(FIGRENDER_RESOURCES ${PROJECT_BINARY_DIR}/share/figrender)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(cmake/Modules.cmake)

add_subdirectory(fonts)
add_subdirectory(src)
if(FIGRENDER_FUZZ)
  add_subdirectory(tests/fuzz)
elseif(FIGRENDER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(cmake/Packaging.cmake)
