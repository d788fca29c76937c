# It links to nothing of Graphviz's, so that one file serves every release of dot.
find_path(GRAPHVIZ_HEADERS gvplugin_textlayout.h PATH_SUFFIXES graphviz REQUIRED)
add_library(gvplugin_figrender MODULE measure.c)
target_include_directories(gvplugin_figrender SYSTEM PRIVATE ${GRAPHVIZ_HEADERS})
set_target_properties(gvplugin_figrender PROPERTIES SUFFIX .so UNITY_BUILD OFF
                      LIBRARY_OUTPUT_DIRECTORY ${FIGRENDER_RESOURCES}
                      LINK_OPTIONS "")
# dot itself has no sanitizers.
target_compile_options(gvplugin_figrender PRIVATE -fno-sanitize=all)
install(TARGETS gvplugin_figrender DESTINATION share/figrender)
