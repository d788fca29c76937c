install(DIRECTORY docs/ DESTINATION share/doc/figrender)
# These licences ask to travel with their jars.
foreach(name asm jlatexmath)
  if(FIGRENDER_THIRD_PARTY)
    set(licence ${FIGRENDER_THIRD_PARTY}/licenses/lib${name}-java.txt)
  else()
    set(licence /usr/share/doc/lib${name}-java/copyright)
  endif()
  install(FILES ${licence} DESTINATION share/figrender RENAME ${name}.LICENSE.txt OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The figrender developers")
set(CPACK_PACKAGE_DESCRIPTION
    "Renders PlantUML, figure specs and SVG reproducibly, with\nCJK-aware shaping, and proves by hash that the figures are fresh.")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "default-jre-headless | java11-runtime-headless, graphviz, curl | wget, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
include(CPack)
