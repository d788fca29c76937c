cmake_minimum_required(VERSION 3.24)
project(figrender VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Reproducible, CJK-aware SVG figures for bilingual documentation")

option(FIGRENDER_TESTS "Build the tests" ON)
option(FIGRENDER_FUZZ "Build the fuzzer, and everything with sanitizers (needs Clang)" OFF)
option(FIGRENDER_WERROR "Treat compiler warnings as errors" OFF)
option(FIGRENDER_UNITY "Compile each folder as one file: a quick first build, but slow rebuilds" ON)
option(FIGRENDER_STATIC_CHECK "Link `check` statically, where there are static libraries" ON)
set(FIGRENDER_THIRD_PARTY "" CACHE PATH "Fonts, jars and md4c, as packaging/third-party.sh gathers them")
set(FIGRENDER_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD ${FIGRENDER_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# Fused multiply-add rounds differently from one processor to the next, which would reach the SVGs.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                    $<$<BOOL:${FIGRENDER_WERROR}>:-Werror>)
# Compiled as one, a folder's files would seem to shadow each other's names, and to be headers.
if(NOT FIGRENDER_UNITY)
  add_compile_options(-Wshadow)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wshadow=local $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
endif()

# So that the static figrender-check can leave out what it does not call.
add_compile_options(-ffunction-sections -fdata-sections)

if(FIGRENDER_FUZZ)
  set(FIGRENDER_SANITIZE address,undefined)
  add_compile_options(-O1 -fsanitize=fuzzer-no-link)
endif()
if(FIGRENDER_SANITIZE)
  add_compile_options(-g1 -D_GLIBCXX_ASSERTIONS -fsanitize=${FIGRENDER_SANITIZE}
                      -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${FIGRENDER_SANITIZE})
  # These checks at every use of a pointer triple the code, and ASan sees most of what they would.
  if(NOT FIGRENDER_FUZZ)
    add_compile_options(-fno-sanitize=alignment,null,pointer-overflow)
  endif()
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
