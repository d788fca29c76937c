find_package(Java 11 REQUIRED COMPONENTS Development)
find_file(ASM_JAR asm.jar PATHS /usr/share/java PATH_SUFFIXES objectweb-asm REQUIRED
          DOC "The ASM bytecode library (Debian: libasm-java)")

set(bridge_jar ${FIGRENDER_RESOURCES}/bridge.jar)
file(GLOB bridge_sources CONFIGURE_DEPENDS bridge/*.java)
# Inline concatenation spares the JVM from generating classes for it at every start.
add_custom_command(
  OUTPUT ${bridge_jar}
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${Java_JAVAC_EXECUTABLE} --release 11 -encoding UTF-8 -Xlint:all,-path,-options -Werror
          -XDstringConcat=inline -cp ${ASM_JAR} -d classes ${bridge_sources}
  COMMAND ${Java_JAR_EXECUTABLE} cf0 ${bridge_jar} -C classes .
  DEPENDS ${bridge_sources}
  COMMENT "Building the PlantUML bridge"
  VERBATIM)
add_custom_target(bridge DEPENDS ${bridge_jar})
configure_file(${ASM_JAR} ${FIGRENDER_RESOURCES}/asm.jar COPYONLY)
install(FILES ${bridge_jar} ${FIGRENDER_RESOURCES}/asm.jar DESTINATION share/figrender)

figrender_module(plantuml figrender_svg)
add_dependencies(figrender_plantuml bridge)
figrender_embed(figrender_plantuml warm_up_source warm_up.puml)

configure_file(${PROJECT_SOURCE_DIR}/scripts/get-plantuml.sh ${FIGRENDER_RESOURCES} COPYONLY)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/get-plantuml.sh DESTINATION share/figrender)
