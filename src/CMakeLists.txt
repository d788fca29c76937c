# A folder depends only on those before it, and the build fails if one does otherwise.
set(layers base text svg css shapes typeset fit dark project lock catalog tools producers pipeline
    site adopt raster lint review watch cli)

file(GLOB_RECURSE code CONFIGURE_DEPENDS *.cpp *.hpp)
add_custom_command(
  OUTPUT layers.checked
  COMMAND ${CMAKE_COMMAND} -DSOURCES=${CMAKE_CURRENT_SOURCE_DIR} "-DLAYERS=${layers}"
          -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake
  COMMAND ${CMAKE_COMMAND} -E touch layers.checked
  DEPENDS ${code}
  COMMENT "Checking which folder includes which"
  VERBATIM)
add_custom_target(check_layers DEPENDS layers.checked)

foreach(layer IN LISTS layers)
  add_subdirectory(${layer})
endforeach()
add_dependencies(figrender check_layers)
