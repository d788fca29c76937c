find_package(Java 11 REQUIRED COMPONENTS Development)
find_path(ASM_FOLDER asm-commons.jar PATHS /usr/share/java PATH_SUFFIXES objectweb-asm REQUIRED
          DOC "The folder with the jars of the ASM bytecode library (Debian: libasm-java)")
foreach(name asm.jar asm-commons.jar)
  configure_file(${ASM_FOLDER}/${name} ${FIGRENDER_RESOURCES}/${name} COPYONLY)
  list(APPEND asm_jars ${FIGRENDER_RESOURCES}/${name})
endforeach()
string(JOIN ":" class_path ${asm_jars})

set(bridge_jar ${FIGRENDER_RESOURCES}/bridge.jar)
file(GLOB bridge_sources CONFIGURE_DEPENDS bridge/*.java)
# Inline concatenation spares the JVM from generating classes for it at every start.
add_custom_command(
  OUTPUT ${bridge_jar}
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${Java_JAVAC_EXECUTABLE} --release 11 -encoding UTF-8 -Xlint:all,-path,-options -Werror
          -XDstringConcat=inline -cp ${class_path} -d classes ${bridge_sources}
  COMMAND ${Java_JAR_EXECUTABLE} cf0 ${bridge_jar} -C classes .
  DEPENDS ${bridge_sources}
  COMMENT "Building the PlantUML bridge"
  VERBATIM)
add_custom_target(bridge DEPENDS ${bridge_jar})
install(FILES ${bridge_jar} ${asm_jars} DESTINATION share/figrender)

figrender_module(plantuml figrender_svg figrender_syntax figrender_tools)
add_dependencies(figrender_plantuml bridge)
figrender_embed(figrender_plantuml warm_up_source warm_up.puml)

configure_file(${PROJECT_SOURCE_DIR}/scripts/get-plantuml.sh ${FIGRENDER_RESOURCES} COPYONLY)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/get-plantuml.sh DESTINATION share/figrender)
