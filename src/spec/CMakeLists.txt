find_package(nlohmann_json REQUIRED GLOBAL)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1>=0.2.5)
figrender_module(spec figrender_text PkgConfig::yaml nlohmann_json::nlohmann_json)
