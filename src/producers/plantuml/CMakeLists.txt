find_package(Java 11 REQUIRED COMPONENTS Development)
set(FIGRENDER_JAR_DIRS /usr/share/java /usr/share/java/objectweb-asm
    CACHE STRING "Folders to search for the Java libraries")
if(FIGRENDER_THIRD_PARTY)
  set(FIGRENDER_JAR_DIRS ${FIGRENDER_THIRD_PARTY}/jars)
endif()
foreach(name asm asm-commons jlatexmath jlatexmath-font-greek jlatexmath-font-cyrillic)
  find_file(JAR_${name} ${name}.jar PATHS ${FIGRENDER_JAR_DIRS} NO_DEFAULT_PATH
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  configure_file(${JAR_${name}} ${FIGRENDER_RESOURCES}/${name}.jar COPYONLY)
  list(APPEND libraries ${FIGRENDER_RESOURCES}/${name}.jar)
endforeach()
string(JOIN ":" class_path ${libraries})

if(FIGRENDER_WERROR)
  set(warnings_as_errors -Werror)
endif()

set(bridge_jar ${FIGRENDER_RESOURCES}/bridge.jar)
file(GLOB bridge_sources CONFIGURE_DEPENDS bridge/*.java)
# Inline concatenation spares the JVM from generating classes for it at every start.
add_custom_command(
  OUTPUT ${bridge_jar}
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${Java_JAVAC_EXECUTABLE} --release 11 -encoding UTF-8 -Xlint:all,-path,-options
          ${warnings_as_errors} -XDstringConcat=inline -cp ${class_path} -d classes ${bridge_sources}
  COMMAND ${Java_JAR_EXECUTABLE} cf0 ${bridge_jar} -C classes .
  DEPENDS ${bridge_sources}
  COMMENT "Building the PlantUML bridge"
  VERBATIM)
add_custom_target(bridge DEPENDS ${bridge_jar})
install(FILES ${bridge_jar} ${libraries} DESTINATION share/figrender)

figrender_module(plantuml figrender_typeset figrender_dark figrender_graphviz)
add_dependencies(figrender_plantuml bridge)
figrender_embed(figrender_plantuml warm_up_source warm_up.puml)
figrender_embed(figrender_plantuml warm_up_more_source warm_up_more.puml)
