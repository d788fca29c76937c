# A folder depends only on those before it.
foreach(module base project text svg plantuml spec generator lock pipeline raster lint review
        watch cli)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${module}/CMakeLists.txt)
    add_subdirectory(${module})
  endif()
endforeach()
