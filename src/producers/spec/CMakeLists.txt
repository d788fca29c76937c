find_package(nlohmann_json REQUIRED GLOBAL)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1>=0.2.5)
# Formulas go to the typesetter that PlantUML has.
figrender_module(spec figrender_plantuml figrender_fit PkgConfig::yaml nlohmann_json::nlohmann_json)

configure_file(figure.schema.json ${FIGRENDER_RESOURCES}/figure.schema.json COPYONLY)
install(FILES figure.schema.json DESTINATION share/figrender)
