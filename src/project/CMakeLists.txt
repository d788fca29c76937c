find_package(tomlplusplus REQUIRED GLOBAL)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1>=0.2.5)
figrender_module(project figrender_base tomlplusplus::tomlplusplus PkgConfig::yaml)
