# The table of the kinds of source. Of two that take a file, the first has it.
set(kinds
    generator
    plantuml
    spec
    graphviz
    copied
    drawn
)

figrender_module(producers figrender_catalog figrender_lock figrender_svg figrender_tools)

# Each kind's entry is built apart from its folder, so that `check` can do without the rest.
foreach(kind IN LISTS kinds)
  add_subdirectory(${kind})
  list(APPEND entries ${CMAKE_CURRENT_SOURCE_DIR}/${kind}/kind.cpp)
  list(APPEND modules figrender_${kind})
  string(APPEND declarations "FIGRENDER_DECLARE_KIND(${kind})\n")
  string(APPEND bare_rows "${kind}::kind(), ")
  string(APPEND rows "row(${kind}::kind(), ${kind}::reader(), ${kind}::make_producer), ")
endforeach()
configure_file(kinds.cpp.in kinds.cpp @ONLY)
add_library(figrender_kinds STATIC ${entries} ${CMAKE_CURRENT_BINARY_DIR}/kinds.cpp)
target_link_libraries(figrender_kinds PUBLIC ${modules})
figrender_lint_unit(figrender_kinds ${entries})
