# Fails if a file includes a header from a folder that comes after its own in LAYERS, or if code that
# is of no kind of source includes that of one kind.
#   cmake -DSOURCES=src "-DLAYERS=base;text;…" -P CheckLayers.cmake
cmake_minimum_required(VERSION 3.24)

file(GLOB_RECURSE files RELATIVE ${SOURCES} ${SOURCES}/*.cpp ${SOURCES}/*.hpp)
foreach(file IN LISTS files)
  string(REGEX MATCH "^[^/]+" folder ${file})
  list(FIND LAYERS ${folder} own_place)
  file(STRINGS ${SOURCES}/${file} includes REGEX "^#include \"")
  foreach(include IN LISTS includes)
    string(REGEX REPLACE "^#include \"([^/\"]+).*" "\\1" used "${include}")
    list(FIND LAYERS ${used} used_place)
    if(used_place EQUAL -1 OR used_place GREATER own_place)
      message(SEND_ERROR "${file}: ${folder} may not depend on ${used}\n  ${include}")
    elseif(include MATCHES "\"(producers/[^/]+)/" AND NOT file MATCHES "^producers/[^/]+/")
      message(SEND_ERROR "${file}: ask the table of kinds, and not one kind\n  ${include}")
    endif()
  endforeach()
endforeach()
