# A folder depends only on those before it.
foreach(module base project text svg plantuml spec generator lock pipeline raster lint review
        watch cli)
  add_subdirectory(${module})
endforeach()
