figrender_module(tools figrender_project)

# Where Debian keeps dot's plug-ins, below lib/. Only Debian's own compiler tells CMake.
if(NOT CMAKE_LIBRARY_ARCHITECTURE)
  set(CMAKE_LIBRARY_ARCHITECTURE ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
endif()
target_compile_definitions(figrender_tools PRIVATE
                           FIGRENDER_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")

configure_file(${PROJECT_SOURCE_DIR}/scripts/get-plantuml.sh ${FIGRENDER_RESOURCES}/get-plantuml.sh
               COPYONLY)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/get-plantuml.sh DESTINATION share/figrender)
