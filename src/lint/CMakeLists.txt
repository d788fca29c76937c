find_package(pugixml REQUIRED GLOBAL)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET GLOBAL md4c)
figrender_module(lint figrender_producers figrender_lock figrender_site PkgConfig::md4c pugixml::pugixml)
