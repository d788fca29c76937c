# Makes the current folder the static library figrender_<name>, linked to the given targets.
function(figrender_module name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(figrender_${name} STATIC ${sources})
  target_include_directories(figrender_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(figrender_${name} PUBLIC ${ARGN})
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
endfunction()
