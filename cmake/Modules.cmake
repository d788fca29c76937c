# Makes the current folder the static library figrender_<name>, linked to the given targets. It takes
# in the sub-folders that have no CMakeLists.txt of their own. A main.cpp and a kind.cpp are built apart.
function(figrender_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB others */CMakeLists.txt)
  foreach(other IN LISTS others)
    get_filename_component(other ${other} DIRECTORY)
    file(GLOB_RECURSE theirs ${other}/*.cpp)
    list(REMOVE_ITEM sources ${theirs})
  endforeach()
  list(FILTER sources EXCLUDE REGEX "/(main|kind)\\.cpp$")
  add_library(figrender_${name} STATIC ${sources})
  target_include_directories(figrender_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(figrender_${name} PUBLIC ${ARGN})
  figrender_lint_unit(figrender_${name} ${sources})
endfunction()

# Compiles `file` into `target` as `extern const std::string_view figrender::embedded::<symbol>`.
function(figrender_embed target symbol file)
  get_filename_component(file ${file} ABSOLUTE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/embedded_${symbol}.cpp)
  file(CONFIGURE OUTPUT ${generated} @ONLY CONTENT [[
#include <string_view>
namespace figrender::embedded {
static const char bytes[] = {@bytes@};
extern const std::string_view @symbol@{bytes, sizeof bytes};
}
]])
  target_sources(${target} PRIVATE ${generated})
  set_source_files_properties(${generated} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Joins `sources` into one file for scripts/lint.sh, with the flags of `target`. clang-tidy spends
# most of its time in library headers, so a folder then costs little more than one of its files.
function(figrender_lint_unit target)
  set(sources ${ARGN})
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n")
  string(JOIN "" content ${sources})
  set(unit ${PROJECT_BINARY_DIR}/lint/${target}.cpp)
  file(CONFIGURE OUTPUT ${unit} CONTENT "${content}" @ONLY)
  add_library(${target}_as_one OBJECT EXCLUDE_FROM_ALL ${unit})
  set_target_properties(${target}_as_one PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${target}_as_one SYSTEM PRIVATE
                             $<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^${PROJECT_SOURCE_DIR}/>)
  target_include_directories(${target}_as_one PRIVATE ${PROJECT_SOURCE_DIR}/src
                             ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${target}_as_one PRIVATE
                             $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
  target_compile_options(${target}_as_one PRIVATE $<TARGET_PROPERTY:${target},COMPILE_OPTIONS>
                         -Wno-shadow)
endfunction()
