# Links the files that default.toml names into the build tree, from wherever the system keeps them.
if(FIGRENDER_THIRD_PARTY)
  set(usual_folders ${FIGRENDER_THIRD_PARTY}/fonts)
else()
  set(usual_folders /usr/share/fonts /usr/local/share/fonts $ENV{HOME}/.local/share/fonts
      $ENV{HOME}/Library/Fonts)
endif()
set(FIGRENDER_FONT_DIRS ${usual_folders} CACHE STRING "Folders to search for the default font set")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS default.toml)
file(READ default.toml manifest)
string(REGEX MATCHALL "[A-Za-z0-9-]+\\.tt[cf]" names "${manifest}")
list(REMOVE_DUPLICATES names)

set(destination ${FIGRENDER_RESOURCES}/fonts)
configure_file(default.toml ${destination}/default.toml COPYONLY)
foreach(name IN LISTS names)
  list(TRANSFORM FIGRENDER_FONT_DIRS APPEND /${name} OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE found ${patterns})
  if(NOT found)
    message(FATAL_ERROR "The font ${name} was not found. Install the default fonts (see "
                        "fonts/README.md), or add its folder to FIGRENDER_FONT_DIRS.")
  endif()
  # Debian 12 also has an older Liberation, in a folder with no 2.
  if(found MATCHES "([^;]*/liberation2/[^;]*)")
    set(found ${CMAKE_MATCH_1})
  endif()
  list(GET found 0 path)
  file(REAL_PATH ${path} path)
  file(CREATE_LINK ${path} ${destination}/${name} SYMBOLIC)
  install(FILES ${path} DESTINATION share/figrender/fonts RENAME ${name})
endforeach()
install(FILES default.toml LICENSE.txt DESTINATION share/figrender/fonts)
